"""The situation of an attack on each cell around a token, as `measure_situation` would give it.

Cells that are plainly open, or plainly hidden, differ only in their light and their distance. Of those that have the
same light, and are within the same senses, one is measured, and the others take its situation with their own distance.
A cell on which a target could be in melee with somebody else is measured by itself.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from itertools import product
from math import floor, hypot
from typing import Literal

from bridge.geometry.attack.distance import are_adjacent, cells_between, distance_between, reaches
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.measure import is_in_view, situation_on
from bridge.geometry.attack.melee import melee_radius
from bridge.geometry.attack.senses import sense_radii
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.ground_light import GroundLight
from bridge.geometry.field.open_ground import OpenGround
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.inputs.units import EDGE
from bridge.records.evidence import Lighting
from bridge.records.situation import MeasuringOptions, Situation

_CELL_STEPS = 5

#: Which cells get a situation: all, those that no wall or floor hides, or those that a player may look at.
Extent = Literal["all", "open", "inView"]


class CellSituations:
    """For targets of one cell at the attacker's height, within `reach` pixels of it on each axis."""

    def __init__(
        self,
        geometry: SceneGeometry,
        attacker: Body,
        reach: float,
        extent: Extent,
        measuring: MeasuringOptions,
        budget: Budget,
    ) -> None:
        self._geometry, self._attacker, self._extent = geometry, attacker, extent
        self._measuring, self._budget = measuring, budget
        #: It is moved from cell to cell, since making a token for each would cost more than all else.
        self._target = target = target_at(geometry, attacker, 0, 0)
        self._corner = target.token.x, target.token.y
        box = attacker.x - reach, attacker.y - reach, attacker.x + reach, attacker.y + reach
        self._open_ground = OpenGround(Viewpoint(geometry, attacker, measuring, budget), target, box)
        #: Where walls give no cover, a mark gives it behind them too.
        self._are_hidden_alike = measuring.cover or not (
            measuring.marked_cover and (geometry.walls.marked or geometry.regions.with_cover)
        )
        self._ground_light = GroundLight(geometry, target, box, measuring, budget)
        #: Where the actor's senses end, in scene units; and the token's own, in pixels.
        self._sense_ranges = sorted(units + EDGE for units in (*measuring.senses, measuring.threat_reach) if units > 0)
        self._sense_radii = sense_radii(geometry, attacker)
        #: No target further away than this, in pixels, is a neighbour or within a melee weapon's reach.
        self._melee_radius = 2 * ((measuring.melee_reach or 0) * geometry.pixels_per_unit + 3 * geometry.grid.size)
        self._melee_radius += hypot(attacker.width, attacker.height)
        self._samples: dict[Hashable, Situation | None] = {}
        self._situations: dict[Hashable, Situation] = {}
        self._near_fighters = self._squares_near_fighters(box) if measuring.asks_for_melee else set()

    def _squares_near_fighters(self, box: Box) -> set[tuple[int, int]]:
        """Return the squares of the grid's size, within a box, on which a target may be in melee with another token."""
        geometry, size, squares = self._geometry, self._geometry.grid.size, set[tuple[int, int]]()
        for other in geometry.fighters_near(box, melee_radius(geometry, self._measuring), self._budget):
            radius = max(self._measuring.beside or 0, other.token.reach or 0)
            margin = radius * geometry.pixels_per_unit + size + max(self._target.width, self._target.height) / 2
            columns, rows = (
                range(floor(max(low - margin, least) / size), floor(min(high + margin, most) / size) + 1)
                for low, high, least, most in (other.box[::2] + box[::2], other.box[1::2] + box[1::2])
            )
            self._budget.spend(len(columns) * len(rows) // 10)
            squares.update(product(columns, rows))
        return squares

    def _measured(self, lighting: Lighting) -> Situation | None:
        """Measure the cell where the target is. None is for one outside the extent."""
        self._budget.spend(TARGET_STEPS)
        line = LineOfFire(self._open_ground.viewpoint, self._target)
        if self._extent != "all" and not line.is_open:
            return None
        situation, _ = situation_on(line, lighting)
        return situation if self._extent != "inView" or is_in_view(line, situation) else None

    def _shared(self, lighting: Lighting, *, is_open: bool) -> Situation | None:
        """Return the situation of the cell where the target is, from that of another cell of its kind."""
        attacker, target, grid = self._attacker, self._target, self._geometry.grid
        measuring, budget, reach = self._measuring, self._budget, self._measuring.melee_reach
        distance = distance_between(attacker, target, grid, measuring, budget)
        away = hypot(target.x - attacker.x, target.y - attacker.y, 0)
        is_near = away <= self._melee_radius
        kind = (
            is_open,
            lighting.light,
            bisect_left(self._sense_radii, away),
            is_near and measuring.asks_adjacency and are_adjacent(attacker, target, grid, budget),
            is_near and reach is not None and reaches(attacker, target, reach, grid, measuring.distance, budget),
        )
        cells = cells_between(attacker, target, grid, measuring.distance, "cell", budget) if measuring.cells else None
        if situation := self._situations.get((kind, distance, cells)):
            return situation
        within_senses = kind, bisect_left(self._sense_ranges, distance)
        if within_senses not in self._samples:
            self._samples[within_senses] = self._measured(lighting)
        if sample := self._samples[within_senses]:
            situation = self._situations[kind, distance, cells] = sample._replace(distance=distance, cells=cells)
        return situation

    def on_row(self, row: list[Point], first: int) -> Iterator[Situation | None]:
        """Yield the situation on each cell of a straight row, from the `first` on."""
        target, (corner_x, corner_y), budget = self._target, self._corner, self._budget
        size, light_on, token = self._geometry.grid.size, self._ground_light.on_row(row), target.token
        budget.spend(_CELL_STEPS * (len(row) - first))
        for place, is_open in enumerate(self._open_ground.on_row(row[first:]), first):
            x, y = row[place]
            if is_open is False and self._extent != "all":
                yield None
                continue
            target.x, target.y, token.x, token.y = x, y, x + corner_x, y + corner_y
            is_in_a_fight = self._near_fighters and (x // size, y // size) in self._near_fighters
            if is_open is None or is_in_a_fight or not (is_open or self._are_hidden_alike):
                yield self._measured(light_on(place))
            else:
                yield self._shared(light_on(place), is_open=is_open)
