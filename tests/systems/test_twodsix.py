"""Twodsix's own attack, dialog and roll."""

import pytest
from playwright.sync_api import expect

from tests.common import token, wall
from tests.foundry.game import range_scene
from tests.foundry.test_heat_turns import ON
from tests.systems.controls import button, chat, dialog, roll
from tests.systems.releases import TWODSIX
from tests.systems.worlds import item

RANGE = "rollModifiers.weaponsRange"


def conditions(seat):
    return dialog(seat).locator("multi-select .tag")


def modifiers(rolls):
    return [rolled["modifier"] for rolled in rolls]


def test_the_dialog_shows_range_and_light_and_the_dice_get_them(play_real):
    """Twodsix sees 8 m and gives 0; the target is also 20 m up."""
    table = play_real(TWODSIX)
    player = table.player
    table.gm.update("tokens", "near", {"elevation": 20})
    player.target("near")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("20 m, long")
    expect(player.field(RANGE)).to_have_value("-2")
    expect(conditions(player)).to_have_text(["Darkness (-2)"])
    player.field("rollModifiers.other").fill("3")
    assert modifiers(roll(player, "Roll")) == [-2 - 2 + 3]
    expect(chat(player)).to_contain_text("Darkness")


def test_a_roll_without_the_dialog_gets_the_same(play_real):
    player = play_real(TWODSIX).player
    player.target("orc")
    player.attack("Pistol")
    expect(conditions(player)).to_have_text(["Dim Light (-1)"])
    with_dialog = roll(player, "Roll")
    assert modifiers(with_dialog) == [-2 - 1]
    player.attack("Pistol", dialog=False)
    assert player.rolls() == with_dialog


def test_each_shot_at_several_targets_gets_its_own_values(play_real):
    player = play_real(TWODSIX).player
    player.target("near", "orc", "far")
    player.attack("Pistol", type="auto-full", shots=3)
    expect(player.panel.locator("li")).to_contain_text(["8 m, normal", "30 m, long", "70 m, out of range"])
    with_dialog = roll(player, "Roll", 3)
    assert modifiers(with_dialog) == [0 - 2, -2 - 1, -99 - 2]
    player.attack("Pistol", dialog=False, type="auto-full", shots=3)
    assert player.rolls(3) == with_dialog
    expect(player.notices).to_contain_text("70 m, out of range")


def test_an_open_dialog_follows_a_target_into_melee(play_real):
    table = play_real(TWODSIX)
    player = table.player
    player.target("orc")
    player.attack("Pistol")
    expect(player.field(RANGE)).to_have_value("-2")
    table.gm.update("tokens", "orc", {"x": 300})
    expect(player.field("rollType")).to_have_value("Disadvantage")
    (rolled,) = roll(player, "Roll")
    assert rolled["formula"].startswith("3d6kl2")
    assert rolled["modifier"] == -2


def test_cover_and_light_are_rolled_in_a_world_that_lists_neither(play_real):
    crate = wall("crate", 900, 550, 900, 900)
    settings = {"twodsix.targetDMList": "", "dps-bridge.cover": "true"}
    player = play_real(TWODSIX, scenes=[range_scene(walls=[crate])], settings=settings).player
    player.target("near")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("half cover")
    expect(conditions(player)).to_have_text(["Dark (-2)", "Half cover (-1)"])
    assert modifiers(roll(player, "Roll")) == [-2 - 1]


def test_a_cancelled_attack_leaves_nothing_for_the_next(play_real):
    player = play_real(TWODSIX).player
    player.target("far")
    player.attack("Pistol")
    expect(player.field(RANGE)).to_have_value("-99")
    button(player, "Cancel").click()
    expect(dialog(player)).to_have_count(0)
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m")
    assert modifiers(roll(player, "Roll")) == [-2 - 1]


@pytest.mark.parametrize("held", [None, "shift"], ids=["dialog", "no dialog"])
def test_a_ships_weapon_adds_its_heat_to_the_ship(play_real, held):
    """The gunner rolls, and the weapon is a component of the ship."""
    laser = item("Laser", "component", subtype="armament", status="operational") | {
        "flags": {"dps-bridge": {"heat": 12}}
    }
    ship = {"_id": "ship", "type": "ship", "owners": ["player"], "items": [laser]}
    data = range_scene()
    data["tokens"].append(token("ship", 2, 9))
    player = play_real(TWODSIX, scenes=[data], actors=[ship], settings=ON).player
    player.target("orc")
    crew = {"ship": "ship", "gunner": "ann", "weapon": "Laser", "skill": "Gun Combat", "held": held}
    player.run("crew => standIn.fireShipWeapon(crew)", crew)
    assert len(player.rolls() if held else roll(player, "Roll")) == 1
    player.until(lambda: player.run("canvas.scene.tokens.get('ship').flags['dps-bridge']?.heat") == 12)
