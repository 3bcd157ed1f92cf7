"""The light on many places at one height. Most lie beyond every lamp, and so do long stretches of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from math import dist, sqrt

from bridge.geometry.attack.light import darkness_at, light_among
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.plane.segments import Box, Point, segment_in_box
from bridge.inputs.limits import Budget
from bridge.records.evidence import Lighting
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Wall

#: In cells. A place this near to a region's border is looked at by itself.
_BORDER = 0.01
_LIGHT_STEPS = 20


class GroundLight:
    """For one target that the caller moves about inside a box. `carried` is a light that moves with it."""

    def __init__(
        self,
        geometry: SceneGeometry,
        target: Body,
        box: Box,
        measuring: MeasuringOptions,
        budget: Budget,
        carried: Source | None = None,
    ) -> None:
        self._geometry, self._target, self._measuring, self._budget = geometry, target, measuring, budget
        self._carried = (carried,) if carried else ()
        sources = geometry.source_index.within(box, budget) if measuring.light_reach == 1 else geometry.sources.values()
        as_rows = geometry.grid.as_rows
        #: Where each source may reach, and each region of marked darkness, which has no source.
        self._circles: list[tuple[float, float, float, tuple[Source, ...]]] = [
            (*as_rows(one.origin.x, one.origin.y), one.reach * measuring.light_reach + 2, (one,)) for one in sources
        ]
        for left, top, right, bottom in (region.box for region in geometry.regions.with_gloom.within(box, budget)):
            centre = as_rows((left + right) / 2, (top + bottom) / 2)
            self._circles.append((*centre, dist((left, top), (right, bottom)) / 2 + 2, ()))
        regions = geometry.regions.with_darkness.within(box, budget)
        self._regions = [region for region in regions if region.spans(target.feet, target.level)]
        #: For each lamp, the wall that last kept it from a place. That mostly hides it from the next place too.
        self._shades: dict[tuple[str, str], Wall] = {}

    def _stretches(self, row: list[Point], alongs: list[float]) -> list[int | None]:
        """For each place, a number that it shares only with places of the same darkness; None on a region's border."""
        line, length = (*row[0], *row[-1]), dist(row[0], row[-1])
        if not length:
            return [None]
        cuts = sorted(
            alongs[0] + share * length
            for region in self._regions
            if segment_in_box(line, region.box)
            for share in region.border_crossings(line, self._budget)
        )
        stretches: list[int | None] = [bisect_left(cuts, along) for along in alongs] if cuts else [0] * len(row)
        half = _BORDER * self._geometry.grid.size
        for cut in cuts:
            start, end = bisect_left(alongs, cut - half), bisect_right(alongs, cut + half)
            stretches[start:end] = [None] * (end - start)
        return stretches

    def _sources(self, alongs: list[float], across: float) -> list[tuple[Source, ...] | None]:
        """For each place, the sources that may reach it; None where neither they nor marked darkness do."""
        near: list[tuple[Source, ...] | None] = [self._carried or None] * len(alongs)
        self._budget.spend(len(self._circles) // 8)
        for x, y, radius, source in self._circles:
            if -radius < y - across < radius:
                half = sqrt(radius * radius - (y - across) ** 2)
                places = range(bisect_left(alongs, x - half), bisect_right(alongs, x + half))
                self._budget.spend(1 + len(places) // 8)
                for place in places:
                    near[place] = (near[place] or ()) + source
        return near

    def _unshaded(self, sources: tuple[Source, ...]) -> list[Source]:
        """Return at least those of some sources whose light gets past the walls to the target."""
        shades, stops_alone, x, y = self._shades, self._geometry.walls.stops_alone, self._target.x, self._target.y
        return [
            one
            for one in sources
            if not ((wall := shades.get((one.kind, one.id))) and stops_alone(wall, one.origin, x, y))
        ]

    def on_row(self, row: list[Point]) -> Callable[[int], Lighting]:
        """Return a function that gives the light on a place of a straight row, once the target has been moved there.

        What that says of blocked lamps is incomplete.
        """
        geometry, target, measuring, budget = self._geometry, self._target, self._measuring, self._budget
        axis = 1 if geometry.grid.type > 3 else 0
        alongs = [cell[axis] for cell in row]
        stretches, sources = self._stretches(row, alongs), self._sources(alongs, row[0][1 - axis])
        darknesses, unlit = dict[int | None, tuple[float, str | None]](), dict[int | None, Lighting]()
        has_gloom = bool(geometry.regions.with_gloom.by_id)

        def light_on(place: int) -> Lighting:
            stretch, near = stretches[place], sources[place]
            unshaded = self._unshaded(near) if near else ()
            is_unlit = near is None or not (unshaded or has_gloom)
            if is_unlit and stretch is not None and stretch in unlit:
                return unlit[stretch]
            if stretch is None or stretch not in darknesses:
                darknesses[stretch] = darkness_at(geometry, target, budget)
            budget.spend(_LIGHT_STEPS)
            lighting = light_among(geometry, target, unshaded, darknesses[stretch], measuring, budget)
            if is_unlit:
                unlit[stretch] = lighting
            elif (blocked := lighting.blocked) and blocked.obstacle.wall:
                self._shades[blocked.lamp.kind, blocked.lamp.id] = geometry.scene.walls[blocked.obstacle.wall]
            return lighting

        return light_on
