"""What the user can do on the page. page/types.d.ts has the same messages."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from math import dist
from typing import Annotated, Any, Literal

from pydantic import Field

from bridge.errors import Refusal, quoted
from bridge.geometry.attack.senses import NIGHT_VISION_MODES
from bridge.geometry.indexed.cells import dropped_at, rows_around
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs import limits
from bridge.inputs.models import Fraction, Id, Json, Length, Model, Number, Text
from bridge.inputs.units import METRES, unit_of
from bridge.protocol import wire
from bridge.records.conditions import Status
from bridge.rules import catalogue
from bridge.sandbox.fight import Fight
from bridge.sandbox.setup import Arms
from bridge.scene.documents import Emission, Token, Vision, Window

FRIENDLY, HOSTILE = 1, -1
_TORCH_FEET = (20, 40)
_GOGGLES_FEET = 300
_FEET_PER_CELL = 5  # where the scene's unit is unknown
_CELLS_TO_FIND_ROOM = 4
_CLEARANCE = 0.6  # of a token's size, from its centre


def _in_scene_units(geometry: SceneGeometry, feet: float) -> float:
    """A length in feet in the scene's units, to two significant figures, so that 20 ft are 6.1 m."""
    unit = unit_of(geometry.scene.settings.grid.units)
    exact = feet * METRES["ft"] / METRES[unit] if unit else feet / _FEET_PER_CELL * geometry.grid.distance
    return float(f"{exact:.2g}")


def has_torch(token: Token) -> bool:
    return bool(token.light.bright or token.light.dim) and not token.light.negative


def has_goggles(token: Token) -> bool:
    return token.sight.vision_mode in NIGHT_VISION_MODES and token.sight.range > 0


class Edit(Model):
    #: The same for all the steps of a drag, of which only the last is settled.
    gesture: Text | None = None
    is_settled: bool = True

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError


class AddToken(Edit):
    """On the free cell that is nearest to a point. It becomes the attacker or the target if there is none."""

    x: Number
    y: Number
    feet: Number = 0
    level: Text = ""

    def apply(self, fight: Fight) -> None:
        geometry, tokens, setup = fight.geometry, fight.scene.tokens, fight.setup
        taken = {*tokens, *(token.name for token in tokens.values())}
        number = next(n for n in count(1) if not {f"token{n}", f"Token {n}"} & taken)
        token = Token(id=f"token{number}", name=f"Token {number}", elevation=self.feet, level=self.level)
        token.disposition = HOSTILE if setup.attacker else FRIENDLY
        body = geometry.body(dropped_at(geometry.grid, geometry.body(token), self.x, self.y))
        others = [other for other in map(geometry.body, tokens.values()) if other.feet == body.feet]

        def crowding(cell: tuple[float, float]) -> tuple[bool, float]:
            is_taken = any(
                dist(cell, (other.x, other.y)) < _CLEARANCE * max(other.width, other.height) for other in others
            )
            return is_taken, dist(cell, (body.x, body.y))

        cell = min(chain(*rows_around(geometry.grid, body, _CELLS_TO_FIND_ROOM)), key=crowding)
        fight.change("token", token.id, dropped_at(geometry.grid, body, *cell))
        if not setup.attacker:
            fight.setup = replace(setup, attacker=token.id)
        elif not setup.targets:
            fight.setup = replace(setup, targets=(token.id,))


class MoveToken(Edit):
    token: Id
    x: Number
    y: Number

    def apply(self, fight: Fight) -> None:
        body = fight.geometry.body(fight.geometry.token(self.token, "token"))
        fight.change("token", self.token, dropped_at(fight.geometry.grid, body, self.x, self.y))


class ChangeToken(Edit):
    token: Id
    name: Text | None = None
    size: Annotated[float, Field(gt=0, le=100)] | None = None
    elevation: Number | None = None
    rotation: Number | None = None
    hidden: bool | None = None
    statuses: tuple[Status, ...] | None = None
    #: A blank takes the value away.
    moved: Length | Literal[""] | None = None
    reach: Length | Literal[""] | None = None
    torch: bool | None = None
    goggles: bool | None = None
    friendly: bool | None = None

    def apply(self, fight: Fight) -> None:
        geometry = fight.geometry
        as_given = self.model_dump(include={"name", "elevation", "rotation", "hidden", "statuses"}, exclude_none=True)
        token = replace(geometry.token(self.token, "token"), **as_given)
        for name, length in self.model_dump(include={"moved", "reach"}, exclude_none=True).items():
            setattr(token, name, None if length == "" else length)
        if self.elevation is not None:
            token.level = geometry.levels.at(self.elevation)
        if self.torch is not None:
            bright, dim = (_in_scene_units(geometry, feet) for feet in _TORCH_FEET)
            token.light = Emission(bright, dim) if self.torch else Emission()
        if self.goggles is not None:
            goggles = Vision(_in_scene_units(geometry, _GOGGLES_FEET), vision_mode="lightAmplification")
            token.sight = goggles if self.goggles else Vision()
            token.detection_modes = tuple(mode for mode in token.detection_modes if mode.id != "basicSight")
        if self.friendly is not None:
            token.disposition = FRIENDLY if self.friendly else HOSTILE
        if self.size:
            before = geometry.body(token)
            resized = geometry.body(replace(token, width=self.size, height=self.size))
            token = dropped_at(geometry.grid, resized, before.x, before.y)
        fight.change("token", token.id, token)


