"""What `replay`, `measure` and the viewer say of an attack."""

import json
import re

import pytest

from bridge.records.results import ConditionReason, Modifier
from bridge.replay import words
from tests.common import SCENES, attack, floor, lamp, rectangle, scene, shade, token, wall, write_log
from tests.running import run

ID = "9bO55XlpoHuZQ03{}".format


def told(tmp_path, data, **more):
    """What `replay` says, after checking that `measure` gives the same reasons."""
    (path := tmp_path / "scene.json").write_text(json.dumps(data))
    flags = [f"--{part}={json.dumps(more[part])}" for part in ("weapon", "actor", "options") if part in more]
    flags += [f"--ruleset={more['ruleset']}"] if "ruleset" in more else []
    measured = run("measure", path, "--from=ann", "--to=orc", *flags).stdout
    replayed = run("replay", write_log(tmp_path, data, attack(**more))).stdout
    reasons = re.findall(r"^      [a-z]+ .*", measured, re.MULTILINE)
    assert reasons and all(reason in replayed for reason in reasons)
    return replayed


def test_two_attacks_in_the_same_light_say_why_they_differ():
    first, second = (run("replay", SCENES / "camp.jsonl", "--attack", number).stdout for number in (1, 2))
    assert "-2  impaired view: darkness 0.9, brightly lit by lamp Campfire; that is level 1 of 4" in first
    assert " 0  clear view: darkness 0.9, brightly lit by lamp Campfire; with Darksight I, that is level 0" in second
    assert "DSA5: ranged attack (reach 10/50/80)" in first
    assert "the target is 12 Schritt above lamp Campfire, and so out of its reach" in first


LIT = {"lights": [lamp(ID(1), 650, 50, 2, 4)]}
SMOKE = {"_id": ID(2), "shapes": [rectangle(200, 0, 100, 100)], "flags": {"dps-bridge": {"obscures": "heavy"}}}


@pytest.mark.parametrize(
    ("orc", "documents", "more", "expected"),
    [
        ({}, LIT, {"ruleset": "dsa5"}, r"5 m +poor view +-4"),
        ({}, LIT, {"ruleset": "dsa5", "actor": {"sightModifier": 1}}, "with a sight modifier of \\+1, that is level 3"),
        ({}, {}, {"ruleset": "dsa5", "actor": {"darksight": 1}}, "no view: darkness 1; that is level 4"),
        ({"statuses": ["invisible"]}, LIT, {}, r"5 m +dark (?s:.*)1 m east of the target, but the target is invisible"),
        ({}, LIT | {"regions": [SMOKE]}, {}, r"heavy smoke \(an unnamed smoke region\)"),
        ({}, {"darkness": 0}, {"options": {"unlitIsDark": True}}, "dark: darkness 0, but unlit ground counts as dark"),
        ({}, {"lights": [lamp(ID(1), 550, 650, 2, 4)]}, {"ruleset": "d20", "actor": {"lowLightVision": True}},
         "dimly lit by the lamp 6 m south of the target thanks to low-light vision"),
        ({"elevation": -3}, LIT, {}, "is 3 m below the lamp 1 m east of the target, and so out of its bright light"),
        ({}, LIT | {"walls": [wall(ID(3), 600, -900, 600, 100, door=2)]}, {},
         "the secret door 0.5 m east of the target stops the lamp 1 m east of the target"),
        ({}, {"walls": [wall(ID(3), 300, -900, 300, 50), wall(ID(4), 300, 50, 300, 900)]}, {"options": {"cover": True}},
         r"by 2 walls \(the nearest 2.5 m west of the target\)"),
        ({}, {"regions": [shade(ID(2), [rectangle(400, 0, 300, 100)], 0.5)]}, {}, "darkness 0.5 in an unnamed region"),
        ({"elevation": 4}, {"regions": [floor(ID(2), [rectangle(0, 0, 900, 100)], 3)]}, {},
         r"4 m above the attacker(?s:.*)no line of sight \(an unnamed floor\)"),
    ],
)  # fmt: skip
def test_a_reason_has_words_and_a_place_and_no_id(tmp_path, orc, documents, more, expected):
    text = told(tmp_path, scene(token("ann"), token("orc", 5, **orc), **documents), **more)
    assert re.search(expected, text), text
    assert ID("") not in text


def test_tokens_of_one_name_keep_their_numbers(tmp_path):
    data = scene(token("ann"), *(token(ID(n), 3, n, name="Cultist") for n in range(3)))
    removal = {"type": "change", "scene": "s", "kind": "token", "delete": ID(0)}
    log = write_log(tmp_path, data, attack(to=[ID(0), ID(1)]), removal, attack(to=[ID(2)]))
    assert re.findall(r"Cultist #\d", run("replay", log).stdout) == ["Cultist #1", "Cultist #2", "Cultist #3"]
    assert "3.6 m south-east of the attacker" in (third := run("replay", log, "--token", "cultist #3").stdout)
    assert "1 attack " in third
    (path := tmp_path / "scene.json").write_text(json.dumps(data))
    measured = run("measure", path, "--from=ann", "--to=Cultist #2", "--json")
    assert json.loads(measured.stdout)["targets"][0]["token"] == ID(1)


def test_a_refusal_says_what_the_player_was_not_told(tmp_path):
    data = scene(token("ann"), token("orc", 5, hidden=True))
    log = write_log(tmp_path, data, attack(audience="player"), attack(to=["gone"]))
    assert "refused: Orc is hidden, and a player gets no answer" in run("replay", log, "--token=Orc").stdout
    assert "refused: a target is not on the scene" in run("replay", log).stdout


def test_conditions_have_one_spelling_and_say_what_cancels(tmp_path):
    data = scene(token("ann", statuses=["poisoned"]), token("orc", 5, statuses=["paralyzed"]), darkness=0)
    text = told(tmp_path, data, ruleset="dnd5e", weapon={"range": "60/240"}, options={"conditions": True})
    assert ("target paralysed advantage  by its status" in text, "paralyzed" in text) == (True, False)
    assert "advantage and disadvantage cancel" in text
    (log,) = tmp_path.rglob("*.jsonl")
    without = run("replay", log, "--option", "conditions=false").stdout
    assert "modifiers.targetParalyzed: logged advantage, now none" in without


def test_an_effect_that_is_only_offered_is_not_said_to_be_ticked():
    reason = ConditionReason(status="grappled")
    modifier = Modifier("attackerGrappled", 0, reason, offers="disadvantage")
    assert words.condition(modifier, reason, "m") == ["disadvantage offered but not counted"]
