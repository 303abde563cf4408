"""The folder of what has been worked out from runs. Any file in it may be lost at no harm."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from attrs import frozen
from filelock import FileLock

from events.store.disk import Disk
from events.store.records import StoreError
from events.store.transactions import writing

CACHE = "cache"
# Whoever writes here is waiting for an answer, and outwaits a playtest's writes, but no more.
_WAIT_SECONDS = 2


@frozen
class Cache:
    """It never raises. Whoever reads a file must judge whether it is sound and up to date."""

    folder: Path
    disk: Disk

    def path(self, run_id: str, name: str) -> Path:
        return self.folder / CACHE / f"{run_id}.{name}"

    def read(self, run_id: str, name: str) -> bytes:
        """Empty if there is nothing to read."""
        try:
            return self.path(run_id, name).read_bytes()
        except OSError:
            return b""

    def write(self, run_id: str, name: str, data: bytes) -> None:
        """Whole or not at all. On a read-only or full disk, or a busy store, not at all."""
        # The catalog's lock keeps out other writers, and anyone who would delete the run.
        with suppress(StoreError), writing(self.folder, self.disk, _WAIT_SECONDS) as catalog:
            if catalog.has(run_id):
                self.disk.make_folder(self.folder / CACHE)
                self.disk.put(self.path(run_id, name), data)

    @contextmanager
    def working_on(self, run_id: str, name: str) -> Iterator[None]:
        """One thread or process at a time, so that the next can read what this one writes."""
        with ExitStack() as held:
            # Where the lock cannot be made, neither can the file.
            with suppress(OSError, NotImplementedError):
                (self.folder / CACHE).mkdir(exist_ok=True)
                held.enter_context(FileLock(self.path(run_id, f"{name}.lock")))
            yield

    def forget(self, run_id: str) -> None:
        """Remove the files of a deleted run. The caller holds the catalog."""
        with suppress(OSError):
            for path in sorted((self.folder / CACHE).glob(f"{run_id}.*")):
                self.disk.remove(path)
