"""The fifth edition's conditions, row by row. Cells are 5 ft, and all is in daylight."""

import pytest

from bridge.engine import HouseRules
from bridge.rules.catalogue import house_rules
from tests.common import measure, rate, reason, scene, token, wall

EDITIONS = pytest.mark.parametrize("edition", ["2014", "2024"])
BOW, SWORD, GLAIVE = {"range": "80/320"}, {"kind": "melee"}, {"kind": "melee", "reach": "10"}
UP, DOWN, PLAIN = "Advantage", "Disadvantage", "Normal"


def attack(weapon, column, ann=(), orc=(), others=(), walls=(), actor=(), target=(), house=None, **options):
    tokens = token("ann", disposition=1, statuses=ann), token("orc", column, statuses=orc, **dict(target)), *others
    data = scene(*tokens, darkness=0, grid={"distance": 5, "units": "ft"}, walls=walls)
    ruleset = "ours" if house else "dnd5e"
    house = house and HouseRules({"ours": house_rules("ours", {"extends": "dnd5e"} | house)})
    options = {"conditions": True} | options
    return measure(data, house=house, ruleset=ruleset, weapon=weapon, actor=dict(actor), options=options)


def causes(target):
    return {one["kind"]: one["effect"] for one in target["modifiers"] if "effect" in one}


@EDITIONS
@pytest.mark.parametrize(
    ("status", "own", "near", "far"),
    [
        ("prone", DOWN, UP, DOWN),
        ("restrained", DOWN, UP, UP),
        ("paralyzed", None, UP, UP),
        ("unconscious", None, UP, PLAIN),
        ("stunned", None, UP, UP),
        ("petrified", None, UP, UP),
        ("incapacitated", None, PLAIN, PLAIN),
        ("poisoned", DOWN, PLAIN, PLAIN),
        ("frightened", DOWN, PLAIN, PLAIN),
        ("blinded", DOWN, UP, UP),
        ("invisible", UP, DOWN, DOWN),
        ("hiding", UP, DOWN, DOWN),
        ("dodging", PLAIN, DOWN, DOWN),
    ],
)
def test_each_status_on_either_side(edition, status, own, near, far):
    by_the_bearer = attack(BOW, 6, ann=[status], edition=edition)
    assert (by_the_bearer["rollType"] if by_the_bearer["possible"] else None) == own
    close_by, further = (attack(*how, orc=[status], edition=edition) for how in ((SWORD, 1), (BOW, 6)))
    assert (close_by["rollType"], further["rollType"]) == (near, far)
    assert (close_by.get("critical"), further.get("critical")) == (status in ("paralyzed", "unconscious") or None, None)


@pytest.mark.parametrize("status", ["prone", "restrained", "stunned", "paralyzed", "poisoned", "hiding", "dodging"])
def test_without_the_option_no_status_counts(status):
    plain = attack(BOW, 1, conditions=False)
    assert attack(BOW, 1, ann=[status], orc=[status], conditions=False) == plain


def test_prone_goes_by_the_distance_and_not_by_the_weapon():
    assert causes(attack(GLAIVE, 2, orc=["prone"])) == {"targetProne": "disadvantage"}
    assert causes(attack(BOW, 1, orc=["prone"])) == {"targetProne": "advantage", "enemyNearby": "disadvantage"}
    assert attack(SWORD, 1, orc=["prone"], target={"y": 100}, distance="euclidean")["rollType"] == UP


def test_a_critical_hit_goes_by_the_distance_too():
    assert attack(BOW, 1, orc=["paralyzed"])["critical"] is True
    assert "critical" not in attack(GLAIVE, 2, orc=["paralyzed"])


@pytest.mark.parametrize("status", ["stunned", "paralyzed", "petrified"])
def test_an_enemy_who_cannot_act_does_not_hinder_a_shot(status):
    beside = [token("imp", 0, 1, statuses=[status])]
    assert [attack(BOW, 6, others=beside, conditions=on)["rollType"] for on in (False, True)] == [DOWN, PLAIN]


def test_immunities():
    assert attack(BOW, 6, orc=["restrained"], target={"immunities": ["restrained"]})["rollType"] == PLAIN
    assert attack(BOW, 6, orc=["unconscious"], target={"immunities": ["prone"]})["rollType"] == UP


def test_one_cause_is_named_for_an_attacker_who_cannot_act():
    result = attack(SWORD, 1, ann=["incapacitated", "stunned"])
    assert [one["kind"] for one in result["modifiers"] if one["reason"].get("prevents")] == ["attackerStunned"]


@pytest.mark.parametrize("lost_by", ["incapacitated", "grappled", "restrained", "blind"])
def test_dodging_needs_sight_and_speed(lost_by):
    assert "targetDodging" not in causes(attack(BOW, 6, orc=["dodging", lost_by]))


def test_an_unseen_attacker_is_not_dodged():
    assert causes(attack(BOW, 6, ann=["invisible"], orc=["dodging"])) == {"unseenAttacker": "advantage"}


