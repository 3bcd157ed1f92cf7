"""A character's six scores, wherever people write them: under one of several headings, or beside the other fields."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bridge.convert.choice import Game, data, plain
from bridge.inputs.mistakes import Mistake, as_typed, key_text
from bridge.inputs.models import Json

#: By the game converted to. Scores under this heading come before those anywhere else.
_OWN_HEADING = {"d20": "attributes", "coda": "abilities"}
_HEADINGS = ("attributes", "abilities", "abilityscores", "scores", "stats", "statistics", "characteristics")
#: With fewer names, something else may be meant: `wisdom` is also a reaction, and `perception` a skill.
_SURELY_SCORES = 3
_NAME, _SCORE = r"\b(?P<name>[^\W\d_]{2,20})\b", r"(?P<score>\b\d{1,5}\b|[-\N{EN DASH}\N{EM DASH}](?!\w))"
_NAME_FIRST, _SCORE_FIRST = re.compile(rf"{_NAME}[ .:=]{{0,3}}{_SCORE}"), re.compile(f"{_SCORE} {_NAME}")
_WITH_ITS_MODIFIER = re.compile(r"\s*(\d+)\*?\s*\([-+\N{MINUS SIGN}\N{EN DASH}]?\d+\)\*?\s*")
_NO_SCORE = ("", "-", "\N{EN DASH}", "\N{EM DASH}")


def score_names(to: Game) -> dict[str, str]:
    """Each score of the game converted from, with its name in the other."""
    pairs: dict[str, str] = data()["abilities"]
    return pairs if to == "d20" else {d20: coda for coda, d20 in pairs.items()}


def score_named(typed: str, to: Game) -> str | None:
    """A score by its name or its first three letters."""
    key = plain(typed)
    return next((name for name in score_names(to) if key in (name, name[:3])), None)


def _count_scores(keys: Iterable[str], to: Game) -> int:
    return len({score_named(key, to) for key in keys} - {None})


def _entries(value: Any) -> list[tuple[str, Any]]:
    """Return what a field holds as names with values, also where it is a line such as "Str 16, Dex 12"."""
    if isinstance(value, str):
        pattern = _SCORE_FIRST if value.lstrip()[:1].isdigit() else _NAME_FIRST
        return [(found["name"], found["score"]) for found in pattern.finditer(value)]
    return list(value.items()) if isinstance(value, dict) else []


def _places(value: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    """Yield each place that has named values, with their names."""
    yield path, [name for name, _ in _entries(value)]
    for key, inner in value.items() if isinstance(value, dict) else ():
        if isinstance(inner, dict | str):
            yield from _places(inner, f"{path}.{key_text(key)}" if path else key_text(key))


class FoundScores:
    """Takes the scores out of a character. Raises a Refusal where it has some that would go unread."""

    def __init__(self, character: Json, to: Game) -> None:
        self._to: Game = to
        self.values: Json = {}
        #: Where each was written.
        self.places: dict[str, str] = {}
        unread: dict[str, Json] = {}
        for key in sorted(character, key=lambda key: plain(key) != _OWN_HEADING[to]):
            if plain(key) in _HEADINGS and self._holds_scores(key, character[key]):
                unread[key] = self._take_all(key, character[key])
        for key, value in character.items():
            if (name := score_named(key, to)) and name not in self.values:
                unread[key] = {}
                self._take(name, value, key)
        #: Whether there is a score, or at least their heading.
        self.are_given = bool(unread)
        #: The character's other fields, in their order.
        self.rest: Json = {}
        for key, value in character.items():
            self.rest |= unread.get(key, {key: value})
        if len(self.values) < _SURELY_SCORES:
            self._refuse_misplaced(character)

    def _holds_scores(self, heading: str, value: Any) -> bool:
        names = {score_named(name, self._to) for name, _ in _entries(value)} - {None}
        if plain(heading) != _OWN_HEADING[self._to]:
            return bool(names) and names.isdisjoint(self.values)
        if not (_entries(value) or value in (None, "", {})):
            raise Mistake("notASection", heading, found=as_typed(value)).refusal()
        return True

    def _take(self, name: str, value: Any, place: str) -> None:
        if name in self.values:
            raise Mistake("twice", place).refusal()
        annotated = isinstance(value, str) and _WITH_ITS_MODIFIER.fullmatch(value)
        self.values[name] = annotated[1] if annotated else None if value in _NO_SCORE else value
        self.places[name] = place

    def _take_all(self, heading: str, value: Any) -> Json:
        """Take the scores under a heading, and return what else stands there."""
        others = {}
        for key, score in _entries(value):
            if name := score_named(key, self._to):
                self._take(name, score, f"{heading}.{name}")
            else:
                others[f"{heading}.{key}"] = score
        return others

    def _refuse_misplaced(self, character: Json) -> None:
        other: Game = "coda" if self._to == "d20" else "d20"
        for place, names in _places(character):
            if _count_scores(names, other) >= _SURELY_SCORES:
                raise Mistake(
                    "noCharacter", place, case="otherGame", found="d20" if other == "coda" else "CODA"
                ).refusal()
            if _count_scores(names, self._to) >= _SURELY_SCORES:
                raise Mistake("misplacedScores", place, found=_OWN_HEADING[self._to]).refusal()
            unknown = [name for name in names if not score_named(name, self._to)]
            if plain(place) == _OWN_HEADING[self._to] and len(unknown) >= _SURELY_SCORES:
                raise Mistake("unknownKey", key_text(unknown[0]), choices=score_names(self._to)).refusal(place)
