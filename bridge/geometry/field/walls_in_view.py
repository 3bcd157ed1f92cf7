"""A scene's walls, with horizons for the few origins from which a field casts thousands of rays."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, inf
from typing import NamedTuple

from bridge.geometry.field.horizon import DOUBTFUL, LEAST_PLAY, Horizon, Opacity
from bridge.geometry.field.outline import Outline
from bridge.geometry.field.plain_walls import PlainWalls
from bridge.geometry.indexed.walls import NORMAL, Origin, Walls, distance_to
from bridge.geometry.plane.segments import Box, Point, box_of
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

#: Pixels. Standpoints that are nearer to each other are at one corner.
_SAME_CORNER = 0.04
#: Pixels. Those at one corner share a horizon if no wall is nearer to it than this.
_CLEAR_OF_WALLS = 0.1
#: After so many hidden buckets in a row, it is worth asking whether the view is closed.
_HIDDEN_IN_A_ROW = 12
#: The steps that each wall costs pay for so many of its sectors.
_FEW_SECTORS = 8


class _Corner(NamedTuple):
    """Standpoints that share an outline."""

    standpoints: list[Origin]
    outline: Outline


class WallsInView(Walls):
    """The same walls in the same index, for one viewer's lines that stay inside a box and between two heights."""

    def __init__(self, walls: Walls, eye: Origin, box: Box, heights: tuple[float, float], budget: Budget) -> None:
        vars(self).update(vars(walls))
        self._eye, self._budget, self._longest_ray = eye, budget, dist(box[:2], box[2:])
        self._plain = PlainWalls(walls, eye, heights, budget)
        self._buckets = self.opaque.around(eye.x, eye.y, box)
        self._horizons: dict[Origin, Horizon] = {}
        self._outline: Outline | None = None
        self._corners: list[_Corner] = []
        self._corner_of: dict[Origin, _Corner] = {}
        #: It often stops the next ray too.
        self._last_in_the_way: Wall | None = None

    def _opacity_from(self, origin: Origin, wall: Wall, *, is_looked_at: bool) -> Opacity | None:
        """Return what a wall that is not plain does to an origin's rays; None if nothing."""
        passage = self.passage(wall, origin)
        # A look back can be stopped by a wall that this origin sees through.
        if passage > self._longest_ray and not is_looked_at:
            return None
        return DOUBTFUL if passage or (is_looked_at and wall.sight > NORMAL) else self._plain.at_most(wall)

    def _buckets_in_view(self, horizon: Horizon) -> Iterator[list[Wall]]:
        """Yield the walls of each bucket from near to far, unless those that a horizon has by then hide it."""
        eye, hidden = (self._eye.x, self._eye.y), 0
        self._budget.spend(len(self._buckets))
        for x, y, radius, walls in self._buckets:
            if not horizon.hides(x, y, radius):
                hidden = 0
                yield walls
            elif (hidden := hidden + 1) % _HIDDEN_IN_A_ROW == 0:
                nearest_to_come = dist((x, y), eye) - radius - dist((horizon.x, horizon.y), eye)
                if nearest_to_come > horizon.farthest:
                    return

    def _look_around(self, origin: Origin, play: float, *, is_looked_at: bool) -> Horizon:
        horizon, in_force = Horizon(origin.x, origin.y, play), self._plain.in_force
        # A wall on which it stands would leave all in doubt, though it stops none of its own rays.
        underfoot = () if is_looked_at else self.in_box((origin.x, origin.y) * 2, origin.sense, self._budget)
        seen = {id(wall) for wall in underfoot if self.passage(wall, origin) == inf}
        goes_on = self._plain.joints_from(origin, play)
        for walls in self._buckets_in_view(horizon):
            self._budget.spend(3 * len(walls))
            for wall, plain in in_force(walls):
                if id(wall) in seen:
                    continue
                seen.add(id(wall))
                opacity = plain or self._opacity_from(origin, wall, is_looked_at=is_looked_at)
                if opacity and (sectors := horizon.add(wall.c, wall, opacity, plain and goes_on)) > _FEW_SECTORS:
                    self._budget.spend(sectors // 4)
        self._horizons[origin] = horizon
        return horizon

    def look_from_eye(self, *, is_looked_at: bool) -> Horizon:
        """Return the eye's horizon. From now on, its rays look only at the walls in their direction."""
        horizon = self._look_around(self._eye, 0, is_looked_at=is_looked_at)
        self._outline = Outline(horizon, is_for_rays=False)
        return horizon

    def _sharing_a_horizon(self, standpoints: list[Origin]) -> list[list[Origin]]:
        corners: list[list[Origin]] = []
        for point in standpoints:
            if corners and dist((point.x, point.y), (corners[-1][0].x, corners[-1][0].y)) < _SAME_CORNER:
                corners[-1].append(point)
            else:
                corners.append([point])
        return [
            group
            for corner in corners
            for group in ([corner] if self._is_clear(corner[0]) else [[one] for one in corner])
        ]

    def _is_clear(self, point: Origin) -> bool:
        nearby = self.in_box(box_of([(point.x, point.y)], _CLEAR_OF_WALLS), point.sense, self._budget)
        return not any(
            distance_to(wall, point.x, point.y) < _CLEAR_OF_WALLS and self.is_in_force(wall, point) for wall in nearby
        )

    def look_from_corners(self, standpoints: list[Origin]) -> list[Horizon]:
        """Return horizons that between them hold for all of a viewer's standpoints."""
        horizons = []
        for group in self._sharing_a_horizon(standpoints):
            horizons.append(self._look_around(group[0], _SAME_CORNER if group[1:] else LEAST_PLAY, is_looked_at=True))
            self._corners.append(corner := _Corner(group, Outline(horizons[-1], is_for_rays=True)))
            self._corner_of |= dict.fromkeys(group, corner)
        return horizons

    def _corners_of(self, origins: list[Origin]) -> list[_Corner] | None:
        return self._corners if origins[0] in self._corner_of else None

    def may_see_all(self, origins: list[Origin], ends: list[Point]) -> Iterator[Origin]:
        self._budget.spend(2 * len(origins))
        if (corners := self._corners_of(origins)) is None:
            yield from origins
        for standpoints, outline in corners or ():
            if not any(outline.stops(ends)):
                yield from standpoints

    def may_be_free(self, origins: list[Origin], ends: list[Point]) -> Iterator[tuple[Origin, Point]]:
        """Yield those that are certainly free first, since one is enough for most callers."""
        if (corners := self._corners_of(origins)) is None:
            yield from super().may_be_free(origins, ends)
        doubtful: list[tuple[Origin, Point]] = []
        for standpoints, outline in corners or ():
            for end, is_stopped in zip(ends, outline.stops(ends), strict=True):
                if is_stopped is None:
                    doubtful += product(standpoints, [end])
                elif not is_stopped:
                    yield from product(standpoints, [end])
        yield from doubtful

    def shadow_edges(self, origin: Origin, x: float, y: float, half_width: float) -> list[float] | None:
        return self._outline.shadow_edges(x, y, half_width) if self._outline and origin is self._eye else None

    def stops(self, origin: Origin, x: float, y: float, z: float, budget: Budget) -> bool:
        corner = self._corner_of.get(origin)
        if corner and (verdict := next(corner.outline.stops([(x, y)]))) is not None:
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
