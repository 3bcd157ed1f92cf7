"""A scene in a real engine, with its log and a way back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from bridge.engine import Engine
from bridge.errors import Refusal
from bridge.inputs.models import Json
from bridge.protocol import wire
from bridge.replay.log import LogStore
from bridge.replay.names import TokenNames
from bridge.replay.player import Step, notice_tokens
from bridge.replay.recorded import RecordedEngine
from bridge.rules import catalogue
from bridge.rules.base import Ruleset
from bridge.sandbox.setup import Setup
from bridge.scene.documents import Document, Kind
from bridge.scene.state import write_document


@dataclass(slots=True)
class _WayBack:
    """From one gesture, such as a whole drag."""

    gesture: str | None
    setup: Setup
    #: By kind and id, the message that restores each document.
    changes: dict[tuple[str, str], Json] = field(default_factory=dict)


class Fight:
    """Each change to the scene is a protocol message, and is logged."""

    def __init__(self, engine: Engine, setup: Setup, names: TokenNames, logs: LogStore, key: str) -> None:
        """Start a fight on an engine that holds one scene."""
        (self.geometry,) = engine.geometries.values()
        self.engine, self.scene, self.setup, self.names = engine, self.geometry.scene, setup, names
        self._recorded = RecordedEngine(engine, logs, key)
        self._ways_back: list[_WayBack] = []
        self._last_logged = b""

    @property
    def can_undo(self) -> bool:
        return bool(self._ways_back)

    @property
    def ruleset(self) -> Ruleset | None:
        """The setup's ruleset; None where a log's attack named one that the engine does not have."""
        with suppress(Refusal):
            return catalogue.find(self.setup.ruleset, self.engine.rulesets)
        return None

    def _send(self, message: Json) -> None:
        frame = wire.encode(message)
        exchange = self.engine.receive(frame).checked()
        self._recorded.finish(frame, exchange)
        notice_tokens(self.names, self.engine, exchange.message)
        self._last_logged = b""

    def _message(self, kind: str, doc_id: str, doc: Document | None) -> Json:
        content = {"delete": doc_id} if doc is None else {"doc": write_document(kind, doc)}
        return {"type": "change", "scene": self.scene.settings.id, "kind": kind, **content}

    @contextmanager
    def editing(self, gesture: str | None) -> Iterator[None]:
        """Make all that happens inside, and in the next edits of the same gesture, one step to undo."""
        if gesture is None or not self._ways_back or self._ways_back[-1].gesture != gesture:
            self._ways_back.append(_WayBack(gesture, self.setup))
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

    def undo(self) -> None:
        if self._ways_back:
            way_back = self._ways_back.pop()
            for message in way_back.changes.values():
                self._send(message)
            self.setup = way_back.setup

    def attack(self, *, is_logged: bool) -> Step | None:
        """The setup's attack or area. The log gets it once for each state of the scene, and not during a drag."""
        if not (message := self.setup.attack(self.scene)):
            return None
        exchange = self.engine.receive(frame := wire.encode(message))
        if is_logged and frame != self._last_logged:
            self._recorded.finish(frame, exchange)
            self._last_logged = frame
        return Step.asked(self.engine, message, exchange, self.names)
