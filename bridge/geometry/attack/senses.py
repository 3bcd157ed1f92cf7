"""What a token's senses reach: night vision, Foundry's core detection modes, and the mode `blindsight`."""

from math import hypot

from bridge.geometry.attack.bystanders import margin_between
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.obstacles import WINDOWS
from bridge.geometry.attack.viewpoint import Viewpoint
from bridge.geometry.indexed.bodies import Body
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.units import EDGE
from bridge.records.situation import is_within

NIGHT_VISION_MODES = ("darkvision", "monochromatic", "lightAmplification")
_READ_MODES = (
    "lightPerception",
    "basicSight",
    "seeInvisibility",
    "senseInvisibility",
    "feelTremor",
    "seeAll",
    "senseAll",
    "blindsight",
)
#: Those of pf2e and Vision 5e that tell of a creature without showing it. So does each that begins with "detect".
_MODES_WITHOUT_SIGHT = ("hearing", "scent", "divineSense")


def is_unread_mode(mode_id: str) -> bool:
    """Tell whether a detection mode might let its token see more than the engine works out.

    >>> [is_unread_mode(mode) for mode in ("seeAll", "hearing", "detectMagic", "witchSight")]
    [False, False, False, True]
    """
    return mode_id not in (*_READ_MODES, *_MODES_WITHOUT_SIGHT) and not mode_id.startswith("detect")


def _reaches(line: LineOfFire, units: float) -> bool:
    """Whether a sense of this range reaches one of the target's cells.

    As in Foundry, a range is a straight line from the token's edge.
    """
    viewer, pixels_per_unit = line.viewer, line.geometry.pixels_per_unit
    rise = (line.target.token.elevation - viewer.token.elevation) * pixels_per_unit
    nearest = min(hypot(x - viewer.x, y - viewer.y, rise) for x, y in line.cells)
    return units > 0 and nearest <= units * pixels_per_unit + line.eye.body + EDGE


def sense_radii(geometry: SceneGeometry, viewer: Body) -> list[float]:
    """The distances in pixels at which one of a token's senses ends."""
    token, body = viewer.token, geometry.origin(viewer, "sight").body
    ranges = (token.sight.range, *(mode.range for mode in token.detection_modes))
    return sorted(units * geometry.pixels_per_unit + body + EDGE for units in ranges if units > 0)


def _mode_reaches(line: LineOfFire, mode_id: str) -> bool:
    modes = line.viewer.token.detection_modes
    return bool(modes) and any(mode.id == mode_id and _reaches(line, mode.range) for mode in modes)


def is_within_vision_range(line: LineOfFire) -> bool:
    """Tell whether Foundry shows the target without light: by its mode Darkvision, or else by the vision range."""
    token = line.viewer.token
    return _reaches(
        line, next((mode.range for mode in token.detection_modes if mode.id == "basicSight"), token.sight.range)
    )


def has_night_vision(line: LineOfFire) -> bool:
    """Whether the token's vision mode sees the target in the dark.

    The plain mode counts for nothing, since GMs give it a range for convenience.
    """
    return line.viewer.token.sight.vision_mode in NIGHT_VISION_MODES and is_within_vision_range(line)


def perceives_light(line: LineOfFire) -> bool:
    """Tell whether a lit target is near enough to be seen. A token has Light Perception listed only with a limit."""
    modes = line.viewer.token.detection_modes
    if not modes or all(mode.id != "lightPerception" for mode in modes):
        return True
    return _mode_reaches(line, "lightPerception") or is_within_vision_range(line)


def feels_tremor(line: LineOfFire) -> bool:
    """Tell whether the viewer feels the target. As in Foundry, all that does not fly is on the ground."""
    statuses = line.target.token.statuses
    return "fly" not in statuses and "ethereal" not in statuses and _mode_reaches(line, "feelTremor")


def sees_the_invisible(line: LineOfFire, distance: float) -> bool:
    """Tell whether the viewer's eyes show an invisible target as they would a visible one."""
    return is_within(distance, line.viewpoint.senses.truesight) or _mode_reaches(line, "seeInvisibility")


def sees_all(line: LineOfFire) -> bool:
    """Tell whether the mode See All finds the target."""
    return line.is_open and "blind" not in line.viewer.token.statuses and _mode_reaches(line, "seeAll")


def senses_through_walls(line: LineOfFire, *, is_invisible: bool) -> bool:
    """Tell whether the mode Sense All or Sense Invisibility finds the target."""
    return _mode_reaches(line, "senseAll") or (is_invisible and _mode_reaches(line, "senseInvisibility"))


def has_blindsight(line: LineOfFire, distance: float) -> bool:
    """Tell whether blindsight finds the target, the token's mode or the actor's sense. A window stops it."""
    viewpoint, target = line.viewpoint, line.target
    if not line.is_open or "ethereal" in target.token.statuses:
        return False
    if not (is_within(distance, viewpoint.senses.blindsight) or _mode_reaches(line, "blindsight")):
        return False
    if not WINDOWS.near(viewpoint, target, line.between_centres, margin_between(line.viewer, target)):
        return True
    shuttered = Viewpoint(line.geometry, line.viewer, line.measuring, line.budget)
    shuttered.eye.stops_at_windows = True
    return LineOfFire(shuttered, target).is_open
