"""Who flanks, against the rule books' own ways of telling it."""

from itertools import combinations, product
from math import cos, radians, sin

import pytest
from shapely import LineString

from bridge.geometry.attack.flanking import are_on_opposite_sides
from bridge.geometry.indexed.bodies import hex_rows
from bridge.geometry.indexed.cells import target_at
from bridge.inputs.limits import Budget
from tests.common import loaded, scene, token

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def flank(*tokens, grid=1):
    geometry = loaded(scene(*tokens, grid={"type": grid})).geometry_of("s")
    return are_on_opposite_sides(*map(geometry.body, geometry.scene.tokens.values()), geometry.grid, Budget(1e6))


@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 2), (3, 3), (1, 2)])
def test_on_squares_the_line_between_the_centres_crosses_opposite_sides(width, height):
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    sides = [LineString([corners[at - 1], corners[at]]) for at in range(4)]
    around = [
        cell
        for cell in product(range(-1, width + 1), range(-1, height + 1))
        if not (0 <= cell[0] < width and 0 <= cell[1] < height)
    ]
    verdicts = set()
    for a, b in combinations(around, 2):
        line = LineString([(column + 0.5, row + 0.5) for column, row in (a, b)])
        crossed = [line.distance(side) < 1e-9 for side in sides]
        expected = (crossed[0] and crossed[2]) or (crossed[1] and crossed[3])
        assert flank(token("a", *a), token("b", *b), token("t", width=width, height=height)) is expected, (a, b)
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_any_cell_of_a_large_flanker_that_is_beside_the_target_counts():
    ogre = token("ogre", 1, 0, width=2, height=2)
    assert [flank(token("a", -1, row), ogre, token("t")) for row in (-1, 0, 1)] == [True, True, False]


@pytest.mark.parametrize("grid", [2, 3, 4, 5])
@pytest.mark.parametrize(("size", "between"), [(1, 2), (2, 3), (3, 5), (4, 6)])
def test_on_hexes_flankers_are_half_way_round(grid, size, between):
    """`between` is the fewest hexes between them, walking round the target the shorter way."""
    geometry = loaded(scene(token("t", 10, 10, width=size, height=size, shape=0), grid={"type": grid})).geometry_of("s")
    hexes, target = geometry.grid, geometry.body(geometry.scene.tokens["t"])
    own = {(q, r) for r, first, last in hex_rows(target, hexes) for q in range(first, last + 1)}
    left = {(q + dq, r + dr) for q, r in own for dq, dr in STEPS} - own
    walk = [left.pop()]
    while left:
        q, r = walk[-1]
        walk.append(next(cell for dq, dr in STEPS if (cell := (q + dq, r + dr)) in left))
        left.remove(walk[-1])
    bodies = [target_at(geometry, target, *hexes.as_rows(*hexes.hex_centre(*cell))) for cell in walk]
    for (at, a), (other_at, b) in combinations(enumerate(bodies), 2):
        apart = min(other_at - at, len(walk) - other_at + at) - 1
        assert are_on_opposite_sides(a, b, target, hexes, Budget(1e6)) is (apart >= between), (at, other_at)


@pytest.mark.parametrize(("degrees", "flanks"), [(180, True), (155, True), (205, True), (135, False), (90, False)])
def test_without_a_grid_the_angle_decides(degrees, flanks):
    for turn in (0, 20, 45):
        a, b = (token(name, cos(radians(at)), sin(radians(at))) for name, at in (("a", turn), ("b", turn + degrees)))
        assert flank(a, b, token("t"), grid=0) is flanks
