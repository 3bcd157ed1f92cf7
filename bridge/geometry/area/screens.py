"""A quick proof that joined walls hide all of a creature of one cell, for many origins."""

from math import hypot

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.walls import Origin, Walls, crosses
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_MOST_WALLS = 16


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
