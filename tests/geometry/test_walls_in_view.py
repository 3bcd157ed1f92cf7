"""A field's horizons answer as the walls themselves do, above all where lines graze walls, their ends and joints."""

from collections import Counter
from copy import copy
from itertools import pairwise
from math import cos, sin, tau
from random import Random

import pytest

from bridge.geometry.attack.corners import standpoints
from bridge.geometry.attack.silhouette import Silhouette
from bridge.geometry.field.walls_in_view import WallsInView
from bridge.geometry.indexed.cells import target_at
from bridge.inputs.limits import Budget
from tests.common import loaded, scene, tall, token, wall

BOX = -3000, -3000, 3000, 3000
KINDS = [{}, {}, {}, {"sight": 10}, {"sight": 10}, {"sight": 10}]
ODD_KINDS = [{"dir": 1}, {"door": 1, "ds": 1}, {"sight": 30, "threshold": {"sight": 3}}, {"flags": tall(0, 0.4)}]


def chain(dice):
    """The corners of a pillar or of a run of walls, mostly on the grid's corners and centres."""
    x, y = (dice.randint(-8, 8) * 50 + dice.choice([0, 0, 0, 0, 13]) for _ in "xy")
    if dice.random() < 0.4:
        sides, radius = dice.choice([4, 4, 7, 12]), dice.choice([50, 50, 35])
        ring = [(round(radius * cos(tau * n / sides)), round(radius * sin(tau * n / sides))) for n in range(sides)]
        return [(x + a, y + b) for a, b in [*ring, ring[0]]]
    corners = [(x, y)]
    for _ in range(dice.randint(1, 5)):
        x, y = x + dice.randint(-2, 2) * 50, y + dice.randint(-2, 2) * 50
        corners.append((x, y))
    return corners


def maze(seed):
    """A viewer among such walls, the scene's geometry, and the same with the viewer's horizons."""
    dice, walls = Random(seed), []
    for _ in range(dice.choice([4, 10, 18])):
        kind = dice.choice(KINDS)
        for start, end in pairwise(chain(dice)):
            for _ in range(1 + (dice.random() < 0.03)):
                own = dice.choice(ODD_KINDS + KINDS) if dice.random() < 0.08 else kind
                walls.append(wall(f"w{len(walls)}", *start, *end, **own))
    x, y = (dice.choice([0, 0, 0, 50, dice.uniform(-99, 99)]) + dice.choice([0, 0, 400]) for _ in "xy")
    geometry = loaded(scene(token("ann", x=x, y=y), walls=walls)).geometry_of("s")
    viewer = geometry.body(geometry.scene.tokens["ann"])
    eye, in_view = geometry.origin(viewer, "sight"), copy(geometry)
    in_view.walls = WallsInView(geometry.walls, eye, BOX, (viewer.feet, viewer.head), Budget())
    return dice, viewer, eye, geometry, in_view


def grazing_points(dice, origin, walls, count):
    """Places before, at and behind the end or the middle of a wall, on the line from an origin or a hair beside it."""
    for _ in range(count):
        (x0, y0, x1, y1), along = dice.choice(walls).c, dice.choice([0, 0, 1, 1, 0.003, 0.5])
        share = dice.choice([0.99, 0.999, 1, 1.001, 1.01, 1.5, 2, 3])
        x, y = x0 + (x1 - x0) * along - origin.x, y0 + (y1 - y0) * along - origin.y
        aside = [dice.choice([0, 0, 0.01, -0.01, 0.02, -0.02, dice.uniform(-0.2, 0.2)]) for _ in "xy"]
        yield origin.x + x * share + aside[0], origin.y + y * share + aside[1]


@pytest.mark.parametrize("seeds", [range(start, start + 15) for start in (0, 15)], ids=str)
def test_a_corners_horizon_holds_for_each_of_its_standpoints(seeds):
    verdicts = Counter()
    for seed in seeds:
        dice, viewer, eye, geometry, in_view = maze(seed)
        leaning = standpoints(geometry, viewer, eye, Budget())
        horizons, walls = in_view.walls.look_from_corners(leaning), list(geometry.scene.walls.values())
        for point in leaning:
            horizon = min(horizons, key=lambda one: abs(one.x - point.x) + abs(one.y - point.y))
            for end in grazing_points(dice, point, walls, 60):
                is_stopped = geometry.walls.stops(point, *end, point.z, Budget())
                assert in_view.walls.stops(point, *end, point.z, Budget()) == is_stopped, (seed, point, end)
                verdicts[shown := horizon.shows(*end, 0, 0)] += 1
                assert shown in (None, not is_stopped), (seed, point, end)
    assert min(verdicts[True], verdicts[False]) > 500


@pytest.mark.parametrize("seeds", [range(start, start + 15) for start in (100, 115)], ids=str)
def test_the_eyes_outline_hides_as_much_of_a_target_as_the_walls_do(seeds):
    partly_hidden = 0
    for seed in seeds:
        dice, viewer, eye, geometry, in_view = maze(seed)
        in_view.walls.look_from_eye(is_looked_at=dice.random() < 0.5)
        cells = [(dice.randint(-7, 7) * 100 + 50, dice.randint(-7, 7) * 100 + 50) for _ in range(100)]
        for place in [*cells, *grazing_points(dice, eye, list(geometry.scene.walls.values()), 30)]:
            target = target_at(geometry, viewer, *place)
            share, blamed = Silhouette(in_view, eye, target).hidden_share([], Budget())
            expected = Silhouette(geometry, eye, target).hidden_share([], Budget())[0]
            assert share == pytest.approx(expected, abs=1.5e-6), (seed, place)
            partly_hidden += 0 < share < 1 and not blamed
    assert partly_hidden > 100
