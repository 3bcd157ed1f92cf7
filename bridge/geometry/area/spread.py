"""Whether an area that spreads gets from its origin to a place."""

from bridge.geometry.area.turns import Turns
from bridge.geometry.area.ways import Ways
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget

#: In cells: from the middle of a creature of one cell to just under the top of its head.
TO_THE_HEAD = 0.499


class Spread:
    """For one request, on one level, with ways of up to `longest` pixels.

    It keeps the ways from each origin. With `inwards` it keeps those to each place instead, which gives the same
    answers and is quicker for many origins and few places.
    """

    def __init__(
        self, geometry: SceneGeometry, level: str, longest: float, budget: Budget, *, inwards: bool = False
    ) -> None:
        self._geometry, self._level, self._longest, self._budget = geometry, level, longest, budget
        self._inwards = inwards
        self._turns: dict[float, Turns] = {}
        self._ways: dict[tuple[float, float, float, float], Ways] = {}
        #: It flows at its origin's height, and over the walls that end less than half a cell above that.
        self._lifts = (0, TO_THE_HEAD * geometry.grid.distance) if geometry.walls.use_heights() else (0,)

    def _ways_of(self, end: Origin, height: float) -> Ways:
        if (key := (end.x, end.y, end.z, height)) not in self._ways:
            if height not in self._turns:
                like = Origin(0, 0, height, "move", self._level, past_marks=True)
                self._turns[height] = Turns(self._geometry.walls, like, self._budget)
            turns = self._turns[height]
            self._ways[key] = Ways(self._geometry, turns, end, self._longest, self._budget, inwards=self._inwards)
        return self._ways[key]

    def gets_to(self, eye: Origin, point: Point, z: float, level: str, longest: float) -> bool:
        """Tell whether a way gets to a point. A straight one counts at any length, and another up to `longest`."""
        for lift in self._lifts:
            start = Origin(eye.x, eye.y, eye.z + lift, "move", self._level, past_marks=True)
            goal = Origin(*point, max(z, start.z) if lift and z >= eye.z else z, "move", level, past_marks=True)
            if lift and self._geometry.floor_across(eye, eye.x, eye.y, start.z, self._level, self._budget):
                return False
            end, other = (goal, start) if self._inwards else (start, goal)
            ways = self._ways_of(end, start.z)
            if ways.is_straight_to(other) or ways.bends_to(other, longest):
                return True
        return False
