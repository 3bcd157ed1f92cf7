"""Places on a map where its geometry is probably not what the GM meant."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import ceil

from bridge.geometry.indexed.grid import ROOT3
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import NONE, crosses, distance_to, has_no_length
from bridge.geometry.plane.buckets import Buckets
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

GAP_CELLS = 0.1
_JOINED = 1e-6  # pixels
_STEPS_PER_END = 50  # what each wall end adds to the budget


def _margins(geometry: SceneGeometry) -> Point:
    """Return the padding to the left of the map and above it, which Foundry rounds up to whole cells or rows."""
    settings, grid = geometry.scene.settings, geometry.grid
    is_staggered = grid.hexagonal and not settings.flags.core.legacy_hex
    strides = settings.grid.size, settings.grid.size * (ROOT3 / 2 if is_staggered else 1)
    sides = grid.as_rows(settings.width, settings.height)
    cells, rows = (ceil(settings.padding * side * (1 / stride)) for side, stride in zip(sides, strides, strict=True))
    return grid.as_rows((cells + (rows % 2 / 2 if is_staggered else 0)) * strides[0], rows * strides[1])


def map_box(geometry: SceneGeometry) -> Box:
    """The map without its padding, which is where its background lies."""
    settings, (left, top) = geometry.scene.settings, _margins(geometry)
    left, top = left - settings.shift_x, top - settings.shift_y
    return left, top, left + settings.width, top + settings.height


def _same_storey(geometry: SceneGeometry, a: Wall, b: Wall) -> bool:
    (bottom_a, top_a), (bottom_b, top_b) = geometry.walls.heights(a), geometry.walls.heights(b)
    same_level = not a.levels or not b.levels or not set(a.levels).isdisjoint(b.levels)
    return same_level and bottom_a < top_b and bottom_b < top_a


def _ends_of(wall: Wall) -> tuple[Point, Point]:
    return wall.c[:2], wall.c[2:]


def _are_neighbours(geometry: SceneGeometry, wall: Wall, other: Wall) -> bool:
    """Whether a gap between two walls would matter. A wall's exact copy closes none, and leaves none."""
    return other.c != wall.c and _same_storey(geometry, wall, other)


def _touch(a: Wall, b: Wall) -> bool:
    return crosses(a, b.c) or any(
        distance_to(wall, *end) <= _JOINED for wall, other in ((a, b), (b, a)) for end in _ends_of(other)
    )


@dataclass(slots=True)
class _LooseEnd:
    """An end of a wall at which no other wall ends."""

    wall: Wall
    place: Point
    nearby: list[Wall] = field(default_factory=list)

    def first_missed(self, budget: Budget) -> Wall | None:
        """The first nearby wall to which this end leaves a gap.

        An end that overshoots a wall, or belongs to a short piece joined to it, leaves no gap.
        """
        if any(distance_to(other, *self.place) <= _JOINED for other in self.nearby):
            return None
        joined: list[Wall] = []
        apart: list[Wall] = []
        for other in self.nearby:
            (joined if _touch(other, self.wall) else apart).append(other)
        for other in apart:
            link = next((count for count, piece in enumerate(joined) if _touch(other, piece)), None)
            if link is None:
                return other
            budget.spend(link)
        return None


def _loose_ends(geometry: SceneGeometry, walls: list[Wall], budget: Budget) -> list[_LooseEnd]:
    """The wall ends that no other wall shares, each with the walls that come within GAP_CELLS of it."""
    ending_at: defaultdict[Point, list[Wall]] = defaultdict(list)
    for wall in walls:
        for place in _ends_of(wall):
            ending_at[place].append(wall)

    def is_shared(wall: Wall, place: Point) -> bool:
        for other in ending_at[place]:
            budget.spend(1)
            if _are_neighbours(geometry, wall, other):
                return True
        return False

    loose = [_LooseEnd(wall, place) for wall in walls for place in _ends_of(wall) if not is_shared(wall, place)]
    # The ends are indexed, and not the walls: a long slanting wall has a large box, and a point has none.
    index: Buckets[_LooseEnd] = Buckets(geometry.grid.size)
    for end in loose:
        index.add(end, (*end.place, *end.place))
    reach = GAP_CELLS * geometry.grid.size
    for wall in walls:
        for end in index.near(wall.c, reach, budget):
            if distance_to(wall, *end.place) <= reach and _are_neighbours(geometry, end.wall, wall):
                end.nearby.append(wall)
    return loose


def gaps(geometry: SceneGeometry, budget: Budget) -> list[tuple[float, float, str, str]]:
    """Loose wall ends that just miss another wall, as (x, y, wall, other wall), once for each place."""
    walls = [wall for _, wall in sorted(geometry.scene.walls.items()) if wall.light != NONE and not has_no_length(wall)]
    budget.grant(2 * len(walls) * _STEPS_PER_END)
    found: dict[tuple[str, ...], tuple[float, float, str, str]] = {}
    places = set()
    for end in _loose_ends(geometry, walls, budget):
        if end.place not in places and (other := end.first_missed(budget)):
            places.add(end.place)
            found.setdefault(tuple(sorted((end.wall.id, other.id))), (*end.place, end.wall.id, other.id))
    return list(found.values())
