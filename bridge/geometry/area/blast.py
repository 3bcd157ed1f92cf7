"""One area at its place on a scene: which cells it fills, whom it catches, and with what cover."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

from bridge.geometry.area.inside import Cells, Inside, centres_of
from bridge.geometry.area.solids import Emanation, Pointed, Solid, gap
from bridge.geometry.area.ways import Ways
from bridge.geometry.attack.cover import cover_of
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import centres_within
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.records.areas import InArea, Shield
from bridge.records.evidence import CoverSources, Obstacle
from bridge.records.situation import Cover, MeasuringOptions

#: Pixels by which an origin that lies on a wall is moved to the caster's side of it.
_OFF_THE_WALL = 0.05


@dataclass(frozen=True)
class Placement:
    """A solid at a place. The elevation is in scene units."""

    solid: Solid
    x: float
    y: float
    elevation: float
    level: str
    rule: InArea
    spreads: bool
    caster: Body | None

    @property
    def box(self) -> Box:
        extent = self.solid.extent
        return self.x - extent, self.y - extent, self.x + extent, self.y + extent


class Exposed(NamedTuple):
    """What an area does to a token that is inside it."""

    #: From the origin to the nearest of its cells, in scene units.
    distance: float
    #: What keeps the area from it, if anything does, and the wall or floor that this is.
    shield: Shield | None = None
    obstacle: Obstacle | None = None
    cover: Cover = Cover()
    cover_sources: CoverSources | None = None


def _is_on_the_ground(geometry: SceneGeometry, at: Placement, budget: Budget) -> bool:
    """Tell whether an origin is at height 0, or at that of its caster's feet, its level or a floor."""
    if at.elevation == 0 or (at.caster and at.elevation == at.caster.token.elevation):
        return True
    floors = geometry.regions.with_floors.at(at.x, at.y, budget)
    heights = {height for floor in floors if floor.covers(at.x, at.y, budget) for height, _ in floor.planes}
    return at.elevation in (*heights, geometry.levels.heights_for(at.level, at.elevation)[0])


def origin_of(geometry: SceneGeometry, at: Placement, budget: Budget) -> Body:
    """Return the point from which an area's lines start. On the ground it is half a cell up, and never on a wall."""
    if at.caster and isinstance(at.solid, Emanation):
        return at.caster
    x, y, caster = at.x, at.y, at.caster
    z = at.elevation + (geometry.grid.distance / 2 if _is_on_the_ground(geometry, at, budget) else 0)
    if caster and (away := hypot(caster.x - x, caster.y - y)) and geometry.walls.lies_on_one(x, y, budget):
        x, y = x + (caster.x - x) * _OFF_THE_WALL / away, y + (caster.y - y) * _OFF_THE_WALL / away
    point = geometry.point(x, y, z, at.level)
    point.token.elevation = at.elevation
    return point


