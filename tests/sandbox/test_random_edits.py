"""What the page shows is what is saved, and depends on nothing hidden."""

import random
from functools import partial

import pytest

from bridge.rules import catalogue
from bridge.sandbox.suggestions import DEMO
from tests.common import SCENES, SHARED_SCENES, read_json, scene
from tests.sandbox.page import GROUND, Page, totals

HOUSE = {
    name: catalogue.house_rules_from_text(name, text)
    for name, text in {
        "gritty": "light.dark = -3\noptions.cover = true",
        "plain": "light.dark = -1",
        "ours": 'extends = "twodsix"\nlight.dark = -5',
    }.items()
}
RULESETS = [*catalogue.GAMES, *HOUSE]
TOKEN_CHANGES = {
    "size": [1, 3],
    "elevation": [0, 2],
    "torch": [True, False],
    "angle": [60, 360],
    "goggles": [True, False],
    "hidden": [True, False],
    "side": ["friend", "neutral", "foe"],
    "statuses": [[], ["prone"]],
    "name": ["Ann", "Orc"],
    "perception": [12, ""],
}
THING_CHANGES = {"isOn": False, "dim": 30, "isDoor": True, "isOpaque": False, "cover": "total", "obscures": "light"}


def random_edit(dice, state):
    someone = partial(dice.choice, [one["id"] for one in state["tokens"]] or [None])
    left, top, right, bottom = state["frame"]["map"]["ground"]["box"]
    floor = dice.choice(state["frame"]["map"]["floors"])
    x, y = dice.uniform(left, right), dice.uniform(top, bottom)
    place, tool = {"x": x, "y": y, "floor": floor}, dice.choice(["lamp", "wall", "door", "cover", "smoke"])
    edits = [
        {"type": "addToken", "side": dice.choice(["friend", "foe"]), **place, **floor},
        {"type": "build", "tool": tool, "start": [x, y], "end": [x, y + dice.uniform(-500, 500)], "floor": floor},
        {"type": "pick", "reach": 2000, **place},
        {"type": "setEnvironment", "darkness": dice.random(), "globalLight": dice.random() < 0.5, "threshold": 0.6},
        {"type": "chooseRuleset", "name": dice.choice(RULESETS)},
        {"type": "setField", "part": "options", "name": "cover", "value": dice.random() < 0.7},
    ]
    if state["tokens"]:
        changes = {name: dice.choice(TOKEN_CHANGES[name]) for name in dice.sample(list(TOKEN_CHANGES), 3)}
        edits += [
            {"type": "moveToken", "token": someone(), **place},
            *[{"type": "changeToken", "token": someone(), **changes}] * 2,
            *[{"type": "chooseWeapon", "token": someone(), "name": dice.choice(state["form"]["samples"])}] * 2,
            {"type": "removeToken", "token": someone()},
            {"type": "aim", "attacker": someone(), "targets": [someone(), someone()]},
            {"type": "setField", "part": "actor", "token": someone(), "name": "heat", "value": dice.choice(["40", ""])},
            {"type": "removeArea"} if state["area"] else {"type": "addArea", **place},
        ]
    if picked := state["picked"]:
        thing = {"kind": picked["kind"], "id": picked["id"]}
        edits += [
            {"type": "moveThing", **thing, **place},
            {"type": "pullThing", "end": 1, **thing, **place},
            {"type": "changeThing", **thing, **dict(dice.sample(list(THING_CHANGES.items()), 3))},
            {"type": "switchThing" if picked["hasDot"] else "stepThing", "down": 1, **thing},
            {"type": "removeThing", **thing},
        ]
    return dice.choice(edits)


def all_that_is_shown(page):
    state, floor = page("show"), page("floor", **GROUND)
    controls = {key: value for key, value in state.items() if key not in ("canUndo", "picked", "frame")}
    walls = {kind: sorted(line.split("M")) for kind, line in floor["picture"]["walls"].items()}
    drawn = [sorted(map(str, part)) for part in (floor["doors"], *map(floor["picture"].get, ("lamps", "regions")))]
    return controls, totals(state), state["frame"]["map"]["tokens"], walls, drawn, page.table()


def played(data, seed, edits):
    dice, page = random.Random(seed), Page.on(data, HOUSE)
    state = page("show")
    for _ in range(edits):
        state = page(**random_edit(dice, state))
    return page


def opened_again(name, content):
    """On a sandbox that was started with the same house rules."""
    page = Page.on(scene(), HOUSE)
    page.send(name, content)
    return page


@pytest.mark.parametrize(("name", "seed"), [(DEMO, 0), ("starship.json", 2), ("hex-field.json", 3)])
def test_a_saved_log_and_a_saved_scene_open_as_the_fight_was_left(name, seed):
    page = played(read_json(SCENES / name), seed, 30)
    shown = all_that_is_shown(page)
    assert all_that_is_shown(opened_again("fight.jsonl", page.session.log())) == shown
    assert all_that_is_shown(opened_again("fight.json", page.session.scene())) == shown
    assert [step.differences for step in page.steps() if step.differences] == []


@pytest.mark.parametrize(
    "name", [name for name in SHARED_SCENES if name.startswith(("v9-t2k", "v10-dsa5-ship", "v13-a"))]
)
def test_a_real_scene_of_each_age_is_saved_as_it_is_shown(shared, name):
    page = played(read_json(shared / "scenes" / f"{name}.json"), name, 25)
    assert all_that_is_shown(opened_again("fight.json", page.session.scene())) == all_that_is_shown(page)


def detour(dice, page, state):
    """Change something, and change it back by another edit or by Undo."""
    token = dice.choice(state["tokens"])
    flag = dice.choice(["torch", "goggles"])
    others = [{"type": "chooseRuleset", "name": name} for name in dice.sample(RULESETS, 3)]
    for edit in dice.choice(
        [
            [*others, {"type": "chooseRuleset", "name": state["ruleset"]}],
            [{"type": "changeToken", "token": token["id"], flag: value} for value in (not token[flag], token[flag])],
            [{"type": "changeToken", "token": token["id"], "name": name} for name in ("Ann", "Zed", token["name"])],
            [{"type": "removeToken", "token": token["id"]}, {"type": "undo"}],
            [{"type": "addToken", "side": "foe", "x": 0, "y": 0}, {"type": "undo"}],
        ]
    ):
        page(**edit)


@pytest.mark.parametrize("seed", range(3))
def test_the_table_is_the_same_however_the_fight_was_reached(seed):
    dice, data = random.Random(seed), read_json(SCENES / "starship.json")
    straight, winding = Page.on(data, HOUSE), Page.on(data, HOUSE)
    state = straight("show")
    for number in range(1, 17):
        winding(**(edit := random_edit(dice, state)))
        state = straight(**edit)
        detour(dice, winding, state)
        assert number % 4 or winding.table() == straight.table()


@pytest.mark.parametrize("seed", range(2))
def test_undo_goes_back_through_every_state(seed):
    dice, page = random.Random(seed), Page.on(read_json(SCENES / "starship.json"), HOUSE)
    state, saved = page("show"), [page.saved()]
    start = all_that_is_shown(page)
    for _ in range(20):
        state = page(**random_edit(dice, state))
        saved.append(page.saved())
    while state["canUndo"]:
        state, now = page("undo"), page.saved()
        saved = saved[: len(saved) - saved[::-1].index(now)]  # an edit that changed nothing is no step
    assert (all_that_is_shown(page), page.saved()) == (start, saved[0])
    assert [step.differences for step in page.steps() if step.differences] == []
