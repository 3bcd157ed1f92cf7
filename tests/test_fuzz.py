"""Seeded fuzzing: whatever comes in gets an answer or a refusal, never a crash. DPS_BRIDGE_FUZZ sets the rounds."""

import copy
import io
import json
import os
import random
import tomllib
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.cli import report
from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.geometry.drawing import lit_ground
from bridge.inputs import limits
from bridge.protocol import wire
from bridge.replay.cut import cut
from bridge.replay.player import replay
from bridge.rules.catalogue import house_rules
from bridge.rules.tables import packaged_text
from bridge.scene.choice import chosen_scene
from bridge.viewer.attacks import Viewer
from tests.common import SCENES, attack, loaded, rate, read_lines
from tests.convert.test_characters import RANGER
from tests.geometry.test_properties import Dice
from tests.rules.test_house import BANDS

ROUNDS = int(os.environ.get("DPS_BRIDGE_FUZZ", "300"))
ODD = [
    None,
    True,
    False,
    0,
    -1,
    1,
    2,
    3,
    5,
    10,
    30,
    0.5,
    1e-9,
    1e-320,
    9999,
    1e7,
    -1e7,
    1e300,
    10**30,
    10**400,
    float("nan"),
]
ODD += ["", " ", "0", "x", "1/2/3", "²", "\x1b[2J", "\ud83d", "a" * 2000, [], [[]], [None], [1, 2, 3, 4], {}, {"a": {}}]
SHAPES = ["rectangle", "circle", "ellipse", "polygon", "ring", "line", "cone", "emanation", "token", "grid"]


def mutated(dice, data, times=2):
    data = copy.deepcopy(data)
    for _ in range(dice.randint(1, times)):
        holder = data
        while holder:
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.85:
                holder = holder[key]
            elif dice.random() < 0.15:
                del holder[key]
                break
            else:
                holder[key] = copy.deepcopy(dice.choice(ODD))
                break
    return data


def scrambled(dice, content):
    at = dice.randrange(len(content))
    return content[:at] + dice.randbytes(dice.randrange(3)) + content[at + dice.choice([0, 1, 40, 10**6]) :]


def answered(engine, message):
    frame = message if isinstance(message, bytes) else json.dumps(message).encode()
    exchange = engine.receive(frame)
    reply = exchange.reply or {}
    assert reply.get("code") != "internal", message
    wire.encode([exchange.message, exchange.full, reply])
    assert not any(
        target["distance"] in ("NaN", "Infinity") for target in json.loads(wire.encode(reply)).get("targets", ())
    )
    return reply


def requests(dice, ruleset=None):
    weapon = {
        "range": "10/50/80",
        "rangeBand": "thrown",
        "kind": dice.choice(["ranged", "melee", "spell"]),
        "weight": 1,
    }
    weapon |= {"meleeRangeModifier": "-1", "ammoRangeModifier": "10", "ammoMultiplier": 1, "thrown": False}
    options = {"cover": True, "size": dice.choice(["centre", "cell", "edge"]), "meleeRange": 2, "veryFarFactor": 2}
    options |= {
        "method": dice.choice(["singleBand", "doubleBand", "CU_Bands", "CT_Bands"]),
        "thresholds": [0, 0.5, 0.6, 1],
    }
    armed = {"ruleset": ruleset or dice.choice(["twodsix", "dsa5", "d20"]), "weapon": weapon, "options": options}
    armed["actor"] = {"heat": 30, "strength": 7, "darksight": 1, "darkvision": 5, "lowLightVision": dice.random() < 0.3}
    return [
        attack(to=["token1", "token2"], audience=dice.choice(["gm", "player"]), **armed, **{"from": "token0"}),
        {
            "type": "rate",
            "distance": 9,
            "units": "m",
            "light": {"darkness": 1, "source": "dim"},
            "cover": "half",
            **armed,
        },
    ]


