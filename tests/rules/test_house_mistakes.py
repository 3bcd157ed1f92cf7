"""Whatever is wrong with house rules is told by its key or line, with a cause that every language has words for."""

import json
import random
import re
import tomllib
from datetime import date

import pytest

from bridge.engine import HouseRules
from bridge.errors import Refusal
from bridge.rules import catalogue
from bridge.rules.starters import starters
from tests.common import ROOT, rate
from tests.running import run

WORDS = [json.loads(path.read_bytes())["DPS"]["fault"] for path in (ROOT / "foundry-module" / "lang").glob("faults.*")]
ODD_VALUES = ["x", "", "x" * 2000, -1, 0.5, 10**9, float("nan"), True, date(2026, 1, 1), [], [1], ["x"], {}, {"x": 1}]
NOT_OUR_WORDS = re.compile(r"\b(Input|valid (\w+)|tuple|dict\w*|literal|function-|constrained|column|namespace)\b")


def check(refusal, *, by_line=False):
    keys = refusal.keys()
    assert all(keys.get("case", keys.get("cause")) in words for words in WORDS), refusal
    assert keys.get("field") or keys["cause"] in ("noRules", *["syntax"] * by_line), refusal
    assert not NOT_OUR_WORDS.search(str(refusal)), refusal
    assert not re.search(r"\[key]|\.(int|str|float|literal.*|list\[.*)$", keys.get("field", "")), refusal


def changed(content, depth=0):
    """Yield the content with each of its values, in turn, replaced by each odd one; and with a key too many."""
    yield from ODD_VALUES if depth else ()
    if isinstance(content, list) and content:
        yield from ([odd, *content[1:]] for odd in changed(content[0], depth + 1))
    if isinstance(content, dict):
        yield from (content | {key: {"upTo": 1}} for key in ("odd", ""))
        for key in list(content)[: 3 if depth > 1 else None]:
            yield from (content | {key: odd} for odd in changed(content[key], depth + 1))


@pytest.mark.parametrize("name", starters())
def test_any_odd_value_is_taken_or_named(name):
    refused = 0
    for variant in changed(tomllib.loads(starters()[name])):
        try:
            catalogue.house_rules("ours", variant)
        except Refusal as refusal:
            refused += 1
            check(refusal)
    assert refused > 20


def test_any_slip_of_the_keyboard_is_taken_or_named():
    dice, lines = random.Random(1), 0
    texts = [re.sub(r"(?m)^#.*\n", "", text) for text in starters().values() if len(text) < 1500]
    for _ in range(1500):
        text = dice.choice(texts)
        at = dice.randrange(len(text))
        slip = text[:at] + dice.choice(["", *"\"'[]{}=,.\\\n x“\x07"]) + text[at + dice.randrange(2) :]
        try:
            catalogue.house_rules_from_text("ours", slip)
        except Refusal as refusal:
            check(refusal, by_line=True)
            if refusal.cause == "syntax":
                lines += 1
                assert text.count("\n", 0, at) < refusal.bound, slip
    assert lines > 500


@pytest.mark.parametrize(
    ("line", "case"),
    [
        ("Near = { upTo = 30 ft }", "openBrace"),
        ("Near = { upTo = 5,\nmodifier = 1 }", "openBrace"),
        ("Point blank = { upTo = 5 }", "noKey"),
        ("Near = { upTo = 1,5 }", "openBrace"),
        ("Near = { upTo = 5, }", "openBrace"),
        ("Near.upTo = 1,5", "afterValue"),
        ("Near.upTo = “30 ft”", "typographic"),
        ("Near.modifier = \N{EN DASH}2", "typographic"),
        ("Near.possible = False", "noValue"),
        ('Near.upTo = "30 ft', "openQuote"),
        ("[bands]", "givenTwice"),
        ("[größe]", "openSection"),
        ("Near = [1, 2", "openList"),
        ('Near.of = "a\\d"', "backslash"),
    ],
)
def test_a_usual_slip_has_its_own_advice(line, case):
    with pytest.raises(Refusal) as caught:
        catalogue.house_rules_from_text("ours", f"[bands]\n{line}\n")
    assert caught.value.keys().items() >= {"cause": "syntax", "case": case, "bound": 2}.items()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (starters()["dsa5"] + "bands.long.modifier = -3", "bands.long: stands below a [section], and so belongs to it"),
        ('[light]\ndim = -1\nextends = "dsa5"', "light.extends: stands below a [section]"),
        ('[bands]\nunits = "ft"', "bands.units: stands below a [section]"),
        ('extends = "dsa5"\nbands.long = -3', "bands.long: should be a row, with “modifier = -3”"),
        ('extend = "dsa5"', "extend: is not a known key; here it can be title, extends,"),
    ],
)
def test_a_line_in_the_wrong_place_or_form_is_told_as_such(text, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        catalogue.house_rules_from_text("ours", text)


@pytest.mark.parametrize("game", catalogue.GAMES)
def test_a_table_that_the_command_prints_can_be_used(game):
    assert catalogue.house_rules_from_text("ours", run("rules", "--show", game).stdout).base == game


@pytest.mark.parametrize(("section", "row"), [("bands", "{ upTo = 1 }"), ("weapons", "{}")])
def test_the_limit_of_bands_and_classes_is_stated(section, row):
    def text(count):
        return "\n".join(f"{section}.n{number} = {row}" for number in range(count))

    catalogue.house_rules_from_text("ours", text(100))
    with pytest.raises(Refusal, match=f"^{section}: has more than the limit of 100 entries$"):
        catalogue.house_rules_from_text("ours", text(101))


@pytest.mark.parametrize("game", catalogue.GAMES)
def test_a_games_own_table_changes_nothing_yet(game):
    ours, book = catalogue.house_rules_from_text("ours", starters()[game]), catalogue.built_in(game)
    assert (ours.base, ours.table.title) == (game, "ours")
    assert ours.table.model_copy(update={"title": book.table.title, "options": book.table.options}) == book.table


def test_twodsixs_table_leaves_the_worlds_list_in_force():
    house = {"ours": catalogue.house_rules_from_text("ours", starters()["twodsix"])}
    given = {"light": {"darkness": 1}, "options": {"method": "none", "dark": -7}}
    assert rate("ours", 5, house=HouseRules(house), **given)["total"] == -7
