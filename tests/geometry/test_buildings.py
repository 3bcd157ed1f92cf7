"""Marks, creatures, floors and heights. Ann's centre is at (50, 50), and the orc's 10 cells east of it."""

import pytest

from tests.common import floor, lamp, loaded, measure, rectangle, scene, send, shade, tall, token, value, wall
from tests.geometry.test_cover import behind, down_to
from tests.test_findings import findings

FEET = {"distance": 5, "units": "ft"}


def marked(**marks):
    return {"dps-bridge": marks}


@pytest.mark.parametrize(
    ("more", "level", "seen"),
    [
        ({"flags": marked(cover="half")}, "half", True),
        ({"flags": marked(cover=" Half"), "sight": 0}, "half", True),
        ({"flags": marked(cover="total"), "sight": 0}, "total", True),
        ({"flags": marked(cover="none")}, "none", True),
        ({"flags": marked(cover="")}, "total", False),
        ({"flags": marked(cover="half"), "door": 1, "ds": 1}, "none", True),
        ({"flags": marked(cover="half") | tall(0, 0.1)}, "half", True),
        ({"flags": marked(cover="half") | tall(3, 6)}, "none", True),
    ],
)
@pytest.mark.parametrize("ruleset", ["twodsix", "d20"])
def test_a_marked_wall_gives_its_level_and_no_more(more, level, seen, ruleset):
    target = behind(down_to(500, **more), ruleset=ruleset)
    assert (target["cover"]["level"], target["sight"]["seen"], target["possible"]) == (level, seen, level != "total")
    assert (value(target, "cover") < 0) == (level == "half" or (level, ruleset) == ("total", "twodsix"))


def test_a_mark_counts_only_across_the_line_and_never_lowers_other_cover():
    assert behind(down_to(40, flags=marked(cover="half")))["cover"]["level"] == "none"
    crate = wall("crate", 700, -500, 700, 500, flags=marked(cover="partial"))
    assert behind(down_to(70), crate)["cover"]["level"] == "three-quarters"


def test_a_trench_covers_against_attackers_outside():
    def level(left):
        trench = {"_id": "r", "shapes": [rectangle(left, 0, 2000, 100)], "flags": marked(cover="three-quarters")}
        return behind(regions=[trench])["cover"]["level"]

    assert [level(left) for left in (900, 0, 1200, -1500)] == ["three-quarters", "none", "none", "none"]


@pytest.mark.parametrize("ruleset", ["twodsix", "dsa5", "d20", "none"])
def test_creatures_give_cover_under_any_ruleset(ruleset):
    def cover(options, **more):
        return behind(tokens=[token("ox", 5, **more)], ruleset=ruleset, options=options).get("cover", {})

    on = {"cover": True, "creatureCover": True}
    for options in (on, {"cover": False, "creatureCover": True}):
        assert (cover(options)["level"], cover(options)["creatures"]) == ("half", ["ox"])
    assert cover(on | {"creatureCoverLevel": "partial"})["level"] == "partial"
    assert cover({"cover": True})["level"] == ("half" if ruleset == "d20" else "none")
    assert (cover({"cover": False}), cover(on | {"creatureCover": False})["level"]) == ({}, "none")
    for gone in ({"hidden": True}, {"elevation": 5}, *({"statuses": [s]} for s in ("dead", "prone", "unconscious"))):
        assert (cover(on, **gone)["level"], cover(on, **gone)["creatures"]) == ("none", [])


def test_a_player_is_not_told_of_an_invisible_creature_in_the_way():
    others = [token("ox", 5), token("ghost", 6, statuses=["invisible"])]
    found = [behind(tokens=others, ruleset="d20", audience=audience) for audience in ("gm", "player")]
    assert [target["cover"]["creatures"] for target in found] == [["ghost", "ox"], ["ox"]]


def test_a_friend_in_the_line_of_fire_is_told_even_without_cover():
    def told(**more):
        return measure(scene(token("ann", disposition=1), token("orc", 10), token("bo", 5, **more))).get("friendInLine")

    assert [told(disposition=1), told(disposition=0), told(disposition=1, y=100)] == [True, None, None]


def test_the_corner_rule_and_the_share_never_disagree():
    target = behind(wall("own corner", 100, -500, 100, 100), ruleset="d20")
    assert target["cover"] == {"level": "none", "share": 0, "walls": [], "creatures": [], "corners": "clear"}
    assert target["sight"]["seen"]


@pytest.mark.parametrize("ruleset", ["none", "d20"])
def test_what_pokes_through_a_wall_is_no_part_of_a_token(ruleset):
    corridor = [wall(name, -100, y, 1200, y) for name, y in (("a", 15), ("b", 85))]
    assert behind(*corridor, ruleset=ruleset)["cover"]["level"] == "none"
    assert behind(wall("w", 1020, -500, 1020, 500), ruleset=ruleset)["cover"]["level"] == "total"


