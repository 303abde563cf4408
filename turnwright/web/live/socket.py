"""Live tables over a WebSocket, for bots and for the table's page. docs/live.md has the protocol.

Nothing is queued for a client. Each reads the table's record at its own pace, so a slow one
delays nobody.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import msgspec
import trio
from attrs import frozen
from starlette.websockets import WebSocket, WebSocketDisconnect

from actors.live import limits
from actors.live.record import TableRecord
from actors.live.seats import Seat
from events.errors import TurnwrightError
from turnwright.web.live.api import Submission, give, welcome
from turnwright.web.live.feed import Feed
from turnwright.web.plumbing.api import read_json
from turnwright.web.plumbing.errors import HttpError, as_http_error
from turnwright.web.plumbing.table_access import admit, table_token

_DONE, _BROKE_A_LIMIT, _TOO_LARGE, _COME_BACK = 1000, 1008, 1009, 1013


@frozen
class Hello:
    """A client's first message. A browser cannot send its token in a header."""

    token: str | None = None
    since: Annotated[int, msgspec.Meta(ge=0)] = 0
    film: bool = False
    desk: bool = False


class _HangUpError(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason


async def follow_table(socket: WebSocket) -> None:
    await socket.accept()
    try:
        ending = await TableConnection(socket).serve()
    except _HangUpError as error:
        ending = error
    with trio.move_on_after(1), suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(ending.code, ending.reason)


class TableConnection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        # Held from a command to its answer, so that the answer comes before the view it leads to.
        self._answering = trio.Lock()
        self._ending = _HangUpError(_DONE, "The session is over.")

    async def serve(self) -> _HangUpError:
        """Returns the reason for hanging up."""
        socket = self._socket
        listeners: Counter[str] = socket.app.state.listeners
        try:
            with trio.move_on_after(limits.SLOW_CLIENT_SECONDS) as waiting:
                hello = read_json(await self._receive(), Hello)
            if waiting.cancelled_caught:
                return _HangUpError(_BROKE_A_LIMIT, "No first message came.")
            token = hello.token or table_token(socket)
            record, seat = await admit(socket, socket.path_params["session"], token)
            _require_room(listeners, record, seat)
        except TurnwrightError as error:
            await self._send_error(error)
            is_full = as_http_error(error).problem.status == 429
            return _HangUpError(_COME_BACK if is_full else _BROKE_A_LIMIT, "Not admitted.")
        places = ["all", _place(record, seat)]
        listeners.update(places)
        welcome(socket, record, seat)
        try:
            async with trio.open_nursery() as nursery:
                for job in (partial(self._show, hello), self._listen):
                    nursery.start_soon(self._until_done, job, record, seat, nursery.cancel_scope)
        finally:
            listeners -= Counter(places)
        return self._ending

    async def _until_done(
        self, job: Any, record: TableRecord, seat: Seat, scope: trio.CancelScope
    ) -> None:
        try:
            await job(record, seat)
        except _HangUpError as error:
            self._ending = error
        scope.cancel()

    async def _show(self, hello: Hello, record: TableRecord, seat: Seat) -> None:
        feed = Feed(record, seat, since=hello.since, film=hello.film, desk=hello.desk)
        for text in map(_as_text, feed.opening()):
            await self._send(text)
        while True:
            async with self._answering:
                await record.settled()
                text = _as_text(feed.next_message())
                changed, is_behind, is_over = record.changed, feed.is_behind, record.ended
                await self._send(text)
            if not is_behind:
                if is_over:
                    return
                await changed.wait()

    async def _listen(self, record: TableRecord, seat: Seat) -> None:
        allowance = limits.RateLimit()
        while True:
            message = await self._receive()
            if not allowance.spend():
                raise _HangUpError(_BROKE_A_LIMIT, "Too many messages a second.")
            async with self._answering:
                try:
                    seq = await give(self._socket, record, seat, read_json(message, Submission))
                except TurnwrightError as error:
                    await self._send_error(error)
                else:
                    await self._send(_as_text({"type": "ack", "seq": seq}))

    async def _receive(self) -> bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise _HangUpError(_DONE, "")
        data: bytes = message.get("bytes") or (message.get("text") or "").encode()
        if len(data) > limits.MESSAGE_BYTES:
            raise _HangUpError(_TOO_LARGE, f"A message has {limits.MESSAGE_BYTES} bytes at most.")
        return data

    async def _send_error(self, error: TurnwrightError) -> None:
        await self._send(_as_text({"type": "error", "error": as_http_error(error).problem}))

    async def _send(self, text: str) -> None:
        try:
            with trio.fail_after(limits.SLOW_CLIENT_SECONDS):
                await self._socket.send_text(text)
        except trio.TooSlowError:
            raise _HangUpError(_COME_BACK, "Too slow. Connect again to catch up.") from None
        except WebSocketDisconnect:
            raise _HangUpError(_DONE, "") from None


def _as_text(message: dict[str, Any]) -> str:
    """Before any wait: hundreds of views kept as objects would slow each garbage collection."""
    return msgspec.json.encode(message).decode()


def _place(record: TableRecord, seat: Seat) -> str:
    return f"{record.session} {seat.kind} {seat.name}"


def _require_room(listeners: Counter[str], record: TableRecord, seat: Seat) -> None:
    """Counted by seat, so that a crowd of spectators cannot keep a player out."""
    if (
        listeners["all"] >= limits.CONNECTIONS
        or listeners[_place(record, seat)] >= limits.CONNECTIONS_A_SEAT
    ):
        raise HttpError(429, "Too many connections are open. Try again soon.", code="over_limit")
