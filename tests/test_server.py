"""The real server, through real connections on this machine."""

import asyncio
import json
import os
import signal
import socket
import ssl
import stat
import sys
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest
import trustme
from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bridge import __version__
from bridge.cli.serve import is_loopback
from bridge.hosts.server import Server as Listener
from bridge.inputs import limits
from bridge.replay.folder import LogFolder
from tests.common import attack, lamp, read_lines, scene, token, wall
from tests.running import KEY, PATIENCE, QuickServer, Server, ask, eventually, run, run_process

LOAD = {"type": "scene", "id": 0, "scene": scene(token("ann"), token("orc", 5))}
HELLO = {"type": "hello", "protocol": 1, "key": KEY}
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits or its rules for binding")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or file modes")


@pytest.fixture
def server(tmp_path):
    with QuickServer(tmp_path / "logs") as running:
        yield running


def distance(client):
    return ask(client, attack())["targets"][0]["distance"]


def closing_of(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.recv(PATIENCE)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_anything_but_a_valid_hello_closes_with_1008(server):
    for first, reason in (
        (HELLO | {"key": "another"}, "wrong key"),
        (HELLO | {"key": "é"}, "wrong key"),
        (HELLO | {"protocol": 2}, "protocol differs"),
        (HELLO | {"key": None}, "hello expected"),
        (LOAD, "hello expected"),
        ("not JSON", "hello expected"),
    ):
        with connect(server.url, proxy=None) as client:
            client.send(first if isinstance(first, str) else json.dumps(first))
            code, said = closing_of(client)
            assert (code, said[: len(reason)]) == (1008, reason)
    assert server.logs == []


def test_a_large_scene_may_follow_the_hello_without_waiting(server):
    large = LOAD | {"scene": LOAD["scene"] | {"thumb": "x" * 3_000_000}}
    with connect(server.url, proxy=None, origin="https://game.test") as client:
        for message in (HELLO, large, attack()):
            client.send(json.dumps(message))
        welcome, ok, result = (json.loads(client.recv(PATIENCE)) for _ in range(3))
    assert (welcome["version"], "measure" in welcome["messages"], ok["type"], result["type"]) == (
        __version__,
        True,
        "ok",
        "result",
    )
    assert server.logs[0].stat().st_size < 2000


def test_before_hello_a_connection_gets_little_memory_and_a_few_seconds(server):
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss

    def flood(client):
        with suppress(ConnectionClosed):
            client.send("x" * 30_000_000)

    with ExitStack() as stack:
        silent, *loud = (stack.enter_context(connect(server.url, proxy=None, close_timeout=1)) for _ in range(4))
        for client in loud:
            threading.Thread(target=flood, args=[client], daemon=True).start()
        assert closing_of(silent) == (1008, "hello expected: none came in time")
        assert process.memory_info().rss - before < 10 * 2**20


@linux
def test_input_past_a_limit_under_a_cap_on_memory_and_time(server):
    process = psutil.Process(server.process.pid)
    with server.client() as client:
        ask(client, LOAD)
        process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 2**30,) * 2)
        process.rlimit(psutil.RLIMIT_CPU, (30, 30))
        start = '{"id": 1, "type": "scene", "scene": {"_id": "s", "walls": '
        for rest in (
            "[" + "{}," * 10_000_000 + "{}]",
            "[" + '{"c": [0, 0, 1, 1]},' * 100_000 + "{}]",
            "[" + "{}," * 99_999 + "{}]",
            "[" * 1_000_000 + "]" * 1_000_000,
            '[{"c": [0, 0, 1, 1e8]}]',
            '[{"c": [0, 0, 1, NaN]}]',
        ):
            assert ask(client, start + rest + "}}").items() >= {"type": "error", "id": 1}.items()
            assert distance(client) == 5
        with suppress(ConnectionClosed):
            client.send("x" * (limits.MESSAGE_BYTES + 1))
        assert closing_of(client)[0] == 1009
    with server.client() as client:
        assert ask(client, LOAD)["type"] == "ok"


def test_tables_cannot_see_each_others_scenes(server):
    with server.client() as one, server.client() as other:
        ask(one, LOAD)
        assert ask(other, attack())["code"] == "unknownScene"
        ask(other, LOAD | {"scene": scene(token("ann"), token("orc", 9))})
        assert (distance(one), distance(other), len(server.logs)) == (5, 9, 2)


def test_a_table_that_floods_and_never_reads_does_not_stop_another(server):
    def flood(client):
        with suppress(ConnectionClosed, OSError):
            for _ in range(20_000):
                client.send(json.dumps(attack(to=["orc"] * 50)))

    with server.client() as quiet, server.client(close_timeout=0.1, max_queue=1) as loud:
        ask(quiet, LOAD)
        ask(loud, LOAD)
        threading.Thread(target=flood, args=[loud], daemon=True).start()
        assert [distance(quiet) for _ in range(200)] == [5] * 200
        assert len(server.received("measure")) < 20_000
        server.kill()


