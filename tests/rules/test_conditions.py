"""Statuses, movement and others in the fight under d20, DSA5, both Travellers and house rules. Cells are 1 m."""

import pytest

from bridge.engine import HouseRules
from bridge.errors import Refusal
from bridge.rules.catalogue import house_rules_from_text
from tests.common import measure, rate, reason, rectangle, scene, token, value, wall

FEET = {"distance": 5, "units": "ft"}
GUN, BLADE = {"range": "50/100"}, {"range": "Melee"}
DOUBLE = {"method": "doubleBand"}


def attack(ruleset, weapon, column=6, ann=(), orc=(), others=(), actor=(), text=None, world=(), **options):
    tokens = token("ann", disposition=1, **dict(ann)), token("orc", column, **dict(orc)), *others
    data = scene(*tokens, **{"darkness": 0} | dict(world))
    house = text and HouseRules({ruleset: house_rules_from_text(ruleset, text)})
    options = ({} if text else {"conditions": True}) | options
    return measure(data, house=house, ruleset=ruleset, weapon=weapon, actor=dict(actor), options=options)


def extras(target):
    return {one["kind"]: one["value"] for one in target["modifiers"] if one["kind"] not in ("range", "light", "cover")}


def friend(column, row=0, **more):
    return token("bo", column, row, **{"disposition": 1} | more)


PRONE = {"statuses": ["prone"]}


@pytest.mark.parametrize(
    ("ruleset", "weapon", "options"),
    [
        ("d20", {"increment": "60"}, {}),
        ("dsa5", {"reach": "9/20/30"}, {"cover": True}),
        ("mgt2e", {"range": 9}, {}),
        ("twodsix", GUN, DOUBLE),
    ],
)
def test_nothing_counts_without_the_option(ruleset, weapon, options):
    busy = {"ann": PRONE | {"moved": 30}, "orc": PRONE | {"moved": 30}, "others": [friend(7)]}
    assert extras(attack(ruleset, weapon, **busy, **options))
    assert attack(ruleset, weapon, **busy, **options, conditions=False) == attack(
        ruleset, weapon, **options, conditions=False
    )


def d20(weapon, column, **more):
    return attack("d20", weapon, column, world={"grid": FEET}, **more)


def test_prone_under_d20():
    assert extras(d20({}, 1, ann=PRONE, orc=PRONE)) == {"attackerProne": -4, "targetProne": 4}
    assert extras(d20({"increment": "60"}, 1, orc=PRONE)) == {"targetProne": -4}
    bow, crossbow = (d20({"increment": "60", "crossbow": is_one}, 6, ann=PRONE) for is_one in (False, True))
    assert (bow["possible"], reason(bow, "attackerProne")["remark"]) == (False, "unlessCrossbow")
    assert (crossbow["possible"], extras(crossbow)) == (True, {})


@pytest.mark.parametrize(
    ("how", "penalty"),
    [
        ({"others": [friend(7)]}, -4),
        ({"others": [friend(8, reach=10)]}, 0),
        ({"others": [friend(7, statuses=["unconscious"])]}, 0),
        ({"others": [friend(7, disposition=-1)]}, 0),
        ({"others": [friend(7)], "orc": {"disposition": -2}}, -4),
        ({"others": [friend(7)], "orc": {"statuses": ["stunned"]}}, 0),
        ({"others": [friend(7)], "actor": {"preciseShot": True}}, 0),
        ({"others": [friend(6, -1)], "orc": {"width": 2, "height": 2}}, 0),
        ({"others": [friend(6, -1), token("cy", 7, 2, disposition=1)], "orc": {"width": 2, "height": 2}}, -4),
        ({"others": [friend(7, disposition=-1)], "orc": {"disposition": 1}}, 0),
    ],
)
def test_a_shot_into_melee_under_d20(how, penalty):
    assert value(d20({"increment": "60"}, 6, **how), "intoMelee") == penalty


