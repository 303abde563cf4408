"""How connections end. A test that fails with Hypercorn's own class shows that ours is needed."""

import socket
from functools import partial

import hypercorn.trio.run
import pytest
import trio
from hypercorn.config import Config
from hypercorn.events import RawData
from hypercorn.protocol import ProtocolWrapper
from hypercorn.trio import serve
from hypercorn.trio.tcp_server import TCPServer
from starlette.applications import Starlette
from trio.testing import memory_stream_pair

from turnwright.web.plumbing.connection import Connection, isolate_connections


@pytest.fixture
def faulty(monkeypatch):
    """Hypercorn as it comes, but with a fault in reading any request for /fault."""
    handle = ProtocolWrapper.handle

    async def failing(self, event):
        if isinstance(event, RawData) and b"/fault" in event.data:
            raise ZeroDivisionError
        await handle(self, event)

    monkeypatch.setattr(ProtocolWrapper, "handle", failing)
    monkeypatch.setattr(hypercorn.trio.run, "TCPServer", TCPServer)


async def answers(*paths):
    listener, config, found = socket.create_server(("127.0.0.1", 0)), Config(), []
    address = listener.getsockname()
    config.bind, config.graceful_timeout = [f"fd://{listener.detach()}"], 0
    done = trio.Event()
    async with trio.open_nursery() as nursery:
        await nursery.start(partial(serve, Starlette(), config, shutdown_trigger=done.wait))
        for path in paths:
            async with await trio.open_tcp_stream(*address) as stream:
                await stream.send_all(b"GET %b HTTP/1.1\r\nHost: here\r\n\r\n" % path)
                found.append((await stream.receive_some())[:12])
        done.set()
    return found


async def test_a_fault_ends_only_its_own_connection(faulty):
    isolate_connections()
    assert await answers(b"/fault", b"/") == [b"", b"HTTP/1.1 404"]


async def test_hypercorn_alone_ends_with_the_fault(faulty):
    with pytest.raises(ExceptionGroup) as ended:
        await answers(b"/fault")
    assert ended.group_contains(ZeroDivisionError)


async def test_a_send_that_meets_the_closing_is_dropped():
    async def closing():
        raise trio.BusyResourceError

    stream, _ = memory_stream_pair()
    stream.send_stream.send_all_hook = closing
    plain, ours = (kind(None, Config(), None, {}, stream) for kind in (TCPServer, Connection))
    with pytest.raises(trio.BusyResourceError):
        await plain.protocol_send(RawData(b"last words"))
    await ours.protocol_send(RawData(b"last words"))


def test_an_answer_that_leaves_the_body_unread_says_that_the_connection_ends(service):
    """Hypercorn ends it without a word, and a client's next request would be lost on it."""
    unread = service.http.post("/api/nothing", json={})
    assert (unread.status_code, unread.headers.get("connection")) == (404, "close")
    for kept in (service.http.post("/api/sql", json={}), service.http.get("/api/nothing")):
        assert kept.is_client_error and "connection" not in kept.headers
