import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bridge.convert import names, numbers

TO_D20 = "0(1) 2(1) 4(2,3) 6(5) 7 8 10(9) 11(12) 13(14) 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29"
STRENGTH_FROM_12 = "18(19,20,21,22,23) 24 24 25 25 26 26 27 27 27 28(27) 29(27)"
TO_CODA = "0 1(0) 1(2) 2 2 3 3 4 5 6 6 7 7 8 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23"
STRENGTH_FROM_18 = "12 12 12 12 12 12 13(14) 15(16) 17(18) 19(20,21) 22 23"


def values(choice):
    return [choice.value, *choice.alternatives]


@pytest.mark.parametrize(
    ("to", "plain", "strong"), [("d20", TO_D20, STRENGTH_FROM_12), ("coda", TO_CODA, STRENGTH_FROM_18)]
)
def test_every_row_of_the_score_tables(to, plain, strong):
    plain, strong = ([list(map(int, re.findall(r"\d+", cell))) for cell in row.split()] for row in (plain, strong))
    for strength, table in ((False, plain), (True, plain[: -len(strong)] + strong)):
        choices = [numbers.score(score, to, strength=strength) for score in range(len(table))]
        assert list(map(values, choices)) == table
        assert all(choice.codes for choice in choices if choice.alternatives)


def test_beyond_the_table_and_zero():
    assert [(c.value, c.codes) for c in (numbers.score(24, "d20", strength=True), numbers.score(40, "coda"))] == [
        (30, ("extrapolated",)),
        (34, ("extrapolated",)),
    ]
    assert "zero" in numbers.score(0, "d20").codes


@pytest.mark.parametrize(("strength", "lost"), [(False, []), (True, [14, 16, 18, 20, 21])])
def test_the_round_trip_from_coda(strength, lost):
    def there_and_back(score):
        return numbers.score(numbers.score(score, "d20", strength=strength).value, "coda", strength=strength).value

    assert [score for score in range(40) if there_and_back(score) != score] == lost


def test_modifiers_and_health():
    assert [numbers.coda_modifier(score).value for score in range(17)] == [
        -3,
        -3,
        -2,
        -1,
        0,
        0,
        0,
        0,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        5,
    ]
    assert [numbers.health(*scores).value for scores in ((14, 14), (8, 10), (1, 1), (None, 9))] == [18, 10, 1, None]


def test_hit_dice():
    expected = [1] * 6 + [2] * 5 + [3, 3, 4, 4, 5, 6, 6, 7, 8, 10, 11, 13, 15, 18]
    assert [numbers.hit_dice(health).value for health in range(1, 26)] == expected
    assert (numbers.hit_dice(25).codes, numbers.hit_dice(30).value, numbers.hit_dice(30).codes) == ((), 38, ("steep",))


def test_levels():
    assert [values(numbers.level(count)) for count in (0, 2, 3, 5, 10)] == [[1], [1, 2], [2], [2, 3], [4, 5]]
    assert values(numbers.advancements(5)) == [12, 13, 14]


def test_target_numbers():
    assert [values(numbers.difficulty(tn, "d20")) for tn in (5, 10, 15, 20, 25)] == [
        [8, 7],
        [15],
        [23, 22],
        [30],
        [38, 37],
    ]
    assert [numbers.difficulty(dc, "coda").value for dc in (10, 15, 20, 25)] == [7, 10, 13, 17]
    assert all(numbers.difficulty(numbers.difficulty(tn, "d20").value, "coda").value == tn for tn in range(100))


def test_leftover_skill_points_go_to_the_higher_rank_then_the_name():
    assert numbers.share_skills({"a": 1, "b": 3}, 2, 9) == {"a": 0, "b": 2}
    assert numbers.share_skills({"b": 1, "a": 1}, 3, 9) == {"a": 2, "b": 1}


@given(st.dictionaries(st.sampled_from("abcdef"), st.integers(0, 12)), st.integers(0, 80), st.integers(0, 12))
def test_skill_points_are_all_spent_unless_every_skill_is_at_the_cap(ranks, points, cap):
    shared = numbers.share_skills(ranks, points, cap)
    assert sum(shared.values()) == min(points, cap * sum(map(bool, ranks.values())))
    assert all(shared[a] <= cap and (ranks[a] <= ranks[b] or shared[a] >= shared[b]) for a in ranks for b in ranks)


@pytest.mark.parametrize(
    ("to", "pairs"),
    [
        ("d20", "Barbarian:Barbarian Craftsman:Expert Loremaster:Wizard Magician:Wizard Mariner:Rogue Rogue:Rogue"),
        ("d20", "Minstrel:Bard Noble:Aristocrat Warrior:Fighter Archer:Ranger Captain:None Knight:Fighter,Paladin"),
        ("d20", "Ranger:Ranger Spy:Rogue,Assassin Wizard:Wizard"),
        (
            "coda",
            "Fighter:Warrior,Knight Rogue:Rogue,Mariner,Spy Wizard:Magician,Loremaster,Wizard Ranger:Ranger,Archer",
        ),
        ("coda", "Paladin:Knight Assassin:Spy Barbarian:Barbarian Expert:Craftsman Bard:Minstrel Aristocrat:Noble"),
        ("coda", "Cleric:None Monk:None Druid:None Sorcerer:None"),
    ],
)
def test_orders_and_classes(to, pairs):
    for name, expected in (pair.split(":") for pair in pairs.split()):
        choice = names.calling(name.upper(), to)
        assert ",".join(map(str, values(choice))) == expected
        assert choice.value or choice.codes


def test_every_spell_both_ways(shared):
    with (shared / "spec" / "coda-spells.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 90
    for row in rows:
        assert values(names.spell(row["coda"], "d20")) == [r["d20"] or None for r in rows if r["coda"] == row["coda"]]
        if row["d20"]:
            assert values(names.spell(row["d20"], "coda")) == [r["coda"] for r in rows if r["d20"] == row["d20"]]
            levels = {detail["name"]: detail["level"] for detail in names.spell_details(row["coda"])}
            assert levels[row["d20"]] == (int(row["level"]) if row["level"] else None)


@pytest.mark.parametrize(
    ("name", "to", "expected"),
    [
        ("  healing-SPELL", "d20", "Cure Light Wounds"),
        ("Healing", "d20", "Cure Light Wounds"),
        ("Wizard's Hand", "d20", "Mage Hand"),
        ("Lightening", "d20", "Lightning Bolt"),
        ("disguise self", "coda", "Change Hue"),
        ("Fireball", "coda", None),
        ("Misdirection", "coda", None),
    ],
)
def test_a_forgiving_look_up(name, to, expected):
    assert names.spell(name, to).value == expected
