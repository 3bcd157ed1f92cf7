"""Whether a viewer sees a target, and why. docs/sight.md gives the causes in their order."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from bridge.geometry.attack.light import lamp_of, light_at
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.line_of_fire import LineOfFire
from bridge.geometry.attack.obstacles import DARKNESS, SMOKE
from bridge.geometry.attack.senses import detects, has_night_vision
from bridge.geometry.plane.segments import Point
from bridge.records.evidence import Lighting, Obstacle
from bridge.records.situation import Light, Sight, is_within


class _Veil(IntEnum):
    """What can lie across a line of sight, from the least to the most."""

    NOTHING = 0
    LIGHT_SMOKE = 1
    HEAVY_SMOKE = 2
    DARKNESS = 3


def _veil_before(line: LineOfFire, cell: Point) -> tuple[_Veil, Obstacle | None]:
    ray = line.eye.x, line.eye.y, *cell
    if (nearby := DARKNESS.near(line.viewpoint, line.target, ray)) and (
        source := LightPriority(line.geometry, line.budget).darkness_across(ray, nearby)
    ):
        return _Veil.DARKNESS, Obstacle("darkness", darkness=lamp_of(source))
    return _smoke_before(line, cell)


def _smoke_before(line: LineOfFire, cell: Point) -> tuple[_Veil, Obstacle | None]:
    eye = line.eye
    if not (nearby := SMOKE.near(line.viewpoint, line.target, (eye.x, eye.y, *cell))):
        return _Veil.NOTHING, None
    touched = [
        (_Veil.HEAVY_SMOKE if region.marks.obscures == "heavy" else _Veil.LIGHT_SMOKE, region.document.id)
        for region in nearby
        if region.touches(eye, *cell, line.target.middle, line.budget)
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
    viewer, target = line.viewer.token, line.target.token
    if "blind" in viewer.statuses:
        return Sight("blind"), None
    night_vision = is_within(distance, line.viewpoint.senses.darkvision) or has_night_vision(line)
    if not line.is_open:
        return Sight("wall", night_vision), line.obstacle
    if lighting.light.source == "darkness":
        return Sight("darkness"), Obstacle("darkness", darkness=lighting.lamp)
    veil, obstacle = _veil(line)
    if veil >= _Veil.HEAVY_SMOKE:
        return Sight("darkness" if veil == _Veil.DARKNESS else "smoke"), obstacle
    if "invisible" in target.statuses and target is not viewer:
        return Sight("invisible"), None
    is_lit = _is_lit(line, lighting.light)
    return Sight.by_light(is_lit=is_lit, night_vision=night_vision, light_smoke=veil == _Veil.LIGHT_SMOKE), None


def _by_special_sense(line: LineOfFire, distance: float) -> bool:
    senses = line.viewpoint.senses
    if not (line.is_open and senses.sees_in_any_darkness(distance)):
        return False
    if is_within(distance, senses.blindsight):
        return True
    is_invisible = "invisible" in line.target.token.statuses and not is_within(distance, senses.truesight)
    if is_invisible or "blind" in line.viewer.token.statuses:
        return False
    return _veil(line, _smoke_before)[0] < _Veil.HEAVY_SMOKE


def sight_of(line: LineOfFire, lighting: Lighting, distance: float) -> tuple[Sight, Obstacle | None]:
    """Return whether the viewer sees the target, and what hides it. Every question of sight is answered here.

    `lighting` is that at the target's centre, and `distance` is by the ruleset's measure, in scene units.
    """
    sight, hidden_by = _by_eye(line, lighting, distance)
    if not sight.seen and (detects(line, sight.why) or _by_special_sense(line, distance)):
        return Sight("detection"), None
    return sight, hidden_by
