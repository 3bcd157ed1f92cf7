"""The message `area`: what stops an area, what the rules make of it, and what a player is told."""

import pytest

from bridge.engine import HouseRules
from bridge.inputs import limits
from bridge.rules.catalogue import house_rules
from tests.common import attack, floor, loaded, rectangle, send, tall, token, wall
from tests.geometry.area_scenes import Dice, ask, caught, cells, request, room, sphere, table

ANN, ORC = token("ann", -6, disposition=1), token("orc", 2)
BLAST = sphere(0, 50)


def marked(cover):
    return {"dps-bridge": {"cover": cover}}


def between(**more):
    return wall("w", 100, -900, 100, 900, **more)


def fate(reply, name="orc"):
    """A token's cover, or what has spared it."""
    fates = {one["token"]: one["cover"]["level"] for one in reply["caught"]}
    return (fates | {one["token"]: one["why"] for one in reply["spared"]}).get(name, "outside")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ({}, "wall"),
        ({"sight": 0, "light": 0}, "wall"),
        ({"sight": 30, "threshold": {"sight": 100}}, "wall"),
        ({"sight": 10}, "wall"),
        ({"move": 0}, "none"),
        ({"door": 1, "ds": 0}, "wall"),
        ({"door": 1, "ds": 1}, "none"),
        ({"door": 2, "ds": 2}, "wall"),
        ({"flags": tall(0, 2.6)}, "half"),
        ({"flags": tall(0, 10)}, "wall"),
        ({"flags": tall(10, 20)}, "none"),
        ({"flags": marked("half")}, "half"),
        ({"flags": marked("three-quarters"), "move": 0}, "three-quarters"),
        ({"flags": marked("total"), "move": 0, "sight": 0}, "wall"),
    ],
)
def test_the_walls_that_count_are_those_that_stop_movement(kind, expected):
    reply = ask(table(ANN, ORC, walls=[between(**kind)]), BLAST)
    assert fate(reply) == expected
    assert ((250, 50) in cells(reply)) == (expected != "wall")


def test_a_one_way_wall_stops_a_blast_from_one_side():
    def fates(direction):
        data = table(ANN, ORC, token("bob", -1), walls=[between(dir=direction)])
        return fate(ask(data, BLAST)), fate(ask(data, sphere(200, 50)), "bob")

    assert sorted(map(fates, (1, 2))) == [("none", "wall"), ("wall", "none")]


def test_a_spared_token_names_its_wall():
    (spared,) = ask(table(ANN, ORC, walls=[between(door=1)]), BLAST)["spared"]
    assert spared["obstacle"] == {"by": "door", "wall": "w"}


@pytest.mark.parametrize("spreads", [False, True])
@pytest.mark.parametrize(("stops_movement", "expected"), [(True, "floor"), (False, "none")])
def test_a_floor_keeps_a_blast_on_its_storey(stops_movement, expected, spreads):
    deck = floor("deck", [rectangle(-900, -900, 1800, 1800)], 10)
    deck["behaviors"][0]["system"]["move"] = stops_movement
    engine = loaded(table(ANN, ORC | {"elevation": 10}, token("bob", 1), regions=[deck]))
    assert fate(ask(engine, BLAST | {"spreads": spreads})) == expected
    upstairs = ask(engine, BLAST | {"spreads": spreads, "elevation": 10})
    assert (fate(upstairs), fate(upstairs, "bob")) == ("none", expected)


@pytest.mark.parametrize("spreads", [False, True])
@pytest.mark.parametrize(("level", "expected"), [("ground", "wall"), ("attic", "none")])
def test_only_the_walls_of_its_level_count(level, expected, spreads):
    levels = [
        {"_id": "ground", "elevation": {"bottom": 0, "top": 10}},
        {"_id": "attic", "elevation": {"bottom": 10, "top": 20}},
    ]
    data = table(ANN | {"level": "ground"}, ORC | {"level": "ground"}, levels=levels, walls=[between(levels=[level])])
    assert fate(ask(loaded(data, foundry=14), BLAST | {"spreads": spreads})) == expected


@pytest.mark.parametrize(("level", "expected"), [("half", "half"), ("total", "cover")])
def test_a_marked_region_gives_its_cover_against_a_blast_from_outside(level, expected):
    data = table(ANN, ORC, regions=[{"_id": "pit", "shapes": [rectangle(200, 0, 200, 100)], "flags": marked(level)}])
    assert fate(ask(data, BLAST)) == expected
    assert fate(ask(data, sphere(350, 50))) == "none"


def bonus(data, area=BLAST, **more):
    return next(one.get("saveBonus") for one in ask(data, area, **more)["caught"] if one["token"] == "orc")


