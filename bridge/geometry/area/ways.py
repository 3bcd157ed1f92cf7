"""The shortest ways round the walls from one point, for an area that spreads.

Such a way is straight but for the corners of walls, which it touches without cutting them.
"""

from functools import cached_property
from heapq import heappop, heappush
from math import dist, hypot

from bridge.geometry.area.turns import Turn, Turns
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import Origin, crosses
from bridge.inputs.limits import Budget
from bridge.scene.documents import Wall

#: Pixels by which a way may be too long, since it keeps clear of corners.
_DETOUR = 0.2
_LEG_STEPS = 3


class Ways:
    """Those of up to `longest` pixels from one end, or if `inwards`, to it. Corners are looked at only when needed."""

    def __init__(
        self,
        geometry: SceneGeometry,
        turns: Turns,
        end: Origin,
        longest: float,
        budget: Budget,
        *,
        inwards: bool = False,
    ) -> None:
        self._geometry, self._turns, self._end, self._budget = geometry, turns, end, budget
        self._longest, self._inwards = longest + _DETOUR, inwards
        #: For each place, the last wall that stopped a leg there and that stops any leg across it.
        self._stoppers: dict[Origin, Wall] = {}

    def _is_open(self, near: Origin, far: Origin) -> bool:
        """Tell whether a leg is free. `near` is the place that is nearer to this end along the way."""
        self._budget.spend(_LEG_STEPS)
        for place in (near, far):
            if (known := self._stoppers.get(place)) and crosses(known, (near.x, near.y, far.x, far.y)):
                return False
        start, end = (far, near) if self._inwards else (near, far)
        if not (stopped := self._geometry.walls.stop(start, end.x, end.y, end.z, self._budget)):
            return not self._geometry.floor_across(start, end.x, end.y, end.z, end.level, self._budget)
        if (wall := stopped[1]).flags is None and not wall.dir:
            self._stoppers[near] = self._stoppers[far] = wall
        return False

    @cached_property
    def _reached(self) -> dict[Turn, float]:
        """The length of the way to each turn that one gets to, by Dijkstra's method. Legs are tested in their turn."""
        end, longest, reached = self._end, self._longest, dict[Turn, float]()
        turns = self._turns.around(end.x, end.y, longest)
        unreached = {place: (turn.origin.x, turn.origin.y) for place, turn in enumerate(turns)}
        legs = sorted(
            (hypot(turn.origin.x - end.x, turn.origin.y - end.y), place, -1)
            for place, turn in enumerate(turns)
            if turn.is_touched_towards(end.x, end.y)
        )
        while legs:
            so_far, place, last = heappop(legs)
            turn = turns[place]
            if turn in reached or not self._is_open(turns[last].origin if last >= 0 else end, turn.origin):
                continue
            reached[turn], here = so_far, unreached.pop(place)
            self._budget.spend(len(unreached) // 2)
            for next_place, next_point in unreached.items():
                if (length := so_far + dist(here, next_point)) < longest:
                    ahead = turns[next_place]
                    if ahead.is_touched_towards(*turn.corner) and turn.is_touched_towards(*ahead.corner):
                        heappush(legs, (length, next_place, place))
        return reached

    def is_straight_to(self, other: Origin) -> bool:
        return self._is_open(self._end, other)

    def bends_to(self, other: Origin, longest: float) -> bool:
        """Tell whether a way round corners, of up to so many pixels, joins this end and another."""
        x, y, longest = other.x, other.y, longest + _DETOUR
        if hypot(x - self._end.x, y - self._end.y) > longest:
            return False
        self._budget.spend(len(self._reached) // 4)
        return any(
            so_far + hypot(x - turn.origin.x, y - turn.origin.y) <= longest
            and turn.is_touched_towards(x, y)
            and self._is_open(turn.origin, other)
            for turn, so_far in self._reached.items()
        )
