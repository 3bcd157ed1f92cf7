"""The sandbox without its page. tests/foundry/test_sandbox.py uses the page."""

import io
import json
import random
from functools import partial

import pytest

from bridge.engine import HouseRules
from bridge.errors import Refusal
from bridge.protocol import wire
from bridge.replay.player import replay
from bridge.rules import catalogue
from bridge.sandbox import openings
from bridge.sandbox.session import MOST_IN_TABLE, Session
from tests.common import SCENES, attack, lamp, loaded, read_json, scene, token, write_log
from tests.rules.test_house import BANDS


class Page:
    """Does what page/link.js does with a reply."""

    def __init__(self, session):
        self.session, self.pieces = session, []

    @classmethod
    def on(cls, data, house=None):
        engine = loaded(data, house)
        return cls(Session("key-of-the-test", openings.on_scene(engine.geometry_of(data["_id"]), engine)))

    @classmethod
    def on_log(cls, path):
        take_up = lambda number: openings.at_attack(replay(io.BytesIO(path.read_bytes()), print), number)  # noqa: E731
        return cls(Session("key-of-the-test", None, take_up))

    def _resolved(self, value):
        if isinstance(value, dict):
            return self.pieces[value["$"]] if "$" in value else {k: self._resolved(v) for k, v in value.items()}
        return [self._resolved(item) for item in value] if isinstance(value, list) else value

    def __call__(self, type, **fields):
        reply = json.loads(wire.encode(self.session.answer({"type": type, **fields})))
        pool = reply.pop("pool")
        del self.pieces[pool["start"] :]
        for piece in pool["pieces"]:
            self.pieces.append(self._resolved(piece))
        return self._resolved(reply.get("state", reply))

    def steps(self):
        return list(replay(io.BytesIO(self.session.log()), pytest.fail))


def totals(state):
    return [target["total"] for target in state["frame"]["targets"]]


