"""Where to put an area so that it catches the most foes and no friend.

Counting who may lie inside the shape is cheap, and gives the most that a spot can catch. Walls are consulted only for
the spots with the highest counts, until no other can be the best.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from math import atan2, floor, hypot, tau
from typing import NamedTuple

from bridge.geometry.area import spots
from bridge.geometry.area.blast import Placement, bodies_near
from bridge.geometry.area.inside import cells_of
from bridge.geometry.area.solids import Cube, Pointed
from bridge.geometry.area.spots import Creature, Spot
from bridge.geometry.area.trial import Trial
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, crosses, is_limited
from bridge.geometry.plane.segments import Point
from bridge.inputs import limits
from bridge.inputs.limits import Budget
from bridge.records.areas import Side
from bridge.scene.documents import Token, Wall

MOST_AIMS = 3
_SECTORS = 16
_SPOT_STEPS = 6
#: In spots that are turned down at a glance.
_EFFORT_FOR_RUNNERS_UP = 500
#: What a spot adds to that if the caster has a line to it; twice as much for a spread.
_EFFORT_IN_LINE = 15


class Aimed(NamedTuple):
    """A placement that catches no friend."""

    at: Placement
    foes: int


class _Catch(NamedTuple):
    foes: int
    spot: Spot


class _Sightline:
    """Tells where an eye has a line to, at one height. It remembers the walls that stopped rays, by direction."""

    def __init__(self, geometry: SceneGeometry, eye: Origin, z: float, level: str, budget: Budget) -> None:
        self._geometry, self._eye, self._z, self._level, self._budget = geometry, eye, z, level, budget
        self._stoppers = defaultdict[int, list[Wall]](list)

    def _stoppers_towards(self, x: float, y: float) -> list[Wall]:
        return self._stoppers[floor(atan2(y - self._eye.y, x - self._eye.x) * _SECTORS / tau)]

    def is_plainly_stopped(self, x: float, y: float) -> bool:
        ray, stoppers = (self._eye.x, self._eye.y, x, y), self._stoppers_towards(x, y)
        self._budget.spend(len(stoppers))
        return any(crosses(wall, ray) for wall in stoppers)

    def gets_to(self, x: float, y: float) -> bool:
        geometry, eye, walls = self._geometry, self._eye, self._geometry.walls
        if not (stopped := walls.stop(eye, x, y, self._z, self._budget)):
            return not geometry.floor_across(eye, x, y, self._z, self._level, self._budget)
        wall = stopped[1]
        if wall.flags is None and walls.passage(wall, eye) == 0 and not is_limited(wall, eye.sense):
            self._stoppers_towards(x, y).append(wall)
        return False


class Aimer:
    """For one area and its caster, each of whose `eyes` needs a line to the origin.

    `side_of` gives None for a token that does not count.
    """

    def __init__(
        self,
        geometry: SceneGeometry,
        area: Placement,
        eyes: list[Origin],
        side_of: Callable[[Token], Side | None],
        budget: Budget,
    ) -> None:
        assert area.caster
        self._geometry, self._area, self._caster, self._budget = geometry, area, area.caster, budget
        self._side_of = side_of
        self._trial = Trial(geometry, area, budget)
        z = area.elevation + geometry.grid.distance / 2
        self._sightlines = [_Sightline(geometry, eye, z, area.level, budget) for eye in eyes]
        self._creatures: list[Creature] = []
        self._foes = 0
        self._members: dict[int, list[Creature]] = {}
        self._times_spared = Counter[int]()
        self._in_line: dict[Point, bool] = {}

    def _gather(self, x: float, y: float, distance: float) -> None:
        """Find the foes and friends that the area can get to from within some pixels of a point."""
        geometry, area = self._geometry, self._area
        reach = distance + area.solid.extent + self._trial.inside.leeway
        box = x - reach, y - reach, x + reach, y + reach
        for body in bodies_near(geometry, box, self._budget):
            if not area.leaves_out(body) and (side := self._side_of(body.token)):
                self._budget.spend(limits.TARGET_STEPS + len(self._creatures))
                cells = cells_of(geometry, body, area.elevation, box, self._budget)
                self._creatures.append(Creature(body, cells, 1 << len(self._creatures), side == "foe"))
        self._foes = sum(one.bit for one in self._creatures if one.is_foe)

    def _spots(self, distance: float, *, has_its_place: bool) -> list[Spot]:
        area, caster, inside, budget = self._area, self._caster, self._trial.inside, self._budget
        if not isinstance(area.solid, Pointed) or (isinstance(area.solid, Cube) and distance and not has_its_place):
            self._gather(caster.x, caster.y, distance)
            return spots.places(inside, self._creatures, caster, distance, budget)
        origins = [(area.x, area.y)] if has_its_place else spots.around(caster, self._geometry.grid)
        self._gather(*origins[-1], 0 if has_its_place else hypot(caster.width, caster.height))
        return [spot for at in origins for spot in spots.directions(inside, self._creatures, caster, at, budget)]

    def _among(self, bits: int) -> list[Creature]:
        if bits not in self._members:
            self._budget.spend(len(self._creatures) // 8)
            self._members[bits] = [one for one in self._creatures if one.bit & bits]
        return self._members[bits]

    def _in_order(self, candidates: list[Spot]) -> Iterator[Spot]:
        """Yield spots by the most foes that they may hold, and then by how squarely they lie on them."""
        by_count, middles = defaultdict[int, list[Spot]](list), dict[int, Point]()
        for spot in candidates:
            by_count[(spot.creatures & self._foes).bit_count()].append(spot)

        def rank(spot: Spot) -> tuple[float, Spot]:
            if spot.awkwardness is not None:
                return spot.awkwardness, spot
            if (foes := spot.creatures & self._foes) not in middles:
                bodies = [one.body for one in self._among(foes)]
                middles[foes] = sum(b.x for b in bodies) / len(bodies), sum(b.y for b in bodies) / len(bodies)
            return hypot(spot.x - middles[foes][0], spot.y - middles[foes][1]), spot

        for count in sorted(by_count, reverse=True):
            yield from sorted(by_count[count], key=rank)

    def _is_plainly_useless(self, spot: Spot) -> bool:
        """Tell whether a friend is in the open there, or a known wall is before the spot."""
        trial = self._trial
        self._budget.spend(_SPOT_STEPS)
        for friend in self._among(spot.creatures & ~self._foes):
            if trial.plainly_reaches(spot, friend) and trial.holds(spot, friend):
                return True
        return any(line.is_plainly_stopped(spot.x, spot.y) for line in self._sightlines)

    def _foes_caught(self, spot: Spot, foes: int, to_beat: int) -> int:
        """Return those of some foes that a spot catches; none if they are at most `to_beat`, or a friend is caught."""
        trial, friends = self._trial, self._among(spot.creatures & ~self._foes)
        if any(trial.holds(spot, one) and trial.reaches(spot, one) for one in friends):
            return 0
        likely_spared_first = sorted(self._among(foes), key=lambda one: -self._times_spared[one.bit])
        for test in (trial.holds, trial.reaches):
            for one in likely_spared_first:
                if one.bit & foes and not test(spot, one):
                    foes &= ~one.bit
                    self._times_spared[one.bit] += 1
                    if foes.bit_count() <= to_beat:
                        return 0
        return foes

    def _is_in_line(self, spot: Spot) -> bool:
        if (place := spot[:2]) not in self._in_line:
            self._in_line[place] = all(line.gets_to(*place) for line in self._sightlines)
        return self._in_line[place]

    def _foes_at_most(self, spot: Spot) -> int:
        return spot.creatures & self._foes & ~self._trial.known_to_spare(spot)

    def _the_best(self, candidates: Iterator[Spot]) -> tuple[_Catch | None, list[Spot]]:
        """Take spots until none that is left can beat the best. Also return those of them that may be runners-up."""
        best, to_beat, contenders = None, 0, list[Spot]()
        for spot in candidates:
            if (spot.creatures & self._foes).bit_count() <= to_beat:
                return best, [*contenders, spot]
            if self._foes_at_most(spot).bit_count() <= to_beat:
                contenders.append(spot)
            elif not self._is_plainly_useless(spot) and self._is_in_line(spot):
                contenders.append(spot)
                if foes := self._foes_caught(spot, self._foes_at_most(spot), to_beat):
                    best, to_beat = _Catch(foes, spot), foes.bit_count()
        return best, contenders

    def _with_runners_up(self, best: _Catch, candidates: Iterable[Spot]) -> list[_Catch]:
        """Return the best, and the two next best that a limited search finds."""
        found, effort_left = [best], _EFFORT_FOR_RUNNERS_UP
        for spot in candidates:
            at_most, to_beat = self._foes_at_most(spot), found[-1].foes.bit_count() if len(found) == MOST_AIMS else 0
            if effort_left <= 0 or (spot.creatures & self._foes).bit_count() <= to_beat:
                break
            if at_most.bit_count() <= to_beat or not all(at_most & ~other.foes for other in found):
                continue
            effort_left -= 1
            if self._is_plainly_useless(spot) or not self._is_in_line(spot):
                continue
            effort_left -= _EFFORT_IN_LINE * (2 if self._area.spreads else 1)
            foes = self._foes_caught(spot, at_most, to_beat)
            if all(foes & ~other.foes for other in found):
                others = [other for other in found if other.foes & ~foes]
                found = sorted([*others, _Catch(foes, spot)], key=lambda one: -one.foes.bit_count())[:MOST_AIMS]
        return found

    def best(self, distance: float, *, has_its_place: bool) -> list[Aimed]:
        """Return the best placements, each of which catches a foe that no single better one does.

        Their origins are within `distance` pixels of the caster. A cone or a line that does not have its place starts
        at the caster's space.
        """
        candidates = self._in_order(self._spots(distance, has_its_place=has_its_place))
        best, contenders = self._the_best(candidates)
        found = self._with_runners_up(best, chain(contenders, candidates)) if best else []
        return [Aimed(self._trial.placed(spot), foes.bit_count()) for foes, spot in found]
