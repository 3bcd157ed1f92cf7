"""A folder of scene logs: making one, deleting old ones, and finding the last evening's."""

import logging
import re
import secrets
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from io import FileIO
from pathlib import Path
from typing import IO

from bridge.replay.reader import Summary, summary_of

ROTATE_BYTES = 16 * 2**20

_OUR_NAME = re.compile(r"dps-\d{8}-\d{6}-\d{6}-[0-9a-f]{4}\.jsonl")
#: Logs that are further apart than this belong to different evenings.
_NIGHT = timedelta(hours=6)

logger = logging.getLogger(__name__)


def _claim(file: IO[bytes]) -> None:
    """Lock a log until it is closed, or raise OSError. Windows needs no lock: it refuses to delete an open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@dataclass
class LogFolder:
    """Where logs go, and how many stay."""

    path: Path
    rotate_bytes: int = ROTATE_BYTES
    #: How many logs to keep; None keeps all.
    keep: int | None = None
    #: Whether the present failure to write has been reported.
    warned: bool = False
    _with_attacks: set[Path] = field(default_factory=set)

    def create(self) -> FileIO:
        self.path.mkdir(parents=True, exist_ok=True)
        file = FileIO(self.path / f"dps-{datetime.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl", "xb")
        with suppress(OSError):  # some network drives have no locks
            _claim(file)
        return file

    def prune(self) -> None:
        """Delete logs beyond `keep`. A log with attacks goes only for a newer one with attacks."""
        if self.keep is None:
            return
        with suppress(OSError):
            logs = sorted((path for path in self.path.iterdir() if _OUR_NAME.fullmatch(path.name)), reverse=True)
            if len(logs) > self.keep:
                for path in sorted(logs, key=lambda path: not self._has_attacks(path))[self.keep :]:
                    self._delete_unless_in_use(path)

    def _has_attacks(self, path: Path) -> bool:
        with suppress(OSError):
            if path not in self._with_attacks and (summary := summary_of(path)) and summary.has_attacks:
                self._with_attacks.add(path)
        return path in self._with_attacks

    def _delete_unless_in_use(self, path: Path) -> None:
        with suppress(OSError):
            with path.open("rb") as file:
                _claim(file)
            path.unlink()

    def warn(self, error: OSError) -> None:
        if not self.warned:
            self.warned = True
            logger.warning(
                "Cannot write the scene log in %s: %s. Play goes on; logging resumes when Foundry next connects.",
                self.path,
                error.strerror,
            )


def logs_in(folder: Path) -> list[Summary]:
    """The scene logs in a folder, oldest first."""
    found = [summary for path in folder.glob("*.jsonl") if path.is_file() and (summary := summary_of(path))]
    return sorted(found, key=lambda log: (log.saved, log.path.name))


def _same_evening(earlier: Summary, later: Summary) -> bool:
    """Whether two logs are of one evening.

    Both the times in the logs and those of their files have to say so, since a copy or an edit changes either.
    """
    by_files = later.saved - (later.end - later.start) - earlier.saved
    return by_files < _NIGHT and later.start - earlier.end < _NIGHT and earlier.start - later.end < _NIGHT


def last_evening(logs: list[Summary]) -> list[Summary]:
    """The last run of logs that has attacks in it; failing that, the newest log that has anything."""
    evenings: list[list[Summary]] = []
    for log in (log for log in logs if log.has_messages):
        if evenings and any(_same_evening(earlier, log) for earlier in evenings[-1]):
            evenings[-1].append(log)
        else:
            evenings.append([log])
    fought = [evening for evening in evenings if any(log.has_attacks for log in evening)]
    return fought[-1] if fought else (evenings[-1] if evenings else logs)[-1:]
