"""The command `view`, and its frames. tests/foundry/test_viewer.py has the page."""

import io
import shutil

import pytest

from bridge.cli import view as command
from bridge.geometry.drawing.lit_ground import Storey
from bridge.geometry.drawing.map_layers import OutlineCache
from bridge.records.situation import MeasuringOptions
from bridge.replay.player import replay
from bridge.viewer.changes import Changes
from tests.common import SCENES, attack, lamp, loaded, scene, send, token, wall, write_log
from tests.geometry.test_properties import Dice
from tests.running import run

CAMP, CAMP_LOG = SCENES / "camp.json", SCENES / "camp.jsonl"


@pytest.mark.parametrize(
    ("arguments", "source", "name"),
    [
        (["view", CAMP_LOG, "--out"], "starship.jsonl", "evening.jsonl"),
        (["view", CAMP_LOG, "--out"], "starship.jsonl", "evening.txt"),
        (["view", CAMP_LOG, "--out"], "starship.json", "ship.JSON"),
        (["demo", "--out"], "starship.jsonl", "evening.jsonl"),
        (["replay", CAMP_LOG, "--attack", 1, "--cut"], "starship.jsonl", "evening.jsonl"),
        (["replay", CAMP_LOG, "--attack", 1, "--cut"], "starship.json", "ship.json"),
        (["module", "--zip"], "starship.jsonl", "evening.jsonl"),
    ],
)
def test_no_output_overwrites_a_log_or_a_scene(tmp_path, arguments, source, name):
    kept = shutil.copyfile(SCENES / source, tmp_path / name)
    done = run(*arguments, kept)
    assert (done.returncode, "would be lost" in done.stderr) == (2, True)
    assert kept.read_bytes() == (SCENES / source).read_bytes()


def test_a_page_and_a_cut_can_be_written_again(tmp_path):
    page, cut = (
        ["view", CAMP, "--out", tmp_path / "a.html"],
        ["replay", CAMP_LOG, "--attack=1", "--cut", tmp_path / "a.jsonl"],
    )
    assert [run(*line).returncode for line in (page, page, cut, cut)] == [0] * 4


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("--token=Nobody", "has no token"), ("--scene=Ship", "is the scene"), ("--attack=1", "has no attacks"),
     ("--option=cover=true", "has no attacks")],
)  # fmt: skip
def test_a_filter_that_a_scene_cannot_obey_is_refused(tmp_path, flag, cause):
    done = run("view", CAMP, flag, "--out", tmp_path / "view.html")
    assert (done.returncode, cause in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_the_page_says_where_it_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "MOST_ATTACKS", 4)
    run("view", CAMP_LOG, "--out", out := tmp_path / "view.html")
    assert "The page holds the first 4 attacks only; --attack 5-8 gives the next." in out.read_text(encoding="utf-8")


DOOR, FIRE = wall("door", 350, 0, 350, 100, door=1), lamp("fire", 50, 450, 1, 2)


@pytest.mark.parametrize(
    ("kind", "doc", "expected"),
    [
        ("token", token("orc", 5, 2, elevation=3), ["Orc moved 2 m and is now at a height of 3 m"]),
        ("token", token("orc", 5, statuses=["prone"], light={"dim": 3}), ["Orc has a light and is now prone"]),
        ("token", token("orc", 5, rotation=90), []),
        ("token", token("imp"), ["Imp was added"]),
        ("wall", DOOR | {"ds": 1}, ["the door 3 m east of Ann was opened"]),
        ("light", FIRE | {"hidden": True}, ["the lamp 4 m south of Ann was switched off"]),
        ("scene", scene(darkness=0.5), ["darkness went from 1 to 0.5"]),
    ],
)
def test_what_changed_between_two_attacks(tmp_path, kind, doc, expected):
    data = scene(token("ann"), token("orc", 5), walls=[DOOR], lights=[FIRE])
    change, reload = {"type": "change", "scene": "s", "kind": kind, "doc": doc}, {"type": "scene", "scene": data}
    log, changes = write_log(tmp_path, data, attack(), reload, attack(), change, attack()), Changes()
    steps = replay(io.BytesIO(log.read_bytes()), print)
    assert [changes.since_last(step) for step in steps if step.number] == [[], [], expected]


@pytest.mark.parametrize("seed", range(6))
def test_kept_lit_areas_are_those_of_a_fresh_start(seed):
    dice = Dice(seed)
    data, others = dice.scene(), dice.scene()
    engine, kept = loaded(data), OutlineCache()
    geometry, storey = engine.geometry_of("s"), Storey(0, 0.5, "")
    for kind in ("wall", "wall", "light", "wall", "scene", "wall"):
        kept.lit_ground(geometry, storey, MeasuringOptions())
        doc = scene(darkness=dice.random()) if kind == "scene" else dice.choice(others[f"{kind}s"])
        assert send(engine, {"type": "change", "scene": "s", "kind": kind, "doc": doc}) is None
        areas = [
            [(a.bright, a.reached) for a in one.lit_ground(geometry, storey, MeasuringOptions())]
            for one in (kept, OutlineCache())
        ]
        assert areas[0] == areas[1]
