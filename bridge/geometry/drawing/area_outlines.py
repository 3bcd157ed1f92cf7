"""An area on the ground, as lists of points: its outline, its rings and the cells that it fills."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, radians, tan

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bridge.geometry.drawing import shapely_figures
from bridge.geometry.drawing.map_layers import Rings, cell_outline, rings_of
from bridge.geometry.indexed.cells import centres_within
from bridge.geometry.indexed.grid import Grid
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget

#: Cells are grown by this factor, so that rounding leaves no seams between hexes.
_OVERLAP = 1.001
#: Smoke that spans more cells than this along a side is drawn whole.
_MOST_CELLS_ACROSS = 60


@dataclass(frozen=True)
class Footprint:
    """An area seen from above, as if it lay level. Lengths are in pixels, and angles in degrees."""

    shape: str
    origin: Point
    size: float
    direction: float
    width: float
    angle: float
    is_flat: bool
    #: The width and height of the token that an emanation surrounds, and whether that stands on hexes.
    space: Point = (0, 0)
    is_round: bool = False

    def _pointing_east(self) -> BaseGeometry:
        size, (across, down) = self.size, (side / 2 for side in self.space)
        match self.shape:
            case "cone" if self.is_flat:
                half = size * tan(radians(self.angle / 2))
                return Polygon([(0, 0), (size, -half), (size, half)])
            case "cone":
                return shapely_figures.sector(0, 0, size, 0, self.angle)
            case "line" | "cube":
                half = (size if self.shape == "cube" else self.width) / 2
                return shapely.box(0, -half, size, half)
            case "emanation" if self.is_round:
                return shapely_figures.disc(0, 0, size + max(across, down))
            case "emanation":
                return shapely.box(-across, -down, across, down).buffer(size)
        return shapely_figures.disc(0, 0, size)

    @cached_property
    def _figure(self) -> BaseGeometry:
        return affinity.translate(affinity.rotate(self._pointing_east(), self.direction, (0, 0)), *self.origin)

    def outline(self) -> Rings:
        return rings_of(self._figure)

    def within(self, distance: float) -> Rings:
        """Return the border of the part that is no further than a distance from the origin."""
        return rings_of(self._figure & shapely_figures.disc(*self.origin, distance))


def _joined(grid: Grid, centres: Sequence[Point]) -> BaseGeometry:
    corners = [(dx * _OVERLAP, dy * _OVERLAP) for dx, dy in cell_outline(grid)]
    return shapely.union_all([Polygon([(x + dx, y + dy) for dx, dy in corners]) for x, y in centres])


def border_of_cells(grid: Grid, centres: Sequence[Point]) -> Rings:
    return rings_of(_joined(grid, centres))


def filled_by_template(geometry: SceneGeometry, template: RegionGeometry) -> Rings | None:
    """Return a template's shape without the cells that walls keep its smoke from; None where it is drawn whole."""
    left, top, right, bottom = template.box
    cell = geometry.grid.size
    source = geometry.source_of(template)
    if not source or max(right - left, bottom - top) > _MOST_CELLS_ACROSS * cell:
        return None
    centres = centres_within(geometry.grid, (left - cell, top - cell, right + cell, bottom + cell))
    shut_off = [centre for centre in centres if not geometry.fills(template, [(*centre, source.z)], Budget(inf))]
    if not shut_off:
        return None
    return rings_of(
        shapely.orient_polygons(shapely_figures.combined(template.parts) - _joined(geometry.grid, shut_off))
    )
