"""Files that releases wrote, which every later one opens as they are. Without a commit's name, that is bd7e0c4."""

import io
from pathlib import Path

from bridge.engine import Engine, HouseRules
from bridge.replay.player import WhatIf, replay
from bridge.rules.folder import RuleFolder
from tests.common import attack, read_lines, scene, token

FOLDER = Path(__file__).parent
LOG = FOLDER / "log-version-1.jsonl"


def steps(what_if=None, log=LOG):
    warnings = []
    found = list(replay(io.BytesIO(log.read_bytes()), warnings.append, what_if))
    assert warnings == []
    return found


def test_the_log_replays_whole_with_no_difference():
    found = steps()
    assert len(found) == sum("in" in line for line in read_lines(LOG)) == 20
    assert [step.differences for step in found if step.differences] == []


def test_the_browsers_log_replays_whole_with_no_difference():
    found = steps(log=FOLDER / "browser-log-dc88a01.jsonl")
    assert [(step.logged["id"], step.number) for step in found if step.number] == [(4, 1), (5, 2), (7, 3), (8, 4)]
    assert (len(found), [step.differences for step in found if step.differences]) == (11, [])


def test_a_log_with_a_corrected_result_opens_whole_and_differs_only_there():
    found = steps(log=FOLDER / "d20-creature-cover.jsonl")
    assert len(found) == 5
    assert [difference for step in found for difference in step.differences] == [
        {"field": "targets.1.cover.level", "logged": "none", "now": "half"},
        {"field": "targets.1.cover.share", "logged": 0, "now": 0.5},
    ]


def test_the_house_rule_files_give_the_logged_answers():
    folder = RuleFolder(FOLDER / "rules")
    assert (sorted(folder.rulesets), folder.problems) == (["frontier", "harsh", "scouts", "steps"], ())
    assert [step.differences for step in steps(WhatIf(rules=folder.rulesets)) if step.differences] == []


def test_a_program_written_against_the_released_engine():
    engine = Engine(house=HouseRules())
    assert engine.ask(message={"type": "scene", "scene": scene(token("ann"), token("orc", 5))}) == {}
    exchange = engine.handle(message=attack(audience="player"))
    assert exchange.message == attack(audience="player")
    assert exchange.reply == exchange.told
    assert exchange.full["targets"][0]["distance"] == exchange.told["targets"][0]["distance"] == 5
    assert engine.receive(frame=b"{").reply["code"] == "invalid"
    assert engine.world("s") is engine.worlds["s"]
    assert [message["scene"]["_id"] for message in engine.state()["scenes"]] == ["s"]
