"""What a token's senses reach: night vision, Foundry's core detection modes, and the mode `blindsight`."""

from math import hypot

from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.units import EDGE
from bridge.records.situation import SightCause

NIGHT_VISION_MODES = ("darkvision", "monochromatic", "lightAmplification")
DETECTION_MODES = ("seeInvisibility", "senseInvisibility", "feelTremor", "seeAll", "senseAll", "blindsight")


def _reaches(line: LineOfFire, units: float) -> bool:
    """Whether a sense of this range reaches one of the target's cells.

    As in Foundry, a range is a straight line from the token's edge.
    """
    viewer, pixels_per_unit = line.viewer, line.geometry.pixels_per_unit
    rise = (line.target.token.elevation - viewer.token.elevation) * pixels_per_unit
    nearest = min(hypot(x - viewer.x, y - viewer.y, rise) for x, y in line.cells)
    return units > 0 and nearest <= units * pixels_per_unit + line.eye.body + EDGE


def sense_radii(geometry: SceneGeometry, viewer: Body) -> list[float]:
    """The distances in pixels at which one of a token's senses ends, for a target at its own height."""
    token, body = viewer.token, geometry.origin(viewer, "sight").body
    ranges = (token.sight.range, *(mode.range for mode in token.detection_modes))
    return sorted(units * geometry.pixels_per_unit + body + EDGE for units in ranges if units > 0)


def has_night_vision(line: LineOfFire) -> bool:
    """Whether the token's vision mode sees the target in the dark.

    The plain mode counts for nothing, since GMs give it a range for convenience.
    """
    sight = line.viewer.token.sight
    return sight.vision_mode in NIGHT_VISION_MODES and _reaches(line, sight.range)


def _is_on_the_ground(line: LineOfFire) -> bool:
    """Whether the target stands on a floor, as one at the viewer's height or at the bottom of its level is taken to."""
    token, span = line.target.token, line.geometry.levels.spans.get(line.target.level)
    floor = max(0, span.bottom) if span else 0
    return "fly" not in token.statuses and (token.elevation <= floor or token.elevation == line.viewer.token.elevation)


def _finds(mode: str, line: LineOfFire, hidden_by: SightCause) -> bool:
    match mode:
        case "seeInvisibility":
            return hidden_by == "invisible"
        case "senseInvisibility":
            return "invisible" in line.target.token.statuses
        case "seeAll":
            return hidden_by not in ("blind", "wall")
        case "blindsight":
            return line.is_open
        case "feelTremor":
            return _is_on_the_ground(line)
    return mode == "senseAll"


def detects(line: LineOfFire, hidden_by: SightCause) -> bool:
    """Whether one of the viewer's detection modes finds a target that is hidden for this cause."""
    modes = line.viewer.token.detection_modes
    return bool(modes) and any(_finds(mode.id, line, hidden_by) and _reaches(line, mode.range) for mode in modes)
