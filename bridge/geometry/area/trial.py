"""Whom one area would catch at each of many spots. It agrees with `Blast`, and shares work between the spots."""

from collections import Counter
from dataclasses import replace
from math import hypot

from bridge.geometry.area.blast import Blast, Placement
from bridge.geometry.area.fan import Fan
from bridge.geometry.area.inside import Inside
from bridge.geometry.area.screens import Screens
from bridge.geometry.area.solids import Pointed
from bridge.geometry.area.spots import Creature, Spot
from bridge.geometry.area.spread import Spread
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, mark_of
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions

#: Only total cover matters, and that needs no share.
_MEASURING = MeasuringOptions(marked_cover=True)
_BLAST_STEPS = 20
#: Sorting the walls around a creature pays off once it has been tried from more places than a cone starts at.
_TRIES_BEFORE_A_FAN = 9


class Trial:
    """For one request. `area` is at any place."""

    def __init__(self, geometry: SceneGeometry, area: Placement, budget: Budget) -> None:
        self._geometry, self._area, self._budget = geometry, area, budget
        self.inside = Inside(area.solid, area.rule, geometry.grid, budget)
        self._spread = Spread(geometry, area.level, area.longest_way, budget, inwards=True)
        self._screens = Screens(geometry.walls, budget)
        self._turned = {getattr(area.solid, "direction", 0): self.inside}
        self._held: dict[tuple[float, ...], bool] = {}
        self._fans: dict[int, Fan | None] = {}
        self._blasts: dict[Point, Blast] = {}
        self._tries = Counter[int]()
        #: For each place, the creatures that a line from there is known to get to, and known not to.
        self._reached, self._spared = Counter[Point](), Counter[Point]()

    def _inside_towards(self, direction: float) -> Inside:
        if direction not in self._turned:
            solid = self._area.solid
            assert isinstance(solid, Pointed)
            self._budget.spend(_BLAST_STEPS)
            turned = replace(solid, direction=direction)
            self._turned[direction] = Inside(turned, self._area.rule, self._geometry.grid, self._budget)
        return self._turned[direction]

    def placed(self, spot: Spot) -> Placement:
        return replace(self._area, solid=self._inside_towards(spot.direction).solid, x=spot.x, y=spot.y)

    def _holds(self, spot: Spot, one: Creature, centre: Point) -> bool:
        """Tell whether a cell is inside. Tokens that sit on the grid have the same offsets from the spots."""
        key = centre[0] - spot.x, centre[1] - spot.y, spot.direction, *one.cells[1:]
        if (held := self._held.get(key)) is None:
            held = self._held[key] = self._inside_towards(spot.direction).holds(key[0], key[1], one.cells)
        return held

    def holds(self, spot: Spot, one: Creature) -> bool:
        """Tell whether a creature is inside the shape."""
        centres = one.cells.centres
        self._budget.spend(2 * len(centres))
        if len(centres) == 1:
            return self._holds(spot, one, centres[0])
        return any(self._holds(spot, one, centre) for centre in centres)

    def _fan_of(self, one: Creature) -> Fan | None:
        """Return the walls around a creature; None where more than a free line to its centre is needed to catch it."""
        geometry, area, body, budget = self._geometry, self._area, one.body, self._budget
        reach = area.solid.extent + self.inside.leeway + hypot(body.width, body.height) / 2
        box = body.x - reach, body.y - reach, body.x + reach, body.y + reach
        heights = area.elevation, area.elevation + geometry.grid.distance / 2, body.middle
        floors = geometry.regions.with_floors.within(box, budget)
        if (
            any(floor.crossings(min(heights), max(heights), "move") for floor in floors)
            or any(mark.marks.cover == "total" for mark in geometry.regions.with_cover.at(body.x, body.y, budget))
            or (area.spreads and len(one.cells.centres) != 1)
        ):
            return None
        eye, walls = Origin(0, 0, 0, "move", area.level, past_marks=True), geometry.walls
        near = [wall for wall in walls.index.within(box, budget) if walls.is_in_force(wall, eye) or mark_of(wall)]
        x, y = one.cells.centres[0] if area.spreads else (body.x, body.y)
        return Fan(x, y, reach, near, budget)

    def plainly_reaches(self, spot: Spot, one: Creature) -> bool:
        """Tell whether nothing at all lies before a creature that is inside. False leaves the question open."""
        if self._reached.get(spot[:2], 0) & one.bit:
            return True
        fan = self._fans.get(one.bit)
        return fan is not None and fan.is_free_to(spot.x, spot.y)

    def _blast_at(self, spot: Spot) -> Blast:
        """Return the area at a spot's place, in any direction."""
        if (place := spot[:2]) not in self._blasts:
            self._budget.spend(_BLAST_STEPS)
            self._blasts[place] = Blast(self._geometry, self.placed(spot), _MEASURING, self._budget, self._spread)
        return self._blasts[place]

    def _gets_to(self, spot: Spot, one: Creature) -> bool:
        blast, body, cells = self._blast_at(spot), one.body, one.cells
        if not self._area.spreads:
            return not self._screens.hide(blast.viewpoint.eye, body) and blast.has_a_line_to(body)
        if cells.centres == [(body.x, body.y)] and self._screens.cut_off(
            blast.viewpoint.eye, body, self._area.longest_way
        ):
            return False
        return blast.spreads_to(body, cells, [centre for centre in cells.centres if self._holds(spot, one, centre)])

    def reaches(self, spot: Spot, one: Creature) -> bool:
        """Tell whether the area gets to a creature that is inside."""
        if self.plainly_reaches(spot, one):
            return True
        if self.known_to_spare(spot) & one.bit:
            return False
        self._tries[one.bit] += 1
        if self._tries[one.bit] == _TRIES_BEFORE_A_FAN + 1:
            self._fans[one.bit] = self._fan_of(one)
        is_reached = self._gets_to(spot, one)
        if not self._area.spreads or len(one.cells.centres) == 1:  # so it holds in every direction
            (self._reached if is_reached else self._spared)[spot[:2]] |= one.bit
        return is_reached

    def known_to_spare(self, spot: Spot) -> int:
        """Return the creatures that the area has failed to get to from a spot's place, in any direction."""
        return self._spared.get(spot[:2], 0)
