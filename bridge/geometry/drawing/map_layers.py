"""A map as plain lists of points, for whatever draws it: the grid, walls, regions, lit ground and range rings."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from math import hypot, inf

import shapely
from shapely.geometry.base import BaseGeometry

from bridge.geometry.drawing import lit_ground, shapely_figures
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.grid import ROOT3, Grid
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.indexed.walls import distance_to, has_heights
from bridge.geometry.plane.segments import Point
from bridge.inputs.units import rounded
from bridge.records.situation import MeasuringOptions, Shape
from bridge.scene.documents import AmbientLight, Wall

#: The borders of a shape and of its holes, to be filled by the even-odd rule.
Rings = tuple[tuple[Point, ...], ...]

_HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_MOST_STOREYS = 8
_SMOOTHING = 0.3  # pixels


def rings_of(shape: BaseGeometry) -> Rings:
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(_SMOOTHING)))
    return tuple(tuple(ring.coords) for ring in rings if not ring.is_empty)


def layers_of(region: RegionGeometry) -> list[tuple[Rings, bool]]:
    """A region as layers to paint in order, of which those marked True erase. Each is filled by the non-zero rule.

    Painting leaves it to the display to join the shapes, which for thousands of them is far quicker.
    """
    layers = []
    for hole, parts in groupby(region.parts, key=lambda part: part[1]):
        oriented = (shapely.orient_polygons(shapely_figures.of_figure(figure)) for figure, _ in parts)
        layers.append((tuple(ring for polygon in oriented for ring in rings_of(polygon)), hole))
    return layers


def grid_tile(grid: Grid) -> tuple[Point, list[list[Point]]] | None:
    """The size and the lines of one tile that repeats to make the grid."""
    size = grid.size
    if grid.type == 0:
        return None
    if grid.type == 1:
        return (size, size), [[(size, 0), (0, 0), (0, size)]]
    corners = cell_outline(grid)
    centres = [grid.as_rows(*grid.hex_centre(q, r)) for q in range(-2, 3) for r in range(-1, 3)]
    hexes = [[(x + dx, y + dy) for dx, dy in (*corners, corners[0])] for x, y in centres]
    return grid.as_rows(size, size * ROOT3), hexes


def cell_outline(grid: Grid) -> list[Point]:
    """The corners of a cell, around its centre."""
    half = grid.size / 2
    if grid.hexagonal:
        return [grid.as_rows(i * half, j * half / ROOT3) for i, j in _HEX_CORNERS]
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


def storeys(geometry: SceneGeometry) -> dict[Storey, str]:
    """Foundry 14's levels, else the heights at which most of Wall Height's walls begin, with their names."""
    scene, half = geometry.scene, geometry.grid.distance / 2
    if scene.levels:
        levels = sorted((level.elevation.bottom or 0, level.id, level.name) for level in scene.levels.values())
        return {Storey(feet, feet + half, level_id): name or level_id for feet, level_id, name in levels}
    bottoms = Counter(geometry.walls.heights(wall)[0] for wall in scene.walls.values() if has_heights(wall))
    heights = sorted({0, *(feet for feet, _ in bottoms.most_common(_MOST_STOREYS) if feet > -inf)})
    return {Storey(feet, feet + half, ""): f"Height {rounded(feet)} {scene.settings.grid.units}" for feet in heights}


def stands_on(geometry: SceneGeometry, wall: Wall, storey: Storey) -> bool:
    """Whether a wall is in the way of someone on a storey."""
    bottom, top = geometry.walls.heights(wall)
    on_level = not wall.levels or not storey.level or storey.level in wall.levels
    return on_level and bottom <= storey.middle and top > storey.feet


def hangs_on(light: AmbientLight, storey: Storey) -> bool:
    """Whether a placed light belongs to a storey, be it on or off."""
    on_level = not light.levels or not storey.level or storey.level in light.levels
    return on_level and (not light.flags or light.elevation <= storey.feet <= light.flags.levels.range_top)


def lamps_on(geometry: SceneGeometry, storey: Storey) -> list[AmbientLight]:
    return [light for light in geometry.scene.lights.values() if hangs_on(light, storey)]


def regions_on(geometry: SceneGeometry, storey: Storey) -> list[RegionGeometry]:
    """The regions that apply on a storey, and the regions and tiles that are its floor."""
    return [
        region
        for region in (*geometry.regions.active.values(), *geometry.regions.tiles)
        if region.spans(storey.feet, storey.level)
        or (region.is_on(storey.level) and any(height == storey.feet for height, _ in region.planes))
    ]


@dataclass(frozen=True, eq=False)
class LitGround:
    source: Source
    bright: Rings
    #: All that it reaches, the bright part included.
    reached: Rings


def _casts_a_shadow(geometry: SceneGeometry, wall: Wall, source: Source, reach: float) -> bool:
    is_near = distance_to(wall, source.origin.x, source.origin.y) <= reach
    return is_near and geometry.walls.passage(wall, source.origin) < inf


class OutlineCache:
    """Keeps the lit ground and the range rings of one scene, until something that they depend on changes."""

    def __init__(self) -> None:
        #: By a source's kind and id, the storey, and the shape and the factor of its light.
        self._lit: dict[tuple[tuple[str, str], Storey, Shape, float], LitGround] = {}
        self._walls: dict[str, Wall] = {}
        self._common_inputs: object = None
        self._range_rings: dict[str, list[Point]] = {}

    def _forget_outdated(self, geometry: SceneGeometry) -> None:
        darkness, walls = geometry.scene.settings.environment.darkness_level, geometry.scene.walls
        rivals = [s for s in geometry.sources.values() if s.emission.negative or s.emission.priority]
        rivals = [source for source in rivals if source.is_on(darkness)]
        common_inputs = geometry.walls, rivals, list(geometry.regions.with_floors)
        if common_inputs != self._common_inputs:
            self._lit.clear()
        elif walls != self._walls:
            versions = ((self._walls.get(wall_id), walls.get(wall_id)) for wall_id in self._walls.keys() | walls.keys())
            changed = [wall for old, new in versions if old is not new for wall in (old, new) if wall]
            reshaped = [s for s in rivals if any(_casts_a_shadow(geometry, wall, s, s.reach) for wall in changed)]
            for key, lit in list(self._lit.items()):
                source, reach = lit.source, lit.source.reach * key[-1]
                if any(_casts_a_shadow(geometry, wall, source, reach) for wall in changed) or any(
                    hypot(s.origin.x - source.origin.x, s.origin.y - source.origin.y) <= s.reach + reach
                    for s in reshaped
                ):
                    del self._lit[key]
        self._common_inputs, self._walls = common_inputs, dict(walls)

    def lit_ground(self, geometry: SceneGeometry, storey: Storey, measuring: MeasuringOptions) -> list[LitGround]:
        """The ground that each light or darkness source reaches on a storey."""
        self._forget_outdated(geometry)
        darkness, found = geometry.scene.settings.environment.darkness_level, []
        for source_key, source in geometry.sources.items():
            if source.is_on(darkness):
                key = source_key, storey, measuring.light_shape, measuring.light_reach
                if (lit := self._lit.get(key)) is None or lit.source is not source:
                    rings = map(rings_of, lit_ground.lit_by(geometry, source, storey, measuring))
                    lit = self._lit[key] = LitGround(source, *rings)
                found.append(lit)
        return [lit for lit in found if lit.reached]

    def range_ring(
        self, geometry: SceneGeometry, attacker: Body, target: Body, limit: float, measuring: MeasuringOptions
    ) -> list[Point]:
        """Where the target would be `limit` scene units away, relative to the attacker's centre."""
        # Between centres, a ring has the same shape wherever the attacker stands.
        place = (
            None
            if measuring.size == "centre"
            else (attacker.x, attacker.y, attacker.width, attacker.height, target.token)
        )
        key = repr(
            (
                geometry.grid,
                measuring.distance,
                measuring.size,
                limit,
                target.token.elevation - attacker.token.elevation,
                target.depth,
                attacker.depth,
                place,
            )
        )
        if key not in self._range_rings:
            points = lit_ground.ring(geometry, attacker, target, limit, measuring)
            self._range_rings[key] = [(x - attacker.x, y - attacker.y) for x, y in points]
        return self._range_rings[key]
