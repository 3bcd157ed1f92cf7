"""The engine's own figures against shapely, on seeded shapes."""

import random
from math import cos, inf, sin

import pytest
import shapely

from bridge.geometry.drawing import shapely_figures
from bridge.geometry.indexed import region_figures
from bridge.geometry.indexed.regions import RegionGeometry
from bridge.geometry.indexed.walls import Origin
from bridge.geometry.plane import figures
from bridge.inputs.limits import Budget
from bridge.scene.state import read_document
from tests.geometry.shapely_shapes import polygon_of

SIZES = ("width", "height", "radius", "radiusX", "radiusY", "innerWidth", "outerWidth", "length", "angle")
CELL = 2
MARGIN = 0.1  # shapely's circles are polygons


def some_shape(dice, kind):
    base = dice.choice([{"type": "token", "width": 1, "height": 2}, {"type": "ellipse", "radiusX": 9, "radiusY": 40}])
    return (
        {"type": kind, "x": dice.randrange(200), "y": dice.randrange(200), "hole": dice.random() < 0.4, "base": base}
        | {size: dice.randrange(1, 300) for size in SIZES}
        | {"rotation": dice.choice([0, 30, 200]), "anchorX": dice.choice([0, 0.5, 2]), "points": [0, 0, 90, 9, 9, 90]}
        | {"curvature": dice.choice(["round", "flat", "semicircle"])}
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_region_holds_the_points_and_touches_the_lines_that_shapely_says(seed):
    dice = random.Random(seed)
    region = read_document(
        "region", {"shapes": [some_shape(dice, k) for k in dice.sample(region_figures.READABLE_TYPES, 5)]}
    )
    foundry, expected = dice.choice([13, 14]), shapely.Polygon()
    for shape in region.shapes:
        polygon = polygon_of(shape, CELL, foundry)
        assert shapely.box(*region_figures.box_around(shape, CELL)).buffer(1e-6).covers(polygon), shape
        expected = expected - polygon if shape.hole else expected | polygon
    indexed = RegionGeometry(region, CELL, foundry)
    assert shapely_figures.combined(indexed.parts).symmetric_difference(expected).buffer(-MARGIN).is_empty

    surely, perhaps = expected.buffer(-MARGIN), expected.buffer(MARGIN)
    for _ in range(100):
        x, y, end_x, end_y = (dice.uniform(-300, 500) for _ in range(4))
        point, line = shapely.Point(x, y), shapely.LineString([(x, y), (end_x, end_y)])
        assert surely.intersects(point) <= indexed.covers(x, y, Budget(inf)) <= perhaps.intersects(point)
        touches = any(indexed.points_on(Origin(x, y, 0, "sight"), end_x, end_y, 0, Budget(inf)))
        assert surely.intersects(line) <= touches <= perhaps.intersects(line)


@pytest.mark.parametrize("seed", range(20))
def test_a_polygon_with_whole_corners_holds_its_border_and_may_cross_itself(seed):
    dice = random.Random(seed)
    corners = [(dice.randrange(12), dice.randrange(12)) for _ in range(dice.choice([3, 6, 40]))]
    own, shapelys = figures.Polygon(corners), shapely.Polygon(corners)
    shapely.prepare(shapelys)
    points = [(x / 2, y / 2) for x in range(-1, 25) for y in range(-1, 25)]
    assert [own.holds(*point) for point in points] == [shapely.intersects_xy(shapelys, *point) for point in points]


def test_a_polygon_of_many_corners():
    star = figures.Polygon(
        [(radius * cos(n / 1600), radius * sin(n / 1600)) for n in range(10_000) for radius in [900 + n % 2]]
    )
    assert [star.holds(0, y) for y in (0, 899, 902)] == [True, True, False]


@pytest.mark.parametrize("kind", [*region_figures.READABLE_TYPES, "unheard of"])
def test_a_shape_without_a_size_holds_nothing_around_it(kind):
    indexed = RegionGeometry(read_document("region", {"shapes": [{"type": kind, "base": {"type": "token"}}]}), CELL, 14)
    assert not indexed.covers(1, 0, Budget(inf))
    assert not any(indexed.points_on(Origin(-5, 1, 0, "sight"), 5, 1, 0, Budget(inf)))
    assert shapely_figures.combined(indexed.parts).is_empty
