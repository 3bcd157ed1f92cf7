"""The situation between an attacker and a target, and whether the attacker can see a lamp or another token."""

from collections.abc import Callable

from bridge.geometry.attack.conditions import conditions_on
from bridge.geometry.attack.cover import cover_of
from bridge.geometry.attack.distance import are_adjacent, cells_between, distance_between, reaches
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.obstacles import MARKED_WALLS, is_friend
from bridge.geometry.attack.senses import feels_tremor, is_within_vision_range
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.threats import with_those_who_see
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import TOUCH, crosses
from bridge.inputs.limits import Budget
from bridge.records.evidence import Evidence, Lighting
from bridge.records.situation import MeasuringOptions, Situation


def measure_situation(
    geometry: SceneGeometry, attacker: Body, target: Body, measuring: MeasuringOptions, budget: Budget
) -> tuple[Situation, Evidence]:
    """Measure distance, light and sight, and whatever else the ruleset needs. Either body may be a point."""
    line = LineOfFire(Viewpoint(geometry, attacker, measuring, budget), target)
    return situation_on(line, light_at(geometry, target, measuring, budget))


def situation_on(line: LineOfFire, lighting: Lighting) -> tuple[Situation, Evidence]:
    """Measure the same, where the line and the light at the target are known."""
    attacker, target, measuring = line.viewer, line.target, line.measuring
    grid, budget = line.geometry.grid, line.budget
    distance = distance_between(attacker, target, grid, measuring, budget)
    sight, hidden_by = sight_of(line, lighting, distance)
    cover, cover_sources = cover_of(line)
    friend_in_line = line.is_open and any(is_friend(body, attacker) for body in line.creatures)
    cells = cells_between(attacker, target, grid, measuring.distance, "cell", budget) if measuring.cells else None
    reach = measuring.melee_reach
    situation = Situation(
        distance,
        lighting.light,
        sight,
        cover,
        friend_in_line,
        cells,
        target_size=max(target.token.width, target.token.height),
        is_adjacent=measuring.asks_adjacency and are_adjacent(attacker, target, grid, budget),
        is_in_reach=None if reach is None else reaches(attacker, target, reach, grid, measuring.distance, budget),
        conditions=conditions_on(line, lighting, distance) if measuring.conditions else None,
    )
    if measuring.senses_of:
        situation = with_those_who_see(situation, line)
    return situation, Evidence(lighting, hidden_by, cover_sources)


def is_behind_mark(line: LineOfFire) -> bool:
    """Tell whether a marked wall hides the target in Foundry. It then hides it from a player, whatever the mark."""
    target, between = line.target, line.between_centres
    if not any(crosses(wall, between) for wall in MARKED_WALLS.near(line.viewpoint, target, between)):
        return False
    eye = line.geometry.origin(line.viewer, "sight")
    return line.geometry.walls.stop(eye, target.x, target.y, target.middle, line.budget) is not None


def shows_its_centre(line: LineOfFire) -> bool:
    """Tell whether the viewer sees the place whose light counts for the target, if only over a low wall.

    A centre on a wall is reached by the lamps of both sides, so it would tell of the room beyond.
    """
    geometry, target, budget = line.geometry, line.target, line.budget
    if line.obstacle and geometry.obstacle(line.eye, target.x, target.y, target.head - TOUCH, target.level, budget):
        return False
    eye = geometry.origin(line.viewer, "sight")  # which no marked wall lets pass
    return not geometry.walls.ends_the_view_at(eye, target.x, target.y, target.middle, budget)


def is_in_view(line: LineOfFire, situation: Situation) -> bool:
    """Tell whether the viewer has a line of sight to the target's place, lit or not."""
    is_veiled = situation.sight is None or situation.sight.why in ("burrow", "blind", "darkness", "smoke")
    return line.is_open and not is_veiled and shows_its_centre(line) and not is_behind_mark(line)


def foundry_shows(viewpoint: Viewpoint, other: Body, rules_see: Callable[[Situation], bool]) -> bool:
    """Tell whether a token's player is shown another token.

    That is more than the token sees: its plain vision range and tremor count too. `rules_see` is asked about a token
    in the dark, since a game may have its own gift for that.
    """
    line, geometry, budget = LineOfFire(viewpoint, other), viewpoint.geometry, viewpoint.budget
    distance = distance_between(line.viewer, other, geometry.grid, line.measuring, budget)
    lighting = light_at(geometry, other, line.measuring, budget)
    sight = sight_of(line, lighting, distance)[0]
    if sight.why == "detection" or feels_tremor(line):
        return True
    is_shown_in_the_dark = sight.why == "unlit" and (
        is_within_vision_range(line) or rules_see(Situation(distance, lighting.light, sight))
    )
    return (sight.seen or is_shown_in_the_dark) and not is_behind_mark(line)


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
