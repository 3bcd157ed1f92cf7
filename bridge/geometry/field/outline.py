"""Where exactly a horizon's view ends: in each sector, the one wall that stops its rays."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import atan2, cos, hypot, inf, sin, tan

from bridge.geometry.field.horizon import APART, DOUBTFUL, SLACK, SOLID, Horizon, Opacity
from bridge.geometry.indexed.walls import TOUCH
from bridge.geometry.plane.segments import Point
from bridge.scene.documents import Wall

#: As shares of a distance: what is lost in rounding, and what is plainly more than that.
_ROUNDING = 1e-10
_PLAINLY = 1e-7

#: Where the view ends in a sector, as (a, b, doubt). A point (x, y) from the centre is hidden if a * x + b * y > 1.
#: Any other is in view if it is nearer than `doubt`.
_End = tuple[float, float, float]
#: A wall in a sector: its nearness (1 / distance) at both borders together and at each, its a and b, and what it does.
_Layer = tuple[float, float, float, float, float, bool]


class Outline:
    """For a horizon that has all its walls. A sector is worked out when its two distances first leave a doubt."""

    def __init__(self, horizon: Horizon, *, is_for_rays: bool) -> None:
        self._horizon, self._sectors = horizon, len(horizon.free)
        #: One ray can pass where two terrain walls meet, but that hides no share of a target.
        self._terrain_gap = APART if is_for_rays else 0
        self._ends: dict[int, _End] = {}

    def _layer(self, sector: int, wall: Wall, opacity: Opacity) -> _Layer:
        horizon, (x0, y0, x1, y1) = self._horizon, wall.c
        cross_product = (x0 - horizon.x) * (y1 - horizon.y) - (y0 - horizon.y) * (x1 - horizon.x)
        a, b = (y1 - y0) / cross_product, (x0 - x1) / cross_product
        start, end = horizon.borders[sector], horizon.borders[sector + 1]
        at_start, at_end = a * cos(start) + b * sin(start), a * cos(end) + b * sin(end)
        return at_start + at_end, at_start, at_end, a, b, opacity is SOLID

    def _are_two(self, first: _Layer, second: _Layer) -> bool:
        """Tell whether a terrain wall lies behind another all across their sector."""
        if self._terrain_gap:
            return min(1 / second[1] - 1 / first[1], 1 / second[2] - 1 / first[2]) > self._terrain_gap
        return _is_behind(second, first) and second[0] < first[0] * (1 - _PLAINLY)

    def _work_out(self, sector: int) -> _End:
        doubt, layers = inf, []
        for near, wall, opacity in self._horizon.shortlist(sector):
            if opacity is not DOUBTFUL:
                layers.append(self._layer(sector, wall, opacity))
            elif near < doubt:
                doubt = near
        layers.sort(reverse=True)
        terrain = layers.pop(0) if layers and not layers[0][5] else None
        if not layers:
            return 0, 0, doubt
        last, *others = layers
        if not (last[5] or (terrain and self._are_two(terrain, last))):
            return 0, 0, min(doubt, self._horizon.free[sector])
        is_crossed = not all(_is_behind(other, last) for other in others)
        return last[3], last[4], min(doubt, self._horizon.free[sector]) if is_crossed else doubt

    def _end(self, sector: int) -> _End:
        if (end := self._ends.get(sector)) is None:
            end = self._ends[sector] = self._work_out(sector)
        return end

    def stops(self, ends: Iterable[Point]) -> Iterator[bool | None]:
        """Yield for each point whether the rays to it from within the horizon's play are all stopped, or all free.

        None is for a doubt.
        """
        horizon = self._horizon
        from_x, from_y, borders, stopped, free = horizon.x, horizon.y, horizon.borders, horizon.stopped, horizon.free
        for x, y in ends:
            dx, dy = x - from_x, y - from_y
            away, sector = hypot(dx, dy), bisect_right(borders, atan2(dy, dx), 0, self._sectors) - 1
            if stopped[sector] < away - SLACK:
                yield True
            elif free[sector] > away + SLACK:
                yield False
            else:
                a, b, doubt = self._end(sector)
                beyond = a * dx + b * dy - 1
                yield beyond > _PLAINLY or (False if beyond < -_PLAINLY and doubt > away + SLACK else None)

    def shadow_edges(self, x: float, y: float, half_width: float) -> list[float] | None:
        """Return where shadows begin and end, by turns, across a silhouette at a point; None if that is not certain.

        Places on the silhouette run from -1 to 1.
        """
        horizon = self._horizon
        dx, dy = x - horizon.x, y - horizon.y
        if (away := hypot(dx, dy)) <= half_width + 1:
            return None
        start, end, around = horizon.sectors_at(dx, dy, half_width, to_its_ends := hypot(away, half_width))
        free, stopped, borders, aim = horizon.free, horizon.stopped, horizon.borders, atan2(dy, dx)
        nearest, reach, scale = away - SLACK, to_its_ends + SLACK, away / half_width

        def across(border: int) -> float:
            place = scale * tan(borders[border] - aim)
            return -1 if place < -1 else 1 if place > 1 else place

        edges, is_hidden = list[float](), False
        for sector in (*range(start, end), *range(around)) if around else range(start, end):
            if stopped[sector] < nearest:
                at_start = at_end = True
            elif free[sector] > reach:
                at_start = at_end = False
            else:
                a, b, doubt = self._end(sector)
                # How far the silhouette is behind the end of the view, at its middle and per step across.
                middle, slope = a * dx + b * dy - 1 - TOUCH, (b * dx - a * dy) / scale
                at_start, at_end = middle + slope * across(sector) > 0, middle + slope * across(sector + 1) > 0
                if doubt <= reach and not (at_start and at_end):
                    return None
            if at_start is not is_hidden:
                edges.append(across(sector))
            if at_end is not at_start:
                edges.append(-middle / slope)
            is_hidden = at_end
        return [*edges, 1] if is_hidden else edges


def _is_behind(layer: _Layer, other: _Layer) -> bool:
    return layer[1] <= other[1] * (1 + _ROUNDING) and layer[2] <= other[2] * (1 + _ROUNDING)
