"""The pool of worker processes, for batches of sessions and for any other slow call.

Neither multiprocessing nor loky will do: their workers import from the current folder, the death
of one breaks the whole pool, and they outlive a parent that is killed.
"""

import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from attrs import frozen

from actors.workers.batch import Batch, PlayPosition, SessionError
from engine.user_code import UserCode
from events.fingerprint import ROOT

Result = TypeVar("Result")
Job = Batch | Callable[[], object]

_PROGRAM = """import sys; sys.path[:] = sys.argv[1:]
from actors.workers.worker_process import Worker; Worker().serve()"""


@frozen
class WorkerDeath:
    """`position` is the last that the worker told of, `silent_seconds` before it died."""

    cause: str
    position: PlayPosition | None = None
    silent_seconds: float = 0


@frozen
class JobAnswer:
    """To a batch, the `value` is a segment of its first sessions, and an `error` is in the next.

    It is empty for a job that was called off.
    """

    value: Any = None
    error: BaseException | None = None
    death: WorkerDeath | None = None


class WorkerPool:
    """Has a process for each thread that is calling `run`, and keeps them for the next calls.

    None starts until there is work, and `close` ends them even in the midst of it.
    """

    def __init__(self, count: int = 1) -> None:
        # For callers who have no threads of their own to wait in.
        self.threads = ThreadPoolExecutor(count, "turnwright-worker")
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._busy: list[_Process] = []
        self._closed = False

    def submit(self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Call a function, with no time limit. It raises BrokenExecutor if its worker dies."""
        return self.threads.submit(self._call, partial(work, *arguments))

    def _call(self, job: Job) -> Any:
        answer = self.run(job)
        if answer.death:
            raise BrokenExecutor(f"A worker died: {answer.death.cause}.")
        if answer.error:
            raise answer.error
        return answer.value

    def run(self, job: Job) -> JobAnswer:
        with self._lock:
            if self._closed:
                return JobAnswer()
            try:
                process = self._take(job.rules_file if isinstance(job, Batch) else None)
            except OSError as error:
                return JobAnswer(error=SessionError(f"A worker cannot be started: {error}"))
            self._busy.append(process)
        answer = process.run(job)
        with self._lock:
            self._busy.remove(process)
            if answer.error or answer.death or process.called_off:
                process.dispose()
            else:
                self._idle.append(process)
        return answer

    def _take(self, rules_file: UserCode | None) -> "_Process":
        """A ruleset's code cannot be unloaded, so another file, or an edit, needs a new process."""
        while self._idle:
            if (process := self._idle.pop()).is_alive() and process.rules_file == rules_file:
                return process
            process.dispose()
        return _Process(rules_file)

    def call_off(self) -> None:
        """Have the batches in play end now, with the sessions that they have finished."""
        with self._lock:
            for process in self._busy:
                process.call_off()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().dispose()
        self.threads.shutdown(cancel_futures=True)


class _Process:
    def __init__(self, rules_file: UserCode | None) -> None:
        self.rules_file = rules_file
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _PROGRAM, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # In a group of its own, it does not hear Ctrl-C. The parent decides what that means.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.called_off = False

    def run(self, job: Job) -> JobAnswer:
        position, heard = None, time.monotonic()
        # ValueError is what a pipe raises once `call_off` has closed it.
        with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            while isinstance(message := pickle.load(self._answers), PlayPosition):
                position, heard = message, time.monotonic()
            return cast(JobAnswer, message)
        if self.called_off:
            return JobAnswer()
        silent_seconds = time.monotonic() - heard
        return JobAnswer(death=WorkerDeath(self._cause_of_death(), position, silent_seconds))

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call_off(self) -> None:
        self.called_off = True
        with suppress(OSError):
            self._jobs.close()

    def kill(self) -> None:
        self.called_off = True
        self._process.kill()

    def dispose(self) -> None:
        self.kill()
        self.call_off()
        self._answers.close()
        self._process.wait()

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "it broke off"
        if status < 0:
            return f"signal {-status}, {signal.strsignal(-status)}"
        return f"exit status {status}"


def _import_path() -> list[str]:
    """This process's, less the user's folders: they may hold an `engine.py` or an `events`."""
    theirs, main = {Path.cwd().resolve()}, vars(sys.modules["__main__"])
    # A module that is run with -m has a spec, and may well lie in a library's folder.
    if main.get("__file__") and not main.get("__spec__"):
        theirs.add(Path(main["__file__"]).resolve().parent)
    theirs.discard(ROOT)
    folders = [folder for entry in sys.path if (folder := Path(entry).resolve()) not in theirs]
    return [str(folder) for folder in (folders if ROOT in folders else [ROOT, *folders])]
