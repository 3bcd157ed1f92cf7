"""Mongoose Traveller's attack dialog."""

from playwright.sync_api import expect

from tests.foundry.game import CRATE, range_scene
from tests.running import run


def test_range_light_and_cover_are_rolled(play):
    table = play("mgt2e", scenes=[range_scene(walls=[CRATE])])
    player = table.player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m, long (−2); dim (−1), lit by a lamp; half cover (−2)")
    expect(player.panel).to_contain_text("Attack adds −3 to the DM above.")
    player.field("dm").fill("2")
    assert player.roll() == [{"range": -2, "dm": 2 - 3}]
    expect(player.labels).to_contain_text([" · −5"])
    assert run("replay", table.server.logs[0]).returncode == 0
