"""Who is whose neighbour, against a count of steps that shares no code with the engine."""

from itertools import product
from math import dist, sqrt

import pytest

from tests.common import loaded, measure, scene, token

HEX_HEIGHT = 200 / sqrt(3)
SWORD = {"ruleset": "dnd5e", "weapon": {"kind": "melee"}}
TOUCH = {"ruleset": "dsa5", "weapon": {"kind": "spell", "reach": "Berührung"}}
BOW = {"ruleset": "dnd5e", "weapon": {"range": "80/320"}}


def on_squares(size, column, row):
    """A token's corner, and the centres of its cells."""
    cells = [(100 * (column + x) + 50, 100 * (row + y) + 50) for x, y in product(range(int(size) or 1), repeat=2)]
    return (100 * column, 100 * row), cells


def on_hex_rows(grid_type, size, column, row):
    """The same for a token of Foundry's usual form on hexes, in which each second row is one hex shorter."""
    left, top = 100 * column + 50 * ((row + grid_type + 1) % 2), 0.75 * HEX_HEIGHT * row
    if size < 1:
        return (left + 25, top + HEX_HEIGHT / 4), [(left + 50, top + HEX_HEIGHT / 2)]
    cells = [
        (left + 100 * x + 50 + 50 * (y % 2), top + HEX_HEIGHT * (0.5 + 0.75 * y))
        for y in range(size)
        for x in range(size - y % 2)
    ]
    return (left, top), cells


def placed(grid_type, name, size, column, row):
    (x, y), cells = on_squares(size, column, row) if grid_type == 1 else on_hex_rows(grid_type, size, column, row)
    x, y = (y, x) if grid_type > 3 else (x, y)
    return {"_id": name, "x": round(x), "y": round(y), "width": size, "height": size, "shape": 4}, cells


def field_of_play(grid_type, *tokens):
    return scene(*tokens, darkness=0, grid={"type": grid_type, "distance": 5, "units": "ft"})


@pytest.mark.parametrize("grid_type", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("sizes", [(1, 1), (0.5, 1), (1, 2), (2, 3), (4, 1)])
def test_a_sword_and_a_touch_reach_one_step_and_an_archer_is_hindered_from_there(grid_type, sizes):
    ann, her_cells = placed(grid_type, "ann", sizes[0], 10, 10)
    engine = loaded(field_of_play(grid_type, ann | {"disposition": 1}, token("orc")), diagonals=3)
    one_step, neighbours = 142 if grid_type == 1 else 101, 0
    for column, row in product(range(6, 16), repeat=2):
        orc, its_cells = placed(grid_type, "orc", sizes[1], column, row)
        nearest = min(dist(*pair) for pair in product(her_cells, its_cells))
        neighbours += 1 < nearest < one_step
        sword, touch, bow = (measure(engine, to=[orc], **attack) for attack in (SWORD, TOUCH, BOW))
        found = sword["possible"], touch["possible"], bow["rollType"] == "Disadvantage"
        assert found == (nearest < one_step,) * 3, (column, row)
    assert neighbours >= 6
    assert sizes != (1, 1) or neighbours == (8 if grid_type == 1 else 6)


@pytest.mark.parametrize("size", [0.5, 1, 2, 4])
def test_without_a_grid_neighbours_have_less_than_a_cell_between_their_rims(size):
    engine = loaded(field_of_play(0, token("ann", 10, 10), token("orc", width=size, height=size)))
    for x, y in product(range(610, 1500, 70), repeat=2):
        between_rims = dist((x, y), (1050, 1050)) - 50 - 50 * size
        orc = {"_id": "orc", "x": x - 50 * size, "y": y - 50 * size}
        assert measure(engine, to=[orc], **TOUCH)["possible"] == (between_rims < 100), (x, y)
        assert measure(engine, to=[orc], options={"size": "centre"}, **SWORD)["possible"] == (between_rims < 100)


@pytest.mark.parametrize("grid_type", [0, 1, 2])
def test_a_neighbour_may_be_one_cell_up_but_not_two(grid_type):
    reached = [
        measure(field_of_play(grid_type, token("ann"), token("orc", 1, elevation=up)), **SWORD)["possible"]
        for up in (5, 10)
    ]
    assert reached == [True, False]
