"""The best aim, held against asking about every place and many directions."""

from dataclasses import replace
from math import cos, dist, radians, sin, sqrt

import pytest

from bridge.geometry.area.blast import Blast
from bridge.geometry.indexed.cells import centres_within
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from tests.common import floor, loaded, rectangle, tall, token
from tests.geometry.area_scenes import Dice, ask, caught, request, room, table

TOTAL = {"dps-bridge": {"cover": "total"}}
ODD_WALLS = [{}] * 5 + [{"dir": 1}, {"dir": 2}, {"move": 0}, {"door": 1, "ds": 1}, {"move": 0, "flags": TOTAL}]


def skirmish(dice, grid):
    sides = [1, 1, -1, -1, -1, -1, -1, -1]
    tokens = [dice.token(f"t{n}", 3, disposition=side) for n, side in enumerate(sides)]
    odd = ODD_WALLS + dice.choice([[], [{"flags": tall(0, 3)}, {"flags": tall(0, 10)}]])
    walls = [doc | dice.choice(odd) for doc in dice.walls(4, 3)]
    regions = [
        floor("deck", [rectangle(0, -400, 500, 500)], 6),
        {"_id": "pit", "shapes": [rectangle(-300, 0, 200, 300)], "flags": TOTAL},
    ]
    return loaded(
        table(
            token("ann", disposition=1),
            *tokens,
            grid=grid,
            walls=walls,
            regions=dice.sample(regions, dice.randrange(2)),
        )
    )


def foes_caught(geometry, at):
    """How many foes an area catches; none where it catches a friend."""
    blast, count = Blast(geometry, at, MeasuringOptions(cover=True), Budget()), 0
    for body in blast.bodies_near():
        if (exposed := blast.exposure_of(body)) and not exposed.shield:
            if body.token.disposition == 1:
                return 0
            count += 1
    return count


def has_a_line(geometry, x, y):
    eye = geometry.origin(geometry.body(geometry.scene.tokens["ann"]), "move")
    return not geometry.obstacle(eye, x, y, 2.5, "", Budget())


def grid_points(grid):
    centres = centres_within(grid, (-500, -500, 600, 600))
    turns = [radians(60 * step + (30 if grid.type < 4 else 0)) for step in range(6)]
    corners = [(100 / sqrt(3) * cos(turn), 100 / sqrt(3) * sin(turn)) for turn in turns]
    offsets = [(0, 0), *(corners if grid.hexagonal else [(50, 50)])]
    return {(round(x + dx, 6), round(y + dy, 6)) for x, y in centres for dx, dy in offsets}


def aimed(engine, area, rule, aim):
    """The most foes that the aim claims, and some placement of the area. Each claim is held against an answer."""
    options = {"inArea": rule}
    exchange = engine.handle(request(area, aim=aim, options=options)).checked()
    best, sets = exchange.full["best"], []
    for one in best:
        reply = ask(engine, area | {key: one[key] for key in ("x", "y", "direction")}, options=options)
        sides = [victim["side"] for victim in reply["caught"]]
        assert (sides.count("foe"), sides.count("friend"), one["friends"]) == (one["foes"], 0, 0)
        assert has_a_line(engine.geometry_of("s"), one["x"], one["y"])
        assert all(caught(reply) - earlier for earlier in sets)
        sets.append(caught(reply))
    assert caught(exchange.full) == (sets[0] if sets else set())
    assert [one["foes"] for one in best] == sorted((one["foes"] for one in best), reverse=True)
    return best[0]["foes"] if best else 0, exchange.area[1]


@pytest.mark.parametrize("spreads", [False, True])
@pytest.mark.parametrize(
    ("grid", "rule", "shape"),
    [
        (1, "centre", "sphere"),
        (1, "count", "sphere"),
        (1, "touch", "cylinder"),
        (0, "half", "sphere"),
        (1, "centre", "cube"),
        (2, "centre", "sphere"),
        (5, "centre", "cylinder"),
    ],
)
def test_no_place_beats_the_best(grid, rule, shape, spreads, seeds=range(2)):
    for seed in seeds:
        engine = skirmish(Dice(f"{seed} {grid} {rule} {spreads}"), grid)
        geometry = engine.geometry_of("s")
        foes, at = aimed(engine, {"shape": shape, "size": 12, "spreads": spreads}, rule, {"range": 20})
        ann = at.caster.x, at.caster.y
        places = [place for place in grid_points(geometry.grid) if dist(place, ann) <= 400]
        counts = [foes_caught(geometry, replace(at, x=x, y=y)) for x, y in places if has_a_line(geometry, x, y)]
        assert foes == max(counts), seed


@pytest.mark.parametrize(
    ("area", "rule"),
    [
        ({"shape": "cone", "flat": True}, "centre"),
        ({"shape": "cone", "spreads": True}, "centre"),
        ({"shape": "cone", "angle": 90}, "count"),
        ({"shape": "cone"}, "touch"),
        ({"shape": "cone"}, "half"),
        ({"shape": "line"}, "centre"),
        ({"shape": "line"}, "count"),
        ({"shape": "line"}, "touch"),
        ({"shape": "cube"}, "centre"),
    ],
)
def test_no_direction_beats_the_best(area, rule, seeds=range(2)):
    for seed in seeds:
        engine = skirmish(Dice(f"{seed} {area} {rule}"), 1)
        foes, at = aimed(engine, area | {"size": 20, "x": 50, "y": 50}, rule, {})
        turned = [replace(at, solid=replace(at.solid, direction=direction)) for direction in range(0, 360, 5)]
        assert foes >= max(foes_caught(engine.geometry_of("s"), one) for one in turned), seed
        assert aimed(engine, area | {"size": 20}, rule, {})[0] >= foes


def test_a_cone_finds_the_one_direction_that_has_both_of_its_sides_on_a_foe():
    data = table(token("ann", disposition=1), token("left", 2, -2), token("right", 2, 2))
    best = ask(data, {"shape": "cone", "size": 20, "angle": 90, "x": 50, "y": 50}, aim={})["best"]
    assert (best[0]["foes"], best[0]["direction"]) == (2, 0)


def test_a_cone_points_away_from_its_caster():
    (best,) = ask(table(token("ann", disposition=1), token("orc", 3)), {"shape": "cone", "size": 30}, aim={})["best"]
    assert (best["x"] - 50) * cos(radians(best["direction"])) + (best["y"] - 50) * sin(radians(best["direction"])) >= 0


def test_three_groups_are_three_aims():
    groups = {(10, 0): 3, (0, 14): 2, (-14, 0): 1}
    foes = [token(f"t{x}{y}{n}", x + n, y) for (x, y), count in groups.items() for n in range(count)]
    best = ask(table(token("ann", disposition=1), *foes), {"shape": "sphere", "size": 10}, aim={"range": 150})["best"]
    assert [one["foes"] for one in best] == [3, 2, 1]
    assert (best[0]["x"], best[0]["y"]) == (1150, 50)


def test_a_wall_lets_a_blast_come_near_a_friend():
    tokens = token("ann", 10, 1, disposition=1), token("bob", 2, 2, disposition=1), token("orc", 1, 1)
    area, aim = {"shape": "sphere", "size": 22}, {"range": 26}
    assert ask(table(*tokens), area, aim=aim)["best"] == []
    assert caught(ask(table(*tokens, walls=room(200, 200, 300, 300)), area, aim=aim)) == {"orc"}
