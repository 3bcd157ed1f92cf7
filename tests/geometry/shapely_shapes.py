"""Region shapes built with shapely alone, to hold the engine's own against."""

from math import cos, radians, sin

import shapely
from shapely import Polygon, affinity

from bridge.geometry.drawing.shapely_figures import disc, sector


def _cone(shape):
    x, y, half = shape.x, shape.y, radians(min(shape.angle, 179.9) / 2)
    if shape.curvature not in ("flat", "semicircle"):
        return sector(x, y, shape.radius, 0, shape.angle)
    slope = sin(half) / cos(half)
    length = shape.radius if shape.curvature == "flat" else shape.radius / (1 + slope)
    triangle = Polygon([(x, y), (x + length, y - length * slope), (x + length, y + length * slope)])
    if shape.curvature == "flat":
        return triangle
    return shapely.GeometryCollection([triangle, sector(x + length, y, length * slope, 0, 180)]).convex_hull


def _unrotated(shape, cell):
    x, y = shape.x, shape.y
    match shape.type:
        case "rectangle":
            left, top = x - shape.anchor_x * shape.width, y - shape.anchor_y * shape.height
            return shapely.box(left, top, left + shape.width, top + shape.height)
        case "circle":
            return disc(x, y, shape.radius)
        case "ellipse":
            return affinity.affine_transform(disc(0, 0, 1), [shape.radius_x, 0, 0, shape.radius_y, x, y])
        case "ring":
            return disc(x, y, shape.radius + shape.outer_width) - disc(x, y, shape.radius - shape.inner_width)
        case "line":
            return shapely.box(x, y - shape.width / 2, x + shape.length, y + shape.width / 2)
        case "cone":
            return _cone(shape)
        case "token":
            return shapely.box(x, y, x + shape.width * cell, y + shape.height * cell)
        case "polygon" if len(shape.points) >= 6:
            return Polygon(list(zip(shape.points[::2], shape.points[1::2], strict=False)))
    return Polygon()


def polygon_of(shape, cell, foundry):
    if shape.type == "emanation" and shape.base:
        return polygon_of(shape.base, cell, foundry).convex_hull.buffer(shape.radius, quad_segs=64)
    polygon = _unrotated(shape, cell)
    if not shape.rotation or shape.type in ("polygon", "token"):
        return polygon
    about_centre = shape.type == "rectangle" and foundry < 14
    return affinity.rotate(polygon, shape.rotation, origin="center" if about_centre else (shape.x, shape.y))