def test_a_table_that_loads_a_huge_scene_does_not_stop_another(server):
    huge = scene(walls=[wall(f"w{n}", n, 0, n, 900) for n in range(100_000)])
    with server.client() as quiet, server.client() as loader:
        ask(quiet, LOAD)
        loader.send(json.dumps(LOAD | {"scene": huge}))
        answers, reply = 0, None
        while reply is None:
            answers += distance(quiet) == 5
            with suppress(TimeoutError):
                reply = json.loads(loader.recv(0.001))
    assert reply["type"] == "ok"
    assert answers > 10


async def test_the_constant_time_comparison_alone_decides_on_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr("hmac.compare_digest", lambda given, own: (given, own) == (b"another", KEY.encode()))
    async with (
        Listener(KEY, LogFolder(tmp_path)).listening("127.0.0.1", 0) as port,
        connect_async(f"ws://127.0.0.1:{port}", proxy=None) as client,
    ):
        await client.send(json.dumps(HELLO | {"key": "another"}))
        assert json.loads(await client.recv())["type"] == "welcome"


async def test_the_limits_on_connections(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    monkeypatch.setattr(limits, "WAITING_CONNECTIONS", 2)
    async with Listener(KEY, LogFolder(tmp_path)).listening("127.0.0.1", 0) as port:

        async def join():
            client = await connect_async(f"ws://127.0.0.1:{port}", proxy=None)
            await client.send(json.dumps(HELLO))
            with suppress(ConnectionClosed):
                await client.recv()
            return client

        idlers = [await connect_async(f"ws://127.0.0.1:{port}", proxy=None) for _ in range(3)]
        await asyncio.wait_for(idlers[0].wait_closed(), PATIENCE)
        tables = [await join() for _ in range(3)]
        assert [client.close_code for client in (idlers[0], *tables)] == [1006, None, None, 1013]


def test_a_short_key_stays_out_of_the_log_too(tmp_path):
    with QuickServer(tmp_path, key="s3cret") as server, server.client("s3cret") as client:
        for stray in (HELLO | {"key": "s3cret"}, {"type": "note", "id": 1, "text": "s3cret"}, "s3cret"):
            ask(client, stray)
    assert (len(read_lines(server.logs[0])), "s3cret" in server.logs[0].read_text()) == (5, False)


def test_the_log_keeps_the_full_reason_and_never_the_key(server):
    hidden = LOAD["scene"] | {
        "walls": [wall("secret", 700, 0, 700, 99, door=2)],
        "lights": [lamp("l", 800, 50, 9)],
        "journal": "diary",
    }
    with server.client() as client:
        ask(client, LOAD | {"scene": hidden})
        assert "secret" not in str(ask(client, attack(audience="player")))
        for stray in (HELLO, {"type": "note", "id": 1, "text": KEY}, f"{'x' * 190}{KEY}{'y' * 5000}"):
            ask(client, stray)
    text = server.logs[0].read_text()
    assert ('"wall":"secret"' in text, KEY[:8] in text, "diary" in text) == (True, False, False)
    assert len(read_lines(server.logs[0])[-1]["raw"]) == 200
    assert run("replay", server.logs[0]).returncode == 0


def test_logs_rotate_replay_alone_and_are_deleted_only_by_a_limit(tmp_path):
    def play(folder, *more):
        folder.mkdir()
        (folder / "mine.txt").write_text("not a log")
        with QuickServer(folder, "--log-size", "0.002", *more) as server, server.client() as client:
            ask(client, LOAD | {"scene": LOAD["scene"] | {"name": "../../outside"}})
            for column in range(12):
                ask(client, {"type": "change", "id": 1, "scene": "s", "kind": "token", "doc": token("orc", column)})
                assert distance(client) == column
        assert (folder / "mine.txt").exists()
        return server.logs

    replays = [run("replay", log, "--json") for log in play(tmp_path / "all")]
    assert len(replays) > 2
    assert {done.returncode for done in replays} == {0}
    assert [a["targets"][0]["distance"] for done in replays for a in json.loads(done.stdout)["attacks"]] == list(
        range(12)
    )
    assert len(play(tmp_path / "few", "--keep-logs", "2")) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all", "few"]


def test_a_log_folder_that_cannot_be_written_warns_once(tmp_path):
    (tmp_path / "file").write_text("")
    with QuickServer(tmp_path / "file" / "logs") as server:
        for _ in range(2):
            with server.client() as client:
                ask(client, LOAD)
                assert distance(client) == 5
        assert server.errors.count("Cannot write the scene log") == 1


@linux
def test_a_disk_that_fills_up_warns_once_and_leaves_a_log_that_replays(server):
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (3000, 3000))
    with server.client() as client:
        ask(client, LOAD)
        assert [distance(client) for _ in range(20)] == [5] * 20
    assert server.errors.count("Cannot write the scene log") == 1
    done = run("replay", server.logs[0])
    assert (done.returncode, "torn" in done.stderr) == (0, True)


