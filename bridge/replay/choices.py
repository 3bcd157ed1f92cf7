"""The keys among which a ruleset's fields choose, in English."""

import re

from bridge.replay.words import spaced

_TITLES = {
    "singleBand": "single range",
    "doubleBand": "effective and maximum range",
    "CE_Bands": "Cepheus Engine's bands",
    "CT_Bands": "Classic Traveller's bands",
    "CU_Bands": "Cepheus Universal's bands",
    "CE": "single range, as MGT2E's preset",
}
_KEY = re.compile(r"[a-z]+(?:[A-Z][a-z]+)+")


def choice_title(key: str) -> str:
    """Return a key as words. What a user has typed stays as it is.

    >>> choice_title("closeQuarters"), choice_title("CE_Bands"), choice_title("10 m/40 m")
    ('close quarters', "Cepheus Engine's bands", '10 m/40 m')
    """
    return _TITLES.get(key) or (spaced(key) if _KEY.fullmatch(key) else key)
