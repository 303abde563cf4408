"""What can be done with a stored run: reopen its scenario, name it, or delete it."""

from typing import Annotated

import trio
from attrs import frozen
from msgspec import Meta
from starlette.requests import Request

from events.errors import TurnwrightError
from events.store import Store
from events.store.catalog import LATEST, RUN_ID
from events.store.saved import NAME_CHARACTERS
from turnwright.operations.experiments.builder_answer import Answer, answer
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.run_scenarios.changes import Changes, changes_of
from turnwright.operations.run_scenarios.reopening import Reopened, reopen
from turnwright.web.plumbing.api import api
from turnwright.web.plumbing.errors import HttpError


@frozen
class Wording:
    """`called` is your name for the one number or rule that was varied."""

    called: Annotated[str, Meta(max_length=500)] | None = None


@frozen
class Title:
    """An empty one takes the run's name away."""

    title: Annotated[str, Meta(max_length=NAME_CHARACTERS)]


@frozen
class Reach:
    """With `whole`, the other runs of its experiment go too."""

    whole: bool = False


@frozen
class Deleted:
    runs: list[str]


@api("GET", "/api/runs/{run}/scenario")
def run_scenario(request: Request, run: str) -> Reopened:
    """The scenario that a run played, as TOML to edit."""
    return reopen(request.app.state.store, run)


@api("GET", "/api/runs/{run}/changes")
def run_changes(request: Request, run: str) -> Changes:
    """How its scenario differs from that of the run before, or from a variant's baseline."""
    return changes_of(request.app.state.store, run)


@api("GET", "/api/runs/{run}/answer")
def run_answer(request: Request, run: str, query: Wording) -> Answer:
    """An experiment's verdict, and each run's changes and win rate."""
    return answer(request.app.state.store, run, query.called)


@api("PUT", "/api/runs/{run}/title")
def name_run(request: Request, run: str, body: Title) -> Title:
    """Give a run a name of your own."""
    title = " ".join(body.title.split())
    request.app.state.store.annotate(run, {"title": title or None})
    return Title(title)


@api("DELETE", "/api/runs/{run}")
async def delete_run(request: Request, run: str, query: Reach) -> Deleted:
    """Delete a run and its sessions. Doing so again deletes nothing more."""
    store: Store = request.app.state.store
    run = run.strip().lower()
    async with request.app.state.deleting:
        runs, family = await trio.to_thread.run_sync(_doomed, store, run, query.whole)
        if request.app.state.jobs.playing(family):
            raise HttpError(409, "That run is being played. Cancel it first.", code="under_way")
        # The baseline goes last, so that a delete that is cut short can be asked for again.
        for each in reversed(runs):
            await trio.to_thread.run_sync(store.delete, each)
    return Deleted(runs)


def _doomed(store: Store, run_id: str, whole: bool) -> tuple[list[str], list[str]]:
    """The runs to delete, and those that a job would play them under."""
    if run_id == LATEST:
        raise TurnwrightError("Name the run by its id: 'latest', sent twice, would delete two.")
    if RUN_ID.fullmatch(run_id) and store.run_files.is_deleted(run_id):
        if all(run.id != run_id for run in store.runs()):
            return [], []
    run = store.run(run_id)
    family = group_of(store, run.id).runs if "experiment" in run.details else [run]
    ids = [each.id for each in family]
    return ids if whole else [run.id], ids


routes = [run_scenario, run_changes, run_answer, name_run, delete_run]
