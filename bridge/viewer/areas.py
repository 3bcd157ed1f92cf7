"""An area as the page draws and tells it."""

from math import cos, radians, sin

from bridge.geometry.drawing.area_outlines import Footprint, border_of_cells
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.inputs.models import Json, read
from bridge.protocol.requests import Area
from bridge.records.areas import Aim
from bridge.replay.areas import POINTED, AreaAccount, aim_tally, direction_of
from bridge.replay.names import length
from bridge.replay.player import Step
from bridge.viewer.picture import Picture, closed, wall_line


def _footprint(step: Step, geometry: SceneGeometry) -> Footprint:
    assert step.area
    area, at, scale = read(Area, step.message["area"]), step.area[1], geometry.pixels_per_unit
    space = (at.caster.width, at.caster.height) if at.caster and area.shape == "emanation" else (0, 0)
    width = area.width * scale if area.width else geometry.grid.size
    measures = area.size * scale, direction_of(at), width, area.angle, area.flat
    return Footprint(area.shape, (at.x, at.y), *measures, space, geometry.grid.hexagonal)


def _rings(step: Step, geometry: SceneGeometry, footprint: Footprint) -> list[Json]:
    """Return each ring's outer border, as far out as the area gets."""
    assert step.area
    shown = []
    for ring in step.area[0].rings or ():
        radius = ring.up_to * geometry.pixels_per_unit
        for border in footprint.within(radius)[:1]:
            points = [(round(x), round(y)) for x, y in border]
            shown.append({"label": f"{ring.name}, to {length(geometry, ring.up_to)}", "ring": points})
        if radius >= footprint.size + max(footprint.space):
            break
    return shown


def shown_aim(aim: Aim) -> Json:
    return {"x": aim.x, "y": aim.y, "direction": aim.direction, "label": aim_tally(aim)}


def drawn(step: Step, told: AreaAccount, picture: Picture) -> Json | None:
    """Return what the map shows of an area; None for one that was to be aimed, and has no place."""
    assert step.area and step.geometry
    (result, at), geometry, pool = step.area, step.geometry, picture.pool
    if result.best == []:
        return None
    footprint, walls = _footprint(step, geometry), geometry.scene.walls
    outline = footprint.outline()
    xs, ys = zip((at.x, at.y), *(point for ring in outline for point in ring), strict=True)
    reach, heading = footprint.size + footprint.space[0] / 2, radians(footprint.direction)
    shields = {one.obstacle.wall for one in result.spared if one.obstacle and one.obstacle.wall}
    covers = {wall for one in result.caught for wall in one.cover.walls or ()}
    return {
        "origin": (at.x, at.y),
        "rim": (at.x + reach * cos(heading), at.y + reach * sin(heading)),
        "feet": at.elevation,
        "level": at.level,
        "box": (min(xs), min(ys), max(xs), max(ys)),
        "outline": pool.add(closed(outline)),
        "cells": pool.add(closed(border_of_cells(geometry.grid, result.cells))),
        "rings": pool.add(_rings(step, geometry, footprint)),
        "victims": [{"id": one.token, "fate": one.fate, "effect": one.effect} for one in told.victims],
        "shields": "".join(wall_line(walls[wall]) for wall in sorted(shields)),
        "cover": "".join(wall_line(walls[wall]) for wall in sorted(covers)),
        "isPointed": footprint.shape in POINTED,
        "isThrown": told.throw is not None,
        "aims": [shown_aim(aim) for aim in result.best or ()],
    }


def in_words(geometry: SceneGeometry, told: AreaAccount, picture: Picture) -> Json:
    """Return what stands beside the map."""
    victims = [
        {"name": one.name, "fate": one.fate, "effect": one.effect, "reason": one.reason}
        | {"spotlights": [picture.spotlight(geometry, mention) for mention in one.mentions]}
        for one in told.victims
    ]
    texts = {"description": told.description, "tally": told.tally, "summary": told.summary, "alarm": told.alarm}
    return texts | {"victims": victims, "aims": told.aims or []}
