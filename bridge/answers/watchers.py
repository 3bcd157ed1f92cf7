"""Those to whom a token is exposed: each with its own senses, its reach, and what the rules make of its look."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from math import ceil

from pydantic.alias_generators import to_camel

from bridge.geometry.attack.distance import are_adjacent, cells_between, distance_between, reaches
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.watch import Glance, Stop, Tour, Watch
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.records.conditions import CANNOT_ACT
from bridge.records.exposure import Exposure, Opening, Regard
from bridge.records.situation import TYPICAL_SHARE, Cover, CoverLevel, Light, Sight, Situation, is_within
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

_SEES_NOTHING = frozenset(("dead", "unconscious"))
_RATING_STEPS = 20
_HIGHEST_RANK = 2


def is_awake(token: Token) -> bool:
    return _SEES_NOTHING.isdisjoint(token.statuses)


def _with_senses_of(token: Token, rules: AttackRules) -> AttackRules:
    """Return the same rules and options for an unarmed attacker that has a token's senses."""
    actor = {to_camel(name): value for name, value in asdict(token.senses).items()}
    actor["darksight"] = int(min(max(token.senses.darksight, 0), _HIGHEST_RANK))
    return type(rules)(rules.ruleset, replace(rules.request, weapon={}, actor=actor))


class Watcher:
    """For a player, it has the reach that its size or the game shows and no Perception, whatever its token says."""

    def __init__(
        self, geometry: SceneGeometry, token: Token, rules: AttackRules, budget: Budget, *, for_player: bool
    ) -> None:
        self.id, self._grid, self._budget = token.id, geometry.grid, budget
        self._body, self._rules = geometry.body(token), _with_senses_of(token, rules)
        self._viewpoint = Viewpoint(geometry, self._body, self._rules.measuring.for_watching(), budget)
        self._perception = None if for_player or token.senses.perception is None else round(token.senses.perception)
        by_size = rules.ruleset.table.opportunity.reach_by_size
        shown = by_size[min(ceil(max(token.width, token.height)), len(by_size)) - 1] * geometry.grid.distance
        shown = max(shown, rules.usual_reach())
        in_feet = token.senses.reach
        own = token.reach if token.reach is not None or in_feet is None else rules.in_scene_units(in_feet, "ft")
        reach = shown if for_player or own is None else own
        self._reach = reach if CANNOT_ACT.isdisjoint(token.statuses) else 0
        #: Nobody is within its reach whose box is further than this from its centre, in pixels along either axis.
        self._margin = self._reach * geometry.pixels_per_unit + 2 * geometry.grid.size
        self._margin += max(self._body.width, self._body.height) / 2
        self._regards: dict[tuple[Light, Sight, Cover | None], Regard] = {}

    def new_watch(self) -> Watch:
        return Watch(self._viewpoint)

    def regard(self, light: Light, sight: Sight, cover: Cover | None = None) -> Regard:
        if (regard := self._regards.get((light, sight, cover))) is None:
            self._budget.spend(_RATING_STEPS)
            rules, situation = self._rules, Situation(0, light, sight, cover)
            result, score = rules.rate(situation), self._perception
            sees = bool(result.sight and result.sight.seen)
            if sees and score is not None:
                score = rules.perception_of(result, score, is_hindered=self._body.token.senses.perception_hindered)
            regard = Regard(sees, rules.lets_hide(result, situation), score if sees else None)
            self._regards[light, sight, cover] = regard
        return regard

    def perception_against(self, other: Body, regard: Regard) -> int | None:
        """Return the Perception of a regard, but the full score where blindsight makes the light no matter."""
        blindsight, measuring = self._viewpoint.senses.blindsight, self._rules.measuring
        if regard.perception is None or not blindsight:
            return regard.perception
        distance = distance_between(self._body, other, self._grid, measuring, self._budget)
        return self._perception if is_within(distance, blindsight) else regard.perception

    def is_near_enough(self, other: Body) -> bool:
        """Tell whether its melee attacks get to a token if no wall is in the way."""
        body, grid, measuring, budget = self._body, self._grid, self._rules.measuring, self._budget
        if abs(other.x - body.x) > self._margin + other.width or abs(other.y - body.y) > self._margin + other.height:
            return False
        situation = Situation(
            distance_between(body, other, grid, measuring, budget),
            cells=cells_between(body, other, grid, measuring.distance, "cell", budget),
            is_adjacent=are_adjacent(body, other, grid, budget),
            is_in_reach=reaches(body, other, self._reach, grid, measuring.distance, budget),
        )
        return self._reach > 0 and self._rules.is_in_reach(situation, self._reach)