@pytest.mark.parametrize("status", ["invisible", "hiding"])
@pytest.mark.parametrize("sense", ["truesight", "blindsight"])
def test_only_2024_has_an_exception_for_one_who_sees_the_invisible(status, sense):
    for edition, expected in (("2014", [DOWN, UP]), ("2024", [PLAIN, PLAIN])):
        against = attack(BOW, 6, orc=[status], actor={sense: 60}, edition=edition)
        by = attack(BOW, 6, ann=[status], target={"senses": {sense: 60}}, edition=edition)
        assert [against["rollType"], by["rollType"]] == expected


def test_what_the_map_cannot_know_is_said():
    assert reason(attack(BOW, 6, ann=["frightened"]), "attackerFrightened")["remark"] == "ifFearInSight"
    held = attack(BOW, 6, ann=["grappled"], edition="2024")
    assert (held["rollType"], reason(held, "attackerGrappled")["remark"]) == (DOWN, "unlessGrappler")
    assert attack(BOW, 6, ann=["grappled"], edition="2014")["rollType"] == PLAIN


@pytest.mark.parametrize(("weapon", "column", "target"), [(SWORD, 1, {}), (BOW, 3, {"reach": 15})])
def test_against_the_likely_grappler_disadvantage_is_only_offered(weapon, column, target):
    result = attack(weapon, column, ann=["grappled"], target=target, edition="2024")
    assert (result["rollType"], result["modifiers"][-1]["offers"]) == (PLAIN, "disadvantage")


def test_exhaustion_hinders_from_the_third_level_in_2014():
    rolled = [
        attack(BOW, 6, actor={"exhaustion": level}, edition=edition)["rollType"]
        for level, edition in ((2, 2014), (3, 2014), (3, 2024))
    ]
    assert rolled == [PLAIN, DOWN, PLAIN]


@EDITIONS
@pytest.mark.parametrize(
    ("ally", "walls", "helps"),
    [
        ({}, [], True),
        ({"statuses": ["prone"]}, [], True),
        ({"statuses": ["stunned"]}, [], False),
        ({"statuses": ["incapacitated"]}, [], False),
        ({"hidden": True}, [], False),
        ({"disposition": -1}, [], False),
        ({"y": 200}, [], False),
        ({"elevation": 15}, [], False),
        ({}, [wall("w", 500, 100, 900, 100)], False),
    ],
)
def test_pack_tactics(edition, ally, walls, helps):
    wolf = token("wolf", 6, 1, disposition=1) | ally
    result = attack(BOW, 6, others=[wolf], walls=walls, actor={"feats": ["Pack Tactics"]}, edition=edition)
    assert causes(result) == ({"packTactics": "advantage"} if helps else {})


def test_pack_tactics_needs_the_feat_and_somebody_else():
    assert attack(BOW, 6, others=[token("wolf", 6, 1, disposition=1)])["rollType"] == PLAIN
    assert attack(SWORD, 1, actor={"feats": ["pack-tactics"]})["rollType"] == PLAIN


@pytest.mark.parametrize(
    ("how", "ally", "flanks"),
    [
        ({}, {}, True),
        ({"flanking": False}, {}, False),
        ({"conditions": False}, {}, False),
        ({"weapon": BOW}, {}, False),
        ({"weapon": GLAIVE, "column": 2}, {"x": 300}, False),
        ({"ann": ["blind"]}, {}, False),
        ({"ann": ["stunned"]}, {}, False),
        ({}, {"statuses": ["blind"]}, False),
        ({}, {"statuses": ["paralyzed"]}, False),
        ({}, {"x": 300, "reach": 10}, False),
        ({}, {"disposition": -1}, False),
    ],
)
def test_flanking(how, ally, flanks):
    how = {"weapon": SWORD, "column": 1, "flanking": True} | how
    assert ("flanking" in causes(attack(others=[token("bo", 2, disposition=1) | ally], **how))) is flanks


@EDITIONS
def test_one_who_is_hiding_is_not_seen_for_other_rules_either(edition):
    assert causes(attack(BOW, 5, ["hiding"], ["dodging"], edition=edition)) == {"attackerHiding": "advantage"}
    assert causes(attack(BOW, 1, ["hiding"], edition=edition)) == {"attackerHiding": "advantage"}
    flanked = attack(SWORD, 1, orc=["hiding"], others=[token("bo", 2, disposition=1)], flanking=True, edition=edition)
    assert causes(flanked) == {"targetHiding": "disadvantage"}


def test_house_rules_change_a_row():
    house = {"conditions": {"flanking": 2, "target": {"prone": {"far": {"rollType": "normal"}}}}}
    flanked = attack(SWORD, 1, others=[token("bo", 2, disposition=1)], house=house, flanking=True)
    assert (flanked["total"], flanked["rollType"]) == (2, PLAIN)
    assert [attack(BOW, 6, orc=[status], house=house)["rollType"] for status in ("prone", "stunned")] == [PLAIN, UP]


@pytest.mark.parametrize(
    ("status", "rolled"), [("poisoned", DOWN), ("blinded", DOWN), ("invisible", UP), ("fly", PLAIN)]
)
def test_the_attackers_own_statuses_count_at_a_typed_distance(status, rolled):
    assert rate("dnd5e", 30, "ft", weapon=BOW, statuses=[status], options={"conditions": True})["rollType"] == rolled
