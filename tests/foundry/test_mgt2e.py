"""Mongoose Traveller's attack dialog."""

import pytest
from playwright.sync_api import expect

from tests.foundry.game import CRATE, range_scene
from tests.running import run


@pytest.mark.parametrize("serve", [(), None], ids=["server", "built-in"])
def test_range_light_and_cover_are_rolled(play, released, serve, tmp_path):
    table = play("mgt2e", scenes=[range_scene(walls=[CRATE])], serve=serve, hosting=None if serve == () else released)
    player = table.player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m, long (−2); dim (−1), lit by a lamp; half cover (−2)")
    expect(player.panel).to_contain_text("Attack adds −3 to the DM above.")
    player.field("dm").fill("2")
    assert player.roll() == [{"range": -2, "dm": 2 - 3}]
    expect(player.labels).to_contain_text(["Pistol: long · −5"])
    log = table.server.logs[0] if table.server else table.gm.download_log(tmp_path)
    assert run("replay", log).returncode == 0


def test_the_list_follows_the_target_and_marks_out_of_range(play):
    player = play("mgt2e", scenes=[range_scene(0)]).player
    player.attack("Pistol")
    player.panel.locator(".dps-bridge-distance").fill("4")
    expect(player.field("difficulty")).to_have_value("+1")
    for names, value in [(["far"], "-4"), (["near"], "+0"), (["near", "orc"], "-2")]:
        player.target(*names)
        expect(player.field("difficulty")).to_have_value(value)
        expect(player.panel.locator(".dps-bridge-impossible")).to_have_count(int("far" in names))
    expect(player.panel).to_contain_text("The dialog takes the worst of these.")
    assert player.roll() == [{"range": -2, "dm": 0}]


def test_a_parry_gets_nothing_of_what_an_attack_gets(play):
    player = play("mgt2e").player
    player.target("near")
    for action, rolled in [("parry", {"dm": 0, "parry": True}), ("roll", {"dm": -2, "range": 0})]:
        player.attack("Blade")
        expect(player.panel).to_contain_text("dark (−2)")
        player.press(action)
        assert player.rolls() == [rolled]


def test_house_rules_and_heat_are_added_and_the_user_has_the_last_word(play):
    rules = [{"name": "ours", "text": 'extends = "mgt2e"\nbands.long.modifier = -3'}]
    settings = {"dps-bridge.houseRules": rules, "dps-bridge.ruleset": "ours", "dps-bridge.heat": True}
    table = play("mgt2e", settings=settings)
    player = table.player
    table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": 40})
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel.locator(".dps-bridge-fields label")).to_have_text(
        ["House rule: range −1", "Light −1", "Heat −2"]
    )
    expect(player.field("difficulty")).to_have_value("-2")
    player.panel.get_by_label("Light").uncheck()
    player.field("difficulty").select_option("+1")
    table.gm.update("tokens", "orc", {"x": 3100})
    expect(player.panel).to_contain_text("29 m")
    assert player.roll() == [{"range": 1, "dm": -2}]


def test_the_systems_own_values_return_when_the_engine_has_gone_and_the_target_moves(play):
    table = play("mgt2e")
    table.player.target("orc")
    table.player.attack("Pistol")
    expect(table.player.field("difficulty")).to_have_value("-2")
    table.gm.set("connection", "")
    table.gm.update("tokens", "orc", {"x": 3100})
    expect(table.player.panel).to_contain_text("The system's own values apply.")
    assert table.player.roll() == [{"range": 0, "dm": 0}]


def test_a_vehicles_weapon_reaches_kilometres_and_a_spacecrafts_is_left_alone(play):
    scales = ("vehicle", "spacecraft")
    items = [
        {"name": scale, "type": "weapon", "system": {"weapon": {"range": "1", "scale": scale}}} for scale in scales
    ]
    player = play("mgt2e", scenes=[range_scene(0)], items=items).player
    player.target("far")
    player.attack("vehicle")
    expect(player.field("difficulty")).to_have_value("+1")
    player.roll()
    player.attack("spacecraft")
    expect(player.field("difficulty")).to_have_value("+0")
    expect(player.panel).to_have_count(0)
