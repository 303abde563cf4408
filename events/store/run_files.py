"""What the catalog says of each run, kept again in a file of its own so that `repair` can tell.

A deleted run leaves an empty marker. Whoever changes these files holds the catalog.
"""

from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from events.store.catalog import RUN_ID, Catalog
from events.store.checked_json import encode_checked, read_checked
from events.store.disk import Disk
from events.store.records import UNKNOWN, Run

RUNS = "runs"
_KEPT, _DELETED = ".json", ".deleted"


class RunFile(NamedTuple):
    """`number` orders runs that were made in the same millisecond."""

    run: Run
    number: int


@frozen
class RunFiles:
    folder: Path
    disk: Disk

    def knows(self, run_id: str) -> bool:
        return any(self._path(run_id, suffix).exists() for suffix in (_KEPT, _DELETED))

    def ids(self) -> set[str]:
        return self._ids(_KEPT)

    def is_deleted(self, run_id: str) -> bool:
        return self._path(run_id, _DELETED).exists()

    def read(self, run_id: str) -> RunFile | None:
        """None if the file is missing or damaged."""
        record = read_checked(self._path(run_id, _KEPT), list[Any])
        return RunFile(Run.from_row(record[1:]), record[0]) if record else None

    def save(self, catalog: Catalog, run: Run) -> None:
        """Keep a run as the catalog is about to publish it."""
        if not self._path(run.id, _KEPT).exists():
            catalog.unpublished.append(self._path(run.id, _KEPT))
        is_first = not (self.folder / RUNS).is_dir()
        self.write(RunFile(run, catalog.number_of(run.id)))
        self.unmark(run.id)
        if is_first:
            self.complete(catalog)

    def complete(self, catalog: Catalog) -> None:
        """Give a file to each listed run that has none, such as those that version 1.0 stored."""
        for run_id in sorted(catalog.ids() - self._ids(_KEPT) - self._ids(_DELETED)):
            self.write(RunFile(catalog.run(run_id), catalog.number_of(run_id)))

    def write(self, kept: RunFile) -> None:
        if UNKNOWN in kept.run.details:
            return  # The little that is known must not outrank a catalog that turns up later.
        data = encode_checked([kept.number, *kept.run.as_row()])
        self.disk.make_folder(self.folder / RUNS)
        self.disk.put(self._path(kept.run.id, _KEPT), data)
        self.disk.sync(self.folder / RUNS)

    def mark_deleted(self, run_id: str) -> None:
        self.disk.make_folder(self.folder / RUNS)
        self.disk.write(self._path(run_id, _DELETED), b"")
        self.disk.remove(self._path(run_id, _KEPT))
        self.disk.sync(self.folder / RUNS)

    def unmark(self, run_id: str) -> None:
        if self.is_deleted(run_id):
            self.disk.remove(self._path(run_id, _DELETED))
            self.disk.sync(self.folder / RUNS)

    def _path(self, run_id: str, suffix: str) -> Path:
        return self.folder / RUNS / f"{run_id}{suffix}"

    def _ids(self, suffix: str) -> set[str]:
        stems = (path.stem for path in (self.folder / RUNS).glob(f"*{suffix}"))
        return set(filter(RUN_ID.fullmatch, stems))
