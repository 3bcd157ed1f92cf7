"""Exposure: who sees a token on each cell, where it can hide, and whom its path provokes."""

import json
from dataclasses import asdict
from itertools import pairwise

import pytest

from bridge.engine import HouseRules
from bridge.geometry.indexed.cells import standing_on
from bridge.hosts.browser import BrowserEngine
from bridge.inputs import limits
from bridge.records.situation import TYPICAL_SHARE
from bridge.rules.catalogue import BUILT_IN, house_rules
from tests.common import attack, lamp, loaded, read_json, rectangle, scene, send, token, wall
from tests.geometry.test_properties import Dice
from tests.geometry.test_sight_properties import MODES, battlefield
from tests.test_field import cells_of, dungeon, pillar_hall

FEET = {"distance": 5, "units": "ft"}
EDITIONS = [{"ruleset": "dnd5e", "options": {"edition": edition}} for edition in (2014, 2024)]


def exposure(**more):
    return {"type": "exposure", "id": 1, "scene": "s", "from": "ann", "radius": 4, "ruleset": "dnd5e", **more}


def yard(*others, ann=(), darkness=0, **more):
    return loaded(scene(token("ann", disposition=1) | dict(ann), *others, darkness=darkness, grid=FEET, **more))


def at(engine, column, row, **more):
    return cells_of(send(engine, exposure(**more)))[100 * column + 50, 100 * row + 50]


