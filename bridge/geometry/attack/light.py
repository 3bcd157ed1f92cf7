"""The light at a target: the darkness there, the global light, and the strongest source that reaches it."""

from collections.abc import Iterable, Sequence
from math import hypot

from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.regions import floors_between
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import BRIGHT, Source
from bridge.geometry.indexed.walls import as_obstacle
from bridge.inputs.limits import Budget
from bridge.records.evidence import BlockedLamp, Lamp, Lighting, Obstacle
from bridge.records.situation import Light, MeasuringOptions, Strongest

DARKNESS = BRIGHT + 1
STRENGTHS: tuple[Strongest, ...] = ("none", "dim", "bright", "darkness")


def is_unbounded(geometry: SceneGeometry, source: Source) -> bool:
    """Whether it is a column whatever the option says, and passes through floors."""
    return source.emission.negative or (source.emission.priority > 0 and geometry.scene.foundry >= 14)


def shows_on(geometry: SceneGeometry, source: Source, level: str, height: float) -> bool:
    """Whether a source counts for a target on this level."""
    if not level or not source.levels or level in source.levels:
        return True
    own_level = geometry.scene.levels.get(level)
    if own_level and any(level_id in own_level.visibility.levels for level_id in source.levels):
        return True
    # Nobody chooses the levels of a carried light, so where floors are drawn, their holes decide.
    is_carried_light = source.kind == "token" and not source.emission.negative
    return is_carried_light and bool(floors_between(geometry.regions.with_floors, source.origin, height, level))


def lamp_of(source: Source) -> Lamp:
    return Lamp(source.kind, source.id, source.name)


def counts_for(geometry: SceneGeometry, source: Source, target: Body) -> bool:
    """Tell whether a source is on, and counts at a target's height and on its level."""
    if not (source.is_on(geometry.scene.settings.environment.darkness_level) and source.serves(target.feet)):
        return False
    return not source.levels or shows_on(geometry, source, target.level, target.middle)


def rise_from(geometry: SceneGeometry, source: Source, target: Body) -> float:
    """Return the pixels between the heights of a source and a target, as far as they count for its reach."""
    return 0 if is_unbounded(geometry, source) else source.rise_to(target.feet) * geometry.pixels_per_unit


def strength_at(source: Source, x: float, y: float, rise: float, measuring: MeasuringOptions) -> int:
    """Return what a source gives a point with nothing in the way, as a place in `STRENGTHS`."""
    if source.emission.negative:
        return source.strength(x, y) and DARKNESS
    return source.strength(x, y, rise, measuring.light_shape, measuring.light_reach)


def _in_reach(
    geometry: SceneGeometry, target: Body, nearby: Iterable[Source], measuring: MeasuringOptions
) -> Sequence[tuple[int, float, str, str, Source]]:
    """Return what would reach the target with nothing in the way: the strongest first, then the nearest.

    Each begins with its strength, negated.
    """
    x, y, ranked, factor = target.x, target.y, [], measuring.light_reach
    for source in nearby:
        origin = source.origin
        if (away := hypot(x - origin.x, y - origin.y)) > source.reach * factor + 1:
            continue
        strength = strength_at(source, x, y, rise_from(geometry, source, target), measuring)
        if strength and counts_for(geometry, source, target):
            ranked.append((-strength, away, source.kind, source.id, source))
    ranked.sort()
    return ranked


def _gloom_across(geometry: SceneGeometry, source: Source, target: Body, budget: Budget) -> Obstacle | None:
    """Return a region that is marked as darkness and lies between a lamp and the target, if there is one."""
    origin = source.origin
    found = [
        region.document.id
        for region in geometry.regions.with_gloom.near((origin.x, origin.y, target.x, target.y), 0, budget)
        if region.is_on(target.level)
        and geometry.lies_across(region, origin, (target.x, target.y, target.middle), budget)
    ]
    return Obstacle("darkness", region=min(found)) if found else None


def gloom_at(geometry: SceneGeometry, target: Body, budget: Budget) -> str | None:
    """Return the id of a region that is marked as darkness and holds the target, if there is one."""
    found = (
        region.document.id
        for region in geometry.regions.with_gloom.at(target.x, target.y, budget)
        if region.spans(target.middle, target.level)
        and region.covers(target.x, target.y, budget)
        and geometry.fills(region, [(target.x, target.y, target.middle)], budget)
    )
    return min(found, default=None)


def _obstacle(
    geometry: SceneGeometry, source: Source, target: Body, priority: LightPriority | None, budget: Budget
) -> Obstacle | None:
    if source.walls and (stopped := geometry.walls.stop(source.origin, target.x, target.y, target.middle, budget)):
        return as_obstacle(stopped[1])
    return obstacle_besides_walls(geometry, source, target, priority, budget)


def obstacle_besides_walls(
    geometry: SceneGeometry, source: Source, target: Body, priority: LightPriority | None, budget: Budget
) -> Obstacle | None:
    """Return the floor or the darkness that keeps a source from a target. `priority` is for a scene with darkness."""
    if geometry.regions.with_floors.by_id and source.walls and not is_unbounded(geometry, source):
        floor = geometry.floor_across(source.origin, target.x, target.y, target.middle, target.level, budget)
        if floor:
            return floor
    if priority and (rival := priority.stopper(source, target.x, target.y)):
        return Obstacle("darkness", darkness=lamp_of(rival))
    if geometry.regions.with_gloom.by_id and not is_unbounded(geometry, source):
        return _gloom_across(geometry, source, target, budget)
    return None


def darkness_at(geometry: SceneGeometry, target: Body, budget: Budget) -> tuple[float, str | None]:
    """Return the darkness at a target's centre, and the id of the region that gives it, if one does."""
    darkness, regions = geometry.scene.settings.environment.darkness_level, geometry.regions
    local = regions.darkness_at(target.x, target.y, target.feet, target.level, darkness, budget)
    return local or (darkness, None)


def light_at(geometry: SceneGeometry, target: Body, measuring: MeasuringOptions, budget: Budget) -> Lighting:
    """Return the light at a target's centre, with the lamp that gives it and the best one that is stopped."""
    nearby = geometry.source_index.at(target.x, target.y) if measuring.light_reach == 1 else geometry.sources.values()
    darkness, region = darkness_at(geometry, target, budget)
    global_light = geometry.scene.settings.environment.global_light.at(darkness)
    if geometry.regions.with_gloom.by_id and (gloom := gloom_at(geometry, target, budget)):
        return Lighting(Light(darkness, "darkness", global_light), region=gloom)

    budget.spend(len(nearby))
    priority = LightPriority(geometry, budget) if geometry.darknesses else None
    strongest: Strongest = "none"
    lamp = blocked = None
    for weakness, _, _, _, source in _in_reach(geometry, target, nearby, measuring):
        obstacle = _obstacle(geometry, source, target, priority, budget)
        if obstacle is None:
            strongest, lamp = STRENGTHS[-weakness], lamp_of(source)
            break
        if blocked is None and -weakness != DARKNESS:
            blocked = BlockedLamp(lamp_of(source), STRENGTHS[-weakness], obstacle)
    light = Light(darkness, strongest, global_light)
    return Lighting(light, lamp, region, blocked if blocked and blocked.source != strongest else None)
