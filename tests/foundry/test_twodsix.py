"""Twodsix's dialog with a real focus. Most of its tests run under Node, in tests/module/."""

from playwright.sync_api import expect

from tests.foundry.game import EVERY_VERSION

RANGE = "rollModifiers.weaponsRange"
DARK = {"Darkness": -2}


@EVERY_VERSION
def test_an_open_dialog_follows_target_move_and_light(play, version):
    table = play("twodsix", version)
    gm, player = table.gm, table.player
    player.target("near")
    player.attack("Pistol")
    player.field("rollModifiers.other").fill("3")
    player.target("orc")
    expect(player.field(RANGE)).to_have_value("-2")
    expect(player.page.locator(".tag")).to_have_text(["Dim Light (-1)"])
    expect(player.panel).to_contain_text("Twodsix keeps the targets")
    gm.update("walls", "door", {"ds": 0})
    expect(player.page.locator(".tag")).to_have_text(["Darkness (-2)"])
    gm.update("tokens", "orc", {"x": 300})
    expect(player.field("rollType")).to_have_value("Disadvantage")
    expect(player.field("rollModifiers.other")).to_be_focused()
    assert player.roll() == [{"range": 0, "conditions": DARK, "rollType": "Disadvantage", "total": 1}]
