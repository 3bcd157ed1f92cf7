"""A character's orders or classes, with the numbers that people write beside them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridge.convert.choice import plain
from bridge.convert.names import COUNT
from bridge.errors import quoted

_MOST = 10_000


class Calling(NamedTuple):
    """An order or a class."""

    name: str
    #: Advancements in an order, or levels in a class.
    steps: int | None = None

    def __str__(self) -> str:
        return self.name if self.steps is None else f"{self.name} {self.steps}"


def _trimmed(name: str) -> str:
    """A name without the brackets and dashes that stood around its number."""
    return name.lstrip(" )]:=-–").rstrip(" ([:=-–")


def _in_part(part: str, text: str) -> Iterator[Calling]:
    pieces = COUNT.split(part)
    names, numbers = [_trimmed(piece) for piece in pieces[::2]], pieces[1::2]
    if numbers and not plain(names[0]):  # each number stands before its name
        del names[0]
    for place, name in enumerate(names):
        if place >= len(numbers):
            yield from [Calling(name)] if plain(name) or not numbers else []
        elif plain(name) and int(numbers[place]) <= _MOST:
            yield Calling(name, int(numbers[place]))
        else:
            raise ValueError(f"should be names, each with one whole number up to {_MOST:,} or none, not {quoted(text)}")


def read_callings(texts: Sequence[str], most: int) -> list[Calling]:
    """The classes or orders in some texts.

    Raises a ValueError for a number that belongs to no name, and for more than `most` names.

    >>> [tuple(calling) for calling in read_callings(["Wizard 5/Clr3", "2nd-level rogue", "Monk"], 9)]
    [('Wizard', 5), ('Clr', 3), ('rogue', 2), ('Monk', None)]
    """
    clean = (" ".join(unicodedata.normalize("NFKC", text).split()) for text in texts)
    parts = ((part, text) for text in clean for part in re.split(r"[/;&+]| and ", text) if part.strip())
    callings = list(islice((calling for part, text in parts for calling in _in_part(part, text)), most + 1))
    if len(callings) > most:
        raise ValueError(f"should have {most} names at most")
    return callings


def advancements_in_each(callings: Sequence[Calling], advancements: int) -> list[int]:
    """The advancements in each order. Orders without a number share evenly what the others leave.

    >>> advancements_in_each([Calling("Warrior", 6), Calling("Ranger")], 10)
    [6, 4]
    """
    unnumbered = sum(calling.steps is None for calling in callings)
    left = max(0, advancements - sum(calling.steps or 0 for calling in callings))
    return [left // unnumbered if calling.steps is None else calling.steps for calling in callings]
