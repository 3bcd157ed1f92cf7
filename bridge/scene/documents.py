"""Foundry's documents with Foundry's defaults, validated by pydantic.

They are slotted dataclasses because a table holds thousands of walls, and a BaseModel is several times the size.
Positions are pixels, token sizes are cells, and elevations and radii are scene units.
"""

import sys
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from bridge.inputs import limits
from bridge.inputs.models import CONFIG, Fraction, Id, Length, Number, Text, without_nulls
from bridge.records.conditions import SizeClass, Status
from bridge.records.situation import Brightness, CoverLevel
from bridge.scene import upgrade

T = TypeVar("T")
Clean = Annotated[T, BeforeValidator(without_nulls)]
Many = Annotated[tuple[T, ...], Field(fail_fast=True)]
Name = Annotated[str, AfterValidator(lambda name: name[: limits.TEXT])]
Cells = Annotated[float, Field(ge=0, le=10_000)]
LevelIds = Annotated[Many[Annotated[Id, AfterValidator(sys.intern)]], Field(max_length=limits.DOCUMENTS["level"])]
Sense = Literal[0, 10, 20, 30, 40]
Kind = Literal["token", "wall", "light", "region", "level", "tile", "template"]
KINDS: tuple[Kind, ...] = ("token", "wall", "light", "region", "level", "tile", "template")


class Part:
    __slots__ = ()
    __pydantic_config__ = CONFIG


@dataclass(slots=True, kw_only=True)
class Document(Part):
    id: Annotated[Id, Field(alias="_id")] = ""


@dataclass(slots=True, frozen=True)
class Window(Part):
    """The darkness levels at which a light is on, both ends included."""

    min: Fraction = 0
    max: Fraction = 1

    def holds(self, darkness: float) -> bool:
        return self.min <= darkness <= self.max


@dataclass(slots=True, frozen=True)
class Emission(Part):
    """A light's radii and cone: an ambient light's `config`, or a token's `light`."""

    bright: Length = 0
    dim: Length = 0
    angle: Length = 360
    darkness: Clean[Window] = Window()
    negative: bool = False
    priority: Length = 0


@dataclass(slots=True, frozen=True)
class Heights(Part):
    """None is unbounded."""

    bottom: float | None = None
    top: float | None = None
    top_inclusive: bool | None = None


@dataclass(slots=True, frozen=True)
class Marks(Part):
    """What a GM has said of a wall or a region, in this module's own flags."""

    cover: CoverLevel | None = None
    obscures: Literal["light", "heavy", "darkness"] | None = None


@dataclass(slots=True, frozen=True)
class WallFlags(Part):
    heights: Annotated[Heights | None, Field(alias="wall-height")] = None
    marks: Annotated[Marks, Field(alias="dps-bridge")] = Marks()


@dataclass(slots=True, frozen=True)
class RegionFlags(Part):
    marks: Annotated[Marks, Field(alias="dps-bridge")] = Marks()


@dataclass(slots=True, frozen=True)
class Threshold(Part):
    """The distances at which a proximity wall lets light and sight through."""

    light: Length = 0
    sight: Length = 0
    attenuation: bool = False


@dataclass(slots=True, kw_only=True)
class Wall(Document):
    c: tuple[Number, Number, Number, Number]
    light: Sense = 20
    sight: Sense = 20
    move: Literal[0, 20] = 20
    dir: Literal[0, 1, 2] = 0
    door: Literal[0, 1, 2] = 0
    ds: Literal[0, 1, 2] = 0
    threshold: Clean[Threshold] = Threshold()
    levels: LevelIds = ()
    flags: WallFlags | None = None

    @property
    def box(self) -> tuple[float, float, float, float]:
        x0, y0, x1, y1 = self.c
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


@dataclass(slots=True, frozen=True)
class Ceiling(Part):
    range_top: float


@dataclass(slots=True, frozen=True)
class LightFlags(Part):
    levels: Ceiling


@dataclass(slots=True, kw_only=True)
class AmbientLight(Document):
    name: Name = ""
    x: Number = 0
    y: Number = 0
    elevation: Number = 0
    rotation: Number = 0
    walls: bool = True
    hidden: bool = False
    config: Annotated[Emission, BeforeValidator(upgrade.emission)] = Emission()
    levels: LevelIds = ()
    flags: LightFlags | None = None


@dataclass(slots=True, frozen=True)
class Stature(Part):
    token_height: Number


@dataclass(slots=True, frozen=True)
class TokenFlags(Part):
    stature: Annotated[Stature, Field(alias="wall-height")]


@dataclass(slots=True, frozen=True)
class Texture(Part):
    scale_x: Number = 1
    scale_y: Number = 1
    anchor_x: Number = 0.5
    anchor_y: Number = 0.5


