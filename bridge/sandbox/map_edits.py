"""What the user can build on the map. page/types.d.ts has the same messages."""

from dataclasses import replace
from math import dist
from typing import Annotated, Literal

from pydantic import Field

from bridge.errors import Refusal, quoted
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.drawing.map_layers import storeys
from bridge.geometry.indexed.walls import distance_to, has_no_length, nearest_on
from bridge.geometry.plane.segments import Point
from bridge.inputs.models import Fraction, Id, Length, Model, Number, Text
from bridge.records.situation import CoverLevel
from bridge.replay.words import counted
from bridge.sandbox import switches, things
from bridge.sandbox.edit import Edit, Step
from bridge.sandbox.fight import Fight
from bridge.sandbox.snapping import fine_step_from, snapped
from bridge.sandbox.things import Thing, ThingKind
from bridge.sandbox.token_edits import torch_radii
from bridge.scene.documents import (
    AmbientLight,
    Ceiling,
    Emission,
    Heights,
    LightFlags,
    Marks,
    Region,
    RegionFlags,
    RegionShape,
    Wall,
    WallFlags,
    Window,
)

#: In cells: a wall's end this near to another wall joins it, so that no gap is left.
_JOINS_WITHIN = 0.3
#: In pixels: a door whose ends are this near to a wall is set into it.
_IN_A_WALL = 1.5
_SMOKE_CELLS = 2
#: In scene units. A lamp's ceiling is part of its storey, so it has to lie below the next one's floor.
_FLOOR_THICKNESS, _NO_CEILING = 0.1, 9999


class Floor(Model):
    """The one that the page shows."""

    feet: Number = 0
    middle: Number = 0
    level: Text = ""

    @property
    def storey(self) -> Storey:
        return Storey(self.feet, self.middle, self.level)


def _on_whole_pixels(point: Point) -> Point:
    return round(point[0]), round(point[1])


def _wall_end(fight: Fight, floor: Floor, point: Point, own_id: str = "") -> Point:
    """Return where a wall's end comes to lie: on the end of another wall, else on that wall, else on the grid."""
    grid = fight.geometry.grid
    reach, on_the_grid = _JOINS_WITHIN * grid.size, snapped(grid, *point)
    near = [
        w for w in things.walls_on(fight.geometry, floor.storey) if w.id != own_id and distance_to(w, *point) <= reach
    ]
    if ends := [end for wall in near for end in (wall.c[:2], wall.c[2:]) if dist(end, point) <= reach]:
        return min(ends, key=lambda end: dist(end, point))
    if near:
        return _on_whole_pixels(nearest_on(min(near, key=lambda wall: distance_to(wall, *point)), *on_the_grid))
    return _on_whole_pixels(on_the_grid)


def _heights_on(fight: Fight, floor: Floor) -> Heights | None:
    """Return the heights of a storey that is no level of Foundry 14; None where the scene has only one."""
    bottoms = [storey.feet for storey in storeys(fight.geometry)]
    if floor.level or len(bottoms) == 1:
        return None
    below, above = [at for at in bottoms if at <= floor.feet], [at for at in bottoms if at > floor.feet]
    return Heights(max(below, default=None), min(above, default=None))


