"""The engine as the GM's browser runs it, under Pyodide. The module's link/built-in/worker.js is its only caller."""

from bridge.engine import Engine
from bridge.replay.log import LogInMemory
from bridge.replay.recorded import RecordedEngine

#: The page deletes its oldest log files whole, so they are smaller than the server's.
LOG_FILE_BYTES = 2 * 2**20


class BrowserEngine:
    """Takes and gives plain texts, which are the cheapest thing to pass between JavaScript and Python."""

    def __init__(self) -> None:
        self._engine = Engine()
        self.start_log("")

    def start_log(self, key: str) -> None:
        """Go on in a new log file, which keeps out the server's key if the table has one."""
        self._outbox = LogInMemory(LOG_FILE_BYTES)
        self._recorded = RecordedEngine(self._engine, self._outbox, key)

    def answer(self, text: str) -> str:
        """Answer with one line for the reply, which is empty where there is none, and then the new lines of the log."""
        frame = text.encode()
        self._recorded.log.rotate()
        return b"\n".join((self._recorded.answer(frame) or b"", self._outbox.take())).decode()
