"""dnd5e's own attack activity, dialog, roll and chat card, in both releases. Ann has no bonus."""

import pytest
from playwright.sync_api import expect

from tests.common import lamp
from tests.foundry.test_dnd5e import crate, yard
from tests.systems.controls import chat, default_button, dialog, roll, set_status
from tests.systems.releases import DND5E_4, DND5E_5
from tests.systems.worlds import attack_activity, dnd5e_spell, dnd5e_weapon, item

pytestmark = pytest.mark.parametrize("system", [DND5E_4, DND5E_5], ids=lambda release: release.version)
#: What Ann, who has no class, adds to a spell attack.
PROFICIENCY = 1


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


def feat(name, identifier):
    return item(name, "feat", identifier=identifier)


def test_an_attack_link_in_a_text_is_left_alone_and_the_next_attack_is_filled_in(play_real, system):
    """Such a roll has no activity, and so no weapon."""
    table = play_real(system, scenes=yard(walls=[crate()]))
    player = table.player
    player.target("orc")
    player.run("standIn.showLink('[[/attack +5]]')")
    chat(player).locator("a.roll-link").click()
    rolled = roll_by_default(player)
    assert (rolled["mode"], rolled["modifier"]) == ("normal", 5)
    player.attack("Shortbow")
    assert outcome(roll_by_default(player)) == ("disadvantage", -2, {"Orc": 10})
    assert table.gm.notices.all_inner_texts() == [""]


def test_spiritual_weapon_gets_no_range_or_cover_from_the_casters_place(play_real, system):
    """Its 60 ft say where the weapon may appear. It strikes from there, and can move on."""
    spell = dnd5e_spell("Spiritual Weapon", 60, "melee", level=2)
    spell["system"]["identifier"] = "spiritual-weapon"
    world = {"scenes": yard(walls=[crate()]), "items": [spell], "settings": {"dnd5e.rulesVersion": "legacy"}}
    player = play_real(system, **world).player
    player.target("orc")
    assert outcome(roll_without_dialog(player, "Spiritual Weapon")) == ("normal", PROFICIENCY, {"Orc": 10})
    expect(player.notices).not_to_contain_text("out of range")


def test_spell_sniper_does_not_double_the_range_of_an_item_that_is_no_spell(play_real, system):
    ram = attack_activity("ranged", "spell", range={"override": True, "value": "60", "units": "ft"})
    ring = item("Ring of the Ram", "equipment", equipped=True, activities={"attack": ram})
    items = [ring, dnd5e_spell("Ray of Frost", 60), feat("Spell Sniper", "spell-sniper")]
    table = play_real(system, scenes=yard(), items=items, settings={"dnd5e.rulesVersion": "legacy"})
    player = table.player
    table.gm.update("tokens", "orc", {"x": 2200})
    player.target("orc")
    for name, band in [("Ray of Frost", "normal range"), ("Ring of the Ram", "out of range")]:
        player.attack(name)
        expect(player.panel).to_contain_text(f"100 ft, {band}")
        roll_by_default(player)


@pytest.mark.parametrize("identifier", ["devils-sight", "devil-sight"])
def test_a_monster_with_devils_sight_sees_the_attacker_in_magical_darkness(play_real, system, identifier):
    """So Ann has disadvantage alone, where otherwise neither sees the other and the two cancel."""
    darkness = lamp("gloom", 500, 700, dim=40, config={"negative": True})
    devil = {"_id": "near", "items": [feat("Infernal Eyes", identifier)]}
    player = play_real(system, scenes=yard(darkness=1, lights=[darkness]), actors=[devil]).player
    player.target("near")
    assert roll_without_dialog(player, "Shortbow")["mode"] == "disadvantage"


def test_a_javelin_that_skips_the_dialog_is_told_that_a_throw_would_reach(play_real, system):
    javelin = dnd5e_weapon("Javelin", "simpleM", range={"value": 30, "long": 120, "units": "ft"}, properties=["thr"])
    player = play_real(system, scenes=yard(), items=[javelin]).player
    player.target("near")
    roll_without_dialog(player, "Javelin")
    expect(player.notices).to_contain_text("30 ft")
    expect(player.notices).to_contain_text("thrown", ignore_case=True)


def test_the_formula_in_the_dialog_has_the_dice_of_the_default_button(play_real, system):
    player = play_real(system, scenes=yard(walls=[crate()])).player
    player.target("orc")
    player.attack("Shortbow")
    expect(default_button(player)).to_have_text("Disadvantage")
    player.target("near")
    expect(default_button(player)).to_have_text("Normal")
    expect(formula(player)).to_have_text("1d20 + 0 + 0")
