"""In a system with no adapter, the GM picks the fields in the settings form."""

from playwright.sync_api import expect

from tests.common import MARKUP
from tests.foundry.game import range_scene

RULES = """
[weapons.gun]
Near = { number = 1 }
Far = { number = 2, modifier = -2 }
[weapons.thrown]
Toss = { times = 3, of = "Strength", modifier = -1 }
"""
CARBINE = {"weight": 3, "notes": "<p>Mark 2</p>", "ranges": {"short": 20, "long": "50", "extreme": ""}, "group": "gun"}
ITEMS = [
    {"name": MARKUP, "type": "weapon", "system": CARBINE},
    {"name": "Rock", "type": "weapon", "system": {"ranges": {"short": 0}, "group": "thrown"}},
]


def test_picked_fields_are_read_back_and_reach_the_label(play, version):
    rules = {"dps-bridge.houseRules": [{"name": "ours", "text": RULES}]}
    table = play("other", version, scenes=[range_scene(0)], items=ITEMS, settings=rules)
    gm, player = table.gm, table.player
    gm.run("async () => { await game.actors.get('ann').update({system: {age: 30, body: {str: 11}}}); }")
    gm.run("standIn.settingsConfig().then(() => {})")
    ranges, line = gm.page.get_by_label("Add a field…"), gm.page.locator(".dps-bridge-read-back")
    offered = [
        f"system.{path} ({MARKUP}: {value})"
        for path, value in [("ranges.short", 20), ("ranges.long", 50), ("weight", 3)]
    ]
    expect(ranges.locator("option")).to_have_text(["Add a field…", *offered])
    ranges.select_option("system.ranges.short")
    expect(line).to_have_text(f"{MARKUP} is read as “20”. Choose a ruleset to see its bands.")

    gm.page.locator("select[name='dps-bridge.ruleset']").select_option("ours")
    gm.page.locator(".form-group", has=gm.page.locator("[name$=classField]")).locator("select").select_option(
        "system.group"
    )
    expect(line).to_contain_text("these rules need 2")
    ranges.select_option("system.ranges.long")
    expect(line).to_have_text(f"{MARKUP} is read as “20/50, gun”. Near up to 20 m; Far up to 50 m")
    gm.page.get_by_label("Pick the field for Strength…").select_option(index=1)
    expect(gm.field("dps-bridge.actorFields")).to_have_value("Strength: system.body.str")

    gm.press("save")
    player.target("orc")
    expect(player.labels).to_contain_text(["Rock: Toss · −1"])
    player.status.click()
    player.window.locator("select").select_option("Rock")
    player.window.locator("select").select_option(MARKUP)
    expect(player.labels).to_contain_text([f"{MARKUP}: Far · −2"])


def test_fields_as_typed(play):
    gm = play("other", items=ITEMS).gm
    gm.run("standIn.settingsConfig().then(() => {})")
    expect(gm.page.get_by_label("Add a field…")).to_be_attached()
    for typed, read in [
        (" system.ranges.short ;system.ranges.long, system.ranges.extreme,", "“20/50”"),
        ("system.ranges.extreme, system.ranges.long", "“0/50”"),
        ("system.rnage", "No item of this world has these fields."),
    ]:
        gm.field("dps-bridge.rangeField").fill(typed)
        gm.field("dps-bridge.rangeField").blur()
        expect(gm.page.locator(".dps-bridge-read-back")).to_contain_text(read)
