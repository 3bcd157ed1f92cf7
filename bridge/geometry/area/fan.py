"""The walls around a point by their direction, for many short rays from there."""

from collections.abc import Iterable
from math import atan2, floor, hypot, tau

from bridge.geometry.indexed.walls import crosses, distance_to
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_SECTORS = 32
_PER_RADIAN = _SECTORS / tau
#: In sectors, against rounding.
_OVERLAP = 1e-6
#: Pixels by which a ray is made longer, so that it meets a wall on which it ends.
_BEYOND = 0.1


class Fan:
    """It knows nothing of a wall but where it is. So it shows that a ray is free, and never that one is stopped."""

    def __init__(self, x: float, y: float, reach: float, walls: Iterable[Wall], budget: Budget) -> None:
        self._x, self._y, self._budget = x, y, budget
        #: The walls with their distances, the nearest first.
        self._sectors: list[list[tuple[float, Wall]]] = [[] for _ in range(_SECTORS)]
        near = [(away, wall) for wall in walls if (away := distance_to(wall, x, y)) <= reach + _BEYOND]
        budget.spend(3 * len(near))
        for entry in sorted(near, key=lambda entry: entry[0]):
            x0, y0, x1, y1 = entry[1].c
            first, last = sorted((atan2(y0 - y, x0 - x) * _PER_RADIAN, atan2(y1 - y, x1 - x) * _PER_RADIAN))
            if last - first > _SECTORS / 2:
                first, last = last, first + _SECTORS
            for sector in range(floor(first - _OVERLAP), floor(last + _OVERLAP) + 1):
                self._sectors[sector % _SECTORS].append(entry)

    def is_free_to(self, x: float, y: float) -> bool:
        """Tell whether no wall lies across the ray to a point within its reach, or at that point."""
        dx, dy = x - self._x, y - self._y
        length = hypot(dx, dy)
        stretch = 1 + _BEYOND / (length or 1)
        ray = self._x, self._y, self._x + dx * stretch, self._y + dy * stretch
        walls = self._sectors[floor(atan2(dy, dx) * _PER_RADIAN) % _SECTORS]
        self._budget.spend(1 + len(walls) // 2)
        for away, wall in walls:
            if away > length + _BEYOND:
                break
            if crosses(wall, ray):
                return False
        return True
