"""Whether an attacker sees a target, and why. docs/sight.md gives the causes in their order."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from bridge.geometry.attack.light import lamp_of, light_at, shows_on
from bridge.geometry.attack.light_priority import LightPriority
from bridge.geometry.attack.line_of_sight import Look
from bridge.geometry.attack.senses import detects, has_night_vision
from bridge.geometry.indexed.sources import Source
from bridge.geometry.plane.segments import Point
from bridge.records.situation import Light, Obstacle, Sight, is_within


class _Veil(IntEnum):
    """What can lie across a line of sight, from the least to the most."""

    NOTHING = 0
    LIGHT_SMOKE = 1
    HEAVY_SMOKE = 2
    DARKNESS = 3


def _veil_before(line: Look, cell: Point) -> tuple[_Veil, Obstacle | None]:
    geometry, eye, bodies = line.geometry, line.eye, (line.attacker, line.target)

    def on_either_storey(source: Source) -> bool:
        return any(source.serves(body.feet) and shows_on(geometry, source, body.level, body.middle) for body in bodies)

    if geometry.darknesses:
        source = LightPriority(geometry, line.budget).darkness_across(eye.x, eye.y, *cell, on_either_storey)
        if source:
            return _Veil.DARKNESS, Obstacle("darkness", darkness=lamp_of(source))
    return _smoke_before(line, cell)


def _smoke_before(line: Look, cell: Point) -> tuple[_Veil, Obstacle | None]:
    geometry, eye, bodies = line.geometry, line.eye, (line.attacker, line.target)
    touched = [
        (_Veil.HEAVY_SMOKE if region.marks.obscures == "heavy" else _Veil.LIGHT_SMOKE, region.document.id)
        for region in geometry.regions.with_smoke.near((eye.x, eye.y, *cell), 0, line.budget)
        if any(region.is_on(body.level) for body in bodies)
        and region.touches(eye, *cell, line.target.middle, line.budget)
    ]
    return (max(touched)[0], Obstacle("smoke", region=max(touched)[1])) if touched else (_Veil.NOTHING, None)


def _veil(
    line: Look, before: Callable[[Look, Point], tuple[_Veil, Obstacle | None]] = _veil_before
) -> tuple[_Veil, Obstacle | None]:
    """The attacker looks along the clearest open line.

    Where only an edge of the target shows, the worst of all lines counts, so that a wall can never clear the view.
    """
    if line.open_cells:
        return min((before(line, cell) for cell in line.open_cells), key=lambda found: found[0])
    return max((before(line, cell) for cell in line.cells), key=lambda found: found[0])


def _is_lit(line: Look, at_centre: Light) -> bool:
    """Whether any of the target's cells is bright or dim."""
    unlit_is_dark = line.measuring.unlit_is_dark
    if at_centre.level(unlit_is_dark=unlit_is_dark) != "dark":
        return True
    others = (replace(line.target, x=x, y=y) for x, y in line.cells if (x, y) != (line.target.x, line.target.y))
    lights = (light_at(line.geometry, body, line.measuring, line.budget) for body in others)
    return any(light.level(unlit_is_dark=unlit_is_dark) != "dark" for light in lights)


def _by_eye(line: Look, light: Light, distance: float) -> Sight:
    attacker, target = line.attacker.token, line.target.token
    if "blind" in attacker.statuses:
        return Sight("blind")
    night_vision = is_within(distance, line.senses.darkvision) or has_night_vision(line)
    if not line.is_open:
        return Sight("wall", night_vision, hidden_by=line.obstacle)
    if light.source == "darkness":
        return Sight("darkness", hidden_by=Obstacle("darkness", darkness=light.lamp))
    veil, obstacle = _veil(line)
    if veil >= _Veil.HEAVY_SMOKE:
        return Sight("darkness" if veil == _Veil.DARKNESS else "smoke", hidden_by=obstacle)
    if "invisible" in target.statuses and target is not attacker:
        return Sight("invisible")
    return Sight.by_light(is_lit=_is_lit(line, light), night_vision=night_vision, light_smoke=veil == _Veil.LIGHT_SMOKE)


def _by_special_sense(line: Look, distance: float) -> bool:
    senses = line.senses
    if not (line.is_open and senses.sees_in_any_darkness(distance)):
        return False
    if is_within(distance, senses.blindsight):
        return True
    is_invisible = "invisible" in line.target.token.statuses and not is_within(distance, senses.truesight)
    if is_invisible or "blind" in line.attacker.token.statuses:
        return False
    return _veil(line, _smoke_before)[0] < _Veil.HEAVY_SMOKE


def sight_of(line: Look, light: Light, distance: float) -> Sight:
    """`light` is that at the target's centre, and `distance` the attack's own, in scene units."""
    sight = _by_eye(line, light, distance)
    is_found = not sight.seen and (detects(line, sight.why) or _by_special_sense(line, distance))
    return Sight("detection") if is_found else sight
