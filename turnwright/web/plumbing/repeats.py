"""A request that is sent twice under one `Idempotency-Key` is done once, and answered twice."""

import hashlib
from collections.abc import Awaitable, Callable

import trio
from attrs import Factory, define
from starlette.requests import Request
from starlette.responses import Response

from turnwright.web.plumbing.errors import HttpError

MOST_KEPT = 500
MOST_KEY_CHARACTERS = 200


@define
class _Asked:
    digest: bytes
    turn: trio.Lock = Factory(trio.Lock)
    answer: Response | None = None


class Repeats:
    """It is used in the service's loop. A refusal is not kept, so its request can be sent again."""

    def __init__(self) -> None:
        self._asked: dict[tuple[str, ...], _Asked] = {}

    async def once(
        self, request: Request, body: bytes, answer: Callable[[], Awaitable[Response]]
    ) -> Response:
        key = request.headers.get("idempotency-key")
        if not key or request.method in ("GET", "HEAD"):
            return await answer()
        if len(key) > MOST_KEY_CHARACTERS:
            raise HttpError(400, f"An Idempotency-Key has up to {MOST_KEY_CHARACTERS} characters.")
        # One seat at a table must not be given another's answer.
        whose = key, request.headers.get("authorization", ""), request.method, request.url.path
        digest = hashlib.sha256(request.scope["query_string"] + b"?" + body).digest()
        asked = self._asked.setdefault(whose, _Asked(digest))
        if len(self._asked) > MOST_KEPT:
            del self._asked[next(iter(self._asked))]
        async with asked.turn:
            if asked.answer is None:
                asked.digest, asked.answer = digest, await answer()
            elif asked.digest != digest:
                message = "This Idempotency-Key was used for another request."
                raise HttpError(422, message, code="key_reused")
            first = asked.answer
        # The guards write to a response's headers as it is sent.
        return Response(first.body, first.status_code, dict(first.headers))
