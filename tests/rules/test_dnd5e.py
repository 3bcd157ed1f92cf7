"""Each row of the SRD's table, on a map with cells of 5 ft. Ann attacks the orc."""

import pytest

from bridge.engine import Engine, HouseRules
from bridge.replay import account
from bridge.replay.names import TokenNames
from bridge.replay.player import Step
from bridge.rules.catalogue import house_rules
from tests.common import attack, lamp, loaded, measure, rate, reason, rectangle, scene, send, token, value, wall

BOW = {"kind": "ranged", "range": "20/60"}
SWORD = {"kind": "melee"}


def table(*others, at=(3, 0), ann=(), orc=(), darkness=0, grid=(), **more):
    tokens = token("ann", disposition=1, **dict(ann)), token("orc", *at, **dict(orc)), *others
    return scene(*tokens, darkness=darkness, grid={"distance": 5, "units": "ft", **dict(grid)}, **more)


def shot(data, weapon=BOW, **more):
    return measure(data, ruleset="dnd5e", weapon=weapon, **more)


def causes(target):
    return {modifier["kind"]: modifier["effect"] for modifier in target["modifiers"] if "effect" in modifier}


def marked(level):
    return [wall("crate", 200, -200, 200, 300, flags={"dps-bridge": {"cover": level}})]


def smoke(kind):
    return [{"_id": "fog", "shapes": [rectangle(150, -200, 100, 500)], "flags": {"dps-bridge": {"obscures": kind}}}]


MAGICAL_DARKNESS = [lamp("spell", 350, 50, 5, 5, {"negative": True})]


@pytest.mark.parametrize(
    ("cells", "band", "roll_type", "possible"),
    [
        (4, "normal", "Normal", True),
        (5, "long", "Disadvantage", True),
        (12, "long", "Disadvantage", True),
        (13, "out", "Disadvantage", False),
    ],
)
def test_normal_and_long_range(cells, band, roll_type, possible):
    target = shot(table(at=(cells, 0)))
    assert (target["band"], target["rollType"], target["possible"], target["total"]) == (band, roll_type, possible, 0)


@pytest.mark.parametrize("text", ["20", "20/20", "20/0", "20 ft.", "6 m", "4 squares"])
def test_a_single_range_has_no_long_range(text):
    assert [shot(table(at=(cells, 0)), {"range": text})["band"] for cells in (4, 5)] == ["normal", "out"]


def test_a_metric_map_has_one_and_a_half_metres_for_five_feet():
    maps = [table(at=(cells, 0), grid={"distance": 1.5, "units": "m"}) for cells in (4, 5)]
    assert [shot(data)["band"] for data in maps] == ["normal", "long"]


@pytest.mark.parametrize(
    ("weapon", "at", "orc", "possible"),
    [
        (SWORD, (1, 1), {}, True),
        (SWORD, (2, 0), {}, False),
        ({"reach": 10}, (2, 0), {}, True),
        ({"reach": 10}, (3, 0), {}, False),
        (SWORD, (1, 0), {"width": 4, "height": 4}, True),
        (SWORD, (1, 0), {"elevation": 10}, False),
        (SWORD | {"reach": ""}, (30, 0), {}, True),
    ],
)
def test_reach_goes_between_the_nearest_cells(weapon, at, orc, possible):
    target = shot(table(at=at, orc=orc), weapon)
    assert (target["possible"], target["rollType"]) == (possible, "Normal")


@pytest.mark.parametrize("diagonals", range(7))
def test_a_neighbour_is_within_reach_under_every_rule_for_diagonals(diagonals):
    assert shot(table(at=(1, 1)), SWORD, diagonals=diagonals)["possible"]
    assert causes(shot(table(at=(1, 1)), diagonals=diagonals)) == {"enemyNearby": "disadvantage"}


@pytest.mark.parametrize(
    ("goblin", "hinders"),
    [
        ({}, True),
        ({"statuses": ["prone"]}, True),
        ({"statuses": ["invisible"]}, True),
        ({"statuses": ["blind"], "senses": {"blindsight": 10}}, True),
        ({"y": 200}, False),
        ({"elevation": 15}, False),
        ({"disposition": 1}, False),
        ({"disposition": 0}, False),
        ({"hidden": True}, False),
        *(({"statuses": [status]}, False) for status in ("blind", "incapacitated", "unconscious", "dead")),
    ],
)
def test_an_enemy_within_five_feet_who_sees_the_shooter_and_can_act(goblin, hinders):
    assert causes(shot(table(token("goblin", 0, 1) | goblin))) == ({"enemyNearby": "disadvantage"} if hinders else {})