def test_the_protocol():
    dice = Dice(1)
    kinds = set()
    for number in range(ROUNDS):
        if number % 20 == 0:
            data = dice.scene() | {"grid": {"type": dice.randrange(6), "size": 100, "distance": 1}}
            engine = loaded(data, foundry=dice.choice([12, 14]))
        kind = dice.choice(["token", "wall", "light", "region", "level"])
        doc = dice.doc(kind, f"{kind}{dice.randrange(3)}")
        if kind == "region":
            sizes = ("radius", "radiusX", "radiusY", "angle", "length", "rotation", "outerWidth")
            doc["shapes"][0] |= dict.fromkeys(sizes, 80) | {
                "type": dice.choice(SHAPES),
                "points": [0, 0, 900, 0, 0, 900],
            }
            doc["shapes"][0] |= {
                "base": {"type": dice.choice(SHAPES)},
                "curvature": dice.choice(["round", "flat", "semicircle"]),
            }
        others = [
            {"type": "scene", "scene": data, "diagonals": 4, "foundry": 13},
            {"type": "check", "scene": "s", "ruleset": "dsa5", "weapons": [{"name": "a", "weapon": {"reach": "0"}}]},
            {"type": "field", "scene": "s", "from": "token0", "radius": 2, "audience": "player", "resumeAt": 0},
            {"type": "field", "scene": "s", "from": "token0", "radius": 1, "against": "token1", "ruleset": "d20"},
            attack(to=[{"x": 0, "y": 0}, {"_id": "token1", "x": 50}], **{"from": {"_id": "token0", "y": 50}}),
            {"type": "rules", "name": "ours", "text": BANDS, "checkOnly": False},
            {"type": "heat", "heat": 90, "guts": 1, "rolls": [0.5] * 4, "walk": 4, "incoming": 9, "sinking": 3},
            {
                "type": "heat",
                "heat": 140,
                "seed": 1,
                "endTurn": True,
                "components": ["a"],
                "ammoBoxes": [{"damage": 1}],
            },
            {"type": "convert", "to": "d20", "character": json.loads(json.dumps(tomllib.loads(RANGER), default=str))},
            {
                "type": "convert",
                "to": "coda",
                "text": '{"abilities": {"str": 9}, "armor": 1, "level": 2}',
                "rankCap": 1,
            },
        ]
        for message in (
            {"type": "change", "scene": "s", "kind": kind, "doc": doc},
            *requests(dice),
            dice.choice(others),
        ):
            kinds.add(answered(engine, mutated(dice, message | {"id": 1})).get("type"))
        answered(engine, requests(dice)[0])
        answered(engine, scrambled(dice, json.dumps(requests(dice)[0]).encode()))
    assert kinds >= {"ok", "result", "error"}


def random_area(dice):
    shape = dice.choice(["sphere", "cylinder", "cone", "line", "cube", "emanation"])
    area = {"shape": shape, "size": dice.choice([1, 3]), "x": dice.place(), "y": dice.place(), "elevation": 0}
    area |= {"direction": 30, "height": 2, "angle": 90, "width": 1, "flat": True, "spreads": dice.random() < 0.4}
    more = dice.choice([{}, {}, {"aim": {"range": 5}}, {"area": area | {"toward": "token1"}}])
    asked = requests(dice, dice.choice(["twodsix", "dnd5e", "d20", "mgt2e"]))[0]
    options = {"inArea": dice.choice(["centre", "touch", "half", "count"]), "creatureCover": True}
    return asked | {"type": "area", "area": area, "options": options, "weaponName": "frag", "purpose": None} | more


def test_areas_and_templates(monkeypatch):
    monkeypatch.setattr(limits, "AREA_WORK", 50_000)  # so that a huge area is refused soon
    dice, kinds = Dice(5), Counter()
    for number in range(ROUNDS):
        if number % 20 == 0:
            data = dice.scene() | {"grid": {"type": dice.randrange(6), "size": 100, "distance": 1}}
            engine = loaded(data, foundry=dice.choice([12, 14]))
        kind = dice.choice(["token", "wall", "template", "template"])
        doc = dice.template("fog") if kind == "template" else dice.doc(kind, f"{kind}{dice.randrange(3)}")
        answered(engine, mutated(dice, {"type": "change", "scene": "s", "kind": kind, "doc": doc}))
        area = random_area(dice)
        for message in (area | {"area": mutated(dice, area["area"])}, mutated(dice, area), requests(dice)[0]):
            kinds[message.get("type") == "area", answered(engine, message).get("type")] += 1
    assert min(kinds[True, "result"], kinds[True, "error"]) > ROUNDS // 4


