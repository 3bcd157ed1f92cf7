"""Exposure among enemies who stand in one fight: on the real server, and from a drag to its line in Chromium."""

import json
from collections import defaultdict
from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.areas import FRIENDS, fight
from tests.benchmarks.built_in import hosted_release
from tests.benchmarks.maps import Play
from tests.benchmarks.server import connected, timed
from tests.common import attack
from tests.foundry.browsers import Browsers
from tests.foundry.game import Game, world
from tests.foundry.hub import Hub
from tests.running import Server

FIGHTS, DRAGS = 60, 12
BOW = {"ruleset": "dnd5e", "weapon": {"range": "80/320"}}
TORCH = {"light": {"bright": 20, "dim": 40}}
#: The enemies, the audience, and what else the token has.
KINDS = {
    "exposure": (8, "gm", {}),
    "exposure, player": (8, "player", {}),
    "exposure, torch": (8, "gm", TORCH),
    "exposure to 4": (4, "gm", {}),
    "exposure to 16": (16, "gm", {}),
}
# A player drags the token round its own cell.
DRAGGING = """async () => {
    const [token, {size}, times] = [canvas.tokens.get("ann"), canvas.scene.grid, []];
    for (const [across, down] of [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-2, -1], [0, -3], [3, -3]]) {
        const [started, last] = [performance.now(), document.getElementById("dps-bridge-drag")];
        const hasLine = await new Promise(resolve => {
            const watcher = new MutationObserver(() => {
                if ((document.getElementById("dps-bridge-drag") ?? last) !== last) end(true);
            });
            const end = hasLine => resolve(watcher.disconnect() ?? hasLine);
            watcher.observe(document.body, {childList: true, subtree: true});
            setTimeout(end, 300, false); // a place out of sight gets none
            token.dragTo({x: token.x + across * size, y: token.y + down * size});
        });
        if (hasLine) times.push(performance.now() - started);
        await new Promise(resolve => setTimeout(resolve, 30));
    }
    token.endDrag();
    return times;
}"""


def _party(play, enemies):
    """Ann, three friends and some enemies."""
    tokens = fight(play)
    return [*tokens[:4], *tokens[1 + FRIENDS :][:enemies]]


async def on_the_server(folder, text):
    """The attack is that of an enemy on the token, after that has moved."""
    play, times = Play(json.loads(text)), defaultdict(list)
    with Server(folder) as server:
        socket = await connected(server)
        await timed(socket, json.dumps({"type": "scene", "id": 0, "scene": play.data | {"tokens": []}}))
        change = {"type": "change", "id": 1, "scene": "s", "kind": "token"}
        for _ in range(FIGHTS):
            tokens = _party(play, 16)
            for name, (enemies, audience, more) in KINDS.items():
                for place, doc in enumerate([tokens[0] | more, *tokens[1:]]):
                    entry = {"doc": doc} if place < 4 + enemies else {"delete": doc["_id"]}
                    await timed(socket, json.dumps(change | entry))
                request = {"type": "exposure", "id": 1, "scene": "s", "from": "ann", "ruleset": "dnd5e", "radius": 12}
                seen = {"audience": audience, "drawn": "all"}
                times[name].append(await timed(socket, json.dumps(request | seen)))
                for enemy in tokens[4:8] if name == "exposure" else ():
                    await timed(socket, json.dumps(change | {"doc": tokens[0]}))
                    shot = attack(**BOW, to=["ann"], **{"from": enemy["_id"]})
                    times["attack"].append(await timed(socket, json.dumps(shot)))
    ms = {kind: median(taken) * 1000 for kind, taken in times.items()}
    yield "attack", f"{ms['attack']:.2f} ms"
    for kind in KINDS:
        base = "exposure" if " to " in kind else "attack"
        yield kind, f"{ms[kind]:.0f} ms, {ms[kind] / ms[base]:.2f} × {base}; worst {max(times[kind]) * 1000:.0f} ms"


def in_the_browser(folder, text):
    hosting = hosted_release(folder)
    with sync_playwright() as playwright, closing(Hub()) as hub, closing(Browsers(playwright)) as browsers:
        for engine in ("server", "built-in"):
            play, times = Play(json.loads(text)), []
            hub.open_world(world("dnd5e", 14, [play.data | {"tokens": _party(play, 8)}], {}, drawn=True), hosting)
            with Server(folder) as server:
                table = Game(browsers, server if engine == "server" else None, hub).start()
                for _ in range(DRAGS):
                    for doc in _party(play, 8):
                        table.gm.update("tokens", doc["_id"], {"x": doc["x"], "y": doc["y"]})
                    table.player.run("() => canvas.scene.tokens.forEach(token => token.endAnimation())")
                    table.player.page.wait_for_timeout(300)
                    times += table.player.run(DRAGGING)
                figure = f"{median(times):.0f} ms; first {times[0]:.0f}, then at worst {max(times[1:]):.0f} ms"
                yield f"drag to line, {engine}", f"{figure}; {len(times)} of {8 * DRAGS} places had one"
                for seat in table.seats:
                    seat.page.context.close()
