"""The distance between two tokens, by each metric and each size mode."""

from dataclasses import replace
from math import hypot

from bridge.geometry.indexed.bodies import Body, hex_rows, square_spans
from bridge.geometry.indexed.grid import ROOT3, Grid, hex_steps, path_length
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE
from bridge.records.situation import MeasuringOptions, Metric, Size

Span = tuple[float, float]


def _gap(a: Span, b: Span) -> float:
    """The distance between two spans on one axis; 0 where they overlap."""
    return max(0, a[0] - b[1], b[0] - a[1])


def _inner_span(centre: float, cells: float, margin: float) -> Span:
    """A token's extent on one axis, less a margin at each end."""
    half = max(0, cells / 2 - margin)
    return centre - half, centre + half


def _nearest_hexes(a: Body, b: Body, grid: Grid, metric: Metric, budget: Budget) -> float:
    """The distance between the centres of the two nearest occupied hexes."""
    rows_a, rows_b = hex_rows(a, grid), hex_rows(b, grid)
    budget.spend(len(rows_a) * len(rows_b))
    offsets = []
    for row_a, first_a, last_a in rows_a:
        for row_b, first_b, last_b in rows_b:
            rows = row_b - row_a
            # Each row begins half a hex further on, so the hex straight across has a place half as many rows less.
            straight_across = -rows // 2
            least, most = first_b - last_a, last_b - first_a
            offsets.append((min(max(straight_across, least), most), rows))
    if metric == "grid":
        return min(hex_steps(places, rows) for places, rows in offsets)
    return min(hypot(places + rows / 2, rows * ROOT3 / 2) for places, rows in offsets)


def _vertical_gap(a: Body, b: Body, grid: Grid, size: Size) -> float:
    """The cells from the top of the lower token to the feet of the upper one."""
    if a.token.elevation == b.token.elevation:
        return 0
    depth = min(a, b, key=lambda body: (body.token.elevation, -body.depth)).depth
    if size == "cell":
        lower_top = max(1, depth) - 1  # its highest cell begins one below its top
    elif grid.type == 0:
        lower_top = depth
    else:
        lower_top = max(1, depth)  # on a grid, a token fills at least one cell
    return max(0, abs(b.token.elevation - a.token.elevation) / grid.distance - lower_top)


