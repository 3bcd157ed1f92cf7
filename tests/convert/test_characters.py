import pytest

from bridge.engine import Engine
from tests.common import send

RANGER = """
Name = "Halbarad"
Race = "Dúnadan"
Order = "warrior"
Advancements = 10
Armor = 5
"Skill Points" = 16
Edges = ["Night-eyed"]
Flaws = "Duty, Proud"
Spells = ["create light", "Ruin"]
born = 2930-03-01
[Attributes]
BEARING = 9
nim = 10
Perception = 7
Strength = 14
Vitality = 14
Wits = 6
Luck = 3
[Skills]
Ride = 6
Lore = 4
Swim = 2
Track = 5
[TargetNumbers]
"Leap the gap" = 15
"""


def convert(to, **more):
    return send(Engine(), {"type": "convert", "to": to, **more})


def test_a_whole_character_to_d20():
    character = convert("d20", text=RANGER)["character"]
    notes = character.pop("notes")
    assert character == {
        "name": "Halbarad",
        "abilities": {
            "charisma": 15,
            "dexterity": 16,
            "wisdom": 11,
            "strength": 24,
            "constitution": 20,
            "intelligence": 10,
        },
        "level": 4,
        "hitDice": 4,
        "class": "Fighter",
        "hitPoints": 46,
        "baseAttackBonus": 4,
        "attackBonus": {"melee": 11, "ranged": 7},
        "saves": {"fortitude": 9, "reflex": 4, "will": 1},
        "armour": 5,
        "armorClass": 18,
        "dcs": {"Leap the gap": 23},
        "skills": {"Ride": 7, "Knowledge": 6, "Swim": 3},
        "feats": ["Track"],
        "specialAbilities": ["Night-eyed", "Duty", "Proud"],
        "spells": ["Light"],
        "spellLevels": {"Light": 0},
        "spells (original)": ["Ruin"],
        "Race": "Dúnadan",
        "born": "2930-03-01",
        "Attributes.Luck": 3,
        "unconverted": ["spells (original)", "Race", "born", "Attributes.Luck"],
    }
    assert {note["field"]: note["alternatives"] for note in notes if note["alternatives"]} == {
        "abilities.wisdom": [12],
        "abilities.intelligence": [9],
        "level": [5],
        "dcs.Leap the gap": [22],
    }
    assert all(note["reason"] for note in notes)


def test_and_back_again():
    back = convert("coda", character=convert("d20", text=RANGER)["character"])["character"]
    assert back["attributes"] == {
        "bearing": 9,
        "nimbleness": 10,
        "perception": 7,
        "strength": 13,
        "vitality": 14,
        "wits": 6,
    }
    assert (back["order"], back["advancements"], back["targetNumbers"], back["Race"]) == (
        "Warrior",
        9,
        {"Leap the gap": 15},
        "Dúnadan",
    )


def test_creatures_have_hit_dice_and_no_level():
    creatures = [{"attributes": {"vitality": 14, "strength": 14}}, {"health": 20}, {"attributes": {"wits": 5}}]
    assert [(c["hitDice"], c["level"]) for c in convert("d20", character=creatures)["characters"]] == [
        (6, None),
        (8, None),
        (None, None),
    ]


def test_text_as_copied_from_a_chat():
    text = '```json\n{"order": "\uff37arrior"}\n```\n'
    assert convert("d20", text=text)["character"]["class"] == "Fighter"


def test_to_coda():
    abilities = {"con": 14, "str": 16, "dex": 15}
    given = {"abilities": abilities, "hitDice": 30, "class": "Druid", "armor": {"worn": 4, "natural": 2, "shield": 1}}
    character = convert("coda", character=given)["character"]
    assert (
        character.items()
        >= {"health": 10, "armour": 6, "shield": 1, "defence": 11, "order": None, "class": "Druid"}.items()
    )
    undead = convert("coda", character={"abilities": abilities | {"con": "—"}})["character"]
    assert (undead["attributes"]["vitality"], undead["health"]) == (None, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"attributes": {"wits": -1}}', "attributes.wits: should be at least 0"),
        ('{"attributes": {"wits": 7.5}}', "attributes.wits: should be a whole number"),
        ('{"attributes": {"wits": true}}', "attributes.wits: should be a whole number"),
        ('{"attributes": {"wits": 1, "WITS": 2}}', "attributes.wits: is given twice"),
        ('[{"health": 5}, {"Health": 5000}]', "character 2: Health: should be 100 at most"),
        ('{"abilities": {"wisdom": 9}}', "expected a CODA character"),
        ('{"health": 5', "line 1, '{\"health\": 5': is not valid JSON"),
        ('// Bo\n{"health": 5}', "line 1, '// Bo': is not valid JSON; look there and in the line before for a comment"),
        ("[]", "expected 1 to 500 characters"),
    ],
)
def test_bad_input_is_named(text, message):
    assert convert("d20", text=text)["message"].startswith(message)
