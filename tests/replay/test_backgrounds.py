"""The picture under a map, and the words of a frame."""

import json
import re
from base64 import b64decode

import pytest

from bridge.geometry.indexed.flaws import map_box
from tests.common import SCENES, attack, loaded, scene, token, write_log
from tests.running import run
from tests.scene.test_packs import PICTURE, UNIVERSAL, png, saved


def viewed(path, *flags):
    """The data of the page that `view` writes, with its first frame's ground and floors in place."""
    done = run("view", path, *flags, "--out", out := path.with_suffix(".html"))
    assert done.returncode == 0, done.stderr
    data = json.loads(re.search(r'id="data" type="application/json">(.*?)</script>', out.read_text("utf-8"))[1])
    return data | {part: data["pool"][data["frames"][0]["map"][part]["$"]] for part in ("ground", "floors")}


def pictures(data):
    """For each floor, the content of its picture, or else its note."""
    shown = [floor["background"] for floor in data["floors"]]
    return [b64decode(data["images"][one["image"]].split(",")[1]) if "image" in one else one["note"] for one in shown]


@pytest.fixture
def foundry(tmp_path):
    (maps := tmp_path / "FoundryVTT" / "Data" / "worlds" / "keep").mkdir(parents=True)
    for path in (maps / "Old Inn.webp", maps / "cellar.PNG", maps / "notes.txt", tmp_path / "private.png"):
        path.write_bytes(png(path.stem.encode()))
    (maps / "cut.png").write_bytes(PICTURE[:-12])
    return tmp_path / "FoundryVTT"


def level(name, bottom, source):
    return {"_id": name, "elevation": {"bottom": bottom, "top": bottom + 5}, "background": {"src": source}}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"img": "worlds/keep/Old%20Inn.webp"}, [b"Old Inn"]),
        ({"background": {"src": "/worlds/keep/Old Inn.webp?1699"}}, [b"Old Inn"]),
        ({"background": {"src": "worlds\\keep\\cellar.PNG"}}, [b"cellar"]),
        (
            {"levels": [level("a", 0, "worlds/keep/Old Inn.webp"), level("b", -5, "worlds/keep/cellar.PNG")]},
            [b"cellar", b"Old Inn"],
        ),
    ],
)
def test_each_floor_has_its_background_from_foundrys_folder(tmp_path, foundry, monkeypatch, fields, expected):
    text, expected = json.dumps(scene(**fields)), list(map(png, expected))
    assert pictures(viewed(path := saved(tmp_path, "inn.json", text), "--data", foundry)) == expected
    assert pictures(viewed(saved(foundry / "Data" / "worlds", "inn.json", text))) == expected
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(foundry))
    assert pictures(viewed(path)) == expected


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("worlds/keep/gone.webp", "'worlds/keep/gone.webp' is not in"),
        ("../../private.png", "lies outside"),
        ("%2e%2e/%2e%2e/private.png", "lies outside"),
        ("C:/private.png", "lies outside"),
        ("\\\\host\\share\\private.png", "lies outside"),
        ("{folder}/private.png", "is not in|lies outside"),
        ("worlds/keep/notes.txt", "cannot be shown"),
        ("worlds/keep/cut.png", "is damaged"),
        ("worlds/keep/rain.webm", "is a video"),
        ("worlds/%00.png", "cannot be read"),
        ("https://maps.example/inn.webp", "is on the network"),
        (None, "has no background"),
    ],
)
def test_a_background_that_is_not_read_says_why(tmp_path, foundry, source, note):
    data = scene(background={"src": source and source.format(folder=tmp_path)})
    shown = viewed(saved(tmp_path, "inn.json", json.dumps(data)), "--data", foundry)
    assert (shown["images"], bool(re.search(note, pictures(shown)[0]))) == ({}, True)


