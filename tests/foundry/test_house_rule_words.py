"""What dialogs, labels and the field say under house rules that do more than add a number."""

from playwright.sync_api import expect

from tests.common import MARKUP
from tests.foundry.game import CRATE, range_scene

HEX_GAME = f"""
units = "hexes"
higherIsWorse = true
[bands]
Short = {{ upTo = 10, targetNumber = 4, damage = 2 }}
Long = {{ upTo = 40, modifier = 2, targetNumber = 6, rollType = "disadvantage" }}
[minimum]
upTo = 9
perCell = 1
[darkness.steps]
"{MARKUP}" = {{ from = 0.25, rollType = "advantage" }}
Night = {{ from = 0.75, modifier = 3, missChance = 20 }}
[size]
Small = {{ upTo = 1, modifier = 1 }}
"""


def own_rules(text, **settings):
    settings |= {"ruleset": "ours", "houseRules": [{"name": "ours", "text": text}]}
    return {f"dps-bridge.{key}": value for key, value in settings.items()}


def test_each_part_of_a_row_is_said(play):
    player = play("other", settings=own_rules(HEX_GAME, rangeField="system.range")).player
    player.target("near", "orc")
    player.status.click()
    expect(player.panel.locator(".dps-bridge-reasons")).to_have_text(
        [
            "Target 1: 8 m, Short (+2), damage +2, target number 4, inside the minimum of 9; "
            "Night (+3), 20% miss chance; size Small (+1); unseen: unlit",
            f"Orc: 30 m, Long (+2, disadvantage), target number 6; {MARKUP} (advantage), lit by a lamp; "
            "size Small (+1); advantage and disadvantage cancel; seen",
        ]
    )
    expect(player.labels.last).to_contain_text("Longbow: Long · +3, target number 6")


def test_a_typed_distance_is_counted_in_the_scenes_cells(play):
    scenes = [range_scene(grid={"type": 1, "size": 100, "distance": 30, "units": "m"})]
    player = play("other", scenes=scenes, settings=own_rules(HEX_GAME, rangeField="system.range")).player
    player.status.click()
    player.panel.locator("input").fill("300")
    expect(player.panel).to_contain_text("300 m, Short, damage +2")


def test_heat_adds_where_a_higher_number_is_worse(play):
    table = play("other", settings=own_rules(HEX_GAME, heat=True))
    table.gm.update("tokens", "ann", {"flags.dps-bridge.heat": 40})
    bar = table.player.page.locator("#dps-bridge-heat")
    table.player.until(lambda: "heat 40, attack +2" in (bar.get_attribute("data-tooltip") or ""))


def test_a_range_with_too_few_numbers_says_how_many_it_needs(play):
    rules = "[bands]\nNear = { number = 1 }\nMiddle = { number = 2 }\nFar = { number = 3 }"
    player = play("other", settings=own_rules(rules, rangeField="system.range"), lang="de").player
    player.target("orc")
    player.status.click()
    expect(player.panel).to_contain_text("„20 ft“ hat zu wenige Zahlen: Diese Regeln brauchen 3")


def test_only_a_field_that_a_macro_typed_is_reported_as_unread(play):
    gm = play("twodsix").gm
    script = """given => game.modules.get("dps-bridge").api
        .rate({distance: 5, ...given, item: given.item && game.actors.get("ann").items.getName(given.item)})
        .then(answer => answer.warnings.map(warning => warning.text))"""
    assert gm.run(script, {"weapon": {"range": "10/50", "rnage": "20"}, "options": {"method": "doubleBand"}}) == [
        "weapon.rnage"
    ]
    assert gm.run(script, {"item": "Pistol", "ruleset": "d20"}) == []


def test_cover_under_dsa5_is_a_situational_modifier(play):
    rules = own_rules('extends = "dsa5"\ncover.half = -3')
    player = play("dsa5", scenes=[range_scene(0, walls=[CRATE])], settings=rules).player
    player.target("orc")
    player.attack("Bow")
    expect(player.field("situationalModifiers")).to_contain_text("House rule: cover [-3]")
    assert player.roll()[0]["value"] == 12 - 3
