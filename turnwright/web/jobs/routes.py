"""The page that starts a job, and the API that it calls."""

import trio
from attrs import frozen
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from actors.policies.registry import BUILT_IN
from engine.scenario.load import bundled_names, bundled_text
from turnwright.web.jobs.job_request import MOST_SESSIONS, JobRequest, plan
from turnwright.web.jobs.queue import Job, Jobs
from turnwright.web.jobs.resuming import plan_resuming
from turnwright.web.plumbing.api import Page, Paging, api, paged
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario
from turnwright.web.plumbing.pages import page


@frozen
class Bundled:
    name: str
    text: str


def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


def _bundled() -> list[Bundled]:
    return [Bundled(name, bundled_text(name)) for name in bundled_names()]


@api("GET", "/api/scenarios")
def list_scenarios(request: Request, query: Paging) -> Page[Bundled]:
    """The bundled scenarios, with their TOML."""
    return paged(_bundled(), query)


@api("POST", "/api/jobs", status=202)
async def start_job(request: Request, body: JobRequest) -> Job:
    """Start a playtest, or a comparison if there are `variants`, or a sweep or tune of `vary`."""
    planned = await trio.to_thread.run_sync(plan, request.app.state.store, body)
    return _jobs(request).start(planned)


@api("POST", "/api/runs/{run}/resume", status=202)
async def resume_run(request: Request, run: str) -> Job:
    """Finish a playtest or an experiment. If a job is already doing so, the answer is that job."""
    planned = await trio.to_thread.run_sync(plan_resuming, request.app.state.store, run)
    return _jobs(request).start(planned)


@api("GET", "/api/jobs")
async def list_jobs(request: Request, query: Paging) -> Page[Job]:
    """Recent jobs, newest first."""
    return paged(_jobs(request).newest_first(), query)


@api("GET", "/api/jobs/{job}")
async def see_job(request: Request, job: str) -> Job:
    """A job's progress, and its run."""
    return _jobs(request).find(job)


@api("DELETE", "/api/jobs/{job}")
async def cancel_job(request: Request, job: str) -> Job:
    """Cancel a job. The sessions that it has played stay in the store."""
    found = _jobs(request).find(job)
    _jobs(request).cancel(found)
    return found


def _form(request: Request) -> Response:
    starts = {"bundled": _bundled(), "saved": request.app.state.store.saved.all("scenario")}
    return page(request, "jobs/new.html", **starts, policies=BUILT_IN, most=MOST_SESSIONS)


routes: list[BaseRoute] = [
    Route("/new", _form),
    with_room_for_a_scenario(start_job),
    *(list_scenarios, resume_run, list_jobs, see_job, cancel_job),
]
