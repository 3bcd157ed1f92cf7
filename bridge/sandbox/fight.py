"""A scene in a real engine, with its log and a way back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count

from bridge.engine import Engine
from bridge.errors import Refusal
from bridge.inputs.models import Json
from bridge.protocol import wire
from bridge.replay.log import LogStore
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.replay.recorded import RecordedEngine
from bridge.rules import catalogue
from bridge.rules.base import Ruleset
from bridge.sandbox.saving import Source, saved_scene
from bridge.sandbox.setup import Setup
from bridge.sandbox.things import ThingKind
from bridge.scene.documents import KINDS, AmbientLight, Document, Kind, Wall
from bridge.scene.rewriting import numbered_id
from bridge.scene.state import write_document


@dataclass(slots=True)
class _WayBack:
    """From one gesture, such as a whole drag."""

    gesture: str | None
    setup: Setup
    cut_from: dict[str, str]
    #: By kind and id, the message that restores each document.
    changes: dict[tuple[str, str], Json] = field(default_factory=dict)


class Fight:
    """Each change to the scene is a protocol message, and is logged."""

    def __init__(self, engine: Engine, setup: Setup, source: Source, logs: LogStore, key: str) -> None:
        """Start a fight on an engine that holds one scene."""
        (self.geometry,) = engine.geometries.values()
        self.engine, self.scene, self.setup, self.source = engine, self.geometry.scene, setup, source
        self.names = TokenNames.of_scene(self.scene)
        #: The kind and id of the thing that the user has taken hold of.
        self.picked: tuple[ThingKind, str] | None = None
        self._opened_walls, self._opened_lamps = dict(self.scene.walls), dict(self.scene.lights)
        #: By id, the opened wall that a new one is a piece of. It is replaced and never changed, like the setup.
        self._cut_from: dict[str, str] = {}
        self._first_tokens = {token_id: place for place, token_id in enumerate(self.scene.tokens)}
        stored = (doc for kind in KINDS for doc in source.scene.get(f"{kind}s") or () if isinstance(doc, dict))
        self._stored_ids = {str(doc.get("_id")) for doc in stored}
        self._recorded = RecordedEngine(engine, logs, key)
        self._ways_back: list[_WayBack] = []
        self._last_logged = b""
        self._announce()

    def _announce(self) -> None:
        """Log a line where no attack will be, since a replay shows a scene only at a message."""
        if not self.setup.attack(self.scene):
            self._send({"type": "note", "text": "A scene without tokens was opened in the sandbox."})

    @property
    def can_undo(self) -> bool:
        return bool(self._ways_back)

    @property
    def ruleset(self) -> Ruleset | None:
        """The setup's ruleset; None where a log's attack named one that the engine does not have."""
        with suppress(Refusal):
            return catalogue.find(self.setup.ruleset, self.engine.rulesets)
        return None

    @property
    def darkness(self) -> float:
        return self.scene.settings.environment.darkness_level

    def wall_as_opened(self, wall: Wall) -> Wall:
        """Return a wall, or the one that it was cut from, as it was before any edit; a new one as it is."""
        return self._opened_walls.get(self._cut_from.get(wall.id, wall.id), wall)

    def lamp_as_opened(self, lamp: AmbientLight) -> AmbientLight:
        return self._opened_lamps.get(lamp.id, lamp)

    def _send(self, message: Json) -> None:
        frame = wire.encode(message)
        exchange = self.engine.receive(frame).checked()
        self._recorded.finish(frame, exchange)
        self._last_logged = b""

    def _number_the_tokens(self) -> None:
        """Put the tokens in the order of a saved scene, so that their numbers do not depend on what was undone."""
        tokens, first = self.scene.tokens, self._first_tokens
        for token_id in sorted(tokens, key=lambda one: (first.get(one, len(first)), one)):
            tokens[token_id] = tokens.pop(token_id)
        self.names = TokenNames.of_scene(self.scene)

    def _message(self, kind: str, doc_id: str, doc: Document | None) -> Json:
        content = {"delete": doc_id} if doc is None else {"doc": write_document(kind, doc)}
        return {"type": "change", "scene": self.scene.settings.id, "kind": kind, **content}

    @contextmanager
    def editing(self, gesture: str | None) -> Iterator[None]:
        """Make all that happens inside, and in the next edits of the same gesture, one step to undo."""
        if gesture is None or not self._ways_back or self._ways_back[-1].gesture != gesture:
            self._ways_back.append(_WayBack(gesture, self.setup, self._cut_from))
        try:
            yield
        finally:
            if not self._ways_back[-1].changes and self._ways_back[-1].setup == self.setup:
                self._ways_back.pop()

    def change(self, kind: Kind | None, doc_id: str, doc: Document | None) -> None:
        """Store a document, or remove it. The kind None is the scene's own fields."""
        word = kind or "scene"
        old = self.scene.collection(kind).get(doc_id) if kind else self.scene.settings
        if doc != old:
            self._send(self._message(word, doc_id, doc))
            self._ways_back[-1].changes.setdefault((word, doc_id), self._message(word, doc_id, old))
            if kind == "token" and getattr(doc, "name", None) != getattr(old, "name", None):
                self._number_the_tokens()

    def add(self, kind: Kind, doc: Document) -> str:
        """Store a document under a new id, and return that."""
        taken = self._stored_ids | self.scene.collection(kind).keys()
        doc_id = next(one for number in count(1) if (one := numbered_id(kind, number)) not in taken)
        self.change(kind, doc_id, replace(doc, id=doc_id))
        self._cut_from = {piece: whole for piece, whole in self._cut_from.items() if piece != doc_id}
        return doc_id

    def add_piece_of(self, wall: Wall, piece: Wall) -> str:
        """Add a wall that is saved with all that the file has of another, and return its id."""
        whole = self._cut_from.get(wall.id, wall.id)
        piece_id = self.add("wall", piece)
        if whole in self._opened_walls:
            self._cut_from = self._cut_from | {piece_id: whole}
        return piece_id

    def undo(self) -> None:
        if self._ways_back:
            way_back = self._ways_back.pop()
            for message in way_back.changes.values():
                self._send(message)
            self.setup, self._cut_from = way_back.setup, way_back.cut_from
            self._number_the_tokens()

    def cancel(self, gesture: str) -> None:
        """Take back a drag, if it has changed anything."""
        if self._ways_back and self._ways_back[-1].gesture == gesture:
            self.undo()

    def resume(self) -> None:
        """Have the log go on with this fight, after another."""
        self._recorded.log.restate()
        self._last_logged = b""
        self._announce()

    def saved(self) -> Json:
        return saved_scene(self.source, self.scene, self.setup, self.ruleset, self._cut_from)

    def attack(self, *, is_logged: bool) -> Step | None:
        """The setup's attack or area. The log gets it once for each state of the scene, and not during a drag."""
        if not (message := self.setup.attack(self.scene)):
            return None
        exchange = self.engine.receive(frame := wire.encode(message))
        if is_logged and frame != self._last_logged:
            self._recorded.finish(frame, exchange)
            self._last_logged = frame
        return Step.asked(self.engine, message, exchange, self.names)
