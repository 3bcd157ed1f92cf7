"""Which places around an attacker are plainly in the open, and which are plainly behind walls.

All places that are plainly open have the same line of fire but for its length, and so have all that are plainly
hidden. Whatever could make one of them differ, such as smoke or a low wall, leaves the places behind it undecided.
"""

from copy import copy
from dataclasses import replace
from functools import cached_property
from math import hypot

from bridge.geometry.attack import obstacles
from bridge.geometry.attack.bystanders import margin_between
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.horizon import Horizon
from bridge.geometry.field.walls_in_view import WallsInView
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.plane.segments import Box, Point, grown

_NEIGHBOURS = 4


def _among(origin: Horizon, boxes: list[Box]) -> Horizon | None:
    return Horizon.among(origin.x, origin.y, boxes) if boxes else None


class OpenGround:
    """For targets like one sample, all of whose parts lie inside a box."""

    def __init__(self, viewpoint: Viewpoint, sample: Body, box: Box) -> None:
        attacker, measuring, budget = viewpoint.body, viewpoint.measuring, viewpoint.budget
        left, top, right, bottom = grown(attacker.box, 1)
        box = min(box[0], left), min(box[1], top), max(box[2], right), max(box[3], bottom)
        is_looked_at = measuring.senses_of is not None
        heights = min(attacker.eye, sample.feet), max(attacker.head if is_looked_at else attacker.eye, sample.head)
        in_view = copy(viewpoint.geometry)
        #: Its rays look only at the walls that are left in their direction.
        self.viewpoint = viewpoint = Viewpoint(in_view, attacker, measuring, budget, viewpoint.senses)
        self._eye = eye = viewpoint.eye
        in_view.walls = walls = WallsInView(in_view.walls, eye, box, heights, budget)

        self._half_diagonal = hypot(sample.width, sample.height) / 2
        # A target of one cell is a flat figure. A larger one is also looked at in each of its cells.
        self._half_width = self._half_diagonal if sample.is_large else max(sample.width, sample.height) / 2
        self._half_depth = self._half_diagonal if sample.is_large else 0.0

        # A target that looks back at a large attacker does so along a line to each of its cells.
        margin = hypot(attacker.width, attacker.height) / 2 if is_looked_at and attacker.is_large else 0
        self._other_boxes = others = [grown(one, margin) for one in obstacles.boxes_within(viewpoint, sample, box)]
        self._creature_boxes = creatures = obstacles.CREATURES.boxes_within(viewpoint, sample, box)
        #: The eye's horizons among walls, among other obstacles, and among creatures. None is for where there are none.
        self._walls = walls.look_from_eye(is_looked_at=is_looked_at)
        self._others, self._creatures = _among(self._walls, others), _among(self._walls, creatures)

        #: Under the corner rule, the horizons among walls from the attacker's corners.
        self._corners = walls.look_from_corners(viewpoint.leaning) if measuring.corner_rule is not None else []
        #: Lines between corners stay near that between the centres, so a wide berth of it holds for all of them.
        berth = margin_between(attacker, sample)
        self._berths = _among(self._walls, [grown(one, berth) for one in others + creatures] if self._corners else [])
        #: The same viewpoint, from which creatures give no cover.
        self.without_creatures = copy(viewpoint)
        self.without_creatures.measuring = replace(measuring, creature_cover=None)
        #: No place further from the attacker than this is in view.
        self._farthest = max(one.farthest for one in (self._walls, *self._corners)) + self._half_depth
        if self._corners:
            self._farthest += hypot(attacker.width, attacker.height) / 2 + self._half_diagonal + 1

    @cached_property
    def _things_from_corners(self) -> list[tuple[Horizon | None, Horizon | None]]:
        return [(_among(one, self._other_boxes), _among(one, self._creature_boxes)) for one in self._corners]

    def on_row(self, row: list[Point], *, heeds_creatures: bool = True) -> list[bool | None]:
        """Return `is_open` for each place of a straight row. Neighbours are first tried together."""
        across = 1 if row[0][1] == row[-1][1] else 0
        if abs(row[0][across] - (self._eye.x, self._eye.y)[across]) > self._farthest:
            return [False] * len(row)
        verdicts, is_open = list[bool | None](), self.is_open
        for start in range(0, len(row), _NEIGHBOURS):
            places = row[start : start + _NEIGHBOURS]
            (x0, y0), (x1, y1) = places[0], places[-1]
            together = is_open((x0 + x1) / 2, (y0 + y1) / 2, hypot(x1 - x0, y1 - y0) / 2, heeds_creatures)
            if together is None:
                verdicts += [is_open(x, y, 0, heeds_creatures) for x, y in places]
            else:
                verdicts += [together] * len(places)
        return verdicts

    def has_only_walls_toward(self, x: float, y: float) -> bool:
        """Tell whether nothing but walls can lie in the lines to a target at a point."""
        if self._corners:
            return not self._berths or bool(self._berths.shows(x, y, 0, 0))
        if self._others and not self._others.shows(x, y, self._half_width, self._half_depth):
            return False
        return not self._creatures or bool(self._creatures.shows(x, y, 0, 0))

    def _is_open_from_a_corner(self, x: float, y: float, spread: float, heeds_creatures: bool) -> bool:
        radius = self._half_diagonal + spread
        is_clear = not self._berths or self._berths.shows(x, y, spread, spread)
        for place, walls in enumerate(self._corners):
            if walls.shows(x, y, radius, radius):
                things = () if is_clear else self._things_from_corners[place][: 2 if heeds_creatures else 1]
                if all(one.shows(x, y, radius, radius) for one in things if one):
                    return True
        return False

    def is_open(self, x: float, y: float, spread: float = 0, heeds_creatures: bool = True) -> bool | None:
        """True if targets within `spread` pixels of a point are plainly in the open, False if plainly hidden."""
        if hypot(x - self._eye.x, y - self._eye.y) - spread > self._farthest:
            return False
        half_width, half_depth = self._half_width + spread, self._half_depth + spread
        verdict = self._walls.shows(x, y, half_width, half_depth)
        if verdict and self._others:
            verdict = self._others.shows(x, y, half_width, half_depth)
        if verdict and self._creatures and heeds_creatures:
            verdict = self._creatures.shows(x, y, spread, spread)  # they count on the line between the centres
        if verdict is None or not self._corners:
            return verdict
        # Under the corner rule, one free corner is enough to see all of it, and only all corners together hide it.
        if verdict:
            return self._is_open_from_a_corner(x, y, spread, heeds_creatures) or None
        for horizon in self._corners:
            if not horizon.hides(x, y, self._half_diagonal + spread):
                return None
        return False
