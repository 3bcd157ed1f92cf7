"""The sandbox without its page. tests/foundry/test_sandbox.py uses the page."""

import io
import re

import pytest

from bridge.errors import Refusal
from bridge.replay.player import replay
from bridge.rules import catalogue
from bridge.sandbox.table import MOST_IN_TABLE
from tests.common import SCENES, attack, lamp, scene, token, wall, write_log
from tests.rules.test_house import BANDS
from tests.sandbox.page import Page, token_in, totals
from tests.sandbox.test_random_edits import HOUSE

SECOND = "token00000000002"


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
        added = page("addToken", side="foe", x=333, y=333)
    assert added["frame"]["targets"][0]["distance"] == "1 m"
    page("changeToken", token=SECOND, size=size)
    state = page("moveToken", token=SECOND, x=1234, y=987)
    moved = state["frame"]["map"]["tokens"][1]
    assert (moved["x"], moved["y"]) == pytest.approx((1234, 987), abs=60)
    assert grid != 1 or moved["x"] == (1200 if size == 2 else 1250)
    assert page("moveToken", token=SECOND, x=moved["x"] + 20, y=moved["y"] - 20) == state


def test_the_form_has_every_field_of_every_ruleset_and_its_samples_can_be_read():
    house = {"frontier": catalogue.house_rules_from_text("frontier", BANDS)}
    page = Page.on(scene(token("ann"), token("orc", 1), grid={"distance": 5, "units": "ft"}), house)
    for listed in page("show")["rulesets"]:
        form, rules_class = (
            page("chooseRuleset", name=listed["name"])["form"],
            catalogue.find(listed["name"], house).rules_class,
        )
        for part, fields in form["parts"].items():
            assert [field["name"] for field in fields] == catalogue.field_names(rules_class, part)
            assert [
                label for field in fields for _, label in field.get("choices", ()) if re.search("_|[a-z][A-Z]", label)
            ] == []
        for name in form["samples"]:
            frame = page("chooseWeapon", token="ann", name=name)["frame"]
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
        {"type": "switchThing", "kind": "wall", "id": "x"},
        {"type": "fly"},
    ):
        with pytest.raises(Refusal):
            page(**edit)
    assert page("show") == before


def test_a_lamp_that_is_off_at_this_darkness_can_be_lit():
    page = Page.on(
        scene(token("ann"), token("orc", 3), lights=[lamp("sun", 350, 50, 2, config={"darkness": {"max": 0.5}})])
    )
    assert [totals(page("switchThing", kind="light", id="sun")) for _ in range(2)] == [["0"], ["-2"]]


def test_the_table_has_each_tokens_own_weapon_and_the_nearest_tokens():
    page = Page.on(scene(*(token(f"t{n}", 3 * n) for n in range(30)), darkness=0))
    state = page("chooseWeapon", token="t0", name="Blade")
    assert set(state["table"]["tokens"]) == {f"t{n}" for n in range(MOST_IN_TABLE)}
    assert page("aim", attacker="t15", targets=["t14"], keepsTable=True)["table"] == state["table"]
    assert token_in(state, "t0")["weapon"]["rangeBand"] == "close quarters"
    assert [page("row", token=name)["shots"][0]["text"] for name in ("t0", "t1")] == [
        "3 m, -99, not possible",
        "3 m, 0",
    ]


def test_cover_stays_on_from_ruleset_to_ruleset_and_a_hint_says_when_it_is_off():
    page = Page.on(scene(token("ann"), token("orc", 3), walls=[wall("w", 200, -500, 200, 500)]), HOUSE)
    for name in ("gritty", "plain", "dnd5e", "ours", "twodsix"):
        state = page("chooseRuleset", name=name)
        assert ("not possible" in totals(state)[0], state["hints"]) == (True, []), name
    assert "no wall stops a shot" in page("setField", part="options", name="cover", value=False)["hints"][0]


def test_a_torch_and_a_tokens_own_eyes_come_back_as_they_were_even_after_saving():
    data = scene(
        token("ann", light={"bright": 3, "dim": 9, "angle": 50}, sight={"range": 12, "visionMode": "tremorsense"})
    )
    page = Page.on(data)
    page("changeToken", token="ann", torch=False, goggles=True)
    again = Page.on(page.saved())
    again("changeToken", token="ann", torch=True, goggles=False)
    (ann,), (before,) = again.saved()["tokens"], data["tokens"]
    assert (ann["light"], ann["sight"]) == (before["light"], before["sight"])


def test_a_new_token_has_the_side_that_was_asked_for_and_no_weapon_of_a_removed_one():
    page = Page.on(scene())
    for side in ("foe", "friend"):
        page("addToken", side=side, x=0, y=0)
    page("chooseWeapon", token=SECOND, name="Blade")
    page("removeToken", token=SECOND)
    state = page("addToken", side="friend", x=0, y=0)
    assert [(one["side"], one["weaponName"]) for one in state["tokens"]] == [("foe", "Pistol"), ("friend", "Pistol")]
    assert [one["side"] for one in state["frame"]["map"]["tokens"]] == ["foe", "friend"]


@pytest.mark.parametrize("grid", range(6))
@pytest.mark.parametrize("size", [1, 2])
def test_arrows_come_back_the_way_they_went(grid, size):
    page = Page.on(scene(token("ann", width=size, height=size), grid={"type": grid}))
    page("moveToken", token="ann", x=1234, y=987)
    page("addArea", x=1010, y=1040)

    def after(*steps):
        for right, down in steps:
            page("stepArea", right=right, down=down)
            shown = page("stepToken", token="ann", right=right, down=down)["frame"]["map"]
        return [shown["tokens"][0]["x"], shown["tokens"][0]["y"], *shown["area"]["origin"]]

    start = after((0, 0))
    for right, down in ((0, -1), (1, 0)):
        x, y, *_ = after((right, down), (right, down))
        assert (abs(x - start[0]) > 170, abs(y - start[1]) > 170) == (bool(right), bool(down))
        assert min(abs(x - start[0]), abs(y - start[1])) < 0.01
        assert after((right, down), *[(-right, -down)] * 3) == pytest.approx(start, abs=0.01)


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
