"""What the SRD derives from a d20 character's classes, levels and scores."""

from collections.abc import Iterator, Mapping
from math import floor

from bridge.convert.choice import data
from bridge.inputs.models import Json

#: Levels by class. The character's first level is in the first of them.
ClassLevels = Mapping[str, int]

#: Each save, with the ability that it adds.
SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}
#: Beyond this level, attack and saves rise alike for every class.
EPIC_LEVEL = 20


def _classes(levels: ClassLevels) -> list[tuple[Json, int]]:
    return [(data("srd")["classes"][name], count) for name, count in levels.items()]


def _before_epic(levels: ClassLevels) -> Iterator[tuple[Json, int]]:
    left = EPIC_LEVEL
    for figures, count in _classes(levels):
        if left > 0:
            yield figures, min(count, left)
        left -= count


def _epic_levels(levels: ClassLevels) -> int:
    return max(0, sum(levels.values()) - EPIC_LEVEL)


def hit_points(levels: ClassLevels, constitution_modifier: int) -> int:
    """A character's hit points.

    The first hit die counts in full and the others at their average; each gives at least 1.

    >>> hit_points({"Fighter": 4}, 2), hit_points({"Wizard": 3}, -4)
    (34, 3)
    """
    total = 0.0
    for place, (figures, count) in enumerate(_classes(levels)):
        full, average = (
            max(1, die + constitution_modifier) for die in (figures["hitDie"], (figures["hitDie"] + 1) / 2)
        )
        total += count * average + (full - average if place == 0 else 0)
    return floor(total)


def base_attack_bonus(levels: ClassLevels) -> int:
    """The base attack bonus. Each class is rounded down by itself.

    >>> base_attack_bonus({"Rogue": 5, "Wizard": 3}), base_attack_bonus({"Fighter": 23})
    (4, 22)
    """
    by_class: int = sum(figures["attack"] * count // 4 for figures, count in _before_epic(levels))
    return by_class + (_epic_levels(levels) + 1) // 2


def base_save(levels: ClassLevels, save: str) -> int:
    """A saving throw's bonus, before the ability's modifier.

    >>> base_save({"Fighter": 4}, "fortitude"), base_save({"Fighter": 4}, "will")
    (4, 1)
    """
    by_class = (
        2 + count // 2 if save in figures["goodSaves"] else count // 3 for figures, count in _before_epic(levels)
    )
    return sum(by_class) + _epic_levels(levels) // 2


def skill_points(levels: ClassLevels, intelligence_modifier: int) -> int:
    """A character's skill points. Each level gives at least 1, and the first counts four times.

    >>> skill_points({"Fighter": 5}, 1), skill_points({"Rogue": 1, "Fighter": 2}, -3)
    (24, 22)
    """
    return sum(
        max(1, figures["skillPoints"] + intelligence_modifier) * (count + (3 if place == 0 else 0))
        for place, (figures, count) in enumerate(_classes(levels))
    )
