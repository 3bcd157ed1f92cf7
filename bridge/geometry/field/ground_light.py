"""The light on many places at one height. Most lie beyond every lamp, and so do long stretches of them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from math import floor, sqrt
from operator import getitem, itemgetter

from bridge.geometry.attack import light
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.plane.segments import Box, Point, segment_in_box
from bridge.inputs.limits import Budget
from bridge.records.situation import Light, MeasuringOptions
from bridge.scene.documents import Wall

#: In cells. A place this near to a region's border is looked at by itself.
_BORDER = 0.01
#: In cells. A lamp that reaches no further has so few walls around it that each of its rays tries them all.
_SMALL_LAMP = 3
_RAY_STEPS = 4


@dataclass(slots=True)
class _Lamp:
    """A source that counts at the targets' height, with what its rays have in common."""

    source: Source
    rise: float
    #: The circle that it reaches at most: its centre along the rows and across them, and its radius.
    along: float
    across: float
    radius: float
    #: Whether a floor or a darkness may keep it from a place.
    has_more_than_walls: bool
    #: For a small lamp, the walls in that circle, once a ray has needed them.
    walls: list[Wall] | None = None
    #: The wall that last kept it from a place. That mostly hides it from the next place too.
    shade: Wall | None = None


class GroundLight:
    """For targets like one sample, on places inside a box. `carried` is a light that goes with them."""

    def __init__(
        self,
        geometry: SceneGeometry,
        sample: Body,
        box: Box,
        measuring: MeasuringOptions,
        budget: Budget,
        carried: Source | None = None,
    ) -> None:
        self._geometry, self._measuring, self._budget = geometry, measuring, budget
        #: These two are moved from place to place.
        self._target = replace(sample)
        is_carried = carried is not None and light.counts_for(geometry, carried, sample)
        self._carried = replace(carried, origin=replace(carried.origin)) if carried and is_carried else None

        regions = geometry.regions
        self._regions = [
            one for one in regions.with_darkness.within(box, budget) if one.spans(sample.feet, sample.level)
        ]
        self._has_gloom = bool(regions.with_gloom.within(box, budget))
        self._priority = LightPriority(geometry, budget) if geometry.darknesses else None
        self._by_darkness: dict[float, list[Light]] = {}
        self._lamps = self._lamps_by_strip(box)

    def _lamps_by_strip(self, box: Box) -> dict[int, list[_Lamp]]:
        """Return the lamps that may reach each strip of a box. A strip is one cell wide, and runs along the rows."""
        geometry, target, factor = self._geometry, self._target, self._measuring.light_reach
        grid, lamps = geometry.grid, defaultdict[int, list[_Lamp]](list)
        has_regions = bool(geometry.regions.with_floors or geometry.regions.with_gloom)
        least, most = grid.as_rows(*box[:2])[1], grid.as_rows(*box[2:])[1]
        for source in geometry.source_index.within(box, self._budget) if factor == 1 else geometry.sources.values():
            (along, across), radius = grid.as_rows(source.origin.x, source.origin.y), source.reach * factor + 2
            strips = range(
                floor(max(least, across - radius) / grid.size), floor(min(most, across + radius) / grid.size) + 1
            )
            self._budget.spend(1 + len(strips) // 8)
            if strips and light.counts_for(geometry, source, target):
                has_rivals = self._priority is not None and bool(self._priority.outranking(source, radius))
                lamp = _Lamp(
                    source, light.rise_from(geometry, source, target), along, across, radius, has_rivals or has_regions
                )
                for strip in strips:
                    lamps[strip].append(lamp)
        return lamps

    def _lights_at(self, place: Point) -> list[Light]:
        """Return the light on a place under a source of each strength."""
        geometry, target = self._geometry, self._target
        target.x, target.y = place
        darkness = light.darkness_at(geometry, target, self._budget)[0]
        if (lights := self._by_darkness.get(darkness)) is None:
            global_light = geometry.scene.settings.environment.global_light.at(darkness)
            lights = self._by_darkness[darkness] = [Light(darkness, one, global_light) for one in light.STRENGTHS]
        return lights

    def _lights_on(self, row: list[Point], alongs: list[float]) -> list[list[Light]]:
        """The same for each place of a row. It is the same from one region's border to the next."""
        line, length, cuts = (*row[0], *row[-1]), alongs[-1] - alongs[0], list[float]()
        for region in self._regions:
            if length and segment_in_box(line, region.box):
                cuts += [alongs[0] + share * length for share in region.border_crossings(line, self._budget)]
        lights, half = list[list[Light]](), _BORDER * self._geometry.grid.size
        for cut in sorted(cuts):
            if (before := bisect_left(alongs, cut - half) - len(lights)) > 0:
                lights += [self._lights_at(row[len(lights)])] * before
            lights += map(self._lights_at, row[len(lights) : bisect_right(alongs, cut + half)])
        rest = len(row) - len(lights)
        return lights + [self._lights_at(row[-1])] * rest if rest else lights

    def _is_behind_walls(self, lamp: _Lamp, x: float, y: float) -> bool:
        walls, origin, radius = self._geometry.walls, lamp.source.origin, lamp.radius
        if lamp.shade and walls.stops_alone(lamp.shade, origin, x, y):
            return True
        if lamp.walls is None and radius <= _SMALL_LAMP * self._geometry.grid.size:
            box = origin.x - radius, origin.y - radius, origin.x + radius, origin.y + radius
            lamp.walls = walls.in_box(box, origin.sense, self._budget)
        if lamp.walls == []:
            return False
        if stopped := walls.stop(origin, x, y, self._target.middle, self._budget, lamp.walls):
            lamp.shade = stopped[1]
        return stopped is not None

    def _is_stopped_otherwise(self, source: Source, x: float, y: float) -> bool:
        self._target.x, self._target.y = x, y
        return bool(light.obstacle_besides_walls(self._geometry, source, self._target, self._priority, self._budget))

    def _without_lamps(self, place: Point) -> int:
        """Return the strength of marked darkness on a place, or else that of the carried light."""
        geometry, target, carried = self._geometry, self._target, self._carried
        target.x, target.y = place
        if self._has_gloom and light.gloom_at(geometry, target, self._budget):
            return light.DARKNESS
        if not carried:
            return 0
        carried.origin.x, carried.origin.y = place
        strength = light.strength_at(carried, *place, light.rise_from(geometry, carried, target), self._measuring)
        return 0 if self._is_stopped_otherwise(carried, *place) else strength

    def _strengths_on(self, row: list[Point], alongs: list[float], across: float) -> list[int]:
        """Return the strongest source on each place. No ray is cast where that would not be a stronger one."""
        strengths = list(map(self._without_lamps, row)) if self._carried or self._has_gloom else [0] * len(row)
        measuring, strength_at, steps = self._measuring, light.strength_at, 0
        for lamp in self._lamps.get(floor(across / self._geometry.grid.size), ()):
            source, squared = lamp.source, lamp.radius**2 - (lamp.across - across) ** 2
            half = sqrt(squared) if squared > 0 else 0
            places = range(bisect_left(alongs, lamp.along - half), bisect_left(alongs, lamp.along + half))
            steps += 1 + len(places) * (_RAY_STEPS + len(lamp.walls or ()))
            for place in places:
                x, y = row[place]
                if (
                    (strength := strength_at(source, x, y, lamp.rise, measuring)) > strengths[place]
                    and not (source.walls and self._is_behind_walls(lamp, x, y))
                    and not (lamp.has_more_than_walls and self._is_stopped_otherwise(source, x, y))
                ):
                    strengths[place] = strength
        self._budget.spend(steps)
        return strengths

    def on_row(self, row: list[Point]) -> list[Light]:
        """Return the light on each place of a straight row."""
        axis = 1 if self._geometry.grid.type > 3 else 0
        alongs = list(map(itemgetter(axis), row))
        return list(map(getitem, self._lights_on(row, alongs), self._strengths_on(row, alongs, row[0][1 - axis])))
