"""Reading a scene log line by line, in constant memory."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from pydantic_core import from_json

from bridge.errors import Refusal, quoted
from bridge.inputs import limits
from bridge.inputs.models import Json
from bridge.protocol.messages import MESSAGES, is_attack

FORMAT = "dps-bridge-log"
VERSION = 1
OLDER_DROPPED = "the browser dropped older parts of this log to make room"

_HEADER_BYTES = 2**16
_LINE_BYTES = limits.SCENES * limits.MESSAGE_BYTES
_TIME = re.compile(rb'^\{\s*"at":\s*"([^"]{19,40})"', re.MULTILINE)
_TAIL_BYTES = 2**16
_ATTACK_TYPES = [f'"{kind}"'.encode() for kind, rule in MESSAGES.items() if rule.replayed_as == "attack"]


def header_of(file: BinaryIO) -> Json | None:
    """The header in a file's first line; None where the file is no scene log."""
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
    if header.get("olderDropped"):
        warn(OLDER_DROPPED)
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


@dataclass(slots=True)
class Summary:
    """What can be told of a log without replaying it."""

    path: Path
    #: When the file was last written, and the times of its first and last message.
    saved: datetime
    start: datetime
    end: datetime
    has_messages: bool = False
    has_attacks: bool = False


def _holds_attack(line: bytes) -> bool:
    if not any(map(line.__contains__, _ATTACK_TYPES)) or b'"purpose":"label"' in line:  # nearly all lines
        return False
    with suppress(ValueError, AttributeError):
        return is_attack(from_json(line).get("in"))
    return False


def summary_of(path: Path) -> Summary | None:
    """A log's summary, for which it is read as far as the first attack, and at its end. None for another file."""
    status = path.stat()
    saved = datetime.fromtimestamp(status.st_mtime).astimezone()
    summary = Summary(path, saved, saved, saved)
    with path.open("rb") as file:
        if header_of(file) is None:
            return None
        times = []
        for number, line in enumerate(file, 2):
            times += _TIME.findall(line[:80])
            summary.has_messages |= number > 2 and not line.isspace()
            if _holds_attack(line):
                summary.has_attacks = True
                break
        file.seek(max(0, status.st_size - _TAIL_BYTES))
        times += _TIME.findall(file.read())
    with suppress(ValueError, IndexError, OverflowError):
        summary.start, summary.end = (datetime.fromisoformat(times[at].decode()).astimezone() for at in (0, -1))
    return summary
