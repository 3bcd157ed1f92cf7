"""What the user can do with an area. page/types.d.ts has the same messages."""

from dataclasses import replace
from math import atan2, degrees, dist

from bridge.errors import Refusal
from bridge.geometry.plane.segments import Point
from bridge.inputs.models import Json, Length, Number, Text, read
from bridge.protocol.requests import Area
from bridge.replay.areas import POINTED
from bridge.sandbox.edit import Edit, OrBlank, Step
from bridge.sandbox.fight import Fight
from bridge.sandbox.setup import PlacedArea
from bridge.sandbox.snapping import fine_step_from, snapped

_FIRST_SIZE_CELLS = 4
#: The steps in which a drag turns an area, in degrees.
_TURN_STEP = 5


def _centre_of(fight: Fight, token_id: str) -> Point | None:
    if not (token := fight.scene.tokens.get(token_id)):
        return None
    body = fight.geometry.body(token)
    return body.x, body.y


def _placed(fight: Fight) -> PlacedArea:
    if not fight.setup.area:
        raise Refusal("there is no area; add one first")
    return fight.setup.area


def _origin(fight: Fight) -> Point:
    """Return where the area starts. One without a place of its own goes along with the attacker."""
    area = _placed(fight).area
    if area.x is not None and area.y is not None and area.shape != "emanation":
        return area.x, area.y
    return _centre_of(fight, fight.setup.attacker) or (0, 0)


def _change(fight: Fight, **fields: object) -> None:
    """Set some fields of the area. A new direction takes the place of a token that it pointed at."""
    placed = _placed(fight)
    given = placed.area.model_dump() | ({"toward": None} if "direction" in fields else {}) | fields
    fight.setup = replace(fight.setup, area=replace(placed, area=read(Area, given)))


def _direction(origin: Point, point: Point) -> float:
    return degrees(atan2(point[1] - origin[1], point[0] - origin[0])) % 360


class AddArea(Edit):
    """A sphere on the first target, or without one at a point."""

    x: Number
    y: Number

    def apply(self, fight: Fight) -> None:
        setup, grid = fight.setup, fight.geometry.grid
        if not setup.attacker:
            raise Refusal("an area needs a token that casts it; add one first")
        x, y = _centre_of(fight, next(iter(setup.targets), "")) or snapped(grid, self.x, self.y)
        area = read(Area, {"shape": "sphere", "size": round(_FIRST_SIZE_CELLS * grid.distance, 6), "x": x, "y": y})
        fight.setup = replace(setup, area=setup.area or PlacedArea(area))


class RemoveArea(Edit):
    def apply(self, fight: Fight) -> None:
        attacker = fight.setup.attacker or next(iter(fight.scene.tokens), "")
        fight.setup = replace(fight.setup, area=None, attacker=attacker)


class ShapeArea(Edit):
    """A shape that has a direction starts at the attacker, and points to where the round one lay; and the reverse."""

    shape: Text

    def apply(self, fight: Fight) -> None:
        area, origin, attacker = _placed(fight).area, _origin(fight), _centre_of(fight, fight.setup.attacker)
        place: Json = {}
        if self.shape in POINTED and area.shape not in POINTED and attacker:
            place = {"x": None, "y": None, "direction": round(_direction(attacker, origin))}
        elif self.shape in ("sphere", "cylinder") and area.x is None:
            x, y = _centre_of(fight, next(iter(fight.setup.targets), "")) or origin
            place = {"x": x, "y": y, "toward": None}
        _change(fight, shape=self.shape, **place)


class MoveArea(Edit):
    """Snaps to the grid. A shape that has a direction goes along with the attacker once it is put on its centre."""

    x: Number
    y: Number

    def apply(self, fight: Fight) -> None:
        shape, place = _placed(fight).area.shape, snapped(fight.geometry.grid, self.x, self.y)
        attacker = _centre_of(fight, fight.setup.attacker)
        if shape in POINTED and attacker and dist(attacker, (self.x, self.y)) < fight.geometry.grid.size / 4:
            _change(fight, x=None, y=None)
        elif shape != "emanation":
            _change(fight, x=place[0], y=place[1])


class StepArea(Step):
    def apply(self, fight: Fight) -> None:
        x, y = _origin(fight)
        dx, dy = fine_step_from(fight.geometry.grid, (x, y), self.right, self.down)
        MoveArea(x=x + dx, y=y + dy).apply(fight)


class PullArea(Edit):
    """Drags its rim to a point. That turns a shape that has a direction, and sizes any other by whole cells."""

    x: Number
    y: Number

    def apply(self, fight: Fight) -> None:
        shape, origin, grid = _placed(fight).area.shape, _origin(fight), fight.geometry.grid
        if shape in POINTED:
            return _change(fight, direction=round(_direction(origin, (self.x, self.y)) / _TURN_STEP) * _TURN_STEP % 360)
        cells, attacker = dist(origin, (self.x, self.y)) / grid.size, fight.scene.tokens.get(fight.setup.attacker)
        cells -= attacker.width / 2 if attacker and shape == "emanation" else 0
        return _change(fight, size=round(max(1, round(cells)) * grid.distance, 6))


class ChangeArea(Edit):
    """Takes each value as it is given. A blank puts the default back."""

    x: Number | None = None
    y: Number | None = None
    size: Number | None = None
    direction: Number | None = None
    angle: Number | None = None
    flat: bool | None = None
    spreads: bool | None = None
    width: OrBlank[Number] = None
    height: OrBlank[Number] = None
    elevation: OrBlank[Number] = None
    name: Text | None = None
    is_thrown: bool | None = None
    aim_range: Length | None = None

    def apply(self, fight: Fight) -> None:
        _change(fight, **self.model_dump(include=set(Area.model_fields), exclude_unset=True))
        others = self.model_dump(include={"name", "is_thrown", "aim_range"}, exclude_none=True)
        fight.setup = replace(fight.setup, area=replace(_placed(fight), **others))


AREA_EDITS: dict[str, type[Edit]] = {
    "addArea": AddArea,
    "removeArea": RemoveArea,
    "shapeArea": ShapeArea,
    "moveArea": MoveArea,
    "stepArea": StepArea,
    "pullArea": PullArea,
    "changeArea": ChangeArea,
}
