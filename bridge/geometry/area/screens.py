"""Quick proofs that joined walls keep an area from a creature of one cell, for many origins."""

from math import dist, hypot

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.walls import Origin, Walls, crosses, distance_to
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_MOST_WALLS = 32
#: Pixels that keep rounding from deciding anything.
_MARGIN = 0.01
_SPARE_LENGTH = 1


def _is_across(wall: Wall, start: Point, goal: Point) -> bool | None:
    """Tell whether a wall crosses a line, with joints on the line counted to one side. None if an end lies on it."""
    (x, y), (x0, y0, x1, y1) = start, wall.c
    dx, dy = goal[0] - x, goal[1] - y
    side0, side1 = dx * (y0 - y) - dy * (x0 - x), dx * (y1 - y) - dy * (x1 - x)
    if side0 * side1 > 1:
        return False
    if min(distance_to(wall, *start), distance_to(wall, *goal)) < _MARGIN:
        return None
    if (side0 > 0) == (side1 > 0):
        return False
    return 0 < ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / (side1 - side0) < 1


class Screens:
    """For the blasts of one request, which are all on one level."""

    def __init__(self, walls: Walls, budget: Budget) -> None:
        self._walls, self._budget = walls, budget
        self._by_joint: dict[Point, list[Wall]] = {}
        #: For each token, the wall that was last found before its centre.
        self._last: dict[str, Wall] = {}

    def _is_solid(self, wall: Wall, eye: Origin) -> bool:
        return wall.flags is None and not wall.dir and self._walls.is_in_force(wall, eye)

    def _walls_at(self, joint: Point, eye: Origin) -> list[Wall]:
        if joint not in self._by_joint:
            near = self._walls.index.at(*joint)
            self._budget.spend(len(near))
            ending = [wall for wall in near if joint in (wall.c[:2], wall.c[2:])]
            self._by_joint[joint] = [wall for wall in ending if self._is_solid(wall, eye)]
        return self._by_joint[joint]

    def _wall_before(self, eye: Origin, body: Body) -> Wall | None:
        if (last := self._last.get(body.token.id)) and crosses(last, (eye.x, eye.y, body.x, body.y)):
            return last
        stopped = self._walls.stop(eye, body.x, body.y, body.middle, self._budget)
        if not stopped or not self._is_solid(stopped[1], eye):
            return None
        self._last[body.token.id] = stopped[1]
        return stopped[1]

    def cut_off(self, eye: Origin, body: Body, longest: float) -> bool:
        """Tell whether joined walls lie across each way of up to so many pixels from an eye to a token's centre.

        Those ways fill an ellipse. A run of walls that is closed or has both ends outside it, and that crosses the
        straight way an odd number of times, crosses them all. False means only that this was not shown.
        """
        if not (first := self._wall_before(eye, body)):
            return False
        start, goal = (eye.x, eye.y), (body.x, body.y)
        longest = max(longest, dist(start, goal))  # the straight way counts at any length
        #: For each joint, whether the run to it has crossed an odd number of times; and that of the runs that left.
        is_odd, outside = {first.c[:2]: False}, set[bool]()
        joints = list(is_odd)
        for joint in joints:
            is_outside = dist(joint, start) + dist(joint, goal) > longest + _SPARE_LENGTH
            if is_outside:
                outside.add(is_odd[joint])
            if len(outside) == 2 or len(joints) > _MOST_WALLS:
                break
            if is_outside and len(joints) > 1:
                continue
            for wall in self._walls_at(joint, eye):
                self._budget.spend(4)
                if (is_across := _is_across(wall, start, goal)) is None:
                    continue
                other, is_odd_there = wall.c[2:] if joint == wall.c[:2] else wall.c[:2], is_odd[joint] != is_across
                if other not in is_odd:
                    is_odd[other] = is_odd_there
                    joints.append(other)
                elif is_odd[other] != is_odd_there:
                    return True
        return len(outside) == 2

    def hide(self, eye: Origin, body: Body) -> bool:
        """Tell whether joined walls run across the triangle between an eye and a token's silhouette.

        False means only that this was not shown.
        """
        if max(body.token.width, body.token.height) > 1 or not (first := self._wall_before(eye, body)):
            return False
        dx, dy = body.x - eye.x, body.y - eye.y
        squared = dx * dx + dy * dy
        #: Half the silhouette's width, as a share of its distance.
        slope = hypot(body.width * dy, body.height * dx) / 2 / squared
        sides = [(eye.x, eye.y, body.x - dy * turn, body.y + dx * turn) for turn in (slope, -slope)]
        joined, passed = [first], set[Point]()
        for wall in joined:
            self._budget.spend(4)
            if not (sides := [side for side in sides if not crosses(wall, side)]):
                return True
            for joint in (wall.c[:2], wall.c[2:]):
                x, y = joint[0] - eye.x, joint[1] - eye.y
                ahead, aside = x * dx + y * dy, y * dx - x * dy
                if abs(aside) < ahead * slope and ahead < squared and joint not in passed and len(joined) < _MOST_WALLS:
                    passed.add(joint)
                    joined += [other for other in self._walls_at(joint, eye) if other is not wall]
        return False
