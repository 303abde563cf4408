"""The routes that read an imported log, and that merge its names."""

from typing import Annotated, Any

import msgspec
from attrs import frozen
from starlette.requests import Request

from events.command import GM
from turnwright.operations.records.disputes import disputes
from turnwright.operations.records.names import list_names, merge_names, unmerge_names
from turnwright.operations.records.stored import record_run
from turnwright.operations.records.timeline import timeline
from turnwright.operations.records.unusual import beside_playtest
from turnwright.operations.results import rules_of
from turnwright.web.plumbing.api import Number, api, asked_viewer


@frozen(kw_only=True)
class Secrets:
    """Secret rolls are left out unless they are asked for."""

    secrets: bool = False


@frozen(kw_only=True)
class DisputeQuery(Secrets):
    """The scenario of a `playtest` gives the ACs that the log does not."""

    playtest: str | None = None


@frozen(kw_only=True)
class FightQuery(Secrets):
    playtest: str
    fight: Number | None = None


@frozen
class NameChange:
    """With no name to merge them `into`, they are unmerged."""

    names: Annotated[list[str], msgspec.Meta(min_length=1, max_length=1000)]
    into: str | None = None


def timeline_of(request: Request, session: str, query: Secrets) -> dict[str, Any]:
    store = request.app.state.store
    record_run(store, session.partition("-")[0])
    return timeline(store, session, viewer=asked_viewer(request) or (GM if query.secrets else None))


def disputes_of(request: Request, run: str, query: DisputeQuery) -> dict[str, Any]:
    store = request.app.state.store
    rules = rules_of(store, store.run(query.playtest)) if query.playtest else None
    return disputes(store, run, rules=rules, secrets=query.secrets)


@api("GET", "/api/sessions/{session}/timeline")
def session_timeline(request: Request, session: str, query: Secrets) -> dict[str, Any]:
    """A session of an imported log, moment by moment."""
    return timeline_of(request, session, query)


@api("GET", "/api/runs/{run}/disputes")
def run_disputes(request: Request, run: str, query: DisputeQuery) -> dict[str, Any]:
    """An imported log's totals, hits and damage, checked as far as they can be."""
    return disputes_of(request, run, query)


@api("GET", "/api/runs/{run}/unusual")
def run_unusual(request: Request, run: str, query: FightQuery) -> dict[str, Any]:
    """A fight of an imported log, beside a playtest of it."""
    return beside_playtest(request.app.state.store, run, query.playtest, query.fight, query.secrets)


@api("GET", "/api/runs/{run}/names")
def run_names(request: Request, run: str, query: Secrets) -> dict[str, Any]:
    """An imported log's characters, with the names that each was written under."""
    return list_names(request.app.state.store, run, secrets=query.secrets)


@api("POST", "/api/runs/{run}/names")
def change_names(request: Request, run: str, body: NameChange) -> dict[str, Any]:
    """Merge one character's several names, or unmerge them."""
    store = request.app.state.store
    if body.into is None:
        unmerge_names(store, run, body.names)
    else:
        merge_names(store, run, body.names, body.into)
    return list_names(store, run)
