"""A 'Mech's parts, typed with real keys. Rolls are random, so the heat is one at which the outcome is certain."""

import re

import pytest
from playwright.sync_api import expect

from tests.foundry.game import range_scene

ON = {"dps-bridge.heat": True, "dps-bridge.heatTurns": True}


def field(**flags):
    """A scene whose tokens have these flags, by their ids."""
    data = range_scene()
    for doc in data["tokens"]:
        doc["flags"] = {"dps-bridge": flags.get(doc["_id"], {})}
    return [data]


def bar_of(seat):
    return seat.page.locator("#dps-bridge-heat")


def click(seat, name):
    bar_of(seat).get_by_role("button", name=name).click()


def cards(seat):
    return seat.page.locator("#chat .dps-bridge-card")


def test_the_gm_lists_the_parts(play):
    scenes = field(ann={"heat": 150, "heatRecord": {"shutDown": True}})
    gm = play("other", settings=ON, scenes=scenes, player=False).gm
    gm.select("ann")
    click(gm, "Restart")
    click(gm, "Set up")
    for kind, names, count in (("Components that can fail", "Gyro; Arm,", 2), ("Ammunition boxes", "MG, Inferno", 4)):
        gm.window.get_by_label(kind).fill(names)
        gm.page.keyboard.press("Enter")
        expect(gm.window.locator("li")).to_have_count(count)
    rows = gm.window.locator("li")
    rows.last.get_by_label("Damage").fill("90")
    rows.last.get_by_label("Volatile").check()
    rows.nth(1).get_by_label("Destroyed").check()
    rows.first.get_by_role("button", name="Remove").click()
    expect(rows).to_have_count(3)
    gm.press("close")
    click(gm, "End turn")
    expect(cards(gm)).to_contain_text(
        [re.compile("no listed component is left.*happens: Inferno.*Shutdown: automatic")]
    )
    expect(bar_of(gm)).to_contain_text("Lost: Arm, Inferno")


def test_no_button_appears_under_the_pointer_when_a_turn_ends(play):
    gm = play("other", settings=ON, scenes=field(ann={"heat": 160}), player=False).gm
    gm.select("ann")
    end_turn = bar_of(gm).get_by_role("button", name="End turn")
    before = end_turn.bounding_box()
    end_turn.click()
    expect(bar_of(gm).get_by_role("button", name="Undo turn")).to_be_visible()
    assert end_turn.bounding_box() == pytest.approx(before, abs=4)
