"""Which places around an attacker are plainly in the open, and which are plainly behind walls.

All places that are plainly open have the same line of fire but for its length, and so have all that are plainly
hidden. Whatever could make one of them differ, such as smoke or a low wall, leaves the places behind it undecided.
"""

from collections.abc import Iterator
from math import hypot

from bridge.geometry.attack.line_of_fire import Viewpoint
from bridge.geometry.field.horizon import SAME_POINT, Horizon
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.regions import floors_between
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import NONE, NORMAL, TOUCH, Origin, is_limited
from bridge.geometry.plane.segments import Box
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions


def _by_corner(standpoints: list[Origin]) -> list[list[Origin]]:
    corners: list[list[Origin]] = []
    for point in standpoints:
        if corners and hypot(point.x - corners[-1][0].x, point.y - corners[-1][0].y) < SAME_POINT:
            corners[-1].append(point)
        else:
            corners.append([point])
    return corners


class OpenGround:
    """For targets like one sample, within `reach` pixels of the attacker on each axis."""

    def __init__(
        self,
        geometry: SceneGeometry,
        attacker: Body,
        sample: Body,
        reach: float,
        measuring: MeasuringOptions,
        budget: Budget,
    ) -> None:
        self._geometry, self._attacker, self._sample, self._measuring = geometry, attacker, sample, measuring
        self._reach, self._budget = reach, budget
        #: Its rays look only at the walls that are left in their direction.
        self.viewpoint = Viewpoint(geometry, attacker)
        self._eye = self.viewpoint.eye
        self._half_width, self._half_diagonal = (
            max(sample.width, sample.height) / 2,
            hypot(sample.width, sample.height) / 2,
        )

        leaning = self.viewpoint.leaning(budget) if measuring.corner_rule is not None else []
        self._from_eye = self._horizon_of(self._eye)
        self._from_corners = [
            Horizon.joined([self._horizon_of(origin) for origin in near]) for near in _by_corner(leaning)
        ]
        horizons = [self._from_eye, *self._from_corners]
        for box in self._other_things():
            for horizon in horizons:
                horizon.add_box(box)
        for wall in geometry.walls.marked.within(self._box, budget):
            self._from_eye.add(wall.c)
        #: No place further from the attacker than this is in view.
        self._farthest = max(horizon.farthest for horizon in horizons)
        if leaning:
            self._farthest += hypot(attacker.width, attacker.height) / 2 + self._half_diagonal + 1

    @property
    def _box(self) -> Box:
        return (
            self._eye.x - self._reach,
            self._eye.y - self._reach,
            self._eye.x + self._reach,
            self._eye.y + self._reach,
        )

    def _horizon_of(self, origin: Origin) -> Horizon:
        walls, horizon, budget = self._geometry.walls, Horizon(origin.x, origin.y), self._budget
        lowest, highest = min(origin.z, self._sample.feet), max(origin.z, self._sample.head)
        # A look back from the target, as the corner rule has, can be stopped by a wall that this origin sees through.
        is_corner = origin is not self._eye

        def is_not_hidden(x: float, y: float, radius: float) -> bool:
            budget.spend(1)
            return horizon.shows(x, y, radius, radius) is not False

        for wall in walls.index.around(origin.x, origin.y, self._reach, is_not_hidden):
            if wall.sight == NONE:
                continue
            passage, (bottom, top) = walls.passage(wall, origin), walls.heights(wall)
            looks_back = is_corner or (self._measuring.senses_of and (wall.dir or wall.sight > NORMAL))
            if top < lowest or bottom > highest or (passage > 2 * self._reach and not looks_back):
                continue
            is_solid = passage == 0 and bottom <= lowest and highest < top and not is_limited(wall, "sight")
            budget.spend(4 + horizon.add(wall.c, wall, is_solid=is_solid) // 4)
        origin.horizon = horizon
        return horizon

    def _other_things(self) -> Iterator[Box]:
        """Around all but walls that can bear on a line of fire."""
        geometry, sample, box, budget = self._geometry, self._sample, self._box, self._budget
        indexes = geometry.regions
        floors = indexes.with_floors.within(box, budget)
        for height in (sample.feet, sample.head - TOUCH):
            yield from (region.box for _, region in floors_between(floors, self._eye, height, sample.level))
        yield from (region.box for region in indexes.with_smoke.within(box, budget))
        yield from (source.box for source in geometry.darknesses.values())
        if self._measuring.cover:
            yield from (region.box for region in indexes.with_cover.within(box, budget))
        if self._measuring.creature_cover:
            creatures = geometry.creatures.within(box, budget)
            yield from (body.box for body in creatures if body.token is not self._attacker.token)

    def is_open(self, x: float, y: float) -> bool | None:
        """True for a target there that is plainly in the open, False for one that is plainly hidden."""
        if hypot(x - self._eye.x, y - self._eye.y) > self._farthest:
            return False
        verdict = self._from_eye.shows(x, y, self._half_width, 0)
        if verdict is None or not self._from_corners:
            return verdict
        # Under the corner rule, one free corner is enough to see all of it, and only all corners together hide it.
        by_corner = (horizon.shows(x, y, self._half_diagonal, self._half_diagonal) for horizon in self._from_corners)
        agrees = any(by_corner) if verdict else all(shown is False for shown in by_corner)
        return verdict if agrees else None
