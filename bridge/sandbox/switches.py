"""What a switch does to a door, a wall or a lamp. Switched back, each is as its file has it, which is `opened`."""

from dataclasses import replace
from typing import Final

from bridge.scene.documents import AmbientLight, Sense, Wall, Window

_OPEN: Final = 1


def swung(door: Wall, opened: Wall) -> Wall:
    """Return a door that has been opened or shut. One that was locked is locked again."""
    if door.ds != _OPEN:
        return replace(door, ds=_OPEN)
    return replace(door, ds=0 if opened.ds == _OPEN or not opened.door else opened.ds)


def as_door(wall: Wall, opened: Wall, *, is_door: bool) -> Wall:
    if bool(opened.door) == is_door:
        return replace(wall, door=opened.door, ds=opened.ds)
    return replace(wall, door=1 if is_door else 0, ds=0)


def stops_light_or_sight(wall: Wall) -> bool:
    return bool(wall.light or wall.sight)


def as_opaque(wall: Wall, opened: Wall, *, is_opaque: bool) -> Wall:
    if stops_light_or_sight(opened) == is_opaque:
        return replace(wall, light=opened.light, sight=opened.sight, threshold=opened.threshold)
    sense: Sense = 20 if is_opaque else 0
    return replace(wall, light=sense, sight=sense)


def shines(lamp: AmbientLight, darkness: float) -> bool:
    return not lamp.hidden and lamp.config.darkness.holds(darkness)


def lit(lamp: AmbientLight, opened: AmbientLight, darkness: float, *, is_on: bool) -> AmbientLight:
    """Return a lamp that is on or off. One that is off at this darkness is lit all the same."""
    lamp = replace(lamp, hidden=opened.hidden, config=replace(lamp.config, darkness=opened.config.darkness))
    if shines(lamp, darkness) != is_on:
        lamp = replace(lamp, hidden=not is_on)
    if shines(lamp, darkness) != is_on:
        lamp = replace(lamp, config=replace(lamp.config, darkness=Window()))
    return lamp
