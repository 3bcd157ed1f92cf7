"""Areas that turn corners."""

from math import inf

import numpy as np
import pytest
import shapely

from tests.common import loaded, tall, token, wall
from tests.geometry.area_scenes import Dice, ask, caught, cells, polyline, room, sphere, table

#: Pixels: half the thickness that the oracle gives a wall, and the doubt that this leaves in the length of a way.
THICKNESS, DOUBT = 0.1, 3


def spread(x, y, size=20):
    return sphere(x, y, size, spreads=True)


def shortest_ways(walls, origin, goals):
    """The lengths of the shortest ways, by the graph of all free lines between the corners of thickened walls."""
    lines = shapely.linestrings([[doc["c"][:2], doc["c"][2:]] for doc in walls])
    thick = shapely.union_all(shapely.buffer(lines, THICKNESS, cap_style="square")).simplify(THICKNESS / 100)
    obstacle = shapely.union_all(shapely.buffer(lines, THICKNESS / 2, cap_style="square"))
    shapely.prepare(obstacle)
    corners = np.array([origin, *shapely.get_coordinates(thick)])

    def lengths(starts, ends):
        legs = shapely.linestrings(np.stack(np.broadcast_arrays(starts[:, None], ends[None]), axis=2))
        return np.where(shapely.intersects(obstacle, legs), inf, shapely.length(legs))

    between, best = lengths(corners, corners), np.array([0, *[inf] * (len(corners) - 1)])
    for _ in range(10):
        best = np.minimum(best, (best[:, None] + between).min(axis=0))
    return (best[:, None] + lengths(corners, np.array(goals))).min(axis=0)


def test_a_spread_goes_as_far_as_the_shortest_way(seeds=range(25)):
    bent = 0
    for seed in seeds:
        dice = Dice(seed)
        walls, origin = dice.walls(5, 2), (dice.uniform(-150, 150), dice.uniform(-150, 150))
        tokens = [token(f"t{n}", dice.uniform(-4, 3), dice.uniform(-4, 3)) for n in range(20)]
        engine = loaded(table(token("ann", 20), *tokens, walls=walls))
        reply, burst = ask(engine, spread(*origin, 25)), ask(engine, sphere(*origin, 25))
        goals = [(doc["x"] + 50, doc["y"] + 50) for doc in tokens]
        ground = [(x, y) for x in range(-350, 400, 200) for y in range(-350, 400, 200)]
        lengths = shortest_ways(walls, origin, goals + ground)
        found = [doc["_id"] in caught(reply) for doc in tokens] + [cell in cells(reply) for cell in ground]
        lines = shapely.multilinestrings([[doc["c"][:2], doc["c"][2:]] for doc in walls])
        for goal, length, is_found in zip(goals + ground, lengths, found, strict=True):
            is_doubtful = abs(length - 500) < DOUBT or lines.distance(shapely.Point(goal)) < 1
            assert is_doubtful or is_found == (length < 500), (seed, goal, length)
        bent += len(cells(reply) - cells(burst))
    assert bent > 100


def is_in_the_room(cell):
    return 0 < cell[0] < 400 and 0 < cell[1] < 400


STUBS = [(200, 0, 200, 90), (200, 0, 290, 90), (200, 0, 110, -90), (0, 0, -90, -90), (0, 0, 30, 90), (0, 200, 0, 300)]


@pytest.mark.parametrize("stub", STUBS)
def test_a_closed_room_does_not_leak_where_walls_meet(stub):
    engine = loaded(table(token("ann", 9), walls=[*room(0, 0, 400, 400), wall("stub", *stub)]))
    for origin in ((130, 160), (330, 60), (60, 310)):
        assert [is_in_the_room(cell) for cell in cells(ask(engine, spread(*origin, 40)))] == [True] * 16
    for origin in ((130, -60), (330, -60), (-60, 110)):
        assert not any(map(is_in_the_room, cells(ask(engine, spread(*origin, 40)))))


def test_a_wall_that_ends_within_a_pixel_of_a_slanted_one_is_joined_to_it():
    outer = polyline((0, 0), (700, 101), (700, 500), (0, 500), (0, 0))
    for end, is_open in ((44, False), (50, True)):  # the slanted wall passes at 43.3
        data = table(token("ann", 9), token("orc", 3, 1), walls=[*outer, wall("partition", 300, end, 300, 500)])
        assert caught(ask(data, spread(200, 200))) == ({"orc"} if is_open else set())


@pytest.mark.parametrize("spreads", [False, True])
@pytest.mark.parametrize("origin", [(200, 0), (0, 0), (400, 400), (0, 300), (400, 0)])
def test_an_origin_on_a_wall_is_on_one_side_of_it(origin, spreads):
    def sides(caster):
        reply = ask(table(caster, walls=room(0, 0, 400, 400)), sphere(*origin, spreads=spreads))
        return set(map(is_in_the_room, cells(reply)))

    assert sides(token("ann", 1, 2)) == {True}
    if origin[1] == 0:
        assert sides(token("ann", 1, -3)) == {False}
        assert sides(token("ann", -4, -1, width=2, height=2)) == {False}, "in line with the wall"


@pytest.mark.parametrize(("state", "expected"), [(0, set()), (1, {"orc"}), (2, set())])
def test_a_spread_turns_round_the_post_of_an_open_door(state, expected):
    walls = [
        *polyline((0, -900), (0, 0), name="north"),
        wall("door", 0, 0, 0, 100, door=1, ds=state),
        *polyline((0, 100), (0, 900), name="south"),
    ]
    assert caught(ask(table(token("ann", -9), token("orc", 0, -2), walls=walls), spread(-100, -100))) == expected


def test_a_spread_turns_where_a_one_way_wall_joins_another():
    def is_caught(direction):
        walls = [wall("solid", 0, -900, 0, 0), wall("gate", 0, 0, 0, 900, dir=direction)]
        return bool(ask(table(token("ann", -9), token("orc", 0, -2), walls=walls), spread(-100, -100))["caught"])

    assert sorted(map(is_caught, (1, 2))) == [False, True]


@pytest.mark.parametrize(("top", "expected"), [(3, {"orc"}), (4.9, {"orc"}), (10, set())])
def test_a_spread_flows_over_a_low_wall(top, expected):
    data = table(token("ann", -9), token("orc", 1), walls=[wall("w", 0, -900, 0, 900, flags=tall(0, top))])
    reply = ask(data, spread(-100, 0))
    assert caught(reply) == expected
    assert ((150, 50) in cells(reply)) == bool(expected)


@pytest.mark.parametrize("rule", ["centre", "touch", "half", "count"])
def test_no_rule_lengthens_the_way(rule):
    data = table(token("ann", -9), token("orc", 0, -1), walls=[wall("w", 0, -900, 0, 100)])
    reached = [ask(data, spread(-100, -100, size), options={"inArea": rule})["caught"] for size in (19, 19.2)]
    assert list(map(len, reached)) == [0, 1]  # the way is 19.09 ft long
