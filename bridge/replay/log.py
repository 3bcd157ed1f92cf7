"""Writing scene logs."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from time import time_ns
from typing import Protocol

from bridge import __version__
from bridge.engine import Exchange
from bridge.inputs.models import Json
from bridge.protocol import wire
from bridge.protocol.messages import is_attack, is_logged
from bridge.replay.reader import FORMAT, VERSION
from bridge.replay.secrecy import KeyBlanker

_RAW_CHARACTERS = 200


@lru_cache(maxsize=1)
def _time_format(minute: int) -> bytes:
    """The format of the local time within one minute. Looking up the time zone is slow, so it is done that seldom."""
    start = datetime.fromtimestamp(60 * minute, UTC).astimezone().isoformat().encode()
    return start[:17] + b"%06.3f" + start[19:]  # in place of the seconds


def _now() -> bytes:
    """The local time in ISO 8601, to the millisecond."""
    minute, milliseconds = divmod(time_ns() // 1_000_000, 60_000)
    return _time_format(minute) % (milliseconds / 1000)


def opening(state: Json) -> bytes:
    """The first two lines of a log."""
    header = {"format": FORMAT, "version": VERSION, "server": __version__}
    return wire.encode(header) + b"\n" + wire.encode({"state": state}) + b"\n"


class LogFile(Protocol):
    def write(self, content: bytes, /) -> int: ...

    def close(self) -> None: ...


class LogStore(Protocol):
    """Where logs are kept: a folder, or a browser's storage."""

    #: A new file is begun after this much.
    rotate_bytes: int
    #: Whether the present failure to write has been reported.
    warned: bool

    def create(self) -> LogFile: ...

    def prune(self) -> None: ...

    def warn(self, error: OSError) -> None: ...


class LogInMemory:
    """A store that holds the lines until they are taken. Whoever takes them also keeps and prunes them."""

    warned = False

    def __init__(self, rotate_bytes: int) -> None:
        self.rotate_bytes = rotate_bytes
        self._lines: list[bytes] = []

    def take(self) -> bytes:
        lines, self._lines = self._lines, []
        return b"".join(lines)

    def create(self) -> "LogInMemory":
        return self

    def write(self, content: bytes, /) -> int:
        self._lines.append(content)
        return len(content)

    def close(self) -> None:
        pass

    def prune(self) -> None:
        pass

    def warn(self, error: OSError) -> None:
        raise error


class SceneLog:
    """The log of one connection. Each line goes straight to the system, so a killed server loses one at most."""

    def __init__(self, store: LogStore, state: Callable[[], Json], key: str) -> None:
        self._store, self._state, self._blanker = store, state, KeyBlanker(key)
        self._file: LogFile | None = None
        self._start()

    def _start(self) -> None:
        self.close()
        self._size, self._has_attacks = 0, False
        try:
            self._file = self._store.create()
        except OSError as error:
            self._store.warn(error)
        self._write(opening(self._blanked_state()))
        self._size = 0  # a large scene must not fill each file by itself
        self._store.prune()

    def _blanked_state(self) -> Json:
        state = self._state()
        return self._blanker.message(state) if self._blanker.may_be_in(wire.encode(state)) else state

    def _encoded(self, message: Json, encoded: bytes | None = None) -> bytes:
        encoded = encoded or wire.encode(message)
        return wire.encode(self._blanker.message(message)) if self._blanker.may_be_in(encoded) else encoded

    def _write(self, line: bytes) -> None:
        if self._file is None:
            return
        self._size += len(line)
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            self._store.warn(error)
            self.close()

    @property
    def is_full(self) -> bool:
        return self._file is not None and self._size >= self._store.rotate_bytes

    def rotate(self) -> None:
        """Go on in a new file if this one is full."""
        if self.is_full:
            self._start()

    def restate(self) -> None:
        """Write the engine's whole state, so that a replay takes new house rules."""
        self._write(wire.encode({"state": self._blanked_state()}) + b"\n")

    def record(self, frame: bytes, exchange: Exchange, encoded_reply: bytes | None) -> None:
        """Write one exchange. The last argument is `exchange.full`, encoded already."""
        if exchange.message and not is_logged(exchange.message):
            return
        if (message := exchange.message) is None:
            text = frame[: 4 * _RAW_CHARACTERS + self._blanker.longest].decode(errors="replace")
            entry = b'"raw":' + wire.encode(self._blanker.text(text)[:_RAW_CHARACTERS])
        else:
            entry = b'"in":' + self._encoded(
                {k: v for k, v in message.items() if k != "key"} if "key" in message else message
            )
        out = b"null" if exchange.full is None else self._encoded(exchange.full, encoded_reply)
        self._write(b'{"at":"%b",%b,"out":%b}\n' % (_now(), entry, out))
        if self._file:
            self._store.warned = False
        if not self._has_attacks and message and is_attack(message):
            self._has_attacks = True
            self._store.prune()

    def close(self) -> None:
        if self._file:
            file, self._file = self._file, None
            with suppress(OSError):
                file.close()
