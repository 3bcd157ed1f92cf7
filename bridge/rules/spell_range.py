"""The range texts of DSA5's spells and liturgies, in German and English."""

import re
from dataclasses import dataclass
from typing import Literal

from bridge.inputs.units import STEPS
from bridge.rules import text

Kind = Literal["self", "touch", "sight", "unlimited", "fixed", "radius", "perQuality", "perSkillRating"]

_WORDS: dict[Kind, str] = {
    "self": r"selbst\b|self\b",
    "touch": r"ber(?:ü|ue)hr|touch",
    "sight": r"sicht|(?:line of )?sight",
    "unlimited": r"dereumfassend|unbegrenzt|unlimited|global|world-?wide",
}
_FACTOR = re.compile(r"(?P<before>qs|ql|fw|sr) ?[x*×·] ?| ?[x*×·] ?(?P<after>qs|ql|fw|sr)\b")


@dataclass(slots=True, frozen=True)
class SpellRange:
    kind: Kind
    #: For the two kinds that depend on the roll, steps for each level or point.
    steps: float = 0


def spell_range(typed: str) -> SpellRange | None:
    """How far a spell reaches; None for a text that cannot be read.

    >>> spell_range("QS x 3 in Meilen (nicht modifizierbar)")
    SpellRange(kind='perQuality', steps=3000.0)
    >>> spell_range("ask the GM") is None
    True
    """
    plain = text.tidy(typed)
    for word_kind, pattern in _WORDS.items():
        if re.match(pattern, plain):
            return SpellRange(word_kind)
    kind: Kind = "radius" if "radius" in plain else "fixed"
    plain = re.sub(r"^(qs|ql|fw|sr) (?![x*×·])", r"\1 x 1 ", plain.replace("radius", "").strip())
    if factor := _FACTOR.search(plain):
        kind = "perQuality" if (factor["before"] or factor["after"]).startswith("q") else "perSkillRating"
        plain = _FACTOR.sub(" ", plain, count=1)
    found = text.distance(plain)
    if found is None or found.doubtful or found.unit == "cells" or re.search(r"\b(?:qs|ql|fw|sr)\b", plain):
        return None
    return SpellRange(kind, found.value * STEPS[found.unit or "step"])
