"""The field of fire: what an attack would get on each cell around a token, or from each.

Every outcome comes from the same functions as an attack's. Cells that are alike in all that those functions read are
measured once.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from itertools import chain, islice
from math import hypot, inf

from bridge.answers.what_if import box_around, unseen_creatures
from bridge.errors import Refusal
from bridge.geometry.attack.distance import are_adjacent, cells_between
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.measure import is_in_view, measure_situation, situation_on
from bridge.geometry.attack.senses import sense_radii
from bridge.geometry.field.ground_light import GroundLight
from bridge.geometry.field.open_ground import OpenGround
from bridge.geometry.indexed.cells import rows_around, standing_on, target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.protocol.requests import FieldOfFire
from bridge.records.record import as_json
from bridge.records.results import Outcome
from bridge.records.situation import Light, Situation, is_within
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

_CELL_STEPS = 5
_LIGHT_STEPS = 30
_MOST_UNFINISHED = 8


def _check_size(attacker: Token, radius: int) -> None:
    if (2 * radius + max(attacker.width, attacker.height)) ** 2 > limits.FIELD_CELLS:
        raise Refusal(f"from: the field around so large a token would have over {limits.FIELD_CELLS:,} cells", "limit")


class Field:
    """One field on a scene that does not change meanwhile. It gives its cells row by row, in as many parts as asked."""

    def __init__(self, geometry: SceneGeometry, request: FieldOfFire, rules: AttackRules) -> None:
        self._geometry, self._rules, self._measuring = geometry, rules, rules.measuring
        self._for_player = request.audience == "player"
        self._stops_at_walls = self._for_player or request.stop_at_walls
        self._budget = budget = Budget(limits.FIELD_WORK)
        self._attacker = attacker = geometry.body(geometry.token(request.attacker, "from"))
        self._against = request.against and geometry.token(request.against, "against", hidden_too=not self._for_player)
        _check_size(attacker.token, request.radius)
        self._rows = rows_around(geometry.grid, attacker, request.radius)
        #: It is moved from cell to cell, since making a token for each would cost more than all else.
        self._target = target = target_at(geometry, attacker, 0, 0)
        self._corner = target.token.x, target.token.y

        reach = (request.radius + 2) * geometry.grid.size + max(attacker.width, attacker.height)
        box = attacker.x - reach, attacker.y - reach, attacker.x + reach, attacker.y + reach
        self._unseen = []
        if self._for_player:
            between = box_around([attacker, geometry.body(self._against)], reach) if self._against else box
            self._unseen = unseen_creatures(geometry, attacker, between, rules.measuring, budget)
        with geometry.without_creatures(self._unseen):
            self._open_ground = OpenGround(geometry, attacker, target, reach, rules.measuring, budget)
        self._ground = GroundLight(geometry, target, box, rules.measuring, budget)
        self._sense_radii = sense_radii(geometry, attacker)
        self._ranges: dict[tuple[float, float | None, bool], Hashable] = {}
        self._alike: dict[Hashable, Outcome | None] = {}

    def _range_class(self) -> Hashable:
        """The same for two distances that the rules and the attacker's senses treat alike."""
        attacker, target, grid, measuring = self._attacker, self._target, self._geometry.grid, self._measuring
        distance = (
            cells_between(attacker, target, grid, measuring.distance, measuring.size, self._budget) * grid.distance
        )
        cells = (
            cells_between(attacker, target, grid, measuring.distance, "cell", self._budget) if measuring.cells else None
        )
        is_adjacent = measuring.senses_of is not None and are_adjacent(attacker, target, grid, self._budget)
        if (known := self._ranges.get((distance, cells, is_adjacent))) is None:
            rating = self._rules.rate_range(Situation(float(distance), cells=cells, is_adjacent=is_adjacent))
            by_range = rating and (rating.band, rating.value, rating.possible, rating.roll_type, rating.effect)
            reached = tuple(is_within(distance, reach) for reach in (*measuring.senses, measuring.threat_reach))
            known = self._ranges[distance, cells, is_adjacent] = by_range, reached, is_adjacent
        if not self._sense_radii:
            return known
        return known, bisect_left(self._sense_radii, hypot(target.x - attacker.x, target.y - attacker.y, 0))

    def _measured(self, light: Light) -> Outcome | None:
        """On the cell where the target is. None where the answer leaves it out."""
        self._budget.spend(limits.TARGET_STEPS)
        line = LineOfFire(self._open_ground.viewpoint, self._target, self._measuring, self._budget)
        if self._stops_at_walls and not line.is_open:
            return None
        situation = situation_on(line, light)
        if self._for_player and not is_in_view(line, situation):
            return None
        return Outcome.of(self._rules.rate(situation, None))

    def _on_row(self, row: list[Point], first: int) -> Iterator[Outcome | None]:
        target, (corner_x, corner_y), budget = self._target, self._corner, self._budget
        stretches, lights = self._ground.stretches(row, budget), dict[int | None, Light]()
        for (x, y), stretch in zip(row[first:], stretches[first:], strict=True):
            budget.spend(_CELL_STEPS)
            is_open = self._open_ground.is_open(x, y)
            if is_open is False and self._stops_at_walls:
                yield None
                continue
            target.x, target.y, target.token.x, target.token.y = x, y, x + corner_x, y + corner_y
            if stretch is None or (light := lights.get(stretch)) is None:
                light = lights[stretch] = light_at(self._geometry, target, self._measuring, budget)
                budget.spend(_LIGHT_STEPS)
            if is_open is None:
                yield self._measured(light)
                continue
            kind = is_open, light.darkness, light.source, self._range_class()
            if kind not in self._alike:
                self._alike[kind] = self._measured(light)
            yield self._alike[kind]

    def _from(self, cell: Point, opponent: Token) -> Outcome:
        """The attacker's own light comes along."""
        geometry, budget = self._geometry, self._budget
        budget.spend(2 * limits.TARGET_STEPS)
        moved = standing_on(geometry.grid, self._attacker, cell)
        with geometry.supposing([moved]):
            attacker, target = geometry.body(moved), geometry.body(geometry.scene.tokens[opponent.id])
            return Outcome.of(
                self._rules.rate(measure_situation(geometry, attacker, target, self._measuring, budget), None)
            )

    def _on_cells(self, start: int) -> Iterator[tuple[Point, Outcome | None]]:
        for row in self._rows:
            if (first := max(0, start)) < len(row):
                yield from zip(row[first:], self._on_row(row, first), strict=True)
            start -= len(row)

    def _from_cells(self, start: int, opponent: Token) -> Iterator[tuple[Point, Outcome | None]]:
        """Places to stand are left out where they would be as targets."""
        if self._stops_at_walls:
            return ((cell, kept and self._from(cell, opponent)) for cell, kept in self._on_cells(start))
        return ((cell, self._from(cell, opponent)) for cell in islice(chain(*self._rows), start, None))

    def part(self, start: int, steps: float = inf) -> Json:
        """The cells from a place in their order on, for about so many steps. `resumeAt` tells that more follow."""
        cells, outcomes, stop_at = [], dict[Outcome, int](), self._budget.left - steps
        more: Json = {}
        answered = self._from_cells(start, self._against) if self._against else self._on_cells(start)
        with self._geometry.without_creatures(self._unseen):
            for place, (cell, outcome) in enumerate(answered, start + 1):
                if outcome:
                    cells.append([*cell, outcomes.setdefault(outcome, len(outcomes))])
                if self._budget.left < stop_at:
                    more = {"resumeAt": place}
                    break
        ruleset = self._rules.ruleset
        return {
            "ruleset": ruleset.name,
            "extends": ruleset.base,
            "warnings": [as_json(warning) for warning in self._rules.warnings],
            "cells": cells,
            "outcomes": [outcome.as_json() for outcome in outcomes],
        } | more


class UnfinishedFields:
    """Keeps what the next part of a field can share with the last. The answer is the same without it."""

    def __init__(self) -> None:
        self._fields: dict[Hashable, Field] = {}

    def forget(self) -> None:
        """Call this before a scene changes."""
        self._fields.clear()

    def answer(self, geometry: SceneGeometry, request: FieldOfFire, rules: AttackRules) -> Json:
        if request.resume_at is None:
            return Field(geometry, request, rules).part(0)
        key = (
            geometry,
            rules,
            request.attacker,
            request.against,
            request.radius,
            request.audience,
            request.stop_at_walls,
        )
        field = self._fields.pop(key, None) or Field(geometry, request, rules)
        reply = field.part(request.resume_at, limits.FIELD_PART_WORK)
        if "resumeAt" in reply:
            if len(self._fields) >= _MOST_UNFINISHED:
                del self._fields[next(iter(self._fields))]
            self._fields[key] = field
        return reply
