"""One stand-in for all distances, and all shares of cover, that the rules do not tell apart."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import repeat

from bridge.inputs.units import EDGE
from bridge.records.situation import TYPICAL_SHARE, Cover, Situation


class Rounding:
    """`limits` are the distances at which a rating can change. With None, nothing is rounded."""

    def __init__(self, limits: Iterable[float] | None) -> None:
        #: A limit is a stretch of its own, since it may belong to either side.
        self._ends = None if limits is None else sorted(limit + side for limit in limits for side in (-EDGE, EDGE))
        #: The first distance that was met in each stretch.
        self._by_stretch: dict[int, float] = {}

    def distances(self, exact: Sequence[float]) -> Iterable[float]:
        if self._ends is None:
            return exact
        return map(self._by_stretch.setdefault, map(bisect_left, repeat(self._ends), exact), exact)

    def cover(self, exact: Cover) -> Cover:
        return exact if self._ends is None else exact._replace(share=TYPICAL_SHARE[exact.level])

    def situation(self, exact: Situation) -> Situation:
        [distance] = self.distances([exact.distance])
        return exact.at(distance, exact.cells, exact.cover and self.cover(exact.cover))
