'''An API route is declared once, and its checks and its OpenAPI entry both follow from that.

    @api("POST", "/api/runs/{run}/notes", status=201)
    def add_note(request: Request, run: str, query: Paging, body: Note) -> Saved:
        """The summary. Further paragraphs are the description."""

`query` and `body` are optional, and are attrs classes whose fields may carry `msgspec.Meta`
bounds. The result is sent as JSON, unless it is a Response. A plain function runs in a thread,
and an async one in the service's loop. Every route but a GET honours `Idempotency-Key`.
'''

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Generic, TypeVar, get_type_hints
from urllib.parse import quote

import attrs
import msgspec
import trio
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from events.errors import suggestion
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.page_words import without_json_path
from turnwright.web.plumbing.repeats import Repeats

Item = TypeVar("Item")
Handler = Callable[..., Any]
Limit = Annotated[int, msgspec.Meta(ge=1, le=1000)]
Number = Annotated[int, msgspec.Meta(ge=0, le=1_000_000_000)]


@attrs.frozen
class Paging:
    limit: Limit = 50
    offset: Number = 0


@attrs.frozen
class Page(Generic[Item]):
    """Up to `limit` of the `total` items, from `offset` on."""

    items: list[Item]
    total: int
    limit: int
    offset: int


def paged(items: Sequence[Item], paging: Paging) -> Page[Item]:
    chosen = items[paging.offset : paging.offset + paging.limit]
    return Page(list(chosen), len(items), paging.limit, paging.offset)


class ApiRoute(Route):
    def __init__(
        self, method: str, path: str, handler: Handler, status: int, extra: Mapping[str, Any]
    ) -> None:
        super().__init__(path, self._answer, methods=[method], name=handler.__name__)
        hints = get_type_hints(handler, include_extras=True)
        self.method = method
        self.handler = handler
        self.status = status
        self.extra = extra
        self.query = hints.get("query")
        self.body = hints.get("body")
        self.result = hints.get("return", Any)

    async def _answer(self, request: Request) -> Response:
        # An upload is read as it comes, so only its key says that it is a repeat.
        body = await request.body() if self.body else b""
        repeats: Repeats = request.app.state.repeats
        return await repeats.once(request, body, partial(self._call, request))

    async def _call(self, request: Request) -> Response:
        arguments = dict(request.path_params)
        if self.query:
            arguments["query"] = read_query(request, self.query)
        if self.body:
            arguments["body"] = read_json(await request.body(), self.body)
        call = partial(self.handler, request, **arguments)
        if inspect.iscoroutinefunction(self.handler):
            result = await call()
        else:
            result = await trio.to_thread.run_sync(call)
        if isinstance(result, Response):
            return result
        return Response(msgspec.json.encode(result), self.status, media_type="application/json")


def api(
    method: str, path: str, *, status: int = 200, openapi: Mapping[str, Any] | None = None
) -> Callable[[Handler], ApiRoute]:
    """`openapi` replaces keys of the route's entry, such as the `requestBody` of an upload."""
    return lambda handler: ApiRoute(method, path, handler, status, openapi or {})


def attachment(name: str) -> dict[str, str]:
    key = f'filename="{name}"' if name.isascii() else f"filename*=UTF-8''{quote(name)}"
    return {"Content-Disposition": f"attachment; {key}"}


def read_query(request: Request, shape: type[Item]) -> Item:
    """An empty value counts as none, which is how a form sends a filter that is not set."""
    given = {key: value for key, value in request.query_params.items() if value}
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise HttpError(400, without_json_path(str(error))) from None


def asked_viewer(request: Request) -> str | None:
    """The address's `as`, if it has one. A doubtful one must not pass for the GM's view."""
    given = [value for key, value in request.query_params.multi_items() if key.casefold() == "as"]
    if len(given) > 1:
        raise HttpError(400, "The address has more than one 'as'. Give one viewer.")
    if given and not 0 < len(given[0].strip()) <= 200:
        raise HttpError(400, "The address's 'as' needs a character's name, 'spectator' or 'GM'.")
    return given[0] if given else None


def read_json(data: bytes | str, shape: type[Item]) -> Item:
    try:
        given = msgspec.json.decode(data)
        if attrs.has(shape) and isinstance(given, dict):
            known = attrs.fields_dict(shape)
            for key in sorted(given.keys() - known.keys()):
                raise HttpError(400, f"The key '{key[:80]}' is not known. {suggestion(key, known)}")
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        raise HttpError(400, without_json_path(str(error))) from None
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise HttpError(400, f"The body is not valid: {error}") from None
