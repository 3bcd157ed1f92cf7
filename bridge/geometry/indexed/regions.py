"""Regions that change the darkness, are floors or ceilings, or that a GM has marked as cover or smoke."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Literal

from bridge.geometry.indexed import region_figures
from bridge.geometry.indexed.walls import Origin, Sense
from bridge.geometry.plane.buckets import Buckets
from bridge.geometry.plane.figures import Figure
from bridge.geometry.plane.segments import Box, Place, Segment, segment_in_box
from bridge.inputs.limits import Budget
from bridge.records.evidence import Obstacle
from bridge.scene.documents import Marks, Region

# Against the testing of one wall.
_SHAPE_STEPS = 3
_BUILD_STEPS = 100
_CORNERS_PER_STEP = 4
_CELLS_PER_BUCKET = 12


#: A tile, and the ground under the Levels module, are read as regions that are floors; a template as one of smoke.
Kind = Literal["region", "tile", "ground", "template"]


class RegionGeometry:
    """One region. Its figures are built on first use, so that loading a scene does not pay for them."""

    def __init__(self, document: Region, cell: float, foundry: int, kind: Kind = "region") -> None:
        self.document, self.kind = document, kind
        self.marks = Marks() if document.hidden else document.flags.marks
        self._cell, self._foundry = cell, foundry
        self._corners = sum(len(shape.points) for shape in document.shapes) // 2
        self._build_steps = _BUILD_STEPS * len(document.shapes) + 2 * self._corners
        heights = document.elevation
        self.bottom = -inf if heights.bottom is None else heights.bottom
        self.top = inf if heights.top is None else heights.top
        self._top_inside = foundry < 14 if heights.top_inclusive is None else heights.top_inclusive
        self._top_inside |= self.top == self.bottom
        active = [behavior for behavior in document.behaviors if not (behavior.disabled or document.hidden)]
        self.adjustments = {b.system for b in active if b.type == "adjustDarknessLevel"}
        self._last_darkness = inf, inf  # the scene's, and the region's under it
        sides = {"bottom": [self.bottom], "top": [self.top], "both": [self.bottom, self.top]}
        #: The heights of its floors and ceilings, and the sense that each stops.
        self.planes = {
            (height, sense)
            for b in active
            if b.type == "defineSurface"
            for height in sides[b.system.placement]
            for sense, stops in (("light", b.system.light), ("sight", b.system.sight), ("move", b.system.move))
            if stops
        }
        #: Foundry fits it to the grid or the walls in a way that its stored shapes do not show.
        self.approximate = document.restriction.enabled or any(
            shape.grid_based or shape.type not in region_figures.READABLE_TYPES for shape in document.shapes
        )

    @cached_property
    def box(self) -> Box:
        boxes = [region_figures.box_around(shape, self._cell) for shape in self.document.shapes] or [(0, 0, 0, 0)]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    @cached_property
    def parts(self) -> list[tuple[Figure, bool]]:
        """Each shape's figure, and whether it is a hole."""
        figures = (
            (region_figures.figure_of(shape, self._cell, self._foundry), shape.hole) for shape in self.document.shapes
        )
        return [(figure, hole) for figure, hole in figures if figure]

    def covers(self, x: float, y: float, budget: Budget) -> bool:
        """Whether a point is inside. The last shape that holds it decides, so a later shape can refill a hole."""
        left, top, right, bottom = self.box
        if not (left <= x <= right and top <= y <= bottom):
            return False
        budget.spend_once(self, self._build_steps)
        budget.spend(_SHAPE_STEPS * len(self.document.shapes))
        for figure, hole in reversed(self.parts):
            if figure.holds(x, y):
                return not hole
        return False

    def as_floor(self) -> Obstacle:
        region_id = self.document.id
        return Obstacle(
            "floor",
            region=region_id if self.kind == "region" else None,
            tile=region_id if self.kind == "tile" else None,
        )

    def border_crossings(self, line: Segment, budget: Budget) -> list[float]:
        """The fractions of a line at which it crosses a border. Between two, the line is wholly inside or outside."""
        budget.spend_once(self, self._build_steps)
        budget.spend(self._corners // _CORNERS_PER_STEP + _SHAPE_STEPS * len(self.document.shapes))
        return [at for figure, _ in self.parts for at in figure.crossings(line)]

    def points_on(
        self, origin: Origin, x: float, y: float, z: float, budget: Budget, more_cuts: Iterable[float] = ()
    ) -> Iterator[Place]:
        """Yield some points of a ray that lie in it, and at least one from each stretch that does.

        Stretches end at its borders, and at the fractions of the ray in `more_cuts`.
        """
        start, end = 0.0, 1.0
        if z != origin.z:  # the stretch of the ray that is at the region's height
            low, high = sorted((height - origin.z) / (z - origin.z) for height in (self.bottom, self.top))
            start, end = max(start, low), min(end, high)
        if start > end or not self.bottom <= origin.z + (z - origin.z) * (start + end) / 2 <= self.top:
            return
        line = origin.x, origin.y, x, y
        if not segment_in_box(line, self.box):
            return
        inner = (at for at in (*self.border_crossings(line, budget), *more_cuts) if start < at < end)
        cuts = sorted({start, end, *inner})
        for at in (*((a + b) / 2 for a, b in pairwise(cuts)), *cuts):
            if self.covers(*(point := (origin.x + (x - origin.x) * at, origin.y + (y - origin.y) * at)), budget):
                yield *point, origin.z + (z - origin.z) * at

    def is_on(self, level: str) -> bool:
        return not level or not self.document.levels or level in self.document.levels

    def crossings(self, z0: float, z1: float, sense: Sense) -> list[float]:
        """Its planes between two heights, each as a fraction of the way. What stands on a plane is above it."""
        return [(z - z0) / (z1 - z0) for z, stops in self.planes if stops == sense and (z0 < z) != (z1 < z)]

    def spans(self, elevation: float, level: str) -> bool:
        """Whether the region applies at this elevation on this level."""
        if not self.is_on(level):
            return False
        return self.bottom <= elevation < self.top or (self._top_inside and elevation == self.top)

    def darkness(self, scene_darkness: float) -> float:
        """The darkness inside it, by Foundry's modes: override, brighten and darken."""
        if scene_darkness != self._last_darkness[0]:
            results = [
                (e.modifier, scene_darkness * (1 - e.modifier), 1 - (1 - scene_darkness) * (1 - e.modifier))[e.mode]
                for e in self.adjustments
            ]
            # Rounded, since 1 - (1 - 0) * (1 - 0.45) has to reach a threshold of 0.45.
            self._last_darkness = scene_darkness, round(min(results), 12)
        return self._last_darkness[1]


class RegionIndex:
    """Regions by id and by place."""

    def __init__(self, cell: float) -> None:
        self.by_id: dict[tuple[Kind, str], RegionGeometry] = {}
        self._buckets: Buckets[RegionGeometry] = Buckets(_CELLS_PER_BUCKET * cell)

    def __bool__(self) -> bool:
        return bool(self.by_id)

    def __iter__(self) -> Iterator[RegionGeometry]:
        return iter(self.by_id.values())

    def put(self, key: tuple[Kind, str], region: RegionGeometry | None) -> None:
        if old := self.by_id.pop(key, None):
            self._buckets.remove(old, old.box)
        if region:
            self.by_id[key] = region
            self._buckets.add(region, region.box)

    def at(self, x: float, y: float, budget: Budget) -> list[RegionGeometry]:
        """At least the regions that hold a point."""
        nearby = self._buckets.at(x, y)
        budget.spend(len(nearby))
        return nearby

    def within(self, box: Box, budget: Budget) -> list[RegionGeometry]:
        """At least the regions that touch a box, each once."""
        return self._buckets.within(box, budget)

    def near(self, line: Segment, margin: float, budget: Budget) -> list[RegionGeometry]:
        """At least the regions within `margin` pixels of a line, each once."""
        return self._buckets.near(line, margin, budget)


class Regions:
    """A scene's regions, sorted by what they do."""

    def __init__(self, cell: float, foundry: int) -> None:
        self._cell, self._foundry = cell, foundry
        self.with_darkness = RegionIndex(cell)
        self.with_floors = RegionIndex(cell)
        self.with_cover = RegionIndex(cell)
        self.with_smoke = RegionIndex(cell)
        #: Those that are marked as darkness, and so act as a darkness source does.
        self.with_gloom = RegionIndex(cell)

    @property
    def active(self) -> dict[str, RegionGeometry]:
        """The scene's own regions and templates that do anything, by id."""
        regions = (*self.with_darkness, *self.with_floors, *self.with_cover, *self.with_smoke, *self.with_gloom)
        return {region.document.id: region for region in regions if region.kind in ("region", "template")}

    @property
    def tiles(self) -> list[RegionGeometry]:
        return [region for region in self.with_floors if region.kind == "tile"]

    def put(self, region_id: str, document: Region | None, kind: Kind = "region") -> None:
        """Store or, with None, remove a region."""
        region, key = RegionGeometry(document, self._cell, self._foundry, kind) if document else None, (kind, region_id)
        self.with_darkness.put(key, region if region and region.adjustments else None)
        self.with_floors.put(key, region if region and region.planes else None)
        self.with_cover.put(key, region if region and region.marks.cover else None)
        self.with_smoke.put(key, region if region and region.marks.obscures in ("light", "heavy") else None)
        self.with_gloom.put(key, region if region and region.marks.obscures == "darkness" else None)

    @contextmanager
    def without_veil(self, region_id: str) -> Iterator[None]:
        """Take the smoke or the darkness of a region or a template away for a while."""
        keys: list[tuple[Kind, str]] = [("region", region_id), ("template", region_id)]
        indexes = self.with_smoke, self.with_gloom
        taken = [(index, key, index.by_id[key]) for index in indexes for key in keys if key in index.by_id]
        for index, key, _ in taken:
            index.put(key, None)
        try:
            yield
        finally:
            for index, key, region in taken:
                index.put(key, region)

    def darkness_at(
        self, x: float, y: float, elevation: float, level: str, darkness: float, budget: Budget
    ) -> tuple[float, str] | None:
        """The darkness that regions give a point, and the region that decided: the lowest result wins."""
        lowest = None
        for region in self.with_darkness.at(x, y, budget) if self.with_darkness.by_id else ():
            if region.spans(elevation, level) and region.covers(x, y, budget):
                result = region.darkness(darkness), region.document.id
                lowest = min(lowest, result) if lowest else result
        return lowest


def floors_between(
    among: Iterable[RegionGeometry], origin: Origin, z: float, level: str
) -> list[tuple[float, RegionGeometry]]:
    """The floors and ceilings between an origin and a height on some level, each at its fraction of the way.

    A floor counts if it is on the level of either end.
    """
    return [
        (at, region)
        for region in among
        if region.is_on(origin.level) or (level and region.is_on(level))
        for at in region.crossings(origin.z, z, origin.sense)
    ]


def floor_across(
    among: Iterable[RegionGeometry], origin: Origin, x: float, y: float, z: float, level: str, budget: Budget
) -> RegionGeometry | None:
    """The nearest floor or ceiling that stops a ray."""
    crossings = floors_between(among, origin, z, level)
    budget.spend(len(crossings))
    for at, region in sorted(crossings, key=lambda crossing: (crossing[0], crossing[1].document.id)):
        if region.covers(origin.x + (x - origin.x) * at, origin.y + (y - origin.y) * at, budget):
            return region
    return None
