"""What the module knows of the protocol, in its table of messages and in protocol.d.ts, held against the engine."""

import json
import subprocess
from collections import defaultdict

import pytest

from bridge.convert.characters import ConvertQuery
from bridge.engine import MESSAGE_TYPES, Engine, HouseRules
from bridge.protocol import requests
from bridge.protocol.rolls import Roll
from bridge.rules.folder import RuleFolder
from bridge.rules.heat import HeatQuery
from tests.common import ROOT, attack, loaded, scene, send, token, wall
from tests.geometry.test_properties import Dice
from tests.geometry.test_sight_properties import NAMES, battlefield
from tests.test_field import CATALOGUE

MODELS = {
    "scene": requests.LoadScene,
    "change": requests.Change,
    "drop": requests.Drop,
    "measure": requests.Measure,
    "field": requests.FieldOfFire,
    "exposure": requests.ExposureOf,
    "area": requests.AreaOfEffect,
    "rate": requests.Rate,
    "check": requests.Check,
    "rules": requests.Rules,
    "roll": Roll,
    "heat": HeatQuery,
    "convert": ConvertQuery,
}
#: What the module sends for a log's reader, or what the engine reads without a model.
FOR_AN_ATTACK = {"purpose", "rollId", "weaponName"}
UNMODELLED = {
    "measure": FOR_AN_ATTACK,
    "field": FOR_AN_ATTACK,
    "exposure": FOR_AN_ATTACK,
    "area": {"rollId"},
    "rate": FOR_AN_ATTACK | {"audience"},
    "heat": {"ruleset", "scene", "from", "unitName"},
}
PLAIN_TYPES = {"string": str, "number": int | float, "null": type(None), "unknown": object, "object": dict}
UNDEFINED = {"is": "undefined"}
RULES = """
higherIsWorse = true
bands.near = { times = 1, of = "Strength", targetNumber = 8, damage = 1 }
rings."*".3D6 = 90
"""


@pytest.fixture(scope="module")
def module():
    return json.loads(subprocess.check_output(["node", ROOT / "tests/module/describe-protocol.js"]))


def test_the_modules_table_and_types_have_each_of_the_engines_messages(module):
    typed = {request["fields"]["type"][0]["value"] for request in module["requests"]}
    assert set(module["table"]) == typed == module["replies"][0]["fields"].keys() == set(MESSAGE_TYPES)


def check_request(declared, schema, definitions, path):
    """Each value that the module's type allows has to be one that the engine's model takes."""
    taken = [definitions[one["$ref"].split("/")[-1]] if "$ref" in one else one for one in schema.get("anyOf", [schema])]
    for one in declared:
        if "value" in one and (choices := [choice for other in taken for choice in other.get("enum", ())]):
            assert one["value"] in choices, path
        elif "items" in one:
            [items] = [other.get("items") or other["prefixItems"][0] for other in taken if other.get("type") == "array"]
            check_request(one["items"], items, definitions, path)
        elif model := "fields" in one and next((other for other in taken if "properties" in other), None):
            for name in model.get("required", ()):
                assert UNDEFINED not in one["fields"][name], f"{path}.{name}"
            for name, field in one["fields"].items():
                if name not in {"type", *UNMODELLED.get(path, ())}:
                    check_request(field, model["properties"][name], definitions, f"{path}.{name}")
        elif one.get("is") in ("string", "number"):
            kinds = {other.get("type", one["is"]).replace("integer", "number") for other in taken}
            assert one["is"] in kinds, path


@pytest.mark.parametrize("kind", MODELS)
def test_the_engine_reads_each_field_that_the_module_may_send(module, kind):
    declared = [request for request in module["requests"] if request["fields"]["type"] == [{"value": kind}]]
    schema = MODELS[kind].model_json_schema()
    assert declared
    check_request(declared, schema, schema.get("$defs", {}), kind)


def fits(value, declared, path, met):
    """Whether a value is of a type. Adds the paths of the declared fields that it has to `met`."""
    for one in declared:
        if "fields" in one and isinstance(value, dict):
            given = {name: field for name, field in one["fields"].items() if name in value or UNDEFINED not in field}
            if all(name in value and fits(value[name], given[name], f"{path}.{name}", met) for name in given):
                met.update(f"{path}.{name}" for name in given)
                return True
        elif "items" in one and isinstance(value, list):
            if all(fits(item, one["items"], path, met) for item in value):
                return True
        elif ("value" in one and one["value"] == value) or isinstance(value, PLAIN_TYPES.get(one.get("is"), ())):
            return True
    return False


def paths_in(declared, path):
    for one in declared:
        yield from paths_in(one.get("items", ()), path)
        for name, field in one.get("fields", {}).items():
            yield f"{path}.{name}"
            yield from paths_in(field, f"{path}.{name}")


