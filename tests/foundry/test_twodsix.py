from playwright.sync_api import expect

from tests.common import token, wall
from tests.foundry.game import EVERY_VERSION, range_scene

RANGE = "rollModifiers.weaponsRange"
DARK, DIM = {"Darkness": -2}, {"Dim Light": -1}


def summary(rolls):
    return [(roll["range"], roll["conditions"]) for roll in rolls]


@EVERY_VERSION
def test_the_value_replaces_the_systems_own(play, version):
    """Twodsix sees 8 m and gives 0; the target is also 20 m up."""
    table = play("twodsix", version)
    table.gm.update("tokens", "near", {"elevation": 20})
    table.player.target("near")
    table.player.attack("Pistol")
    expect(table.player.panel).to_contain_text("Target: 20 m, long (−2); dark (−2); unseen: unlit")
    expect(table.player.page.locator(".tag")).to_have_text(["Darkness (-2)"])
    assert table.player.roll() == [{"range": -2, "conditions": DARK, "rollType": "Normal", "total": -4}]


@EVERY_VERSION
def test_without_a_dialog(play, version):
    player = play("twodsix", version).player
    player.target("orc")
    player.attack("Pistol", dialog=False)
    assert summary(player.rolls()) == [(-2, DIM)]
    player.target("far", "near")
    player.attack("Pistol", dialog=False, type="auto-full", shots=2)
    assert summary(player.rolls(2)) == [(-99, DARK), (0, DARK)]
    expect(player.notices).to_contain_text("70 m, out of range")


@EVERY_VERSION
def test_each_shot_gets_its_own_target_and_can_be_overruled(play, version):
    player = play("twodsix", version).player
    player.target("near", "orc", "far")
    player.attack("Pistol", type="auto-full", shots=4)
    rows = player.panel.locator("li")
    expect(rows).to_contain_text(["Target 1: 8 m, normal", "Orc: 30 m, long", "Target 3: 70 m, out of range"])
    expect(rows.nth(2)).to_have_class("dps-bridge-impossible")
    rows.nth(2).locator("[type=number]").fill("-6")
    rows.nth(2).locator("[type=checkbox]").uncheck()
    assert summary(player.roll(4)) == [(0, DARK), (-2, DIM), (-6, {}), (0, DARK)]


@EVERY_VERSION
def test_an_open_dialog_follows_target_move_and_light(play, version):
    table = play("twodsix", version)
    gm, player = table.gm, table.player
    player.target("near")
    player.attack("Pistol")
    player.field("rollModifiers.other").fill("3")
    player.target("orc")
    expect(player.field(RANGE)).to_have_value("-2")
    expect(player.page.locator(".tag")).to_have_text(["Dim Light (-1)"])
    expect(player.panel).to_contain_text("Twodsix keeps the targets")
    gm.update("walls", "door", {"ds": 0})
    expect(player.page.locator(".tag")).to_have_text(["Darkness (-2)"])
    gm.update("tokens", "orc", {"x": 300})
    expect(player.field("rollType")).to_have_value("Disadvantage")
    expect(player.field("rollModifiers.other")).to_be_focused()
    assert player.roll() == [{"range": 0, "conditions": DARK, "rollType": "Disadvantage", "total": 1}]


def test_a_second_target_in_an_open_dialog(play):
    player = play("twodsix").player
    player.target("orc")
    player.attack("Pistol", type="auto-full", shots=2)
    expect(player.field(RANGE)).to_have_value("-2")
    player.target("orc", "near")
    expect(player.panel.locator("li")).to_have_count(2)
    assert summary(player.roll(2)) == [(-2, DIM), (0, DARK)]


@EVERY_VERSION
def test_what_the_user_changed_stays_theirs(play, version):
    table = play("twodsix", version)
    player = table.player
    player.target("far")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("Not possible, unless the GM allows it")
    player.field(RANGE).fill("-5")
    player.page.locator(".tag").click()
    player.page.locator("multi-select select").select_option(label="Running (-1)")
    player.target("orc")
    expect(player.panel).to_contain_text("Orc: 30 m")
    assert summary(player.roll()) == [(-5, {"Running": -1})]


def test_a_condition_from_the_targets_status_is_not_counted_again(play):
    table = play("twodsix")
    table.gm.run("game.actors.get('orc').update({statuses: ['Darkness']}).then(() => {})")
    table.player.until(lambda: table.player.run("game.actors.get('orc').statuses.size"))
    table.player.target("orc")
    table.player.attack("Pistol")
    assert summary(table.player.roll()) == [(-2, DARK)]


