"""Opening files on the sandbox's page, saving fights, and the demo."""

import json

import pytest

from bridge.cli import sandbox as command
from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.replay.selection import Selection
from bridge.sandbox.openings import Opener
from bridge.sandbox.suggestions import SUGGESTIONS
from bridge.viewer.backgrounds import Backgrounds
from tests.common import attack, scene, token, write_log
from tests.replay.test_backgrounds import pictures, viewed
from tests.running import run
from tests.sandbox.page import KEY, Page, totals
from tests.sandbox.test_random_edits import HOUSE
from tests.scene.test_packs import PICTURE, SEVERAL, UNIVERSAL, png

OPENER = Opener({}, Backgrounds())
SEVEN = scene(*(token(f"t{n}", 2 * n) for n in range(7)), grid={"distance": 5, "units": "ft"})


def weapons(state):
    return [one["weaponName"] for one in state["tokens"]]


def picture_of(page, state):
    return page.session.image(state["frame"]["map"]["floors"][0]["background"]["image"]).content


def test_the_command_opens_a_saved_log_as_it_was_left_with_each_weapon_and_its_house_rules(tmp_path):
    page = Page.on(SEVEN, HOUSE)
    assert page("show")["ruleset"] == "dnd5e"
    page("chooseWeapon", token="t0", name="Sword")
    page("chooseRuleset", name="gritty")
    (log := tmp_path / "fight.jsonl").write_bytes(page.session.log())
    again = Page(command._on_logs([log], Selection(), OPENER, KEY)[0])
    assert again.table() == page.table() == Page.on(page.saved()).table()
    assert weapons(again("chooseRuleset", name="dnd5e")) == ["Sword", *["Bow"] * 6]
    assert (weapons(taken_up := again("takeUp", number=2)), taken_up["canSaveScene"]) == (["Sword", *["Bow"] * 6], True)


def test_in_a_log_of_play_nobody_gets_another_tokens_weapon_or_number(tmp_path):
    data = scene(token("ann"), *(token(name, 3, row, name="Orc") for row, name in enumerate(("gone", "orc", "imp"))))
    death = {"type": "change", "scene": "s", "kind": "token", "delete": "gone"}
    swing = attack(ruleset="dnd5e", weapon={"kind": "melee"}, weaponName="Axe")
    state = Page.on_log(write_log(tmp_path, data, death, swing))("takeUp", number=1)
    assert (weapons(state), state["frame"]["title"]) == (["Axe", "Bow", "Bow"], "Ann → Orc #2")
    assert state["canSaveScene"] is False


def test_the_page_chooses_among_a_packs_scenes_and_undo_goes_back_to_the_fight_before():
    page = Page.on(SEVEN)
    before = page("chooseWeapon", token="t0", name="Sword")
    assert page.send("maps.db", SEVERAL["maps.db"].encode()) == {"scenes": ["Höhle", "Inn"]}
    assert page("open", scene="Inn")["frame"]["targets"][0]["distance"] == "7 m"
    assert page("undo") == before
    assert [step.differences for step in page.steps() if step.number] == [[]] * 3


def test_a_maps_own_picture_and_the_users_are_saved_with_the_fight(tmp_path):
    page = Page.on(SEVEN)
    state = page.send("../Old: Mill.dd2vtt", json.dumps(UNIVERSAL).encode())
    assert (picture_of(page, state), state["ruleset"], state["canSavePicture"]) == (PICTURE, "dnd5e", True)
    better = png(b"better")
    assert picture_of(page, page.send("better.webp", better, "usePicture")) == better
    (log := tmp_path / "fight.jsonl").write_bytes(page.session.log())
    again = Page.on(scene())
    assert picture_of(again, again.send("fight.jsonl", log.read_bytes())) == better
    assert pictures(viewed(log)) == [better]


