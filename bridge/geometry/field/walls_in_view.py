"""A scene's walls, with a shortlist for the few origins from which a field casts thousands of rays."""

from collections.abc import Iterable
from math import inf

from bridge.geometry.field.horizon import Horizon
from bridge.geometry.indexed.walls import Origin, Walls
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall


class WallsInView(Walls):
    """The same walls in the same index. A ray from an origin in `horizons` looks only at those in its direction."""

    def __init__(self, walls: Walls) -> None:
        vars(self).update(vars(walls))
        self.horizons: dict[Origin, Horizon] = {}

    def along(self, origin: Origin, x: float, y: float, budget: Budget) -> Iterable[tuple[float, Iterable[Wall]]]:
        if (horizon := self.horizons.get(origin)) is None:
            return super().along(origin, x, y, budget)
        few = horizon.walls_toward(x, y)
        budget.spend(3 + len(few))
        return ((inf, few),)

    def beside(self, origin: Origin, x: float, y: float, radius: float, budget: Budget) -> Iterable[Wall]:
        horizon = self.horizons.get(origin)
        return horizon.walls_toward(x, y, radius) if horizon else super().beside(origin, x, y, radius, budget)
