"""What the page's controls show of a fight. page/types.d.ts describes it."""

from typing import get_args

from bridge.geometry.indexed.walls import mark_of
from bridge.inputs.models import Json
from bridge.records.situation import CoverLevel
from bridge.replay import words
from bridge.replay.areas import POINTED
from bridge.replay.choices import choice_title
from bridge.sandbox import switches, things
from bridge.sandbox.fight import Fight
from bridge.sandbox.form import form_of
from bridge.sandbox.table import table_of
from bridge.sandbox.things import Thing
from bridge.sandbox.token_edits import has_goggles, has_torch, radii_when_lit
from bridge.scene.documents import AmbientLight, Token, Wall
from bridge.viewer.picture import side_of, wall_line
from bridge.viewer.pool import Pool

_COVER = [(level, level) for level in get_args(CoverLevel)]
_OBSCUREMENTS = [(mark, words.obscurement(mark)) for mark in ("light", "heavy", "darkness")]


def _of_token(fight: Fight, token: Token) -> Json:
    arms, (bright, dim) = fight.setup.arms_of(token.id), radii_when_lit(fight, token)
    weapon = {name: choice_title(value) if isinstance(value, str) else value for name, value in arms.weapon.items()}
    return {
        "id": token.id,
        "name": token.name,
        "side": side_of(token),
        "size": token.width,
        "elevation": token.elevation,
        "rotation": token.rotation if has_torch(token) and token.light.angle < 360 else None,
        "hidden": token.hidden,
        "statuses": token.statuses,
        "moved": "" if token.moved is None else token.moved,
        "reach": "" if token.reach is None else token.reach,
        "perception": "" if token.senses.perception is None else token.senses.perception,
        "torch": has_torch(token),
        "bright": bright,
        "dim": dim,
        "angle": token.light.angle,
        "goggles": has_goggles(token),
        "weaponName": arms.name,
        "weapon": weapon,
        "actor": arms.actor,
    }


def _of_area(fight: Fight) -> Json | None:
    if not (placed := fight.setup.area):
        return None
    return placed.area.model_dump() | {
        "direction": round(placed.area.direction, 2),
        "isPointed": placed.area.shape in POINTED,
        "name": placed.name,
        "isThrown": placed.is_thrown,
        "aimRange": placed.range_of_aims(fight.geometry.grid.distance),
    }


def _field(name: str, label: str, value: object, choices: list[tuple[str, str]] | None = None) -> Json:
    kind = "choice" if choices else "flag" if isinstance(value, bool) else "number"
    return {"name": name, "label": label, "kind": kind, "choices": choices or [], "default": value}


def _of_thing(fight: Fight, thing: Thing) -> Json:
    """Return a thing's fields, and the ends by which it is pulled."""
    units = fight.scene.settings.grid.units
    if isinstance(thing, AmbientLight):
        fields = [
            _field("isOn", "On", switches.shines(thing, fight.darkness)),
            _field("bright", f"Bright to {units}", thing.config.bright),
            _field("dim", f"Dim to {units}", thing.config.dim),
            _field("angle", "Angle °", thing.config.angle),
            *[_field("rotation", "Rotation °", thing.rotation)] * (thing.config.angle < 360),
        ]
        return {"fields": fields}
    if isinstance(thing, Wall):
        fields = [
            _field("isDoor", "Is a door", bool(thing.door)),
            _field("isOpaque", "Stops light and sight", switches.stops_light_or_sight(thing)),
            _field("cover", "Marked as cover", mark_of(thing) or "none", _COVER),
        ]
        return {"fields": fields, "ends": [thing.c[:2], thing.c[2:]], "line": wall_line(thing)}
    marks, circle = thing.flags.marks, things.circle_of(thing)
    fields = [_field("obscures", "Is", marks.obscures, _OBSCUREMENTS)] if marks.obscures else []
    fields += [_field("cover", "Marked as cover", marks.cover, _COVER)] if marks.cover else []
    return {"fields": fields, "ends": [(circle.x + circle.radius, circle.y)] if circle else []}


def _of_picked(fight: Fight, pool: Pool) -> Json | None:
    if not fight.picked or not (thing := fight.scene.collection(fight.picked[0]).get(fight.picked[1])):
        return None
    shown = {"kind": fight.picked[0], "id": thing.id, "grip": things.grip_of(fight.geometry, thing), "ends": []}
    shown |= _of_thing(fight, thing) | {"hasDot": isinstance(thing, AmbientLight) or bool(getattr(thing, "door", 0))}
    return shown | {"title": things.title_of(thing), "fields": pool.add(shown["fields"])}


def controls_of(fight: Fight, pool: Pool) -> Json:
    setup, settings = fight.setup, fight.scene.settings
    light = settings.environment.global_light
    return {
        "attacker": setup.attacker,
        "targets": setup.targets,
        "area": _of_area(fight),
        "picked": _of_picked(fight, pool),
        "tokens": pool.add([pool.add(_of_token(fight, token)) for token in fight.scene.tokens.values()]),
        "table": table_of(fight),
        "cellDistance": settings.grid.distance,
        "units": settings.grid.units,
        "darkness": settings.environment.darkness_level,
        "globalLight": light.enabled,
        "threshold": light.darkness.max,
        "rulesets": pool.add(fight.engine.ask({"type": "rulesets"})["rulesets"]),
        "ruleset": setup.ruleset,
        "form": fight.ruleset and pool.add(form_of(fight.ruleset)),
        "options": setup.options,
    }
