"""The table of house rules that stand alone. docs/house-rules.md describes each key."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from bridge.inputs.mistakes import Mistake
from bridge.inputs.models import Fraction, Id, Json, Length, Score, StrictModel
from bridge.records.results import OUT
from bridge.records.situation import CoverLevel, LightLevel
from bridge.rules.table_values import Dice, as_row
from bridge.rules.tables import LIMIT_KEYS, BandRow, Increments, Limit, RuleTable, check_order

_SECTIONS = {
    "bands",
    "increments",
    "maximum",
    "minimum",
    "light",
    "darkness",
    "cover",
    "size",
    "sight",
    "conditions",
    "rings",
}
_MOST_ROWS = 100


class Consequence(StrictModel):
    """What a band, a level of light or cover, or a size does to an attack."""

    modifier: Score = 0
    roll_type: Dice = "normal"
    damage: Score = 0
    #: In percent.
    miss_chance: Annotated[int, Field(ge=0, le=100)] = 0
    target_number: Score | None = None
    #: By default, only total cover makes an attack impossible.
    possible: bool | None = None


NumberOrRow = Annotated[Consequence, BeforeValidator(as_row)]


class HouseLimit(Limit):
    #: The name of one of the actor's values, of which the limit is a multiple.
    of: Id | None = None

    @model_validator(mode="after")
    def _a_multiple(self) -> Self:
        if self.of and (self.up_to or self.under):
            raise Mistake("ofNeedsTimes")
        if self.of and self.times is None:
            self.times = 1
        return self

    @property
    def weapon_number(self) -> int:
        """Which number of the weapon's range it needs; 0 for none."""
        by_actor_alone = self.of and "number" not in self.model_fields_set
        return 0 if self.times is None or by_actor_alone else self.number

    @property
    def multiple_of(self) -> Hashable:
        return self.of, self.weapon_number


class HouseBand(HouseLimit, BandRow, Consequence):
    pass


class Maximum(HouseLimit):
    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.is_endless:
            raise Mistake("needsOne", choices=(*LIMIT_KEYS, "number"))
        return self


class Minimum(Maximum):
    """A weapon's minimum range. Inside it, `modifier` counts once and `perCell` for each cell."""

    modifier: Score = 0
    per_cell: Score = 0
    possible: bool = True
    #: Whether a target at exactly the minimum is one cell inside it. By default it is, unless the limit is `under`.
    at_edge: bool | None = None


class LightRows(StrictModel):
    bright: NumberOrRow = Consequence()
    dim: NumberOrRow = Consequence()
    dark: NumberOrRow = Consequence()

    def of(self, level: LightLevel) -> Consequence:
        row: Consequence = getattr(self, level)
        return row


class CoverRows(StrictModel):
    partial: NumberOrRow = Consequence()
    half: NumberOrRow = Consequence()
    three_quarters: Annotated[NumberOrRow, Field(alias="three-quarters")] = Consequence()
    total: NumberOrRow = Consequence()

    def of(self, level: CoverLevel) -> Consequence:
        return Consequence() if level == "none" else getattr(self, level.replace("-", "_"))


class DarknessStep(Consequence):
    from_: Annotated[Fraction, Field(alias="from", gt=0)]


class Darkness(StrictModel):
    """Steps of the scene's darkness, from the lightest to the darkest, and how many of them a lamp removes."""

    steps: Annotated[dict[Id, DarknessStep], Field(min_length=1, max_length=_MOST_ROWS)]
    bright_removes: Annotated[int, Field(ge=0)] = _MOST_ROWS
    dim_removes: Annotated[int, Field(ge=0)] = 1

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        starts = [step.from_ for step in self.steps.values()]
        if starts != sorted(set(starts)):
            raise Mistake("notRising", "steps", found="from")
        return self


class SizeRow(Consequence):
    #: In cells, along the token's longer side.
    up_to: Length | None = None


Bands = Annotated[dict[Id, HouseBand], Field(max_length=_MOST_ROWS)]


def _with_common_rows(own: Any, common: Json, name: str) -> Any:
    """A weapon class's bands, filled in from the common ones.

    A class's keys go over those of the common bands. Its own limit replaces the common one, of whichever kind.
    """
    if not isinstance(own, dict):
        return own
    if unknown := [band for band in own if band not in common]:
        raise Mistake("unknownKey", f"weapons.{name}.{unknown[0]}", case="unknownBand", choices=common)
    merged = dict(common)
    for band, changes in own.items():
        row: Any = {"modifier": changes} if isinstance(changes, int) else changes
        if isinstance(row, dict) and isinstance(common[band], dict):
            replaced = (*LIMIT_KEYS, "of") if row.keys() & set(LIMIT_KEYS) else ()
            row = {key: value for key, value in common[band].items() if key not in replaced} | row
        merged[band] = row
    return merged


class HouseTable(RuleTable):
    bands: Bands = Field(default_factory=dict)
    #: For each class of weapon, all its bands.
    weapons: Annotated[dict[Id, Bands], Field(max_length=_MOST_ROWS)] = Field(default_factory=dict)
    increments: Increments | None = None
    #: The modifier out of range; by default that of the last band.
    beyond: Score | None = None
    maximum: Maximum | None = None
    minimum: Minimum | None = None
    light: LightRows = LightRows()
    darkness: Darkness | None = None
    cover: CoverRows = CoverRows()
    size: Annotated[dict[Id, SizeRow], Field(max_length=_MOST_ROWS)] = Field(default_factory=dict)
    higher_is_worse: bool = False

    @model_validator(mode="before")
    @classmethod
    def _fill_in_classes(cls, data: Any) -> Any:
        """Give each weapon class the common bands that it leaves out. Without [bands], each has bands of its own."""
        classes, common = (data.get(key) for key in ("weapons", "bands"))
        if not (common and isinstance(common, dict) and isinstance(classes, dict)) or len(common) > _MOST_ROWS:
            return data
        return data | {"weapons": {name: _with_common_rows(own, common, name) for name, own in classes.items()}}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.model_fields_set & {"weapons", *_SECTIONS}:
            raise Mistake("noRules")
        if (self.bands or self.weapons) and self.increments:
            raise Mistake("notWith", "increments", found="[bands]" if self.bands else "[weapons]")
        if self.darkness and "light" in self.model_fields_set:
            raise Mistake("notWith", "darkness", found="[light]")
        for within, bands in self._band_sections():
            if OUT in bands:
                raise Mistake("reservedBand", f"{within}.{OUT}")
            check_order(bands, self.units, within)
        ends = [float("inf") if row.up_to is None else row.up_to for row in self.size.values()]
        if ends != sorted(set(ends)):
            raise Mistake("notRising", "size", found="upTo")
        if "cover" in self.model_fields_set:
            self.options = {"cover": True} | self.options
        return self

    def _band_sections(self) -> Iterator[tuple[str, Mapping[str, HouseBand]]]:
        yield "bands", self.bands
        yield from ((f"weapons.{name}", bands) for name, bands in self.weapons.items())

    @property
    def limits(self) -> list[HouseLimit]:
        """The limits of all bands and classes, and the maximum and minimum."""
        rows = [row for _, bands in self._band_sections() for row in bands.values()]
        return [*rows, *filter(None, (self.maximum, self.minimum))]

    @property
    def actor_values(self) -> list[str]:
        return list(dict.fromkeys(limit.of for limit in self.limits if limit.of))
