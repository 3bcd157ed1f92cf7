"""The modifiers that a table's section `conditions` gives for statuses, movement and the others in a fight."""

from collections.abc import Callable, Iterable, Iterator
from math import floor

from bridge.inputs.limits import COORDINATE
from bridge.inputs.units import EDGE
from bridge.records.conditions import Conditions, Status
from bridge.records.results import ConditionReason, Modifier, TargetResult
from bridge.records.situation import Situation, is_within
from bridge.rules.condition_table import ConditionsTable, MovementRow, Row


class ConditionRules:
    """A table put to one attack. A game that has exceptions overrides the methods that yield modifiers."""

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
        self.is_near = situation.is_adjacent or bool(
            table.near_within and is_within(situation.distance, length_of(table.near_within))
        )

    def modifier(self, kind: str, row: Row | None, reason: ConditionReason, times: int = 1) -> Iterator[Modifier]:
        """Yield a row's modifier, unless the row says nothing of this kind of attack."""
        if row is None:
            return
        cost, reason.case = row.cost_of(is_near=self.is_near, is_melee=self.is_melee)
        effect = None if cost.roll_type == "normal" else cost.roll_type
        reason.prevents = not cost.possible or None
        if effect or reason.prevents or "modifier" in cost.model_fields_set:
            yield Modifier(kind, int(max(-COORDINATE, min(cost.modifier * times, COORDINATE))), reason, effect)

    def _by_status(self, side: str, rows: dict[Status, Row], statuses: Iterable[Status]) -> Iterator[Modifier]:
        for status in statuses:
            yield from self.modifier(side + status.title(), rows.get(status), ConditionReason(status))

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

    def _by_movement(self, kind: str, rows: dict[str, MovementRow], moved: float) -> Iterable[Modifier]:
        for name, row in rows.items():
            if self._holds(row, moved):
                times = floor(moved / self._length_of(row.each) + EDGE) if row.each else 1
                return self.modifier(kind, row, ConditionReason(row=name, moved=moved), times) if times else ()
        return ()

    def in_melee_with_the_target(self) -> tuple[str, ...]:
        """Return the ids of those for whom this is a shot into melee."""
        return self.conditions.melee.enemies

    def flankers(self) -> tuple[str, ...]:
        return self.conditions.melee.flankers

    def by_others(self) -> Iterator[Modifier]:
        table = self.table
        if self.is_melee and (flankers := self.flankers()):
            yield from self.modifier("flanking", table.flanking, ConditionReason(creatures=list(flankers)))
        if not self.is_melee and (fighting := self.in_melee_with_the_target()):
            yield from self.modifier("intoMelee", table.into_melee, ConditionReason(creatures=list(fighting)))

    def modifiers(self) -> Iterator[Modifier]:
        table, attacker, target = self.table, self.conditions.attacker, self.conditions.target
        if attacker.statuses:
            yield from self._by_status("attacker", table.attacker, self.attackers_statuses())
        if attacker.moved is not None:
            yield from self._by_movement("attackerMoved", table.attacker_moved, attacker.moved)
        if target.statuses:
            yield from self._by_status("target", table.target, self.targets_statuses())
        if target.moved is not None:
            yield from self._by_movement("targetMoved", table.target_moved, target.moved)
        yield from self.by_others()


def add_conditions(result: TargetResult, modifiers: Iterable[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.effect:
            result.name_the_range_as_a_cause()
        result.add(modifier)
        result.possible &= not (isinstance(modifier.reason, ConditionReason) and modifier.reason.prevents)
        result.critical = result.critical or modifier.effect == "criticalHit" or None
