"""Measured templates that are marked as smoke or darkness, as regions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import cos, radians, sin

from bridge.geometry.plane.segments import Point, Segment
from bridge.scene.documents import Heights, Region, RegionShape, Template, Wall


def _shape_of(template: Template, pixels_per_unit: float) -> RegionShape:
    length, direction = template.distance * pixels_per_unit, template.direction
    shape = RegionShape("circle", x=template.x, y=template.y, radius=length)
    match template.t:
        case "cone":
            curvature = "flat" if template.flat else "round"
            return replace(shape, type="cone", angle=template.angle, rotation=direction, curvature=curvature)
        case "ray":
            return replace(
                shape, type="line", length=length, width=template.width * pixels_per_unit, rotation=direction
            )
        case "rect":  # its distance and direction are those of its diagonal
            width, height = (length * along(radians(direction)) for along in (cos, sin))
            return replace(shape, type="rectangle", width=width, height=height)
    return shape


def _meeting(ray: Segment, line: Segment) -> tuple[float, float] | None:
    """Return at which fraction of each two lines meet, if they are taken as endless; None if they are parallel."""
    (x, y, end_x, end_y), (x0, y0, x1, y1) = ray, line
    dx, dy, along_x, along_y = end_x - x, end_y - y, x1 - x0, y1 - y0
    if not (turn := dx * along_y - dy * along_x):
        return None
    return ((x0 - x) * along_y - (y0 - y) * along_x) / turn, ((x0 - x) * dy - (y0 - y) * dx) / turn


def edges_of_shadows(walls: Iterable[Wall], source: Point, ray: Segment) -> Iterator[float]:
    """Yield the fractions of a ray at which one of some walls begins or ends to hide it from a point."""
    for wall in walls:
        if (met := _meeting(ray, wall.c)) and 0 <= met[1] <= 1:
            yield met[0]
        for end in (wall.c[:2], wall.c[2:]):
            if (met := _meeting(ray, (*source, *end))) and met[1] >= 1:
                yield met[0]


def region_of(template: Template, pixels_per_unit: float) -> Region:
    """Return a template as a region that is as high as the template is long. A circle gets as far down too."""
    bottom = template.elevation - (template.distance if template.t == "circle" else 0)
    return Region(
        id=template.id,
        shapes=(_shape_of(template, pixels_per_unit),),
        elevation=Heights(bottom, template.elevation + template.distance, top_inclusive=True),
        hidden=template.hidden,
        flags=template.flags,
    )
