"""What is wrong with a value, in our own words. They are kept under `fault` in the module's language files."""

import re
from collections.abc import Iterable

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bridge.errors import Code, Refusal, quoted
from bridge.inputs.terms import terms

#: By how the name of pydantic's kind of error ends.
_CAUSES = {
    "missing": "missing",
    "too_long": "tooLong",
    "too_short": "tooShort",
    "less_than_equal": "tooLarge",
    "greater_than_equal": "tooSmall",
    "greater_than": "notAbove",
    "less_than": "notBelow",
    "literal_error": "notAChoice",
    **dict.fromkeys(("int_type", "int_parsing", "int_parsing_size", "int_from_float"), "notWhole"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "notANumber"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "notASwitch"),
    "string_type": "notAText",
    **dict.fromkeys(("list_type", "tuple_type", "set_type"), "notAList"),
    **dict.fromkeys(("model_type", "dataclass_type", "dict_type"), "notASection"),
}
_BOUNDS = ("ge", "gt", "le", "lt", "max_length", "min_length")
#: What pydantic adds to a path of keys: that a key itself is faulty, or which type of a union it has tried.
_NO_KEY = re.compile(r"\[key]$|constrained-|function-|(literal|list|tuple|dict)\[")


def key_text(key: object) -> str:
    """Return a user's key as a part of a path."""
    return str(key)[:40] or '""'


def as_typed(value: object) -> str:
    """Return a user's value as they would know it again, cut short.

    >>> [as_typed(value) for value in ("far", True, 1.5, {"upTo": 3}, [1])]
    ["'far'", 'true', '1.5', '{…}', '[…]']
    """
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return quoted(value) if isinstance(value, str | int) else str(value)[:40]


class Mistake(ValueError):
    """A fault that a client can put into its own language. A model's validator raises it."""

    def __init__(
        self,
        cause: str,
        key: str = "",
        *,
        case: str = "",
        bound: float | None = None,
        choices: Iterable[str] = (),
        found: str | None = None,
    ) -> None:
        """Take the key of the words, and the faulty key below the model. `case` names more particular words."""
        self.cause, self.key, self.bound = cause, key, bound
        self._particulars = {"case": case or None, "choices": list(choices) or None, "found": found}
        shown_bound = None if bound is None else f"{bound:,}".removesuffix(".0")
        listed = ", ".join(self._particulars["choices"] or ())
        super().__init__(terms()[f"fault.{case or cause}"].format(bound=shown_bound, choices=listed, found=found))

    def refusal(self, within: str = "", code: Code = "invalid") -> Refusal:
        field = ".".join(filter(None, (within, self.key)))
        message = f"{field}: {self}" if field else str(self)
        return Refusal(message, code, cause=self.cause, field=field, bound=self.bound, particulars=self._particulars)


def _choices_in(fault: ErrorDetails) -> list[str]:
    return [text or number for text, number in re.findall(r"'(.*?)'|(-?\d+)", fault.get("ctx", {}).get("expected", ""))]


def _mistake_of(fault: ErrorDetails) -> Mistake | None:
    kind, context = fault["type"], fault.get("ctx", {})
    if isinstance(own := context.get("error"), Mistake):
        return own
    if not (cause := next((cause for ending, cause in _CAUSES.items() if kind.endswith(ending)), "")):
        return None
    bound = next((context[name] for name in _BOUNDS if name in context), None)
    case = "tooMany" if kind == "too_long" else "empty" if cause == "tooShort" and bound == 1 else ""
    found = None if cause in ("missing", "tooLong", "tooShort") else as_typed(fault["input"])
    return Mistake(cause, case=case, bound=bound, choices=_choices_in(fault), found=found)


def refusal_of(error: ValidationError, within: str = "") -> Refusal:
    """Name the first faulty field, what was expected and what was found."""
    fault = error.errors(include_url=False)[0]
    keys = [key_text(part) for part in fault["loc"] if not _NO_KEY.match(str(part))]
    path = ".".join(filter(None, (within, *keys)))
    if mistake := _mistake_of(fault):
        return mistake.refusal(path, "limit" if fault["type"] == "too_long" else "invalid")
    is_ours = fault["type"] == "value_error"
    words = str(fault["ctx"]["error"]) if is_ours else f"cannot be {as_typed(fault['input'])}"
    return Refusal(f"{path}: {words}" if path else words, field=path)