@pytest.mark.parametrize(
    ("name", "content", "kind", "cause"),
    [
        ("inn.yml", b"walls: []", "open", "inn.yml: is YAML"),
        ("000005.ldb", b"\x00", "open", "LevelDB"),
        ("empty.json", b"", "open", "is not a Foundry scene"),
        ("bad.json", b'{"walls": [{"c": 1}]}', "open", "bad.json: scene.walls.0.c"),
        ("play.jsonl", b'{"format": "dps-bridge-log", "version": 1}\n', "open", "is a log of play"),
        ("torn.jsonl", b'{"format": "dps-bridge-log"}\n{"sandbox": {,}\n', "open", "saved fight is damaged"),
        ("notes.txt", b"text", "usePicture", "is no picture"),
        ("notes.png", b"text", "usePicture", "is no picture"),
        ("cut.png", PICTURE[:-12], "usePicture", "is damaged"),
        ("map.png", PICTURE, "open", "is a picture, not a scene"),
    ],
)
def test_a_file_that_cannot_be_used_leaves_the_fight_as_it_is(name, content, kind, cause):
    page = Page.on(SEVEN)
    before = page("show")
    with pytest.raises(Refusal, match=cause):
        page.send(name, content, kind)
    with pytest.raises(Refusal, match="limit of 512 MiB"):
        page("upload", name=name, size=limits.UPLOAD_BYTES + 1)
    assert page("show") == before


def test_a_scene_that_was_changed_in_foundry_since_it_was_saved_still_opens():
    page = Page.on(SEVEN)
    page("chooseWeapon", token="t6", name="Sword")
    saved = page.saved()
    state = Page.on(saved | {"tokens": saved["tokens"][4:]})("show")
    assert (state["attacker"], weapons(state)) == ("t4", ["Bow", "Bow", "Sword"])
    state = Page.on(saved | {"flags": {"dps-bridge": {"sandbox": {"setup": 5}}}})("show")
    assert (weapons(state), "are damaged" in state["hints"][0]) == (["Bow"] * 7, True)


def test_each_suggestion_of_the_demo_shows_what_it_says_after_any_other():
    page = Page(command._on_the_demo(OPENER, KEY))
    start = page("show")
    assert (totals(start), page("findings")["findings"], picture_of(page, start)[:4]) == (["0"], [], b"<svg")
    expected = {
        "Hide": ["unseen attacker advantage"],
        "Range": ["range disadvantage"],
        "Light": ["unseen target disadvantage"],
        "Cover": ["cover -2"],
        "Blast": "2 foes, 1 friend; Pip +2; Watchman behind a wall",
    }
    numbered = [(number, one.button) for number, one in enumerate(SUGGESTIONS)]
    for number, button in (*numbered, *reversed(numbered), *numbered[1::2]):
        frame = page("suggested", number=number)["frame"]
        lines = [line for target in frame["targets"] for line in target["lines"] if line["value"] not in ("", "0")]
        shown = frame["area"]["summary"] if "area" in frame else [f"{one['kind']} {one['value']}" for one in lines]
        assert shown == expected[button]
    assert (len(numbered), page.send("fight.jsonl", page.session.log())["suggestions"]) == (5, [])


def test_a_pack_with_a_bad_line_says_so_and_offers_its_other_scenes():
    page = Page.on(SEVEN)
    reply = page.send("maps.db", b'{"name": ]\n' + SEVERAL["maps.db"].encode())
    assert (reply["scenes"][-1], "is damaged" in reply["error"], "--scene" in reply["error"]) == ("Inn", True, False)
    assert page("open", scene="Inn")["frame"]["targets"][0]["distance"] == "7 m"


def test_measure_takes_the_saved_diagonal_rule_and_says_what_it_leaves(tmp_path):
    saved = Page.on(scene(token("ann"), token("orc", 3, 4))).saved()
    saved["flags"]["dps-bridge"]["sandbox"]["diagonals"] = 1
    (path := tmp_path / "fight.json").write_text(json.dumps(saved))
    runs = [run("measure", path, "--from=ann", "--to=orc", "--json", *more) for more in ([], ["--diagonals=0"])]
    assert [json.loads(done.stdout)["targets"][0]["distance"] for done in runs] == [pytest.approx(3 * 2**0.5 + 1), 4]
    assert "weapons and traits that the sandbox saved are not used" in runs[0].stderr
