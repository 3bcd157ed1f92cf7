"""Whatever happens to an open Twodsix dialog, what it shows is what is rolled."""

import random

import pytest
from playwright.sync_api import expect

from tests.foundry.test_twodsix import DARK, DIM, RANGE, summary

# Reads the dialog as a player does, and presses Roll in the same instant.
READ_AND_ROLL = """() => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
    const number = text => Number(/([−+-]?\\d+)\\)?$/.exec(text)[1].replace("−", "-"));
    const field = name => Number(document.querySelector(`[name="rollModifiers.${name}"]`)?.value ?? NaN);
    const rows = shown(".dps-bridge-panel li").map(row => {
        const inputs = [...row.querySelectorAll("input")].filter(one => one.checkVisibility());
        return {
            range: inputs.find(one => one.type === "number")?.value,
            ticked: inputs.filter(one => one.checked).map(one => number(one.labels[0].innerText)),
        };
    });
    const read = {rows, range: field("weaponsRange"), tags: shown(".tag").map(tag => number(tag.innerText))};
    document.querySelector('[data-action="roll"]').click();
    return read;
}"""


def heated(play, **more):
    table = play("twodsix", settings={"dps-bridge.heat": True}, **more)
    table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": 30})
    return table


def test_heat_is_not_taken_for_another_entry_of_the_same_value(play):
    player = heated(play).player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("heat 30 (−1)")
    assert player.roll() == [{"range": -2, "conditions": DIM | {"Heat": -1}, "rollType": "Normal", "total": -4}]


def test_a_targets_status_shows_in_its_row_and_follows_a_retarget(play):
    table = play("twodsix")
    player = table.player
    player.set_statuses("near", "Dim Light", "Running")
    player.target("near", "far")
    player.attack("Pistol", type="auto-full", shots=2)
    row = player.panel.locator("li").first
    expect(row.locator("label:visible")).to_have_text(["Range", "Dim Light −1", "Running −1"])
    expect(player.panel).to_contain_text("Dim Light −1 in place of Darkness −2; Running −1")
    assert summary(player.roll(2)) == [(0, DIM | {"Running": -1}), (-99, DARK)]

    player.target("near")
    player.attack("Pistol")
    expect(player.page.locator(".tag")).to_have_count(2)
    player.target("far")
    expect(player.page.locator(".tag")).to_have_text(["Darkness (-2)"])
    assert summary(player.roll()) == [(-99, DARK)]


def test_the_top_row_gets_the_first_shot(play):
    player = play("twodsix").player
    player.target("near")
    player.attack("Pistol")
    for names, rows in ((["far"], ["70 m"]), (["far", "near"], ["70 m", "8 m"])):
        player.target(*names)
        expect(player.panel.locator("li:visible")).to_contain_text(rows)
    assert summary(player.roll()) == [(-99, DARK)]


@pytest.mark.parametrize("then", ["one target", "no server"])
def test_what_was_overruled_in_a_row_stays(play, then):
    table = play("twodsix")
    player = table.player
    player.target("far")
    player.attack("Pistol")
    expect(player.panel).to_be_visible()
    player.target("far", "near")
    row = player.panel.locator("li").first
    row.locator("[type=number]").fill("-6")
    row.locator("[type=checkbox]").uncheck()
    if then == "one target":
        player.target("far")
        expect(player.field(RANGE)).to_have_value("-6")
    else:
        table.server.kill()
        table.gm.update("tokens", "near", {"x": 900})
        expect(player.panel).to_contain_text("own values apply")
        expect(row.locator("[type=number]")).to_have_value("-6")
    assert summary(player.roll()) == [(-6, {})]


def test_hiding_one_target_leaves_the_other_its_values(play):
    table = play("twodsix")
    player = table.player
    player.target("near", "orc")
    player.attack("Pistol")
    expect(player.panel.locator("li:visible")).to_have_count(2)
    table.gm.update("tokens", "near", {"hidden": True})
    expect(player.panel.locator("li:visible")).to_contain_text(["Orc: 30 m"])
    expect(player.labels).to_have_count(1)
    assert summary(player.roll()) == [(-2, DIM)]


