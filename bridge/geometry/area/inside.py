"""Whether a cell is in an area, by each value of the option `inArea`."""

from math import ceil, floor
from typing import NamedTuple

from bridge.geometry.area.solids import SLACK, Cone, Cube, Cylinder, Emanation, Line, Solid, gap
from bridge.geometry.indexed.bodies import Body, hex_rows
from bridge.geometry.indexed.grid import ROOT3, Grid, path_length
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE
from bridge.records.areas import InArea

#: How often a cell is halved to find the covered share, and to find any overlap at all.
_DEPTHS = {"half": 4, "touch": 7}
_SHARE_TOLERANCE = 0.005
_ALTERNATING_DIAGONALS = 4


class Cells(NamedTuple):
    """The cells of one body: their centres, and the side of each and their heights in pixels."""

    centres: list[Point]
    side: float
    low: float
    high: float


def _centres_along(start: float, length: float, count: int, least: float, most: float) -> list[float]:
    side = length / count
    places = range(max(0, floor((least - start) / side)), min(count, ceil((most - start) / side)))
    return [start + (place + 0.5) * side for place in places]


def centres_of(body: Body, grid: Grid, within: Box, budget: Budget) -> list[Point]:
    """Return the centres of a token's cells; of a large one's, at least those in a box."""
    token = body.token
    if token.width <= 1 and token.height <= 1:
        return [(body.x, body.y)]
    if grid.hexagonal:
        rows = hex_rows(body, grid)
        budget.spend(sum(last - first + 1 for _, first, last in rows))
        return [grid.as_rows(*grid.hex_centre(q, r)) for r, first, last in rows for q in range(first, last + 1)]
    left, top, _, _ = body.box
    xs = _centres_along(left, body.width, ceil(token.width), *within[::2])
    ys = _centres_along(top, body.height, ceil(token.height), *within[1::2])
    budget.spend(len(xs) * len(ys))
    return [(x, y) for x in xs for y in ys]


class Inside:
    """The test for one solid. Places are given from its origin, in pixels."""

    def __init__(self, solid: Solid, rule: InArea, grid: Grid, budget: Budget) -> None:
        self._solid, self._grid, self._budget = solid, grid, budget
        #: Only squares can be counted, and a cube needs no counting.
        self._rule = "centre" if rule == "count" and (grid.type != 1 or isinstance(solid, Cube)) else rule
        #: How far outside the solid the centre of a cell that counts can be.
        self.leeway = SLACK if self._rule == "centre" else grid.size / 2**0.5 + SLACK

    def holds(self, x: float, y: float, cells: Cells) -> bool:
        """Tell whether the cell with this centre counts."""
        margin = self._solid.margin(x, y, cells.low, cells.high)
        if margin < -self.leeway or self._rule == "centre":
            return margin >= -SLACK
        if self._rule == "count":
            return self._is_counted(x, y, cells, margin)
        if self._rule == "touch":
            return margin > SLACK or self._share(x, y, cells, _DEPTHS["touch"]) > 0
        return self._share(x, y, cells, _DEPTHS["half"]) >= 0.5 - _SHARE_TOLERANCE

    def _in_the_cell(self, dx: float, dy: float, side: float) -> float:
        """Return how far inside a hex a point is that is given from its centre. A square is searched as a whole."""
        if not self._grid.hexagonal:
            return side
        along, across = map(abs, self._grid.as_rows(dx, dy))
        return side / 2 - max(along, (along + across * ROOT3) / 2)

    def _share(self, x: float, y: float, cells: Cells, depth: int) -> float:
        """Return the covered share of a cell, by halving the squares that a border crosses.

        For `touch` it is 0 or 1, since any overlap will do.
        """
        solid, side, is_hex = self._solid, cells.side, self._grid.hexagonal
        squares, covered = [(0.0, 0.0, side * (2 / ROOT3 if is_hex else 1), depth)], 0.0
        while squares:
            dx, dy, width, depth = squares.pop()
            self._budget.spend(solid.steps)
            margin = min(solid.margin(x + dx, y + dy, cells.low, cells.high), self._in_the_cell(dx, dy, side))
            if self._rule == "touch" and margin > SLACK:
                return 1
            if depth and abs(margin) < width / 2**0.5:
                squares += [(dx + a * width, dy + b * width, width / 2, depth - 1) for a, b in _QUARTERS]
            elif self._rule == "half":
                covered += width**2 * min(1, max(0, 0.5 + margin / width))
        return covered / (side**2 * (ROOT3 / 2 if is_hex else 1))

    def _is_counted(self, x: float, y: float, cells: Cells, margin: float) -> bool:
        """Count squares to a cell's far edge, each second diagonal double. A line has each square that it crosses."""
        solid, size = self._solid, self._grid.size
        if isinstance(solid, Line):
            ahead, aside = solid.ahead_and_aside(x, y)
            half_across = sum(map(abs, solid.ahead_and_aside(size / 2, 0)))
            is_crossed = abs(aside) <= half_across + SLACK and 0 < ahead < solid.size and not solid.pitch
            return is_crossed or margin >= -SLACK
        if isinstance(solid, Cone) and not solid.is_towards(x, y, cells.low, cells.high):
            return False
        rise = 0 if isinstance(solid, Cylinder) else gap(cells.low, cells.high)
        offsets = [abs(x), abs(y)]
        if isinstance(solid, Emanation):
            left, top, right, bottom = solid.space
            offsets, rise = (
                [gap(left - x, right - x), gap(top - y, bottom - y)],
                gap(cells.low - solid.height, cells.high),
            )
        far_x, far_y = (offset and (offset + size / 2) / size + EDGE for offset in offsets)
        return path_length(_ALTERNATING_DIAGONALS, far_x, far_y, rise / size) <= (solid.size + SLACK) / size


_QUARTERS = [(a / 4, b / 4) for a in (-1, 1) for b in (-1, 1)]
