"""What to call the things on a map: by their names, else by words and a place. Ids mean nothing to a GM."""

import re
from collections.abc import Iterable
from math import atan2, degrees, hypot
from typing import Literal, NamedTuple, Self

from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.indexed.walls import LIMITED, NORMAL, nearest_on
from bridge.geometry.plane.segments import Point
from bridge.inputs.units import rounded
from bridge.records.evidence import Lamp, Obstacle
from bridge.scene.documents import AmbientLight, Token, Wall
from bridge.scene.state import Scene

#: Foundry's ids, and those given to a document that had none. Any other id was typed by someone, and serves as a name.
_RANDOM_ID = re.compile(r"[A-Za-z0-9]{16}|.*#\d+|")
_DIRECTIONS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Mention(NamedTuple):
    """A document that a reason speaks of."""

    kind: Literal["token", "wall", "light", "region", "tile"]
    id: str


def _own_name(token: Token) -> str:
    return token.name or ("Unnamed token" if _RANDOM_ID.fullmatch(token.id) else token.id)


class TokenNames:
    """Tokens that share a name are numbered in the order in which they appeared, and keep their numbers."""

    def __init__(self) -> None:
        #: By scene and name, the number of each token's id.
        self._numbers: dict[tuple[str, str], dict[str, int]] = {}
        self._known_as: dict[tuple[str, str], str] = {}

    @classmethod
    def of_scene(cls, scene: Scene) -> Self:
        names = cls()
        names.notice(scene, scene.tokens.values())
        return names

    def notice(self, scene: Scene, tokens: Iterable[Token]) -> None:
        """Give numbers to tokens that are new, or renamed."""
        for token in tokens:
            name, known_as = _own_name(token), self._known_as.get((scene.settings.id, token.id))
            if name != known_as:
                if known_as:
                    del self._numbers[scene.settings.id, known_as][token.id]
                numbers = self._numbers.setdefault((scene.settings.id, name), {})
                numbers[token.id] = next(reversed(numbers.values()), 0) + 1
                self._known_as[scene.settings.id, token.id] = name

    def of(self, scene: Scene, token: Token) -> str:
        name = _own_name(token)
        numbers = self._numbers.get((scene.settings.id, name), {})
        return f"{name} #{numbers[token.id]}" if len(numbers) > 1 and token.id in numbers else name


def length(geometry: SceneGeometry, units: float) -> str:
    return f"{rounded(units)} {geometry.scene.settings.grid.units}".strip()


def compass(direction: float) -> str:
    """Return the nearest of eight directions to an angle in degrees, of which 0 is east and 90 south."""
    return _DIRECTIONS[round(direction / 45) % 8]


def place(geometry: SceneGeometry, spot: Point, origin: Point, origin_name: str) -> str:
    """A place in words, such as "3 m north of Ann", as the crow flies. North is up."""
    dx, dy = spot[0] - origin[0], spot[1] - origin[1]
    if hypot(dx, dy) < geometry.grid.size / 4:
        return f"at the place of {origin_name}"
    away = hypot(dx, dy) / geometry.pixels_per_unit
    direction = compass(degrees(atan2(dy, dx)))
    return f"{length(geometry, round(away, 1 if away < 10 else 0) or away)} {direction} of {origin_name}"


def _kind_of(wall: Wall) -> str:
    if wall.door:
        return "secret door" if wall.door == 2 else "door"
    senses = wall.light, wall.sight
    return "terrain wall" if LIMITED in senses else "window" if max(senses) > NORMAL else "wall"


class Landmarks:
    """Names things as seen from one place, and remembers which it has named."""

    def __init__(self, geometry: SceneGeometry, names: TokenNames, origin: Point, origin_name: str) -> None:
        self._geometry, self._scene, self._names = geometry, geometry.scene, names
        self._origin, self._origin_name = origin, origin_name
        self._mentions: list[Mention] = []

    def take_mentions(self) -> list[Mention]:
        """The documents that were named since the last call."""
        mentions, self._mentions = self._mentions, []
        return mentions

    def _place(self, spot: Point) -> str:
        return place(self._geometry, spot, self._origin, self._origin_name)

    def token(self, token_id: str) -> str:
        self._mentions.append(Mention("token", token_id))
        return self._names.of(self._scene, self._scene.tokens[token_id])

    def wall(self, wall: Wall) -> str:
        self._mentions.append(Mention("wall", wall.id))
        return f"the {_kind_of(wall)} {self._place(nearest_on(wall, *self._origin))}"

    def walls(self, wall_ids: list[str]) -> str:
        walls = [self._scene.walls[wall_id] for wall_id in wall_ids]
        if len(walls) == 1:
            return self.wall(walls[0])
        self._mentions += [Mention("wall", wall_id) for wall_id in wall_ids]
        x, y = self._origin
        nearest = min((nearest_on(wall, x, y) for wall in walls), key=lambda spot: hypot(spot[0] - x, spot[1] - y))
        return f"{len(walls)} walls (the nearest {self._place(nearest)})"

    def placed_light(self, light: AmbientLight) -> str:
        self._mentions.append(Mention("light", light.id))
        noun = "darkness source" if light.config.negative else "lamp"
        return f"{noun} {light.name}" if light.name else f"the {noun} {self._place((light.x, light.y))}"

    def lamp(self, lamp: Lamp) -> str:
        """The name of a light or a darkness source, placed or carried."""
        if lamp.kind == "light":
            return self.placed_light(self._scene.lights[lamp.id])
        return f"{self.token(lamp.id)}'s {'darkness' if self._scene.tokens[lamp.id].light.negative else 'light'}"

    def region(self, region_id: str, noun: str = "region") -> str:
        self._mentions.append(Mention("region", region_id))
        if template := self._scene.templates.get(region_id):
            return f"the {noun.replace('region', 'template')} {self._place((template.x, template.y))}"
        title = self._scene.regions[region_id].name
        return f"{noun} {title}" if title else f"an unnamed {noun}"

    def obstacle(self, obstacle: Obstacle) -> str:
        if obstacle.darkness:
            return self.lamp(obstacle.darkness)
        if obstacle.wall:
            return self.wall(self._scene.walls[obstacle.wall])
        if obstacle.region:
            return self.region(obstacle.region, "floor" if obstacle.by == "floor" else f"{obstacle.by} region")
        if obstacle.tile:
            self._mentions.append(Mention("tile", obstacle.tile))
            return "a roof or floor tile"
        return "the ground"
