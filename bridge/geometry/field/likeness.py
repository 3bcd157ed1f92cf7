"""What cells have in common where an attack on them is in the same situation, as far as no line of fire tells."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from itertools import repeat
from math import hypot

from bridge.geometry.attack.distance import are_adjacent, cells_along, reaches
from bridge.geometry.attack.senses import sense_radii
from bridge.geometry.field.ground_light import GroundLight
from bridge.geometry.field.rounding import Rounding
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.records.situation import Light, MeasuringOptions, Size

#: A cell's light; how many of the token's senses end before it; what it is to melee; its rounded distance; and the
#: cells between it and the attacker's nearest one, where the rules ask.
Likeness = tuple[Light, int, Hashable, float, float | None]


class Likenesses:
    """For targets of one cell at the attacker's height, inside a box."""

    def __init__(
        self,
        geometry: SceneGeometry,
        attacker: Body,
        box: Box,
        measuring: MeasuringOptions,
        rounding: Rounding,
        budget: Budget,
    ) -> None:
        self._grid, self._attacker, self._measuring, self._budget = geometry.grid, attacker, measuring, budget
        self._rounding = rounding
        self._target = target_at(geometry, attacker, 0, 0)
        self._ground_light = GroundLight(geometry, self._target, box, measuring, budget)
        self._sense_radii = sense_radii(geometry, attacker)
        #: No target further away than this, in pixels, is a neighbour or within a melee weapon's reach.
        self._melee_radius = 2 * ((measuring.melee_reach or 0) * geometry.pixels_per_unit + 3 * geometry.grid.size)
        self._melee_radius += hypot(attacker.width, attacker.height)

    def _pixels_away(self, row: list[Point]) -> list[float]:
        from_x, from_y = self._attacker.x, self._attacker.y
        return [hypot(x - from_x, y - from_y, 0) for x, y in row]

    def _senses_ended(self, row: list[Point]) -> Iterable[int]:
        return map(bisect_left, repeat(self._sense_radii), self._pixels_away(row)) if self._sense_radii else repeat(0)

    def _to_melee(self, cell: Point) -> Hashable:
        """Return whether a cell is the attacker's neighbour, and within its reach; None if it is neither."""
        attacker, target, measuring = self._attacker, self._target.put_at(*cell), self._measuring
        grid, budget, reach = self._grid, self._budget, measuring.melee_reach
        is_adjacent = measuring.asks_adjacency and are_adjacent(attacker, target, grid, budget)
        is_in_reach = reach is not None and reaches(attacker, target, reach, grid, measuring.distance, budget)
        return (is_adjacent, is_in_reach) if is_adjacent or is_in_reach else None

    def _all_to_melee(self, row: list[Point]) -> Iterable[Hashable]:
        if not self._measuring.asks_adjacency and self._measuring.melee_reach is None:
            return repeat(None)
        aways = zip(row, self._pixels_away(row), strict=True)
        return [self._to_melee(cell) if away <= self._melee_radius else None for cell, away in aways]

    def _cells(self, row: list[Point], size: Size) -> list[float]:
        return cells_along(self._attacker, self._target, row, self._grid, self._measuring.distance, size, self._budget)

    def on_row(self, row: list[Point]) -> Iterable[Likeness]:
        """Return the likeness of each cell of a straight row."""
        cell = float(self._grid.distance)
        return zip(
            self._ground_light.on_row(row),
            self._senses_ended(row),
            self._all_to_melee(row),
            self._rounding.distances([cells * cell for cells in self._cells(row, self._measuring.size)]),
            self._cells(row, "cell") if self._measuring.cells else repeat(None),
            strict=False,
        )
