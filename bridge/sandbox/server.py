"""Serves the sandbox's page, socket, pictures and saved files: to this computer only, and only with the key."""

import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import get_args
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from bridge.engine import report_failure
from bridge.errors import Refusal
from bridge.inputs import files, limits
from bridge.inputs.models import Json
from bridge.inputs.terms import terms
from bridge.protocol import wire
from bridge.records.conditions import Status
from bridge.sandbox.session import Session
from bridge.viewer import html

HOST = "127.0.0.1"
#: The page tells by this code that a newer one has taken its place.
_REPLACED = 4000
_FOLDER = Path(__file__).parent / "page"
_HEADERS = {
    "Connection": "close",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
}
_DOWNLOAD = {"Content-Disposition": "attachment"}
#: An SVG that is opened in a tab of its own runs no script and loads nothing.
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
_WRONG_KEY = "This address has no key, or an old one. Use the address that dps-bridge sandbox has printed.\n"

_library_logger = logging.getLogger("bridge.websockets")
_library_logger.disabled = True  # it would print each request, with the key


def sandbox_page(title: str, data: Json) -> bytes:
    scripts = html.scripts_in(html.FOLDER) | html.scripts_in(_FOLDER)
    for name in ("cell-text.js", "grades.js", "zones.js", "spread.js"):
        scripts[f"module/{name}"] = files.bundled("foundry-module") / "scripts" / "display" / name
    statuses = sorted((status, terms()[f"condition.status.{status}"]) for status in get_args(Status))
    return html.render(_FOLDER / "sandbox.html", scripts, title, data | {"statuses": statuses})


def _file(content: bytes, content_type: str, **more: str) -> Response:
    headers = Headers(_HEADERS | {"Content-Type": content_type, "Content-Length": str(len(content))} | more)
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, content)


class SandboxServer:
    """It has one page at a time, so that no page shows a scene that another has changed."""

    def __init__(self, session: Session, page: bytes, key: str) -> None:
        self._session, self._page, self._key = session, page, key
        self._current: ServerConnection | None = None

    def _respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """The response to a plain request; None lets the socket open."""
        path, _, query = request.path.partition("?")
        key = parse_qs(query).get("key", [""])[0]
        if not hmac.compare_digest(key.encode(errors="replace"), self._key.encode()):
            return connection.respond(HTTPStatus.FORBIDDEN, _WRONG_KEY)
        if path == "/":
            return _file(self._page, "text/html; charset=utf-8")
        if path == "/log":
            return _file(self._session.log(), "application/jsonl", **_DOWNLOAD)
        if path == "/scene" and (scene := self._session.scene()):
            return _file(scene, "application/json", **_DOWNLOAD)
        if path == "/picture" and (image := self._session.image(parse_qs(query).get("name", [""])[0])):
            return _file(image.content, image.media_type, **_INERT)
        return None if path == "/socket" else connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    def _reply(self, frame: bytes) -> bytes:
        try:
            return wire.encode(self._session.answer(wire.decode(frame)))
        except Refusal as refusal:
            return wire.encode({"error": str(refusal)})
        except Exception:
            self._session.start_page()
            return wire.encode({"error": report_failure("sandbox", None)["message"]})

    async def _handle(self, connection: ServerConnection) -> None:
        earlier, self._current = self._current, connection
        self._session.start_page()
        with suppress(ConnectionClosed):
            if earlier:
                await earlier.close(_REPLACED)
            while (frame := await connection.recv()) and self._current is connection:
                if isinstance(frame, bytes):
                    self._session.receive_piece(frame)
                else:
                    await connection.send(self._reply(frame.encode()), text=True)

    @asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[str]:
        """Serves until the block ends, and gives the page's address."""
        async with serve(
            self._handle,
            HOST,
            port,
            process_request=self._respond,
            compression=None,
            max_size=limits.FILE_BYTES,
            ping_interval=None,  # a laptop that sleeps keeps its page
            close_timeout=1,
            server_header=None,
            logger=_library_logger,
        ) as server:
            yield f"http://{HOST}:{next(iter(server.sockets)).getsockname()[1]}/?key={self._key}"
