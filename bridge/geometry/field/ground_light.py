"""Which of many places at one height are lit alike. Most lie beyond every lamp, and so do long stretches of them."""

from bisect import bisect_left, bisect_right
from math import dist, sqrt

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point, segment_in_box
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions

#: In cells. A place this near to a region's border is looked at by itself.
_BORDER = 0.01


class GroundLight:
    """For targets like one sample, on places inside a box."""

    def __init__(
        self, geometry: SceneGeometry, sample: Body, box: Box, measuring: MeasuringOptions, budget: Budget
    ) -> None:
        self._geometry = geometry
        sources = geometry.source_index.within(box, budget) if measuring.light_reach == 1 else geometry.sources.values()
        as_rows = geometry.grid.as_rows
        self._circles = [(*as_rows(s.origin.x, s.origin.y), s.reach * measuring.light_reach + 2) for s in sources]
        for left, top, right, bottom in (region.box for region in geometry.regions.with_gloom.within(box, budget)):
            centre = as_rows((left + right) / 2, (top + bottom) / 2)
            self._circles.append((*centre, dist((left, top), (right, bottom)) / 2 + 2))
        regions = geometry.regions.with_darkness.within(box, budget)
        self._regions = [region for region in regions if region.spans(sample.feet, sample.level)]

    def stretches(self, row: list[Point], budget: Budget) -> list[int | None]:
        """For each place of a straight row, a number that it shares only with places that are lit alike.

        None is for a place that a lamp or marked darkness may reach, or that is on the border of a region.
        """
        grid = self._geometry.grid
        alongs, across = [grid.as_rows(*cell)[0] for cell in row], grid.as_rows(*row[0])[1]
        line = (*row[0], *row[-1])
        length = dist(row[0], row[-1])
        if not length:
            return [None]
        cuts = sorted(
            alongs[0] + share * length
            for region in self._regions
            if segment_in_box(line, region.box)
            for share in region.border_crossings(line, budget)
        )
        stretches: list[int | None] = [bisect_left(cuts, along) for along in alongs]
        spans = [(cut, _BORDER * grid.size) for cut in cuts]
        spans += [(x, sqrt(r * r - (y - across) ** 2)) for x, y, r in self._circles if -r < y - across < r]
        budget.spend(len(spans) + len(self._circles) // 8)
        for middle, half in spans:
            start, end = bisect_left(alongs, middle - half), bisect_right(alongs, middle + half)
            stretches[start:end] = [None] * (end - start)
        return stretches
