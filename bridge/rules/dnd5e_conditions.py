"""The fifth edition's exceptions to the rows of its table of conditions. docs/dnd5e.md gives the rules."""

from collections.abc import Iterable, Iterator
from typing import Literal

from bridge.records.conditions import CANNOT_ACT, Combatant, Status
from bridge.records.results import ConditionReason, Modifier
from bridge.records.situation import Sight
from bridge.rules.conditions import ConditionRules

Edition = Literal["2014", "2024"]

_WITHOUT_SPEED = CANNOT_ACT | {"grappled", "restrained"}
#: What the map cannot know of a cause, or the table should be reminded of; by the modifier's kind.
_REMARKS = {
    "attackerFrightened": "ifFearInSight",
    "attackerGrappled": "unlessGrappler",
    "attackerHiding": "attackEndsIt",
}


def _with_implied(combatant: Combatant) -> list[Status]:
    """Return the statuses with prone for one who is unconscious, and without `incapacitated` beside its cause."""
    statuses = list(combatant.statuses)
    if "unconscious" in statuses and "prone" not in (*statuses, *combatant.immunities):
        statuses.append("prone")
    if "incapacitated" in statuses and len(CANNOT_ACT.intersection(statuses)) > 1:
        statuses.remove("incapacitated")
    return statuses


def is_hidden(combatant: Combatant, edition: Edition) -> bool:
    """Tell whether one who is hiding counts as unseen. In 2024 that is as good as invisible, and no better."""
    return "hiding" in combatant.statuses and (edition == "2014" or not combatant.is_found_hiding)


class Dnd5eConditions(ConditionRules):
    edition: Edition = "2014"

    def _counts_for_either(self, status: Status, combatant: Combatant, how_it_is_seen: Sight | None) -> bool:
        """Tell whether being invisible or hiding is a cause of its own. One who is unseen has a cause already."""
        if status == "invisible":
            return how_it_is_seen is None or (how_it_is_seen.seen and self.edition == "2014")
        return status != "hiding" or is_hidden(combatant, self.edition)

    def attackers_statuses(self) -> Iterator[Status]:
        attacker, situation = self.conditions.attacker, self.situation
        exceptions: dict[Status, bool] = {"grappled": self.edition == "2014", "blind": situation.sight_back is not None}
        for status in _with_implied(attacker):
            if not exceptions.get(status) and self._counts_for_either(status, attacker, situation.sight_back):
                yield status

    def targets_statuses(self) -> Iterator[Status]:
        target, back = self.conditions.target, self.situation.sight_back
        sees_the_attacker = bool(back and back.seen) and not is_hidden(self.conditions.attacker, self.edition)
        can_dodge = sees_the_attacker and _WITHOUT_SPEED.isdisjoint(target.statuses)
        for status in _with_implied(target):
            if (can_dodge or status != "dodging") and self._counts_for_either(status, target, self.situation.sight):
                yield status

    def flankers(self) -> tuple[str, ...]:
        sight = self.situation.sight
        sees_the_target = sight and sight.seen and not is_hidden(self.conditions.target, self.edition)
        can_flank = sees_the_target and CANNOT_ACT.isdisjoint(self.conditions.attacker.statuses)
        return super().flankers() if can_flank else ()

    def modifiers(self) -> list[Modifier]:
        """Return the table's modifiers with their remarks.

        A target that can reach its grappled attacker is most often the grappler, so that cause is only offered.
        """
        modifiers = super().modifiers()
        for modifier in modifiers:
            if isinstance(reason := modifier.reason, ConditionReason):
                is_seen_anyway = reason.status == "invisible" and self.situation.sight_back
                reason.remark = "evenIfSeen" if is_seen_anyway else _REMARKS.get(modifier.kind)
            if modifier.kind == "attackerGrappled" and self.conditions.is_in_targets_reach:
                offered = modifier.effect if modifier.effect in ("advantage", "disadvantage") else None
                modifier.effect, modifier.offers = None, offered
        return modifiers

    def critical_hit(self, against: Iterable[Status]) -> Iterator[Modifier]:
        """Yield a modifier if the target has one of some statuses, and is near enough for any hit to be critical."""
        status = next((status for status in against if status in self.conditions.target.statuses), None)
        if status and self.is_near:
            yield Modifier("targetHelpless", 0, ConditionReason(status), "criticalHit")