def _set_in(fight: Fight, floor: Floor, door: Wall) -> str:
    """Cut a door into the walls that it lies on, and return its id. It is like the wall that gives it most room."""
    pieces: list[tuple[float, Wall]] = []
    ends = door.c[:2], door.c[2:]
    for wall in things.walls_on(fight.geometry, floor.storey):
        along = [end for end in ends if distance_to(wall, *end) <= _IN_A_WALL]
        along += [end for end in (wall.c[:2], wall.c[2:]) if distance_to(door, *end) <= _IN_A_WALL]
        along.sort(key=lambda end: dist(end, wall.c[:2]))
        if not along or dist(along[0], along[-1]) <= 2 * _IN_A_WALL:
            continue
        rests = [c for c in ((*wall.c[:2], *along[0]), (*along[-1], *wall.c[2:])) if dist(c[:2], c[2:]) > _IN_A_WALL]
        fight.change("wall", wall.id, replace(wall, c=rests[0]) if rests else None)
        for rest in rests[1:]:
            fight.add_piece_of(wall, replace(wall, c=rest))
        pieces.append((dist(along[0], along[-1]), wall))
    if not pieces:
        return fight.add("wall", door)
    _, wall = max(pieces, key=lambda piece: piece[0])
    (x0, y0, x1, y1), (start, end) = wall.c, ends
    if (end[0] - start[0]) * (x1 - x0) + (end[1] - start[1]) * (y1 - y0) < 0:  # a one-way wall keeps its side
        start, end = end, start
    return fight.add_piece_of(wall, replace(wall, c=(*start, *end), door=wall.door or 1, ds=0))


class Build(Edit):
    """A drag gives a wall's two ends, or the centre and the rim of smoke. After a click, each has its usual size."""

    tool: Literal["lamp", "wall", "door", "cover", "smoke"]
    start: tuple[Number, Number]
    end: tuple[Number, Number]
    floor: Floor

    @property
    def _levels(self) -> tuple[str, ...]:
        return (self.floor.level,) if self.floor.level else ()

    def _lamp(self, fight: Fight) -> AmbientLight:
        (x, y), heights = _on_whole_pixels(snapped(fight.geometry.grid, *self.end)), _heights_on(fight, self.floor)
        ceiling = _NO_CEILING if not heights or heights.top is None else round(heights.top - _FLOOR_THICKNESS, 6)
        flags = LightFlags(Ceiling(ceiling)) if heights else None
        config = Emission(*torch_radii(fight.geometry))
        return AmbientLight(x=x, y=y, elevation=self.floor.feet, config=config, levels=self._levels, flags=flags)

    def _wall(self, fight: Fight) -> Wall:
        start, end = (_wall_end(fight, self.floor, point) for point in (self.start, self.end))
        if start == end:
            start, end = self._one_cell_from(fight, start)
        heights = _heights_on(fight, self.floor)
        wall = Wall(c=(*start, *end), levels=self._levels, flags=WallFlags(heights))
        if self.tool == "cover":  # a low wall: it is seen and climbed over
            return replace(wall, light=0, sight=0, move=0, flags=WallFlags(heights, Marks(cover="half")))
        return replace(wall, door=1) if self.tool == "door" else wall

    def _one_cell_from(self, fight: Fight, start: Point) -> tuple[Point, Point]:
        """Return the ends of a door along the wall that was clicked; and of anything else, eastwards."""
        size, walls = fight.geometry.grid.size, things.walls_on(fight.geometry, self.floor.storey)
        holders = [wall for wall in walls if distance_to(wall, *start) <= _IN_A_WALL and not has_no_length(wall)]
        if self.tool != "door" or not holders:
            return start, _on_whole_pixels((start[0] + size, start[1]))
        wall = min(holders, key=lambda one: distance_to(one, *self.start))
        (x0, y0, x1, y1), half = wall.c, size / 2 / dist(wall.c[:2], wall.c[2:])
        first, second = (
            _on_whole_pixels(nearest_on(wall, start[0] + way * (x1 - x0), start[1] + way * (y1 - y0)))
            for way in (-half, half)
        )
        return first, second

    def _smoke(self, fight: Fight) -> Region:
        grid = fight.geometry.grid
        x, y = _on_whole_pixels(snapped(grid, *self.start))
        cells = round(2 * dist(self.start, self.end) / grid.size) / 2 or _SMOKE_CELLS
        circle, flags = RegionShape("circle", x=x, y=y, radius=cells * grid.size), RegionFlags(Marks(obscures="heavy"))
        heights = _heights_on(fight, self.floor) or Heights()
        elevation = replace(heights, top_inclusive=None if heights.top is None else False)
        return Region(name="Smoke", shapes=(circle,), elevation=elevation, levels=self._levels, flags=flags)

    def apply(self, fight: Fight) -> None:
        if self.tool == "lamp":
            fight.picked = "light", fight.add("light", self._lamp(fight))
        elif self.tool == "smoke":
            fight.picked = "region", fight.add("region", self._smoke(fight))
        elif self.tool == "door":
            fight.picked = "wall", _set_in(fight, self.floor, self._wall(fight))
        else:
            fight.picked = "wall", fight.add("wall", self._wall(fight))