def test_an_enemy_behind_a_wall_or_beside_a_swordsman_is_no_hindrance():
    goblin = token("goblin", 0, 1)
    assert causes(shot(table(goblin, walls=[wall("w", -100, 100, 100, 100)]))) == {}
    assert causes(shot(table(goblin, at=(1, 0)), SWORD)) == {}


@pytest.mark.parametrize(
    ("level", "total", "possible"), [("half", -2, True), ("three-quarters", -5, True), ("total", 0, False)]
)
def test_cover(level, total, possible):
    target = shot(table(walls=marked(level)))
    assert (target["total"], target["possible"], target["rollType"]) == (total, possible, "Normal")


def test_a_creature_gives_half_cover_and_only_the_best_cover_counts():
    between = token("bob", 2, 0, disposition=1)
    assert [shot(table(between, walls=walls))["total"] for walls in ([], marked("half"), marked("three-quarters"))] == [
        -2,
        -2,
        -5,
    ]


def test_dim_light_and_light_smoke_change_nothing():
    for data in (table(darkness=0.5), table(regions=smoke("light"))):
        target = shot(data)
        assert (reason(target, "light")["level"], target["total"], causes(target)) == ("dim", 0, {})


@pytest.mark.parametrize(
    ("lit", "roll_type", "expected"),
    [
        (50, "Disadvantage", {"unseenTarget": "disadvantage"}),
        (350, "Advantage", {"unseenAttacker": "advantage"}),
        (900, "Normal", {"unseenTarget": "disadvantage", "unseenAttacker": "advantage"}),
    ],
)
def test_an_unseen_target_and_an_unseen_attacker(lit, roll_type, expected):
    target = shot(table(darkness=1, lights=[lamp("torch", lit, 50, 5)]))
    assert (target["rollType"], causes(target)) == (roll_type, expected)
    assert target["sight"]["seenBack"] == ("unseenAttacker" not in expected)


def test_one_advantage_cancels_any_number_of_disadvantages():
    target = shot(table(at=(6, 0), darkness=1))
    assert (len(causes(target)), target["rollType"]) == (3, "Normal")


def test_darkvision_makes_dim_bright_and_dark_dim_within_its_range():
    found = [shot(table(darkness=darkness), actor={"darkvision": 15}) for darkness in (0.5, 1)]
    assert [(reason(target, "light")["level"], target["sight"]["seen"]) for target in found] == [
        ("bright", True),
        ("dim", True),
    ]
    assert found[1]["rollType"] == "Advantage"
    assert not shot(table(darkness=1), actor={"darkvision": 10})["sight"]["seen"]


@pytest.mark.parametrize(
    ("orc", "sees"),
    [
        ({"senses": {"darkvision": 15}}, True),
        ({"senses": {"darkvision": 10}}, False),
        ({"sight": {"visionMode": "darkvision", "range": 60}}, True),
        ({"detectionModes": [{"id": "blindsight", "range": 30}]}, True),
        ({"senses": {"feats": ["devils-sight"]}}, True),
    ],
)
def test_the_target_looks_back_with_its_own_senses(orc, sees):
    assert shot(table(darkness=1, orc=orc))["sight"]["seenBack"] is sees


HIDINGS = {
    "night": {"darkness": 1},
    "spell": {"lights": MAGICAL_DARKNESS},
    "invisible": {"orc": {"statuses": ["invisible"]}},
    "invisible in a spell": {"orc": {"statuses": ["invisible"]}, "lights": MAGICAL_DARKNESS},
    "fog": {"regions": smoke("heavy")},
    "fog and a spell": {"regions": smoke("heavy"), "lights": MAGICAL_DARKNESS},
    "blind": {"ann": {"statuses": ["blind"]}},
    "wall": {"walls": marked("total")},
}


@pytest.mark.parametrize(
    ("actor", "sees_through"),
    [
        ({"darkvision": 15}, {"night"}),
        ({"feats": "Devil's Sight"}, {"night", "spell"}),
        ({"truesight": 15}, {"night", "spell", "invisible", "invisible in a spell"}),
        ({"blindsight": 15}, set(HIDINGS) - {"wall"}),
        ({"blindsight": 10, "truesight": 10}, set()),
    ],
)
def test_what_each_sense_sees_through(actor, sees_through):
    seen = {name for name, hiding in HIDINGS.items() if shot(table(**hiding), actor=actor)["sight"]["seen"]}
    assert seen == sees_through


def test_a_one_way_wall_hides_the_attacker_but_a_low_one_or_a_corner_does_not():
    assert shot(table(walls=[wall("w", 200, -200, 200, 300, dir=1)]))["rollType"] == "Advantage"
    low = wall("w", 100, -200, 100, 300, flags={"wall-height": {"bottom": 0, "top": 3}})
    corner = wall("w", 290, 40, 290, 300)
    assert [shot(table(walls=[one]))["sight"]["seenBack"] for one in (low, corner)] == [True, True]