class Blast:
    """For one request. `measuring` says which kinds of cover count besides that of walls, floors and marks."""

    def __init__(self, geometry: SceneGeometry, at: Placement, measuring: MeasuringOptions, budget: Budget) -> None:
        self.geometry, self.at, self._budget = geometry, at, budget
        self._inside = Inside(at.solid, at.rule, geometry.grid, budget)
        self._measuring = measuring

    @cached_property
    def viewpoint(self) -> Viewpoint:
        origin = origin_of(self.geometry, self.at, self._budget)
        return Viewpoint(self.geometry, origin, self._measuring, self._budget, stopped_by="move")

    @cached_property
    def _ways(self) -> Ways:
        return Ways(self.geometry, self.viewpoint.eye, self.longest_way, self._budget)

    @property
    def longest_way(self) -> float:
        """In pixels, to the centre of a cell that a spread still gets to."""
        solid = self.at.solid
        return (solid.extent if isinstance(solid, Emanation) else solid.size) + self._inside.leeway

    def cells_of(self, body: Body, centres: list[Point] | None = None) -> Cells:
        """Return a body's cells, with their heights from the origin's."""
        grid, scale = self.geometry.grid, self.geometry.pixels_per_unit
        if centres is None:
            centres = centres_of(body, grid, self.at.box, self._budget)
        side = grid.size * min(1, body.token.width, body.token.height)
        return Cells(centres, side, (body.feet - self.at.elevation) * scale, (body.head - self.at.elevation) * scale)

    def inside_of(self, cells: Cells) -> list[Point]:
        """Return the centres of those cells that are in the area."""
        at = self.at
        self._budget.spend(len(cells.centres) * at.solid.steps)
        return [(x, y) for x, y in cells.centres if self._inside.holds(x - at.x, y - at.y, cells)]

    def leaves_out(self, body: Body) -> bool:
        """Tell whether a token is the caster of an area that starts from it."""
        caster = self.at.caster
        return isinstance(self.at.solid, Pointed | Emanation) and caster is not None and body.token is caster.token

    def bodies_near(self, distance: float) -> Iterator[Body]:
        """Yield the tokens whose boxes come within some pixels of the origin, on each axis."""
        at, tokens = self.at, self.geometry.scene.tokens
        self._budget.spend(len(tokens))
        for body in map(self.geometry.body, tokens.values()):
            is_near = (
                abs(body.x - at.x) <= distance + body.width / 2 and abs(body.y - at.y) <= distance + body.height / 2
            )
            if is_near and not self.leaves_out(body):
                yield body

    def way_left_on_the_ground(self, cells: Cells) -> float:
        """Return how long a way to these cells may be on the ground. In a sphere, their height takes its share."""
        rise = gap(cells.low, cells.high) if type(self.at.solid) is Solid else 0
        return sqrt(max(0, self.longest_way**2 - rise**2))

    def _spreads_to(self, body: Body, cells: Cells, centre: Point) -> bool:
        return self._ways.gets_to(*centre, body.middle, body.level, self.way_left_on_the_ground(cells))

    def exposure_of(self, body: Body) -> Exposed | None:
        """Return what the area does to a token; None for one that is outside it."""
        at, cells = self.at, self.cells_of(body)
        if not (inside := self.inside_of(cells)):
            return None
        self._budget.spend(TARGET_STEPS // 2)
        flat = min(hypot(x - at.x, y - at.y) for x, y in inside)
        exposed = Exposed(hypot(flat, gap(cells.low, cells.high)) / self.geometry.pixels_per_unit)
        if beyond := next((status for status in ("burrow", "ethereal") if status in body.token.statuses), None):
            return exposed._replace(shield="floor" if beyond == "burrow" else "ethereal")
        if at.spreads and any(self._spreads_to(body, cells, centre) for centre in inside):
            return exposed
        line = LineOfFire(self.viewpoint, body)
        if at.spreads or not line.is_open:
            is_floor = line.obstacle is not None and line.obstacle.by == "floor"
            return exposed._replace(shield="floor" if is_floor else "wall", obstacle=line.obstacle)
        cover, sources = cover_of(line)
        assert cover  # an area always asks for it
        return exposed._replace(shield="cover" if cover.level == "total" else None, cover=cover, cover_sources=sources)

    def filled_cells(self) -> list[Point]:
        """Return the centres of the cells in which a creature at the origin's height would be in the area's way."""
        geometry, at, eye = self.geometry, self.at, self.viewpoint.eye
        left, top, right, bottom = at.box
        margin = self._inside.leeway
        centres = centres_within(geometry.grid, (left - margin, top - margin, right + margin, bottom + margin))
        if isinstance(solid := at.solid, Emanation):
            centres = [(x, y) for x, y in centres if solid.from_its_space(x - at.x, y - at.y) > 0]
        inside = self.inside_of(Cells(centres, geometry.grid.size, 0, geometry.grid.size))
        if at.spreads:
            return [cell for cell in inside if self._ways.gets_to(*cell, eye.z, at.level)]
        return [cell for cell in inside if not geometry.walls.stop(eye, *cell, eye.z, self._budget)]


def eye_of(geometry: SceneGeometry, body: Body, x: float, y: float) -> Origin:
    """Return where the lines of a blast would start at a point of a body."""
    return replace(geometry.origin(body, "move"), x=x, y=y, z=body.middle, past_marks=True)
