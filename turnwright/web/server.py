"""Runs the service on Hypercorn's Trio worker, until it is told to stop."""

import logging
import signal
import socket
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import trio
from hypercorn.config import Config
from hypercorn.trio import serve as serve_on_hypercorn

from actors.live.limits import SLOW_CLIENT_SECONDS
from events.errors import TurnwrightError
from events.store import Store
from events.store.connection import stopping
from turnwright.web.app import create_app
from turnwright.web.plumbing.access import is_loopback
from turnwright.web.plumbing.collecting import short_pauses
from turnwright.web.plumbing.connection import isolate_connections

TOKEN_CHARACTERS = 16
MESSAGE_BYTES = 64_000


def serve(
    store: Store,
    host: str,
    port: int,
    *,
    token: str | None,
    hosts: Iterable[str],
    on_ready: Callable[[str], None],
) -> None:
    """Returns after Ctrl-C or SIGTERM. `on_ready` is given the address to open."""
    if token is None and not is_loopback(host):
        raise TurnwrightError(
            f"Other machines can reach {host}, so the service needs an operator's token. "
            f"Set TURNWRIGHT_TOKEN to a secret of {TOKEN_CHARACTERS} characters or more."
        )
    if token is not None and (len(token) < TOKEN_CHARACTERS or not token.isascii()):
        raise TurnwrightError(
            f"The operator's token needs {TOKEN_CHARACTERS} or more ASCII characters."
        )
    store.runs()  # A store that cannot be read is best reported now.
    names = [*hosts] if is_loopback(host) else [*hosts, host, socket.gethostname()]
    app = create_app(store, token=token, hosts=names)
    listener = _listen(host, port)
    shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    isolate_connections()
    try:
        with short_pauses():
            trio.run(_run, app, _configure(listener), partial(on_ready, address))
    finally:
        stopping.clear()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise TurnwrightError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --port or --host."
        ) from None


def _configure(listener: socket.socket) -> Config:
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        # Hypercorn cannot break off a send, so it takes the system to drop a client that stalls.
        listener.setsockopt(socket.IPPROTO_TCP, option, 1000 * SLOW_CLIENT_SECONDS)
    config = Config()
    config.bind = [f"fd://{listener.detach()}"]
    config.backlog = 1024
    config.graceful_timeout = 1
    config.include_server_header = False
    config.websocket_max_message_size = MESSAGE_BYTES
    # With no handler of its own, this logger shows only warnings and errors.
    config.errorlog = logging.getLogger("hypercorn.error")
    return config


async def _run(app: Any, config: Config, on_ready: Callable[[], None]) -> None:
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:

        async def trigger() -> None:
            await anext(signals)
            stopping.set()  # A request may be waiting for the catalog.

        async with trio.open_nursery() as nursery:
            await nursery.start(partial(serve_on_hypercorn, app, config, shutdown_trigger=trigger))
            on_ready()