def test_a_skills_advantage_survives_and_opposites_cancel(play):
    system = {"range": "10/50", "meleeRangeModifier": "disadvantage", "skill": "Guns"}
    skill = {"name": "Guns", "type": "skills", "system": {"rolltype": "Advantage"}}
    table = play("twodsix", items=[{"name": "Keen", "type": "weapon", "system": system}, skill])
    table.gm.update("tokens", "near", {"x": 300})
    for targets, expected in (
        (["orc"], ["Advantage"]),
        (["near"], ["Normal"]),
        (["near", "orc"], ["Normal", "Advantage"]),
    ):
        table.player.target(*targets)
        table.player.attack("Keen", type="auto-full", shots=len(targets))
        assert [roll["rollType"] for roll in table.player.roll(len(targets))] == expected


def test_the_worlds_own_values_and_a_world_without_any(play):
    classic = "Cover (full) -4, Darkness (total) -9, Darkness (partial) -6"
    table = play("twodsix", settings={"twodsix.targetDMList": classic})
    player = table.player
    player.target("orc", "near")
    player.attack("Pistol", type="auto-full", shots=2)
    assert summary(player.roll(2)) == [(-2, {"Darkness (partial)": -6}), (0, {"Darkness (total)": -9})]

    table.gm.set("targetDMList", "", "twodsix")
    table.gm.set("rangeModifierType", "none", "twodsix")
    player.until(lambda: player.run("game.settings.get('twodsix', 'rangeModifierType')") == "none")
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel.locator("[type=checkbox]")).to_be_checked()
    assert summary(player.roll()) == [(0, {"Dim": -1})]


def test_cover_takes_the_worlds_entry(play):
    data = range_scene(darkness=0, walls=[wall("crate", 900, 550, 900, 900)])
    player = play("twodsix", scenes=[data], settings={"dps-bridge.cover": "true"}).player
    player.target("near")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("half cover (−2)")
    assert summary(player.roll()) == [(0, {"Cover (hard)": -2})]


def test_an_actor_with_two_tokens_attacks_from_the_selected_one(play):
    data = range_scene(darkness=0)
    data["tokens"].append(token("ann-twin", 28, 5))
    player = play("twodsix", scenes=[data]).player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("It is unclear which token attacks")
    assert summary(player.roll()) == [(0, {})]
    for name, line, value in (("ann", "30 m", -2), ("ann-twin", "4 m", 0)):
        player.select(name)
        player.attack("Pistol")
        expect(player.panel).to_contain_text(line)
        assert summary(player.roll()) == [(value, {})]


def test_a_typed_distance_with_no_target_and_with_no_map(play):
    player = play("twodsix").player
    for _ in range(2):
        player.attack("Pistol")
        player.panel.locator(".dps-bridge-distance").fill("31")
        expect(player.panel).to_contain_text("31 m, long (−2)")
        assert summary(player.roll()) == [(-2, {})]
        player.run("canvas.show(null)")


def test_a_silent_server_holds_a_roll_for_300_ms_at_most(play):
    """On the page's own clock, which stands still unless the test moves it."""
    table = play("twodsix")
    player = table.player
    player.stop_clock()
    player.target("orc")
    with table.server.stalled():
        player.attack("Pistol", dialog=False)
        assert player.run("standIn.rolls") == []
        player.page.clock.run_for(300)
        assert summary(player.run("standIn.rolls")) == [(-2, {})]


def test_without_a_server_an_open_dialog_keeps_its_values_until_the_scene_changes(play):
    table = play("twodsix")
    player = table.player
    table.gm.update("tokens", "near", {"elevation": 20})
    player.target("near")
    player.attack("Pistol")
    expect(player.field(RANGE)).to_have_value("-2")
    table.server.kill()
    expect(player.panel).to_contain_text("hold until the scene or the targets change. The server does not answer.")
    expect(player.panel).to_contain_text("Total: −4.")
    table.gm.update("tokens", "near", {"elevation": 21})
    expect(player.panel).to_contain_text("The system's own values apply. The server does not answer.")
    expect(player.field(RANGE)).to_have_value("0")
    expect(player.page.locator(".tag")).to_have_count(0)
    table.server.start()
    expect(player.field(RANGE)).to_have_value("-2")
    assert summary(player.roll()) == [(-2, DARK)]


def test_a_refusing_server_leaves_the_systems_values(play):
    player = play("twodsix").player
    player.set("ruleset", "misspelt")
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("does not have the ruleset")
    assert summary(player.roll()) == [(-2, {})]


def test_libwrapper_does_the_wrapping_where_it_is_active(play, version):
    player = play("twodsix", version, modules=["lib-wrapper"]).player
    assert player.run("libWrapper.registered") == [
        ["dps-bridge", method, "WRAPPER"] for method in ("getFireModeParams", "create", "skillRoll")
    ]
    player.target("orc", "near")
    player.attack("Pistol", type="auto-full", shots=2)
    assert summary(player.roll(2)) == [(-2, DIM), (0, DARK)]
