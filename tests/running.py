"""The real command, in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

import psutil
import pytest
from websockets.sync.client import connect

from bridge.cli import main
from tests.forked import Forked

KEY = "a-key-for-tests-only"
PATIENCE = 20  # seconds; every wait in the tests is bounded by this
COMMAND = [sys.executable, "-m", "bridge"]


def run(*arguments):
    """The command's entry point, in this process: starting Python takes longer than most commands do."""
    line = ["dps-bridge", *map(str, arguments)]
    with (
        patch.object(sys, "argv", line),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return subprocess.CompletedProcess(line, ended.value.code or 0, out.getvalue(), errors.getvalue())


def run_process(*arguments, **more):
    """For what depends on the environment, the real streams or signals."""
    environment = os.environ | {"PYTHONUTF8": "1"} | more.pop("env", {})
    line = [*COMMAND, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120, env=environment, **more)


def eventually(condition, pause=time.sleep):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        pause(0.02)
    return result


def messages_in(log, types=()):
    messages = [entry["in"] for entry in map(json.loads, log.split(b"\n")[:-1]) if "in" in entry]
    return [message for message in messages if not types or message["type"] in types]


class Server:
    """`dps-bridge serve` on a free port, which it keeps over a restart."""

    def __init__(self, log_dir, *arguments, key=KEY, **popen):
        self.log_dir, self.port, self.popen = log_dir, 0, popen
        self.arguments = [*arguments, "--log-dir", log_dir, *(["--key", key] if key else [])]
        self._errors = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self._earlier_logs = set()
        self.start()

    def _launch(self, arguments):
        line = [*COMMAND, *arguments]
        return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=self._errors, text=True, **self.popen)

    def start(self):
        self.process = self._launch(["serve", "--port", str(self.port), *map(str, self.arguments)])
        self.string = next((line.strip() for line in self.process.stdout if "://" in line), None)
        assert self.string, self.errors
        self.url = self.string.partition("#")[0]
        self.port = int(self.url.rpartition(":")[2].strip("/"))

    def kill(self):
        self.process.kill()
        self.process.communicate()

    @contextmanager
    def stalled(self):
        """The server keeps its connections, and answers nothing."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    def reused(self):
        """The same server for a further test: running, and with none of the earlier logs in `logs`."""
        if self.process.returncode is not None:
            self.start()
        self._earlier_logs.update(self.logs)
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
        errors = self.errors
        self._errors.close()
        assert "Traceback" not in errors, errors

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read().decode()

    @property
    def logs(self):
        return sorted(set(self.log_dir.glob("*.jsonl")) - self._earlier_logs)

    def received(self, *types):
        return [message for log in self.logs for message in messages_in(log.read_bytes(), types)]

    @contextmanager
    def client(self, key=KEY, **more):
        with connect(self.url, max_size=None, proxy=None, **more) as socket:
            assert ask(socket, {"type": "hello", "protocol": 1, "key": key})["type"] == "welcome"
            yield socket


class QuickServer(Server):
    """On Linux it is forked, which spares it the imports. A test of its environment or its exit takes `Server`."""

    def _launch(self, arguments):
        assert not self.popen
        return Forked(arguments, self._errors.name) if sys.platform == "linux" else super()._launch(arguments)


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(socket.recv(PATIENCE))


@contextmanager
def sandbox(*arguments):
    """Gives the address that `dps-bridge sandbox` prints. It has to stop cleanly."""
    line = [*COMMAND, "sandbox", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.strip() for line in process.stdout if "://" in line)
        finally:
            process.terminate()
        assert process.stderr.read() == ""
