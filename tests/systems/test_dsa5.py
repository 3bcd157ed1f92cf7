"""DSA5's own dialogs and rolls. Every d20 shows 10, and a hit does 3 damage and what is added."""

import re

from playwright.sync_api import expect

from tests.foundry.game import range_scene
from tests.systems.controls import button, chat, roll
from tests.systems.releases import DSA5


def test_the_dialog_shows_band_and_vision_and_the_roll_is_what_its_button_says(play_real):
    player = play_real(DSA5).player
    player.target("orc")
    player.attack("Bow")
    expect(player.panel).to_contain_text("30 m, Medium")
    expect(player.field("distance")).to_have_value("medium")
    expect(player.field("vision")).to_have_value("-2")
    expect(button(player, "Roll")).to_contain_text("10")
    assert roll(player, "Roll") == [{"value": 10, "modifier": -2, "damage": 3}]


def test_a_close_target_is_easier_to_hit_and_takes_more_damage(play_real):
    player = play_real(DSA5, scenes=[range_scene(0)]).player
    player.target("near")
    player.attack("Bow")
    expect(player.field("distance")).to_have_value("short")
    assert roll(player, "Roll") == [{"value": 14, "modifier": 2, "damage": 3 + 1}]


def test_the_worst_of_several_targets_counts(play_real):
    player = play_real(DSA5).player
    player.target("orc", "far", "near")
    player.attack("Bow")
    expect(player.panel.locator("li")).to_contain_text(["30 m, Medium", "70 m, Far", "8 m, Close"])
    assert roll(player, "Roll") == [{"value": 6, "modifier": -2 - 4, "damage": None}]


def test_very_far_is_added_to_the_list_and_rolled(play_real):
    table = play_real(DSA5, scenes=[range_scene(0)])
    player = table.player
    table.gm.update("tokens", "far", {"x": 12200})
    player.target("far")
    player.attack("Bow")
    expect(player.field("distance")).to_have_value("extreme")
    player.field("testModifier").fill("3")
    assert roll(player, "Roll") == [{"value": 11, "modifier": -4 + 3, "damage": 3 - 2}]
    player.target("orc")
    player.attack("Bow")
    expect(player.panel).to_contain_text("30 m, Medium")
    expect(player.field("distance")).to_have_value("medium")


def test_a_house_rule_is_rolled_and_named_on_the_card(play_real):
    rules = [{"name": "ours", "text": 'extends = "dsa5"\nbands.medium.modifier = -3'}]
    settings = {"dps-bridge.houseRules": rules, "dps-bridge.ruleset": "ours"}
    player = play_real(DSA5, scenes=[range_scene(0)], settings=settings).player
    player.target("orc")
    player.attack("Bow")
    expect(button(player, "Roll")).to_contain_text("9")
    assert roll(player, "Roll") == [{"value": 9, "modifier": -3, "damage": None}]
    expect(chat(player)).to_contain_text(re.compile("house rule", re.IGNORECASE))


def test_a_melee_attack_and_a_parry_go_by_the_light(play_real):
    table = play_real(DSA5)
    player = table.player
    table.gm.update("tokens", "near", {"x": 300})
    player.target("near")
    for mode in ("attack", "parry"):
        player.attack("Sword", mode=mode)
        expect(player.field("vision")).to_have_value("-2")
        assert roll(player, "Roll")[0]["modifier"] == -2


def test_a_spells_increased_range_reaches_further(play_real):
    player = play_real(DSA5).player
    player.target("orc")
    player.attack("Bolt")
    expect(player.panel).to_contain_text("too far")
    player.field("increaseRangeSpell").check()
    expect(player.panel).to_contain_text("30 m, in range")
    assert roll(player, "Roll")[0]["modifier"] == -1 - 1  # for the range, and for the dim light


def test_a_roll_that_bypasses_the_dialog_is_left_as_it_is_and_says_so(play_real):
    player = play_real(DSA5).player
    player.target("far")
    player.attack("Bow", bypass=True)
    assert player.rolls() == [{"value": 12, "modifier": 0, "damage": 3}]
    expect(player.notices).to_contain_text("lets nothing into a roll that skips its dialog")


def test_the_button_has_the_number_that_is_rolled_when_band_and_vision_both_change(play_real):
    """DSA5 works its number out anew after each change, and of two changes at once the first can finish last."""
    player = play_real(DSA5).player
    player.target("far")
    player.attack("Bow")
    expect(player.field("vision")).to_have_value("-4")
    expect(button(player, "Roll")).to_contain_text("6")
    assert roll(player, "Roll")[0]["value"] == 6
