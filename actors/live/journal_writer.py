"""Gets a game's events on to the disk, and only then shows them and answers those who wait."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
import trio
from attrs import define, field

from actors.live.errors import RefusedError
from actors.live.record import TableRecord
from actors.live.seats import Seat
from actors.live.settings import Settings, SettingsFile
from engine.kernel.decide import Refusal
from engine.kernel.game import Game
from engine.kernel.replay import outcome_of
from events.codec import encode
from events.command import Command
from events.errors import TurnwrightError
from events.store.journal import Journal
from events.store.records import StoreError

Result = TypeVar("Result")


@define
class PendingCommand:
    """A command on its way to the table, and the answer that its sender waits for."""

    seat: Seat
    seq: int
    command: Command
    refusal: Refusal | None = None
    _answer: int | TurnwrightError = 0
    _answered: trio.Event = field(factory=trio.Event)

    def reply(self, answer: int | TurnwrightError) -> None:
        self._answer = answer
        self._answered.set()

    async def answer(self) -> int:
        await self._answered.wait()
        if isinstance(self._answer, TurnwrightError):
            raise self._answer
        return self._answer


class DiskThreads:
    """The tables' own threads, so that no slow query keeps a command from the disk."""

    def __init__(self) -> None:
        self._appending = trio.CapacityLimiter(16)
        self._storing = trio.CapacityLimiter(1)

    async def append(self, journal: Journal, lines: list[bytes]) -> None:
        await trio.to_thread.run_sync(journal.append, lines, limiter=self._appending)

    async def store(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work on the store's catalog, which takes one writer at a time in any case."""
        return await trio.to_thread.run_sync(work, *arguments, limiter=self._storing)


class JournalWriter:
    def __init__(
        self, journal: Journal, settings: SettingsFile, record: TableRecord, threads: DiskThreads
    ) -> None:
        self.journal = journal
        self._settings = settings
        self._record = record
        self._threads = threads
        # Orders that the game has taken, and the journal has not.
        self.taken: list[PendingCommand] = []

    async def sync(self, game: Game) -> None:
        """After a StoreError the record still equals the journal, and `game` is ahead of both."""
        record = self._record
        if fresh := game.events[record.seq :]:
            await self._threads.append(self.journal, [encode(event) for event in fresh])
            record.extend(fresh)
        for order in self.taken:
            if refusal := order.refusal:
                order.reply(RefusedError(refusal.message, refusal.rule, record.seq))
            else:
                order.reply(record.seq)
        self.taken.clear()

    async def keep(self, settings: Settings, order: PendingCommand) -> None:
        record = self._record
        try:
            if settings != record.settings:
                await self._threads.store(self._settings.write, settings)
        except StoreError as error:
            order.reply(error)
        else:
            record.settings = settings
            order.reply(record.seq)
            record.announce()

    def fail(self, error: TurnwrightError) -> None:
        for order in self.taken:
            order.reply(error)
        self.taken.clear()

    async def seal(self) -> None:
        record = self._record
        details = {
            "seed_commitment": record.commitment,
            "charter": msgspec.to_builtins(record.charter),
        }
        outcome = outcome_of(record.state)
        await self._threads.store(self._settings.remove)
        await self._threads.store(self.journal.seal, record.charter.scenario, outcome, details)
