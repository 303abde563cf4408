"""Everything that can be asked of a store. Any number of threads and processes may share one."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from attrs import evolve
from filelock import FileLock

from events.log import Log, Outcome
from events.store import compaction
from events.store.cache import Cache
from events.store.catalog import LATEST, RUN_ID, SEGMENTS, Catalog, Span
from events.store.connection import WAIT_SECONDS
from events.store.copying import copies
from events.store.disk import Disk, explained
from events.store.readers_lock import as_reader
from events.store.records import (
    REPAIR_ADVICE,
    Entry,
    NotStoredError,
    Run,
    SegmentDamage,
    StoredSession,
    StoreError,
    Summary,
    session_id,
)
from events.store.run_files import RunFiles
from events.store.saved import Saved
from events.store.segment import Segment, build_segment
from events.store.segment_files import SegmentFiles, by_segment
from events.store.segment_reader import read_sessions, read_summaries
from events.store.snapshot import Snapshot, take_snapshot
from events.store.transactions import reading, writing
from events.store.unlisted import UnlistedSegments, unlisted_sessions
from events.store.upkeep import Upkeep

JOURNALS = "journals"


class Store:
    """Holds nothing open, and its folder is made by the first write. "latest" names a run too."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        disk: Disk | None = None,
        wait_seconds: float = WAIT_SECONDS,
    ) -> None:
        """`wait_seconds` is how long to wait for another process's lock on the catalog."""
        self.path = Path(path).expanduser().resolve()
        self.disk = disk or Disk()
        self.cache = Cache(self.path, self.disk)
        self.saved = Saved(self.path, self.disk)
        self.segment_files = SegmentFiles(self.path, self.disk)
        self.run_files = RunFiles(self.path, self.disk)
        self._upkeep = Upkeep(self.segment_files, self.run_files, self.cache, wait_seconds)
        self._wait_seconds = wait_seconds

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
            run_id = catalog.issue_id(self.run_files.knows)
            run = Run.new(run_id, source, scenario_name, seed, planned)
            return self._put(catalog, run, details)

    def publish(self, segment: Segment) -> None:
        """Add those of a segment's sessions that are not stored yet, all at once."""
        with self._writing() as catalog:
            catalog.run(segment.run)
            new = {summary.index for summary in segment.summaries}
            overlap = "run = ? AND first <= ? AND last >= ?"
            for span in catalog.spans(overlap, segment.run, max(new), min(new)):
                new.difference_update(span.indices)
            if len(new) == len(segment.summaries):
                self.segment_files.add_segment(catalog, segment)
            elif new:
                self.segment_files.add_segment(catalog, compaction.narrowed(segment, new))

    def finish_run(self, run_id: str, details: dict[str, Any] | None = None) -> Run:
        """Mark a run as finished. `details` are added to those it has."""
        with self._writing() as catalog:
            run = self._put(catalog, evolve(catalog.run(run_id), finished=True), details)
        self._upkeep.tidy()
        return run

    def annotate(self, run_id: str, details: dict[str, Any]) -> Run:
        """Add to a run's details, whether or not it is finished."""
        self.run(run_id)  # A mistyped id must not make a store.
        with self._writing() as catalog:
            return self._put(catalog, catalog.run(run_id), details)

    def reserve_id(self) -> str:
        """A run id that nothing else will be given, to pass to `add_session` later."""
        with self._writing() as catalog:
            return catalog.issue_id(self.run_files.knows)

    def reserve_id_again(self, first: Log, details: dict[str, Any]) -> str:
        """That of an attempt at the same run which a crash cut short, or else a new one.

        Under a new id, `repair` would bring the attempt back beside it.
        """
        with self._writing() as catalog:
            leftovers = UnlistedSegments(self.segment_files, catalog)
            for run_id in leftovers.runs_that_open_with(first.receipt):
                # With other details, it may be a run that an old copy of the catalog lacks.
                kept = self.run_files.read(run_id)
                if not kept or kept.run.details == msgspec.json.decode(
                    msgspec.json.encode(details)
                ):
                    return run_id
            return catalog.issue_id(self.run_files.knows)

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
            is_new = not catalog.has(run_id)
            if is_new:
                run = Run.new(run_id, source, scenario_name, None, 1)
                self._put(catalog, evolve(run, finished=True), details)
                self.segment_files.add_segment(catalog, segment)
        if not is_new and [summary.receipt for summary in self.summaries(run_id)] != [log.receipt]:
            raise StoreError(f"The run {run_id} in {self.path} already holds something else.")
        self._upkeep.tidy()
        return session_id(run_id, 0)

    def extend_run(
        self,
        run_id: str,
        source: str,
        scenario_name: str,
        segments: Sequence[Segment],
        details: dict[str, Any],
    ) -> Run:
        """Add later sessions to a finished run, or make it of them: all of them, or none."""
        last = max(summary.index for segment in segments for summary in segment.summaries)
        with self._writing() as catalog:
            run = Run.new(run_id, source, scenario_name, None, last + 1)
            if catalog.has(run_id):
                run = evolve(catalog.run(run_id), scenario=run.scenario, planned=run.planned)
            for segment in segments:
                self.segment_files.add_segment(catalog, segment)
            run = self._put(catalog, evolve(run, finished=True), details)
        self._upkeep.tidy()
        return run

    @contextmanager
    def importing(self) -> Iterator[None]:
        """One import at a time, so that two copies of a log cannot both be taken for new."""
        with self._writing():
            pass  # Makes the store, if there is none.
        with ExitStack() as held:
            with explained("write to the store", self.path):
                held.enter_context(FileLock(self.path / "import.lock"))
            yield

    def delete(self, run_id: str) -> Run:
        """Remove a run and its sessions. Their files go as soon as nobody is reading the store."""
        with self._reading() as catalog:
            run = catalog.run(run_id)
            spent = catalog.segments_of_only(run.id)
        self._upkeep.delete(run.id, spent)
        return run

    def compact(self) -> int:
        """Merge small segments and remove leftover files. Returns how many fewer segments."""
        return self._upkeep.compact() if (self.path / SEGMENTS).exists() else 0

    def unlisted_notice(self) -> str | None:
        """What to tell users if the files hold sessions that the catalog does not list."""
        unlisted = [
            run for run, _ in unlisted_sessions(self.segment_files) if not self.is_live(run)
        ]
        if not unlisted:
            return None
        sessions = f"{len(unlisted):,} sessions" if unlisted[1:] else "a session"
        return (
            f"The store {self.path} holds {sessions} that its catalog does not list. "
            f"{REPAIR_ADVICE}."
        )

    def files_of(self, run_id: str) -> list[Path]:
        with self._reading() as catalog:
            segments = by_segment(catalog.spans("run = ?", catalog.run(run_id).id))
        return [
            path for segment in segments for path in self.segment_files.files(segment.name).values()
        ]

    def is_live(self, run_id: str) -> bool:
        return (self.path / JOURNALS / f"{run_id}.jsonl").exists()

    def runs(self) -> list[Run]:
        """Oldest first."""
        with self._reading() as catalog:
            return catalog.runs()

    def run(self, run_id: str) -> Run:
        with self._reading() as catalog:
            return catalog.run(run_id)

    def summaries(self, run_id: str) -> Iterator[Summary]:
        """In index order."""
        with as_reader(self.path):
            with self._reading() as catalog:
                spans = catalog.spans("run = ?", catalog.run(run_id).id)
            for span in spans:
                yield from read_summaries(self.segment_files, span)

    def copies(self, run_id: str, wanted: Sequence[range], *, into: str) -> Iterator[Segment]:
        """Those of the `wanted` indices that a run still has sound, to publish as another's."""
        with as_reader(self.path):
            with self._reading() as catalog:
                spans = catalog.spans("run = ?", run_id)
            yield from copies(self.segment_files, spans, wanted, into)

    def load(self, name: str) -> StoredSession:
        """A session by its id, by the id of a run that has no other, or "latest" for the newest."""
        with as_reader(self.path):
            with self._reading() as catalog:
                run, span = _locate(catalog, name)
            [session] = read_sessions(self.segment_files, [span], {run.id: run})
            return session

    def sessions(
        self, run_id: str | None = None, *, on_damage: Callable[[SegmentDamage], None] | None = None
    ) -> Iterator[StoredSession]:
        """Those of a run or of the whole store, oldest run first and in index order.

        A damaged segment raises an error, unless `on_damage` is there to be told of it.
        """
        with as_reader(self.path):
            with self._reading() as catalog:
                runs = catalog.runs() if run_id is None else [catalog.run(run_id)]
                spans = catalog.spans() if run_id is None else catalog.spans("run = ?", runs[0].id)
            by_id = {run.id: run for run in runs}
            for _, neighbours in groupby(spans, lambda span: span.segment):
                group = list(neighbours)
                if on_damage and (damage := self.segment_files.damage(group)):
                    on_damage(damage)
                else:
                    yield from read_sessions(self.segment_files, group, by_id)

    @contextmanager
    def snapshot(self, run_ids: Iterable[str] | None = None) -> Iterator[Snapshot]:
        """The files of some runs or of all, which stay in place until the block ends."""
        with as_reader(self.path):
            yield take_snapshot(self.segment_files, run_ids)

    def _reading(self) -> AbstractContextManager[Catalog]:
        return reading(self.path, self._wait_seconds)

    def _writing(self) -> AbstractContextManager[Catalog]:
        return writing(self.path, self.disk, self._wait_seconds)

    def _put(self, catalog: Catalog, run: Run, details: dict[str, Any] | None) -> Run:
        catalog.put_run(run, details)
        listed = catalog.run(run.id)
        self.run_files.save(catalog, listed)
        return listed


def _locate(catalog: Catalog, name: str) -> tuple[Run, Span]:
    """A session's run, and a span of that session alone."""
    run_id, dash, number = name.strip().lower().partition("-")
    is_latest = run_id == LATEST and not dash
    run = catalog.latest_with_sessions() if is_latest else catalog.run(run_id)
    if number.isascii() and number.isdigit() and len(number) < 10:
        index = int(number)
        if span := catalog.span_of(run.id, index):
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
