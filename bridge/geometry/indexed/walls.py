"""Which wall stops a ray."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import hypot, inf
from typing import Literal

from bridge.geometry.plane.buckets import Buckets
from bridge.geometry.plane.segments import Box, Point, Segment, grown
from bridge.inputs.limits import Budget
from bridge.records.evidence import Obstacle
from bridge.records.situation import CoverLevel
from bridge.scene.documents import Wall

#: A blast goes by "move".
Sense = Literal["light", "sight", "move"]

NONE, LIMITED, NORMAL, PROXIMITY = 0, 10, 20, 30
# As a fraction of a ray or a wall. It keeps rays from slipping through the joint of two walls.
TOUCH = 1e-9
_PLAINLY_BESIDE = 0.1  # pixels; more than TOUCH of the longest wall that there can be
_ON_A_WALL = 0.01  # pixels; more than TOUCH of the longest ray
_CELLS_PER_BUCKET = 2
ANY_HEIGHT = -inf, inf


@dataclass(slots=True, eq=False)
class Origin:
    """Where rays start: a lamp or an eye."""

    x: float
    y: float
    z: float
    sense: Sense
    #: The level whose walls count; empty for all.
    level: str = ""
    #: The radius of the token that it belongs to, in pixels.
    body: float = 0
    #: Whether its rays pass the walls that a GM has marked as less than total cover.
    past_marks: bool = False
    #: Whether a window stops its rays from any distance.
    stops_at_windows: bool = False


def nearest_on(wall: Wall, x: float, y: float) -> tuple[float, float]:
    """The point of a wall that is nearest to another."""
    x0, y0, x1, y1 = wall.c
    dx, dy = x1 - x0, y1 - y0
    along = min(1, max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1)))
    return x0 + along * dx, y0 + along * dy


def distance_to(wall: Wall, x: float, y: float) -> float:
    """Pixels from a point to the nearest point of a wall."""
    near_x, near_y = nearest_on(wall, x, y)
    return hypot(near_x - x, near_y - y)


def restriction(wall: Wall, sense: Sense) -> int:
    """How a wall treats a sense: NONE, LIMITED, NORMAL or a kind of window. One marked as total cover stops a blast."""
    if sense == "move":
        return NORMAL if mark_of(wall) == "total" else wall.move
    return wall.light if sense == "light" else wall.sight


def is_limited(wall: Wall, sense: Sense) -> bool:
    """Whether it is a terrain wall, which stops a ray only behind another."""
    return restriction(wall, sense) == LIMITED


def has_heights(wall: object) -> bool:
    return isinstance(wall, Wall) and wall.flags is not None and wall.flags.heights is not None


def has_no_length(wall: Wall) -> bool:
    return wall.c[:2] == wall.c[2:]


def as_obstacle(wall: Wall) -> Obstacle:
    return Obstacle("door" if wall.door else "wall", wall=wall.id)


def mark_of(wall: Wall) -> CoverLevel | None:
    return wall.flags.marks.cover if wall.flags else None


def crosses(wall: Wall, line: Segment) -> bool:
    """Whether a wall lies across a line, between its ends."""
    (x, y, end_x, end_y), (x0, y0, x1, y1) = line, wall.c
    dx, dy = end_x - x, end_y - y
    side0, side1 = dx * (y0 - y) - dy * (x0 - x), dx * (y1 - y) - dy * (x1 - x)
    if side0 == side1 or not -TOUCH <= side0 / (side0 - side1) <= 1 + TOUCH:
        return False
    return 0 < ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / (side1 - side0) < 1 - TOUCH


class Walls:
    """A scene's walls in an index. `heights` says whether Wall Height's flags count."""

    def __init__(self, walls: Iterable[Wall], cell: float, pixels_per_unit: float, *, heights: bool) -> None:
        self.index: Buckets[Wall] = Buckets(_CELLS_PER_BUCKET * cell)
        #: Those that are anything to light or sight. On many maps, half of all walls stop only movement.
        self.opaque: Buckets[Wall] = Buckets(_CELLS_PER_BUCKET * cell)
        self._pixels_per_unit = pixels_per_unit
        self._heights = heights
        #: Those that a GM has marked as cover.
        self.marked: Buckets[Wall] = Buckets(_CELLS_PER_BUCKET * cell)
        #: Those that let sight pass by the viewer's distance.
        self.windows: Buckets[Wall] = Buckets(_CELLS_PER_BUCKET * cell)
        self._count_with_heights = 0
        #: Whether they stop the ray from a placed lamp to a place, as far as fields have asked since a wall changed.
        self.known_shadows: dict[tuple[Origin, float, float, float], bool] = {}
        for wall in walls:
            self.add(wall)

    def add(self, wall: Wall) -> None:
        self.known_shadows.clear()
        self.index.add(wall, wall.c)
        if wall.sight or wall.light:
            self.opaque.add(wall, wall.c)
        if wall.sight > NORMAL:
            self.windows.add(wall, wall.c)
        if wall.flags:
            self._count_with_heights += has_heights(wall)
            if mark_of(wall):
                self.marked.add(wall, wall.c)

    def remove(self, wall: Wall) -> None:
        self.known_shadows.clear()
        self.index.remove(wall, wall.c)
        if wall.sight or wall.light:
            self.opaque.remove(wall, wall.c)
        if wall.sight > NORMAL:
            self.windows.remove(wall, wall.c)
        self._count_with_heights -= has_heights(wall)
        if mark_of(wall):
            self.marked.remove(wall, wall.c)

    def use_heights(self, more: int = 0) -> bool:
        """Whether the scene uses Wall Height, or would with this many more walls that have its flags."""
        return self._heights and self._count_with_heights + more > 0

    def heights(self, wall: Wall) -> tuple[float, float]:
        """A wall's bottom, which belongs to it, and its top, which is the floor of the next storey."""
        if wall.flags is None or wall.flags.heights is None or not self._heights:
            return ANY_HEIGHT
        stored = wall.flags.heights
        return -inf if stored.bottom is None else stored.bottom, inf if stored.top is None else stored.top

    def is_in_force(self, wall: Wall, origin: Origin) -> bool:
        """Tell whether a wall can stop any ray of this sense and on this level, wherever that starts."""
        if restriction(wall, origin.sense) == NONE or (wall.ds == 1 and wall.door):
            return False
        if wall.flags and origin.past_marks and wall.flags.marks.cover not in (None, "total"):
            return False
        return not (wall.levels and origin.level and origin.level not in wall.levels)

    def passage(self, wall: Wall, origin: Origin) -> float:
        """How far from the origin, in pixels, a ray that crosses this wall can get: 0 stops it, inf is no obstacle.

        A limited wall gives 0 too; it is for the caller to let the first one pass.
        """
        kind = restriction(wall, origin.sense)
        is_conditional = wall.door or wall.flags or wall.levels
        if kind == NONE or (is_conditional and not self.is_in_force(wall, origin)):
            return inf
        x0, y0, x1, y1 = wall.c
        side = (x1 - x0) * (origin.y - y0) - (y1 - y0) * (origin.x - x0)
        if side == 0 or wall.dir == (1 if side > 0 else 2):
            return inf
        return 0 if kind <= NORMAL or origin.stops_at_windows else self._through_window(wall, kind, origin)

    def _through_window(self, wall: Wall, kind: int, origin: Origin) -> float:
        threshold = (wall.threshold.light if origin.sense == "light" else wall.threshold.sight) * self._pixels_per_unit
        if not threshold:
            return 0
        away = distance_to(wall, origin.x, origin.y)
        if kind == PROXIMITY:
            share = 1 - max(away - origin.body, 0) / threshold
        else:
            share = (away + origin.body) / threshold - 1
        if share <= 0:
            return 0
        if share >= 1 or not wall.threshold.attenuation:
            return inf
        return away + threshold * share / (2 * (1 - share))

    def lies_on_one(self, x: float, y: float, budget: Budget, within: float = _ON_A_WALL) -> bool:
        near = self.index.within((x - within, y - within, x + within, y + within), budget)
        return any(distance_to(wall, x, y) <= within for wall in near)

    def ends_the_view_at(self, eye: Origin, x: float, y: float, z: float, budget: Budget) -> bool:
        """Tell whether a point lies on a wall that the eye does not see through."""
        for wall in self.index_for(eye.sense).near((x, y, x, y), _ON_A_WALL, budget):
            if distance_to(wall, x, y) <= _ON_A_WALL and self.passage(wall, eye) <= hypot(x - eye.x, y - eye.y):
                bottom, top = self.heights(wall)
                if bottom <= z < top:
                    return True
        return False

    def index_for(self, sense: Sense) -> Buckets[Wall]:
        """Return an index that has all walls that can stop a sense."""
        return self.index if sense == "move" else self.opaque

    def along(self, origin: Origin, x: float, y: float, budget: Budget) -> Iterable[tuple[float, Iterable[Wall]]]:
        """Return at least the walls that can stop a ray, in batches as `Buckets.along` gives them."""
        return self.index_for(origin.sense).along((origin.x, origin.y, x, y), budget)

    def beside(self, origin: Origin, x: float, y: float, radius: float, budget: Budget) -> Iterable[Wall]:
        """Return at least the walls that can stop a ray to any point of a circle, each once."""
        return self.index_for(origin.sense).near((origin.x, origin.y, x, y), radius, budget)

    def in_box(self, box: Box, sense: Sense, budget: Budget) -> list[Wall]:
        """Return at least the walls that can stop a ray that stays inside a box."""
        left, top, right, bottom = box = grown(box, _ON_A_WALL)
        found = []
        for wall in self.index_for(sense).within(box, budget):
            x0, y0, x1, y1 = wall.c
            if not (x0 < left > x1 or x0 > right < x1 or y0 < top > y1 or y0 > bottom < y1):
                found.append(wall)
        return found

    def may_see_all(self, origins: list[Origin], ends: list[Point]) -> Iterable[Origin]:
        """Return at least those of some origins whose rays to all of some points are free, in their order."""
        return origins

    def may_be_free(self, origins: list[Origin], ends: list[Point]) -> Iterable[tuple[Origin, Point]]:
        """Return at least the free ones of the rays from some origins to some points."""
        return product(origins, ends)

    def shadow_edges(self, origin: Origin, x: float, y: float, half_width: float) -> list[float] | None:
        """Return where shadows begin and end, by turns, across a silhouette at a point, if that is known already."""
        return None

    def stops(self, origin: Origin, x: float, y: float, z: float, budget: Budget) -> bool:
        """Tell whether any wall stops a ray."""
        return self.stop(origin, x, y, z, budget) is not None

    def stops_alone(self, wall: Wall, origin: Origin, x: float, y: float) -> bool:
        """Tell whether one wall stops the rays toward a point, at any height and whatever else they cross."""
        is_solid = restriction(wall, origin.sense) == NORMAL and (not wall.flags or self.heights(wall) == ANY_HEIGHT)
        return is_solid and crosses(wall, (origin.x, origin.y, x, y)) and not self.passage(wall, origin)

    def stop(
        self, origin: Origin, x: float, y: float, z: float, budget: Budget, among: list[Wall] | None = None
    ) -> tuple[float, Wall] | None:
        """The nearest wall that stops a ray, and at which fraction of the ray. A point on a wall is reached.

        A caller that knows which walls can be in the way gives them as `among`.
        """
        ox, oy = origin.x, origin.y
        dx, dy = x - ox, y - oy
        hits: list[tuple[float, str, Wall]] = []
        if among:
            budget.spend(len(among))
        # Most walls lie plainly on one side of the ray, and this finds them with the least arithmetic.
        on_the_ray, plainly = dx * oy - dy * ox, _PLAINLY_BESIDE * (abs(dx) + abs(dy))
        left, right = on_the_ray - plainly, on_the_ray + plainly
        for done, batch in self.along(origin, x, y, budget) if among is None else ((inf, among),):
            for wall in batch:
                x0, y0, x1, y1 = wall.c
                if (side0 := dx * y0 - dy * x0) > right:
                    if dx * y1 - dy * x1 > right:
                        continue
                elif side0 < left and dx * y1 - dy * x1 < left:
                    continue
                side0, side1 = dx * (y0 - oy) - dy * (x0 - ox), dx * (y1 - oy) - dy * (x1 - ox)
                if side0 == side1 or not -TOUCH <= side0 / (side0 - side1) <= 1 + TOUCH:
                    continue
                at = ((x0 - ox) * (y1 - y0) - (y0 - oy) * (x1 - x0)) / (side1 - side0)
                if 0 < at < 1 - TOUCH and self.passage(wall, origin) < hypot(dx, dy):
                    bottom, top = self.heights(wall) if wall.flags else ANY_HEIGHT
                    if bottom <= origin.z + (z - origin.z) * at < top:
                        hits.append((at, wall.id, wall))
            if hits:
                budget.spend(len(hits))
                stopped = _first_stop(hits, origin.sense)
                if stopped and stopped[0] < done - TOUCH:
                    return stopped
        return None


def _first_stop(hits: list[tuple[float, str, Wall]], sense: Sense) -> tuple[float, Wall] | None:
    """The first of the crossed walls that stops a ray, and at which fraction of it.

    Limited walls that are crossed at one point, at a joint or as copies, count once.
    """
    first_limited = None
    hits.sort()
    for at, _, wall in hits:
        if restriction(wall, sense) != LIMITED or (first_limited is not None and at - first_limited > TOUCH):
            return at, wall
        if first_limited is None:
            first_limited = at
    return None
