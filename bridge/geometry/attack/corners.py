"""Cover by the corner rule: lines from the attacker's best corner to each corner of the target."""

from dataclasses import replace
from itertools import starmap
from math import hypot

from bridge.geometry.attack.bystanders import Bystanders, inner_box
from bridge.geometry.attack.silhouette import share_before_wall
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.records.situation import CornerVerdict

# Corners lie this many pixels inside a box, so that a line along a wall does not cross it.
_INSET = 0.01
_AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def _corners(geometry: SceneGeometry, body: Body, inset: float) -> list[Point]:
    left, top, right, bottom = inner_box(geometry, body, inset)
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _before_wall(geometry: SceneGeometry, body: Body, corner: Point, budget: Budget) -> Point:
    """A token's corner, drawn back to its centre's side of any wall that it pokes through."""
    share = share_before_wall(geometry, body, *corner, "sight", budget)
    dx, dy = corner[0] - body.x, corner[1] - body.y
    if share < 1:
        share = max(0, share - 3 * _INSET / hypot(dx, dy))
    return body.x + dx * share, body.y + dy * share


def standpoints(geometry: SceneGeometry, attacker: Body, eye: Origin, budget: Budget) -> list[Origin]:
    """Points just beside each corner that the attacker can lean to: around the end of a wall, never through one."""
    found = []
    for corner, (x, y) in enumerate(_corners(geometry, attacker, 0)):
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
            x, y = _before_wall(geometry, attacker, (ring[inner].x, ring[inner].y), budget)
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


def by_corners(
    geometry: SceneGeometry,
    leaning: list[Origin],
    target: Body,
    bystanders: Bystanders | None,
    low_obstacle_reach: float,
    budget: Budget,
) -> tuple[CornerVerdict, list[Body]]:
    """Return what is in the way from the attacker's best corner, and the creatures if that is all there is.

    `leaning` holds the attacker's `standpoints`. `blocked` means that no line reaches the target's corners or centre.
    """
    ends = [_before_wall(geometry, target, corner, budget) for corner in _corners(geometry, target, 2 * _INSET)]

    stops, middle = geometry.walls.stops, target.middle
    may_meet_a_floor = bool(geometry.regions.with_floors) and leaning[0].z != middle

    def is_free(point: Origin, end: Point) -> bool:
        if stops(point, end[0], end[1], middle, budget):
            return False
        return not (may_meet_a_floor and geometry.floor_across(point, *end, middle, target.level, budget))

    def is_clear_of_walls(point: Origin) -> bool:
        for end in ends:
            if not is_free(point, end):
                return False
        return not geometry.walls.use_heights() or not any(
            _low_obstacle(geometry, point, end, target, low_obstacle_reach, budget) for end in ends
        )

    fewest: list[Body] = []
    for point in geometry.walls.may_see_all(leaning, ends):
        if not fewest and not is_clear_of_walls(point):
            continue
        crossed = bystanders.across_any(point, ends, budget) if bystanders else []
        # Once one corner is clear of walls, only a corner with fewer creatures is worth its rays.
        if not fewest or (len(crossed) < len(fewest) and is_clear_of_walls(point)):
            if not crossed:
                return "clear", []
            fewest = crossed
    if fewest:
        return "creature", fewest
    has_a_line = any(starmap(is_free, geometry.walls.may_be_free(leaning, [*ends, (target.x, target.y)])))
    return "obstacle" if has_a_line else "blocked", []