@pytest.mark.parametrize(
    ("ruleset", "options", "expected"),
    [
        ("dnd5e", {}, [0, 2, 5]),
        ("d20", {}, [0, 2, 2]),
        ("d20", {"improvedCover": True}, [0, 4, 4]),
        ("twodsix", {}, [None] * 3),
    ],
)
def test_cover_adds_to_a_save(ruleset, options, expected):
    scenes = [table(ANN, ORC, walls=[between(flags=marked(level))]) for level in ("none", "half", "three-quarters")]
    assert [bonus(data, ruleset=ruleset, options=options) for data in scenes] == expected
    assert not bonus(scenes[2], BLAST | {"spreads": True}, ruleset=ruleset, options=options)


def test_creatures_give_cover_under_dnd5e_and_none_under_d20():
    data, options = table(ANN, ORC, token("bob", 1)), {"creatureCover": True}
    assert ask(data, BLAST, ruleset="dnd5e", options=options)["caught"][1]["cover"]["creatures"] == ["bob"]
    assert [bonus(data, ruleset=ruleset, options=options) for ruleset in ("dnd5e", "d20")] == [2, 0]
    assert bonus(data, ruleset="dnd5e", options={"creatureCover": False}) == 0
    assert fate(ask(data, BLAST, options=options | {"creatureCoverLevel": "total"})) == "three-quarters"


@pytest.mark.parametrize("shape", ["cone", "line", "cube", "emanation"])
def test_an_area_that_starts_at_its_caster_spares_it(shape):
    data = table(token("ann"), ORC)
    assert caught(ask(data, {"shape": shape, "size": 15})) == {"orc"}
    assert caught(ask(data, BLAST)) == {"ann", "orc"}


def test_the_gm_is_told_who_is_hidden_dead_or_out_of_reach():
    others = [
        token("lurker", 1, 1, hidden=True),
        token("corpse", 1, -1, statuses=["dead"]),
        token("ghost", 0, 2, statuses=["ethereal"]),
        token("mole", 0, -2, statuses=["burrow"]),
        token("cow", -2, disposition=0),
        token("bob", -1, disposition=1),
    ]
    reply = ask(table(ANN, ORC, *others), BLAST)
    assert {one["token"]: (one.get("side"), one.get("hidden"), one.get("dead")) for one in reply["caught"]} == {
        "orc": ("foe", None, None),
        "lurker": ("foe", True, None),
        "corpse": (None, None, True),
        "cow": (None, None, None),
        "bob": ("friend", None, None),
    }
    assert (fate(reply, "ghost"), fate(reply, "mole")) == ("ethereal", "floor")
    assert [one["token"] for one in reply["caught"]][:2] == ["bob", "cow"]
    best = ask(table(ANN, ORC, *others[:-1]), {"shape": "sphere", "size": 20}, aim={"range": 60})["best"]
    assert best[0]["foes"] == 2


THROWERS = [
    {"ruleset": "twodsix", "weapon": {"range": "20/60"}, "options": {"method": "doubleBand"}},
    {"ruleset": "mgt2e", "weapon": {"range": 20}},
]


@pytest.mark.parametrize("arms", THROWERS, ids=lambda arms: arms["ruleset"])
@pytest.mark.parametrize("more", [{}, {"cover": True, "creatureCover": True, "conditions": True}])
def test_a_throw_is_rated_to_the_landing_point(arms, more):
    arms = arms | {"options": arms.get("options", {}) | more}
    victims = [token("near", 2, 1, statuses=["prone"]), token("far", 6, width=2, height=2), token("there", 4)]
    for column in (1, 4, 14):
        area = sphere(column * 100 + 50, 50)
        throw = ask(table(ANN), area, **arms)["throw"]
        shot = {"type": "measure", "id": 1, "scene": "s", "from": "ann", "to": ["orc"]} | arms
        (target,) = send(loaded(table(ANN, token("orc", column))), shot)["targets"]
        assert [throw[key] for key in ("distance", "band", "total")] == [
            target[key] for key in ("distance", "band", "total")
        ]
    alone = ask(table(ANN), sphere(450, 50), **arms)["throw"]
    reply = ask(table(ANN, *victims), sphere(450, 50), **arms)
    assert len(reply["caught"]) == 3
    assert reply["throw"] == alone


@pytest.mark.parametrize("rule", ["centre", "touch", "half"])
def test_a_token_of_next_to_no_size_is_caught(rule):
    data = table(ANN, ORC | {"width": 5e-324, "height": 2}, token("flea", 1, width=5e-324, height=5e-324))
    assert caught(ask(data, BLAST, options={"inArea": rule})) == {"orc", "flea"}


