"""The module's parts in Foundry's own windows, and set-up mistakes."""

import pytest
from playwright.sync_api import expect

from tests.common import token, wall
from tests.foundry.game import range_scene
from tests.foundry.test_tools import open_tool


def test_save_stays_within_reach_on_the_scene_sheet(play, version):
    gm = play("dsa5", version, start=False).join("gm")
    gm.run("standIn.sceneConfig(canvas.scene).then(() => {})")
    gm.page.get_by_text("Options for this scene").click()
    gm.field("flags.dps-bridge.veryFarFactor").select_option("2")
    save = gm.page.locator('[data-action="save"]')
    save.scroll_into_view_if_needed()
    expect(save).to_be_in_viewport(ratio=0.95)


def test_a_long_window_stays_on_the_screen(play):
    weapons = [{"name": f"Gun {n}", "type": "weapon", "system": {"range": ("?", "0", "9/3")[n % 3]}} for n in range(90)]
    gm = play("twodsix", items=weapons, scenes=[range_scene(walls=[wall(f"w{n}", n, n, n, n) for n in range(90)])]).gm
    open_tool(gm, "Check scene")
    expect(gm.window).to_contain_text("Walls of no length")
    expect(gm.page.locator(".app").last).to_be_in_viewport(ratio=0.99)


def test_the_window_opens_once_survives_enter_and_leaves_the_keys_to_foundry(play, version):
    player = play("twodsix", version).player
    player.status.click()
    first = player.panel.element_handle()
    player.page.keyboard.press("t")
    player.status.click()
    first.wait_for_element_state("hidden")
    expect(player.panel).to_be_visible()
    player.page.keyboard.press("t")
    player.panel.locator(".dps-bridge-distance").fill("31")
    player.page.keyboard.press("Enter")
    expect(player.panel).to_contain_text("31 m, long")
    player.window.get_by_text("Post to chat").click()
    player.page.keyboard.press("t")
    assert (player.run("standIn.keys"), player.page.locator(".app").count()) == (["KeyT"] * 3, 1)


def test_a_gm_without_the_key_is_told_so(play):
    second = play("twodsix").join("gm2")
    expect(second.status).to_have_text("DPS: not set up; using another GM's link")
    assert second.run("game.modules.get('dps-bridge').api.status()") == "connected"
    second.status.click()
    expect(second.window).to_contain_text("py run.py serve")


def test_a_mistyped_ruleset_turns_the_light_red_and_is_chosen_from_a_list(play):
    table = play("twodsix", settings={"dps-bridge.ruleset": "twosix"})
    gm = table.gm
    table.player.shows("unknownRuleset")
    gm.run("standIn.settingsConfig().then(() => {})")
    expect(gm.field("dps-bridge.ruleset").locator(":checked")).to_have_text("twosix (unknown)")
    gm.field("dps-bridge.ruleset").select_option(label="Twodsix")
    gm.press("save")
    table.player.shows("connected")


def test_an_open_window_follows_reloaded_house_rules(play, tmp_path):
    (folder := tmp_path / "rules").mkdir()
    table = play("twodsix", serve=["--rules", folder], settings={"dps-bridge.ruleset": "ours"}, lang="de")
    player = table.player
    player.target("orc")
    player.status.click()
    for value in (3, 44):
        (folder / "ours.toml").write_text(f"light.dim = -{value}")
        expect(player.panel).to_contain_text(f"dämmrig (−{value})")
    (folder / "ours.toml").write_text("light.drak = -555")
    table.gm.until(lambda: "drak" in table.server.errors)
    table.gm.run("standIn.settingsConfig().then(() => {})")
    expect(table.gm.page.locator(".app")).to_contain_text("ours.toml: „light.drak“ ist kein bekannter Schlüssel.")


def test_a_refusal_is_in_the_users_language(play):
    gm = play("twodsix", lang="de").gm
    gm.update("tokens", "orc", {"x": 1e9})
    expect(gm.notices).to_contain_text("„scene.tokens.2.x“ darf höchstens 10.000.000 sein.")


