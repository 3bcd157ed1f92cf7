"""Exposure: who would see a token on each cell around it, and whom its path would provoke."""

from dataclasses import replace
from functools import partial
from itertools import chain, compress

from bridge.answers.disclosure import as_shown, name_is_public
from bridge.answers.knowledge import Knowledge
from bridge.answers.opportunity import can_provoke, provoked_at
from bridge.answers.parts import check_size
from bridge.answers.watchers import Vigil, Watcher, is_awake
from bridge.answers.what_if import is_place_in_view, keeps_its_centre_in_view
from bridge.errors import Refusal
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.places_to_stand import places_to_stand
from bridge.geometry.field.situations import CellSituations
from bridge.geometry.indexed.cells import merged_rows, rows_around, standing_on, target_at
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import Path
from bridge.geometry.plane.segments import Point, box_of
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.inputs.models import Json
from bridge.protocol.requests import ExposureOf
from bridge.records.exposure import Exposure, Opening
from bridge.records.record import as_json
from bridge.records.situation import TYPICAL_SHARE, Cover
from bridge.rules.base import AttackRules
from bridge.scene.documents import Token

#: For no more cells than this, sharing their work costs more than it saves.
_FEW_CELLS = 9
#: The other warnings are about a weapon, and none plays a part.
_WARNINGS = ("unknownUnits", "unreadField")


def _watching(
    geometry: SceneGeometry, request: ExposureOf, token: Token | None, knows: Knowledge | None
) -> list[Token]:
    """Return the tokens of `by`, or else the enemies that the audience knows of, without those who see nothing."""
    if request.by is not None:
        found = [geometry.token(one, "by", hidden_too=not knows) for one in dict.fromkeys(request.by)]
        if knows:
            for one in found:
                knows.check_target(one, "by")
            found = [one if one is token else as_shown(one) for one in found]
    elif token:
        enemies = (one for one in geometry.scene.tokens.values() if one.disposition * token.disposition == -1)
        found = [one for one in enemies if not knows or knows.knows(one)]
    else:
        raise Refusal("by: is needed where there is no `from`", field="by")
    if len(found := [one for one in found if one is not token and is_awake(one)]) > limits.TARGETS:
        message = f"by: an exposure has {limits.TARGETS} watchers at most, and this scene has {len(found):,} enemies"
        raise Refusal(
            message, "limit", cause="tooLong", field="by", bound=limits.TARGETS, particulars={"case": "tooMany"}
        )
    return found


