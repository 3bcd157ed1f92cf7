"""Whether a cell is in an area, by each value of the option `inArea`."""

from itertools import pairwise
from math import atan2, ceil, degrees, dist, floor, hypot, sqrt
from typing import NamedTuple

from bridge.geometry.area.solids import SLACK, Cone, Cube, Cylinder, Emanation, Line, Pointed, Solid, gap
from bridge.geometry.indexed.bodies import Body, hex_rows
from bridge.geometry.indexed.cells import cell_at
from bridge.geometry.indexed.grid import HEX_TOLERANCE_PIXELS, ROOT3, Grid, path_length
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE
from bridge.records.areas import InArea

#: How often a cell is halved to find the covered share, and to find any overlap at all.
_DEPTHS = {"half": 4, "touch": 7}
_SHARE_TOLERANCE = 0.005
_ALTERNATING_DIAGONALS = 4
#: A circle of this share of a cell's longer side holds more than half of the cell.
_OVER_HALF = 0.46
_QUARTERS = [(a / 4, b / 4) for a in (-1, 1) for b in (-1, 1)]
#: The corners of a cell, from its centre, in its width and height; a hex's as on rows.
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_HEX = [(a / 2, b / 2 / ROOT3) for a, b in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))]


class Cells(NamedTuple):
    """The cells of one body: their centres, the size of each, and their heights from the origin's, in pixels."""

    centres: list[Point]
    width: float
    height: float
    low: float
    high: float


def on_its_hex(grid: Grid, x: float, y: float) -> Point:
    """Return a point, or the centre of a hex that it misses only since Foundry stores whole pixels."""
    centre = cell_at(grid, x, y) if grid.hexagonal else (x, y)
    return centre if dist(centre, (x, y)) <= HEX_TOLERANCE_PIXELS else (x, y)


def _centres_along(start: float, length: float, count: int, least: float, most: float) -> list[float]:
    if count == 1:
        return [start + length / 2]
    side = length / count
    places = range(max(0, floor((least - start) / side)), min(count, ceil((most - start) / side)))
    return [start + (place + 0.5) * side for place in places]


def centres_of(body: Body, grid: Grid, within: Box, budget: Budget) -> list[Point]:
    """Return the centres of a token's cells; of a large one's, at least those in a box."""
    token = body.token
    if token.width <= 1 and token.height <= 1:
        return [on_its_hex(grid, body.x, body.y)]
    if grid.hexagonal:
        rows = hex_rows(body, grid)
        budget.spend(sum(last - first + 1 for _, first, last in rows))
        return [grid.as_rows(*grid.hex_centre(q, r)) for r, first, last in rows for q in range(first, last + 1)]
    left, top, _, _ = body.box
    xs = _centres_along(left, body.width, ceil(token.width), *within[::2])
    ys = _centres_along(top, body.height, ceil(token.height), *within[1::2])
    budget.spend(len(xs) * len(ys))
    return [(x, y) for x in xs for y in ys]


def cells_of(geometry: SceneGeometry, body: Body, elevation: float, within: Box, budget: Budget) -> Cells:
    """Return a token's cells, for an origin at some elevation; of a large one's, at least those in a box."""
    grid, scale, token = geometry.grid, geometry.pixels_per_unit, body.token
    if grid.hexagonal:
        width = height = grid.size * min(1, max(token.width, token.height))
    else:
        width, height = body.width / ceil(token.width), body.height / ceil(token.height)
    low, high = (body.feet - elevation) * scale, (body.head - elevation) * scale
    return Cells(centres_of(body, grid, within, budget), width, height, low, high)


def _on_the_circle(corners: list[Point], radius: float) -> list[Point]:
    """Return the points at which the sides of a polygon cross a circle around the origin."""
    points = []
    for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]]):
        dx, dy = to_x - x, to_y - y
        if squared := dx * dx + dy * dy:
            nearest = -(x * dx + y * dy) / squared
            if (left := nearest**2 - (x * x + y * y - radius**2) / squared) >= 0:
                points += [
                    (x + at * dx, y + at * dy) for at in (nearest - sqrt(left), nearest + sqrt(left)) if 0 < at < 1
                ]
    return points


