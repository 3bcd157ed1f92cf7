"""Building on a map, and the scene that is saved of it."""

import copy
import re

import pytest

from bridge.errors import Refusal
from bridge.scene.documents import KINDS
from tests.common import SHARED_SCENES, lamp, read_json, rectangle, scene, tall, token, wall
from tests.sandbox.page import GROUND, Page, totals

DUEL = (token("ann", disposition=1), token("orc", 6))


def build(page, tool, start, end=None, floor=GROUND):
    return page("build", tool=tool, start=start, end=end or start, floor=floor)


def held(state):
    return {key: state["picked"][key] for key in ("kind", "id")}


def walls_of(page):
    return [(one["c"], one.get("door", 0)) for one in page.saved()["walls"]]


@pytest.mark.parametrize(
    ("tool", "start", "end", "darkness", "with_it"),
    [
        ("lamp", (640, 60), None, 1, "0"),
        ("wall", (410, -190), (395, 290), 0, "-4, not possible"),
        ("door", (410, -10), (395, 110), 0, "-4, not possible"),
        ("cover", (610, -10), (595, 110), 0, "-1"),
        ("smoke", (350, 50), None, 0, "-2"),
    ],
)
def test_each_thing_is_added_moved_and_removed_with_undo(tool, start, end, darkness, with_it):
    page = Page.on(scene(*DUEL, darkness=darkness))
    without = totals(page("show"))
    thing = held(added := build(page, tool, start, end))
    away = page("moveThing", **thing, x=3000, y=2000, floor=GROUND)
    assert (totals(added), totals(away), without != [with_it]) == ([with_it], without, True)
    assert totals(page("undo")) == [with_it]
    assert (totals(gone := page("removeThing", **thing)), gone["picked"]) == (without, None)
    assert [totals(page("undo")) for _ in range(2)] == [[with_it], without]


def test_a_wall_joins_the_one_beside_it_and_a_door_is_set_into_it():
    page = Page.on(scene(*DUEL, walls=[wall("long", 403, -300, 403, 500, sound=0)], darkness=0))
    build(page, "wall", (410, 490), (890, 510))
    door = held(build(page, "door", (398, 55)))
    assert sorted(walls_of(page)) == [
        ([403, -300, 403, 0], 0),
        ([403, 0, 403, 100], 1),
        ([403, 100, 403, 500], 0),
        ([403, 500, 900, 500], 0),
    ]
    assert (totals(page("switchThing", **door)), page("findings")["findings"][0]["places"]) == (["0"], [])
    page("undo")
    page("undo")
    assert walls_of(page)[0] == ([403, -300, 403, 500], 0)


def test_a_click_takes_the_nearest_thing_of_the_shown_floor():
    walls = [wall("below", 0, 200, 500, 200, flags=tall(0, 3)), wall("above", 0, 205, 500, 205, flags=tall(3, 6))]
    fog = {"_id": "fog", "shapes": [rectangle(0, 0, 900, 900)], "flags": {"dps-bridge": {"obscures": "light"}}}
    page, upstairs = Page.on(scene(walls=walls, regions=[fog])), {"feet": 3, "middle": 3.5, "level": ""}
    clicks = [(GROUND, 206), (upstairs, 199), (GROUND, 600), (GROUND, 1600)]
    picked = [page("pick", x=100, y=y, reach=10, floor=floor)["picked"] for floor, y in clicks]
    assert [one and one["id"] for one in picked] == ["below", "above", "fog", None]
    assert page("show")["canUndo"] is False
    with pytest.raises(Refusal, match="has no wall 'gone'"):
        page("removeThing", kind="wall", id="gone")


@pytest.mark.parametrize("has_levels", [True, False])
@pytest.mark.parametrize("built_on", [0, 1])
def test_what_is_built_belongs_to_the_shown_floor(has_levels, built_on):
    levels = [{"_id": name, "elevation": {"bottom": at, "top": at + 3}} for name, at in (("a", 0), ("b", 3))]
    walls = [wall(f"w{at}", 0, 0, 0, 100, flags=tall(at, at + 3)) for at in (0, 3)]
    page = Page.on(scene(levels=levels, _stats={"coreVersion": "14"}) if has_levels else scene(walls=walls))
    floors = page("show")["frame"]["map"]["floors"]
    for tool in ("lamp", "door", "smoke"):
        build(page, tool, (500, 500), floor=floors[built_on])
    shown = [page("floor", **floor) for floor in floors]
    counts = [[len(one["doors"]), len(one["picture"]["lamps"]), len(one["picture"]["regions"])] for one in shown]
    assert (counts[built_on], counts[1 - built_on]) == ([1, 1, 1], [0, 0, 0])


