"""Templates and regions that are marked as smoke or darkness."""

import pytest

from tests.common import floor, lamp, loaded, measure, rectangle, send, token, wall
from tests.geometry.area_scenes import room, table

ANN, ORC = token("ann"), token("orc", 10)


def obscures(value):
    return {"dps-bridge": {"obscures": value}}


def cloud(value="heavy", **more):
    return {"_id": "fog", "t": "circle", "x": 500, "y": 50, "distance": 10, "flags": obscures(value), **more}


def why(data):
    sight = measure(data)["sight"]
    return "seen" if sight["seen"] else sight["why"]


@pytest.mark.parametrize(("value", "expected"), [("heavy", "smoke"), ("darkness", "darkness")])
def test_a_template_acts_from_when_it_appears_until_it_goes(value, expected):
    engine = loaded(table(ANN, ORC))
    steps = [
        ({"doc": cloud(value)}, expected),
        ({"doc": cloud(value, y=400)}, "seen"),
        ({"doc": cloud(value, y=200)}, expected),
        ({"doc": cloud(value, hidden=True)}, "seen"),
        ({"doc": cloud(value)}, expected),
        ({"doc": cloud(value, flags={})}, "seen"),
        ({"doc": cloud(value)}, expected),
        ({"delete": "fog"}, "seen"),
    ]
    for change, outcome in steps:
        assert send(engine, {"type": "change", "scene": "s", "kind": "template", **change}) is None
        assert why(engine) == why(loaded(engine.state()["scenes"][0]["scene"])) == outcome


@pytest.mark.parametrize(("value", "expected"), [("heavy", "smoke"), ("darkness", "darkness")])
def test_a_region_acts_alike(value, expected):
    region = {"_id": "fog", "shapes": [rectangle(400, 0, 200, 200)], "flags": obscures(value)}
    assert why(table(ANN, ORC, regions=[region])) == expected
    assert why(table(ANN, ORC, regions=[region | {"hidden": True}])) == "seen"


@pytest.mark.parametrize(
    ("shape", "missing"),
    [
        ({"t": "circle", "distance": 16}, {"distance": 14}),
        ({"t": "cone", "distance": 16, "direction": 270}, {"direction": 90}),
        ({"t": "cone", "distance": 14, "direction": 230, "angle": 90, "flat": True}, {"flat": False}),
        ({"t": "ray", "distance": 16, "direction": 270, "width": 5}, {"distance": 14}),
        ({"t": "ray", "distance": 16, "direction": 0, "width": 31}, {"width": 29}),
        ({"t": "rect", "distance": 22, "direction": 225}, {"distance": 21}),
        ({"t": "rect", "distance": 22, "direction": 315}, {"direction": 45}),
    ],
)
def test_each_shape_reaches_a_line_15_feet_away(shape, missing):
    assert why(table(ANN, ORC, templates=[cloud(y=350, **shape)])) == "smoke"
    assert why(table(ANN, ORC, templates=[cloud(y=350, **shape | missing)])) == "seen"


@pytest.mark.parametrize("value", ["heavy", "darkness"])
@pytest.mark.parametrize(("kind", "is_kept_in"), [({}, True), ({"door": 1, "ds": 1}, False), ({"move": 0}, False)])
def test_walls_keep_a_template_in(value, kind, is_kept_in):
    data = table(ANN, ORC, templates=[cloud(value, y=300, distance=20)], walls=room(300, 200, 700, 400, **kind))
    assert (why(data) == "seen") == is_kept_in


def test_smoke_that_pours_through_a_narrow_door_lies_across_a_line():
    for left in range(330, 660, 40):
        walls = [wall("west", -900, 100, left, 100), wall("east", left + 20, 100, 2000, 100)]
        assert why(table(ANN, ORC, templates=[cloud(y=500, distance=40)], walls=walls)) == "smoke", left


@pytest.mark.parametrize("value", ["heavy", "darkness"])
def test_a_floor_keeps_a_template_on_its_storey(value):
    deck = floor("deck", [rectangle(-900, -900, 2900, 1800)], 10)
    for walkers, fog in ((10, 0), (0, 10)):
        tokens = [doc | {"elevation": walkers} for doc in (ANN, ORC)]
        templates = [cloud(value, x=900, distance=20, elevation=fog)]
        assert why(table(*tokens, templates=templates)) != "seen"
        assert why(table(*tokens, templates=templates, regions=[deck])) == "seen"


def test_darkness_puts_out_the_light_in_it_and_behind_it():
    def light(*templates):
        data = table(ANN, ORC, templates=list(templates), lights=[lamp("lamp", 1050, 850, bright=60)])
        return measure(data | {"environment": {"darknessLevel": 1}})["light"]["level"]

    assert [light(), light(cloud("darkness", x=1050)), light(cloud("darkness", x=1050, y=450))] == [
        "bright",
        "dark",
        "dark",
    ]
