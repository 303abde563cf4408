"""Jobs take turns. A thread sees each one through, and worker processes do the playing."""

import secrets
from collections.abc import Callable, Collection
from functools import partial
from typing import Literal

import trio
from attrs import define, evolve

from actors.workers import StoppedError, Workers
from actors.workers.dispatch import cores
from events.store import Store
from turnwright.operations.playtest import PlaySettings
from turnwright.web.jobs.job_request import JobPlan, Kind
from turnwright.web.plumbing.errors import HttpError, told
from turnwright.web.plumbing.kept_workers import KeptWorkers

MOST_UNDER_WAY = 8
MOST_KEPT = 50


@define
class Job:
    """`done` of the `planned` sessions are stored. A cancelled job keeps those that it played.

    A tune's `planned` is a guess until it is done.
    """

    job: str
    scenario: str
    kind: Kind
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

    def __init__(
        self,
        store: Store,
        nursery: trio.Nursery,
        kept: KeptWorkers,
        is_table_attended: Callable[[], bool],
    ) -> None:
        self._store = store
        self._nursery = nursery
        self._kept = kept
        self._is_table_attended = is_table_attended
        self._turn = trio.StrictFIFOLock()
        self._jobs: dict[str, Job] = {}

    def newest_first(self) -> list[Job]:
        return list(reversed(self._jobs.values()))

    def find(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise HttpError(404, "There is no such job. Jobs are forgotten when the service stops.")
        return self._jobs[job_id]

    def playing(self, runs: Collection[str | None]) -> Job | None:
        return next((j for j in self._jobs.values() if j.is_under_way and j.run in runs), None)

    def start(self, plan: JobPlan) -> Job:
        if plan.run and (resuming := self.playing([plan.run])):
            return resuming
        if sum(job.is_under_way for job in self._jobs.values()) >= MOST_UNDER_WAY:
            message = f"{MOST_UNDER_WAY} jobs are under way. Wait for one, or cancel one."
            raise HttpError(429, message, code="busy", headers={"Retry-After": "5"})
        for old in [job for job in self.newest_first() if not job.is_under_way][MOST_KEPT:]:
            del self._jobs[old.job]
        what = plan.scenario, plan.kind, plan.kind != "playtest"
        job = Job(secrets.token_hex(6), *what, plan.sessions, plan.done, run=plan.run)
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
                await self._on_workers(job, partial(self._play, job, plan))
                job.status, job.planned = "done", job.done
            except StoppedError:
                job.status = "cancelled"
            except Exception as error:
                job.status, job.error = "failed", told(error, job=job.job)

    async def _on_workers(self, job: Job, play: Callable[[Workers], None]) -> None:
        def is_stopping() -> bool:
            return job.status == "stopping"

        def play_on_new_workers() -> None:
            with Workers(all_but_one, isolated=True, stop=is_stopping) as workers:
                play(workers)

        # The kept ones may take every core, and a table that is being played needs one.
        all_but_one = max(cores() - 1, 1)
        if self._kept.count < all_but_one or self._is_table_attended():
            await trio.to_thread.run_sync(play_on_new_workers)
        else:
            await self._kept.run(play, is_stopping)

    def _play(self, job: Job, plan: JobPlan, workers: Workers) -> None:
        before = 0

        def progress(done: int, planned: int) -> None:
            nonlocal before
            if before + done < job.done:
                before = job.done - done  # A tune's confirming run counts from its own start.
            job.done, job.planned = before + done, max(job.planned, before + planned)

        def on_start(run: str) -> None:
            job.run = run

        how = PlaySettings(self._store, workers, progress=progress, on_start=on_start)
        plan.play(evolve(how, with_results=False))
