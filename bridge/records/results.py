"""The answer to an attack. docs/protocol.md describes its JSON; only what is marked `Public` reaches a player."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic.alias_generators import to_camel

from bridge.records.areas import Aim, Caught, Ring, Spared
from bridge.records.conditions import Status
from bridge.records.evidence import BlockedLamp, Evidence, Lamp, Obstacle
from bridge.records.record import Inline, Public, Record
from bridge.records.situation import (
    Brightness,
    CoverLevel,
    LightLevel,
    Metric,
    SightCause,
    Size,
    Strongest,
)

RollType = Literal["Normal", "Advantage", "Disadvantage"]
#: What changes a roll's value without being a sum; and what changes its dice.
ValueEffect = Literal["halve", "criticalOnly"]
DiceEffect = Literal["advantage", "disadvantage"]
Effect = Literal[ValueEffect, DiceEffect, "criticalHit"]

_ROLL_TYPES: dict[str, RollType] = {"advantage": "Advantage", "disadvantage": "Disadvantage"}

#: The band of a target beyond the last one.
OUT = "out"


def value_effects(effects: Iterable[str | None]) -> tuple[str, ...]:
    """Those of some modifiers' effects that neither the total nor the roll type shows."""
    return tuple(effect for effect in effects if effect and effect not in _ROLL_TYPES)


class Details(Record):
    """The base of the fields that a ruleset adds to a reason or to a target."""

    __slots__ = ()

    def phrases(self) -> list[str]:
        """What the terminal and the viewer say of these fields, in English."""
        return []

    def title(self) -> str | None:
        """The game's own name for a level of light, in place of bright, dim or dark."""
        return None

    def tokens(self) -> list[str]:
        """The ids of tokens to name after the phrases."""
        return []

    def chance_to_miss(self) -> int:
        """The chance in percent that a hit is lost to this reason. Of several, the highest counts."""
        return 0

    def changes_the_shot(self) -> bool:
        """Tell whether its modifier counts even without a value or an effect."""
        return self.chance_to_miss() > 0

    def further_causes(self) -> list[str]:
        """The keys of what a cell of a field names after its modifier's kind."""
        return []


@dataclass(slots=True)
class RangeReason(Record):
    band: Public[str | None]
    #: The band's ends in scene units; or for a reach in cells, the cells between the tokens.
    from_: Public[float | None] = None
    up_to: Public[float | None] = None
    cells: Public[float | None] = None
    #: How the distance was measured; None for a typed one.
    distance: Public[Metric | None] = None
    size: Public[Size | None] = None
    details: Inline[Details | None] = None


@dataclass(slots=True)
class LightReason(Record):
    #: What the light counts as for this attacker.
    level: Public[LightLevel]
    lamp: Public[Lamp | None] = None
    blocked: BlockedLamp | None = None
    region: str | None = None
    #: Given where night vision or light smoke changed the level.
    night_vision: Public[bool | None] = None
    smoke: Public[bool | None] = None
    hidden_by: Obstacle | None = None
    details: Inline[Details | None] = None


@dataclass(slots=True)
class CoverReason(Record):
    level: Public[CoverLevel]
    share: Public[float]
    walls: list[str] = field(default_factory=list)
    creatures: Public[list[str] | None] = None
    #: Given where a GM's mark gives the level.
    marked: Public[bool | None] = None
    region: str | None = None
    details: Inline[Details | None] = None


@dataclass(slots=True)
class ConditionReason(Details):
    """Of a modifier for a status, for movement or for others in the fight."""

    status: Public[Status | None] = None
    #: The kind of attack for which the table has this value, where it has several.
    case: Public[str | None] = None
    #: The table's row for the movement, and the distance in scene units.
    row: Public[str | None] = None
    moved: float | None = None
    #: The ids of the others, any one of whom is enough for it.
    creatures: list[str] | None = None
    #: Given where it makes the attack impossible.
    prevents: Public[bool | None] = None
    #: The key of what else there is to say, such as what it depends on that the map cannot know.
    remark: Public[str | None] = None
    #: The entry of a game system's own list that stands for it.
    listed_as: Public[str | None] = None

    def tokens(self) -> list[str]:
        return self.creatures or []

    def changes_the_shot(self) -> bool:
        return bool(self.prevents)


