"""Which places around an attacker are plainly in the open, and which are plainly behind walls.

All places that are plainly open have the same line of fire but for its length, and so have all that are plainly
hidden. Whatever could make one of them differ, such as smoke or a low wall, leaves the places behind it undecided.
"""

from copy import copy
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from bridge.geometry.attack import obstacles
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.horizon import Horizon
from bridge.geometry.field.walls_in_view import WallsInView
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.plane.segments import Box, Point, grown

_NEIGHBOURS = 4


class _View(NamedTuple):
    """A point's horizon among walls, among other obstacles, and among creatures. None is for where there are none."""

    walls: Horizon
    others: Horizon | None
    creatures: Horizon | None

    @staticmethod
    def of(walls: Horizon, others: list[Box], creatures: list[Box]) -> "_View":
        return _View(walls, *(Horizon.among(walls.x, walls.y, one) if one else None for one in (others, creatures)))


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
        others = [grown(one, margin) for one in obstacles.boxes_within(viewpoint, sample, box)]
        creatures = obstacles.CREATURES.boxes_within(viewpoint, sample, box)
        self._from_eye = _View.of(walls.look_from_eye(is_looked_at=is_looked_at), others, creatures)

        self._hiding = walls.look_from_corners(viewpoint.leaning) if measuring.corner_rule is not None else []
        self._from_corners = [_View.of(horizon, others, creatures) for horizon in self._hiding]
        #: The same viewpoint, from which creatures give no cover.
        self.without_creatures = copy(viewpoint)
        self.without_creatures.measuring = replace(measuring, creature_cover=None)
        #: No place further from the attacker than this is in view.
        self._farthest = max(one.farthest for one in (self._from_eye.walls, *self._hiding)) + self._half_depth
        if self._hiding:
            self._farthest += hypot(attacker.width, attacker.height) / 2 + self._half_diagonal + 1

    def on_row(self, row: list[Point], *, heeds_creatures: bool = True) -> list[bool | None]:
        """Return `is_open` for each place of a straight row. Neighbours are first tried together."""
        verdicts: list[bool | None] = []
        for start in range(0, len(row), _NEIGHBOURS):
            places = row[start : start + _NEIGHBOURS]
            (x0, y0), (x1, y1) = places[0], places[-1]
            together = self.is_open((x0 + x1) / 2, (y0 + y1) / 2, hypot(x1 - x0, y1 - y0) / 2, heeds_creatures)
            if together is None:
                verdicts += [self.is_open(x, y, 0, heeds_creatures) for x, y in places]
            else:
                verdicts += [together] * len(places)
        return verdicts

    def has_only_walls_toward(self, x: float, y: float) -> bool:
        """Tell whether nothing but walls can lie in the lines to a target at a point."""
        _, others, creatures = self._from_eye
        if others and not others.shows(x, y, self._half_width, self._half_depth):
            return False
        if creatures and not creatures.shows(x, y, 0, 0):
            return False
        radius, views = self._half_diagonal, self._from_corners if others or creatures else ()
        return all(one.shows(x, y, radius, radius) for view in views for one in view[1:] if one)

    def is_open(self, x: float, y: float, spread: float = 0, heeds_creatures: bool = True) -> bool | None:
        """True if targets within `spread` pixels of a point are plainly in the open, False if plainly hidden."""
        if hypot(x - self._eye.x, y - self._eye.y) - spread > self._farthest:
            return False
        walls, others, creatures = self._from_eye
        half_width, half_depth = self._half_width + spread, self._half_depth + spread
        verdict = walls.shows(x, y, half_width, half_depth)
        if verdict and others:
            verdict = others.shows(x, y, half_width, half_depth)
        if verdict and creatures and heeds_creatures:
            verdict = creatures.shows(x, y, spread, spread)  # they count on the line between the centres
        if verdict is None or not self._hiding:
            return verdict
        # Under the corner rule, one free corner is enough to see all of it, and only all corners together hide it.
        radius = self._half_diagonal + spread
        if verdict:
            views = (view if heeds_creatures else view[:2] for view in self._from_corners)
            return any(all(one.shows(x, y, radius, radius) for one in view if one) for view in views) or None
        for horizon in self._hiding:
            if not horizon.hides(x, y, radius):
                return None
        return False
