"""Every reference case, and every real scene."""

from functools import reduce
from operator import getitem

import pytest

from bridge.engine import Engine
from bridge.geometry.indexed.bodies import body_of
from bridge.geometry.indexed.grid import Grid
from bridge.scene.state import read_document
from tests.common import SHARED_SCENES, loaded, measure, rate, read_json, read_lines, scene, send, value


@pytest.mark.parametrize("ruleset", ["twodsix", "dsa5"])
def test_the_systems_own_answers(shared, ruleset):
    cases = read_lines(shared / "cases" / f"{ruleset}.jsonl")
    assert cases
    for case in cases:
        (target,) = send(Engine(), case["request"] | {"id": 1})["targets"]
        sums = {kind: value(target, kind) for kind in case["expect"].get("modifiers", ())}
        assert {key: sums if key == "modifiers" else target[key] for key in case["expect"]} == case["expect"], case


def test_foundrys_ruler(shared):
    cases = read_lines(shared / "cases" / "grid.jsonl")
    assert cases
    for case in cases:
        grid, start, end = Grid(**case["grid"]), case["from"], case["to"]
        rise = end.get("elevation", 0) - start.get("elevation", 0)
        cells = grid.ruler(
            (end["x"] - start["x"]) / grid.size, (end["y"] - start["y"]) / grid.size, rise / grid.distance
        )
        assert cells * grid.distance == pytest.approx(case["expect"]["distance"], abs=1e-6), case

        data = scene({"_id": "ann", **start}, {"_id": "orc", **end}, grid=case["grid"])
        engine = loaded(data, diagonals=grid.diagonals)
        for metric, key in (("grid", "distance"), ("euclidean", "euclidean")):
            expected = grid.snapped(case["expect"][key] / grid.distance) * grid.distance
            assert measure(engine, options={"distance": metric})["distance"] == pytest.approx(expected, abs=1e-6), case


def test_steps_between_cells(shared):
    """Foundry's `spaces` on level ground is the `cell` distance of two tiny tokens with equidistant diagonals."""
    cases = [case for case in read_lines(shared / "cases" / "grid.jsonl") if case["grid"]["type"]]
    level = [case for case in cases if case["from"].get("elevation") == case["to"].get("elevation")]
    assert level
    for case in level:
        grid = Grid(**case["grid"])
        probe = body_of(read_document("token", {"width": 0.5, "height": 0.5}), grid, 4)
        ends = zip(("ann", "orc"), (case["from"], case["to"]), strict=True)
        tokens = [
            {"_id": n, "x": at["x"] - probe.x, "y": at["y"] - probe.y, "width": 0.5, "height": 0.5} for n, at in ends
        ]
        target = measure(scene(*tokens, grid=case["grid"]), 6 if grid.diagonals == 6 else 0, options={"size": "cell"})
        assert target["distance"] == pytest.approx(case["expect"]["spaces"] * grid.distance), case


def test_token_centres(shared):
    cases = read_lines(shared / "cases" / "centre.jsonl")
    assert cases
    for case in cases:
        body = body_of(read_document("token", case["token"]), Grid(**case["grid"]), 4)
        assert {"x": body.x, "y": body.y} == pytest.approx(case["expect"], abs=1e-6), case


def test_light_on_real_scenes(shared):
    engines = {}
    for case in read_lines(shared / "cases" / "light.jsonl"):
        key = case["scene"], case.get("sceneDarkness")
        if key not in engines:
            data = read_json(shared / "scenes" / case["scene"]) | {"_id": "s"}
            if key[1] is not None:
                holder, field = (data["environment"], "darknessLevel") if "environment" in data else (data, "darkness")
                holder[field] = key[1]
            engines[key] = loaded(data)
        engine = engines[key]
        probe = engine.geometry_of("s").body(read_document("token", {}))
        doc = {"_id": "orc", "x": case["at"]["x"] - probe.x, "y": case["at"]["y"] - probe.y}
        send(engine, {"type": "change", "scene": "s", "kind": "token", "doc": doc})
        light = measure(engine, **{"from": "orc"})["light"]
        assert (light["source"], light["darkness"]) == (case["expect"]["source"], case["expect"]["darkness"]), case
    assert engines


