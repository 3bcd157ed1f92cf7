"""Stands in for Foundry's server: it serves the page and the module, broadcasts changes and relays socket messages."""

import json
import mimetypes
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from tests.common import ROOT
from tests.foundry.web import WebServer

PAGE = ROOT / "tests" / "foundry" / "page"
LIBRARIES = {"/jquery.js": "jquery/dist/jquery.min.js", "/pixi.js": "pixi.js/dist/pixi.min.js"}


@dataclass
class Hosting:
    """How a game's host serves the module."""

    folder: Path = ROOT / "foundry-module"
    #: Browsers keep what they have fetched, so each way of serving needs an address of its own.
    prefix: str = ""
    #: The name of a separate host for the module's files.
    file_host: str | None = None
    #: Content in place of some of the module's files, by their names; None for one that is missing.
    replaced: dict = field(default_factory=dict)
    #: Further headers, by the ending of the file's name.
    headers: dict = field(default_factory=dict)

    @property
    def path(self):
        return f"{self.prefix}/modules/dps-bridge/"

    def content(self, path):
        """What is at an address of the stand-in, if anything."""
        if path in LIBRARIES:
            return (ROOT / "node_modules" / LIBRARIES[path]).read_bytes()
        name = path.removeprefix(self.path)
        file = PAGE / path.removeprefix("/page/") if path.startswith("/page/") else self.folder / name.lstrip("/")
        return self.replaced.get(name, file.read_bytes() if file.is_file() else None)


class Hub:
    def __init__(self, tls=None):
        self.scheme = "https" if tls else "http"
        self._lock = threading.Lock()
        self.world, self.hosting, self._held = None, Hosting(), {}
        self._server = WebServer(self._file_at, self._talk, tls)
        self.port = self._server.port

    def open_world(self, world, hosting=None):
        """Tabs of the world before, which may still be closing, are no longer heard."""
        self.hosting = hosting or Hosting()
        origin = f"{self.scheme}://{self.hosting.file_host}:{self.port}" if self.hosting.file_host else ""
        with self._lock:
            self.world = world | {"id": uuid4().hex, "moduleUrl": origin + self.hosting.path}
            self.history, self._tabs = [], {}

    @contextmanager
    def holding_back(self, name):
        """A file arrives only afterwards, as over a slow line."""
        self._held[name] = threading.Event()
        try:
            yield
        finally:
            self._held.pop(name).set()

    def close(self):
        self._server.close()

    def _file_at(self, path):
        if held := self._held.get(Path(path).name):
            held.wait()
        body = self.hosting.content(path)
        headers = {"Access-Control-Allow-Origin": "*"}
        if body is None:
            return 404, headers, b""
        kind = "text/javascript" if path.endswith("js") else mimetypes.guess_type(path)[0]
        headers |= {"Content-Type": kind or "application/octet-stream", "Cache-Control": "max-age=3600"}
        return 200, headers | self.hosting.headers.get(Path(path).suffix, {}), body

    def _send(self, message, wanted):
        text = json.dumps(message)
        for tab, user in self._tabs.items():
            if wanted(tab, user):
                tab.send(text)

    def _pass_on(self, sender, user, message):
        message["sender"] = user  # from the connection, whatever the message claims
        if message["op"] == "modify":
            self.history.append(message)
            self._send(message, lambda *_: True)
        else:  # never back to the tab that sent it
            recipients = message.get("recipients")
            self._send(message, lambda tab, other: tab is not sender and (recipients is None or other in recipients))

    def _announce(self, user, active):
        if user not in self._tabs.values():
            self._send({"op": "presence", "user": user, "active": active}, lambda *_: True)

    def _talk(self, tab):
        user = tab.path.partition("?")[2]
        with self._lock:
            self._announce(user, True)
            self._tabs[tab] = user
            tab.send(json.dumps({"world": self.world, "history": self.history, "active": list(self._tabs.values())}))
        for text in tab:
            with self._lock:
                if tab in self._tabs:
                    self._pass_on(tab, user, json.loads(text))
        with self._lock:
            if self._tabs.pop(tab, None):
                self._announce(user, False)
