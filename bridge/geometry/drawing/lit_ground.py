"""What the viewer draws: the ground that each light reaches, range rings, and cover rays.

Lit ground follows the wall and source rules that answer an attack, and a property test holds the two together.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import cos, hypot, inf, pi, sin, sqrt

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bridge.geometry.attack.distance import cells_between
from bridge.geometry.attack.light import is_unbounded, shows_on
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.silhouette import Silhouette
from bridge.geometry.drawing import shapely_figures
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.regions import RegionGeometry, floors_between
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.indexed.walls import TOUCH, Origin, distance_to, is_limited
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Wall

_RING_POINTS = 96
_COVER_RAYS = 9
_WALLS_AT_ONCE = 24


@dataclass(slots=True, frozen=True)
class Storey:
    """Where a target would stand."""

    feet: float
    middle: float
    level: str


def _behind(origin: Origin, a: Point, b: Point, reach: float, near: float = 1, far: float = inf) -> BaseGeometry:
    """What lies behind a segment, from `near` to `far` times its distance; without `far`, to beyond `reach`."""
    ax, ay, bx, by = a[0] - origin.x, a[1] - origin.y, b[0] - origin.x, b[1] - origin.y
    length_a, length_b = hypot(ax, ay), hypot(bx, by)
    if abs(ax * by - ay * bx) <= TOUCH * length_a * length_b:
        return Polygon()
    corners = [(ax * near, ay * near), (bx * near, by * near)]
    if far < inf:
        corners += [(bx * far, by * far), (ax * far, ay * far)]
    else:
        out = 2 * max(reach, length_a * near, length_b * near)
        outward = [(bx, by), (ax / length_a + bx / length_b, ay / length_a + by / length_b), (ax, ay)]
        corners += [(x * out / hypot(x, y), y * out / hypot(x, y)) for x, y in outward]
    return shapely.polygons([(origin.x + x, origin.y + y) for x, y in corners])


def _wall_shadow(
    geometry: SceneGeometry, wall: Wall, origin: Origin, z: float, reach: float
) -> tuple[BaseGeometry, bool] | None:
    """The shadow, and whether it hides everything behind it."""
    passage = geometry.walls.passage(wall, origin)
    bottom, top = geometry.walls.heights(wall)
    if z == origin.z:
        first, last = (0.0, 1.0) if bottom <= z < top else (1.0, 0.0)
    else:  # the fractions of a ray between which it is at the wall's height
        first, last = sorted((height - origin.z) / (z - origin.z) for height in (bottom, top))
    if passage == inf or max(first, TOUCH) >= min(last, 1):
        return None
    near = 1 / min(last, 1)
    if distance_to(wall, origin.x, origin.y) * near > reach:
        return None
    shadow = _behind(origin, wall.c[:2], wall.c[2:], reach, near, 1 / first if first > TOUCH else inf)
    if passage:
        shadow -= shapely_figures.disc(origin.x, origin.y, passage)
    return shadow, first <= TOUCH and last >= 1 and not passage


def _in_line(a: Wall, b: Wall) -> bool:
    x0, y0, x1, y1 = a.c
    return all(abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) < 1e-6 for x, y in (b.c[:2], b.c[2:]))


def _wall_shadows(geometry: SceneGeometry, source: Source, z: float, reach: float) -> list[BaseGeometry]:
    origin = source.origin
    box = origin.x - reach, origin.y - reach, origin.x + reach, origin.y + reach
    walls = geometry.walls.index.within(box, Budget(inf)) if source.walls else []
    walls.sort(key=lambda wall: (distance_to(wall, origin.x, origin.y), wall.id))
    # Most walls lie behind nearer ones, and their shadows need not be built.
    hidden: BaseGeometry = Polygon()
    shadows: list[BaseGeometry] = []
    limited = []
    for start in range(0, len(walls), _WALLS_AT_ONCE):
        batch = walls[start : start + _WALLS_AT_ONCE]
        solid: list[BaseGeometry] = []
        lines = shapely.linestrings([(wall.c[:2], wall.c[2:]) for wall in batch])
        for wall, covered in zip(batch, np.asarray(shapely.covers(hidden, lines)), strict=True):
            if covered or (shadow_cast := _wall_shadow(geometry, wall, origin, z, reach)) is None:
                continue
            if is_limited(wall, "light"):
                limited.append((wall, shadow_cast[0]))
            else:
                (solid if shadow_cast[1] else shadows).append(shadow_cast[0])
        if solid:
            hidden = shapely.union_all([hidden, *solid])
            shapely.prepare(hidden)
    shadows.append(hidden)
    if limited:
        tree = shapely.STRtree([shadow for _, shadow in limited])
        overlapping = tree.query(tree.geometries, "intersects").T.tolist()
        pairs = [(i, j) for i, j in overlapping if i < j and not _in_line(limited[i][0], limited[j][0])]
        if pairs:
            behind_both = shapely.get_parts(shapely.intersection(*tree.geometries[np.transpose(pairs)]))
            shadows += list(behind_both[shapely.area(behind_both) > 0])
    return shadows


def _beam(source: Source, radius: float) -> BaseGeometry:
    origin = source.origin
    if radius <= 0:
        return Polygon()
    cone = shapely_figures.sector(origin.x, origin.y, radius, source.rotation + 90, source.emission.angle)
    return cone | shapely_figures.disc(origin.x, origin.y, min(radius, origin.body))


def _rival_shadows(geometry: SceneGeometry, source: Source, reach: float) -> list[BaseGeometry]:
    shadows = []
    for rival in LightPriority(geometry, Budget(inf)).outranking(source, reach):
        reached = _beam(rival, rival.reach) - shapely.union_all(
            _wall_shadows(geometry, rival, rival.origin.z, rival.reach)
        )
        if reached.intersects(shapely.Point(source.origin.x, source.origin.y)):
            return [shapely_figures.disc(source.origin.x, source.origin.y, 2 * reach)]
        shadows.append(reached)
        for ring in shapely.get_rings(shapely.get_parts(reached)):
            shadows += [_behind(source.origin, a, b, reach) for a, b in pairwise(ring.coords)]
    return shadows


@lru_cache(maxsize=1024)
def _outline(region: RegionGeometry) -> BaseGeometry:
    return shapely_figures.combined(region.parts)


def _floor_shadows(geometry: SceneGeometry, source: Source, storey: Storey) -> list[BaseGeometry]:
    if not source.walls or is_unbounded(geometry, source):
        return []
    centre = source.origin.x, source.origin.y
    floors = floors_between(geometry.regions.with_floors, source.origin, storey.middle, storey.level)
    scales = [(1 / max(at, 1e-4), region) for at, region in floors]
    return [affinity.scale(_outline(region), scale, scale, origin=centre) for scale, region in scales]


def lit_by(
    geometry: SceneGeometry, source: Source, storey: Storey, measuring: MeasuringOptions
) -> tuple[BaseGeometry, BaseGeometry]:
    """Where a target on this storey would be in the source's bright light, and where in its reach at all."""
    on = source.is_on(geometry.scene.settings.environment.darkness_level) and source.serves(storey.feet)
    if not on or not shows_on(geometry, source, storey.level, storey.middle):
        return Polygon(), Polygon()
    flat = is_unbounded(geometry, source) or measuring.light_shape == "column"
    rise = 0 if flat else source.rise_to(storey.feet) * geometry.pixels_per_unit
    factor, body = 1 if source.emission.negative else measuring.light_reach, source.origin.body

    def on_the_ground(radius: float) -> float:
        radius = radius and (radius - body) * factor + body
        return 0 if rise > radius else sqrt(radius**2 - rise**2) if measuring.light_shape == "sphere" else radius

    reach = on_the_ground(source.reach)
    if not reach:
        return Polygon(), Polygon()
    reached = _beam(source, reach)
    for floor in _floor_shadows(geometry, source, storey):
        reached -= floor
    if reached.is_empty:  # as for most lights on other storeys, whose walls then cost nothing
        return Polygon(), Polygon()
    shadows = _wall_shadows(geometry, source, storey.middle, reach) + _rival_shadows(geometry, source, reach)
    reached -= shapely.union_all(shadows)
    bright = on_the_ground(source.bright)
    return reached if bright >= reach else reached & _beam(source, bright), reached