class Pick(Edit):
    """Takes hold of what lies within `reach` pixels of a point, or of nothing. It changes no answer."""

    x: Number
    y: Number
    reach: Length
    floor: Floor

    def apply(self, fight: Fight) -> None:
        fight.picked = things.thing_at(fight.geometry, self.floor.storey, (self.x, self.y), self.reach)


class LetGo(Edit):
    def apply(self, fight: Fight) -> None:
        fight.picked = None


class _OfAThing(Edit):
    kind: ThingKind
    id: Id

    def edited(self, fight: Fight, thing: Thing) -> Thing | None:
        raise NotImplementedError

    def apply(self, fight: Fight) -> None:
        if not (thing := fight.scene.collection(self.kind).get(self.id)):
            raise Refusal(f"id: the scene has no {self.kind} {quoted(self.id)}")
        fight.change(self.kind, self.id, self.edited(fight, thing))


class MoveThing(_OfAThing):
    """Takes its grip to a point. A wall keeps its length, and its first end snaps."""

    x: Number
    y: Number
    floor: Floor

    def edited(self, fight: Fight, thing: Thing) -> Thing:
        fight.picked, (x, y) = (self.kind, self.id), things.grip_of(fight.geometry, thing)
        if not isinstance(thing, Wall):
            to_x, to_y = snapped(fight.geometry.grid, self.x, self.y)
            return things.moved(thing, to_x - x, to_y - y)
        to_x, to_y = _wall_end(fight, self.floor, (thing.c[0] + self.x - x, thing.c[1] + self.y - y), thing.id)
        return things.moved(thing, to_x - thing.c[0], to_y - thing.c[1])


class StepThing(_OfAThing, Step):
    def edited(self, fight: Fight, thing: Thing) -> Thing:
        grip = things.grip_of(fight.geometry, thing)
        return things.moved(thing, *fine_step_from(fight.geometry.grid, grip, self.right, self.down))


class PullThing(_OfAThing):
    """Takes one end of a wall to a point, or the rim of round smoke."""

    end: Literal[0, 1]
    x: Number
    y: Number
    floor: Floor

    def edited(self, fight: Fight, thing: Thing) -> Thing:
        if isinstance(thing, Region) and (circle := things.circle_of(thing)):
            half = fight.geometry.grid.size / 2
            radius = max(1, round(dist((circle.x, circle.y), (self.x, self.y)) / half)) * half
            return replace(thing, shapes=(replace(circle, radius=radius),))
        if not isinstance(thing, Wall):
            return thing
        end = _wall_end(fight, self.floor, (self.x, self.y), thing.id)
        c = (*thing.c[:2], *end) if self.end else (*end, *thing.c[2:])
        return thing if c[:2] == c[2:] else replace(thing, c=c)


def _lit(fight: Fight, lamp: AmbientLight, *, is_on: bool) -> AmbientLight:
    return switches.lit(lamp, fight.lamp_as_opened(lamp), fight.darkness, is_on=is_on)