def test_each_shipped_twodsix_weapon_gives_a_result_or_a_warning(shared):
    stuck = 0
    for entry in read_json(shared / "cases" / "twodsix-weapon-ranges.json"):
        for kind, count in entry["weaponTypes"].items():
            for method in ("singleBand", "doubleBand", "CE_Bands", "CT_Bands", "CU_Bands"):
                target = rate("twodsix", 9, weapon=entry | {"weaponType": kind}, options={"method": method})
                skipped = entry["rangeBand"] == "none" if "_" in method else entry["range"] == ""
                assert target["band"] or target["warnings"] or skipped, entry
                stuck += count * (method == "doubleBand" and "zeroRange" in target["warnings"])
    assert stuck >= 177


def test_dsa5_range_texts(shared):
    texts = read_json(shared / "cases" / "dsa5-range-texts.json")
    for entry in texts["weaponReach"]:
        for band, after in (("short", "medium"), ("medium", "long"), ("long", "extreme")):
            bands = [rate("dsa5", entry[band] + more, weapon={"reach": entry["text"]})["band"] for more in (0, 0.01)]
            assert bands == [band, after], entry
    for entry in texts["meleeReach"]:
        target = rate("dsa5", 1, weapon={"kind": "melee", "reach": entry["text"]})
        assert (target["band"], target["warnings"]) == ("melee", [])
    for entry in texts["spellRange"]:
        limit = entry.get("steps") or 6 * entry.get("stepsPerLevel", 0) or 7 * entry.get("stepsPerPoint", 0)
        limit = {"touch": 1.99, "sight": 1e6, "unlimited": 1e6}.get(entry["kind"], limit)
        spell = {"weapon": {"kind": "spell", "reach": entry["text"]}, "actor": {"skillRating": 7}}
        within, beyond = rate("dsa5", limit, **spell), rate("dsa5", limit + 0.01, **spell)
        assert (within["possible"], within["warnings"]) == (True, []), entry
        assert within["modifiers"][0]["reason"]["spell"] == entry["kind"]
        assert beyond["possible"] == (entry["kind"] in ("sight", "unlimited")), entry


@pytest.mark.parametrize("name", SHARED_SCENES)
def test_a_real_scene_opens_answers_and_survives_the_log(shared, name):
    data = read_json(shared / "scenes" / f"{name}.json") | {"_id": "s"}
    x, y = (data["lights"] or data["tokens"])[0]["x"], (data["lights"] or data["tokens"])[0]["y"]
    data["tokens"] += [{"_id": "ann", "x": x - 700, "y": y - 300}, {"_id": "orc", "x": x, "y": y}]
    engine = loaded(data)
    logged = engine.geometry_of("s").scene.message()
    again = Engine()
    assert send(again, logged) is None
    assert again.geometry_of("s").scene.message() == logged
    assert len(logged["scene"]["walls"]) == len(data["walls"])
    for ruleset in ("twodsix", "dsa5", "d20"):
        target = measure(engine, ruleset=ruleset, options={"cover": True})
        assert target["distance"] > 0
        assert target == measure(again, ruleset=ruleset, options={"cover": True})


@pytest.mark.parametrize("name", ["reports", "reports-sight"])
def test_reports_against_similar_tools(shared, name):
    cases = read_lines(shared / "cases" / f"{name}.jsonl")
    assert cases
    for case in cases:
        target = measure(case["scene"], case["diagonals"], **case["request"])
        found = {path: reduce(getitem, path.split("."), target) for path in case["expect"]}
        assert found == pytest.approx(case["expect"], abs=0.01), case["what"]


def test_areas(shared):
    cases = read_lines(shared / "cases" / "areas.jsonl")
    assert len(cases) >= 50
    for case in cases:
        reply = send(loaded(case["scene"]), {"type": "area", "id": 1, "scene": "s"} | case["request"])
        got = {"caught": {one["token"]: one["cover"]["level"] for one in reply["caught"]}, "cells": len(reply["cells"])}
        assert {key: got[key] for key in case["expect"]} == case["expect"], case["what"]
