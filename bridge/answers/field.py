"""The field of fire: what an attack would get on each cell around a token, or from each.

Geometry gives each cell's situation, and the ruleset rates each distinct one. So a field has what `measure` answers,
whatever a ruleset reads of a situation.
"""

from collections.abc import Iterator
from itertools import compress

from bridge.answers.disclosure import as_shown
from bridge.answers.knowledge import Knowledge
from bridge.answers.parts import check_size
from bridge.answers.what_if import box_around, keeps_its_centre_in_view
from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.situations import CellSituations, Extent
from bridge.geometry.indexed.cells import rows_around, standing_on
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Point
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.protocol.requests import FieldOfFire
from bridge.records.record import as_json
from bridge.records.results import Outcome, TargetResult
from bridge.records.situation import Situation
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

_RATING_STEPS = 20
_OF_EVERY_SHOT = frozenset(("range", "light", "cover"))
_SECRET = -2

#: Some cells, the situation on each or None, and the place in the order of all cells at which the next ones begin.
_Answered = tuple[list[Point], list[Situation | None], int]


def _told_of(result: TargetResult, *, is_target_secret: bool) -> tuple[Outcome, list[Json]]:
    """Return a cell's outcome, and what a player may know of the modifiers in it besides range, light and cover."""
    outcome = Outcome.of(result)
    if is_target_secret:
        outcome = outcome._replace(
            causes=tuple(one for one in outcome.causes or () if not one.startswith("target")) or None
        )
    if not outcome.causes or _OF_EVERY_SHOT.issuperset(outcome.causes):
        return outcome, []
    others = (one for one in result.modifiers if one.kind in outcome.causes and one.kind not in _OF_EVERY_SHOT)
    return outcome, [as_json(one, lambda part: part) for one in others]


def _where_causes_count(by_situation: list[list[Json]]) -> Json:
    """Return the modifiers that all cells have, and those that only some have."""
    causes = {str(cause): cause for some in by_situation for cause in some}.values()
    everywhere = [cause for cause in causes if all(cause in some for some in by_situation)]
    somewhere = [cause for cause in causes if cause not in everywhere]
    return {where: found for where, found in (("everywhere", everywhere), ("somewhere", somewhere)) if found}


def _rows_from(rows: list[list[Point]], start: int) -> Iterator[tuple[list[Point], int]]:
    """Yield what is left of each row from a place in the order of all cells on, and the place at which it ends."""
    end = 0
    for row in rows:
        if (end := end + len(row)) > start:
            yield row[start - end :], end


def _on_cells(situations: CellSituations, rows: list[list[Point]], start: int) -> Iterator[_Answered]:
    for row, end in _rows_from(rows, start):
        for run in situations.on_row(row):
            yield run.cells, run.situations, end - run.left


