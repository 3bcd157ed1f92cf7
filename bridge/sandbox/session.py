"""Answers the sandbox's page. An edit gets the attack at once; the page asks for what takes longer when it has time."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from bridge.errors import Refusal, quoted
from bridge.inputs import files
from bridge.inputs.models import Json, Model, Text, read
from bridge.records.situation import MeasuringOptions
from bridge.replay.log import LogInMemory
from bridge.replay.player import Step
from bridge.sandbox import saving, things
from bridge.sandbox.area_edits import AREA_EDITS
from bridge.sandbox.attack_edits import ATTACK_EDITS
from bridge.sandbox.controls import controls_of
from bridge.sandbox.fight import Fight
from bridge.sandbox.map_edits import MAP_EDITS, Floor
from bridge.sandbox.openings import Opener, Opening
from bridge.sandbox.questions import QUESTIONS
from bridge.sandbox.suggestions import Suggestion
from bridge.sandbox.token_edits import TOKEN_EDITS
from bridge.sandbox.upload import Upload
from bridge.scene.backgrounds import Image, read_image
from bridge.scene.choice import SeveralScenes
from bridge.viewer.backgrounds import Backgrounds
from bridge.viewer.frames import Frames
from bridge.viewer.picture import Picture
from bridge.viewer.pool import Pool

#: Each step of a drag adds pieces that nothing shows again, so the pool starts anew after this many.
_MOST_PIECES = 5000
_EDITS = TOKEN_EDITS | ATTACK_EDITS | AREA_EDITS | MAP_EDITS


class _Numbered(Model):
    number: Annotated[int, Field(ge=0)]


class _Announced(Model):
    """A file whose pieces follow."""

    name: Text
    size: Annotated[int, Field(ge=0)]


class _Gesture(Model):
    gesture: Text


class _Open(Model):
    scene: Text | None = None


class Session:
    """`take_up` gives the opening at an attack of the log that was opened. `suggestions` are for the first opening."""

    def __init__(
        self,
        key: str,
        opener: Opener,
        opening: Opening | None,
        take_up: Callable[[int], Opening] | None = None,
        suggestions: Sequence[Suggestion] = (),
    ) -> None:
        self._key, self._opener, self._take_up = key, opener, take_up
        self._lines, self._log = LogInMemory(sys.maxsize), b""
        self._fight: Fight | None = None
        #: Those that were left for another file. Undoing goes back to them.
        self._earlier: list[Fight] = []
        self._upload: Upload | None = None
        self._measuring = MeasuringOptions()
        self._frames = Frames(Picture(Pool()), Backgrounds(), draws_floors=False)
        self._pieces_sent = 0
        if opening:
            self._open(opening)
        self._suggestions, self._suggested_for = suggestions, self._fight

    def _show(self, fight: Fight) -> None:
        self._fight, self._pieces_sent = fight, 0
        self._frames = Frames(Picture(Pool()), fight.source.backgrounds, draws_floors=False)

    def _open(self, opening: Opening) -> None:
        """Start another fight. The log goes on, so that what was tried before is saved too."""
        self._show(Fight(opening.engine, opening.setup, opening.source, self._lines, self._key))

    def log(self) -> bytes:
        """All that has been tried, as a scene log that opens as the fight was left."""
        self._log += self._lines.take()
        fight = self._fight
        return self._log + (saving.last_line(fight.source, fight.saved(), fight.scene.foundry) if fight else b"")

    def scene(self) -> bytes | None:
        """The opened scene with all edits; None for a log's."""
        return (
            json.dumps(self._fight.saved(), indent=2).encode() if self._fight and self._fight.source.is_whole else None
        )

    def image(self, name: str) -> Image | None:
        return self._frames.backgrounds.images.get(name)

    def start_page(self) -> None:
        """Begin the pool anew for a page that has connected, and so has none of the pieces."""
        self._frames.picture, self._pieces_sent = Picture(Pool(), self._frames.picture.outlines), 0

    def receive_piece(self, piece: bytes) -> None:
        """Take the next bytes of the file that the page has announced."""
        if self._upload:
            self._upload.add(piece)

    def close(self) -> None:
        """Delete the copy of the last file that the page has sent."""
        if self._upload:
            self._upload.close()
        self._upload = None

    def answer(self, message: Json) -> Json:
        """The reply to one of the page's messages, with the pool's new pieces."""
        if self._pieces_sent > _MOST_PIECES:
            self.start_page()
        reply = self._answer(str(message.get("type")), message)
        pieces, start = self._frames.picture.pool.pieces, self._pieces_sent
        self._pieces_sent = len(pieces)
        return reply | {"pool": {"start": start, "pieces": pieces[start:]}}

    def _answer(self, kind: str, message: Json) -> Json:
        match kind:
            case "upload":
                announced = read(_Announced, message)
                self.close()
                self._upload = Upload(announced.name, announced.size)
                return {}
            case "open" | "usePicture":
                if choice := self._use_the_upload(kind, message):
                    return choice
            case "takeUp" if self._take_up:
                self._open(self._take_up(read(_Numbered, message).number))
            case "undo":
                self._undo()
        if (fight := self._fight) is None:
            return {}
        if kind in QUESTIONS:
            return read(QUESTIONS[kind], message).answer(fight)
        match kind:
            case "show" | "takeUp" | "undo" | "open" | "usePicture":
                return self._state(fight)
            case "cancel":
                fight.cancel(read(_Gesture, message).gesture)
                return self._state(fight)
            case "floor":
                return self._floor(fight, read(Floor, message))
            case "suggested" if (number := read(_Numbered, message).number) < len(self._suggestions):
                return self._edit(fight, *self._suggestions[number].edits)
        if kind not in _EDITS:
            raise Refusal(f"type: {quoted(kind)} is nothing that the sandbox does")
        return self._edit(fight, message)

    def _edit(self, fight: Fight, *messages: Json) -> Json:
        edits = [read(_EDITS[message["type"]], message) for message in messages]
        removed = [name for edit in edits if (name := edit.removes(fight))]
        with fight.editing(edits[0].gesture):
            for edit in edits:
                edit.apply(fight)
        return self._state(fight, removed, is_settled=edits[-1].is_settled)

    def _undo(self) -> None:
        if self._fight and self._fight.can_undo:
            self._fight.undo()
        elif self._earlier:
            self._show(earlier := self._earlier.pop())
            earlier.resume()

    def _use_the_upload(self, kind: str, message: Json) -> Json | None:
        """Open the file that the page has sent, or lay it under the map. Return its scenes, if one has to be chosen."""
        if not (upload := self._upload):
            raise Refusal("choose a file first")
        with files.about(Path(upload.name)):
            if kind == "usePicture":
                self._lay_under(read_image(upload.whole_file()))
                return None
            try:
                opening = self._opener.file(upload.whole_file(), read(_Open, message).scene)
            except SeveralScenes as several:
                damage = {"error": f"{upload.name}: {several.damage}"} if several.damage else {}
                return {"scenes": several.titles} | damage
        self._earlier += [self._fight] if self._fight else []
        self._open(opening)
        return None

    def _lay_under(self, image: Image) -> None:
        if fight := self._fight:
            fight.source.backgrounds = self._frames.backgrounds = replace(fight.source.backgrounds, given=image)

    def _state(self, fight: Fight, removed: Sequence[str] = (), *, is_settled: bool = True) -> Json:
        step, pool = fight.attack(is_logged=is_settled), self._frames.picture.pool
        self._measuring = step.rules.measuring if step and step.rules else MeasuringOptions()
        frame = self._frames.of_attack(step) if step else self._frames.of_scene(fight.geometry, fight.names)
        suggestions: Sequence[Suggestion] = self._suggestions if fight is self._suggested_for else []
        source = fight.source
        state = {
            "frame": frame,
            "hints": [f"Removed: {name}. Undo takes that back." for name in removed] + _hints(fight, step),
            "canUndo": fight.can_undo or bool(self._earlier),
            "fileName": saving.file_name(f"{fight.scene.settings.name or 'Scene'} (sandbox)"),
            "canSaveScene": source.is_whole,
            "canSavePicture": source.backgrounds.embedded_type == "image/png" and bool(source.backgrounds.embedded),
            "suggestions": pool.add(
                [{"button": one.button, "text": one.text, "field": one.field} for one in suggestions]
            ),
        }
        return {"state": controls_of(fight, pool) | state}

    def _floor(self, fight: Fight, floor: Floor) -> Json:
        picture = self._frames.picture
        doors = [
            {"id": wall.id, "x": (wall.c[0] + wall.c[2]) / 2, "y": (wall.c[1] + wall.c[3]) / 2, "isOpen": wall.ds == 1}
            for wall in things.walls_on(fight.geometry, floor.storey)
            if wall.door
        ]
        drawn = picture.floor(fight.geometry, floor.storey, self._measuring)
        return {"picture": drawn, "doors": picture.pool.add(doors)}


def _hints(fight: Fight, step: Step | None) -> list[str]:
    """Return what the user may do next, and what would surprise them."""
    setup, hints = fight.setup, [fight.source.note] if fight.source.note else []
    if not setup.area and not setup.attacker:
        hints.append("This scene has no tokens. Click Friend and Foe, then drag them apart.")
    elif not setup.area and not setup.targets:
        hints.append("Add a token, or click one and tick Is a target.")
    if step and step.rules and not step.rules.measuring.cover:
        hints.append("Cover is off under these rules, so no wall stops a shot. Tick Cover to change that.")
    return hints
