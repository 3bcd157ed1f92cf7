"""Foundry's grids and the arithmetic of its ruler."""

from dataclasses import dataclass
from math import floor, hypot, sqrt

from bridge.inputs.units import EDGE
from bridge.scene.state import Scene

ROOT3 = sqrt(3)
_EXACT = (sqrt(2) - 1, ROOT3 - 1)
_APPROXIMATE = (0.5, 0.75)
# Token positions are whole pixels, so their centres miss the centres of hexes.
HEX_TOLERANCE_PIXELS = 2


def _alternating(a: float, b: float, c: float) -> float:
    steps = floor(a) + floor(b) / 2 + floor(c) / 4
    a, b, c = a % 1, b % 1, c % 1
    return floor(steps) * (1 - a) + floor(steps + 1) * (a - b) + floor(steps + 1.5) * (b - c) + floor(steps + 1.75) * c


def path_length(rule: int, x: float, y: float, z: float) -> float:
    """Cells travelled over three absolute offsets, by one of Foundry's seven diagonal rules.

    >>> path_length(0, 5, 5, 0), path_length(4, 5, 5, 0), path_length(3, 5, 5, 1)
    (5, 7, 11)
    """
    if rule == 0:
        return max(x, y, z)
    if rule in (3, 6):
        return x + y + z
    c, b, a = sorted((x, y, z))
    if rule == 4:
        return _alternating(a, b, c)
    if rule == 5:
        return _alternating(a + 1, b + 1, c + 1) - 1
    flat, steep = _EXACT if rule == 1 else _APPROXIMATE
    return a + flat * (b - c) + steep * c


def hex_steps(dq: float, dr: float) -> float:
    """The steps between two hexes, from their offset in the terms of `Grid.hex_at`."""
    return (abs(dq) + abs(dr) + abs(dq + dr)) / 2


@dataclass(slots=True, frozen=True)
class Grid:
    """`type` is Foundry's: 0 is none, 1 squares, 2 and 3 hex rows, 4 and 5 hex columns."""

    type: int
    #: Pixels for each cell; on hexes, flat to flat.
    size: float
    #: Scene units for each cell.
    distance: float
    diagonals: int = 0

    @classmethod
    def of(cls, scene: Scene) -> "Grid":
        stored = scene.settings.grid
        legacy = stored.type > 1 and scene.settings.flags.core.legacy_hex
        return cls(stored.type, stored.size * ROOT3 / 2 if legacy else stored.size, stored.distance, scene.diagonals)

    @property
    def hexagonal(self) -> bool:
        return self.type > 1

    def as_rows(self, x: float, y: float) -> tuple[float, float]:
        """A point with its axes exchanged on hex columns, which makes them hex rows. This is its own inverse."""
        return (y, x) if self.type > 3 else (x, y)

    def ruler(self, dx: float, dy: float, dz: float) -> float:
        """Cells by Foundry's ruler, over offsets in cells."""
        if self.type == 0:
            return hypot(dx, dy, dz)
        if self.type == 1:
            return path_length(self.diagonals, abs(dx), abs(dy), abs(dz))
        along, across = self.as_rows(dx, dy)
        dr = 2 * across / ROOT3
        return path_length(self.diagonals, hex_steps(along - dr / 2, dr), abs(dz), 0)

    def ruler_along(self, dxs: list[float], dy: float) -> list[float]:
        """The same for many offsets at one height, and with one `dy`."""
        if self.type == 1 and self.diagonals == 0:  # Foundry's default, and much the quickest
            dy = abs(dy)
            return [dx if dx > dy else -dx if -dx > dy else dy for dx in dxs]
        return [self.ruler(dx, dy, 0) for dx in dxs]

    def snapped(self, cells: float) -> float:
        """A distance in cells, which on hexes is made whole if it is nearly so."""
        if self.type > 1 and abs(cells - round(cells)) * self.size <= HEX_TOLERANCE_PIXELS + EDGE:
            return round(cells)
        return cells

    def hex_at(self, along: float, across: float) -> tuple[int, int]:
        """The hex of a point given in pixels `as_rows`, as (place in its row, row)."""
        r = 2 * across / (ROOT3 * self.size) - 2 / 3
        q = along / self.size - (r + self.type % 2) / 2
        s = -q - r
        rq, rr, rs = floor(q + 0.5), floor(r + 0.5), floor(s + 0.5)
        off_q, off_r, off_s = abs(rq - q), abs(rr - r), abs(rs - s)
        if off_q > off_r and off_q > off_s:
            return -rr - rs, rr
        return (rq, -rq - rs) if off_r > off_s else (rq, rr)

    def hex_centre(self, q: int, r: int) -> tuple[float, float]:
        """The centre of a hex, as the inverse of `hex_at`."""
        return (q + (r + self.type % 2) / 2) * self.size, (r + 2 / 3) * ROOT3 * self.size / 2