@dataclass(slots=True, frozen=True)
class Vision(Part):
    """A token's `sight`. The range is how far it sees without light."""

    range: Length = 0
    angle: Length = 360
    vision_mode: Text = "basic"


@dataclass(slots=True, frozen=True)
class DetectionMode(Part):
    id: Text
    range: Length = limits.COORDINATE


@dataclass(slots=True, frozen=True)
class Senses(Part):
    """Those of a token's actor, in feet. They count when the token looks at its attacker, or keeps watch."""

    darkvision: Length = 0
    blindsight: Length = 0
    truesight: Length = 0
    feats: Annotated[Many[Text], Field(max_length=100)] = ()
    #: That of its melee weapons, where the token has no `reach` in scene units.
    reach: Length | None = None
    #: The rank of DSA5's advantage.
    darksight: Number = 0
    #: As under d20, where lights reach twice as far for it.
    low_light_vision: bool = False
    #: Its passive Perception, and whether that has a disadvantage in it already.
    perception: Number | None = None
    perception_hindered: bool = False


@dataclass(slots=True, kw_only=True, frozen=True)
class Leg(Part):
    """A straight stretch that a token has walked: its `x`, `y` and `elevation` at each end, and its statuses then."""

    start: tuple[Number, Number, Number]
    end: tuple[Number, Number, Number]
    statuses: Many[Status] = ()


@dataclass(slots=True, kw_only=True)
class Token(Document):
    name: Name = ""
    x: Number = 0
    y: Number = 0
    elevation: Number = 0
    width: Annotated[Cells, Field(gt=0)] = 1
    height: Annotated[Cells, Field(gt=0)] = 1
    depth: Cells = 1
    #: The default depends on the version of Foundry.
    shape: Literal[0, 1, 2, 3, 4, 5] | None = None
    rotation: Number = 0
    hidden: bool = False
    light: Annotated[Emission, BeforeValidator(upgrade.emission)] = Emission()
    level: Text = ""
    #: 1 is friendly.
    disposition: int = -1
    #: Who is shown its name; 30 and 50 are everyone.
    display_name: int = 0
    statuses: Many[Status] = ()
    #: The statuses that it cannot have, even where another implies them.
    immunities: Many[Status] = ()
    #: The distance of its last or present turn, where that is known.
    moved: Length | None = None
    #: The way that it has just walked.
    trail: Annotated[Many[Leg], Field(max_length=limits.WAYPOINTS)] = ()
    #: That of its own melee attacks; by default its neighbours.
    reach: Length | None = None
    #: For rules that go by classes of size; by default the token's width decides.
    size_class: SizeClass | None = None
    sight: Annotated[Vision, BeforeValidator(upgrade.vision)] = Vision()
    detection_modes: Annotated[Many[Clean[DetectionMode]], Field(max_length=100)] = ()
    senses: Clean[Senses] = Senses()
    texture: Clean[Texture] = Texture()
    flags: TokenFlags | None = None


@dataclass(slots=True, frozen=True)
class Outline(Part):
    """The fields of all region shapes; `type` says which apply."""

    type: Text
    hole: bool = False
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    anchor_x: Number = 0
    anchor_y: Number = 0
    radius: Length = 0
    radius_x: Length = 0
    radius_y: Length = 0
    inner_width: Length = 0
    outer_width: Length = 0
    length: Length = 0
    angle: Length = 0
    curvature: Text = "round"
    grid_based: bool = False
    points: Annotated[Many[Number], Field(max_length=2 * limits.POLYGON_POINTS)] = ()


@dataclass(slots=True, frozen=True)
class RegionShape(Outline):
    #: What an emanation surrounds.
    base: Clean[Outline] | None = None


@dataclass(slots=True, frozen=True)
class Effect(Part):
    """The settings of a region's behaviour."""

    mode: Literal[0, 1, 2] = 0
    modifier: Fraction = 0
    placement: Literal["bottom", "top", "both"] = "bottom"
    light: bool = True
    sight: bool = True
    move: bool = True


@dataclass(slots=True, frozen=True)
class Behavior(Part):
    type: Literal["adjustDarknessLevel", "defineSurface"]
    disabled: bool = False
    system: Clean[Effect] = Effect()


@dataclass(slots=True, frozen=True)
class Restriction(Part):
    enabled: bool = False


@dataclass(slots=True, frozen=True)
class RegionOrigin(Part):
    x: Number = 0
    y: Number = 0


@dataclass(slots=True, kw_only=True)
class Region(Document):
    name: Name = ""
    shapes: Annotated[Many[Clean[RegionShape]], Field(max_length=limits.REGION_SHAPES)] = ()
    elevation: Heights = Heights()
    behaviors: Annotated[Many[Clean[Behavior]], Field(max_length=100)] = ()
    restriction: Clean[Restriction] = Restriction()
    hidden: bool = False
    levels: LevelIds = ()
    flags: RegionFlags = RegionFlags()
    #: Where the smoke of a region comes from that stands for a template, and that Foundry does not cut at walls.
    origin: RegionOrigin | None = None


