"""A scene's walls, with horizons for the few origins from which a field casts thousands of rays."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, inf

from bridge.geometry.field.horizon import Horizon, Opacity
from bridge.geometry.indexed.walls import LIMITED, NONE, NORMAL, Origin, Walls
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

#: Pixels. Standpoints at one corner share a horizon if no wall is nearer to it than this.
_CLEAR_OF_WALLS = 2


class _Corner(dict[Point, bool | None]):
    """Whether the rays from all standpoints at a corner to a point are stopped; None where they have to be cast."""

    def __init__(self, standpoints: list[Origin], horizon: Horizon) -> None:
        self.standpoints, self._horizon = standpoints, horizon

    def __missing__(self, end: Point) -> bool | None:
        self[end] = verdict = self._horizon.stops_all_near_rays(*end)
        return verdict


class WallsInView(Walls):
    """The same walls in the same index, for lines of sight that stay inside a box and between two heights."""

    def __init__(self, walls: Walls, box: Box, heights: tuple[float, float], budget: Budget) -> None:
        vars(self).update(vars(walls))
        self._box, (self._lowest, self._highest), self._budget = box, heights, budget
        self._horizons: dict[Origin, Horizon] = {}
        self._corners: list[_Corner] = []
        self._corner_of: dict[Origin, _Corner] = {}
        self._has_met_terrain = False
        #: It often stops the next ray too.
        self._last_in_the_way: Wall | None = None
        self._solid_behind_terrain: list[Wall] = []

    def _opacity(self, wall: Wall, passage: float) -> Opacity:
        bottom, top = self.heights(wall)
        if passage or bottom > self._lowest or top <= self._highest:
            return Opacity.DOUBTFUL
        return Opacity.TERRAIN if wall.sight == LIMITED else Opacity.SOLID

    def _look_around(
        self, origin: Origin, *, is_looked_at: bool, past_terrain: bool = False
    ) -> tuple[Horizon, list[Wall]]:
        """Return an origin's horizon, and the solid walls that may be part of it."""
        horizon, budget, solid = Horizon(origin.x, origin.y), self._budget, []
        longest_ray = dist(self._box[:2], self._box[2:])

        def is_not_hidden(x: float, y: float, radius: float) -> bool:
            budget.spend(1)
            return not horizon.hides(x, y, radius)

        for wall in self.opaque.around(origin.x, origin.y, self._box, is_not_hidden):
            if wall.sight == NONE or (past_terrain and wall.sight == LIMITED):
                continue
            passage, (bottom, top) = self.passage(wall, origin), self.heights(wall)
            # A look back can be stopped by a wall that this origin sees through.
            is_passed = passage > longest_ray and not (is_looked_at and self.is_in_force(wall, origin))
            if is_passed or top < self._lowest or bottom > self._highest:
                continue
            opacity = self._opacity(wall, passage or (is_looked_at and wall.sight > NORMAL))
            sectors = horizon.add(wall.c, wall, opacity)
            budget.spend(4 + sectors // 4)
            if sectors and opacity is Opacity.SOLID:
                solid.append(wall)
            self._has_met_terrain |= opacity is Opacity.TERRAIN
        if not past_terrain:
            self._horizons[origin] = horizon
        return horizon, solid

    def look_from_eye(self, eye: Origin, *, is_looked_at: bool) -> Horizon:
        """Return an eye's horizon. From now on, its rays look only at the walls in their direction."""
        return self._look_around(eye, is_looked_at=is_looked_at)[0]

    def look_from_corner(self, standpoints: list[Origin]) -> tuple[Horizon, Horizon]:
        """Return the horizon of the first of the standpoints at a corner, and one that tells what none of them sees."""
        first, solid = self._look_around(standpoints[0], is_looked_at=True)
        self._corners.append(corner := _Corner(standpoints, first))
        self._corner_of |= dict.fromkeys(standpoints, corner)
        if len(standpoints) == 1:
            return first, first
        if first.nearest < _CLEAR_OF_WALLS:
            others = (self._look_around(origin, is_looked_at=True)[0] for origin in standpoints[1:])
            return first, Horizon.joined([first, *others])
        if self._has_met_terrain and not self._solid_behind_terrain:
            self._solid_behind_terrain = self._look_around(standpoints[0], is_looked_at=True, past_terrain=True)[1]
        solid = list({id(wall): wall for wall in (*solid, *self._solid_behind_terrain)}.values())
        behind_solid_walls = [Horizon(origin.x, origin.y) for origin in standpoints]
        for origin, horizon in zip(standpoints, behind_solid_walls, strict=True):
            for wall in solid:
                self._budget.spend(2 + horizon.add(wall.c, None, self._opacity(wall, self.passage(wall, origin))) // 4)
        return first, Horizon.joined(behind_solid_walls)

    def _corners_of(self, origins: list[Origin]) -> list[_Corner] | None:
        return self._corners if origins[0] in self._corner_of else None

    def may_see_all(self, origins: list[Origin], ends: list[Point]) -> Iterator[Origin]:
        self._budget.spend(2 * len(origins))
        if (corners := self._corners_of(origins)) is None:
            yield from origins
        for corner in corners or ():
            if not any(map(corner.__getitem__, ends)):
                yield from corner.standpoints

    def may_be_free(self, origins: list[Origin], ends: list[Point]) -> Iterator[tuple[Origin, Point]]:
        """Yield those that are certainly free first, since one is enough for most callers."""
        if (corners := self._corners_of(origins)) is None:
            yield from super().may_be_free(origins, ends)
        for wanted, end, corner in product((False, None), ends[::-1], corners or ()):
            if corner[end] is wanted:
                yield from product(corner.standpoints, [end])

    def stops(self, origin: Origin, x: float, y: float, z: float, budget: Budget) -> bool:
        verdict = self._corner_of[origin][x, y] if origin in self._corner_of else None
        if verdict is not None:
            return verdict
        if self._last_in_the_way and self.stops_alone(self._last_in_the_way, origin, x, y):
            return True
        if stopped := self.stop(origin, x, y, z, budget):
            self._last_in_the_way = stopped[1]
        return stopped is not None

    def along(self, origin: Origin, x: float, y: float, budget: Budget) -> Iterable[tuple[float, Iterable[Wall]]]:
        if (horizon := self._horizons.get(origin)) is None:
            return super().along(origin, x, y, budget)
        few = horizon.walls_toward(x, y)
        budget.spend(3 + len(few))
        return ((inf, few),)

    def beside(self, origin: Origin, x: float, y: float, radius: float, budget: Budget) -> Iterable[Wall]:
        horizon = self._horizons.get(origin)
        return horizon.walls_toward(x, y, radius) if horizon else super().beside(origin, x, y, radius, budget)
