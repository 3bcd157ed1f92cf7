"""The module's parts in Foundry's own windows: layout, keys and focus, and house rules that change on disk."""

from playwright.sync_api import expect

from tests.common import wall
from tests.foundry.game import range_scene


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
    walls = [wall(f"w{n}", n, n, n, n) for n in range(90)]
    gm = play("twodsix", items=weapons, scenes=[range_scene(walls=walls)], player=False).gm
    gm.open_tool("Check scene")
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
    expect(table.gm.page.locator(".app")).to_contain_text("ours.toml: „light.drak“ ist kein bekannter Schlüssel")


def test_heat_goes_to_the_token_that_it_was_typed_for_and_counts_at_once(play):
    table = play("twodsix", settings={"dps-bridge.heat": True}, player=False)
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