@pytest.mark.parametrize(
    ("edition", "feat", "weapon", "left"),
    [
        (2014, "Sharpshooter", {}, {"enemyNearby"}),
        (2014, "sharpshooter", {"thrown": True}, {"enemyNearby"}),
        (2014, "sharpshooter", {"spell": True}, {"range", "cover", "enemyNearby"}),
        (2024, "sharpshooter", {}, set()),
        (2024, "sharpshooter", {"thrown": True}, {"range", "cover", "enemyNearby"}),
        (2014, "crossbow-expert", {}, {"range", "cover"}),
        (2024, "crossbow-expert", {}, {"range", "cover", "enemyNearby"}),
        (2024, "crossbow-expert", {"crossbow": True}, {"range", "cover"}),
        (2014, "spell-sniper", {"spell": True}, {"enemyNearby"}),
        (2024, "spell-sniper", {"spell": True}, set()),
    ],
)
def test_feats(edition, feat, weapon, left):
    data = table(token("goblin", 0, 1), at=(6, 0), walls=marked("half"))
    target = shot(data, BOW | weapon, actor={"feats": [feat]}, options={"edition": edition})
    assert ({*causes(target), *(["cover"] if value(target, "cover") else [])}, target["warnings"]) == (left, [])


@pytest.mark.parametrize(("edition", "given", "limit"), [(2014, 30, 60), (2024, 30, 90), (2014, 5, 5), (2024, 5, 5)])
def test_spell_sniper_lengthens_a_spell_but_not_a_touch(edition, given, limit):
    asked = {"actor": {"feats": "spellSniper"}, "options": {"edition": edition}}
    target = rate("dnd5e", 5, "ft", weapon={"kind": "melee", "spell": True, "reach": given}, **asked)
    assert reason(target, "range")["upTo"] == limit


def test_spell_sniper_leaves_a_spell_attack_alone_that_is_no_spell():
    ring = {"kind": "ranged", "spell": True, "cast": False, "range": 60}
    target = rate("dnd5e", 5, "ft", weapon=ring, actor={"feats": "spellSniper"})
    assert reason(target, "range")["upTo"] == 60


def test_a_typed_distance_and_an_unknown_feat():
    target = rate("dnd5e", 30, "ft", weapon=BOW, light={"darkness": 1}, actor={"blindsight": 30, "feats": "Lucky"})
    assert (causes(target), target["warnings"]) == ({"range": "disadvantage"}, ["unknownFeat"])


def test_house_rules_change_the_table():
    ours = house_rules("ours", {"extends": "dnd5e", "rollType": {"unseenAttacker": "normal"}, "cover": {"half": -3}})
    data = table(darkness=1, walls=marked("half"))
    target = measure(data, house=HouseRules({"ours": ours}), ruleset="ours", weapon=BOW, actor={"heat": 30})
    assert (target["rollType"], target["total"]) == ("Disadvantage", -4)


def test_a_rule_file_of_the_same_name_goes_on_as_it_did():
    engine = Engine(HouseRules({"dnd5e": house_rules("dnd5e", {"bands": {"far": {"modifier": -7}}})}))
    assert engine.ask({"type": "rate", "ruleset": "dnd5e", "distance": 1})["targets"][0]["total"] == -7
    listed = [ruleset for ruleset in engine.ask({"type": "rulesets"})["rulesets"] if ruleset["name"] == "dnd5e"]
    assert [ruleset["extends"] for ruleset in listed] == [None]


def test_only_a_gm_learns_who_the_enemy_is_and_a_players_drag_does_not_find_an_unseen_one():
    engine = loaded(table(token("goblin", 0, 1, statuses=["invisible", "prone"])))
    asked = attack(ruleset="dnd5e", weapon=BOW)
    step = Step.asked(engine, asked, engine.handle(asked), TokenNames.of_scene(engine.geometry_of("s").scene))
    lines = {line.kind: line.reason for line in account.target_accounts(step)[0].lines}
    assert lines["enemyNearby"] == "an enemy beside the attacker sees it (Goblin)"
    (told,) = send(engine, asked | {"audience": "player", "drawn": "all"})["targets"]
    assert reason(told, "enemyNearby") == {"enemyNearby": True}
    assert causes(send(engine, asked | {"audience": "player"})["targets"][0]) == {
        "concealedDisadvantage": "disadvantage"
    }
    dragged = asked | {"from": {"_id": "ann", "x": 100}}
    assert [causes(send(engine, dragged | {"audience": who})["targets"][0]) for who in ("gm", "player")] == [
        {"enemyNearby": "disadvantage"},
        {},
    ]
