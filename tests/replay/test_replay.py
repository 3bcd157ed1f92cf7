import json
import os
import sys

import pytest

from bridge.protocol import wire
from bridge.replay.log import opening
from tests.common import SCENES, attack, loaded, read_json, read_lines, token
from tests.running import COMMAND, run, run_process

STARSHIP = SCENES / "starship.jsonl"
FIRST_ATTACK = 3  # the index of its line


def edited(tmp_path, change):
    lines = read_lines(STARSHIP)
    change(lines)
    (path := tmp_path / "edited.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def report(*arguments):
    done = run("replay", *arguments, "--json")
    return done.returncode, json.loads(done.stdout)


@pytest.mark.parametrize("log", sorted(SCENES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_log_in_scenes_replays_with_no_difference(log):
    status, found = report(log)
    assert (status, found["differences"], bool(found["attacks"])) == (0, [], True)


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        (["--token", "SNIPER"], [4, 6]),
        (["--attack", "1,3-4"], [1, 3, 4]),
        (["--scene", "starship", "--token", "bo"], [3, 5]),
        (["--scene", "camp"], []),
    ],
)
def test_filters(filters, numbers):
    assert [entry["number"] for entry in report(STARSHIP, *filters)[1]["attacks"]] == numbers


def test_a_difference_is_shown_field_by_field(tmp_path):
    def tamper(lines):
        target = lines[FIRST_ATTACK]["out"]["targets"][0]
        target["distance"], target["modifiers"][1]["value"] = 15, -7

    done = run("replay", edited(tmp_path, tamper))
    assert done.returncode == 1
    assert "targets.0.distance: logged 15, now 16.5" in done.stdout
    assert "targets.0.modifiers.light.value: logged -7, now 0" in done.stdout


def test_new_fields_new_wording_and_unknown_lines_are_no_difference(tmp_path):
    def age(lines):
        target = lines[FIRST_ATTACK]["out"]["targets"][0]
        del target["light"]["global"], target["rollType"]
        target["modifiers"][0]["reason"] = {"text": "far off"}
        lines.insert(2, {"weather": "rain"})

    assert report(edited(tmp_path, age))[0] == 0


def test_what_if():
    status, found = report(STARSHIP, "--option", "dark=-3")
    assert (status, sorted({difference["attack"] for difference in found["differences"]})) == (1, [2, 4, 6])
    assert report(STARSHIP, "--option", "size=centre")[0] == 0
    assert "expected lightShape" in run("replay", STARSHIP, "--option", "lightshap=column").stderr


@pytest.mark.parametrize("log", ["starship", "camp", "hex-field"])
def test_a_cut_stands_alone_without_names(tmp_path, log):
    out, data = tmp_path / "cut.jsonl", read_json(SCENES / f"{log}.json")
    original = report(SCENES / f"{log}.jsonl")[1]["attacks"][2]
    assert run("replay", SCENES / f"{log}.jsonl", "--attack", 3, "--cut", out).returncode == 0
    status, found = report(out)
    (only,) = found["attacks"]
    assert (status, only["targets"][0]["total"]) == (0, original["targets"][0]["total"])
    docs = [data, *(doc for kind in ("tokens", "lights", "walls", "regions") for doc in data.get(kind, ()))]
    assert [
        text for doc in docs for text in (doc["_id"], doc.get("name")) if text and f'"{text}"' in out.read_text()
    ] == []


def test_a_cut_from_a_large_scene_is_small(shared, tmp_path):
    data = read_json(shared / "scenes" / "v14-tomb-large.json") | {"_id": "s"}
    data["tokens"] += [token("ann", 26, 34), token("orc", 27, 31)]
    engine, message = loaded(data), attack(ruleset="d20")
    (log := tmp_path / "log.jsonl").write_bytes(
        opening(engine.state()) + wire.encode({"in": message, "out": engine.ask(message)}) + b"\n"
    )
    assert run("replay", log, "--attack", 1, "--cut", tmp_path / "cut.jsonl").returncode == 0
    assert (report(tmp_path / "cut.jsonl")[0], (tmp_path / "cut.jsonl").stat().st_size < log.stat().st_size / 10) == (
        0,
        True,
    )
    assert "is the file being read" in run("replay", log, "--attack", 1, "--cut", log).stderr


def test_a_torn_last_line_costs_that_line_only(tmp_path):
    (path := tmp_path / "torn.jsonl").write_bytes(STARSHIP.read_bytes()[:-40])
    done = run("replay", path, "--json")
    assert (
        done.returncode,
        len(json.loads(done.stdout)["attacks"]),
        "line 14: the last line is torn" in done.stderr,
    ) == (0, 5, True)


@pytest.mark.parametrize(
    ("index", "text"),
    [
        (5, b'{"at": \xff'),
        (5, b"[]"),
        (1, b'{"state": {"scenes": [{"type": "scene"}]}}'),
        (0, b"{}"),
        (0, b'{"format": "dps-bridge-log", "version": 2}'),
    ],
)
def test_other_damage_is_reported_with_its_line(tmp_path, index, text):
    lines = STARSHIP.read_bytes().splitlines()
    lines[index] = text
    (path := tmp_path / "damaged.jsonl").write_bytes(b"\n".join(lines) + b"\n")
    done = run("replay", path, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"damaged.jsonl: line {index + 1}:" in done.stderr


def test_a_log_that_notepad_has_saved(tmp_path):
    (path := tmp_path / "saved.jsonl").write_text(STARSHIP.read_text() + "\n", "utf-8-sig", newline="\r\n")
    saved, clean = ([entry | {"log": ""} for entry in report(log)[1]["attacks"]] for log in (path, STARSHIP))
    assert (saved, report(path)[0]) == (clean, 0)


def test_with_no_argument_it_takes_the_newest_log_that_was_used(tmp_path):
    contents = [STARSHIP.read_bytes(), (SCENES / "camp.jsonl").read_bytes(), opening({})]
    for age, content in enumerate(contents):
        (path := tmp_path / f"{9 - age}.jsonl").write_bytes(content)
        os.utime(path, (age, age))
    assert "Camp at the ford" in run("replay", "--log-dir", tmp_path).stdout


def test_names_cannot_steer_the_terminal(tmp_path):
    def rename(lines):
        lines[2]["in"]["scene"]["tokens"][0]["name"] = "[bold]\x1b[2J\n\u202eÅ"

    done = run("replay", edited(tmp_path, rename))
    assert r"[bold]\x1b[2J\n\u202eÅ" in done.stdout
    assert run_process("replay", edited(tmp_path, rename), env={"PYTHONIOENCODING": "ascii"}).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_log_shows_a_progress_bar_on_a_terminal(tmp_path):
    import pty
    import subprocess

    path = edited(tmp_path, lambda lines: lines.extend([{"padding": "x" * 2**20}] * 2))
    reading, writing = pty.openpty()
    done = subprocess.run(
        [*COMMAND, "replay", path, "--json"], stdout=subprocess.PIPE, stderr=writing, env=os.environ | {"TERM": "xterm"}
    )
    assert b"Replaying" in os.read(reading, 4096)
    assert len(json.loads(done.stdout)["attacks"]) == 6