def ring(
    geometry: SceneGeometry, attacker: Body, target: Body, limit: float, measuring: MeasuringOptions
) -> list[Point]:
    """Where this target's centre could stand and be `limit` scene units away, by the attack's own distance rule."""
    grid, budget = geometry.grid, Budget(inf)

    def within(x: float, y: float) -> bool:
        moved = replace(target.token, x=target.token.x + x - target.x, y=target.token.y + y - target.y)
        cells = cells_between(
            attacker, replace(target, token=moved, x=x, y=y), grid, measuring.distance, measuring.size, budget
        )
        return cells * grid.distance <= limit + TOUCH

    if not within(attacker.x, attacker.y):
        return []
    points = []
    for step in range(_RING_POINTS):
        dx, dy = cos(2 * pi * step / _RING_POINTS), sin(2 * pi * step / _RING_POINTS)
        near, far = (
            0.0,
            2
            * (
                limit * geometry.pixels_per_unit
                + attacker.width
                + attacker.height
                + target.width
                + target.height
                + grid.size
            ),
        )
        while far - near > max(0.25, near / 2000):
            middle = (near + far) / 2
            near, far = (middle, far) if within(attacker.x + dx * middle, attacker.y + dy * middle) else (near, middle)
        points.append((attacker.x + dx * near, attacker.y + dy * near))
    return points


def cover_rays(geometry: SceneGeometry, attacker: Body, target: Body) -> list[tuple[Point, bool]]:
    """Rays across the target's width: where each ends, and whether something stopped it."""
    eye, budget = replace(geometry.origin(attacker, "sight"), past_marks=True), Budget(inf)
    silhouette = Silhouette(geometry, eye, target)
    rays = []
    left, right = silhouette.extent(budget)
    for step in range(_COVER_RAYS):
        x, y = silhouette.point(left + (right - left) * (step + 0.5) / _COVER_RAYS)
        stopped = geometry.walls.stop(eye, x, y, target.middle, budget)
        at = stopped[0] if stopped else 1
        blocked = geometry.obstacle(eye, x, y, target.middle, target.level, budget) is not None
        rays.append(((eye.x + (x - eye.x) * at, eye.y + (y - eye.y) * at), blocked))
    return rays
