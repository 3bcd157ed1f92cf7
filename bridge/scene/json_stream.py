"""JSON of any length, read one value at a time."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bridge.errors import Refusal
from bridge.inputs import limits

_DECODER = json.JSONDecoder()
_NO_SPACE = re.compile(r"[^ \t\r\n]")
#: What ends or fails this near to the end of the text at hand may only have been cut off.
_MARGIN = 64
_GROWTH = 2


class NotJson(Refusal):
    """The text is no JSON from here on."""


@dataclass(slots=True)
class Allowance:
    """How much the values of one document may take together."""

    most: int = limits.MESSAGE_BYTES
    characters: int = 0
    brackets: int = 0

    def check(self, text: str, start: int, end: int) -> int:
        """Return the number of objects and lists in a part of a text, unless that part is too much."""
        if self.characters + end - start > self.most:
            raise Refusal(f"is larger than the limit of {self.most // 2**20} MiB", "limit")
        brackets = text.count("{", start, end) + text.count("[", start, end)
        if self.brackets + brackets > limits.BRACKETS:
            raise Refusal(f"has more than the limit of {limits.BRACKETS:,} objects and lists", "limit")
        return brackets

    def spend(self, text: str, start: int, end: int) -> None:
        self.brackets += self.check(text, start, end)
        self.characters += end - start


class JsonStream:
    """The caller walks through lists and objects with `elements` and `keys`, and takes what is in them whole."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._text, self._at, self._lines_before = pieces, "", 0, 0

    def _read_on(self, wanted: int = 0) -> bool:
        """Drop what has been read, and add text until there is more than wanted. False at the end of the file."""
        parts = [self._text[self._at :]]
        length = len(parts[0])
        for piece in self._pieces:
            parts.append(piece)
            if (length := length + len(piece)) > wanted:
                break
        if len(parts) == 1:
            return False
        self._lines_before += self._text.count("\n", 0, self._at)
        self._text, self._at = "".join(parts), 0
        return True

    def _fault(self, what: str, at: int) -> NotJson:
        line = self._lines_before + self._text.count("\n", 0, at) + 1
        return NotJson(f"line {line}: {what.removesuffix(' at').removesuffix(' starting')}")

    def peek(self) -> str:
        """Return the first character of what comes next; empty at the end."""
        while not (found := _NO_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def _take(self, *expected: str) -> str:
        if (found := self.peek()) not in expected:
            raise self._fault(f"Expecting {' or '.join(map(repr, expected))}", self._at)
        self._at += 1
        return found

    def _read_on_within(self, allowance: Allowance) -> bool:
        """Read on for a value that was cut off. Too much is refused before it is parsed."""
        allowance.check(self._text, self._at, len(self._text) - _MARGIN)
        has_more = self._read_on(min(_GROWTH * (len(self._text) - self._at), allowance.most + _MARGIN))
        allowance.check(self._text, self._at, min(len(self._text), self._at + allowance.most - allowance.characters))
        return has_more

    def value(self, allowance: Allowance) -> Any:
        """Return the next value, whole."""
        self.peek()
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            may_be_cut = error.pos > len(self._text) - _MARGIN or error.msg.startswith("Unterminated")
            if not (may_be_cut and self._read_on_within(allowance)):
                raise self._fault(error.msg, error.pos) from None
        except RecursionError:
            raise limits.too_deep() from None
        except ValueError:
            raise self._fault("A number is too long", self._at) from None
        else:
            if end <= len(self._text) - _MARGIN or not self._read_on():
                allowance.spend(self._text, self._at, end)
                self._at = end
                return value
        return self.value(allowance)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take(",", closing) == ",":
            yield

    def elements(self) -> Iterator[None]:
        """Stop before each element of the list that comes next."""
        return self._members("[", "]")

    def keys(self, allowance: Allowance) -> Iterator[str]:
        """Yield each key of the object that comes next, and stop before its value."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._fault("Expecting a name in double quotes", self._at)
            key = self.value(allowance)
            self._take(":")
            yield key

    def skip_line(self) -> None:
        while (end := self._text.find("\n", self._at)) < 0:
            self._at = len(self._text)
            if not self._read_on():
                return
        self._at = end + 1
