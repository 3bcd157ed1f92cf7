"""Who and what is inside an area where no wall is, held against shapely and against the d20 SRD's figures."""

from math import ceil, cos, dist, hypot, inf, radians, sin, sqrt, tan

import numpy as np
import pytest
import shapely
from shapely import Point, Polygon, affinity

from bridge.geometry.indexed.bodies import hex_rows
from bridge.geometry.indexed.cells import cell_at, centres_within
from tests.common import loaded, token
from tests.geometry.area_scenes import PIXELS_PER_FOOT, Dice, ask, caught, cells, sphere, table

SHAPES = ("sphere", "cylinder", "cone", "line", "cube", "emanation")
#: Pixels, and a share of a cell, within which either answer is right.
DOUBT, DOUBTFUL_SHARE = 1.5, 0.02


def disc(x, y, radius):
    return Point(x, y).buffer(radius, quad_segs=32)


def cone_slice(size, area, rise):
    """The cut through a cone that points east, at some height above its axis."""
    slope = tan(radians(area["angle"] / 2))
    if rise / slope >= size:
        return Polygon()
    asides = np.linspace(-1, 1, 201) * sqrt((size * slope) ** 2 - rise**2)
    flat = Polygon([(hypot(aside, rise) / slope, aside) for aside in asides])
    return flat if area["flat"] else flat & disc(0, 0, sqrt(max(0, size**2 - rise**2)))


def footprint(area, space, low, high):
    """The ground over which an area meets some span of heights, which are in pixels from its origin."""
    size, rise = area["size"] * PIXELS_PER_FOOT, max(0, low, -high)
    match area["shape"]:
        case "emanation":
            rise = max(0, low - 100, -high)
            return space.buffer(sqrt(size**2 - rise**2), quad_segs=32) if rise < size else Polygon()
        case "sphere":
            figure = disc(0, 0, sqrt(max(0, size**2 - rise**2)))
        case "cylinder":
            figure = disc(0, 0, size * (high >= 0 and low <= area.get("height", inf) * PIXELS_PER_FOOT))
        case "cone":
            figure = cone_slice(size, area, rise)
        case "line":
            half = area["width"] * PIXELS_PER_FOOT / 2
            figure = shapely.box(0, -half, size, half) if rise <= half else Polygon()
        case "cube":
            figure = shapely.box(0, -size / 2, size, size / 2) if high >= 0 and low <= size else Polygon()
    return affinity.translate(affinity.rotate(figure, area["direction"], origin=(0, 0)), area["x"], area["y"])


def cell_figure(grid, x, y, width=100, height=100):
    if not grid.hexagonal:
        return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    turns = [radians(60 * step + (30 if grid.type < 4 else 0)) for step in range(6)]
    return Polygon([(x + width / sqrt(3) * cos(turn), y + width / sqrt(3) * sin(turn)) for turn in turns])


def cells_of(body, grid):
    doc = body.token
    if grid.hexagonal and max(doc.width, doc.height) > 1:
        hexes = [(q, r) for r, first, last in hex_rows(body, grid) for q in range(first, last + 1)]
        return [cell_figure(grid, *grid.as_rows(*grid.hex_centre(*one))) for one in hexes]
    if grid.hexagonal:
        return [cell_figure(grid, body.x, body.y, doc.width * 100)]
    width, height = body.width / ceil(doc.width), body.height / ceil(doc.height)
    return [
        cell_figure(grid, doc.x + (column + 0.5) * width, doc.y + (row + 0.5) * height, width, height)
        for column in range(ceil(doc.width))
        for row in range(ceil(doc.height))
    ]


def verdicts(figure, figures, rule):
    """For each cell, whether it is certainly inside, and whether it may be."""
    if rule == "half":
        shares = shapely.area(shapely.intersection(figure, figures)) / shapely.area(figures)
        return shares > 0.5 + DOUBTFUL_SHARE, shares > 0.5 - DOUBTFUL_SHARE
    tested = shapely.centroid(figures) if rule == "centre" else figures
    return shapely.intersects(figure.buffer(-DOUBT), tested), shapely.intersects(figure.buffer(DOUBT), tested)