def random_edit(dice, state, data):
    someone = partial(dice.choice, [one["id"] for one in state["tokens"]] or ["nobody"])
    place = {"x": dice.uniform(0, 2500), "y": dice.uniform(0, 1100)}
    changes = {
        "size": 3,
        "elevation": 2,
        "torch": True,
        "goggles": True,
        "hidden": True,
        "statuses": ["prone"],
        "name": "Ann",
    }
    return dice.choice(
        [
            {"type": "addToken", **place},
            {"type": "moveToken", "token": someone(), **place},
            {"type": "changeToken", "token": someone(), **dict(dice.sample(list(changes.items()), 2))},
            {"type": "removeToken", "token": someone()},
            {"type": "switchDoor", "id": dice.choice([wall["_id"] for wall in data["walls"] if wall.get("door")])},
            {"type": "switchLamp", "id": dice.choice(data["lights"])["_id"]},
            {"type": "setEnvironment", "darkness": dice.random(), "globalLight": dice.random() < 0.5},
            {"type": "aim", "attacker": someone(), "targets": [someone(), someone()]},
            {"type": "chooseRuleset", "name": dice.choice(list(catalogue.BUILT_IN))},
            {"type": "setField", "part": "actor", "name": "heat", "value": dice.choice(["40", "hot", ""])},
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_undo_goes_back_through_every_state_and_the_log_replays(seed):
    dice, data = random.Random(seed), read_json(SCENES / "starship.json")
    page = Page.on(data)

    def all_that_is_shown(state):
        tokens = sorted(state["tokens"], key=lambda one: one["id"])
        places = sorted((one["id"], one["x"], one["y"]) for one in state["frame"]["map"]["tokens"])
        floor = page("floor", feet=0, middle=0.75, level="")
        return (
            totals(state),
            tokens,
            places,
            state["values"],
            floor["doors"],
            sorted(map(str, floor["picture"]["lights"])),
        )

    states = [all_that_is_shown(state := page("show"))]
    for _ in range(20):
        state = page(**random_edit(dice, state, data))
        states.append(all_that_is_shown(state))
    while state["canUndo"]:
        shown = all_that_is_shown(state := page("undo"))
        while states.pop() != shown:  # an edit that changed nothing is no step
            pass
        states.append(shown)
    assert all(earlier == shown for earlier in states)
    steps = page.steps()
    assert sum(bool(step.number) for step in steps) > 20
    assert [step.differences for step in steps if step.differences] == []


def test_a_drag_is_one_attack_in_the_log_and_one_step_back():
    page = Page.on(scene(token("ann"), token("orc", 3)))
    start = page("show")
    for x in (460, 1290, 2010):
        state = page("moveToken", token="orc", x=x, y=40, gesture="drag", isSettled=x == 2010)
    assert [step.targets[0].distance for step in page.steps() if step.number] == [3, 20]
    assert (totals(start), totals(state), page("undo")) == (["-2"], ["-4"], start)


@pytest.mark.parametrize("grid", [1, 2, 5])
@pytest.mark.parametrize("size", [0.5, 1, 2, 3])
def test_a_token_is_added_beside_another_and_dropped_on_the_grid(grid, size):
    page = Page.on(scene(grid={"type": grid}))
    for _ in range(2):
        added = page("addToken", x=333, y=333)
    assert added["frame"]["targets"][0]["distance"] == "1 m"
    page("changeToken", token="token2", size=size)
    state = page("moveToken", token="token2", x=1234, y=987)
    moved = state["frame"]["map"]["tokens"][1]
    assert (moved["x"], moved["y"]) == pytest.approx((1234, 987), abs=60)
    assert grid != 1 or moved["x"] == (1200 if size == 2 else 1250)
    assert page("moveToken", token="token2", x=moved["x"] + 20, y=moved["y"] - 20) == state


def test_the_form_has_every_field_of_every_ruleset_and_its_samples_can_be_read():
    house = {"frontier": catalogue.house_rules_from_text("frontier", BANDS)}
    page = Page.on(scene(token("ann"), token("orc", 1), grid={"distance": 5, "units": "ft"}), HouseRules(house))
    for listed in page("show")["rulesets"]:
        form, rules_class = (
            page("chooseRuleset", name=listed["name"])["form"],
            catalogue.find(listed["name"], house).rules_class,
        )
        for part, fields in form["parts"].items():
            assert [field["name"] for field in fields] == catalogue.field_names(rules_class, part)
        for name in form["samples"]:
            frame = page("chooseWeapon", name=name)["frame"]
            assert (frame["notes"], "not possible" in frame["targets"][0]["total"]) == ([], False), name


def test_a_bad_value_names_its_field_and_can_be_put_right():
    page = Page.on(scene(token("ann"), token("orc", 3)))
    assert (
        "options.coverValues"
        in page("setField", part="options", name="coverValues", value="{half")["frame"]["notes"][0]
    )
    assert totals(page("setField", part="options", name="coverValues", value='{"none": -5}')) == ["-7"]
    before = page("show")
    for edit in (
        {"type": "moveToken", "token": "imp", "x": 0, "y": 0},
        {"type": "switchDoor", "id": "x"},
        {"type": "fly"},
    ):
        with pytest.raises(Refusal):
            page(**edit)
    assert page("show") == before


def test_a_lamp_that_is_off_at_this_darkness_can_be_lit():
    page = Page.on(
        scene(token("ann"), token("orc", 3), lights=[lamp("sun", 350, 50, 2, config={"darkness": {"max": 0.5}})])
    )
    assert [totals(page("switchLamp", id="sun")) for _ in range(2)] == [["0"], ["-2"]]


def test_the_table_has_each_tokens_own_weapon_and_the_nearest_tokens():
    page = Page.on(scene(*(token(f"t{n}", 3 * n) for n in range(30)), darkness=0))
    state = page("chooseWeapon", name="Blade")
    assert state["inTable"] == [f"t{n}" for n in range(MOST_IN_TABLE)]
    assert [page("row", token=name)["shots"][0]["text"] for name in ("t0", "t1")] == [
        "3 m, -99, not possible",
        "3 m, 0",
    ]


@pytest.mark.parametrize("name", ["starship", "camp", "hex-field"])
def test_every_attack_of_a_log_is_taken_up_with_its_answer(name):
    log = SCENES / f"{name}.jsonl"
    page, attacks = Page.on_log(log), [step for step in replay(io.BytesIO(log.read_bytes()), print) if step.number]
    for step in attacks:
        page("takeUp", number=step.number)
    assert [step.now["targets"] for step in page.steps()] == [step.now["targets"] for step in attacks]


def test_a_typed_distance_a_what_if_and_a_refusal_are_taken_up_too(tmp_path):
    pistol = {"ruleset": "twodsix", "weapon": {"range": "4/40"}, "options": {"method": "doubleBand"}}
    typed = {"type": "rate", "distance": 12, "units": "m", "light": {"darkness": 1, "source": "dim"}, "cover": "half"}
    messages = (
        typed | pistol,
        attack(to=[{"x": 900, "y": 0}], **pistol),
        attack(audience="player", **pistol),
        attack(scene="?"),
    )
    page = Page.on_log(write_log(tmp_path, scene(token("ann"), token("orc", 3, hidden=True)), *messages))
    assert [totals(page("takeUp", number=number)) for number in (1, 2, 3)] == [["-4"], ["-4"], ["-2"]]
    with pytest.raises(Refusal, match="does not hold the scene"):
        page("takeUp", number=4)
