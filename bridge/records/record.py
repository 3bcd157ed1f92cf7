"""Typed parts of a reply, and their JSON for a GM and for a player.

A record's field reaches a player only if its type is marked `Public`, so a new field is secret until someone
decides otherwise.

>>> from dataclasses import dataclass
>>> @dataclass
... class Door(Record):
...     is_open: Public[bool]
...     key_name: str | None = None
>>> as_json(Door(True, "brass key")), as_json(Door(True, "brass key"), disclose=lambda part: part)
({'isOpen': True, 'keyName': 'brass key'}, {'isOpen': True})
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic.alias_generators import to_camel

T = TypeVar("T")

#: A player may be told this field.
Public = Annotated[T, "public"]
#: A record, or a list of them, whose fields are written among those of its holder. Each keeps its own secrecy.
Inline = Annotated[T, "public", "inline"]


class Record:
    """The base of dataclasses that `as_json` writes.

    Names become camelCase, and lose a trailing underscore. None is written as null, unless it is the field's default.
    """

    __slots__ = ()


#: Gives what a player may know of a record that is a field of another: itself, a poorer copy, or None.
Disclose = Callable[[Record], Record | None]


#: A field's name and key; and whether it is left out when None, holds records, and is inline.
_Field = tuple[str, str, bool, bool, bool]


def _holds_records(annotation: Any) -> bool:
    if arguments := get_args(annotation):
        return any(map(_holds_records, arguments))
    return isinstance(annotation, type) and issubclass(annotation, Record)


@cache
def _fields_of(kind: type, public_only: bool) -> list[_Field]:
    found = []
    for field in fields(kind):
        marks, key = getattr(field.type, "__metadata__", ()), to_camel(field.name.rstrip("_"))
        if "public" in marks or not public_only:
            inline = "inline" in marks
            found.append((field.name, key, inline or field.default is None, _holds_records(field.type), inline))
    return found


def as_json(record: Record, disclose: Disclose | None = None) -> dict[str, Any]:
    """The whole record; or with `disclose`, what a player is told of it."""
    written: dict[str, Any] = {}
    kind: type = type(record)
    for name, key, optional, holds_records, inline in _fields_of(kind, disclose is not None):
        value = getattr(record, name)
        if holds_records and value is not None:
            if type(value) is list:
                value = [as_json(item, disclose) for item in value]
            elif value := disclose(value) if disclose else value:
                value = as_json(value, disclose)
        if value is None and optional:
            continue
        if not inline:
            written[key] = value
        elif type(value) is list:
            for inner in value:
                written |= inner
        else:
            written |= value
    return written
