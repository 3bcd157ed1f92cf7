"""Exposure, blind spots and the line of a drag in the sandbox."""

from tests.common import scene, token
from tests.sandbox.page import Page
from tests.test_field import cells_of

FEET = {"distance": 5, "units": "ft"}


def camp(darkness=0):
    return Page.on(scene(token("ann", disposition=1), token("orc", 2), token("imp", 9), darkness=darkness, grid=FEET))


def said_of(page, x, y, of="attacker"):
    return cells_of(page("exposure", of=of)["exposure"])[x, y]["text"]


def test_who_sees_goes_by_the_traits_as_the_table_does_and_leaves_the_scene_as_it_was():
    page = camp(darkness=1)
    assert said_of(page, 50, 50) == "Unseen · hiding is allowed"
    page("setField", part="actor", token="orc", name="darkvision", value="60")
    page("changeToken", token="orc", perception=14)
    before = page.saved()
    assert said_of(page, 50, 50) == "Seen by Orc · dark · passive Perception 9"
    assert (page("row", token="orc")["shots"][0]["seen"], page.saved()) == (True, before)
    assert said_of(page, 1450, 50, "foes") == "Seen by Orc · dark · passive Perception 9"


def test_a_drag_names_whom_it_provokes_by_the_reach_of_their_weapon_and_rates_the_blow():
    page = camp()
    page("chooseWeapon", token="orc", name="Sword")
    page("moveToken", token="ann", x=-450, y=50)
    assert page("way", token="ann", start=[50, 50])["way"] == {"lines": ["Seen by Orc, Imp"], "provokes": []}
    page("setField", part="weapon", token="orc", name="reach", value="10")
    page("changeToken", token="orc", statuses=["poisoned"])
    way = page("way", token="ann", start=[50, 50])["way"]
    assert way["lines"][1] == "⚔ Provokes Orc (0, disadvantage)"
    assert way["provokes"] == [{"token": "orc", "x": 50, "y": 50}]


def test_without_foes_there_is_no_picture_and_no_line():
    page = Page.on(scene(token("ann", disposition=1), grid=FEET))
    assert ("exposure" in page("exposure", of="foes"), page("exposure", of="attacker")["watchers"]) == (False, "")
    assert page("way", token="ann", start=[450, 50]) == {}
