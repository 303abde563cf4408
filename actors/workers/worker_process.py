"""The program in a worker process: orders on stdin, places and reports on stdout, as pickles.

The end of stdin calls it off. That is also what it sees when its parent dies, on every system.
"""

import faulthandler
import os
import pickle
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import NoReturn

from actors.closed_pipes import outlast_readers
from actors.workers.batch_runner import BatchRunner
from actors.workers.messages import (
    TICK_SECONDS,
    TIME_LIMIT_SECONDS,
    Assignment,
    BatchResult,
    PlayPosition,
)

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
        self._orders: SimpleQueue[Assignment] = SimpleQueue()
        self._sitting: BatchRunner | None = None
        self._limit_seconds = TIME_LIMIT_SECONDS
        self._speaking = threading.RLock()

    def serve(self) -> NoReturn:
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._watch, args=[os.getppid()], daemon=True).start()
        while True:
            order = self._orders.get()
            self._limit_seconds = order.time_limit_seconds
            self._wind_timer()
            self._sitting = sitting = BatchRunner(order, tell=self._say)
            error = sitting.play()
            with self._speaking:
                self._sitting = None
                self._say(sitting.report(error))

    def _listen(self) -> NoReturn:
        try:
            with suppress(EOFError):
                while True:
                    self._orders.put(pickle.load(self._inbox))
        finally:
            self._leave()

    def _watch(self, parent: int) -> NoReturn:
        # A process forked from the parent could hold stdin open after its death.
        while os.getppid() == parent:
            time.sleep(TICK_SECONDS)
            self._wind_timer()
            if (sitting := self._sitting) and (error := sitting.tick()):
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
                if sitting := self._sitting:
                    self._say(sitting.place)  # Ends it at once, if nobody is listening.
                    self._say(sitting.report(error))
            finally:
                os._exit(0)

    def _say(self, message: PlayPosition | BatchResult) -> None:
        with self._speaking:
            try:
                pickle.dump(message, self._outbox)
                self._outbox.flush()
            except OSError:
                os._exit(0)