def random_area(dice, shape):
    area = {
        "shape": shape,
        "size": dice.choice([10, 15, 17.5]),
        "direction": dice.choice([0, 45, dice.uniform(0, 360)]),
    }
    area |= {"angle": dice.choice([53.13, 90, 120]), "flat": dice.random() < 0.5, "width": dice.choice([5, 10])}
    area |= {"height": 10} if dice.random() < 0.5 else {}
    return area if shape == "emanation" else area | {axis: dice.choice([0, 50, dice.uniform(0, 99)]) for axis in "xy"}


@pytest.mark.parametrize("grid_type", range(6))
@pytest.mark.parametrize("rule", ["centre", "touch", "half"])
def test_tokens_and_cells_are_inside_where_shapely_says(rule, grid_type, seeds=range(1)):
    for seed in seeds:
        dice = Dice(f"{seed} {rule} {grid_type}")
        engine = loaded(table(token("ann"), *(dice.token(f"t{n}", 3) for n in range(14)), grid=grid_type))
        geometry = engine.geometry_of("s")
        grid, (ann, *others) = geometry.grid, map(geometry.body, geometry.scene.tokens.values())
        space = disc(*cell_at(grid, ann.x, ann.y), 50) if grid.hexagonal else shapely.box(*ann.box)
        if grid.hexagonal and dist(cell_at(grid, ann.x, ann.y), (ann.x, ann.y)) > 2:
            space = disc(ann.x, ann.y, 50)
        centres = [(round(x, 3), round(y, 3)) for x, y in centres_within(grid, (-850, -850, 850, 850))]
        ground = np.array([cell_figure(grid, *centre) for centre in centres])
        for shape in SHAPES:
            area = random_area(dice, shape)
            reply = ask(engine, area, options={"inArea": rule})
            for body in others:
                figure = footprint(area, space, body.feet * PIXELS_PER_FOOT, body.head * PIXELS_PER_FOOT)
                must, may = verdicts(figure, cells_of(body, grid), rule)
                assert must.any() <= (body.token.id in caught(reply)) <= may.any(), (seed, area, body)
            must, may = verdicts(footprint(area, space, 0, 100), ground, rule)
            if shape == "emanation":
                must &= ~shapely.intersects(space.buffer(DOUBT), shapely.centroid(ground))
            filled = cells(reply)
            found = np.array([centre in filled for centre in centres])
            assert found.sum() == len(filled)
            assert (must <= found).all(), (seed, area)
            assert (found <= may).all(), (seed, area)


@pytest.mark.parametrize("grid_type", range(2, 6))
def test_whole_pixels_do_not_move_a_token_or_an_origin_off_its_hex(grid_type):
    grid = loaded(table(grid=grid_type)).geometry_of("s").grid
    middle, box = cell_at(grid, 1000, 1000), grid.as_rows(100, 200 / sqrt(3))
    ring = [at for at in centres_within(grid, (700, 700, 1300, 1300)) if 50 < dist(at, middle) < 150]
    tokens = [token(f"t{n}", x=round(x - box[0] / 2), y=round(y - box[1] / 2)) for n, (x, y) in enumerate(ring)]
    reply = ask(table(token("ann"), *tokens, grid=grid_type), sphere(*map(round, middle), 5))
    assert (len(reply["caught"]), len(reply["cells"])) == (6, 7)


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_an_area_toward_a_flyer_tilts(shape):
    dice, hits = Dice(shape), 0
    for _ in range(6):
        flyer = token("flyer", dice.randint(0, 5), dice.randint(-4, 4), elevation=dice.choice([15, 30, -20]))
        crowd = [
            token(f"t{n}", x=flyer["x"] * share + dice.randint(-90, 90), y=flyer["y"] * share)
            | {"elevation": flyer["elevation"] * share + dice.uniform(-9, 9)}
            for n, share in enumerate(np.linspace(0.2, 1.6, 12))
        ]
        reply = ask(table(token("ann"), flyer, *crowd), {"shape": shape, "size": 50, "toward": "flyer"})
        axis = np.array([flyer["x"], flyer["y"], flyer["elevation"] * PIXELS_PER_FOOT + 50], float)
        axis /= np.linalg.norm(axis)
        beside = np.cross(axis, [0, 0, 1]) if axis[:2].any() else np.array([0, 1, 0])
        beside = beside / np.linalg.norm(beside)
        for doc in (flyer, *crowd):
            points = np.array([[doc["x"], doc["y"], doc["elevation"] * PIXELS_PER_FOOT + z] for z in range(101)])
            ahead, aside, above = points @ axis, points @ beside, points @ np.cross(axis, beside)
            margins = {
                "cone": [1000 - np.linalg.norm(points, axis=1), ahead / 2 - np.hypot(aside, above)],
                "line": [ahead, 1000 - ahead, 50 - abs(aside), 50 - abs(above)],
            }
            deepest = np.min(margins[shape], axis=0).max()
            assert abs(deepest) < DOUBT or (doc["_id"] in caught(reply)) == (deepest > 0), doc
        assert "flyer" in caught(reply)
        hits += len(reply["caught"]) - 1
    assert 10 < hits < 66


