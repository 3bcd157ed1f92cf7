"""A world of dnd5e or mgt2e that its GM has set up by hand goes on as it did."""

import pytest
from playwright.sync_api import expect

from tests.foundry.game import range_scene

OWN_TABLE = "[bands]\nYonder = { upTo = 100, modifier = -3 }"
RANGE_FIELD = {"dps-bridge.rangeField": "system.range"}


@pytest.mark.parametrize(
    ("settings", "file", "label"),
    [
        (
            {"dps-bridge.ruleset": "d20"} | RANGE_FIELD,
            None,
            "30 m · bright · seen · Fire Bolt: range increments: 0 · 0",
        ),
        (RANGE_FIELD, None, "30 m · bright · seen"),
        ({"dps-bridge.ruleset": "dnd5e"}, "dnd5e.toml", "30 m · bright · seen · Yonder · −3"),
        ({}, "dnd5e.toml", "30 m · bright · seen"),
    ],
    ids=["ruleset", "range field", "file in use", "file not in use"],
)
def test_dnd5e(play, tmp_path, settings, file, label):
    if file:
        (tmp_path / file).write_text(OWN_TABLE)
    scenes = [range_scene(0, tokenVision=False)]
    scenes[0]["tokens"].pop(1)
    table = play("dnd5e", scenes=scenes, settings=settings, serve=["--rules", tmp_path] if file else ())
    player = table.player
    player.target("orc")
    expect(player.labels).to_have_text([label])
    player.attack("Shortbow")
    expect(player.page.locator(".dialog-buttons [autofocus]")).to_have_text("normal")
    expect(player.panel).to_have_count(0)
    table.gm.open_tool("Check scene")
    expect(table.gm.window).to_contain_text("so the roll dialogs of dnd5e are not filled in")


def test_choosing_the_systems_ruleset_starts_its_adapter(play):
    table = play("mgt2e", settings={"dps-bridge.rangeField": "system.weapon.range"})
    player = table.player
    player.target("orc")
    player.attack("Pistol")
    assert player.roll() == [{"range": 0, "dm": 0}]
    table.gm.set("ruleset", "mgt2e")
    player.until(lambda: player.run("game.settings.get('dps-bridge', 'ruleset')"))
    player.attack("Pistol")
    expect(player.field("difficulty")).to_have_value("-2")
