"""How far the view from one point is certainly free, and from where on it is certainly stopped, in each direction.

It never decides a doubtful case: between the two distances, the caller has to cast its own rays. For those it
knows the few walls that matter in each direction.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from enum import Enum
from functools import cached_property
from math import asin, atan2, cos, hypot, inf, pi, sin, tau

from bridge.geometry.plane.segments import Box, Point, Segment, grown
from bridge.scene.documents import Wall

#: The circle begins with so many equal sectors, which keeps a long wall's distances in each of them close together.
_SECTORS = 128
_BORDERS = [-pi, *(tau * border / _SECTORS - pi for border in range(1, _SECTORS)), pi]
_DIRECTIONS = [(cos(angle), sin(angle)) for angle in _BORDERS]
#: Between a sector's borders, a straight wall comes at most this much nearer than it is at both of them.
_BULGE = cos(pi / _SECTORS)
#: Pixels that keep rounding from deciding anything, or the step from one standpoint to the next at a corner.
_SLACK = 0.05
#: Horizons whose centres are nearer than this can be joined.
SAME_POINT = 0.04
_EDGE_ON = 1e-4
_NO_TERRAIN = inf, inf


class Opacity(Enum):
    """What a line does to the rays that cross it."""

    DOUBTFUL = "may stop them"
    TERRAIN = "stops them together with a second one"
    SOLID = "stops them"


class Horizon:
    """The circle around a point, cut into sectors at the ends of all lines. So a line fills each that it touches."""

    def __init__(self, x: float, y: float) -> None:
        self._x, self._y = x, y
        #: The angles between the sectors, from -pi to pi, and their directions.
        self._borders, self._directions = _BORDERS[:], _DIRECTIONS[:]
        #: For each sector: where the first thing begins, and behind which distance walls hide all of it.
        self._free = [inf] * _SECTORS
        self._stopped = [inf] * _SECTORS
        #: For each sector: up to where rays get, though they may cross one terrain wall; and where the first such lies.
        self._passable = [inf] * _SECTORS
        self._terrain = [_NO_TERRAIN] * _SECTORS
        #: For each sector, at least the walls that begin before the place where it is stopped, and where they do.
        self._walls: list[tuple[tuple[float, Wall], ...]] = [()] * _SECTORS
        self._shortlists: dict[int, list[tuple[float, Wall]]] = {}

    @staticmethod
    def joined(horizons: "list[Horizon]") -> "Horizon":
        """Return what holds for all of several horizons whose centres all but coincide. It answers `hides` alone."""
        joined = Horizon(horizons[0]._x, horizons[0]._y)
        joined._borders = sorted({border for horizon in horizons for border in horizon._borders})
        own = [(one, [bisect_right(one._borders, start) - 1 for start in joined._borders[:-1]]) for one in horizons]
        joined._stopped = list(map(max, *(map(one._stopped.__getitem__, sectors) for one, sectors in own)))
        return joined

    def _border_at(self, angle: float, direction: Point) -> int:
        """Return the number of the border at an angle. A sector that holds the angle is cut in two there."""
        border = bisect_left(self._borders, angle)
        if self._borders[border] != angle:
            self._borders.insert(border, angle)
            self._directions.insert(border, direction)
            self._free.insert(border, self._free[border - 1])
            self._stopped.insert(border, self._stopped[border - 1])
            self._passable.insert(border, self._passable[border - 1])
            self._terrain.insert(border, self._terrain[border - 1])
            self._walls.insert(border, self._walls[border - 1])
        return border

    def add(self, line: Segment, wall: Wall | None = None, opacity: Opacity = Opacity.DOUBTFUL) -> int:
        """Add a line, and return the number of sectors that it touches: 0 if it is hidden. Add all before asking."""
        x0, y0, x1, y1 = line[0] - self._x, line[1] - self._y, line[2] - self._x, line[3] - self._y
        if (cross_product := x0 * y1 - y0 * x1) < 0:
            x0, y0, x1, y1, cross_product = x1, y1, x0, y0, -cross_product
        dx, dy, to_start, to_end = x1 - x0, y1 - y0, hypot(x0, y0), hypot(x1, y1)
        start, end = atan2(y0, x0), atan2(y1, x1)
        if cross_product <= _EDGE_ON * hypot(dx, dy) or (end - start) % tau > pi or start == end:
            return self._add_edge_on(x0, y0, x1, y1, wall)
        if start < end:
            stopped = max(self._stopped[bisect_right(self._borders, start) - 1 : bisect_left(self._borders, end)])
            if stopped + _SLACK < (to_start if to_start < to_end else to_end) * cos((end - start) / 2):
                return 0
        self._border_at(end, (x1 / to_end, y1 / to_end))
        first, last = self._border_at(start, (x0 / to_start, y0 / to_start)), bisect_left(self._borders, end)
        sectors = range(first, last) if start < end else [*range(first, len(self._free)), *range(last)]
        at_start = to_start
        for sector in sectors:
            x, y = self._directions[sector + 1]
            at_end = to_end if sector + 1 == last else cross_product / (x * dy - y * dx)
            near, far = (at_start * _BULGE, at_end) if at_start < at_end else (at_end * _BULGE, at_start)
            if near <= self._stopped[sector] + _SLACK:
                self._fill(sector, near, far, wall, opacity)
            at_start = at_end
        return len(sectors)

    def _fill(self, sector: int, near: float, far: float, wall: Wall | None, opacity: Opacity) -> None:
        if wall:
            self._walls[sector] += ((near, wall),)
        free = self._free[sector]
        if near < free:
            self._free[sector] = near
        if (barrier := free if near < free and opacity is Opacity.TERRAIN else near) < self._passable[sector]:
            self._passable[sector] = barrier
        if opacity is Opacity.TERRAIN:
            other_near, other_far = self._terrain[sector]
            if far < other_far:
                self._terrain[sector] = near, far
            # Two that are not plainly one behind the other may be crossed at one point, and then count once.
            far = far if near > other_far + _SLACK else other_far if far + _SLACK < other_near else inf
        if far < self._stopped[sector] and opacity is not Opacity.DOUBTFUL:
            self._stopped[sector] = far

    def _add_edge_on(self, x0: float, y0: float, x1: float, y1: float, wall: Wall | None) -> int:
        """Add a line that points at the centre, or passes through it."""
        nearest = 0 if x0 * x1 + y0 * y1 <= 0 else min(hypot(x0, y0), hypot(x1, y1))
        start, end, around = self._sectors(x0, y0, hypot(x0, y0) if nearest > 1 else 0, 0)
        for sector in (*range(start, end), *range(around)):
            self._fill(sector, nearest, inf, wall, Opacity.DOUBTFUL)
        return end - start + around

    @staticmethod
    def among(x: float, y: float, boxes: Iterable[Box]) -> "Horizon":
        """Return the horizon of a point among things that may be in the way, each somewhere inside a box."""
        horizon = Horizon(x, y)
        for left, top, right, bottom in (grown(box, 1) for box in boxes):
            if left <= x <= right and top <= y <= bottom:
                horizon._free = [0] * len(horizon._free)
                break
            if not left <= x <= right:
                horizon.add((left, top, left, bottom) if x < left else (right, top, right, bottom))
            if not top <= y <= bottom:
                horizon.add((left, top, right, top) if y < top else (left, bottom, right, bottom))
        return horizon

    @cached_property
    def nearest(self) -> float:
        """The distance within which nothing lies."""
        return min(self._free)

    @property
    def farthest(self) -> float:
        """The distance beyond which nothing can be seen; infinite unless walls close the circle."""
        return max(self._stopped) + _SLACK

    def _sectors(self, dx: float, dy: float, away: float, half_width: float) -> tuple[int, int, int]:
        """The sectors that a circle touches: from one to another, and how many more from the start of the lists."""
        if away <= half_width + 1:
            return 0, len(self._stopped), 0
        borders, direction, spread = self._borders, atan2(dy, dx), asin((half_width + _SLACK) / away)
        start, end = direction - spread, direction + spread
        if start <= -pi:
            start, end = start + tau, end + tau
        if end < pi:
            return bisect_left(borders, start) - 1, bisect_right(borders, end), 0
        return bisect_left(borders, start) - 1, len(self._stopped), bisect_right(borders, end - tau)

    def shows(self, x: float, y: float, half_width: float, half_depth: float) -> bool | None:
        """Whether a thing at a point is wholly in view or wholly hidden; None for anything in between.

        It lies within a circle of `half_width`, and comes no nearer than `half_depth` before its centre.
        """
        dx, dy = x - self._x, y - self._y
        away = hypot(dx, dy)
        start, end, around = self._sectors(dx, dy, away, half_width)
        reach = hypot(away + half_depth, half_width) + _SLACK
        stopped = self._stopped[start:end] + self._stopped[:around] if around else self._stopped[start:end]
        if max(stopped) < away - half_depth - _SLACK:
            return False
        return True if min(self._free[start:end] + self._free[:around]) > reach else None

    def hides(self, x: float, y: float, radius: float) -> bool:
        """Tell whether walls certainly hide all of a circle."""
        dx, dy = x - self._x, y - self._y
        away = hypot(dx, dy)
        start, end, around = self._sectors(dx, dy, away, radius)
        return max(self._stopped[start:end] + self._stopped[:around]) < away - radius - _SLACK

    def stops_all_near_rays(self, x: float, y: float) -> bool | None:
        """Tell whether the rays to a point from within `SAME_POINT` of the centre are all stopped, or all free.

        None is for a doubt. From the first thing that it can meet on, such a ray has to stay inside one sector.
        """
        dx, dy, borders = x - self._x, y - self._y, self._borders
        away, direction, drift = hypot(dx, dy), atan2(dy, dx), _SLACK / (self.nearest or _EDGE_ON)
        if not -pi < direction - drift < direction + drift < pi:
            return None
        start, end = bisect_left(borders, direction - drift) - 1, bisect_right(borders, direction + drift)
        free = self._free[start] if end == start + 1 else min(self._free[start:end])
        if free > away + _SLACK:
            return False
        if end > start + 1:
            start = bisect_left(borders, direction - _SLACK / free) - 1
            if borders[start + 1] <= direction + _SLACK / free:
                return None
        if self._stopped[start] < away - _SLACK:
            return True
        return False if self._passable[start] > away + _SLACK else None

    def _shortlist(self, sector: int) -> list[tuple[float, Wall]]:
        if (walls := self._shortlists.get(sector)) is None:
            stopped = self._stopped[sector] + _SLACK
            walls = self._shortlists[sector] = [listed for listed in self._walls[sector] if listed[0] <= stopped]
        return walls

    def walls_toward(self, x: float, y: float, half_width: float = 0) -> Collection[Wall]:
        """At least the walls that can be the first in the way to a circle around a point."""
        dx, dy = x - self._x, y - self._y
        away = hypot(dx, dy)
        start, end, around = self._sectors(dx, dy, away, half_width)
        reach = away + half_width + _SLACK
        if end == start + 1 and not around:
            return [wall for near, wall in self._shortlist(start) if near <= reach]
        sectors = (sector for sector in (*range(start, end), *range(around)) if self._free[sector] <= reach)
        return {
            id(wall): wall for sector in sectors for near, wall in self._shortlist(sector) if near <= reach
        }.values()
