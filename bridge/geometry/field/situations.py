"""The situation of an attack on each cell around a token, as `measure_situation` would give it but for a `Rounding`.

Cells that are plainly open, or plainly hidden, differ only in their light and their distance. Of those that have the
same light, and are within the same senses, one is measured, and the others take its situation with their own distance.
Cells at the edge of a wall's shadow do the same with their own cover. A cell is measured by itself where more than
walls may lie in its lines, or where a target could be in melee with somebody else.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from itertools import product, takewhile
from math import floor
from typing import Literal, NamedTuple

from bridge.geometry.attack.cover import cover_by_walls
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.measure import is_in_view, shows_its_centre, situation_on
from bridge.geometry.attack.melee import melee_radius
from bridge.geometry.attack.threats import line_back
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.likeness import Likeness, Likenesses
from bridge.geometry.field.open_ground import OpenGround
from bridge.geometry.field.rounding import Rounding
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.inputs.units import EDGE
from bridge.records.evidence import Lighting
from bridge.records.situation import Cover, Light, MeasuringOptions, Situation

_CELL_STEPS = 3
_RUN_STEPS = 1_000

#: Which cells get a situation: all, those that no wall or floor hides, or those that a player may look at.
Extent = Literal["all", "open", "inView"]


class Run(NamedTuple):
    """Some cells of a row, and the situation on each. None is for one outside the extent, if that is not left out."""

    cells: list[Point]
    situations: list[Situation | None]
    #: How many cells of the row come after it.
    left: int


class _AmongWalls(NamedTuple):
    """What walls leave of a cell that they do not hide, and that has nothing else near its lines."""

    #: Whether a target there has a line back. It is False, and the cover is None, where the rules do not ask.
    is_open_back: bool
    cover: Cover | None


#: What walls leave of a cell: True if it is plainly open, False if it is hidden, and None if that is not known yet.
_Walls = bool | _AmongWalls | None
#: Cells with equal keys have the same situation, unless what walls leave of them is not known.
_Key = tuple[_Walls, Likeness]


class CellSituations:
    """For targets of one cell at the attacker's height, within `reach` pixels of it on each axis.

    `distance_limits` are the ruleset's.
    """

    def __init__(
        self,
        geometry: SceneGeometry,
        attacker: Body,
        reach: float,
        extent: Extent,
        measuring: MeasuringOptions,
        distance_limits: list[float] | None,
        budget: Budget,
    ) -> None:
        self._geometry, self._extent, self._measuring, self._budget = geometry, extent, measuring, budget
        #: It is moved from cell to cell, since making a token for each would cost more than all else.
        self._target = target = target_at(geometry, attacker, 0, 0)
        box = attacker.x - reach, attacker.y - reach, attacker.x + reach, attacker.y + reach
        self._open_ground = OpenGround(Viewpoint(geometry, attacker, measuring, budget), target, box)
        #: Where walls give no cover, a mark gives it behind them too.
        self._are_hidden_alike = measuring.cover or not (
            measuring.marked_cover and (geometry.walls.marked or geometry.regions.with_cover)
        )
        senses = [units for units in (*measuring.senses, measuring.threat_reach) if units > 0]
        #: Where the actor's senses end, in scene units.
        self._sense_ranges = sorted(units + EDGE for units in senses)
        self._rounding = Rounding(None if distance_limits is None else [*distance_limits, *senses])
        self._likenesses = Likenesses(geometry, attacker, box, measuring, self._rounding, budget)
        self._samples: dict[Hashable, Situation | None] = {}
        self._situations: dict[_Key, Situation] = {}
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
        is_in_extent = self._extent != "inView" or is_in_view(line, situation)
        return self._rounding.situation(situation) if is_in_extent else None

    def _shared(self, cell: Point, walls: _Walls, likeness: Likeness) -> Situation | None:
        """Return a cell's situation from that of another, which differs at most in its distance and its cover."""
        light, senses, melee, distance, cells_between = likeness
        cover, view = (walls.cover, walls[:1]) if isinstance(walls, _AmongWalls) else (None, walls)
        kind = view, light, senses, melee, bisect_left(self._sense_ranges, distance)
        if kind not in self._samples:
            self._samples[kind] = self._measured(cell, light)
        if situation := self._samples[kind]:
            situation = self._situations[walls, likeness] = situation.at(distance, cells_between, cover)
        return situation

    def _among_walls(self, cell: Point, likeness: Likeness) -> Situation | None:
        self._budget.spend(TARGET_STEPS // 2)
        line, measuring = LineOfFire(self._open_ground.without_creatures, self._target.put_at(*cell)), self._measuring
        if self._extent != "all" and not (line.is_open and (self._extent == "open" or shows_its_centre(line))):
            return None
        walls: _Walls = False
        if line.is_open:
            is_open_back = bool(measuring.senses_of and (line.obstacle or line_back(line).is_open))
            walls = _AmongWalls(is_open_back, self._rounding.cover(cover_by_walls(line)) if measuring.cover else None)
        return self._situations.get((walls, likeness)) or self._shared(cell, walls, likeness)

    def _is_in_a_fight(self, cell: Point) -> bool:
        size = self._geometry.grid.size
        return (cell[0] // size, cell[1] // size) in self._near_fighters

    def _worked_out(self, cell: Point, walls: _Walls, likeness: Likeness) -> Situation | None:
        if walls is not None:
            return self._shared(cell, walls, likeness)
        if self._is_in_a_fight(cell) or not self._open_ground.has_only_walls_toward(*cell):
            return self._measured(cell, likeness[0])
        return self._among_walls(cell, likeness)

    def _keys_on(self, cells: list[Point], verdicts: list[bool | None]) -> list[_Key]:
        if self._near_fighters:
            verdicts = [None if self._is_in_a_fight(cell) else one for cell, one in zip(cells, verdicts, strict=True)]
        if not self._are_hidden_alike:
            verdicts = [verdict or None for verdict in verdicts]
        return list(zip(verdicts, self._likenesses.on_row(cells), strict=True)) if cells else []

    def on_row(self, row: list[Point]) -> Iterator[Run]:
        """Yield the cells of a straight row that may be in the extent, in runs that each take little work."""
        budget, cells, verdicts = self._budget, row, self._open_ground.on_row(row)
        budget.spend(_CELL_STEPS * len(row))
        if self._extent != "all":
            cells = [cell for cell, verdict in zip(row, verdicts, strict=True) if verdict is not False]
            verdicts = [verdict for verdict in verdicts if verdict is not False]
        keys, situations = self._keys_on(cells, verdicts), list[Situation | None]()
        known, first, ends_at = map(self._situations.get, keys), 0, budget.left - _RUN_STEPS
        situations += takewhile(bool, known)
        while (place := len(situations)) < len(cells):
            if budget.left < ends_at:
                yield Run(cells[first:place], situations[first:], len(row) - row.index(cells[place]))
                first, ends_at = place, budget.left - _RUN_STEPS
            situations.append(self._worked_out(cells[place], *keys[place]))
            situations += takewhile(bool, known)
        yield Run(cells[first:], situations[first:], 0)
