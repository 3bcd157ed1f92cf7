"""Where to put an area so that it catches the most foes and no friend.

Counting who lies inside the shape is cheap, and gives the most that a place can catch. Walls are consulted only for
the places with the highest counts, until no other can be among the best.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from math import atan2, cos, degrees, hypot, pi, sin, sqrt
from typing import NamedTuple

from bridge.geometry.area.blast import Blast, Placement, eye_of
from bridge.geometry.area.inside import Cells, Inside
from bridge.geometry.area.solids import Cube, Pointed
from bridge.geometry.area.ways import Ways
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import centres_within
from bridge.geometry.indexed.grid import ROOT3
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, crosses, is_limited
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Wall

MOST_AIMS = 3
_REMEMBERED_WALLS = 6


class _Spot(NamedTuple):
    x: float
    y: float
    direction: float


class _Sightline:
    """Tells where an eye has a line to. The walls that stopped its last rays are tried first."""

    def __init__(self, geometry: SceneGeometry, eye: Origin, budget: Budget) -> None:
        self._geometry, self._eye, self._budget = geometry, eye, budget
        self._stoppers: list[Wall] = []

    def gets_to(self, x: float, y: float, z: float, level: str) -> bool:
        geometry, eye, walls = self._geometry, self._eye, self._geometry.walls
        self._budget.spend(1)
        if any(crosses(wall, (eye.x, eye.y, x, y)) for wall in self._stoppers):
            return False
        if not (stopped := walls.stop(eye, x, y, z, self._budget)):
            return not geometry.floor_across(eye, x, y, z, level, self._budget)
        wall = stopped[1]
        if wall.flags is None and walls.passage(wall, eye) == 0 and not is_limited(wall, eye.sense):
            self._stoppers = [wall, *self._stoppers[: _REMEMBERED_WALLS - 1]]
        return False


class Aimer:
    """For one area and its caster. `sides` has the ids of the foes and of the friends that count."""

    def __init__(
        self, geometry: SceneGeometry, area: Placement, sides: tuple[set[str], set[str]], budget: Budget
    ) -> None:
        assert area.caster
        self._geometry, self._area, self._caster, self._budget = geometry, area, area.caster, budget
        self._foes, self._friends = sides
        self._measuring = MeasuringOptions(cover=True)
        self._leeway = Inside(area.solid, area.rule, geometry.grid, budget).leeway
        self._ways_back: dict[Point, Ways] = {}

    def _placed(self, spot: _Spot) -> Placement:
        solid = self._area.solid
        turned = replace(solid, direction=spot.direction) if isinstance(solid, Pointed) else solid
        return replace(self._area, solid=turned, x=spot.x, y=spot.y)

    def _creatures_within(self, x: float, y: float, distance: float) -> list[tuple[Body, Cells]]:
        """Return the foes and friends that an area can get to whose origin is within some pixels of a point."""
        reach = distance + self._area.solid.extent + self._leeway
        wide = replace(self._area, x=x, y=y, solid=replace(self._area.solid, size=reach))
        blast = Blast(self._geometry, wide, self._measuring, self._budget)
        bodies = [body for body in blast.bodies_near(reach) if body.token.id in self._foes | self._friends]
        return [(body, blast.cells_of(body)) for body in bodies]

    def _grid_points(self, box: Box) -> list[Point]:
        """Return the intersections of the grid's lines in a box, and then the centres of its cells."""
        grid = self._geometry.grid
        half = grid.size / 2
        to_corners = (
            [grid.as_rows(0, side * grid.size / ROOT3) for side in (-1, 1)] if grid.hexagonal else [(half, half)]
        )
        points = []
        for dx, dy in [*to_corners, (0, 0)]:
            points += [
                (x + dx, y + dy) for x, y in centres_within(grid, (box[0] - dx, box[1] - dy, box[2] - dx, box[3] - dy))
            ]
        self._budget.spend(len(points))
        return [(round(x, 6), round(y, 6)) for x, y in points] if grid.hexagonal else points

    def _places_in_range(self, distance: float, creatures: list[tuple[Body, Cells]]) -> dict[_Spot, set[str]]:
        """Return the places within some pixels of the caster, each with the foes that may be inside."""
        solid, caster, inside = self._area.solid, self._caster, defaultdict[_Spot, set[str]](set)
        extent, direction = solid.extent + self._leeway, solid.direction if isinstance(solid, Pointed) else 0
        for body, cells in creatures:
            for x, y in cells.centres if body.token.id in self._foes else ():
                left, top = max(x - extent, caster.x - distance), max(y - extent, caster.y - distance)
                right, bottom = min(x + extent, caster.x + distance), min(y + extent, caster.y + distance)
                for at_x, at_y in self._grid_points((left, top, right, bottom)):
                    is_inside = solid.margin(x - at_x, y - at_y, cells.low, cells.high) >= -self._leeway
                    if is_inside and hypot(at_x - caster.x, at_y - caster.y) <= distance:
                        inside[_Spot(at_x, at_y, direction)].add(body.token.id)
        return inside

    def _directions(self, x: float, y: float, creatures: list[tuple[Body, Cells]]) -> Iterator[tuple[_Spot, set[str]]]:
        """Yield a direction from the middle of each span in which the same cells are inside, with its foes."""
        solid = self._area.solid
        assert isinstance(solid, Pointed)
        offsets = [
            (body.token.id, at_x - x, at_y - y, cells)
            for body, cells in creatures
            for at_x, at_y in cells.centres
            if 0 < hypot(at_x - x, at_y - y) <= solid.extent + self._leeway
        ]
        borders = sorted(
            {
                (degrees(atan2(dy, dx)) + side * half) % 360
                for _, dx, dy, _ in offsets
                for side, half in product((-1, 1), solid.half_angle_at(hypot(dx, dy)))
            }
        )
        of_foes = [offset for offset in offsets if offset[0] in self._foes]
        self._budget.spend(len(borders) * len(of_foes))
        for start, end in pairwise([*borders, *(first + 360 for first in borders[:1])]):
            turned = replace(solid, direction=round((start + end) / 2 % 360, 3))
            inside = {
                one for one, dx, dy, cells in of_foes if turned.margin(dx, dy, cells.low, cells.high) >= -self._leeway
            }
            if inside:
                yield _Spot(x, y, turned.direction), inside

    def _casters_edge(self) -> list[Point]:
        """Return eight points around the caster's space, and its centre."""
        caster = self._caster
        stretch = (1, sqrt(2)) if self._geometry.grid.type == 1 else (1, 1)  # to a square's corners
        turns = [(stretch[step % 2] / 2, step * pi / 4) for step in range(8)]
        around = [
            (caster.x + caster.width * out * cos(turn), caster.y + caster.height * out * sin(turn))
            for out, turn in turns
        ]
        return [(round(x, 6), round(y, 6)) for x, y in (*around, (caster.x, caster.y))]

    def _catches(self, blast: Blast, body: Body, cells: Cells) -> bool:
        """Tell whether an area catches a token. For a spread, the ways from the token serve every place."""
        if not (inside := blast.inside_of(cells)):
            return False
        if not blast.at.spreads:
            exposed = blast.exposure_of(body)
            return exposed is not None and exposed.shield is None
        eye, longest = blast.viewpoint.eye, blast.way_left_on_the_ground(cells)
        for centre in inside:
            if centre not in self._ways_back:
                start = eye_of(self._geometry, body, *centre)
                self._ways_back[centre] = Ways(self._geometry, start, blast.longest_way, self._budget)
        return any(self._ways_back[centre].gets_to(eye.x, eye.y, eye.z, eye.level, longest) for centre in inside)

    def _best_of(
        self, spots: dict[_Spot, set[str]], creatures: list[tuple[Body, Cells]], eyes: list[Origin]
    ) -> list[Placement]:
        geometry, by_id = self._geometry, {body.token.id: (body, cells) for body, cells in creatures}
        friends = [(body, cells) for body, cells in creatures if body.token.id in self._friends]
        sightlines = [_Sightline(geometry, eye, self._budget) for eye in eyes]
        z = self._area.elevation + geometry.grid.distance / 2
        found: list[tuple[set[str], Placement]] = []

        def rank(spot: _Spot) -> tuple[int, float]:
            return -len(spots[spot]), max(
                hypot(by_id[one][0].x - spot.x, by_id[one][0].y - spot.y) for one in spots[spot]
            )

        in_line = [
            spot for spot in spots if all(line.gets_to(spot.x, spot.y, z, self._area.level) for line in sightlines)
        ]
        for spot in sorted(in_line, key=rank):
            if len(found) == MOST_AIMS and len(spots[spot]) <= len(found[-1][0]):
                break
            if any(spots[spot] <= caught for caught, _ in found):
                continue
            blast = Blast(geometry, self._placed(spot), self._measuring, self._budget)
            if any(self._catches(blast, *friend) for friend in friends):
                continue
            foes = {one for one in sorted(spots[spot]) if self._catches(blast, *by_id[one])}
            if foes and not any(foes <= caught for caught, _ in found):
                others = [(caught, at) for caught, at in found if not caught <= foes]
                found = sorted([*others, (foes, blast.at)], key=lambda entry: -len(entry[0]))[:MOST_AIMS]
        return [at for _, at in found]

    def best(self, distance: float, eyes: list[Origin], *, has_its_place: bool) -> list[Placement]:
        """Return the best placements, each of which catches a foe that the better ones do not.

        Each of the caster's `eyes` has a line to their origins, which are within `distance` pixels of it. A cone or a
        line that does not have its place starts at the caster's space.
        """
        area, caster = self._area, self._caster
        if not isinstance(area.solid, Pointed) or (isinstance(area.solid, Cube) and distance and not has_its_place):
            creatures = self._creatures_within(caster.x, caster.y, distance)
            return self._best_of(self._places_in_range(distance, creatures), creatures, eyes)
        origins = [(area.x, area.y)] if has_its_place else self._casters_edge()
        creatures = self._creatures_within(*origins[-1], 0 if has_its_place else hypot(caster.width, caster.height))
        spots = dict(entry for origin in origins for entry in self._directions(*origin, creatures))
        return self._best_of(spots, creatures, eyes)
