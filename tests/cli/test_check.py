"""`check` on many scenes at once."""

import json
import tracemalloc

import pytest

from tests.common import lamp, loaded, scene, send, wall
from tests.running import run
from tests.scene.test_packs import UNIVERSAL, lines, saved

FINE = scene(name="Fine", _id="a")
POINTS = scene(name="Points", _id="b", walls=[wall(f"w{n}", n, 0, n, 0) for n in range(250)])
LEAKY = scene(name="Leaky\x1b[2J", _id="c", walls=[wall("a", 0, 0, 100, 0), wall("b", 104, 0, 200, 0)])
BROKEN = scene(name="Broken", _id="d", lights=[lamp("l", "here", 0)])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "packs" / "actors").mkdir(parents=True)
    saved(tmp_path / "packs" / "actors", "CURRENT", "")
    saved(tmp_path / "packs", "maps.db", lines(FINE, BROKEN, POINTS, LEAKY))
    saved(tmp_path, "cut.json", json.dumps(FINE)[:-9])
    saved(tmp_path, "mill.dd2vtt", json.dumps(UNIVERSAL))
    saved(tmp_path, "system.json", json.dumps({"compatibility": {}, "grid": {"units": "ft"}}))
    saved(tmp_path, "en.json", json.dumps({"walls": "Walls"}))
    saved(tmp_path, "workflow.yml", "on: push\n")
    return tmp_path


def test_a_pack_ends_with_a_line_for_each_scene_and_the_worst_first(folder):
    done = run("check", saved(folder, "three.db", lines(FINE, POINTS, LEAKY)))
    assert done.stdout.splitlines()[-4:] == [
        "3 scenes, 2 with findings. Worst first:",
        r"  Leaky\x1b[2J: gaps in walls: 1",
        "  Points: walls of no length: 250",
        "  Fine: fine",
    ]
    assert (done.returncode, "Where:  a at 100, 0" in done.stdout) == (1, True)


def test_what_cannot_be_read_in_a_folder_stops_nothing_else(folder):
    done = run("check", folder, "--json")
    found = [(one["name"], one.get("error", "")[:31]) for one in json.loads(done.stdout)["scenes"]]
    assert (done.returncode, found) == (
        2,
        [
            (None, "is not a Foundry scene, since i"),
            ("Broken", "scene.lights.0.x: should be a n"),
            (None, "is a compendium pack in LevelDB"),
            (LEAKY["name"], ""),
            ("Points", ""),
            ("mill", ""),
            ("Fine", ""),
        ],
    )


def test_files_are_given_one_by_one_or_by_a_pattern_and_one_scene_keeps_its_form(folder):
    named = run("check", folder / "mill.dd2vtt", folder / "en.json", folder / "absent.json").stdout
    assert "1 scene, 0 with findings; 2 more could not be checked" in named
    assert json.loads(run("check", folder / "*.dd2vtt", "--json").stdout)["scenes"][0]["name"] == "mill"
    done = run("check", folder / "packs" / "maps.db", "--scene", "fine", "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, {"findings": []})


def test_a_finding_names_all_its_walls_though_it_lists_200_places():
    for data, places, walls in ((POINTS, 200, 250), (LEAKY, 1, 2)):
        (finding,) = send(loaded(data), {"type": "check", "id": 1, "scene": data["_id"]})["findings"]
        assert (len(finding["places"]), len(set(finding["walls"]))) == (places, walls)


def test_an_adventure_is_never_held_whole(tmp_path):
    scenes = [FINE | {"_id": str(n), "thumb": "x" * 200_000} for n in range(60)]
    path = saved(tmp_path, "adventure.json", json.dumps({"scenes": scenes}))
    run("check", saved(tmp_path, "one.json", json.dumps(FINE)))
    tracemalloc.start()
    done, (_, peak) = run("check", path), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (done.returncode, peak < path.stat().st_size / 3) == (0, True)
