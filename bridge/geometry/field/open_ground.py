"""Which places around an attacker are plainly in the open, and which are plainly behind walls.

All places that are plainly open have the same line of fire but for its length, and so have all that are plainly
hidden. Whatever could make one of them differ, such as smoke or a low wall, leaves the places behind it undecided.
"""

from copy import copy
from math import hypot

from bridge.geometry.attack import obstacles
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.horizon import SAME_POINT, Horizon
from bridge.geometry.field.walls_in_view import WallsInView
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import NONE, NORMAL, Origin, is_limited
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
        self._sample, self._measuring, self._reach, self._budget = sample, measuring, reach, budget
        in_view = copy(geometry)
        in_view.walls = self._walls = WallsInView(geometry.walls)
        #: Its rays look only at the walls that are left in their direction.
        self.viewpoint = Viewpoint(in_view, attacker, measuring, budget)
        self._eye = self.viewpoint.eye
        self._half_width, self._half_diagonal = (
            max(sample.width, sample.height) / 2,
            hypot(sample.width, sample.height) / 2,
        )

        leaning = self.viewpoint.leaning if measuring.corner_rule is not None else []
        self._from_eye = self._horizon_of(self._eye)
        self._from_corners = [
            Horizon.joined([self._horizon_of(origin) for origin in near]) for near in _by_corner(leaning)
        ]
        horizons = [self._from_eye, *self._from_corners]
        # A target that looks back at a large attacker does so along a line to each of its cells.
        is_large = max(attacker.token.width, attacker.token.height) > 1
        margin = hypot(attacker.width, attacker.height) / 2 if measuring.senses_of and is_large else 0
        x, y = attacker.x, attacker.y
        around = x - reach, y - reach, x + reach, y + reach
        for left, top, right, bottom in obstacles.boxes_within(self.viewpoint, sample, around):
            for horizon in horizons:
                horizon.add_box((left - margin, top - margin, right + margin, bottom + margin))
        #: No place further from the attacker than this is in view.
        self._farthest = max(horizon.farthest for horizon in horizons)
        if leaning:
            self._farthest += hypot(attacker.width, attacker.height) / 2 + self._half_diagonal + 1

    def _horizon_of(self, origin: Origin) -> Horizon:
        walls, horizon, budget = self._walls, Horizon(origin.x, origin.y), self._budget
        lowest, highest = min(origin.z, self._sample.feet), max(origin.z, self._sample.head)
        if self._measuring.senses_of:
            highest = max(highest, self.viewpoint.body.head)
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
        walls.horizons[origin] = horizon
        return horizon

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