class Field:
    """One field on a scene that does not change meanwhile. It gives its cells row by row, in as many parts as asked."""

    def __init__(self, geometry: SceneGeometry, request: FieldOfFire, rules: AttackRules) -> None:
        self._geometry, self._rules = geometry, rules
        for_player = request.audience == "player"
        self._extent: Extent = "inView" if for_player else "open" if request.stop_at_walls else "all"
        self._budget = budget = Budget(limits.FIELD_WORK)
        self._attacker = attacker = geometry.body(geometry.token(request.attacker, "from"))
        self._against = request.against and geometry.token(request.against, "against", hidden_too=not for_player)
        check_size(attacker.token, request.radius)
        self._rows = rows_around(geometry.grid, attacker, request.radius)

        reach = (request.radius + 2) * geometry.grid.size + max(attacker.width, attacker.height)
        self._unseen = []
        self._own_view = Viewpoint(geometry, attacker, rules.measuring, budget) if for_player else None
        if for_player:
            knowledge = Knowledge(geometry, attacker.token, request, rules, budget)
            if self._against:
                knowledge.check_target(self._against, "against")
                self._against = as_shown(self._against)
            box = box_around([attacker, *([geometry.body(self._against)] if self._against else [])], reach)
            self._unseen = knowledge.unknown_creatures(box)
        with geometry.without_creatures(self._unseen):
            self._situations = CellSituations(
                geometry, attacker, reach, self._extent, rules.measuring, rules.distance_limits(), budget
            )
        self._on_cells, self._resume_at = _on_cells(self._situations, self._rows, 0), 0
        self._ratings: dict[Situation, tuple[Outcome, list[Json]]] = {}

    def _rating_of(self, situation: Situation) -> tuple[Outcome, list[Json]]:
        if (rating := self._ratings.get(situation)) is None:
            self._budget.spend(_RATING_STEPS)
            is_secret = isinstance(self._against, Token) and self._against.disposition == _SECRET
            rating = self._ratings[situation] = _told_of(self._rules.rate(situation), is_target_secret=is_secret)
        return rating

    def _from(self, cell: Point, opponent: Token) -> Situation:
        """Measure an attack from this cell. A carried light moves with the attacker."""
        geometry, budget = self._geometry, self._budget
        budget.spend(2 * limits.TARGET_STEPS)
        moved = standing_on(geometry.grid, self._attacker, cell)
        with geometry.supposing([moved] if opponent.id == moved.id else [moved, opponent]):
            attacker, target = geometry.body(moved), geometry.body(geometry.scene.tokens[opponent.id])
            return measure_situation(geometry, attacker, target, self._rules.measuring, budget)[0]

    def _can_stand_on(self, cell: Point) -> bool:
        """Tell whether the attacker can be rated on a cell that is in the field's extent."""
        return keeps_its_centre_in_view(self._geometry, self._attacker, cell, self._own_view, self._budget)

    def _from_cells(self, start: int, opponent: Token) -> Iterator[_Answered]:
        """Yield the places to stand one by one. A cell is left out where it would be as a target's."""
        for row, end in _rows_from(self._rows, start):
            runs = () if self._extent == "all" else self._situations.on_row(row)
            kept = {cell for run in runs for cell in compress(run.cells, run.situations)}
            for place, cell in enumerate(row, end - len(row) + 1):
                can_stand = self._extent == "all" or (cell in kept and self._can_stand_on(cell))
                yield [cell], [self._from(cell, opponent) if can_stand else None], place

    def _answered_from(self, start: int) -> Iterator[_Answered]:
        if self._against:
            return self._from_cells(start, self._against)
        if start != self._resume_at:  # or else the last part's row goes on
            self._on_cells = _on_cells(self._situations, self._rows, start)
        return self._on_cells

    def part(self, start: int, steps: float) -> Json:
        """The cells from a place in their order on, for about so many steps. `resumeAt` tells that more follow."""
        cells, outcomes, stop_at = list[list[float]](), dict[Outcome, int](), self._budget.left - steps
        more: Json = {}
        causes: dict[int, list[Json]] = {}
        #: Most cells share one object with others, and its id is quicker to look up than its value.
        numbers, numbered = dict[int, int](), list[Situation]()

        def number_of(situation: Situation) -> int:
            outcome, own = self._rating_of(situation)
            causes[id(own)] = own
            numbered.append(situation)  # so that no other gets its id
            return numbers.setdefault(id(situation), outcomes.setdefault(outcome, len(outcomes)))

        with self._geometry.without_creatures(self._unseen):
            for places, situations, resume_at in self._answered_from(start):
                cells += [
                    [x, y, numbers[key] if (key := id(one)) in numbers else number_of(one)]
                    for (x, y), one in zip(places, situations, strict=True)
                    if one
                ]
                if self._budget.left < stop_at:
                    self._resume_at, more = resume_at, {"resumeAt": resume_at}
                    break
        ruleset = self._rules.ruleset
        more |= _where_causes_count(list(causes.values()))
        return {
            "ruleset": ruleset.name,
            "extends": ruleset.base,
            "warnings": [as_json(warning) for warning in self._rules.warnings],
            "cells": cells,
            "outcomes": [outcome.as_json() for outcome in outcomes],
        } | more
