"""Whatever happens to an open DSA5 dialog, what it shows is what is rolled."""

import random

from playwright.sync_api import expect

from tests.foundry.game import EVERY_VERSION
from tests.foundry.test_twodsix_dialog import settle_on


def heated(play, version, **more):
    table = play("dsa5", version, settings={"dps-bridge.heat": True}, **more)
    table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": 40})
    return table


@EVERY_VERSION
def test_after_random_events_the_roll_is_what_the_dialog_shows(play, version):
    dice, table, names = random.Random(version), heated(play, version), ["near", "orc", "far"]
    player, stated = table.player, 0
    events = [
        lambda: player.target(*dice.sample(names, dice.randint(0, 3))),
        lambda: table.gm.update("tokens", dice.choice(names), {"x": dice.choice([300, 3300, 7200, 12000])}),
        lambda: table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": dice.choice([0, 30, 60])}),
        lambda: table.gm.set("connection", dice.choice(["", table.server.string, table.server.string])),
        lambda: player.field("vision").select_option(index=dice.randrange(3)),
        lambda: player.run(
            "document.querySelector('[multiple] option')?.dispatchEvent(new MouseEvent('mousedown', {bubbles: true}))"
        ),
    ]
    for turn in range(8):
        player.attack("Bow")
        expect(player.panel).to_be_attached()
        for event in dice.choices(events, k=5):
            event()
            player.rate()
        if turn % 4 == 3:
            settle_on(table, "orc")
        button, fields, totals = player.run(
            """() => {
                const chosen = name => [...document.querySelectorAll(`[name="${name}"] option:checked`)];
                const values = [...chosen("vision"), ...chosen("situationalModifiers")].map(one => Number(one.value));
                const sum = values.reduce((a, b) => a + b, 12 + Number(chosen("distance")[0].dataset.attack));
                const button = document.querySelector('[data-action="roll"]');
                const totals = [...document.querySelectorAll(".dps-bridge-total b")].map(one => one.innerText);
                const shown = [parseInt(button.innerText.slice(5)), sum, totals.filter(Boolean)];
                button.click();
                return shown;
            }"""
        )
        assert player.rolls()[0]["value"] == button == max(1, fields)
        if len(totals) == 1:
            assert button == max(1, 12 + int(totals[0].removeprefix("Total: ").rstrip(".").replace("−", "-")))
            stated += 1
    assert stated >= 2
