"""Who sees the attacker: its target, and the enemies beside it."""

from bridge.geometry.attack.distance import are_adjacent, distance_between
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.inputs.limits import TARGET_STEPS
from bridge.records.conditions import CANNOT_ACT
from bridge.records.situation import MeasuringOptions, SenseRanges, Sight, Situation, is_within
from bridge.scene.documents import Token

_NO_THREAT = frozenset(("dead", "unconscious", "incapacitated", "burrow", "ethereal"))


def _can_threaten(token: Token, measuring: MeasuringOptions) -> bool:
    return _NO_THREAT.isdisjoint(token.statuses) and (not measuring.conditions or CANNOT_ACT.isdisjoint(token.statuses))


def _line_to_attacker(other: Body, attacker: Viewpoint) -> LineOfFire:
    """Return the line along which another token looks at the attacker, with that token's own senses."""
    measuring = attacker.measuring
    senses = measuring.senses_of(other.token.senses) if measuring.senses_of else SenseRanges()
    return LineOfFire(Viewpoint(attacker.geometry, other, measuring, attacker.budget, senses), attacker.body)


def line_back(line: LineOfFire) -> LineOfFire:
    """Return the line from the target of an open one. A target that shows only an edge sees past that wall too."""
    back = _line_to_attacker(line.target, line.viewpoint)
    back.is_open |= line.obstacle is not None
    return back


def _is_threat(other: Body, attacker: Viewpoint) -> bool:
    body, grid, measuring, budget = attacker.body, attacker.geometry.grid, attacker.measuring, attacker.budget
    if other.token.disposition * body.token.disposition != -1 or not _can_threaten(other.token, measuring):
        return False
    distance = distance_between(body, other, grid, measuring, budget)
    if not (is_within(distance, measuring.threat_reach) or are_adjacent(body, other, grid, budget)):
        return False
    budget.spend(TARGET_STEPS // 4)
    return sight_of(_line_to_attacker(other, attacker), attacker.lighting, distance)[0].seen


def _threats(line: LineOfFire, *, is_target_near_and_seeing: bool) -> tuple[str, ...]:
    """Return the ids of the enemies that threaten the attacker. Its target is an enemy unless it is on its side."""
    attacker, target = line.viewpoint, line.target.token
    if attacker.threats is None:
        near = line.geometry.fighters_near(attacker.body.box, line.measuring.threat_reach, line.budget)
        attacker.threats = [other.token.id for other in near if _is_threat(other, attacker)]
    threats = set(attacker.threats) - {target.id}
    is_enemy = not target.id or target.disposition != attacker.body.token.disposition
    if is_enemy and is_target_near_and_seeing and _can_threaten(target, line.measuring):
        threats.add(target.id)
    return tuple(sorted(threats))


def with_those_who_see(situation: Situation, line: LineOfFire) -> Situation:
    """Return a situation with how the target sees the attacker, and with the enemies that threaten the attacker."""
    distance, reach = situation.distance, line.measuring.threat_reach
    sight_back = sight_of(line_back(line), line.viewpoint.lighting, distance)[0] if line.is_open else Sight("wall")
    is_near = situation.is_adjacent or is_within(distance, reach)
    threats = _threats(line, is_target_near_and_seeing=is_near and sight_back.seen) if reach else ()
    return situation._replace(sight_back=sight_back, threats=threats)
