"""The built-in engine, from the unpacked release: who runs it, when, and what its faults look like."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.benchmarks.maps import Play
from tests.common import attack, read_json, value
from tests.convert.test_characters import RANGER
from tests.running import KEY, run

NOT_FOUND = "Failed to load resource"
BUILT_IN = "DPS: connected (built-in)"


def status_of(seat):
    return seat.run("game.modules.get('dps-bridge').api.status()")


def test_from_nothing_to_a_modifier_on_plain_http_with_the_files_on_another_host(play, released):
    """That host gives WebAssembly no type of its own."""
    untyped = {".wasm": {"Content-Type": "application/octet-stream"}}
    hosting = replace(released, prefix="/assets", file_host="files.host.test", headers=untyped)
    table = play("twodsix", serve=None, hosting=hosting, host="play.game.test", start=False)
    player = table.join("player")
    player.target("orc")
    fetched = []
    with table.hub.holding_back("packages.zip"):
        gm = table.join("gm")
        gm.page.on("request", lambda request: fetched.append(request.url))
        expect(player.status).to_have_text("DPS: engine starting")
        player.attack("Pistol", dialog=False)
        assert player.rolls()[0]["conditions"] == {}
        player.attack("Pistol")
        expect(player.panel).to_contain_text("The built-in engine is starting")
    expect(player.panel).to_contain_text("Orc: 30 m, long (−2); dim (−1)")
    assert player.roll()[0]["conditions"] == {"Dim Light": -1}

    for seat in (gm, player):
        expect(seat.status).to_have_text(BUILT_IN)
        assert status_of(seat) == "connected"
    assert gm.run("isSecureContext") is False
    assert {url.split("/")[2] for url in fetched if url.startswith("http")} == {f"files.host.test:{table.hub.port}"}
    assert player.page.workers == []
    assert [name for name in player.loaded_files() if "/engine/" in name or "/built-in/" in name] == []


def test_it_takes_over_from_a_server_with_that_servers_rules_and_hands_back(play, released, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "ours.toml").write_text('extends = "twodsix"\nlight.dim = -3')
    settings = {"dps-bridge.ruleset": "ours"}
    table = play("twodsix", hosting=released, serve=["--rules", tmp_path / "rules"], settings=settings, start=False)
    keyless = table.join("gm2", first="window.Worker = class { terminate() {} }")  # is ahead, and never starts
    gm, player = table.start().gm, table.player
    gm.run(f"canvas.scene.tokens.get('orc').update({{name: '{KEY}'}}).then(() => {{}})")
    for seat in (gm, keyless, player):
        expect(seat.status).to_have_text("DPS: connected (server)")
    assert gm.page.workers == []
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m, long (−2); dim (−3)")

    gm.reusable = False
    gm.page.clock.install()
    table.server.kill()
    gm.update("tokens", "orc", {"x": 3300})
    gm.until(lambda: gm.page.workers or gm.page.clock.fast_forward(1000))  # until it gives up on the other tab
    expect(gm.status).to_have_text("DPS: connected (built-in; server not running)")
    expect(player.panel).to_contain_text("31 m, long (−2); dim (−3)")
    assert status_of(gm) == "connected"

    table.server.start()
    expect(player.status).to_have_text("DPS: connected (server)")
    gm.until(lambda: not gm.page.workers)
    gm.update("tokens", "orc", {"x": 3200})
    expect(player.panel).to_contain_text("30 m, long (−2); dim (−3)")
    log = gm.download_log(tmp_path)
    assert "no differences" in run("replay", log).stdout
    assert KEY not in log.read_text(encoding="utf-8")


def test_rules_that_only_a_stopped_server_has_are_replaced_by_none_but_the_worlds(play, released):
    table = play("twodsix", hosting=released, settings={"dps-bridge.ruleset": "ours"}, start=False)
    table.server.kill()
    table.gm = gm = table.join("gm")
    gm.set("connection", table.server.string)
    gm.shows("unknownRuleset")
    assert gm.ask(weapon={"range": "10/50"}) == "unknownRuleset"
    assert "start that server and paste its connection string" in gm.status.get_attribute("title")

    gm.set("houseRules", [{"name": "ours", "text": 'extends = "twodsix"\nlight.dim = -3'}])
    gm.shows("connected")
    assert value(gm.ask(weapon={"range": "10/50"}), "light") == -3
    gm.set("houseRules", [])
    gm.shows("unknownRuleset")
    assert gm.ask(weapon={"range": "10/50"}) == "unknownRuleset"


def test_one_tab_runs_it_and_another_takes_over_when_that_one_dies_silently(play, released):
    table = play("twodsix", serve=None, hosting=released)
    second = table.join("gm2")
    expect(second.status).to_have_text(BUILT_IN)
    assert second.ask()["distance"] == 30
    assert second.page.workers == []

    table.gm.run("game.socket.emit = () => {}; 0")
    assert table.player.ask() == "slow"
    table.player.until(lambda: isinstance(table.player.ask(), dict))
    assert len(second.page.workers) == 1


#: Blocks the worker's thread for good at its next message, as an endless loop would, but without taking a core.
HANG = """() => {
    const {buffer} = new WebAssembly.Memory({initial: 1, maximum: 1, shared: true});
    onmessage = () => Atomics.wait(new Int32Array(buffer), 0, 0);
}"""


def test_a_worker_that_crashes_or_hangs_is_replaced(play, released, tmp_path):
    table = play("twodsix", serve=None, hosting=released)
    gm, player = table.gm, table.player
    player.target("orc")
    player.attack("Pistol")
    expect(player.panel).to_contain_text("30 m")

    gm.page.workers[0].evaluate("setTimeout(() => { throw new Error('a crash'); })")
    player.shows("engineStarting")
    gm.update("tokens", "orc", {"x": 3300})
    expect(player.panel).to_contain_text("31 m")

    gm.stop_clock()
    gm.page.workers[-1].evaluate(HANG)
    gm.update("tokens", "orc", {"x": 3400})
    expect(player.panel).to_contain_text("slow to answer")
    gm.page.clock.run_for(16_000)
    expect(player.panel).to_contain_text("32 m")
    gm.page.clock.resume()
    assert "no differences" in run("replay", gm.download_log(tmp_path)).stdout


NO_WEBASSEMBLY = {".html": {"Content-Security-Policy": "script-src 'self'"}}
NO_WORKERS = {".html": {"Content-Security-Policy": "worker-src 'none'"}}
FAULTS = {
    "no-loader": ({"replaced": {"engine/pyodide.mjs": None, "engine/versions.json": None}}, "engine files missing"),
    "no-script": ({"replaced": {"scripts/link/built-in/worker.js": None}}, "engine files missing"),
    "no-wasm": ({"replaced": {"engine/pyodide.asm.wasm": None}}, "engine files missing"),
    "no-library": ({"replaced": {"engine/python_stdlib.zip": None}}, "engine files missing"),
    "no-packages": ({"replaced": {"engine/packages.zip": None}}, "engine files missing"),
    "damaged": ({"replaced": {"engine/pyodide.asm.wasm": b"half a file"}}, "engine failed to start"),
    "no-webassembly": ({"headers": NO_WEBASSEMBLY}, "browser refuses WebAssembly"),
    "no-workers": ({"headers": NO_WORKERS}, "browser refuses the worker"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_start_that_fails_names_its_cause_and_the_server_still_works(play, released, fault):
    hosting, said = FAULTS[fault]
    table = play("twodsix", hosting=replace(released, prefix=f"/{fault}", **hosting), start=False)
    gm = table.join("gm", first="0", expected_errors=("",))  # the browser and Pyodide report it in the console
    expect(gm.status).to_have_text(f"DPS: {said}")
    gm.target("orc")
    gm.attack("Pistol", dialog=False)
    assert gm.rolls()[0]["conditions"] == {}
    gm.set("connection", table.server.string)
    expect(gm.status).to_have_text("DPS: connected (server)")


ASK_A_WORKER = """async frames => {
    const worker = new Worker(game.hub.world.moduleUrl + "scripts/link/built-in/worker.js", {type: "module"});
    const next = () => new Promise(resolve => { worker.onmessage = event => resolve(event.data); });
    await next();
    const replies = [];
    for (const frame of frames) {
        worker.postMessage(frame);
        const answer = await next();
        replies.push(answer.failed ?? answer.slice(0, answer.indexOf("\\n")));
    }
    worker.terminate();
    return replies;
}"""
#: A browser has far less room for recursion than CPython.
TOO_DEEP = ("extends = " + "[" * 50_000, "extends" + ".a" * 50_000 + " = 1", '{"a":' * 50_000)
WEAPONS = {"twodsix": {"range": "10/50"}, "dsa5": {"reach": "10/50/80"}, "d20": {"range": "30 ft"}}
WEAPONS |= {"dnd5e": {"range": "80/320"}, "mgt2e": {"range": "20"}}


def play_on(data):
    """Random play under each game's rules, with every option that changes the geometry; then a check."""
    play = Play(data | {"walls": data["walls"] or [{"_id": "w", "c": [0, 0, 3000, 3000], "door": 1}]})
    yield play.load()
    for turn in range(15):
        for what in ("attacker", "target", "torch", "door") if data["lights"] else ("attacker", "door"):
            yield play.change(what, id=1)
        ruleset = list(WEAPONS)[turn % len(WEAPONS)]
        options = {"cover": True, "creatureCover": True, "distance": ("grid", "euclidean")[turn % 2]}
        options["size"] = play.dice.choice(["centre", "cell", "edge"])
        fields = {"ruleset": ruleset, "weapon": WEAPONS[ruleset], "options": options, "to": ["orc", "bearer"]}
        yield json.dumps(attack(**fields, audience=play.dice.choice(["gm", "player"])))
    yield json.dumps(
        attack(**fields) | {"type": "field", "ruleset": "twodsix", "weapon": WEAPONS["twodsix"], "radius": 8}
    )
    yield json.dumps({"type": "check", "id": 1, "scene": "s"})


