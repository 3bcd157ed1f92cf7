"""Heat and the adapters, whose scripts a page loads only where they are used."""

import re

import pytest
from playwright.sync_api import expect

from tests.running import run


def test_heat_is_off_until_turned_on_then_forecasts_and_rolls(play):
    table = play("twodsix")
    player = table.player
    player.attack("Pistol", dialog=False)
    player.rolls()
    assert [
        path
        for path in table.gm.loaded_files() + player.loaded_files()
        if re.search(r"/tools/(?!sheets|settings-).*\.js$|/heat/bar", path)
    ] == []
    table.gm.set("heat", True)
    bar = player.page.locator("#dps-bridge-heat")
    for label, value in (("Heat", 50), ("Guts", 4), ("Weapons", 46), ("Sinking", 30)):
        bar.get_by_label(label).fill(str(value))
        bar.get_by_label(label).blur()
    expect(bar).to_have_attribute("data-tooltip", re.compile("End of turn: heat 20, attack 0.*Shutdown: 0%"))
    player.target("orc")
    expect(bar).to_have_attribute(
        "data-tooltip", re.compile("heat 66, attack −3, movement −56 m.*explosion: 20%<br>Shutdown: 40%")
    )
    player.attack("Pistol")
    assert player.roll()[0]["conditions"] == {"Dim Light": -1, "Heat": -2}

    bar.get_by_role("button").click()
    expect(table.gm.page.locator("#chat li")).to_contain_text(["+ 20 against 10", "+ 20 against 40", "+ 20 against 60"])
    assert any("seed" in message for message in table.server.received("heat"))
    assert run("replay", table.server.logs[0]).returncode == 0


@pytest.mark.parametrize(
    ("system", "folders", "setting"),
    [
        ("twodsix", {"twodsix"}, None),
        ("dsa5", {"dsa5"}, "untarget"),
        ("dnd5e", {"dnd5e", "generic"}, "stepAside"),
        ("other", {"generic"}, "rangeField"),
    ],
)
def test_only_the_running_systems_adapter_is_loaded_and_shows_its_settings(play, system, folders, setting):
    gm = play(system, start=False).join("gm")
    assert set(re.findall(r"systems/(\w+)/\w+\.js\b", " ".join(gm.loaded_files()))) == folders
    gm.run("standIn.settingsConfig().then(() => {})")
    shown = [key for key in ("untarget", "rangeField", "stepAside") if gm.field(f"dps-bridge.{key}").count()]
    assert shown == [setting] * bool(setting)
    assert "DPS." not in gm.page.locator(".app").inner_text()
    assert gm.run("['untarget', 'rangeField'].map(key => game.settings.get('dps-bridge', key))") == [True, ""]
