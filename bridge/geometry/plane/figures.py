"""Polygons and ellipses that can say what lies in them. A point on the border is inside.

They are plain Python, so that an attack needs no geometry library. Tests hold them against shapely.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, cos, hypot, radians, sin, sqrt

from bridge.geometry.plane.segments import Box, Point, Segment, box_of

#: Segments in a quarter circle: an outline is within 0.008% of the radius.
SMOOTH = 64
_BORDER = 1e-9  # pixels
_MOST_COPIES = 16  # how many bands an edge of a polygon is listed in, on average


def arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    """Points on a circle. Angles are degrees, clockwise on screen from the x axis."""
    steps = max(2, ceil((end - start) / 90 * SMOOTH))
    turns = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns]


def turned(points: Sequence[Point], angle: float, x: float, y: float) -> list[Point]:
    """Points turned clockwise about (x, y)."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return [(x + (px - x) * c - (py - y) * s, y + (px - x) * s + (py - y) * c) for px, py in points]


def hull(points: Sequence[Point]) -> list[Point]:
    """The corners of the smallest convex polygon around some points, clockwise on screen.

    >>> hull([(0, 0), (4, 4), (2, 1), (0, 4), (4, 0)])
    [(0, 0), (4, 0), (4, 4), (0, 4)]
    """

    def one_side(ordered: Sequence[Point]) -> list[Point]:
        side: list[Point] = []
        for x, y in ordered:
            while len(side) > 1:
                (x0, y0), (x1, y1) = side[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                side.pop()
            side.append((x, y))
        return side[:-1]

    ordered = sorted(set(points))
    return one_side(ordered) + one_side(ordered[::-1]) or ordered


class Polygon:
    """Filled by the even-odd rule."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self.box = box_of(points, _BORDER)

    def rings(self) -> list[Sequence[Point]]:
        return [self.points]

    @cached_property
    def _edges(self) -> list[Segment]:
        return [(*a, *b) for a, b in zip(self.points, [*self.points[1:], self.points[0]], strict=True)]

    @cached_property
    def _bands(self) -> list[list[Segment]]:
        """Its edges by the level bands that they touch, from top to bottom, so that a point meets few of them."""
        heights = sum(abs(y1 - y0) for _, y0, _, y1 in self._edges) / (self.box[3] - self.box[1] or 1)
        count = ceil(len(self._edges) * min(0.25, _MOST_COPIES / max(1, heights)))
        bands: list[list[Segment]] = [[] for _ in range(count)]
        for edge in self._edges:
            top, bottom = sorted(edge[1::2])
            for place in range(self._band_at(top - _BORDER, count), self._band_at(bottom + _BORDER, count) + 1):
                bands[place].append(edge)
        return bands

    def _band_at(self, y: float, count: int) -> int:
        _, top, _, bottom = self.box
        return min(count - 1, int((y - top) / (bottom - top or 1) * count))

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.box
        if not (left <= x <= right and top <= y <= bottom):
            return False
        inside = False
        for x0, y0, x1, y1 in self._bands[self._band_at(y, len(self._bands))]:
            side = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
            is_between_ends = (x - x0) * (x - x1) + (y - y0) * (y - y1) <= _BORDER
            if is_between_ends and abs(side) <= _BORDER * hypot(x1 - x0, y1 - y0):
                return True
            if (y0 > y) != (y1 > y) and (side > 0) == (y1 > y0):  # the edge passes to the right of the point
                inside = not inside
        return inside

    def crossings(self, line: Segment) -> Iterator[float]:
        """Where its border crosses an endless line, as multiples of the way from the line's start to its end."""
        x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
        is_level = not dy and self.box[1] <= y <= self.box[3]
        for x0, y0, x1, y1 in self._bands[self._band_at(y, len(self._bands))] if is_level else self._edges:
            side0, side1 = dx * (y0 - y) - dy * (x0 - x), dx * (y1 - y) - dy * (x1 - x)
            if side0 != side1 and side0 * side1 <= 0:
                yield ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / (side1 - side0)


class Ellipse:
    """With `hollow`, the share of its radii that is empty, it is a ring."""

    def __init__(self, centre: Point, radii: Point, rotation: float = 0, hollow: float = 0) -> None:
        self._centre, self._radii, self._hollow = centre, radii, hollow
        self._cos, self._sin = cos(radians(rotation)), sin(radians(rotation))
        (x, y), reach = centre, max(radii) + _BORDER
        self.box: Box = x - reach, y - reach, x + reach, y + reach

    def _on_unit_circle(self, x: float, y: float) -> Point:
        """A point in the coordinates in which the ellipse is the circle of radius 1 around (0, 0)."""
        dx, dy = x - self._centre[0], y - self._centre[1]
        return (dx * self._cos + dy * self._sin) / self._radii[0], (dy * self._cos - dx * self._sin) / self._radii[1]

    def _borders(self) -> list[float]:
        return [1, self._hollow] if self._hollow else [1]

    def rings(self) -> list[Sequence[Point]]:
        (x, y), (across, down), c, s = self._centre, self._radii, self._cos, self._sin
        circles = (arc(0, 0, radius, 0, 360)[:-1] for radius in self._borders())
        return [
            [(x + u * across * c - v * down * s, y + u * across * s + v * down * c) for u, v in circle]
            for circle in circles
        ]

    def holds(self, x: float, y: float) -> bool:
        return self._hollow - _BORDER <= hypot(*self._on_unit_circle(x, y)) <= 1 + _BORDER

    def crossings(self, line: Segment) -> Iterator[float]:
        """Where its borders cross an endless line, as multiples of the way from the line's start to its end."""
        (x, y), (end_x, end_y) = self._on_unit_circle(*line[:2]), self._on_unit_circle(*line[2:])
        if length := hypot(end_x - x, end_y - y):
            dx, dy = (end_x - x) / length, (end_y - y) / length
            nearest, miss = -(x * dx + y * dy), abs(x * dy - y * dx)
            for radius in self._borders():
                if miss <= radius:
                    half_chord = sqrt(radius**2 - miss**2)
                    yield from ((nearest - half_chord) / length, (nearest + half_chord) / length)


Figure = Polygon | Ellipse
