"""Areas in `replay`, in a cut, and in the viewer's frames."""

import json
import re

import pytest
import shapely

from bridge.cli.view import logs_viewed
from bridge.replay.compare import differences
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection
from tests.common import SCENES, attack, floor, read_json, read_lines, rectangle, scene, token, wall, write_log
from tests.running import run

GRENADE = SCENES / "grenade.jsonl"
LOW_WALL = wall("low", 1200, -100, 1200, 200, flags={"dps-bridge": {"cover": "half"}})
YARD = scene(
    token("ann", disposition=1),
    token("bo", 8, disposition=1),
    token("goblin", 12),
    token("ogre", 10, 3),
    token("spy", 10, -2, hidden=True),
    walls=[LOW_WALL, wall("high", 500, 200, 1500, 200)],
    darkness=0,
)


def blast(shape="sphere", size=4, area=(("x", 1050), ("y", 50)), **more):
    asked = {"shape": shape, "size": size, **dict(area)}
    return {"type": "area", "id": 1, "scene": "s", "from": "ann", "ruleset": "dnd5e", "area": asked, **more}


def frames_of(log, what_if=None):
    """The viewer's frames, with the pool's pieces in their places."""
    data = json.loads(json.dumps(logs_viewed([log], Selection(), what_if or WhatIf())[0].data()))

    def resolved(value):
        if isinstance(value, dict):
            return resolved(data["pool"][value["$"]]) if "$" in value else {k: resolved(v) for k, v in value.items()}
        return list(map(resolved, value)) if isinstance(value, list) else value

    return resolved(data["frames"])


def figure(path):
    rings = [[tuple(map(float, point.split(","))) for point in ring[1:].split()] for ring in path.split("Z")[:-1]]
    return shapely.build_area(shapely.MultiLineString(rings))


def test_an_area_is_told_in_plain_words(tmp_path):
    done = run("replay", write_log(tmp_path, YARD, blast(weaponName="Fire\x1b[2Jball")))
    assert done.returncode == 0
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[2:]] == [
        "1 20:00:00 Ann sphere, 4 m 10 m 2 foes, 1 friend",
        "area a sphere of 4 m radius, 10 m east of Ann",
        "FRIEND Bo: friend, 2 m from the origin, no cover",
        "caught Goblin: save +2; foe, 2 m from the origin, half cover by the wall 1.5 m east of the origin",
        "caught Spy (hidden): foe, 2 m from the origin, no cover",
        "spared Ogre: behind the wall 1.5 m south of the origin",
        r"D&D 5e: area attack with Fire\x1b[2Jball",
        "1 attack in 1 message: no differences.",
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (blast("cone", 3, {"direction": 90}), "a cone of 3 m and 53°, at the place of Ann, pointing south (90°)"),
        (blast("line", 9, {"toward": "bo"}), "a line of 9 m by 1 m, at the place of Ann, pointing at Bo"),
        (blast("emanation", 2, {}), "an emanation of 2 m, around Ann"),
        (blast("sphere", 1, {"x": 50, "y": 50}), "Ann: the caster, 0 m from the origin"),
        (blast(area={"x": 1050, "y": 50, "spreads": True}), "south of the origin, and no way round is short enough"),
        (blast(**{"from": None}), "(no caster)"),
        (blast("sphere", 1, {}, aim={"range": 1}), "no place to aim"),
        (blast("sphere", 1, {}, aim={"range": 30}), "aim 1      1 foe: "),
        (blast(size=5000), "refused: area.size: an area gets 100 cells from its origin at most"),
        (blast("blob"), "refused: area.shape: should be one of sphere"),
        (blast() | {"area": 7}, "refused: area: should have named entries"),
        (blast("cone", 3, {"toward": "spy"}, audience="player"), "refused: Spy is hidden"),
    ],
)
def test_every_kind_of_area_has_words_and_a_frame(tmp_path, message, expected):
    log = write_log(tmp_path, YARD, message)
    assert expected in run("replay", log).stdout
    (frame,), (entry,) = frames_of(log), json.loads(run("replay", log, "--json").stdout)["attacks"]
    assert ("area" in frame, entry["error"] is None) == (not expected.startswith("refused"),) * 2


def test_a_floor_is_named_where_it_spares_someone(tmp_path):
    deck = floor("deck", [rectangle(0, 0, 2000, 500)], 2) | {"name": "Gallery"}
    deck["behaviors"][0]["system"]["move"] = True
    data = scene(token("ann"), token("orc", 10, elevation=2), regions=[deck])
    assert "Orc: behind floor Gallery" in run("replay", write_log(tmp_path, data, blast())).stdout


def test_the_demo_has_rings_a_throw_and_its_roll():
    done = run("demo", "grenade")
    assert (done.returncode, "Raider: 5D6; foe" in done.stdout, "Gunner: 1D6; foe" in done.stdout) == (0, True, True)
    assert "throw      12.75 m: -2\n      range  -2  long, 10 to 40 m" in done.stdout
    assert "(range 10/40)\n      rolled: -2\n" in done.stdout
    shot, thrown, *_ = json.loads(run("demo", "grenade", "--json").stdout)["attacks"]
    assert (shot["area"], thrown["targets"], thrown["area"]["throw"]["total"]) == (None, [], -2)
    assert thrown["area"]["origin"] == {"x": 1400, "y": 1200, "elevation": 0, "direction": 0}
    assert [(one["name"], one["why"]) for one in thrown["area"]["spared"]] == [("Captain", "wall")]