def test_house_rules_are_reloaded_and_the_log_carries_them(tmp_path):
    (folder := tmp_path / "rules").mkdir()
    (path := folder / "ours.toml").write_text("light.dark = -1")
    with QuickServer(tmp_path / "logs", "--rules", folder) as server, server.client() as client:

        def total():
            return ask(client, attack(ruleset="ours"))["targets"][0]["total"]

        ask(client, LOAD)
        assert total() == -1
        path.write_text("light.dark = -22")
        eventually(lambda: total() == -22)
        path.write_text("light.drak = -333")
        eventually(lambda: "ours.toml: light.drak" in server.errors)
        assert (total(), len(ask(client, {"type": "rulesets"})["problems"])) == (-22, 1)
    path.unlink()
    assert run("replay", server.logs[0]).returncode == 0


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_it_stops_cleanly(tmp_path, name):
    with Server(tmp_path) as server:
        with server.client() as client:
            ask(client, LOAD)
            server.process.send_signal(getattr(signal, name))
            assert closing_of(client)[0] == 1001
        server.process.communicate(timeout=PATIENCE)
    assert (server.process.returncode, len(server.received("scene"))) == (0, 1)


@posix
def test_the_key_is_made_once_and_kept_private(tmp_path):
    home = {"env": os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "HOME": str(tmp_path)}, "key": None}
    with Server(tmp_path / "logs", **home) as first, Server(tmp_path / "logs", **home) as second:
        (path,) = tmp_path.rglob("key")
        assert first.string.partition("#")[2] == second.string.partition("#")[2] == path.read_text()
        assert (stat.S_IMODE(path.stat().st_mode), len(path.read_text())) == (0o600, 32)


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run_process("serve", "--port", taken.getsockname()[1], "--key", KEY, "--log-dir", tmp_path)
    assert (done.returncode, done.stderr.count("\n"), "--port" in done.stderr) == (2, 1, True)


@linux
def test_beyond_loopback_it_warns_unless_tls_is_on(tmp_path):
    """The port is taken, so that nothing ever listens beyond this machine."""
    authority, path = trustme.CA(), tmp_path / "certificate.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        wide = ["serve", "--host", "0.0.0.0", "--port", taken.getsockname()[1], "--key", KEY]
        assert ["unencrypted" in run_process(*wide, *more).stderr for more in ([], ["--cert", path])] == [True, False]
    assert [is_loopback(host) for host in ("127.0.0.2", "::1", "LOCALHOST", "")] == [True, True, True, False]

    authority.configure_trust(tls := ssl.create_default_context())
    with QuickServer(tmp_path / "logs", "--cert", path) as server, server.client(ssl=tls) as client:
        assert (server.string[:6], ask(client, LOAD)["type"]) == ("wss://", "ok")


async def test_a_reply_that_cannot_be_encoded_is_reported_and_the_connection_stays(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("bridge.engine.assess", lambda _: {"text": "\ud83d"})
    async with (
        Listener(KEY, LogFolder(tmp_path)).listening("127.0.0.1", 0) as port,
        connect_async(f"ws://127.0.0.1:{port}", proxy=None) as client,
    ):
        for message in (HELLO, {"type": "heat", "id": 7, "heat": 1}, LOAD):
            await client.send(json.dumps(message))
        _, failure, after = [json.loads(await client.recv()) for _ in range(3)]
    assert (failure["code"], failure["id"], after["type"]) == ("internal", 7, "ok")
    assert "failed on a heat message" in caplog.text


@pytest.mark.parametrize("text", [r'{"name\ud83d":"a","name":"b"}', r'{"name": "\ud83d", "level": 1}'])
def test_half_an_emoji_in_a_character_is_refused_by_name(server, text):
    with server.client() as client:
        reply = ask(client, {"type": "convert", "id": 1, "to": "coda", "text": text})
        assert (reply["code"], "half of an emoji" in reply["message"]) == ("invalid", True)
        assert ask(client, LOAD)["type"] == "ok"


def test_only_a_client_that_asks_is_told_of_new_house_rules(tmp_path):
    (folder := tmp_path / "rules").mkdir()
    with QuickServer(tmp_path / "logs", "--rules", folder) as server, server.client() as plain:
        with connect(server.url, proxy=None) as client:
            ask(client, HELLO | {"notices": True})
            (folder / "ours.toml").write_text("light.dark = -1")
            assert json.loads(client.recv(PATIENCE)) == {"type": "notice", "about": "rules"}
        assert ask(plain, LOAD)["type"] == "ok"
