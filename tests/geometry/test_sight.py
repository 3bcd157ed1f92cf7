"""Ann's centre is at (50, 50), and the orc's 10 m east of it. Half way is x = 550."""

import pytest

from tests.common import lamp, loaded, measure, rate, reason, rectangle, scene, token, value, wall
from tests.test_results import house

BULKHEAD = wall("bulkhead", 550, -500, 550, 500)
GOGGLES = {"sight": {"range": 20, "visionMode": "lightAmplification"}}
INVISIBLE, BLIND = {"statuses": ["invisible"]}, {"statuses": ["blind"]}
BURROWING, ETHEREAL = {"statuses": ["burrowing"]}, {"statuses": ["ethereal"]}
WINDOW = BULKHEAD | {"sight": 30, "light": 30, "threshold": {"sight": 99, "light": 99}}
MODES = ("seeInvisibility", "senseInvisibility", "feelTremor", "seeAll", "senseAll", "blindsight")


def gloom(x, **config):
    return lamp("gloom", x, 50, dim=1.5, config={"negative": True} | config)


def smoke(kind, **more):
    return {"_id": kind, "shapes": [rectangle(400, -100, 200, 300)], "flags": {"dps-bridge": {"obscures": kind}}} | more


def modes(name, reach=None, **more):
    return {"detectionModes": [{"id": name, "enabled": True, "range": reach} | more]}


def look(ann=(), orc=(), darkness=0, request=(), **more):
    return measure(
        scene(token("ann") | dict(ann), token("orc", 10) | dict(orc), darkness=darkness, **more), **dict(request)
    )


@pytest.mark.parametrize(
    ("given", "why", "twodsix", "vision", "miss_chance"),
    [
        ({}, "light", 0, 0, 0),
        ({"darkness": 0.5}, "light", -1, 1, 20),
        ({"darkness": 0.9}, "unlit", -2, 3, 50),
        ({"darkness": 0.9, "ann": GOGGLES}, "nightVision", 0, 3, 0),
        ({"darkness": 0.5, "ann": GOGGLES}, "light", 0, 1, 0),
        ({"darkness": 0.9, "ann": {"sight": {"range": 9, "visionMode": "darkvision"}}}, "unlit", -2, 3, 50),
        ({"darkness": 0.9, "ann": {"sight": {"range": None, "visionMode": "monochromatic"}}}, "nightVision", 0, 3, 0),
        ({"darkness": 0.9, "ann": {"sight": {"range": 99}} | modes("basicSight", 99)}, "unlit", -2, 3, 50),
        ({"ann": BLIND, "walls": [BULKHEAD]}, "blind", -2, 4, 50),
        ({"darkness": 0.5, "walls": [BULKHEAD], "orc": INVISIBLE}, "wall", -1, 1, 20),
        *(({"ann": GOGGLES, "lights": [gloom(x)]}, "darkness", -2, 4, 50) for x in (50, 550, 1050)),
        ({"lights": [gloom(1500)]}, "light", 0, 0, 0),
        ({"lights": [gloom(550), lamp("day", 550, 50, 9, config={"priority": 1})]}, "light", 0, 0, 0),
        ({"ann": GOGGLES, "regions": [smoke("heavy"), smoke("light")]}, "smoke", -2, 4, 50),
        ({"regions": [smoke("light")]}, "light", -1, 1, 20),
        ({"darkness": 0.8, "ann": GOGGLES, "regions": [smoke("light")]}, "nightVision", -1, 3, 20),
        ({"regions": [smoke("heavy", elevation={"bottom": 2})]}, "light", 0, 0, 0),
        ({"regions": [smoke("heavy", hidden=True)]}, "light", 0, 0, 0),
        ({"orc": INVISIBLE, "ann": GOGGLES}, "invisible", -2, 4, 50),
        ({"orc": {"delta": {"effects": [{"statuses": ["invisible"], "disabled": True}]}}}, "light", 0, 0, 0),
        ({"orc": INVISIBLE, "ann": modes("seeInvisibility")}, "detection", 0, 0, 0),
        ({"darkness": 0.5, "orc": INVISIBLE, "ann": modes("seeInvisibility")}, "detection", -1, 1, 20),
        ({"darkness": 0.9, "orc": INVISIBLE, "ann": modes("seeInvisibility")}, "unlit", -2, 3, 50),
        ({"darkness": 0.9, "orc": INVISIBLE, "ann": GOGGLES | modes("seeInvisibility")}, "detection", 0, 3, 0),
        ({"darkness": 1, "ann": modes("seeAll")}, "detection", 0, 0, 0),
        ({"ann": modes("lightPerception", 9)}, "tooFar", -2, 4, 50),
        ({"ann": modes("lightPerception", 10)}, "light", 0, 0, 0),
        ({"ann": modes("lightPerception", enabled=False)}, "tooFar", -2, 4, 50),
        ({"ann": {"detectionModes": {"lightPerception": {"range": 0}}, "sight": {"range": 10}}}, "light", 0, 0, 0),
        ({"darkness": 0.9, "ann": GOGGLES | modes("basicSight", 9)}, "unlit", -2, 3, 50),
        ({"darkness": 0.9, "ann": GOGGLES | modes("basicSight", enabled=False)}, "unlit", -2, 3, 50),
        ({"darkness": 0.9, "ann": GOGGLES | {"detectionModes": {"basicSight": {}}}}, "nightVision", 0, 3, 0),
        ({"orc": BURROWING}, "burrow", -2, 4, 50),
        ({"ann": BURROWING}, "burrow", -2, 4, 50),
        ({"orc": ETHEREAL}, "ethereal", -2, 4, 50),
        ({"ann": ETHEREAL, "orc": ETHEREAL}, "light", 0, 0, 0),
        ({"ann": {"delta": {"effects": [{"statuses": ["blinded"]}]}}}, "blind", -2, 4, 50),
    ],
)
def test_each_cause_under_each_ruleset(given, why, twodsix, vision, miss_chance):
    found = {name: look(**given, request={"ruleset": name}) for name in ("twodsix", "dsa5", "d20")}
    sight = {"seen": why in ("detection", "light", "nightVision"), "why": why}
    assert [target["sight"] for target in found.values()] == [sight] * 3
    rated = value(found["twodsix"], "light"), found["dsa5"]["vision"], found["d20"]["missChance"]
    assert rated == (twodsix, vision, miss_chance)
    assert found["twodsix"]["possible"]