def test_findings_follow_the_edits():
    page = Page.on(scene(walls=[wall("a", 0, 0, 100, 0), wall("b", 104, 0, 200, 0), wall("dot", 7, 700, 7, 700)]))
    assert [[(at["x"], at["y"]) for at in one["places"]] for one in page("findings")["findings"]] == [
        [(100, 0)],
        [(7, 700)],
    ]
    page("pullThing", kind="wall", id="a", end=1, x=101, y=2, floor=GROUND)
    page("removeThing", kind="wall", id="dot")
    assert page("findings")["findings"] == []


def without_the_setup(saved):
    own = saved["flags"]["dps-bridge"]
    assert own.pop("sandbox")["setup"]
    return saved | {"flags": {name: flags for name, flags in saved["flags"].items() if own or name != "dps-bridge"}}


def test_a_saved_scene_differs_from_the_opened_one_by_the_edits_alone():
    data = scene(
        token("ann", actorId="a1", light={"dim": 8, "angle": 50, "color": "#f80"}, flags={"other": {"x": 1}}),
        {"name": "No id", "x": 300, "y": 0},
        walls=[wall("w", 0, 500, 100, 500, sound=10, flags={"wall-height": {"top": None}, "other": 1})],
        lights=[lamp("l", 50, 50, 2, 4, {"animation": {"type": "torch"}}), lamp("gone", 0, 0)],
        templates=[{"_id": "plain"}, {"_id": "fog", "distance": 2, "flags": {"dps-bridge": {"obscures": "heavy"}}}],
        notes=[{"text": "Here be \ud83d dragons"}],
        flags={"dps-bridge": {"off": True}},
    )
    del data["_id"]
    expected = copy.deepcopy(opened := copy.deepcopy(data))
    page = Page.on(data)
    page("changeToken", token="ann", torch=False)
    page("moveToken", token="token#1", x=550, y=50)
    page("changeThing", kind="wall", id="w", cover="half")
    page("changeThing", kind="light", id="l", dim=9)
    page("removeThing", kind="light", id="gone")
    page("stepThing", kind="template", id="fog", right=1)
    page("setEnvironment", darkness=0.5)
    expected["tokens"][0]["light"]["dim"], expected["tokens"][1]["x"] = 0, 500
    expected["walls"][0]["flags"]["dps-bridge"] = {"cover": "half"}
    expected["lights"] = [lamp("l", 50, 50, 2, 9, {"animation": {"type": "torch"}})]
    expected["templates"][1]["x"], expected["environment"]["darknessLevel"] = 50, 0.5
    assert (without_the_setup(page.saved()), data) == (expected, opened)


def test_new_documents_have_ids_that_foundry_takes():
    page = Page.on(scene())
    page("addToken", side="foe", x=0, y=0)
    for tool in ("lamp", "wall", "smoke"):
        build(page, tool, (500, 500))
    ids = [doc["_id"] for kind in KINDS for doc in page.saved().get(f"{kind}s", ())]
    assert [bool(re.fullmatch("[A-Za-z0-9]{16}", one)) for one in ids] == [True] * 4


def test_a_scene_of_foundry_9_keeps_its_form():
    gloom = {"bright": 5, "dim": 10, "luminosity": -0.5}
    page = Page.on({"grid": 100, "darkness": 0.2, "globalLight": False, "tokens": [token("ann", light=gloom)]})
    page("setEnvironment", darkness=0.7, globalLight=True, threshold=0.8)
    page("changeToken", token="ann", torch=True)
    saved = page.saved()
    assert [saved.get(key) for key in ("darkness", "globalLight", "globalLightThreshold", "environment")] == [
        0.7,
        True,
        0.8,
        None,
    ]
    assert Page.on(saved)("show")["tokens"][0]["torch"] is True