@pytest.mark.parametrize(("name", "numbers"), [("Tove", [2]), ("captain", [2, 3, 4]), ("Mechanic", [])])
def test_a_token_finds_the_areas_that_it_was_in(name, numbers):
    found = json.loads(run("replay", GRENADE, "--token", name, "--json").stdout)
    assert [entry["number"] for entry in found["attacks"]] == numbers


def test_a_what_if_names_who_would_be_caught(tmp_path):
    log = write_log(tmp_path, YARD, blast(size=1.8))
    done = run("replay", log, "--option", "inArea=touch", "--token", "Goblin")
    assert (done.returncode, "DIFFERS  Goblin is now caught" in done.stdout) == (1, True)
    assert re.search(r"DIFFERS  cells: 0 no longer filled, \d+ newly filled", done.stdout)
    (frame,) = frames_of(log, WhatIf(fields={"options": {"inArea": "touch"}}))
    assert (frame["loggedTotals"], frame["area"]["tally"]) == (["nobody"], "2 foes, 1 friend")
    done = run("replay", write_log(tmp_path, YARD, blast()), "--ruleset", "twodsix")
    assert "DIFFERS  Goblin's save bonus: logged 2, now none" in done.stdout


def test_a_what_if_has_the_logged_throw_beside_the_new_one():
    frame = frames_of(GRENADE, WhatIf(fields={"weapon": {"range": "20/40"}}))[1]
    (throw,) = frame["targets"]
    assert (frame["loggedTotals"], throw["logged"], throw["total"]) == (["3 foes, 1 friend", "-2"], "-2", "0")


def test_the_order_of_cells_is_no_difference():
    logged = {"cells": [[50, 50], [150, 50]]}
    assert list(differences(logged, {"cells": [(150.0, 50.0), (50.0, 50.0)]})) == []
    assert list(differences(logged, {"cells": [(50, 50), (50, 150)]})) == [
        {"field": "cells", "logged": [[150, 50]], "now": [(50, 150)]}
    ]


@pytest.mark.parametrize("number", [2, 3, 5])
def test_a_cut_of_the_demo_gives_the_same_answer_without_names(tmp_path, number):
    out, data = tmp_path / "cut.jsonl", read_json(SCENES / "grenade.json")
    assert run("replay", GRENADE, "--attack", number, "--cut", out).returncode == 0
    done = run("replay", out)
    assert (done.returncode, "3D6" in done.stdout) == (0, number != 5)
    docs = [data, *data["tokens"], *data["walls"], *data["lights"]]
    secrets = ["Frag grenade", *(text for doc in docs for text in (doc["_id"], doc.get("name")) if text)]
    assert [text for text in secrets if f'"{text}"' in out.read_text()] == []
    assert len(read_lines(out)[1]["state"]["scenes"][0]["scene"]["tokens"]) < len(data["tokens"])


def test_a_cut_keeps_no_text_that_the_engine_does_not_read(tmp_path):
    message = blast("line", 14, {"toward": "goblin", "label": "Ann's secret"}, weaponName="Ann's secret")
    out = tmp_path / "cut.jsonl"
    run("replay", write_log(tmp_path, YARD, message), "--attack", 1, "--cut", out)
    assert read_lines(out)[2]["in"]["area"] == {"shape": "line", "size": 14, "toward": "token3"}
    assert ("secret" in out.read_text(), run("replay", out).returncode) == (False, 0)


@pytest.mark.parametrize("grid", [0, 1, 2, 4])
@pytest.mark.parametrize(
    "message",
    [
        blast("sphere"),
        blast("cylinder"),
        blast("cone", area={"direction": 200}),
        blast("cone", area={"direction": 20, "flat": True, "angle": 90}),
        blast("line", area={"direction": 45, "width": 2}),
        blast("cube", area={"x": 100, "y": 0, "direction": 270}),
        blast("emanation", area={}),
    ],
    ids=lambda message: message["area"]["shape"],
)
def test_the_outline_holds_the_cells_that_the_engine_fills(tmp_path, grid, message):
    log = write_log(tmp_path, scene(token("ann"), grid={"type": grid}), message)
    drawn, centres = frames_of(log)[0]["map"]["area"], shapely.points(read_lines(log)[2]["out"]["cells"])
    outline, cells = figure(drawn["outline"]), figure(drawn["cells"])
    assert shapely.contains(cells, centres).all() and shapely.dwithin(outline, centres, 15).all()
    assert cells.area == pytest.approx(len(centres) * (8660 if grid > 1 else 10_000), rel=0.02)
    assert outline.area == pytest.approx(cells.area, rel=0.35)


def test_smoke_comes_and_goes_and_stops_at_a_wall(tmp_path):
    fog = {"_id": "fog", "x": 1000, "y": 0, "distance": 4, "flags": {"dps-bridge": {"obscures": "heavy"}}}
    change = {"type": "change", "scene": "s", "kind": "template"}
    changes = [{"doc": fog}, {"doc": fog | {"x": 900}}, {"delete": "fog"}]
    shot = attack(to=["goblin"])
    frames = frames_of(write_log(tmp_path, YARD, shot, *(one for made in changes for one in (change | made, shot))))
    assert [frame["changes"] for frame in frames[1:]] == [
        ["heavy smoke 9.5 m east of Ann appeared"],
        ["heavy smoke 8.5 m east of Ann moved 1 m"],
        ["heavy smoke 8.5 m east of Ann is gone"],
    ]
    (smoke,), gone = (frames[place]["map"]["floors"][0]["picture"]["regions"] for place in (1, 3))
    filled = figure(smoke["layers"][0][0])
    assert (smoke["kinds"], gone) == (["heavy-smoke"], [])
    assert [filled.contains(shapely.Point(1000, y)) for y in (150, 250)] == [True, False]
