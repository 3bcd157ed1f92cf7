"""A converted character has what it needs for play. The d20 figures are worked by hand from the SRD's tables."""

import pytest

from bridge.convert import names
from bridge.convert.choice import data, reason_for
from tests.convert.test_characters import convert

#: In d20: Dexterity 16, Wisdom 11, Strength 13, Constitution 15 and Intelligence 13.
ATTRIBUTES = {"bearing": 6, "nimbleness": 10, "perception": 7, "strength": 8, "vitality": 9, "wits": 8}


def to_d20(order="Warrior", advancements=12, **more):
    given = {"attributes": ATTRIBUTES, "order": order, "advancements": advancements}
    return convert("d20", character=given | more)["character"]


def to_coda(**more):
    return convert("coda", character={"abilities": {"dex": 14}} | more)["character"]


def noted(character, code):
    return [note for note in character["notes"] if code in note["codes"]]


def test_skills_take_the_names_of_the_other_game():
    skills = {"Observe": 4, "legerdemain": 4, "Armed Combat: Blades": 9, "Lore (Rohan)": 4, "Juggling": 2}
    character = to_d20(skills=skills, skillPoints=12)
    assert character["skills"] == {"Spot": 4, "Sleight of Hand": 4, "Knowledge (Rohan)": 4}
    assert (character["skills (original)"], character["unconverted"]) == ({"Juggling": 2}, ["skills (original)"])
    assert [note["from"] for note in noted(character, "weaponSkill")] == [{"Armed Combat: Blades": 9}]
    assert len(noted(character, "ourTable")) == 3


def test_skills_to_coda_keep_their_ranks_up_to_its_cap():
    character = to_coda(skills={"Spot": 3, "Listen": 5, "Craft (Weaponsmithing)": 15, "Use Magic Device": 4})
    assert character["skills"] == {"Observe": 5, "Smithcraft": 12}
    assert character["skills (original)"] == {"Use Magic Device": 4}


def test_every_equivalent_is_a_skill_that_converts_back():
    for table, back in (("skillToD20", "coda"), ("skillToCoda", "d20")):
        listed = [name for row in data("equivalents")[table].values() for name in row]
        assert [name for name in listed if names.skill(name, back).value is None] == []


def test_points_come_from_class_level_and_intelligence():
    character = to_d20(skills={"Ride": 9, "Swim": 3, "Climb": 3, "Jump": 1})
    assert [note["value"] for note in noted(character, "budget")] == [(2 + 1) * (5 + 3)]
    assert (character["skills"], noted(character, "evened")) == ({"Ride": 8, "Swim": 7, "Climb": 7, "Jump": 2}, [])


def test_a_note_says_where_the_cap_evens_ranks_out():
    character = to_d20(skills={"Ride": 9, "Swim": 6, "Jump": 1, "Climb": 1})
    assert character["skills"] == {"Ride": 8, "Swim": 8, "Jump": 4, "Climb": 4}
    assert [note["from"] for note in noted(character, "evened")] == [{"Ride": 9, "Swim": 6}]


def test_without_a_class_no_rank_passes_the_cap_and_no_figure_is_made_up():
    character = to_d20("Captain", skills={"Ride": 9, "Swim": 2})
    assert character["skills"] == {"Ride": 8, "Swim": 2}
    assert "hitPoints" not in character
    assert noted(character, "noClass")


def test_a_language_costs_one_point():
    character = to_d20(skills={"Language: Westron": 9, "Ride": 2}, skillPoints=5)
    assert character["skills"] == {"Speak Language (Westron)": 1, "Ride": 4}


@pytest.mark.parametrize(
    "typed",
    [
        "Wizard 5, Cleric 3",
        "wizard 5/cleric 3",
        "Wiz5 / Clr3",
        "Wizard 5 Cleric 3",
        "Wizard (5) and Cleric (3)",
        "5th-level Wizard, level 3 Cleric",
        "Wizard\u00a0\uff15; Cleric: 3",
        ["Wizard 5", "Cleric 3"],
        {"Wizard": 5, "Cleric": 3},
    ],
)
def test_the_levels_of_several_classes_add_up(typed):
    character = to_coda(**{"class": typed})
    assert (character["advancements"], character["order"], noted(character, "spelling")) == (21, "Magician", [])
    assert "Middle-earth has no clerics" in noted(character, "notInSetting")[0]["reason"]