class RemoveToken(Edit):
    token: Id

    def apply(self, fight: Fight) -> None:
        fight.change("token", self.token, None)
        setup, others = (
            fight.setup,
            [token_id for token_id in fight.scene.tokens if token_id not in fight.setup.targets],
        )
        attacker = next(iter([*others, *fight.scene.tokens]), "") if setup.attacker == self.token else setup.attacker
        targets = tuple(token_id for token_id in setup.targets if token_id not in (self.token, attacker))
        area = setup.area if attacker or not setup.attacker else None
        if area and area.area.toward == self.token:
            area = replace(area, area=area.area.model_copy(update={"toward": None}))
        fight.setup = replace(setup, attacker=attacker, targets=targets, area=area)


class SwitchDoor(Edit):
    id: Id

    def apply(self, fight: Fight) -> None:
        if not (wall := fight.scene.walls.get(self.id)) or not wall.door:
            raise Refusal(f"id: the scene has no door {quoted(self.id)}")
        fight.change("wall", self.id, replace(wall, ds=0 if wall.ds == 1 else 1))


class SwitchLamp(Edit):
    """A lamp that is off at the scene's darkness is lit all the same."""

    id: Id

    def apply(self, fight: Fight) -> None:
        if not (light := fight.scene.lights.get(self.id)):
            raise Refusal(f"id: the scene has no lamp {quoted(self.id)}")
        window = light.config.darkness
        if window.min <= fight.scene.settings.environment.darkness_level <= window.max:
            fight.change("light", self.id, replace(light, hidden=not light.hidden))
        else:
            fight.change(
                "light", self.id, replace(light, hidden=False, config=replace(light.config, darkness=Window()))
            )


class SetEnvironment(Edit):
    darkness: Fraction | None = None
    global_light: bool | None = None

    def apply(self, fight: Fight) -> None:
        settings = fight.scene.settings
        environment = settings.environment
        if self.darkness is not None:
            environment = replace(environment, darkness_level=self.darkness)
        if self.global_light is not None:
            environment = replace(
                environment, global_light=replace(environment.global_light, enabled=self.global_light)
            )
        fight.change(None, settings.id, replace(settings, environment=environment))


class Aim(Edit):
    attacker: Id
    targets: Annotated[tuple[Id, ...], Field(max_length=limits.TARGETS)]

    def apply(self, fight: Fight) -> None:
        attacker, *targets = (fight.geometry.token(token_id, "token").id for token_id in (self.attacker, *self.targets))
        fight.setup = replace(fight.setup, attacker=attacker, targets=tuple(t for t in targets if t != attacker))


class ChooseRuleset(Edit):
    """Weapons and options stay where it reads the same fields, as a game's house rules do."""

    name: Text

    def apply(self, fight: Fight) -> None:
        ruleset, old = catalogue.find(self.name, fight.engine.rulesets), fight.ruleset
        if old and old.rules_class is ruleset.rules_class:
            fight.setup = replace(fight.setup, ruleset=self.name)
        else:
            fight.setup = fight.setup.under(ruleset, fight.scene)


def _rearm(fight: Fight, arms: Arms) -> None:
    fight.setup = replace(fight.setup, arms={**fight.setup.arms, fight.setup.attacker: arms})


class ChooseWeapon(Edit):
    """One of the ruleset's samples, for the attacker."""

    name: Text

    def apply(self, fight: Fight) -> None:
        samples = fight.ruleset.rules_class.sample_weapons if fight.ruleset else {}
        if self.name not in samples:
            raise Refusal(f"name: the ruleset has no sample {quoted(self.name)}")
        _rearm(fight, replace(fight.setup.arms_of(fight.setup.attacker), name=self.name, weapon=samples[self.name]))


class SetField(Edit):
    """Of the options, or of the attacker's weapon or actor. No value puts the default back."""

    part: Literal["weapon", "actor", "options"]
    name: Id
    value: bool | Number | Text | None = None

    def _set_in(self, fields: Json) -> Json:
        value: Any = self.value
        if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
            with suppress(Refusal):  # the engine then says what the field needs
                value = wire.decode(b'{"value": %b}' % value.encode())["value"]
        others = {name: old for name, old in fields.items() if name != self.name}
        return others if value in (None, "") else others | {self.name: value}

    def apply(self, fight: Fight) -> None:
        setup = fight.setup
        arms = setup.arms_of(setup.attacker)
        if self.part == "options":
            fight.setup = replace(setup, options=self._set_in(setup.options))
        elif self.part == "actor":
            _rearm(fight, replace(arms, actor=self._set_in(arms.actor)))
        else:
            _rearm(fight, replace(arms, name="", weapon=self._set_in(arms.weapon)))


EDITS: dict[str, type[Edit]] = {
    "addToken": AddToken,
    "moveToken": MoveToken,
    "changeToken": ChangeToken,
    "removeToken": RemoveToken,
    "switchDoor": SwitchDoor,
    "switchLamp": SwitchLamp,
    "setEnvironment": SetEnvironment,
    "aim": Aim,
    "chooseRuleset": ChooseRuleset,
    "chooseWeapon": ChooseWeapon,
    "setField": SetField,
}
