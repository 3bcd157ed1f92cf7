"""The scene log in the GM's browser."""

import json

from playwright.sync_api import expect

from tests.running import run

#: Plays the engine, for the tests of storage alone: each file has a header, and then lines of about this size.
WRITE = """async ([files, lines, size]) => {
    const {browserLog} = await import(game.hub.world.moduleUrl + "scripts/link/built-in/log.js");
    for (const file of files) {
        browserLog.append(`{"format": "${file}"}\\n`);
        for (let line = 0; line < lines; line++) browserLog.append("é".repeat(size / 2 - 1) + ".\\n");
        await new Promise(resolve => setTimeout(resolve, 2));
    }
}"""
HEADERS_AND_SIZE = """async () => {
    const text = await (await import(game.hub.world.moduleUrl + "scripts/link/built-in/log.js")).browserLog.read();
    return [text.match(/^{.*/gm).map(line => JSON.parse(line)), new Blob([text]).size];
}"""


def attacks_in(log):
    done = run("replay", log, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return len(json.loads(done.stdout)["attacks"])


def test_it_outlasts_a_reload_and_a_time_of_full_storage_and_the_commands_take_it(play, released, tmp_path):
    table = play("twodsix", serve=None, hosting=released)
    gm, player = table.gm, table.player
    gm.run("game.modules.get('dps-bridge').api.measure({from: 'ann', to: 'orc'}).then(() => location.reload())")
    gm.page.wait_for_event("domcontentloaded")
    gm.wait_until_loaded()
    gm.shows("connected")
    assert player.until(lambda: isinstance(player.ask(to="near"), dict))

    log = gm.download_log(tmp_path)
    assert (log.suffix, attacks_in(log)) == (".jsonl", 2)
    assert run("view", log, "--out", tmp_path / "view.html").returncode == 0
    assert run("replay", log, "--attack", "2", "--cut", tmp_path / "cut.jsonl").returncode == 0
    assert attacks_in(tmp_path / "cut.jsonl") == 1

    assert player.ask()["distance"] == 30
    gm.stored_log()
    gm.stop_clock()
    gm.run("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    for x, distance in ((3300, 31), (3400, 32)):
        gm.update("tokens", "orc", {"x": x})
        assert player.ask()["distance"] == distance
        gm.page.clock.run_for(1100)
        expect(gm.notices).to_contain_text("Play goes on")

    gm.run("IDBObjectStore.prototype.put = put; 0")
    gm.page.clock.run_for(61_000)
    assert player.ask()["distance"] == 32
    gm.page.clock.resume()
    assert attacks_in(gm.download_log(tmp_path)) == 4  # all but the two while it was full


def test_the_oldest_files_go_at_32_mib(play):
    gm = play("twodsix", serve=None, start=False).join("gm", first="0")
    gm.run(WRITE, [["a", "b", "c", "d"], 1, 9 * 2**20])
    headers, size = gm.run(HEADERS_AND_SIZE)
    assert headers == [{"format": "b", "olderDropped": True}, {"format": "c"}, {"format": "d"}]
    assert size // 2**20 == 27


def test_there_is_nothing_to_download_where_the_engine_has_not_run(play):
    gm = play("twodsix", player=False).gm
    gm.open_tool("Download log")
    expect(gm.notices).to_contain_text("holds no scene log")


def test_where_storage_is_denied_the_gm_is_told_once(play):
    deny = "Object.defineProperty(window, 'indexedDB', {get() { throw new DOMException('', 'SecurityError'); }})"
    gm = play("twodsix", serve=None, start=False).join("gm", first=deny)
    gm.run(WRITE, [["a", "b", "c"], 1, 100])
    expect(gm.notices.locator("article")).to_contain_text("cannot store its scene log")  # fails on several
