import re
import tomllib

import pytest

from bridge.engine import Engine, HouseRules
from bridge.errors import Refusal
from bridge.rules.catalogue import house_rules
from bridge.rules.folder import RuleFolder
from bridge.rules.tables import packaged_text
from tests.common import ROOT, measure, rate, scene, token, value

BANDS = """
units = "yards"
[bands]
arm = { upTo = "6 ft", modifier = 2 }
near = { times = 0.5 }
far = { times = 2, modifier = -3 }
[light]
dark = -4
[cover]
three-quarters = -5
"""


def ours(text, distance, units="yd", **more):
    return rate("ours", distance, units, HouseRules({"ours": house_rules("ours", tomllib.loads(text))}), **more)


def test_fixed_distances_and_multiples():
    found = [ours(BANDS, distance, weapon={"range": 20}) for distance in (2, 2.1, 10, 40, 41)]
    assert [(t["band"], t["total"]) for t in found] == [("arm", 2), ("near", 0), ("near", 0), ("far", -3), ("out", -3)]
    assert ours(BANDS, 120, "ft", weapon={"range": 20}, light={"darkness": 1}, cover="three-quarters")["total"] == -12
    assert ours(BANDS, 1, weapon={"range": "?"})["warnings"] == ["unreadableRange"]


def test_increments():
    text = "beyond = -50\n[increments]\nmodifier = -1\nmost = 3\natEdge = false"
    assert [ours(text, d, "m", weapon={"range": "10"})["total"] for d in (10, 10.1, 30, 31)] == [0, -1, -2, -50]


def test_extending_changes_a_few_numbers():
    twodsix = 'extends = "twodsix"\noptions.method = "singleBand"\nlight.dim = -3\nsingleBand.short = {upTo = 5}'
    asked = {"weapon": {"range": 100}, "light": {"darkness": 0.5}, "options": {"dim": -6}}
    assert [ours(twodsix, distance, "m", **asked)["total"] for distance in (5, 6, 150)] == [-2, -3, -5]
    target = ours('extends = "dsa5"\nbands.long.modifier = -3', 70, weapon={"reach": "10/50/80"})
    assert (target["total"], target["modifiers"][0]["standard"], target["damage"]) == (-3, -2, -1)
    assert ours('extends = "d20"\nincrements.atEdge = false', 60, "ft", weapon={"increment": 60})["total"] == 0


@pytest.mark.parametrize("name", ["twodsix", "dsa5", "d20", "dnd5e", "mgt2e"])
def test_a_built_in_table_is_a_house_rule_file(name):
    asked = {"weapon": {"range": "10/50/80"}, "options": {"method": "doubleBand"}, "light": {"darkness": 0.8}}
    assert ours(f'extends = "{name}"\n{packaged_text(name)}', 30, **asked) == rate(name, 30, "yd", **asked)


def test_the_coda_file_has_no_figures_and_works_once_filled_in():
    with pytest.raises(Refusal, match="has no rules yet"):
        ours(packaged_text("coda"), 1)
    filled = re.sub(r"^# (\[|.* = .*\?)", r"\1", packaged_text("coda"), flags=re.M).replace("?", "2")
    assert ours(filled, 150, weapon={"range": "5/25/50/100"})["band"] == "Extended"


