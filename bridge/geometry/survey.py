"""The situation between an attacker and a target, and whether the attacker can see a lamp."""

from bridge.geometry.bodies import Body
from bridge.geometry.corners import by_corners
from bridge.geometry.cover import cover_of
from bridge.geometry.distance import cells_between
from bridge.geometry.light import light_at
from bridge.geometry.rivalry import Rivalry
from bridge.geometry.world import World
from bridge.limits import Budget
from bridge.situation import Needs, Situation


def survey(world: World, attacker: Body, target: Body, needs: Needs, budget: Budget) -> Situation:
    grid = world.grid
    distance = cells_between(attacker, target, grid, needs.distance, needs.size, budget) * grid.distance
    situation = Situation(float(distance), light_at(world, target, needs, budget))
    if needs.cells:
        situation.cells = cells_between(attacker, target, grid, needs.distance, "cell", budget)
    if needs.cover:
        situation.cover = cover_of(world, attacker, target, budget)
        if needs.corner_rule is not None:
            situation.cover.corners = by_corners(world, attacker, target, needs.corner_rule, budget)
    return situation


def sees_source(world: World, attacker: Body, kind: str, name: str, budget: Budget) -> bool:
    source = world.sources[kind, name]
    eye, at = world.origin(attacker, "sight"), source.origin
    if eye.level and source.levels and eye.level not in source.levels:
        level = world.scene.levels.get(eye.level)
        if level is None or not set(source.levels) & set(level.visibility.levels):
            return False
    if world.obstacle(eye, at.x, at.y, at.z, budget):
        return False
    if not world.darknesses or source.emission.negative or name == attacker.token.id:
        return True
    return Rivalry(world, budget).stopper(source, eye.x, eye.y) is None  # darkness sources block sight
