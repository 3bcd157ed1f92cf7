"""The one exception for input that cannot be used."""

import re
import reprlib
from collections.abc import Sequence
from typing import Literal

from pydantic import ValidationError

Code = Literal["invalid", "limit", "unknownType", "unknownScene", "unknownToken", "unknownRuleset", "internal"]

#: By how the name of pydantic's kind of error ends.
_CAUSES = {
    "missing": "missing",
    "extra_forbidden": "unknownKey",
    "too_long": "tooLong",
    "less_than_equal": "tooLarge",
    "greater_than_equal": "tooSmall",
    "greater_than": "notAbove",
    "literal_error": "notAChoice",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "notWhole"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "notANumber"),
}

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80
_SHORT.maxlevel = 1


class Refusal(Exception):
    """Becomes an `error` reply on the wire, and one line with exit status 2 in a terminal."""

    def __init__(
        self, message: str, code: Code = "invalid", *, cause: str = "", field: str = "", bound: object = None
    ) -> None:
        """Take an English message; and for other languages a key for the cause, the faulty field, and a number."""
        super().__init__(message)
        self.code, self.cause, self.field, self.bound = code, cause, field, bound

    def within(self, place: object) -> "Refusal":
        """This refusal, with a file or another place named before it."""
        return Refusal(f"{place}: {self}", self.code, cause=self.cause, field=self.field, bound=self.bound)

    def keys(self) -> dict[str, object]:
        """What a client needs to say it in its own words."""
        given = {"cause": self.cause or None, "field": self.field or None, "bound": self.bound}
        return {key: value for key, value in given.items() if value is not None}


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    return _SHORT.repr(value)


def line_of(error: Exception) -> int:
    """The line that a JSON or TOML parser complains of; 1 if it names none."""
    found = re.search(r"\bline (\d+)", str(error))
    return int(found[1]) if found else 1


def one_of(names: Sequence[str]) -> str:
    """Names as a choice in a sentence.

    >>> one_of(["a", "b", "c"])
    'a, b or c'
    """
    return f"{', '.join(names[:-1])} or {names[-1]}"


def refusal_of(error: ValidationError, within: str = "") -> Refusal:
    """Name the first faulty field, what was expected and what was found."""
    fault = error.errors(include_url=False)[0]
    path = ".".join(str(part)[:40] for part in (within, *fault["loc"]) if part != "")
    kind = fault["type"]
    if kind == "missing":
        cause = "is missing"
    elif kind == "extra_forbidden":
        cause = "is not a known key"
    elif kind == "value_error":
        cause = fault["msg"].removeprefix("Value error, ")
    elif kind in ("model_type", "dataclass_type", "dict_type"):
        cause = f"should be an object with named fields, not {quoted(fault['input'])}"
    elif kind == "too_long":
        cause = fault["msg"].replace(" after validation", "")
    else:
        cause = f"{fault['msg'].removeprefix('Input ')}, not {quoted(fault['input'])}"
    key = next((key for ending, key in _CAUSES.items() if kind.endswith(ending)), "")
    bound = next(
        (value for name, value in fault.get("ctx", {}).items() if name in ("ge", "gt", "le", "max_length")), None
    )
    code: Code = "limit" if kind == "too_long" else "invalid"
    return Refusal(f"{path}: {cause}" if path else cause, code, cause=key, field=path, bound=bound)
