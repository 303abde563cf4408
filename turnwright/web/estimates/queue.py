"""Each open builder has one estimate. They take turns, a step at a time, on shared workers."""

import time
from functools import partial
from typing import Literal

import trio
from attrs import Factory, define

from actors.workers import StoppedError
from turnwright.operations.estimate import Estimate
from turnwright.web.plumbing.errors import HttpError, told
from turnwright.web.plumbing.kept_workers import KeptWorkers

MOST_SESSIONS = 400
MOST_SECONDS = 60
# An estimate takes its time from any job that is being played.
MOST_SECONDS_BESIDE_A_JOB = 10
MOST_KEPT = 8
# A job waits for the step in hand.
_STEP_SECONDS = 2
# A page that has not asked for so long has been closed.
_UNWATCHED_SECONDS = 10
# A worker that is stopped loses what it has rehearsed, so a step of the usual length may finish.
_GRACE_SECONDS = 1.5 * _STEP_SECONDS

Status = Literal["running", "done", "cancelled", "failed"]


@define
class Watched:
    estimate: Estimate
    sessions: int
    status: Status = "running"
    error: str | None = None
    asked_at: float = Factory(time.monotonic)
    give_up_at: float = float("inf")

    @property
    def is_unwatched(self) -> bool:
        return time.monotonic() - self.asked_at > _UNWATCHED_SECONDS

    def is_given_up(self) -> bool:
        """The playing thread asks this, since a slow step would hold up every page."""
        return self.is_unwatched or time.monotonic() >= self.give_up_at

    def cancel(self, grace: float = _GRACE_SECONDS) -> None:
        self.give_up_at = min(self.give_up_at, time.monotonic() + grace)
        if self.status == "running":
            self.status = "cancelled"


class Estimates:
    """Its methods are called in the service's loop."""

    def __init__(self, nursery: trio.Nursery, kept: KeptWorkers) -> None:
        self._nursery = nursery
        self._turn = trio.StrictFIFOLock()
        self._by_page: dict[str, Watched] = {}
        self._playing: Watched | None = None
        self._kept = kept
        # For as long as a job has the kept workers.
        self._spare = KeptWorkers(1)

    def start(self, page: str, estimate: Estimate, sessions: int) -> Watched:
        """It takes the place of the page's last, unless that one is of the same scenario."""
        if last := self._by_page.pop(page, None):
            is_same = last.estimate.rules.resolved == estimate.rules.resolved
            if is_same and last.sessions == sessions and last.status in ("running", "done"):
                self._by_page[page] = last
                return self.find(page)
            last.cancel()
        self._by_page[page] = watched = Watched(estimate, sessions)
        if len(self._by_page) > MOST_KEPT:
            self._by_page.pop(next(iter(self._by_page))).cancel()
        self._nursery.start_soon(self._see_through, watched)
        return watched

    def find(self, page: str) -> Watched:
        if page not in self._by_page:
            raise HttpError(404, "That estimate is forgotten. The builder starts another.")
        self._by_page[page].asked_at = time.monotonic()
        return self._by_page[page]

    async def close(self) -> None:
        for watched in filter(None, [self._playing, *self._by_page.values()]):
            watched.cancel(grace=0)
        await self._spare.close()

    async def _see_through(self, watched: Watched) -> None:
        while watched.status == "running":
            async with self._turn:
                figures = watched.estimate.figures
                most_seconds = MOST_SECONDS_BESIDE_A_JOB if self._kept.are_busy else MOST_SECONDS
                if watched.status != "running":
                    return
                if figures.sessions >= watched.sessions or figures.seconds >= most_seconds:
                    watched.status = "done"
                elif watched.is_unwatched:
                    watched.cancel()
                else:
                    await self._play_more(watched)

    async def _play_more(self, watched: Watched) -> None:
        self._playing, figures, most = watched, watched.estimate.figures, watched.sessions
        workers = self._spare if self._kept.are_busy else self._kept
        if figures.pace:
            step = max(int(_STEP_SECONDS / figures.pace), workers.count)
            most = min(most, figures.sessions + step)
        try:
            await workers.run(partial(watched.estimate.play_more, most=most), watched.is_given_up)
        except StoppedError:
            watched.cancel()
        except Exception as error:
            watched.status, watched.error = "failed", told(error)
        finally:
            self._playing = None