def test_the_manuals_examples_compile():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8"), re.S)
    assert [house_rules("ours", tomllib.loads(text)).base for text in examples] == ["dsa5", None, "twodsix"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[bands]\na = {upTo = 5, modifer = 1}", "bands.a.modifer: is not a known key"),
        ('[bands]\na = {upTo = "far"}', "bands.a.upTo: should be a distance"),
        ("[bands]\na = {upTo = 5, times = 1}", "bands.a: should have only one of upTo, under, times"),
        ("[bands]\na = {upTo = 5}\nb = {upTo = 4}", "bands.b: should not end before a"),
        ("[bands]\na = {}\nb = {upTo = 4}", "bands.a: needs one of upTo"),
        ("light.dim = 1.5", "light.dim: should be a whole number, not 1.5"),
        ('units = "cubits"\nlight.dim = 1', "units: should be one of m, km"),
        ('extends = "gurps"', "extends: should be one of twodsix, dsa5, d20, dnd5e, mgt2e, not"),
        ('extends = "dsa5"\nbands.far.modifier = 1', "bands.far: is not one of the bands short, medium"),
        ('extends = "dsa5"\noptions.covr = true', "options.covr: is not a known key; here it can be distance"),
        ('extends = "twodsix"\nCE_Bands.weapons.bow = [1]', "CE_Bands.weapons.bow: needs one value for each"),
        ('light.dim = {rollType = "worse"}', "light.dim.rollType: should be one of normal, advantage, dis"),
        ("light.dark.missChance = 150", "light.dark.missChance: should be 100 at most"),
        ("bands.a.upTo = 5\nweapons.bow.b = 1", "weapons.bow.b: is not one of the bands a"),
        ("bands.a.upTo = 5\nbands.b.upTo = 9\nweapons.bow.b.upTo = 4", "weapons.bow.b: should not end before a"),
        ("bands.a.upTo = 5\nweapons.bow = 3", "weapons.bow: should have named entries"),
        ('bands.a = {upTo = 5, of = "might"}', "bands.a: has “of”, which goes with “times”"),
        ("minimum.perCell = -1", "minimum: needs one of upTo, under, times, number"),
        ("light.dim = -1\ndarkness.steps.a.from = 1", "darkness: cannot go together with [light]"),
        ("[darkness.steps]\na.from = 0.5\nb.from = 0.2", "darkness.steps: needs a larger “from”"),
        ("[size]\na = {}\nb.upTo = 2", "size: needs a larger “upTo”"),
        ('extends = "dsa5"\nhigherIsWorse = true', "higherIsWorse: is not a known key"),
        ("light.dim = ", "line 1, 'light.dim =': lacks a value"),
    ],
)
def test_a_mistake_names_file_key_and_what_was_expected(tmp_path, text, message):
    (tmp_path / "ours.toml").write_text(text)
    (problem,) = RuleFolder(tmp_path).problems
    assert problem.startswith(f"{tmp_path / 'ours.toml'}: {message}")


