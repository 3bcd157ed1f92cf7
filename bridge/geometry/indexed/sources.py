"""Placed and carried lights in one form, and their reach where nothing is in the way."""

from dataclasses import dataclass
from math import atan2, degrees, hypot, inf
from typing import Literal

from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane.segments import Box
from bridge.records.situation import Shape
from bridge.scene.documents import AmbientLight, Emission

DARK, DIM, BRIGHT = 0, 1, 2
_EDGE_PIXELS = 1e-7


@dataclass(slots=True, eq=False)
class Source:
    """A light or a darkness source that is not hidden and has a radius."""

    kind: Literal["light", "token"]
    id: str
    name: str
    origin: Origin
    emission: Emission
    rotation: float
    #: Radii in pixels.
    bright: float
    reach: float
    #: The elevation of the lamp, or of its carrier's feet.
    base: float
    walls: bool = True
    #: The levels that it is on; empty for all.
    levels: tuple[str, ...] = ()
    #: From the Levels module: it lights from `base` up to here only.
    ceiling: float = inf

    @property
    def box(self) -> Box:
        x, y, reach = self.origin.x, self.origin.y, self.reach + _EDGE_PIXELS
        return x - reach, y - reach, x + reach, y + reach

    def is_on(self, scene_darkness: float) -> bool:
        return self.emission.darkness.holds(scene_darkness)

    def rise_to(self, elevation: float) -> float:
        """How far above or below the source an elevation is. A carrier is level with what is beside it."""
        is_level = self.base <= elevation <= self.origin.z
        return 0 if is_level else max(0, elevation - self.origin.z, self.base - elevation)

    def serves(self, elevation: float) -> bool:
        """Whether it lights this elevation, by the range that the Levels module gives it."""
        return self.ceiling == inf or self.base <= elevation <= self.ceiling

    def strength(self, x: float, y: float, rise: float = 0, shape: Shape = "column", factor: float = 1) -> int:
        """DARK, DIM or BRIGHT at a point that is `rise` pixels above or below it, with the radii times `factor`."""
        dx, dy = x - self.origin.x, y - self.origin.y
        flat = hypot(dx, dy)
        away = flat if not rise or shape == "column" else hypot(flat, rise) if shape == "sphere" else max(flat, rise)
        body = self.origin.body
        away = (away - body) / factor + body - _EDGE_PIXELS
        if away > self.reach:
            return DARK
        if self.emission.angle < 360 and flat > body:
            off_axis = (degrees(atan2(dy, dx)) - self.rotation + 90) % 360 - 180  # rotation 0 points down
            if abs(off_axis) > self.emission.angle / 2 + 1e-9:
                return DARK
        return BRIGHT if self.bright and away <= self.bright else DIM


def placed(light: AmbientLight, level: str, pixels_per_unit: float) -> Source | None:
    """The source of an ambient light, if it shines."""
    config = light.config
    if light.hidden or not (config.bright or config.dim):
        return None
    origin = Origin(light.x, light.y, light.elevation, "light", level)
    bright, reach = config.bright * pixels_per_unit, max(config.bright, config.dim) * pixels_per_unit
    source = Source("light", light.id, light.name, origin, config, light.rotation, bright, reach, light.elevation)
    source.walls, source.levels = light.walls, light.levels
    if light.flags:
        source.ceiling = light.flags.levels.range_top
    return source


def carried(body: Body, origin: Origin, pixels_per_unit: float) -> Source | None:
    """The source of a token's light, if it shines. Its radii count from the token's edge."""
    token, config = body.token, body.token.light
    if token.hidden or "burrow" in token.statuses or not (config.bright or config.dim):
        return None
    bright = config.bright and config.bright * pixels_per_unit + origin.body
    reach = max(config.bright, config.dim) * pixels_per_unit + origin.body
    source = Source("token", token.id, token.name, origin, config, token.rotation, bright, reach, body.feet)
    source.levels = (origin.level,) if origin.level else ()
    return source
