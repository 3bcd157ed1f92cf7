"""The distance between two tokens, by each metric and each size mode."""

from math import hypot

from bridge.geometry.bodies import Body, hex_rows, square_spans
from bridge.geometry.grid import ROOT3, Grid, hex_steps, path_length
from bridge.limits import Budget
from bridge.situation import Metric, Size


def _gap(a: tuple[float, float], b: tuple[float, float]) -> float:
    return max(0, a[0] - b[1], b[0] - a[1])


def _inner_span(centre: float, cells: float, margin: float) -> tuple[float, float]:
    half = max(0, cells / 2 - margin)
    return centre - half, centre + half


def _nearest_hexes(a: Body, b: Body, grid: Grid, metric: Metric, budget: Budget) -> float:
    rows_a, rows_b = hex_rows(a, grid), hex_rows(b, grid)
    budget.spend(len(rows_a) * len(rows_b))
    offsets = []
    for row_a, first_a, last_a in rows_a:
        for row_b, first_b, last_b in rows_b:
            dr = row_b - row_a
            offsets.append((min(max(-dr // 2, first_b - last_a), last_b - first_a), dr))
    if metric == "grid":
        return min(hex_steps(dq, dr) for dq, dr in offsets)
    return min(hypot(dq + dr / 2, dr * ROOT3 / 2) for dq, dr in offsets)


def cells_between(a: Body, b: Body, grid: Grid, metric: Metric, size: Size, budget: Budget) -> float:
    """The distance in cells, elevation included."""
    if size == "centre":
        offset = (b.x - a.x) / grid.size, (b.y - a.y) / grid.size, (b.feet - a.feet) / grid.distance
        return grid.snapped(grid.ruler(*offset) if metric == "grid" else hypot(*offset))

    edge = size == "edge"
    lower = min(a, b, key=lambda body: (body.feet, -body.token.depth))
    filled = lower.token.depth if edge and grid.type == 0 else max(1, lower.token.depth) - 1 + edge
    dz = max(0, abs(b.feet - a.feet) / grid.distance - filled)
    if grid.hexagonal:
        flat = max(0, _nearest_hexes(a, b, grid, metric, budget) - edge)
        return grid.snapped(path_length(grid.diagonals, flat, dz, 0) if metric == "grid" else hypot(flat, dz))
    if grid.type == 1:
        spans = zip(square_spans(a, grid), square_spans(b, grid), strict=True)
        dx, dy = (max(0, _gap(*pair) - edge) for pair in spans)
    else:  # without a grid, a token's outermost cells have their centres half a cell inside its box
        margin = 0 if edge else 0.5
        dx = _gap(*(_inner_span(body.x / grid.size, body.token.width, margin) for body in (a, b)))
        dy = _gap(*(_inner_span(body.y / grid.size, body.token.height, margin) for body in (a, b)))
    return grid.ruler(dx, dy, dz) if metric == "grid" else hypot(dx, dy, dz)
