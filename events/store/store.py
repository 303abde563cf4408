"""Everything that can be asked of a store. Any number of threads and processes may share one."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from events.log import Log, Outcome
from events.store import compaction
from events.store.cache import Cache
from events.store.catalog import LATEST, RUN_ID, SEGMENTS, Catalog, Span, reading, writing
from events.store.disk import Disk
from events.store.reader import read_sessions, read_summaries
from events.store.records import (
    Damage,
    DamageError,
    Entry,
    NotStoredError,
    Run,
    StoredSession,
    StoreError,
    Summary,
    session_id,
)
from events.store.segment import Segment, build_segment
from events.store.shelf import Shelf, by_segment
from events.store.snapshot import Snapshot, take_snapshot


class Store:
    """Holds nothing open, and its folder is made by the first write. "latest" names a run too."""

    def __init__(self, path: str | os.PathLike[str], *, disk: Disk | None = None) -> None:
        self.path = Path(path).expanduser().resolve()
        self.disk = disk or Disk()
        self.cache = Cache(self.path, self.disk)
        self._shelf = Shelf(self.path, self.disk)

    def create_run(
        self,
        source: str,
        scenario_name: str,
        *,
        seed: str | None = None,
        planned: int = 1,
        details: dict[str, Any] | None = None,
    ) -> Run:
        with self._writing() as catalog:
            run_id = catalog.issue_id()
            catalog.add_run(run_id, source, scenario_name, seed, planned)
            return catalog.update_run(run_id, details, finished=False)

    def publish(self, segment: Segment) -> None:
        """Add those of a segment's sessions that are not stored yet, all at once."""
        with self._writing() as catalog:
            catalog.run(segment.run)
            new = {summary.index for summary in segment.summaries}
            overlap = "run = ? AND first <= ? AND last >= ?"
            for span in catalog.spans(overlap, segment.run, segment.last, segment.first):
                new.difference_update(span.indices)
            if len(new) == len(segment.summaries):
                self._add(catalog, segment)
            elif new:
                self._add(catalog, compaction.narrowed(segment, new))

    def finish_run(self, run_id: str, details: dict[str, Any] | None = None) -> Run:
        """Mark a run as finished. `details` are added to those it has."""
        with self._writing() as catalog:
            run = catalog.update_run(catalog.run(run_id).id, details, finished=True)
        self._tidy()
        return run

    def reserve_id(self) -> str:
        """A run id that nothing else will be given, to pass to `add_session` later."""
        with self._writing() as catalog:
            return catalog.issue_id()

    def add_session(
        self,
        source: str,
        scenario_name: str,
        log: Log,
        outcome: Outcome,
        *,
        parent: str | None = None,
        parent_seq: int | None = None,
        details: dict[str, Any] | None = None,
        run_id: str | None = None,
    ) -> str:
        """Store a finished run of one session. With a `run_id`, doing so again changes nothing."""
        run_id = run_id or self.reserve_id()
        if not RUN_ID.fullmatch(run_id) or run_id == LATEST:
            raise ValueError(f"{run_id!r} cannot be the id of a run")
        segment = build_segment(run_id, [Entry(0, log, outcome, parent, parent_seq)])
        with self._writing() as catalog:
            is_new = not catalog.runs("id = ?", run_id)
            if is_new:
                catalog.add_run(run_id, source, scenario_name, None, 1)
                catalog.update_run(run_id, details, finished=True)
                self._add(catalog, segment)
        if not is_new and [summary.receipt for summary in self.summaries(run_id)] != [log.receipt]:
            raise StoreError(f"The run {run_id} in {self.path} already holds something else.")
        self._tidy()
        return session_id(run_id, 0)

    def delete(self, run_id: str) -> Run:
        """Remove a run and its sessions. Their files go as soon as nobody is reading the store."""
        self.run(run_id)  # A mistyped folder is not made into a store.
        with self._writing() as catalog:
            run = catalog.run(run_id)
            segments = by_segment(catalog.spans("run = ?", run.id))
            catalog.drop_run(run.id)
            self.cache.sweep(catalog)
            for segment in segments:
                others = catalog.spans("segment = ?", segment.name)
                if others and not self._shelf.damage(others):
                    compaction.replace(self._shelf, catalog, [segment], others)
        self._tidy()
        return run

    def compact(self) -> int:
        """Merge small segments and remove leftover files. Returns how many fewer segments."""
        if not (self.path / SEGMENTS).exists():
            return 0
        fewer = self._merge(compaction.FULL_EVENTS)
        with self._writing() as catalog:
            self._shelf.sweep(catalog)
        return fewer

    def runs(self) -> list[Run]:
        """Oldest first."""
        with reading(self.path) as catalog:
            return catalog.runs()

    def run(self, run_id: str) -> Run:
        with reading(self.path) as catalog:
            return catalog.run(run_id)

    def stored_indices(self, run_id: str) -> set[int]:
        with reading(self.path) as catalog:
            spans = catalog.spans("run = ?", catalog.run(run_id).id)
        return {index for span in spans for index in span.indices}

    def summaries(self, run_id: str) -> Iterator[Summary]:
        """In index order."""
        with self._shelf.held():
            with reading(self.path) as catalog:
                spans = catalog.spans("run = ?", catalog.run(run_id).id)
            for span in spans:
                self._require_sound([span])
                yield from read_summaries(self._shelf, span)

    def load(self, name: str) -> StoredSession:
        """A session by its id, by the id of a run that has no other, or "latest" for the newest."""
        with self._shelf.held():
            with reading(self.path) as catalog:
                run, span = _locate(catalog, name)
            self._require_sound([span])
            [session] = read_sessions(self._shelf, [span], {run.id: run})
            return session

    def sessions(
        self, run_id: str | None = None, *, on_damage: Callable[[Damage], None] | None = None
    ) -> Iterator[StoredSession]:
        """Those of a run or of the whole store, oldest run first and in index order.

        A damaged segment raises an error, unless `on_damage` is there to be told of it.
        """
        with self._shelf.held():
            with reading(self.path) as catalog:
                runs = catalog.runs() if run_id is None else [catalog.run(run_id)]
                spans = catalog.spans() if run_id is None else catalog.spans("run = ?", runs[0].id)
            by_id = {run.id: run for run in runs}
            for _, neighbours in groupby(spans, lambda span: span.segment):
                group = list(neighbours)
                if on_damage and (damage := self._shelf.damage(group)):
                    on_damage(damage)
                else:
                    self._require_sound(group)
                    yield from read_sessions(self._shelf, group, by_id)

    @contextmanager
    def snapshot(self, run_ids: Iterable[str] | None = None) -> Iterator[Snapshot]:
        """The files of some runs or of all, which stay in place until the block ends."""
        with self._shelf.held():
            yield take_snapshot(self._shelf, run_ids)

    def _writing(self) -> AbstractContextManager[Catalog]:
        return writing(self.path, self.disk)

    def _add(self, catalog: Catalog, segment: Segment) -> None:
        sessions = [(segment.run, summary.index) for summary in segment.summaries]
        events = sum(summary.events for summary in segment.summaries)
        self._shelf.add(catalog, segment.files, sessions, events)

    def _require_sound(self, spans: Sequence[Span]) -> None:
        if damage := self._shelf.damage(spans):
            raise DamageError(damage.message)

    def _merge(self, below_events: int) -> int:
        """One group to a transaction, so that other writers never wait for long."""
        total = 0
        while True:
            with self._writing() as catalog:
                fewer = compaction.merge_some(self._shelf, catalog, below_events)
            if not fewer:
                return total
            total += fewer

    def _tidy(self) -> None:
        """Upkeep after a change that has succeeded. If it fails, the next change tries again."""
        with suppress(StoreError):
            with self._writing() as catalog:
                self._shelf.sweep(catalog)
                is_due = compaction.is_due(catalog)
            if is_due and self._merge(compaction.TINY_EVENTS):
                with self._writing() as catalog:
                    self._shelf.sweep(catalog)


def _locate(catalog: Catalog, name: str) -> tuple[Run, Span]:
    """A session's run, and a span of that session alone."""
    run_id, dash, number = name.strip().lower().partition("-")
    is_latest = run_id == LATEST and not dash
    run = catalog.latest_with_sessions() if is_latest else catalog.run(run_id)
    if number.isascii() and number.isdigit() and len(number) < 10:
        index = int(number)
        for span in catalog.spans("run = ? AND ? BETWEEN first AND last", run.id, index):
            return run, span._replace(first=index, last=index)
    spans = catalog.spans("run = ?", run.id)
    if not spans:
        raise NotStoredError(f"The run {run.id} has no stored sessions.")
    if is_latest or (not dash and run.stored == 1):
        return run, spans[-1]._replace(first=spans[-1].last)
    first, last = session_id(run.id, spans[0].first), session_id(run.id, spans[-1].last)
    held = f"only {first}" if first == last else f"{run.stored:,} sessions, {first} to {last}"
    problem = f"There is no session {name[:80]!r}" if dash else "Name one session"
    raise NotStoredError(f"{problem}: the run {run.id} has {held}.")
