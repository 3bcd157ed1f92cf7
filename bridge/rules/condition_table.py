"""The section `conditions` of a rule table. docs/conditions.md describes each key."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from bridge.inputs.mistakes import Mistake, key_text
from bridge.inputs.models import Id, Score, StrictModel, folded
from bridge.records.conditions import Status
from bridge.rules.table_values import Dice, Fixed, as_row, fixed_distance
from bridge.scene.upgrade import known_statuses

#: The kinds of attack that a row can tell apart.
Case = Literal["near", "far", "melee", "ranged"]
_MOST_MOVEMENT_ROWS = 20


class Cost(StrictModel):
    """What a condition does to an attack."""

    modifier: Score = 0
    roll_type: Dice = "normal"
    possible: bool = True

    @cached_property
    def is_stated(self) -> bool:
        """Whether it says anything, if only that the modifier is 0."""
        return "modifier" in self.model_fields_set or self.roll_type != "normal" or not self.possible


NumberOrCost = Annotated[Cost, BeforeValidator(as_row)]


class Row(Cost):
    """A cost for any attack, and others that replace it for some. The distance comes before the kind of attack."""

    near: NumberOrCost | None = None
    far: NumberOrCost | None = None
    melee: NumberOrCost | None = None
    ranged: NumberOrCost | None = None

    def cost_of(self, *, is_near: bool, is_melee: bool) -> tuple[Cost, Case | None]:
        if by_distance := self.near if is_near else self.far:
            return by_distance, "near" if is_near else "far"
        if by_kind := self.melee if is_melee else self.ranged:
            return by_kind, "melee" if is_melee else "ranged"
        return self, None

    @property
    def costs(self) -> list[Cost]:
        return [self, *filter(None, (self.near, self.far, self.melee, self.ranged))]


class MovementRow(Row):
    """For movement up to a distance, or without limit. With `each`, its modifier counts for each full such stretch."""

    up_to: Fixed | None = None
    under: Fixed | None = None
    each: Fixed | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.up_to and self.under:
            raise Mistake("onlyOne", choices=("upTo", "under"))
        if self.each and fixed_distance(self.each).value < 0.001:
            raise Mistake("notAbove", "each", bound=0, found=self.each)
        return self


def _by_the_engines_names(rows: Any) -> Any:
    """Return rows by status, with each status as the engine calls it."""
    if not isinstance(rows, dict):
        return rows
    named = {}
    for typed, row in rows.items():
        if not (status := known_statuses([folded(typed)])):
            raise Mistake("unknownKey", key_text(typed), choices=get_args(Status))
        named[status[0]] = row
    return named


NumberOrRow = Annotated[Row, BeforeValidator(as_row)]
ByStatus = Annotated[dict[Status, NumberOrRow], BeforeValidator(_by_the_engines_names)]
Movement = Annotated[dict[Id, MovementRow], Field(max_length=_MOST_MOVEMENT_ROWS)]


def _check_order(rows: dict[str, MovementRow], section: str) -> None:
    """Refuse a row that could never apply, as far as that can be told without converting units."""
    for (name, row), (later, next_row) in pairwise(rows.items()):
        if not (limit := row.up_to or row.under):
            raise Mistake("endless", f"{section}.{name}", choices=("upTo", "under"), found=later)
        end, next_end = (fixed_distance(typed) for typed in (limit, next_row.up_to or next_row.under or limit))
        if end.unit == next_end.unit and next_end.value < end.value:
            raise Mistake("outOfOrder", f"{section}.{later}", found=name)


class ConditionsTable(StrictModel):
    #: One who is this near counts as a neighbour does.
    near_within: Fixed | None = None
    attacker: ByStatus = Field(default_factory=dict)
    target: ByStatus = Field(default_factory=dict)
    attacker_moved: Movement = Field(default_factory=dict)
    target_moved: Movement = Field(default_factory=dict)
    #: The first is for ranged attacks, and the second for melee attacks.
    into_melee: NumberOrRow | None = None
    flanking: NumberOrRow | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.into_melee and self.into_melee.melee:
            raise Mistake("neverApplies", "intoMelee.melee")
        if self.flanking and self.flanking.ranged:
            raise Mistake("neverApplies", "flanking.ranged")
        _check_order(self.attacker_moved, "attackerMoved")
        _check_order(self.target_moved, "targetMoved")
        return self

    def _rows(self) -> Iterator[Row]:
        for section in (self.attacker, self.target, self.attacker_moved, self.target_moved):
            yield from section.values()
        yield from filter(None, (self.into_melee, self.flanking))

    def refuse_roll_types(self) -> None:
        """Refuse advantage and disadvantage, for a game whose dialog could not roll them."""
        if any(cost.roll_type != "normal" for row in self._rows() for cost in row.costs):
            raise Mistake("noRollType", "conditions")
