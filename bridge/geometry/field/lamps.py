"""The strongest of a scene's light and darkness sources on each place of a row, worked out source by source."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, replace
from math import floor, sqrt

from bridge.geometry.attack.light import counts_for, obstacle_besides_walls, rise_from, strength_at
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Wall

#: In cells. A lamp that reaches no further has so few walls around it that each of its rays tries them all.
_SMALL_LAMP = 3
_PLACE_STEPS = 2
#: They take about 2 MB.
_MOST_KNOWN_SHADOWS = 10_000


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
    meets_more_than_walls: bool
    #: For a small lamp, the walls in that circle, once a ray has needed them.
    walls: list[Wall] | None = None
    #: The wall that last kept it from a place. That mostly hides it from the next place too.
    shade: Wall | None = None


class Lamps:
    """For targets like one sample, on places inside a box. Strengths are places in light.py's `STRENGTHS`."""

    def __init__(
        self, geometry: SceneGeometry, sample: Body, box: Box, measuring: MeasuringOptions, budget: Budget
    ) -> None:
        self._geometry, self._measuring, self._budget = geometry, measuring, budget
        #: It is moved from place to place.
        self._target = replace(sample)
        self._priority = LightPriority(geometry, budget) if geometry.darknesses else None
        self._has_regions = bool(geometry.regions.with_floors or geometry.regions.with_gloom)
        #: By the strips of the box that they may reach. A strip is one cell wide, and runs along the rows.
        self._by_strip = defaultdict[int, list[_Lamp]](list)
        sources = geometry.source_index.within(box, budget) if measuring.light_reach == 1 else geometry.sources.values()
        rows_box = (*geometry.grid.as_rows(*box[:2]), *geometry.grid.as_rows(*box[2:]))
        for source in sources:
            self._list(source, rows_box)

    def _list(self, source: Source, rows_box: Box) -> None:
        geometry, size, (first, least, last, most) = self._geometry, self._geometry.grid.size, rows_box
        along, across = geometry.grid.as_rows(source.origin.x, source.origin.y)
        radius = source.reach * self._measuring.light_reach + 2
        is_near = first - radius < along < last + radius and least - radius < across < most + radius
        if not (is_near and counts_for(geometry, source, self._target)):
            return
        meets_more = self._has_regions or bool(self._priority and self._priority.outranking(source, radius))
        lamp = _Lamp(source, rise_from(geometry, source, self._target), along, across, radius, meets_more)
        strips = range(floor(max(least, across - radius) / size), floor(min(most, across + radius) / size) + 1)
        self._budget.spend(1 + len(strips) // 8)
        for strip in strips:
            self._by_strip[strip].append(lamp)

    def _is_ray_stopped(self, lamp: _Lamp, x: float, y: float) -> bool:
        """Tell whether walls keep a lamp from a place."""
        walls, origin, radius = self._geometry.walls, lamp.source.origin, lamp.radius
        if lamp.shade and walls.stops_alone(lamp.shade, origin, x, y):
            return True
        if lamp.walls is None and radius <= _SMALL_LAMP * self._geometry.grid.size:
            box = origin.x - radius, origin.y - radius, origin.x + radius, origin.y + radius
            lamp.walls = walls.in_box(box, origin.sense, self._budget)
        if stopped := walls.stop(origin, x, y, self._target.middle, self._budget, lamp.walls):
            lamp.shade = stopped[1]
        return stopped is not None

    def _is_behind_walls(self, lamp: _Lamp, x: float, y: float) -> bool:
        """The same, kept for later requests where the lamp is a placed one. Those seldom move."""
        known, ray = self._geometry.walls.known_shadows, (lamp.source.origin, x, y, self._target.middle)
        if (is_behind := known.get(ray)) is None:
            is_behind = self._is_ray_stopped(lamp, x, y)
            if len(known) >= _MOST_KNOWN_SHADOWS:
                known.clear()
            if lamp.source.kind == "light":
                known[ray] = is_behind
        return is_behind

    def _is_stopped_otherwise(self, source: Source, x: float, y: float) -> bool:
        self._target.x, self._target.y = x, y
        return bool(obstacle_besides_walls(self._geometry, source, self._target, self._priority, self._budget))

    def strength_of_carried(self, torch: Source, place: Point) -> int:
        """Move a light that the target carries to a place, and return what it gives the target there."""
        torch.origin.x, torch.origin.y = place
        strength = strength_at(torch, *place, rise_from(self._geometry, torch, self._target), self._measuring)
        return 0 if self._is_stopped_otherwise(torch, *place) else strength

    def strengthen(self, strengths: list[int], row: list[Point], alongs: list[float], across: float) -> None:
        """Raise the strength on each place of a row to that of the strongest source which gets there.

        `alongs` and `across` are the places' coordinates along the rows, and across them.
        """
        measuring = self._measuring
        for lamp in self._by_strip.get(floor(across / self._geometry.grid.size), ()):
            source, squared = lamp.source, lamp.radius**2 - (lamp.across - across) ** 2
            half = sqrt(squared) if squared > 0 else 0
            places = range(bisect_left(alongs, lamp.along - half), bisect_left(alongs, lamp.along + half))
            self._budget.spend(1 + len(places) * _PLACE_STEPS)
            for place in places:
                x, y = row[place]
                if (
                    (strength := strength_at(source, x, y, lamp.rise, measuring)) > strengths[place]
                    and not (source.walls and self._is_behind_walls(lamp, x, y))
                    and not (lamp.meets_more_than_walls and self._is_stopped_otherwise(source, x, y))
                ):
                    strengths[place] = strength
