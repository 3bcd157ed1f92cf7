"""House rules that stand alone: range, light, cover and size, all from a GM's table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, inf
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, RootModel

from bridge.errors import quoted
from bridge.inputs.models import Model, Number, Text, folded, read
from bridge.inputs.units import EDGE, rounded
from bridge.records.record import Public
from bridge.records.results import Details, Modifier, TargetResult
from bridge.records.situation import Cover, Situation
from bridge.rules import base, text
from bridge.rules.house_table import Consequence, Darkness, HouseBand, HouseLimit, HouseTable, Minimum
from bridge.rules.perceived_light import PerceivedLight
from bridge.rules.ratings import Band, RangeRating, Rating, rate_by_bands
from bridge.rules.tables import Limit

_SAMPLES = {"Sample weapon": {"range": "10/20/40/80"}, "Melee weapon": {"reach": "1 cell"}}
_WEAPON_FAULTS = {**base.AttackRules.weapon_faults, "unknownClass": "unknownClass"}
#: The one band of a table that has only a maximum or a minimum.
_ANY_DISTANCE = "within"

R = TypeVar("R", bound=Rating)


class Weapon(Model):
    range: Text = ""
    thrown: bool = False
    #: Makes a weapon without a range a melee weapon.
    reach: Text = ""
    class_: Annotated[Text, Field(alias="class")] = ""


class _ActorValues(RootModel[dict[str, Number]]):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


@dataclass(slots=True)
class RowReason(Details):
    """What a row of the table does besides its modifier."""

    damage: Public[int | None] = None
    miss_chance: Public[int | None] = None
    target_number: Public[int | None] = None
    #: The weapon's class, where it has rows of its own; and the name of a step of darkness or of a size.
    row: Public[str | None] = None
    step: Public[str | None] = None
    size_row: Public[str | None] = None
    #: For a target inside the minimum range: that range in scene units.
    minimum: Public[float | None] = None

    def title(self) -> str | None:
        return self.step

    def chance_to_miss(self) -> int:
        return self.miss_chance or 0

    def changes_the_shot(self) -> bool:
        return bool(self.miss_chance or self.minimum) or self.target_number is not None

    def further_causes(self) -> list[str]:
        return ["minimum"] if self.minimum else []

    def phrases(self) -> list[str]:
        phrases = [
            self.size_row,
            self.row and f"row {self.row}",
            self.minimum and f"inside the minimum of {rounded(self.minimum)}",
            self.damage and f"damage {self.damage:+d}",
            self.miss_chance and f"{self.miss_chance}% miss chance",
            self.target_number is not None and f"target number {self.target_number}",
        ]
        return [phrase for phrase in phrases if isinstance(phrase, str)]


@dataclass(slots=True)
class Totals(Details):
    damage: Public[int]
    miss_chance: Public[int]


def _apply(row: Consequence, rating: R, /, **names: Any) -> R:
    """Give a rating all of a row but its modifier."""
    rating.effect = None if row.roll_type == "normal" else row.roll_type
    rating.possible &= row.possible is not False
    rating.in_reason = RowReason(row.damage or None, row.miss_chance or None, row.target_number, **names)
    return rating


def darkness_step(table: Darkness, perceived: PerceivedLight, *, unlit_is_dark: bool) -> int:
    """The step of darkness that a light counts as: from 0, where none applies, to the number of steps."""
    light, darkest = perceived.light, len(table.steps)
    if perceived.detected or perceived.as_in_darkness:
        return 0 if perceived.detected else darkest
    darkness = 1 if unlit_is_dark and light.is_unlit else light.darkness
    step = sum(row.from_ <= darkness + EDGE for row in table.steps.values())
    if not light.is_unlit:
        is_bright = "bright" in (light.source, light.global_light)
        step -= max(table.bright_removes if is_bright else 0, table.dim_removes)
    as_step = {"bright": 0, "dim": 1, "dark": darkest}
    return max(min(step, as_step[perceived.night_vision or "dark"]), as_step[perceived.at_best])


class House(base.AttackRules):
    table_model = HouseTable
    weapon_model = Weapon
    sample_weapons = _SAMPLES
    weapon_faults = _WEAPON_FAULTS
    weapon: Weapon

    @classmethod
    def actor_values(cls, table: HouseTable) -> list[str]:
        return table.actor_values

    @classmethod
    def needs_no_weapon(cls, table: HouseTable) -> bool:
        return not (table.increments or table.weapons or any(limit.weapon_number for limit in table.limits))

    def unused_weapon_fields(self) -> set[str]:
        table = self.table
        used = {
            "range": table.increments or any(limit.weapon_number for limit in table.limits),
            "thrown": table.increments and table.increments.most_thrown,
            "class": table.weapons,
        }
        return {name for name, is_used in used.items() if not is_used}

    def prepare(self) -> None:
        self.table: HouseTable = self.ruleset.table
        self._class, self._rows = self._rows_of_class()
        self._values = self._read_actor_values()
        self._minimum = 0.0
        has_range = any(one.value for one in text.distances(self.weapon.range))
        self.is_melee = not has_range and bool(self.weapon.reach.strip() or self.table.increments)
        if self.is_melee and self.weapon.reach.strip() and not self._has_fixed_bands():
            self.read_reach(self.weapon.reach, self.table.units)
            return
        numbers = self._read_numbers()
        if numbers is None or not all(map(self._has_actor_value, self._rows.values())):
            return
        if self.table.increments:
            if numbers[0]:  # a weapon without an increment is a melee weapon
                self.bands = self.increments_of(self.table.increments, numbers[0], thrown=self.weapon.thrown)
        elif self._rows:
            self.bands = self.bands_of(self._rows, numbers)
        elif self.table.maximum or self.table.minimum:
            self.bands = [Band(_ANY_DISTANCE, inf, 0)]
        if (maximum := self.table.maximum) and self._is_known(maximum, numbers):
            self._cut_bands_at(self.limit_of(maximum, numbers), inclusive=maximum.under is None)
        if (minimum := self.table.minimum) and self._is_known(minimum, numbers):
            self._minimum, self._cell_length = self.limit_of(minimum, numbers), self.in_scene_units(1, "cells")
        if numbers and self.bands and not any(band.limit for band in self.bands):
            self.warn_of_zero_range(self.weapon.range)

    def _has_fixed_bands(self) -> bool:
        """Tell whether the table has bands that hold without a range, and so for a melee weapon too."""
        return bool(self._rows) and not any(row.weapon_number for row in self._rows.values())

    def _rows_of_class(self) -> tuple[str | None, Mapping[str, HouseBand]]:
        typed, classes = self.weapon.class_, self.table.weapons
        if name := next((name for name in classes if folded(name) == folded(typed)), None):
            return name, classes[name]
        if classes and typed.strip():
            self.warn("unknownClass", f"The rules have no rows for the weapon class {quoted(typed)}.", typed)
        return None, self.table.bands

    def _read_actor_values(self) -> dict[str, float]:
        given = {folded(name): value for name, value in self.request.actor.items() if value not in (None, "")}
        named = {name: given[folded(name)] for name in self.table.actor_values if folded(name) in given}
        return read(_ActorValues, named, "actor").root if named else {}

    def _read_numbers(self) -> list[float] | None:
        """The numbers of the weapon's range; None where it cannot be rated. Only the bands cannot do without them."""
        table = self.table
        for_bands = 1 if table.increments else max((row.weapon_number for row in self._rows.values()), default=0)
        wanted = max([for_bands, *(limit.weapon_number for limit in (table.maximum, table.minimum) if limit)])
        if not wanted or not (for_bands or self.weapon.range.strip()):
            return []
        return self.read_range(self.weapon.range, table.units, least=wanted) or None

    def _has_actor_value(self, limit: HouseLimit) -> bool:
        if limit.of and limit.of not in self._values:
            self.warn(
                "noActorValue", f"The range depends on the actor's {quoted(limit.of)}, which is not given.", limit.of
            )
        return not limit.of or limit.of in self._values

    def _is_known(self, limit: HouseLimit, numbers: Sequence[float]) -> bool:
        return bool(numbers or not limit.weapon_number) and self._has_actor_value(limit)

    def limit_of(self, row: Limit, numbers: Sequence[float]) -> float:
        if not isinstance(row, HouseLimit) or not row.of:
            return super().limit_of(row, numbers)
        for_each_point = numbers if row.weapon_number else [self.in_scene_units(1, self.table.units)]
        return super().limit_of(row, for_each_point) * max(0, self._values[row.of])

    def _cut_bands_at(self, maximum: float, *, inclusive: bool) -> None:
        for index, band in enumerate(self.bands):
            if band.holds(maximum):
                self.bands[index:] = [replace(band, limit=maximum, inclusive=inclusive)]
                return

    def distance_limits(self) -> list[float] | None:
        return None if self._minimum else self._limits_of_the_table()

    def rate_range(self, situation: Situation) -> RangeRating | None:
        """Rate the distance. Out of range carries the last band's row, for a GM who allows the roll."""
        if not self.bands:
            return None
        last = self.bands[-1]
        beyond = last.modifier if self.table.beyond is None else self.table.beyond
        rating = rate_by_bands(self.bands, situation.distance, beyond)
        row = self._rows.get(rating.band or "") or self._rows.get(last.name) or Consequence()
        minimum = self.table.minimum
        cells = self._cells_inside(minimum, situation.distance) if minimum and self._minimum else 0
        if minimum and cells:
            rating.value += minimum.modifier + cells * minimum.per_cell
            rating.possible &= minimum.possible
        return _apply(row, rating, row=self._class, minimum=self._minimum if cells else None)

    def _cells_inside(self, minimum: Minimum, distance: float) -> int:
        cells = (self._minimum - distance) / self._cell_length
        counts_the_edge = minimum.under is None if minimum.at_edge is None else minimum.at_edge
        return max(0, floor(cells + EDGE) + 1 if counts_the_edge else ceil(cells - EDGE))

    def rate_light(self, perceived: PerceivedLight) -> Rating:
        if (darkness := self.table.darkness) is None:
            row = self.table.light.of(perceived.level)
            return _apply(row, Rating(row.modifier))
        if not (step := darkness_step(darkness, perceived, unlit_is_dark=self.measuring.unlit_is_dark)):
            return Rating()
        name, row = list(darkness.steps.items())[step - 1]
        return _apply(row, Rating(row.modifier), step=name)

    def rate_cover(self, cover: Cover) -> Rating:
        row = self.table.cover.of(cover.level)
        return _apply(row, Rating(row.modifier, possible=cover.level != "total" or bool(row.possible)))

    def conclude(self, result: TargetResult, situation: Situation) -> None:
        """Add the size and the totals. Damage adds up; of miss chances and of target numbers, the highest counts."""
        if self.table.size and situation.target_size is not None:
            self._add_size(result, situation.target_size)
        rows = [row for modifier in result.modifiers if isinstance(row := modifier.details, RowReason)]
        miss_chance = max((row.chance_to_miss() for row in rows), default=0)
        result.details.append(Totals(sum(row.damage or 0 for row in rows), miss_chance))
        result.target_number = max((row.target_number for row in rows if row.target_number is not None), default=None)

    def _add_size(self, result: TargetResult, cells: float) -> None:
        """Add the modifier for the target's size. The last row also stands for all that is larger."""
        sizes = list(self.table.size.items())
        name, row = next(((name, row) for name, row in sizes if row.up_to and cells <= row.up_to + EDGE), sizes[-1])
        rating = _apply(row, Rating(row.modifier), size_row=name)
        result.add(Modifier("size", rating.value, rating.in_reason or RowReason(), rating.effect))
        result.possible &= rating.possible
