"""Twodsix's six range methods. docs/twodsix.md gives the rules, and where they differ from the system's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from bridge.errors import quoted
from bridge.inputs.mistakes import Mistake
from bridge.inputs.models import Json, Length, Model, Number, Score, StrictModel, Text
from bridge.inputs.units import EDGE
from bridge.records.conditions import Conditions
from bridge.records.record import Public
from bridge.records.results import ConditionReason, Details, Modifier, RollType, TargetResult
from bridge.records.situation import Cover, CoverLevel, Light, LightLevel, Sight, Situation
from bridge.rules import base, text
from bridge.rules.conditions import ConditionRules
from bridge.rules.perceived_light import PerceivedLight
from bridge.rules.ratings import Band, RangeRating, Rating, rate_by_bands
from bridge.rules.table_values import Fixed
from bridge.rules.tables import BandRow, ByCover, ByLight, RuleTable, check_order
from bridge.rules.twodsix_conditions import Entry, entry_for, with_listed_entries

INFEASIBLE = -99

_SAMPLES = {
    "Pistol": {"range": "10 m/40 m", "rangeBand": "pistol"},
    "Rifle": {"range": "60 m/240 m", "rangeBand": "rifle"},
    "Blade": {"range": "Melee", "rangeBand": "closeQuarters"},
}
_WEAPON_FAULTS = {
    **base.AttackRules.weapon_faults,
    "unknownBand": "unreadableRange",
    "noThrownRange": "unreadableRange",
    "reversedRange": "doubtfulRange",
}
_SETTING_FAULTS = {"noRangeMethod": "twodsix.rangeModifierType", "shortMeleeRange": "twodsix.meleeRange"}


class Matrix(StrictModel):
    """A band method: its bands, and a row of modifiers for each kind of weapon."""

    bands: dict[str, BandRow]
    weapons: dict[str, list[Score]]

    @model_validator(mode="after")
    def _whole_rows(self) -> Self:
        for name, row in self.weapons.items():
            if len(row) != len(self.bands):
                raise Mistake("oneForEach", f"weapons.{name}", choices=self.bands)
        for name, band in self.bands.items():
            if band.times is not None or band.modifier:
                raise Mistake("limitOnly", f"bands.{name}")
        return self


class StrengthFactors(StrictModel):
    """A throw's ranges in metres, for each point of Strength."""

    effective: Length
    maximum: Length


class Thrown(StrictModel):
    """Cepheus Universal's throw, and those of the rule books that use Double Value."""

    base: Number
    modifier: Score
    by_rule_book: dict[str, StrengthFactors]


class TwodsixTable(RuleTable):
    light: ByLight
    cover: ByCover
    single_band: dict[str, BandRow]
    double_band: dict[str, BandRow]
    ce: Annotated[Matrix, Field(alias="CE_Bands")]
    cu: Annotated[Matrix, Field(alias="CU_Bands")]
    ct: Annotated[Matrix, Field(alias="CT_Bands")]
    thrown: Thrown
    single_shot: dict[str, str]
    melee_rows: list[str]
    moving_from: Fixed
    fast_from: Fixed
    #: By rule book.
    smoke: dict[str, Score]

    @property
    def matrices(self) -> dict[str, Matrix]:
        return {"CE_Bands": self.ce, "CU_Bands": self.cu, "CT_Bands": self.ct}

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        check_order(self.single_band, self.units, "singleBand")
        check_order(self.double_band, self.units, "doubleBand")
        for method, matrix in self.matrices.items():
            check_order(matrix.bands, self.units, f"{method}.bands")
        return self


class CustomRow(Model):
    """A weapon's own row under Classic Traveller."""

    range: dict[str, Text | None] = Field(default_factory=dict)


class Weapon(Model):
    range: Text = ""
    range_band: Text = "none"
    weapon_type: Text = ""
    melee_range_modifier: Text = "0"
    ammo_range_modifier: Text = "0"
    attack_type: Text = "single"
    weight: Number = 0
    #: Whether it is an area attack.
    area: bool = False
    laser: bool = False
    custom_ct: Annotated[CustomRow | None, Field(alias="customCT")] = None


class Actor(base.Actor):
    strength: Number | None = None


