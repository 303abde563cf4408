"""Keeps a fault on one connection from ending the service, and every live table with it."""

from contextlib import suppress

import hypercorn.trio.run
import trio
from hypercorn.events import Event
from hypercorn.trio.tcp_server import TCPServer

from actors.diagnostics import logger


class Connection(TCPServer):
    async def run(self) -> None:
        try:
            await super().run()
        except Exception:
            logger().exception("connection lost to a fault")

    async def protocol_send(self, event: Event) -> None:
        # Hypercorn closes a stream without its send lock, so a last send can meet the closing.
        with suppress(trio.BusyResourceError):
            await super().protocol_send(event)


def isolate_connections() -> None:
    """Hypercorn has no setting for the class that serves a connection, so it is replaced.

    That is why pyproject.toml bounds Hypercorn's version. The tests show when this can go.
    """
    vars(hypercorn.trio.run)["TCPServer"] = Connection
