"""The label's place on the screen, and names that would run as a script."""

from playwright.sync_api import expect

from tests.common import MARKUP
from tests.foundry.game import range_scene


def test_the_label_shows_distance_light_and_the_last_weapon(play):
    table = play("twodsix")
    player = table.player
    player.target("orc")
    expect(player.labels).to_have_text(["30 m · −3 dim Pistol"])
    player.attack("Claws", dialog=False)
    expect(player.labels).to_have_text(["30 m · out of range dim Claws"])
    player.attack("Pistol", dialog=False)
    player.target("near", "far")
    expect(player.labels).to_have_text(["8 m · −2 unseen Pistol", "70 m · out of range unseen Pistol"])
    expect(player.labels.last).to_contain_class("dps-bridge-impossible")

    player.run("canvas.animatePan({x: 1050, y: 500, scale: 1})")
    box, size = player.labels.first.bounding_box(), player.page.viewport_size
    assert abs(box["x"] + box["width"] / 2 - size["width"] / 2) < 1
    assert 0 < size["height"] / 2 - box["y"] - box["height"] < 10
    table.server.kill()
    table.gm.update("tokens", "far", {"x": 7100})
    expect(player.labels).to_have_count(0)


def test_markup_in_a_name_stays_text(play, version):
    data = range_scene()
    data["tokens"][2] |= {"name": MARKUP, "light": {"dim": 3}}
    data["grid"]["units"] = MARKUP
    player = play("twodsix", version, scenes=[data], settings={"twodsix.targetDMList": ""}).player
    player.target("orc")
    expect(player.labels).to_contain_text([MARKUP])
    player.attack("Pistol")
    expect(player.panel).to_contain_text(f"lit by {MARKUP}'s light")
    player.roll()
    player.attack("Claws", dialog=False)
    expect(player.notices).to_contain_text(MARKUP)
    player.status.click()
    player.window.get_by_text("Post to chat").click()
    expect(player.page.locator("#chat")).to_contain_text(f"Claws{MARKUP}: −100")
    expect(player.page.locator("img")).to_have_count(0)
