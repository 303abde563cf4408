"""Playing on Dask distributed. Batches go out and Parquet comes back, so no disk is shared.

Each Dask thread drives a worker process of ours, as a local thread does. So threads play in
parallel, the time limit holds, and a bot that crashes takes no Dask worker with it.
"""

import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, cast

from attrs import evolve

from actors.workers.batch import Batch
from actors.workers.code_version import code_version
from actors.workers.pool import JobAnswer, WorkerDeath, WorkerPool
from engine.registry import file_of
from events.errors import TurnwrightError

CONNECT_SECONDS = 10
# How long a cluster may be without workers, as when they are starting or being replaced.
EMPTY_SECONDS = 60
_RECOUNT_SECONDS = 1

# Used on Dask's workers, and shared by their threads.
POOL = WorkerPool()


class ClusterError(TurnwrightError):
    """The cluster cannot be reached, or cannot play."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise ClusterError(
                "--cluster needs Dask. Install it with: pip install 'turnwright[cluster]'"
            ) from None
        if not address.strip():
            # Given no address, Dask would start a cluster of its own.
            raise ClusterError("--cluster needs a scheduler's address, such as tcp://HOST:8786.")
        self._address = address
        self._task = _portable_task()
        self._threads, self._counted_at, self._staffed_at = 0, float("-inf"), time.monotonic()
        with self._talking(), warnings.catch_warnings():
            # Libraries may differ. The code that decides results is compared below.
            warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
            self._client: Any = cast(Any, distributed).Client(
                address.strip(), timeout=CONNECT_SECONDS, set_as_default=False
            )
        # Were tasks pure, Dask would answer a second try with the first one's result.
        self._executor = self._client.get_executor(pure=False)
        try:
            with self._talking():
                found = self._client.run(self._task, code_version(), on_error="ignore")
            for worker, version in found.items():
                if version != code_version():
                    raise self._refusal(f"The worker {worker}", version)
        except BaseException:
            self.close()
            raise

    def capacity(self) -> int:
        """Asked again and again, since workers come and go."""
        now = time.monotonic()
        if now > self._counted_at + _RECOUNT_SECONDS:
            with self._talking():
                self._threads, self._counted_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._staffed_at = now
        elif now > self._staffed_at + EMPTY_SECONDS:
            raise ClusterError(
                f"The cluster at {self._address} has had no workers for {EMPTY_SECONDS} seconds. "
                f"Start one with: dask worker {self._address}"
            )
        # With none, one batch waits at the scheduler for the first to come.
        return self._threads or 1

    def submit(self, batch: Batch) -> Future[JobAnswer]:
        batch = evolve(batch, rules_file=file_of(batch.scenario["rules"]))
        with self._talking():
            task = self._executor.submit(self._task, code_version(), pickle.dumps(batch))
        answer: Future[JobAnswer] = Future()
        task.add_done_callback(lambda task: answer.set_result(self._answer_of(task)))
        return answer

    def call_off(self) -> None:
        """Dask cannot interrupt a task: each ends within seconds, and its result is dropped."""

    def close(self) -> None:
        # The scheduler forgets the tasks of a client that has gone.
        with suppress(OSError):
            self._client.close()

    def _answer_of(self, task: Future[bytes | str]) -> JobAnswer:
        if task.cancelled() or task.exception():
            # Dask has itself tried other workers before it gives up on a task.
            cause = "its task was cancelled" if task.cancelled() else f"{task.exception()!r:.300}"
            return JobAnswer(death=WorkerDeath(cause))
        if isinstance(result := task.result(), str):
            return JobAnswer(error=self._refusal("A worker that joined", result))
        return cast(JobAnswer, pickle.loads(result))

    def _refusal(self, who: str, version: str) -> ClusterError:
        return ClusterError(
            f"{who} is refused: its version of Turnwright is {version}, and this machine's is "
            f"{code_version()}. Install the same on every worker of {self._address}, "
            "and restart them."
        )

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask raises many kinds, and documents none.
            raise ClusterError(
                f"No Dask scheduler answers at {self._address}: {str(error) or repr(error)}"
            ) from error


def _portable_task() -> Callable[..., bytes | str]:
    """A nested function travels whole, so it runs where Turnwright is different or missing."""

    def turnwright_batch(expected: str, batch: bytes | None = None) -> bytes | str:
        """The pickled answer, or else the worker's version."""
        import pickle

        try:
            from actors.workers.code_version import code_version
        except ImportError:
            return "missing"
        if batch is None or code_version() != expected:
            return code_version()
        from actors.workers.cluster import POOL

        return pickle.dumps(POOL.run(pickle.loads(batch)))

    return turnwright_batch
