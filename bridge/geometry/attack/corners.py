"""Cover by the corner rule: lines from the attacker's best corner to each corner of the target."""

from dataclasses import replace
from itertools import starmap
from math import hypot

from bridge.geometry.attack.bystanders import Bystanders, inner_box
from bridge.geometry.attack.silhouette import shares_before_walls
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget

# Corners lie this many pixels inside a box, so that a line along a wall does not cross it.
_INSET = 0.01
_AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def _corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _drawn_back(body: Body, corner: Point, share: float) -> Point:
    """A token's corner, drawn back to its centre's side of a wall that lies at some share of the way there."""
    dx, dy = corner[0] - body.x, corner[1] - body.y
    share = max(0, share - 3 * _INSET / hypot(dx, dy))
    return body.x + dx * share, body.y + dy * share


def _before_walls(geometry: SceneGeometry, body: Body, corners: list[Point], box: Box, budget: Budget) -> list[Point]:
    """Corners of a token, none of which pokes through a wall. The box holds them and its centre."""
    shares = shares_before_walls(geometry, body, corners, box, "sight", budget)
    if min(shares) == 1:
        return corners
    return [one if share == 1 else _drawn_back(body, one, share) for one, share in zip(corners, shares, strict=True)]


def standpoints(geometry: SceneGeometry, attacker: Body, eye: Origin, budget: Budget) -> list[Origin]:
    """Points just beside each corner that the attacker can lean to: around the end of a wall, never through one."""
    found = []
    box = inner_box(geometry, attacker, 0)
    for corner, (x, y) in enumerate(_corners(box)):
        ring = [replace(eye, x=x + sx * _INSET, y=y + sy * _INSET) for sx, sy in _AROUND]
        inner = (corner + 2) % 4
        reached = set()
        for turn in (1, -1):
            here = eye
            for step in range(4):
                place = (inner + turn * step) % 4
                if geometry.walls.stop(here, ring[place].x, ring[place].y, eye.z, budget):
                    break
                reached.add(place)
                here = ring[place]
        if not reached:
            x, y = _before_walls(geometry, attacker, [(ring[inner].x, ring[inner].y)], box, budget)[0]
            found.append(replace(eye, x=x, y=y))
        found += [ring[place] for place in sorted(reached)]
    return found


def _low_obstacle(geometry: SceneGeometry, eye: Origin, end: Point, target: Body, reach: float, budget: Budget) -> bool:
    """Whether a low wall on the line to a corner gives cover.

    A wall of up to half height counts within `reach` of the target, unless the attacker is the nearer to it.
    """
    shin = target.feet + (target.head - target.feet) / 100
    stopped = geometry.walls.stop(replace(eye, z=shin, x=end[0], y=end[1]), eye.x, eye.y, shin, budget)
    if stopped is None or geometry.walls.heights(stopped[1])[1] > target.middle:
        return False
    return (
        stopped[0] <= 0.5
        and stopped[0] * hypot(end[0] - eye.x, end[1] - eye.y) <= reach * geometry.pixels_per_unit + 3 * _INSET
    )


class CornerLines:
    """The lines from an attacker's `standpoints` to the corners of a target."""

    def __init__(
        self,
        geometry: SceneGeometry,
        leaning: list[Origin],
        target: Body,
        bystanders: Bystanders | None,
        low_obstacle_reach: float,
        budget: Budget,
    ) -> None:
        self._geometry, self._leaning, self._target = geometry, leaning, target
        self._low_obstacle_reach, self._budget = low_obstacle_reach, budget
        box = inner_box(geometry, target, 2 * _INSET)
        self._ends = _before_walls(geometry, target, _corners(box), box, budget)
        self._may_meet_a_floor = bool(geometry.regions.with_floors.by_id) and leaning[0].z != target.middle
        #: The creatures in the way from the attacker's best corner; None where walls are in the way from each.
        self.creatures = self._fewest_creatures(bystanders)

    def _is_free(self, point: Origin, end: Point) -> bool:
        geometry, target, budget = self._geometry, self._target, self._budget
        if geometry.walls.stops(point, end[0], end[1], target.middle, budget):
            return False
        return not (self._may_meet_a_floor and geometry.floor_across(point, *end, target.middle, target.level, budget))

    def _is_clear_of_walls(self, point: Origin) -> bool:
        for end in self._ends:
            if not self._is_free(point, end):
                return False
        return not self._geometry.walls.use_heights() or not any(
            _low_obstacle(self._geometry, point, end, self._target, self._low_obstacle_reach, self._budget)
            for end in self._ends
        )

    def _fewest_creatures(self, bystanders: Bystanders | None) -> list[Body] | None:
        fewest: list[Body] = []
        for point in self._geometry.walls.may_see_all(self._leaning, self._ends):
            if not fewest and not self._is_clear_of_walls(point):
                continue
            crossed = bystanders.across_any(point, self._ends, self._budget) if bystanders else []
            # Once one corner is clear of walls, only a corner with fewer creatures is worth its rays.
            if not fewest or (len(crossed) < len(fewest) and self._is_clear_of_walls(point)):
                if not crossed:
                    return []
                fewest = crossed
        return fewest or None

    def any_is_free(self) -> bool:
        """Tell whether any line gets past the walls to a corner of the target, or to its centre."""
        if self.creatures is not None:
            return True
        ends = [*self._ends, (self._target.x, self._target.y)]
        return any(starmap(self._is_free, self._geometry.walls.may_be_free(self._leaning, ends)))
