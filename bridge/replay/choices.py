"""The keys among which a ruleset's fields choose, in English."""

import re

from bridge.inputs.terms import terms
from bridge.replay.words import spaced

_KEY = re.compile(r"[a-z]+(?:[A-Z][a-z]+)+")


def choice_title(key: str) -> str:
    """Return a key as words. What a user has typed stays as it is.

    >>> choice_title("closeQuarters"), choice_title("CE_Bands"), choice_title("10 m/40 m")
    ('close quarters', "Cepheus Engine's bands", '10 m/40 m')
    """
    return terms().get(f"choice.{key}") or (spaced(key) if _KEY.fullmatch(key) else key)
