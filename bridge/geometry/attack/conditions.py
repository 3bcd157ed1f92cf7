"""Reads from the tokens of an attack what the option `conditions` asks for."""

from bridge.geometry.attack.distance import reaches
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.melee import melee_at
from bridge.geometry.attack.sight import would_find_invisible
from bridge.geometry.attack.threats import line_back
from bridge.records.conditions import Combatant, Conditions, Melee
from bridge.records.evidence import Lighting
from bridge.scene.documents import Token

_NO_MELEE = Melee()


def _combatant(token: Token, is_found_hiding: bool) -> Combatant:
    return Combatant(token.statuses, token.immunities, token.moved, token.size_class, is_found_hiding)


def conditions_on(line: LineOfFire, lighting: Lighting, distance: float) -> Conditions:
    attacker, target, measuring = line.viewer.token, line.target.token, line.measuring
    is_target_found = "hiding" in target.statuses and would_find_invisible(line, distance)
    is_attacker_found = (
        "hiding" in attacker.statuses and line.is_open and would_find_invisible(line_back(line), distance)
    )
    is_in_targets_reach = "grappled" in attacker.statuses and reaches(
        line.target, line.viewer, target.reach or 0, line.geometry.grid, measuring.distance, line.budget
    )
    return Conditions(
        _combatant(attacker, is_attacker_found),
        _combatant(target, is_target_found),
        melee_at(line, lighting) if measuring.asks_for_melee else _NO_MELEE,
        is_in_targets_reach,
    )
