"""The light on many places at one height. Most lie beyond every lamp, and so do long stretches of them."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from operator import getitem, itemgetter

from bridge.geometry.attack.light import DARKNESS, STRENGTHS, counts_for, darkness_at, gloom_at
from bridge.geometry.field.lamps import Lamps
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.records.situation import Light, MeasuringOptions

#: In cells. A place this near to a region's border is looked at by itself.
_BORDER = 0.01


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
        self._geometry, self._budget = geometry, budget
        #: These two are moved from place to place.
        self._target = replace(sample)
        self._carried = carried if carried and counts_for(geometry, carried, sample) else None
        self._lamps = Lamps(geometry, sample, box, measuring, budget)
        nearby = geometry.regions.with_darkness.within(box, budget)
        self._regions = [region for region in nearby if region.spans(sample.feet, sample.level)]
        self._has_gloom = bool(geometry.regions.with_gloom.within(box, budget))
        self._by_darkness: dict[float, list[Light]] = {}

    def _lights_in(self, darkness: float) -> list[Light]:
        """Return the light under a source of each strength."""
        if (lights := self._by_darkness.get(darkness)) is None:
            global_light = self._geometry.scene.settings.environment.global_light.at(darkness)
            lights = self._by_darkness[darkness] = [Light(darkness, one, global_light) for one in STRENGTHS]
        return lights

    def _lights_at(self, place: Point) -> list[Light]:
        self._target.x, self._target.y = place
        return self._lights_in(darkness_at(self._geometry, self._target, self._budget)[0])

    def _lights_on(self, row: list[Point], alongs: list[float], axis: int) -> list[list[Light]]:
        """The same for each place of a row, which runs along an axis. Darkness changes only at a region's border."""
        line, length, across = (*row[0], *row[-1]), alongs[-1] - alongs[0], row[0][1 - axis]
        if not (regions := [one for one in self._regions if one.box[1 - axis] <= across <= one.box[3 - axis]]):
            return [self._lights_in(self._geometry.scene.settings.environment.darkness_level)] * len(row)
        shares = [share for one in regions for share in one.border_crossings(line, self._budget)] if length else []
        lights, half = list[list[Light]](), _BORDER * self._geometry.grid.size
        for cut in [alongs[0] + share * length for share in sorted(shares)]:
            if (before := bisect_left(alongs, cut - half) - len(lights)) > 0:
                lights += [self._lights_at(row[len(lights)])] * before
            lights += map(self._lights_at, row[len(lights) : bisect_right(alongs, cut + half)])
        rest = len(row) - len(lights)
        return lights + [self._lights_at(row[-1])] * rest if rest else lights

    def _strength_without_lamps(self, place: Point) -> int:
        """Return the strength of marked darkness on a place, or else that of the carried light."""
        self._target.x, self._target.y = place
        if self._has_gloom and gloom_at(self._geometry, self._target, self._budget):
            return DARKNESS
        return self._lamps.strength_of_carried(self._carried, place) if self._carried else 0

    def on_row(self, row: list[Point]) -> list[Light]:
        """Return the light on each place of a straight row."""
        axis = 1 if self._geometry.grid.type > 3 else 0
        alongs = list(map(itemgetter(axis), row))
        strengths = list(map(self._strength_without_lamps, row)) if self._carried or self._has_gloom else [0] * len(row)
        self._lamps.strengthen(strengths, row, alongs, row[0][1 - axis])
        return list(map(getitem, self._lights_on(row, alongs, axis), strengths))
