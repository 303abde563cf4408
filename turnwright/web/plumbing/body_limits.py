"""How much may be sent to a route. Starlette's own limit would refuse in plain text."""

from attrs import frozen
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute
from starlette.types import Message, Receive

from engine.limits import RULE_FILES_BYTES, SCENARIO_BYTES
from turnwright.web.plumbing.access import AnyRoute
from turnwright.web.plumbing.errors import HttpError


@frozen
class _Limit:
    most_bytes: int
    advice: str = ""


_USUAL = _Limit(1_000_000)
# JSON spells a quote or a line's end with two characters.
_SCENARIO_BODY_BYTES = 2 * (SCENARIO_BYTES + RULE_FILES_BYTES)


def with_body_limit(route: AnyRoute, most_bytes: int, advice: str = "") -> AnyRoute:
    vars(route)["body_limit"] = _Limit(most_bytes, advice)
    return route


def with_room_for_a_scenario(route: AnyRoute, *, more_bytes: int = 0) -> AnyRoute:
    """For a route that takes one with its rule files. Loading it checks their exact sizes."""
    advice = (
        f"A scenario may have {SCENARIO_BYTES:,} bytes, "
        f"and its rule files {RULE_FILES_BYTES:,} in all."
    )
    return with_body_limit(route, _SCENARIO_BODY_BYTES + more_bytes, advice)


def limited(connection: HTTPConnection, receive: Receive, route: BaseRoute | None) -> Receive:
    """Counts what really comes, since a body need not say how long it is."""
    limit = getattr(route, "body_limit", _USUAL)
    message = f"The body is larger than {limit.most_bytes:,} bytes. {limit.advice}".strip()
    too_large = HttpError(413, message, code="too_large")
    declared = connection.headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 18 or int(declared) > limit.most_bytes):
        raise too_large
    received = 0

    async def receive_counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit.most_bytes:
            raise too_large
        return message

    return receive_counting
