"""A later release of a game system, in which something that its adapter relies on has moved."""

import pytest
from playwright.sync_api import expect

#: Runs before the module starts, on a page whose system has just been set up.
AT_START = """Object.defineProperty(globalThis, "standIn", {{configurable: true, set(value) {{
    Object.defineProperty(globalThis, "standIn", {{value}});
    Hooks.once("ready", () => {{ {} }});
}}}})"""
OFF_THE_CLASS = """
    const weapon = game.twodsix.TwodsixItem.prototype;
    const {getFireModeParams, performAttack} = weapon;
    delete weapon.getFireModeParams;
    weapon.performAttack = function (...args) { performAttack.apply(Object.assign(this, {getFireModeParams}), args) }"""


def on_render(hook, change):
    return f"Hooks.on('{hook}', (app, html) => {{ const root = html[0] ?? html; {change} }})"


def told_once(gm, seam):
    expect(gm.notices.locator("article")).to_have_count(1)
    expect(gm.notices).to_contain_text(f"13.1 has changed where DPS Bridge reaches its rolls ({seam})")
    gm.open_tool("Check scene")
    expect(gm.window).to_contain_text("so DPS Bridge leaves them alone")


def attack_thrice(table, change, weapon, roll=lambda seat: seat.roll(), notices=3):
    """The last roll of a player in whose browser the system has changed. They are told of each."""
    table.gm = table.join("gm")
    table.gm.set("connection", table.server.string)
    player = table.join("player", first=AT_START.format(change))
    player.shows("connected")
    player.target("orc")
    for _ in range(3):
        player.attack(weapon)
        (rolled,) = roll(player)
    expect(player.labels).to_contain_text(["30 "])
    expect(player.notices.locator("article")).to_contain_text(["from the target's label by hand"] * notices)
    return rolled


@pytest.mark.parametrize(
    ("change", "seam"),
    [
        (OFF_THE_CLASS, "game.twodsix.TwodsixItem.prototype.getFireModeParams"),
        (on_render("renderDialogV2", "root.querySelector('.roll-settings').className = 'moved'"), ".roll-settings"),
    ],
    ids=["method", "dialog"],
)
def test_twodsix(play, change, seam):
    table = play("twodsix", start=False)
    notices = 3 if seam == ".roll-settings" else 1  # without the method, the module sees no roll
    assert attack_thrice(table, change, "Pistol", notices=notices)["conditions"] == {}  # the module would add Dim Light
    told_once(table.gm, seam)


def test_dsa5(play):
    table = play("dsa5", start=False)
    change = on_render("renderDSA5CombatDialog", "root.querySelector('[name=distance]').name = 'moved'")
    assert attack_thrice(table, change, "Bow")["value"] == 12
    told_once(table.gm, 'select[name="distance"]')


def test_mgt2e(play):
    table = play("mgt2e", start=False)
    change = on_render("renderMgT2AttackDialog", "root.querySelector('.attackRoll').className = 'moved'")
    assert attack_thrice(table, change, "Pistol") == {"range": 0, "dm": 0}
    told_once(table.gm, "button.attackRoll")


@pytest.mark.parametrize("hook", ["dnd5e.postBuildAttackRollConfig", "renderAttackRollConfigurationDialog"])
def test_dnd5e(play, hook):
    def roll(seat):
        seat.page.locator(".dialog-buttons [autofocus]").click()
        return seat.rolls()

    table = play("dnd5e", start=False)
    change = (
        f"const {{callAll}} = Hooks; Hooks.callAll = (name, ...args) => name === '{hook}' || callAll(name, ...args)"
    )
    assert attack_thrice(table, change, "Shortbow", roll)["mode"] == "normal"
    told_once(table.gm, hook)


def test_one_odd_roll_switches_nothing_off(play):
    table = play("twodsix")
    player = table.player
    player.run("""() => {
        const {callAll} = Hooks;
        Hooks.callAll = (name, ...args) => {
            if (name === "renderDialogV2") Hooks.callAll = callAll;
            else callAll(name, ...args);
        };
    }""")
    player.target("orc")
    for conditions in ({}, {"Dim Light": -1}):
        player.attack("Pistol")
        assert player.roll()[0]["conditions"] == conditions
    expect(player.notices.locator("article")).to_contain_text(["This roll goes without"])
    expect(table.gm.notices).to_be_empty()


def test_a_release_that_is_too_old_is_named_with_the_one_to_update_to(play):
    table = play("twodsix", start=False)
    gm = table.join("gm", first=AT_START.format(f"game.system.version = '5.1.14'; {OFF_THE_CLASS}"))
    expect(gm.notices).to_contain_text("twodsix 5.1.14 is too old")
    expect(gm.notices).to_contain_text("Update twodsix to 5.2 or later")
