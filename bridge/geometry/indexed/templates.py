"""Measured templates that are marked as smoke or darkness, as regions."""

from dataclasses import replace
from math import cos, radians, sin

from bridge.scene.documents import Heights, Region, RegionShape, Template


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
