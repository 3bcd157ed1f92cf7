"""Shapely's polygons, for what is drawn."""

from collections.abc import Sequence

import shapely
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from bridge.geometry.plane.figures import SMOOTH, Figure, arc


def disc(x: float, y: float, radius: float) -> BaseGeometry:
    return Point(x, y).buffer(radius, quad_segs=SMOOTH)


def sector(x: float, y: float, radius: float, direction: float, angle: float) -> BaseGeometry:
    """A slice of a disc. Angles are degrees, clockwise on screen from the x axis."""
    if angle >= 360:
        return disc(x, y, radius)
    return Polygon([(x, y), *arc(x, y, radius, direction - angle / 2, direction + angle / 2)])


def of_figure(figure: Figure) -> BaseGeometry:
    """A valid polygon, also where the figure's border crosses itself."""
    border, *holes = (shapely.linearrings(ring) for ring in figure.rings())
    return shapely.make_valid(shapely.polygons(border, holes or None)).buffer(0)


def combined(parts: Sequence[tuple[Figure, bool]]) -> BaseGeometry:
    """Figures laid over each other in order, of which those marked True are holes."""

    def filled_and_touched(parts: Sequence[tuple[Figure, bool]]) -> tuple[BaseGeometry, BaseGeometry]:
        # Halving keeps the polygons small for most of the work.
        if len({hole for _, hole in parts}) <= 1:
            touched = shapely.disjoint_subset_union_all([of_figure(figure) for figure, _ in parts])
            return Polygon() if parts and parts[0][1] else touched, touched
        half = len(parts) // 2
        (under, under_touched), (over, over_touched) = (
            filled_and_touched(parts[:half]),
            filled_and_touched(parts[half:]),
        )
        return (under - over_touched) | over, under_touched | over_touched

    return filled_and_touched(parts)[0]
