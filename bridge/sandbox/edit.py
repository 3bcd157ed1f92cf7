"""What all edits share. page/types.d.ts has the same messages."""

from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator

from bridge.inputs.models import Model, Text
from bridge.sandbox.fight import Fight

T = TypeVar("T")
#: A field that the user can empty. It is then None, and among those that were set.
OrBlank = Annotated[T | None, BeforeValidator(lambda value: None if value == "" else value)]


class Edit(Model):
    #: The same for all the steps of a drag, of which only the last is settled.
    gesture: Text | None = None
    is_settled: bool = True

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError

    def removes(self, fight: Fight) -> str:
        """Name what applying it would take off the map."""
        return ""


class Step(Edit):
    """An arrow key."""

    right: Literal[-1, 0, 1] = 0
    down: Literal[-1, 0, 1] = 0