def test_the_last_good_rules_stay_in_force(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("light.dim = -1\n", "utf-8-sig", newline="\r\n")
    folder = RuleFolder(tmp_path)
    assert not folder.refresh()
    for text, dim, problems in (("light.dim = oops", -1, 1), ("light.dim = -22", -22, 0)):
        path.write_text(text)
        assert folder.refresh()
        assert (folder.rulesets["ours"].table.light.dim.modifier, len(folder.problems)) == (dim, problems)
    path.rename(tmp_path / "ours.toml.txt")
    assert folder.refresh()
    assert (folder.rulesets, ".txt is removed" in folder.problems[0]) == ({}, True)


@pytest.mark.parametrize("word", ["cells", "Hexes", "squares"])
def test_a_table_in_cells_fits_any_grid(word):
    house = HouseRules({"ours": house_rules("ours", {"units": word, "bands": {"near": {"upTo": 3}}})})
    for grid in ({"distance": 5, "units": "ft"}, {"distance": 30, "units": "m"}, {"distance": 1, "units": ""}):
        maps = [scene(token("ann"), token("orc", column), grid=grid) for column in (3, 4)]
        found = [measure(data, house=house, ruleset="ours") for data in maps]
        assert [(target["band"], target["warnings"]) for target in found] == [("near", []), ("out", [])]


def test_a_typed_distance_needs_the_length_of_a_cell():
    text = 'units = "hexes"\nbands.near.upTo = 3'
    assert [ours(text, distance, "m", cell=30)["band"] for distance in (90, 91)] == ["near", "out"]
    assert ours(text, 3, "")["warnings"] == ours(text, 3, "hexes")["warnings"] == []
    assert ours(text, 3, "m")["warnings"] == ["unknownCell"]


def test_a_weapons_range_can_be_in_cells_under_any_ruleset():
    data = scene(token("ann"), token("orc", 7), grid={"distance": 5, "units": "ft"})
    assert value(measure(data, ruleset="d20", weapon={"increment": "3 squares"}), "range") == -4


def test_a_range_with_too_few_numbers_says_how_many_it_needs():
    asked = {"type": "rate", "ruleset": "dsa5", "distance": 1, "units": "m", "weapon": {"reach": "10/50"}}
    (warning,) = Engine().ask(asked)["warnings"]
    assert (warning["code"], warning["needed"]) == ("unreadableRange", 3)
    assert "needs 3 numbers and has 2" in warning["message"]


def test_advantage_and_disadvantage_cancel():
    text = 'bands.far.rollType = "Disadvantage"\nlight.bright.rollType = "advantage"'
    found = [ours(text, 1, light={"darkness": darkness}) for darkness in (0, 1)]
    assert [target["rollType"] for target in found] == ["Normal", "Disadvantage"]
    assert [modifier["effect"] for modifier in found[0]["modifiers"]] == ["disadvantage", "advantage"]


def test_classes_can_have_bands_of_their_own_and_an_unknown_class_is_named():
    text = "weapons.Bow.near = {upTo = 9, modifier = 1}\nweapons.sling.lob = {upTo = 5, modifier = -1}"
    assert [ours(text, 5, weapon={"class": name})["total"] for name in (" bow", "Sling")] == [1, -1]
    unknown = ours(text, 5, weapon={"class": "axe"})
    assert (unknown["band"], unknown["warnings"]) == (None, ["unknownClass"])


def test_a_missing_actor_value_gives_no_range_modifier_and_a_wrong_one_is_refused():
    text = 'bands.near = {times = 2, of = "Might", modifier = 1}'
    assert ours(text, 2, "m", actor={"might": "1"})["total"] == 1
    missing = ours(text, 2, "m")
    assert (missing["band"], missing["warnings"]) == (None, ["noActorValue"])
    with pytest.raises(AssertionError, match=r"actor\.Might: should be a number"):
        ours(text, 2, "m", actor={"might": "strong"})


@pytest.mark.parametrize(
    ("minimum", "totals"),
    [
        ("upTo = 3, perCell = -1", [-3, -2, -1, -1, 0]),
        ("under = 3, perCell = -1", [-2, -1, -1, 0, 0]),
        ("upTo = 3, modifier = -5, atEdge = false", [-5, -5, -5, 0, 0]),
    ],
)
def test_the_edge_of_a_minimum_range(minimum, totals):
    text = f'units = "cells"\nminimum = {{{minimum}}}'
    assert [ours(text, distance, "")["total"] for distance in (1, 2, 2.5, 3, 3.5)] == totals


def test_a_minimum_range_can_forbid_the_attack():
    text = 'units = "cells"\nminimum = {under = 3, possible = false}'
    assert [ours(text, distance, "")["possible"] for distance in (2, 3)] == [False, True]


def test_steps_of_darkness_go_with_night_vision_and_darkness_sources():
    text = "[darkness.steps]\na = {from = 0.3, modifier = -1}\nb = {from = 0.9, modifier = -7}"
    assert ours(text, 5, light={"darkness": 1}, actor={"darkvision": 60})["total"] == 0
    assert ours(f'sight.nightVision = "dim"\n{text}', 5, light={"darkness": 1}, actor={"darkvision": 60})["total"] == -1
    assert ours(text, 5, light={"darkness": 0, "source": "darkness"})["total"] == -7
    assert ours(text, 5, light={"darkness": 0}, options={"unlitIsDark": True})["total"] == -7


def test_the_heat_scale_counts_upwards_where_higher_is_worse():
    engine = Engine(HouseRules({"ours": house_rules("ours", {"higherIsWorse": True, "light": {"dark": 2}})}))
    replies = [engine.ask({"type": "heat", "heat": 30, "sinking": 0, "ruleset": name}) for name in ("ours", "d20")]
    assert [(reply["attack"], reply["forecast"]["attack"]) for reply in replies] == [(1, 1), (-1, -1)]


@pytest.mark.parametrize(
    ("ruleset", "given", "unread"),
    [
        ("dsa5", {"actor": {"darkvision": 60, "darksight": 1, "heat": 5}}, ["actor.darkvision"]),
        ("d20", {"actor": {"darksight": 1, "darkvision": 60}, "weapon": {"range": "9"}}, ["actor.darksight"]),
        ("d20", {"options": {"method": "doubleBand"}, "weapon": {"reach": ""}}, ["options.method"]),
        ("d20", {"actor": {"darksight": 1}, "ignoreUnread": True}, []),
        ("ours", {"weapon": {"range": "9", "thrown": True}, "actor": {"MIGHT": 2}}, ["weapon.range", "weapon.thrown"]),
    ],
)
def test_a_field_that_the_ruleset_does_not_read_gets_a_warning(ruleset, given, unread):
    engine = Engine(HouseRules({"ours": house_rules("ours", {"bands": {"near": {"of": "might"}}})}))
    warnings = engine.ask({"type": "rate", "distance": 1, "units": "m", "ruleset": ruleset, **given})["warnings"]
    assert [(warning["code"], warning["text"]) for warning in warnings] == [("unreadField", name) for name in unread]
