"""The six shapes of an area, in three dimensions and in pixels, each with its origin at (0, 0, 0)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import acos, asin, cos, degrees, hypot, inf, radians, sin, sqrt, tan

from bridge.geometry.plane.segments import Box, Point

#: Pixels by which a place may be outside and still count. The usual angle of 53.13° is itself rounded.
SLACK = 0.01
_SEARCH_STEPS = 24
_GOLDEN = (sqrt(5) - 1) / 2


def gap(low: float, high: float) -> float:
    """Return how far a span lies from 0."""
    return max(0, low, -high)


def _meets_heights(low: float, high: float, top: float) -> bool:
    """Tell whether a span meets the heights from 0 to `top`. One who stands on a roof is not in the room below."""
    if high - low <= SLACK:
        return -SLACK <= low <= top + SLACK
    return high > SLACK and low < max(SLACK, top - SLACK)


@dataclass(frozen=True)
class Solid:
    """A sphere, and the base of the other shapes."""

    size: float

    @property
    def extent(self) -> float:
        """How far from the origin it gets on the ground."""
        return self.size

    @property
    def steps(self) -> int:
        """What one `margin` costs."""
        return 1

    def margin(self, x: float, y: float, low: float, high: float) -> float:
        """Return how far inside the deepest point of an upright line is; below 0 for one that is outside.

        It changes by no more than the line moves.
        """
        return self.size - hypot(x, y, gap(low, high))


@dataclass(frozen=True)
class Cylinder(Solid):
    height: float

    def margin(self, x: float, y: float, low: float, high: float) -> float:
        return self.size - hypot(x, y) if _meets_heights(low, high, self.height) else -inf


@dataclass(frozen=True)
class Emanation(Solid):
    """Around a token's space, which is a box; or on hexes, a disc of one cell around each of its `hexes`."""

    space: Box
    height: float
    hexes: tuple[Point, ...] = ()
    hex_radius: float = 0

    @property
    def extent(self) -> float:
        return self.size + hypot(*self.space[2:]) + self.hex_radius

    @property
    def steps(self) -> int:
        return 1 + len(self.hexes)

    def from_its_space(self, x: float, y: float) -> float:
        if self.hexes:
            return max(0, min(hypot(x - at_x, y - at_y) for at_x, at_y in self.hexes) - self.hex_radius)
        left, top, right, bottom = self.space
        return hypot(gap(left - x, right - x), gap(top - y, bottom - y))

    def margin(self, x: float, y: float, low: float, high: float) -> float:
        return self.size - hypot(self.from_its_space(x, y), gap(low - self.height, high))


@dataclass(frozen=True)
class Pointed(Solid):
    """A shape that has a direction. Both angles are in degrees, and the pitch is upwards."""

    direction: float
    pitch: float

    @cached_property
    def _turn(self) -> tuple[float, float, float, float]:
        heading, pitch = radians(self.direction), radians(self.pitch)
        return cos(heading), sin(heading), cos(pitch), sin(pitch)

    @property
    def steps(self) -> int:
        return _SEARCH_STEPS if self.pitch else 1

    def half_angle_at(self, away: float, rise: float) -> list[float]:
        """Return the angles, in degrees off its axis, at which a point can enter or leave it while it is not tilted.

        The point is so far from the origin on the ground, and so far above or below it.
        """
        raise NotImplementedError

    def widest_angle_at(self, away: float, leeway: float) -> float:
        """Return an angle off its axis beyond which a point so far away has a margin of less than `-leeway`."""
        raise NotImplementedError

    def margin_along(self, ahead: float, aside: float, above: float) -> float:
        """Return the margin of a point that is given along its own axes."""
        raise NotImplementedError

    def ahead_and_aside(self, x: float, y: float) -> Point:
        east, south, _, _ = self._turn
        return x * east + y * south, y * east - x * south

    def margin(self, x: float, y: float, low: float, high: float) -> float:
        ahead, aside = self.ahead_and_aside(x, y)
        if not self.pitch:
            return self.margin_along(ahead, aside, gap(low, high))
        _, _, level, rise = self._turn

        def at(z: float) -> float:
            return self.margin_along(ahead * level + z * rise, aside, z * level - ahead * rise)

        return at(low) if low == high else _greatest(at, low, high)


