"""The places at which a way can turn round the corners of walls."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, cos, hypot, pi, sin, tau

from bridge.geometry.indexed.walls import Origin, Walls, distance_to, has_no_length
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

#: Pixels by which a way keeps clear of a corner.
_CLEARANCE = 0.02
#: Walls that come this near to each other are joined. Their ends are whole pixels, so they can miss a slanted wall.
_CRACK = 1.0
_STRAIGHT = 1e-6
_CORNER_STEPS = 10


@dataclass(slots=True, eq=False)
class Turn:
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


def _bearings(wall: Wall, corner: Point) -> list[float]:
    """Return the directions in which a wall leaves a corner: one from its end, and two from its middle."""
    (x, y), (x0, y0, x1, y1) = corner, wall.c
    to_start, to_end = hypot(x0 - x, y0 - y), hypot(x1 - x, y1 - y)
    forwards, backwards = atan2(y1 - y0, x1 - x0), atan2(y0 - y1, x0 - x1)
    if min(to_start, to_end) > _CRACK:
        return [forwards, backwards]
    return [forwards if to_start < to_end else backwards]


def _turns_between(walls: list[Wall], corner: Point, like: Origin) -> Iterator[Turn]:
    """Yield the places at which a way can turn round the walls of a corner: none, one, or two for a sharp one."""
    bearings = sorted(bearing for wall in walls for bearing in _bearings(wall, corner))
    for start, end in pairwise([*bearings, *(first + tau for first in bearings[:1])]):
        if end - start > pi + _STRAIGHT:
            sides = (cos(start), sin(start)), (cos(end), sin(end))
            is_sharp = end - start > 1.5 * pi + _STRAIGHT
            for bearing in (start + 0.75 * pi, end - 0.75 * pi) if is_sharp else ((start + end) / 2,):
                x, y = corner[0] + _CLEARANCE * cos(bearing), corner[1] + _CLEARANCE * sin(bearing)
                yield Turn(Origin(x, y, like.z, like.sense, like.level, past_marks=like.past_marks), corner, sides)


class Turns:
    """Those at the height and on the level of one origin. Each corner is worked out once."""

    def __init__(self, walls: Walls, like: Origin, budget: Budget) -> None:
        self._walls, self._like, self._budget = walls, like, budget
        self._by_corner: dict[Point, list[Turn]] = {}

    def _is_in_the_way(self, wall: Wall) -> bool:
        bottom, top = self._walls.heights(wall)
        return bottom <= self._like.z < top and not has_no_length(wall) and self._walls.is_in_force(wall, self._like)

    def _walls_at(self, x: float, y: float) -> list[Wall]:
        left, top, right, bottom = box = x - _CRACK, y - _CRACK, x + _CRACK, y + _CRACK
        found = []
        for wall in self._walls.index.within(box, self._budget):
            x0, y0, x1, y1 = wall.c
            if (x0 < left > x1) or (x0 > right < x1) or (y0 < top > y1) or (y0 > bottom < y1):
                continue
            if distance_to(wall, x, y) <= _CRACK and self._is_in_the_way(wall):
                found.append(wall)
        return found

    def _at(self, corner: Point) -> list[Turn]:
        self._budget.spend(_CORNER_STEPS)
        walls = self._walls_at(*corner)
        two_way = [wall for wall in walls if not wall.dir]
        if len(two_way) == len(walls):
            return list(_turns_between(walls, corner, self._like))
        # A way may go through a one-way wall, and so turn round the others alone.
        self._budget.spend(len(walls) ** 2)
        choices = [walls, two_way, *([*two_way, wall] for wall in walls if wall.dir)]
        turns = [turn for chosen in choices for turn in _turns_between(chosen, corner, self._like)]
        return [
            turn
            for turn in turns
            if all(distance_to(wall, turn.origin.x, turn.origin.y) > _CLEARANCE / 100 for wall in walls)
        ]

    def around(self, x: float, y: float, reach: float) -> list[Turn]:
        """Return those within some pixels of a point."""
        walls = self._walls.index.within((x - reach, y - reach, x + reach, y + reach), self._budget)
        ends = {end for wall in walls for end in (wall.c[:2], wall.c[2:]) if hypot(end[0] - x, end[1] - y) < reach}
        for corner in ends - self._by_corner.keys():
            self._by_corner[corner] = self._at(corner)
        return [turn for corner in sorted(ends) for turn in self._by_corner[corner]]