@pytest.mark.parametrize(
    ("given", "finders"),
    [
        ({"darkness": 1}, {"feelTremor", "seeAll", "senseAll", "blindsight"}),
        ({"darkness": 1, "orc": {"elevation": 3}}, {"feelTremor", "seeAll", "senseAll", "blindsight"}),
        *(
            ({"darkness": 1, "orc": {"statuses": [status]}}, {"seeAll", "senseAll", "blindsight"})
            for status in ("fly", "flying", "hover", "hovering")
        ),
        ({"darkness": 1, "walls": [WINDOW]}, {"feelTremor", "seeAll", "senseAll"}),
        ({"darkness": 1, "walls": [WINDOW | {"door": 1, "ds": 1}]}, {"feelTremor", "seeAll", "senseAll", "blindsight"}),
        ({"orc": INVISIBLE}, set(MODES)),
        ({"orc": INVISIBLE, "walls": [BULKHEAD]}, {"senseInvisibility", "feelTremor", "senseAll"}),
        ({"orc": INVISIBLE, "ann": BLIND}, {"senseInvisibility", "feelTremor", "senseAll", "blindsight"}),
        ({"orc": BURROWING}, {"feelTremor"}),
        ({"ann": BURROWING}, {"feelTremor", "senseAll"}),
        ({"orc": ETHEREAL}, {"seeInvisibility", "senseInvisibility", "seeAll", "senseAll"}),
        ({"lights": [gloom(1050)]}, {"feelTremor", "seeAll", "senseAll", "blindsight"}),
        ({}, set()),
    ],
)
def test_what_each_detection_mode_finds(given, finders):
    def detects(senses):
        return look(**given | {"ann": given.get("ann", {}) | senses})["sight"]["why"] == "detection"

    for name in (*MODES, "another module's"):
        assert detects(modes(name)) == detects({"detectionModes": {name: {"range": 11}}}) == (name in finders), name
        assert not detects(modes(name, 9))
        assert not detects(modes(name, enabled=False))


@pytest.mark.parametrize(
    ("actor", "given", "why"),
    [
        ({}, {"orc": INVISIBLE, "ann": modes("feelTremor")}, "invisible"),
        ({}, {"orc": BURROWING, "ann": modes("feelTremor")}, "burrow"),
        ({"blindsight": 60}, {"orc": INVISIBLE}, "detection"),
        ({"blindsight": 60}, {"orc": INVISIBLE, "walls": [WINDOW]}, "invisible"),
        ({"blindsight": 60}, {"orc": ETHEREAL}, "ethereal"),
        ({"truesight": 60}, {"orc": ETHEREAL, "darkness": 1, "walls": [WINDOW]}, "detection"),
        ({"truesight": 60}, {"orc": BURROWING}, "burrow"),
        ({"feats": "devils-sight"}, {"orc": INVISIBLE, "darkness": 1}, "invisible"),
        ({"feats": "devils-sight"}, {"orc": INVISIBLE, "darkness": 1, "ann": modes("seeInvisibility")}, "detection"),
    ],
)
def test_the_senses_of_the_fifth_edition(actor, given, why):
    target = look(**given, request={"ruleset": "dnd5e", "actor": actor, "weapon": {"range": "80/320"}})
    assert target["sight"]["why"] == why
    assert any(modifier["kind"] == "unseenTarget" for modifier in target["modifiers"]) == (why != "detection")


