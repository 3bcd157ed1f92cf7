"""One area at its place on a scene: which cells it fills, whom it catches, and with what cover."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import atan2, cos, hypot, pi, sin, sqrt
from typing import NamedTuple

from bridge.geometry.area.inside import Cells, Inside, cells_of
from bridge.geometry.area.solids import Emanation, Pointed, Solid, gap
from bridge.geometry.area.spread import TO_THE_HEAD, Spread
from bridge.geometry.attack.cover import cover_of
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import centres_within
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.records.areas import InArea, Shield
from bridge.records.evidence import CoverSources, Obstacle
from bridge.records.situation import Cover, MeasuringOptions

#: Pixels by which an origin that lies on a wall is moved to the caster's side of it.
_OFF_THE_WALL = 0.05
#: Off the way to the caster, which may run along the wall.
_TURNS = (0, pi / 6, -pi / 6, pi / 2, -pi / 2)
_RAY_STEPS = 5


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

    @property
    def longest_way(self) -> float:
        """In pixels, from the origin to the centre of a cell that a spread still gets to."""
        solid = self.solid
        return solid.size + (max(solid.space) if isinstance(solid, Emanation) else 0)

    def leaves_out(self, body: Body) -> bool:
        """Tell whether a token is the caster of an area that starts from it."""
        caster = self.caster
        return isinstance(self.solid, Pointed | Emanation) and caster is not None and body.token is caster.token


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


def _off_the_wall(geometry: SceneGeometry, x: float, y: float, caster: Body, budget: Budget) -> Point:
    """Return a point next to one on a wall: on the caster's side, and if possible in its line."""
    walls, eye, bearing = geometry.walls, geometry.origin(caster, "move"), atan2(caster.y - y, caster.x - x)
    beside = [(x + _OFF_THE_WALL * cos(bearing + turn), y + _OFF_THE_WALL * sin(bearing + turn)) for turn in _TURNS]
    first_off = None
    for point in beside:
        if not walls.lies_on_one(*point, budget, _OFF_THE_WALL / 1e4):
            if not walls.stop(eye, *point, eye.z, budget):
                return point
            first_off = first_off or point
    return first_off or beside[0]


def origin_of(geometry: SceneGeometry, at: Placement, budget: Budget) -> Body:
    """Return the point from which an area's lines start. On the ground it is half a cell up."""
    if at.caster and isinstance(at.solid, Emanation):
        return at.caster
    x, y, caster = at.x, at.y, at.caster
    z = at.elevation + (geometry.grid.distance / 2 if _is_on_the_ground(geometry, at, budget) else 0)
    if caster and geometry.walls.lies_on_one(x, y, budget):
        x, y = _off_the_wall(geometry, x, y, caster, budget)
    point = geometry.point(x, y, z, at.level)
    point.token.elevation = at.elevation
    return point


def bodies_near(geometry: SceneGeometry, box: Box, budget: Budget) -> Iterator[Body]:
    """Yield at least the tokens that have a cell in a box."""
    (left, top, right, bottom), tokens, cell = box, geometry.scene.tokens, geometry.grid.size
    budget.spend(len(tokens))
    for body in map(geometry.body, tokens.values()):
        across, down = body.width / 2 + cell, body.height / 2 + cell
        if left - across <= body.x <= right + across and top - down <= body.y <= bottom + down:
            yield body


class Blast:
    """For one request. `measuring` says which kinds of cover count besides that of walls, floors and marks.

    Areas that differ only in their place may share a `spread`.
    """

    def __init__(
        self,
        geometry: SceneGeometry,
        at: Placement,
        measuring: MeasuringOptions,
        budget: Budget,
        spread: Spread | None = None,
    ) -> None:
        self.geometry, self.at, self._budget = geometry, at, budget
        self.viewpoint = Viewpoint(geometry, origin_of(geometry, at, budget), measuring, budget, stopped_by="move")
        self._spread = spread or Spread(geometry, at.level, at.longest_way, budget)

    @cached_property
    def _inside(self) -> Inside:
        return Inside(self.at.solid, self.at.rule, self.geometry.grid, self._budget)

    @property
    def _box(self) -> Box:
        """It holds the centre of each cell that counts."""
        (left, top, right, bottom), margin = self.at.box, self._inside.leeway
        return left - margin, top - margin, right + margin, bottom + margin

    def _inside_of(self, cells: Cells) -> list[Point]:
        """Return the centres of those cells that are in the area."""
        at, holds = self.at, self._inside.holds
        self._budget.spend(len(cells.centres) * (at.solid.steps if isinstance(at.solid, Emanation) else 2))
        return [(x, y) for x, y in cells.centres if holds(x - at.x, y - at.y, cells)]

    def bodies_near(self) -> list[Body]:
        """Return at least the tokens that are inside."""
        return [body for body in bodies_near(self.geometry, self._box, self._budget) if not self.at.leaves_out(body)]

    def spreads_to(self, body: Body, cells: Cells, centres: list[Point]) -> bool:
        """Tell whether a way gets to one of some cells of a body. In a sphere, their height takes a share of it."""
        rise = gap(cells.low, cells.high) if type(self.at.solid) is Solid else 0
        longest, eye = sqrt(max(0, self.at.longest_way**2 - rise**2)), self.viewpoint.eye
        return any(self._spread.gets_to(eye, centre, body.middle, body.level, longest) for centre in centres)

    def has_a_line_to(self, body: Body) -> bool:
        """Tell whether a token is not in total cover from the origin."""
        self._budget.spend(TARGET_STEPS // 2)
        line = LineOfFire(self.viewpoint, body)
        cover = cover_of(line)[0] if line.is_open else None
        return line.is_open and not (cover and cover.level == "total")

    def exposure_of(self, body: Body) -> Exposed | None:
        """Return what the area does to a token; None for one that is outside it."""
        at, cells = self.at, cells_of(self.geometry, body, self.at.elevation, self._box, self._budget)
        if not (inside := self._inside_of(cells)):
            return None
        self._budget.spend(TARGET_STEPS)
        flat = min(hypot(x - at.x, y - at.y) for x, y in inside)
        exposed = Exposed(hypot(flat, gap(cells.low, cells.high)) / self.geometry.pixels_per_unit)
        if beyond := next((status for status in ("burrow", "ethereal") if status in body.token.statuses), None):
            return exposed._replace(shield="floor" if beyond == "burrow" else "ethereal")
        if at.spreads and self.spreads_to(body, cells, inside):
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
        geometry, at, eye, budget = self.geometry, self.at, self.viewpoint.eye, self._budget
        size = geometry.grid.size
        inside = self._inside_of(Cells(centres_within(geometry.grid, self._box), size, size, 0, size))
        if isinstance(solid := at.solid, Emanation):
            inside = [(x, y) for x, y in inside if solid.from_its_space(x - at.x, y - at.y) > 0]
        budget.spend(len(inside) * _RAY_STEPS)
        if at.spreads:
            return [cell for cell in inside if self._spread.gets_to(eye, cell, eye.z, at.level, at.longest_way)]
        head = at.elevation + (0.5 + TO_THE_HEAD) * geometry.grid.distance
        heights = (eye.z, head) if geometry.walls.use_heights() else (eye.z,)
        return [cell for cell in inside if any(not geometry.obstacle(eye, *cell, z, at.level, budget) for z in heights)]
