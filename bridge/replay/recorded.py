"""An engine in live play: texts in, texts out, and each exchange in a scene log."""

from bridge.engine import Engine, Exchange, report_failure
from bridge.protocol import wire
from bridge.replay.log import LogStore, SceneLog


class RecordedEngine:
    """The server has one for each connection, and the GM's browser has one."""

    def __init__(self, engine: Engine, logs: LogStore, key: str) -> None:
        self.engine = engine
        self.log = SceneLog(logs, engine.state, key)

    def answer(self, frame: bytes) -> bytes | None:
        """The reply to a message, if it has one."""
        return self.finish(frame, self.engine.receive(frame))

    def finish(self, frame: bytes, exchange: Exchange) -> bytes | None:
        """Log an exchange, and encode what the client gets."""
        try:
            full = None if exchange.full is None else wire.encode(exchange.full)
            reply = wire.encode(exchange.for_player) if exchange.for_player else full
        except ValueError:
            message = exchange.message or {}
            exchange = Exchange(exchange.message, report_failure(message.get("type"), message.get("id")))
            full = reply = wire.encode(exchange.full)
        self.log.record(frame, exchange, full)
        return reply