@pytest.mark.parametrize(
    ("ally", "bonus"),
    [
        (friend(2), 2),
        (friend(2, 1), 0),
        (friend(3), 0),
        (friend(3, reach=10), 2),
        (friend(2, reach=0), 0),
        (friend(2, **PRONE), 2),
    ],
)
def test_flanking_under_d20(ally, bonus):
    assert value(d20({}, 1, others=[ally]), "flanking") == bonus
    assert value(d20({"increment": "60"}, 1, others=[ally]), "flanking") == 0


@pytest.mark.parametrize(
    ("reach", "place", "band"),
    [
        ("5 ft", (1, 1), "melee"),
        ("5", (2, 0), "out"),
        ("10", (2, 2), "melee"),
        ("10", (3, 0), "out"),
        ("", (9, 0), None),
    ],
)
def test_reach_under_d20(reach, place, band):
    data = scene(token("ann"), token("orc", *place), darkness=0, grid=FEET)
    result = measure(data, diagonals=4, ruleset="d20", weapon={"reach": reach})
    assert (result["band"], result["possible"], result["total"]) == (band, band != "out", 0)


def test_reach_counts_from_a_large_tokens_nearest_cell_and_for_a_typed_distance():
    assert d20({"reach": 5}, 4, ann={"width": 4, "height": 4})["possible"]
    assert [rate("d20", feet, "ft", weapon={"reach": 10})["possible"] for feet in (10, 11)] == [True, False]
    assert d20({"reach": "long"}, 9)["warnings"] == ["unreadableRange"]


def test_mongoose_traveller():
    target = PRONE | {"moved": 29}
    assert extras(attack("mgt2e", {"range": 9}, orc=target, others=[friend(7)])) == {
        "targetProne": -1,
        "targetMoved": -2,
    }
    blade = {"range": 0, "reach": "2 m"}
    assert extras(attack("mgt2e", blade, 1, orc=target)) == {}
    assert [attack("mgt2e", blade, column)["band"] for column in (2, 3)] == ["melee", "out"]


def dsa5(kind="ranged", **more):
    return attack("dsa5", {"kind": kind, "reach": "2/20/30" if kind == "ranged" else "16"}, **more)


@pytest.mark.parametrize(
    ("how", "penalty"),
    [
        ({"others": [friend(7, 1)]}, -2),
        ({"others": [friend(7, **PRONE)]}, -2),
        ({"others": [friend(8)]}, 0),
        ({"others": [friend(7, statuses=["incapacitated"])]}, 0),
        ({"others": [friend(7, statuses=["dead"])]}, 0),
        ({"others": [friend(7, disposition=-1)]}, 0),
        ({"others": [friend(7, disposition=0)], "orc": {"disposition": 0}}, 0),
        ({"others": [friend(7, disposition=-1)], "orc": {"disposition": 1}}, -2),
        ({"others": [friend(7)], "world": {"walls": [wall("w", 700, -500, 700, 500)]}}, 0),
        ({"column": 1}, 0),
        ({"others": [friend(7)], "kind": "spell"}, 0),
        ({"others": [friend(2)], "kind": "melee", "column": 1}, 0),
    ],
)
def test_a_shot_into_melee_under_dsa5(how, penalty):
    assert value(dsa5(**how), "intoMelee") == penalty


@pytest.mark.parametrize(("moved", "shooter", "target"), [(0, 0, 2), (1, -2, 0), (4, -2, 0), (4.5, -4, -2)])
def test_movement_under_dsa5(moved, shooter, target):
    both = {"ann": {"moved": moved}, "orc": {"moved": moved}}
    assert extras(dsa5(**both)) == {"attackerMoved": shooter, "targetMoved": target}
    assert extras(dsa5(**both, actor={"riding": True})) == {"targetMoved": target}
    assert extras(dsa5(**both, movement=False)) == extras(dsa5(**both, kind="melee")) == extras(dsa5()) == {}


def behind(cover):
    return {"walls": [wall("crate", 500, -500, 500, 500, sight=0, light=0, flags={"dps-bridge": {"cover": cover}})]}


