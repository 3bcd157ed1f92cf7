"""Packs, adventures and Universal VTT maps, and the forms that are not read."""

import io
import json
from base64 import b64encode

import PIL.Image
import pytest

from bridge.errors import Refusal
from bridge.inputs import files, limits
from bridge.scene.choice import chosen_scene
from bridge.scene.exports import SceneFile
from tests.common import scene, token
from tests.running import run


def png(text):
    """A picture whose pixels are a text to tell it by."""
    PIL.Image.frombytes("L", (len(text), 1), text).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


CAVE = scene(token("ann"), token("orc", 3), name="Höhle", _id="cave")
INN = scene(token("ann"), token("orc", 7), name="Inn", _id="inn")
ADVENTURE = {"name": "Keep", "actors": [{"name": "Orc", "items": []}], "scenes": [CAVE, INN], "_id": "keep"}
PICTURE = png(b"a map")


def lines(*documents):
    return "".join(json.dumps(document, ensure_ascii=False) + "\n" for document in documents)


def at(x, y):
    return {"x": x, "y": y}


#: Cropped, so that the picture starts at cell 2, 1.
UNIVERSAL = {
    "format": 0.3,
    "resolution": {"map_origin": at(2, 1), "map_size": at(10, 6), "pixels_per_grid": 70},
    "line_of_sight": [[at(3, 1), at(3, 3), at(3, 3), at(5.5, 3)]],
    "objects_line_of_sight": [[at(8, 2), at(9, 2)]],
    "portals": [
        {"bounds": [at(5.5, 3), at(6.5, 3)], "closed": True},
        {"bounds": [at(7, 3), at(8, 3)], "closed": False},
    ],
    "environment": {"baked_lighting": True, "ambient_light": "ff333333"},
    "lights": [{"position": at(4, 2), "range": 4, "intensity": 1, "color": "ffeccd8b", "shadows": False}],
    "image": b64encode(PICTURE).decode(),
}
SEVERAL = {
    "maps.db": lines(CAVE, {"$$indexCreated": {"fieldName": "name"}}, scene(name="#[CF_tempEntity]"), INN),
    "adventure.db": lines(ADVENTURE),
    "adventure.json": json.dumps(ADVENTURE, indent=2, ensure_ascii=False),
    "list.json": json.dumps([CAVE, INN]),
    "compendium.json": json.dumps({"type": "Adventure", "items": [ADVENTURE]}),
}


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding, newline="\r\n")
    return folder / name


@pytest.mark.parametrize("name", SEVERAL)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_scenes_are_read_whole_wherever_the_text_is_cut(tmp_path, monkeypatch, name, encoding):
    path = saved(tmp_path, name, SEVERAL[name], encoding)
    for piece in (1, 37, 2**16):
        monkeypatch.setattr(files, "_PIECE", piece)
        assert [one.data for one in SceneFile(path)] == [CAVE, INN]


@pytest.mark.parametrize("name", ["maps.db", "adventure.json"])
def test_each_command_takes_one_of_several_scenes_or_lists_them(tmp_path, name):
    path, page = saved(tmp_path, name, SEVERAL[name]), tmp_path / "page.html"
    measure, view = ("measure", path, "--from=ann", "--to=orc", "--json"), ("view", path, "--out", page)
    for line in (measure, view, ("sandbox", path, "--no-browser"), ("area", path, "--size=1", "--at=orc")):
        done = run(*line)
        assert (done.returncode, "holds 2 scenes; choose with --scene: Höhle; Inn" in done.stderr) == (2, True)
    found = [json.loads(run(*measure, "--scene", one).stdout)["targets"][0]["distance"] for one in (" HÖHLE", "inn")]
    assert found == [3, 7]
    assert (run(*view, "--scene=Inn").returncode, '"name": "Inn"' in page.read_text("utf-8")) == (0, True)
    assert "has no scene 'Tower'; choose with --scene: Höhle; Inn" in run(*view, "--scene=Tower").stderr


def test_a_later_line_of_a_pack_replaces_or_deletes_an_earlier_one(tmp_path):
    rebuilt, deleted = INN | {"width": 900}, {"$$deleted": True, "_id": "cave"}
    assert chosen_scene(saved(tmp_path, "a.db", lines(INN, rebuilt, CAVE, deleted))).data == rebuilt
    assert chosen_scene(saved(tmp_path, "b.db", lines(ADVENTURE, ADVENTURE | {"scenes": [INN]}))).data == INN


