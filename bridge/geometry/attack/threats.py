"""Who sees the attacker: its target, and the enemies beside it."""

from bridge.geometry.attack.distance import are_adjacent, cells_between
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.line_of_sight import Look
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.records.situation import MeasuringOptions, Sight, Situation, is_within

_CANNOT_ACT = frozenset(("dead", "unconscious", "incapacitated"))


def _sight_from(other: Body, line: LineOfFire, distance: float) -> Sight:
    """One ray from eye to eye. A target that shows only an edge past a wall sees the attacker past it too."""
    geometry, viewpoint, attacker, measuring, budget = (
        line.geometry,
        line.viewpoint,
        line.attacker,
        line.measuring,
        line.budget,
    )
    assert measuring.senses_of
    eye, centre = geometry.origin(other, "sight"), [(attacker.x, attacker.y)]
    eye.past_marks = True
    obstacle = geometry.obstacle(eye, attacker.x, attacker.y, attacker.eye, attacker.level, budget)
    is_open = not obstacle or (other is line.target and line.obstacle is not None)
    senses, open_cells = measuring.senses_of(other.token.senses), [] if obstacle else centre
    viewpoint.light = viewpoint.light or light_at(geometry, attacker, measuring, budget)
    look = Look(geometry, other, eye, senses, attacker, measuring, budget, obstacle, centre, open_cells, is_open)
    return sight_of(look, viewpoint.light, distance)


def possible_threats(geometry: SceneGeometry, box: Box, measuring: MeasuringOptions, budget: Budget) -> list[Body]:
    """At least the creatures that are near enough to threaten one in a box."""
    margin = measuring.threat_reach * geometry.pixels_per_unit + geometry.grid.size
    wider = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    return [*geometry.creatures.within(wider, budget), *geometry.prone.within(wider, budget)]


def _is_threat(other: Body, line: LineOfFire) -> bool:
    attacker, grid, measuring, budget = line.attacker, line.geometry.grid, line.measuring, line.budget
    if other.token.disposition * attacker.token.disposition != -1 or not _CANNOT_ACT.isdisjoint(other.token.statuses):
        return False
    distance = cells_between(attacker, other, grid, measuring.distance, measuring.size, budget) * grid.distance
    if not (is_within(distance, measuring.threat_reach) or are_adjacent(attacker, other, grid, budget)):
        return False
    budget.spend(TARGET_STEPS // 4)
    return _sight_from(other, line, distance).seen


def _is_target_a_threat(line: LineOfFire, situation: Situation) -> bool:
    """Whoever is attacked is an enemy, unless it is a token of the attacker's own side."""
    token = line.target.token
    is_enemy = not token.id or token.disposition != line.attacker.token.disposition
    is_near = situation.is_adjacent or is_within(situation.distance, line.measuring.threat_reach)
    sees = situation.sight_back is not None and situation.sight_back.seen
    return is_enemy and is_near and sees and _CANNOT_ACT.isdisjoint(token.statuses)


def look_back(line: LineOfFire, situation: Situation) -> None:
    """Add to a situation how the target sees the attacker, and which enemies threaten the attacker."""
    geometry, viewpoint, measuring, budget = line.geometry, line.viewpoint, line.measuring, line.budget
    situation.is_adjacent = are_adjacent(line.attacker, line.target, geometry.grid, budget)
    situation.sight_back = _sight_from(line.target, line, situation.distance) if line.is_open else Sight("wall")
    if not measuring.threat_reach:
        return
    if viewpoint.threats is None:
        near = possible_threats(geometry, line.attacker.box, measuring, budget)
        viewpoint.threats = [other.token.id for other in near if _is_threat(other, line)]
    others = {token_id for token_id in viewpoint.threats if token_id != line.target.token.id}
    situation.threats = sorted(others | {line.target.token.id} if _is_target_a_threat(line, situation) else others)
