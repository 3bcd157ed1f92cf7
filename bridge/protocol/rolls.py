"""The `roll` message, which tells the log what went into the dice."""

from typing import Annotated, Literal

from pydantic import Field

from bridge.inputs import limits
from bridge.inputs.models import Id, Model, Text

RollType = Literal["Normal", "Advantage", "Disadvantage"]
_MOST_PARTS = 100


class Amount(Model):
    value: float
    effect: Text | None = None
    #: The game system's own name for it.
    label: Text | None = None


class Part(Amount):
    kind: Text
    source: Literal["engine", "system", "user"]
    #: What the system or the user has replaced by it.
    overruled: Amount | None = None


class Shot(Model):
    #: None for a typed distance.
    token: Id | None = None
    total: float
    roll_type: RollType = "Normal"
    #: The roll type that the parts give, where another was rolled.
    overruled_roll_type: RollType | None = None
    parts: Annotated[list[Part], Field(max_length=_MOST_PARTS, default_factory=list, fail_fast=True)]


class Roll(Model):
    roll_id: Id
    ruleset: Text = "none"
    scene: Id | None = None
    attacker: Annotated[Id | None, Field(alias="from")] = None
    weapon_name: Text = ""
    #: Why it went without the engine's modifiers, as the code of a problem.
    unanswered: Text | None = None
    shots: Annotated[list[Shot], Field(max_length=limits.TARGETS, fail_fast=True)]
