"""Connecting, staying connected, and who answers."""

import json
import ssl
import threading

import pytest
import trustme
from playwright.sync_api import expect
from websockets.sync.server import serve

from bridge.engine import Engine
from tests.common import read_json, token
from tests.foundry.game import range_scene
from tests.running import KEY, run


def test_the_gm_pastes_one_string_which_reaches_nobody_else(play, version):
    table = play("twodsix", version, start=False)
    player = table.join("player")
    player.shows("noGM")
    gm = table.join("gm")
    gm.shows("noKey")
    gm.run("standIn.settingsConfig().then(() => {})")
    expect(gm.field("dps-bridge.connection")).to_have_attribute("type", "password")
    gm.field("dps-bridge.connection").fill(f'  "{table.server.string}" ')
    gm.press("save")
    player.shows("connected")
    assert player.ask()["distance"] == 30

    player.run("standIn.settingsConfig().then(() => {})")
    expect(player.field("dps-bridge.label")).to_be_visible()
    expect(player.field("dps-bridge.connection")).to_have_count(0)
    table.server.kill()
    gm.until(lambda: any("WebSocket" in line for line in gm.console))
    seen = player.run("JSON.stringify([game.hub.received, game.hub.world, {...localStorage}])")
    assert KEY not in "".join([seen, json.dumps(table.hub.history), *gm.console, table.server.logs[0].read_text()])
    assert KEY in gm.run("localStorage['dps-bridge.connection']")


def test_the_status_light_says_what_is_wrong_and_what_to_do(play):
    table = play("twodsix")
    gm = table.gm
    gm.set("connection", table.server.url + "#another")
    expect(gm.status).to_have_text("DPS: wrong key")
    gm.status.click()
    expect(gm.window).to_contain_text("Paste the string")
    table.player.status.click()
    expect(table.player.window).to_contain_text("tell your GM")
    gm.set("connection", table.server.url)
    expect(gm.status).to_have_text("DPS: bad connection string")
    table.server.kill()
    gm.set("connection", table.server.string)
    expect(gm.status).to_have_text("DPS: server not running")
    table.server.start()
    expect(gm.status).to_have_text("DPS: connected (server)")


@pytest.fixture
def mock():
    """A server that behaves as the test says; gives its connection string."""
    servers = []

    def start(handler, **more):
        servers.append(server := serve(handler, "127.0.0.1", 0, **more))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"127.0.0.1:{server.socket.getsockname()[1]}#{KEY}"

    yield start
    for server in servers:
        server.shutdown()


def answering(reply, heard):
    def handler(socket):
        for message in map(json.loads, socket):
            heard.append(message)
            answer = {"type": "welcome", "protocol": 1} if message["type"] == "hello" else reply(message)
            socket.send(json.dumps(answer | {"id": message.get("id")}))

    return handler


def test_a_server_of_another_protocol(play, mock):
    gm = play("twodsix", start=False).join("gm")
    gm.set("connection", mock(lambda socket: socket.close(1008, "protocol differs")))
    expect(gm.status).to_have_text("DPS: versions differ")


def test_a_malformed_answer_changes_nothing(play, mock):
    gm = play("twodsix", start=False).join("gm")
    broken = {"type": "result", "warnings": [], "targets": [{"distance": 1, "total": 0, "modifiers": [{"value": "x"}]}]}
    gm.set("connection", mock(answering(lambda _: broken, [])))
    gm.shows("connected")
    gm.target("orc")
    gm.attack("Pistol", dialog=False)
    assert gm.rolls() == [{"range": -2, "conditions": {}, "rollType": "Normal", "total": -2}]


def test_a_scene_that_is_too_big_is_reported_and_not_sent_again(play, mock):
    data = range_scene()
    data["tokens"] += [token(f"extra{number}") for number in range(50)]
    gm, heard = play("twodsix", scenes=[data], start=False).join("gm"), []
    gm.set("connection", mock(answering(lambda message: Engine().handle(message).reply, heard), max_size=2000))
    expect(gm.notices).to_contain_text("too large to send")
    gm.shows("sceneRefused")
    gm.update("tokens", "orc", {"x": 0})
    assert gm.ask() == "tooBig"
    gm.until(lambda: isinstance(gm.rate(), dict))  # a scene that was sent again would have gone ahead of this
    assert [message["type"] for message in heard if message["type"] != "rulesets"] == ["hello", "hello", "rate"]


