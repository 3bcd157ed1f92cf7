"""dnd5e's dialog with a real focus. Most of its tests run under Node, in tests/module/."""

from playwright.sync_api import expect

from tests.common import scene, token, wall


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
