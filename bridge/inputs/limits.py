"""Every limit on input, in one place. docs/protocol.md states them for users."""

from itertools import accumulate
from typing import Any

from bridge.errors import Refusal
from bridge.inputs.mistakes import Mistake

MESSAGE_BYTES = 32 * 2**20
NESTING = 64
# Parsed, a two-byte `{}` takes about 70 bytes, so the size limit alone does not bound memory.
BRACKETS = 2_000_000
COORDINATE = 10_000_000
DOCUMENTS = {
    "token": 10_000,
    "wall": 100_000,
    "light": 10_000,
    "region": 10_000,
    "level": 1_000,
    "tile": 10_000,
    "template": 10_000,
}
REGION_SHAPES = 10_000
POLYGON_POINTS = 100_000
TARGETS = 256
DRAWN = 10_000
WEAPONS = 10_000
TEXT = 1_000
ID = 128
SCENES = 32
RULESETS = 100  # that one connection sets
WORK = 1_000_000
WORK_PER_TARGET = 50_000
FIELD_RADIUS = 60
FIELD_CELLS = 40_000
FIELD_WORK = 50_000_000
#: One part of a field that is asked for in parts: a few hundredths of a second in a browser.
FIELD_PART_WORK = 15_000
WAYPOINTS = 100
PATH_STEPS = 1_000
#: In cells: how far an area gets from its origin, and how far from the caster it is aimed.
AREA_EXTENT = 100
AIM_RANGE = 1_000
AREA_WORK = 2_000_000
TARGET_STEPS = 100  # measuring and rating a target on an empty map
#: What counts as quick: a few milliseconds of work, on a message that is read in less.
QUICK_WORK = 5_000
QUICK_BYTES = 8 * 2**10

CONNECTIONS = 256
WAITING_CONNECTIONS = 256
HELLO_BYTES = 64 * 2**10
HELLO_SECONDS = 4.0
FILE_BYTES = 2**20  # a house-rule or character file
PICTURE_BYTES = 192 * 2**20  # a scene's background
UPLOAD_BYTES = 512 * 2**20  # a file that the sandbox's page opens

_HOLDERS = (dict, list)
_NO_BRACKET_OR_QUOTE = bytes(set(range(256)) - set(b'[]{}"'))
_DEPTH_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
#: Other threads get their turn between pieces of this size.
_PIECE_BYTES = 2**17


def count_brackets(text: bytes) -> int:
    """At least the number of objects and lists in a JSON text."""
    count = text.count(b"{") + text.count(b"[")
    if count > BRACKETS:
        raise Refusal(f"has more than the limit of {BRACKETS:,} objects and lists", "limit")
    return count


def check_file_text(text: str) -> None:
    """Refuse the text of a house-rule or character file that is longer than such a file may be."""
    if len(text) > FILE_BYTES:
        message = f"is longer than the limit of {FILE_BYTES:,} characters"
        raise Refusal(message, "limit", cause="tooLong", field="text", bound=FILE_BYTES)


def too_deep() -> Refusal:
    return Mistake("tooDeep", bound=NESTING).refusal(code="limit")


def check_nesting(data: object) -> None:
    """Refuse lists and objects that lie deeper inside each other than NESTING."""
    layer: list[Any] = [data] if isinstance(data, dict | list) else []
    for _ in range(NESTING):
        contents = (holder.values() if isinstance(holder, dict) else holder for holder in layer)
        layer = [item for content in contents for item in content if isinstance(item, _HOLDERS)]
    if layer:
        raise too_deep()


def check_json_nesting(text: bytes) -> None:
    """Refuse JSON that is nested too deep, unparsed: in a browser, the parser's recursion would crash the engine."""
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    depth = quotes = 0
    for start in range(0, len(text), _PIECE_BYTES):
        parts = text[start : start + _PIECE_BYTES].translate(None, _NO_BRACKET_OR_QUOTE).split(b'"')
        outside_strings = b"".join(parts[quotes % 2 :: 2])
        depths = list(accumulate(map(_DEPTH_STEPS.__getitem__, outside_strings), initial=depth))
        if max(depths) > NESTING:
            raise too_deep()
        depth, quotes = depths[-1], quotes + len(parts) - 1


class NotQuick(Exception):
    """Ends the attempt to answer a message quickly, before the message has changed anything."""


class Budget:
    """The work that one request may cost, in walls, lights and cells looked at.

    Counted in steps and not in seconds, so that a replay refuses exactly what live play refused.
    A `quick` budget is far smaller, and raises NotQuick where the other refuses.
    """

    __slots__ = ("_paid", "_quick", "left")

    def __init__(self, steps: float = WORK, *, quick: bool = False) -> None:
        self.left = QUICK_WORK if quick else steps
        self._quick = quick
        self._paid: set[object] = set()

    def grant(self, steps: float) -> None:
        """Allow more work for one more item, such as a target, so that a request is not refused for its size alone."""
        if not self._quick:
            self.left += steps

    def expect_long_work(self) -> None:
        """Give up a quick attempt, as is due before work that is not counted in steps and may take long."""
        if self._quick:
            raise NotQuick

    def spend_once(self, key: object, steps: float) -> None:
        """Spend steps on work that may be cached.

        Each request pays all the same, so the outcome does not depend on history.
        """
        if key not in self._paid:
            self._paid.add(key)
            self.spend(steps)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            self.expect_long_work()
            raise Refusal("the request needs too many steps of work: too much lies in one place on this scene", "limit")
