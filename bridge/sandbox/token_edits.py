"""What the user can do with tokens. page/types.d.ts has the same messages."""

from dataclasses import replace
from itertools import chain, count
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from bridge.geometry.attack.senses import NIGHT_VISION_MODES
from bridge.geometry.indexed.bodies import first_cell
from bridge.geometry.indexed.cells import dropped_at, rows_around
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Id, Length, Number, Text
from bridge.inputs.units import METRES, unit_of
from bridge.records.conditions import Status
from bridge.sandbox.edit import Edit, OrBlank, Step
from bridge.sandbox.fight import Fight
from bridge.sandbox.snapping import step_from
from bridge.scene.documents import Token, Vision
from bridge.viewer.picture import SIDES

Side = Literal["friend", "neutral", "foe"]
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


def _is_night_vision(sight: Vision) -> bool:
    return sight.vision_mode in NIGHT_VISION_MODES and sight.range > 0


def has_goggles(token: Token) -> bool:
    return _is_night_vision(token.sight)


def torch_radii(geometry: SceneGeometry) -> tuple[float, float]:
    bright, dim = (_in_scene_units(geometry, feet) for feet in _TORCH_FEET)
    return bright, dim


def radii_when_lit(fight: Fight, token: Token) -> tuple[float, float]:
    """Return how far a token's light is bright and dim, or will be once it is lit."""
    if has_torch(token):
        return token.light.bright, token.light.dim
    return fight.setup.doused.get(token.id) or torch_radii(fight.geometry)


class AddToken(Edit):
    """On the free cell that is nearest to a point. It becomes the attacker or the target if there is none."""

    side: Side
    x: Number
    y: Number
    feet: Number = 0
    level: Text = ""

    def apply(self, fight: Fight) -> None:
        geometry, tokens, setup = fight.geometry, fight.scene.tokens, fight.setup
        taken = {token.name for token in tokens.values()}
        name = next(name for n in count(1) if (name := f"{self.side.capitalize()} {n}") not in taken)
        token = Token(name=name, elevation=self.feet, level=self.level, disposition=SIDES[self.side])
        body = geometry.body(dropped_at(geometry.grid, geometry.body(token), self.x, self.y))
        others = [other for other in map(geometry.body, tokens.values()) if other.feet == body.feet]

        def crowding(cell: tuple[float, float]) -> tuple[bool, float]:
            is_taken = any(
                dist(cell, (other.x, other.y)) < _CLEARANCE * max(other.width, other.height) for other in others
            )
            return is_taken, dist(cell, (body.x, body.y))

        cell = min(chain(*rows_around(geometry.grid, body, _CELLS_TO_FIND_ROOM)), key=crowding)
        added = fight.add("token", dropped_at(geometry.grid, body, *cell))
        if not setup.attacker:
            fight.setup = replace(setup, attacker=added)
        elif not setup.targets:
            fight.setup = replace(setup, targets=(added,))


class MoveToken(Edit):
    token: Id
    x: Number
    y: Number

    def apply(self, fight: Fight) -> None:
        body = fight.geometry.body(fight.geometry.token(self.token, "token"))
        fight.change("token", self.token, dropped_at(fight.geometry.grid, body, self.x, self.y))


class StepToken(Step):
    token: Id

    def apply(self, fight: Fight) -> None:
        grid, body = fight.geometry.grid, fight.geometry.body(fight.geometry.token(self.token, "token"))
        dx, dy = step_from(grid, first_cell(body, grid), self.right, self.down)
        fight.change("token", self.token, dropped_at(grid, body, body.x + dx, body.y + dy))


class ChangeToken(Edit):
    token: Id
    name: Text | None = None
    size: Annotated[float, Field(gt=0, le=100)] | None = None
    elevation: Number | None = None
    rotation: Number | None = None
    hidden: bool | None = None
    statuses: tuple[Status, ...] | None = None
    #: A blank takes the value away.
    moved: OrBlank[Length] = None
    reach: OrBlank[Length] = None
    perception: OrBlank[Number] = None
    torch: bool | None = None
    bright: Length | None = None
    dim: Length | None = None
    angle: Annotated[float, Field(gt=0, le=360)] | None = None
    goggles: bool | None = None
    side: Side | None = None

    def _change_the_light(self, fight: Fight, token: Token) -> None:
        """A light that is put out keeps its angle, and the setup keeps its radii."""
        bright, dim = radii_when_lit(fight, token)
        radii = bright if self.bright is None else self.bright, dim if self.dim is None else self.dim
        doused = {other: kept for other, kept in fight.setup.doused.items() if other != token.id}
        light = replace(token.light, angle=self.angle or token.light.angle)
        if has_torch(token) if self.torch is None else self.torch:
            token.light = replace(light, bright=radii[0], dim=radii[1], negative=False)
        else:
            token.light = light if light.negative else replace(light, bright=0, dim=0)
            doused[token.id] = radii
        fight.setup = replace(fight.setup, doused={other: kept for other, kept in doused.items() if any(kept)})

    def _change_the_goggles(self, fight: Fight, token: Token) -> None:
        """Each tick brings back the eyes that the tick before has put aside."""
        own_eyes, modes = dict(fight.setup.own_eyes), token.detection_modes
        goggles = Vision(_in_scene_units(fight.geometry, _GOGGLES_FEET), token.sight.angle, "lightAmplification")
        usual = goggles if self.goggles else Vision(angle=token.sight.angle)
        put_aside = own_eyes.get(token.id)  # in Foundry, the token may have been changed since
        sight, darkvision = put_aside if put_aside and _is_night_vision(put_aside[0]) == self.goggles else (usual, ())
        own_eyes[token.id] = token.sight, tuple(mode for mode in modes if mode.id == "basicSight")
        token.sight, token.detection_modes = sight, (*(mode for mode in modes if mode.id != "basicSight"), *darkvision)
        fight.setup = replace(fight.setup, own_eyes=own_eyes)

    def apply(self, fight: Fight) -> None:
        geometry = fight.geometry
        plain = {"name", "elevation", "rotation", "hidden", "statuses", "moved", "reach"}
        token = replace(geometry.token(self.token, "token"), **self.model_dump(include=plain, exclude_unset=True))
        if "perception" in self.model_fields_set:
            token.senses = replace(token.senses, perception=self.perception)
        if self.elevation is not None:
            token.level = geometry.levels.at(self.elevation)
        if any(value is not None for value in (self.torch, self.bright, self.dim, self.angle)):
            self._change_the_light(fight, token)
        if self.goggles not in (None, has_goggles(token)):
            self._change_the_goggles(fight, token)
        if self.side:
            token.disposition = SIDES[self.side]
        if self.size:
            before = geometry.body(token)
            resized = geometry.body(replace(token, width=self.size, height=self.size))
            token = dropped_at(geometry.grid, resized, before.x, before.y)
        fight.change("token", token.id, token)


class RemoveToken(Edit):
    token: Id

    def apply(self, fight: Fight) -> None:
        fight.change("token", self.token, None)
        fight.setup = fight.setup.among(fight.scene)

    def removes(self, fight: Fight) -> str:
        token = fight.scene.tokens.get(self.token)
        return fight.names.of(fight.scene, token) if token else ""


TOKEN_EDITS: dict[str, type[Edit]] = {
    "addToken": AddToken,
    "moveToken": MoveToken,
    "stepToken": StepToken,
    "changeToken": ChangeToken,
    "removeToken": RemoveToken,
}