def _is_total(cover: Cover | None) -> bool:
    return cover is not None and cover.level == "total"


def _shelter(
    stop: Stop, in_view: list[tuple[Watcher, Watch, Glance]], least: CoverLevel | None
) -> tuple[CoverLevel | None, bool]:
    """Return the least cover, and whether the token may hide from all who have it in view.

    Cover is costly, so the plain cases come first, and the rest are left out once they can change nothing.
    """
    can_hide = True
    for watcher, watch, glance in sorted(in_view, key=lambda one: one[2].line is not None):
        cover = watch.cover(stop.body, glance)
        level = cover.level if cover else "none"
        least = min(least or level, level, key=TYPICAL_SHARE.__getitem__)
        can_hide = can_hide and watcher.regard(stop.lights[watch.light_reach], glance.sight, cover).lets_it_hide
        if least == "none" and not can_hide:
            break
    return least, can_hide


class Vigil:
    """Some watchers, and a token that is put before them on any cell. Meanwhile that has to be `absent`."""

    def __init__(
        self, geometry: SceneGeometry, body: Body, watchers: Sequence[Watcher], rules: AttackRules, budget: Budget
    ) -> None:
        self._watchers, self._watches = watchers, [watcher.new_watch() for watcher in watchers]
        self._measuring = rules.measuring
        self._tour = Tour(geometry, body, self._watches, self._measuring, budget)

    def survey(self, box: Box) -> None:
        """Prepare for many cells, on each of which the token lies inside a box."""
        self._tour.survey(box)

    def exposures_on(self, row: list[Point]) -> list[Exposure]:
        return self._tour.along(row, self._exposure_at)

    def opening_on(self, place: Point) -> Opening | None:
        """Return what the first watcher has of the token on a place; None where walls hide it."""

        def opening_at(stop: Stop) -> Opening | None:
            watch, glance = self._watches[0], stop.glances[0]
            if not glance.is_open:
                return None
            sees = self._watchers[0].regard(stop.lights[watch.light_reach], glance.sight).sees
            return Opening(sees, watch.cover(stop.body, glance))

        return self._tour.along([place], opening_at)[0]

    def _exposure_at(self, stop: Stop) -> Exposure:
        """Return what the token faces on one cell. Where walls give no cover, one behind them is left out of that."""
        seen_by, in_reach_of, in_view = [], [], []
        scores, is_found_behind_walls = [], False
        for watcher, watch, glance in zip(self._watchers, self._watches, stop.glances, strict=True):
            if glance.sight.why == "wall":
                continue
            regard = watcher.regard(stop.lights[watch.light_reach], glance.sight)
            if regard.sees:
                seen_by.append(watcher.id)
                if (score := watcher.perception_against(stop.body, regard)) is not None:
                    scores.append(score)
            if glance.is_open:
                in_view.append((watcher, watch, glance))
                if watcher.is_near_enough(stop.body) and not _is_total(watch.cover(stop.body, glance)):
                    in_reach_of.append(watcher.id)
            elif regard.sees:
                is_found_behind_walls = True
        cover, can_hide = _shelter(stop, in_view, "total" if self._measuring.cover else None)
        return Exposure(
            tuple(seen_by),
            cover or "none",
            stop.lights[1].level(unlit_is_dark=self._measuring.unlit_is_dark),
            tuple(in_reach_of),
            can_hide and not is_found_behind_walls,
            max(scores, default=None),
        )
