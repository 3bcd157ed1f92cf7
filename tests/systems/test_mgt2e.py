"""Mongoose Traveller's own attack dialog and roll. Ann's skill adds 1."""

from playwright.sync_api import expect

from tests.foundry.game import CRATE, range_scene
from tests.systems.controls import dialog, roll
from tests.systems.releases import MGT2E


def test_the_dialog_shows_range_light_and_cover_and_the_dice_get_them(play_real):
    player = play_real(MGT2E, scenes=[range_scene(walls=[CRATE])]).player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m, long")
    expect(player.field("difficulty")).to_have_value("-2")
    player.field("dm").fill("2")
    (rolled,) = roll(player, "Attack")
    assert rolled["formula"].endswith("- 2[Range]")
    assert rolled["modifier"] == 1 + 2 - 2 - 1 - 2


def test_the_worst_of_several_targets_counts(play_real):
    player = play_real(MGT2E, scenes=[range_scene(0)]).player
    player.select("ann")
    player.target("near", "orc")
    player.attack("Pistol")
    expect(dialog(player).locator(".targets li")).to_contain_text(["8m", "30m"])
    expect(player.panel.locator("li")).to_contain_text(["8 m", "30 m"])
    assert roll(player, "Attack") == [{"formula": "2d6 + 1 - 2[Range]", "modifier": 1 - 2}]


def test_a_parry_gets_nothing_of_what_an_attack_gets(play_real):
    player = play_real(MGT2E).player
    player.target("near")
    for label, modifier in [("Attack", 1 - 2), ("Parry", 1)]:
        player.attack("Blade")
        expect(player.panel).to_contain_text("dark")
        assert roll(player, label)[0]["modifier"] == modifier


def test_a_quick_roll_is_left_as_the_system_makes_it_and_says_so(play_real):
    player = play_real(MGT2E).player
    player.target("orc")
    player.attack("Pistol", held="shift")
    assert player.rolls() == [{"formula": "2d6 + 1", "modifier": 1}]
    expect(player.notices).to_contain_text("lets nothing into a roll that skips its dialog")