def test_the_server_is_killed_in_mid_fight(play):
    table = play("twodsix")
    assert table.player.ask()["distance"] == 30
    table.server.kill()
    table.player.shows("notRunning")
    table.gm.update("tokens", "orc", {"x": 1400})
    table.server.start()
    table.player.shows("connected")
    assert table.player.ask()["distance"] == 12
    replays = [run("replay", log, "--json") for log in table.server.logs]
    assert [(done.returncode, len(json.loads(done.stdout)["attacks"])) for done in replays] == [(0, 1), (0, 1)]


def asked_once(table):
    before = len(table.server.received("measure"))
    assert table.player.ask()["distance"] == 30
    for seat in table.seats:  # whatever else a tab sent to the server has arrived once a later request is answered
        if not seat.page.is_closed() and seat.run("game.user.isGM"):
            seat.rate()
    assert len(table.server.received("measure")) == before + 1


def test_two_gms_and_one_who_leaves(play):
    table = play("twodsix")
    second = table.join("gm2")
    second.set("connection", table.server.string)
    second.until(lambda: len(table.server.logs) == 2)
    asked_once(table)
    assert len(table.server.received("scene")) == 1
    table.gm.page.close()
    second.until(lambda: len(table.server.received("scene")) == 2)
    asked_once(table)
    second.page.close()
    table.player.shows("noGM")


def test_a_drag_on_the_nautiloid_never_waits_for_the_server(play, shared):
    data = read_json(shared / "scenes" / "v13-nautiloid-large.json") | {"_id": "s"}
    data["tokens"] = [token("ann", 40, 40), token("orc", 45, 40), *(token(f"crew{n}", 30 + n, 50) for n in range(10))]
    table = play("twodsix", scenes=[data])
    with table.server.stalled():
        table.gm.run(
            "async () => { for (let x = 4500; x <= 6000; x += 50) await canvas.scene.tokens.get('orc').update({x}); }"
        )
    assert table.player.ask()["distance"] == 100
    assert len(table.server.received("scene")) == 1


@pytest.fixture
def certificate(tmp_path):
    path = tmp_path / "certificate.pem"
    trustme.CA().issue_cert("*.game.test").private_key_and_cert_chain_pem.write_to_path(path)
    return path


@pytest.fixture
def hosted(certificate):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    return {"tls": tls, "host": "play.game.test"}


def test_a_hosted_game_reaches_loopback_by_ws(play, hosted):
    assert play("twodsix", **hosted).player.ask()["distance"] == 30


def test_a_hosted_game_reaches_another_host_by_wss(play, hosted, certificate):
    table = play("twodsix", **hosted, serve=["--cert", certificate], start=False)
    gm = table.join("gm")
    gm.set("connection", f"dps.game.test:{table.server.port}#{KEY}")
    gm.shows("connected")


def test_blocked_by_the_browser(play, hosted):
    """Chromium's own permission is denied. As the site is really on this machine, the failure is a stopped server."""
    table = play("twodsix", **hosted, start=False)
    gm = table.join("gm")
    session = table.browsers.chromium.new_browser_cdp_session()
    gm.reusable = False
    context = gm.page.context.new_cdp_session(gm.page).send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    table.server.kill()
    gm.set("connection", table.server.string)
    gm.shows("notRunning")
    denied = {"permission": {"name": "loopback-network"}, "setting": "denied", "browserContextId": context}
    session.send("Browser.setPermission", denied)
    expect(gm.status).to_have_text("DPS: blocked by the browser")


def test_a_public_page_without_https_is_blocked(play):
    table = play("twodsix", host="play.game.test", start=False)
    table.server.kill()
    gm = table.join("gm")
    gm.set("connection", table.server.string)
    gm.shows("blocked")
