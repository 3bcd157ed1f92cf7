"""dnd5e's attack roll, with its dialog and without."""

import random

from playwright.sync_api import expect

from tests.common import scene, token, wall
from tests.foundry.game import EVERY_VERSION
from tests.running import run


def crate(level="half", column=20):
    x = column * 100
    return wall("crate", x, 0, x, 700, sight=0, light=0, flags={"dps-bridge": {"cover": level}})


def yard(darkness=0, **more):
    """Ann looks east at enemies 30, 150 and 350 ft away. The nearest stands out of the line to the others."""
    places = {"ann": (2, 5), "near": (8, 8), "orc": (32, 5), "far": (72, 20)}
    tokens = [token(name, *at, displayName=50, disposition=1 if name == "ann" else -1) for name, at in places.items()]
    return [scene(*tokens, darkness=darkness, grid={"distance": 5, "units": "ft"}, tokenVision=bool(darkness), **more)]


def default_button(seat):
    return seat.page.locator(".dialog-buttons [autofocus]")


def formula(seat):
    return seat.page.locator(".formula")


def roll_by_default(seat):
    default_button(seat).click()
    return seat.rolls()[0]


def roll_without_dialog(seat, weapon="Shortbow", **how):
    seat.attack(weapon, **{"key": "normal"} | how)
    return seat.rolls()[0]


def test_the_dialog_and_a_roll_without_it_get_the_same(play):
    table = play("dnd5e", scenes=yard(walls=[crate()]))
    player = table.player
    player.target("orc")
    player.attack("Shortbow")
    expect(player.panel).to_contain_text("Orc: 150 ft, long range (disadvantage); bright; half cover (−2)")
    expect(formula(player)).to_have_text("1d20 + 5 + -2[Cover]")
    expected = {"parts": ["-2[Cover]"], "mode": "disadvantage", "against": 10, "card": [["Orc", 10]]}
    assert roll_by_default(player) == expected
    assert roll_without_dialog(player) == expected
    expect(player.labels).to_contain_text(["−2▼"])
    assert run("replay", table.server.logs[0]).returncode == 0


def test_the_dialog_follows_the_attack_mode_and_the_map(play):
    table = play("dnd5e", scenes=yard(), modules=["lib-wrapper"])
    player = table.player
    player.target("near")
    player.attack("Dagger")
    expect(player.panel.locator(".dps-bridge-impossible")).to_contain_text("30 ft, out of range")
    player.field("attackMode").select_option("thrown")
    expect(default_button(player)).to_have_text("disadvantage")
    table.gm.update("tokens", "near", {"x": 600})
    expect(default_button(player)).to_have_text("normal")
    expect(default_button(player)).to_be_focused()
    table.gm.update("tokens", "far", {"x": 100, "y": 400})
    expect(player.panel).to_contain_text("an enemy beside the attacker (disadvantage)")
    table.gm.set_statuses("far", "incapacitated")
    expect(player.panel).not_to_contain_text("an enemy")
    player.press("advantage")
    assert player.rolls()[0]["mode"] == "advantage"


@EVERY_VERSION
def test_each_of_several_targets_has_its_own_cover_on_the_card(play, version):
    player = play("dnd5e", version, scenes=yard(walls=[crate()])).player
    player.target("far")
    player.attack("Shortbow")
    expect(player.panel).to_contain_text("out of range")
    player.target("near", "orc")
    expect(player.panel).to_contain_text("The default button goes by the worst of these.")
    expect(default_button(player)).to_have_text("disadvantage")
    expected = {"parts": [], "mode": "disadvantage", "against": None, "card": [["Near", 10], ["Orc", 12]]}
    assert roll_by_default(player) == expected
    assert roll_without_dialog(player) == expected


def test_after_random_events_the_roll_is_what_the_dialog_shows(play):
    table = play("dnd5e", scenes=yard(walls=[crate()]), settings={"dps-bridge.heat": True})
    gm, player, dice = table.gm, table.player, random.Random(16)
    events = [
        lambda: player.target(*dice.sample(["near", "orc", "far"], dice.randint(0, 2))),
        lambda: gm.update("tokens", "ann", {"x": dice.choice([200, 700, 2500])}),
        lambda: gm.update("tokens", "ann", {"flags.dps-bridge.heat": dice.choice([0, 40])}),
        lambda: gm.set_statuses("orc", *dice.sample(["blind", "prone"], 1)),
        lambda: player.run("document.querySelector('.dps-bridge-fields input')?.click()"),
        lambda: gm.set("connection", dice.choice(["", table.server.string, table.server.string])),
    ]
    # In one step, so that no answer comes between reading and clicking.
    read_and_click = """() => {
        const valueOf = box => Number(box.parentNode.textContent.replace("−", "-").match(/[-+]\\d+/) ?? 0);
        const shown = [...document.querySelectorAll(".dps-bridge-panel li")].map(row => {
            const name = row.querySelector("b").textContent.slice(0, -2);
            return [name, [...row.querySelectorAll(":checked")].reduce((needed, box) => needed - valueOf(box), 10)];
        });
        document.querySelector(".dialog-buttons [autofocus]").click();
        return Object.fromEntries(shown);
    }"""
    needs = []
    for turn in range(8):
        player.target("orc")
        player.attack("Shortbow")
        expect(player.panel).to_be_attached()
        for event in dice.choices(events, k=4):
            event()
        player.page.wait_for_timeout(dice.choice([0, 80]))
        if turn % 4 == 3:  # so that something is compared, however slow the answers are
            gm.set("connection", table.server.string)
            player.target("near", "orc")
            expect(player.panel.locator("li")).to_contain_text(["Total:", "Total:"])
        shown = player.run(read_and_click)
        (rolled,) = player.rolls()
        in_formula = sum(int(part.partition("[")[0]) for part in rolled["parts"])
        on_card = {name: armour - in_formula for name, armour in rolled["card"]}
        assert shown.items() <= on_card.items()
        needs += shown.values()
    assert len(needs) >= 4