def sample_replies(folder):
    """Between them, they have every field that the module reads."""
    (folder / "broken.toml").write_text("increments = { modifier = -1, most = 900 }")
    (folder / "no-band.toml").write_text('extends = "dsa5"\nbands.far.modifier = 1')
    (folder / "ours.toml").write_text(RULES)
    (folder / "harsh.toml").write_text('extends = "dsa5"\nbands.short.modifier = 5')
    rules = RuleFolder(folder)
    house = HouseRules(rules.rulesets, rules.problems, rules.faults)
    ours = {"ruleset": "ours", "actor": {"Strength": 90}}
    arms = [*CATALOGUE, ours, {"ruleset": "harsh", "weapon": {"range": "90/91/92"}}]
    arms += [{"ruleset": "dsa5", "weapon": {"range": "1/2"}}]
    for seed in range(8):
        engine = loaded(battlefield(Dice(seed)), house)
        for fields in arms:
            yield "measure", send(engine, attack(**fields, to=NAMES, **{"from": NAMES[0]}))

    held = loaded(scene(token("ann", statuses=["grappled"]), token("orc", 1, statuses=["paralyzed"])))
    blow = {"ruleset": "dnd5e", "weapon": {"kind": "melee"}, "options": {"conditions": True, "edition": 2024}}
    yield "measure", send(held, attack(**blow))
    yield "field", send(held, attack(**blow, type="field", actor={"heat": 90}))

    fled = token("orc", 5, trail=[{"start": [100, 0, 0], "end": [500, 0, 0]}], senses={"perception": 12})
    chase = loaded(scene(token("ann", disposition=1), fled, darkness=0, grid={"distance": 5, "units": "ft"}))
    yield "measure", send(chase, attack(**blow))
    asked = {"type": "exposure", "against": "orc", "radius": 25, "resumeAt": 0, "path": [[450, 50], [50, 50]]}
    yield "exposure", send(chase, attack(**blow | asked))

    crowd = [token("orc", 3, statuses=["dead"]), token("imp", 4, hidden=True), token("ogre", 6), token("bo", 2, 1)]
    crate = wall("crate", 250, 0, 250, 100, flags={"dps-bridge": {"cover": "half"}})
    yard = loaded(scene(token("ann", disposition=1), *crowd, walls=[wall("w", 550, -900, 550, 900), crate]), house)
    blast = {"type": "area", "scene": "s", "from": "ann", "area": {"shape": "sphere", "size": 30, "x": 400, "y": 50}}
    yield "area", send(yard, blast | {"ruleset": "dnd5e"})
    yield "area", send(yard, blast | {"ruleset": "dnd5e", "area": {"shape": "sphere", "size": 1}, "aim": {"range": 30}})
    yield "area", send(yard, blast | ours | {"weapon": {"range": "far"}})
    yield "measure", send(yard, attack(ruleset="dnd5e", weapon={"save": True}, to=["imp"]))

    engine = loaded(scene(token("ann"), token("lost", -99), walls=[wall("w", 9, 9, 9, 9)]), house)
    for fields in (ours, *arms[-1:], {"ruleset": "dsa5", "weapon": {"kind": "melee"}}, {"ruleset": "d20"}):
        yield "field", send(engine, attack(**fields, type="field", radius=60, resumeAt=0))
    yield "field", send(loaded(scene(token("ann", statuses=["blind"]))), attack(type="field", radius=1))
    weapons = [{"name": "Bow", "owner": "Ann", "weapon": {"range": "far"}}]
    yield "check", send(engine, {"type": "check", "scene": "s", "ruleset": "d20", "weapons": weapons})
    yield "rulesets", send(engine, {"type": "rulesets", "files": True, "starters": True})
    unit = {"type": "heat", "heat": 140, "weaponHeat": 5, "sinking": 1, "walk": 4, "components": ["Arm"]}
    yield from (("heat", send(Engine(), unit | more)) for more in ({"endTurn": True, "roll": 0}, {"incoming": 9}))
    hero = {"name": "Ann", "attributes": {"strength": 9}, "spells": ["Lightning"], "skills": {"Observe": 3}}
    for character in (hero, [hero]):
        yield "convert", send(Engine(), {"type": "convert", "to": "d20", "character": character})


def test_replies_are_of_the_modules_types_and_have_each_field_that_those_declare(module, tmp_path):
    declared, met = module["replies"][0]["fields"], defaultdict(set)
    for kind, reply in sample_replies(tmp_path):
        assert fits(reply, declared[kind], kind, met[kind]), reply
    unmet = {path for kind in met for path in paths_in(declared[kind], kind) if path not in met[kind]}
    of_a_target = ("field.everywhere.", "field.somewhere.", "area.throw.", "area.warnings.", "exposure.warnings.")
    assert {path for path in unmet if not path.startswith(of_a_target)} == set()
