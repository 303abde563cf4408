"""The program in a worker process: jobs on stdin, positions and answers on stdout, as pickles.

The end of stdin calls it off. That is also what it sees when its parent dies, on every system.
"""

import faulthandler
import os
import pickle
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import NoReturn

from actors.closed_pipes import outlast_readers
from actors.workers.batch import MOST_TIME_LIMIT_SECONDS, TICK_SECONDS, Batch, PlayPosition
from actors.workers.batch_runner import BatchRunner
from actors.workers.pool import Job, JobAnswer
from events.errors import TurnwrightError

# How long past the time limit a worker lives when none of its Python threads can run.
_FROZEN_SECONDS = 2


class Worker:
    def __init__(self) -> None:
        self._inbox, self._outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # A bot that prints, or asks for input, must not get in the way of the messages.
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(self._nowhere, 0)
        os.dup2(2, 1)
        outlast_readers()
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._runner: BatchRunner | None = None
        self._limit_seconds: float = MOST_TIME_LIMIT_SECONDS
        self._speaking = threading.RLock()

    def serve(self) -> NoReturn:
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._watch, args=[os.getppid()], daemon=True).start()
        while True:
            job = self._jobs.get()
            if isinstance(job, Batch):
                self._play(job)
            else:
                self._limit_seconds = MOST_TIME_LIMIT_SECONDS
                self._wind_timer()
                self._say(_call(job))

    def _play(self, batch: Batch) -> None:
        self._limit_seconds = batch.time_limit
        self._wind_timer()
        self._runner = runner = BatchRunner(batch, tell=self._say)
        error = runner.play()
        with self._speaking:
            self._runner = None
            self._say(runner.answer(error))

    def _listen(self) -> NoReturn:
        try:
            with suppress(EOFError):
                while True:
                    self._jobs.put(pickle.load(self._inbox))
        finally:
            self._leave()

    def _watch(self, parent: int) -> NoReturn:
        # A process forked from the parent could hold stdin open after its death.
        while os.getppid() == parent:
            time.sleep(TICK_SECONDS)
            self._wind_timer()
            if (runner := self._runner) and (error := runner.tick()):
                self._leave(error)
        os._exit(0)

    def _wind_timer(self) -> None:
        """One long call into C holds up every Python thread. This timer ends it without them."""
        seconds = self._limit_seconds + _FROZEN_SECONDS
        faulthandler.dump_traceback_later(seconds, file=self._nowhere, exit=True)

    def _leave(self, error: BaseException | None = None) -> NoReturn:
        """Hand back the finished sessions, and end. Play halts when it next tries to speak."""
        with self._speaking:
            try:
                if runner := self._runner:
                    self._say(runner.position)  # Ends it at once, if nobody is listening.
                    self._say(runner.answer(error))
            finally:
                os._exit(0)

    def _say(self, message: PlayPosition | JobAnswer) -> None:
        with self._speaking:
            try:
                pickle.dump(message, self._outbox)
                self._outbox.flush()
            except OSError:
                os._exit(0)


def _call(work: Callable[[], object]) -> JobAnswer:
    try:
        return JobAnswer(work())
    except TurnwrightError as error:
        return JobAnswer(error=TurnwrightError(str(error)))  # Not every kind survives pickling.
    except Exception as error:
        error.add_note(traceback.format_exc())
        return JobAnswer(error=error)
