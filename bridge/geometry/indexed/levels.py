"""Which of Foundry 14's levels an elevation belongs to."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from math import inf
from typing import NamedTuple

from bridge.scene.documents import Level


class Span(NamedTuple):
    bottom: float
    top: float
    level: str

    def rank(self, elevation: float) -> tuple[float, float, str]:
        """A sort key that is least for the level nearest to an elevation, and of those for the upper one."""
        return max(0, self.bottom - elevation, elevation - self.top), -self.bottom, self.level


def _higher(lower: Span, upper: Span) -> Span:
    return upper if upper.top >= lower.top else lower


class Levels:
    """A scene's levels, sorted so that a scene with many of them costs little more for each light."""

    def __init__(self, levels: Iterable[Level]) -> None:
        self.spans = {
            level.id: Span(
                -inf if level.elevation.bottom is None else level.elevation.bottom,
                inf if level.elevation.top is None else level.elevation.top,
                level.id,
            )
            for level in levels
        }
        self._downwards = sorted(self.spans.values(), key=lambda span: (-span.bottom, span.level))
        #: For each place in that order, the span from there on that reaches highest.
        self._highest_below = list(accumulate(reversed(self._downwards), _higher))[::-1]

    def at(self, elevation: float, among: tuple[str, ...] = ()) -> str:
        """The level that holds an elevation, else the nearest. Where two meet, it is the upper one."""
        candidates = (
            [self.spans[level_id] for level_id in among if level_id in self.spans] if among else self._around(elevation)
        )
        return min(candidates, key=lambda span: span.rank(elevation)).level if candidates else min(among, default="")

    def heights_for(self, level: str, feet: float) -> tuple[float, float]:
        """The heights within which a token of a level is tested. Above the highest level is the open sky."""
        span = self.spans.get(level)
        if span is None or feet >= span.top > self._downwards[0].bottom:
            return -inf, inf
        return span.bottom, span.top

    def _first_from(self, elevation: float) -> int:
        """The place of the highest span that begins at or below an elevation."""
        return bisect_left(self._downwards, -elevation, key=lambda span: -span.bottom)

    def _around(self, elevation: float) -> list[Span]:
        """The span that holds an elevation; else the nearest above it and the nearest below it."""
        spans, place = self._downwards, self._first_from(elevation)
        below = self._highest_below[place : place + 1]
        if below and below[0].top >= elevation:
            return [next(spans[at] for at in range(place, len(spans)) if spans[at].top >= elevation)]
        return [*below, spans[self._first_from(spans[place - 1].bottom)]] if place else below
