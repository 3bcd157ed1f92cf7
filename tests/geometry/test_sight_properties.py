"""Seeded properties of sight and cover."""

from itertools import permutations

import pytest

from bridge.geometry.attack.measure import measure_situation
from bridge.inputs.limits import Budget
from bridge.records.situation import MeasuringOptions
from bridge.scene.documents import Stature, Token, TokenFlags
from tests.common import attack, lamp, loaded, measure, rectangle, scene, send, tall, token, wall
from tests.geometry.test_properties import Dice

NAMES = [f"token{n}" for n in range(6)]
MODES = ["seeInvisibility", "senseInvisibility", "feelTremor", "seeAll", "senseAll"]
SEEDS = range(15)


def smoke(dice, name):
    marks = {"obscures": dice.choice(["light", "heavy"]), "cover": dice.choice(["", "half"])}
    return {"_id": name, "shapes": [rectangle(dice.place(), dice.place(), 400, 300)], "flags": {"dps-bridge": marks}}


def battlefield(dice):
    data = dice.scene()
    data["walls"] = [*data["walls"][:12], wall("far off", 9000, 0, 9000, 9, flags=tall(0, 9))]
    data["walls"][0]["flags"] = {"dps-bridge": {"cover": "half"}}
    data["regions"].append(smoke(dice, "smoke"))
    for doc in data["tokens"]:
        doc["statuses"] = dice.choice([[], [], [], [], ["invisible"], ["blind"], ["dead"]])
        doc |= {"disposition": dice.choice([-1, 1]), "height": dice.choice([1, 1, 2])}
    return data


def replies(data, **more):
    engine = loaded(data, foundry=14 if data["levels"] else 13)
    return [send(engine, attack(to=NAMES, **{"from": name}, **more)) for name in NAMES[:3]]


def targets(data, **more):
    return [target for reply in replies(data, **more) for target in reply["targets"]]


def seen(data, ruleset):
    return {place for place, target in enumerate(targets(data, ruleset=ruleset)) if target["sight"]["seen"]}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_further_sense_never_hides_a_target(seed):
    dice = Dice(seed)
    data, ruleset = battlefield(dice), dice.choice(["twodsix", "d20"])
    for sense in dice.sample(["night vision", *MODES], 3):
        before = seen(data, ruleset)
        for doc in data["tokens"]:
            if sense in MODES:
                doc.setdefault("detectionModes", []).append({"id": sense, "range": dice.randrange(25)})
            else:
                doc["sight"] = {"range": dice.randrange(25), "visionMode": "darkvision"}
        assert before <= seen(data, ruleset)


@pytest.mark.parametrize("seed", SEEDS)
def test_turning_invisible_never_makes_one_easier_to_hit(seed):
    """Sense Invisibility is left out: it finds in the dark, and behind walls, none but the invisible."""
    dice = Dice(seed)
    data, senses = battlefield(dice), ["seeInvisibility", "feelTremor", "seeAll", "senseAll", "blindsight"]
    for doc in data["tokens"]:
        doc["detectionModes"] = [{"id": sense, "range": dice.randrange(25)} for sense in dice.sample(senses, 2)]
        doc["statuses"] = []
    visible = targets(data, ruleset="d20")
    for doc in data["tokens"]:
        doc["statuses"] = ["invisible"]
    for before, after in zip(visible, targets(data, ruleset="d20"), strict=True):
        assert after["missChance"] >= before["missChance"]
        assert after["sight"]["seen"] <= before["sight"]["seen"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["wall", "light", "region"])
def test_a_further_wall_darkness_or_smoke_never_reveals_a_target(seed, kind):
    dice = Dice(seed)
    data, ruleset = battlefield(dice), dice.choice(["twodsix", "d20"])
    if kind == "wall":  # a wall also holds a darkness source back, as in Foundry
        data["lights"] = [doc for doc in data["lights"] if not doc["config"]["negative"]]
    before = seen(data, ruleset)
    for number in range(4):
        doc = smoke(dice, f"more{number}") if kind == "region" else dice.doc(kind, f"more{number}")
        data[f"{kind}s"].append(doc | {"config": dice.emission(1) | {"dim": 4}} if kind == "light" else doc)
        before, earlier = seen(data, ruleset), before
        assert before <= earlier


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_in_a_players_answer_depends_on_a_hidden_token(seed):
    dice = Dice(seed)
    data = battlefield(dice)
    request = {
        "audience": "player",
        "ruleset": dice.choice(["dsa5", "d20"]),
        "options": {"cover": True, "creatureCover": True},
    }
    lurkers = [
        dice.doc("token", f"lurker{n}") | {"hidden": True, "width": 3, "light": dice.emission(0.4)} for n in range(20)
    ]
    assert replies(data | {"tokens": data["tokens"] + lurkers}, **request) == replies(data, **request)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", ["twodsix", "d20"])