class Options(base.Options):
    #: "CE" is what Twodsix's MGT2E preset stores where it means singleBand.
    method: Literal["none", "singleBand", "doubleBand", "CE_Bands", "CT_Bands", "CU_Bands", "CE"] | None = None
    melee_range: Length = 2
    #: Twodsix's setting `ruleset`, such as "CEL"; and its factors for a throw, where Twodsix has them.
    rule_book: Text = ""
    thrown_range: StrengthFactors | None = None
    term_for_advantage: Text = "advantage"
    term_for_disadvantage: Text = "disadvantage"
    dim: Score | None = None
    dark: Score | None = None
    cover_values: dict[CoverLevel, Score] = Field(default_factory=dict)
    #: The world's target modifier list. A level of cover that it lacks counts as the next lower one that it has.
    listed_cover: dict[CoverLevel, Score] = Field(default_factory=dict)
    #: That list's entries for conditions. Where it is given, what it lacks has no modifier.
    listed_conditions: dict[Entry, Score] | None = None


@dataclass(slots=True)
class RangeMethod(Details):
    method: Public[str | None]
    #: The weapon's row in a band method's table, and whether that has an X in this band.
    row: Public[str | None] = None
    infeasible: Public[bool | None] = None

    def phrases(self) -> list[str]:
        phrases = ["infeasible"] if self.infeasible else []
        return [*phrases, f"row {self.row}"] if self.row else phrases


@dataclass(slots=True)
class ListedCover(Details):
    #: The level whose entry in the world's list stands for this cover.
    listed_as: Public[CoverLevel]


def _key(typed: str) -> str:
    """A name of Twodsix's, the same for its key and its label.

    >>> _key("Close Quarters") == _key("closeQuarters"), _key("Automatic Pistol") == _key("autoPistol")
    (True, True)
    """
    return "".join(filter(str.isalnum, typed.casefold().replace("automatic", "auto")))


def _custom_value(cell: str, *, automatic: bool) -> int:
    """The modifier in a custom Classic Traveller cell, which is `single` or `single/auto`."""
    single, _, auto = cell.partition("/")
    value = text.modifier(auto) if automatic else None
    return int((text.modifier(single) if value is None else value) or 0)