def _greatest(function: Callable[[float], float], low: float, high: float) -> float:
    """Return the greatest value of a function that has one peak in a span, by golden sections."""
    lower, upper = high - _GOLDEN * (high - low), low + _GOLDEN * (high - low)
    at_lower, at_upper = function(lower), function(upper)
    for _ in range(_SEARCH_STEPS):
        if at_lower < at_upper:
            low, lower, at_lower = lower, upper, at_upper
            at_upper = function(upper := low + _GOLDEN * (high - low))
        else:
            high, upper, at_upper = upper, lower, at_lower
            at_lower = function(lower := high - _GOLDEN * (high - low))
    return max(at_lower, at_upper)


def _off_axis(aside: float, away: float) -> float:
    """Return the angle at which a point so far away is so far to the side."""
    return degrees(asin(min(1, aside / away)))


@dataclass(frozen=True)
class Cone(Pointed):
    angle: float
    is_flat: bool

    @cached_property
    def _half(self) -> tuple[float, float]:
        return sin(radians(self.angle / 2)), cos(radians(self.angle / 2))

    @property
    def extent(self) -> float:
        return hypot(self.size, self.size * tan(radians(self.angle / 2))) if self.is_flat else self.size

    @cached_property
    def endless(self) -> "Cone":
        return Cone(inf, self.direction, self.pitch, self.angle, self.is_flat)

    def half_angle_at(self, away: float, rise: float) -> list[float]:
        if abs(cosine := self._half[1] * hypot(away, rise) / away) > 1:  # it passes wholly over or under the point
            return []
        side = degrees(acos(cosine))
        return [side, 90 - _off_axis(self.size, away)] if self.is_flat and away > self.size else [side]

    def widest_angle_at(self, away: float, leeway: float) -> float:
        return self.angle / 2 + _off_axis(leeway, away) if away > leeway and self.angle <= 180 else 180

    def margin_along(self, ahead: float, aside: float, above: float) -> float:
        off_axis, (across, along) = hypot(aside, above), self._half
        to_the_end = self.size - (ahead if self.is_flat else hypot(ahead, off_axis))
        return min(to_the_end, ahead * across - off_axis * along) if self.angle < 360 else to_the_end


@dataclass(frozen=True)
class Line(Pointed):
    """It is as high as it is wide."""

    width: float

    @property
    def extent(self) -> float:
        return hypot(self.size, self.width / 2, self.width / 2 if self.pitch else 0)

    def half_angle_at(self, away: float, rise: float) -> list[float]:
        side = _off_axis(self.width / 2, away)
        return [side, 90 - _off_axis(self.size, away)] if away > self.size else [side]

    def widest_angle_at(self, away: float, leeway: float) -> float:
        return _off_axis(self.width / 2 + leeway, away) if away > self.width / 2 + leeway else 180

    def margin_along(self, ahead: float, aside: float, above: float) -> float:
        if abs(above) > self.width / 2 + SLACK and not self.pitch:
            return -inf
        to_the_sides = self.width / 2 - max(abs(aside), abs(above) if self.pitch else 0)
        return min(ahead, self.size - ahead, to_the_sides)


@dataclass(frozen=True)
class Cube(Line):
    """A line as wide as it is long, that stands on the origin's height and is never tilted."""

    def margin(self, x: float, y: float, low: float, high: float) -> float:
        is_at_its_height = _meets_heights(low, high, self.size)
        return self.margin_along(*self.ahead_and_aside(x, y), 0) if is_at_its_height else -inf
