"""Who else is fighting the target: its enemies and the attacker's allies beside it, and those who flank it."""

from bridge.geometry.attack.distance import are_adjacent, cells_between, reaches
from bridge.geometry.attack.flanking import are_on_opposite_sides
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.limits import TARGET_STEPS
from bridge.records.conditions import CANNOT_ACT, Melee
from bridge.records.evidence import Lighting
from bridge.records.situation import MeasuringOptions, SenseRanges, is_within

_SECRET = -2


def melee_radius(geometry: SceneGeometry, measuring: MeasuringOptions) -> float:
    """Return how far from a target, in scene units, one who is no neighbour of it can still be in melee with it."""
    return max(measuring.beside or 0, geometry.longest_reach if measuring.flanking == "inReach" else 0)


class _Fight:
    """The fight around one target."""

    def __init__(self, line: LineOfFire, lighting: Lighting) -> None:
        self._line, self._lighting, self._target = line, lighting, line.target
        self._grid, self._measuring, self._budget = line.geometry.grid, line.measuring, line.budget

    def _distance(self, a: Body, b: Body) -> float:
        return cells_between(a, b, self._grid, self._measuring.distance, "cell", self._budget) * self._grid.distance

    def _line_from(self, other: Body) -> LineOfFire:
        self._budget.spend(TARGET_STEPS // 4)
        senses_of = self._measuring.senses_of
        senses = senses_of(other.token.senses) if senses_of else SenseRanges()
        return LineOfFire(Viewpoint(self._line.geometry, other, self._measuring, self._budget, senses), self._target)

    def _has_a_way(self, other: Body) -> bool:
        """Tell whether no wall or floor wholly parts a token from the target. Mostly, one ray shows that."""
        geometry, target = self._line.geometry, self._target
        eye = geometry.origin(other, "sight")
        is_clear = not geometry.obstacle(eye, target.x, target.y, target.middle, target.level, self._budget)
        return is_clear or self._line_from(other).is_open

    def _is_near(self, other: Body) -> bool:
        if are_adjacent(other, self._target, self._grid, self._budget):
            return True
        return bool(near := self._measuring.beside) and is_within(self._distance(other, self._target), near or 0)

    def is_beside(self, other: Body) -> bool:
        """Tell whether a token is near enough to the target to fight it, with no wall between them."""
        return self._is_near(other) and self._has_a_way(other)

    def _threatens(self, ally: Body) -> bool:
        target, reach = self._target, ally.token.reach
        if self._measuring.flanking == "inReach":
            is_in_reach = reaches(ally, target, reach or 0, self._grid, self._measuring.distance, self._budget)
            return reach != 0 and is_in_reach and self._has_a_way(ally)
        if not (self._is_near(self._line.viewer) and self._is_near(ally)):
            return False
        line = self._line_from(ally)
        return line.is_open and sight_of(line, self._lighting, self._distance(ally, target))[0].seen

    def flanks(self, ally: Body) -> bool:
        attacker = self._line.viewer
        return self._threatens(ally) and are_on_opposite_sides(attacker, ally, self._target, self._grid, self._budget)

    def clearance(self, allies: list[Body]) -> float:
        if len(self._line.cells) == 1 or not allies:
            return 0
        parts = [target_at(self._line.geometry, self._target, x, y) for x, y in self._line.cells]
        self._budget.spend(len(parts) * len(allies))
        return max(min(self._distance(part, ally) for ally in allies) for part in parts)


def _those_who_might_fight(line: LineOfFire) -> list[Body]:
    """Return the others who can act and whose boxes are near enough to the target's."""
    geometry, target = line.geometry, line.target
    radius = melee_radius(geometry, line.measuring)
    gap, both = radius * geometry.pixels_per_unit + geometry.grid.size, (line.viewer.token.id, target.token.id)
    return [
        other
        for other in geometry.fighters_near(target.box, radius, line.budget)
        if other.token.id not in both
        and abs(other.x - target.x) <= (other.width + target.width) / 2 + gap
        and abs(other.y - target.y) <= (other.height + target.height) / 2 + gap
        and CANNOT_ACT.isdisjoint(other.token.statuses)
    ]


def melee_at(line: LineOfFire, lighting: Lighting) -> Melee:
    """Return who is in melee with the target. One that is secret or not on the scene is the attacker's enemy."""
    if not (others := _those_who_might_fight(line)):
        return Melee()
    fight, measuring, target = _Fight(line, lighting), line.measuring, line.target.token
    own_side = line.viewer.token.disposition
    against_the_target = -target.disposition if target.id and target.disposition != _SECRET else own_side
    enemies, allies, flankers = [], [], []
    for other in sorted(others, key=lambda body: body.token.id):
        side = other.token.disposition
        is_ally, is_enemy = side == own_side, side == against_the_target != 0
        if (is_ally or is_enemy) and measuring.beside is not None and fight.is_beside(other):
            if is_enemy:
                enemies.append(other.token.id)
            if is_ally:
                allies.append(other)
        if is_ally and measuring.flanking and fight.flanks(other):
            flankers.append(other.token.id)
    return Melee(tuple(enemies), tuple(ally.token.id for ally in allies), tuple(flankers), fight.clearance(allies))
