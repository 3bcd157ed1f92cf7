"""Where an answer differs from the logged one. New fields and new wording are no difference."""

from collections.abc import Iterator
from math import isclose
from typing import Any

from bridge.inputs.models import Json

# Explanations of a result, what repeats the request, and what depends on the server's files and not on the log.
_NOT_RESULTS = frozenset(("message", "reason", "ruleset", "extends", "remedy", "notes", "text", "title"))
_NOT_RESULTS |= {"problems", "faults", "rulesets", "files", "starters", "origins"}
_KEYED_BY = {"modifiers": "kind", "warnings": "code", "findings": "code"}
#: An area's lists of tokens. One that is new in them is a difference too.
_OF_TOKENS = ("caught", "spared")


def _by(key: str, items: list[Any]) -> Json | None:
    keyed = all(isinstance(item, dict) and isinstance(item.get(key), str) for item in items)
    return {item[key]: item for item in items} if keyed else None


def _id_of(place: Any) -> str:
    return str(place.get("id")) if isinstance(place, dict) else ""


def _of_cells(logged: list[Any], now: list[Any]) -> Iterator[Json]:
    """Yield one difference with the cells that only one of the two areas fills, if there are any."""

    def key(cell: Any) -> str:
        is_a_point = isinstance(cell, list | tuple) and all(map(_is_number, cell))
        return repr([round(float(number), 3) for number in cell] if is_a_point else cell)

    old, new = ({key(cell): cell for cell in cells} for cells in (logged, now))
    if old.keys() != new.keys():
        gone, added = ([one[at] for at in one if at not in other] for one, other in ((old, new), (new, old)))
        yield {"field": "cells", "logged": gone, "now": added}


def differences(logged: Any, now: Any, path: str = "") -> Iterator[Json]:
    """Each differing field, with its path and both values.

    >>> list(differences({"total": -2, "message": "old"}, {"total": -4, "message": "new", "more": 1}))
    [{'field': 'total', 'logged': -2, 'now': -4}]
    """
    if logged == now:
        return
    if isinstance(logged, list) and isinstance(now, list):
        if path == "cells":
            yield from _of_cells(logged, now)
            return
        if path.endswith(".places"):  # their order means nothing
            logged, now = (sorted(places, key=_id_of) for places in (logged, now))
        key = "token" if path in _OF_TOKENS else _KEYED_BY.get(path.rpartition(".")[2])
        if key and (old := _by(key, logged)) is not None and (new := _by(key, now)) is not None:
            logged, now = dict.fromkeys(new) | old if path in _OF_TOKENS else old, new
        elif len(logged) == len(now):
            logged, now = dict(enumerate(logged)), dict(enumerate(now))
    if isinstance(logged, dict) and isinstance(now, dict):
        if not path and logged.get("type") != now.get("type"):
            yield {
                "field": "type",
                "logged": logged.get("message", logged.get("type")),
                "now": now.get("message", now.get("type")),
            }
            return
        if not path and logged.get("type") == "error":  # all else in it says why
            logged = {"code": logged.get("code")}
        for name, value in logged.items():
            if name not in _NOT_RESULTS or path in _OF_TOKENS:
                yield from differences(value, now.get(name), f"{path}.{name}" if path else str(name))
    elif not (_is_number(logged) and _is_number(now) and isclose(logged, now, rel_tol=1e-12, abs_tol=1e-9)):
        yield {"field": path or "reply", "logged": logged, "now": now}


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e300
