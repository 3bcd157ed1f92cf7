"""What the commands that listen on a port share."""

import asyncio
import errno
import signal
from collections.abc import Awaitable, Callable

from bridge.errors import Refusal

_IN_USE = (errno.EADDRINUSE, errno.EACCES, 10048, 10013)  # the last two are Windows's


def run_until_stopped(listen: Callable[[asyncio.Event], Awaitable[None]], host: str, port: int) -> None:
    """Run `listen` until Ctrl-C sets the event that it waits for."""

    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name):  # Windows has no loop.add_signal_handler, and only Windows has SIGBREAK
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
        await listen(stop)

    try:
        asyncio.run(main())
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in _IN_USE:
            advice = "close the other DPS Bridge window, or choose another with --port"
            raise Refusal(f"port {port} is in use or reserved: {advice}") from None
        raise Refusal(f"cannot listen on {host}: {error}; check --host") from None
