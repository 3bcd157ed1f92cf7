"""The field of fire on the stand-in's canvas, with real PixiJS."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect
from shapely import Point, box

from tests.common import lamp, scene, token, wall

RIFLE = {"name": "Rifle <b>", "type": "weapon", "system": {"range": "30/90", "meleeRangeModifier": "-2"}}
LEFT_ON_THE_SHIP = {"name": "Cannon", "type": "weapon", "system": {"range": "50/90", "equipped": "ship"}}
SIGNS = """() => (canvas.interface.getChildByName("dps-bridge-field")?.children ?? []).slice(1)
    .map(sign => [sign.name, Math.floor(sign.x / 100), Math.floor(sign.y / 100)])"""
#: A pixel of the finished frame, inside a cell, where it has no writing and no border.
PIXEL = """([column, row]) => {
    standIn.frame();
    const {x, y} = canvas.stage.toGlobal({x: 100 * column + 15, y: 100 * row + 15});
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(canvas.app.view, x, y, 1, 1, 0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
}"""
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"
REQUESTS = "game.hub.received.filter(({data}) => data.type === 'answer').length"


def hall(**ann):
    """Ann is at (2, 5). A lamp at (14, 5) lights the orc dimly. The next room lies north of a wall along row 2."""
    tokens = [token("ann", 2, 5, disposition=1, **ann), token("orc", 17, 5, displayName=50), token("near", 5, 7)]
    walls = [
        wall("west", -3000, 200, 400, 200),
        wall("door", 400, 200, 500, 200, door=1),
        wall("east", 500, 200, 4000, 200),
    ]
    lights = [lamp("lamp", 1450, 550, 1, 4), lamp("secret lamp", 450, 50, 3, 3)]
    return scene(*tokens, token("far", 4, 0, name="Secret"), darkness=0.8, walls=walls, lights=lights)


def signs(seat, until=bool):
    """What is written on the map, each with its column and row."""
    return seat.until(lambda: [drawn] if until(drawn := seat.run(SIGNS)) else None)[0]


def point_at(seat, column, row):
    """Returns the tip of a cell."""
    place = seat.run("([x, y]) => ({...canvas.stage.toGlobal({x, y})})", [100 * column + 50, 100 * row + 50])
    seat.page.mouse.move(place["x"], place["y"])
    return seat.page.locator("#dps-bridge-cell")


def label_boxes(seat):
    return [box(one["left"], one["top"], one["right"], one["bottom"]) for one in seat.labels.evaluate_all(BOXES)]


def legend(seat):
    return seat.page.locator("#dps-bridge-legend")


def test_what_the_overlay_shows_on_a_cell_is_what_is_rolled(play, version):
    table = play("twodsix", version, scenes=[hall()], drawn=True)
    player = table.player
    assert [name for name in player.loaded_files() if "/field/" in name and "switch" not in name] == []
    player.page.keyboard.down("k")
    drawn = signs(player)
    assert len(drawn) < 20
    for sign, column, row in [*(one for one in drawn if 5 < one[1] < 20), ("−3", 17, 6), ("−2", 14, 5), ("−2▼", 3, 5)]:
        expect(point_at(player, column, row).locator("b")).to_have_text(sign)
    expect(legend(player)).to_contain_text("Field of fire: Pistol")
    swatch = legend(player).locator("li", has_text="long, dim").locator("b")
    expect(swatch).to_have_text("−3")
    colour = bytes.fromhex(swatch.evaluate("swatch => swatch.style.getPropertyValue('--colour').slice(1)"))
    assert player.run(PIXEL, [17, 6]) == pytest.approx([*colour, 51], abs=6)
    assert player.run(PIXEL, [17, 5])[3] == 0  # the orc's
    assert player.run("canvas.interface.getChildByName('dps-bridge-field').eventMode") == "none"

    player.run("document.body.appendChild(document.createElement('input')).focus()")  # Foundry misses this release
    player.page.keyboard.up("k")
    signs(player, until=lambda drawn: not drawn)
    expect(legend(player)).to_have_count(0)
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("15 m")
    assert player.roll()[0]["total"] == -3


def test_a_players_tab_gets_nothing_of_the_next_room_and_shows_only_what_the_token_sees(play, version):
    table = play("twodsix", version, scenes=[hall(sight={"enabled": True, "range": 2})], drawn=True)
    player = table.player
    player.select("ann")
    player.page.get_by_role("button", name="Field of fire").click()
    signs(player)
    expect(player.labels).to_have_text(["15 m · −3 dim"])
    replies = player.run("game.hub.received.flatMap(({data}) => data.reply ?? [])")
    assert min(y for reply in replies for _, y, _ in reply.get("cells", ())) == 250
    assert [word for word in ("ecret", '"far"', '"door"', '"west"') if word in json.dumps(replies)] == []
    assert (player.run(PIXEL, [8, 5])[3], player.run(PIXEL, [14, 5])[3] > 0) == (0, True)
    expect(point_at(player, 14, 5)).to_have_count(1)
    expect(point_at(player, 8, 5)).to_have_count(0)

    table.gm.update("walls", "door", {"ds": 1})
    expect(point_at(player, 4, 1).locator("b")).to_have_text("0")


def test_labels_weapons_and_a_drag(play):
    table = play("twodsix", scenes=[hall()], drawn=True, items=[RIFLE, LEFT_ON_THE_SHIP], player=False)
    gm = table.gm
    gm.select("ann")
    gm.run("standIn.tokenHUD(canvas.tokens.controlled[0])")
    gm.page.locator("#hud .control-icon").first.click()
    expect(gm.page.locator("#controls a").first).to_have_attribute("aria-pressed", "true")
    orc = gm.labels.first
    expect(orc).to_have_text("15 m · −3 dim Rifle <b>: −1")
    expect(gm.labels).to_have_count(3)
    gm.run("canvas.scene.tokens.get('orc').object.setHover(true)")
    expect(gm.page.locator(".dps-bridge-tip")).to_have_text(
        "Pistol: long · −3 15 m, long (−2); dim (−1), lit by a lamp; seen"
    )
    gm.run("canvas.scene.tokens.get('orc').object.setHover(false)")

    with table.server.stalled():
        gm.run("for (let x = 200; x <= 930; x += 10) canvas.scene.tokens.get('ann').object.dragTo({x, y: 480})")
    expect(orc).to_have_text("8 m · −1 dim")
    assert len([asked for asked in table.received("measure") if isinstance(asked["from"], dict)]) <= 4
    gm.run("canvas.scene.tokens.get('ann').object.endDrag()")
    expect(orc).to_contain_text("15 m")
    gm.update("tokens", "near", {"x": 300, "y": 500})
    expect(gm.labels.nth(1)).to_contain_text("1 m · −2▼")

    for name, label in (("Claws", "15 m · out of range dim Rifle <b>: −1"), ("Rifle <b>", "15 m · −1 dim")):
        gm.page.keyboard.press("i")
        expect(legend(gm)).to_contain_text(f"Field of fire: {name}")
        expect(orc).to_have_text(label)
    expect(point_at(gm, 17, 6).locator("b")).to_have_text("−1")
    gm.page.keyboard.press("i")
    expect(legend(gm)).to_contain_text("Field of fire: Pistol")


def test_where_to_stand_and_panning_costs_nothing(play):
    table = play("dsa5", scenes=[hall()], drawn=True)
    player = table.player
    player.set("showField", True)
    player.target("orc")
    expect(legend(player)).to_contain_text("Where to stand: Bow")
    assert [place for sign, *place in signs(player) if sign == "★"] == [[7, 5], [8, 5], [8, 4]]
    expect(point_at(player, 6, 5).locator("b")).to_have_text("−2")
    player.rate()  # all that was asked before has been answered

    before = player.run(f"window.picture = canvas.interface.children[0]; {REQUESTS}")
    for x in range(5):
        player.run("x => canvas.animatePan({x: 100 * x, y: 500, scale: 0.5})", x)
        player.page.wait_for_timeout(40)
    assert player.run(f"[picture === canvas.interface.children[0], {REQUESTS}]") == [True, before]

    player.run("canvas.show(canvas.scene)")  # as on a change of level
    expect(point_at(player, 17, 6).locator("b")).to_have_text("−2")


def test_it_goes_while_the_engine_is_lost_and_when_the_gm_denies_it(play):
    table = play("twodsix", scenes=[hall()], drawn=True)
    player = table.player
    player.set("showField", True)
    signs(player)
    table.server.kill()
    expect(legend(player)).to_contain_text("The server does not answer")
    assert player.run(SIGNS) == []
    table.server.start()
    signs(player)

    table.gm.set("playersField", False)
    signs(player, until=lambda drawn: not drawn)
    expect(player.page.locator("#controls a, #dps-bridge-legend, .dps-bridge-label")).to_have_count(0)
    ask = "game.modules.get('dps-bridge').api.field({from: 'ann', radius: 1}).then(() => 'given', error => error.code)"
    assert (player.run(ask), table.gm.run(ask), player.ask()["distance"]) == ("fieldDenied", "given", 15)


def test_where_it_cannot_be_drawn_it_says_so_once_and_rolls_go_on(play):
    table = play("twodsix", scenes=[hall()], player=False)  # this world has no PixiJS
    gm = table.gm
    gm.select("ann")
    gm.set("showField", True)
    expect(gm.notices).to_contain_text("could not draw on the map")
    gm.target("orc")
    expect(legend(gm)).to_contain_text("Where to stand")
    gm.attack("Pistol")
    expect(gm.panel).to_contain_text("15 m")
    assert (gm.roll()[0]["total"], gm.notices.locator("article").count()) == (-3, 1)
    gm.open_tool("Self-test")
    expect(gm.window).to_contain_text("could not be drawn: ReferenceError")


def test_the_api_gives_a_large_field_whole_with_heat_and_lets_attacks_pass(play):
    hot = hall(flags={"dps-bridge": {"heat": 66}})
    table = play("twodsix", scenes=[hot], settings={"dps-bridge.heat": True}, player=False)
    order, count, outcomes = table.gm.run("""async () => {
        const [{api}, order] = [game.modules.get("dps-bridge"), []];
        const item = game.actors.get("ann").items.getName("Pistol");
        await api.field({from: "ann", radius: 0});
        const asked = api.field({from: "ann", item, radius: 60}).finally(() => order.push("field"));
        await new Promise(resolve => setTimeout(resolve, 5));
        await api.measure({from: "ann", to: "orc", item}).then(() => order.push("attack"));
        const {cells, outcomes} = await asked;
        return [order, cells.length, cells.filter(([x, y]) => x === 1750 && y === 550).map(cell => outcomes[cell[2]])];
    }""")
    assert (order, count, [outcome["total"] for outcome in outcomes]) == (["attack", "field"], 121**2, [-3 - 3])


@pytest.mark.parametrize(
    ("system", "weapon", "expected"),
    [
        ("dnd5e", "Shortbow", {3: "▼", 4: "0", 19: "▼"}),
        ("mgt2e", "Pistol", {4: "+1", 5: "0", 14: "−2"}),
    ],
)
def test_other_systems_have_the_field(play, system, weapon, expected):
    yard = scene(token("ann", 2, 5, disposition=1), darkness=0, grid={"distance": 5, "units": "ft"})
    player = play(system, scenes=[yard], drawn=True).player
    player.page.keyboard.down("k")
    for column, sign in expected.items():
        expect(point_at(player, column, 5).locator("b")).to_have_text(sign)
    expect(legend(player)).to_contain_text(f"Field of fire: {weapon}")
    player.page.keyboard.up("k")  # or the next test on this page would get a repeat for its press


def test_labels_in_a_crowd_keep_apart_and_on_the_screen_and_exposure_marks_who_sees(play):
    goblins = [token(f"far-{n}", n % 6, n // 6, displayName=50) for n in range(12)]
    yard = scene(token("ann", 9, 4, disposition=1), *goblins, darkness=0, tokenVision=False)
    gm = play("dnd5e", scenes=[yard], drawn=True, player=False).gm
    gm.select("ann")
    gm.set("showField", True)
    expect(gm.labels).to_have_count(12)
    boxes = label_boxes(gm)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert all(map(box(0, 0, *gm.page.viewport_size.values()).contains, boxes))

    gm.set("showExposure", True)
    gm.set("showField", False)
    assert "⚔" in [sign for sign, *_ in signs(gm, until=lambda drawn: "▼" not in str(drawn) and drawn)]
    expect(point_at(gm, 9, 6)).to_contain_text("Seen by")
    assert gm.run("canvas.interface.getChildByName('dps-bridge-watchers').getBounds().width") > 6 * 40


def test_a_range_that_cannot_be_read_is_no_field_of_zeros(play):
    gm = play("twodsix", scenes=[hall()], drawn=True, player=False).gm
    gm.run("game.actors.get('ann').items.get('Pistol').update({'system.range': 'far'}).then(() => {})")
    gm.select("ann")
    gm.page.keyboard.down("k")
    assert {sign for sign, *_ in signs(gm)} == {"?", "−1?", "−2?"}
    expect(point_at(gm, 14, 5)).to_have_text("?range unknown")
    expect(legend(gm)).not_to_contain_text("no penalty")


def test_labels_leave_the_stars_and_the_zones_numbers_readable(play):
    corridor = [wall(f"side{y}", 0, y, 2000, y) for y in (600, 700)]
    tokens = token("ann", 4, 6, disposition=1), token("orc", 17, 6), token("near", 8, 7)  # just below the stars
    yard = scene(*tokens, darkness=0, walls=corridor, tokenVision=False)
    gm = play("twodsix", scenes=[yard], drawn=True, player=False).gm
    gm.select("ann")
    gm.target("orc")
    gm.set("showField", True)
    signs(gm, until=lambda drawn: "★" in str(drawn))
    expect(gm.labels).to_have_count(2)
    middles = gm.run("canvas.interface.children[0].children.slice(1).map(sign => ({...sign.getGlobalPosition()}))")
    nearest = min(one.distance(Point(at["x"], at["y"])) for at in middles for one in label_boxes(gm))
    assert nearest > gm.run("canvas.stage.scale.x") * 15