@pytest.mark.parametrize("name", [name for name in SHARED_SCENES if re.search("t2k|ship|hilltop|attic|manor", name)])
def test_a_real_scene_is_saved_whole(shared, name):
    page, data = Page.on(read_json(shared / "scenes" / f"{name}.json")), read_json(shared / "scenes" / f"{name}.json")
    build(page, "lamp", (500, 500))
    saved = without_the_setup(page.saved())
    assert (saved["lights"].pop()["_id"], saved) == ("light00000000001", data)


def test_a_wall_of_no_length_is_taken_before_the_wall_under_it_and_all_go_in_one_step():
    walls = [wall("a", 0, 0, 900, 0), wall("dot", 300, 0, 300, 0), wall("speck", 7, 700, 7, 700)]
    page = Page.on(scene(walls=walls))
    assert [page("pick", x=x, y=1, reach=8, floor=GROUND)["picked"]["id"] for x in (302, 320)] == ["dot", "a"]
    assert page("removeWallsOfNoLength")["hints"][0].startswith("Removed: 2 walls of no length.")
    assert page.saved()["walls"] == walls[:1]
    page("undo")
    assert page.saved()["walls"] == walls


def test_the_pieces_of_a_wall_and_its_doors_keep_all_that_it_had():
    whole = wall("w", 400, 900, 400, 0, sound=0, sight=10, dir=1, flags=tall(0, 3) | {"other": {"y": 1}})
    page = Page.on(scene(walls=[whole]))
    build(page, "door", (400, 600), (400, 700))
    build(page, "door", (400, 250))
    page("removeThing", kind="wall", id="wall000000000001")
    build(page, "wall", (800, 0), (900, 0))  # it gets that id
    assert "sound" not in page.saved()["walls"][1]
    page("undo")
    page("undo")
    pieces = sorted(page.saved()["walls"], key=lambda one: -one["c"][1])
    assert [(one.pop("c")[1::2], one.pop("door", 0)) for one in pieces] == [
        ([900, 700], 0),
        ([700, 600], 1),
        ([600, 300], 0),
        ([300, 200], 1),
        ([200, 0], 0),
    ]
    assert len({one.pop("_id") for one in pieces}) == 5
    assert pieces == [{key: value for key, value in whole.items() if key not in ("_id", "c", "door")}] * 5


@pytest.mark.parametrize(
    ("kind", "fields", "there", "back"),
    [
        ("wall", {"door": 1, "ds": 2}, {}, {}),
        ("wall", {"door": 2, "ds": 2}, {"isDoor": False}, {"isDoor": True}),
        ("wall", {"light": 0, "sight": 30, "threshold": {"sight": 2}}, {"isOpaque": False}, {"isOpaque": True}),
        ("wall", {}, {"cover": "half"}, {"cover": "none"}),
        ("light", {"config": {"dim": 4, "darkness": {"min": 0.9}}}, {}, {}),
        ("light", {"config": {"dim": 4, "darkness": {"min": 0.9}}, "hidden": True}, {"isOn": True}, {"isOn": False}),
    ],
)
def test_switching_twice_gives_back_what_the_file_had(kind, fields, there, back):
    thing = (wall("it", 0, 0, 100, 0) if kind == "wall" else lamp("it", 0, 0)) | fields
    page, saved = Page.on(scene(darkness=0.6, **{f"{kind}s": [thing]})), []
    for change in (there, back):
        page("changeThing" if change else "switchThing", kind=kind, id="it", **change)
        saved += page.saved()[f"{kind}s"]
    assert (saved[0] != thing, saved[1]) == (True, thing)


def test_a_cancelled_drag_takes_back_nothing_but_itself():
    page = Page.on(scene(*DUEL))
    before = page("changeToken", token="orc", moved=3)
    assert page("cancel", gesture="never moved") == before
    page("moveToken", token="orc", x=950, y=50, gesture="drag", isSettled=False)
    assert page("cancel", gesture="drag") == before


def test_a_length_that_cannot_be_is_refused_in_plain_words():
    with pytest.raises(Refusal, match=r"^moved: should be at least 0, not -5$"):
        Page.on(scene(*DUEL))("changeToken", token="orc", moved=-5)