@dataclass(slots=True)
class Modifier(Record):
    """One part of a target's total, with the reason for it."""

    kind: Public[str]
    value: Public[int]
    reason: Public[RangeReason | LightReason | CoverReason | Details]
    #: What it does besides adding its value.
    effect: Public[Effect | None] = None
    #: Where house rules change a value that a dialog's own control applies: that value, and what to add to it.
    standard: Public[int | Effect | None] = None
    house_rule: Public[int | None] = None
    #: An effect that it does not have unless the user says so, since it probably does not apply.
    offers: Public[DiceEffect | None] = None

    @property
    def details(self) -> Details | None:
        """The ruleset's own part of the reason."""
        return self.reason if isinstance(self.reason, Details) else self.reason.details


@dataclass(slots=True)
class LightAtTarget(Record):
    darkness: Public[float]
    source: Public[Strongest]
    global_: Public[Brightness]
    level: Public[LightLevel]


@dataclass(slots=True)
class Seen(Record):
    seen: Public[bool]
    why: Public[SightCause]
    #: Whether the target sees the attacker, under rules that ask.
    seen_back: Public[bool | None] = None


@dataclass(slots=True)
class TargetResult(Record):
    """What an attack on one target comes to."""

    token: Public[str | None]
    distance: Public[float]
    units: Public[str]
    light: Public[LightAtTarget | None]
    band: Public[str | None]
    details: Inline[list[Details]]
    possible: Public[bool] = True
    roll_type: Public[RollType] = "Normal"
    modifiers: Public[list[Modifier]] = field(default_factory=list)
    total: Public[int] = 0
    #: What the roll has to reach, where the rules say; and whether a higher total makes the attack harder.
    target_number: Public[int | None] = None
    higher_is_worse: Public[bool | None] = None
    sight: Public[Seen | None] = None
    cover: Public[CoverReason | None] = None
    friend_in_line: Public[bool | None] = None
    #: Given where any hit is a critical hit.
    critical: Public[bool | None] = None
    #: Given for an attack of opportunity; and the `x` and `y` that the target had then, where it is rated.
    opportunity: Public[bool | None] = None
    left_reach_at: Public[list[float] | None] = None
    #: Whether a player, or a chat card, may be shown the token's name.
    name_is_public: Public[bool | None] = None

    def add(self, modifier: Modifier) -> None:
        """Add a modifier. Any advantage and any disadvantage cancel each other, however many there are of each."""
        self.modifiers.append(modifier)
        self.total += modifier.value
        if modifier.effect in _ROLL_TYPES:
            causes = {_ROLL_TYPES[one.effect] for one in self.modifiers if one.effect in _ROLL_TYPES}
            self.roll_type = causes.pop() if len(causes) == 1 else "Normal"

    @property
    def perceived_light(self) -> LightLevel | None:
        """What the light counts as for this attacker."""
        return next((one.reason.level for one in self.modifiers if isinstance(one.reason, LightReason)), None)

    @property
    def owes_its_roll_type_to_range(self) -> bool:
        """Whether it has a roll type that no modifier has as its effect."""
        return self.roll_type != "Normal" and not any(one.effect in _ROLL_TYPES for one in self.modifiers)

    def name_the_range_as_a_cause(self) -> None:
        """Give such a roll type to the range's modifier as its effect, so that others can cancel it."""
        if self.owes_its_roll_type_to_range:
            self.modifiers[0].effect = "advantage" if self.roll_type == "Advantage" else "disadvantage"

    def cite(self, evidence: Evidence) -> None:
        """Name the lamps, walls, regions and creatures in the reasons."""
        for modifier in self.modifiers:
            if isinstance(why := modifier.reason, LightReason):
                _, why.lamp, why.region, why.blocked = evidence.lighting
                why.hidden_by = evidence.hidden_by
        if (cover := self.cover) and (sources := evidence.cover):
            cover.walls, cover.creatures, cover.region = list(sources.walls), sources.creatures, sources.region