def test_the_scene_reader_and_the_viewer(tmp_path):
    dice, path, opened = Dice(2), tmp_path / "scene.json", 0
    for _ in range(ROUNDS // 4):
        content = json.dumps(mutated(dice, json.loads((SCENES / "camp.json").read_text()), 3)).encode()
        path.write_bytes(content if dice.random() < 0.8 else scrambled(dice, content))
        engine, viewer = Engine(), Viewer()
        with suppress(Refusal):
            data = chosen_scene(path).with_id
            assert (engine.handle({"type": "scene", "scene": data}).reply or {}).get("code") != "internal"
            for geometry in engine.geometries.values():
                viewer.add_scene(geometry)
                opened += 1
    assert opened > ROUNDS // 40


pieces = st.sampled_from([*"0123456789,./-+ ()e'x*", "km", "ft", " or ", "QS", "melee", "DM", "٣", "½", "²", "\n"])


@given(st.lists(pieces, max_size=12).map("".join) | st.text(max_size=30), st.floats(0, 1e7))
def test_range_texts(text, distance):
    weapon = dict.fromkeys(("range", "meleeRangeModifier", "ammoRangeModifier", "ammoMultiplier"), text)
    for ruleset, kind in (("twodsix", None), ("dsa5", "ranged"), ("dsa5", "spell")):
        target = rate(ruleset, distance, weapon=weapon | {"kind": kind}, options={"method": "doubleBand"})
        assert target["band"] or target["warnings"] or not text.strip()
    assert rate("d20", distance, weapon=weapon)["total"] <= 0


def test_house_rules():
    dice, compiled = Dice(3), 0
    texts = [
        BANDS,
        "[increments]\nmodifier = -1\nmost = 3",
        *(f'extends = "{n}"\n{packaged_text(n)}' for n in ("twodsix", "dsa5", "d20")),
    ]
    engine = loaded(dice.scene())
    for _ in range(ROUNDS):
        with suppress(Refusal):
            engine.house = HouseRules({"ours": house_rules("ours", mutated(dice, tomllib.loads(dice.choice(texts))))})
            compiled += 1
            for message in requests(dice, "ours"):
                answered(engine, message)
    assert compiled > ROUNDS // 10


@pytest.fixture
def each_ring_drawn_once(monkeypatch):
    """Range rings are most of a frame's work, and few mutations change what they are made from."""
    draw, drawn = lit_ground.ring, {}

    def ring(geometry, *arguments):
        key = repr((geometry.grid, geometry.pixels_per_unit, arguments))
        if key not in drawn:
            drawn[key] = draw(geometry, *arguments)
        return drawn[key]

    monkeypatch.setattr(lit_ground, "ring", ring)


@pytest.mark.usefixtures("each_ring_drawn_once")
@pytest.mark.parametrize("name", ["starship", "hex-field"])
def test_the_log_reader(name, capsys):
    dice, whole = random.Random(4), 0
    for _ in range(ROUNDS // 4):
        lines = mutated(dice, read_lines(SCENES / f"{name}.jsonl"), 3)
        content = "".join(json.dumps(line) + "\n" for line in lines).encode()
        content = content if dice.random() < 0.8 else scrambled(dice, content)
        with suppress(Refusal):
            for tell in (report.as_table, report.as_json):
                tell(replay(io.BytesIO(content), print))
            for step in replay(io.BytesIO(content), print):
                if step.number == 1:
                    Viewer().add_attack(step)
                    cut(step)
            whole += 1
    assert whole > ROUNDS // 40
    assert "DIFFERS" in capsys.readouterr().out
