"""A fight as a file. A saved scene has the fight's setup in a flag, and a saved log has that scene in its last line."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from bridge.errors import Refusal
from bridge.inputs.models import Json, Model, read
from bridge.protocol.requests import Diagonals
from bridge.rules.base import Ruleset
from bridge.sandbox.setup import Setup
from bridge.scene.exports import StoredScene
from bridge.scene.rewriting import rewritten
from bridge.scene.state import Scene
from bridge.viewer.backgrounds import Backgrounds

_MODULE, _KEY = "dps-bridge", "sandbox"
_START_OF_THE_LINE = re.compile(rb'\s*\{\s*"%b"' % _KEY.encode())
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')


@dataclass(slots=True)
class Source:
    """What a fight was opened from."""

    #: The scene as it was opened.
    scene: Json
    backgrounds: Backgrounds
    #: False for a log's scene, which has only what the engine reads, and would ruin the one that it is imported into.
    is_whole: bool = True
    #: What of it could not be used.
    note: str = ""

    def is_of(self, scene: Scene) -> bool:
        """Tell whether a logged scene is this one. All exports have the same id, so the name has to agree too."""
        stored = StoredScene(1, self.scene)
        return (str(stored.with_id["_id"]), stored.name) == (scene.settings.id, scene.settings.name)


class Flag(Model):
    setup: Setup
    diagonals: Diagonals = 0
    #: The content of the house rules in use, by their name.
    rules: dict[str, Json] = Field(default_factory=dict)


class SavedFight(Model):
    """A log's `sandbox` line."""

    scene: Json
    foundry: Annotated[int, Field(ge=1, le=99)] | None = None
    is_whole: bool = True
    picture: str = ""
    picture_type: Annotated[str, Field(pattern=r"^image/[\w+]+$")] = "image/png"

    def source(self, backgrounds: Backgrounds) -> Source:
        """Return what to open the fight from. `backgrounds` has what the user has named since."""
        own = replace(backgrounds, scene=self.scene if self.is_whole else {}, embedded=self.picture)
        return Source(self.scene, replace(own, embedded_type=self.picture_type), self.is_whole)


def file_name(name: str) -> str:
    """Return a name that every system takes for a file's.

    >>> file_name('../Inn: "cellar"')
    '_Inn_ _cellar_'
    """
    return _NOT_IN_FILE_NAMES.sub("_", name)[-120:].strip(". ") or "scene"


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def flag_of(scene: Json) -> Flag | None:
    stored = _object(_object(scene.get("flags")).get(_MODULE)).get(_KEY)
    return None if stored is None else read(Flag, stored)


def saved_scene(
    source: Source, scene: Scene, setup: Setup, ruleset: Ruleset | None, cut_from: Mapping[str, str]
) -> Json:
    """Return the opened scene with all edits, for Foundry's Import Data."""
    is_built_in = not ruleset or (ruleset.name == ruleset.base and not ruleset.file_content)
    rules = {ruleset.name: ruleset.file_content} if ruleset and not is_built_in else {}
    flag = Flag.model_construct(setup=setup, diagonals=scene.diagonals, rules=rules)
    data = rewritten(source.scene, scene, cut_from)
    flags = _object(data.get("flags"))
    own = _object(flags.get(_MODULE)) | {_KEY: flag.model_dump(mode="json", by_alias=True, exclude_defaults=True)}
    return data | {"flags": flags | {_MODULE: own}}


def last_line(source: Source, saved: Json, foundry: int) -> bytes:
    """Return the line by which a log opens as the fight was left. `saved` is its saved scene."""
    line: Json = {"scene": saved, "foundry": foundry, "isWhole": source.is_whole}
    if image := source.backgrounds.given:
        line |= {"picture": b64encode(image.content).decode(), "pictureType": image.media_type}
    elif source.backgrounds.embedded:
        line |= {"picture": source.backgrounds.embedded, "pictureType": source.backgrounds.embedded_type}
    return json.dumps({_KEY: line}, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def fight_saved_in(log: Path) -> SavedFight | None:
    """Return the fight that a log ends with; None for a log of play, and where that line is torn."""
    with log.open("rb") as file:
        lines = list(filter(_START_OF_THE_LINE.match, file))
    try:
        return read(SavedFight, json.loads(lines[-1])[_KEY], _KEY) if lines else None
    except (ValueError, RecursionError, Refusal) as fault:
        if not lines[-1].endswith(b"\n"):
            return None
        raise Refusal(f"its saved fight is damaged ({fault})") from None
