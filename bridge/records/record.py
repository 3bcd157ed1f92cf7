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

from collections.abc import Callable, Iterator
from dataclasses import Field, fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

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


_Writer = Callable[[Record, Disclose | None], dict[str, Any]]

# The lines that write one field, by its form. `value` is the field's value, and `written` the record's JSON so far.
_PLAIN = "written[{key!r}] = value"
_NESTED = "written[{key!r}] = as_json(value, disclose)"
_NESTED_LIST = "written[{key!r}] = [as_json(part, disclose) for part in value]"
_INLINE = "written |= as_json(value, disclose)"
_INLINE_LIST = "for part in value: written |= as_json(part, disclose)"


def _holds_records(annotation: Any) -> bool:
    if arguments := get_args(annotation):
        return any(map(_holds_records, arguments))
    return isinstance(annotation, type) and issubclass(annotation, Record)


def _lines_for(field: Field[Any], *, public_only: bool) -> Iterator[str]:
    """Yield the Python that writes one field of `record`."""
    kind, *marks = get_args(field.type) if get_origin(field.type) is Annotated else [field.type]
    if public_only and "public" not in marks:
        return
    key, is_inline, is_list = (
        to_camel(field.name.rstrip("_")),
        "inline" in marks,
        list in map(get_origin, (kind, *get_args(kind))),
    )
    form = _PLAIN
    yield f"value = record.{field.name}"
    if _holds_records(kind):
        form = (_INLINE_LIST if is_list else _INLINE) if is_inline else _NESTED_LIST if is_list else _NESTED
        if public_only and not is_list:
            yield "value = value and disclose(value)"
    yield f"if value is not None:\n        {form.format(key=key)}"
    if field.default is not None and not is_inline:
        yield f"else: written[{key!r}] = None"


@cache
def _writer_of(kind: type, public_only: bool) -> _Writer:
    """Compile the function that writes one kind of record, as `dataclasses` compiles an `__init__`.

    A loop over the fields would take a seventh of an attack's time.
    """
    lines = [line for field in fields(kind) for line in _lines_for(field, public_only=public_only)]
    names: dict[str, _Writer] = {"as_json": as_json}
    exec("\n    ".join(["def write(record, disclose):", "written = {}", *lines, "return written"]), names)
    return names["write"]


def as_json(record: Record, disclose: Disclose | None = None) -> dict[str, Any]:
    """Return the whole record; or with `disclose`, what a player is told of it."""
    kind: type = type(record)
    return _writer_of(kind, disclose is not None)(record, disclose)
