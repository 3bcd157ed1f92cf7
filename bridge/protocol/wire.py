"""Text frames to messages and back, within the limits."""

import json
import math
import re
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.inputs.models import Json

# Calling back into Python for each object lets other threads run while a large message is read.
_DECODER = json.JSONDecoder(object_hook=lambda parsed: parsed)
_SIGNS_OF_A_FAULT = (b"NaN", b"Infinity", rb"\ud", rb"\uD")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ID = rb'"id"\s*:\s*(\d{1,15}|"[\w.:-]{1,128}")'
_ID_AT_AN_END = (re.compile(rb"\A\s*\{[^\[{]*?" + _ID), re.compile(_ID + rb"[^\[\]{}]*\}\s*\Z"))


def encode(message: object) -> bytes:
    return to_json(message, inf_nan_mode="strings")


def _first_fault(value: Any) -> tuple[list[object], str] | None:
    """The path to the first value that JSON can spell and no program can use, and what is wrong with it."""
    if isinstance(value, float):
        return None if math.isfinite(value) else ([], "should be a finite number")
    if isinstance(value, str):
        return ([], "has half of an emoji") if _SURROGATE.search(value) else None
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in entries:
        if fault := _first_fault(key):
            return fault
        if fault := _first_fault(inner):
            return [key, *fault[0]], fault[1]
    return None


def decode(frame: bytes) -> Json:
    """Return the message in a frame, or raise a Refusal that names the fault."""
    if limits.count_brackets(frame) > limits.NESTING:
        limits.check_json_nesting(frame)
    if len(frame) <= limits.QUICK_BYTES:
        with suppress(ValueError):  # this parser is quicker, but holds up other threads and names no faulty field
            if type(message := from_json(frame, allow_inf_nan=False)) is dict:
                return message
    try:
        message = _DECODER.decode(frame.decode())
    except ValueError as error:
        raise Refusal(f"is not valid JSON: {error}") from None
    if not isinstance(message, dict):
        raise Refusal("should be a JSON object")
    if any(map(frame.__contains__, _SIGNS_OF_A_FAULT)) and (fault := _first_fault(message)):
        raise Refusal(f"{'.'.join(str(key)[:40] for key in fault[0])}: {fault[1]}".removeprefix(": "))
    return message


def id_of_refused(frame: bytes) -> Any:
    """The `id` of a frame that `decode` refused, where it stands before or after all nested values."""
    found = _ID_AT_AN_END[0].search(frame[:4096]) or _ID_AT_AN_END[1].search(frame[-4096:])
    return found and (found[1].strip(b'"').decode() if found[1].startswith(b'"') else int(found[1]))