def test_scenes_that_share_a_name_are_numbered(tmp_path):
    path = saved(tmp_path, "maps.db", lines(INN, CAVE, INN | {"_id": "other"}))
    assert [chosen_scene(path, wanted).id for wanted in ("Inn #1", "inn #2", "other")] == ["inn", "other", "other"]
    with pytest.raises(Refusal, match=r"--scene: Inn #1; Inn #2$"):
        chosen_scene(path, "Inn")


def test_a_damaged_line_costs_no_other_scene(tmp_path):
    path = saved(tmp_path, "maps.db", lines(CAVE)[:60] + "\n" + lines(INN))
    assert chosen_scene(path, "Inn").data == INN
    with pytest.raises(Refusal, match=r"is damaged \(line \d: .*--scene: Inn"):
        chosen_scene(path)


def test_a_scene_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BRACKETS", 100_000)
    members = {
        "larger than the limit of 32 MiB": '"' + "x" * limits.MESSAGE_BYTES + '"',
        "objects and lists": "[" + "{}," * limits.BRACKETS + "0]",
        "nested deeper": "[" * 5000 + "]" * 5000,
    }
    for cause, member in members.items():
        with pytest.raises(Refusal, match=cause):
            chosen_scene(saved(tmp_path, "scene.json", f'{{"walls": [], "flags": {member}}}'))


@pytest.mark.parametrize("suffix", ["dd2vtt", "uvtt", "df2vtt"])
def test_a_universal_map_has_its_walls_doors_lights_and_picture(tmp_path, suffix):
    stored = chosen_scene(saved(tmp_path, f"Old Mill.{suffix}", json.dumps(UNIVERSAL)))
    data = stored.data
    assert (data["name"], data["width"], data["height"], stored.picture) == ("Old Mill", 700, 420, UNIVERSAL["image"])
    assert (data["grid"]["size"], data["grid"]["units"], data["environment"]["darknessLevel"]) == (70, "ft", 0.8)
    assert [(wall["c"], wall.get("door"), wall.get("ds")) for wall in data["walls"]] == [
        ([70, 0, 70, 140], None, None),
        ([70, 140, 245, 140], None, None),
        ([420, 70, 490, 70], None, None),
        ([245, 140, 315, 140], 1, 0),
        ([350, 140, 420, 140], 1, 1),
    ]
    config = {"dim": 20, "bright": 10, "color": "#eccd8b", "alpha": 0.1}
    assert data["lights"] == [{"_id": "light00000000001", "x": 140, "y": 70, "walls": False, "config": config}]


def test_a_universal_map_may_lack_all_but_its_size_and_names_a_faulty_field(tmp_path):
    bare = {"format": 1, "resolution": {"map_size": at(3, 2), "pixels_per_grid": 10}, "lights": None, "image": None}
    data = chosen_scene(saved(tmp_path, "bare.uvtt", json.dumps(bare))).data
    assert (data["width"], data["walls"], data["environment"]["darknessLevel"]) == (150, [], 0)
    done = run("check", saved(tmp_path, "bad.uvtt", json.dumps(UNIVERSAL | {"line_of_sight": [[{"x": 1}]]})))
    assert (done.returncode, "line_of_sight.0.0.y: is missing" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command", ["check", "view", "sandbox", "replay", "measure --from=a --to=b", "area --size=1 --at=a"]
)
def test_each_command_has_the_remedy_for_leveldb_and_yaml(tmp_path, command):
    (pack := tmp_path / "packs" / "maps").mkdir(parents=True)
    given = [pack, *(saved(pack, name, "") for name in ("CURRENT", "000005.ldb", "000007.log"))]
    for path in (*given, saved(tmp_path, "inn.yml", "name: Inn\nwalls: []\n")):
        done = run(*command.split(), path)
        named = "YAML" if path.suffix == ".yml" else "LevelDB"
        assert (done.returncode, named in done.stderr, "Export Data" in done.stderr) == (2, True, True)


def test_a_folder_of_packs_is_not_called_leveldb_for_one_of_them(tmp_path):
    (pack := tmp_path / "newer").mkdir()
    saved(pack, "CURRENT", "")
    assert f"{pack}: is a compendium pack in LevelDB" in run("view", tmp_path).stderr
    saved(tmp_path, "maps.db", lines(INN))
    assert f"{tmp_path}: is a folder; name a file in it" in run("view", tmp_path).stderr
