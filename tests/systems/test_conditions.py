"""Conditions in the real game systems' dialogs and rolls."""

import pytest
from playwright.sync_api import expect

from tests.common import scene, token, wall
from tests.systems.controls import button, chat, default_button, dialog, roll, set_status
from tests.systems.releases import DND5E_4, DND5E_5, DSA5, MGT2E, TWODSIX
from tests.systems.worlds import dnd5e_weapon, item, twodsix_weapon

BOTH_DND5E = pytest.mark.parametrize("system", [DND5E_4, DND5E_5], ids=lambda release: release.version)
FEET = {"distance": 5, "units": "ft"}


def brawl(column, **more):
    """Ann, the orc east of her, and her friend on its other side."""
    tokens = token("ann", disposition=1), token("orc", column), token("near", column + 1, disposition=1)
    return [scene(*tokens, darkness=0, tokenVision=False, **more)]


@BOTH_DND5E
def test_dnd5e_rolls_a_status_pack_tactics_and_an_immunity(play_real, system):
    orc = {"_id": "orc", "system": {"traits": {"ci": {"value": ["restrained"]}}}}
    table = play_real(system, scenes=brawl(6, grid=FEET), actors=[orc], items=[item("Pack Tactics", "feat")])
    player = table.player
    player.target("orc")
    player.attack("Shortbow")
    expect(default_button(player)).to_have_text("Advantage")
    table.gm.run("() => game.actors.get('orc').addStatus('restrained')")
    set_status(table.gm, "orc", "prone")
    expect(default_button(player)).to_have_text("Normal")
    expect(player.panel.locator(".dps-bridge-fields label")).to_have_count(2)
    player.panel.get_by_label("Pack Tactics").uncheck()
    expect(default_button(player)).to_have_text("Disadvantage")
    assert roll(player, "Disadvantage")[0]["mode"] == "disadvantage"


@BOTH_DND5E
@pytest.mark.parametrize(("armour_class", "offered"), [(10, "Critical"), (11, "Normal")])
def test_dnd5e_offers_critical_damage_for_a_hit_on_a_paralysed_target(play_real, system, armour_class, offered):
    """The d20 shows 10."""
    orc = {"_id": "orc", "system": {"attributes": {"ac": {"calc": "flat", "flat": armour_class}}}}
    mace = dnd5e_weapon("Mace", "simpleM", damage={"base": {"number": 1, "denomination": 6, "types": ["bludgeoning"]}})
    table = play_real(system, scenes=brawl(1, grid=FEET), actors=[orc], items=[mace])
    player = table.player
    set_status(table.gm, "orc", "paralyzed")
    player.target("orc")
    player.attack("Mace")
    expect(player.panel).to_contain_text("Total: 0, critical on a hit, advantage.")
    assert roll(player, "Advantage")[0]["card"] == {"Orc": armour_class}
    roll_damage = "() => { game.actors.get('ann').items.getName('Mace').system.activities.get('attack').rollDamage(); }"
    for targets in (["orc"], []):
        player.target(*targets)
        player.run(roll_damage)
        expect(default_button(player)).to_contain_text(offered)
        dialog(player).get_by_text("×").click()
        dialog(player).wait_for(state="detached")
    player.target("near")
    player.run(roll_damage)
    expect(default_button(player)).to_contain_text("Normal")


def test_twodsix_ticks_the_prone_entry_that_fits_the_weapon(play_real):
    settings = {"twodsix.targetDMList": "Aiming +1, Movement -1, Prone (ranged) -2, Prone (melee) +2"}
    table = play_real(TWODSIX, scenes=brawl(1), settings=settings, items=[twodsix_weapon("Blade", range="Melee")])
    player = table.player
    set_status(table.gm, "orc", "prone")
    player.target("orc")
    for weapon, entry, modifier in (("Pistol", "Prone (ranged)", -2), ("Blade", "Prone (melee)", 2)):
        player.attack(weapon)
        expect(player.panel).to_contain_text("target prone")
        assert roll(player, "Roll")[0]["modifier"] == modifier
        expect(chat(player)).to_contain_text(entry)


def test_mongoose_traveller_rolls_a_prone_target(play_real):
    table = play_real(MGT2E, scenes=brawl(9))
    player = table.player
    player.target("orc")
    player.attack("Pistol")
    (standing,) = roll(player, "Attack")
    set_status(table.gm, "orc", "prone")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("target prone (−1)")
    assert roll(player, "Attack")[0]["modifier"] == standing["modifier"] - 1


def test_dsa5_rolls_its_own_fields_for_melee_cover_and_movement(play_real):
    crate = wall("crate", 1500, -900, 1500, 900, sight=0, light=0, flags={"dps-bridge": {"cover": "half"}})
    combatants = [{"_id": name, "sceneId": "s", "tokenId": name, "initiative": 1} for name in ("ann", "orc")]
    fight = {"_id": "fight", "round": 1, "turn": 0, "combatants": combatants}
    table = play_real(DSA5, scenes=brawl(20, walls=[crate]), combats=[fight])
    player = table.player
    table.gm.update("tokens", "ann", {"y": 200})
    player.target("orc")
    player.attack("Bow")
    expect(player.field("combatTurmoil")).to_be_checked()
    expect(player.field("size")).to_have_value("-4")
    expect(player.field("shooterMovement")).to_have_value("-2")
    expect(button(player, "Roll")).to_contain_text("4")
    assert roll(player, "Roll")[0]["modifier"] == -2 - 4 - 2