@pytest.mark.parametrize(
    ("orc", "values"),
    [
        ({}, [0, -4, -8]),
        ({"sizeClass": "small"}, [0, -4, -4]),
        ({"sizeClass": "tiny"}, [0, 0, 0]),
        ({"width": 0.5, "height": 0.5}, [0, 0, 0]),
        ({"width": 2, "height": 2}, [0, -4, -8]),
    ],
)
def test_cover_makes_a_smaller_target_under_dsa5(orc, values):
    results = [dsa5(orc=orc, world=behind(level), cover=True) for level in ("partial", "half", "three-quarters")]
    assert [value(result, "cover") for result in results] == [result["total"] for result in results] == values


def test_dsa5s_cover_is_not_counted_twice_nor_in_melee():
    text = 'extends = "dsa5"\ncover.half = -1'
    assert attack("ours", {"reach": "2/20/30"}, text=text, world=behind("half"), conditions=True)["total"] == -1
    assert value(dsa5("melee", world=behind("half"), cover=True), "cover") == 0


@pytest.mark.parametrize(
    ("weapon", "options", "column", "expected"),
    [
        (GUN, DOUBLE, 6, -2),
        (GUN, DOUBLE, 1, -2),
        (BLADE, DOUBLE, 1, 2),
        ({"range": "0"}, DOUBLE, 1, 2),
        ({"range": "4/8", "weaponType": "melee"}, DOUBLE, 1, 2),
        ({"range": "4/8", "weaponType": "melee"}, DOUBLE, 6, -2),
        ({"range": "0", "rangeBand": "rifle"}, {"method": "CE_Bands"}, 1, -2),
        ({"rangeBand": "Close Quarters"}, {"method": "CE_Bands"}, 1, 2),
        ({"rangeBand": "cutlass"}, {"method": "CT_Bands"}, 1, 2),
        ({"rangeBand": "close"}, {"method": "CU_Bands"}, 1, 2),
        (BLADE, {"method": "none"}, 1, 2),
    ],
)
def test_twodsix_tells_a_melee_attack_from_a_ranged_one(weapon, options, column, expected):
    assert extras(attack("twodsix", weapon, column, orc=PRONE, **options)) == {"targetProne": expected}


@pytest.mark.parametrize(
    ("listed", "prone", "moving", "into_melee"),
    [
        ({"proneRanged": -2, "proneMelee": 2, "moving": -1}, [-2, 2], [0, -1, -2], 0),
        ({"proneRanged": -2, "running": -1}, [-2, 0], [0, -1, -1], 0),
        ({"moving": -1, "intoMelee": -2}, [0, 0], [0, -1, -2], -2),
        ({"prone": -1, "running": -1}, [-1, -1], [0, -1, -1], 0),
        ({"proneRanged": -2, "proneMelee": 2, "running": -2, "fast": -4}, [-2, 2], [0, -2, -4], 0),
        ({"fast": -4}, [0, 0], [0, 0, -4], 0),
        ({}, [0, 0], [0, 0, 0], 0),
    ],
)
def test_twodsix_goes_by_the_worlds_list(listed, prone, moving, into_melee):
    def total(weapon, column, **how):
        return attack("twodsix", weapon, column, **how, **DOUBLE, listedConditions=listed)["total"]

    assert [total(GUN, 6, orc=PRONE), total(BLADE, 1, orc=PRONE)] == prone
    knife = {"range": "0 or 50/100 (thrown)"}
    assert [total(knife, 6, orc=PRONE), total(knife, 1, orc=PRONE)] == prone
    assert [total(GUN, 6, orc={"moved": metres}) for metres in (9, 10, 25)] == moving
    assert total(GUN, 6, others=[friend(7)]) == into_melee
    assert total(BLADE, 1, orc={"moved": 25}, others=[friend(2)]) == 0


def test_house_rules_come_before_the_worlds_list():
    how = {"text": 'extends = "twodsix"\nconditions.target.prone.ranged = -5', "orc": PRONE | {"moved": 10}}
    result = attack("ours", GUN, **how, **DOUBLE, listedConditions={"proneRanged": -2, "running": -3})
    assert extras(result) == {"targetProne": -5, "targetMoved": -3}


