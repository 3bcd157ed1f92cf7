"""`serve`."""

import asyncio
import gc
import ipaddress
import logging
import os
import secrets
import socket
import ssl
import sys
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from bridge import __version__
from bridge.cli import settings
from bridge.cli.listening import run_until_stopped
from bridge.cli.terminal import complain, plain, say
from bridge.errors import Refusal
from bridge.hosts.server import Server
from bridge.inputs import files, limits
from bridge.replay.folder import ROTATE_BYTES, LogFolder
from bridge.rules.folder import RuleFolder

DEFAULT_PORT = 30750
# Parsing a scene makes many objects and no cycles. At Python's default of 700, collecting takes longer than the load.
# Nothing else runs during a collection, so old objects are left alone until the server has no client.
_GC_THRESHOLDS = (100_000, 1, 10**9)


class _PlainFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record))


def _stored_key() -> str:
    path = settings.USER.user_config_path / "key"
    with files.about(path):
        if path.exists() and (key := files.read_text(path, limits.FILE_BYTES).strip()):
            path.chmod(0o600)
            return key
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        key = secrets.token_hex(16)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(key)
        return key


def _tls(cert: Path, private_key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with files.about(cert):
        try:
            context.load_cert_chain(cert, private_key)
        except ssl.SSLError:
            raise Refusal("expected a PEM certificate, with its private key in it or in --cert-key") from None
    return context


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.casefold() == "localhost"


def connection_string(host: str, port: int, key: str, *, secure: bool) -> str:
    """The text that a GM pastes into Foundry.

    The key is a fragment, which no browser sends or logs as part of an address.
    """
    shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{'wss' if secure else 'ws'}://{shown}:{port}/#{quote(key, safe='')}"


async def _listen(server: Server, host: str, port: int, tls: ssl.SSLContext | None, stop: asyncio.Event) -> None:
    async with server.listening(host, port, tls) as bound:
        say(f"DPS Bridge {__version__} is running. Paste this into the module's settings in Foundry:")
        say()
        say(f"    {connection_string(host, bound, server.key, secure=tls is not None)}")
        say()
        say(f"Scene logs go to {server.logs.path}")
        say("Leave this window open while you play. Ctrl-C stops the server.")
        sys.stdout.flush()
        await stop.wait()


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    key: Annotated[str | None, typer.Option(help="By default, one is made once and kept.")] = None,
    log_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Where scene logs go.")] = None,
    rules: settings.Rules = None,
    log_size: Annotated[
        float, typer.Option(min=0.001, max=10**6, metavar="MIB", help="Start a new log file after this much.")
    ] = ROTATE_BYTES / 2**20,
    keep_logs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Keep only N logs: the newest that have attacks.")
    ] = None,
    cert: Annotated[Path | None, typer.Option(metavar="PEM", help="Serve wss with this certificate.")] = None,
    cert_key: Annotated[Path | None, typer.Option(metavar="PEM", help="Its private key, if that is apart.")] = None,
) -> None:
    """Answer the Foundry module until Ctrl-C."""
    if key is not None and (not key.strip() or not key.isprintable()):
        raise Refusal("--key: should be printable text, and not empty")
    if cert_key and not cert:
        raise Refusal("--cert-key: needs --cert as well")
    tls = _tls(cert, cert_key) if cert else None
    if not tls and not is_loopback(host):
        complain(f"warning: on {host}, the key and the scenes cross the network unencrypted; use --cert for TLS")
    handler = logging.StreamHandler()
    handler.setFormatter(_PlainFormatter("%(asctime)s %(message)s", "%H:%M:%S"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logs = LogFolder(log_dir or settings.log_folder(), int(log_size * 2**20), keep_logs)
    server = Server(key or _stored_key(), logs, RuleFolder(rules) if rules else None)
    gc.set_threshold(*_GC_THRESHOLDS)
    run_until_stopped(partial(_listen, server, host, port, tls), host, port)
