"""Armour as people write it: a rating, the SRD's names, or a table of its parts."""

import re
from functools import cache
from typing import Any

from bridge.convert.choice import data, plain
from bridge.errors import quoted
from bridge.inputs import limits
from bridge.inputs.mistakes import Mistake
from bridge.inputs.models import Count, Json, Model

_PARTS = ("worn", "natural", "shield")
_SAME_RATING = re.compile("armou?r|mail|wooden|steel|masterwork")
_BONUS = re.compile(r"\+\s*(\d{1,2})\b")
_BETWEEN_PIECES = re.compile(r"(?i)(?<!shield),|[;&]|\+(?!\s*\d)| and | with ")


class Armour(Model):
    worn: Count = 0
    natural: Count = 0
    shield: Count = 0
    #: The SRD's names of the pieces that were given by name.
    pieces: tuple[str, ...] = ()
    #: How much of the ratings was written as a bonus, as in "chainmail +1".
    enhancement: Count = 0
    #: Pieces as they were typed, for which the SRD has no rating.
    unknown: tuple[str, ...] = ()

    @property
    def ratings(self) -> dict[str, int]:
        """The ratings of its parts, where they are above 0."""
        return {part: rating for part in _PARTS if (rating := getattr(self, part))}

    @property
    def most_dexterity(self) -> int | None:
        """The highest Dexterity bonus that the SRD allows in these pieces."""
        figures = (data("srd")["armour"][name] for name in self.pieces)
        return min((piece["mostDexterity"] for piece in figures if "mostDexterity" in piece), default=None)


def _key(name: str) -> str:
    """A name's key, which is one for "Chain Mail" and "chainmail", and for "heavy steel shield" and "Shield, heavy"."""
    return _SAME_RATING.sub("", plain(name)).replace("shield", "")


@cache
def _names_by_key() -> dict[str, str]:
    srd = data("srd")
    return {_key(name): name for name in srd["armour"]} | {
        _key(old): new for old, new in srd["otherArmourNames"].items()
    }


def _add_piece(fields: Json, typed: str, only: str | None = None) -> None:
    """Add one piece to the fields of `Armour`. It may have to be of one part."""
    written = re.sub(r"(?i)\s*\bAC\b", "", typed)
    if (name := _names_by_key().get(_key(_BONUS.sub("", written)))) is None:
        fields["unknown"].append(typed.strip())
        return
    figures = data("srd")["armour"][name]
    part = "worn" if "worn" in figures else "shield"
    if only not in (None, part):
        raise ValueError(f"{only} should be a rating, or one name that fits there, not {quoted(typed)}")
    if part in fields:
        raise ValueError(f"takes one armour and one shield, and {quoted(typed.strip())} is a second")
    # A stat block writes "chainmail (+5)" for plain chainmail.
    bonus = sum(map(int, _BONUS.findall(written.replace(f"(+{figures[part]})", ""))))
    fields[part] = figures[part] + bonus
    fields["enhancement"] += bonus
    fields["pieces"].append(name)


def _is_a_name(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def armour_fields(value: Any) -> Json:
    """The fields of `Armour`.

    >>> armour_fields("Chain mail +1 and large steel shield")
    {'pieces': ['chainmail', 'heavy shield'], 'enhancement': 1, 'unknown': [], 'worn': 6, 'shield': 2}
    """
    fields: Json = {"pieces": [], "enhancement": 0, "unknown": []}
    if isinstance(value, list) and all(map(_is_a_name, value)):
        value = "; ".join(value) or 0
    if not isinstance(value, dict) and not _is_a_name(value):
        return {"worn": value}
    if isinstance(value, str):
        if len(value) > limits.TEXT:
            raise Mistake("tooLong", bound=limits.TEXT)
        for typed in filter(plain, _BETWEEN_PIECES.split(value)):
            _add_piece(fields, typed)
        return fields
    for key, rating in value.items():
        if (part := plain(key)) not in _PARTS:
            raise ValueError(f"takes worn, natural and shield, not {quoted(key)}")
        if not _is_a_name(rating):
            fields[part] = rating
        elif plain(rating) == "none":
            fields[part] = 0
        else:
            _add_piece(fields, rating, part)
    return fields