class ExposedCells:
    """One exposure on a scene that does not change meanwhile. It gives its cells row by row, in parts if asked."""

    def __init__(self, geometry: SceneGeometry, request: ExposureOf, rules: AttackRules) -> None:
        self._geometry, self._request, self._rules = geometry, request, rules
        self._budget = budget = Budget(limits.FIELD_WORK)
        for_player = request.audience == "player"
        if request.attacker is None and (for_player or request.path or request.against or not request.by):
            raise Refusal("from: is needed, but for a GM who gives `by` and no `path` or `against`", field="from")
        token = geometry.token(request.attacker, "from") if request.attacker else None
        knowledge = Knowledge(geometry, token, request, rules, budget) if token and for_player else None
        against = request.against
        self._against = geometry.token(against, "against", hidden_too=not for_player) if against else None
        if knowledge and self._against:
            knowledge.check_target(self._against, "against")
        self._watching = _watching(geometry, request, token, knowledge)
        self._watchers = [Watcher(geometry, one, rules, budget, for_player=for_player) for one in self._watching]

        centres = [token] if token else [geometry.token(one, "by") for one in request.by or ()]
        self._rows = self._rows_around(centres)
        first = geometry.body(centres[0])
        self._body = body = first if token else target_at(geometry, first, first.x, first.y)
        self._path = self._path_of(request.path) if request.path else None
        margin = max(body.width, body.height) + 2 * geometry.grid.size
        self._box = box_of([(body.x, body.y), *chain(*self._rows)], margin)
        #: From where the token really is: a player learns only of places that it has a line of sight to.
        self._own_view, self._unknown = None, []
        if knowledge:
            measuring = replace(rules.measuring.for_watching().for_sight_alone(), corner_rule=None)
            self._own_view = Viewpoint(geometry, body, measuring, budget)
            involved = [geometry.body(one) for one in (*self._watching, *filter(None, [self._against]))]
            corners = [self._box[:2], self._box[2:], *(request.path or ()), *((one.x, one.y) for one in involved)]
            widest = max(max(one.width, one.height) for one in (body, *involved))
            near = geometry.fighters_near(box_of(corners, widest), 0, budget)
            self._unknown = [one.token.id for one in near if one is not body and not knowledge.knows(one.token)]
            self._rows = self._in_view(self._own_view)
        if body.is_large:
            self._rows = [kept for row in self._rows if (kept := list(filter(self._can_stand_on, row)))]
        self._vigil: Vigil | None = None

    def _rows_around(self, tokens: list[Token]) -> list[list[Point]]:
        geometry, radius = self._geometry, self._request.radius
        rows: list[list[Point]] = []
        for token in tokens:
            check_size(token, radius)
            around = rows_around(geometry.grid, geometry.body(token), radius)
            rows = merged_rows(geometry.grid, rows + around) if rows else around
            self._budget.spend(cells := sum(map(len, rows)))
            if cells > limits.FIELD_CELLS:
                raise Refusal(f"by: the ground around them has over {limits.FIELD_CELLS:,} cells", "limit")
        return rows

    def _path_of(self, centres: list[Point]) -> Path:
        path = Path(self._geometry.grid, self._body, [(self._body.x, self._body.y), *centres])
        if path.steps > limits.PATH_STEPS:
            message = f"path: has {limits.PATH_STEPS:,} steps at most"
            raise Refusal(
                message,
                "limit",
                cause="tooLong",
                field="path",
                bound=limits.PATH_STEPS,
                particulars={"case": "tooMany"},
            )
        return path

    def _in_view(self, view: Viewpoint) -> list[list[Point]]:
        """Return the rows without the cells that a player's field of fire would leave out."""
        reach = max(self._box[2] - view.body.x, self._box[3] - view.body.y) + view.geometry.grid.size
        with view.geometry.without_creatures(self._unknown):
            cells = CellSituations(view.geometry, view.body, reach, "inView", view.measuring, [], self._budget)
            rows = [
                [cell for run in cells.on_row(row) for cell in compress(run.cells, run.situations)]
                for row in self._rows
            ]
        return [row for row in rows if row]

    def _vigil_of(self, watchers: list[Watcher]) -> Vigil:
        return Vigil(self._geometry, self._body, watchers, self._rules, self._budget)

    def _can_stand_on(self, cell: Point) -> bool:
        """Tell whether the token can be rated on a cell that the audience knows."""
        return keeps_its_centre_in_view(self._geometry, self._body, cell, self._own_view, self._budget)

    def _is_known(self, place: Point) -> bool:
        """Tell whether the token can be rated on a place, and the audience may learn of that."""
        view = self._own_view
        is_in_view = not view or is_place_in_view(view, target_at(self._geometry, self._body, *place))
        return is_in_view and self._can_stand_on(place)

    def _opening_at(self, watcher: Watcher, place: Point) -> Opening | None:
        """Return what a watcher has of the token on a place. On one that a player cannot see, nothing is in the way."""
        if not watcher.is_near_enough(self._geometry.body(standing_on(self._geometry.grid, self._body, place))):
            return None
        return self._vigil_of([watcher]).opening_on(place) if self._is_known(place) else Opening(sees=True)

    def _of_the_path(self, path: Path) -> Json:
        table, provokes = self._rules.ruleset.table.opportunity, []
        is_one_step = path.is_within_a_cell and not self._body.token.moved
        for watcher in self._watchers if can_provoke(table, is_one_step=is_one_step) else ():
            if place := provoked_at(path.backwards(), table, partial(self._opening_at, watcher)):
                provokes.append({"token": watcher.id, "x": place[0], "y": place[1]})
        at_end = self._vigil_of(self._watchers).exposures_on([path.end]) if self._is_known(path.end) else []
        return {"provokes": provokes} | ({"atEnd": at_end[0].as_json()} if at_end else {})

    def _all_but_cells(self) -> Json:
        geometry, token = self._geometry, self._body.token
        watchers = [{"token": one.id, "nameIsPublic": name_is_public(one, token, seen=True)} for one in self._watching]
        sliver = self._rules.rate_cover(Cover("partial", TYPICAL_SHARE["partial"]))
        found: Json = {"watchers": watchers, "coverCountsFrom": "partial" if sliver.value else "half", "provokes": []}
        if self._path:
            found |= self._of_the_path(self._path)
        if self._against:
            home = Viewpoint(geometry, self._body, self._rules.measuring.for_watching(), self._budget)
            places = places_to_stand(home, geometry.body(self._against), list(chain(*self._rows)))
            found["places"] = list(map(list, places))
        return found

    def part(self, start: int, steps: float) -> Json:
        """The cells from a row on, for about so many steps. The first part also has all that is not of a cell."""
        cells, outcomes, stop_at = [], dict[Exposure, int](), self._budget.left - steps
        with self._geometry.without_creatures(self._unknown), self._geometry.absent(self._body.token):
            more = {} if start else self._all_but_cells()
            if self._vigil is None:
                self._vigil = self._vigil_of(self._watchers)
                if sum(map(len, self._rows)) > _FEW_CELLS:
                    self._vigil.survey(self._box)
            for done, row in enumerate(self._rows[start:], start + 1):
                for (x, y), outcome in zip(row, self._vigil.exposures_on(row), strict=True):
                    cells.append([x, y, outcomes.setdefault(outcome, len(outcomes))])
                if self._budget.left < stop_at and done < len(self._rows):
                    more["resumeAt"] = done
                    break
        return {
            "ruleset": self._rules.ruleset.name,
            "extends": self._rules.ruleset.base,
            "warnings": [as_json(warning) for warning in self._rules.warnings if warning.code in _WARNINGS],
            "cells": cells,
            "outcomes": [outcome.as_json() for outcome in outcomes],
        } | more
