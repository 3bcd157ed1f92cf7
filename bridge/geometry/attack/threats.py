"""Who sees the attacker: its target, and the enemies beside it."""

from bridge.geometry.attack.distance import are_adjacent, distance_between
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.records.situation import MeasuringOptions, Sight, Situation, is_within

_CANNOT_ACT = frozenset(("dead", "unconscious", "incapacitated", "burrow", "ethereal"))


def _sight_of_attacker(other: Body, attacker: Viewpoint, distance: float, *, peers_out: bool = False) -> Sight:
    """Return how another token sees the attacker, with that token's own senses.

    One that `peers_out` shows only an edge past a wall, and sees past that wall too.
    """
    measuring = attacker.measuring
    assert measuring.senses_of
    viewpoint = Viewpoint(attacker.geometry, other, measuring, attacker.budget, measuring.senses_of(other.token.senses))
    line = LineOfFire(viewpoint, attacker.body)
    line.is_open |= peers_out
    return sight_of(line, attacker.lighting, distance)[0]


def possible_threats(geometry: SceneGeometry, box: Box, measuring: MeasuringOptions, budget: Budget) -> list[Body]:
    """At least the creatures that are near enough to threaten one in a box."""
    margin = measuring.threat_reach * geometry.pixels_per_unit + geometry.grid.size
    wider = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    return [*geometry.creatures.within(wider, budget), *geometry.prone.within(wider, budget)]


def _is_threat(other: Body, attacker: Viewpoint) -> bool:
    body, grid, measuring, budget = attacker.body, attacker.geometry.grid, attacker.measuring, attacker.budget
    if other.token.disposition * body.token.disposition != -1 or not _CANNOT_ACT.isdisjoint(other.token.statuses):
        return False
    distance = distance_between(body, other, grid, measuring, budget)
    if not (is_within(distance, measuring.threat_reach) or are_adjacent(body, other, grid, budget)):
        return False
    budget.spend(TARGET_STEPS // 4)
    return _sight_of_attacker(other, attacker, distance).seen


def _threats(line: LineOfFire, *, is_target_near_and_seeing: bool) -> tuple[str, ...]:
    """Return the ids of the enemies that threaten the attacker. Its target is an enemy unless it is on its side."""
    attacker, target = line.viewpoint, line.target.token
    if attacker.threats is None:
        near = possible_threats(line.geometry, attacker.body.box, line.measuring, line.budget)
        attacker.threats = [other.token.id for other in near if _is_threat(other, attacker)]
    threats = set(attacker.threats) - {target.id}
    is_enemy = not target.id or target.disposition != attacker.body.token.disposition
    if is_enemy and is_target_near_and_seeing and _CANNOT_ACT.isdisjoint(target.statuses):
        threats.add(target.id)
    return tuple(sorted(threats))


def with_those_who_see(situation: Situation, line: LineOfFire) -> Situation:
    """Return a situation with how the target sees the attacker, and with the enemies that threaten the attacker."""
    distance, reach = situation.distance, line.measuring.threat_reach
    sight_back = Sight("wall")
    if line.is_open:
        sight_back = _sight_of_attacker(line.target, line.viewpoint, distance, peers_out=line.obstacle is not None)
    is_near = situation.is_adjacent or is_within(distance, reach)
    threats = _threats(line, is_target_near_and_seeing=is_near and sight_back.seen) if reach else ()
    return situation._replace(sight_back=sight_back, threats=threats)
