"""What the log says was rolled, in `replay` and on the viewer's page."""

import json

import pytest

from bridge.cli.view import logs_viewed
from bridge.engine import Engine
from bridge.replay.player import WhatIf
from bridge.replay.selection import Selection
from tests.common import attack, scene, token, write_log
from tests.running import run

MAP = scene(token("ann"), token("orc", 30), token("elf", 5), darkness=0)
PISTOL = {"ruleset": "twodsix", "weapon": {"range": "10/50"}, "options": {"method": "doubleBand"}}
TYPED = {"kind": "range", "value": -1, "source": "user", "overruled": {"value": -2}}
RUNNING = {"kind": "key4", "label": "Running", "value": -1, "source": "system"}


def asked(roll_id, target="orc", **more):
    return attack(to=[target], rollId=roll_id, **PISTOL, **more)


def rolled(roll_id, *parts, target="orc", shot=(), **more):
    shots = [{"token": target, "total": sum(part["value"] for part in parts), "parts": parts, **dict(shot)}]
    return {"type": "roll", "rollId": roll_id, "scene": "s", "from": "ann", "shots": shots, **more}


@pytest.fixture
def log(tmp_path):
    """Two dialogs are open at once. The first is asked about again, and the second is a burst."""
    advantage = {"rollType": "Advantage", "overruledRollType": "Normal"}
    return write_log(
        tmp_path,
        MAP,
        asked("a", "elf"),
        asked("b", "elf"),
        asked("a"),
        rolled("a", TYPED, RUNNING, shot=advantage),
        rolled("b", target="elf"),
        rolled("b", target="elf"),
    )


def numbers_in(text):
    return [line.split()[0] for line in text.splitlines() if line[:1].isdigit() and "message" not in line]


def test_the_text_lists_a_roll_once_by_its_last_request_and_says_what_was_overruled(log):
    text = run("replay", log).stdout
    assert numbers_in(text) == ["2", "3"]
    assert text.count("rolled at Elf: 0") == 2
    assert (
        "rolled at Orc: -2, advantage; from the game system: Running -1; "
        "overruled: range -1 in place of -2, advantage in place of normal"
    ) in text
    assert text.index("rolled at Elf") < text.index("30 m") < text.index("rolled at Orc")
    assert text.splitlines()[-1] == "2 attacks in 6 messages: no differences."


def test_json_and_the_numbers_of_attacks_still_count_each_request(log):
    found = json.loads(run("replay", log, "--json").stdout)
    assert [(one["number"], one["rollId"]) for one in found["attacks"]] == [(1, "a"), (2, "b"), (3, "a")]
    assert [one["rollId"] for one in found["rolls"]] == ["a", "b", "b"]
    assert found["rolls"][0]["shots"][0]["parts"][0]["overruled"]["value"] == -2
    assert numbers_in(run("replay", log, "--attack", "1-3").stdout) == ["1", "2", "3"]


def test_a_selection_shows_the_rolls_of_its_own_requests_alone(log):
    assert "rolled" not in run("replay", log, "--attack", "1").stdout  # a later request was the one that was rolled
    text = run("replay", log, "--token", "orc").stdout
    assert ("rolled at Orc" in text, "rolled at Elf" in text) == (True, False)


def test_a_request_whose_answer_differs_is_listed_though_a_later_one_replaces_it(tmp_path):
    log = write_log(tmp_path, MAP, asked("a"), asked("a", "elf"))
    done = run("replay", log, "--weapon", "range=40/50")
    assert (numbers_in(done.stdout), done.returncode) == (["1", "2"], 1)


def test_a_roll_without_an_answer_says_so(tmp_path):
    log = write_log(tmp_path, MAP, rolled("a", unanswered="slow", weaponName="Pistol\x1b[2J"))
    text = run("replay", log).stdout
    assert "by Ann with Pistol\\x1b[2J" in text
    assert "rolled at Orc: 0; without the engine's modifiers (slow to answer)" in text


def test_the_viewer_has_each_shot_beside_the_last_request(log):
    frames = logs_viewed([log], Selection(), WhatIf())[0].frames
    totals = [[shot["total"] for shot in frame.get("rolled", ())] for frame in frames]
    assert totals == [[], ["0", "0"], ["-2, advantage"]]


def test_a_faulty_roll_is_refused_and_does_not_stop_a_replay(tmp_path):
    faulty = rolled("a", TYPED | {"source": "luck"}, id=1)
    assert "source" in Engine().handle(faulty).full["message"]
    done = run("replay", write_log(tmp_path, MAP, asked("a"), faulty))
    assert (done.returncode, "rolled" in done.stdout) == (0, False)


def test_a_log_whose_older_parts_were_dropped_says_so(log):
    log.write_text(log.read_text().replace("}\n", ',"olderDropped":true}\n', 1))
    done = run("replay", log)
    assert (done.returncode, "dropped older parts" in done.stderr) == (0, True)
    assert "dropped older parts" in logs_viewed([log], Selection(), WhatIf())[0].notices[0]


def test_a_cancelled_dialog_is_marked_where_the_log_records_rolls(tmp_path):
    log = write_log(tmp_path, MAP, asked("a"), asked("b"), rolled("b", unanswered="outdated"))
    text = run("replay", log).stdout
    assert text.count("not rolled") == 1
    assert text.index("not rolled") < text.index("rolled at Orc: 0; with the values from before the last change")
    frames = logs_viewed([log], Selection(), WhatIf())[0].data()["frames"]
    assert ["wasNotRolled" in frame for frame in frames] == [True, False]
    assert "not rolled" not in run("replay", write_log(tmp_path, MAP, asked("a"), name="old.jsonl")).stdout


def test_a_part_that_was_unticked_is_left_out(tmp_path):
    unticked = {"kind": "attackerPoisoned", "value": 0, "source": "user"}
    log = write_log(
        tmp_path, MAP, asked("a"), rolled("a", unticked | {"overruled": {"value": 0, "effect": "disadvantage"}})
    )
    assert "overruled: attacker poisoned left out (was disadvantage)" in run("replay", log).stdout


@pytest.mark.parametrize(("arms", "count"), [({}, 0), (PISTOL, 1)])
def test_only_an_area_that_is_thrown_can_lack_its_roll(tmp_path, arms, count):
    blast = {"type": "area", "scene": "s", "from": "ann", "area": {"shape": "sphere", "size": 3, "x": 550, "y": 50}}
    log = write_log(tmp_path, MAP, blast | arms | {"rollId": "t"}, asked("a"), rolled("a", TYPED))
    assert run("replay", log).stdout.count("not rolled") == count
