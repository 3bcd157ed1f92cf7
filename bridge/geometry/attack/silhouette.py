"""How much of a target the walls hide from an attacker.

Its silhouette is an upright rectangle through its centre, facing the attacker, as wide as the ellipse in its box.
Each wall casts a shadow on that silhouette, and the cover is the share of the silhouette in shadow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, inf
from typing import NamedTuple

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.regions import RegionGeometry, floor_across
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import ANY_HEIGHT, NONE, TOUCH, Origin, Sense, crosses, is_limited, restriction
from bridge.geometry.plane.segments import Box, Point, Segment
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_FLOOR_STRIPS = 16  # a floor's edge is found to this fraction of the silhouette's width and height
_PROBE_STEP = 1e-6


def shares_before_walls(
    geometry: SceneGeometry, body: Body, points: list[Point], box: Box, sense: Sense, budget: Budget
) -> list[float]:
    """How much of the way from a token's centre to each point lies before any wall, and so is part of the token.

    The box holds the points and the centre.
    """
    walls = geometry.walls
    if not (nearby := walls.in_box(box, sense, budget)):
        return [1] * len(points)
    centre = Origin(body.x, body.y, body.middle, sense, body.level, past_marks=True)
    stops = [walls.stop(centre, x, y, body.middle, budget, nearby) for x, y in points]
    return [stopped[0] if stopped else 1 for stopped in stops]


#: A point in a silhouette's coordinates, as (forward, sideways). The eye is (0, 0), and the silhouette runs from
#: (1, -1) to (1, 1). So the ray from the eye through a spot meets the silhouette at `sideways / forward`.
Spot = tuple[float, float]


def _stretch_behind(a: Spot, b: Spot) -> tuple[float, float] | None:
    """Return the stretch of the silhouette behind a segment's part in the triangle between it and the eye."""
    (forward_a, side_a), (forward_b, side_b), start, end = a, b, 0.0, 1.0
    # How far inside each side of the triangle the two ends are; negative outside.
    for margin_a, margin_b in (
        (forward_a - side_a, forward_b - side_b),
        (forward_a + side_a, forward_b + side_b),
        (1 - TOUCH - forward_a, 1 - TOUCH - forward_b),
    ):
        if margin_a < 0:
            if margin_b < 0:
                return None
            start = max(start, margin_a / (margin_a - margin_b))
        elif margin_b < 0:
            end = min(end, margin_a / (margin_a - margin_b))
    ahead, across = forward_b - forward_a, side_b - side_a
    first, last = forward_a + ahead * start, forward_a + ahead * end
    if start >= end or first <= 0 or last <= 0:
        return None
    left, right = (side_a + across * start) / first, (side_a + across * end) / last
    return (left, right) if left < right else (right, left)


def _middle_of_its_strip(share: float) -> float:
    return (int(share * _FLOOR_STRIPS) + 0.5) / _FLOOR_STRIPS


@dataclass(slots=True)
class Shadow:
    """The stretch of the silhouette behind one wall."""

    wall: Wall
    #: From -1 to 1 across the silhouette.
    left: float
    right: float
    #: The wall's line, as `forward = offset + slope * sideways`.
    offset: float
    slope: float

    def crossing(self, across: float) -> float:
        """At which fraction of the way the wall crosses the ray to a place on the silhouette."""
        # Along that ray, sideways = across * forward. Put that into the wall's line, and solve for forward.
        return max(TOUCH, self.offset / (1 - self.slope * across or TOUCH))


class _Layer(NamedTuple):
    """A wall in front of one upright line of the silhouette, and the part of the line's height that it hides."""

    crossing: float
    bottom: float
    top: float
    wall: Wall


def _stopper(crossed: list[_Layer], sense: Sense) -> Wall | None:
    """The wall that stops a ray through these layers, nearest first. A limited wall does so only behind another."""
    for layer in crossed:
        if not is_limited(layer.wall, sense) or layer.crossing - crossed[0].crossing > TOUCH:
            return layer.wall
    return None


