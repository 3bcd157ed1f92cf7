"""The fifth edition's range, sight, cover and conditions. docs/dnd5e.md gives the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bridge.errors import quoted
from bridge.inputs.models import Count, Id, Json, Length, Model, StrictModel, Text
from bridge.inputs.units import EDGE, METRES, Unit
from bridge.records.conditions import Conditions, Status
from bridge.records.record import Public
from bridge.records.results import OUT, ConditionReason, Details, DiceEffect, Modifier, TargetResult
from bridge.records.situation import Cover, GivenSenses, SenseRanges, SightCause, Situation, Size
from bridge.rules import base
from bridge.rules.dnd5e_conditions import Dnd5eConditions, Edition, is_hidden
from bridge.rules.ratings import Band, RangeRating, Rating, rate_by_bands
from bridge.rules.tables import ByCover, RuleTable

Cause = Literal["longRange", "enemyNearby", "unseenTarget", "unseenAttacker", "exhaustion"]
Attacks = Literal["ranged", "rangedWeaponAttack", "rangedWeapon", "crossbow", "spell", "rangedSpell"]

#: The game's metric editions have 1.5 m for 5 ft.
_LENGTHS: dict[Unit, float] = {**METRES, "ft": 0.3, "yd": 0.9, "mi": 5280 * 0.3}
_SAMPLES: dict[str, Json] = {
    "Bow": {"range": "60/240"},
    "Thrown knife": {"range": "15/45", "thrown": True},
    "Sword": {"kind": "melee"},
    "Bolt of fire": {"range": "90", "spell": True},
}
_HEAVILY_OBSCURED: tuple[SightCause, ...] = ("wall", "burrow", "darkness", "smoke")
_PASSIVE_DISADVANTAGE = 5
_UNSEEN = {
    "blind": "{viewer} is blind",
    "wall": "{viewer} has no line of sight",
    "darkness": "a darkness source hides {seen}",
    "smoke": "heavy smoke hides {seen}",
    "invisible": "{seen} is invisible",
    "burrow": "one of the two is under the ground",
    "ethereal": "{seen} is ethereal",
    "tooFar": "{viewer} does not see that far",
    "unlit": "{seen} is in the dark",
}


class Feat(StrictModel):
    attacks: Attacks = "ranged"
    ignores: list[Literal[Cause, "cover"]] = Field(default_factory=list)
    spell_range_from: Length = 0
    spell_range_times: Length = 1
    spell_range_plus: Length = 0
    sees_in_darkness: Length = 0
    advantage_with_ally: bool = False


class Dnd5eTable(RuleTable):
    reach: Length
    enemy_within: Length
    critical_against: list[Status]
    exhausted_from: Count
    roll_type: dict[Cause, Literal["normal", DiceEffect]]
    cover: ByCover
    feats: dict[Edition, Annotated[dict[Id, Feat], Field(max_length=100)]]


class Weapon(Model):
    #: By default ranged, unless only a reach is given.
    kind: Literal["ranged", "melee"] | None = None
    range: Text = ""
    #: Blank for a melee attack without a limit.
    reach: Text | None = None
    spell: bool = False
    #: False for a spell attack that is no spell, such as a magic ring's.
    cast: bool = True
    #: A melee weapon that is thrown.
    thrown: bool = False
    crossbow: bool = False
    #: The target rolls a save and nobody attacks, so only the range and total cover decide.
    save: bool = False
    save_gets_cover: bool = True


def _as_list(typed: Any) -> Any:
    return [name for name in typed.split(",") if name.strip()] if isinstance(typed, str) else typed


class Actor(base.Actor):
    blindsight: Length = 0
    truesight: Length = 0
    #: Its level.
    exhaustion: Count = 0
    feats: Annotated[list[Text], Field(max_length=100), BeforeValidator(_as_list)] = Field(default_factory=list)


class Options(base.Options):
    size: Size = "cell"
    cover: bool = True
    creature_cover: bool = True
    edition: Annotated[Edition, BeforeValidator(str)] = "2014"
    flanking: bool = False


@dataclass(slots=True)
class ByFeat(Details):
    #: The feat that lifts a penalty, or lengthens the range.
    feat: Public[str | None]

    def phrases(self) -> list[str]:
        return [f"with the feat {self.feat}"] if self.feat else []


@dataclass(slots=True)
class OnTheSave(Details):
    save_bonus: Public[int]

    def phrases(self) -> list[str]:
        return [f"{self.save_bonus:+} to its save"]


@dataclass(slots=True)
class Unseen(Details):
    """One of the two is given: why the attacker does not see the target, or the target the attacker."""

    target_unseen: Public[SightCause | None] = None
    attacker_unseen: Public[SightCause | None] = None

    def phrases(self) -> list[str]:
        viewer, seen = ("the attacker", "the target") if self.target_unseen else ("the target", "the attacker")
        return [_UNSEEN[self.target_unseen or self.attacker_unseen or ""].format(viewer=viewer, seen=seen)]


@dataclass(slots=True)
class EnemyNearby(Details):
    enemy_nearby: Public[bool]
    enemies: list[str]
    feat: Public[str | None] = None

    def phrases(self) -> list[str]:
        return ["an enemy beside the attacker sees it", *ByFeat(self.feat).phrases()]

    def tokens(self) -> list[str]:
        return self.enemies


def _key(name: str) -> str:
    """A feat's key, which is the same for its name and its identifier.

    >>> {_key(name) for name in ("Devil's Sight", "devils-sight", "devilsSight")}
    {'devilssight'}
    """
    return "".join(filter(str.isalnum, name.casefold()))


class Dnd5e(base.AttackRules):
    table_model = Dnd5eTable
    weapon_model = Weapon
    options_model = Options
    actor_model = Actor
    lengths = _LENGTHS
    sample_weapons = _SAMPLES
    weapon: Weapon
    options: Options
    actor: Actor

    def prepare(self) -> None:
        self.table: Dnd5eTable = self.ruleset.table
        weapon = self.weapon
        self._is_ranged = weapon.kind == "ranged" if weapon.kind else weapon.reach is None or bool(weapon.range)
        self._feats = self._feats_of(self.actor)
        for name in self.actor.feats:
            if _key(name) not in map(_key, self._feats):
                self.warn("unknownFeat", f"These rules do not know the feat {quoted(name)}.", name)
        self._lengthened_by: str | None = None
        self.bands = self._ranged_bands() if self._is_ranged else self._melee_bands()
        self.measuring.senses, self.measuring.senses_of = self._senses_of(self.actor), self._senses_of
        self.measuring.tremor_is_sight = False
        self.measuring.threat_reach = self._length(self.table.enemy_within) if self._is_ranged else 0
        self.is_melee = not self._is_ranged

    def ask_for_conditions(self) -> None:
        super().ask_for_conditions()
        measuring = self.measuring
        measuring.flanking = "beside" if measuring.flanking and self.options.flanking else None
        if measuring.flanking or self._hunts_in_packs:
            measuring.beside = self.length_of(self.conditions.near_within or "0")

    @property
    def _hunts_in_packs(self) -> bool:
        return any(feat.advantage_with_ally for feat in self._feats.values())

    def _length(self, in_the_table: float) -> float:
        return self.in_scene_units(in_the_table, self.table.units)

    def _feats_of(self, creature: GivenSenses) -> dict[str, Feat]:
        had = set(map(_key, creature.feats))
        return {
            name: feat for name, feat in self.table.feats[self.options.edition].items() if had and _key(name) in had
        }

    def _senses_of(self, creature: GivenSenses) -> SenseRanges:
        in_darkness = max((feat.sees_in_darkness for feat in self._feats_of(creature).values()), default=0)
        return SenseRanges(
            darkvision=self.in_scene_units(creature.darkvision, "ft"),
            blindsight=self.in_scene_units(creature.blindsight, "ft"),
            in_darkness=self._length(in_darkness),
            truesight=self.in_scene_units(creature.truesight, "ft"),
        )

    def _lengthened(self, limit: float) -> float:
        for name, feat in self._feats.items() if self.weapon.spell and self.weapon.cast else ():
            longer = limit * feat.spell_range_times + self._length(feat.spell_range_plus)
            if longer != limit and limit >= self._length(feat.spell_range_from) - EDGE:
                limit, self._lengthened_by = longer, name
        return limit

    def _ranged_bands(self) -> list[Band]:
        """The normal and the long band. A long range that is 0, or no longer than the normal one, is none."""
        numbers = self.read_range(self.weapon.range, self.table.units)
        if not numbers:
            return []
        if len(numbers) > 2 or 0 < numbers[-1] < numbers[0]:
            self.cannot_read(self.weapon.range)
            return []
        if not any(numbers):
            self.warn_of_zero_range(self.weapon.range)
        normal = Band("normal", self._lengthened(numbers[0]), 0)
        return [normal, Band("long", self._lengthened(numbers[-1]), 0)] if numbers[-1] > numbers[0] else [normal]

    def _melee_bands(self) -> list[Band]:
        if self.weapon.reach is None:
            return [Band("melee", self._length(self.table.reach), 0)]
        numbers = self.read_range(self.weapon.reach, self.table.units)
        return [Band("melee", self._lengthened(numbers[0]) if numbers else inf, 0)]

    def kind_of_attack(self) -> str:
        return f"{'ranged' if self._is_ranged else 'melee'} {'spell ' if self.weapon.spell else ''}attack"

    def _feat_against(self, cause: str) -> str | None:
        weapon, is_ranged = self.weapon, self._is_ranged
        is_one_of: dict[Attacks, bool] = {
            "ranged": is_ranged,
            "rangedWeaponAttack": is_ranged and not weapon.spell,
            "rangedWeapon": is_ranged and not weapon.spell and not weapon.thrown,
            "crossbow": is_ranged and weapon.crossbow,
            "spell": weapon.spell,
            "rangedSpell": is_ranged and weapon.spell,
        }
        return next(
            (name for name, feat in self._feats.items() if cause in feat.ignores and is_one_of[feat.attacks]), None
        )

    def _effect(self, cause: Cause) -> DiceEffect | None:
        effect = self.table.roll_type[cause]
        return None if effect == "normal" or (self._feats and self._feat_against(cause)) else effect

    def distance_limits(self) -> list[float]:
        return self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        """Rate the distance.

        An adjacent target is within any range, though a diagonal or a large cell measures more.
        A shot out of range that the GM allows is no better than one at long range.
        """
        if not self.bands:
            return None
        nearest = self.bands[0].limit
        distance = min(situation.distance, nearest) if situation.is_adjacent and nearest else situation.distance
        rating = rate_by_bands(self.bands, distance, 0)
        rating.in_reason = ByFeat(self._lengthened_by) if self._lengthened_by else None
        if self.weapon.save:
            return rating
        if rating.band == "long" or (rating.band == OUT and self._is_ranged):
            rating.effect = self._effect("longRange")
            rating.in_reason = ByFeat(feat) if (feat := self._feat_against("longRange")) else rating.in_reason
        return rating

    def rate_cover(self, cover: Cover) -> Rating:
        value = self.table.cover.of(cover.level)
        if self.weapon.save:
            counts = value and self.weapon.save_gets_cover and cover.level != "total"
            return Rating(possible=cover.level != "total", in_reason=OnTheSave(-value) if counts else None)
        if value and cover.level != "total" and (feat := self._feat_against("cover")):
            return Rating(in_reason=ByFeat(feat))
        return Rating(value, possible=cover.level != "total")

    def save_bonus(self, cover: Cover) -> int:
        return -self.table.cover.of(cover.level)

    def lets_hide(self, result: TargetResult, situation: Situation) -> bool:
        """Tell whether the target is unseen; and in 2024, also heavily obscured or behind three-quarters cover."""
        if not super().lets_hide(result, situation):
            return False
        is_obscured = situation.sight and situation.sight.why in _HEAVILY_OBSCURED
        is_dark = result.light and result.light.level == "dark"
        has_cover = situation.cover and situation.cover.level in ("three-quarters", "total")
        return self.options.edition == "2014" or bool(is_obscured or is_dark or has_cover)

    def perception_of(self, result: TargetResult, score: int, *, is_hindered: bool) -> int:
        """Return the score, less that of a disadvantage in dim light, unless it has one already."""
        return score - _PASSIVE_DISADVANTAGE if result.perceived_light == "dim" and not is_hindered else score

    def is_in_reach(self, situation: Situation, reach: float) -> bool:
        return situation.is_adjacent or situation.distance <= reach + EDGE

    def conclude(self, result: TargetResult, situation: Situation) -> None:
        """Add who is unseen, and an enemy nearby.

        Where a wall hides the target, that neither sees the other is not said.
        """
        if self.weapon.save:
            return
        sight, back = situation.sight, situation.sight_back
        if sight and sight.why != "wall":
            if not sight.seen:
                result.add(Modifier("unseenTarget", 0, Unseen(target_unseen=sight.why), self._effect("unseenTarget")))
            if back and not back.seen:
                why = Unseen(attacker_unseen=back.why)
                result.add(Modifier("unseenAttacker", 0, why, self._effect("unseenAttacker")))
        conditions = situation.conditions
        if situation.threats and not (conditions and is_hidden(conditions.attacker, self.options.edition)):
            enemies = list(filter(None, situation.threats))
            nearby = EnemyNearby(True, enemies, self._feat_against("enemyNearby"))
            result.add(Modifier("enemyNearby", 0, nearby, self._effect("enemyNearby")))

    def rate_conditions(self, result: TargetResult, situation: Situation, conditions: Conditions) -> Iterator[Modifier]:
        if self.weapon.save:
            return
        rules = Dnd5eConditions(self.conditions, situation, conditions, self.length_of, is_melee=self.is_melee)
        rules.edition = self.options.edition
        yield from rules.modifiers()
        if rules.edition == "2014" and self.actor.exhaustion >= self.table.exhausted_from:
            yield Modifier("attackerExhausted", 0, ConditionReason(), self._effect("exhaustion"))
        if conditions.melee.allies and self._hunts_in_packs:
            yield Modifier("packTactics", 0, ConditionReason(creatures=list(conditions.melee.allies)), "advantage")
        yield from rules.critical_hit(self.table.critical_against)
