"""Whether a viewer sees a target, and why. docs/sight.md gives the causes in their order."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from bridge.geometry.attack import senses
from bridge.geometry.attack.light import lamp_of, light_at
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.obstacles import DARKNESS, GLOOM, SMOKE
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.plane.segments import Point
from bridge.records.evidence import Lighting, Obstacle
from bridge.records.situation import Light, Sight, SightCause, is_within


class _Veil(IntEnum):
    """What can lie across a line of sight, from the least to the most."""

    NOTHING = 0
    LIGHT_SMOKE = 1
    HEAVY_SMOKE = 2
    DARKNESS = 3


def _lies_across(region: RegionGeometry, line: LineOfFire, cell: Point) -> bool:
    return line.geometry.lies_across(region, line.eye, (*cell, line.target.middle), line.budget)


def _veil_before(line: LineOfFire, cell: Point) -> tuple[_Veil, Obstacle | None]:
    ray = line.eye.x, line.eye.y, *cell
    if (nearby := DARKNESS.near(line.viewpoint, line.target, ray)) and (
        source := LightPriority(line.geometry, line.budget).darkness_across(ray, nearby)
    ):
        return _Veil.DARKNESS, Obstacle("darkness", darkness=lamp_of(source))
    if gloom := [
        region.document.id
        for region in GLOOM.near(line.viewpoint, line.target, ray)
        if _lies_across(region, line, cell)
    ]:
        return _Veil.DARKNESS, Obstacle("darkness", region=min(gloom))
    return _smoke_before(line, cell)


def _smoke_before(line: LineOfFire, cell: Point) -> tuple[_Veil, Obstacle | None]:
    eye = line.eye
    if not (nearby := SMOKE.near(line.viewpoint, line.target, (eye.x, eye.y, *cell))):
        return _Veil.NOTHING, None
    touched = [
        (_Veil.HEAVY_SMOKE if region.marks.obscures == "heavy" else _Veil.LIGHT_SMOKE, region.document.id)
        for region in nearby
        if _lies_across(region, line, cell)
    ]
    return (max(touched)[0], Obstacle("smoke", region=max(touched)[1])) if touched else (_Veil.NOTHING, None)


def _veil(
    line: LineOfFire, before: Callable[[LineOfFire, Point], tuple[_Veil, Obstacle | None]] = _veil_before
) -> tuple[_Veil, Obstacle | None]:
    """Return what lies across the clearest open line to the target.

    Where only an edge of the target shows, the worst of all lines counts, so that a wall can never clear the view.
    """
    if len(line.cells) == 1:
        return before(line, line.cells[0])
    if line.open_cells:
        return min((before(line, cell) for cell in line.open_cells), key=lambda found: found[0])
    return max((before(line, cell) for cell in line.cells), key=lambda found: found[0])


def _is_lit(line: LineOfFire, at_centre: Light) -> bool:
    """Whether any of the target's cells is bright or dim."""
    unlit_is_dark = line.measuring.unlit_is_dark
    if at_centre.level(unlit_is_dark=unlit_is_dark) != "dark":
        return True
    if line.cells == [(line.target.x, line.target.y)]:
        return False
    others = (replace(line.target, x=x, y=y) for x, y in line.cells if (x, y) != (line.target.x, line.target.y))
    lights = (light_at(line.geometry, body, line.measuring, line.budget).light for body in others)
    return any(light.level(unlit_is_dark=unlit_is_dark) != "dark" for light in lights)


