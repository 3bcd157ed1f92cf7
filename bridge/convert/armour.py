"""Armour as people write it: a rating, the SRD's names, or a table of its parts."""

import re
from functools import cache
from typing import Any

from bridge.convert.choice import data, plain
from bridge.errors import one_of, quoted
from bridge.inputs.models import Count, Json, Model

_PARTS = ("worn", "natural", "shield")
_SAME_RATING = re.compile("armou?r|mail|wooden|steel|masterwork")


class Armour(Model):
    worn: Count = 0
    natural: Count = 0
    shield: Count = 0
    #: The SRD's names of the pieces that were given by name.
    pieces: tuple[str, ...] = ()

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
    return {_key(name): name for name in data("srd")["armour"]}


def _named(text: str) -> Json:
    fields: Json = {"pieces": []}
    for typed in re.split(r"(?i)(?<!shield),|[;&+]| and | with ", text):
        if (name := _names_by_key().get(_key(typed))) is None:
            raise ValueError(f"should be a rating or one of {one_of(list(data('srd')['armour']))}, not {quoted(text)}")
        figures = data("srd")["armour"][name]
        part = "worn" if "worn" in figures else "shield"
        if part in fields:
            raise ValueError(f"takes one armour and one shield, not {quoted(text)}")
        fields[part] = figures[part]
        fields["pieces"].append(name)
    return fields


def _is_a_name(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def armour_fields(value: Any) -> Json:
    """The fields of `Armour`.

    >>> armour_fields("Chain mail and heavy steel shield")
    {'pieces': ['chainmail', 'heavy shield'], 'worn': 5, 'shield': 2}
    """
    if not isinstance(value, dict):
        return _named(value) if _is_a_name(value) else {"worn": value}
    fields: Json = {"pieces": []}
    for key, rating in value.items():
        if (part := plain(key)) not in _PARTS:
            raise ValueError(f"takes worn, natural and shield, not {quoted(key)}")
        if not _is_a_name(rating):
            fields[part] = rating
        elif plain(rating) == "none":
            fields[part] = 0
        else:
            named = _named(rating)
            if named.keys() != {part, "pieces"}:
                raise ValueError(f"{key} should be a rating, or one name that fits there, not {quoted(rating)}")
            fields[part] = named[part]
            fields["pieces"] += named["pieces"]
    return fields
