"""One attack as a small log that stands alone, with every name and id replaced."""

from dataclasses import fields
from itertools import islice
from typing import Any

from pydantic.alias_generators import to_camel

from bridge.answers import attacks
from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import has_heights
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json, read
from bridge.protocol import wire
from bridge.protocol.requests import AimWithin, Area, Measure
from bridge.replay.areas import landing_point
from bridge.replay.log import opening
from bridge.replay.player import Step
from bridge.rules import catalogue
from bridge.scene.documents import KINDS, Token

_COPIED_FIELDS: tuple[str, ...] = (
    "type",
    "id",
    "scene",
    "from",
    "to",
    "audience",
    "ruleset",
    "distance",
    "units",
    "light",
    "cover",
)
_COPIED_FIELDS += ("drawn", "witnesses", "forRoll", "statuses")
_TOKEN_FIELDS = {"_id", *(to_camel(field.name) for field in fields(Token))} - {"name", "id"}
#: The kind of document that each field of a message or a reply refers to.
_REFERS_TO = {"from": "token", "to": "token", "token": "token", "scene": "scene", "region": "region"}
_REFERS_TO |= {
    "wall": "wall",
    "walls": "wall",
    "level": "level",
    "levels": "level",
    "tile": "tile",
    "creatures": "token",
    "drawn": "token",
    "witnesses": "token",
    "enemies": "token",
    "toward": "token",
    "template": "region",
}


def _ends(geometry: SceneGeometry, step: Step) -> tuple[Body, list[Body]]:
    """Return where the lines of an attack start, and where they end. Those of an area start at its origin."""
    if not step.area:
        return attacks.bodies_in(geometry, read(Measure, step.message))
    origin, tokens = landing_point(geometry, step.area[1]), geometry.scene.tokens
    involved = {step.attacker, *step.aimed_at, *step.inside} & tokens.keys()
    return origin, [origin, *(geometry.body(tokens[token_id]) for token_id in involved)]


def _near(geometry: SceneGeometry, step: Step) -> Json:
    """The scene message, with only the documents around the attack."""
    assert step.rules  # it has an answer
    factor = step.rules.measuring.light_reach
    attacker, targets = _ends(geometry, step)
    bodies = [attacker, *targets]
    sources = [s for s in geometry.sources.values() if any(s.strength(b.x, b.y, factor=factor) for b in bodies[1:])]
    keep = {("token", body.token.id) for body in bodies} | {(source.kind, source.id) for source in sources}
    keep.update(geometry.darknesses)
    keep.update(("tile", doc_id) for doc_id in geometry.scene.tiles)
    keep.update(
        ("wall", wall.id) for wall in islice(filter(has_heights, geometry.scene.walls.values()), 1)
    )  # for eye heights
    for target in targets:
        line, width = (attacker.x, attacker.y, target.x, target.y), max(target.width, target.height)
        keep.update(("token", body.token.id) for body in geometry.creatures.near(line, width, Budget()))
        for x, y in [(bodies[0].x, bodies[0].y), *((s.origin.x, s.origin.y) for s in sources)]:
            nearby = geometry.walls.index.near((x, y, target.x, target.y), max(target.width, target.height), Budget())
            keep.update(("wall", wall.id) for wall in nearby)
    if step.area:
        left, top, right, bottom = step.area[1].box
        across = geometry.walls.index.near((left, attacker.y, right, attacker.y), (bottom - top) / 2, Budget())
        keep.update(("wall", wall.id) for wall in across)
    keep.update(("region", doc_id) for doc_id in geometry.regions.active)
    message = geometry.scene.message()
    for kind in ("token", "wall", "light", "region", "tile"):
        message["scene"][f"{kind}s"] = [doc for doc in message["scene"][f"{kind}s"] if (kind, doc["_id"]) in keep]
    return message


def _smallest(geometry: SceneGeometry, step: Step) -> Json:
    """The smallest scene message that gives the same answer: the nearby documents, or else the whole scene."""
    trial, small = Engine(HouseRules(step.engine.rulesets)), _near(geometry, step)
    trial.ask(small)
    return small if trial.handle(step.message).full == step.now else geometry.scene.message()


class _Aliases:
    """Numbered in the order of the old ids, which the engine uses to break ties."""

    def __init__(self, geometry: SceneGeometry | None) -> None:
        self._new: dict[tuple[str, str], str] = {}
        if geometry:
            self._new["scene", geometry.scene.settings.id] = "scene"
            for kind in KINDS:
                doc_ids = sorted(geometry.scene.collection(kind))
                width = len(str(len(doc_ids)))
                self._new |= {(kind, doc_id): f"{kind}{place:0{width}}" for place, doc_id in enumerate(doc_ids, 1)}
            self._new |= {("region", doc_id): self._new["template", doc_id] for doc_id in geometry.scene.templates}

    def applied(self, value: Any, key: str = "") -> Any:
        if isinstance(value, list | tuple):
            return [self.applied(item, key) for item in value]
        if not isinstance(value, dict):
            return self._new.get((_REFERS_TO.get(key, ""), value), value) if isinstance(value, str) else value
        copy = {name: self.applied(inner, name) for name, inner in value.items()}
        for field, kind in (("_id", _REFERS_TO.get(key, key.removesuffix("s"))), ("id", str(value.get("kind")))):
            if alias := self._new.get((kind, str(value.get(field)))):
                copy[field] = alias
                if "name" in copy:
                    copy["name"] = alias.capitalize()
        if key in ("from", "to"):  # a what-if token is as its sender wrote it, with anything in it
            return {name: inner for name, inner in copy.items() if name in _TOKEN_FIELDS}
        return copy


def _area_fields(step: Step) -> Json:
    """Return what the engine reads of an area. Of the weapon's name, only the key that chose its rings is left."""
    assert step.area and step.rules
    rules, kept = step.rules, {}
    for part, model in (("area", Area), ("aim", AimWithin)):
        if isinstance(given := step.message.get(part), dict):
            kept[part] = {key: value for key, value in given.items() if key in model.model_fields}
    keys = (key for key in ("", *rules.ruleset.table.rings) if rules.rings_for(key) == (step.area[0].rings or []))
    return kept | {"weaponName": next(keys, "")}


def cut(step: Step) -> bytes:
    """The log of one attack. The logged answer is kept, so that the cut shows the same difference as the whole log."""
    if not (step.targets or step.area):
        raise Refusal(f"attack {step.number} has no answer to cut out")
    geometry, house = step.geometry, step.engine.rulesets
    name = step.message.get("ruleset") or "none"
    ruleset = catalogue.find(name, house)
    message = {key: step.message[key] for key in _COPIED_FIELDS if key in step.message}
    for part in ("weapon", "actor", "options"):
        accepted = [*catalogue.field_names(ruleset.rules_class, part), "range"]
        message[part] = {key: value for key, value in (step.message.get(part) or {}).items() if key in accepted}
    if step.area:
        message |= _area_fields(step)

    aliases = _Aliases(geometry)
    scenes = [aliases.applied(_smallest(geometry, step))] if geometry and message["type"] != "rate" else []
    state = {"scenes": scenes, "rules": {name: ruleset.file_content} if name in house else {}}
    return (
        opening(state)
        + wire.encode({"at": step.at, "in": aliases.applied(message), "out": aliases.applied(step.logged)})
        + b"\n"
    )