def test_a_sphere_toward_a_flyer_is_around_it():
    data = table(token("ann"), token("flyer", 8, elevation=60), token("walker", 8))
    assert caught(ask(data, {"shape": "sphere", "size": 20, "toward": "flyer"})) == {"flyer"}


def counted(area, size=1):
    return ask(table(token("ann", width=size, height=size)), {"x": 0, "y": 0} | area, ruleset="d20")


@pytest.mark.parametrize(
    ("area", "squares"),
    [
        *(({"shape": "sphere", "size": size}, n) for size, n in ((5, 4), (10, 12), (15, 24), (20, 44), (30, 96))),
        ({"shape": "cylinder", "size": 10}, 12),
        ({"shape": "cone", "size": 15, "angle": 90, "direction": 45}, 6),
        ({"shape": "cone", "size": 30, "angle": 90, "direction": 225}, 24),
        ({"shape": "cone", "size": 15, "angle": 90, "direction": 90}, 8),
        ({"shape": "cone", "size": 30, "angle": 90}, 28),
        ({"shape": "line", "size": 60, "x": 100, "y": 50}, 12),
        ({"shape": "line", "size": 60}, 24),
        ({"shape": "cube", "size": 10}, 4),
        ({"shape": "emanation", "size": 5}, 8),
        ({"shape": "emanation", "size": 10}, 20),
    ],
)
def test_d20_counts_squares(area, squares):
    assert len(counted(area)["cells"]) == squares


def test_d20_counts_an_emanation_from_a_large_casters_edges():
    assert len(counted({"shape": "emanation", "size": 5}, size=2)["cells"]) == 12


@pytest.mark.parametrize(("feet", "squares"), [(30, 4), (60, 8), (120, 16)])
def test_d20_counts_each_second_diagonal_of_a_line_double(feet, squares):
    filled = cells(counted({"shape": "line", "size": feet, "direction": 45}))
    assert sum(x == y for x, y in filled) == squares


def test_d20_has_each_square_that_a_line_crosses():
    dice = Dice(0)
    for direction in (dice.uniform(0, 360) for _ in range(10)):
        filled = cells(counted({"shape": "line", "size": 60, "direction": direction}))
        axis = shapely.LineString([(0, 0), (1200 * cos(radians(direction)), 1200 * sin(radians(direction)))])
        near = [(x, y) for x in range(-950, 1000, 100) for y in range(-950, 1000, 100) if hypot(x, y) < 1000]
        lengths = shapely.length(axis & shapely.box(*(np.array(near) - 50).T, *(np.array(near) + 50).T))
        assert {cell for cell, length in zip(near, lengths, strict=True) if length > 0} <= filled
        assert all(axis.distance(Point(cell)) < 71 for cell in filled)
