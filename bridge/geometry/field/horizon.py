"""How far the view from one point is certainly free, and from where on it is certainly stopped, in each direction.

It never decides a doubtful case: between the two distances, the caller has to cast its own rays, or ask an `Outline`.
For those it knows the few walls that matter in each direction.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from math import asin, atan2, cos, hypot, inf, pi, tau

from bridge.geometry.plane.segments import Box, Point, Segment, grown
from bridge.scene.documents import Wall

#: The circle begins with so many equal sectors, which keeps a long wall's distances in each of them close together.
_SECTORS = 128
_BORDERS = [-pi, *(tau * border / _SECTORS - pi for border in range(1, _SECTORS)), pi]
#: Between a sector's borders, a straight wall comes at most this much nearer than it is at both of them.
_BULGE = cos(pi / _SECTORS)
#: Pixels that keep rounding from deciding anything.
SLACK = 0.05
#: Pixels. Two terrain walls that are nearer to each other may be crossed at one point, and then count once.
APART = 1
#: Pixels. Even the rays of one eye are not told apart more finely, since they count a wall that they all but touch.
LEAST_PLAY = 1e-4
#: A line is broad if it turns one side to all points within the play, and its ends are further apart than that. It is
#: so where the cross product of the ways to its ends exceeds the sum of their lengths times the play times this.
BREADTH = 2
#: How far to each side of a shadow's end the doubt gets, as a factor on the play.
_END_MARGIN = 1.5
_NO_TERRAIN = inf, inf


class Opacity(Enum):
    """What a line does to the rays that cross it."""

    DOUBTFUL = "may stop them"
    TERRAIN = "stops them together with a second one"
    SOLID = "stops them"


DOUBTFUL, TERRAIN, SOLID = Opacity

#: A wall in one sector: the distance at which it begins there, the wall, and what it does there.
Crossing = tuple[float, Wall, Opacity]
#: Tells whether a wall's shadow goes on past its end at a point, clockwise (1) or the other way (-1).
GoesOn = Callable[[Wall, Point, int], bool]


class Horizon:
    """The circle around a point, cut into sectors at the ends of all lines. So a line fills each that it touches.

    With `play`, it holds for the rays from all points within so many pixels of its centre. Such a ray meets what the
    centre's ray to the same place meets, unless a shadow ends between the two. So where the shadow of a wall does not
    go on in that of another, a thin sector around that end is left in doubt.
    """

    def __init__(self, x: float, y: float, play: float = 0) -> None:
        self.x, self.y, self._play = x, y, play
        self._least_breadth = BREADTH * (play or LEAST_PLAY)
        #: The angles between the sectors, from -pi to pi.
        self.borders = _BORDERS[:]
        #: For each sector: where the first thing begins, and behind which distance walls hide all of it.
        self.free = [inf] * _SECTORS
        self.stopped = [inf] * _SECTORS
        #: For each sector, from where to where its first terrain wall lies.
        self._terrain = [_NO_TERRAIN] * _SECTORS
        #: For each sector, at least the walls that begin before the place where it is stopped.
        self._crossings: list[tuple[Crossing, ...]] = [()] * _SECTORS
        self._shortlists: dict[int, list[Crossing]] = {}

    def _split(self, sector: int, angle: float) -> None:
        self.borders.insert(sector + 1, angle)
        self.free.insert(sector, self.free[sector])
        self.stopped.insert(sector, self.stopped[sector])
        self._terrain.insert(sector, self._terrain[sector])
        self._crossings.insert(sector, self._crossings[sector])

    def _cut(self, start: float, end: float) -> Sequence[int]:
        """Return the sectors from one angle to a larger one, with borders at both. Either may be a turn too far."""
        if start < -pi:
            start, end = start + tau, end + tau
        elif start > pi:
            start, end = start - tau, end - tau
        if end > pi:
            return [*self._cut(-pi, max(-pi, end - tau)), *self._cut(start, pi)]
        borders = self.borders
        if borders[first := bisect_left(borders, start)] != start:
            self._split(first - 1, start)
        if borders[last := bisect_left(borders, end, first)] != end:
            self._split(last - 1, end)
        return range(first, last)

    def add(
        self, line: Segment, wall: Wall | None = None, opacity: Opacity = DOUBTFUL, goes_on: GoesOn | None = None
    ) -> int:
        """Add a line, and return the number of sectors that it touches: 0 if it is hidden. Add all before asking."""
        x0, y0, x1, y1 = line
        x0, y0, x1, y1 = x0 - self.x, y0 - self.y, x1 - self.x, y1 - self.y
        if is_reversed := (cross_product := x0 * y1 - y0 * x1) < 0:
            x0, y0, x1, y1, cross_product = x1, y1, x0, y0, -cross_product
        to_start, to_end = hypot(x0, y0), hypot(x1, y1)
        if cross_product <= self._least_breadth * (to_start + to_end):
            return self._add_edge_on(x0, y0, x1, y1, wall)
        start, end = atan2(y0, x0), atan2(y1, x1)
        if end < start:
            end += tau
        else:
            nearest = (to_start if to_start < to_end else to_end) * cos((end - start) / 2) - SLACK
            first = bisect_right(self.borders, start) - 1
            if (
                self.stopped[first] < nearest
                and max(self.stopped[first : bisect_left(self.borders, end, first)]) < nearest
            ):
                return 0
        # The line passes the centre at the distance `closest`, which lies in the direction `square_on`.
        closest, square_on = cross_product / hypot(x1 - x0, y1 - y0), atan2(x0 - x1, y1 - y0)
        touched, sure_from, sure_to = 0, start, end
        if play := self._play:
            first_end, last_end = (line[2:], line[:2]) if is_reversed else (line[:2], line[2:])
            if not (goes_on and wall and goes_on(wall, first_end, -1)):
                sure_from = min(end, start + (margin := _END_MARGIN * play / to_start))
                touched += self._doubt(start, margin, min(to_start, closest / cos(sure_from - square_on)), wall)
            if not (goes_on and wall and goes_on(wall, last_end, 1)):
                sure_to = max(start, end - (margin := _END_MARGIN * play / to_end))
                touched += self._doubt(end, margin, min(to_end, closest / cos(sure_to - square_on)), wall)
        if sure_from >= sure_to:
            return touched
        self._fill(sectors := self._cut(sure_from, sure_to), closest, square_on, wall, opacity)
        return touched + len(sectors)

    def _fill(
        self, sectors: Sequence[int], closest: float, square_on: float, wall: Wall | None, opacity: Opacity
    ) -> None:
        borders, free, stopped, terrain = self.borders, self.free, self.stopped, self._terrain
        for sector in sectors:
            near, far = closest / cos(borders[sector] - square_on), closest / cos(borders[sector + 1] - square_on)
            if near > far:
                near, far = far, near
            if (near := near * _BULGE) > stopped[sector] + SLACK:
                continue
            if wall:
                self._crossings[sector] += ((near, wall, opacity),)
            if near < free[sector]:
                free[sector] = near
            if opacity is TERRAIN:
                other_near, other_far = terrain[sector]
                if far < other_far:
                    terrain[sector] = near, far
                far = far if near > other_far + APART else other_far if far + APART < other_near else inf
            if far < stopped[sector] and opacity is not DOUBTFUL:
                stopped[sector] = far

    def _doubt(self, direction: float, margin: float, away: float, wall: Wall | None) -> int:
        """Leave in doubt what lies beyond some distance, and within an angle of a direction."""
        sectors = self._cut(direction - margin, direction + margin) if margin < 1 else range(len(self.free))
        near = away * cos(margin) - SLACK if margin < 1 else 0
        for sector in sectors:
            if near <= self.stopped[sector] + SLACK:
                self.free[sector] = min(near, self.free[sector])
                if wall:
                    self._crossings[sector] += ((near, wall, DOUBTFUL),)
        return len(sectors)

    def _add_edge_on(self, x0: float, y0: float, x1: float, y1: float, wall: Wall | None) -> int:
        """Add a line that points at the centre, or passes through it."""
        nearest, x, y = min((hypot(x0, y0), x0, y0), (hypot(x1, y1), x1, y1))
        # As it is not broad, it lies within four times the play of the direction of its nearer end.
        margin = inf if x0 * x1 + y0 * y1 <= 0 else 8 * (self._play or LEAST_PLAY) / nearest
        return self._doubt(atan2(y, x), margin, nearest, wall)

    @staticmethod
    def among(x: float, y: float, boxes: Iterable[Box]) -> "Horizon":
        """Return the horizon of a point among things that may be in the way, each somewhere inside a box."""
        horizon = Horizon(x, y)
        for left, top, right, bottom in (grown(box, 1) for box in boxes):
            if left <= x <= right and top <= y <= bottom:
                horizon.free = [0] * len(horizon.free)
                break
            if not left <= x <= right:
                horizon.add((left, top, left, bottom) if x < left else (right, top, right, bottom))
            if not top <= y <= bottom:
                horizon.add((left, top, right, top) if y < top else (left, bottom, right, bottom))
        return horizon

    @property
    def farthest(self) -> float:
        """The distance beyond which nothing can be seen; infinite unless walls close the circle."""
        return max(self.stopped) + SLACK

    def sectors_at(self, dx: float, dy: float, half_width: float, away: float) -> tuple[int, int, int]:
        """The sectors that a circle touches: from one to another, and how many more from the first on.

        Its centre lies at an offset from the horizon's, which is `away` long.
        """
        if away <= half_width + 1:
            return 0, len(self.stopped), 0
        borders, direction, spread = self.borders, atan2(dy, dx), asin((half_width + SLACK) / away)
        start, end = direction - spread, direction + spread
        if start <= -pi:
            start, end = start + tau, end + tau
        if end < pi:
            return bisect_left(borders, start) - 1, bisect_right(borders, end), 0
        return bisect_left(borders, start) - 1, len(self.stopped), bisect_right(borders, end - tau)

    def shows(self, x: float, y: float, half_width: float, half_depth: float) -> bool | None:
        """Whether a thing at a point is wholly in view or wholly hidden; None for anything in between.

        It lies within a circle of `half_width`, and comes no nearer than `half_depth` before its centre.
        """
        dx, dy = x - self.x, y - self.y
        away = hypot(dx, dy)
        start, end, around = self.sectors_at(dx, dy, half_width, away)
        stopped = self.stopped[start:end] + self.stopped[:around] if around else self.stopped[start:end]
        if max(stopped) < away - half_depth - SLACK:
            return False
        free = self.free[start:end] + self.free[:around] if around else self.free[start:end]
        return True if min(free) > hypot(away + half_depth, half_width) + SLACK else None

    def hides(self, x: float, y: float, radius: float) -> bool:
        """Tell whether walls certainly hide all of a circle."""
        dx, dy = x - self.x, y - self.y
        away = hypot(dx, dy)
        start, end, around = self.sectors_at(dx, dy, radius, away)
        stopped = self.stopped[start:end] + self.stopped[:around] if around else self.stopped[start:end]
        return max(stopped) < away - radius - SLACK

    def shortlist(self, sector: int) -> list[Crossing]:
        """Return the walls that begin before the place where a sector is stopped."""
        if (walls := self._shortlists.get(sector)) is None:
            stopped = self.stopped[sector] + SLACK
            walls = self._shortlists[sector] = [one for one in self._crossings[sector] if one[0] <= stopped]
        return walls

    def walls_toward(self, x: float, y: float, half_width: float = 0) -> Collection[Wall]:
        """At least the walls that can be the first in the way to a circle around a point."""
        dx, dy = x - self.x, y - self.y
        away = hypot(dx, dy)
        start, end, around = self.sectors_at(dx, dy, half_width, away)
        reach = away + half_width + SLACK
        if end == start + 1 and not around:
            return [wall for near, wall, _ in self.shortlist(start) if near <= reach]
        sectors = (sector for sector in (*range(start, end), *range(around)) if self.free[sector] <= reach)
        return {
            id(wall): wall for sector in sectors for near, wall, _ in self.shortlist(sector) if near <= reach
        }.values()