def test_a_conditions_advantage_cancels_a_pistols_disadvantage():
    text = 'extends = "twodsix"\nconditions.target.stunned = "Advantage"'
    pistol = GUN | {"meleeRangeModifier": "disadvantage"}
    assert attack("ours", pistol, 1, text=text, orc={"statuses": ["stun"]}, **DOUBLE)["rollType"] == "Normal"


@pytest.mark.parametrize(
    ("book", "how", "light", "smoke"),
    [
        ("CE", {}, 0, -2),
        ("CDEE", {}, 0, -1),
        ("CEL", {}, -2, 0),
        ("CD", {"conditions": False}, -2, 0),
        ("CD", {"darkness": 1}, -2, -1),
        ("CD", {"darkness": 1, "actor": {"darkvision": 90}}, 0, -1),
        ("CD", {"orc": {"statuses": ["invisible"]}}, -2, -1),
        ("CE", {"weapon": GUN | {"laser": True}}, 0, -4),
    ],
)
def test_a_rule_books_own_figure_for_smoke(book, how, light, smoke):
    how = {"weapon": GUN, "darkness": 0} | how
    cloud = {"_id": "cloud", "shapes": [rectangle(200, -200, 200, 500)], "flags": {"dps-bridge": {"obscures": "heavy"}}}
    world = {"regions": [cloud], "darkness": how.pop("darkness")}
    result = attack("twodsix", world=world, ruleBook=book, **DOUBLE, **how)
    assert (value(result, "light"), value(result, "smoke")) == (light, smoke)


HOUSE = """
[bands]
near = { times = 1 }
[conditions]
intoMelee = -3
flanking = { rollType = "advantage" }
attacker.Blinded = -6
target.prone = { modifier = 1, far = -1 }
[conditions.attackerMoved]
steady = { upTo = "10 ft" }
hurried = { modifier = -1 }
[conditions.targetMoved]
dashing = { each = "2 cells", ranged = -1 }
"""


def test_house_rules_that_stand_alone():
    moving = {"ann": {"moved": 4, "statuses": ["blind"]}, "orc": PRONE | {"moved": 5}}
    shot = attack("ours", {"range": 9}, text=HOUSE, others=[friend(7)], **moving)
    assert extras(shot) == {
        "attackerBlind": -6,
        "attackerMoved": -1,
        "targetProne": -1,
        "targetMoved": -2,
        "intoMelee": -3,
    }
    blow = attack("ours", {"reach": 1}, 1, text=HOUSE, others=[friend(2)], ann={"moved": 3}, orc=moving["orc"])
    assert (extras(blow), blow["rollType"], blow["band"]) == ({"targetProne": 1, "flanking": 0}, "Advantage", "melee")
    assert extras(attack("ours", {"range": 9}, text=HOUSE, **moving, conditions=False)) == {}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "conditions.target.sleepy = -1",
            "conditions.target.sleepy: is not a known key; here it can be dead, invisible",
        ),
        ("conditions.target.prone.meele = -1", "conditions.target.prone.meele"),
        ("conditions.intoMelee.melee = -1", "intoMelee.melee: could never apply"),
        ("conditions.targetMoved.a.each = 0", "should be more than 0"),
        ("[conditions.targetMoved]\na = {}\nb = {}", "targetMoved.a: needs one of upTo, under"),
        ("[conditions.targetMoved]\na.upTo = 5\nb.upTo = 2", "targetMoved.b: should not end before a"),
        ('extends = "dsa5"\nconditions.flanking.rollType = "advantage"', "cannot have a rollType"),
    ],
)
def test_mistakes_in_house_rules_are_named(text, said):
    with pytest.raises(Refusal, match=said):
        house_rules_from_text("ours", text)


def test_new_rows_of_movement_replace_a_games_own():
    text = 'extends = "mgt2e"\nconditions.targetMoved.run = { upTo = 5, modifier = -3 }'
    assert [attack("ours", {"range": 9}, text=text, orc={"moved": far})["total"] for far in (4, 30)] == [-3, 0]
