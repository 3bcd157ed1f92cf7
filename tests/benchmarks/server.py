"""The real server with its log on, from a client in another process."""

import asyncio
import json
import subprocess
import sys
from collections import defaultdict
from statistics import median, quantiles
from time import perf_counter

import psutil
from websockets.asyncio.client import connect

from tests.benchmarks.maps import Play, crowded, tiled
from tests.running import COMMAND, KEY, Server

ROUNDS = 2000
TABLES = 100
KINDS = ("attack", "cover", "conditions", "prone", "brawl")
CROWD = 159  # with the three of each play, 162 tokens


async def connected(server):
    socket = await connect(server.url, proxy=None, compression=None, max_size=None)
    await timed(socket, json.dumps({"type": "hello", "protocol": 1, "key": KEY}))
    return socket


async def joined(server, play):
    socket = await connected(server)
    await timed(socket, play.load())
    return socket


async def timed(socket, *frames):
    started = perf_counter()
    for frame in frames:
        await socket.send(frame)
    reply = await socket.recv()
    took = perf_counter() - started
    assert '"type":"error"' not in reply, reply
    return took


async def round_trips(folder, text):
    """All kinds take turns, so that a busy moment slows them alike."""
    data, times = json.loads(text), defaultdict(list)
    single = Play(data)
    plays = {"": single, "tiled ": Play(tiled(data)), "crowded ": crowded(Play(data))}
    with (
        Server(folder) as server,
        subprocess.Popen([sys.executable, "-m", "tests.benchmarks.echo"], stdout=subprocess.PIPE) as echo,
    ):
        try:
            bare = await connect(f"ws://127.0.0.1:{int(echo.stdout.readline())}", proxy=None, compression=None)
            sockets = {name: await joined(server, play) for name, play in plays.items()}
            small, melee = sockets[""], crowded(Play(data), CROWD)
            among_many = await joined(server, melee)
            for _ in range(ROUNDS):
                await timed(bare, single.change("target"))
                times["echo"].append(await timed(bare, single.attack()))
                for name, play in plays.items():
                    socket = sockets[name]
                    await timed(socket, play.change("attacker", id=1))
                    for kind in ("attack", "cover"):
                        await timed(socket, play.change("target", id=1))
                        times[name + kind].append(await timed(socket, play.attack(cover=kind == "cover")))
                    await timed(socket, play.change("target", id=1))
                    times[name + "conditions"].append(await timed(socket, play.attack(conditions=True)))
                    await timed(socket, play.prone())
                    times[name + "prone"].append(await timed(socket, play.attack(conditions=True)))
                    for frame in play.brawl():
                        await timed(socket, frame)
                    times[name + "brawl"].append(await timed(socket, play.attack(conditions=True)))
                    await timed(socket, play.change("torch", id=1))
                for kind in ("attack", "cover"):
                    await timed(among_many, melee.change("target", id=1))
                    times[f"far {kind}"].append(await timed(among_many, melee.any_attack(cover=kind == "cover")))
                for what in ("target", "torch", "door"):
                    await timed(small, single.change("target", id=1))
                    times[what].append(await timed(small, single.change(what), single.attack()))
        finally:
            echo.terminate()
    us = {kind: median(taken) * 1e6 for kind, taken in times.items()}
    yield "echo", f"{us['echo']:.0f} µs"
    larger = [(f"{name} {kind}", kind) for name in ("tiled", "crowded") for kind in KINDS]
    for kind, base in (*((kind, "echo") for kind in (*KINDS, "far attack", "far cover")), *larger):
        yield kind, f"{us[kind]:.0f} µs, {us[kind] / us[base]:.2f} × {base}"
    for what in ("target", "torch", "door"):
        yield f"{what} changed, then attack", f"{us[what]:.0f} µs, {us[what] / us['attack']:.2f} × attack"


async def loading(folder, text):
    """The round trip of the `scene` message, with its transfer and its log line."""
    data = json.loads(text)
    with Server(folder) as server:
        socket, took = await joined(server, Play(data)), []
        for name, file in (("load", text), ("load, tiled", json.dumps(tiled(data)))):
            frame, parses, loads = Play(json.loads(file)).load(), [], []
            for _ in range(15):
                started = perf_counter()
                json.loads(file)
                parses.append(perf_counter() - started)
                loads.append(await timed(socket, frame))
            took.append(median(loads))
            growth = f", {took[1] / took[0]:.1f} × the single scene" if took[1:] else ""
            yield name, f"{took[-1] * 1000:.0f} ms, {took[-1] / median(parses):.1f} × json.loads{growth}"


async def many_tables(folder, text, seconds):
    data, times = json.loads(text), []

    async def table(socket, play, start):
        for tick in range(5 * seconds):
            await asyncio.sleep(start + tick / 5 - perf_counter())
            await socket.send(play.change(("attacker", "torch", "target", "torch", "target")[tick % 5]))
            if tick % 5 == 4:
                times.append(await timed(socket, play.attack()))

    with Server(folder) as server:
        process = psutil.Process(server.process.pid)
        plays, sizes = [Play(data, seed) for seed in range(TABLES)], [process.memory_info().rss]
        sockets = [await joined(server, play) for play in plays]
        now = perf_counter()
        running = asyncio.gather(*(table(s, p, now + p.dice.random()) for s, p in zip(sockets, plays, strict=True)))
        await asyncio.sleep(seconds / 4)
        sizes.append(process.memory_info().rss)
        await running
        sizes.append(process.memory_info().rss)
    yield (
        f"{TABLES} tables, {seconds} s",
        f"99th percentile {quantiles(times, n=100)[98] * 1000:.1f} ms, worst {max(times) * 1000:.0f} ms",
    )
    yield (
        "memory",
        f"{(sizes[2] - sizes[0]) / TABLES / 1e6:.1f} MB a table, "
        f"{(sizes[2] - sizes[1]) / 1e6:+.1f} MB in all after the first quarter",
    )


async def replaying(folder, text):
    """Live play waits for each attack's answer and for nothing else. The replay prints its whole table."""
    for messages in (10_000, 100_000):
        play = Play(json.loads(text))
        turns = [
            [*(play.change(what) for what in ("attacker", "torch", "door", "target")), play.attack()]
            for _ in range(messages // 5)
        ]
        with Server(folder / str(messages), "--log-size", "1000") as server:
            socket = await joined(server, play)
            live = sum([await timed(socket, *turn) for turn in turns])
        started, peak = perf_counter(), 0
        with psutil.Popen([*COMMAND, "replay", server.logs[0]], stdout=subprocess.DEVNULL) as replay:
            while replay.poll() is None:
                peak = max(peak, replay.memory_info().rss)
                await asyncio.sleep(0.05)
        assert replay.returncode == 0
        yield (
            f"replay of {messages:,}",
            f"{perf_counter() - started:.1f} s against {live:.1f} s live, {peak / 1e6:.0f} MB",
        )
