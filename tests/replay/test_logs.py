"""No evening's log is lost, and none holds the key."""

import json
import os
from contextlib import closing
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from bridge.engine import Engine, HouseRules
from bridge.protocol import wire
from bridge.replay.folder import LogFolder
from bridge.replay.log import SceneLog
from tests.common import attack, read_lines, scene, token
from tests.running import run

LOAD = {"type": "scene", "scene": scene(token("ann"), token("orc", 5))}
SELF_TEST = attack(purpose="selfTest")


def connection(folder, *messages, key="a-key-for-tests-only", stays=False):
    """Returns its log and that log's path."""
    before = set(folder.path.glob("*")) if folder.path.is_dir() else set()
    engine = Engine(HouseRules())
    log = SceneLog(folder, engine.state, key)
    for message in messages:
        frame = message.encode() if isinstance(message, str) else json.dumps(message).encode()
        exchange = engine.receive(frame)
        log.record(frame, exchange, exchange.full and wire.encode(exchange.full))
    if not stays:
        log.close()
    return log, next(iter(set(folder.path.glob("*")) - before), None)


def test_labels_are_not_logged(tmp_path):
    typed = {"type": "rate", "distance": 3, "purpose": "label"}
    _, path = connection(LogFolder(tmp_path), LOAD, attack(purpose="label"), typed, attack())
    assert [line["in"]["type"] for line in read_lines(path) if "in" in line][-2:] == ["scene", "measure"]


def test_connections_without_attacks_never_push_out_a_fight(tmp_path):
    folder = LogFolder(tmp_path, keep=3)
    fights = [connection(folder, LOAD, attack())[1] for _ in range(3)]
    for messages in [(), (LOAD,), (LOAD, SELF_TEST)] * 2:
        connection(folder, *messages)
    assert set(fights) < set(tmp_path.iterdir())
    assert len(list(tmp_path.iterdir())) == 4
    fights.append(connection(folder, LOAD, attack())[1])
    assert set(tmp_path.iterdir()) == set(fights[1:])


def test_a_second_server_leaves_a_log_that_is_being_written(tmp_path):
    log, path = connection(LogFolder(tmp_path, keep=1), LOAD, attack(), stays=True)
    second = LogFolder(tmp_path, keep=1)
    connection(second, LOAD, attack())
    assert path.exists()
    log.close()
    connection(second, LOAD, attack())
    assert not path.exists()


def test_each_new_failure_to_write_is_reported(tmp_path, caplog):
    folder = LogFolder(tmp_path / "logs")
    (blocked := tmp_path / "file").write_text("")
    for path in (blocked / "logs", blocked / "logs", tmp_path / "logs", blocked / "logs"):
        folder.path = path
        connection(folder, LOAD)
    assert caplog.text.count("Cannot write the scene log") == 2


@pytest.mark.parametrize("key", ["s3cret", "dragon", "pä ss/wort", "4711", "a long key with spaces", "123456789012"])
def test_the_key_is_in_no_form_in_the_log(tmp_path, key):
    string = f"ws://127.0.0.1:1/#{quote(key, safe='')}"
    named = {"type": "scene", "scene": scene(token("ann", name=key, light={"dim": 9}), token("orc", 5, name=string))}
    strays = [{"type": "note", "text": string, "more": [key]}, attack(ruleset=string), attack(remark=key), string]
    _, path = connection(LogFolder(tmp_path), named, attack(), *strays, json.dumps([key]), key=key)
    text = path.read_text(encoding="utf-8")
    assert [form for form in (key, quote(key, safe=""), json.dumps(key)[1:-1]) if form in text] == []
    assert run("replay", path).returncode == 0


@pytest.mark.parametrize("key", ["0", "10", "orc", "m", "measure", "333333333333", "e"])
def test_a_key_that_is_also_a_number_or_a_word_leaves_the_replay_whole(tmp_path, key):
    data = scene(token("ann"), token("orc", x=1000 / 3))
    shot = attack(ruleset="twodsix", weapon={"range": "10/50"}, options={"method": "doubleBand"})
    _, path = connection(LogFolder(tmp_path), {"type": "scene", "scene": data}, shot, key=key)
    assert read_lines(path)[-1]["out"]["targets"][0]["distance"] == pytest.approx(10 / 3, abs=1e-14)
    assert run("replay", path).stdout.endswith("1 attack in 2 messages: no differences.\n")


@pytest.fixture
def evenings(tmp_path):
    """A fight last week, one over three connections yesterday, and a look at the scene today."""
    paths = []
    for hours_ago, distance in ((170, 1), (28, 2), (27, None), (26, 3), (1, None)):
        data = scene(token("ann"), token("orc", distance or 9))
        _, path = connection(LogFolder(tmp_path), {"type": "scene", "scene": data}, attack() if distance else SELF_TEST)
        when = datetime.now().astimezone() - timedelta(hours=hours_ago)
        lines = [line | {"at": when.isoformat()} if "at" in line else line for line in read_lines(path)]
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        os.utime(path, (when.timestamp(),) * 2)
        paths.append(path)
    (tmp_path / "other.jsonl").write_text("{}")
    return paths


def test_replay_takes_the_last_evening_with_attacks(tmp_path, evenings):
    def attacks(*arguments):
        found = json.loads(run("replay", *arguments, "--json").stdout)["attacks"]
        return [(entry["number"], entry["targets"][0]["distance"]) for entry in found]

    assert attacks("--log-dir", tmp_path) == attacks(tmp_path) == [(1, 2), (2, 3)]
    assert attacks(tmp_path, "--all") == [(1, 1), (2, 2), (3, 3)]
    assert attacks(evenings[3], evenings[0]) == [(1, 3), (2, 1)]
    assert run("replay", tmp_path, "--attack", 2, "--cut", tmp_path / "cut").returncode == 0
    assert attacks(tmp_path / "cut") == [(1, 3)]


def test_view_takes_them_too(tmp_path, evenings):
    assert run("view", tmp_path, "--out", tmp_path / "view.html").returncode == 0
    assert (tmp_path / "view.html").read_text(encoding="utf-8").count('"attacker": {"id": "ann"') == 2


def test_a_line_has_the_local_time(tmp_path):
    engine, before = Engine(), datetime.now(UTC) - timedelta(milliseconds=1)
    with closing(SceneLog(LogFolder(tmp_path), engine.state, "key")) as log:
        log.record(b"", engine.handle({"type": "note"}), None)
    (path,) = tmp_path.glob("*.jsonl")
    at = datetime.fromisoformat(read_lines(path)[-1]["at"])
    assert before <= at <= datetime.now(UTC)
    assert at.utcoffset() == before.astimezone().utcoffset()
