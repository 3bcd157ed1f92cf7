"""How far the view from one point is certainly free, and from where on it is certainly stopped, in each direction.

It never decides a doubtful case: between the two distances, the caller has to cast its own rays. For those it
knows the few walls that matter in each direction.
"""

from collections.abc import Collection
from itertools import pairwise
from math import asin, atan2, cos, floor, hypot, inf, sin, tau

from bridge.geometry.plane.segments import Box, Segment
from bridge.scene.documents import Wall

SECTORS = 512
_PER_RADIAN = SECTORS / tau
#: The direction of each sector's first edge, twice around.
_EDGES = [(cos(edge / _PER_RADIAN), sin(edge / _PER_RADIAN)) for edge in range(2 * SECTORS + 1)]
#: Between a sector's edges, a straight wall comes at most this much nearer than it is at both of them.
_BULGE = cos(1 / _PER_RADIAN)
#: Pixels that keep rounding from deciding anything, or the step from one standpoint to the next at a corner.
_SLACK = 0.05
#: Horizons whose centres are nearer than this can be joined.
SAME_POINT = 0.04
_EDGE_ON = 1e-4


class Horizon:
    """The circle around a point, cut into equal sectors."""

    def __init__(self, x: float, y: float) -> None:
        self._x, self._y = x, y
        #: For each sector: where the first thing begins, and behind which distance solid walls hide all of it.
        self._free = [inf] * SECTORS
        self._stopped = [inf] * SECTORS
        #: The solid walls that fill only a part of a sector: from which share of it, to which, and their farthest.
        self._pieces: dict[int, list[tuple[float, float, float]]] = {}
        #: For each sector, at least the walls that lie before the place where it is stopped.
        self._walls: list[tuple[Wall, ...]] = [()] * SECTORS

    @staticmethod
    def joined(horizons: "list[Horizon]") -> "Horizon":
        """What holds for all of some horizons whose centres all but coincide. It knows no walls."""
        joined = Horizon(horizons[0]._x, horizons[0]._y)
        joined._free = list(map(min, joined._free, *(horizon._free for horizon in horizons)))
        joined._stopped = list(map(max, [0] * SECTORS, *(horizon._stopped for horizon in horizons)))
        return joined

    def add(self, line: Segment, wall: Wall | None = None, *, is_solid: bool = False) -> int:
        """Add a line that may be in the way, or if it is solid, is. Returns the number of sectors that it touches."""
        x0, y0, x1, y1 = line[0] - self._x, line[1] - self._y, line[2] - self._x, line[3] - self._y
        cross_product, listed = x0 * y1 - y0 * x1, (wall,) if wall else ()
        if cross_product < 0:
            x0, y0, x1, y1, cross_product = x1, y1, x0, y0, -cross_product
        dx, dy = x1 - x0, y1 - y0
        if cross_product <= _EDGE_ON * hypot(dx, dy):
            return self._add_edge_on(x0, y0, x1, y1, listed)
        (first, start), (last, end) = divmod(atan2(y0, x0) * _PER_RADIAN, 1), divmod(atan2(y1, x1) * _PER_RADIAN, 1)
        first_sector, count = int(first) % SECTORS, int(last - first) % SECTORS
        between = [cross_product / (x * dy - y * dx) for x, y in _EDGES[first_sector + 1 : first_sector + count + 1]]
        free, stopped, walls = self._free, self._stopped, self._walls
        for step, (near, far) in enumerate(pairwise([hypot(x0, y0), *between, hypot(x1, y1)])):
            sector = (first_sector + step) % SECTORS
            if near > far:
                near, far = far, near
            if near * _BULGE > stopped[sector] + _SLACK:
                continue
            walls[sector] += listed
            if near < free[sector]:
                free[sector] = near
            if is_solid and far < stopped[sector]:
                if 0 < step < count:
                    stopped[sector] = far
                else:
                    self._add_piece(sector, 0 if step else start, end if step == count else 1, far)
        return count + 1

    def _add_edge_on(self, x0: float, y0: float, x1: float, y1: float, listed: tuple[Wall, ...]) -> int:
        """Add a line that points at the centre, or passes through it."""
        nearest, middle = min(hypot(x0, y0), hypot(x1, y1)), floor(atan2(y0, x0) * _PER_RADIAN)
        steps = range(middle - 1, middle + 2)
        if x0 * x1 + y0 * y1 <= 0 or nearest < 1:
            nearest, steps = 0, range(SECTORS)
        for sector in (step % SECTORS for step in steps):
            self._free[sector] = min(self._free[sector], nearest)
            self._walls[sector] += listed
        return len(steps)

    def _add_piece(self, sector: int, start: float, end: float, far: float) -> None:
        """Add a solid wall that fills only a part of a sector.

        Pieces that fill a sector together, as two walls do at their joint, stop the view like one wall.
        """
        pieces = self._pieces.setdefault(sector, [])
        pieces.append((start, end, far))
        filled = farthest = 0.0
        for piece_start, piece_end, piece_far in sorted(pieces):
            if piece_start > filled:
                return
            if piece_end > filled and piece_far < self._stopped[sector]:
                filled, farthest = piece_end, max(farthest, piece_far)
        if filled == 1:
            self._stopped[sector] = farthest

    def add_box(self, box: Box) -> None:
        """Add something that may be in the way, somewhere inside a box."""
        left, top, right, bottom = box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1
        if left <= self._x <= right and top <= self._y <= bottom:
            self._free = [0] * SECTORS
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        for start, end in pairwise(corners):
            self.add((*start, *end))

    @property
    def farthest(self) -> float:
        """The distance beyond which nothing can be seen; infinite unless walls close the circle."""
        return max(self._stopped) + _SLACK

    def _sectors(self, dx: float, dy: float, away: float, half_width: float) -> tuple[int, int, int]:
        """The sectors that a circle touches: from one to another, and how many more from the start of the lists."""
        if away <= half_width + 1:
            return 0, SECTORS, 0
        direction, spread = atan2(dy, dx) * _PER_RADIAN, asin((half_width + _SLACK) / away) * _PER_RADIAN
        first = floor(direction - spread)
        start = first % SECTORS
        end = start + floor(direction + spread) - first + 1
        return start, end, end - SECTORS if end > SECTORS else 0

    def shows(self, x: float, y: float, half_width: float, half_depth: float) -> bool | None:
        """Whether a thing at a point is wholly in view or wholly hidden; None for anything in between.

        It lies within a circle of `half_width`, and comes no nearer than `half_depth` before its centre.
        """
        dx, dy = x - self._x, y - self._y
        away = hypot(dx, dy)
        start, end, around = self._sectors(dx, dy, away, half_width)
        if max(self._stopped[start:end] + self._stopped[:around]) < away - half_depth - _SLACK:
            return False
        reach = hypot(away + half_depth, half_width) + _SLACK
        return True if min(self._free[start:end] + self._free[:around]) * _BULGE > reach else None

    def walls_toward(self, x: float, y: float, half_width: float = 0) -> Collection[Wall]:
        """At least the walls that can be the first in the way to a circle around a point."""
        dx, dy = x - self._x, y - self._y
        start, end, around = self._sectors(dx, dy, hypot(dx, dy), half_width)
        if end == start + 1:
            return self._walls[start]
        return {id(wall): wall for walls in self._walls[start:end] + self._walls[:around] for wall in walls}.values()