@pytest.mark.parametrize(
    ("given", "advancements", "code"),
    [
        ({"class": "Wizard"}, 0, "noExperience"),
        ({"class": "Wizard 5, Rogue"}, 15, "noExperience"),
        ({"class": "Wizard 5, Rogue 1", "level": 7}, 18, "countsDiffer"),
        ({"class": "W1zard", "level": 2}, 3, "notCovered"),
    ],
)
def test_a_doubtful_level_is_never_taken_in_silence(given, advancements, code):
    character = to_coda(**given)
    assert (character["advancements"], bool(noted(character, code))) == (advancements, True)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("class", "Wizard 5.5", "class: should be names, each with one whole number"),
        ("class", "Wizard 99999", "class: should be names, each with one whole number"),
        ("class", "Bard/" * 199 + "a/b", "class: should have 200 names at most"),
        ("armour", "leather, chainmail", "armour: takes one armour and one shield"),
        ("armour", {"shield": "chainmail"}, "armour: shield should be a rating, or one name"),
    ],
)
def test_what_cannot_be_read_is_named(field, typed, message):
    assert convert("coda", character={"level": 1, field: typed})["message"].startswith(message)


def test_the_feats_run_and_track_become_skills():
    character = to_coda(
        feats="Run, track, Iron Will, Weapon Focus (crossbow, light)", skills={"Survival": 7, "Swim": 2}
    )
    assert character["skills"] == {"Survival": 7, "Swim": 2, "Run": 4, "Track": 7}
    assert character["edges"] == ["Strong-willed", "Weapon Mastery (crossbow, light)"]
    assert to_coda(feats=["Run"])["skills"] == {"Run": 1}


def test_an_edge_with_no_like_feat_is_a_special_ability():
    character = to_d20(edges=["Favour of Fortune", "quick draw"], flaws=["Proud"])
    assert (character["feats"], character["specialAbilities"]) == (["Quick Draw"], ["Favour of Fortune", "Proud"])


def test_armour_by_name():
    typed = (
        "Padded|leather armour|Studded Leather|chain shirt|Hide|scale mail|Chain Mail|breastplate|splint|banded mail"
    )
    ratings = [to_coda(armor=name)["armour"] for name in [*typed.split("|"), "half plate", "Full-plate", "none", "5"]]
    assert ratings == [1, 2, 3, 4, 3, 4, 5, 5, 6, 6, 7, 8, 0, 5]
    for both in ("chainmail and shield, heavy steel", {"worn": "chainmail", "Shield": "heavy"}):
        assert to_d20(armour=both)["armour"] == {"worn": 5, "shield": 2}


def test_armour_class_obeys_the_srds_limit_on_dexterity():
    character = to_d20(attributes={"nimbleness": 12}, armour="full plate")
    [note] = noted(character, "mostDexterity")
    assert (character["armorClass"], note["value"], note["alternatives"]) == (19, 19, [22])
    assert [to_d20(armour=name)["armorClass"] for name in ("leather", "leather and tower shield", 8)] == [15, 18, 21]


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        ("chainmail +1", 6),
        ("+2 Chain Mail", 7),
        ("chainmail (+1)", 6),
        ("chainmail (+5)", 5),
        ("chain shirt (+4 AC), buckler (+1)", {"worn": 4, "shield": 1}),
        ("Plate Mail", 8),
        ("large shield", {"shield": 2}),
        ("Shield, small wooden", {"shield": 1}),
        ("chainmail+1 + large steel shield +2", {"worn": 6, "shield": 4}),
        (["leather", "buckler +1"], {"worn": 2, "shield": 2}),
        ({"worn": "hide +3", "shield": "large"}, {"worn": 6, "shield": 2}),
    ],
)
def test_armour_as_people_write_it(typed, rating):
    assert to_d20(armour=typed)["armour"] == rating


def blanks(to, character):
    origins = convert(to, character=character)["origins"][0]
    return [term.get("name") or term["field"] for origin in origins if origin.get("blank") for term in origin["to"]]


def test_armour_that_the_srd_lacks_is_kept_and_left_blank():
    given = {"attributes": ATTRIBUTES, "order": "Warrior", "armour": "mithril coat, large shield"}
    character = convert("d20", character=given)["character"]
    assert (character["armour"], character["armour (original)"]) == ({"shield": 2}, "mithril coat")
    assert [note["value"] for note in noted(character, "withoutUnknownArmour")] == [15]
    assert blanks("d20", given) == ["mithril coat"]


def test_what_has_no_source_is_a_marked_blank():
    whole = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}
    weapons = ["Armed Combat", "Ranged Combat"]
    assert blanks("coda", {"abilities": whole, "class": "Fighter"}) == weapons
    assert blanks("coda", {"class": "Monk"}) == ["attributes", "health", "reactions", "order", *weapons]
    assert blanks("d20", {"attributes": {"wits": 5}}) == ["hitDice", "hitPoints", "attackBonus", "saves"]


def test_each_reaction_is_the_higher_of_two_modifiers():
    # In CODA: Strength 10, Vitality 3, Nimbleness 8, Perception 12, Bearing 2 and Wits 3.
    character = to_coda(abilities={"str": 16, "con": 6, "dex": 14, "wis": 18, "cha": 4, "int": 5})
    assert character["reactions"] == {"stamina": 2, "swiftness": 3, "willpower": -1, "wisdom": 3}
    assert to_coda()["reactions"] == {"stamina": None, "swiftness": 1, "willpower": None, "wisdom": None}


