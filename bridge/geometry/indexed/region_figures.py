"""The shapes of Foundry's regions as figures."""

from math import atan2, cos, degrees, hypot, radians, tan

from bridge.geometry.plane.figures import Ellipse, Figure, Polygon, arc, hull, turned
from bridge.geometry.plane.segments import Box, Point
from bridge.scene.documents import Outline, RegionShape

READABLE_TYPES = ("rectangle", "circle", "ellipse", "polygon", "ring", "line", "cone", "emanation", "token")
_LEAST_RADIUS = 1e-6  # pixels


def _box(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _cone(shape: Outline) -> list[Point]:
    """The outline of a cone that points to the right."""
    x, y = shape.x, shape.y
    if shape.curvature not in ("flat", "semicircle"):
        half = min(shape.angle, 360) / 2
        return [(x, y), *arc(x, y, shape.radius, -half, half)]
    slope = tan(radians(min(shape.angle, 179.9) / 2))
    if shape.curvature == "flat":
        return [(x, y), (x + shape.radius, y - shape.radius * slope), (x + shape.radius, y + shape.radius * slope)]
    length = shape.radius / (1 + slope)
    return [(x, y), *arc(x + length, y, length * slope, -90, 90)]


def _corners(shape: Outline, cell: float, foundry: int) -> list[Point]:
    """The corners of a shape that is not round."""
    x, y = shape.x, shape.y
    match shape.type:
        case "rectangle":
            left, top = x - shape.anchor_x * shape.width, y - shape.anchor_y * shape.height
            pivot = (left + shape.width / 2, top + shape.height / 2) if foundry < 14 else (x, y)
            return turned(_box(left, top, shape.width, shape.height), shape.rotation, *pivot)
        case "line":
            return turned(_box(x, y - shape.width / 2, shape.length, shape.width), shape.rotation, x, y)
        case "cone":
            return turned(_cone(shape), shape.rotation, x, y)
        case "token":
            return _box(x, y, shape.width * cell, shape.height * cell)
        case "polygon":
            return list(zip(shape.points[::2], shape.points[1::2], strict=False))
    return []


def _around(base: Figure, radius: float) -> list[Point]:
    """The outline of all that is within `radius` of a figure's convex hull: an arc around each of its corners."""
    corners = hull(base.rings()[0])
    if len(corners) == 1:
        return arc(*corners[0], radius, 0, 360)
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    outwards = [degrees(atan2(x0 - x1, y1 - y0)) for (x0, y0), (x1, y1) in sides]
    outline = []
    for corner, before, after in zip(corners, [outwards[-1], *outwards[:-1]], outwards, strict=True):
        turn = (after - before + 90) % 360 - 90  # between two sides that are all but in line, rounding can make it < 0
        outline += arc(*corner, radius, before, before + turn)
    return outline


def figure_of(shape: Outline, cell: float, foundry: int) -> Figure | None:
    """A region's shape as a figure; None for an empty one, and for a type that is not one of READABLE_TYPES."""
    centre = shape.x, shape.y
    if shape.type in ("circle", "ellipse", "ring"):
        outer = shape.radius + (shape.outer_width if shape.type == "ring" else 0)
        radii = (shape.radius_x, shape.radius_y) if shape.type == "ellipse" else (outer, outer)
        inner = max(0, shape.radius - shape.inner_width) if shape.type == "ring" else 0
        is_empty = min(radii) - inner < _LEAST_RADIUS
        return None if is_empty else Ellipse(centre, radii, shape.rotation, inner / radii[0])
    if isinstance(shape, RegionShape) and shape.type == "emanation" and shape.base:
        base = figure_of(shape.base, cell, foundry)
        return base and Polygon(_around(base, shape.radius))
    corners = _corners(shape, cell, foundry)
    return Polygon(corners) if len(corners) >= 3 else None


def box_around(shape: Outline, cell: float) -> Box:
    """A box that holds a shape, found without building its figure. It may be larger than it has to be."""
    if isinstance(shape, RegionShape) and shape.type == "emanation" and shape.base:
        left, top, right, bottom = box_around(shape.base, cell)
        return left - shape.radius, top - shape.radius, right + shape.radius, bottom + shape.radius
    x, y = shape.x, shape.y
    if shape.type == "polygon" and len(shape.points) >= 6:
        xs, ys = shape.points[::2], shape.points[1::2]
        return min(xs), min(ys), max(xs), max(ys)
    if shape.type == "rectangle" and not shape.rotation:
        left, top = x - shape.anchor_x * shape.width, y - shape.anchor_y * shape.height
        (left, right), (top, bottom) = sorted((left, left + shape.width)), sorted((top, top + shape.height))
        return left, top, right, bottom
    # All other shapes lie within some distance of their own x and y, however they are turned.
    diagonal = hypot(shape.width, shape.height)
    reach = {
        "rectangle": diagonal * (1 + hypot(shape.anchor_x, shape.anchor_y)),
        "token": diagonal * cell,
        "line": hypot(shape.length, shape.width),
        "cone": shape.radius / cos(radians(min(shape.angle, 179.9) / 2)) if shape.curvature == "flat" else shape.radius,
    }.get(shape.type, max(shape.radius + shape.outer_width, shape.radius_x, shape.radius_y))
    return x - reach, y - reach, x + reach, y + reach
