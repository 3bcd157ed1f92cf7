"""How several watchers see one token on each of many cells, as `measure_situation` would have it."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple, TypeVar

from bridge.geometry.attack.cover import cover_of
from bridge.geometry.attack.distance import distance_between
from bridge.geometry.attack.light import light_at
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.senses import sense_radii
from bridge.geometry.attack.sight import sight_of
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.field.ground_light import GroundLight
from bridge.geometry.field.open_ground import OpenGround
from bridge.geometry.indexed import sources
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.cells import standing_on
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walking import centre_on
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.limits import TARGET_STEPS, Budget
from bridge.inputs.units import EDGE
from bridge.records.evidence import Lighting
from bridge.records.situation import Cover, Light, MeasuringOptions, Sight

T = TypeVar("T")

_GLANCE_STEPS = 2


class Glance(NamedTuple):
    """What a watcher makes of the token on one cell."""

    sight: Sight
    #: Whether any part of it is in view, seen or not.
    is_open: bool
    #: None where the cell is plainly open or plainly hidden, and needed no line of its own.
    line: LineOfFire | None = None


_BEHIND_WALLS = Glance(Sight("wall"), is_open=False)


class Watch:
    """One watcher. Once it has `surveyed` a box, it may be asked only about places inside that."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.body, self._viewpoint = viewpoint.body, viewpoint
        self.light_reach = viewpoint.measuring.light_reach
        self.ground: OpenGround | None = None
        #: Where the actor's senses end, in scene units; and the token's own, in pixels.
        self._sense_ranges = sorted(units + EDGE for units in viewpoint.senses if units > 0)
        self._sense_radii = sense_radii(viewpoint.geometry, viewpoint.body)
        self._samples: dict[Hashable, Glance] = {}
        self._cover_in_the_open: list[Cover | None] = []

    def survey(self, sample: Body, box: Box) -> None:
        self.ground = OpenGround(self._viewpoint, sample, box)
        self._viewpoint = self.ground.viewpoint

    def _distance_to(self, target: Body) -> float:
        viewpoint = self._viewpoint
        return distance_between(self.body, target, viewpoint.geometry.grid, viewpoint.measuring, viewpoint.budget)

    def _measured(self, target: Body, light: Light) -> Glance:
        self._viewpoint.budget.spend(TARGET_STEPS // 2)
        line = LineOfFire(self._viewpoint, target)
        return Glance(sight_of(line, Lighting(light), self._distance_to(target))[0], line.is_open, line)

    def glance(self, target: Body, light: Light, is_open: bool | None) -> Glance:
        """Look at the token. `is_open` is what the open ground says of its place."""
        if is_open is False and not self.body.token.detection_modes:
            return _BEHIND_WALLS
        if is_open is None or target.is_large:
            return self._measured(target, light)
        viewer, pixels_per_unit = self.body, self._viewpoint.geometry.pixels_per_unit
        rise = (target.token.elevation - viewer.token.elevation) * pixels_per_unit
        kind = (
            is_open,
            light,
            (self._sense_ranges and bisect_left(self._sense_ranges, self._distance_to(target))) or 0,
            bisect_left(self._sense_radii, hypot(target.x - viewer.x, target.y - viewer.y, rise)),
        )
        if (sample := self._samples.get(kind)) is None:
            sample = self._samples[kind] = self._measured(target, light)._replace(line=None)
        return sample

    def cover(self, target: Body, glance: Glance) -> Cover | None:
        """Return the cover of the token where it is in view; None where the rules ask for none."""
        if glance.line or not (self.ground and self.ground.is_open(target.x, target.y)):
            self._viewpoint.budget.spend(TARGET_STEPS // 2)
            return cover_of(glance.line or LineOfFire(self._viewpoint, target))[0]
        if not self._cover_in_the_open:
            self._cover_in_the_open.append(cover_of(LineOfFire(self._viewpoint, target))[0])
        return self._cover_in_the_open[0]


class Stop(NamedTuple):
    """The token on one cell."""

    body: Body
    #: The light on it, by how far lights reach for the eyes that look. That for plain eyes, at 1, is always there.
    lights: dict[float, Light]
    #: One for each watch.
    glances: list[Glance]


class Tour:
    """Takes a token from cell to cell, with its light. Meanwhile it has to be off the scene, as `absent` has it."""

    def __init__(
        self,
        geometry: SceneGeometry,
        body: Body,
        watches: Sequence[Watch],
        measuring: MeasuringOptions,
        budget: Budget,
    ) -> None:
        self._geometry, self._home, self._watches = geometry, body, watches
        self._budget = budget
        light_reaches = {1, *(watch.light_reach for watch in watches)}
        self._measurings = {reach: replace(measuring, light_reach=reach) for reach in light_reaches}
        #: It is moved from cell to cell, since making a token for each would cost more than all else.
        self._body = replace(body, token=replace(body.token))
        self._torch = sources.carried(self._body, geometry.origin(body, "light"), geometry.pixels_per_unit)
        self._ground_lights: dict[float, GroundLight] = {}
        self._to_centre = centre_on(geometry.grid, body, (0, 0))

    def survey(self, box: Box) -> None:
        """Prepare for many cells, on each of which the token lies inside a box."""
        light = self._body.token.light
        changes_other_lights = self._torch and (light.negative or light.priority)
        # Each watcher's view depends on where a darkness source is.
        for watch in self._watches if not changes_other_lights else ():
            watch.survey(self._body, box)
        if not changes_other_lights and not self._body.is_large:
            self._ground_lights = {
                reach: GroundLight(self._geometry, self._body, box, measuring, self._budget, self._torch)
                for reach, measuring in self._measurings.items()
            }

    def _verdicts_on(self, centres: list[Point]) -> list[tuple[bool | None, ...]]:
        by_watch = [
            watch.ground.on_row(centres, heeds_creatures=False) if watch.ground else [None] * len(centres)
            for watch in self._watches
        ]
        return list(zip(*by_watch, strict=True)) if by_watch else [()] * len(centres)

    def _stop(self, body: Body, lights: dict[float, Light], verdicts: Sequence[bool | None]) -> Stop:
        self._budget.spend(_GLANCE_STEPS * (1 + len(verdicts)))
        looks = zip(self._watches, verdicts, strict=True)
        return Stop(body, lights, [watch.glance(body, lights[watch.light_reach], is_open) for watch, is_open in looks])

    def along(self, row: list[Point], look: Callable[[Stop], T]) -> list[T]:
        """Put the token on each cell of a straight row, and return what `look` makes of it there."""
        geometry, body, home, (right, down) = self._geometry, self._body, self._home, self._to_centre
        verdicts, found = self._verdicts_on([(x + right, y + down) for x, y in row]), []
        if self._ground_lights:
            on_the_row = {reach: ground.on_row(row) for reach, ground in self._ground_lights.items()}
            for place, ((x, y), on_the_cell) in enumerate(zip(row, verdicts, strict=True)):
                body.x, body.y, body.token.x, body.token.y = x, y, x - home.x + home.token.x, y - home.y + home.token.y
                lights = {reach: some[place] for reach, some in on_the_row.items()}
                found.append(look(self._stop(body, lights, on_the_cell)))
            return found
        for cell, on_the_cell in zip(row, verdicts, strict=True):
            self._budget.spend(TARGET_STEPS)
            moved = standing_on(geometry.grid, home, cell)
            with geometry.supposing([moved] if moved.id else []):
                body = geometry.body(moved)
                lights = {
                    reach: light_at(geometry, body, measuring, self._budget).light
                    for reach, measuring in self._measurings.items()
                }
                found.append(look(self._stop(body, lights, on_the_cell)))
        return found