class Twodsix(base.AttackRules):
    sections_of_the_world = ("light", "cover", "conditions")
    table_model = TwodsixTable
    weapon_model = Weapon
    options_model = Options
    actor_model = Actor
    band_sections = ("bands", "singleBand", "doubleBand")
    weapon_faults = _WEAPON_FAULTS
    setting_faults = _SETTING_FAULTS
    sample_weapons = _SAMPLES
    weapon: Weapon
    options: Options
    actor: Actor

    @classmethod
    def sample_options(cls, cell: float) -> Json:
        return {"method": "doubleBand", "meleeRange": cell}

    def prepare(self) -> None:
        self.table: TwodsixTable = self.ruleset.table
        self.method = "singleBand" if self.options.method == "CE" else self.options.method
        self.melee_roll: RollType = "Normal"
        self.row: str | None = None
        if self.method is None:
            self.warn("noMethod", "The option `method` is not given, so range gives no modifier.")
        elif self.method in ("singleBand", "doubleBand"):
            self.bands = self._numeric_bands()
        elif self.method != "none":
            self.bands = self._matrix_bands(self.table.matrices[self.method])
        self.is_melee = self._is_melee_weapon()
        self._smoke = self.table.smoke.get(self.options.rule_book) if self.options.conditions else None
        if self.options.conditions and (listed := self.options.listed_conditions) is not None:
            own, table = self.ruleset.file_content.get("conditions", {}), self.table
            self.conditions = with_listed_entries(self.conditions, own, listed, table.moving_from, table.fast_from)

    @property
    def _is_called_melee(self) -> bool:
        return "melee" in self.weapon.range.casefold() or _key(self.weapon.weapon_type) == "melee"

    def _is_melee_weapon(self) -> bool:
        """Tell whether the weapon can do nothing but strike."""
        if self.bands and self.method in ("singleBand", "doubleBand"):
            return all(band.name == "melee" for band in self.bands)
        has_melee_row = _key(self.weapon.range_band) in map(_key, self.table.melee_rows)
        return has_melee_row or (self._is_called_melee and (not self.bands or self.row == "custom"))

    def kind_of_attack(self) -> str:
        names = {band.name for band in self.bands}
        if self.method in ("singleBand", "doubleBand") and names:
            return "ranged attack" if names - {"melee"} else "melee attack"
        return "attack"

    def faulty_settings(self) -> dict[str, str]:
        """The faulty settings, with a range method of none.

        That one gets no warning in each dialog, since a world may mean to have no range modifiers.
        """
        return super().faulty_settings() | ({"noRangeMethod": "none"} if self.method == "none" else {})

    def usual_reach(self) -> float:
        return self.options.melee_range if self.method in ("singleBand", "doubleBand") else 0

    def is_in_reach(self, situation: Situation, reach: float) -> bool:
        return situation.distance <= reach + EDGE if self.usual_reach() else super().is_in_reach(situation, reach)

    def _matrix_bands(self, matrix: Matrix) -> list[Band]:
        weapon, key = self.weapon, _key(self.weapon.range_band)
        if key == "none":
            return []
        self.row = next((name for name in matrix.weapons if _key(name) == key), key)
        if self.method == "CT_Bands" and weapon.attack_type == "single":
            self.row = self.table.single_shot.get(self.row, self.row)
        values = matrix.weapons.get(self.row)
        if values is None and (self.method, key) == ("CU_Bands", "thrown"):
            return self._thrown_bands()
        if values is None and (self.method, key) == ("CT_Bands", "custom"):
            cells = weapon.custom_ct.range if weapon.custom_ct else {}
            automatic = weapon.attack_type == "auto-full"
            values = [_custom_value(cells.get(name) or "", automatic=automatic) for name in matrix.bands]
        if values is None:
            message = f"The range band {quoted(weapon.range_band)} is not in {self.method}, so it gives no modifier."
            self.warn("unknownBand", message, weapon.range_band)
            return []
        return [replace(band, modifier=value) for band, value in zip(self.bands_of(matrix.bands), values, strict=True)]

    def _thrown_bands(self) -> list[Band]:
        if self.actor.strength is None:
            self._warn_of_no_strength()
            return []
        reach = self.in_scene_units(self.table.thrown.base + self.actor.strength - self.weapon.weight, self.table.units)
        return [Band("normal", reach / 2, 0, inclusive=False), Band("long", reach, self.table.thrown.modifier)]

    def _numeric_bands(self) -> list[Band]:
        typed, melee_range = self.weapon.range, self.options.melee_range
        if self.request.cell is not None and melee_range < self.request.cell - EDGE:
            message = f"Twodsix's melee range of {melee_range:g} is less than one cell, so neighbours are not in melee."
            self.warn("shortMeleeRange", message, f"{melee_range:g}")
        if not any(one.value for one in text.distances(typed)):
            if self._is_thrown_by_strength():
                return self._strength_bands()
            begins_with_a_range = any(one.value for one in text.distances(typed.partition("/")[0]))
            if self._is_called_melee and not begins_with_a_range:
                return [Band("melee", melee_range, 0)]
        numbers = self.read_range(typed, self.unit)[: 1 if self.method == "singleBand" else 2]
        if not numbers:
            return []
        top = numbers[-1]
        if numbers[0] > top:
            self.warn("reversedRange", f"The range {quoted(typed)} is reversed, and ends at its second value.", typed)
            numbers = [top]
        if top == 0:
            self.warn_of_zero_range(typed)

        factor = self.read_ammunition(self.weapon.ammo_range_modifier, bare_is_percent=True)
        rows = self.table.single_band if self.method == "singleBand" else self.table.double_band
        ranged = self.bands_of(rows, [number * factor for number in numbers])
        melee = Band("melee", min(top, melee_range), self._melee_modifier())
        close = [melee]
        if self.method == "singleBand" and not self.weapon.melee_range_modifier.strip():
            close.insert(0, replace(ranged[0], limit=min(ranged[0].limit, melee.limit)))
        return close if top <= melee_range + EDGE else close + ranged

    def _is_thrown_by_strength(self) -> bool:
        """Whether a weapon that has no range of its own gets one from its thrower."""
        is_thrown = _key(self.weapon.weapon_type) == "thrown" or _key(self.weapon.range_band).startswith("thrown")
        return is_thrown and self.method == "doubleBand"

    def _strength_bands(self) -> list[Band]:
        factors = self.options.thrown_range or self.table.thrown.by_rule_book.get(self.options.rule_book)
        if factors is None:
            message = "This thrown weapon has no range, and the world's rules give none, so range gives no modifier."
            self.warn("noThrownRange", message, self.weapon.range)
            return []
        if not self.actor.strength:
            self._warn_of_no_strength()
            return []
        effective, maximum = (
            self.in_scene_units(self.actor.strength * times, "m") for times in (factors.effective, factors.maximum)
        )
        return [
            Band("normal", effective, 0),
            Band("long", maximum, 0 if self.weapon.area else self.table.thrown.modifier),
        ]

    def _warn_of_no_strength(self) -> None:
        self.warn("noStrength", "A throw needs the attacker's strength, so range gives no modifier.")

    def _melee_modifier(self) -> int:
        """The number in the melee range modifier; a word for a roll type sets `melee_roll`."""
        typed = self.weapon.melee_range_modifier.strip()
        if not typed:
            return 0
        terms: dict[RollType, str] = {
            "Advantage": self.options.term_for_advantage,
            "Disadvantage": self.options.term_for_disadvantage,
        }
        for roll_type, term in terms.items():
            if typed.casefold() == term.strip().casefold():
                self.melee_roll = roll_type
                return 0
        value = text.modifier(typed)
        if value is None:
            self.warn("unreadableModifier", f"The melee range modifier {quoted(typed)} cannot be read.", typed)
        return int(value or 0)

    def distance_limits(self) -> list[float]:
        return self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        if not self.bands:
            return None
        rating = rate_by_bands(self.bands, situation.distance, INFEASIBLE)
        infeasible = rating.possible and rating.value <= INFEASIBLE
        rating.possible = rating.value > INFEASIBLE
        rating.in_reason = RangeMethod(self.method, self.row, infeasible or None)
        if rating.band == "melee":
            rating.roll_type = self.melee_roll
        return rating

    def _value(self, section: str, key: str, listed: int | None, own: int) -> int:
        """A modifier by house rules, else by the world's target modifier list, else by the built-in table."""
        return own if listed is None or key in self.ruleset.file_content.get(section, ()) else listed

    def _has_smoke_of_its_own(self, sight: Sight | None) -> bool:
        return self._smoke is not None and sight is not None and sight.why == "smoke"

    def perceived(self, light: Light, level: LightLevel, sight: Sight, situation: Situation) -> PerceivedLight:
        """Return the light as it would be without heavy smoke, where the rule book has a figure for that."""
        if situation.conditions and self._has_smoke_of_its_own(sight):
            by_light = Sight.by_light(is_lit=level != "dark", night_vision=sight.night_vision)
            sight = Sight("invisible") if "invisible" in situation.conditions.target.statuses else by_light
        return super().perceived(light, level, sight, situation)

    def rate_conditions(self, result: TargetResult, situation: Situation, conditions: Conditions) -> Iterator[Modifier]:
        """Rate the table's rows, and smoke. A weapon that can also be thrown strikes where it is in its melee band."""
        can_strike = self._is_called_melee or self.weapon.range.split()[:1] == ["0"]  # as in "0 or 5/10"
        is_melee = self.is_melee or (can_strike and result.band == "melee")
        listed = self.options.listed_conditions or {}
        for modifier in ConditionRules(
            self.conditions, situation, conditions, self.length_of, is_melee=is_melee
        ).modifiers():
            if listed and isinstance(modifier.reason, ConditionReason):
                modifier.reason.listed_as = entry_for(modifier.kind, modifier.reason, listed)
            yield modifier
        if self._smoke is not None and self._has_smoke_of_its_own(situation.sight):
            if result.sight and "invisible" in conditions.target.statuses:
                result.sight.why = "invisible"  # which is why the light counts as dark
            is_laser = self.weapon.laser or "laser" in _key(self.weapon.range_band)
            reason = ConditionReason(remark="doubledForLasers" if is_laser else None)
            yield Modifier("smoke", self._smoke * (2 if is_laser else 1), reason)

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        listed = {"dim": self.options.dim, "dark": self.options.dark}.get(perceived.level)
        return Rating(self._value("light", perceived.level, listed, self.table.light.of(perceived.level)))

    @cached_property
    def _listed_as(self) -> dict[CoverLevel, CoverLevel | None]:
        """For each level of cover, the best one up to it that the world's list has."""
        found: dict[CoverLevel, CoverLevel | None] = {}
        last = None
        for level in get_args(CoverLevel):
            found[level] = last = level if level in self.options.listed_cover else last
        return found

    def rate_cover(self, cover: Cover) -> Rating:
        listed_as = self._listed_as[cover.level]
        listed = self.options.cover_values.get(cover.level, self.options.listed_cover[listed_as] if listed_as else None)
        return Rating(
            self._value("cover", cover.level, listed, self.table.cover.of(cover.level)),
            possible=cover.level != "total",
            in_reason=ListedCover(listed_as) if listed_as else None,
        )
