"""The label, the API, and what a player may learn."""

from playwright.sync_api import expect

from tests.common import MARKUP, lamp, token, wall
from tests.foundry.game import range_scene


def test_the_label_shows_distance_light_and_the_last_weapon(play):
    table = play("twodsix")
    player = table.player
    player.target("orc")
    expect(player.labels).to_have_text(["30 m · dim · seen · Pistol: long · −3"])
    player.attack("Claws", dialog=False)
    expect(player.labels).to_have_text(["30 m · dim · seen · Claws: out of range"])
    player.attack("Pistol", dialog=False)
    player.target("near", "far")
    expect(player.labels).to_have_text(
        ["8 m · dark · unseen: unlit · Pistol: normal · −2", "70 m · dark · unseen: unlit · Pistol: out of range"]
    )
    expect(player.labels.last).to_contain_class("dps-bridge-impossible")

    player.run("canvas.animatePan({x: 1050, y: 500, scale: 1})")
    box, size = player.labels.first.bounding_box(), player.page.viewport_size
    assert abs(box["x"] + box["width"] / 2 - size["width"] / 2) < 1
    assert 0 < size["height"] / 2 - box["y"] - box["height"] < 10
    table.server.kill()
    table.gm.update("tokens", "far", {"x": 7100})
    expect(player.labels).to_have_count(0)


def test_the_label_api_and_hook_in_any_other_system(play):
    table = play("other")
    player = table.player
    player.target("orc")
    expect(player.labels).to_have_text(["30 m · dim · seen"])
    player.run(
        "Hooks.on('dps-bridge.answer', (answer, request) => {"
        "window.heard = [answer.targets[0].total, request.type]; }), 0"
    )
    assert player.ask(ruleset="d20", weapon={"increment": 30}, options={"cover": False})["total"] == -6
    assert player.run("heard") == [-6, "measure"]
    api = "game.modules.get('dps-bridge').api"
    assert player.run(f"{api}.measure().then(answer => answer.targets[0].token)") == "orc"
    rated = player.run(f"{api}.rate({{distance: 65, units: 'ft', ruleset: 'd20', weapon: {{increment: 30}}}})")
    assert (rated["targets"][0]["total"], player.run(f"{api}.status()")) == (-4, "connected")
    assert "expected a token" in player.ask(to="nobody")
    player.set("label", False)
    expect(player.labels).to_have_count(0)


def test_scene_overrides_come_before_world_settings(play, version):
    table = play("other", version)
    gm = table.gm
    gm.update("tokens", "orc", {"y": 4500})
    assert gm.ask()["distance"] == 40
    gm.set("distance", "euclidean")
    assert gm.ask()["distance"] == 50
    gm.run(
        "async () => { const app = await standIn.sceneConfig(canvas.scene);"
        "Hooks.callAll('renderSceneConfig', app, app.element); }"
    )
    gm.page.get_by_text("Options for this scene").click()
    gm.field("flags.dps-bridge.distance").select_option("grid")
    gm.field("flags.dps-bridge.size").select_option("edge")
    gm.field("flags.dps-bridge.cover").select_option("true")
    gm.press("save")
    expect(gm.page.locator(".app")).to_have_count(0)
    target = table.player.ask()
    assert (target["distance"], target["cover"]["level"]) == (39, "none")


def test_a_player_learns_no_secret(play):
    data = range_scene(walls=[wall("secret-door", 3400, 400, 3400, 700, door=2)])
    data["tokens"].append(token("lurker", 31, 5, hidden=True, light={"bright": 9}))
    data["lights"].append(lamp("unlit-trap", 3250, 550, 9, hidden=True))
    table = play("twodsix", scenes=[data], settings={"dps-bridge.cover": "true"})
    bystander = table.join("other")
    assert table.player.ask()["light"]["source"] == "none"
    assert table.player.ask(to="far")["cover"]["level"] == "total"
    assert table.player.ask(to="lurker") == "unknownToken"
    heard = table.player.run("JSON.stringify(game.hub.received)")
    assert [word for word in ("secret-door", "lurker", "unlit-trap", '"lamp"') if word in heard] == []
    assert bystander.run("game.hub.received.filter(message => message.data.type !== 'here')") == []
    assert "secret-door" in str(table.gm.ask())

    table.gm.select("ann")
    table.gm.target("orc")
    table.gm.status.click()
    table.gm.window.get_by_text("Post to chat").click()
    expect(table.player.page.locator("#chat")).to_have_text("PistolTarget: −430 m, long (−2); dark (−2); unseen: unlit")


def test_a_player_asks_only_for_own_tokens_whatever_the_payload_claims(play):
    table = play("twodsix", scenes=[range_scene(walls=[wall("secret-door", 3400, 400, 3400, 700, door=2)])])
    player = table.player
    assert player.ask(**{"from": "orc", "to": "ann"}) == "forbidden"

    def claiming(**message):
        return player.run(
            """message => new Promise(resolve => {
                const {tab} = game.hub.received.findLast(one => one.data.type === "here").data;
                game.socket.on("module.dps-bridge", data => data.id === "mine" && resolve(data));
                const claims = {user: "gm", sender: "gm"};
                game.socket.emit("module.dps-bridge", {type: "ask", tab, id: "mine", message, ...claims});
            })""",
            {"type": "measure", "scene": "s", "from": "ann", "to": ["orc"], "audience": "gm"} | message,
        )

    assert "secret-door" not in str(claiming()["reply"])
    for message in ({"from": "orc"}, {"type": "check"}, {"type": "drop"}, {"padding": "x" * 30000}):
        assert claiming(**message)["code"] == "forbidden"

    table.join("other").run(
        "game.socket.emit('module.dps-bridge',{type: 'here', tab: 'x', state: 'connected', since: 0, refused: []})"
    )
    player.until(lambda: player.run("game.hub.received.some(one => one.data.tab === 'x')"))
    assert player.ask()["distance"] == 30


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
