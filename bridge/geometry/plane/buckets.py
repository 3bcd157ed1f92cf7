"""A spatial index that takes single changes.

Shapely's STRtree is immutable, and one call into it costs more than these few dictionary look-ups.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import floor, hypot, inf
from typing import Generic, TypeVar

from bridge.geometry.plane.segments import Box, Segment
from bridge.inputs.limits import Budget

T = TypeVar("T")

_COLUMN = 2**32  # a bucket's key is column * _COLUMN + row
_MOST_BUCKETS = 64  # anything larger is looked at in every query
_EVERYWHERE = (-1e15, -1e15, 1e15, 1e15)
_SHORT_LINE = 2  # one that crosses no more borders of buckets is not worth a walk
_HALF_DIAGONAL = 0.7072
_EDGE = 1e-9  # a line along the border of two buckets looks into both


class Buckets(Generic[T]):
    """Items by the square buckets that their boxes touch. Queries may return more than was asked for."""

    def __init__(self, side: float) -> None:
        self._side = side
        self._buckets: dict[int, list[T]] = {}
        self._large: list[T] = []

    def __bool__(self) -> bool:
        return bool(self._buckets or self._large)

    def _places(self, box: Box) -> Sequence[int] | None:
        """The keys of the buckets that a box touches; None if they are too many."""
        side = self._side
        left, top = floor(box[0] / side), floor(box[1] / side)
        right, bottom = floor(box[2] / side), floor(box[3] / side)
        if left > right:
            left, right = right, left
        if top > bottom:
            top, bottom = bottom, top
        if left == right and top == bottom:
            return (left * _COLUMN + top,)
        if (right - left + 1) * (bottom - top + 1) > _MOST_BUCKETS:
            return None
        keys: list[int] = []
        for first in range(left * _COLUMN + top, right * _COLUMN + top + 1, _COLUMN):
            keys += range(first, first + bottom - top + 1)
        return keys

    def add(self, item: T, box: Box) -> None:
        """Add an item, whose box is given by two opposite corners."""
        places = self._places(box)
        if places is None:
            self._large.append(item)
            return
        buckets = self._buckets
        for place in places:
            if place in buckets:
                buckets[place].append(item)
            else:
                buckets[place] = [item]

    def remove(self, item: T, box: Box) -> None:
        """Remove an item, given the box that it was added with."""
        places = self._places(box)
        if places is None:
            self._large = [other for other in self._large if other is not item]
            return
        for place in places:
            if remaining := [other for other in self._buckets[place] if other is not item]:
                self._buckets[place] = remaining
            else:
                del self._buckets[place]

    def at(self, x: float, y: float) -> list[T]:
        """At least the items whose boxes hold a point."""
        return self._large + self._buckets.get(floor(x / self._side) * _COLUMN + floor(y / self._side), [])

    def buckets_at(self, x: float, y: float) -> list[list[T]]:
        """The same, in the lists that `around` gives."""
        bucket = self._buckets.get(floor(x / self._side) * _COLUMN + floor(y / self._side))
        return [one for one in (self._large, bucket) if one]

    def _keys_within(self, box: Box) -> Iterable[int]:
        """The keys of the buckets that a large box touches; or all keys, where those are fewer."""
        columns, rows = (
            range(floor(min(ends) / self._side), floor(max(ends) / self._side) + 1) for ends in (box[::2], box[1::2])
        )
        if (columns.stop - columns.start) * (rows.stop - rows.start) > len(self._buckets):
            return self._buckets
        return [column * _COLUMN + row for column in columns for row in rows]

    def within(self, box: Box, budget: Budget) -> list[T]:
        """At least the items whose boxes touch this one, each once."""
        if not (self._buckets or self._large):
            return []
        places = self._places(box)
        found = list(self._large)
        for place in self._keys_within(box) if places is None else places:
            found += self._buckets.get(place, ())
        budget.spend(len(found))
        if len(found) < 2 or (places and len(places) == 1):
            return found
        return list(dict(zip(map(id, found), found, strict=True)).values())

    def around(self, x: float, y: float, box: Box) -> list[tuple[float, float, float, list[T]]]:
        """The buckets in a box, from near a point to far from it. An item may be in several.

        Each is given as the centre and the radius of a circle around it, and its items.
        """
        side, buckets = self._side, self._buckets
        places = ((divmod(key + _COLUMN // 2, _COLUMN), key) for key in self._keys_within(box) if key in buckets)
        filled = [
            ((column + 0.5) * side, (shifted_row - _COLUMN // 2 + 0.5) * side, side * _HALF_DIAGONAL, buckets[key])
            for (column, shifted_row), key in places
        ]
        filled.sort(key=lambda bucket: hypot(bucket[0] - x, bucket[1] - y))
        return [(x, y, inf, self._large), *filled]

    def near(self, line: Segment, margin: float, budget: Budget) -> list[T]:
        """At least the items within `margin` pixels of a line, each once."""
        if not (self._buckets or self._large):
            return []
        found: dict[int, T] = {}
        for _, batch in self.along(line, budget, margin):
            for item in batch:
                found[id(item)] = item
        return list(found.values())

    def along(self, line: Segment, budget: Budget, margin: float = 0) -> Iterable[tuple[float, list[T]]]:
        """Items near a line, in batches from its start, perhaps repeated.

        Each batch comes with the fraction of the line that is covered by then, so that a ray can stop early.
        """
        side, buckets = self._side, self._buckets
        x0, y0, x1, y1, pad = line[0] / side, line[1] / side, line[2] / side, line[3] / side, margin / side + _EDGE
        left, right = (floor(x0 - pad), floor(x1 + pad)) if x0 < x1 else (floor(x1 - pad), floor(x0 + pad))
        top, bottom = (floor(y0 - pad), floor(y1 + pad)) if y0 < y1 else (floor(y1 - pad), floor(y0 + pad))
        if right - left + bottom - top > _SHORT_LINE:
            return self._walk((x0, y0, x1, y1), pad, budget)
        found = self._large[:]
        for column in range(left * _COLUMN, right * _COLUMN + 1, _COLUMN):
            for key in range(column + top, column + bottom + 1):
                if key in buckets:
                    found += buckets[key]
        budget.spend(1 + len(found))
        return ((inf, found),)

    def _walk(self, line: Segment, pad: float, budget: Budget) -> Iterator[tuple[float, list[T]]]:
        """Go one strip of buckets at a time along the line's longer axis. All lengths are in buckets."""
        buckets = self._buckets
        start_along, start_across, end_along, end_across = line
        strip_key, row_key = _COLUMN, 1
        if abs(end_across - start_across) > abs(end_along - start_along):
            start_along, start_across, end_along, end_across = start_across, start_along, end_across, end_along
            strip_key, row_key = row_key, strip_key
        length, drift = end_along - start_along, end_across - start_across
        # The line drifts by up to `pad` while it advances by `pad`, so the margin needs twice that across it.
        pad_across = 2 * pad

        if (abs(length) + 2 * pad) * (1 + 2 * pad_across) > len(buckets) + 8:
            yield inf, self.within(_EVERYWHERE, budget)  # fewer buckets exist than the walk would visit
            return

        step = 1 if length > 0 else -1
        first_strip, last_strip = floor(start_along - step * pad), floor(end_along + step * pad)
        budget.spend(abs(last_strip - first_strip) + 1)
        found, entry_across = list(self._large), start_across
        to_exit = (step > 0) - start_along  # from the line's start to where it leaves strip 0
        for strip in range(first_strip, last_strip + step, step):
            covered = inf if strip == last_strip or not length else (strip + to_exit) / length
            exit_across = end_across if covered > 1 else start_across + drift * covered
            if exit_across < entry_across:
                low, high = floor(exit_across - pad_across), floor(entry_across + pad_across)
            else:
                low, high = floor(entry_across - pad_across), floor(exit_across + pad_across)
            key, entry_across = strip * strip_key + low * row_key, exit_across
            while low <= high:
                if key in buckets:
                    found += buckets[key]
                low, key = low + 1, key + row_key
            if found or covered == inf:
                budget.spend(len(found))
                yield covered, found
                found = []
