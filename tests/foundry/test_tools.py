"""Self-test, check, house rules, heat and conversion, from inside the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.common import MARKUP, wall
from tests.foundry.game import range_scene
from tests.running import run


def open_tool(seat, name):
    seat.status.click()
    seat.window.get_by_role("button", name=name).click()


@pytest.fixture
def house_rules(tmp_path):
    def write(text):
        folder = tmp_path / "rules"
        folder.mkdir()
        (folder / "ours.toml").write_text(text)
        return {"serve": ["--rules", folder], "settings": {"dps-bridge.ruleset": "ours"}}

    return write


def test_the_self_test_passes_and_counts_what_is_intended(play, version):
    gm = play("twodsix", version).gm
    gm.update("tokens", "near", {"elevation": 25})
    open_tool(gm, "Self-test")
    expect(gm.window).to_contain_text(
        f"Compared 14 values with Foundry's own. Unexpected differences: 0. Intended ones: {2 * (version == 12)}."
    )


def test_the_self_test_lists_differences_and_logs_them(play):
    table = play("twodsix")
    table.gm.run(
        "canvas.scene.grid.measurePath = () => ({distance: 8}); canvas.effects.testInsideLight = () => false; 0"
    )
    open_tool(table.gm, "Self-test")
    expect(table.gm.window).to_contain_text("Ann → Orc, distance: Foundry 8, DPS Bridge 30.")
    expect(table.gm.window).to_contain_text("Orc, light: Foundry unlit, DPS Bridge lit.")
    (note,) = table.server.received("note")
    assert {"what": "light", "tokens": ["Orc"], "foundry": "unlit", "server": "lit", "intended": False} in note[
        "selfTest"
    ]["differences"]
    assert "Foundry unlit" in run("replay", table.server.logs[0]).stdout


def test_check_from_the_scenes_sheet_adds_the_weapons(play, version):
    data = range_scene(walls=[wall("dot", 500, 500, 500, 500)], width=9000)
    gm = play(
        "twodsix",
        version,
        scenes=[data | {"padding": 0}],
        items=[{"name": MARKUP, "type": "weapon", "system": {"range": "?"}}],
    ).gm
    gm.run("standIn.sceneConfig(canvas.scene).then(() => {})")
    gm.page.get_by_role("button", name="Check scene").click()
    expected = ["Walls of no length: 1", f"Ann: {MARKUP} (“?”)", "Ann: Claws (“0”)"]
    expect(gm.window.locator(".dps-bridge-finding")).to_contain_text(expected)
    gm.window.get_by_role("button", name="500, 500").click()
    assert gm.run("canvas.view.scale") == 2


def test_house_rules_in_a_system_without_an_adapter(play, house_rules):
    rules = house_rules(
        'units = "ft"\n[bands]\nnear = {times = 1, modifier = 1}\nyonder = {times = 6, modifier = -3}\n'
        "[light]\ndim = -2"
    )
    table = play("other", **rules)
    gm, player = table.gm, table.player
    gm.run("standIn.settingsConfig().then(() => {})")
    expect(gm.page.locator("select [value=ours]")).to_be_attached()
    gm.field("dps-bridge.rangeField").fill("system.range")
    gm.press("save")
    gm.update("tokens", "orc", {"name": "[[1d6]] @UUID[x]"})
    player.target("orc")
    expect(player.labels).to_have_text(["30 m · dim · seen · Longbow: yonder · −5"])
    player.status.click()
    expect(player.window.locator("option")).to_have_text(["Longbow", "Javelin"])
    player.window.get_by_text("Post to chat").click()
    expect(gm.page.locator("#chat")).to_contain_text("30 m, yonder (−3); dim (−2), lit by a lamp")
    assert not any(sign in gm.page.locator("#chat").inner_html() for sign in ("[[", "@UUID"))
    player.window.locator("select").select_option("Javelin")
    expect(player.labels).to_contain_text(["out of range"])
    assert run("replay", table.server.logs[0]).returncode == 0


def test_d20_in_a_system_without_an_adapter(play):
    fields = {
        "rangeField": "system.range",
        "thrownField": "system.thrown",
        "darkvisionField": "system.senses",
        "ruleset": "d20",
    }
    player = play("other", settings={f"dps-bridge.{key}": value for key, value in fields.items()}).player
    player.target("orc")
    player.status.click()
    expect(player.panel).to_contain_text("range increments: 4 (−8); dim, lit by a lamp, 20% miss chance")
    player.run("game.actors.get('ann').update({'system.senses': '120 ft'}).then(() => {})")
    expect(player.panel).to_contain_text("dim, counts as bright")
    player.window.locator("select").select_option("Javelin")
    expect(player.panel).to_contain_text("out of range")


def test_house_rules_and_heat_are_separate_modifiers_under_dsa5(play, version, house_rules):
    table = play(
        "dsa5",
        version,
        **house_rules(
            'extends = "dsa5"\nbands.long.modifier = -3\ndamage.long = 0\nvision.ranged = [0, -1, -3, -5, -8]'
        ),
    )
    player = table.player
    table.gm.set("heat", True)
    table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": 40})
    player.target("far")
    player.attack("Bow")
    extras = player.field("situationalModifiers").locator("option")
    expect(extras).to_have_text(
        ["House rule: range [-1]", "House rule: damage [1]", "House rule: vision [1]", "Heat [-2]"]
    )
    expect(player.page.locator('[data-action="roll"]')).to_have_text("Roll 4")
    extras.last.click()
    assert player.roll() == [{"value": 12 - 3 - 3, "damage": 0}]


def test_house_rules_come_before_the_worlds_list_under_twodsix(play, house_rules):
    player = play("twodsix", **house_rules('extends = "twodsix"\ndoubleBand.long.modifier = -1\nlight.dim = -3')).player
    player.target("orc")
    player.attack("Pistol")
    assert player.roll() == [{"range": -1, "conditions": {"Dim": -3}, "rollType": "Normal", "total": -4}]


def test_heat_is_off_until_turned_on_then_forecasts_and_rolls(play):
    table = play("twodsix")
    player = table.player
    player.attack("Pistol", dialog=False)
    player.rolls()
    assert [
        path
        for path in table.gm.loaded_files() + player.loaded_files()
        if re.search(r"/tools/(?!sheets|settings-form).*\.js$|/heat/bar", path)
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


def test_heat_from_an_actors_field(play):
    fields = {"heat": True, "heatField": "system.heat.value", "gutsField": "system.guts", "heatScale": 3}
    player = play("other", settings={f"dps-bridge.{key}": value for key, value in fields.items()}).player
    player.run("game.actors.get('ann').update({'system.heat.value': 22, 'system.guts': 4}).then(() => {})")
    expect(player.page.locator("#dps-bridge-heat")).to_have_attribute("data-tooltip", re.compile("Shutdown: 40%"))
    assert player.ask()["total"] == -3


@pytest.mark.parametrize(
    ("lang", "tool", "to", "expected"),
    [
        (
            "en",
            "Convert character",
            "To d20",
            [
                "Charisma 15",
                "Fighter",
                "10 advancements → level 4 (or 5)",
                "a remainder is rounded down",
                f"{MARKUP} (not converted)",
            ],
        ),
        (
            "de",
            "Charakter umrechnen",
            "Nach d20",
            ["10 Aufstiege → Stufe 4", "Zähigkeit +4", "ein Rest wird abgerundet"],
        ),
    ],
)
def test_a_pasted_character_becomes_a_journal_entry(play, lang, tool, to, expected):
    gm = play("other", lang=lang).gm
    open_tool(gm, tool)
    box = gm.page.locator(".dps-bridge-window textarea")
    box.fill('{"attributes": {"wits": -1}}')
    gm.window.get_by_role("button", name=to).click()
    expect(gm.window).to_contain_text("attributes.wits")
    box.fill(
        json.dumps(
            {"Name": "Beleg", "race": MARKUP, "attributes": {"Bearing": 9}, "order": "warrior", "advancements": 10}
        )
    )
    gm.window.get_by_role("button", name=to).dispatch_event("click", {"detail": 1})
    for text in expected:
        expect(gm.page.locator(".journal")).to_contain_text(text)
    box.locator("..").get_by_role("button", name=to).dispatch_event("click", {"detail": 2})  # ends a double click
    gm.rate()  # its answer comes after that of any second conversion
    notes = gm.page.locator(".journal ol li").all_inner_texts()
    assert len(notes) == len(set(notes)) > 2
    assert gm.run("game.journal.map(entry => entry.name)") == ["Beleg (d20)"]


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
