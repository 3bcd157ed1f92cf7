"""What lies between one attacker and one target. Sight and cover both ask here, so that they cannot disagree."""

from functools import cached_property
from math import ceil

from bridge.geometry.attack.bystanders import Bystanders, inner_box
from bridge.geometry.attack.corners import by_corners, standpoints
from bridge.geometry.attack.line_of_sight import Look
from bridge.geometry.attack.silhouette import Silhouette, share_before_wall
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, as_obstacle
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.records.situation import CornerVerdict, Light, MeasuringOptions

_MOST_CELLS_ACROSS = 6  # a larger token is looked at in this many places along each side


class Viewpoint:
    """Where an attacker looks from. Many lines of fire can share one."""

    def __init__(self, geometry: SceneGeometry, attacker: Body) -> None:
        self.geometry, self.attacker = geometry, attacker
        self.eye = geometry.origin(attacker, "sight")
        self.eye.past_marks = True
        self._leaning: list[Origin] | None = None
        #: Kept here by looking_back.py: the light on the attacker, and the enemies that threaten it.
        self.light: Light | None = None
        self.threats: list[str] | None = None

    def leaning(self, budget: Budget) -> list[Origin]:
        """The places at its corners, for the corner rule."""
        if self._leaning is None:
            self._leaning = standpoints(self.geometry, self.attacker, self.eye, budget)
        return self._leaning


class LineOfFire(Look):
    """What only cover needs is worked out when it is first asked for."""

    def __init__(self, viewpoint: Viewpoint, target: Body, measuring: MeasuringOptions, budget: Budget) -> None:
        geometry, attacker, eye = viewpoint.geometry, viewpoint.attacker, viewpoint.eye
        self.geometry, self.attacker, self.eye, self.senses = geometry, attacker, eye, measuring.senses
        self.viewpoint, self.target, self.measuring, self.budget = viewpoint, target, measuring, budget
        self.between_centres = attacker.x, attacker.y, target.x, target.y
        stopped = geometry.walls.stop(eye, target.x, target.y, target.middle, budget)
        self._wall = stopped[1] if stopped else None
        self._silhouette = Silhouette(geometry, eye, target)
        self._hides_all = self._wall if self._wall and self._silhouette.is_behind(self._wall) else None
        self.obstacle = (
            as_obstacle(self._wall)
            if self._wall
            else geometry.floor_across(eye, target.x, target.y, target.middle, target.level, budget)
        )
        self.cells = self.open_cells = [(target.x, target.y)]
        if target.token.width > 1 or target.token.height > 1:
            self.cells = self._cells_of_large_target()
            self.open_cells = [
                cell for cell in self.cells if not geometry.obstacle(eye, *cell, target.middle, target.level, budget)
            ]
        elif self.obstacle:
            self.open_cells = []
        self.is_open = bool(self.open_cells) or self._shows_an_edge()

    def _cells_of_large_target(self) -> list[Point]:
        """Without the cells that poke through a wall."""
        target = self.target
        left, top, right, bottom = inner_box(self.geometry, target, 0)
        columns, rows = (min(_MOST_CELLS_ACROSS, ceil(side)) for side in (target.token.width, target.token.height))
        cells = [
            (left + (right - left) * (column + 0.5) / columns, top + (bottom - top) * (row + 0.5) / rows)
            for column in range(columns)
            for row in range(rows)
        ]
        on_its_side = [cell for cell in cells if share_before_wall(self.geometry, target, *cell, self.budget) == 1]
        return on_its_side or [(target.x, target.y)]

    @cached_property
    def hidden_share(self) -> tuple[float, list[str]]:
        """How much of the target walls and floors hide, and the ids of those walls."""
        return (1.0, [self._hides_all.id]) if self._hides_all else self._silhouette.hidden_share(self.budget)

    @cached_property
    def corners(self) -> tuple[CornerVerdict, list[Body]]:
        leaning = self.viewpoint.leaning(self.budget)
        return by_corners(self.geometry, self.attacker, leaning, self.target, self.measuring, self.budget)

    def _shows_an_edge(self) -> bool:
        """Of a target whose cells are all hidden. Under the corner rule, the attacker may lean to see it."""
        is_hidden = self._hides_all or (
            not self.measuring.cover and self._wall and self._silhouette.is_plainly_hidden(self._wall, self.budget)
        )
        if not is_hidden and self.hidden_share[0] < 1:
            return True
        return self.measuring.corner_rule is not None and self.corners[0] != "blocked"

    @cached_property
    def creatures(self) -> list[Body]:
        """Those across the line between the centres."""
        return Bystanders(self.geometry, self.attacker, self.target, 0, self.budget).across(self.between_centres)
