"""What lies between one viewer and one target. Sight and cover both ask here, so that they cannot disagree."""

from math import ceil

from bridge.geometry.attack.bystanders import Bystanders, inner_box, margin_between
from bridge.geometry.attack.corners import CornerLines
from bridge.geometry.attack.obstacles import CREATURES, FLOORS
from bridge.geometry.attack.silhouette import Silhouette, shares_before_walls
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.walls import as_obstacle
from bridge.geometry.plane.segments import Point

_MOST_CELLS_ACROSS = 6  # a larger token is looked at in this many places along each side


class LineOfFire:
    """From a viewpoint to a target. What only cover needs is worked out when it is first asked for."""

    def __init__(self, viewpoint: Viewpoint, target: Body) -> None:
        self.viewpoint, self.viewer, self.target = viewpoint, viewpoint.body, target
        self.geometry = geometry = viewpoint.geometry
        self.eye = eye = viewpoint.eye
        self.budget = budget = viewpoint.budget
        self.measuring = viewpoint.measuring
        self.between_centres = eye.x, eye.y, target.x, target.y
        self._known_silhouette: Silhouette | None = None
        self._hidden_share: tuple[float, list[str]] | None = None
        self._corners: CornerLines | None = None
        self._creatures: list[Body] | None = None

        stopped = geometry.walls.stop(eye, target.x, target.y, target.middle, budget)
        self._wall = wall = stopped[1] if stopped else None
        self._hides_all = wall if wall and self._silhouette.is_behind(wall) else None
        #: The wall or floor before the target's centre.
        self.obstacle = (
            as_obstacle(wall)
            if wall
            else geometry.floor_across(eye, target.x, target.y, target.middle, target.level, budget)
        )
        #: The centres of the target's cells, and those of them that the eye has a line to.
        self.cells = self.open_cells = [(target.x, target.y)]
        if target.token.width > 1 or target.token.height > 1:
            self.cells = self._cells_of_large_target()
            self.open_cells = [
                cell for cell in self.cells if not geometry.obstacle(eye, *cell, target.middle, target.level, budget)
            ]
        elif self.obstacle:
            self.open_cells = []
        #: Whether any part of the target is in view.
        self.is_open = bool(self.open_cells) or self._shows_an_edge()

    @property
    def _silhouette(self) -> Silhouette:
        if self._known_silhouette is None:
            self._known_silhouette = Silhouette(self.geometry, self.eye, self.target)
        return self._known_silhouette

    def _cells_of_large_target(self) -> list[Point]:
        """Return the centres of the target's cells, without those that poke through a wall."""
        target = self.target
        left, top, right, bottom = box = inner_box(self.geometry, target, 0)
        columns, rows = (min(_MOST_CELLS_ACROSS, ceil(side)) for side in (target.token.width, target.token.height))
        cells = [
            (left + (right - left) * (column + 0.5) / columns, top + (bottom - top) * (row + 0.5) / rows)
            for column in range(columns)
            for row in range(rows)
        ]
        shares = shares_before_walls(self.geometry, target, cells, box, self.eye.sense, self.budget)
        on_its_side = [cell for cell, share in zip(cells, shares, strict=True) if share == 1]
        return on_its_side or [(target.x, target.y)]

    @property
    def hidden_share(self) -> tuple[float, list[str]]:
        """How much of the target walls and floors hide, and the ids of those walls."""
        if self._hides_all:
            return 1.0, [self._hides_all.id]
        if self._hidden_share is None:
            floors = FLOORS.near(self.viewpoint, self.target, self.between_centres, self._silhouette.half_width)
            self._hidden_share = self._silhouette.hidden_share(floors, self.budget)
        return self._hidden_share

    def _bystanders(self, margin: float) -> Bystanders | None:
        nearby = CREATURES.near(self.viewpoint, self.target, self.between_centres, margin)
        return Bystanders(self.geometry, nearby, self.viewer, self.target, margin) if nearby else None

    @property
    def corners(self) -> CornerLines:
        """The lines of the corner rule."""
        if self._corners is None:
            measuring, target = self.measuring, self.target
            bystanders = self._bystanders(margin_between(self.viewer, target)) if measuring.creature_cover else None
            reach = measuring.corner_rule or 0
            self._corners = CornerLines(self.geometry, self.viewpoint.leaning, target, bystanders, reach, self.budget)
        return self._corners

    def _shows_an_edge(self) -> bool:
        """Tell whether a target whose cells are all hidden shows at all. Under the corner rule, the viewer may lean."""
        is_hidden = self._hides_all or (
            not self.measuring.cover and self._wall and self._silhouette.is_plainly_hidden(self._wall, self.budget)
        )
        if not is_hidden and self.hidden_share[0] < 1:
            return True
        return self.measuring.corner_rule is not None and self.corners.any_is_free()

    @property
    def creatures(self) -> list[Body]:
        """The creatures across the line between the centres.

        Where creatures give no cover, only the viewer's friends.
        """
        if self._creatures is None:
            bystanders = self._bystanders(0)
            self._creatures = bystanders.across(self.between_centres, self.budget) if bystanders else []
        return self._creatures
