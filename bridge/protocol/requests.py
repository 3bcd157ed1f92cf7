"""The messages of protocol 1. docs/protocol.md is their reference."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictInt, StrictStr

from bridge.inputs import limits
from bridge.inputs.models import Fraction, Id, Json, Length, Model, Number, Text
from bridge.records.conditions import Status
from bridge.records.situation import Brightness, CoverLevel, Strongest
from bridge.scene.documents import Kind
from bridge.scene.upgrade import known_statuses

PROTOCOL = 1

Diagonals = Literal[0, 1, 2, 3, 4, 5, 6]
Fields = Annotated[Json, Field(default_factory=dict)]


class Hello(Model):
    type: Literal["hello"]
    protocol: StrictInt
    key: StrictStr
    id: Any = None
    #: True asks for messages that answer none, such as that house rules have changed.
    notices: Any = False


class LoadScene(Model):
    scene: Json
    diagonals: Diagonals = 0
    foundry: Annotated[int, Field(ge=1, le=99)] | None = None


class Drop(Model):
    scene: Id


class Change(Model):
    scene: Id
    kind: Literal[Kind, "scene"]
    doc: Json | None = None
    delete: Id | None = None


class DocumentId(Model):
    id: Annotated[Id, Field(alias="_id")]


class RulesetFields(Model):
    ruleset: Text = "none"
    weapon: Fields
    actor: Fields
    options: Fields
    #: True is for a client that sends the same fields under every ruleset, and wants no warning of unread ones.
    ignore_unread: Any = False


#: An id; or a token's fields, for a token that is moved or is not on the scene.
GivenToken = Annotated[Id | Json, Field(union_mode="left_to_right")]


class AskedOfAToken(RulesetFields):
    """A question about one token's attack on a scene, and for whom the answer is."""

    scene: Id
    audience: Literal["gm", "player"] = "gm"
    #: For a player: the tokens that Foundry draws for them; or else tokens through whose eyes they look.
    drawn: Annotated[list[Id], Field(max_length=limits.DRAWN)] | Literal["all"] | None = None
    witnesses: Annotated[tuple[Id, ...], Field(max_length=limits.TARGETS)] = ()


class Measure(AskedOfAToken):
    attacker: Annotated[GivenToken, Field(alias="from")]
    to: Annotated[list[GivenToken], Field(max_length=limits.TARGETS)]
    purpose: Any = None
    for_roll: bool | None = None

    @property
    def is_for_a_roll(self) -> bool:
        """Whether dice follow, so that what a player does not know counts all the same."""
        return self.purpose in (None, "attack") if self.for_roll is None else self.for_roll

    @property
    def is_by_ids(self) -> bool:
        """Whether all its tokens are as the scene has them."""
        return type(self.attacker) is str and dict not in map(type, self.to)


class FieldOfFire(AskedOfAToken):
    attacker: Annotated[Id, Field(alias="from")]
    #: With a target, the cells are places for the attacker to stand.
    against: Id | None = None
    radius: Annotated[int, Field(ge=0, le=limits.FIELD_RADIUS)] = 20
    #: Leaves out the cells that walls and floors hide, as a player's field always does.
    stop_at_walls: bool = False
    #: Asks for one part: 0 for the first, and then what the last reply gave.
    resume_at: Annotated[int, Field(ge=0, le=10**6)] | None = None


class ExposureOf(AskedOfAToken):
    #: Without it, the cells lie around the watchers, and are rated for a plain creature.
    attacker: Annotated[Id | None, Field(alias="from")] = None
    by: Annotated[list[Id], Field(max_length=limits.TARGETS)] | None = None
    radius: Annotated[int, Field(ge=0, le=limits.FIELD_RADIUS)] = 12
    path: Annotated[list[tuple[Number, Number]], Field(max_length=limits.WAYPOINTS)] | None = None
    #: Asks for the places from which the token could attack this one.
    against: Id | None = None
    resume_at: Annotated[int, Field(ge=0, le=10**6)] | None = None


class Area(Model):
    """Places are in pixels, lengths in scene units, and angles in degrees."""

    shape: Literal["sphere", "cylinder", "cone", "line", "cube", "emanation"]
    size: Annotated[Length, Field(gt=0)]
    x: Number | None = None
    y: Number | None = None
    elevation: Number | None = None
    direction: Number = 0
    toward: Id | None = None
    height: Length | None = None
    angle: Annotated[float, Field(gt=0, le=360)] = 53.13
    flat: bool = False
    width: Annotated[Length, Field(gt=0)] | None = None
    spreads: bool = False
    #: The template or region that shows it. Its smoke comes only after the throw.
    template: Id | None = None


class AimWithin(Model):
    #: By default that of the weapon.
    range: Length | None = None


class AreaOfEffect(AskedOfAToken):
    attacker: Annotated[Id | None, Field(alias="from")] = None
    area: Area
    aim: AimWithin | None = None
    purpose: Any = None
    #: House rules choose their rings by it.
    weapon_name: Any = None

    @property
    def is_placed(self) -> bool:
        """Whether the area is on the map, and not merely considered."""
        return self.purpose in (None, "attack") and not self.aim


def id_of(token: object) -> str:
    """The id in a message's `from`, in either of its forms."""
    token_id = token.get("_id") if isinstance(token, dict) else token
    return "" if token_id is None else str(token_id)


class GivenLight(Model):
    darkness: Fraction = 0
    source: Strongest = "none"
    global_light: Annotated[Brightness, Field(alias="global")] = "none"


class Rate(RulesetFields):
    distance: Length
    units: Text = ""
    #: The length of a cell in those units, for rules that count in cells.
    cell: Annotated[Length, Field(gt=0)] | None = None
    light: GivenLight | None = None
    cover: CoverLevel | None = None
    #: The attacker's.
    statuses: Annotated[tuple[Status, ...], BeforeValidator(known_statuses)] = ()


class NamedWeapon(Model):
    name: Text = ""
    owner: Text = ""
    weapon: Fields


class Check(Model):
    scene: Id
    ruleset: Text = "none"
    options: Fields
    weapons: Annotated[list[NamedWeapon], Field(max_length=limits.WEAPONS, default_factory=list, fail_fast=True)]


class Rules(Model):
    name: Id
    text: StrictStr | None = None
    delete: bool = False
    #: True looks for mistakes, and leaves the rules in force as they are.
    check_only: bool = False
