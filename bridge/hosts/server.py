"""The websocket server: the key, the limits on connections, and one engine and log for each client."""

import asyncio
import gc
import hmac
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from bridge import __version__
from bridge.engine import MESSAGE_TYPES, Engine, HouseRules
from bridge.errors import Refusal
from bridge.inputs import limits
from bridge.inputs.models import Json, read
from bridge.protocol import wire
from bridge.protocol.requests import PROTOCOL, Hello
from bridge.replay.folder import LogFolder
from bridge.replay.recorded import RecordedEngine
from bridge.rules.folder import RuleFolder

_RULES_POLL_SECONDS = 0.3

logger = logging.getLogger(__name__)
_library_logger = logging.getLogger("bridge.websockets")
_library_logger.disabled = True  # it prints a traceback for each stray connection, and the key when debugging


class _Connection(ServerConnection):
    """Stops reading from a client that sends much before it is admitted.

    A smaller `max_size` would not do: a client may send its scene right behind its hello.
    """

    allowance: int | None = limits.HELLO_BYTES

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.allowance is not None:
            self.allowance -= len(data)
            if self.allowance < 0:
                self.transport.pause_reading()

    def admit(self) -> None:
        self.allowance = None
        self.transport.resume_reading()


def _welcome(hello: Hello) -> Json:
    welcome = {"type": "welcome", "protocol": PROTOCOL, "version": __version__, "messages": MESSAGE_TYPES}
    return welcome if hello.id is None else welcome | {"id": hello.id}


class _Client(RecordedEngine):
    """One admitted connection."""

    async def answer_without_blocking(self, frame: bytes, house: HouseRules) -> bytes | None:
        """Answer a message in a thread; or at once if that is quick, since a thread costs more than an attack."""
        if self.log.is_full or house is not self.engine.house:
            await asyncio.to_thread(self._catch_up, house)
        if exchange := self.engine.receive_if_quick(frame):
            return self.finish(frame, exchange)
        return await asyncio.to_thread(self.answer, frame)

    def _catch_up(self, house: HouseRules) -> None:
        """Start a new log where one is due, and take new house rules. Either writes the whole state to the log."""
        self.log.rotate()
        if house is not self.engine.house:
            self.engine.house = house
            self.log.restate()


@dataclass
class Server:
    """Admits clients that have the key, and keeps their house rules current."""

    key: str
    logs: LogFolder
    rules: RuleFolder | None = None
    _house: HouseRules = field(default_factory=HouseRules)
    _waiting: list[_Connection] = field(default_factory=list)
    _clients: int = 0
    #: The clients whose hello asked for notices.
    _subscribers: set[_Connection] = field(default_factory=set)

    def _check_hello(self, frame: bytes) -> Hello:
        """The hello, or a Refusal whose text is the reason for closing. The module tells reasons by their start."""
        try:
            message = wire.decode(frame) if len(frame) <= limits.HELLO_BYTES else {}
            hello = read(Hello, message)
        except Refusal:
            raise Refusal("hello expected: the first message needs type, protocol and key") from None
        if not hmac.compare_digest(hello.key.encode(), self.key.encode()):
            raise Refusal("wrong key")
        if hello.protocol != PROTOCOL:
            raise Refusal(f"protocol differs: this server, version {__version__}, speaks protocol {PROTOCOL}")
        return hello

    async def _greet(self, connection: _Connection) -> Hello | None:
        self._waiting.append(connection)
        if len(self._waiting) > limits.WAITING_CONNECTIONS:  # the oldest goes, so that idlers cannot lock a GM out
            self._waiting.pop(0).transport.abort()
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                return self._check_hello(await connection.recv(decode=False))
        except (TimeoutError, Refusal) as fault:
            await connection.close(CloseCode.POLICY_VIOLATION, str(fault) or "hello expected: none came in time")
            return None
        finally:
            with suppress(ValueError):
                self._waiting.remove(connection)

    async def _play(self, connection: _Connection, client: _Client) -> None:
        while True:
            if reply := await client.answer_without_blocking(await connection.recv(decode=False), self._house):
                await connection.send(reply, text=True)
            await asyncio.sleep(0)  # a client whose messages are already waiting would never let others have a turn

    async def _handle(self, connection: ServerConnection) -> None:
        assert isinstance(connection, _Connection)
        with suppress(ConnectionClosed):
            if (hello := await self._greet(connection)) is None:
                return
            if self._clients >= limits.CONNECTIONS:
                await connection.close(CloseCode.TRY_AGAIN_LATER, f"too many connections: {limits.CONNECTIONS} at most")
                return
            connection.admit()
            client = _Client(Engine(self._house), self.logs, self.key)
            self._clients += 1
            logger.info("A table connected (%d in all).", self._clients)
            try:
                with closing(client.log):
                    await connection.send(wire.encode(_welcome(hello)), text=True)
                    if hello.notices is True:
                        self._subscribers.add(connection)
                    await self._play(connection, client)
            finally:
                self._subscribers.discard(connection)
                self._clients -= 1
                logger.info("A table left (%d remain).", self._clients)
                if not self._clients:
                    gc.collect()

    def _take_rules(self, folder: RuleFolder) -> None:
        for problem in folder.problems:
            if problem not in self._house.problems:
                logger.warning("%s", problem)
        self._house = HouseRules(folder.rulesets, folder.problems, folder.faults)
        logger.info("House rules in force: %s.", ", ".join(folder.rulesets) or "none")

    async def _watch_rules(self) -> None:
        while self.rules:
            await asyncio.sleep(_RULES_POLL_SECONDS)
            if await asyncio.to_thread(self.rules.refresh):
                self._take_rules(self.rules)
                broadcast(self._subscribers, wire.encode({"type": "notice", "about": "rules"}).decode())

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: ssl.SSLContext | None = None) -> AsyncIterator[int]:
        """Serves until the block ends, and gives the port."""
        if self.rules:
            self._take_rules(self.rules)
        async with serve(
            self._handle,
            host,
            port,
            ssl=tls,
            create_connection=_Connection,
            compression=None,
            max_size=limits.MESSAGE_BYTES,
            max_queue=2,
            open_timeout=limits.HELLO_SECONDS,
            close_timeout=1,
            server_header=None,
            logger=_library_logger,
        ) as server:
            watcher = asyncio.create_task(self._watch_rules())
            try:
                yield next(iter(server.sockets)).getsockname()[1]
            finally:
                watcher.cancel()
