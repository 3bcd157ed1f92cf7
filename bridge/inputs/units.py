"""Units of length as people spell them, and the tolerance of every limit."""

from typing import Literal

Unit = Literal["m", "km", "ft", "yd", "mi", "step"]
#: What rules and ranges can count in. A cell is as long as the scene's grid says.
Measure = Unit | Literal["cells"]

# 100 * 1.15 is 114.99999999999999, and a target at 115 is within that limit.
EDGE = 1e-9

METRES: dict[Unit, float] = {"m": 1, "km": 1000, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344, "step": 1}
# The Dark Eye's editions treat metre and yard as one step, and its mile is 1,000 steps.
STEPS: dict[Unit, float] = {"m": 1, "km": 1000, "ft": 1 / 3, "yd": 1, "mi": 1000, "step": 1}

_SPELLINGS: dict[Unit, str] = {
    "m": "m meter meters metre metres metern mtr mtrs mètre mètres metro metros metri",
    "km": "km kms kilometer kilometers kilometre kilometres kilometern",
    "ft": "ft feet foot ' ’ fuss",
    "yd": "yd yds yard yards",
    "mi": "mi mile miles meile meilen",
    "step": "schritt schritte schritten step steps pace paces",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_CELL_SPELLINGS = "cell cells hex hexes square squares sq feld felder feldern hexfeld hexfelder"
_CELL_WORDS = frozenset(_CELL_SPELLINGS.split())


def _word(text: str) -> str:
    return text.strip().casefold().rstrip(".")


def unit_of(text: str) -> Unit | None:
    """The unit that a text names, or None.

    >>> unit_of(" Ft. "), unit_of("Fuß"), unit_of("parsec")
    ('ft', 'ft', None)
    """
    return _UNITS.get(_word(text))


def measure_of(text: str) -> Measure | None:
    """The unit that a text names, or cells, or None.

    >>> measure_of("Hexes"), measure_of("m")
    ('cells', 'm')
    """
    return "cells" if _word(text) in _CELL_WORDS else unit_of(text)


def rounded(value: float, *limits: float | None) -> str:
    """A number for people to read: with two decimals, or as many as it takes to tell it from each of the limits.

    >>> rounded(17.3205), rounded(30.0, 30), rounded(120.004, 120)
    ('17.32', '30', '120.004')
    """
    others = [limit for limit in limits if limit is not None and abs(limit - value) > EDGE]
    decimals = next((n for n in range(2, 10) if all(round(value, n) != round(limit, n) for limit in others)), 10)
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")
