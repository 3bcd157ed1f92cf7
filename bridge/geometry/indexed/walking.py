"""How a token walks: the steps of a given path, and the shortest ways to the cells around it."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, dist

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import cell_at, place_of
from bridge.geometry.indexed.grid import Grid, hex_steps
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.buckets import Buckets
from bridge.geometry.plane.segments import Point, grown
from bridge.inputs.limits import Budget

_STEPS_WITHOUT_A_GRID = 4  # for each cell
_NUDGE = 0.01  # pixels, which decide for a line along the border of two cells
_NEIGHBOURS_WITHIN = 1.5  # cells between the centres; the next but one are 1.73 apart on hexes


def _steps_between(grid: Grid, start: Point, end: Point) -> int:
    if not grid.type:
        return ceil(dist(start, end) / grid.size * _STEPS_WITHOUT_A_GRID)
    if grid.hexagonal:
        (q0, r0), (q1, r1) = (grid.hex_at(*grid.as_rows(*point)) for point in (start, end))
        return round(hex_steps(q1 - q0, r1 - r0))
    return round(max(abs(a - b) for a, b in zip(cell_at(grid, *start), cell_at(grid, *end), strict=True)) / grid.size)


class Path:
    """Straight legs between the places of a token's centre. On a grid, a step leads from a cell to the next."""

    def __init__(self, grid: Grid, body: Body, centres: Sequence[Point]) -> None:
        self._grid = grid
        self._waypoints = [place_of(grid, body, centre) for centre in centres]
        self._steps = [_steps_between(grid, *leg) for leg in pairwise(self._waypoints)]
        self.steps = sum(self._steps)
        self.end = self._waypoints[-1]

    @property
    def is_within_a_cell(self) -> bool:
        return self.steps <= (1 if self._grid.type else _STEPS_WITHOUT_A_GRID)

    def backwards(self) -> Iterator[Point]:
        """Yield the end, and then the place before each step, as `standing_on` takes it."""
        grid = self._grid
        yield self.end
        for ((x, y), (end_x, end_y)), steps in reversed(list(zip(pairwise(self._waypoints), self._steps, strict=True))):
            for step in reversed(range(1, steps)):
                on_the_leg = x + (end_x - x) * step / steps, y + (end_y - y) * step / steps
                yield cell_at(grid, on_the_leg[0] + _NUDGE, on_the_leg[1] + _NUDGE) if grid.type else on_the_leg
            if steps:
                yield x, y


def centre_on(grid: Grid, body: Body, cell: Point) -> Point:
    """Return where the centre of a token is that stands on a cell."""
    x, y = place_of(grid, body, (body.x, body.y))
    return (cell[0] + body.x - x, cell[1] + body.y - y) if body.is_large else cell


def stays_on_its_side(geometry: SceneGeometry, body: Body, cell: Point, budget: Budget) -> bool:
    """Tell whether no wall parts a token's centre from its cell, as one may for a token of an even size."""
    if (centre := centre_on(geometry.grid, body, cell)) == cell:
        return True
    eye, walls = Origin(*cell, body.middle, "sight", body.level), geometry.walls
    return not (walls.stops(eye, *centre, eye.z, budget) or walls.ends_the_view_at(eye, *centre, eye.z, budget))


def ways_to(geometry: SceneGeometry, walker: Body, cells: Sequence[Point], budget: Budget) -> dict[Point, float]:
    """Return the length in pixels of the shortest way over some cells to each that walls leave a way to."""
    size, start = geometry.grid.size, place_of(geometry.grid, walker, (walker.x, walker.y))
    index = Buckets[Point](2 * size)
    for cell in cells:
        index.add(cell, cell * 2)
    ways: dict[Point, float] = {}
    legs: list[tuple[float, Point, Point]] = []

    def go_on_from(here: Point, so_far: float) -> None:
        for cell in index.within(grown(here * 2, _NEIGHBOURS_WITHIN * size), budget):
            if cell not in ways and dist(here, cell) <= _NEIGHBOURS_WITHIN * size:
                heappush(legs, (so_far + dist(here, cell), cell, here))

    go_on_from(start, 0)
    while legs:
        length, cell, last = heappop(legs)
        if cell in ways or geometry.walls.lies_on_one(*cell, budget):
            continue
        if not geometry.walls.stops(Origin(*last, walker.middle, "move", walker.level), *cell, walker.middle, budget):
            ways[cell] = length
            go_on_from(cell, length)
    return ways
