"""The field of fire: on the server, and from the key to the picture in Chromium."""

import json
import random
from collections import defaultdict
from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.built_in import hosted_release
from tests.benchmarks.maps import Play, tiled
from tests.benchmarks.server import connected, joined, timed
from tests.common import attack, scene, token
from tests.foundry.browsers import Browsers
from tests.foundry.game import Game, world
from tests.foundry.hub import Hub
from tests.running import Server

PLACES, ATTACKS, PRESSES = 100, 10, 30
SLOWEST, REPEATS = 10, 10
D20 = {"ruleset": "d20", "weapon": {"range": "30 ft"}, "options": {}}

# The frame itself is left out: without a graphics card it shows the speed of the software renderer.
KEY_TO_PICTURE = """() => new Promise(resolve => {
    const key = type => dispatchEvent(new KeyboardEvent(type, {code: "KeyK"}));
    const started = performance.now();
    canvas.interface.once("childAdded", () => setTimeout(() => {
        resolve(performance.now() - started);
        key("keyup");
    }));
    key("keydown");
})"""
# The largest field there is, with an attack every 50 ms until it is done.
ATTACKS_MEANWHILE = """async () => {
    const [{api}, item] = [game.modules.get("dps-bridge"), game.actors.get("ann").items.getName("Pistol")];
    let [isDone, waits] = [false, []];
    const field = api.field({from: "ann", item, radius: 60}).finally(() => { isDone = true; });
    while (!isDone) {
        const started = performance.now();
        await api.measure({from: "ann", to: "orc", item});
        waits.push(performance.now() - started);
        await new Promise(resolve => setTimeout(resolve, 50));
    }
    await field;
    return waits;
}"""


def _snapped(move, size):
    change = json.loads(move)
    return json.dumps(
        change | {"doc": change["doc"] | {axis: round(change["doc"][axis] / size) * size for axis in "xy"}}
    )


async def _worst_at_its_best(socket, places):
    """Time the slowest places again by turns, since a shared core's speed swings. Each is (time, move, field)."""
    slowest, times = sorted(places)[-SLOWEST:], defaultdict(list)
    for _, move, field in slowest * REPEATS:
        await timed(socket, move)
        times[move].append(await timed(socket, field))
    return max(map(min, times.values()))


async def on_the_server(folder, text):
    """Each kind has the attacker at the same places: on the nearest cell, after a door's change, on ten copies."""
    data, attacks, fields = json.loads(text), defaultdict(list), defaultdict(list)
    play, size = Play(data), data["grid"]["size"]
    door = json.dumps({"type": "change", "scene": "s", "id": 1, "kind": "wall", "doc": play.doors[0]})
    with Server(folder) as server:
        sockets = {kind: await joined(server, play) for kind in ("", "on a cell, ", "after a door, ")}
        sockets["tiled "] = await joined(server, Play(tiled(data)))
        for _ in range(PLACES):
            moves = dict.fromkeys(sockets, play.change("attacker", id=1))
            moves["on a cell, "] = _snapped(moves[""], size)
            for kind, socket in sockets.items():
                await timed(socket, moves[kind])
            await timed(sockets["after a door, "], door)
            for game, arms in (("", {}), ("d20 ", D20)):
                request = json.loads(play.attack(cover=True)) | arms
                for _ in range(ATTACKS):
                    await timed(sockets[""], play.change("target", id=1))
                    attacks[game].append(await timed(sockets[""], json.dumps(request)))
                field = json.dumps(request | {"type": "field", "radius": 20})
                for kind in ("", "on a cell, ") if game else sockets:
                    fields[kind, game].append((await timed(sockets[kind], field), moves[kind], field))
        medians = {key: median(took for took, *_ in places) for key, places in fields.items()}
        for (kind, game), places in fields.items():
            took, again = medians[kind, game], await _worst_at_its_best(sockets[kind], places)
            name, base = ("field", medians["", ""]) if kind == "tiled " else ("attack", median(attacks[game]))
            worst = f"worst {max(places)[0] * 1000:.0f} ms, and {again * 1000:.0f} ms at best of {REPEATS}"
            yield f"{kind}{game}field", f"{took * 1000:.0f} ms, {took / base:.2f} × {name}; {worst}"


async def among_a_crowd(folder):
    """A player's and a GM's d20 field of radius 20, on open ground where all tokens stand within that radius."""
    with Server(folder) as server:
        for count in (30, 100, 300):
            places = random.Random(0).sample([(x, y) for x in range(41) for y in range(41) if x != 20], count)
            crowd = [token(f"t{n}", *place) for n, place in enumerate(places)]
            socket = await connected(server)
            data = scene(token("ann", 20, 20), *crowd, darkness=0, grid={"distance": 5, "units": "ft"})
            await timed(socket, json.dumps({"type": "scene", "id": 0, "scene": data}))
            for audience in ("gm", "player"):
                field = json.dumps(attack(**D20, type="field", radius=20, audience=audience))
                yield (
                    f"d20 field among {count}, {audience}",
                    f"{median([await timed(socket, field) for _ in range(5)]):.2f} s",
                )


def _move(seat, play, what):
    doc = json.loads(play.change(what))["doc"]
    seat.update("tokens", doc["_id"], {"x": doc["x"], "y": doc["y"]})
    seat.page.wait_for_timeout(300)


def _at_the_table(table, play):
    player, presses, waits = table.player, [], []
    _move(player, play, "target")
    for press in range(PRESSES):
        _move(player, play, "attacker")
        presses.append(player.run(KEY_TO_PICTURE))
        if press % 3 == 0:
            waits += player.run(ATTACKS_MEANWHILE)
    yield "key to picture", f"{median(presses):.0f} ms; first {presses[0]:.0f}, worst {max(presses):.0f} ms"
    yield "attack during a field", f"{median(waits):.0f} ms; worst {max(waits):.0f} ms of {len(waits)}"


def in_the_browser(folder, text):
    hosting = hosted_release(folder)
    with sync_playwright() as playwright, closing(Hub()) as hub, closing(Browsers(playwright)) as browsers:
        for engine in ("server", "built-in"):
            play = Play(json.loads(text))
            hub.open_world(world("twodsix", 14, [play.data], {"dps-bridge.cover": "true"}, drawn=True), hosting)
            with Server(folder) as server:
                table = Game(browsers, server if engine == "server" else None, hub).start()
                yield from ((f"{label}, {engine}", figure) for label, figure in _at_the_table(table, play))
                for seat in table.seats:
                    seat.page.context.close()
