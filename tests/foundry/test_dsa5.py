import pytest
from playwright.sync_api import expect

from tests.foundry.game import EVERY_VERSION, range_scene


def advantage(name, step=1):
    return {"name": name, "type": "advantage", "system": {"step": {"value": step}}}


def on_button(seat):
    return expect(seat.page.locator('[data-action="roll"]'))


@pytest.mark.parametrize("token_id", ["ann", None])
def test_neighbours_are_close_whether_or_not_the_roll_names_its_token(play, token_id):
    """A token's sheet and its HUD name the token; the sidebar's sheet, the hotbar and a key do not."""
    table = play("dsa5", scenes=[range_scene(darkness=0)])
    table.gm.update("tokens", "near", {"x": 300})
    table.player.target("near")
    table.player.attack("Bow", tokenId=token_id)
    on_button(table.player).to_have_text("Roll 14")
    assert table.player.roll() == [{"value": 14, "damage": 1}]


@EVERY_VERSION
def test_the_button_and_the_roll_agree(play, version):
    player = play("dsa5", version).player
    player.target("orc")
    player.attack("Bow")
    expect(player.panel).to_contain_text("Orc: 30 m, Medium; vision level 1 (−2), lit by a lamp")
    on_button(player).to_have_text("Roll 10")
    assert player.roll() == [{"value": 10, "damage": 0}]


def test_several_targets_are_listed_and_the_worst_counts(play):
    player = play("dsa5").player
    player.target("orc", "far", "near")
    player.attack("Bow")
    expect(player.panel.locator("li")).to_contain_text(["30 m, Medium", "70 m, Far", "8 m, Close"])
    assert player.roll() == [{"value": 12 - 2 - 4, "damage": -1}]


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


@EVERY_VERSION
def test_a_choice_of_the_users_stays(play, version):
    player = play("dsa5", version).player
    player.target("near")
    player.attack("Bow")
    expect(player.field("vision")).to_have_value("-4")
    player.field("vision").select_option("-6")
    player.target("orc")
    expect(player.field("distance")).to_have_value("medium")
    assert player.roll() == [{"value": 6, "damage": 0}]


def test_very_far_is_added_and_out_of_range_can_still_be_rolled(play):
    table = play("dsa5", scenes=[range_scene(darkness=0)])
    player = table.player
    table.gm.update("tokens", "far", {"x": 12200})
    player.target("far")
    player.attack("Bow")
    expect(player.field("distance").locator(":checked")).to_have_text("Very Far (−4 to RC, −2 DP)")
    table.gm.update("tokens", "far", {"x": 12300})
    expect(player.panel.locator(".dps-bridge-impossible")).to_contain_text("121 m, out of range")
    assert player.roll() == [{"value": 8, "damage": -2}]


def test_advantages_and_ammunition_in_german(play):
    bow = {
        "name": "Bogen",
        "type": "rangeweapon",
        "system": {"reach": {"value": "10/50/80"}, "currentAmmo": {"value": "Pfeil"}},
    }
    arrow = {"name": "Pfeil", "type": "ammunition", "system": {"rangeMultiplier": 0.5}}
    player = play("dsa5", lang="de", items=[bow, arrow, advantage("Entfernungssinn"), advantage("Dunkelsicht")]).player
    player.target("orc")
    player.attack("Bogen")
    expect(player.panel).to_contain_text("Orc: 30 m, Weit (−1); klare Sicht")
    expect(player.field("distance")).to_have_value("rangesense")
    expect(player.status).to_have_text("DPS: verbunden (Server)")
    assert player.roll() == [{"value": 11, "damage": -1}]


@EVERY_VERSION
def test_the_roll_memory_does_not_keep_the_modules_value(play, version):
    table = play("dsa5", version)
    player = table.player
    player.target("orc")
    player.attack("Bow")
    on_button(player).to_have_text("Roll 10")
    player.roll()
    table.server.kill()
    table.gm.update("tokens", "orc", {"x": 3100})
    expect(player.labels).to_have_count(0)
    player.attack("Bow")
    expect(player.panel).to_contain_text("The system's own values apply")
    assert player.roll() == [{"value": 12, "damage": 0}]


def test_melee_untargets_beyond_two_squares_or_only_warns(play):
    table = play("dsa5")
    player = table.player
    table.gm.update("tokens", "near", {"x": 400})
    targeted = "[...game.user.targets].map(token => token.id)"
    player.target("near", "orc")
    player.attack("Sword")
    expect(player.notices).to_have_text("Orc is beyond melee reach, and is no longer targeted.")
    assert player.run(targeted) == ["near"]
    assert player.roll() == [{"value": 10, "damage": 0}]

    table.gm.set("untarget", False)
    player.until(lambda: not player.run("game.settings.get('dps-bridge', 'untarget')"))
    player.target("far")
    player.attack("Sword")
    expect(player.notices).to_contain_text("Target is beyond melee reach.")
    assert player.run(targeted) == ["far"]


def test_a_parry_goes_by_the_light_on_the_attacker(play):
    player = play("dsa5").player
    player.attack("Sword", mode="parry")
    on_button(player).to_have_text("Roll 10")
    player.press("cancel")
    player.run("game.actors.get('ann').update({'flags.oppose.speaker.token': 'orc'}).then(() => {})")
    player.attack("Sword", mode="parry")
    on_button(player).to_have_text("Roll 11")


@EVERY_VERSION
def test_a_spell_says_when_the_target_is_too_far(play, version):
    player = play("dsa5", version).player
    player.target("orc")
    player.attack("Bolt")
    expect(player.panel).to_contain_text("The target is too far")
    player.field("increaseRangeSpell").check()
    expect(player.panel).to_contain_text("30 m, in range")
    if version == 12:  # its dialog has no field for vision
        expect(player.field("situationalModifiers")).to_have_text("Light [-1]")
    assert player.roll()[0]["value"] == 11


def test_a_typed_distance_leaves_vision_alone(play):
    player = play("dsa5").player
    player.attack("Bow")
    player.panel.locator(".dps-bridge-distance").fill("50.5")
    on_button(player).to_have_text("Roll 10")
    expect(player.field("vision")).to_have_value("0")


def test_default_follows_dsa5s_own_scene_switch_first(play):
    gm = play("dsa5").gm
    for world, theirs, ours, state in (
        (True, "1", "", "off"),
        (True, "1", "enabled", "connected"),
        (False, "", "", "off"),
        (False, "2", "", "connected"),
        (True, "2", "disabled", "off"),
        (True, "", "", "connected"),
    ):
        gm.set("enabled", world)
        gm.update_scene({"flags.dsa5.enableDPS": theirs, "flags.dps-bridge.mode": ours})
        gm.shows(state)
