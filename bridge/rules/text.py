"""Numbers and ranges as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from bridge.limits import COORDINATE
from bridge.units import Unit, unit_of

_NUMBER = re.compile(
    r"(?P<grouped>[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3})+(?![0-9])(?:\.[0-9]+)?)|(?:[0-9]*[.,])?[0-9]+(?:e[0-9]\b)?"
)
_WORD = re.compile(r"\s*(?:in\s+)?([^\W\d_]+\.?|['’])")
_SIGNED = re.compile(r"(?:dm\s*:?|[x×*])?\s*([+-]?)\s*")
_POINT_OR_THOUSAND = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_REMARK = re.compile(r"[(\[][^()\[\]]*(?:[)\]]|$)")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {"\u200b": "", "\ufeff": ""})


@dataclass(slots=True, frozen=True)
class Distance:
    value: float
    unit: Unit | None = None
    #: Part of the text was not understood, or could mean something else.
    doubtful: bool = False


def tidy(text: str) -> str:
    """Lower case, plain digits and dashes, single spaces, and no remarks in brackets."""
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    return " ".join(_REMARK.sub(" ", plain).split())


def _leading(text: str) -> tuple[float, int] | None:
    match = _NUMBER.match(text)
    if not match:
        return None
    digits = re.sub(r"[,'’ ]", "", match[0]) if match["grouped"] else match[0].replace(",", ".")
    return (value, match.end()) if (value := float(digits)) <= COORDINATE else None


@lru_cache(maxsize=256)
def signed(text: str) -> float | None:
    """The number that a text starts with.

    >>> [signed(text) for text in ("DM-2", "− 2 DM", "12,5%", "bane")]
    [-2.0, -2.0, 12.5, None]
    """
    text = tidy(text)
    prefix = _SIGNED.match(text)
    assert prefix  # every part of it is optional
    found = _leading(text[prefix.end() :])
    return None if found is None else -found[0] if prefix[1] == "-" else found[0]


def distance(text: str) -> Distance | None:
    """The distance that a tidied text starts with."""
    text = text.strip().removeprefix("+")
    found = _leading(text)
    if found is None:
        return None
    value, end = found
    word = _WORD.match(text, end)
    unit = unit_of(word[1]) if word else None
    rest = text[word.end() if word else end :]
    doubtful = (word and not unit) or any(map(str.isdigit, rest)) or _POINT_OR_THOUSAND.fullmatch(text[:end])
    return Distance(value, unit, bool(doubtful))


def _series(text: str, separators: str) -> tuple[Distance, ...]:
    found = []
    for part in re.split(separators, text):
        if (one := distance(part)) is None:
            break
        found.append(one)
    # In "100/200 m" the unit is that of both; in "500/1km" it cannot be.
    for place in reversed(range(len(found) - 1)):
        this, after = found[place], found[place + 1]
        if this.unit is None and this.value <= after.value:
            found[place] = Distance(this.value, after.unit, this.doubtful)
    return tuple(found)


@lru_cache(maxsize=256)
def distances(text: str, separators: str = "/") -> tuple[Distance, ...]:
    """The numbers of a range text; of alternatives, the one that reaches farthest.

    >>> [d.value for d in distances("0 or 5/10 (thrown)")], [d.value for d in distances("12,5 / 1,000")]
    ([5.0, 10.0], [12.5, 1000.0])
    >>> distances("STRx2/STRx4")
    ()
    """
    choices = [_series(choice, separators) for choice in re.split(r" (?:or|oder) ", tidy(text))]
    return max(choices, key=lambda series: max((one.value for one in series), default=-1))
