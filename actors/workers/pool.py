"""Starts worker processes, and talks to them.

Neither multiprocessing nor loky will do: their workers import from the current folder, the death
of one breaks the whole pool, and they outlive a parent that is killed.
"""

import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from actors.workers.messages import Assignment, BatchResult, PlayPosition, SessionError, WorkerDeath
from events.fingerprint import ROOT

_PROGRAM = """import sys; sys.path[:] = sys.argv[1:]
from actors.workers.worker_process import Worker; Worker().serve()"""


class WorkerPool:
    """Has a process for each thread that is calling `play`, and keeps them for the next calls."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._busy: list[_Process] = []
        self._closed = False

    def play(self, order: Assignment) -> BatchResult:
        with self._lock:
            if self._closed:
                return BatchResult()
            try:
                process = self._take()
            except OSError as error:
                return BatchResult(error=SessionError(f"A worker cannot be started: {error}"))
            self._busy.append(process)
        report = process.play(order)
        with self._lock:
            self._busy.remove(process)
            if report.error or report.loss or process.called_off or self._closed:
                process.dispose()
            else:
                self._idle.append(process)
        return report

    def _take(self) -> "_Process":
        while self._idle:
            if (process := self._idle.pop()).is_alive():
                return process
            process.dispose()
        return _Process()

    def call_off(self) -> None:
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


class _Process:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _PROGRAM, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # In a group of its own, it does not hear Ctrl-C. The parent decides what that means.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.called_off = False

    def play(self, order: Assignment) -> BatchResult:
        place, heard = PlayPosition(order.batch.indices.start), time.monotonic()
        # ValueError is what a pipe raises once `call_off` has closed it.
        with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
            pickle.dump(order, self._orders)
            self._orders.flush()
            while isinstance(message := pickle.load(self._answers), PlayPosition):
                place, heard = message, time.monotonic()
            return cast(BatchResult, message)
        if self.called_off:
            return BatchResult()
        timed_out = time.monotonic() - heard > order.time_limit_seconds
        return BatchResult(loss=WorkerDeath(place, self._cause_of_death(), timed_out))

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call_off(self) -> None:
        self.called_off = True
        with suppress(OSError):
            self._orders.close()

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
