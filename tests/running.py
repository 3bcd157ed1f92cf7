"""The real command, in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from websockets.sync.client import connect

KEY = "a-key-for-tests-only"
PATIENCE = 20  # seconds; every wait in the tests is bounded by this
COMMAND = [sys.executable, "-m", "bridge"]


def run(*arguments, **more):
    environment = os.environ | {"PYTHONUTF8": "1"} | more.pop("env", {})
    line = [*COMMAND, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=120, env=environment, **more)


def eventually(condition, pause=time.sleep):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        pause(0.02)
    return result


class Server:
    """`dps-bridge serve` on a free port, which it keeps over a restart."""

    def __init__(self, log_dir, *arguments, key=KEY, **popen):
        self.log_dir, self.port, self.popen = log_dir, 0, popen
        self.arguments = [*arguments, "--log-dir", log_dir, *(["--key", key] if key else [])]
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.start()

    def start(self):
        line = [*COMMAND, "serve", "--port", str(self.port), *map(str, self.arguments)]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=self._errors, text=True, **self.popen)
        self.string = next((line.strip() for line in self.process.stdout if "://" in line), None)
        assert self.string, self.errors
        self.url = self.string.partition("#")[0]
        self.port = int(self.url.rpartition(":")[2].strip("/"))

    def kill(self):
        self.process.kill()
        self.process.communicate()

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
        return sorted(self.log_dir.glob("*.jsonl"))

    def received(self, *types):
        whole_lines = [line for log in self.logs for line in log.read_bytes().split(b"\n")[:-1]]
        messages = [entry["in"] for entry in map(json.loads, whole_lines) if "in" in entry]
        return [message for message in messages if not types or message["type"] in types]

    @contextmanager
    def client(self, key=KEY, **more):
        with connect(self.url, max_size=None, proxy=None, **more) as socket:
            assert ask(socket, {"type": "hello", "protocol": 1, "key": key})["type"] == "welcome"
            yield socket


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return json.loads(socket.recv(PATIENCE))
