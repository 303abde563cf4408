"""The one shape in which the service says no: a page for people, and this for programs.

{"error": {"status": 404, "code": "not_found", "message": "There is no run 'x'."}}
"""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import msgspec
from attrs import frozen
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response

from actors.diagnostics import logger
from actors.live import errors as live
from events.errors import TurnwrightError
from events.store.records import DamageError, NotStoredError, StoreError
from turnwright.web.plumbing.page_words import without_flags
from turnwright.web.plumbing.pages import page

_STATUSES: Mapping[type[Exception], tuple[int, str]] = {
    live.NotYoursError: (403, "not_yours"),
    NotStoredError: (404, "not_found"),
    DamageError: (409, "damaged"),
    StoreError: (503, "store_unavailable"),
    TurnwrightError: (400, "bad_request"),
}


@frozen
class Problem:
    """`code` is for programs and `message` for people. `details` depend on the code."""

    status: int
    code: str
    message: str
    details: dict[str, Any]


@frozen
class Failure:
    error: Problem


class HttpError(TurnwrightError):
    """Raise it from any route. Any other TurnwrightError is answered with a status that fits."""

    def __init__(
        self,
        status: int,
        message: str,
        *,
        code: str | None = None,
        details: dict[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        code = code or HTTPStatus(status).name.lower()
        self.problem = Problem(status, code, message, details or {})
        self.headers = headers


def as_http_error(error: Exception) -> HttpError:
    if isinstance(error, HttpError):
        return error
    if isinstance(error, HTTPException):
        message = "There is nothing at this address." if error.status_code == 404 else error.detail
        return HttpError(error.status_code, message, headers=error.headers)
    if isinstance(error, ClientDisconnect):
        return HttpError(400, "The request was broken off.")
    if isinstance(error, live.WrongTokenError):
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpError(401, str(error), code="wrong_token", headers=challenge)
    if isinstance(error, live.StaleError):
        return HttpError(409, str(error), code="stale", details={"seq": error.seq})
    if isinstance(error, live.RefusedError):
        details = {"rule": error.rule, "seq": error.seq}
        return HttpError(422, str(error), code="refused", details=details)
    if isinstance(error, live.OverLimitError):
        return HttpError(429, str(error), code="over_limit", headers={"Retry-After": "1"})
    for kind, (status, code) in _STATUSES.items():
        if isinstance(error, kind):
            return HttpError(status, without_flags(str(error)), code=code)
    return HttpError(500, "Turnwright has a fault. The service's log has the details.")


def told(error: Exception, **context: str) -> str:
    """What to say of work that failed with no request waiting. Call it while handling the error."""
    problem = as_http_error(error).problem
    if problem.status == 500:
        logger(**context).exception("fault")
    return problem.message


def error_response(connection: HTTPConnection, error: Exception) -> Response:
    refusal = as_http_error(error)
    # A message may quote input that is not valid text.
    problem = refusal.problem
    message = problem.message.encode(errors="replace").decode()
    if is_page(connection) and problem.code == "operator_token":
        return sign_in_page(connection, message, _way_back(connection))
    if is_page(connection):
        response: Response = page(
            connection,
            "error.html",
            status=problem.status,
            phrase=HTTPStatus(problem.status).phrase,
            message=message,
        )
        response.headers.update(refusal.headers or {})
        return response
    failure = Failure(Problem(problem.status, problem.code, message, problem.details))
    body = msgspec.json.encode(failure)
    return Response(body, problem.status, refusal.headers, "application/json")


def sign_in_page(
    connection: HTTPConnection, message: str, onward: str, *, status: int = 401
) -> Response:
    response = page(connection, "login.html", status=status, message=message, onward=onward)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _way_back(connection: HTTPConnection) -> str:
    """Only a page that was asked for can be gone on to, and not a form that was sent."""
    scope = connection.scope
    if scope["method"] != "GET":
        return "/"
    query = scope["query_string"].decode("latin-1")
    return quote(scope["path"], errors="replace") + (f"?{query}" if query else "")


def is_page(connection: HTTPConnection) -> bool:
    return connection.scope["type"] == "http" and not connection.scope["path"].startswith("/api/")


async def _handle(connection: HTTPConnection, error: Exception) -> Response:
    return error_response(connection, error)


HANDLERS: Mapping[Any, Any] = dict.fromkeys((TurnwrightError, HTTPException), _handle)
