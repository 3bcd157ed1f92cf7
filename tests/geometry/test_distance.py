import pytest

from bridge.geometry.indexed.bodies import body_of, hex_rows
from bridge.geometry.indexed.grid import Grid
from bridge.scene.state import read_document
from tests.common import measure, reason, scene, token

ROW = 100 * 3**0.5 / 2  # pixels from one row of hexes to the next


def distance(ann, orc, grid=(), diagonals=0, **options):
    return measure(scene(ann, orc, grid=grid), diagonals, options=options)["distance"]


def test_report_4_two_steps_a_turn_and_two_more_on_hexes():
    ends = token("ann", x=0, y=0), token("orc", x=300, y=round(2 * ROW))
    assert distance(*ends, {"type": 2, "distance": 5}) == 20
    assert distance(*ends, {"type": 2, "distance": 5}, distance="euclidean") == pytest.approx(17.32, abs=0.01)


@pytest.mark.parametrize(("size", "expected"), [("centre", 1.5), ("cell", 1.5), ("edge", 0)])
def test_report_5_touching_tokens(size, expected):
    data = scene(token("ann"), token("orc", 1), grid={"distance": 1.5})
    target = measure(data, ruleset="dsa5", weapon={"reach": "10/50/80"}, options={"size": size})
    assert (target["distance"], reason(target, "range")["size"]) == (expected, size)


@pytest.mark.parametrize(("rule", "expected"), [(0, 25), (1, 35.355), (2, 37.5), (3, 50), (4, 35), (5, 40), (6, 50)])
def test_report_6_five_diagonal_steps(rule, expected):
    assert distance(token("ann"), token("orc", 5, 5), {"distance": 5}, rule) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("grid", [0, 1])
@pytest.mark.parametrize(
    ("orc", "expected"),
    [
        (token("orc", 4, 0, width=3, height=3), (5.099, 4, 3)),
        (token("orc", 1, -1, width=1, height=4), (1.118, 1, 0)),
        (token("orc", 1, 1), (1.414, 1.414, 0)),
        (token("orc", 0, 0, elevation=3), (3, 3, 2)),
        (token("orc", 0, 0, elevation=-4, depth=3), (4, 2, 1)),
        (token("orc", -1, -1, width=3, height=3), (0, 0, 0)),
    ],
)
def test_sizes_on_squares_and_without_a_grid(grid, orc, expected):
    found = [
        distance(token("ann"), orc, {"type": grid}, distance="euclidean", size=s) for s in ("centre", "cell", "edge")
    ]
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_tiny_token_occupies_the_cell_of_its_centre():
    tiny = token("orc", 1.5, 0.5, width=0.5, height=0.5)
    assert [distance(token("ann"), tiny, size=size) for size in ("centre", "cell", "edge")] == [1.25, 1, 0]


@pytest.mark.parametrize("kind", [2, 3, 4, 5])
@pytest.mark.parametrize(
    ("shape", "size", "hexes"),
    [
        (0, (2, 2), 3),
        (1, (2, 2), 3),
        (0, (3, 3), 7),
        (1, (4, 4), 12),
        (2, (3, 3), 6),
        (3, (3, 2), 5),
        (4, (3, 3), 8),
        (5, (3, 3), 7),
        (0, (1, 2), 2),
    ],
)
def test_hex_shapes_occupy_hexes_around_their_centre(kind, shape, size, hexes):
    grid = Grid(kind, 100, 1)
    width, height = grid.as_rows(*size)
    for shift in (0, 50):  # one of the two is snapped to the grid
        x, y = grid.as_rows(1000 + shift, 10 * ROW)
        body = body_of(
            read_document("token", {"x": x, "y": y, "width": width, "height": height, "shape": shape}), grid, 4
        )
        centres = [grid.hex_centre(q, r) for r, first, last in hex_rows(body, grid) for q in range(first, last + 1)]
        assert len(set(centres)) == hexes
        mean = [sum(axis) / hexes for axis in zip(*centres, strict=True)]
        along, across = grid.as_rows(body.x, body.y)
        assert mean[1] == pytest.approx(across)
        assert abs(mean[0] - along) <= (50 if size[0] > 1 else 75) + 1e-6


@pytest.mark.parametrize("metric", ["grid", "euclidean"])
def test_a_large_token_on_hexes(metric):
    """Seven hexes, whose widest row begins three hexes east of Ann."""
    ann, orc = token("ann", x=0, y=round(ROW)), token("orc", x=300, y=0, width=3, height=3, shape=0)
    assert [distance(ann, orc, {"type": 2}, distance=metric, size=size) for size in ("centre", "cell", "edge")] == [
        4,
        3,
        2,
    ]


def test_the_hex_tolerance_is_two_pixels():
    assert [distance(token("ann"), token("orc", x=x), {"type": 2}) for x in (498, 502, 503)] == [5, 5, 5.03]
