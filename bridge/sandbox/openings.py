"""Where a fight in the sandbox starts: on a scene, or at an attack of a log."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, read
from bridge.protocol.requests import AreaOfEffect, GivenLight, Rate
from bridge.replay.account import participants_of
from bridge.replay.areas import POINTED, direction_of
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.sandbox.setup import Arms, PlacedArea, Setup, first_setup
from bridge.scene.state import write_document

_PIXELS_APART = 1000


@dataclass(slots=True)
class Opening:
    #: It holds one scene.
    engine: Engine
    setup: Setup
    names: TokenNames


def _engine_with(scene_message: Json, rules_of: Engine) -> tuple[Engine, SceneGeometry]:
    engine = Engine(HouseRules(rules_of.rulesets))
    engine.ask(scene_message)
    return engine, engine.geometry_of(scene_message["scene"]["_id"])


def on_scene(geometry: SceneGeometry, rules_of: Engine) -> Opening:
    engine, copy = _engine_with(geometry.scene.message(), rules_of)
    return Opening(engine, first_setup(copy.scene), TokenNames.of_scene(copy.scene))


def _fields(step: Step, part: str) -> Json:
    fields = step.message.get(part)
    return fields if isinstance(fields, dict) else {}


def _arms(step: Step) -> Arms:
    """The weapon and actor of a logged attack, under the names that the form has for their fields."""
    weapon = step.rules.weapon.model_dump(by_alias=True, exclude_unset=True) if step.rules else _fields(step, "weapon")
    name = step.message.get("weaponName")
    return Arms(name if isinstance(name, str) else "", weapon, _fields(step, "actor"))


def _range_for(request: Rate) -> Json:
    """A map for an attack at a typed distance, with just its distance, light and cover."""
    light, cell = request.light or GivenLight(), (request.distance or 1) / 10
    lamp = {"bright" if light.source == "bright" else "dim": cell, "negative": light.source == "darkness"}
    target = {"_id": "target", "name": "Target", "x": 500 + _PIXELS_APART * bool(request.distance), "y": 500}
    barrier = {
        "_id": "cover",
        "c": [1400, 400, 1400, 700],
        "light": 0,
        "flags": {"dps-bridge": {"cover": request.cover}},
    }
    daylight = {"enabled": light.global_light != "none", "bright": light.global_light == "bright"}
    scene = {"_id": "typed", "name": "Typed distance", "width": 2100, "height": 1100, "padding": 0}
    scene |= {
        "grid": {"type": 0, "size": 100, "distance": max(cell, 1e-6), "units": request.units},
        "environment": {"darknessLevel": light.darkness, "globalLight": daylight},
        "tokens": [
            {"_id": "attacker", "name": "Attacker", "x": 500, "y": 500, "disposition": 1},
            target | ({} if light.source == "none" else {"light": lamp}),
        ],
        "walls": [barrier] if request.cover else [],
    }
    return {"type": "scene", "scene": scene}


def _placed_area(step: Step) -> PlacedArea | None:
    """Return a logged area where it came to lie; None for an attack, and for an area that cannot be read."""
    with suppress(Refusal):
        request = read(AreaOfEffect, step.message)
        area, name = request.area, _arms(step).name
        if step.area:
            at, is_pointed = step.area[1], area.shape in POINTED
            goes_along = area.shape == "emanation" or (is_pointed and area.x is None and not request.aim)
            place: Json = {} if goes_along else {"x": at.x, "y": at.y}
            place |= {"direction": direction_of(at), "toward": area.toward if is_pointed else None}
            area = area.model_copy(update=place)
        return PlacedArea(area, name, bool(request.weapon), request.aim.range if request.aim else None)
    return None


def _has_arms(step: Step) -> bool:
    """Tell whether an attack says what its attacker wields. An area that is not thrown does not."""
    return not step.is_area or bool(_fields(step, "weapon"))


def _at_step(step: Step, arms: dict[tuple[str, str], Arms]) -> Opening:
    ruleset = step.message.get("ruleset")
    setup = Setup(str(ruleset or "none"), _fields(step, "options"), usual_arms=replace(_arms(step), actor={}))
    if step.message["type"] == "rate":
        request = read(Rate, step.message)
        engine, _ = _engine_with(_range_for(request), step.engine)
        options = setup.options | ({"cover": True} if request.cover else {})
        setup = replace(
            setup, options=options, arms={"attacker": _arms(step)}, attacker="attacker", targets=("target",)
        )
        return Opening(engine, setup, TokenNames())
    if step.geometry is None:
        raise Refusal("the log does not hold the scene of this attack")
    engine, geometry = _engine_with(step.geometry.scene.message(), step.engine)
    known = {token: one for (rules, token), one in arms.items() if rules == str(ruleset)}
    if area := _placed_area(step):
        caster = step.attacker if step.attacker in geometry.scene.tokens else ""
        known |= {
            caster: _arms(step) if _has_arms(step) else replace(known.get(caster, Arms()), actor=_arms(step).actor)
        }
        usual = setup.usual_arms if _has_arms(step) else Arms()
        return Opening(engine, replace(setup, arms=known, usual_arms=usual, attacker=caster, area=area), step.names)
    if (participants := participants_of(step)) is None:
        first = first_setup(geometry.scene)
        return Opening(engine, replace(setup, arms=known, attacker=first.attacker, targets=first.targets), step.names)
    ids = []
    for place, token in enumerate((participants.attacker, *participants.targets)):  # what-if tokens become real ones
        ids.append(token.id or f"what-if{place}")
        doc = write_document("token", token) | {"_id": ids[-1]}
        engine.ask({"type": "change", "scene": geometry.scene.settings.id, "kind": "token", "doc": doc})
    step.names.notice(geometry.scene, geometry.scene.tokens.values())
    setup = replace(setup, arms=known | {ids[0]: _arms(step)}, attacker=ids[0], targets=tuple(ids[1:]))
    return Opening(engine, setup, step.names)


def at_attack(steps: Iterable[Step], number: int) -> Opening:
    """The fight at a logged attack. Other tokens have the weapons with which they last attacked under that ruleset."""
    arms: dict[tuple[str, str], Arms] = {}
    for step in steps:
        if step.number == number:
            return _at_step(step, arms)
        if step.number and step.rules and _has_arms(step):
            arms[str(step.message.get("ruleset")), step.attacker] = _arms(step)
    raise Refusal(f"the log no longer has attack {number}")
