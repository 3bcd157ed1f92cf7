"""dnd5e's own attack activity, dialog, roll and chat card, in both releases. Ann has no bonus."""

import pytest
from playwright.sync_api import expect

from tests.foundry.test_dnd5e import crate, yard
from tests.systems.controls import default_button, dialog, roll, set_status
from tests.systems.releases import DND5E_4, DND5E_5

pytestmark = pytest.mark.parametrize("system", [DND5E_4, DND5E_5], ids=lambda release: release.version)


def formula(seat):
    return dialog(seat).locator(".formula")


def roll_by_default(seat):
    (rolled,) = roll(seat, default_button(seat).inner_text().strip())
    return rolled


def roll_without_dialog(seat, weapon, held="shift"):
    seat.attack(weapon, held=held)
    (rolled,) = seat.rolls()
    return rolled


def outcome(rolled):
    return rolled["mode"], rolled["modifier"], rolled["card"]


def test_the_dialog_shows_range_and_cover_and_a_roll_without_it_gets_the_same(play_real, system):
    player = play_real(system, scenes=yard(walls=[crate()])).player
    player.target("orc")
    player.attack("Shortbow")
    expect(player.panel).to_contain_text("150 ft, long range")
    expect(formula(player)).to_contain_text("- 2[Cover]")
    expect(default_button(player)).to_have_text("Disadvantage")
    rolled = roll_by_default(player)
    assert outcome(rolled) == ("disadvantage", -2, {"Orc": 10})
    assert rolled["formula"].startswith({DND5E_4: "2d20kl", DND5E_5: "2d20dis"}[system])
    assert rolled["against"] == 10
    assert roll_without_dialog(player, "Shortbow") == rolled


def test_each_of_several_targets_has_its_own_cover_on_the_card(play_real, system):
    player = play_real(system, scenes=yard(walls=[crate()])).player
    player.target("near", "orc")
    player.attack("Shortbow")
    expect(player.panel.locator("li")).to_contain_text(["30 ft", "150 ft"])
    for rolled in (roll_by_default(player), roll_without_dialog(player, "Shortbow")):
        assert outcome(rolled) == ("disadvantage", 0, {"Near": 10, "Orc": 12})


def test_an_open_dialog_follows_a_new_target_and_keeps_a_typed_bonus(play_real, system):
    player = play_real(system, scenes=yard(walls=[crate()])).player
    player.target("orc")
    player.attack("Shortbow")
    player.field("roll.0.situational").fill("3")
    player.field("roll.0.situational").blur()
    expect(formula(player)).to_contain_text("+ 3")
    player.target("near")
    expect(default_button(player)).to_have_text("Normal")
    expect(formula(player)).not_to_contain_text("Cover")
    assert outcome(roll_by_default(player)) == ("normal", 3, {"Near": 10})


def test_the_attack_mode_chooses_between_reach_and_a_throw(play_real, system):
    player = play_real(system, scenes=yard()).player
    player.target("near")
    player.attack("Dagger")
    expect(player.panel).to_contain_text("30 ft, out of range")
    player.field("attackMode").select_option("thrown")
    expect(default_button(player)).to_have_text("Disadvantage")
    assert roll_by_default(player)["mode"] == "disadvantage"


def test_the_clicked_button_decides_and_a_held_key_is_weighed(play_real, system):
    player = play_real(system, scenes=yard()).player
    player.target("orc")
    player.attack("Shortbow")
    expect(default_button(player)).to_have_text("Disadvantage")
    assert roll(player, "Advantage")[0]["mode"] == "advantage"
    assert roll_without_dialog(player, "Shortbow", held="alt")["mode"] == "normal"


def test_cover_that_a_status_gives_is_not_counted_twice(play_real, system):
    table = play_real(system, scenes=yard(walls=[crate("three-quarters")]))
    player = table.player
    player.target("orc")
    player.attack("Shortbow")
    expect(formula(player)).to_contain_text("- 5[Cover]")
    set_status(table.gm, "orc", "coverHalf")
    expect(formula(player)).to_contain_text("- 3[Cover]")
    assert outcome(roll_by_default(player)) == ("disadvantage", -3, {"Orc": 12})


def test_an_actors_darkvision_gives_advantage_on_a_target_without_it(play_real, system):
    senses = {"darkvision": 60} if system is DND5E_4 else {"ranges": {"darkvision": 60}}
    ann = {"_id": "ann", "system": {"attributes": {"senses": senses}}}
    player = play_real(system, scenes=yard(darkness=1), actors=[ann]).player
    player.target("near")
    assert roll_without_dialog(player, "Fire Bolt")["mode"] == "advantage"


def test_the_systems_statuses_decide_who_sees_whom(play_real, system):
    table = play_real(system, scenes=yard())
    player = table.player
    player.target("near")
    player.attack("Shortbow")
    for status, label in [("invisible", "Disadvantage"), ("blinded", "Normal")]:
        set_status(table.gm, "near", status)
        expect(default_button(player)).to_have_text(label)
    assert roll_by_default(player)["mode"] == "normal"
