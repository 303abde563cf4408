"""Jobs take turns. A thread sees each one through, and worker processes do the playing."""

import secrets
from typing import Literal

import trio
from attrs import define

from actors.diagnostics import logger
from actors.workers import StoppedError, Workers
from actors.workers.dispatch import cores
from events.store import Store
from turnwright.operations.playtest import PlaySettings
from turnwright.web.jobs.job_request import JobPlan
from turnwright.web.plumbing.errors import HttpError, as_http_error

MOST_UNDER_WAY = 8
MOST_KEPT = 50


@define
class Job:
    """`done` of the `planned` sessions are stored. A cancelled job keeps those that it played."""

    job: str
    scenario: str
    is_comparison: bool
    planned: int
    done: int = 0
    status: Literal["waiting", "running", "stopping", "done", "cancelled", "failed"] = "waiting"
    run: str | None = None
    error: str | None = None

    @property
    def is_under_way(self) -> bool:
        return self.status in ("waiting", "running", "stopping")


class Jobs:
    """Its methods are called in the service's loop."""

    def __init__(self, store: Store, nursery: trio.Nursery) -> None:
        self._store = store
        self._nursery = nursery
        self._turn = trio.StrictFIFOLock()
        self._jobs: dict[str, Job] = {}

    def newest_first(self) -> list[Job]:
        return list(reversed(self._jobs.values()))

    def find(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise HttpError(404, "There is no such job. Jobs are forgotten when the service stops.")
        return self._jobs[job_id]

    def start(self, plan: JobPlan, *, is_comparison: bool) -> Job:
        if sum(job.is_under_way for job in self._jobs.values()) >= MOST_UNDER_WAY:
            message = f"{MOST_UNDER_WAY} jobs are under way. Wait for one, or cancel one."
            raise HttpError(429, message, code="busy", headers={"Retry-After": "5"})
        for old in [job for job in self.newest_first() if not job.is_under_way][MOST_KEPT:]:
            del self._jobs[old.job]
        job = Job(secrets.token_hex(6), plan.scenario, is_comparison, plan.sessions)
        self._jobs[job.job] = job
        self._nursery.start_soon(self._see_through, job, plan)
        return job

    def cancel(self, job: Job) -> None:
        if job.is_under_way:
            job.status = "cancelled" if job.status == "waiting" else "stopping"

    def cancel_all(self) -> None:
        for job in self._jobs.values():
            self.cancel(job)

    async def _see_through(self, job: Job, plan: JobPlan) -> None:
        async with self._turn:
            if job.status == "cancelled":
                return
            job.status = "running"
            try:
                await trio.to_thread.run_sync(self._play, job, plan)
                job.status = "done"
            except StoppedError:
                job.status = "cancelled"
            except Exception as error:
                problem = as_http_error(error).problem
                if problem.status == 500:
                    logger(job=job.job).exception("fault")
                job.status, job.error = "failed", problem.message

    def _play(self, job: Job, plan: JobPlan) -> None:
        def progress(done: int, planned: int) -> None:
            job.done = done

        def on_start(run: str) -> None:
            job.run = run

        # A core is left for pages and live tables.
        count = max(cores() - 1, 1)
        with Workers(count, isolated=True, stop=lambda: job.status == "stopping") as workers:
            plan.play(PlaySettings(self._store, workers, progress=progress, on_start=on_start))
