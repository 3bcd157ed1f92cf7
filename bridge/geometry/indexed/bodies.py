"""Where a token is: its box, its centre, its height and the cells that it occupies."""

from dataclasses import dataclass
from math import floor

from bridge.geometry.indexed.grid import ROOT3, Grid
from bridge.geometry.plane.segments import Box
from bridge.scene.documents import Token

_HEX_HEIGHT = 2 / ROOT3  # corner to corner, in cells
_DEFAULT_EYE = 0.89  # of a cell, for each cell of a token's longer side
_UNDER_THE_CEILING = 1e-6  # what is at the height of a floor counts as standing on it


@dataclass(slots=True)
class Body:
    """The space that a token takes up."""

    token: Token
    shape: int
    #: The centre, and the size of the box, in pixels.
    x: float
    y: float
    width: float
    height: float
    #: The heights at which it is tested, in scene units. Rays end at the middle, and start at the eye.
    feet: float
    middle: float
    eye: float
    head: float
    #: How many cells tall it is for distance.
    depth: float
    #: The id of its level; empty on a scene that has none.
    level: str

    @property
    def box(self) -> Box:
        return self.x - self.width / 2, self.y - self.height / 2, self.x + self.width / 2, self.y + self.height / 2

    @property
    def is_large(self) -> bool:
        """Whether it is longer than a cell."""
        return self.token.width > 1 or self.token.height > 1

    def holds(self, other: "Body") -> bool:
        """Tell whether another token's centre lies inside this one's box."""
        return abs(other.x - self.x) < self.width / 2 and abs(other.y - self.y) < self.height / 2

    def put_at(self, x: float, y: float) -> "Body":
        """Move its centre, and its token with it. That is for a token that is not the scene's own."""
        self.token.x, self.token.y, self.x, self.y = self.token.x + x - self.x, self.token.y + y - self.y, x, y
        return self

    def fit_between(self, bottom: float, top: float) -> None:
        """Move its heights to between `bottom` and just under `top`, whatever part of it lies outside."""
        top = max(bottom, top - _UNDER_THE_CEILING)
        if bottom <= self.feet and self.head <= top:
            return
        tall, looks_from_middle = self.head - self.feet, self.eye == self.middle
        if self.head <= bottom:
            self.feet, self.head = bottom, bottom + tall
        elif self.feet >= top:
            self.feet, self.head = top - tall, top
        self.feet, self.head = max(self.feet, bottom), min(self.head, top)
        self.middle = (self.feet + self.head) / 2
        self.eye = self.middle if looks_from_middle else min(max(self.eye, self.middle), self.head)


def _rows_above_widest(width: float, height: float, shape: int) -> int | None:
    """The hex rows above the widest one of an ellipse or trapezoid; None where the token is a plain box."""
    if width % 1 or height % 1:
        return None
    if shape < 2 and height < 2 * width:
        return (int(height) - 1 + shape) // 2
    if shape in (2, 3) and height <= width:
        return 0 if shape == 2 else int(height) - 1
    return None


def _hex_box(width: float, height: float, shape: int) -> tuple[float, float]:
    """The height of a token's box on hex rows, and how far down its centre is, in cells."""
    box = (0.75 * floor(height) + 0.5 * (height % 1) + 0.25) * _HEX_HEIGHT
    above = _rows_above_widest(width, height, shape)
    if above is None:
        return box, box / 2
    hexes = [width - abs(row - above) for row in range(int(height))]
    mean_row = sum(row * count for row, count in enumerate(hexes)) / sum(hexes)
    return box, (0.5 + 0.75 * mean_row) * _HEX_HEIGHT


def _eye_height(token: Token, grid: Grid, *, wall_heights: bool) -> float | None:
    """Wall Height's height for a token: the one that was set, else its default on a scene that uses that module."""
    if token.flags:
        return token.flags.stature.token_height
    scale = (abs(token.texture.scale_x) + abs(token.texture.scale_y)) / 2
    return _DEFAULT_EYE * grid.distance * max(token.width, token.height) * scale if wall_heights else None


def body_of(token: Token, grid: Grid, default_shape: int, level: str = "", *, wall_heights: bool = False) -> Body:
    """The space that a token takes up. `default_shape` is for a token on hexes that has stored none."""
    shape = default_shape if token.shape is None else token.shape
    width, height = token.width, token.height
    right, down = width / 2, height / 2
    if grid.type > 1:
        along, across = grid.as_rows(width, height)
        box, centre = _hex_box(along, across, shape)
        width, height = grid.as_rows(along, box)
        right, down = grid.as_rows(along / 2, centre)
    eye = _eye_height(token, grid, wall_heights=wall_heights)
    depth = max(token.depth, (eye or 0) / grid.distance)
    feet, tall, size = token.elevation, depth * grid.distance, grid.size
    middle = feet + tall / 2
    x, y = token.x + right * size, token.y + down * size
    heights = feet, middle, middle if eye is None else feet + eye, feet + tall
    return Body(token, shape, x, y, width * size, height * size, *heights, depth, level)


def _covered(start: float, length: float) -> tuple[int, int]:
    """The first and last unit cell whose middle lies in a span; for a short span, the cell of its middle."""
    if length < 1:
        return (floor(start + length / 2),) * 2
    return floor(start + 0.5), floor(start + length + 0.5) - 1


def square_spans(body: Body, grid: Grid) -> tuple[tuple[float, float], tuple[float, float]]:
    """The first and last occupied column, and row."""
    token = body.token
    return _covered(token.x / grid.size, token.width), _covered(token.y / grid.size, token.height)


def _indents(body: Body, grid: Grid) -> list[int]:
    """For each row of a large token on hexes, by how many half hexes it begins inside the token's box."""
    width, height = grid.as_rows(body.token.width, body.token.height)
    above, rows = _rows_above_widest(width, height, body.shape), range(max(1, floor(height + 0.5)))
    if above is None:  # every second row is one hex shorter
        return [(row + (body.shape == 5 and len(rows) > 1)) % 2 for row in rows]
    return [abs(row - above) for row in rows]


def first_cell(body: Body, grid: Grid) -> tuple[float, float]:
    """The point of a token that is on the centre of its first cell, when it sits on the grid."""
    token = body.token
    if token.width <= 1 and token.height <= 1:
        return body.x, body.y
    if not grid.hexagonal:
        return token.x + grid.size / 2, token.y + grid.size / 2
    left, top = grid.as_rows(token.x, token.y)
    return grid.as_rows(left + (_indents(body, grid)[0] + 1) * grid.size / 2, top + _HEX_HEIGHT * grid.size / 2)


def hex_rows(body: Body, grid: Grid) -> list[tuple[int, int, int]]:
    """The occupied hexes, as (row, first place, last place) in the terms of `Grid.hex_at`."""
    width, height = grid.as_rows(body.token.width, body.token.height)
    q, r = grid.hex_at(*grid.as_rows(*first_cell(body, grid)))
    if width <= 1 and height <= 1:
        return [(r, q, q)]
    across, indents = max(1, floor(width + 0.5)), _indents(body, grid)
    firsts = [q + (indent - indents[0] - row) // 2 for row, indent in enumerate(indents)]
    return [(r + row, first, first + max(0, across - indents[row] - 1)) for row, first in enumerate(firsts)]
