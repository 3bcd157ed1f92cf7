"""Light against darkness: the winner switches off a loser that starts inside it, and stops one that does not."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, hypot, radians, sin, sqrt
from typing import NamedTuple

from bridge.errors import Refusal
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.sources import Source
from bridge.geometry.indexed.walls import TOUCH
from bridge.geometry.plane.segments import Point, Segment, box_of, segment_in_box
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

_LONGEST_CHAIN = 50  # sources that switch each other off, one after another


class _Line(NamedTuple):
    """A start and a direction. Places on it are given as multiples of the direction."""

    x: float
    y: float
    dx: float
    dy: float

    @staticmethod
    def through(x0: float, y0: float, x1: float, y1: float) -> "_Line":
        return _Line(x0, y0, x1 - x0, y1 - y0)

    def at(self, place: float) -> tuple[float, float]:
        return self.x + self.dx * place, self.y + self.dy * place

    def crossing(self, other: "_Line") -> float | None:
        """The place where another line crosses this one; None if they are parallel."""
        cross_product = self.dx * other.dy - self.dy * other.dx
        if not cross_product:
            return None
        return ((other.x - self.x) * other.dy - (other.y - self.y) * other.dx) / cross_product

    def chord(self, x: float, y: float, radius: float) -> tuple[float, float]:
        """The place nearest to a circle's centre, and how far the line stays inside the circle on each side of it."""
        length = hypot(self.dx, self.dy)
        nearest = ((x - self.x) * self.dx + (y - self.y) * self.dy) / length**2
        miss = dist(self.at(nearest), (x, y))
        return nearest, sqrt(max(0, radius**2 - miss**2)) / length


class LightPriority:
    """Which sources switch off or stop which others. It serves one request, since it remembers its findings."""

    def __init__(self, geometry: SceneGeometry, budget: Budget) -> None:
        self._geometry, self._budget = geometry, budget
        self._darkness = geometry.scene.settings.environment.darkness_level
        self._alive: dict[Source, bool] = {}
        #: The wall that last kept a source from a point. It often hides the next point too.
        self._shade: Wall | None = None

    def outranking(self, source: Source, within: float, depth: int = 0) -> list[Source]:
        """The active sources of the opposite kind that beat this one, and come `within` pixels of it."""
        geometry, origin = self._geometry, source.origin
        priorities = geometry.scene.foundry >= 13
        if source.emission.negative:
            rivals = geometry.source_index.within(source.box, self._budget) if priorities else []
            rivals = [r for r in rivals if not r.emission.negative and r.emission.priority > source.emission.priority]
        else:
            self._budget.spend(len(geometry.darknesses))
            darknesses = geometry.darknesses.values()
            rivals = [r for r in darknesses if not priorities or r.emission.priority >= source.emission.priority]
        return [
            rival
            for rival in rivals
            if hypot(rival.origin.x - origin.x, rival.origin.y - origin.y) <= rival.reach + within + 1
            and rival.is_on(self._darkness)
            and rival.serves(source.base)
            and (not origin.level or not rival.levels or origin.level in rival.levels)
            and self._is_alive(rival, depth + 1)
        ]

    def _is_alive(self, source: Source, depth: int = 0) -> bool:
        """Whether it starts outside every source that outranks it."""
        if source not in self._alive:
            if depth > _LONGEST_CHAIN:
                raise Refusal(f"more than {_LONGEST_CHAIN} light and darkness sources outrank each other", "limit")
            x, y = source.origin.x, source.origin.y
            self._alive[source] = not any(self._holds(rival, x, y) for rival in self.outranking(source, 0, depth))
        return self._alive[source]

    def stopper(self, source: Source, x: float, y: float) -> Source | None:
        """The winner that keeps a source from a point."""
        winners = self.outranking(source, hypot(x - source.origin.x, y - source.origin.y))
        found = [rival for rival in winners if self._meets(rival, source, x, y)]
        return min(found, key=lambda rival: (rival.kind, rival.id), default=None)

    def _holds(self, rival: Source, x: float, y: float) -> bool:
        """Whether a point is inside a rival's reach, as walls and its cone cut it."""
        if not rival.strength(x, y):
            return False
        if not rival.walls:
            return True
        walls, origin = self._geometry.walls, rival.origin
        if self._shade and walls.stops_alone(self._shade, origin, x, y):
            return False
        if stopped := walls.stop(origin, x, y, origin.z, self._budget):
            self._shade = stopped[1]
        return stopped is None

    def darkness_across(self, line: Segment, among: list[Source]) -> Source | None:
        """Return the first of some darkness sources that holds any part of a line where no light outranks it."""
        ray = _Line.through(*line)
        for source in sorted(among, key=lambda source: (source.kind, source.id)):
            if (
                segment_in_box(line, source.box)
                and self._is_alive(source)
                and any(not self.stopper(source, *point) for point in self._points_inside(source, ray))
            ):
                return source
        return None

    def _meets(self, rival: Source, source: Source, x: float, y: float) -> bool:
        """Whether the ray from a source to a point touches a rival's reach."""
        return any(self._points_inside(rival, _Line.through(source.origin.x, source.origin.y, x, y)))

    def _points_inside(self, rival: Source, ray: _Line) -> Iterator[tuple[float, float]]:
        """A point of each stretch of a ray that lies in a source's reach."""
        yield from (end for end in (ray.at(1), ray.at(0)) if self._holds(rival, *end))
        if not (ray.dx or ray.dy):
            return
        nearest, half_chord = ray.chord(rival.origin.x, rival.origin.y, rival.reach)
        start, end = max(0, nearest - half_chord), min(1, nearest + half_chord)
        if start >= end:
            return
        # Between two crossings of the reach's possible borders, a stretch of the ray is wholly inside or outside.
        borders = self._borders(rival, ray.at(start), ray.at(end))
        cuts = {nearest, *(cut for border in borders if (cut := ray.crossing(border)) is not None)}
        stops = [start, *sorted(cut for cut in cuts if start < cut < end), end]
        middles = (ray.at((a + b) / 2) for a, b in pairwise(stops) if b - a > TOUCH)
        yield from (middle for middle in middles if self._holds(rival, *middle))

    def _borders(self, source: Source, start: Point, end: Point) -> Iterator[_Line]:
        """Yield the lines on which a source's reach can end between two points.

        Those are the sides of its cone, the walls in that direction, and the sides of their shadows.
        """
        x, y = source.origin.x, source.origin.y
        for side in (-1, 1):
            direction = radians(source.rotation + 90 + side * source.emission.angle / 2)
            yield _Line(x, y, cos(direction), sin(direction))
        (start_x, start_y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        own_side = dx * (y - start_y) - dy * (x - start_x)
        for wall in self._geometry.walls.in_box(box_of([(x, y), start, end], 1), source.origin.sense, self._budget):
            x0, y0, x1, y1 = wall.c
            sides = dx * (y0 - start_y) - dy * (x0 - start_x), dx * (y1 - start_y) - dy * (x1 - start_x)
            if sides[0] * own_side < 0 and sides[1] * own_side < 0:
                continue  # it lies beyond the line, and so casts no shadow on it
            yield _Line.through(*wall.c)
            yield _Line.through(x, y, *wall.c[:2])
            yield _Line.through(x, y, *wall.c[2:])
