"""The one exception for input that cannot be used."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Literal

Code = Literal["invalid", "limit", "unknownType", "unknownScene", "unknownToken", "unknownRuleset", "internal"]

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80
_SHORT.maxlevel = 1


class Refusal(Exception):
    """Becomes an `error` reply on the wire, and one line with exit status 2 in a terminal."""

    def __init__(
        self,
        message: str,
        code: Code = "invalid",
        *,
        cause: str = "",
        field: str = "",
        bound: object = None,
        particulars: Mapping[str, object] | None = None,
    ) -> None:
        """Take an English message; and for other languages a key for the cause, the faulty field, and a number.

        `particulars` are the further keys of a `Mistake`.
        """
        super().__init__(message)
        self.code, self.cause, self.field, self.bound = code, cause, field, bound
        self._particulars = particulars or {}

    def reworded(self, message: str, field: str) -> "Refusal":
        """This refusal, with another message and another name for its field."""
        return Refusal(
            message, self.code, cause=self.cause, field=field, bound=self.bound, particulars=self._particulars
        )

    def within(self, place: object) -> "Refusal":
        """This refusal, with a file or another place named before it."""
        return self.reworded(f"{place}: {self}", self.field)

    def keys(self) -> dict[str, object]:
        """What a client needs to say it in its own words."""
        given = {"cause": self.cause or None, "field": self.field or None, "bound": self.bound, **self._particulars}
        return {key: value for key, value in given.items() if value is not None}


def quoted(value: object) -> str:
    """A user's value, cut short enough for a message."""
    return _SHORT.repr(value)


def one_of(names: Sequence[str]) -> str:
    """Names as a choice in a sentence.

    >>> one_of(["a", "b", "c"])
    'a, b or c'
    """
    return f"{', '.join(names[:-1])} or {names[-1]}"