def random_watch(seed, ruleset):
    dice = Dice(f"{seed} {ruleset}")
    data = dice.choice([dungeon, battlefield, pillar_hall])(dice)
    data["grid"] = data["grid"] | {"type": seed % 6}
    ann = data["tokens"][0]
    ann |= {"_id": "ann", "x": dice.place() // 2, "y": dice.place() // 2, "disposition": 1, "hidden": False}
    ann |= {"width": 1, "height": 1} if seed % 3 else {}
    for one in data["tokens"][1:]:
        modes = dice.sample([*MODES, "blindsight", "lightPerception"], dice.choice([0, 0, 2]))
        one |= {"x": one["x"] // 2, "y": one["y"] // 2, "disposition": dice.choice([-1, -1, -1, 1])}
        one["detectionModes"] = [{"id": mode, "range": dice.choice([3, 6])} for mode in modes]
        one["senses"] = {sense: dice.choice([0, 0, 12, 25]) for sense in ("darkvision", "blindsight", "truesight")}
        one["senses"]["darksight"] = dice.randrange(3)
        one["senses"]["lowLightVision"] = dice.random() < 0.4
        one["reach"] = dice.choice([1, 3])
    options = {name: dice.random() < 0.8 for name in ("cover", "creatureCover", "unlitIsDark")}
    engine = loaded(data, diagonals=dice.randrange(7), foundry=14 if data["levels"] else 13)
    return engine, exposure(ruleset=ruleset, options=options, radius=3)


def measured(engine, request, cell):
    """What `measure` says from each enemy, with its senses, to Ann on a cell."""
    geometry = engine.geometry_of("s")
    moved = standing_on(geometry.grid, geometry.body(geometry.scene.tokens["ann"]), cell)
    results = {}
    for one in geometry.scene.tokens.values():
        if one.disposition == -1 and not {"dead", "unconscious"} & set(one.statuses):
            actor = asdict(one.senses) | {"lowLightVision": one.senses.low_light_vision}
            blow = {"from": one.id, "actor": actor, "weapon": {"kind": "melee", "reach": f"{one.reach} m"}}
            there = {"type": "measure", "to": [{"_id": "ann", "x": moved.x, "y": moved.y}]}
            [results[one.id]] = send(engine, request | blow | there)["targets"]
    return results


def check_each_cell(engine, request):
    before, cells = engine.state(), cells_of(send(engine, request))
    assert (len(cells) >= 20, engine.state()) == (True, before)
    tokens = engine.geometry_of("s").scene.tokens.values()
    far_sighted = {one.id for one in tokens if request["ruleset"] == "d20" and one.senses.low_light_vision}
    for cell, outcome in cells.items():
        if not (results := measured(engine, request, cell)):
            continue
        levels = [result.get("cover", {"level": "none"})["level"] for result in results.values()]
        assert outcome["seenBy"] == [name for name, result in results.items() if result["sight"]["seen"]], cell
        if plain_eyed := [result for name, result in results.items() if name not in far_sighted]:
            assert {outcome["light"]} == {result["light"]["level"] for result in plain_eyed}, cell
        if request["options"]["cover"] and not any(one["cover"].get("marked") for one in results.values()):
            assert outcome["cover"] == min(levels, key=TYPICAL_SHARE.get), cell
            if request["ruleset"] == "dnd5e":
                assert outcome["inReachOf"] == [name for name, result in results.items() if result["possible"]], cell


@pytest.mark.parametrize(("seed", "ruleset"), list(enumerate([*BUILT_IN, *["d20"] * 5, *["dnd5e"] * 9])))
def test_each_cell_has_what_measure_says_from_each_enemy(seed, ruleset):
    check_each_cell(*random_watch(seed, ruleset))


@pytest.mark.parametrize("name", ["v13-nautiloid-large", "v14-tomb-large"])
def test_on_real_scenes(shared, name, seed=0):
    data, dice = read_json(shared / "scenes" / f"{name}.json") | {"_id": "s"}, Dice(seed)
    near = dice.choice(data["lights"])
    places = [{axis: (near[axis] // 100 + dice.randint(-6, 6)) * 100 for axis in "xy"} for _ in range(5)]
    orcs = [token(f"orc{n}", **place, reach=1.5) for n, place in enumerate(places[1:])]
    engine = loaded(data | {"tokens": [token("ann", **places[0], disposition=1), *orcs]})
    check_each_cell(engine, exposure(options={"cover": True}, radius=5))


def test_a_torch_gives_its_bearer_away_and_leaves_no_light_behind():
    unlit, lit = (yard(token("orc", 9), ann=ann, darkness=1) for ann in ({}, {"light": {"bright": 5, "dim": 10}}))
    assert at(unlit, 0, 4) == {"seenBy": [], "cover": "none", "light": "dark", "inReachOf": [], "canHide": True}
    assert at(lit, 0, 4) == {"seenBy": ["orc"], "cover": "none", "light": "bright", "inReachOf": [], "canHide": False}


@pytest.mark.parametrize("size", [1, 2])
def test_under_d20_lights_reach_twice_as_far_for_a_watcher_with_low_light_vision(size):
    elf, ann = token("elf", 6, senses={"lowLightVision": True}), {"width": size, "height": size}
    engine = yard(token("orc", 6, 1), elf, ann=ann, darkness=1, lights=[lamp("lamp", 50, -650, 20, 20)])
    outcome = at(engine, 0, 0, ruleset="d20")
    assert (outcome["seenBy"], outcome["light"], outcome["canHide"]) == (["elf"], "dark", False)
    assert at(engine, 0, 0, ruleset="d20", by=["orc"])["canHide"]
    assert at(engine, 0, 0)["seenBy"] == []


def test_by_default_the_watchers_are_the_enemies_who_are_awake():
    asleep = [token(status, 3, 3, statuses=[status]) for status in ("dead", "unconscious")]
    engine = yard(token("orc", 3), token("bo", 0, 3, disposition=1), token("cat", 1, 1, disposition=0), *asleep)
    assert at(engine, 3, 2)["seenBy"] == ["orc"]
    assert at(engine, 2, 2, by=["cat", "dead", "ann", "cat"])["inReachOf"] == ["cat"]


def test_nobody_reaches_through_total_cover():
    glass = wall("glass", 100, -900, 100, 900, sight=0, flags={"dps-bridge": {"cover": "total"}})
    engine = yard(token("orc", 1), walls=[glass])
    assert [at(engine, column, 0)["inReachOf"] for column in (0, 2)] == [[], ["orc"]]


def test_one_who_cannot_act_sees_and_reaches_nobody():
    outcome = at(yard(token("orc", 1, statuses=["stunned"])), 0, 0)
    assert (outcome["seenBy"], outcome["inReachOf"]) == (["orc"], [])


SLIT = [wall("slit", 300, -900, 300, 900, flags={"dps-bridge": {"cover": "three-quarters"}})]
HEDGE = [wall("hedge", 300, -900, 300, 900, flags={"dps-bridge": {"cover": "half"}})]
INVISIBLE = {"statuses": ["invisible"]}


@pytest.mark.parametrize(
    ("place", "in_2014", "in_2024", "under_d20"),
    [
        ({}, False, False, False),
        ({"darkness": 0.5}, False, False, True),
        ({"darkness": 1}, True, True, True),
        ({"walls": [wall("w", 300, -900, 300, 900)]}, True, True, True),
        ({"walls": SLIT}, False, False, True),
        ({"ann": INVISIBLE}, True, False, True),
        ({"ann": INVISIBLE, "walls": HEDGE}, True, False, True),
        ({"ann": INVISIBLE, "walls": SLIT}, True, True, True),
    ],
)
def test_hiding_goes_by_the_rules(place, in_2014, in_2024, under_d20):
    engine = yard(token("orc", 6), **place)
    found = [at(engine, 0, 0, **rules)["canHide"] for rules in (*EDITIONS, {"ruleset": "d20"})]
    assert found == [in_2014, in_2024, under_d20]


def test_one_enemy_who_sees_is_enough_and_so_is_tremor_through_a_wall():
    walls, mole = [wall("w", 300, -900, 300, 900)], {"detectionModes": [{"id": "feelTremor", "range": 60}]}
    assert not at(yard(token("orc", 6), token("imp", -3), walls=walls), 0, 0)["canHide"]
    assert not at(yard(token("orc", 6, **mole), walls=walls), 0, 0, ruleset="d20")["canHide"]


def test_where_walls_give_no_cover_a_mark_counts_against_those_who_have_a_line():
    engine = yard(token("orc", 6), token("imp", -6), walls=[*HEDGE, wall("w", -300, -900, -300, 900)])
    assert at(engine, 0, 0, ruleset="twodsix", options={"markedCover": True})["cover"] == "half"
    assert at(engine, 0, 0, ruleset="twodsix")["cover"] == "none"


@pytest.mark.parametrize(
    ("darkness", "senses", "expected"),
    [
        (0, {}, 14),
        (0.5, {}, 9),
        (0.5, {"perceptionHindered": True}, 14),
        (0.5, {"darkvision": 60}, 14),
        (1, {"darkvision": 60}, 9),
        (1, {"blindsight": 60}, 14),
        (0.5, {"blindsight": 60}, 14),
        (0.5, {"blindsight": 10}, 9),
        (1, {}, None),
    ],
)
def test_the_gm_is_told_the_passive_perception_that_a_cell_faces(darkness, senses, expected):
    guards = token("orc", 6, senses={"perception": 14, **senses}), token("imp", 0, 6, senses={"perception": 8})
    engine = yard(*guards, darkness=darkness)
    assert at(engine, 0, 0).get("perception") == expected
    assert "perception" not in at(engine, 0, 0, audience="player", drawn="all") | at(engine, 0, 0, ruleset="d20")


@pytest.mark.parametrize("grid", range(6))
def test_without_a_token_the_cells_lie_around_all_guards_once(grid):
    guards = [token("orc", 3, 3), token("imp", 6, 3), token("far", 30, 30)]
    engine = loaded(scene(*guards, darkness=0, grid={"type": grid}))
    around = [cells_of(send(engine, exposure(**{"from": one["_id"]}, by=[]))) for one in guards]
    reply = send(engine, exposure(**{"from": None}, by=["orc", "imp", "far"]))
    expected = {(round(x, 3), round(y, 3)) for cells in around for x, y in cells}
    assert sorted((round(x, 3), round(y, 3)) for x, y, _ in reply["cells"]) == sorted(expected)
    assert {len(outcome["seenBy"]) for outcome in reply["outcomes"]} == {3}


def provokes(engine, *cells, **more):
    path = [[100 * column + 50, 100 * row + 50] for column, row in cells]
    reply = send(engine, exposure(path=path, radius=0, **more))
    return [(one["token"], one["x"] // 100, one["y"] // 100) for one in reply["provokes"]]


@pytest.mark.parametrize(
    ("path", "under_dnd5e", "under_d20"),
    [
        ([(-1, 0)], (0, 0), None),  # a five-foot step
        ([(0, 0), (-4, 0)], (0, 0), (0, 0)),
        ([(0, 1), (1, 1), (2, 1)], None, (1, 1)),  # round it
        ([(0, 1), (6, 1)], (2, 1), (2, 1)),
        ([(-3, 0), (0, 0)], (0, 0), (0, 0)),  # and back
        ([(0, 0)], None, None),
    ],
)
def test_a_path_provokes_by_the_rules(path, under_dnd5e, under_d20):
    engine = yard(token("orc", 1))
    for ruleset, cell in (("dnd5e", under_dnd5e), ("d20", under_d20), ("twodsix", None)):
        assert provokes(engine, *path, ruleset=ruleset) == ([("orc", *cell)] if cell else []), ruleset


def test_a_house_rule_turns_it_on():
    house = HouseRules(
        {"ours": house_rules("ours", {"extends": "twodsix", "opportunity": {"provokedBy": "leavingReach"}})}
    )
    engine = loaded(scene(token("ann", disposition=1), token("orc", 1), darkness=0), house)
    assert provokes(engine, (-3, 0), ruleset="ours") == [("orc", 0, 0)]


@pytest.mark.parametrize("grid", [{"type": 1}, {"type": 2}, {"type": 0}, {"distance": 1.5}, FEET])
@pytest.mark.parametrize(
    "arms",
    [
        {"ruleset": "dsa5", "weapon": {"kind": "melee"}},
        {"ruleset": "mgt2e", "weapon": {"range": "0", "reach": "2 m"}},
        {"ruleset": "twodsix", "weapon": {"range": "Melee"}, "options": {"method": "doubleBand", "meleeRange": 5}},
    ],
)
def test_where_the_game_gives_all_weapons_one_reach_a_watcher_has_that(arms, grid):
    engine = loaded(scene(token("ann", disposition=1), token("orc", 1), darkness=0, grid=grid))
    geometry = engine.geometry_of("s")
    for cell, outcome in cells_of(send(engine, exposure(**arms, radius=6))).items():
        moved = standing_on(geometry.grid, geometry.body(geometry.scene.tokens["ann"]), cell)
        blow = attack(**arms, to=[{"_id": "ann", "x": moved.x, "y": moved.y}], **{"from": "orc"})
        assert bool(outcome["inReachOf"]) == send(engine, blow)["targets"][0]["possible"], cell


@pytest.mark.parametrize(
    ("orc", "place"),
    [
        ({"statuses": ["blind"]}, {}),
        ({"statuses": ["stunned"]}, {}),
        ({"reach": 0}, {}),
        ({}, {"ann": INVISIBLE}),
        ({}, {"darkness": 1}),
        ({}, {"walls": [wall("glass", 100, -900, 100, 900, sight=0, flags={"dps-bridge": {"cover": "total"}})]}),
        ({}, {"walls": [wall("w", 100, -900, 100, 900)]}),
    ],
)
def test_one_who_does_not_see_or_cannot_strike_is_not_provoked(orc, place):
    assert provokes(yard(token("orc", 1, **orc), **place), (-3, 0)) == []


def test_under_d20_cover_prevents_it_and_a_step_is_free_only_by_itself():
    fence = [wall("fence", 100, -900, 100, 900, flags={"dps-bridge": {"cover": "half"}})]
    assert provokes(yard(token("orc", 1), walls=fence), (-3, 0), ruleset="d20") == []
    assert provokes(yard(token("orc", 1), ann={"moved": 10}), (-1, 0), ruleset="d20") == [("orc", 0, 0)]


def test_a_player_is_told_only_the_reach_that_size_shows():
    engine = yard(token("orc", 1, senses={"reach": 10}), token("giant", -1, 1, width=3, height=3, reach=5))
    assert provokes(engine, (0, -6)) == [("orc", 0, -2), ("giant", 0, 0)]
    assert provokes(engine, (0, -6), audience="player") == [("orc", 0, -1), ("giant", 0, -1)]


@pytest.mark.parametrize("grid", [0, 2, 5])
def test_a_path_past_an_enemy_provokes_on_each_grid(grid):
    engine = loaded(
        scene(token("ann", 0, 5, disposition=1), token("orc", 6, 6), darkness=0, grid=FEET | {"type": grid})
    )
    [provoked] = send(engine, exposure(path=[[1450, 550]]))["provokes"]
    assert 650 <= provoked["x"] <= 850


def test_a_large_tokens_path_is_that_of_its_centre():
    engine = yard(token("orc", 2), ann={"width": 2, "height": 2})
    reply = send(engine, exposure(path=[[100, 100], [100, 700]], radius=0))
    assert reply["provokes"] == [{"token": "orc", "x": 50, "y": 150}]


def test_the_end_of_a_path_has_the_outcome_of_its_cell_unless_a_player_cannot_see_it():
    engine = yard(token("orc", 1), walls=[wall("w", -100, -900, -100, 100)])
    request = exposure(path=[[50, 250], [-250, 250], [-250, -250]])
    gm, player = send(engine, request), send(engine, request | {"audience": "player"})
    assert (gm["atEnd"], gm["atEnd"]["seenBy"]) == (cells_of(gm)[-250, -250], [])
    assert ("atEnd" in player, player["provokes"]) == (False, gm["provokes"])


def test_nothing_in_a_players_exposure_depends_on_a_secret():
    walls = [wall("w", 400, -2000, 400, 2000)]
    secrets = [token("spy", 1, 1, hidden=True), token("ghost", 0, 2, **INVISIBLE), token("next door", 5, 0)]
    secrets += [token("crawler", 2, 2, statuses=["invisible", "prone"])]
    request = exposure(audience="player", path=[[50, 150], [650, 150]], against="orc")
    plain = send(yard(token("orc", 0, 4), walls=walls), request)
    orc = token("orc", 0, 4, reach=15, senses={"perception": 20})
    furnished = yard(orc, *secrets, walls=walls, lights=[lamp("lamp", 550, 250, 9, 9)])
    assert send(furnished, request) == plain
    assert max(x for x, _, _ in plain["cells"]) == 350
    assert [send(furnished, request | {"by": [name]})["code"] for name in ("spy", "nobody")] == ["unknownToken"] * 2
    assert send(furnished, request | {"by": ["ghost"]})["cause"] == "outOfSight"


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_large_token_learns_nothing_through_a_wall_and_is_not_put_into_it(size):
    def answers(*lights):
        ann, walls = {"width": size, "height": size}, [wall("w", 600, -2000, 600, 2000)]
        engine = yard(token("orc", 0, 6, light={"dim": 5}), ann=ann, walls=walls, lights=list(lights), darkness=1)
        request = exposure(audience="player", against="orc", path=[[600, 100]])
        return send(engine, request), send(engine, request | {"type": "field", "weapon": {"range": "90"}})

    assert answers(lamp("next door", 750, 150, 20, 20)) == (in_the_dark := answers())
    assert max(x for x, _, _ in in_the_dark[0]["places"]) == 550 - 100 * (size // 2)


def test_a_secret_watchers_statuses_stay_secret():
    request = exposure(audience="player", drawn="all", by=["orc"])
    replies = [send(yard(token("orc", 1, disposition=-2, statuses=some)), request) for some in ([], ["unconscious"])]
    assert (replies[1], len(replies[0]["watchers"])) == (replies[0], 1)


@pytest.mark.parametrize("options", [{"cover": True}, {"cover": False}])
def test_a_place_to_stand_is_free_and_has_a_line_and_a_way(options):
    pit = [wall(f"rim{n}", *ends, sight=0, light=0) for n, ends in enumerate([(-900, 200, 900, 200)])]
    screen = wall("screen", 200, -900, 200, -100)
    engine = yard(token("orc", 3), token("bo", 1, disposition=1), walls=[*pit, screen])
    places = {
        (x // 100, y // 100): way for x, y, way in send(engine, exposure(against="orc", options=options))["places"]
    }
    assert (places[0, 0], places[0, 1], places[-2, 0]) == (0, 5, 10)
    assert {(3, 0), (1, 0), (1, -4), (0, 2)} & places.keys() == set()


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_way_leads_only_through_a_gap_that_the_token_fits(size):
    def passes(gap):
        walls = [wall("north", 500, -3000, 500, 0), wall("south", 500, 100 * gap, 500, 3000)]
        engine = yard(token("orc", 12), ann={"width": size, "height": size}, walls=walls)
        return any(x > 700 for x, _, _ in send(engine, exposure(against="orc", radius=8))["places"])

    assert [gap for gap in range(1, 5) if passes(gap)] == list(range(size, 5))


@pytest.mark.parametrize("seed", [1, 3])
def test_parts_add_up_to_the_whole_with_changes_between_them(monkeypatch, seed):
    monkeypatch.setattr(limits, "FIELD_PART_WORK", 100)
    engine, request = random_watch(seed, "dnd5e")
    cells, reply, parts = [], {"resumeAt": 0}, 0
    while "resumeAt" in reply:
        reply, parts = send(engine, request | {"resumeAt": reply["resumeAt"]}), parts + 1
        cells += cells_of(reply).items()
        if parts == 2:
            send(engine, {"type": "change", "scene": "s", "kind": "light", "delete": "none"})
    assert (parts > 2, cells) == (True, list(cells_of(send(engine, request)).items()))


def test_a_refusal_half_way_leaves_the_token_where_it_was(monkeypatch):
    monkeypatch.setattr(limits, "FIELD_WORK", 3000)
    engine = yard(token("orc", 3), ann={"width": 2, "light": {"bright": 9}})
    before = engine.state()
    assert (send(engine, exposure())["code"], engine.state()) == ("limit", before)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"radius": 61}, "radius"),
        ({"from": None}, "from: is needed"),
        ({"from": None, "by": ["orc"], "audience": "player"}, "from: is needed"),
        ({"by": ["nobody"]}, "by: the scene has no token"),
        ({"path": [[1, 2, 3]]}, "path.0"),
        ({"path": [[9e6, 0]]}, "path: has 1,000 steps at most"),
    ],
)
def test_faulty_requests(more, said):
    assert send(yard(token("orc", 3)), exposure(**more))["message"].startswith(said)


def test_exposures_are_not_logged():
    engine = BrowserEngine()
    engine.answer(json.dumps({"type": "scene", "scene": scene(token("ann"), grid=FEET)}))
    reply, logged = engine.answer(json.dumps(exposure())).split("\n")
    assert (len(json.loads(reply)["cells"]), json.loads(reply)["warnings"], logged) == (81, [], "")


SWORD = {"ruleset": "dnd5e", "weapon": {"kind": "melee"}}


def legs(*places, **more):
    """A trail over cells of the first row, each with an elevation."""
    return [{"start": [100 * a, 0, low], "end": [100 * b, 0, high], **more} for (a, low), (b, high) in pairwise(places)]


def blow(*, orc=(), ann=(), arms=SWORD, **place):
    """At an orc that has walked from beside Ann, in the lamp's light, out into the dark."""
    fleeing = token("orc", 8, trail=legs((1, 0), (8, 0))) | dict(orc)
    engine = yard(fleeing, ann=ann, darkness=1, lights=[lamp("lamp", 50, 50, 15, 15)], **place)
    return send(engine, attack(**arms))["targets"][0]


def test_an_attack_of_opportunity_is_rated_where_the_target_left_the_reach():
    for reach, place in (("5", [100, 0]), ("10", [200, 0])):
        result = blow(arms=SWORD | {"weapon": {"kind": "melee", "reach": reach}})
        assert (result["possible"], result["light"]["level"], result["distance"]) == (True, "bright", int(reach))
        assert (result["opportunity"], result["leftReachAt"]) == (True, place)


@pytest.mark.parametrize(
    "otherwise",
    [
        {"orc": {"trail": []}},
        {"orc": {"trail": legs((4, 0), (8, 0))}},
        {"orc": {"trail": legs((0, 30), (8, 30), (8, 0))}},  # over her head
        {"orc": {"trail": legs((1, 0), (8, 0), statuses=["invisible"])}},
        {"orc": {"trail": legs((9000, 0), (8, 0), (8, 900_000))}},
        {"orc": {"disposition": 1}},
        {"arms": SWORD | {"weapon": {"range": "10"}}},
        {"arms": {"ruleset": "mgt2e", "weapon": {"range": 0, "reach": "1.5"}}},
        {"arms": {"ruleset": "d20", "weapon": {"reach": "5"}}, "orc": {"x": 200, "trail": legs((1, 0), (2, 0))}},
    ],
)
def test_any_other_target_out_of_reach_stays_so(otherwise):
    result = blow(**otherwise)
    assert (result["band"], "opportunity" in result) == ("out", False)


@pytest.mark.parametrize(
    "orc",
    [
        {"x": 100, "elevation": 30, "trail": legs((1, 0), (1, 30))},
        {"elevation": 30, "trail": legs((1, 0), (8, 0), (8, 30))},
        {"trail": legs((1, 0), (3, 0))},  # and then it teleported
        {"statuses": ["prone", "invisible"]},
    ],
)
def test_the_target_counts_as_it_was_when_it_left(orc):
    result = blow(orc=orc, arms=SWORD | {"options": {"conditions": True}})
    assert (result["opportunity"], result["distance"], result["rollType"]) == (True, 5, "Normal")


def test_a_player_who_no_longer_sees_the_target_gets_the_roll_and_not_the_place():
    smoke = {"_id": "smoke", "shapes": [rectangle(700, 0, 300, 100)], "flags": {"dps-bridge": {"obscures": "heavy"}}}
    result = blow(arms=SWORD | {"audience": "player", "drawn": ["ann"]}, regions=[smoke])
    assert (result["possible"], result["opportunity"], result["distance"]) == (True, True, None)
    assert "leftReachAt" not in result


def test_the_reply_says_from_which_level_cover_changes_a_roll():
    levels = [send(yard(), exposure(ruleset=name))["coverCountsFrom"] for name in ("dnd5e", "d20")]
    assert levels == ["half", "partial"]
