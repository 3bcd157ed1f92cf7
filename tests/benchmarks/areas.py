"""Areas among 30 tokens who stand in one fight: on the real server, and while a player moves a template."""

import json
from collections import defaultdict
from contextlib import closing
from math import hypot
from statistics import mean, median, quantiles
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.benchmarks.built_in import hosted_release
from tests.benchmarks.maps import Play, tiled
from tests.benchmarks.server import joined, timed
from tests.common import token
from tests.foundry.browsers import Browsers
from tests.foundry.game import Game, world
from tests.foundry.hub import Hub
from tests.running import Server

FIGHTS = 100
FRIENDS, FOES = 8, 21  # besides the caster
FIGHT_RADIUS = 8  # cells
KINDS = {
    "sphere": {"area": {"shape": "sphere", "size": 20}},
    "spread": {"area": {"shape": "sphere", "size": 20, "spreads": True}},
    "aim": {"area": {"shape": "sphere", "size": 20}, "aim": {"range": 150}},
    "aim of a spread": {"area": {"shape": "sphere", "size": 20, "spreads": True}, "aim": {"range": 150}},
    "aim of a cone": {"area": {"shape": "cone", "size": 60, "flat": True}, "aim": {}},
}
TEMPLATES = 12
# A player holds a 20 ft template still until its stars are there, and then moves it about the caster by half cells.
# The GM's engine gets an attack every 10 ms meanwhile, or is left alone.
PLACING = """async withAttacks => {
    const [{api}, item] = [game.modules.get("dps-bridge"), game.actors.get("ann").items.getName("Shortbow")];
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    const [{center}, step] = [canvas.tokens.get("ann"), canvas.scene.grid.size / 2];
    let [isDone, waits, moves] = [!withAttacks, [], []];
    const attacks = (async () => {
        while (!isDone) {
            const started = performance.now();
            await api.measure({from: "ann", to: "orc", item, forRoll: true});
            waits.push(performance.now() - started);
            await pause(10);
        }
    })();
    standIn.beginPlacing({shapes: [{type: "circle", x: 0, y: 0, radius: 8 * step}]});
    standIn.point(center);
    await pause(600);
    const line = document.getElementById("dps-bridge-area");
    for (const [across, down] of [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]]) {
        const started = performance.now();
        await new Promise(resolve => {
            new MutationObserver((_, watcher) => resolve(watcher.disconnect())).observe(line, {childList: true});
            standIn.point({x: center.x + across * step, y: center.y + down * step});
        });
        moves.push(performance.now() - started);
        await pause(20);
    }
    isDone = true;
    await attacks;
    standIn.cancelPlacing();
    return withAttacks ? waits : moves;
}"""


def fight(play):
    """Return 30 tokens on the cells around a lamp, on whichever side of the walls. The caster is under the lamp."""
    dice, size, lamp = play.dice, play.data["grid"]["size"], play.dice.choice(play.data["lights"])
    steps = range(-FIGHT_RADIUS, FIGHT_RADIUS + 1)
    around = [(column, row) for column in steps for row in steps if 0 < hypot(column, row) <= FIGHT_RADIUS]
    names = ["ann", *(f"friend{n}" for n in range(FRIENDS)), "orc", "bearer", *(f"foe{n}" for n in range(FOES - 2))]
    cells = [(0, 0), *dice.sample(around, FRIENDS + FOES)]
    return [
        token(name, x=(lamp["x"] // size + column) * size, y=(lamp["y"] // size + row) * size)
        | {"disposition": 1 if place <= FRIENDS else -1}
        for place, (name, (column, row)) in enumerate(zip(names, cells, strict=True))
    ]


def request(kind, tokens):
    """An area that is not aimed lies on a corner of a foe's cell."""
    asked = KINDS[kind]
    place = {} if "aim" in asked else {axis: tokens[-1][axis] for axis in "xy"}
    head = {"type": "area", "id": 1, "scene": "s", "from": "ann", "ruleset": "dnd5e"}
    return head | asked | {"area": asked["area"] | place}


async def on_the_server(folder, text):
    """All kinds and both maps take turns, so that a busy moment slows them alike."""
    data, times, inside = json.loads(text), defaultdict(list), defaultdict(list)
    play = Play(data)
    with Server(folder) as server:
        sockets = {"": await joined(server, play), "tiled ": await joined(server, Play(tiled(data)))}
        for _ in range(FIGHTS):
            tokens = fight(play)
            for name, socket in sockets.items():
                for doc in tokens:
                    change = {"type": "change", "id": 1, "scene": "s", "kind": "token", "doc": doc}
                    await timed(socket, json.dumps(change))
                times[name + "attack"] += [await timed(socket, play.attack()) for _ in range(3)]
                for kind in KINDS:
                    frame, started = json.dumps(request(kind, tokens)), perf_counter()
                    await socket.send(frame)
                    reply = await socket.recv()
                    times[name + kind].append(perf_counter() - started)
                    result = json.loads(reply)
                    inside[name + kind].append((len(result["caught"]), len(result["spared"])))
    ms = {kind: median(taken) * 1000 for kind, taken in times.items()}
    yield "attack", f"{ms['attack']:.2f} ms"
    for kind in KINDS:
        caught, spared = map(mean, zip(*inside[kind], strict=True))
        slow, worst = quantiles(times[kind], n=20)[-1] * 1000, max(times[kind]) * 1000
        yield (
            kind,
            f"{ms[kind]:.1f} ms, {ms[kind] / ms['attack']:.1f} × attack; {caught:.1f} caught, {spared:.1f} spared",
        )
        yield "  one in 20, and the worst", f"{slow:.0f} ms, {worst:.0f} ms"
        yield "  tiled", f"{ms['tiled ' + kind] / ms[kind]:.2f} × the single scene"


def _placing(table, play):
    moves, waits = [], []
    for _ in range(TEMPLATES):
        for doc in fight(play):
            table.gm.update("tokens", doc["_id"], {"x": doc["x"], "y": doc["y"]})
        table.gm.page.wait_for_timeout(500)
        moves += table.player.run(PLACING, False)
        waits += table.player.run(PLACING, True)
    for label, times in (("pointer to picture", moves), ("attack meanwhile", waits)):
        slow = quantiles(times, n=20)[-1]
        yield label, f"{median(times):.0f} ms; one in 20 over {slow:.0f}, worst {max(times):.0f} ms of {len(times)}"


def in_the_browser(folder, text):
    hosting = hosted_release(folder)
    with sync_playwright() as playwright, closing(Hub()) as hub, closing(Browsers(playwright)) as browsers:
        for engine in ("server", "built-in"):
            play = Play(json.loads(text))
            hub.open_world(world("dnd5e", 14, [play.data | {"tokens": fight(play)}], drawn=True), hosting)
            with Server(folder) as server:
                table = Game(browsers, server if engine == "server" else None, hub).start()
                yield from ((f"{label}, {engine}", figure) for label, figure in _placing(table, play))
                for seat in table.seats:
                    seat.page.context.close()
