"""Each open builder has one estimate. They take turns, a step at a time, on shared workers."""

import time
from contextlib import ExitStack
from typing import Literal

import trio
from attrs import Factory, define

from actors.workers import StoppedError, Workers
from actors.workers.dispatch import cores
from turnwright.operations.estimate import Estimate
from turnwright.web.plumbing.errors import HttpError, told

MOST_SESSIONS = 400
MOST_SECONDS = 60
MOST_KEPT = 8
MOST_WORKERS = 4
# A page that has not asked for so long has been closed.
_UNWATCHED_SECONDS = 10
# Stopping a worker costs the next estimate its start, so one that is nearly done may finish.
_GRACE_SECONDS = 1.0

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

    def cancel(self, grace: float = _GRACE_SECONDS) -> None:
        self.give_up_at = min(self.give_up_at, time.monotonic() + grace)
        if self.status == "running":
            self.status = "cancelled"


class Estimates:
    """Its methods are called in the service's loop."""

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._turn = trio.StrictFIFOLock()
        self._by_page: dict[str, Watched] = {}
        self._playing: Watched | None = None
        self._resources = ExitStack()
        count = min(max(cores() - 1, 1), MOST_WORKERS)
        workers = Workers(count, isolated=True, stop=self._is_given_up)
        self._workers = self._resources.enter_context(workers)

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
        with trio.CancelScope(shield=True):
            async with self._turn:
                self._resources.close()

    def _is_given_up(self) -> bool:
        """The one method that the playing thread calls. A slow step would hold up every page."""
        playing = self._playing
        return bool(playing and (playing.is_unwatched or time.monotonic() >= playing.give_up_at))

    async def _see_through(self, watched: Watched) -> None:
        while watched.status == "running":
            async with self._turn:
                figures = watched.estimate.figures
                if watched.status != "running":
                    return
                if figures.sessions >= watched.sessions or figures.seconds >= MOST_SECONDS:
                    watched.status = "done"
                elif watched.is_unwatched:
                    watched.cancel()
                else:
                    await self._play_more(watched)

    async def _play_more(self, watched: Watched) -> None:
        self._playing, play = watched, watched.estimate.play_more
        try:
            await trio.to_thread.run_sync(play, self._workers, watched.sessions)
        except StoppedError:
            watched.cancel()
        except Exception as error:
            watched.status, watched.error = "failed", told(error)
        finally:
            self._playing = None
