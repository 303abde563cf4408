"""Who is asking about a table."""

from starlette.requests import HTTPConnection

from actors.live.host import Host
from actors.live.record import TableRecord
from actors.live.seats import Seat
from events.errors import TurnwrightError
from turnwright.web.plumbing.access import Access, bearer_token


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
    return record, record.charter.admit(token)
