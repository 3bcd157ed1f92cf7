"""Every limit on input, in one place. docs/protocol.md states them for users."""

import gc

from bridge.errors import Refusal

MESSAGE_BYTES = 32 * 2**20
NESTING = 64
# Parsed, a two-byte `{}` takes about 70 bytes, so the size limit alone does not bound memory.
BRACKETS = 2_000_000
COORDINATE = 10_000_000
DOCUMENTS = {"token": 10_000, "wall": 100_000, "light": 10_000, "region": 10_000, "level": 1_000}
REGION_SHAPES = 10_000
POLYGON_POINTS = 100_000
TARGETS = 256
WEAPONS = 10_000
TEXT = 1_000
ID = 128
SCENES = 32
WORK = 1_000_000

CONNECTIONS = 256
WAITING_CONNECTIONS = 256
HELLO_BYTES = 64 * 2**10
HELLO_SECONDS = 4.0
FILE_BYTES = 2**20  # a house-rule or character file


def count_brackets(text: bytes) -> int:
    """At least the number of objects and lists in a JSON text."""
    count = text.count(b"{") + text.count(b"[")
    if count > BRACKETS:
        raise Refusal(f"has more than the limit of {BRACKETS:,} objects and lists", "limit")
    return count


def too_deep() -> Refusal:
    return Refusal(f"is nested deeper than the limit of {NESTING} levels", "limit")


def check_nesting(data: object) -> None:
    layer = [data]
    for _ in range(NESTING):
        layer = gc.get_referents(*layer)  # what the lists and dicts hold, gathered ten times faster than by a loop
        if not layer:
            return
    if any(isinstance(item, dict | list) for item in layer):
        raise too_deep()


class Budget:
    """The work that one request may cost, in walls, lights and cells looked at.

    Counted in steps and not in seconds, so that a replay refuses exactly what live play refused.
    """

    __slots__ = ("_paid", "left")

    def __init__(self, steps: float = WORK) -> None:
        self.left = steps
        self._paid: set[object] = set()

    def spend_once(self, key: object, steps: float) -> None:
        """For work that may be cached. Each request pays all the same, so the outcome does not depend on history."""
        if key not in self._paid:
            self._paid.add(key)
            self.spend(steps)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise Refusal(f"the request needs more than {WORK:,} steps of work; ask for less at once", "limit")
