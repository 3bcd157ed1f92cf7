"""Mongoose Traveller's range bands, light and cover. docs/mgt2e.md gives the rules."""

from typing import Literal, Self

from pydantic import model_validator

from bridge.inputs.models import Json, Model, Text
from bridge.records.results import OUT
from bridge.records.situation import Cover, Metric, Situation
from bridge.rules import base
from bridge.rules.perceived_light import PerceivedLight
from bridge.rules.ratings import RangeRating, Rating, rate_by_bands
from bridge.rules.tables import BandRow, ByCover, ByLight, RuleTable, check_order, packaged

#: As the book has it.
_MELEE_METRES = 2
_SAMPLES: dict[str, Json] = {
    "Pistol": {"range": "12"},
    "Carbine": {"range": "120"},
    "Blade": {"range": "0", "reach": "2"},
}


class Mgt2eTable(RuleTable):
    bands: dict[str, BandRow]
    light: ByLight
    cover: ByCover

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        check_order(self.bands, self.units)
        self.conditions.refuse_roll_types()
        return self


class Weapon(Model):
    #: 0 is a melee weapon's.
    range: Text = ""
    #: Of a melee weapon; blank for no limit.
    reach: Text = ""
    #: A vehicle's weapon has its range in kilometres.
    scale: Literal["traveller", "vehicle"] = "traveller"


class Options(base.Options):
    distance: Metric = "euclidean"
    cover: bool = True


class Mgt2e(base.AttackRules):
    table_model = Mgt2eTable
    weapon_model = Weapon
    options_model = Options
    sample_weapons = _SAMPLES
    weapon: Weapon

    def prepare(self) -> None:
        self.table: Mgt2eTable = self.ruleset.table
        numbers = self.read_range(self.weapon.range, "km" if self.weapon.scale == "vehicle" else "m")
        self.is_melee = numbers == [0] or bool(self.weapon.reach.strip() and not self.weapon.range.strip())
        self.read_reach(self.weapon.reach if self.is_melee else "", "m")
        if numbers and numbers[0]:
            self.bands = self.bands_of(self.table.bands, numbers[:1])

    def kind_of_attack(self) -> str:
        return "melee attack" if self.is_melee else "ranged attack"

    def usual_reach(self) -> float:
        return self.in_scene_units(_MELEE_METRES, "m")

    def distance_limits(self) -> list[float]:
        return self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        """Rate the distance.

        The dialog's list applies the book's values. Out of range carries the last, for a GM who allows the roll.
        """
        if not self.bands:
            return None
        rating = rate_by_bands(self.bands, situation.distance, self.bands[-1].modifier)
        standard = packaged("mgt2e")["bands"][self.bands[-1].name if rating.band == OUT else rating.band]["modifier"]
        if rating.value != standard:
            rating.standard, rating.house_rule = standard, rating.value - standard
        return rating

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        return Rating(self.table.light.of(perceived.level))

    def rate_cover(self, cover: Cover) -> Rating:
        return Rating(0 if self.is_melee else self.table.cover.of(cover.level), possible=cover.level != "total")