class Inside:
    """The test for one solid. Places are given from its origin, in pixels."""

    def __init__(self, solid: Solid, rule: InArea, grid: Grid, budget: Budget) -> None:
        self.solid, self.grid, self._budget = solid, grid, budget
        #: Only squares can be counted, and a cube needs no counting.
        self._rule = "centre" if rule == "count" and (grid.type != 1 or isinstance(solid, Cube)) else rule
        self._is_tilted = isinstance(solid, Pointed) and solid.pitch != 0
        #: How far outside the solid the centre of a cell that counts can be.
        self.leeway = SLACK if self._rule == "centre" else grid.size / 2**0.5 + SLACK
        is_hollow = (isinstance(solid, Cone) and solid.angle > 180) or (isinstance(solid, Emanation) and solid.hexes)
        if self._rule == "half" and not is_hollow:  # a convex shape that has half of a cell has its centre
            self.leeway = grid.size * _SHARE_TOLERANCE + SLACK

    def holds(self, x: float, y: float, cells: Cells) -> bool:
        """Tell whether the cell with this centre counts."""
        solid = self.solid
        if self._is_tilted:  # most cells are far from it, and need no search for their deepest height
            middle = (cells.low + cells.high) / 2
            if solid.margin(x, y, middle, middle) + cells.high - middle < -self.leeway:
                return False
            self._budget.spend(solid.steps)
        margin = solid.margin(x, y, cells.low, cells.high)
        if margin < -self.leeway or self._rule == "centre":
            return margin >= -SLACK
        if self._rule == "count":
            return self._is_counted(x, y, cells, margin)
        if self._rule == "touch":
            return margin > SLACK or self._share(x, y, cells, _DEPTHS["touch"]) > 0
        is_deep = margin > _OVER_HALF * max(cells.width, cells.height)
        return is_deep or self._share(x, y, cells, _DEPTHS["half"]) >= 0.5 - _SHARE_TOLERANCE

    def borders(self, x: float, y: float, cells: Cells) -> list[float]:
        """Return the directions at which the cell with this centre enters or leaves a solid that is turned.

        They are exact for the rule `centre`. For the others they go by the cell's centre or its corners.
        """
        solid, rise, bearing = self.solid, gap(cells.low, cells.high), degrees(atan2(y, x))
        assert isinstance(solid, Pointed)

        def of_a_point(at_x: float, at_y: float, angles: list[float] | None = None) -> list[float]:
            if not (away := hypot(at_x, at_y)):
                return []
            turn = (degrees(atan2(at_y, at_x)) - bearing + 180) % 360 - 180
            return [
                bearing + turn + side * half for half in angles or solid.half_angle_at(away, rise) for side in (-1, 1)
            ]

        is_counted_line = self._rule == "count" and isinstance(solid, Line)
        if self._rule != "touch" and not is_counted_line:
            return of_a_point(x, y)
        corners = [self.grid.as_rows(*corner) for corner in _HEX] if self.grid.hexagonal else _SQUARE
        points = [(x + a * cells.width, y + b * cells.height) for a, b in corners]
        reach = sqrt(max(0, solid.size**2 - rise**2)) if isinstance(solid, Cone) else solid.size
        is_within_reach = self.leeway < hypot(x, y) < reach - self.leeway
        if not is_within_reach:
            points += _on_the_circle(points, reach)
        found = [border for point in points for border in of_a_point(*point, [0.0] if is_counted_line else None)]
        if is_within_reach and not rise:  # the other corners enter later and leave sooner
            found = [min(found), max(found)]
        return found + of_a_point(x, y) if is_counted_line else found

    def _in_the_hex(self, dx: float, dy: float, side: float) -> float:
        """Return how far inside a hex a point is that is given from its centre."""
        along, across = map(abs, self.grid.as_rows(dx, dy))
        return side / 2 - max(along, (along + across * ROOT3) / 2)

    def _share(self, x: float, y: float, cells: Cells, depth: int) -> float:
        """Return the covered share of a cell, by halving the boxes that a border crosses.

        For `touch` it is 0 or 1, since any overlap will do.
        """
        solid, is_hex, is_touch = self.solid, self.grid.hexagonal, self._rule == "touch"
        width, height = (side * (2 / ROOT3 if is_hex else 1) for side in (cells.width, cells.height))
        half_diagonal, mean_side = hypot(width, height) / 2, (width + height) / 2
        #: Each box's centre, and its sides as a share of the first one's.
        boxes, covered, finest, tested = [(0.0, 0.0, 1.0)], 0.0, 0.5**depth, 0
        while boxes and not (is_touch and covered):
            dx, dy, scale = boxes.pop()
            margin, tested = solid.margin(x + dx, y + dy, cells.low, cells.high), tested + 1
            if is_hex:
                margin = min(margin, self._in_the_hex(dx, dy, cells.width))
            if is_touch and margin > SLACK:
                covered = 1
            elif scale > finest and abs(margin) < half_diagonal * scale:
                boxes += [(dx + a * width * scale, dy + b * height * scale, scale / 2) for a, b in _QUARTERS]
            elif not is_touch:
                covered += scale**2 * min(1, max(0, 0.5 + margin / max(EDGE, mean_side * scale)))
        self._budget.spend(tested * (1 + solid.steps))
        return covered * (2 / ROOT3) ** 3 if is_hex and not is_touch else covered

    def _is_counted(self, x: float, y: float, cells: Cells, margin: float) -> bool:
        """Count squares to a cell's far edge, each second diagonal double. A line has each square that it meets."""
        solid, size = self.solid, self.grid.size
        self._budget.spend(2 + solid.steps)
        squares = (solid.size + SLACK) / size
        if isinstance(solid, Line):
            ahead, aside = solid.ahead_and_aside(x, y)
            half_across = sum(map(abs, solid.ahead_and_aside(size / 2, 0)))
            is_met = abs(aside) <= half_across + SLACK and ahead > SLACK and not solid.pitch
            columns, rows = (floor(abs(offset) / size + 0.5 + EDGE) for offset in (x, y))
            return (is_met or margin >= -SLACK) and path_length(_ALTERNATING_DIAGONALS, columns, rows, 0) <= squares
        if isinstance(solid, Cone) and solid.endless.margin(x, y, cells.low, cells.high) < -SLACK:
            return False
        rise = 0 if isinstance(solid, Cylinder) else gap(cells.low, cells.high)
        offsets = [abs(x), abs(y)]
        if isinstance(solid, Emanation):
            left, top, right, bottom = solid.space
            offsets = [gap(left - x, right - x), gap(top - y, bottom - y)]
            rise = gap(cells.low - solid.height, cells.high)
        far_x, far_y = (offset and (offset + size / 2) / size + EDGE for offset in offsets)
        return path_length(_ALTERNATING_DIAGONALS, far_x, far_y, rise / size) <= squares