class Silhouette:
    """A target as one eye sees it. Places on it run from -1 to 1 across, and from 0 to 1 up."""

    def __init__(self, geometry: SceneGeometry, eye: Origin, target: Body) -> None:
        self._geometry, self._eye, self._target = geometry, eye, target
        dx, dy = target.x - eye.x, target.y - eye.y
        self._distance = hypot(dx, dy)
        #: The direction of fire, with a length of 1.
        self._aim = aim_x, aim_y = (dx / self._distance, dy / self._distance) if self._distance > TOUCH else (1, 0)
        self.half_width = max(TOUCH, hypot(target.width * aim_y, target.height * aim_x) / 2)
        #: The floors and ceilings at a height between the eye and some part of the target, once they are needed.
        self._floors: list[RegionGeometry] = []

    def point(self, across: float) -> tuple[float, float]:
        """A place across the silhouette, in pixels."""
        aim_x, aim_y = self._aim
        return self._target.x - across * (aim_y * self.half_width), self._target.y + across * (aim_x * self.half_width)

    def shadow(self, wall: Wall) -> Shadow | None:
        """The stretch of the silhouette behind a wall; None for a wall that hides nothing."""
        if self._distance <= TOUCH or restriction(wall, self._eye.sense) == NONE:
            return None
        (aim_x, aim_y), (x0, y0, x1, y1), eye = self._aim, wall.c, self._eye
        x0, y0, x1, y1 = x0 - eye.x, y0 - eye.y, x1 - eye.x, y1 - eye.y
        side0, side1 = (y0 * aim_x - x0 * aim_y) / self.half_width, (y1 * aim_x - x1 * aim_y) / self.half_width
        ahead0, ahead1 = (x0 * aim_x + y0 * aim_y) / self._distance, (x1 * aim_x + y1 * aim_y) / self._distance
        is_beside = (side0 > ahead0 and side1 > ahead1) or (side0 < -ahead0 and side1 < -ahead1)
        if is_beside or (ahead0 > 1 and ahead1 > 1):  # most walls, found cheaply
            return None
        stretch = _stretch_behind((ahead0, side0), (ahead1, side1))
        if not stretch or stretch[1] - stretch[0] <= TOUCH or self._geometry.walls.passage(wall, eye) >= self._distance:
            return None
        # A wall parallel to the line of fire has no slope, so it gets a very steep one.
        slope = (ahead1 - ahead0) / (side1 - side0 or TOUCH**2)
        return Shadow(wall, *stretch, ahead0 - slope * side0, slope)

    def _layer(self, shadow: Shadow, across: float) -> _Layer:
        crossing = shadow.crossing(across)
        eye, feet, tall = self._eye.z, self._target.feet, max(TOUCH, self._target.head - self._target.feet)
        # A ray that passes the wall at some height has risen 1 / crossing times as much when it meets the silhouette.
        bottom, top = (eye + (height - eye) / crossing for height in self._geometry.walls.heights(shadow.wall))
        return _Layer(crossing, max(0, (bottom - feet) / tall), min(1, (top - feet) / tall), shadow.wall)

    def _hidden_by_full_walls(self, across: float, shadows: list[Shadow], blamed: set[str], budget: Budget) -> float:
        """The same as `_hidden_at`, where no wall has a height and no floor is in the way."""
        crossed = [(one.crossing(across), one.wall.id, one.wall) for one in shadows if one.left < across < one.right]
        budget.spend(len(shadows) + 2 * len(crossed))
        crossed.sort()
        for crossing, wall_id, wall in crossed:
            if crossing - crossed[0][0] > TOUCH or not is_limited(wall, self._eye.sense):
                blamed.update((wall_id, crossed[0][1]))
                return 1
        return 0

    def _hidden_at(self, across: float, shadows: list[Shadow], blamed: set[str], budget: Budget) -> float:
        """The hidden share of one upright line of the silhouette. Adds the walls that hide it to `blamed`."""
        layers = [self._layer(shadow, across) for shadow in shadows if shadow.left < across < shadow.right]
        layers.sort(key=lambda layer: (layer.crossing, layer.wall.id))
        # Between two neighbouring cuts, the same walls are in the way at every height.
        cuts = {0.0, 1.0, *(cut for layer in layers for cut in (layer.bottom, layer.top) if 0 < cut < 1)}
        if self._floors:
            cuts.update(step / _FLOOR_STRIPS for step in range(_FLOOR_STRIPS))
        budget.spend(len(shadows) + len(cuts) * len(layers))
        hidden = 0.0
        for low, high in pairwise(sorted(cuts)):
            height = (low + high) / 2
            crossed = [layer for layer in layers if layer.bottom < height < layer.top]
            if stopper := _stopper(crossed, self._eye.sense):
                blamed.update((stopper.id, crossed[0].wall.id))
            if stopper or (self._floors and self._behind_floor(across, height, budget)):
                hidden += high - low
        return hidden

    def extent(self, budget: Budget) -> tuple[float, float]:
        """The part of the silhouette that is on its centre's side of every wall."""
        (aim_x, aim_y), x, y = self._aim, self._target.x, self._target.y
        wide, high = abs(aim_y) * self.half_width, abs(aim_x) * self.half_width
        ends, box = [self.point(-1), self.point(1)], (x - wide, y - high, x + wide, y + high)
        left, right = shares_before_walls(self._geometry, self._target, ends, box, self._eye.sense, budget)
        return -left, right

    def _is_solid(self, wall: Wall) -> bool:
        """Whether it hides all that is behind it, at any height."""
        return not is_limited(wall, self._eye.sense) and self._geometry.walls.heights(wall) == ANY_HEIGHT

    def is_behind(self, wall: Wall) -> bool:
        """Whether the wall before its centre hides all of it. Across a dungeon, that is the usual case."""
        return crosses(wall, self._ray_to(-1)) and crosses(wall, self._ray_to(1)) and self._is_solid(wall)

    def _ray_to(self, across: float) -> Segment:
        return self._eye.x, self._eye.y, *self.point(across)

    def _end_toward(self, side: int, wall: Wall) -> tuple[float, float, float]:
        """Return how far toward one side the shadow of a wall gets, and the end that casts that edge.

        An end that is not between the eye and the silhouette does not count.
        """
        (aim_x, aim_y), (x0, y0, x1, y1), eye = self._aim, wall.c, self._eye
        from_x, from_y = x0 - eye.x, y0 - eye.y
        if side * (from_x * (y1 - y0) - from_y * (x1 - x0)) > 0:
            x0, y0, from_x, from_y = x1, y1, x1 - eye.x, y1 - eye.y
        forward = (from_x * aim_x + from_y * aim_y) / self._distance
        if not 0 < forward < 1 - TOUCH:
            return -inf, x0, y0
        return side * (from_y * aim_x - from_x * aim_y) / self.half_width / forward, x0, y0

    def _walls_past(self, last: Wall, x: float, y: float, across: float, budget: Budget) -> Iterator[Wall]:
        """Yield the walls that are joined to a wall's end, and then the one that stops a ray just past that end."""
        walls = self._geometry.walls
        nearby = walls.index_for(self._eye.sense).at(x, y)
        budget.spend(len(nearby))
        for wall in nearby:
            x0, y0, x1, y1 = wall.c
            if ((x0 == x and y0 == y) or (x1 == x and y1 == y)) and wall is not last:
                yield wall
        if stopped := walls.stop(self._eye, *self.point(across), self._target.middle, budget):
            yield stopped[1]

    def _is_hidden_toward(self, side: int, wall: Wall, budget: Budget) -> bool:
        """Tell whether the shadows of solid walls join up from that of one wall to a side of the silhouette."""
        walls, to_the_side = self._geometry.walls, self._ray_to(side)
        if crosses(wall, to_the_side):
            return True
        edge, x, y = self._end_toward(side, wall)
        while -1 < edge < 1:
            to_the_edge = self._ray_to(side * edge)
            for other in self._walls_past(wall, x, y, side * min(1, edge + _PROBE_STEP), budget):
                if crosses(other, to_the_edge) and self._is_solid(other) and not walls.passage(other, self._eye):
                    if crosses(other, to_the_side):
                        return True
                    if (further := self._end_toward(side, other))[0] > edge:
                        wall, (edge, x, y) = other, further
                        break
            else:
                break
        return False

    def is_plainly_hidden(self, first: Wall, budget: Budget) -> bool:
        """Tell whether solid walls hide all of it, from the one before its centre on to both sides.

        False means only that this was not shown.
        """
        if self._distance <= TOUCH or not self._is_solid(first) or self._geometry.walls.passage(first, self._eye):
            return False
        return self._is_hidden_toward(-1, first, budget) and self._is_hidden_toward(1, first, budget)

    def _share_between(self, edges: list[float], budget: Budget) -> float:
        """The share of it that lies in shadows which begin and end, by turns, at these places across it."""
        if not edges or edges == [-1, 1]:
            return 1.0 if edges else 0.0
        start, end = self.extent(budget)
        inside = [start if edge < start else end if edge > end else edge for edge in edges]
        return round((sum(inside[1::2]) - sum(inside[::2])) / (end - start), 6)

    def hidden_share(self, floors: list[RegionGeometry], budget: Budget) -> tuple[float, list[str]]:
        """Return how much of it walls and these floors hide, and the ids of those walls unless they know their shadows.

        It is cut into upright strips at the edges of all shadows, and what is hidden of each is added up.
        """
        walls, place = self._geometry.walls, (self._target.x, self._target.y, self.half_width)
        if not floors and (edges := walls.shadow_edges(self._eye, *place)) is not None:
            return self._share_between(edges, budget), []
        nearby = walls.beside(self._eye, *place, budget)
        shadows, self._floors = [shadow for wall in nearby if (shadow := self.shadow(wall))], floors
        if not shadows and not self._floors:
            return 0.0, []
        cuts = {cut for shadow in shadows for cut in (shadow.left, shadow.right)}
        if self._floors:
            cuts.update(2 * step / _FLOOR_STRIPS - 1 for step in range(_FLOOR_STRIPS))
        start, end = self.extent(budget)
        blamed: set[str] = set()
        hidden_at = self._hidden_at if floors or walls.use_heights() else self._hidden_by_full_walls
        hidden = sum(
            (right - left) * hidden_at((left + right) / 2, shadows, blamed, budget)
            for left, right in pairwise([start, *sorted(cut for cut in cuts if start < cut < end), end])
            if right - left > TOUCH
        )
        share = round(float(hidden) / (end - start), 6)
        return share, sorted(blamed) if share else []

    def _behind_floor(self, across: float, height: float, budget: Budget) -> bool:
        """Tell whether a floor hides a place. Its strips' middle decides, however the walls' shadows have cut them."""
        across = 2 * _middle_of_its_strip((across + 1) / 2) - 1
        target, height = self._target, _middle_of_its_strip(height)
        z = target.feet + height * (target.head - target.feet)
        return floor_across(self._floors, self._eye, *self.point(across), z, target.level, budget) is not None