def test_both_engines_give_the_same_answers_on_the_real_scenes(play, released, shared):
    frames = [frame for path in sorted((shared / "scenes").glob("*.json")) for frame in play_on(read_json(path))]
    others = [
        {"type": "heat", "heat": 66},
        {"type": "heat", "heat": 140, "seed": 7, "endTurn": True, "components": ["Gyro", "Arm"], "ammoBoxes": [{}]},
        {"type": "convert", "to": "d20", "text": RANGER},
        {"type": "convert", "to": "d20", "text": 'name = "Ännchen"\n[attributes]\nstrength = 9'},
        {"type": "rules", "name": "ours", "text": "light.dim = -3"},
        {"type": "rules", "name": "ours", "text": "light.dimm = -4", "checkOnly": True},
        {"type": "rules", "name": "ours", "text": 'title = "Härter"\nlight.dim = -4', "checkOnly": True},
        {"type": "rate", "ruleset": "ours", "distance": 9, "light": {"darkness": 1, "source": "dim"}},
        *({"type": "rules", "name": "ours", "text": text} for text in TOO_DEEP),
        *({"type": "convert", "to": "d20", "text": text} for text in TOO_DEEP),
        {"type": "rulesets"},
    ]
    frames += [*(json.dumps(message | {"id": 1}) for message in others), '{"id": 1, "a": ' + "[" * 100_000]
    table = play("twodsix", hosting=released, start=False)
    in_the_browser = table.join("player").run(ASK_A_WORKER, frames)
    with table.server.client() as client:
        on_the_server = [client.send(frame) or client.recv() for frame in frames]

    assert sum('"type":"error"' in reply for reply in on_the_server) == 2 * len(TOO_DEEP) + 2
    assert sum('"targets"' in reply for reply in on_the_server) >= 11 * 15
    for frame, ours, theirs in zip(frames, in_the_browser, on_the_server, strict=True):
        assert ours == theirs, frame[:200]
