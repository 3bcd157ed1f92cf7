"""What a ruleset makes of each part of a situation, and the modifiers that follow from it."""

from dataclasses import dataclass
from math import inf

from bridge.inputs.units import EDGE
from bridge.records.results import (
    OUT,
    CoverReason,
    Details,
    Effect,
    LightReason,
    Modifier,
    RangeReason,
    RollType,
    TargetResult,
)


@dataclass(slots=True)
class Band:
    """A stretch of distance with one modifier."""

    name: str
    #: Where it ends, in scene units.
    limit: float
    modifier: int
    #: Whether the limit itself belongs to it.
    inclusive: bool = True

    def holds(self, distance: float) -> bool:
        return distance <= self.limit + EDGE if self.inclusive else distance < self.limit - EDGE


@dataclass(slots=True)
class Rating:
    """What a ruleset makes of the range, the light or the cover."""

    value: int = 0
    possible: bool = True
    #: The ruleset's own fields, for the modifier's reason and for the target's result.
    in_reason: Details | None = None
    in_result: Details | None = None
    #: As in `Modifier`.
    effect: Effect | None = None
    standard: int | Effect | None = None
    house_rule: int | None = None

    def add_to(self, result: TargetResult, kind: str, reason: RangeReason | LightReason | CoverReason) -> None:
        result.add(Modifier(kind, self.value, reason, self.effect, self.standard, self.house_rule))
        result.possible &= self.possible
        if self.in_result:
            result.details.append(self.in_result)


@dataclass(slots=True)
class RangeRating(Rating):
    """A rating of range also names its band, with the band's ends or the cells that were counted."""

    roll_type: RollType = "Normal"
    band: str | None = None
    start: float | None = None
    limit: float | None = None
    cells: float | None = None


def rate_by_bands(bands: list[Band], distance: float, beyond: int) -> RangeRating:
    """The first band that holds a distance. Past the last, the attack is not possible and has the value `beyond`.

    >>> rating = rate_by_bands([Band("near", 10, 0), Band("far", 50, -2)], 30, beyond=-4)
    >>> rating.band, rating.value, rating.start, rating.limit
    ('far', -2, 10, 50)
    """
    start = 0.0
    for band in bands:
        if band.holds(distance):
            return RangeRating(
                band.modifier, band=band.name, start=start, limit=None if band.limit == inf else band.limit
            )
        start = max(start, band.limit)
    return RangeRating(beyond, possible=False, band=OUT, start=start)
