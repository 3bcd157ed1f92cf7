"""The creatures that stand between an attacker and a target."""

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Segment, segment_in_box
from bridge.inputs.limits import Budget

_HEX_BOX = 0.6  # the share of a hex token's box that lies inside its hexes
_INSET = 0.03  # pixels, so that a line along a creature's edge passes it


def inner_box(geometry: SceneGeometry, body: Body, inset: float) -> Box:
    """A token's space, less some pixels on each side."""
    scale = _HEX_BOX / 2 if geometry.grid.hexagonal else 0.5
    right, down = body.width * scale - inset, body.height * scale - inset
    return body.x - right, body.y - down, body.x + right, body.y + down


class Bystanders:
    """The creatures near the line of fire, without those that share a space with the attacker or the target."""

    def __init__(self, geometry: SceneGeometry, attacker: Body, target: Body, margin: float, budget: Budget) -> None:
        self._heights, self._budget = (attacker.eye, target.middle), budget
        self._boxes = [
            (body, inner_box(geometry, body, _INSET))
            for body in geometry.creatures.near((attacker.x, attacker.y, target.x, target.y), margin, budget)
            if not _holds(body, attacker) and not _holds(body, target)
        ]

    def across(self, line: Segment) -> list[Body]:
        """Those that a line from the attacker's eye to the target's middle passes through."""
        self._budget.spend(len(self._boxes))
        eye, middle = self._heights
        found = []
        for body, box in self._boxes:
            if inside := segment_in_box(line, box):
                low, high = sorted(eye + (middle - eye) * at for at in inside)
                if low < body.head and high >= body.feet:
                    found.append(body)
        return found


def _holds(body: Body, other: Body) -> bool:
    return abs(other.x - body.x) < body.width / 2 and abs(other.y - body.y) < body.height / 2
