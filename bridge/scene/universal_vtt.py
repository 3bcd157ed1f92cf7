"""A Universal VTT map, as Dungeondraft, DungeonFog and Arkenforge write it, turned into a Foundry scene."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import ConfigDict, Field

from bridge.inputs.models import Json, Length, Model, Number, read
from bridge.scene.documents import Many
from bridge.scene.rewriting import numbered_id

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
#: The format has no unit. Its makers draw for cells of 5 ft.
_FEET_PER_CELL = 5
#: Foundry's walls end on whole pixels, and it takes no smaller cells.
_SMALLEST_CELL = 50
#: Up to this darkness, the ambient light is a global light.
_DUSK = 0.5
#: How strongly Foundry colours a light. The picture mostly has its glow already.
_TINT = 0.1
#: Red, green and blue, perhaps after an opacity.
_COLOUR = r"^(#?([0-9a-fA-F]{2}){3,4})?$"


class _Part(Model):
    model_config = ConfigDict(alias_generator=None)


class _Place(_Part):
    """In cells."""

    x: Number
    y: Number


class _Size(_Part):
    x: Annotated[Length, Field(gt=0)]
    y: Annotated[Length, Field(gt=0)]


class _Resolution(_Part):
    map_origin: _Place = _Place(x=0, y=0)
    map_size: _Size
    pixels_per_grid: Annotated[Length, Field(gt=0)] = 100


class _Portal(_Part):
    bounds: Annotated[Many[_Place], Field(min_length=2)]
    closed: bool = True


class _Light(_Part):
    position: _Place
    color: str = ""
    range: Length = 0
    shadows: bool = True


class _Environment(_Part):
    ambient_light: Annotated[str, Field(pattern=_COLOUR)] = ""


class _Map(_Part):
    resolution: _Resolution
    line_of_sight: Many[Many[_Place]] = ()
    objects_line_of_sight: Many[Many[_Place]] = ()
    portals: Many[_Portal] = ()
    lights: Many[_Light] = ()
    environment: _Environment = _Environment()


def is_map(data: Json) -> bool:
    return "resolution" in data and bool(data.keys() & {"line_of_sight", "portals", "format"})


def _environment(colour: str) -> Json:
    darkness = round(1 - sum(bytes.fromhex(colour[-6:] or "ffffff")) / (3 * 255), 2)
    return {"darknessLevel": darkness, "globalLight": {"enabled": True, "darkness": {"min": 0, "max": _DUSK}}}


def _emission(light: _Light) -> Json:
    """The format has one radius, of which the inner half is taken to be bright."""
    config: Json = {"dim": light.range * _FEET_PER_CELL, "bright": light.range * _FEET_PER_CELL / 2}
    if light.color and re.fullmatch(_COLOUR, light.color):
        config |= {"color": f"#{light.color[-6:]}", "alpha": _TINT}
    return config


def _with_ids(kind: str, docs: list[Json]) -> list[Json]:
    return [{"_id": numbered_id(kind, number), **doc} for number, doc in enumerate(docs, 1)]


def scene_of(data: Json, name: str) -> Json:
    """Return a map's walls, doors and lights in the form of Foundry 12. Its picture is left out."""
    drawn = read(_Map, data)
    origin, size = drawn.resolution.map_origin, drawn.resolution.map_size
    cell = max(_SMALLEST_CELL, round(drawn.resolution.pixels_per_grid))

    def pixels(place: _Place) -> list[int]:
        return [round((place.x - origin.x) * cell), round((place.y - origin.y) * cell)]

    lines = (map(pixels, line) for line in (*drawn.line_of_sight, *drawn.objects_line_of_sight))
    walls: list[Json] = [{"c": start + end} for line in lines for start, end in pairwise(line) if start != end]
    walls += [
        {"c": pixels(portal.bounds[0]) + pixels(portal.bounds[-1]), "door": 1, "ds": int(not portal.closed)}
        for portal in drawn.portals
    ]
    lights = [
        dict(zip("xy", pixels(light.position), strict=True)) | {"walls": light.shadows} | {"config": _emission(light)}
        for light in drawn.lights
    ]
    return {
        "name": name,
        "width": round(size.x * cell),
        "height": round(size.y * cell),
        "padding": 0,
        "grid": {"type": 1, "size": cell, "distance": _FEET_PER_CELL, "units": "ft"},
        "environment": _environment(drawn.environment.ambient_light),
        "walls": _with_ids("wall", walls),
        "lights": _with_ids("light", lights),
    }
