"""What has changed from one attack of a log to the next, in English."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import hypot
from typing import Any

from bridge.geometry.indexed.flaws import map_box
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json
from bridge.inputs.units import rounded
from bridge.replay import words
from bridge.replay.account import field_text
from bridge.replay.names import Landmarks, length, place
from bridge.replay.player import Step
from bridge.scene.documents import KINDS, AmbientLight, Document, Kind, Region, Settings, Template, Token, Wall

_MOST = 8
_LONGEST = 120
_DOOR_STATES = ("closed", "opened", "locked")


def _shines(token: Token) -> bool:
    return bool(token.light.bright or token.light.dim)


def _of_token(geometry: SceneGeometry, old: Token, new: Token) -> Iterator[str]:
    if away := hypot(new.x - old.x, new.y - old.y) / geometry.pixels_per_unit:
        yield f"moved {length(geometry, round(away, 1))}"
    if new.elevation != old.elevation:
        yield f"is now at a height of {length(geometry, new.elevation)}"
    if (new.width, new.height) != (old.width, old.height):
        yield f"is now {rounded(new.width)} by {rounded(new.height)} cells"
    if new.hidden != old.hidden:
        yield "was hidden" if new.hidden else "was revealed"
    if new.light != old.light:
        yield (
            "has another light" if _shines(old) and _shines(new) else "has a light" if _shines(new) else "has no light"
        )
    elif new.rotation != old.rotation and new.light.angle < 360:
        yield "turned their light"
    if (new.sight, new.detection_modes) != (old.sight, old.detection_modes):
        yield "has other senses"
    if new.reach != old.reach:
        yield "has another reach"
    if new.moved != old.moved and (new.x, new.y) == (old.x, old.y):
        if new.moved is None:
            yield "has no movement on record"
        else:
            yield f"has moved {length(geometry, new.moved)} this turn" if new.moved else "has not moved this turn"
    for status in sorted(set(old.statuses) ^ set(new.statuses)):
        yield f"is {'now' if status in new.statuses else 'no longer'} {words.status(status)}"


def _what_happened(geometry: SceneGeometry, old: Document | None, new: Document | None) -> str:
    """A document's change in words; empty for a change to a token that no answer depends on."""
    match old, new:
        case None, Template():
            return "appeared"
        case Template(), None:
            return "is gone"
        case Template() as before, Template() as after if (before.x, before.y) != (after.x, after.y):
            away = hypot(after.x - before.x, after.y - before.y) / geometry.pixels_per_unit
            return f"moved {length(geometry, round(away, 1))}"
        case None, _:
            return "was added"
        case _, None:
            return "was removed"
        case Token() as before, Token() as after:
            return " and ".join(_of_token(geometry, before, after))
        case Wall() as before, Wall() as after if after.door and before.ds != after.ds:
            return f"was {_DOOR_STATES[after.ds]}"
        case AmbientLight() as before, AmbientLight() as after if before.hidden != after.hidden:
            return "was switched off" if after.hidden else "was switched on"
    return "was changed"


@dataclass(slots=True)
class _Snapshot:
    settings: Settings
    documents: dict[Kind, dict[str, Any]]


class Changes:
    """Remembers each scene, and each attacker's request, as of the last attack."""

    def __init__(self) -> None:
        self._scenes: dict[str, _Snapshot] = {}
        self._requests: dict[tuple[str, str], Json] = {}

    def since_last(self, step: Step) -> list[str]:
        """The first few changes since the last attack, and how many more there are."""
        if (geometry := step.geometry) is None:
            return []
        found = chain(self._of_request(step, geometry), self._of_scene(step, geometry))
        told = [text[:_LONGEST] for text in islice(found, _MOST)]
        more = sum(1 for _ in found)
        return [*told, f"and {more} more"] if more else told

    def _of_request(self, step: Step, geometry: SceneGeometry) -> Iterator[str]:
        key = geometry.scene.settings.id, step.attacker
        last, now = self._requests.get(key), step.message
        if not step.rules:
            return
        self._requests[key] = now
        if last is None or last.get("ruleset") != now.get("ruleset"):
            return
        for part, owner in (("actor", step.title_of(step.attacker)), ("options", "options")):
            old, new = last.get(part) or {}, now.get(part) or {}
            changed = [name for name in old | new if old.get(name) != new.get(name)]
            texts = [field_text(name, "not given" if new.get(name) is None else new[name]) for name in changed]
            yield from [f"{owner}: {', '.join(texts)}"] if texts else []

    def _of_scene(self, step: Step, geometry: SceneGeometry) -> Iterator[str]:
        scene = geometry.scene
        last = self._scenes.get(scene.settings.id)
        now = self._scenes[scene.settings.id] = _Snapshot(scene.settings, {k: dict(scene.collection(k)) for k in KINDS})
        if last is None:
            return
        before, after = last.settings.environment, now.settings.environment
        if before.darkness_level != after.darkness_level:
            yield f"darkness went from {rounded(before.darkness_level)} to {rounded(after.darkness_level)}"
        if before.global_light != after.global_light:
            yield "the global light was changed"
        if last.settings.grid != now.settings.grid:
            yield "the grid was changed"
        for kind in KINDS:
            old, new = last.documents[kind], now.documents[kind]
            for doc_id in () if old == new else old | new:
                if old.get(doc_id) != new.get(doc_id) and (
                    what := _what_happened(geometry, old.get(doc_id), new.get(doc_id))
                ):
                    yield f"{_named(step, geometry, kind, new.get(doc_id) or old[doc_id])} {what}"


def _named(step: Step, geometry: SceneGeometry, kind: Kind, doc: Document) -> str:
    """A document's name and place. It may have been removed from the scene."""
    if attacker := geometry.scene.tokens.get(step.attacker):
        body = geometry.body(attacker)
        origin, origin_name = (body.x, body.y), step.title_of(attacker.id)
    else:
        left, top, right, bottom = map_box(geometry)
        origin, origin_name = ((left + right) / 2, (top + bottom) / 2), "the map's centre"
    landmarks = Landmarks(geometry, step.names, origin, origin_name)
    match doc:
        case Token():
            return step.names.of(geometry.scene, doc)
        case Wall():
            return landmarks.wall(doc)
        case AmbientLight():
            return landmarks.placed_light(doc)
        case Region() if doc.name:
            return f"region {doc.name}"
        case Region() if doc.flags.marks.obscures:
            return f"a region of {words.obscurement(doc.flags.marks.obscures)}"
        case Template() if doc.flags.marks.obscures:
            return (
                f"{words.obscurement(doc.flags.marks.obscures)} {place(geometry, (doc.x, doc.y), origin, origin_name)}"
            )
    return f"a {kind}"
