"""The situation of an attack on each cell around a token, as `measure_situation` would give it.

Cells that are plainly open, or plainly hidden, differ only in their light and their distance. Of those that have the
same light, and are within the same senses, one is measured, and the others take its situation with their own distance.
Cells at the edge of a wall's shadow do the same with their own cover. A cell is measured by itself where more than
walls may lie in its lines, or where a target could be in melee with somebody else.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from itertools import product, repeat
from math import floor, hypot
from typing import Literal, NamedTuple

from bridge.geometry.attack.cover import cover_by_walls
from bridge.geometry.attack.distance import are_adjacent, cells_along, reaches
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.measure import is_in_view, shows_its_centre, situation_on
from bridge.geometry.attack.melee import melee_radius
from bridge.geometry.attack.senses import sense_radii
from bridge.geometry.attack.threats import line_back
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
from bridge.records.situation import Cover, Light, MeasuringOptions, Situation

_CELL_STEPS = 5

#: Which cells get a situation: all, those that no wall or floor hides, or those that a player may look at.
Extent = Literal["all", "open", "inView"]


class _AmongWalls(NamedTuple):
    """What walls leave of a cell that has nothing else near its lines."""

    is_open: bool
    #: None where the rules do not ask for these.
    cover: Cover | None
    is_open_back: bool | None


#: What a cell has in common with those that have its situation: what walls leave of it, its light, how many of the
#: token's senses end before it, what it is to melee, its distance, and the cells between.
_Likeness = tuple[bool | _AmongWalls | None, Light, int, Hashable, float, float | None]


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
        self._situations: dict[_Likeness, Situation] = {}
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

    def _measured(self, cell: Point, light: Light) -> Situation | None:
        """Measure one cell. None is for one outside the extent."""
        self._budget.spend(TARGET_STEPS)
        line = LineOfFire(self._open_ground.viewpoint, self._target.put_at(*cell))
        if self._extent != "all" and not line.is_open:
            return None
        situation, _ = situation_on(line, Lighting(light))
        return situation if self._extent != "inView" or is_in_view(line, situation) else None

    def _shared(self, cell: Point, likeness: _Likeness) -> Situation | None:
        """Return a cell's situation from that of another, which differs at most in its distance and its cover."""
        walls, light, senses, melee, distance, cells = likeness
        cover = walls.cover if isinstance(walls, _AmongWalls) else None
        kind = (
            (walls.is_open, walls.is_open_back) if isinstance(walls, _AmongWalls) else walls,
            light,
            senses,
            melee,
            bisect_left(self._sense_ranges, distance),
        )
        if kind not in self._samples:
            self._samples[kind] = self._measured(cell, light)
        if situation := self._samples[kind]:
            situation = situation._replace(distance=distance, cells=cells, cover=cover or situation.cover)
            self._situations[likeness] = situation
        return situation

    def _among_walls(self, cell: Point, likeness: _Likeness) -> Situation | None:
        self._budget.spend(TARGET_STEPS // 2)
        line = LineOfFire(self._open_ground.without_creatures, self._target.put_at(*cell))
        if self._extent != "all" and not (line.is_open and (self._extent == "open" or shows_its_centre(line))):
            return None
        cover = cover_by_walls(line) if self._measuring.cover else None
        is_open_back = (
            line.is_open and bool(line.obstacle or line_back(line).is_open) if self._measuring.senses_of else None
        )
        likeness = _AmongWalls(line.is_open, cover, is_open_back), *likeness[1:]
        return self._situations.get(likeness) or self._shared(cell, likeness)

    def _is_in_a_fight(self, cell: Point) -> bool:
        size = self._geometry.grid.size
        return (cell[0] // size, cell[1] // size) in self._near_fighters

    def _worked_out(self, cell: Point, likeness: _Likeness) -> Situation | None:
        if likeness[0] is not None:
            return self._shared(cell, likeness)
        if self._is_in_a_fight(cell) or not self._open_ground.has_only_walls_toward(*cell):
            return self._measured(cell, likeness[1])
        return self._among_walls(cell, likeness)

    def _in_melee(self, cell: Point) -> Hashable:
        """Return whether a cell is the attacker's neighbour and within its reach, as far as the rules ask."""
        attacker, target, measuring, grid = (
            self._attacker,
            self._target.put_at(*cell),
            self._measuring,
            self._geometry.grid,
        )
        is_adjacent = measuring.asks_adjacency and are_adjacent(attacker, target, grid, self._budget)
        reach = measuring.melee_reach
        is_in_reach = reach is not None and reaches(attacker, target, reach, grid, measuring.distance, self._budget)
        return (is_adjacent, is_in_reach) if is_adjacent or is_in_reach else None

    def _likenesses(self, row: list[Point], verdicts: list[bool | None]) -> Iterable[_Likeness]:
        attacker, target, grid = self._attacker, self._target, self._geometry.grid
        measuring, budget, nothing = self._measuring, self._budget, [None] * len(row)
        in_cells = cells_along(attacker, target, row, grid, measuring.distance, measuring.size, budget)
        unit, is_melee_asked = float(grid.distance), measuring.asks_adjacency or measuring.melee_reach is not None
        aways = (
            [hypot(x - attacker.x, y - attacker.y, 0) for x, y in row] if self._sense_radii or is_melee_asked else []
        )
        return zip(
            verdicts,
            self._ground_light.on_row(row),
            [bisect_left(self._sense_radii, away) for away in aways] if self._sense_radii else repeat(0),
            [
                self._in_melee(cell) if away <= self._melee_radius else None
                for cell, away in zip(row, aways, strict=True)
            ]
            if is_melee_asked
            else nothing,
            [cells * unit for cells in in_cells],
            cells_along(attacker, target, row, grid, measuring.distance, "cell", budget)
            if measuring.cells
            else nothing,
            strict=False,
        )

    def _on(self, row: list[Point], verdicts: list[bool | None]) -> Iterator[Situation | None]:
        if self._near_fighters:
            verdicts = [None if self._is_in_a_fight(cell) else one for cell, one in zip(row, verdicts, strict=True)]
        if not self._are_hidden_alike:
            verdicts = [verdict or None for verdict in verdicts]
        known = self._situations.get
        for cell, likeness in zip(row, self._likenesses(row, verdicts), strict=True):
            yield known(likeness) or self._worked_out(cell, likeness)

    def on_row(self, row: list[Point]) -> Iterator[Situation | None]:
        """Return the situations on the cells of a straight row. Each is worked out when its turn comes."""
        self._budget.spend(_CELL_STEPS * len(row))
        verdicts = self._open_ground.on_row(row)
        if self._extent == "all":
            return self._on(row, verdicts)
        kept = [place for place, verdict in enumerate(verdicts) if verdict is not False]
        situations = self._on([row[place] for place in kept], [verdicts[place] for place in kept])
        return (None if verdict is False else next(situations) for verdict in verdicts)