@pytest.mark.parametrize(
    ("system", "settings", "found"),
    [
        ("other", {"dps-bridge.rangeField": "system.rnage"}, "No item on this scene has the field “system.rnage”"),
        ("twodsix", {"twodsix.rangeModifierType": "none"}, "range modifier type is none"),
    ],
)
def test_check_finds_mistaken_settings_and_heeds_the_options(play, system, settings, found):
    gm = play(system, scenes=[range_scene(darkness=0)], settings=settings | {"dps-bridge.unlitIsDark": "true"}).gm
    open_tool(gm, "Check scene")
    expect(gm.window).to_contain_text(found)
    expect(gm.window).not_to_contain_text("global light")


def test_heat_goes_to_the_token_that_it_was_typed_for_and_counts_at_once(play):
    table = play("twodsix", settings={"dps-bridge.heat": True})
    gm, bar = table.gm, table.gm.page.locator("#dps-bridge-heat")
    gm.select("ann")
    bar.get_by_label("Heat").fill("66")
    bar.get_by_role("button").click()
    expect(gm.page.locator("#chat")).to_contain_text("heat 66")
    bar.get_by_label("Heat").fill("70")
    gm.select("orc")
    expect(bar.get_by_label("Heat")).to_have_value("")
    gm.page.keyboard.press("Tab")
    heats = "['ann', 'orc'].map(id => canvas.scene.tokens.get(id).flags['dps-bridge']?.heat)"
    gm.until(lambda: gm.run(heats) == [70, None])


def test_cards_of_a_hidden_token_are_whispered_and_others_follow_the_roll_mode(play, version):
    table = play("twodsix", version, settings={"dps-bridge.heat": True})
    gm, chat = table.gm, table.gm.page.locator("#chat article")
    key, private, public = ("rollMode", "selfroll", "publicroll") if version < 14 else ("messageMode", "self", "public")
    gm.select("ann")
    gm.target("orc")
    gm.status.click()
    for count, (hidden, mode) in enumerate([(True, public), (False, private), (False, public)], 1):
        gm.update("tokens", "ann", {"hidden": hidden})
        gm.set(key, mode, "core")
        gm.window.get_by_text("Post to chat").click()
        gm.page.get_by_role("button", name="Roll checks").click()
        expect(chat).to_have_count(2 * count)
    expect(table.player.page.locator("#chat article")).to_have_count(2)


def test_a_name_that_is_never_displayed_stays_the_gms(play):
    data = range_scene()
    data["tokens"][2] |= {"name": "Duke in disguise", "displayName": 0, "light": {"bright": 3}}
    table = play("dsa5", scenes=[data])
    gm, player = table.gm, table.player
    player.target("orc")
    player.attack("Sword")
    expect(player.notices).to_contain_text("Target is beyond melee reach")
    player.press("cancel")
    player.target("orc")
    player.attack("Bow")
    expect(player.panel).to_contain_text("Target: 30 m, Medium; clear sight, lit by a lamp")
    gm.select("ann")
    gm.target("orc")
    gm.status.click()
    expect(gm.panel).to_contain_text("Duke in disguise: 30 m")
    gm.window.get_by_text("Post to chat").click()
    expect(player.page.locator("#chat")).to_contain_text("Target: 0")
    assert "Duke" not in player.run("[...document.querySelectorAll('.app, article')].map(one => one.innerText).join()")


def test_the_label_names_the_weapon_in_hand_for_each_token(play):
    data = range_scene(darkness=0)
    data["tokens"][0]["actorLink"] = False
    data["tokens"].append(token("ann-twin", 2, 6, actorLink=False))
    gm = play("twodsix", scenes=[data]).gm
    attack = "name => { standIn.attack(canvas.tokens.controlled[0].actor.items.getName(name), {}); }"
    gm.select("ann")
    gm.target("near")
    gm.run(attack, "Claws")
    gm.roll()
    expect(gm.labels).to_have_text(["8 m · bright · seen · Claws: out of range"])
    gm.select("ann-twin")
    expect(gm.labels).to_have_text(["8 m · bright · seen · Pistol: normal · 0"])
    gm.select("ann")
    expect(gm.labels).to_have_text(["8 m · bright · seen · Claws: out of range"])
    gm.run(attack, "Pistol")
    expect(gm.labels).to_have_text(["8 m · bright · seen · Pistol: normal · 0"])


def test_a_distance_just_past_a_limit_shows_that_it_is(play):
    player = play("dsa5").player
    player.attack("Bow")
    player.panel.locator(".dps-bridge-distance").fill("120.004")
    expect(player.panel).to_contain_text("120.004 m, out of range")
