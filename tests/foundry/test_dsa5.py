"""DSA5's dialog with a real focus. Most of its tests run under Node, in tests/module/."""

from playwright.sync_api import expect

from tests.foundry.game import EVERY_VERSION


@EVERY_VERSION
def test_a_new_target_keeps_the_bonus_and_the_focus(play, version):
    table = play("dsa5", version)
    player = table.player
    player.target("near")
    player.attack("Bow")
    expect(player.field("distance")).to_have_value("short")
    player.field("testModifier").fill("3")
    player.target("far")
    expect(player.field("distance")).to_have_value("long")
    table.gm.update_scene({"environment.darknessLevel": 0})
    expect(player.field("vision")).to_have_value("0")
    expect(player.field("testModifier")).to_be_focused()
    assert player.roll() == [{"value": 12 - 2 + 3, "damage": -1}]
