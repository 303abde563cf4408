"""Who is asking about a table, and how its refusals look over HTTP."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection

from actors.live.errors import (
    NotYoursError,
    OverLimitError,
    RefusedError,
    StaleError,
    WrongTokenError,
)
from actors.live.host import Host
from actors.live.record import TableRecord
from actors.live.seats import Seat
from events.errors import TurnwrightError
from turnwright.web.plumbing.access import Access, bearer_token
from turnwright.web.plumbing.errors import HttpError


def host_of(connection: HTTPConnection) -> Host:
    host: Host = connection.app.state.host
    return host


def table_token(connection: HTTPConnection) -> str | None:
    """The bearer token, unless it is the operator's, which is worth nothing at a table."""
    access: Access = connection.app.state.access
    token = bearer_token(connection)
    return None if access.token is not None and access.is_token(token) else token


async def admit(
    connection: HTTPConnection, session: str, token: str | None
) -> tuple[TableRecord, Seat]:
    """With no token of the table's, only the operator gets in, and only as a spectator."""
    access: Access = connection.app.state.access
    if token is None:
        access.require_operator(connection)
    try:
        record = await host_of(connection).record(session)
    except TurnwrightError:
        # The message may tell of the store's runs and files.
        access.require_operator(connection)
        raise
    with as_http():
        return record, record.charter.admit(token)


@contextmanager
def as_http() -> Iterator[None]:
    try:
        yield
    except WrongTokenError as error:
        challenge = {"WWW-Authenticate": "Bearer"}
        raise HttpError(401, str(error), code="wrong_token", headers=challenge) from None
    except NotYoursError as error:
        raise HttpError(403, str(error), code="not_yours") from None
    except StaleError as error:
        raise HttpError(409, str(error), code="stale", details={"seq": error.seq}) from None
    except RefusedError as error:
        details = {"rule": error.rule, "seq": error.seq}
        raise HttpError(422, str(error), code="refused", details=details) from None
    except OverLimitError as error:
        raise HttpError(429, str(error), code="over_limit", headers={"Retry-After": "1"}) from None