SCORES = {"STR": 16, "Dex": "14 (+2)", "constitution": 12}


@pytest.mark.parametrize(
    "given",
    [
        SCORES,
        {"stats": SCORES},
        {"Ability Scores": SCORES},
        {"attributes": SCORES, "modifiers": {"str": 3, "dex": 2, "con": 1}},
        {"abilities": "Str 16, Dex 14 (+2), Con: 12, Int —"},
        {"abilities": "16 Str, 14 Dex, 12 Con", "armour": "", "level": ""},
        {"abilities": {"str": 16}, "dex": 14, "Con": 12, "strength": "of a bear"},
    ],
)
def test_scores_are_read_where_people_write_them(given):
    character = convert("coda", character={"class": "Fighter"} | given)["character"]
    assert list(character["attributes"].values()) == [None, 8, None, 10, 7, None]
    assert character["unconverted"] == [key for key in given if key in ("modifiers", "strength")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"system": {"abilities": SCORES}}, "system.abilities: holds scores that would not be read; put them under"),
        ({"notes": "Str 16, Dex 14, Con 12"}, "notes: holds scores that would not be read"),
        ({"attributes": ATTRIBUTES}, "attributes: holds the scores of CODA already"),
        ({"abilities": ATTRIBUTES}, "abilities: holds the scores of CODA already"),
        ({"abilities": [16, 14, 12]}, "abilities: should have named entries"),
        (
            {"abilities": "Stärke 16, Geschick 12, Konstitution 14"},
            "abilities.Stärke: is not a known key; here it can be",
        ),
        ({"Str": "high"}, "Str: should be a whole number"),
    ],
)
def test_scores_that_would_go_unread_are_refused(given, message):
    assert convert("coda", character={"class": "Fighter"} | given)["message"].startswith(message)


def test_spells():
    assert to_coda(spells="Clairvoyance, clairaudience")["spells"] == ["Farseeing"]
    character = to_d20(spells=["Farseeing", "Sundering", "Opening", "Display of Power", "Slumber 2"])
    levels = {"Clairaudience/Clairvoyance": 3, "Shatter": 2, "Knock": 2, "Emotion": None, "Sleep": 2}
    assert (character["spellLevels"], noted(character, "spelling")) == (levels, [])
    assert [note["from"] for note in noted(character, "srdSpellLevel")] == ["Knock"]


@pytest.mark.parametrize(
    ("order", "hit_points", "attack", "base_saves", "points"),
    [
        ("Barbarian", 51, 7, (5, 2, 2), 50),
        ("Craftsman", 27, 5, (2, 2, 5), 70),
        ("Magician", 19, 3, (2, 2, 5), 30),
        ("Minstrel", 27, 5, (2, 5, 5), 70),
        ("Noble", 35, 5, (2, 2, 5), 50),
        ("Ranger", 43, 7, (5, 5, 2), 70),
        ("Rogue", 27, 5, (2, 5, 2), 90),
        ("Warrior", 43, 7, (5, 2, 2), 30),
    ],
)
def test_each_class_at_level_7(order, hit_points, attack, base_saves, points):
    character = to_d20(order, 18, skills={"Ride": 1}, size="Small")
    assert character["hitPoints"] == hit_points + 7 * 2
    assert character["attackBonus"] == {"melee": attack + 1 + 1, "ranged": attack + 3 + 1}
    assert list(character["saves"].values()) == [base_saves[0] + 2, base_saves[1] + 3, base_saves[2]]
    assert character["unspentSkillPoints"] == points - 10


def test_every_class_that_an_order_becomes_has_its_figures():
    assert {row["names"][0] for row in data()["classOf"].values() if row["names"]} == data("srd")["classes"].keys()


def test_several_orders_share_the_levels():
    character = to_d20("Warrior 9, Magician 6", None)
    assert (character["level"], character["classLevels"]) == (6, {"Fighter": 4, "Wizard": 2})
    assert (character["hitPoints"], character["baseAttackBonus"], character["saves"]["will"]) == (43, 5, 4)
    assert to_d20("Captain, Warrior")["classLevels"] == {"Fighter": 5}


def test_epic_levels():
    character = to_d20("Magician", 3 * 23)
    assert (character["baseAttackBonus"], character["saves"]["will"]) == (10 + 2, 12 + 2)


def test_each_character_of_a_list_has_its_origins():
    origins = convert("d20", character=[{"health": 20}, {"order": "Noble", "advancements": 10}])["origins"]
    creature, noble = (listed[7] for listed in origins)  # after six scores and their blank
    assert (creature["from"], creature["to"]) == (
        [{"field": "health", "value": 20}],
        [{"field": "hitDice", "value": 8}],
    )
    assert noble["from"] == [{"field": "advancements", "value": 10}]
    assert all(reason_for(code) for listed in origins for origin in listed for code in origin["codes"])
