"""Attacks of opportunity: where on its path a token provokes one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import TypeVar

from bridge.geometry.attack.measure import measure_situation
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import standing_on
from bridge.geometry.indexed.grid import Grid
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import Path
from bridge.inputs.limits import PATH_STEPS, TARGET_STEPS, Budget
from bridge.records.exposure import Opening
from bridge.records.results import OUT, TargetResult
from bridge.rules.base import AttackRules
from bridge.rules.tables import OpportunityTable
from bridge.scene.documents import Leg, Token

Place = TypeVar("Place")


def _lets_it_strike(opening: Opening, table: OpportunityTable) -> bool:
    level = opening.cover.level if opening.cover and opening.cover.corners != "creature" else "none"
    return opening.sees and level != "total" and not (table.stopped_by_cover and level != "none")


def can_provoke(table: OpportunityTable, *, is_one_step: bool) -> bool:
    return table.provoked_by != "nothing" and not (table.free_step and is_one_step)


def provoked_at(
    backwards: Iterable[Place], table: OpportunityTable, opening_at: Callable[[Place], Opening | None]
) -> Place | None:
    """Return the last place from which a step provokes one enemy. `opening_at` gives None outside its reach."""
    places = iter(backwards)
    after = opening_at(next(places))
    for place in places:
        before = opening_at(place)
        if before and _lets_it_strike(before, table) and (not after or table.provoked_by == "movingInReach"):
            return place
        after = before
    return None


def is_out_of_reach(result: TargetResult) -> bool:
    return result.band == OUT or bool(result.sight and result.sight.why == "wall")


def _path_of(grid: Grid, body: Body, leg: Leg) -> Path:
    return Path(
        grid, body, [(x + body.x - body.token.x, y + body.y - body.token.y) for x, y, _ in (leg.start, leg.end)]
    )


def _back_along(grid: Grid, body: Body, leg: Leg) -> Iterator[Token]:
    """Yield a token as it was at the end of a leg, and then before each step. A step climbs one cell at most."""
    path, rise = _path_of(grid, body, leg), leg.end[2] - leg.start[2]
    steps, places = max(1, path.steps, ceil(abs(rise) / grid.distance)), list(islice(path.backwards(), PATH_STEPS + 1))
    for step in range(min(steps, PATH_STEPS) + 1):
        there = standing_on(grid, body, places[round(path.steps * step / steps)])
        yield replace(there, elevation=leg.end[2] - rise * step / steps, statuses=leg.statuses)


def where_it_provoked(
    geometry: SceneGeometry, attacker: Body, target: Token, rules: AttackRules, budget: Budget
) -> Token | None:
    """Return a target as it was on its trail where it gave this melee attack its opportunity, if it did."""
    if not rules.is_melee or target.disposition == attacker.token.disposition:
        return None
    grid, body, table = geometry.grid, geometry.body(target), rules.ruleset.table.opportunity
    first, *others = target.trail
    is_one_step = not others and _path_of(grid, body, first).is_within_a_cell
    if not can_provoke(table, is_one_step=is_one_step):
        return None
    steps_left = PATH_STEPS

    def opening_at(moved: Token) -> Opening | None:
        budget.spend(TARGET_STEPS)
        with geometry.supposing([moved]):
            situation, _ = measure_situation(geometry, attacker, geometry.body(moved), rules.measuring, budget)
        result = rules.rate(situation)
        return None if is_out_of_reach(result) else Opening(bool(result.sight and result.sight.seen), situation.cover)

    for leg in reversed(target.trail):
        places = list(islice(_back_along(grid, body, leg), steps_left))
        if places and (found := provoked_at(places, table, opening_at)):
            return found
        steps_left -= len(places)
    return None
