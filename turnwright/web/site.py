"""The routes that belong to no one feature: health, files and the API's document."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import trio
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from turnwright.web.bundles import BUNDLES
from turnwright.web.plumbing.access import without_operator
from turnwright.web.plumbing.api import api
from turnwright.web.plumbing.openapi import document
from turnwright.web.plumbing.pages import STATIC, joined, plotly_script

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if path not in BUNDLES or scope["method"] not in ("GET", "HEAD"):
            return await super().get_response(path, scope)
        text = await trio.to_thread.run_sync(joined, *BUNDLES[path])
        headers = Headers({"ETag": f'"{sha256(text.encode()).hexdigest()}"'})
        if self.is_not_modified(headers, Headers(scope=scope)):
            return NotModifiedResponse(headers)
        return Response(text, headers=headers, media_type=_MEDIA_TYPES[Path(path).suffix])

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        """Python asks the Windows registry, which may call a script text that no browser runs."""
        response = super().file_response(full_path, *arguments, **options)
        if media_type := _MEDIA_TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response


@api("GET", "/healthz")
async def health(request: Request) -> dict[str, str]:
    """Whether the service is up."""
    return {"status": "ok"}


@api("GET", "/api/openapi.json")
def openapi(request: Request) -> dict[str, Any]:
    """This document."""
    return document(request.app.routes)


async def _plotly(request: Request) -> Response:
    headers = {"Cache-Control": "max-age=86400"}
    return FileResponse(plotly_script(), headers=headers, media_type="text/javascript")


routes: list[BaseRoute] = [
    without_operator(health),
    openapi,
    without_operator(Route("/static/plotly.min.js", _plotly)),
    without_operator(Mount("/static", _Static(directory=STATIC))),
]
