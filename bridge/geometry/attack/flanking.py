"""Whether two tokens stand on opposite sides of a third. A large one does so if any of its nearest cells does."""

from itertools import product
from math import atan2, cos, hypot, pi, radians

from bridge.geometry.indexed.bodies import Body, hex_rows, square_spans
from bridge.geometry.indexed.grid import Grid, hex_steps
from bridge.geometry.plane.segments import Point
from bridge.inputs.limits import Budget
from bridge.inputs.units import EDGE

#: Without a grid: as wide an angle as still rounds to the opposite one of a hex's six directions.
_LEAST_ANGLE = radians(150)
_HEX_NEIGHBOURS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

Hex = tuple[int, int]
Span = tuple[float, float]


def _steps_in_reach(flanker: Body, grid: Grid) -> float:
    return (flanker.token.reach or 0) / grid.distance + EDGE


def _squares_of(flanker: Body, around: tuple[Span, Span], grid: Grid, budget: Budget) -> list[Point]:
    """Return a flanker's squares that are nearest to the target's, or within its reach of them."""
    spans = list(zip(square_spans(flanker, grid), around, strict=True))
    nearest = max(max(own[0] - other[1], other[0] - own[1]) for own, other in spans)
    steps = int(max(nearest, _steps_in_reach(flanker, grid)))
    columns, rows = (
        range(int(max(own[0], other[0] - steps)), int(min(own[1], other[1] + steps)) + 1) for own, other in spans
    )
    budget.spend(len(columns) * len(rows))
    return list(product(columns, rows))


def _crosses_both_ends(a: Point, b: Point, along: Span, across: Span) -> bool:
    """Tell whether the line between two squares crosses both ends of a block of squares, or their corners."""
    (x, y), (end_x, end_y) = sorted((a, b))
    if not (x < along[0] and along[1] < end_x):
        return False
    slope = (end_y - y) / (end_x - x)
    at_the_ends = (y + slope * (border - x) for border in (along[0] - 0.5, along[1] + 0.5))
    return all(across[0] - 0.5 - EDGE <= at <= across[1] + 0.5 + EDGE for at in at_the_ends)


def _on_squares(a: Body, b: Body, target: Body, grid: Grid, budget: Budget) -> bool:
    columns, rows = around = square_spans(target, grid)
    of_a, of_b = (_squares_of(flanker, around, grid, budget) for flanker in (a, b))
    budget.spend(len(of_a) * len(of_b))
    return any(
        _crosses_both_ends(one, other, columns, rows) or _crosses_both_ends(one[::-1], other[::-1], rows, columns)
        for one, other in product(of_a, of_b)
    )


def _hexes_of(body: Body, grid: Grid, budget: Budget) -> list[Hex]:
    rows = hex_rows(body, grid)
    budget.spend(sum(last - first + 1 for _, first, last in rows))
    return [(place, row) for row, first, last in rows for place in range(first, last + 1)]


def _on_hexes(a: Body, b: Body, target: Body, grid: Grid, budget: Budget) -> bool:
    """Count around the ring of hexes that surrounds the target. Flankers are half of it apart, rounded down."""
    own = _hexes_of(target, grid, budget)
    centre_x, centre_y = grid.as_rows(target.x, target.y)

    def bearing(cell: Hex) -> float:
        x, y = grid.hex_centre(*cell)
        return atan2(y - centre_y, x - centre_x)

    ring = sorted(map(bearing, {(q + dq, r + dr) for q, r in own for dq, dr in _HEX_NEIGHBOURS} - set(own)))

    def places_on_the_ring(flanker: Body) -> set[int]:
        cells = _hexes_of(flanker, grid, budget)
        budget.spend(len(cells) * (len(own) + len(ring)))
        steps = {(q, r): min(hex_steps(q - at_q, r - at_r) for at_q, at_r in own) for q, r in cells}
        most = max(min(steps.values()), _steps_in_reach(flanker, grid))
        bearings = [bearing(cell) for cell in cells if 0 < steps[cell] <= most]
        # One with a long reach may be exactly between two hexes of the ring, and then has both.
        turns = [[abs((one - at + pi) % (2 * pi) - pi) for at in ring] for one in bearings]
        return {place for to_each in turns for place, turn in enumerate(to_each) if turn <= min(to_each) + EDGE}

    pairs = product(places_on_the_ring(a), places_on_the_ring(b))
    return any(min(abs(one - other), len(ring) - abs(one - other)) >= len(ring) // 2 for one, other in pairs)


def _without_a_grid(a: Body, b: Body, target: Body) -> bool:
    (ax, ay), (bx, by) = ((flanker.x - target.x, flanker.y - target.y) for flanker in (a, b))
    lengths = hypot(ax, ay) * hypot(bx, by)
    return lengths > 0 and (ax * bx + ay * by) / lengths <= cos(_LEAST_ANGLE) + EDGE


def are_on_opposite_sides(a: Body, b: Body, target: Body, grid: Grid, budget: Budget) -> bool:
    if grid.hexagonal:
        return _on_hexes(a, b, target, grid, budget)
    return _on_squares(a, b, target, grid, budget) if grid.type else _without_a_grid(a, b, target)
