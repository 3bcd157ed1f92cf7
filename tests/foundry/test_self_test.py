"""The self-test's checks that draw, with real PixiJS. The others are in tests/module."""

import re

from playwright.sync_api import expect

from tests.foundry.test_field import hall

SEEING = {"sight": {"enabled": True, "range": 4}}
CUTS = r": it shows at all \d+ places in sight, and at none of \d+ out of sight"
MASK = "(game.release.generation < 13 ? standIn.filter : foundry.canvas.rendering.filters.VisionMaskFilter)"


def says(gm, *patterns):
    """Run the self-test, and look for each pattern in its report."""
    gm.open_tool("Self-test")
    report = gm.page.locator(".dps-bridge-report")
    for pattern in patterns:
        expect(report).to_contain_text(re.compile(pattern))
    for _ in range(2):
        gm.press("close")


def test_a_players_picture_is_tried_in_their_own_browser(play, version):
    table = play("twodsix", version, scenes=[hall(**SEEING)], drawn=True)
    gm, player = table.gm, table.player
    player.select("ann")
    player.run("canvas.animatePan({x: 600, y: 400, scale: 0.7})")
    says(gm, "Passed: The field of fire could be drawn", f"Passed: Player 1{CUTS}", " 0 failed")
    assert [seat.run("canvas.interface.children.length") for seat in (gm, player)] == [0, 0]
    assert table.hub.history == []

    player.run(f"Object.defineProperty({MASK}.prototype, 'enabled', {{get: () => false}}); 0")
    says(gm, r"Failed: Player 1: it shows at (\d+) of \1 places out of sight")


def test_without_a_player_the_gms_browser_stands_in_and_each_fault_is_told(play):
    table = play("twodsix", scenes=[hall(**SEEING)], drawn=True, start=False)
    gm = table.join("gm")
    gm.set("connection", table.server.string)
    gm.shows("connected")
    gm.select("ann")
    says(gm, "Not checked: No player is online", f"Passed: The GM's browser in a player's place{CUTS}")

    gm.run("canvas.animatePan({x: 250, y: 550, scale: 5})")
    says(gm, "Not checked: The GM's .*: the screen has to show ground both in sight and out of it")

    gm.run("PIXI.Graphics.prototype._render = PIXI.Sprite.prototype._render = () => {}; 0")
    says(gm, "Failed: The field of fire came out blank", r"Failed: The GM's .*: it is missing at (\d+) of \1 places")

    gm.run("delete foundry.canvas.rendering.filters")
    says(gm, r"Failed: The GM's .*: it could not be drawn: TypeError \(display/picture.js:\d+\)")
    assert gm.run("canvas.interface.children.length") == 0