def test_wall_heights_default_eye_looks_over_a_fence():
    def share(**ann):
        data = scene(
            token("ann", **ann),
            token("orc", 10),
            grid=FEET,
            walls=[wall("fence", 150, -500, 150, 500, flags=tall(0, 3))],
        )
        return measure(data, options={"cover": True})["cover"]["share"]

    small = {"scaleX": 0.5, "scaleY": -0.5}
    assert [share(), share(texture=small), share(texture=small, flags={"wall-height": {"tokenHeight": 6}})] == [0, 1, 0]


def test_the_first_wall_with_a_height_changes_every_eye():
    engine = loaded(scene(token("ann"), token("orc", 10), grid=FEET))
    fence = wall("fence", 150, -500, 150, 500, flags=tall(0, 3))
    send(engine, {"type": "change", "scene": "s", "kind": "wall", "doc": fence})
    assert measure(engine, options={"cover": True})["cover"]["level"] == "none"


def tile(**more):
    return {"_id": "t", "x": 0, "y": 0, "width": 1200, "height": 200, "elevation": 3} | more


ROOF = {"restrictions": {"light": True}}


@pytest.mark.parametrize(
    ("doc", "foundry", "stops"),
    [
        (tile(), 13, False),
        (tile(**ROOF), 13, True),
        (tile(**ROOF, hidden=True), 13, False),
        (tile(**ROOF, rotation=90, y=300), 13, True),
        (tile(**ROOF, y=300), 13, False),
        (tile(**ROOF, x=600, y=100), 14, True),
        (tile(**ROOF, x=700, y=100, texture={"anchorX": 0, "anchorY": 0}), 14, False),
        (tile(flags={"levels": {"rangeTop": 6}}), 12, True),
        (tile(flags={"levels": {"rangeTop": 6, "noCollision": True}}), 12, False),
        (tile(elevation=None, overhead=True, flags={"levels": {"rangeBottom": 3}}), 11, True),
        (tile(elevation=None, overhead=True, roof=True), 11, True),
    ],
)
def test_roofs_and_floor_tiles_stop_light_and_sight(doc, foundry, stops):
    data = scene(token("ann", 5, light={"bright": 20}), token("orc", 6, elevation=6))
    whole, changed = (
        loaded(data | {"tiles": [doc]}, foundry=foundry),
        loaded(data | {"tiles": [tile(**ROOF)]}, foundry=foundry),
    )
    assert send(changed, {"type": "change", "scene": "s", "kind": "tile", "doc": doc}) is None
    from_its_log = loaded(whole.state()["scenes"][0]["scene"], foundry=foundry)
    for engine in (whole, changed, from_its_log):
        target = measure(engine)
        assert (target["light"]["source"], target["sight"]["why"]) == (
            ("none", "wall") if stops else ("bright", "light")
        )


def test_under_levels_the_ground_keeps_a_cellar_torch_in():
    data = scene(token("ann", 3), token("orc", 5), token("rat", 5, elevation=-3, light={"bright": 9}))
    with_levels = data | {"flags": {"levels": {"sceneLevels": [["-3", "0", "Cellar"]]}}}
    assert [measure(one)["light"]["source"] for one in (data, with_levels)] == ["bright", "none"]


@pytest.mark.parametrize("orc", [{"elevation": -3, "depth": 30}, {"elevation": -9}, {"elevation": 10}, {"depth": 30}])
def test_in_foundry_14_a_token_is_tested_inside_its_level(orc):
    levels = [
        {"_id": "hall", "elevation": {"bottom": 0, "top": 10}},
        {"_id": "up", "elevation": {"bottom": 10, "top": 20}},
    ]
    room = [rectangle(-500, -500, 2000, 1000)]
    regions = [shade("dusk", room, 0.5, elevation={"bottom": 0, "top": 10}), floor("a", room, 0), floor("b", room, 10)]
    data = scene(token("ann", level="hall"), token("orc", 5, level="hall", **orc), levels=levels, regions=regions)
    target = measure(data, foundry=14, options={"cover": True})
    assert (target["light"]["darkness"], target["sight"]["seen"], target["cover"]["level"]) == (0.5, True, "none")


def test_a_flyer_above_the_highest_level_stays_up_there():
    data = scene(token("ann"), token("orc", 1, elevation=60), levels=[{"_id": "all"}], lights=[lamp("l", 0, 0, 25)])
    assert measure(data, foundry=14)["light"]["source"] == "none"


def test_check_says_what_is_approximate_or_not_read():
    storeys = [wall("a", 0, 0, 500, 0, flags=tall(0, 3)), wall("b", 0, 0, 500, 0, flags=tall(3, 6))]
    assert findings(walls=storeys) == {"noFloors": 1}
    assert findings(walls=storeys, tiles=[tile(**ROOF), tile()]) == {"approximateTiles": 1}
    assert findings(tokens=[token("bat", 9, 9, detectionModes=[{"id": "echolocation"}])]) == {"unreadSenses": 1}
    without_sight = [{"id": "hearing"}, {"id": "detectMagic"}, {"id": "lightPerception", "range": 5}]
    assert findings(tokens=[token("bat", 9, 9, detectionModes=without_sight)]) == {}
