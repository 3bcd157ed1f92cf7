"""Whatever happens to an open Twodsix dialog, what it shows is what is rolled.

This is in real time. tests/module/shots-random.test.js plays each game system and version in simulated time.
"""

import random
import re

from playwright.sync_api import expect

# Reads the dialog as a player does, and presses Roll in the same instant.
READ_AND_ROLL = """() => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
    const number = text => Number(/([−+-]?\\d+)\\)?$/.exec(text)[1].replace("−", "-"));
    const field = name => Number(document.querySelector(`[name="rollModifiers.${name}"]`)?.value ?? NaN);
    const rows = shown(".dps-bridge-panel li").map(row => {
        const inputs = [...row.querySelectorAll("input")].filter(one => one.checkVisibility());
        return {
            total: /Total: ([−+]?\\d+)/.exec(row.innerText)?.[1].replace("−", "-"),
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


def settle_on(table, name):
    """Have the open dialog state a total for one target, whatever has happened to the line."""
    table.gm.set("connection", table.server.string)
    table.gm.update("tokens", name, {"hidden": False, "x": 4300})
    table.player.target(name)
    expect(table.player.panel.locator("li")).to_have_text([re.compile(r" \(?41 m.*Total:")])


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


def test_after_random_events_the_roll_is_what_the_dialog_shows(play):
    dice, table, compared, stated = random.Random(1), heated(play), 0, 0
    player = table.player
    for turn in range(12):
        player.target(*dice.sample(["near", "orc", "far"], dice.randint(0, 3)))
        player.attack("Pistol", type="auto-full", shots=3)
        expect(player.panel).to_be_attached()
        for _ in range(5):
            do_something(dice, table)
            player.rate()  # lets some of the answers arrive; the promise holds whichever have
        if turn % 4 == 3:
            settle_on(table, "orc")
        shown = player.run(READ_AND_ROLL)
        for shot, roll in enumerate(player.rolls(3)):
            row = shown["rows"][shot % len(shown["rows"])] if shown["rows"] else {"ticked": []}
            assert sorted(roll["conditions"].values()) == sorted(shown["tags"] + row["ticked"]), shown
            expected = int(row["range"]) if row.get("range") else shown["range"]
            if expected == expected:  # with no field at all, the dialog says that Twodsix's own value applies
                assert roll["range"] == expected, shown
                compared += 1
            if row.get("total"):
                assert roll["total"] == int(row["total"]), shown
                stated += 1
    assert compared > 15
    assert stated >= 9
