"""The stand-in has Foundry's traps."""

from tests.common import wall
from tests.foundry.game import EVERY_VERSION, range_scene


def test_a_moved_token_is_stale_in_its_hook(play, version):
    gm = play("other", version, start=False).join("gm")
    gm.run("Hooks.on('updateToken', (doc, changed) => { window.seen = [doc.x, doc._source.x, changed.x]; }), 0")
    gm.update("tokens", "ann", {"x": 900})
    assert gm.run("seen") == [200, 900, 900]
    gm.run("canvas.scene.tokens.get('ann').endAnimation()")
    assert gm.run("canvas.scene.tokens.get('ann').x") == 900


def test_a_socket_message_skips_its_sender_and_names_them(play):
    table = play("other", start=False)
    gm, player = table.join("gm"), table.join("player")
    for seat in (gm, player):
        seat.run("window.heard = []; game.socket.on('module.x', (data, sender) => heard.push([data.n, sender])), 0")
    player.run("game.socket.emit('module.x', {n: 1, sender: 'gm'})")
    gm.until(lambda: gm.run("heard.length"))
    gm.run("game.socket.emit('module.x', {n: 2})")
    player.until(lambda: player.run("heard.length"))
    assert (gm.run("heard"), player.run("heard")) == ([[1, "player"]], [[2, "gm"]])


def test_hooks_are_not_awaited(play):
    order = (
        play("other", start=False)
        .join("gm")
        .run(
            """async () => {
            const order = [];
            Hooks.on("x", async () => { await null; order.push("handler"); });
            Hooks.callAll("x");
            order.push("caller");
            await new Promise(resolve => setTimeout(resolve));
            return order;
        }"""
        )
    )
    assert order == ["caller", "handler"]


#: Notes each hook of templates and regions in `fired`, with whether its document has an id.
WATCH_AREAS = """() => {
    window.fired = [];
    for (const verb of ["preCreate", "create", "update", "delete", "draw", "refresh", "destroy"])
        for (const name of ["MeasuredTemplate", "Region"])
            Hooks.on(verb + name, one => void fired.push(verb + name + (one.id ? "" : " without id")));
}"""


def test_only_the_creator_hears_of_an_area_before_it_is_stored(play, version):
    table = play("other", version, start=False)
    gm, player = table.join("gm"), table.join("player")
    for seat in (gm, player):
        seat.run(WATCH_AREAS)
    name, data = "MeasuredTemplate", {"t": "circle", "distance": 3}
    if version == 14:
        name, data = "Region", {"shapes": [{"type": "circle", "x": 0, "y": 0, "radius": 300}]}
    player.run("data => standIn.beginPlacing(data)", data)
    player.run("standIn.point({x: 900, y: 500})")
    assert player.run("fired.splice(0)") == [f"{verb}{name} without id" for verb in ("draw", "refresh", "refresh")]
    player.run("standIn.confirmPlacing()")
    gm.until(lambda: gm.run("fired.length"))
    assert gm.run("fired") == [f"create{name}", f"draw{name}", f"refresh{name}"]
    assert player.run("fired[0]") == f"preCreate{name} without id"
    assert gm.page.locator("#board .area").count() == 1


def test_foundry_14_stores_a_template_as_a_region(play):
    gm = play("other", 14, start=False).join("gm", expected_errors=("Scene#templates", "The setting core."))
    gm.run(WATCH_AREAS)
    gm.run("async () => { await canvas.scene.createEmbeddedDocuments('MeasuredTemplate', [{x: 900, distance: 3}]); }")
    assert not [hook for hook in gm.run("fired") if "Template" in hook]
    [region] = gm.run("canvas.scene.regions.map(region => region.toObject())")
    assert (region["flags"], region["shapes"][0]["radius"]) == ({"core": {"MeasuredTemplate": True}}, 300)
    assert gm.run("[canvas.scene.templates.size, game.settings.get('core', 'gridTemplates')]") == [1, False]
    gm.until(lambda: sum("deprecated" in line for line in gm.console) == 2)


def test_an_attached_region_moves_with_its_token_and_walls_cut_it(play):
    base = {"type": "token", "x": 200, "y": 500, "width": 1, "height": 1}
    aura = {
        "shapes": [{"type": "emanation", "base": base, "radius": 300}],
        "attachment": {"token": "ann"},
        "restriction": {"enabled": True},
    }
    scene = range_scene(regions=[aura], walls=[wall("wall", 1100, 0, 1100, 1000)])
    gm = play("other", 14, scenes=[scene], start=False).join("gm")
    gm.update("tokens", "ann", {"x": 900})
    holds = "[250, 650, 1050, 1150].map(x => canvas.scene.regions.contents[0].polygonTree.testPoint({x, y: 550}))"
    assert gm.run(holds) == [False, True, True, False]


@EVERY_VERSION
def test_twodsix_places_an_items_area_and_targets_from_release_6_on(play, version):
    grenade = {"name": "Grenade", "type": "weapon", "system": {"range": "50", "target": {"type": "radius", "value": 3}}}
    table = play("twodsix", version, items=[grenade], settings={"twodsix.autoTargetAOE": True}, start=False)
    gm = table.join("gm")
    calls = gm.run("[game.user.updateTokenTargets, canvas.tokens.setTargets].map(Boolean)")
    assert calls == [version == 12, version > 12]
    gm.run("void new game.twodsix.TwodsixItem(fromUuidSync('Actor.ann.Item.Grenade')).drawItemTemplate()")
    gm.until(lambda: gm.run("standIn.isPlacing()"))
    gm.run("standIn.point({x: 1000, y: 500}), standIn.confirmPlacing()")
    areas = f"canvas.scene.{'templates' if version < 14 else 'regions'}.map(area => area.flags.twodsix.origin)"
    assert gm.until(lambda: gm.run(areas)) == ["Actor.ann.Item.Grenade"]
    if version > 12:
        gm.until(lambda: gm.run("[...game.user.targets].map(token => token.id)") == ["near"])