def test_a_universal_map_has_its_own_picture_and_the_users_comes_first(tmp_path, foundry):
    mill, given = saved(tmp_path, "mill.dd2vtt", json.dumps(UNIVERSAL)), ("--picture", tmp_path / "private.png")
    log = write_log(tmp_path, scene(token("ann"), token("orc", 3)), attack())
    assert [pictures(viewed(*line)) for line in ([mill], [mill, *given], [log, *given])] == [
        [PICTURE],
        *[[png(b"private")]] * 2,
    ]
    done = run("view", log, SCENES / "camp.jsonl", *given, "--out", tmp_path / "two.html")
    assert (done.returncode, "choose one with --scene" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("fields", "corner"),
    [
        ({"background": {"offsetX": 30, "offsetY": -10}}, (270, 210)),
        ({"grid": {"type": 2}}, (350, 259.81)),  # an odd number of rows moves it by half a hex
        ({"grid": {"type": 4}, "width": 1300}, (346.41, 200)),
        ({"grid": {"type": 4}, "flags": {"core": {"legacyHex": True}}}, (300, 200)),
    ],
)
def test_the_map_lies_where_foundry_pads_it(fields, corner):
    geometry = loaded(scene(**{"width": 1000, "height": 800, "padding": 0.25} | fields)).geometry_of("s")
    assert map_box(geometry)[:2] == pytest.approx(corner, abs=0.01)


@pytest.mark.parametrize(
    ("darkness", "expected"),
    [
        (0.7, "Darkness 0.7: the global light is out, since it shines only up to darkness 0.4"),
        (0.3, "Darkness 0.3, dim global light up to darkness 0.4"),
    ],
)
def test_the_threshold_of_the_global_light_is_named(tmp_path, darkness, expected):
    environment = {"darknessLevel": darkness, "globalLight": {"enabled": True, "darkness": {"max": 0.4}}}
    path = saved(tmp_path, "tomb.json", json.dumps(scene(environment=environment)))
    assert viewed(path)["ground"]["ambient"] == expected


@pytest.mark.parametrize(
    ("what_if", "note"),
    [
        ("--actor=darkvision=90", "Orc's miss chance: logged 50, now 0"),
        ("--option=distance=euclidean", "Orc's distance: logged 3, now 3.61"),
    ],
)
def test_a_what_if_that_changes_no_total_marks_the_roll_and_says_what_differs(tmp_path, what_if, note):
    shot = attack(ruleset="d20", weapon={"increment": "60 ft"})
    log = write_log(tmp_path, scene(token("ann"), token("orc", 3, 2)), shot)
    (frame,), (unchanged,) = viewed(log, what_if)["frames"], viewed(log)["frames"]
    assert (frame["differs"], "loggedTotals" in frame, "differs" in unchanged) == (True, False, False)
    assert f"Differs from the log: {note}" in frame["notes"]


def test_a_disadvantage_has_a_row_and_no_key_shows_raw(tmp_path):
    weapon = {"range": "10/40", "rangeBand": "closeQuarters", "meleeRangeModifier": "disadvantage"}
    shot = attack(ruleset="twodsix", weapon=weapon, options={"method": "doubleBand"})
    (frame,) = viewed(write_log(tmp_path, scene(token("ann"), token("orc", 1), darkness=0), shot))["frames"]
    assert [line["kind"] for line in frame["targets"][0]["lines"] if line["value"] == "disadvantage"] == ["dice"]
    assert "range band close quarters" in frame["manner"]


def test_a_range_band_names_its_disadvantage(tmp_path):
    shot = attack(ruleset="dnd5e", weapon={"range": "5 m/20 m"})
    (frame,) = viewed(write_log(tmp_path, scene(token("ann"), token("orc", 3)), shot))["frames"]
    assert [band["label"] for band in frame["map"]["bands"]] == [
        "normal range, to 5 m: 0",
        "long range, to 20 m: disadvantage",
    ]


def test_standing_still_is_not_the_same_as_no_record(tmp_path):
    turns = [{"type": "change", "scene": "s", "kind": "token", "doc": token("ann", moved=far)} for far in (0, None)]
    log = write_log(tmp_path, scene(token("ann"), token("orc", 3)), attack(), turns[0], attack(), turns[1], attack())
    said = re.findall("Ann has (not moved|no movement)", json.dumps(viewed(log)["frames"]))
    assert said == ["not moved", "no movement"]
