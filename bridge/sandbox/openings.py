"""Where a fight in the sandbox starts: on a scene, as it was saved, or at an attack of a log."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, read
from bridge.protocol.requests import AreaOfEffect, GivenLight, Rate
from bridge.replay import reader
from bridge.replay.account import participants_of
from bridge.replay.areas import POINTED, direction_of
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.rules import catalogue
from bridge.rules.base import Ruleset
from bridge.sandbox.saving import SavedFight, Source, fight_saved_in, flag_of
from bridge.sandbox.setup import Arms, PlacedArea, Setup, first_setup, game_of
from bridge.scene.choice import chosen_scene
from bridge.scene.documents import Token
from bridge.scene.exports import StoredScene
from bridge.scene.state import write_document
from bridge.viewer.backgrounds import Backgrounds

_PIXELS_APART = 1000


@dataclass(slots=True)
class Opening:
    #: It holds one scene.
    engine: Engine
    setup: Setup
    source: Source


def _engine_with(scene_message: Json, rulesets: Mapping[str, Ruleset]) -> tuple[Engine, SceneGeometry]:
    engine = Engine(HouseRules(rulesets))
    engine.ask(scene_message)
    return engine, next(iter(engine.geometries.values()))


@dataclass(slots=True, frozen=True)
class Opener:
    """Opens fights with what the command line has given."""

    rulesets: Mapping[str, Ruleset]
    #: It has Foundry's data folder, and the user's picture.
    backgrounds: Backgrounds
    #: None leaves the rule that a fight was saved with.
    diagonals: int | None = None

    def source(self, source: Source, foundry: int | None = None) -> Opening:
        """Return the fight on a scene, with its saved setup if it has one."""
        try:
            flag = flag_of(source.scene)
            saved_rules = {name: catalogue.house_rules(name, one) for name, one in flag.rules.items()} if flag else {}
        except Refusal as refusal:
            flag, saved_rules = None, {}
            source = replace(source, note=f"The saved weapons and rules are damaged, and are left out ({refusal}).")
        diagonals = flag.diagonals if flag and self.diagonals is None else self.diagonals
        message = {"type": "scene", "scene": StoredScene(1, source.scene).with_id, "diagonals": diagonals}
        rulesets = {**self.rulesets, **{name: one for name, one in saved_rules.items() if name not in self.rulesets}}
        engine, geometry = _engine_with(message | {"foundry": foundry}, rulesets)
        setup = flag.setup.among(geometry.scene) if flag else first_setup(geometry.scene)
        with suppress(Refusal):  # house rules of this name may extend another game by now
            setup = setup.under(catalogue.find(setup.ruleset, rulesets), geometry.scene)
        return Opening(engine, setup, source)

    def saved(self, fight: SavedFight) -> Opening:
        return self.source(fight.source(self.backgrounds), fight.foundry)

    def stored(self, scene: StoredScene) -> Opening:
        return self.source(Source(scene.data, replace(self.backgrounds, scene=scene.data, embedded=scene.picture)))

    def logged(self, geometry: SceneGeometry) -> Opening:
        """Return a fight on a log's scene."""
        engine, copy = _engine_with(geometry.scene.message(), self.rulesets)
        return Opening(engine, first_setup(copy.scene), _of_a_log(copy, self.backgrounds))

    def file(self, path: Path, wanted: str | None) -> Opening:
        """Return the fight in a file that the page has sent. The user's picture was for another scene."""
        opener = replace(self, backgrounds=replace(self.backgrounds, given=None))
        with path.open("rb") as file:
            if reader.header_of(file) is None:
                return opener.stored(chosen_scene(path, wanted))
        if fight := fight_saved_in(path):
            return opener.saved(fight)
        raise Refusal("is a log of play; give it to the command sandbox, which lists its attacks")


def _of_a_log(geometry: SceneGeometry, backgrounds: Backgrounds) -> Source:
    return Source(geometry.scene.message()["scene"], backgrounds, is_whole=False)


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


