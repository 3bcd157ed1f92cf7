"""The d20 System (3.5 SRD): range increments, cover by the corner rule, concealment and conditions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from bridge.inputs.models import Json, Length, Model, Score, Text
from bridge.inputs.units import EDGE
from bridge.records.areas import InArea
from bridge.records.conditions import CANNOT_ACT, Conditions
from bridge.records.record import Public
from bridge.records.results import ConditionReason, Details, Modifier, TargetResult
from bridge.records.situation import CornerVerdict, Cover, Situation
from bridge.rules import base
from bridge.rules.perceived_light import PerceivedLight
from bridge.rules.ratings import RangeRating, Rating, rate_by_bands
from bridge.rules.tables import ByLight, Increments, RuleTable

CoverKind = Literal["creature", "obstacle", "improved"]
ByObstacle = dict[CoverKind, Score]

_SAMPLES: dict[str, Json] = {
    "Bow": {"increment": "60 ft"},
    "Knife": {"increment": "10 ft", "thrown": True},
    "Sword": {"reach": "5 ft"},
    "Glaive": {"reach": "10 ft"},
}
_CORNER_PHRASES = {
    "clear": "no cover",
    "creature": "a creature",
    "obstacle": "an obstacle",
    "blocked": "no line of effect",
}


class D20Table(RuleTable):
    increments: Increments
    low_obstacle_reach: Length
    clear_of_melee: Length
    armor_class: ByObstacle
    reflex: ByObstacle
    miss_chance: ByLight


class Weapon(Model):
    increment: Annotated[Text, Field(validation_alias=AliasChoices("increment", "range"))] = ""
    thrown: bool = False
    #: Of a weapon without an increment; blank for no limit.
    reach: Text = ""
    #: It can be shot lying down, as a shuriken can be thrown.
    crossbow: bool = False


class Actor(base.Actor):
    low_light_vision: bool = False
    precise_shot: bool = False


class Options(base.Options):
    cover: bool = True
    creature_cover: bool = True
    #: The GM rules that the obstacle is as good as an arrow slit.
    improved_cover: bool = False
    in_area: InArea = "count"


@dataclass(slots=True)
class Increment(Details):
    increment: Public[float]
    #: At exactly a whole number of increments: the modifier by Pathfinder's wording.
    alternative: Public[int | None] = None

    def phrases(self) -> list[str]:
        return [] if self.alternative is None else [f"{self.alternative} by Pathfinder's wording"]


@dataclass(slots=True)
class MissChance(Details):
    #: In percent.
    miss_chance: Public[int]


@dataclass(slots=True)
class Concealment(MissChance):
    darkvision: Public[bool | None] = None

    def phrases(self) -> list[str]:
        return [f"{self.miss_chance}% miss chance"] if self.miss_chance else []

    def chance_to_miss(self) -> int:
        return self.miss_chance


@dataclass(slots=True)
class CornerCover(Details):
    corners: Public[CornerVerdict]
    #: The target's bonuses.
    armor_class: Public[int | None] = None
    reflex: Public[int | None] = None

    def phrases(self) -> list[str]:
        return [f"by the corner rule, {_CORNER_PHRASES[self.corners]}"]


class D20(base.AttackRules):
    table_model = D20Table
    weapon_model = Weapon
    options_model = Options
    actor_model = Actor
    sample_weapons = _SAMPLES
    creatures_shield_from_areas = False
    result_defaults = (MissChance(0),)
    weapon: Weapon
    options: Options
    actor: Actor

    def prepare(self) -> None:
        self.table: D20Table = self.ruleset.table
        self.measuring.corner_rule = self.in_scene_units(self.table.low_obstacle_reach, self.table.units)
        self.measuring.light_reach = 2 if self.actor.low_light_vision else 1
        weapon = self.weapon
        numbers = self.read_range(weapon.increment, self.table.units)
        self.increment = numbers[0] if numbers else 0
        if self.increment:  # a weapon without an increment is a melee weapon
            self.bands = self.increments_of(self.table.increments, self.increment, thrown=weapon.thrown)
        else:
            self.is_melee = bool(numbers) or not weapon.increment.strip()
            self.read_reach(weapon.reach if self.is_melee else "", self.table.units)
        if self.actor.precise_shot:
            self.conditions = self.conditions.model_copy(update={"into_melee": None})

    def kind_of_attack(self) -> str:
        if not self.bands:
            return "attack" if self.warnings else "melee attack"
        return "throw" if self.weapon.thrown else "ranged attack"

    def distance_limits(self) -> list[float]:
        return self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        if not self.bands:
            return None
        rating = rate_by_bands(self.bands, situation.distance, self.bands[-1].modifier)
        whole = round(situation.distance / self.increment)
        on_edge = whole and abs(situation.distance - whole * self.increment) <= EDGE
        disputed = on_edge and rating.possible and self.table.increments.at_edge
        rating.in_reason = Increment(
            self.increment, rating.value - self.table.increments.modifier if disputed else None
        )
        return rating

    def rate_conditions(self, result: TargetResult, situation: Situation, conditions: Conditions) -> Iterator[Modifier]:
        """Rate the table's rows, with the exceptions for a prone shooter and for a shot into melee.

        Only the shooter's friends make it one, and not where it can aim at a part of the target that is clear of them.
        """
        melee = conditions.melee
        is_clear = melee.clearance >= self.in_scene_units(self.table.clear_of_melee, self.table.units) - EDGE
        is_engaged = CANNOT_ACT.isdisjoint(conditions.target.statuses)
        friends = () if is_clear or not is_engaged else tuple(one for one in melee.enemies if one in melee.allies)
        with_friends = conditions._replace(melee=melee._replace(enemies=friends))
        for modifier in super().rate_conditions(result, situation, with_friends):
            reason = modifier.reason
            if modifier.kind == "attackerProne" and isinstance(reason, ConditionReason) and reason.prevents:
                if self.weapon.crossbow:
                    continue
                reason.remark = "unlessCrossbow"
            yield modifier

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        chance = self.table.miss_chance.of(perceived.level)
        return Rating(in_reason=Concealment(chance, bool(perceived.night_vision) or None), in_result=MissChance(chance))

    def rate_cover(self, cover: Cover) -> Rating:
        """Rate cover by the corner rule.

        The target's bonus to armour class is given as the same penalty on the attack.
        """
        corners = cover.corners or (
            "clear" if cover.level == "none" else "blocked" if cover.level == "total" else "obstacle"
        )
        if corners == "clear" or corners == "blocked":
            return Rating(possible=corners == "clear", in_reason=CornerCover(corners))
        kind: CoverKind = "improved" if corners == "obstacle" and self.options.improved_cover else corners
        bonus = self.table.armor_class[kind]
        return Rating(-bonus, in_reason=CornerCover(corners, bonus, self.table.reflex[kind]))

    def lets_hide(self, result: TargetResult, situation: Situation) -> bool:
        """Tell whether the target is unseen, or has concealment, or cover that is not a creature's."""
        has_cover = situation.cover and situation.cover.corners in ("obstacle", "blocked")
        is_concealed = self.table.miss_chance.of(result.perceived_light or "bright") > 0
        return bool(has_cover) or is_concealed or super().lets_hide(result, situation)

    def save_bonus(self, cover: Cover) -> int:
        return (
            0 if cover.level == "none" else self.table.reflex["improved" if self.options.improved_cover else "obstacle"]
        )
