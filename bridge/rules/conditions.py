"""The modifiers that a table's section `conditions` gives for statuses, movement and the others in a fight."""

from collections.abc import Callable, Iterable
from math import floor

from bridge.inputs.limits import COORDINATE
from bridge.inputs.units import EDGE
from bridge.records.conditions import Conditions, Status
from bridge.records.results import ConditionReason, Modifier, TargetResult
from bridge.records.situation import Situation, is_within
from bridge.rules.condition_table import ConditionsTable, MovementRow, Row


class ConditionRules:
    """A table put to one attack. A game that has exceptions overrides the methods that say what counts."""

    def __init__(
        self,
        table: ConditionsTable,
        situation: Situation,
        conditions: Conditions,
        length_of: Callable[[str], float],
        *,
        is_melee: bool,
    ) -> None:
        """`length_of` turns a distance of the table into scene units."""
        self.table, self.situation, self.conditions, self.is_melee = table, situation, conditions, is_melee
        self._length_of = length_of
        self._found: list[Modifier] = []
        self.is_near = situation.is_adjacent or bool(
            table.near_within and is_within(situation.distance, length_of(table.near_within))
        )

    def _add(self, kind: str, row: Row, reason: ConditionReason, times: int = 1) -> None:
        """Add a row's modifier, unless the row says nothing of this kind of attack."""
        cost, reason.case = row.cost_of(is_near=self.is_near, is_melee=self.is_melee)
        if cost.is_stated:
            reason.prevents = not cost.possible or None
            value = cost.modifier if times == 1 else max(-COORDINATE, min(cost.modifier * times, COORDINATE))
            self._found.append(Modifier(kind, value, reason, None if cost.roll_type == "normal" else cost.roll_type))

    def _add_statuses(self, side: str, rows: dict[Status, Row], statuses: Iterable[Status]) -> None:
        for status in statuses:
            if status in rows:
                self._add(side + status.title(), rows[status], ConditionReason(status))

    def attackers_statuses(self) -> Iterable[Status]:
        """Return those that count."""
        return self.conditions.attacker.statuses

    def targets_statuses(self) -> Iterable[Status]:
        """Return those that count."""
        return self.conditions.target.statuses

    def _holds(self, row: MovementRow, moved: float) -> bool:
        if row.under:
            return moved < self._length_of(row.under) - EDGE
        return not row.up_to or moved <= self._length_of(row.up_to) + EDGE

    def _add_movement(self, kind: str, rows: dict[str, MovementRow], moved: float) -> None:
        for name, row in rows.items():
            if self._holds(row, moved):
                if times := floor(moved / self._length_of(row.each) + EDGE) if row.each else 1:
                    self._add(kind, row, ConditionReason(row=name, moved=moved), times)
                return

    def flankers(self) -> tuple[str, ...]:
        return self.conditions.melee.flankers

    def modifiers(self) -> list[Modifier]:
        table, attacker, target = self.table, self.conditions.attacker, self.conditions.target
        self._found = []
        if attacker.statuses:
            self._add_statuses("attacker", table.attacker, self.attackers_statuses())
        if attacker.moved is not None:
            self._add_movement("attackerMoved", table.attacker_moved, attacker.moved)
        if target.statuses:
            self._add_statuses("target", table.target, self.targets_statuses())
        if target.moved is not None:
            self._add_movement("targetMoved", table.target_moved, target.moved)
        if self.is_melee and table.flanking and (flankers := self.flankers()):
            self._add("flanking", table.flanking, ConditionReason(creatures=list(flankers)))
        if not self.is_melee and table.into_melee and (fighting := self.conditions.melee.enemies):
            self._add("intoMelee", table.into_melee, ConditionReason(creatures=list(fighting)))
        return self._found


def add_conditions(result: TargetResult, modifiers: Iterable[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.effect:
            result.name_the_range_as_a_cause()
            result.critical = result.critical or modifier.effect == "criticalHit" or None
        result.add(modifier)
        if isinstance(modifier.reason, ConditionReason) and modifier.reason.prevents:
            result.possible = False
