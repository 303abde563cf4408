"""Signing in with the operator's token, going on to where one was going, and signing out."""

import re
from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from turnwright.web.plumbing.access import COOKIE, Access, without_operator
from turnwright.web.plumbing.errors import sign_in_page

# One slash, and nothing that a browser would drop or read as a second: those lead to other sites.
_OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]{0,8000}")


def _own_path(address: str) -> str:
    return address if _OWN_PATH.fullmatch(address) else "/"


async def _form(request: Request) -> Response:
    onward = _own_path(request.query_params.get("next", ""))
    if request.app.state.access.is_operator(request):
        return RedirectResponse(onward, 303)
    return sign_in_page(request, "This service needs its operator's token.", onward, status=200)


async def _sign_in(request: Request) -> Response:
    access: Access = request.app.state.access
    form = parse_qs((await request.body()).decode(errors="replace"))
    onward = _own_path(form.get("next", [""])[0])
    if not access.is_token(form.get("token", [""])[0].strip()):
        return sign_in_page(request, "That is not the operator's token.", onward)
    response = RedirectResponse(onward, 303)
    is_secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(COOKIE, access.cookie, httponly=True, samesite="lax", secure=is_secure)
    return response


async def _sign_out(request: Request) -> Response:
    response = RedirectResponse("/login", 303)
    response.delete_cookie(COOKIE, httponly=True)
    return response


routes: list[BaseRoute] = [
    without_operator(Route("/login", _form)),
    without_operator(Route("/login", _sign_in, methods=["POST"])),
    without_operator(Route("/logout", _sign_out, methods=["POST"])),
]
