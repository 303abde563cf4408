"""All the live tables of one service: opens them, finds them, and takes them up after a crash."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
import trio

from actors.diagnostics import logger
from actors.live import limits
from actors.live.errors import OverLimitError
from actors.live.journal_writer import DiskThreads, JournalWriter
from actors.live.public_segments import PublicSegments
from actors.live.record import TableRecord
from actors.live.seats import Charter
from actors.live.settings import SettingsFile
from actors.live.table import LiveTable
from actors.policies.registry import make_policies
from actors.workers.dispatch import cores
from actors.workers.pool import WorkerPool
from engine.kernel.game import Game
from engine.kernel.replay import rulebook_of
from engine.kernel.rulebook import Rulebook
from events.codec import decode
from events.errors import TurnwrightError
from events.header import decode_header, encode_header
from events.store import Segment, Store
from events.store.journal import Journal, unsealed
from events.store.records import NotStoredError

SEED_BYTES = 32
# How long opening a table waits for the policies that move first.
_OPENING_SECONDS = 2


class Host:
    """Made by `hosting`."""

    def __init__(self, store: Store, nursery: trio.Nursery, pool: WorkerPool) -> None:
        self._store = store
        self._nursery = nursery
        self._pool = pool
        self._threads = DiskThreads()
        self._copies = PublicSegments()
        self._tables: dict[str, LiveTable] = {}
        self._opening = 0
        self._log = logger()

    async def open(self, rules: Rulebook, charter: Charter) -> LiveTable:
        # With no bots given, this refuses a policy that names a file.
        make_policies(rules)
        if len(self._tables) + self._opening >= limits.TABLES:
            raise OverLimitError(f"A service holds {limits.TABLES} live tables. Close one first.")
        self._opening += 1
        try:
            table = await self._threads.store(self._create, rules, charter)
        finally:
            self._opening -= 1
        self._start(table)
        with trio.move_on_after(_OPENING_SECONDS):
            await table.record.changed.wait()
        return table

    def table(self, session: str) -> LiveTable | None:
        """One that is being played, by the id of its session or of its run."""
        name = session.strip().lower()
        return self._tables.get(name) or self._tables.get(f"{name}-0")

    def records(self) -> list[TableRecord]:
        """Of the tables being played, newest first."""
        return [table.record for table in reversed(list(self._tables.values()))]

    async def record(self, session: str) -> TableRecord:
        """Of a table that is being played, or of one that has ended."""
        if table := self.table(session):
            await table.record.settled()
            return table.record
        return await trio.to_thread.run_sync(self._stored_record, session)

    def segments(self) -> list[Segment]:
        """The public part of every live session. Call it from a thread."""
        return self._copies.of(self.records())

    async def resume(self) -> None:
        """A journal that is damaged, or open in another service, is reported and left alone."""
        for run_id in await self._threads.store(unsealed, self._store):
            try:
                self._start(await self._threads.store(self._reopen, run_id))
            except TurnwrightError as error:
                self._log.warning("live table not resumed", run=run_id, cause=str(error))

    def _create(self, rules: Rulebook, charter: Charter) -> LiveTable:
        header_line = encode_header(Game(rules, secrets.token_bytes(SEED_BYTES)).header())
        return self._seated(Journal.create(self._store, header_line, msgspec.to_builtins(charter)))

    def _reopen(self, run_id: str) -> LiveTable:
        return self._seated(Journal.reopen(self._store, run_id))

    def _seated(self, journal: Journal) -> LiveTable:
        try:
            header = decode_header(journal.header_line)
            if header.rules_version != rulebook_of(header).ruleset.version:
                raise TurnwrightError(f"The rules have changed since {journal.session} began.")
            events = [decode(line) for line in journal.lines]
            charter = msgspec.convert(journal.metadata, Charter)
            record = TableRecord(journal.session, charter, header, events)
            settings = SettingsFile(self._store.disk, journal.path)
            record.settings = settings.read()
            writer = JournalWriter(journal, settings, record, self._threads)
            return LiveTable(record, writer, self._pool, self._log.bind(session=record.session))
        except BaseException:
            journal.close()
            raise

    def _start(self, table: LiveTable) -> None:
        self._tables[table.record.session] = table
        self._nursery.start_soon(self._run, table, name=table.record.session)

    async def _run(self, table: LiveTable) -> None:
        session = table.record.session
        try:
            await table.run()
        except Exception as error:
            # A fault in one table's rules must not stop the others. Its journal stays.
            self._log.error("live table stopped", session=session, exc_info=error)
        finally:
            del self._tables[session]

    def _stored_record(self, session: str) -> TableRecord:
        stored = self._store.load(session)
        if "charter" not in stored.run.details:
            raise NotStoredError(f"The session {stored.id} was not played at a live table.")
        charter = msgspec.convert(stored.run.details["charter"], Charter)
        record = TableRecord(stored.id, charter, stored.log.header(), stored.log.events())
        record.ended = True
        return record


@asynccontextmanager
async def hosting(store: Store) -> AsyncIterator[Host]:
    """Tables that are still being played at the end of the block stay in their journals."""
    pool = WorkerPool(max(cores() // 2, 1))
    try:
        async with trio.open_nursery() as nursery:
            host = Host(store, nursery, pool)
            await host.resume()
            yield host
            nursery.cancel_scope.cancel()
    finally:
        pool.close()