def test_an_answer_never_contradicts_itself(seed, ruleset):
    data = battlefield(Dice(seed))
    with_cover, without = (targets(data, ruleset=ruleset, options={"cover": cover}) for cover in (True, False))
    for target, plain in zip(with_cover, without, strict=True):
        cover, why = target["cover"], target["sight"]["why"]
        assert why == plain["sight"]["why"]
        assert why == "blind" or (why == "wall") == (cover["level"] == "total")
        assert (cover["level"] == "total", cover["level"] == "none") == (cover["share"] == 1, cover["share"] == 0)
        if ruleset == "d20":
            assert (cover["corners"] == "clear", cover["corners"] == "blocked") == (
                cover["share"] == 0,
                cover["share"] == 1,
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_target_sees_its_attacker_as_it_would_in_an_attack_of_its_own(seed):
    """Except from behind cover, where it sees whoever sees it."""
    data = battlefield(Dice(seed))
    for doc in data["tokens"]:
        doc |= {"x": doc["x"] // 3, "y": doc["y"] // 3, "senses": {"darkvision": 10}}
    engine = loaded(data, foundry=14 if data["levels"] else 13)
    asked = {"ruleset": "dnd5e", "actor": {"darkvision": 10}, "options": {"creatureCover": False}, "to": NAMES}
    answers = {name: send(engine, attack(**asked, **{"from": name}))["targets"] for name in NAMES}
    in_the_open = [(a, b) for a, b in permutations(range(6), 2) if not answers[NAMES[a]][b]["cover"]["share"]]
    assert [answers[NAMES[a]][b]["sight"]["seenBack"] for a, b in in_the_open] == [
        answers[NAMES[b]][a]["sight"]["seen"] for a, b in in_the_open
    ]


def test_a_large_archer_who_is_half_in_the_light_is_seen():
    data = scene(token("ann", width=2, height=2), token("orc", 9), lights=[lamp("lamp", 250, 50, 1.1, 1.1)])
    assert measure(data, ruleset="dnd5e", actor={"darkvision": 60})["sight"]["seenBack"] is True
    data["lights"][0]["x"] = 350
    assert measure(data, ruleset="dnd5e", actor={"darkvision": 60})["sight"]["seenBack"] is False


@pytest.mark.parametrize("seed", SEEDS)
def test_a_point_sees_what_a_speck_of_a_token_there_sees(seed):
    dice = Dice(seed)
    data = battlefield(dice)
    geometry = loaded(data, foundry=14 if data["levels"] else 13).geometry_of("s")
    x, y, elevation = dice.place() + 0.3, dice.place() + 0.7, dice.random() * 2
    speck = Token(x=x, y=y, elevation=elevation, width=1e-9, height=1e-9, depth=0, disposition=0)
    speck.flags = TokenFlags(Stature(0))
    measuring = MeasuringOptions("euclidean", cover=True, creature_cover="half")
    for target in map(geometry.body, geometry.scene.tokens.values()):
        (of_point, evidence), (of_speck, same) = (
            measure_situation(geometry, viewer, target, measuring, Budget())
            for viewer in (geometry.point(x, y, elevation), geometry.body(speck))
        )
        assert (of_point.distance, of_point.cover.share) == pytest.approx((of_speck.distance, of_speck.cover.share))
        assert (of_point.sight, of_point.cover.level, evidence) == (of_speck.sight, of_speck.cover.level, same)


def test_a_point_looks_over_a_low_wall_only_from_high_enough():
    geometry = loaded(scene(token("orc", 4), walls=[wall("w", 200, -900, 200, 900, flags=tall(0, 2))])).geometry_of("s")
    orc, measuring = geometry.body(geometry.scene.tokens["orc"]), MeasuringOptions(cover=True)
    covers = [measure_situation(geometry, geometry.point(50, 50, z), orc, measuring, Budget())[0].cover for z in (0, 9)]
    assert [cover.level for cover in covers] == ["total", "none"]