@pytest.mark.parametrize(
    ("actor", "given", "vision", "sight"),
    [
        ({"darksight": 2}, {"darkness": 0.9}, 0, (True, "nightVision")),
        ({"darksight": 1}, {"darkness": 0.9}, 2, (True, "nightVision")),
        ({"darksight": 2}, {"darkness": 1}, 4, (False, "unlit")),
        ({"darksight": 2, "maxLevel": 4}, {"darkness": 1}, 0, (True, "nightVision")),
        ({"darksight": 2, "maxLevel": 4}, {"orc": INVISIBLE}, 4, (False, "invisible")),
        ({}, {"darkness": 1, "ann": GOGGLES}, 4, (False, "unlit")),
    ],
)
def test_under_dsa5_the_target_is_seen_and_named_as_the_view_says(actor, given, vision, sight):
    named = given | {"orc": given.get("orc", {}) | {"displayName": 50}}
    target = look(**named, request={"ruleset": "dsa5", "actor": actor})
    assert (target["vision"], tuple(target["sight"].values()), target["nameIsPublic"]) == (vision, sight, sight[0])


@pytest.mark.parametrize("status", [BURROWING, ETHEREAL])
def test_the_burrowing_and_the_ethereal_give_no_cover_and_hinder_nobody(status):
    def attack_past(between):
        data = scene(token("ann", disposition=1), token("orc", 10), token("worm", 1) | between, darkness=0)
        target = measure(data, ruleset="dnd5e", weapon={"range": "80/320"})
        return target["cover"]["level"], target["rollType"]

    assert (attack_past({}), attack_past(status)) == (("half", "Disadvantage"), ("none", "Normal"))


def test_a_burrowing_tokens_light_does_not_shine():
    torch = {"light": {"bright": 3}}
    assert [look(orc=torch | more, darkness=1)["light"]["level"] for more in ({}, BURROWING)] == ["bright", "dark"]


@pytest.mark.parametrize("mode", [modes("lightPerception", 9), modes("basicSight", enabled=False)])
def test_a_limited_mode_survives_the_log(mode):
    logged = loaded(scene(token("ann") | GOGGLES | mode)).geometry_of("s").scene.message()
    assert logged["scene"]["tokens"][0]["detectionModes"]
    assert loaded(logged["scene"]).geometry_of("s").scene.message() == logged


def test_light_stays_what_falls_on_the_target_and_the_gm_learns_what_hides_it():
    target = look(regions=[smoke("heavy")])
    assert (target["light"]["level"], reason(target, "light")["level"]) == ("bright", "dark")
    assert reason(target, "light")["hiddenBy"] == {"by": "smoke", "region": "heavy"}
    assert "heavy" not in str(look(regions=[smoke("heavy")], request={"audience": "player"}))


def test_smoke_with_a_clear_lane_through_it():
    lane = rectangle(300, 40, 400, 20, hole=True)
    assert look(regions=[smoke("heavy", shapes=[rectangle(400, -100, 200, 300), lane])])["sight"]["seen"]


def test_a_large_target_is_seen_by_any_of_its_cells():
    giant = {"width": 3, "height": 3, "y": -100}
    assert look(orc=giant, darkness=1, lights=[lamp("l", 1250, 150, 0.4)])["sight"]["why"] == "light"
    assert look(orc=giant, regions=[smoke("heavy", shapes=[rectangle(900, 0, 50, 100)])])["sight"]["why"] == "light"
    assert look(orc=giant, walls=[wall("w", 1080, -500, 1080, 500)])["sight"]["why"] == "wall"


def test_a_target_whose_edge_shows_is_seen():
    for cover in (False, True):
        assert look(walls=[wall("w", 550, -500, 550, 70)], request={"options": {"cover": cover}})["sight"]["seen"]


def test_house_rules_change_night_vision_and_smoke():
    def total(text, **given):
        return look(**given, request={"ruleset": "ours", "house": house(text)})["total"]

    assert total('extends = "twodsix"\nsight.nightVision = "dim"', ann=GOGGLES, darkness=1) == -1
    assert total('extends = "twodsix"\nsight.heavySmoke = "dim"', regions=[smoke("heavy")]) == -1
    assert total('light.dark = -5\nsight.lightSmoke = "dark"', regions=[smoke("light")]) == -5
    assert total("light.dark = -5", ann=GOGGLES, darkness=1) == 0
    assert total('extends = "dsa5"\nsight.nightVision = "bright"', ann=GOGGLES, darkness=0.9) == 0
    assert total('extends = "dsa5"\nsmokeLevels = 2', regions=[smoke("light")]) == -4


def test_darkvision_without_a_map():
    dark, gloomy = ({"darkness": 1, "source": source} for source in ("none", "darkness"))
    whys = [
        rate("twodsix", far, light=light, actor={"darkvision": 60})["sight"]["why"]
        for far, light in ((18, dark), (19, dark), (1, gloomy))
    ]
    assert whys == ["nightVision", "unlit", "darkness"]
