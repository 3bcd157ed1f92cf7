"""The parts that all rule tables share. Built-in tables and house rules are the same TOML."""

import tomllib
from collections.abc import Hashable, Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from bridge.inputs.mistakes import Mistake, as_typed
from bridge.inputs.models import Id, Json, Length, Score, StrictModel, Text
from bridge.inputs.units import METRES, Measure, measure_of
from bridge.records.situation import CoverLevel, LightLevel
from bridge.rules.condition_table import ConditionsTable
from bridge.rules.table_values import Fixed, fixed_distance

LIMIT_KEYS = ("upTo", "under", "times")
#: The key of the rings for an area whose name holds no other key.
ANY_WEAPON = "*"


def packaged_text(name: str) -> str:
    return (files("bridge.rules") / "data" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def packaged(name: str) -> Json:
    """The content of a built-in table."""
    return tomllib.loads(packaged_text(name))


def _checked_unit(typed: object) -> Measure:
    if unit := measure_of(str(typed)):
        return unit
    raise Mistake("notAChoice", choices=(*METRES, "cells", "hexes", "squares"), found=as_typed(typed))


class Limit(StrictModel):
    """Ends at a fixed distance, at a multiple of a number in the weapon's range, or never."""

    up_to: Fixed | None = None
    under: Fixed | None = None
    times: Length | None = None
    number: Annotated[int, Field(ge=1, le=10)] = 1

    @model_validator(mode="after")
    def _one_limit(self) -> Self:
        if [self.up_to, self.under, self.times].count(None) < 2:
            raise Mistake("onlyOne", choices=LIMIT_KEYS)
        if self.is_endless and "number" in self.model_fields_set:
            self.times = 1
        return self

    @property
    def is_endless(self) -> bool:
        return self.up_to is None and self.under is None and self.times is None

    @property
    def multiple_of(self) -> Hashable:
        """A key that is equal for two limits whose `times` can be compared."""
        return self.number


class BandRow(Limit):
    modifier: Score = 0


def check_order(bands: Mapping[str, Limit], units: Measure, within: str = "bands") -> None:
    """Refuse a band that ends before an earlier one.

    The first band that holds a distance applies, so it never could.
    """
    reached: dict[Hashable, tuple[float, str]] = {}
    for (name, row), (after, _) in pairwise(bands.items()):
        if row.is_endless:
            raise Mistake("endless", f"{within}.{name}", choices=LIMIT_KEYS, found=after)
    for name, row in bands.items():
        series: Hashable
        if typed := row.up_to or row.under:
            fixed = fixed_distance(typed)
            unit = fixed.unit or units
            series, end = ("cells", fixed.value) if unit == "cells" else ("metres", fixed.value * METRES[unit])
        elif row.times is not None:
            series, end = row.multiple_of, row.times
        else:
            continue
        if series in reached and end < reached[series][0]:
            raise Mistake("outOfOrder", f"{within}.{name}", found=reached[series][1])
        reached[series] = end, name


class Increments(StrictModel):
    """A modifier for each whole multiple of the weapon's range, up to `most` of them."""

    modifier: Score
    most: Annotated[int, Field(ge=1, le=100)] = 10
    most_thrown: Annotated[int, Field(ge=1, le=100)] | None = None
    #: Whether a shot at exactly one increment already takes the modifier.
    at_edge: bool = True


class ByLight(StrictModel):
    bright: Score = 0
    dim: Score = 0
    dark: Score = 0

    def of(self, level: LightLevel) -> int:
        return int(getattr(self, level))


class ByCover(StrictModel):
    partial: Score = 0
    half: Score = 0
    three_quarters: Annotated[Score, Field(alias="three-quarters")] = 0
    total: Score = 0

    def of(self, level: CoverLevel) -> int:
        return 0 if level == "none" else int(getattr(self, level.replace("-", "_")))


class SightTable(StrictModel):
    #: What the dark counts as at least within night vision; "dark" lifts nothing, and "brighter" one level.
    night_vision: Literal[LightLevel, "brighter"] = "bright"
    #: What the light counts as at best through smoke. Heavy smoke that is "dark" is like a darkness source.
    light_smoke: LightLevel = "dim"
    heavy_smoke: LightLevel = "dark"


class OpportunityTable(StrictModel):
    """When a move provokes an attack from one who sees the mover."""

    provoked_by: Literal["nothing", "leavingReach", "movingInReach"] = "nothing"
    #: Whether a move of one cell provokes none, and whether cover from walls and marks prevents it.
    free_step: bool = False
    stopped_by_cover: bool = False
    #: In cells, for tokens that are 1, 2 and more cells wide: the reach that their size shows.
    reach_by_size: Annotated[tuple[Length, ...], Field(min_length=1, max_length=20)] = (1,)


Rings = Annotated[dict[Id, Fixed], Field(max_length=20)]


class RuleTable(StrictModel):
    """The keys that every ruleset's TOML takes."""

    title: Text = ""
    #: Read before the rest, by the catalogue. It is here so that a misspelt one finds it among the known keys.
    extends: None = None
    #: Of the fixed distances in the table, and of scenes whose unit is unknown.
    units: Annotated[Measure, BeforeValidator(_checked_unit)] = "m"
    sight: SightTable = SightTable()
    conditions: ConditionsTable = ConditionsTable()
    opportunity: OpportunityTable = OpportunityTable()
    #: By a part of a weapon's name: what an area does up to each distance from its origin.
    rings: Annotated[dict[Id, Rings], Field(max_length=100)] = Field(default_factory=dict)
    #: Defaults for the options of a request.
    options: Json = Field(default_factory=dict)