def _by_eye(line: LineOfFire, lighting: Lighting, distance: float) -> tuple[Sight, Obstacle | None]:
    """Return what the viewer's eyes make of the target, if that is not invisible."""
    if "blind" in line.viewer.token.statuses:
        return Sight("blind"), None
    night_vision = is_within(distance, line.viewpoint.senses.darkvision) or senses.has_night_vision(line)
    if not line.is_open:
        return Sight("wall", night_vision), line.obstacle
    if lighting.light.source == "darkness":
        return Sight("darkness"), Obstacle(
            "darkness", region=None if lighting.lamp else lighting.region, darkness=lighting.lamp
        )
    veil, obstacle = _veil(line)
    if veil >= _Veil.HEAVY_SMOKE:
        return Sight("darkness") if veil == _Veil.DARKNESS else Sight("smoke", night_vision), obstacle
    is_lit = _is_lit(line, lighting.light)
    if is_lit and not night_vision and not senses.perceives_light(line):
        return Sight("tooFar"), None
    return Sight.by_light(is_lit=is_lit, night_vision=night_vision, light_smoke=veil == _Veil.LIGHT_SMOKE), None


def _sees_in_any_darkness(line: LineOfFire, distance: float) -> bool:
    """Tell whether truesight or its like shows a target that is not invisible."""
    ranges = line.viewpoint.senses
    if not (line.is_open and is_within(distance, max(ranges.in_darkness, ranges.truesight))):
        return False
    return "blind" not in line.viewer.token.statuses and _veil(line, _smoke_before)[0] < _Veil.HEAVY_SMOKE


def _is_felt(line: LineOfFire) -> bool:
    return line.measuring.tremor_is_sight and senses.feels_tremor(line)


def _is_detected(line: LineOfFire, distance: float, *, is_invisible: bool) -> bool:
    """Tell whether a sense finds the target that needs no light, and to which being invisible is nothing."""
    if not line.viewer.token.detection_modes and not line.viewpoint.senses.blindsight:
        return False
    return (
        senses.sees_all(line)
        or senses.senses_through_walls(line, is_invisible=is_invisible)
        or _is_felt(line)
        or senses.has_blindsight(line, distance)
    )


def would_find_invisible(line: LineOfFire, distance: float) -> bool:
    """Tell whether the viewer has a sense against which it would not help the target to be invisible."""
    return _is_detected(line, distance, is_invisible=True) or senses.sees_the_invisible(line, distance)


def _invisibility(line: LineOfFire) -> SightCause | None:
    """Return how the target is invisible to this viewer, if it is. The ethereal see one another."""
    viewer, target = line.viewer.token, line.target.token
    if not target.statuses or target is viewer:
        return None
    if "ethereal" in target.statuses and "ethereal" not in viewer.statuses:
        return "ethereal"
    return "invisible" if "invisible" in target.statuses else None


def _through_the_ground(line: LineOfFire) -> Sight:
    """Return the sight where one of the two burrows. A burrowing target is found by tremor alone."""
    is_sensed = "burrow" not in line.target.token.statuses and senses.senses_through_walls(
        line, is_invisible=_invisibility(line) is not None
    )
    return Sight("detection" if is_sensed or _is_felt(line) else "burrow")


def sight_of(line: LineOfFire, lighting: Lighting, distance: float) -> tuple[Sight, Obstacle | None]:
    """Return whether the viewer sees the target, and what hides it. Every question of sight is answered here.

    `lighting` is that at the target's centre, and `distance` is by the ruleset's measure, in scene units.
    An invisible target that the viewer finds is rated as it would be if it were visible, and never better.
    """
    viewer, target = line.viewer.token, line.target.token
    if target is not viewer and ("burrow" in target.statuses or "burrow" in viewer.statuses):
        return _through_the_ground(line), None
    sight, hidden_by = _by_eye(line, lighting, distance)
    invisibility = _invisibility(line)
    if sight.seen and not invisibility:
        return sight, None
    is_detected = _is_detected(line, distance, is_invisible=invisibility is not None)
    if invisibility and not is_detected and not senses.sees_the_invisible(line, distance):
        is_hidden_anyway = sight.why in ("blind", "wall", "darkness", "smoke")
        return (sight, hidden_by) if is_hidden_anyway else (Sight(invisibility), None)
    if sight.seen:
        return sight._replace(unveiled=True), None
    if is_detected or _sees_in_any_darkness(line, distance):
        return Sight("detection"), None
    return sight, hidden_by
