import json

import pytest

from bridge.errors import Refusal
from bridge.scene.choice import chosen_scene
from tests.common import lamp, loaded, measure, scene, token, wall


def version_9(**more):
    tokens = [token("ann"), token("orc", 5, light={"angle": 0, "dim": 0, "bright": 0})]
    return {
        "_id": "s",
        "grid": 100,
        "gridType": 1,
        "gridDistance": 2,
        "gridUnits": "m",
        "darkness": 0.9,
        "tokens": tokens,
        **more,
    }


def test_version_9_and_10_fields():
    target = measure(version_9(globalLight=True, globalLightThreshold=None))
    assert (target["distance"], target["units"], target["light"]) == (
        10,
        "m",
        {"darkness": 0.9, "source": "none", "global": "dim", "level": "dim"},
    )
    assert measure(version_9(globalLight=True, globalLightThreshold=0.5))["light"]["global"] == "none"


@pytest.mark.parametrize("config", [{"dim": 9, "luminosity": -0.5}, {"dim": -9}, {"bright": -9, "dim": 0}])
def test_old_darkness_sources(config):
    assert measure(version_9(lights=[lamp("l", 500, 50, config=config)]))["light"]["source"] == "darkness"


def test_before_version_9():
    light = {"_id": "l", "x": 50, "y": 50, "dim": 20, "bright": 0, "angle": 0, "darknessThreshold": 0.5}
    sources = [
        measure(version_9(lights=[light], walls=[wall("w", 300, 0, 300, 99, sense=sense)]))["light"]["source"]
        for sense in (0, 1, 2)
    ]
    assert sources == ["dim", "none", "dim"]


def test_legacy_hexes_are_measured_flat_to_flat_and_keep_their_lights_size():
    tokens = [token("ann"), token("orc", x=866)]
    light = lamp("l", 0, 50, 0, 18.5)  # 925 pixels by the stored size, 801 by the true one; the orc is 909 away
    old = version_9(gridType=2, tokens=tokens, lights=[light])
    flagged = scene(*tokens, grid={"type": 2, "distance": 2}, flags={"core": {"legacyHex": True}}, lights=[light])
    assert [(t["distance"], t["light"]["source"]) for t in map(measure, (old, flagged))] == [(20, "dim"), (20, "none")]


def test_the_default_hex_shape_depends_on_the_version():
    data = scene(token("ann"), token("orc", 0, 10, width=2, height=2), grid={"type": 2})
    default = {version: measure(data, foundry=version)["distance"] for version in (12, 13)}
    for version, field in ((12, {"hexagonalShape": 0}), (13, {"shape": 4})):
        assert measure(data | {"tokens": [token("ann"), data["tokens"][1] | field]})["distance"] == default[version]
    assert default[12] != default[13]


def test_nulls_foreign_flags_and_repeats():
    nulls = dict.fromkeys(("elevation", "width", "height", "light", "hidden", "flags", "rotation", "name"))
    data = scene(
        token("ann") | nulls, token("orc", 3, flags={"wall-height": "?", "levels": [1]}), regions=None, padding=None
    )
    data["walls"] = [wall("w", 0, 0, 0, 0, threshold=None, light=None), wall("w", 150, 0, 150, 99), {"c": [1, 1, 2, 2]}]
    data["lights"] = [
        lamp("l", 50, 50, None, 9, {"darkness": {"min": None}, "angle": None}, flags={"levels": {"rangeTop": "x"}})
    ]
    engine = loaded(data)
    assert len(engine.geometry_of("s").scene.walls) == 3
    assert (measure(engine)["distance"], measure(engine)["light"]["source"]) == (3, "none")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "fvtt-Scene.json"
    path.write_text(json.dumps({"name": "Höhle", "grid": {}}, ensure_ascii=False, indent=2), encoding, newline="\r\n")
    assert chosen_scene(path).with_id == {"_id": "scene", "name": "Höhle", "grid": {}}


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"name": "An actor", "items": []}', b"\x89PNG\r\n\x1a\n\xff", b'{"grid": 1}\n{"grid": 2}']
)
def test_a_file_that_is_no_scene(tmp_path, content):
    (path := tmp_path / "file.json").write_bytes(content)
    with pytest.raises(Refusal, match=r"is not a Foundry scene|holds 2 scenes"):
        chosen_scene(path)
