"""The answer about an area. docs/areas.md describes its JSON; only what is marked `Public` reaches a player."""

from dataclasses import dataclass
from typing import Literal

from bridge.records.evidence import Obstacle
from bridge.records.record import Public, Record
from bridge.records.situation import CoverLevel

InArea = Literal["centre", "touch", "half", "count"]
#: What can keep an area from a token that is inside it. "cover" is a mark of total cover.
Shield = Literal["wall", "floor", "cover", "ethereal"]
Side = Literal["foe", "friend"]


@dataclass(slots=True)
class AreaCover(Record):
    level: Public[CoverLevel]
    #: The ids of what gives it.
    walls: list[str] | None = None
    creatures: Public[list[str] | None] = None
    region: str | None = None


@dataclass(slots=True)
class Caught(Record):
    token: Public[str]
    #: From the origin to the nearest of its cells that is inside, in scene units.
    distance: Public[float]
    cover: Public[AreaCover]
    #: What its cover adds to its save, under rules that have one.
    save_bonus: Public[int | None] = None
    ring: Public[str | None] = None
    #: To the caster, or without one to the players. None for one who is neutral, secret or dead.
    side: Public[Side | None] = None
    dead: Public[bool | None] = None
    hidden: bool | None = None
    name_is_public: Public[bool | None] = None


@dataclass(slots=True)
class Spared(Record):
    token: Public[str]
    why: Public[Shield]
    obstacle: Obstacle | None = None
    name_is_public: Public[bool | None] = None


@dataclass(slots=True)
class Ring(Record):
    name: Public[str]
    #: In scene units.
    up_to: Public[float]


@dataclass(slots=True)
class Aim(Record):
    x: Public[float]
    y: Public[float]
    direction: Public[float]
    foes: Public[int]
    friends: Public[int]
