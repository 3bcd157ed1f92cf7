"""The field of fire."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from zlib import crc32

import pytest

from bridge.engine import HouseRules
from bridge.geometry.indexed.cells import standing_on
from bridge.hosts.browser import BrowserEngine
from bridge.inputs import limits
from bridge.records.results import Details, Modifier
from bridge.rules.catalogue import BUILT_IN, built_in, house_rules
from bridge.rules.d20 import D20
from tests.common import attack, lamp, loaded, read_json, rectangle, scene, send, shade, tall, token, wall
from tests.geometry.test_properties import Dice
from tests.geometry.test_sight_properties import MODES, battlefield

HOUSE = {
    "bands": {"near": {"upTo": 3, "targetNumber": 8}, "far": {"upTo": 5, "modifier": -2, "rollType": "advantage"}},
    "minimum": {"upTo": 2, "perCell": -1},
    "darkness": {"steps": {"dusk": {"from": 0.3, "modifier": -1}, "night": {"from": 0.9, "modifier": -3}}},
}
ARMS = [
    {"ruleset": "twodsix", "weapon": {"range": "3/6", "meleeRangeModifier": "disadvantage"}},
    {"ruleset": "dsa5", "weapon": {"reach": "2/4/6"}},
    {"ruleset": "dsa5", "weapon": {"kind": "melee", "reach": "long"}},
    {"ruleset": "d20", "weapon": {"range": "8 ft"}, "actor": {"lowLightVision": True, "darkvision": 10, "heat": 40}},
    {"ruleset": "ours"},
    {"ruleset": "none"},
    {"ruleset": "dnd5e", "weapon": {"range": "6/12"}, "actor": {"darkvision": 10, "blindsight": 4, "truesight": 7}},
    {
        "ruleset": "dnd5e",
        "weapon": {"kind": "melee"},
        "actor": {"feats": ["packTactics"]},
        "options": {"flanking": True},
    },
]
#: Every ruleset of the catalogue with each of its sample weapons, so that a new one is held to the same by itself.
CATALOGUE = [
    {"ruleset": name, "weapon": weapon, "options": rules.sample_options(1), "actor": {"darkvision": 10}}
    for name, rules in BUILT_IN.items()
    for weapon in rules.sample_weapons.values() or [{}]
]


@dataclass
class NoReason(Details):
    pass


def nosy(ruleset, rounded):
    """The same rules, with a modifier that changes with every part of a situation and of the result so far.

    Where they are `rounded`, they keep their distance limits, and so read neither the distance nor the share of cover.
    """

    class Nosy(ruleset.rules_class):
        def distance_limits(self):
            return super().distance_limits() if rounded else None

        def conclude(self, result, situation):
            super().conclude(result, situation)
            known = repr((situation, result))
            if self.distance_limits() is not None:
                known = re.sub(r"\b(distance|share)=[\d.e-]+", "", known)
            # The target of a cell and that of a message are a rounding error apart.
            known = re.sub(r"\d+(\.\d+)?(e-\d+)?", lambda found: f"{float(found[0]) + 1e-7:.4f}", known)
            result.add(Modifier("nosy", crc32(known.encode()), NoReason()))

    return replace(ruleset, rules_class=Nosy)


def field(**more):
    return {"type": "field", "id": 1, "scene": "s", "from": "ann", "radius": 6, **more}


def cells_of(reply):
    assert reply["type"] == "result", reply
    return {(x, y): reply["outcomes"][index] for x, y, index in reply["cells"]}


def causes_of(target):
    def counts(one):
        return (
            one["value"]
            or one.get("effect")
            or any(map(one["reason"].get, ("prevents", "missChance", "targetNumber", "minimum")))
        )

    def named(one):
        reason = one["reason"]
        own = [] if reason.get("smoke") and reason.get("nightVision") else [one["kind"]]
        return own + [further for further in ("smoke", "minimum") if reason.get(further)]

    counting = [one for one in target["modifiers"] if counts(one)]
    if forbidding := [one["kind"] for one in counting if one["reason"].get("prevents")]:
        return forbidding
    by_range = target["rollType"] != "Normal" and not any("advantage" in one.get("effect", "") for one in counting)
    return list(dict.fromkeys(["range"] * by_range + [cause for one in counting for cause in named(one)]))


def outcome_of(target):
    outcome = {key: target[key] for key in ("band", "total", "possible", "rollType")}
    outcome |= {"light": target["light"]["level"], "seen": target["sight"]["seen"]}
    outcome |= {"targetNumber": target["targetNumber"]} if "targetNumber" in target else {}
    effects = [one["effect"] for one in target["modifiers"] if one.get("effect") in ("halve", "criticalOnly")]
    outcome |= {"missChance": target["missChance"]} if target.get("missChance") else {}
    outcome |= {} if outcome["seen"] or (why := target["sight"]["why"]) == "unlit" else {"why": why}
    outcome |= {"causes": causes} if (causes := causes_of(target)) else {}
    cover = target.get("cover", {"level": "none"})["level"]
    return outcome | {"cover": cover} | ({"effects": effects} if effects else {})


def measured(engine, request, cells):
    """What `measure` answers for a target of one cell on each of them, or the code of its refusal."""
    geometry = engine.geometry_of("s")
    grid, attacker = geometry.grid, geometry.scene.tokens[request["from"]]
    box = grid.as_rows(grid.size, grid.size * (2 / 3**0.5 if grid.hexagonal else 1))
    height = {"elevation": attacker.elevation, "level": attacker.level}
    answers = {}
    for x, y in cells:
        reply = send(
            engine, request | {"type": "measure", "to": [{"x": x - box[0] / 2, "y": y - box[1] / 2, **height}]}
        )
        answers[x, y] = reply.get("cause") or outcome_of(reply["targets"][0])
    return answers


def dungeon(dice):
    """Rooms of solid walls, on the lines of the grid and across its cells, in which most cells share their work."""
    walls = []
    for _ in range(4):
        x, y, jitter = dice.place() // 2, dice.place() // 2, dice.choice([0, 0, 37])
        corners = [
            (x + a + dice.random() * jitter, y + b) for a, b in ((0, 0), (400, 0), (400, 300), (0, 300), (0, 100))
        ]
        walls += [wall(f"w{len(walls)}{n}", *corners[n], *corners[n + 1]) for n in range(4)]
    data = battlefield(dice)
    kept = {kind: dice.sample(data[kind], dice.randrange(3)) for kind in ("walls", "regions", "lights")}
    return data | kept | {"walls": walls + kept["walls"]}


def pillar_hall(dice):
    """Pillars of terrain walls or solid ones on the grid's corners, so that many lines graze two of them at once."""
    walls = []
    for number in range(14):
        x, y, sight, r = dice.place() // 200 * 100, dice.place() // 200 * 100, dice.choice([10, 10, 20]), 50
        corners = dice.choice([[(r, 0), (0, r), (-r, 0), (0, -r)], [(0, 0), (100, 0), (100, 100), (0, 100)]])
        for side, ((a, b), (c, d)) in enumerate(pairwise([*corners, corners[0]])):
            walls.append(wall(f"p{number}-{side}", x + a, y + b, x + c, y + d, sight=sight))
    return dungeon(dice) | {"walls": walls}


