"""The situation between an attacker and a target, and whether the attacker can see a lamp or another token."""

from dataclasses import replace

from bridge.geometry.attack.cover import cover_of
from bridge.geometry.attack.distance import cells_between
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.line_of_fire import LineOfFire, Viewpoint
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.threats import look_back
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import crosses
from bridge.inputs.limits import Budget
from bridge.records.situation import Light, MeasuringOptions, Situation

_FRIENDLY = 1


def _is_friend(body: Body, attacker: Body) -> bool:
    """Tokens of one disposition are on one side. An invisible one is known only to the players' side."""
    token = body.token
    is_known = token.disposition == _FRIENDLY or "invisible" not in token.statuses
    return token.disposition == attacker.token.disposition and is_known


def measure_situation(
    geometry: SceneGeometry, attacker: Body, target: Body, measuring: MeasuringOptions, budget: Budget
) -> Situation:
    """Distance, light and sight, and whatever else the ruleset needs."""
    line = LineOfFire(Viewpoint(geometry, attacker), target, measuring, budget)
    return situation_on(line, light_at(geometry, target, measuring, budget))


def situation_on(line: LineOfFire, light: Light) -> Situation:
    """The same, where the line and the light at the target are known."""
    grid, attacker, target, measuring, budget = (
        line.geometry.grid,
        line.attacker,
        line.target,
        line.measuring,
        line.budget,
    )
    distance = float(cells_between(attacker, target, grid, measuring.distance, measuring.size, budget) * grid.distance)
    situation = Situation(distance, light, sight_of(line, light, distance), cover_of(line))
    situation.friend_in_line = line.is_open and any(_is_friend(body, attacker) for body in line.creatures)
    situation.target_size = max(target.token.width, target.token.height)
    if measuring.cells:
        situation.cells = cells_between(attacker, target, grid, measuring.distance, "cell", budget)
    if measuring.senses_of:
        look_back(line, situation)
    return situation


def _is_behind_mark(geometry: SceneGeometry, attacker: Body, other: Body, budget: Budget) -> bool:
    """A wall that hides something in Foundry hides it from a player, however the GM marked it."""
    eye = geometry.origin(attacker, "sight")
    line = eye.x, eye.y, other.x, other.y
    is_past_mark = any(crosses(wall, line) for wall in geometry.walls.marked.near(line, 0, budget))
    return bool(is_past_mark and geometry.walls.stop(eye, other.x, other.y, other.middle, budget))


def is_in_view(line: LineOfFire, situation: Situation) -> bool:
    """Whether the attacker has a line of sight to the target's place, lit or not."""
    is_veiled = situation.sight is None or situation.sight.why in ("blind", "darkness", "smoke")
    if is_veiled or not line.is_open:
        return False
    return not _is_behind_mark(line.geometry, line.attacker, line.target, line.budget)


def can_see_token(
    geometry: SceneGeometry, attacker: Body, other: Body, measuring: MeasuringOptions, budget: Budget
) -> bool:
    """For a token that is not the target."""
    for_sight_alone = replace(measuring, cover=False, creature_cover=None, senses_of=None)
    sight = measure_situation(geometry, attacker, other, for_sight_alone, budget).sight
    if sight is None or sight.why == "detection":
        return sight is not None
    return sight.seen and not _is_behind_mark(geometry, attacker, other, budget)


def can_see_source(geometry: SceneGeometry, attacker: Body, kind: str, source_id: str, budget: Budget) -> bool:
    """Whether the attacker has a line of sight to a placed or carried light."""
    if "blind" in attacker.token.statuses:
        return False
    source = geometry.sources[kind, source_id]
    eye, at = geometry.origin(attacker, "sight"), source.origin
    if eye.level and source.levels and eye.level not in source.levels:
        level = geometry.scene.levels.get(eye.level)
        if level is None or not set(source.levels) & set(level.visibility.levels):
            return False
    if geometry.obstacle(eye, at.x, at.y, at.z, at.level, budget):
        return False
    if not geometry.darknesses or source.emission.negative or source_id == attacker.token.id:
        return True
    return LightPriority(geometry, budget).stopper(source, eye.x, eye.y) is None  # darkness sources block sight
