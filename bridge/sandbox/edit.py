"""What all edits share. page/types.d.ts has the same messages."""

from typing import Literal

from bridge.inputs.models import Model, Text
from bridge.sandbox.fight import Fight


class Edit(Model):
    #: The same for all the steps of a drag, of which only the last is settled.
    gesture: Text | None = None
    is_settled: bool = True

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError


class Step(Edit):
    """An arrow key."""

    right: Literal[-1, 0, 1] = 0
    down: Literal[-1, 0, 1] = 0
