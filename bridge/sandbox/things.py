"""The things of a map that the user can take hold of: lamps, walls and doors, and what is marked as smoke or cover."""

from dataclasses import replace
from math import dist, inf
from typing import Literal, TypeVar

from bridge.geometry.drawing import map_layers
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import distance_to, has_no_length, mark_of
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.scene.documents import AmbientLight, Outline, Region, RegionShape, Template, Wall

ThingKind = Literal["light", "wall", "region", "template"]
Thing = AmbientLight | Wall | Region | Template
Shape = TypeVar("Shape", bound=Outline)


def walls_on(geometry: SceneGeometry, storey: Storey) -> list[Wall]:
    return [wall for wall in geometry.scene.walls.values() if map_layers.stands_on(geometry, wall, storey)]


def title_of(thing: Thing) -> str:
    if isinstance(thing, AmbientLight):
        return thing.name or ("Darkness source" if thing.config.negative else "Lamp")
    if isinstance(thing, Wall):
        title = "Door" if thing.door else "Cover" if mark_of(thing) else "Wall"
        return f"{title} of no length" if has_no_length(thing) else title
    return getattr(thing, "name", "") or ("Smoke" if thing.flags.marks.obscures else "Cover")


def thing_at(geometry: SceneGeometry, storey: Storey, point: Point, reach: float) -> tuple[ThingKind, str] | None:
    """Return the kind and id of the nearest lamp or wall within reach of a point, else of the mark that covers it.

    A wall of no length comes before the wall that it lies on, which can be taken anywhere else.
    """
    walls = [wall for wall in walls_on(geometry, storey) if distance_to(wall, *point) <= reach]
    near: list[tuple[float, ThingKind, str]]
    near = [(dist(point, (lamp.x, lamp.y)), "light", lamp.id) for lamp in map_layers.lamps_on(geometry, storey)]
    near += [(distance_to(wall, *point), "wall", wall.id) for wall in list(filter(has_no_length, walls)) or walls]
    if near and min(near)[0] <= reach:
        return min(near)[1:]
    for region in reversed(map_layers.regions_on(geometry, storey)):
        if (region.marks.cover or region.marks.obscures) and region.covers(*point, Budget(inf)):
            return "template" if region.kind == "template" else "region", region.document.id
    return None


def grip_of(geometry: SceneGeometry, thing: Thing) -> Point:
    """Return the point by which a thing is dragged."""
    if isinstance(thing, AmbientLight | Template):
        return thing.x, thing.y
    shaped = thing if isinstance(thing, Wall) else RegionGeometry(thing, geometry.grid.size, geometry.scene.foundry)
    left, top, right, bottom = shaped.box
    return (left + right) / 2, (top + bottom) / 2


def circle_of(thing: Thing) -> RegionShape | None:
    """Return the shape of a region that is one circle."""
    is_round = isinstance(thing, Region) and [shape.type for shape in thing.shapes] == ["circle"]
    return thing.shapes[0] if is_round and isinstance(thing, Region) else None


def _moved_shape(shape: Shape, dx: float, dy: float) -> Shape:
    if isinstance(shape, RegionShape) and shape.base:
        return replace(shape, base=_moved_shape(shape.base, dx, dy))
    if shape.points:
        return replace(shape, points=tuple(at + (dx, dy)[place % 2] for place, at in enumerate(shape.points)))
    return replace(shape, x=shape.x + dx, y=shape.y + dy)


def moved(thing: Thing, right: float, down: float) -> Thing:
    """Return a thing that has been moved by whole pixels, as Foundry stores them."""
    dx, dy = round(right), round(down)
    if isinstance(thing, Wall):
        return replace(thing, c=(thing.c[0] + dx, thing.c[1] + dy, thing.c[2] + dx, thing.c[3] + dy))
    if isinstance(thing, Region):
        origin = thing.origin and replace(thing.origin, x=thing.origin.x + dx, y=thing.origin.y + dy)
        return replace(thing, shapes=tuple(_moved_shape(shape, dx, dy) for shape in thing.shapes), origin=origin)
    return replace(thing, x=thing.x + dx, y=thing.y + dy)
