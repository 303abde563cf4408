"""What stands before every route: access checks, the limit on bodies, safe headers and the log."""

import time
from collections.abc import Sequence

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actors.diagnostics import logger
from turnwright.web.plumbing.access import Access
from turnwright.web.plumbing.body_limits import limited
from turnwright.web.plumbing.errors import as_http_error, error_response

# Styles may be inline because plotly writes its own. Scripts may not.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# A page asks for these twice a second while something is being played.
_POLLED = ("/api/jobs/{job}", "/api/estimates/{page}")


class Guards:
    def __init__(self, app: ASGIApp, access: Access, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._access = access
        self._routes = routes
        self._log = logger(default_level="info")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection, route = HTTPConnection(scope), self._route(scope)
        # The log names the route and not the address, in which someone may have put a token.
        pattern = getattr(route, "path", None)
        log = self._log.bind(method=scope.get("method", "WS"), route=pattern)
        began, status, is_unread = time.perf_counter(), None, _sends_a_body(connection)

        async def receive_noting() -> Message:
            nonlocal is_unread
            message = await receive()
            is_unread = message.get("more_body", False)
            return message

        async def send_safely(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if is_unread:
                    # Hypercorn may close it unannounced, under the client's next request.
                    headers["Connection"] = "close"
            status = status or message.get("status", 101 if "accept" in message["type"] else 403)
            await send(message)

        try:
            self._access.require_own_site(connection)
            if not getattr(route, "without_operator", False):
                self._access.require_operator(connection)
            await self._app(scope, limited(connection, receive_noting, route), send_safely)
        except Exception as error:
            if as_http_error(error).problem.status == 500:
                log.exception("fault")
            if status is None and scope["type"] == "http":
                await error_response(connection, error)(scope, receive, send_safely)
            elif status is None:
                await send_safely({"type": "websocket.close", "code": 1008})
        milliseconds = round(1000 * (time.perf_counter() - began), 1)
        # Scripts, styles and polls would bury the rest.
        is_poll = status == 200 and scope.get("method") == "GET" and pattern in _POLLED
        write = log.debug if is_poll or scope["path"].startswith("/static/") else log.info
        write("request", status=status, milliseconds=milliseconds)

    def _route(self, scope: Scope) -> BaseRoute | None:
        return next((each for each in self._routes if each.matches(scope)[0] is Match.FULL), None)


def _sends_a_body(connection: HTTPConnection) -> bool:
    """Over HTTP/1.1, where the next request has to wait for it."""
    headers = connection.headers
    has_body = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
    return has_body and connection.scope.get("http_version") == "1.1"