def test_there_is_no_throw_without_a_weapon_or_for_an_emanation():
    assert "throw" not in ask(table(ANN), BLAST, ruleset="twodsix")
    assert "throw" not in ask(table(ANN), {"shape": "emanation", "size": 5}, **THROWERS[0])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Grenade, FRAG", ["5D6", "3D6", "1D6", None]),
        ("Stun grenade", ["2D6", "2D6", None, None]),
        (None, ["2D6", "2D6", None, None]),
    ],
)
def test_house_rules_give_rings_by_a_part_of_the_weapons_name(name, expected):
    rings = {"*": {"2D6": 6}, "frag": {"1D6": 9, "5D6": 3, "3D6": 6}}
    house = HouseRules({"ours": house_rules("ours", {"extends": "twodsix", "rings": rings})})
    data = table(ANN | {"y": 5000}, *(token(f"t{metres}", metres) for metres in (3, 4, 9, 10)))
    data["grid"] |= {"distance": 1, "units": "m"}
    reply = ask(loaded(data, house), sphere(50, 50, 10), ruleset="ours", weaponName=name)
    assert [one.get("ring") for one in reply["caught"]] == expected
    assert reply["rings"][0] == {"name": expected[0], "upTo": 3 if expected[0] == "5D6" else 6}


def told(data, area, **more):
    arms = {"ruleset": "dnd5e", "weapon": {"range": "20/60"}, "options": {"creatureCover": True, "conditions": True}}
    return send(loaded(data), request(area, audience="player", **arms, **more))


QUESTIONS = [
    (sphere(100, 0), {}),
    (sphere(100, 0, spreads=True), {"purpose": "label"}),
    ({"shape": "cone", "size": 30, "toward": "t0"}, {}),
    ({"shape": "cone", "size": 30, "toward": "secret0"}, {}),
    ({"shape": "emanation", "size": 15}, {}),
    ({"shape": "sphere", "size": 10}, {"aim": {"range": 30}}),
    ({"shape": "line", "size": 30}, {"aim": {}}),
]


@pytest.mark.parametrize("secret", ["hidden", "not drawn"])
def test_a_player_is_told_the_same_with_and_without_tokens_that_they_do_not_know_of(secret):
    for dice in map(Dice, range(4)):
        known = [token("ann", -2, disposition=1), *(dice.token(f"t{n}", 3) for n in range(5))]
        unknown = [
            dice.token(f"secret{n}", 2, hidden=secret == "hidden", disposition=dice.choice([1, -1])) for n in range(6)
        ]
        drawn, walls = "all" if secret == "hidden" else [doc["_id"] for doc in known], dice.walls(2, 3)
        for area, more in QUESTIONS:
            with_them, without = (
                told(table(*tokens, walls=walls), area, drawn=drawn, **more) for tokens in (known + unknown, known)
            )
            if area.get("toward") == "secret0":
                assert with_them["type"] == without["type"] == "error"
            else:
                assert with_them == without
                assert with_them["type"] == "result" or with_them["cause"] == "outOfSight"


@pytest.mark.parametrize("sight_alone", [False, True])
def test_a_player_is_told_nothing_of_what_lies_behind_walls(sight_alone):
    front = [token("ann", -2, disposition=1), token("t0", -2, 2), token("t1", 0, -2)]
    screen = between(move=0) if sight_alone else between()
    behind = [token("orc", 2), token("bob", 2, 1, disposition=1)]
    for area, more in QUESTIONS[:3] + QUESTIONS[4:]:
        plain = told(table(*front, walls=[screen]), area, **more)
        assert told(table(*front, *behind, walls=[screen, *room(200, -200, 400, -100)]), area, **more) == plain
        assert plain["cells"]
        assert all(x < 100 for x, _ in plain["cells"])


def test_a_player_cannot_try_a_place_out_of_sight_but_can_throw_there():
    data, area = table(ANN, ORC, walls=[between()]), sphere(200, 0)
    assert told(data, area, purpose="label")["cause"] == "outOfSight"
    reply = told(data, area)
    assert (reply["cells"], reply["caught"], reply["spared"], reply["throw"]["light"]) == ([], [], [], None)


def test_a_player_is_told_no_wall_and_no_status_of_a_secret_token():
    corpse = token("corpse", -1, disposition=-2, statuses=["dead"])
    reply = told(table(ANN, ORC, corpse, walls=[between(sight=0)]), BLAST, drawn="all")
    assert reply["spared"] == [{"token": "orc", "why": "wall", "nameIsPublic": False}]
    assert "dead" not in reply["caught"][0]


def test_a_players_aim_under_a_low_ceiling_is_not_refused():
    data = table(ANN, ORC, regions=[floor("ceiling", [rectangle(-900, -900, 1800, 1800)], 5)])
    assert caught(told(data, {"shape": "sphere", "size": 10}, aim={"range": 60}, drawn="all")) == {"orc"}
    reply = told(data, BLAST, purpose="label", drawn="all")
    assert len(reply["cells"]) == len(ask(data, BLAST)["cells"])