def test_after_a_long_stall_the_values_come_back(play):
    table = play("twodsix")
    player = table.player
    player.target("near")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("Target: 8 m")
    player.stop_clock()
    with table.server.stalled():
        player.target("orc")
        player.page.clock.run_for(5000)
        expect(player.panel).to_contain_text("own values apply")
    player.page.clock.resume()
    expect(player.field(RANGE)).to_have_value("-2")


def test_a_thrown_weapon_goes_by_strength(play):
    spear = {"name": "Spear", "type": "weapon", "system": {"range": "0", "weaponType": "thrown"}}
    player = play("twodsix", items=[spear], settings={"twodsix.ruleset": "CEL"}).player
    player.run("game.actors.get('ann').update({'system.characteristics.strength.value': 8}).then(() => {})")
    player.target("orc")
    player.attack("Spear")
    assert summary(player.roll()) == [(-2, DIM)]


def do_something(dice, table):
    player, names = table.player, ["near", "orc", "far"]
    action = dice.choice(["target", "target", "move", "status", "heat", "hide", "overrule", "overrule", "server"])
    if action == "target":
        player.target(*dice.sample(names, dice.randint(0, 3)))
    elif action == "move":
        table.gm.update("tokens", dice.choice(names), {"x": dice.choice([300, 900, 3300, 7200])})
    elif action == "status":
        table.gm.set_statuses(
            dice.choice(names), *dice.sample(["Dim Light", "Running", "Obscured"], dice.randint(0, 2))
        )
    elif action == "heat":
        table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": dice.choice([0, 30, 60])})
    elif action == "hide":
        table.gm.update("tokens", dice.choice(names), {"hidden": dice.random() < 0.4})
    elif action == "server":
        table.gm.set("connection", dice.choice(["", table.server.string, table.server.string]))
    else:
        player.run(
            """([which, value]) => {
                const all = document.querySelectorAll('.dps-bridge-panel li input, .tag, [name$="weaponsRange"]');
                const shown = [...all].filter(one => one.checkVisibility());
                const one = shown[Math.floor(which * shown.length)];
                if (one?.type !== "number") one?.click();
                else Object.assign(one, {value}).dispatchEvent(new Event("input", {bubbles: true}));
            }""",
            [dice.random(), dice.randint(-9, 3)],
        )


@pytest.mark.parametrize("seed", range(3))
def test_after_random_events_the_roll_is_what_the_dialog_shows(play, seed):
    dice, table, compared = random.Random(seed), heated(play, version=12 + seed), 0
    player = table.player
    for _ in range(12):
        player.target(*dice.sample(["near", "orc", "far"], dice.randint(0, 3)))
        player.attack("Pistol", type="auto-full", shots=3)
        expect(player.panel).to_be_attached()
        for _ in range(5):
            do_something(dice, table)
            player.rate()  # lets some of the answers arrive; the promise holds whichever have
        shown = player.run(READ_AND_ROLL)
        for shot, roll in enumerate(player.rolls(3)):
            row = shown["rows"][shot % len(shown["rows"])] if shown["rows"] else {"ticked": []}
            assert sorted(roll["conditions"].values()) == sorted(shown["tags"] + row["ticked"]), shown
            expected = int(row["range"]) if row.get("range") else shown["range"]
            if expected == expected:  # with no field at all, the dialog says that Twodsix's own value applies
                assert roll["range"] == expected, shown
                compared += 1
    assert compared > 15


def test_a_target_that_changes_while_the_first_answer_is_awaited(play):
    table = play("twodsix")
    player = table.player
    player.stop_clock()
    player.target("near")
    with table.server.stalled():
        player.attack("Pistol")
        player.target("far")
        player.page.clock.run_for(100)
    player.page.clock.resume()
    expect(player.panel).to_contain_text("70 m")