def _what_counts(result: TargetResult) -> tuple[list[str], list[str], int]:
    """Return the causes of the modifiers that count, their effects, and the miss chance.

    A cause is a modifier's kind, or what in particular makes it count. Those that forbid the attack stand alone.
    """
    causes, forbidding, effects, miss_chance = list[str](), list[str](), list[str](), 0
    for modifier in result.modifiers:
        reason, details = modifier.reason, modifier.details
        if not (modifier.value or modifier.effect or (details and details.changes_the_shot())):
            continue
        if modifier.effect:
            effects.append(modifier.effect)
        if isinstance(reason, LightReason) and reason.smoke:
            causes += ("smoke",) if reason.night_vision else ("light", "smoke")
        elif isinstance(reason, ConditionReason) and reason.prevents:
            forbidding.append(modifier.kind)
        elif modifier.kind not in causes:
            causes.append(modifier.kind)
        if details:
            causes += details.further_causes()
            miss_chance = max(miss_chance, details.chance_to_miss())
    if result.owes_its_roll_type_to_range and "range" not in causes:
        causes.insert(0, "range")
    return forbidding or causes, effects, miss_chance


class Outcome(NamedTuple):
    """What a cell of a field is told of a target's result. All of it is public."""

    band: str | None
    total: int
    possible: bool
    roll_type: RollType
    light: LightLevel | None
    cover: CoverLevel
    seen: bool
    #: These are written only where there are any.
    effects: tuple[str, ...] | None
    target_number: int | None
    higher_is_worse: bool | None
    miss_chance: int | None
    #: Why it is not seen, where the dark is not the cause.
    why: SightCause | None
    causes: tuple[str, ...] | None

    @classmethod
    def of(cls, result: TargetResult) -> "Outcome":
        sight, (causes, effects, miss_chance) = result.sight, _what_counts(result)
        return cls(
            result.band,
            result.total,
            result.possible,
            result.roll_type,
            result.light.level if result.light else None,
            result.cover.level if result.cover else "none",
            bool(sight and sight.seen),
            (effects and value_effects(effects)) or None,
            result.target_number,
            result.higher_is_worse,
            miss_chance or None,
            sight.why if sight and not sight.seen and sight.why != "unlit" else None,
            tuple(causes) or None,
        )

    def as_json(self) -> dict[str, Any]:
        values = {name: list(value) if isinstance(value, tuple) else value for name, value in self._asdict().items()}
        return {to_camel(name): value for name, value in values.items() if value is not None or name == "band"}


@dataclass(slots=True)
class RuleWarning(Record):
    """Something in a request that could not be read, or is probably a mistake."""

    code: Public[str]
    message: Public[str]
    #: What the user typed that the warning is about.
    text: Public[str]
    #: For a range with too few numbers, how many it needs.
    needed: Public[int | None] = None


@dataclass(slots=True)
class AttackResult(Record):
    """The reply to `measure` or `rate`."""

    ruleset: Public[str]
    #: The built-in ruleset that it is or extends; None for house rules that stand alone.
    extends: Public[str | None]
    warnings: Public[list[RuleWarning]]
    targets: Public[list[TargetResult]]


@dataclass(slots=True)
class AreaResult(Record):
    """The reply to `area`."""

    ruleset: Public[str]
    extends: Public[str | None]
    warnings: Public[list[RuleWarning]]
    #: The centres of the cells that it fills.
    cells: Public[list[tuple[float, float]]]
    caught: Public[list[Caught]]
    spared: Public[list[Spared]]
    rings: Public[list[Ring] | None] = None
    #: The attack that gets it to its origin, where the caster has a weapon.
    throw: Public[TargetResult | None] = None
    #: Where it was to be aimed. The other fields are then those of the first.
    best: Public[list[Aim] | None] = None
