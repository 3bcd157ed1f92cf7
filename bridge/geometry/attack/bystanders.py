"""The creatures that stand between an attacker and a target."""

from collections.abc import Iterable
from math import hypot

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Box, Point, Segment, segment_in_box
from bridge.inputs.limits import Budget

_HEX_BOX = 0.6  # the share of a hex token's box that lies inside its hexes
_INSET = 0.03  # pixels, so that a line along a creature's edge passes it


def inner_box(geometry: SceneGeometry, body: Body, inset: float) -> Box:
    """Return a token's space, less some pixels on each side."""
    scale = _HEX_BOX / 2 if geometry.grid.hexagonal else 0.5
    right, down = body.width * scale - inset, body.height * scale - inset
    return body.x - right, body.y - down, body.x + right, body.y + down


def margin_between(attacker: Body, target: Body) -> float:
    """Return how far, in pixels, a line between the two tokens' spaces can lie from that between their centres."""
    return max(hypot(attacker.width, attacker.height), hypot(target.width, target.height)) / 2 + 1


class Bystanders:
    """The nearby creatures within `margin` pixels of the line of fire, but for any that hold the target."""

    def __init__(
        self, geometry: SceneGeometry, nearby: Iterable[Body], attacker: Body, target: Body, margin: float
    ) -> None:
        self._heights = attacker.eye, target.middle
        between_centres = attacker.x, attacker.y, target.x, target.y
        self._boxes = [
            (body, inner_box(geometry, body, _INSET))
            for body in nearby
            if _passes_near(between_centres, body, margin) and not body.holds(target)
        ]

    def across(self, line: Segment, budget: Budget) -> list[Body]:
        """Return those that a line from the attacker's eye to the target's middle passes through."""
        budget.spend(len(self._boxes))
        eye, middle = self._heights
        x, y, dx, dy = line[0], line[1], line[2] - line[0], line[3] - line[1]
        half_dx, half_dy = abs(dx) / 2, abs(dy) / 2
        found = []
        for body, box in self._boxes:
            is_beside = abs(dx * (body.y - y) - dy * (body.x - x)) > half_dx * body.height + half_dy * body.width
            if not is_beside and (inside := segment_in_box(line, box)):
                at_entry, at_exit = eye + (middle - eye) * inside[0], eye + (middle - eye) * inside[1]
                if min(at_entry, at_exit) < body.head and max(at_entry, at_exit) >= body.feet:
                    found.append(body)
        return found

    def across_any(self, start: Origin, ends: list[Point], budget: Budget) -> list[Body]:
        """Return those that any of several lines from one point passes through, each once."""
        return list({id(body): body for end in ends for body in self.across((start.x, start.y, *end), budget)}.values())


def _passes_near(line: Segment, body: Body, margin: float) -> bool:
    """Tell whether a line touches a token's box once that has grown by a margin. It may say so of a few more."""
    x, y, end_x, end_y = line
    dx, dy, right, down = end_x - x, end_y - y, body.width / 2 + margin, body.height / 2 + margin
    off_x, off_y = body.x - (x + end_x) / 2, body.y - (y + end_y) / 2
    is_beyond_the_ends = abs(off_x) > right + abs(dx) / 2 or abs(off_y) > down + abs(dy) / 2
    return not is_beyond_the_ends and abs(dx * off_y - dy * off_x) <= abs(dx) * down + abs(dy) * right
