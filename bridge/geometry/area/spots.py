"""The places and directions at which an area is worth trying, each with those whom its shape may hold there."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import atan2, cos, degrees, hypot, pi, radians, sin, sqrt
from typing import NamedTuple

from bridge.geometry.area.inside import Cells, Inside, on_its_hex
from bridge.geometry.area.solids import SLACK, Cylinder, Pointed, Solid, gap
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import centres_within
from bridge.geometry.indexed.grid import ROOT3, Grid
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget

_DECIMALS = 6
_SPOT_STEPS = 3


class Creature(NamedTuple):
    body: Body
    cells: Cells
    #: A set of creatures is the sum of their bits.
    bit: int
    is_foe: bool


class Spot(NamedTuple):
    x: float
    y: float
    direction: float
    #: At least the creatures that are inside the shape.
    creatures: int
    #: Of spots that are as good, the one with the least of this is taken. None goes by the distance from the foes.
    awkwardness: float | None = None


def _grid_points(grid: Grid, box: Box, budget: Budget) -> list[Point]:
    """Return the intersections of the grid's lines in a box, and then the centres of its cells."""
    left, top, right, bottom = box
    if left > right or top > bottom:
        return []
    half = grid.size / 2
    to_corners = [grid.as_rows(0, side * grid.size / ROOT3) for side in (-1, 1)] if grid.hexagonal else [(half, half)]
    points = []
    for dx, dy in [*to_corners, (0, 0)]:
        points += [(x + dx, y + dy) for x, y in centres_within(grid, (left - dx, top - dy, right - dx, bottom - dy))]
    budget.spend((len(points) + 10) * _SPOT_STEPS)
    return points


def _points_that_hold(inside: Inside, cells: Cells, within: Box, budget: Budget) -> set[Point]:
    """Return at least the points of the grid in a box from which the shape holds one of these cells."""
    solid, found = inside.solid, set[Point]()
    rise = gap(cells.low, cells.high) if type(solid) is Solid else 0
    reach = sqrt(max(0, (solid.extent + inside.leeway) ** 2 - rise**2))
    if isinstance(solid, Cylinder) and solid.margin(0, 0, cells.low, cells.high) < 0:
        return found
    for x, y in cells.centres:
        left, top = max(x - reach, within[0]), max(y - reach, within[1])
        right, bottom = min(x + reach, within[2]), min(y + reach, within[3])
        points = _grid_points(inside.grid, (left, top, right, bottom), budget)
        near = [point for point in points if hypot(x - point[0], y - point[1]) <= reach]
        if isinstance(solid, Pointed):
            least = -inside.leeway
            near = [at for at in near if solid.margin(x - at[0], y - at[1], cells.low, cells.high) >= least]
        found.update(near)
    return found


def places(inside: Inside, creatures: list[Creature], caster: Body, distance: float, budget: Budget) -> list[Spot]:
    """Return the intersections and centres of the grid, within some pixels of the caster, that may hold a foe."""
    distance += SLACK
    within = caster.x - distance, caster.y - distance, caster.x + distance, caster.y + distance
    held, foes = defaultdict[Point, int](int), sum(one.bit for one in creatures if one.is_foe)
    for one in creatures:
        for point in _points_that_hold(inside, one.cells, within, budget):
            held[point] |= one.bit
    budget.spend(len(held) * _SPOT_STEPS)
    direction = inside.solid.direction if isinstance(inside.solid, Pointed) else 0
    return [
        Spot(x, y, direction, bits)
        for (x, y), bits in held.items()
        if bits & foes and hypot(x - caster.x, y - caster.y) <= distance
    ]


def directions(
    inside: Inside, creatures: list[Creature], caster: Body, origin: Point, budget: Budget
) -> Iterator[Spot]:
    """Yield the middle of each span of directions in which the same cells are inside, if a foe may be among them.

    A wide span is preferred, and one that points away from the caster.
    """
    solid, (x, y) = inside.solid, origin
    assert isinstance(solid, Pointed)
    offsets = [
        (one, at_x - x, at_y - y)
        for one in creatures
        for at_x, at_y in one.cells.centres
        if hypot(at_x - x, at_y - y) <= solid.extent + inside.leeway
    ]
    borders = sorted(border % 360 for one, dx, dy in offsets for border in inside.borders(dx, dy, one.cells)) or [0]
    spans = {
        round((start + end) / 2, _DECIMALS) % 360: end - start for start, end in pairwise([*borders, borders[0] + 360])
    }
    middles, held = sorted(spans), [0] * len(spans)
    budget.spend(len(borders) * _SPOT_STEPS + len(offsets) * len(spans) // 8)
    for one, dx, dy in offsets:
        bearing, widest = degrees(atan2(dy, dx)) % 360, solid.widest_angle_at(hypot(dx, dy), inside.leeway)
        for middle in (bearing - 360, bearing, bearing + 360):
            for place in range(bisect_left(middles, middle - widest), bisect_right(middles, middle + widest)):
                held[place] |= one.bit
    foes = sum(one.bit for one in creatures if one.is_foe)
    for direction, bits in zip(middles, held, strict=True):
        if bits & foes:
            points_back = (x - caster.x) * cos(radians(direction)) + (y - caster.y) * sin(radians(direction)) < 0
            yield Spot(x, y, direction, bits, 360 * points_back - round(spans[direction], _DECIMALS))


def around(caster: Body, grid: Grid) -> list[Point]:
    """Return eight points around the caster's space, and its centre."""
    stretch = (1, sqrt(2)) if grid.type == 1 else (1, 1)  # to a square's corners
    turns = [(stretch[step % 2] / 2, step * pi / 4) for step in range(8)]
    edge = [
        (caster.x + caster.width * out * cos(turn), caster.y + caster.height * out * sin(turn)) for out, turn in turns
    ]
    return [on_its_hex(grid, round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in (*edge, (caster.x, caster.y))]
