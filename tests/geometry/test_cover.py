"""Ann's centre is at (50, 50) and the orc's at (1050, 50): half way, the orc is seen between y = 25 and 75."""

import pytest

from tests.common import floor, measure, rectangle, scene, tall, token, value, wall


def behind(*walls, orc=(), tokens=(), **more):
    request = {key: more.pop(key) for key in ("ruleset", "weapon", "audience", "actor", "options") if key in more}
    data = scene(token("ann"), token("orc", 10) | dict(orc), *tokens, walls=list(walls), darkness=0, **more)
    return measure(data, **{"options": {"cover": True}} | request)


def down_to(y, name="w", **more):
    return wall(name, 550, -500, 550, y, **more)


@pytest.mark.parametrize(
    ("y", "level", "share"),
    [
        (25, "none", 0),
        (30, "partial", 0.1),
        (50, "half", 0.5),
        (62.5, "three-quarters", 0.75),
        (74, "three-quarters", 0.98),
        (75, "total", 1),
    ],
)
def test_levels_by_share(y, level, share):
    assert behind(down_to(y))["cover"] == {"level": level, "share": share, "walls": ["w"] if share else []}


@pytest.mark.parametrize(
    ("walls", "share", "blamed"),
    [
        ([down_to(45), wall("b", 550, 55, 550, 500)], 0.8, ["b", "w"]),
        ([down_to(50), wall("b", 550, 50, 550, 500)], 1, ["b", "w"]),
        ([down_to(500), wall("farther", 700, -500, 700, 500)], 1, ["w"]),
        ([wall("a", 0, 0, 1200, 0), wall("b", 0, 100, 1200, 100), wall("back", 1100, 0, 1100, 100)], 0, []),
        ([down_to(500, sight=0)], 0, []),
        ([down_to(500, door=1, ds=1)], 0, []),
        ([down_to(500, dir=1)], 0, []),
        ([down_to(500, sight=10)], 0, []),
        ([down_to(500, sight=10), wall("b", 600, 50, 600, 500, sight=10)], 0.5, ["b", "w"]),
        ([down_to(500, flags=tall(0, 0.5))], 0.11, ["w"]),  # from an eye at 0.89, halfway to the target
        ([down_to(500, flags=tall(3, 6))], 0, []),
        ([down_to(50, flags=tall(0, 0.5))], 0.055, ["w"]),
    ],
)
def test_kinds_of_wall(walls, share, blamed):
    cover = behind(*walls)["cover"]
    assert (cover["share"], cover["walls"]) == (share, blamed)


def test_a_floor_is_cover_for_whoever_is_above_it():
    ceiling = floor("f", [rectangle(-500, -500, 2000, 1000)], 3)
    assert behind(regions=[ceiling], orc={"elevation": 3})["cover"]["level"] == "total"
    assert behind(regions=[ceiling, floor("ground", ceiling["shapes"], 0)])["cover"]["level"] == "none"


def test_a_wall_that_hides_nothing_does_not_change_what_a_floor_hides():
    ledge = floor("ledge", [{"type": "polygon", "points": [700, -90, 1100, 310, 1300, 310, 1300, -90]}], 2.8)
    hedges = [[], *([down_to(y, sight=10)] for y in range(26, 75, 3))]
    [share] = {behind(*walls, regions=[ledge], orc={"elevation": 3})["cover"]["share"] for walls in hedges}
    assert 0.1 < share < 0.9


def test_cover_is_off_by_default_and_changes_the_roll_when_on():
    for ruleset in ("twodsix", "dsa5"):
        target = behind(down_to(500), ruleset=ruleset, options={})
        assert ("cover" in target, target["possible"]) == (False, True)
        assert behind(down_to(500), ruleset=ruleset)["possible"] is False
    assert [value(behind(down_to(y), ruleset="twodsix"), "cover") for y in (30, 50, 70, 500)] == [0, -1, -2, -4]
    assert behind(down_to(70), ruleset="dsa5")["total"] == 0
    assert "walls" not in str(behind(down_to(70), audience="player"))


@pytest.mark.parametrize(
    ("walls", "more", "corners", "modifier"),
    [
        ([], {}, "clear", 0),
        ([wall("a", 0, 0, 1200, 0), wall("b", 0, 100, 1200, 100)], {}, "clear", 0),
        ([wall("w", 1000, -500, 1000, 50)], {}, "obstacle", -4),
        ([wall("w", 1000, -500, 1000, 50)], {"options": {"improvedCover": True}}, "obstacle", -8),
        ([wall("own corner", 100, -500, 100, 100)], {}, "clear", 0),
        ([wall("a", 100, -500, 100, 100), wall("b", 100, 100, 100, 500)], {}, "blocked", 0),
        ([], {"tokens": [token("ox", 5)]}, "creature", -4),
        (
            [],
            {"tokens": [token("ox", 5, hidden=True), token("aside", 5, 1), token("bird", 6, elevation=9)]},
            "clear",
            0,
        ),
        ([wall("low", 900, -500, 900, 500, flags=tall(0, 0.4))], {}, "obstacle", -4),
        ([wall("low", 200, -500, 200, 500, flags=tall(0, 0.4))], {}, "clear", 0),
        (
            [wall("low", 700, -500, 700, 500, flags=tall(0, 2))],
            {"grid": {"distance": 10, "units": "ft"}},
            "obstacle",
            -4,
        ),
        ([wall("low", 650, -500, 650, 500, flags=tall(0, 2))], {"grid": {"distance": 10, "units": "ft"}}, "clear", 0),
    ],
)
def test_d20s_corner_rule(walls, more, corners, modifier):
    target = behind(*walls, ruleset="d20", **{"options": {}} | more)
    assert (target["cover"]["corners"], value(target, "cover"), target["possible"]) == (
        corners,
        modifier,
        corners != "blocked",
    )


@pytest.mark.parametrize("ruleset", ["twodsix", "dsa5", "d20", "dnd5e", "mgt2e"])
@pytest.mark.parametrize("creatures", [False, True])
def test_marked_cover_makes_marks_count_and_nothing_else(ruleset, creatures):
    def shot(options, **more):
        data = scene(token("ann"), token("orc", 10), darkness=0, **more)
        return measure(data, ruleset=ruleset, options={"cover": False, "creatureCover": creatures} | options)

    mark = {"flags": {"dps-bridge": {"cover": "half"}}}
    crate, trench = wall("w", 550, -500, 550, 500, **mark), {"_id": "r", "shapes": [rectangle(900, 0, 300, 99)]} | mark
    for marked in ({"walls": [crate]}, {"regions": [trench]}):
        assert shot({"markedCover": True}, **marked) == shot({"cover": True}, **marked) != shot({}, **marked)
    for unmarked in ([], [wall("w", 550, -500, 550, 60)], [wall("w", 550, -500, 550, 500)]):
        assert shot({"markedCover": True}, walls=unmarked) == shot({}, walls=unmarked)
