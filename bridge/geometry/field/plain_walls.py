"""What walls do to the lines of one viewer, as far as that is the same from its eye and from all its corners."""

from math import hypot

from bridge.geometry.field.horizon import BREADTH, DOUBTFUL, SOLID, TERRAIN, GoesOn, Opacity
from bridge.geometry.indexed.walls import LIMITED, NORMAL, Origin, Walls
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

#: Of more walls that end at one point, the rest are not asked whether they carry on a shadow.
_MOST_AT_A_JOINT = 8


class PlainWalls:
    """For lines between two heights. A plain wall is solid or terrain at all those heights, and from both sides."""

    def __init__(self, walls: Walls, eye: Origin, heights: tuple[float, float], budget: Budget) -> None:
        self._walls, self._eye, (self._lowest, self._highest) = walls, eye, heights
        self._budget = budget
        self._by_bucket: dict[int, list[tuple[Wall, Opacity | None]]] = {}
        self._joints: dict[Point, list[tuple[Wall, float, float]]] = {}

    def at_most(self, wall: Wall) -> Opacity:
        """Return what a wall does to the rays that it does not let pass for their side or their distance."""
        bottom, top = self._walls.heights(wall)
        if bottom > self._lowest or top <= self._highest:
            return DOUBTFUL
        return TERRAIN if wall.sight == LIMITED else SOLID

    def _is_at_these_heights(self, wall: Wall) -> bool:
        bottom, top = self._walls.heights(wall)
        return top >= self._lowest and bottom <= self._highest

    def _opacity(self, wall: Wall) -> Opacity | None:
        if wall.dir or wall.sight > NORMAL or (wall.flags and self.at_most(wall) is DOUBTFUL):
            return None
        return TERRAIN if wall.sight == LIMITED else SOLID

    def in_force(self, bucket: list[Wall]) -> list[tuple[Wall, Opacity | None]]:
        """Return those of a bucket's walls that can stop a line, each with its opacity if it is plain."""
        if (found := self._by_bucket.get(id(bucket))) is None:
            found = self._by_bucket[id(bucket)] = [
                (wall, self._opacity(wall))
                for wall in bucket
                if self._walls.is_in_force(wall, self._eye) and (not wall.flags or self._is_at_these_heights(wall))
            ]
        return found

    def _joined_at(self, point: Point) -> list[tuple[Wall, float, float]]:
        """Return the plain walls that end at a point, each with its other end."""
        x, y = point
        joined = self._joints[point] = []
        for bucket in self._walls.opaque.buckets_at(x, y):
            self._budget.spend(len(bucket) // 4)
            for wall, opacity in self.in_force(bucket):
                x0, y0, x1, y1 = wall.c
                if x0 == x and y0 == y and opacity:
                    joined.append((wall, x1, y1))
                elif x1 == x and y1 == y and opacity:
                    joined.append((wall, x0, y0))
        del joined[_MOST_AT_A_JOINT:]
        return joined

    def joints_from(self, origin: Origin, play: float) -> GoesOn:
        """Return the test of whether the shadow of a plain wall goes on, for all points within some play of an origin.

        A solid wall carries on any shadow. A terrain wall does so only for one other, or two would become one.
        """
        from_x, from_y, least_breadth = origin.x, origin.y, BREADTH * play
        #: The joints of just two like walls, where one's shadow goes on in the other's. So that one's goes on too.
        passed: set[Point] = set()

        def goes_on(wall: Wall, end: Point, turn: int) -> bool:
            if end in passed:
                return True
            joined, x, y = self._joints.get(end) or self._joined_at(end), end[0] - from_x, end[1] - from_y
            for other, far_x, far_y in joined:
                is_its_twin = len(joined) == 2 and other.sight == wall.sight
                if other is not wall and (is_its_twin or other.sight == NORMAL):
                    on_x, on_y = far_x - from_x, far_y - from_y
                    if turn * (x * on_y - y * on_x) > least_breadth * (hypot(x, y) + hypot(on_x, on_y)):
                        if is_its_twin:
                            passed.add(end)
                        return True
            return False

        return goes_on