@dataclass(slots=True, kw_only=True)
class Template(Document):
    """A measured template that is marked as smoke or darkness. Others are not kept. Lengths are in scene units."""

    t: Literal["circle", "cone", "rect", "ray"] = "circle"
    x: Number = 0
    y: Number = 0
    elevation: Number = 0
    distance: Length = 0
    width: Length = 0
    direction: Number = 0
    angle: Length = 53.13
    #: Whether a cone ends in a straight line. Foundry has that as a setting of the world.
    flat: bool = False
    hidden: bool = False
    flags: RegionFlags = RegionFlags()


@dataclass(slots=True, frozen=True)
class TileRestrictions(Part):
    light: bool = False


@dataclass(slots=True, frozen=True)
class LevelsTile(Part):
    no_collision: bool = True


@dataclass(slots=True, frozen=True)
class TileFlags(Part):
    levels: LevelsTile = LevelsTile()


@dataclass(slots=True, kw_only=True)
class Tile(Document):
    """A roof, or a floor of the Levels module. Other tiles are not kept."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    #: Before Foundry 12, a roof lies at its scene's foreground elevation.
    elevation: Number | None = None
    texture: Clean[Texture] = Texture()
    levels: LevelIds = ()
    restrictions: TileRestrictions = TileRestrictions()
    flags: TileFlags = TileFlags()


@dataclass(slots=True, frozen=True)
class LevelHeights(Part):
    bottom: float | None = 0
    top: float | None = 20


@dataclass(slots=True, frozen=True)
class Visibility(Part):
    levels: LevelIds = ()


@dataclass(slots=True, kw_only=True)
class Level(Document):
    """A floor of a scene in Foundry 14."""

    name: Name = ""
    elevation: LevelHeights = LevelHeights()
    visibility: Clean[Visibility] = Visibility()


@dataclass(slots=True, frozen=True)
class Grid(Part):
    type: Literal[0, 1, 2, 3, 4, 5] = 1
    size: Annotated[Length, Field(ge=1)] = 100
    distance: Annotated[Length, Field(ge=1e-6)] = 1
    units: Text = ""


@dataclass(slots=True, frozen=True)
class GlobalLight(Part):
    enabled: bool = False
    bright: bool = False
    darkness: Clean[Window] = Window()

    def at(self, local_darkness: float) -> Brightness:
        """How bright it is at a place with this darkness."""
        if not self.enabled or not self.darkness.holds(local_darkness):
            return "none"
        return "bright" if self.bright else "dim"


@dataclass(slots=True, frozen=True)
class Environment(Part):
    darkness_level: Fraction = 0
    global_light: Clean[GlobalLight] = GlobalLight()


@dataclass(slots=True, frozen=True)
class Stats(Part):
    core_version: Text = ""


@dataclass(slots=True, frozen=True)
class CoreFlags(Part):
    legacy_hex: bool = False


@dataclass(slots=True, frozen=True)
class WallHeightSwitch(Part):
    advanced_vision: bool = True


@dataclass(slots=True, frozen=True)
class LevelsScene(Part):
    #: Given where the Levels module is in use, for which the scene's background is a floor.
    background_elevation: Number | None = None


@dataclass(slots=True, frozen=True)
class SceneFlags(Part):
    levels: LevelsScene = LevelsScene()
    core: CoreFlags = CoreFlags()
    wall_height: Annotated[WallHeightSwitch, Field(alias="wall-height")] = WallHeightSwitch()


@dataclass(slots=True, kw_only=True)
class Settings(Document):
    """A scene's own fields, without its collections."""

    name: Name = ""
    width: Length = 4000
    height: Length = 3000
    padding: Fraction = 0.25
    shift_x: Number = 0
    shift_y: Number = 0
    token_vision: bool = True
    foreground_elevation: Number | None = None
    grid: Clean[Grid] = Grid()
    environment: Clean[Environment] = Environment()
    flags: SceneFlags = SceneFlags()
    stats: Annotated[Clean[Stats], Field(alias="_stats")] = Stats()


StoredToken = Annotated[Token, BeforeValidator(upgrade.token)]
StoredWall = Annotated[Wall, BeforeValidator(upgrade.wall)]
StoredLight = Annotated[AmbientLight, BeforeValidator(upgrade.light)]
StoredRegion = Annotated[Region, BeforeValidator(upgrade.region)]
StoredTile = Annotated[Tile, BeforeValidator(upgrade.tile)]
StoredTemplate = Annotated[Template, BeforeValidator(upgrade.template)]
StoredLevel = Clean[Level]
StoredSettings = Annotated[Settings, BeforeValidator(upgrade.scene)]
