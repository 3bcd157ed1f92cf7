"""What a result says of itself, and the allow-list of what a player is told."""

import tomllib
from dataclasses import dataclass

import pytest

from bridge.engine import Engine, HouseRules
from bridge.records.record import Inline, Public, Record, as_json
from bridge.rules.catalogue import house_rules
from tests.common import rate, reason, send, value


def house(text):
    return HouseRules({"ours": house_rules("ours", tomllib.loads(text))})


@pytest.mark.parametrize(
    ("name", "text", "extends"),
    [("d20", "light.dim = -1", "d20"), ("ours", "light.dim = -1", None), ("ours", 'extends = "dsa5"', "dsa5")],
)
def test_a_result_names_its_ruleset(name, text, extends):
    reply = send(Engine(house(text)), {"type": "rate", "distance": 1, "ruleset": name})
    assert (reply["ruleset"], reply["extends"]) == (name, extends)


def test_an_unmarked_field_is_secret_at_any_depth():
    @dataclass
    class Inner(Record):
        shown: Public[int] = 1
        new: int = 2

    @dataclass
    class Outer(Record):
        one: Public[Inner]
        many: Public[list[Inner]]
        among: Inline[Inner]
        unmarked: Inner

    outer, inner = Outer(Inner(), [Inner()], Inner(), Inner()), {"shown": 1, "new": 2}
    assert as_json(outer) == {"one": inner, "many": [inner], "unmarked": inner, **inner}
    assert as_json(outer, lambda part: part) == {"one": {"shown": 1}, "many": [{"shown": 1}], "shown": 1}


@pytest.mark.parametrize(
    ("cover", "expected", "listed_as"),
    [("partial", 0, None), ("half", -3, "half"), ("three-quarters", -3, "half"), ("total", -6, "total")],
)
def test_cover_that_a_twodsix_world_does_not_list_counts_as_the_next_lower(cover, expected, listed_as):
    target = rate("twodsix", 5, cover=cover, options={"listedCover": {"half": -3, "total": -6}})
    assert (value(target, "cover"), reason(target, "cover").get("listedAs")) == (expected, listed_as)


@pytest.mark.parametrize(
    ("row", "darkness", "option", "added"),
    [
        ("[0, -1, -3, -5, -8]", 0.5, None, 1),
        ("[0, -1, -3, -5, -8]", 1, 0, -8),
        ('[0, -2, "criticalOnly", -6, -8]', 0.7, 4, None),
        ("[0, -2, -4, -6, -8]", 0.5, None, None),
    ],
)
def test_dsa5_says_what_house_rules_add_to_the_dialogs_own_options(row, darkness, option, added):
    rules = house(f'extends = "dsa5"\nbands.long.modifier = -3\ndamage.long = 2\nvision.ranged = {row}')
    target = rate("ours", 70, house=rules, weapon={"reach": "10/50/80"}, light={"darkness": darkness})
    assert [modifier.get("houseRule") for modifier in target["modifiers"]] == [-1, added]
    assert (target["houseRuleDamage"], target.get("visionOption")) == (3, option)
