"""Where a point comes to lie on the grid, and where an arrow key takes it."""

from math import dist, floor

from bridge.geometry.drawing.map_layers import cell_outline
from bridge.geometry.indexed.cells import cell_at
from bridge.geometry.indexed.grid import ROOT3, Grid
from bridge.geometry.plane.segments import Point

#: In rows of hexes. It puts all centres and corners well inside their rows.
_INSIDE_A_ROW = 1 / 6


def snapped(grid: Grid, x: float, y: float) -> Point:
    """Return the nearest centre or corner of a cell, or on squares the middle of a side."""
    if not grid.type:
        return round(x), round(y)
    if not grid.hexagonal:
        half = grid.size / 2
        return round(x / half) * half, round(y / half) * half
    middle = cell_at(grid, x, y)
    places = [middle, *((middle[0] + dx, middle[1] + dy) for dx, dy in cell_outline(grid))]
    return min(places, key=lambda place: dist(place, (x, y)))


def step_from(grid: Grid, point: Point, right: int, down: int) -> Point:
    """Return the way to the next cell in a direction. Across rows of hexes it zigzags, and comes back as it went."""
    if not grid.hexagonal:
        return right * grid.size, down * grid.size
    (along, across), row_height = grid.as_rows(right, down), grid.size * ROOT3 / 2
    is_odd_row = floor(grid.as_rows(*point)[1] / row_height + _INSIDE_A_ROW) % 2
    sideways = abs(across) * (-0.5 if is_odd_row else 0.5)
    return grid.as_rows((along + sideways) * grid.size, across * row_height)


def fine_step_from(grid: Grid, point: Point, right: int, down: int) -> Point:
    """Return the way for what may lie on corners too: half a square, or a whole hex."""
    dx, dy = step_from(grid, point, right, down)
    return (dx, dy) if grid.hexagonal else (dx / 2, dy / 2)
