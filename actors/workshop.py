"""Worker processes that call slow functions, since Trio cannot interrupt a busy loop."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from events.errors import TurnwrightError

Result = TypeVar("Result")

_SAFE_PATH = "PYTHONSAFEPATH"


class Workshop:
    """No process is started until there is work, and `close` ends them even in the midst of it."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Any, ...] = ()
        self._processes: set[BaseProcess] = set()

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """If a worker dies, what is under way raises BrokenExecutor, and later work gets others."""
        with _without_working_folder():
            if self._pool is None:
                context = multiprocessing.get_context("spawn")
                self._lifeline = context.Pipe(duplex=False)
                self._pool = ProcessPoolExecutor(self._workers, context, _hold, self._lifeline[:1])
            try:
                with self._starting_workers():
                    return self._pool.submit(_with_plain_errors, work, *arguments)
            except BrokenExecutor:
                self.close()
                return self.submit(work, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
        # One that is still starting does not yet watch its lifeline, and would fail aloud.
        while self._processes:
            self._processes.pop().kill()
        for end in self._lifeline:
            end.close()

    @contextmanager
    def _starting_workers(self) -> Iterator[None]:
        with _ctrl_c_put_off():
            before = multiprocessing.active_children()
            try:
                yield
            finally:
                self._processes.update({*multiprocessing.active_children()} - {*before})


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """A process that starts in the block cannot hear Ctrl-C, and this one hears it afterwards."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            heard: list[int] = []
            stack.callback(lambda: signal.raise_signal(heard[0]) if heard else None)
            handler = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
            stack.callback(signal.signal, signal.SIGINT, handler)
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def _without_working_folder() -> Iterator[None]:
    """As it starts, a worker would take a user's signal.py or random.py for Python's own."""
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_SAFE_PATH, None)
        else:
            os.environ[_SAFE_PATH] = before


def _hold(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends as soon as that stops or is killed."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _with_plain_errors(work: Callable[..., Result], *arguments: Any) -> Result:
    """Not every kind of error survives pickling."""
    try:
        return work(*arguments)
    except TurnwrightError as error:
        raise TurnwrightError(str(error)) from None