def random_table(seed, grid, arms, templates=0, maps=(dungeon, dungeon, battlefield), exact=False):
    dice = Dice(f"{seed} {grid} {arms}")
    data = dice.choice(maps)(dice)
    data["grid"] = data["grid"] | {"type": grid}
    attacker = data["tokens"][0]
    attacker |= {"_id": "ann", "x": dice.place() // 2, "y": dice.place() // 2}
    attacker["sight"] = {"range": dice.choice([0, 3]), "visionMode": "darkvision"}
    modes = dice.sample([*MODES, "blindsight", "lightPerception", "basicSight"], dice.randrange(3))
    attacker["detectionModes"] = [{"id": mode, "range": dice.choice([2, 4])} for mode in modes]
    for one in data["tokens"]:
        one["statuses"] = [*one.get("statuses", ()), *dice.sample(["grappled", "hiding", "stunned", "x", "x", "x"], 1)]
        one |= {"moved": dice.choice([None, 3]), "reach": dice.choice([None, None, 3])}
    friends = [
        {"x": attacker["x"] + dice.randint(-3, 3) * 100, "y": attacker["y"] + dice.randint(-3, 3) * 90} for _ in "ab"
    ]
    data["tokens"] += [
        place | {"_id": f"friend{n}", "disposition": attacker.get("disposition", -1)} for n, place in enumerate(friends)
    ]
    data["templates"] = [dice.template(f"fog{n}") for n in range(templates)]
    rulesets = {"ours": house_rules("ours", HOUSE)} | {name: built_in(name) for name in BUILT_IN}
    house = HouseRules(
        {name: nosy(ruleset, rounded=not exact and (seed + grid) % 3 > 0) for name, ruleset in rulesets.items()}
    )
    engine = loaded(data, house, diagonals=dice.randrange(7), foundry=14 if data["levels"] else 13)
    options = {"distance": dice.choice(["grid", "euclidean"]), "size": dice.choice(["centre", "cell", "edge"])}
    options |= {name: dice.random() < 0.7 for name in ("cover", "creatureCover", "unlitIsDark", "conditions")}
    options["markedCover"] = True
    return engine, field(**arms | {"options": arms.get("options", {}) | options}, radius=5)


def on_grids(every_arms, count):
    """Each of the arms on so many of the six grids, which take turns."""
    pairs = [((place + 6 // count * turn) % 6, arms) for place, arms in enumerate(every_arms) for turn in range(count)]
    return pytest.mark.parametrize(("grid", "arms"), pairs, ids=[f"{arms['ruleset']}-{grid}" for grid, arms in pairs])


@on_grids([*ARMS, *CATALOGUE], 3)
def test_each_cell_has_what_measure_answers_there(grid, arms, seeds=range(1)):
    for seed in seeds:
        engine, request = random_table(seed, grid, arms)
        cells = cells_of(send(engine, request))
        assert len(cells) >= 60
        assert cells == measured(engine, request, cells), seed


@pytest.mark.parametrize("arms", [*ARMS, *CATALOGUE, {"ruleset": "edgy"}], ids=lambda arms: arms["ruleset"])
def test_a_rating_changes_only_at_its_rulesets_distance_limits(arms):
    """On open ground, with cells so long and so short that they lie on each band's edge and on both of its sides."""
    edgy = {
        "bands": {"near": {"under": 1.5}, "far": {"upTo": 60, "modifier": -2}},
        "conditions": {"nearWithin": 2.5, "attacker": {"poisoned": {"near": -1, "far": -4}}},
    }
    house = HouseRules({"ours": house_rules("ours", HOUSE), "edgy": house_rules("edgy", edgy)})
    tokens = token("ann", disposition=1, statuses=["poisoned"]), token("bo", 3, 1, disposition=1)
    for cell in (0.5, 5, 60):
        engine = loaded(scene(*tokens, darkness=0.6, grid={"distance": cell}), house)
        options = arms.get("options", {}) | {"distance": "euclidean", "conditions": True}
        request = field(**arms | {"options": options})
        cells = {place: one for place, one in cells_of(send(engine, request)).items() if min(place) > 0}
        assert cells == measured(engine, request, cells), cell


@on_grids(ARMS, 1)
def test_each_cell_has_what_measure_answers_among_templates(grid, arms, seeds=range(1)):
    for seed in seeds:
        engine, request = random_table(seed, grid, arms, templates=3)
        cells = cells_of(send(engine, request))
        assert cells == measured(engine, request, cells), seed


@pytest.mark.parametrize("arms", [ARMS[0], ARMS[3]], ids=["plain", "corners"])
def test_each_cell_has_what_measure_answers_among_pillars(arms, seeds=range(3)):
    for seed in seeds:
        engine, request = random_table(seed, 1, arms, maps=[pillar_hall], exact=True)
        if seed % 2:
            send(engine, {"type": "change", "scene": "s", "kind": "token", "doc": token("ann")})
        cells = cells_of(send(engine, request))
        assert cells == measured(engine, request, cells), seed


@pytest.mark.parametrize("arms", [ARMS[0], ARMS[3]], ids=["plain", "lowLight"])
def test_a_field_follows_each_change_of_walls_and_lamps_since_the_last(arms):
    dice, door = Dice(1), wall("door", 300, -700, 300, 700, door=1)
    engine = loaded(scene(token("ann"), walls=[door], lights=[lamp("torch", 450, 50, 2, 4)]))
    request, pictures = field(**arms, radius=4), set()
    for _ in range(25):
        x = dice.choice([200, 300])
        change = dice.choice(
            [
                {"kind": "wall", "doc": door | {"ds": dice.randrange(2), "c": [x, -700, x, 700]}},
                {"kind": "wall", "doc": door | {"flags": tall(0, 2)}},
                {"kind": "wall", "delete": "door"},
                {"kind": "light", "doc": lamp("torch", x + 150, dice.choice([50, 250]), 2, 4)},
                {"kind": "token", "doc": token("ann", elevation=dice.choice([0, 2]))},
            ]
        )
        assert send(engine, {"type": "change", "scene": "s"} | change) is None
        cells = cells_of(send(engine, request))
        assert cells == measured(engine, request, cells), change
        pictures.add(tuple(outcome["light"] for outcome in cells.values()))
    assert len(pictures) > 4


def test_a_mark_behind_a_wall_counts_where_walls_give_no_cover():
    crates = {"_id": "crates", "shapes": [rectangle(500, 0, 100, 100)], "flags": {"dps-bridge": {"cover": "half"}}}
    cells = cells_of(send(two_rooms(regions=[crates]), field(options={"markedCover": True})))
    assert [cell for cell, outcome in cells.items() if outcome["cover"] != "none"] == [(550, 50)]


@on_grids([*ARMS, *CATALOGUE], 2)
def test_a_player_gets_the_cells_that_they_may_ask_about_and_no_others(grid, arms, seeds=range(1)):
    for seed in seeds:
        engine, request = random_table(-1 - seed, grid, arms)
        answers = measured(engine, request | {"audience": "player"}, cells_of(send(engine, request)))
        allowed = {cell: answer for cell, answer in answers.items() if answer != "outOfSight"}
        assert cells_of(send(engine, request | {"audience": "player"})) == allowed, seed


@on_grids([*ARMS, *CATALOGUE], 1)
def test_each_place_to_stand_has_what_the_attack_gets_after_that_move(grid, arms):
    engine, request = random_table(7, grid, arms)
    before, geometry = engine.state(), engine.geometry_of("s")
    cells = cells_of(send(engine, request | {"against": "token1", "radius": 2}))
    assert (len(cells) >= 8, engine.state()) == (True, before)
    for cell, outcome in cells.items():
        moved = standing_on(geometry.grid, geometry.body(geometry.scene.tokens["ann"]), cell)
        there = {"type": "measure", "from": {"_id": "ann", "x": moved.x, "y": moved.y}, "to": ["token1"]}
        assert outcome == outcome_of(send(engine, request | there)["targets"][0])


def test_a_modifier_that_conclude_adds_by_distance_is_on_the_right_cells():
    class PointBlank(D20):
        def conclude(self, result, situation):
            if situation.distance <= 30:
                result.add(Modifier("tooClose", -2, NoReason()))

    house = HouseRules({"near": replace(built_in("d20"), rules_class=PointBlank)})
    engine = loaded(scene(token("ann"), darkness=0, grid={"distance": 5, "units": "ft"}), house)
    cells = cells_of(send(engine, field(ruleset="near", weapon={"range": "100"}, radius=12)))
    assert Counter(outcome["total"] for outcome in cells.values()) == {-2: 13 * 13, 0: 25 * 25 - 13 * 13}


@pytest.mark.parametrize(
    "name", ["v13-nautiloid-large", "v14-tomb-large", "v14-manor-levels", "v10-dsa5-tower-hexrows"]
)
def test_on_real_scenes(shared, name, seeds=range(1)):
    data = read_json(shared / "scenes" / f"{name}.json") | {"_id": "s"}
    for seed in seeds:
        near = Dice(seed).choice(data["lights"])
        engine = loaded(data | {"tokens": [token("ann", x=near["x"] // 100 * 100, y=near["y"] // 100 * 100)]})
        request = field(**ARMS[0], options={"cover": True}, radius=11)
        cells = cells_of(send(engine, request))
        assert cells == measured(engine, request, cells)


@pytest.mark.parametrize(
    ("grid", "diagonals", "size", "count"),
    [(1, 0, 1, 49), (1, 3, 1, 25), (1, 0, 2, 64), (0, 0, 1, 29), *((hexes, 0, 1, 37) for hexes in (2, 3, 4, 5))],
)
def test_the_radius_goes_by_the_grids_ruler(grid, diagonals, size, count):
    engine = loaded(scene(token("ann", 9, 9, width=size, height=size), grid={"type": grid}), diagonals=diagonals)
    assert len(cells_of(send(engine, field(radius=3)))) == count


def test_a_large_token_stands_on_the_grid():
    engine = loaded(scene(token("ann", 2, 2, width=2, height=2), token("orc", 9, 2)))
    cells = cells_of(send(engine, field(against="orc", radius=1, **ARMS[1], options={"size": "cell"})))
    assert (cells[250, 250]["band"], cells[450, 250]["band"]) == ("long", "medium")  # 6 and 4 cells from its east side


def two_rooms(**next_room):
    """Ann is in the west, and the door is shut."""
    walls = [
        wall("north", 400, -2000, 400, 0),
        wall("door", 400, 0, 400, 100, door=1),
        wall("south", 400, 100, 400, 2000),
    ]
    return loaded(scene(token("ann"), *next_room.pop("tokens", ()), darkness=1, walls=walls, **next_room))


@pytest.mark.parametrize("arms", ARMS[:4], ids=range(4))
def test_nothing_in_a_players_field_depends_on_the_next_room(arms):
    furnished = two_rooms(
        tokens=[token("orc", 5, 0, light={"bright": 9}), token("lurker", 2, 0, statuses=["invisible"])],
        lights=[lamp("lamp", 550, 250, 9, 9)],
        regions=[shade("glow", [rectangle(400, 0, 900, 900)], 0)],
    )
    request = field(**arms, audience="player", options={"cover": True, "creatureCover": True})
    reply = send(furnished, request)
    assert reply == send(two_rooms(), request)
    assert max(x for x, _, _ in reply["cells"]) == 350


@pytest.mark.parametrize(("kind", "is_kept"), [({}, False), ({"sight": 0}, True), ({"door": 1, "ds": 1}, True)])
def test_a_cell_whose_centre_lies_on_a_wall_is_not_a_players_to_see(kind, is_kept):
    engine = loaded(scene(token("ann"), walls=[wall("slant", -950, 1450, 1450, -950, **kind)]))
    cells = cells_of(send(engine, field(audience="player", radius=5)))
    assert ((250, 250) in cells, (150, 350) in cells, (150, 250) in cells) == (is_kept, is_kept, True)


def test_a_gm_can_have_it_stop_at_walls():
    whole, stopped = (cells_of(send(two_rooms(), field(stopAtWalls=stops))) for stops in (False, True))
    assert stopped == {(x, y): outcome for (x, y), outcome in whole.items() if x < 400} != whole


@pytest.mark.parametrize("more", [{}, {"against": "token1", "audience": "player"}, {"against": "token1"}])
def test_parts_add_up_to_the_whole_with_attacks_and_changes_between_them(monkeypatch, more):
    monkeypatch.setattr(limits, "FIELD_PART_WORK", 1500)
    engine, request = random_table(3, 1, ARMS[0])
    send(engine, {"type": "change", "scene": "s", "kind": "token", "doc": token("ann")})
    request, cells, reply = request | more, [], {"resumeAt": 0}
    parts = 0
    while "resumeAt" in reply:
        reply, parts = send(engine, request | {"resumeAt": reply["resumeAt"]}), parts + 1
        cells += cells_of(reply).items()
        assert "targets" in send(engine, attack(to=[{"_id": "token2", "x": 0}]))
        if parts == 2:
            send(engine, {"type": "change", "scene": "s", "kind": "light", "delete": "none"})
    assert (parts > 2, cells) == (True, list(cells_of(send(engine, request)).items()))


def test_a_part_that_is_asked_for_again_has_the_same_cells(monkeypatch):
    monkeypatch.setattr(limits, "FIELD_PART_WORK", 500)
    engine, request = random_table(3, 1, ARMS[0])
    whole, first = cells_of(send(engine, request)), send(engine, request | {"resumeAt": 0})
    second, again = (cells_of(send(engine, request | {"resumeAt": first["resumeAt"]})) for _ in range(2))
    after_the_first = list(whole.items())[first["resumeAt"] :]
    for part in (second, again):
        assert 0 < len(part) < len(after_the_first)
        assert list(part.items()) == after_the_first[: len(part)]


def test_an_unseen_creature_stays_out_of_a_players_field_whatever_is_asked_between_its_parts(monkeypatch):
    monkeypatch.setattr(limits, "FIELD_PART_WORK", 200)
    engine = loaded(scene(token("ann"), token("lurker", 0, 2, statuses=["invisible"])))
    request, reply, covers = field(ruleset="d20", audience="player"), {"resumeAt": 0}, set()
    while "resumeAt" in reply:
        reply = send(engine, request | {"resumeAt": reply["resumeAt"]})
        covers |= {outcome["cover"] for outcome in reply["outcomes"]}
        behind = send(engine, attack(ruleset="d20", to=[{"_id": "lurker", "y": 300}, {"x": 0, "y": 600}]))
        assert behind["targets"][1]["cover"]["creatures"] == ["lurker"]
    assert covers == {"none"}


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"radius": 61}, "radius"),
        ({"radius": 2.5}, "radius"),
        ({"from": "titan"}, "from: the field around so large a token"),
        ({"from": "nobody"}, "from: the scene has no token"),
        ({"against": "ghost", "audience": "player"}, "against: the scene has no token"),
    ],
)
def test_faulty_requests(more, said):
    tokens = [token("ghost", 1, hidden=True), token("titan", width=9000)]
    assert send(two_rooms(tokens=tokens), field(**more))["message"].startswith(said)


def test_fields_are_not_logged():
    engine = BrowserEngine()
    engine.answer(json.dumps({"type": "scene", "scene": scene(token("ann"))}))
    reply, logged = engine.answer(json.dumps(field())).split("\n")
    assert (len(json.loads(reply)["cells"]), logged) == (169, "")


def test_a_field_names_what_counts_on_every_cell():
    ann = token("ann", disposition=1, statuses=["poisoned"])
    engine = loaded(scene(ann, token("imp", 0, 1), token("bo", 4, disposition=1), darkness=0))
    arms = {"ruleset": "dnd5e", "weapon": {"range": "90"}, "actor": {"feats": ["packTactics"]}}
    reply = send(engine, field(**arms, options={"conditions": True}, audience="player"))
    assert [one["kind"] for one in reply["everywhere"]] == ["enemyNearby", "attackerPoisoned"]
    assert [one["kind"] for one in reply["somewhere"]] == ["packTactics"]
    assert "imp" not in str(reply)
    assert [cells_of(reply)[x, 150]["rollType"] for x in (250, 350)] == ["Disadvantage", "Normal"]
    assert [cells_of(reply)[x, 150]["causes"][2:] for x in (250, 350)] == [[], ["packTactics"]]
    assert [one["kind"] for one in send(engine, field(**arms))["everywhere"]] == ["enemyNearby"]
