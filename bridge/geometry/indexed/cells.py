"""The cells around a token, and tokens that stand on them. Without a grid, cells are squares of the grid's size."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, groupby, repeat
from math import ceil, floor
from operator import itemgetter

from bridge.geometry.indexed.bodies import Body, first_cell
from bridge.geometry.indexed.grid import ROOT3, Grid
from bridge.geometry.indexed.scene_geometry import SceneGeometry
from bridge.geometry.plane.segments import Box, Point
from bridge.inputs.units import EDGE
from bridge.scene.documents import Token


def cell_at(grid: Grid, x: float, y: float) -> Point:
    """The centre of the cell that holds a point."""
    if grid.hexagonal:
        return grid.as_rows(*grid.hex_centre(*grid.hex_at(*grid.as_rows(x, y))))
    return (floor(x / grid.size) + 0.5) * grid.size, (floor(y / grid.size) + 0.5) * grid.size


def centres_within(grid: Grid, box: Box) -> list[Point]:
    """The centres of the cells that lie in a box, row by row."""
    size = grid.size
    if not grid.hexagonal:
        columns, rows = (range(ceil(box[axis] / size - 0.5), floor(box[axis + 2] / size - 0.5) + 1) for axis in (0, 1))
        return [((column + 0.5) * size, (row + 0.5) * size) for row in rows for column in columns]
    (left, top), (right, bottom) = grid.as_rows(*box[:2]), grid.as_rows(*box[2:])
    centres = []
    for row in range(grid.hex_at(left, top)[1] - 1, grid.hex_at(left, bottom)[1] + 2):
        first, across = grid.hex_centre(0, row)
        places = (
            range(ceil((left - first) / size), floor((right - first) / size) + 1) if top <= across <= bottom else ()
        )
        centres += [grid.as_rows(first + place * size, across) for place in places]
    return centres


def rows_around(grid: Grid, body: Body, radius: int) -> list[list[Point]]:
    """The centres of the cells within a radius by the grid's ruler, in straight rows.

    The radius counts from the centre of a small token's cell, and from the outermost cells of a large one.
    """
    size = grid.size
    spare_x, spare_y = (max(0, side - 1) * size / 2 for side in (body.token.width, body.token.height))
    is_small = not (spare_x or spare_y)
    x, y = cell_at(grid, body.x, body.y) if is_small and grid.type else (body.x, body.y)

    def is_within(cell: Point) -> bool:
        dx, dy = max(0, abs(cell[0] - x) - spare_x), max(0, abs(cell[1] - y) - spare_y)
        return grid.snapped(grid.ruler(dx / size, dy / size, 0)) <= radius + EDGE

    spare_along, spare_across = grid.as_rows(spare_x, spare_y)
    is_on_its_square = is_small and grid.type == 1
    places = radius + ceil(spare_along / size) + (not is_on_its_square)
    row_height = size * ROOT3 / 2 if grid.hexagonal else size
    rows_each_way = radius + ceil(spare_across / row_height) + (not is_on_its_square)
    along, across = grid.as_rows(*cell_at(grid, x, y))
    rows = []
    for step in range(-rows_each_way, rows_each_way + 1):
        middle, at = grid.as_rows(*cell_at(grid, *grid.as_rows(along, across + step * row_height)))
        alongs = [middle + place * size for place in range(-places, places + 1)]
        row = list(zip(repeat(at), alongs) if grid.type > 3 else zip(alongs, repeat(at)))
        for end in (0, -1):
            while row and not is_within(row[end]):
                del row[end]
        if row:
            rows.append(row)
    return rows


def merged_rows(grid: Grid, rows: Iterable[list[Point]]) -> list[list[Point]]:
    """Straight rows, which may have gaps, that hold each cell of some rows once."""
    cells = {grid.hex_at(*grid.as_rows(*cell))[::-1] if grid.hexagonal else cell[::-1]: cell for cell in chain(*rows)}
    return [[cells[key] for key in keys] for _, keys in groupby(sorted(cells), itemgetter(0))]


def target_at(geometry: SceneGeometry, beside: Body, x: float, y: float) -> Body:
    """A target of one cell with its centre at a point, at the height of another token."""
    return geometry.body(Token(elevation=beside.token.elevation, level=beside.token.level)).put_at(x, y)


def place_of(grid: Grid, body: Body, centre: Point) -> Point:
    """The place by which a token with some centre is said to stand: for a large one, a cell at or up and left of it."""
    return cell_at(grid, centre[0] - 1, centre[1] - 1) if body.is_large and grid.type else centre


def standing_on(grid: Grid, body: Body, cell: Point) -> Token:
    """A token moved to a cell. A large one keeps its fit to the grid, so the cell may be up and left of its centre."""
    x, y = place_of(grid, body, (body.x, body.y))
    return replace(body.token, x=cell[0] - (x - body.token.x), y=cell[1] - (y - body.token.y))


def dropped_at(grid: Grid, body: Body, x: float, y: float) -> Token:
    """A token with its centre as near to a point as the grid's cells allow."""
    dx, dy = x - body.x, y - body.y
    if grid.type:
        first_x, first_y = first_cell(body, grid)
        cell_x, cell_y = cell_at(grid, first_x + dx, first_y + dy)
        dx, dy = cell_x - first_x, cell_y - first_y
    return replace(body.token, x=round(body.token.x + dx, 6), y=round(body.token.y + dy, 6))