class ChangeThing(_OfAThing):
    """Takes those of the values that the thing has."""

    is_on: bool | None = None
    bright: Length | None = None
    dim: Length | None = None
    angle: Annotated[float, Field(gt=0, le=360)] | None = None
    rotation: Number | None = None
    is_door: bool | None = None
    is_opaque: bool | None = None
    cover: CoverLevel | None = None
    obscures: Literal["light", "heavy", "darkness"] | None = None

    def _wall(self, wall: Wall, opened: Wall) -> Wall:
        if self.is_door is not None:
            wall = switches.as_door(wall, opened, is_door=self.is_door)
        if self.is_opaque is not None:
            wall = switches.as_opaque(wall, opened, is_opaque=self.is_opaque)
        if self.cover:
            flags = replace(wall.flags or WallFlags(), marks=Marks(cover=None if self.cover == "none" else self.cover))
            wall = replace(wall, flags=None if flags == WallFlags() else flags)
        return wall

    def edited(self, fight: Fight, thing: Thing) -> Thing:
        if isinstance(thing, Wall):
            return self._wall(thing, fight.wall_as_opened(thing))
        if isinstance(thing, AmbientLight):
            config = replace(thing.config, **self.model_dump(include={"bright", "dim", "angle"}, exclude_none=True))
            lamp = replace(
                thing, config=config, rotation=thing.rotation if self.rotation is None else self.rotation % 360
            )
            return lamp if self.is_on is None else _lit(fight, lamp, is_on=self.is_on)
        marks = replace(thing.flags.marks, **self.model_dump(include={"cover", "obscures"}, exclude_none=True))
        return replace(thing, flags=RegionFlags(marks))


class SwitchThing(_OfAThing):
    """Opens or closes a door, and lights or douses a lamp."""

    picks: bool = False

    def edited(self, fight: Fight, thing: Thing) -> Thing:
        fight.picked = (self.kind, self.id) if self.picks else fight.picked
        if isinstance(thing, AmbientLight):
            return _lit(fight, thing, is_on=not switches.shines(thing, fight.darkness))
        if isinstance(thing, Wall) and thing.door:
            return switches.swung(thing, fight.wall_as_opened(thing))
        raise Refusal(f"id: {quoted(self.id)} is no door and no lamp")


class RemoveThing(_OfAThing):
    def edited(self, fight: Fight, thing: Thing) -> None:
        return None

    def removes(self, fight: Fight) -> str:
        thing = fight.scene.collection(self.kind).get(self.id)
        return things.title_of(thing) if thing else ""


class RemoveWallsOfNoLength(Edit):
    def _walls(self, fight: Fight) -> list[Wall]:
        return list(filter(has_no_length, fight.scene.walls.values()))

    def apply(self, fight: Fight) -> None:
        for wall in self._walls(fight):
            fight.change("wall", wall.id, None)

    def removes(self, fight: Fight) -> str:
        count = len(self._walls(fight))
        return f"{counted(count, 'wall')} of no length" if count else ""


class SetEnvironment(Edit):
    darkness: Fraction | None = None
    global_light: bool | None = None
    #: The darkness up to which the global light shines.
    threshold: Fraction | None = None

    def apply(self, fight: Fight) -> None:
        settings = fight.scene.settings
        environment, light = settings.environment, settings.environment.global_light
        if self.darkness is not None:
            environment = replace(environment, darkness_level=self.darkness)
        if self.global_light is not None:
            light = replace(light, enabled=self.global_light)
        if self.threshold is not None:
            light = replace(light, darkness=Window(min(light.darkness.min, self.threshold), self.threshold))
        fight.change(None, settings.id, replace(settings, environment=replace(environment, global_light=light)))


MAP_EDITS: dict[str, type[Edit]] = {
    "build": Build,
    "pick": Pick,
    "letGo": LetGo,
    "moveThing": MoveThing,
    "stepThing": StepThing,
    "pullThing": PullThing,
    "changeThing": ChangeThing,
    "switchThing": SwitchThing,
    "removeThing": RemoveThing,
    "removeWallsOfNoLength": RemoveWallsOfNoLength,
    "setEnvironment": SetEnvironment,
}