@pytest.mark.parametrize(
    ("area", "more", "code", "field"),
    [
        (BLAST | {"shape": "donut"}, {}, "invalid", "area.shape"),
        ({"shape": "sphere", "x": 0, "y": 0}, {}, "invalid", "area.size"),
        (BLAST | {"size": 0}, {}, "invalid", "area.size"),
        (BLAST | {"size": 505}, {}, "limit", "area.size"),
        (BLAST | {"shape": "line", "width": 9999}, {}, "limit", "area.width"),
        (BLAST | {"shape": "cone", "flat": True, "angle": 178}, {}, "limit", "area.size"),
        (BLAST | {"shape": "cone", "flat": True, "angle": 200}, {}, "invalid", "area.angle"),
        ({"shape": "sphere", "size": 5}, {}, "invalid", "area.x"),
        ({"shape": "cone", "size": 5, "x": 0}, {}, "invalid", "area.y"),
        ({"shape": "emanation", "size": 5}, {"from": None}, "invalid", "from"),
        (BLAST, {"from": None, "audience": "player"}, "invalid", "from"),
        (BLAST, {"from": None, "aim": {}}, "invalid", "aim"),
        ({"shape": "sphere", "size": 5}, {"from": None, "aim": {}}, "invalid", "aim"),
        ({"shape": "emanation", "size": 5}, {"aim": {}}, "invalid", "aim"),
        (BLAST, {"aim": {"range": 5005}}, "limit", "aim.range"),
        (BLAST | {"toward": "nobody"}, {}, "unknownToken", "area.toward"),
        (BLAST, {"options": {"inArea": "most"}}, "invalid", "options.inArea"),
    ],
)
def test_a_refusal_names_the_field(area, more, code, field):
    reply = send(loaded(table(ANN)), request(area) | more)
    assert (reply["code"], reply["message"].split(":")[0]) == (code, field)


@pytest.mark.parametrize(
    ("area", "more"),
    [
        (sphere(0, 0, 100), {"options": {"inArea": "touch"}}),
        (sphere(0, 0, 20, spreads=True), {}),
        ({"shape": "sphere", "size": 50}, {"aim": {"range": 500}}),
        ({"shape": "cone", "size": 30}, {"aim": {}}),
    ],
)
def test_too_much_work_is_refused_and_leaves_the_scene_as_it_was(area, more, monkeypatch):
    dice = Dice(0)
    engine = loaded(table(ANN, *(dice.token(f"t{n}", 4) for n in range(30)), walls=dice.walls(20, 4)))
    before = ask(engine, BLAST, ruleset="dnd5e")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "AREA_WORK", 2_000)
        reply = send(engine, request(area, audience="player", drawn=[f"t{n}" for n in range(20)], **more))
    assert reply["code"] == "limit"
    assert ask(engine, BLAST, ruleset="dnd5e") == before


@pytest.mark.parametrize("shape", ["cube", "cylinder"])
@pytest.mark.parametrize(("elevation", "expected"), [(-5, "outside"), (-4, "none"), (14, "none"), (15, "outside")])
def test_one_who_only_touches_the_top_or_the_bottom_is_outside(shape, elevation, expected):
    area = {"shape": shape, "size": 15, "height": 15, "x": 100, "y": 50}
    assert fate(ask(table(ANN, ORC | {"elevation": elevation}), area)) == expected


@pytest.mark.parametrize(("weapon", "foes"), [({"range": "20/40"}, [1]), ({"range": "20"}, []), ({}, [])])
def test_an_aim_is_by_default_within_the_weapons_range(weapon, foes):
    reply = ask(table(ANN, ORC), {"shape": "sphere", "size": 10}, aim={}, ruleset="dnd5e", weapon=weapon)
    assert [aim["foes"] for aim in reply["best"]] == foes


def test_a_spell_with_a_save_has_a_range_and_no_attack_roll():
    crate = between(sight=0, flags=marked("half"))
    engine = loaded(table(ANN, ORC | {"statuses": ["prone", "invisible"]}, walls=[crate]))

    def rated(**weapon):
        asked = attack(ruleset="dnd5e", weapon={"save": True} | weapon, options={"conditions": True})
        (result,) = send(engine, asked)["targets"]
        (cover,) = (one["reason"] for one in result["modifiers"] if one["kind"] == "cover")
        return result["possible"], result["total"], result["rollType"], cover.get("saveBonus")

    assert rated(range="60") == (True, 0, "Normal", 2)
    assert rated(range="30", saveGetsCover=False) == (False, 0, "Normal", None)
