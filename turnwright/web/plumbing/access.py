"""Who may use the service: the names it answers to, and the operator's token."""

import hmac
import ipaddress
import re
from typing import TypeVar

from attrs import field, frozen
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute

from turnwright.web.plumbing.errors import HttpError

COOKIE = "turnwright"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")

AnyRoute = TypeVar("AnyRoute", bound=BaseRoute)


def without_operator(route: AnyRoute) -> AnyRoute:
    """For a route that holds nothing private, or that checks tokens of its own."""
    vars(route)["without_operator"] = True
    return route


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _same(given: str | None, expected: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), expected.encode())


@frozen
class Access:
    """With no `token`, anyone who reaches the service is its operator, so it stays on loopback."""

    token: str | None = field(default=None, repr=False)
    # Names besides localhost. With a token, any numeric address will do as well.
    hosts: frozenset[str] = frozenset()

    @property
    def cookie(self) -> str:
        """What a browser holds after signing in, so that it never stores the token itself."""
        return hmac.new((self.token or "").encode(), b"browser", "sha256").hexdigest()

    def is_token(self, given: str | None) -> bool:
        return self.token is None or _same(given, self.token)

    def is_operator(self, connection: HTTPConnection) -> bool:
        return self.is_token(bearer_token(connection)) or _same(
            connection.cookies.get(COOKIE), self.cookie
        )

    def require_operator(self, connection: HTTPConnection) -> None:
        if not self.is_operator(connection):
            raise token_needed("This service needs its operator's token.")

    def require_own_site(self, connection: HTTPConnection) -> None:
        """Keeps out other sites' pages, also one whose name has been pointed at this machine."""
        host = connection.headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        name = (match[1] or match[2]) if match else ""
        if not (is_loopback(name) or name in self.hosts or (self.token and _address(name))):
            message = "The service does not answer to this name. Add it with --allow-host."
            raise HttpError(403, message, code="wrong_host")
        origin = connection.headers.get("origin")
        is_foreign = origin is not None and origin.lower().partition("://")[2] != host
        # An image or a script on another site's page is fetched with no Origin.
        is_embedded = (
            connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and connection.headers.get("sec-fetch-dest") != "document"
        )
        if is_foreign or is_embedded:
            raise HttpError(403, "Requests from other sites are refused.", code="wrong_origin")


def token_needed(message: str) -> HttpError:
    return HttpError(401, message, code="operator_token", headers={"WWW-Authenticate": "Bearer"})
