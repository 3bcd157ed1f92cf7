"""The protocol's promises, and its limits."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.protocol.messages import MESSAGES
from bridge.replay.log import LogInMemory
from bridge.replay.recorded import RecordedEngine
from bridge.rules.catalogue import house_rules
from tests import large
from tests.common import attack, lamp, loaded, measure, scene, send, shade, token, wall

BASE = scene(token("ann"), token("orc", 5))


def change(kind, **more):
    return {"type": "change", "scene": "s", "kind": kind, **more}


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


def test_only_a_message_with_an_id_gets_an_ok():
    engine = loaded(BASE)
    assert send(engine, change("token", doc=token("orc", 7))) is None
    assert send(engine, change("wall", delete="never there", id="a", future=True)) == {"type": "ok", "id": "a"}
    assert measure(engine)["distance"] == 7
    assert send(engine, {"type": "drop", "scene": "s", "id": 0}) == {"type": "ok", "id": 0}
    assert send(engine, attack())["code"] == "unknownScene"


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ({"type": "teleport"}, "type"),
        ({"type": "scene", "scene": {"grid": {}}}, "scene._id"),
        ({"type": "scene", "scene": BASE | {"grid": {"size": 0}}}, "scene.grid.size"),
        ({"type": "scene", "scene": BASE | {"walls": [wall("w", 1, 2, 3)]}}, "scene.walls.0.c"),
        ({"type": "scene", "scene": BASE | {"tokens": {}}}, "scene.tokens"),
        ({"type": "scene", "scene": BASE, "diagonals": 7}, "diagonals"),
        (change("token", doc=token("orc") | {"x": "left"}), "doc.x"),
        (change("token", doc=token("orc") | {"x": 10_000_001}), "doc.x"),
        (change("token", doc=token("orc") | {"elevation": float("nan")}), "doc.elevation"),
        (change("light", doc=lamp("l", 0, 0, float("inf"))), "doc.config.bright"),
        (change("token", doc={"x": 1}), "doc._id"),
        (change("token"), "doc"),
        (change("drawing", doc={}), "kind"),
        (change("scene", doc={"environment": {"darknessLevel": 2}}), "doc.environment.darknessLevel"),
        (change("token", doc=token("orc", flags=nested(63))), "nested deeper"),
        (change("token", doc=token("orc", flags=nested(500))), "nested deeper"),
        (attack(to="orc"), "to"),
        (attack(to=["nobody"]), "to"),
        (attack(to=["orc"] * 257), "to: has more than the limit of 256"),
        (attack(ruleset="gurps"), "ruleset"),
        (attack(ruleset="twodsix", options={"method": "triple"}), "options.method"),
        (attack(ruleset="dsa5", weapon={"reach": "9" * 1001}), "weapon.reach"),
        ({"type": "rate", "distance": -1}, "distance"),
        ({"type": "scene", "scene": BASE | {"walls": [{}] * 100_001}}, "limit of 100,000"),
        ({"type": "scene", "scene": BASE | {"lights": [{}] * 10_001}}, "limit of 10,000"),
        ({"type": "scene", "scene": BASE | {"tokens": [{}] * 10_001}}, "limit of 10,000"),
    ],
)
def test_a_faulty_message_names_the_field_and_changes_nothing(message, named):
    engine = loaded(BASE)
    before = engine.state()
    reply = send(engine, message | {"id": 7})
    assert (reply["type"], reply["id"]) == ("error", 7)
    assert named in reply["message"]
    assert send(engine, {key: value for key, value in message.items() if key != "id"})["type"] == "error"
    assert engine.state() == before


@pytest.mark.parametrize("frame", [b"", b"{", b"[]", b"null", b"\xff", b'{"type": "rate", "distance": 1e999}'])
def test_what_is_no_message(frame):
    assert Engine().receive(frame).reply["code"] == "invalid"


def test_input_at_a_limit_is_taken():
    engine = loaded(BASE | {"tokens": [*BASE["tokens"], *({"x": 10_000_000},) * 9998]})
    assert send(engine, change("token", doc=token("orc", 6, flags=nested(62)))) is None
    assert len(send(engine, attack(to=["orc"] * 256))["targets"]) == 256
    assert send(engine, change("token", doc=token("one more")))["code"] == "limit"


def test_the_limit_on_scenes():
    engine = Engine()
    replies = [
        send(engine, {"type": "scene", "id": 1, "scene": {"_id": f"s{n}"}}) for n in [*range(limits.SCENES + 1), 0]
    ]
    assert [reply.get("code") for reply in replies] == [None] * limits.SCENES + ["limit", None]


def test_the_limit_on_work():
    walls = [wall(f"w{n}", -9e6, -9e6 + n, 9e6, -5e6) for n in range(50_000)]
    engine = loaded(BASE | {"walls": walls})
    assert measure(engine, options={"cover": True})["cover"]["level"] == "none"
    assert "steps of work" in send(engine, attack(to=["orc"] * 256, options={"cover": True}))["message"]


def test_the_limit_on_work_covers_the_building_of_regions():
    circles = [{"type": "circle", "x": 550, "y": 50, "radius": 5}] * 10_000
    assert (
        send(loaded(BASE | {"regions": [shade("a", circles, 1), shade("b", circles, 1)]}), attack())["code"] == "limit"
    )


def test_a_long_chain_of_sources_that_outrank_each_other_is_refused():
    lights = [lamp(f"l{n}", 550, 50, 1, config={"negative": n % 2 == 1, "priority": n}) for n in range(2000)]
    assert send(loaded(BASE | {"lights": lights}), attack())["code"] == "limit"


@pytest.mark.parametrize(
    ("message", "quick"),
    [
        (attack(options={"cover": True}), True),
        (change("token", doc=token("orc", 9)), True),
        (attack(to=["orc"] * 256), False),
        (attack(padding="x" * 10_000), False),
        (change("scene", doc={"grid": {"size": 50}}), False),
        (change("level", doc={"_id": "attic"}), False),
        ({"type": "scene", "scene": {"_id": "s"}}, False),
        ({"type": "check", "scene": "s"}, False),
    ],
)
def test_a_message_is_answered_quickly_or_left_undone(message, quick):
    engine, other, frame = loaded(BASE), loaded(BASE), json.dumps(message).encode()
    assert engine.receive_if_quick(frame) == (other.receive(frame) if quick else None)
    assert engine.state() == other.state()


@pytest.mark.parametrize("case", large.CASES)
def test_large_input_below_the_limits_is_answered(case):
    data, message = case()
    reply = send(loaded(data), message)
    assert reply["type"] in ("result", "ok"), reply


def test_an_error_has_keys_for_other_languages():
    reply = send(loaded(BASE), change("token", doc=token("orc") | {"x": 2e7}))
    assert (reply["cause"], reply["field"], reply["bound"]) == ("tooLarge", "doc.x", 10_000_000)


def test_a_weapon_that_was_read_lately_is_read_again_when_anything_differs():
    data = scene(token("ann"), token("orc", 5), darkness=0)
    engine, totals = loaded(data), []

    def shoot(increment):
        totals.append(measure(engine, ruleset="mine", weapon={"increment": increment})["total"])

    for modifier in (-2, -3):
        rules = house_rules("mine", {"extends": "d20", "increments": {"modifier": modifier}})
        engine.house = HouseRules({"mine": rules})
        shoot(10)
    shoot(7)
    send(
        engine,
        {"type": "change", "scene": "s", "kind": "scene", "doc": data | {"grid": {"distance": 1, "units": "ft"}}},
    )
    shoot(7)
    assert totals == [-2, -3, -6, 0]


JSON_VALUES = st.recursive(st.text('[]{}"\\a', max_size=4), lambda inner: st.lists(inner, max_size=3), max_leaves=8)


@given(JSON_VALUES, st.integers(58, 65), st.sampled_from([0, 2**17 - 70]))
def test_nesting_is_told_from_the_text_as_from_the_parsed_value(value, levels, padding):
    """Strings hold brackets, quotes and escapes; and the padding puts them at the end of a piece."""
    for _ in range(levels):
        value = [value]

    def refuses(check, given):
        try:
            check(given)
        except Refusal:
            return True
        return False

    text = b" " * padding + json.dumps(value).encode()
    assert refuses(limits.check_json_nesting, text) == refuses(limits.check_nesting, value)


@pytest.mark.parametrize("kind", MESSAGES)
def test_each_message_is_logged_and_put_off_as_its_rule_says(kind):
    rule, frame = MESSAGES[kind], json.dumps({"type": kind, "id": 1}).encode()
    logs = LogInMemory(10**6)
    recorded = RecordedEngine(Engine(), logs, "")
    logs.take()
    assert (recorded.engine.receive_if_quick(frame) is None) == rule.is_long_work
    assert json.loads(recorded.answer(frame)).get("code") != "unknownType"
    kept = {"whole": {"at", "in", "out"}, "asRead": {"at", "raw", "out"}, "never": set()}
    assert json.loads(logs.take() or "{}").keys() == kept[rule.logged]
