"""Reading a scene log line by line, in constant memory."""

import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

from pydantic_core import from_json

from bridge import limits
from bridge.errors import Refusal, quoted
from bridge.models import Json
from bridge.replay.log import FORMAT, VERSION

_HEADER_BYTES = 2**16
_LINE_BYTES = limits.SCENES * limits.MESSAGE_BYTES


def header_of(file: BinaryIO) -> Json | None:
    """Reads the first line. None where the file is no scene log."""
    try:
        header = json.loads(file.readline(_HEADER_BYTES))
    except (ValueError, RecursionError):
        return None
    return header if isinstance(header, dict) and header.get("format") == FORMAT else None


def entries(file: BinaryIO, warn: Callable[[str], None]) -> Iterator[tuple[int, Json]]:
    """Each line after the header, with its number."""
    header = header_of(file)
    if header is None:
        raise Refusal(f'line 1: is not the start of a scene log, which is UTF-8 and begins {{"format": "{FORMAT}"')
    if header.get("version") != VERSION:
        raise Refusal(f"line 1: has version {quoted(header.get('version'))} of the log format; update DPS Bridge")
    for number, line in enumerate(iter(lambda: file.readline(_LINE_BYTES), b""), 2):
        if line.isspace():
            continue
        try:
            entry = from_json(line)
        except ValueError as error:
            if line.endswith(b"\n") or len(line) == _LINE_BYTES:
                raise Refusal(f"line {number}: is damaged ({str(error).replace('line 1 ', '')})") from None
            warn(f"line {number}: the last line is torn, as after a crash, and is left out")
            return
        if not isinstance(entry, dict):
            raise Refusal(f"line {number}: is damaged (expected a JSON object)")
        yield number, entry
