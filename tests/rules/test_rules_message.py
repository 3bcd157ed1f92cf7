"""House rules that a connection sets for itself."""

import json

import pytest

from bridge.engine import Engine, HouseRules
from bridge.inputs import limits
from bridge.replay.folder import LogFolder
from bridge.rules.catalogue import house_rules_from_text
from tests.common import attack, loaded, measure, scene, send, token
from tests.replay.test_logs import LOAD, connection
from tests.running import Server, ask, run

DARK = "[light]\ndark = {}\n".format


def rules(text=None, name="ours", **more):
    return {"type": "rules", "id": 1, "name": name, "text": text, **more}


def in_the_dark(house=None):
    return loaded(scene(token("ann"), token("orc", 5)), house)


def total(engine):
    return measure(engine, ruleset="ours")["total"]


@pytest.mark.parametrize(
    ("text", "said", "keys"),
    [
        (DARK('"much"'), "light.dark: should be a whole number", {"field": "light.dark", "cause": "notWhole"}),
        ("[light]\ndrak = 1", "light.drak: is not a known key", {"field": "light.drak"}),
        ('extends = "gurps"', "extends: should be", {"field": "extends"}),
        ('extends = "dsa5"\nbands.mid.modifier = 1', "bands.mid: is not one", {"field": "bands.mid"}),
        (DARK(1) + "[options]\nsise = 1", "options.sise: is not a known", {"field": "options.sise"}),
        ("\n[light", "line 2, '[light': should be a section", {"cause": "syntax", "bound": 2}),
        (DARK("9" * 5000), "line 2", {}),
        ("a = " + "[" * 5000, "is nested deeper", {"code": "limit"}),
        ("#" * (limits.FILE_BYTES + 1), "is longer than", {"code": "limit"}),
        ("", "has no rules yet", {}),
        (None, "text: give either", {}),
        (7, "text: should be", {}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_and_the_last_good_rules_stay(text, said, keys):
    engine = in_the_dark()
    assert send(engine, rules(DARK(-7))) == {"type": "ok", "id": 1}
    refused = send(engine, rules(text))
    assert refused["message"].startswith(said)
    assert refused.items() >= {"type": "error", **keys}.items()
    assert total(engine) == -7


@pytest.mark.parametrize("name", ["twodsix", "", "two\nlines"])
def test_a_name_that_cannot_be_used(name):
    assert "name" in send(Engine(), rules(DARK(-7), name))["message"]


@pytest.mark.parametrize(
    "text", ["\ufeff[light]\r\ndark = -7", "[light]\rdark = -7", "```toml\n[light]\ndark\xa0=\xa0-7\n```\n"]
)
def test_text_as_it_is_pasted(text):
    engine = in_the_dark()
    engine.ask(rules(text))
    assert total(engine) == -7


def test_they_come_before_the_folders_until_they_are_deleted():
    engine = in_the_dark(HouseRules({"ours": house_rules_from_text("ours", DARK(-3))}))
    engine.ask(rules(DARK(-5), checkOnly=True))
    assert total(engine) == -3
    engine.ask(rules(DARK(-7)))
    assert total(engine) == -7
    listed = engine.ask({"type": "rulesets", "files": True})
    assert ([one["name"] for one in listed["rulesets"]].count("ours"), listed["files"]) == (1, {"ours": DARK(-3)})
    engine.ask(rules(delete=True))
    assert total(engine) == -3


def test_the_limit_on_their_number():
    engine = Engine()
    replies = [send(engine, rules(DARK(1), f"r{number}")) for number in [*range(limits.RULESETS + 1), 0]]
    assert [reply.get("code") for reply in replies[-3:]] == [None, "limit", None]


def test_they_belong_to_one_connection_and_every_log_keeps_them(tmp_path):
    with Server(tmp_path, "--log-size", "0.001") as server, server.client() as ours, server.client() as theirs:
        for client in (ours, theirs):
            ask(client, LOAD | {"id": 1})
        ask(ours, rules(DARK(-7)))
        assert [ask(ours, attack(ruleset="ours"))["targets"][0]["total"] for _ in range(9)] == [-7] * 9
        assert ask(theirs, {"type": "rate", "distance": 1, "ruleset": "ours"})["code"] == "unknownRuleset"
    assert len(server.logs) > 3
    assert [run("replay", log).returncode for log in server.logs] == [0] * len(server.logs)


def test_a_replay_cuts_them_out_or_tries_others(tmp_path):
    """The key is a part of the ruleset's name, which has to stay whole."""
    _, log = connection(LogFolder(tmp_path / "logs"), LOAD, rules(DARK(-7)), attack(ruleset="ours"), key="our")
    assert run("replay", log, "--attack", 1, "--cut", tmp_path / "cut.jsonl").returncode == 0
    (tmp_path / "ours.toml").write_text(DARK(-3))
    replays = [run("replay", *line, "--json") for line in ([tmp_path / "cut.jsonl"], [log, "--rules", tmp_path])]
    totals = [json.loads(done.stdout)["attacks"][0]["targets"][0]["total"] for done in replays]
    assert totals == [-7, -3]
