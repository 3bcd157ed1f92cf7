"""Attacks of opportunity: where on its path a token provokes one."""

from collections.abc import Callable
from itertools import islice

from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import standing_on
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import Path
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import PATH_STEPS, TARGET_STEPS, Budget
from bridge.records.exposure import Opening
from bridge.records.results import OUT, TargetResult
from bridge.rules.base import AttackRules
from bridge.rules.tables import OpportunityTable
from bridge.scene.documents import Token


def _lets_it_strike(opening: Opening, table: OpportunityTable) -> bool:
    has_cover = opening.cover and opening.cover.level != "none" and opening.cover.corners != "creature"
    return opening.sees and not (table.stopped_by_cover and has_cover)


def provoked_at(
    path: Path, table: OpportunityTable, opening_at: Callable[[Point], Opening | None], *, has_moved_before: bool
) -> Point | None:
    """Return the last place from which a step provokes one enemy. `opening_at` gives None outside its reach."""
    if table.provoked_by == "nothing" or (table.free_step and path.is_within_a_cell and not has_moved_before):
        return None
    places = islice(path.backwards(), PATH_STEPS + 1)
    after = opening_at(next(places))
    for place in places:
        before = opening_at(place)
        if before and _lets_it_strike(before, table) and (not after or table.provoked_by == "movingInReach"):
            return place
        after = before
    return None


def is_out_of_reach(result: TargetResult) -> bool:
    return result.band == OUT or bool(result.sight and result.sight.why == "wall")


def where_it_provoked(
    geometry: SceneGeometry, attacker: Body, target: Token, rules: AttackRules, budget: Budget
) -> Token | None:
    """Return a target at the place of its trail where it gave this melee attack its opportunity, if it did."""
    if not rules.is_melee or target.disposition == attacker.token.disposition:
        return None
    body = geometry.body(target)
    centres = [(x + body.x - target.x, y + body.y - target.y) for x, y in target.trail]

    def opening_at(place: Point) -> Opening | None:
        budget.spend(TARGET_STEPS)
        moved = standing_on(geometry.grid, body, place)
        with geometry.supposing([moved]):
            situation, _ = measure_situation(geometry, attacker, geometry.body(moved), rules.measuring, budget)
        result = rules.rate(situation)
        return None if is_out_of_reach(result) else Opening(bool(result.sight and result.sight.seen), situation.cover)

    path = Path(geometry.grid, body, [*centres, (body.x, body.y)])
    place = provoked_at(path, rules.ruleset.table.opportunity, opening_at, has_moved_before=False)
    return standing_on(geometry.grid, body, place) if place else None
