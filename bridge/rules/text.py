"""Numbers and ranges as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from bridge.inputs.limits import COORDINATE
from bridge.inputs.units import Measure, measure_of

_NUMBER = re.compile(
    r"(?P<grouped>[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3})+(?![0-9])(?:\.[0-9]+)?)|(?:[0-9]*[.,])?[0-9]+(?:e[0-9]\b)?"
)
_WORD = re.compile(r"\s*(?:in\s+)?([^\W\d_]+\.?|['’])")
_SIGN = re.compile(r"\s*([+-]?)\s*")
_DM = re.compile(r"^dm\s*:?")
_TIMES = re.compile(r"^[x×*] ?| ?[x×*]$")
_LEAST_DIVISOR = 0.001
_MELEE_WORDS = ("melee", "reach", "nahkampf")  # as an alternative to a range, they add no number
_POINT_OR_THOUSAND = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_REMARK = re.compile(r"[(\[][^()\[\]]*(?:[)\]]|$)")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {"\u200b": "", "\ufeff": ""})


@dataclass(slots=True, frozen=True)
class Distance:
    value: float
    unit: Measure | None = None
    #: Part of the text was not understood, or could mean something else.
    doubtful: bool = False


def tidy(text: str) -> str:
    """A text in lower case, with plain digits and dashes, single spaces, and no remarks in brackets."""
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()
    return " ".join(_REMARK.sub(" ", plain).split())


def _leading(text: str) -> tuple[float, int] | None:
    match = _NUMBER.match(text)
    if not match:
        return None
    digits = re.sub(r"[,'’ ]", "", match[0]) if match["grouped"] else match[0].replace(",", ".")
    return (value, match.end()) if (value := float(digits)) <= COORDINATE else None


def _sign_and_number(text: str) -> tuple[float, str] | None:
    """The signed number that a tidied text starts with, and the rest of the text."""
    sign = _SIGN.match(text)
    assert sign  # every part of it is optional
    if (found := _leading(text[sign.end() :])) is None:
        return None
    return -found[0] if sign[1] == "-" else found[0], text[sign.end() + found[1] :].strip()


@lru_cache(maxsize=256)
def modifier(text: str) -> int | None:
    """The modifier to a roll that a text gives. Words may follow it, but no further number.

    >>> [modifier(text) for text in ("DM-2", "− 2 DM", "bane", "1/2", "2d6", "x2")]
    [-2, -2, None, None, None, None]
    """
    found = _sign_and_number(_DM.sub("", tidy(text)))
    return int(found[0]) if found and not re.search(r"[\d%]|^[x×*]$", found[1]) else None


@lru_cache(maxsize=256)
def factor(text: str, *, bare_is_percent: bool) -> float | None:
    """What ammunition multiplies a range by.

    With `bare_is_percent`, the field holds the percentage that is added, so 50 and 50% both mean × 1.5.

    >>> [factor(text, bare_is_percent=False) for text in ("1,5", "1/2", "50%", "+50%", "x2", "long")]
    [1.5, 0.5, 0.5, 1.5, 2.0, None]
    >>> [factor(text, bare_is_percent=True) for text in ("50", "-25 %", "x2", "2×", "x1/2", "1/2")]
    [1.5, 0.75, 2.0, 2.0, 0.5, None]
    """
    plain = tidy(text)
    unmarked = _TIMES.sub("", plain, count=1)
    is_multiple = unmarked != plain
    if (found := _sign_and_number(unmarked)) is None:
        return None
    value, rest = found
    if rest[:1] in ("/", "\u2044") and (is_multiple or not bare_is_percent):
        divisor = _sign_and_number(rest[1:].strip())
        return value / divisor[0] if divisor and divisor[0] >= _LEAST_DIVISOR and not divisor[1] else None
    if rest in ("%", "percent", "prozent") and not is_multiple:
        is_change = bare_is_percent or plain.startswith(("+", "-"))
        return 1 + value / 100 if is_change else value / 100
    if rest:
        return None
    return 1 + value / 100 if bare_is_percent and not is_multiple else value


def distance(text: str) -> Distance | None:
    """The distance that a tidied text starts with."""
    text = text.strip().removeprefix("+")
    found = _leading(text)
    if found is None:
        return None
    value, end = found
    word = _WORD.match(text, end)
    unit = measure_of(word[1]) if word else None
    rest = text[word.end() if word else end :]
    doubtful = (word and not unit) or any(map(str.isdigit, rest)) or _POINT_OR_THOUSAND.fullmatch(text[:end])
    return Distance(value, unit, bool(doubtful))


def _series(text: str, separators: str) -> tuple[Distance, ...]:
    """The distances of one alternative; none at all if a part of it is no distance."""
    found = []
    for part in re.split(separators, text.rstrip("/ ")):
        if (one := distance(part)) is None:
            return ()
        found.append(one)
    # In "100/200 m" the unit is that of both; in "500/1km" it cannot be.
    for place in reversed(range(len(found) - 1)):
        this, after = found[place], found[place + 1]
        if this.unit is None and this.value <= after.value:
            found[place] = Distance(this.value, after.unit, this.doubtful)
    return tuple(found)


@lru_cache(maxsize=256)
def distances(text: str, separators: str = "/") -> tuple[Distance, ...]:
    """The numbers of a range text; of alternatives, the one that reaches farthest. Empty if any part cannot be read.

    >>> [d.value for d in distances("0 or 5/10 (thrown)")], [d.value for d in distances("12,5 / 1,000")]
    ([5.0, 10.0], [12.5, 1000.0])
    >>> distances("STRx2/STRx4"), distances("10/STRx4"), distances("2 or STRx4")
    ((), (), ())
    """
    choices = [_series(one, separators) for one in re.split(r" (?:or|oder) ", tidy(text)) if one not in _MELEE_WORDS]
    if not choices or not all(choices):
        return ()
    return max(choices, key=lambda series: max((one.value for one in series), default=-1))