def _put(engine: Engine, geometry: SceneGeometry, token: Token) -> None:
    doc = write_document("token", token)
    engine.ask({"type": "change", "scene": geometry.scene.settings.id, "kind": "token", "doc": doc})


def _keep_the_numbers(engine: Engine, geometry: SceneGeometry, logged: TokenNames) -> None:
    """Put the log's numbers into the names, where a fresh count would differ because tokens have gone."""
    scene, tokens, fresh = geometry.scene, list(geometry.scene.tokens.values()), TokenNames.of_scene(geometry.scene)
    logged.notice(scene, tokens)
    renumbered = {token.name for token in tokens if logged.of(scene, token) != fresh.of(scene, token)}
    for token in tokens:
        if token.name in renumbered:
            _put(engine, geometry, replace(token, name=logged.of(scene, token)))


def _at_typed_distance(step: Step, setup: Setup) -> Opening:
    request = read(Rate, step.message)
    engine, geometry = _engine_with(_range_for(request), step.engine.rulesets)
    setup = setup.with_options(setup.options | ({"cover": True} if request.cover else {}))
    setup = replace(setup.with_arms({"attacker": _arms(step)}), attacker="attacker", targets=("target",))
    return Opening(engine, setup, _of_a_log(geometry, Backgrounds()))


def _aimed(step: Step, setup: Setup, engine: Engine, geometry: SceneGeometry) -> Setup:
    """Return a setup with a logged attack or area. What-if tokens become real ones."""
    if area := _placed_area(step):
        caster = step.attacker if step.attacker in geometry.scene.tokens else ""
        arms = _arms(step) if _has_arms(step) else replace(setup.arms_of(caster), actor=_arms(step).actor)
        return replace(setup.with_arms({caster: arms}), attacker=caster, area=area)
    if (participants := participants_of(step)) is None:
        first = first_setup(geometry.scene)
        return replace(setup, attacker=first.attacker, targets=first.targets)
    ids = []
    for place, token in enumerate((participants.attacker, *participants.targets)):
        ids.append(token.id or f"what-if{place}")
        _put(engine, geometry, replace(token, id=ids[-1]))
    return replace(setup.with_arms({ids[0]: _arms(step)}), attacker=ids[0], targets=tuple(ids[1:]))


def _at_step(step: Step, arms: dict[str, dict[str, Arms]], backgrounds: Backgrounds, saved: Source | None) -> Opening:
    name, game = str(step.message.get("ruleset") or "none"), "none"
    with suppress(Refusal):
        game = game_of(catalogue.find(name, step.engine.rulesets))
    setup = Setup(name, game, {name: _fields(step, "options")})
    if step.message["type"] == "rate":
        return _at_typed_distance(step, setup)
    if step.geometry is None:
        raise Refusal("the log does not hold the scene of this attack")
    engine, geometry = _engine_with(step.geometry.scene.message(), step.engine.rulesets)
    setup = _aimed(step, replace(setup, arms_under=arms), engine, geometry)
    if saved and saved.is_of(geometry.scene):
        return Opening(engine, setup.among(geometry.scene), saved)
    _keep_the_numbers(engine, geometry, step.names)
    return Opening(engine, setup.among(geometry.scene), _of_a_log(geometry, backgrounds))


def at_attack(steps: Iterable[Step], number: int, backgrounds: Backgrounds, saved: Opening | None = None) -> Opening:
    """Return the fight at a logged attack. `saved` is the one that the log ends with, if the sandbox wrote it.

    Other tokens have the weapons with which they last attacked in that game, or else those that were saved.
    """
    arms = {game: dict(of_tokens) for game, of_tokens in saved.setup.arms_under.items()} if saved else {}
    for step in steps:
        if step.number == number:
            return _at_step(step, arms, backgrounds, saved.source if saved else None)
        if step.number and step.rules and _has_arms(step):
            arms.setdefault(game_of(step.rules.ruleset), {})[step.attacker] = _arms(step)
    raise Refusal(f"the log no longer has attack {number}")
