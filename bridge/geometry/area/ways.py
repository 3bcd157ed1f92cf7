"""The shortest ways round the walls from one point, for an area that spreads.

Such a way is straight but for the corners of walls, which it touches without cutting them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import atan2, cos, hypot, inf, pi, sin, tau

from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget

#: Pixels by which a way keeps clear of a corner, and by which it may be too long for that.
_CLEARANCE = 0.02
_DETOUR = 0.2
_STRAIGHT = 1e-6


@dataclass(slots=True, eq=False)
class _Turn:
    """A place just off a corner."""

    origin: Origin
    corner: Point
    #: The directions of the two walls between which the corner is open.
    sides: tuple[Point, Point]

    def is_touched_towards(self, x: float, y: float) -> bool:
        """Tell whether a line through the corner and a point leaves both walls on one side."""
        dx, dy = x - self.corner[0], y - self.corner[1]
        (ax, ay), (bx, by) = self.sides
        return (dx * ay - dy * ax) * (dx * by - dy * bx) >= -hypot(dx, dy) * _CLEARANCE


def _turns_at(corner: Point, bearings: list[float], origin: Origin) -> Iterator[_Turn]:
    """Yield the places at which a way can turn round a corner: one, or two for a sharp one."""
    for start, end in pairwise([*sorted(bearings), min(bearings) + tau]):
        if end - start > pi + _STRAIGHT:
            sides = (cos(start), sin(start)), (cos(end), sin(end))
            is_sharp = end - start > 1.5 * pi + _STRAIGHT
            for bearing in (start + 0.75 * pi, end - 0.75 * pi) if is_sharp else ((start + end) / 2,):
                x, y = corner[0] + _CLEARANCE * cos(bearing), corner[1] + _CLEARANCE * sin(bearing)
                yield _Turn(replace(origin, x=x, y=y), corner, sides)


class Ways:
    """Those of up to `longest` pixels, at the origin's height. Corners are looked at only when needed."""

    def __init__(self, geometry: SceneGeometry, origin: Origin, longest: float, budget: Budget) -> None:
        self._geometry, self._origin, self._budget = geometry, origin, budget
        self._longest = longest + _DETOUR

    def _turns(self) -> list[_Turn]:
        origin, walls, reach = self._origin, self._geometry.walls, self._longest
        bearings = defaultdict[Point, list[float]](list)
        for wall in walls.index.within(
            (origin.x - reach, origin.y - reach, origin.x + reach, origin.y + reach), self._budget
        ):
            bottom, top = walls.heights(wall)
            if walls.is_in_force(wall, origin) and bottom <= origin.z < top and wall.c[:2] != wall.c[2:]:
                for (x, y), (to_x, to_y) in ((wall.c[:2], wall.c[2:]), (wall.c[2:], wall.c[:2])):
                    if hypot(x - origin.x, y - origin.y) < reach:
                        bearings[x, y].append(atan2(to_y - y, to_x - x))
        return [turn for corner in sorted(bearings) for turn in _turns_at(corner, bearings[corner], origin)]

    @cached_property
    def _reached(self) -> dict[_Turn, float]:
        """The length of the way to each turn that one gets to, by Dijkstra's method. Legs are tested in their turn."""
        turns, start, reached = self._turns(), self._origin, dict[_Turn, float]()
        legs: list[tuple[float, int, int]] = []

        def go_on(here: Origin, last: int, so_far: float) -> None:
            self._budget.spend(len(turns) // 4)
            for place, turn in enumerate(turns):
                length = so_far + hypot(turn.origin.x - here.x, turn.origin.y - here.y)
                if length < self._longest and turn not in reached:
                    before = turns[last] if last >= 0 else None
                    is_taut = turn.is_touched_towards(*(before.corner if before else (here.x, here.y)))
                    if is_taut and (not before or before.is_touched_towards(*turn.corner)):
                        heappush(legs, (length, place, last))

        go_on(start, -1, 0)
        while legs:
            length, place, last = heappop(legs)
            turn, before = turns[place], turns[last].origin if last >= 0 else start
            if turn not in reached and not self._geometry.walls.stop(
                before, turn.origin.x, turn.origin.y, start.z, self._budget
            ):
                reached[turn] = length
                go_on(turn.origin, place, length)
        return reached

    def gets_to(self, x: float, y: float, z: float, level: str, longest: float = inf) -> bool:
        """Tell whether a way gets to a point. A straight one counts at any length, and another up to `longest`."""
        geometry, budget, longest = self._geometry, self._budget, min(longest + _DETOUR, self._longest)
        if not geometry.obstacle(self._origin, x, y, z, level, budget):
            return True
        budget.spend(len(self._reached) // 4)
        return any(
            so_far + hypot(x - turn.origin.x, y - turn.origin.y) <= longest
            and turn.is_touched_towards(x, y)
            and not geometry.obstacle(turn.origin, x, y, z, level, budget)
            for turn, so_far in self._reached.items()
        )
