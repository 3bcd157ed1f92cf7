"""Which documents of the scene a situation is owed to.

Reasons name them, so that a GM can find the lamp or the wall. No ruleset gets to see them: they are put into a result
after the rules have spoken. So two targets in the same situation always get the same modifiers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bridge.records.record import Inline, Public, Record
from bridge.records.situation import Light, Strongest


@dataclass(slots=True)
class Lamp(Record):
    """A placed light or a token's light, or a darkness source of either kind."""

    kind: Public[Literal["light", "token"]]
    id: Public[str]
    name: Public[str]


@dataclass(slots=True)
class Obstacle(Record):
    """What stops a ray. One of the other fields names it, unless it is the ground."""

    by: Literal["wall", "door", "floor", "darkness", "smoke"]
    wall: str | None = None
    region: str | None = None
    tile: str | None = None
    darkness: Lamp | None = None


@dataclass(slots=True)
class BlockedLamp(Record):
    """A lamp that would light the target better if nothing were in the way."""

    lamp: Lamp
    source: Strongest
    obstacle: Inline[Obstacle]


class Lighting(NamedTuple):
    """The light on a place, with its causes."""

    light: Light
    #: The lamp behind the light's `source`, and the id of the region behind its `darkness`.
    lamp: Lamp | None = None
    region: str | None = None
    blocked: BlockedLamp | None = None


class CoverSources(NamedTuple):
    """The ids of what gives a target its cover."""

    walls: Sequence[str] = ()
    #: None where creatures give no cover.
    creatures: list[str] | None = None
    #: The region whose mark gives the level.
    region: str | None = None


class Evidence(NamedTuple):
    lighting: Lighting
    #: What keeps the attacker from seeing the target.
    hidden_by: Obstacle | None
    cover: CoverSources | None
