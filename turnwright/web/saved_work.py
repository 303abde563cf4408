"""Scenarios, parties, rule files and drafts, kept in the store by name."""

from datetime import datetime
from typing import Annotated, cast, get_args

from attrs import field, frozen
from msgspec import Meta
from starlette.requests import Request

from events.errors import suggestion
from events.store.saved import ConflictError, Kind, Saved, Version
from turnwright.web.plumbing.api import Limit, Number, Page, Paging, api, paged
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario
from turnwright.web.plumbing.errors import HttpError
from turnwright.web.plumbing.sent_scenarios import SentFiles

# A page keeps a draft of whatever it opens, for a reload. Nobody sees these to delete them.
MOST_UNEDITED_DRAFTS = 20


@frozen
class Heading:
    """A version without its text."""

    name: str
    version: int
    saved: datetime
    notes: dict[str, str]


@frozen
class SaveRequest:
    """`after` is the latest version of this name that you have seen, or 0 if the name is new."""

    name: str
    text: str
    files: SentFiles = field(factory=dict)
    after: Number = 0
    notes: Annotated[dict[str, str], Meta(max_length=20)] = field(factory=dict)


@frozen
class Named:
    name: str


@frozen
class WhichVersion(Named):
    version: Number | None = None


@frozen
class WhichHistory(Named):
    limit: Limit = 50
    offset: Number = 0


def _saved(request: Request) -> Saved:
    saved: Saved = request.app.state.store.saved
    return saved


def _kind(kind: str) -> Kind:
    if kind not in get_args(Kind):
        raise HttpError(404, f"No '{kind[:40]}' is saved here. {suggestion(kind, get_args(Kind))}")
    return cast(Kind, kind)


def _is_unedited(draft: Version) -> bool:
    """As draft_keeper.js notes it."""
    return draft.notes.get("edited") == ""


def _headings(versions: list[Version], paging: Paging) -> Page[Heading]:
    return paged([Heading(v.name, v.version, v.saved, v.notes) for v in versions], paging)


@api("GET", "/api/saved/{kind}")
def list_saved(request: Request, kind: str, query: Paging) -> Page[Heading]:
    """What is saved, newest first. `kind` is scenario, party, rules or draft."""
    return _headings(_saved(request).all(_kind(kind)), query)


@api("POST", "/api/saved/{kind}")
def save(request: Request, kind: str, body: SaveRequest) -> Version:
    """Save a new version of a name, unless its latest is the same.

    If its latest is not `after`, the answer is 409, with that `version` in its details.
    """
    try:
        version = _saved(request).save(
            _kind(kind), body.name, body.text, body.files, after=body.after, notes=body.notes
        )
    except ConflictError as error:
        raise HttpError(409, str(error), details={"version": error.latest.version}) from None
    if kind == "draft" and version.version == 1:
        _saved(request).thin_out("draft", _is_unedited, MOST_UNEDITED_DRAFTS)
    return version


@api("GET", "/api/saved/{kind}/version")
def read_saved(request: Request, kind: str, query: WhichVersion) -> Version:
    """One version of a name: by default, the latest."""
    return _saved(request).read(_kind(kind), query.name, query.version)


@api("GET", "/api/saved/{kind}/history")
def saved_history(request: Request, kind: str, query: WhichHistory) -> Page[Heading]:
    """The versions of a name, newest first."""
    versions = _saved(request).history(_kind(kind), query.name)
    return _headings(versions, Paging(query.limit, query.offset))


@api("DELETE", "/api/saved/{kind}")
def forget_saved(request: Request, kind: str, query: Named) -> Named:
    """Delete a name with all its versions. Runs keep what they played."""
    _saved(request).forget(_kind(kind), query.name)
    return query


routes = [list_saved, with_room_for_a_scenario(save), read_saved, saved_history, forget_saved]