def cells_between(a: Body, b: Body, grid: Grid, metric: Metric, size: Size, budget: Budget) -> float:
    """The distance in cells, elevation included."""
    if size == "centre":
        dx, dy = (b.x - a.x) / grid.size, (b.y - a.y) / grid.size
        dz = (b.token.elevation - a.token.elevation) / grid.distance
        cells = grid.ruler(dx, dy, dz) if metric == "grid" else hypot(dx, dy, dz)
        return grid.snapped(cells) if grid.type > 1 else cells

    dz = _vertical_gap(a, b, grid, size)
    # The edges of two cells are nearer than their centres by half a cell at each end.
    nearer = 1 if size == "edge" else 0
    if grid.hexagonal:
        flat = max(0, _nearest_hexes(a, b, grid, metric, budget) - nearer)
        return grid.snapped(path_length(grid.diagonals, flat, dz, 0) if metric == "grid" else hypot(flat, dz))
    if grid.type == 1 and a.width == a.height == b.width == b.height == grid.size:
        dx = max(0, abs(a.x // grid.size - b.x // grid.size) - nearer)
        dy = max(0, abs(a.y // grid.size - b.y // grid.size) - nearer)
    elif grid.type == 1:
        spans = zip(square_spans(a, grid), square_spans(b, grid), strict=True)
        dx, dy = (max(0, _gap(*pair) - nearer) for pair in spans)
    else:  # without a grid, a token's outermost cells have their centres half a cell inside its box
        margin = 0 if size == "edge" else 0.5
        dx = _gap(*(_inner_span(body.x / grid.size, body.token.width, margin) for body in (a, b)))
        dy = _gap(*(_inner_span(body.y / grid.size, body.token.height, margin) for body in (a, b)))
    return grid.ruler(dx, dy, dz) if metric == "grid" else hypot(dx, dy, dz)


def cells_along(
    a: Body, b: Body, row: list[Point], grid: Grid, metric: Metric, size: Size, budget: Budget
) -> list[float]:
    """Return `cells_between` for a token of one cell, `b`, with its centre on each place of a straight row."""
    is_on_squares = grid.type == 1 and a.token.elevation == b.token.elevation
    if is_on_squares and size == "centre":
        dxs, dy = [(x - a.x) / grid.size for x, _ in row], (row[0][1] - a.y) / grid.size
    elif is_on_squares:
        ((left, right), rows), nearer = square_spans(a, grid), 1 if size == "edge" else 0
        dxs = [max(0, left - (column := x // grid.size) - nearer, column - right - nearer) for x, _ in row]
        dy = max(0, _gap(rows, (row[0][1] // grid.size,) * 2) - nearer)
    else:
        moved = replace(b, token=replace(b.token))
        return [cells_between(a, moved.put_at(*place), grid, metric, size, budget) for place in row]
    return grid.ruler_along(dxs, dy) if metric == "grid" else [hypot(dx, dy, 0) for dx in dxs]


def distance_between(a: Body, b: Body, grid: Grid, measuring: MeasuringOptions, budget: Budget) -> float:
    """Return the distance in scene units, as a ruleset wants it measured."""
    return float(cells_between(a, b, grid, measuring.distance, measuring.size, budget) * grid.distance)


def _ground_between_round_tokens(a: Body, b: Body, grid: Grid) -> float:
    """Return the cells between two tokens' rims. A long token is round at both ends."""
    radius_a, radius_b = (min(body.token.width, body.token.height) / 2 for body in (a, b))
    dx = _gap(
        _inner_span(a.x / grid.size, a.token.width, radius_a), _inner_span(b.x / grid.size, b.token.width, radius_b)
    )
    dy = _gap(
        _inner_span(a.y / grid.size, a.token.height, radius_a), _inner_span(b.y / grid.size, b.token.height, radius_b)
    )
    return max(0, hypot(dx, dy) - radius_a - radius_b)


def _is_within_steps(steps: int, a: Body, b: Body, grid: Grid, budget: Budget) -> bool:
    size = grid.size
    plainly_too_far = (steps + 2) * size
    dx, dy = abs(a.x - b.x), abs(a.y - b.y)
    if dx - (a.width + b.width) / 2 > plainly_too_far or dy - (a.height + b.height) / 2 > plainly_too_far:
        return False
    if grid.type == 1 and a.token.elevation == b.token.elevation and a.width == a.height == b.width == b.height == size:
        return abs(a.x // size - b.x // size) <= steps and abs(a.y // size - b.y // size) <= steps
    if grid.hexagonal:
        flat = max(0, _nearest_hexes(a, b, grid, "grid", budget) - steps)
    elif grid.type == 1:
        flat = max(0, max(map(_gap, square_spans(a, grid), square_spans(b, grid))) - steps)
    else:
        flat = _ground_between_round_tokens(a, b, grid)
    return hypot(flat, _vertical_gap(a, b, grid, "edge")) < 1 - EDGE


def are_adjacent(a: Body, b: Body, grid: Grid, budget: Budget) -> bool:
    """Tell whether two tokens are neighbours, whatever the world's rule for diagonals.

    On a grid, one step leads from a cell of one to a cell of the other. Without one, less than a cell lies between
    their rims. Less than a cell lies between the top of one and the feet of the other, too.
    """
    return _is_within_steps(1, a, b, grid, budget)


def reaches(a: Body, b: Body, reach: float, grid: Grid, metric: Metric, budget: Budget) -> bool:
    """Tell whether a melee attack with a reach in scene units gets from one token to another.

    It is measured between the nearest cells. Any reach gets to a neighbour. By the grid, a reach of two cells also gets
    two steps along a diagonal, or a polearm would have gaps where diagonals count for more.
    """
    cells = reach / grid.distance + EDGE
    steps = 2 if metric == "grid" and cells >= 2 else 1
    return _is_within_steps(steps, a, b, grid, budget) or cells_between(a, b, grid, metric, "cell", budget) <= cells
