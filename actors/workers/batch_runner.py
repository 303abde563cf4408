"""Plays the sessions of one batch, until there are enough to hand back."""

import gc
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio

from actors.diagnostics import logger
from actors.policies.base import Policy
from actors.policies.registry import make_policies, renew_bots
from actors.table import Table, open_table
from actors.workers.batch import TICK_SECONDS, Batch, PlayPosition, SessionError, StuckError
from actors.workers.pool import JobAnswer
from engine.dice import session_seed
from engine.kernel.game import Game
from engine.kernel.replay import outcome_of
from engine.kernel.rulebook import Rulebook
from engine.registry import use_sent_rules
from engine.scenario.load import load_logged
from events.errors import TurnwrightError
from events.store import Entry, build_segment, session_id

# Each pair of seconds and events ends a batch once both are reached. The store likes segments
# of this size, and the times keep progress in view and little at risk.
_ENOUGH = ((0, 150_000), (2, 50_000), (5, 0))
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# The last batch's, which have worked much out. A runner takes them away while it plays.
_idle_policies: dict[Rulebook, dict[str, Policy]] = {}


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Play keeps many objects and makes few cycles, so frequent searches for them find nothing."""
    youngest, *older = gc.get_threshold()
    # Another thread's runner, or the program around this one, has made its own choice.
    if not 0 < youngest < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *older)
    try:
        yield
    finally:
        gc.set_threshold(youngest, *older)


class BatchRunner:
    """One thread plays. Another may look at `position`, call `tick`, and ask for the `answer`."""

    def __init__(
        self,
        batch: Batch,
        *,
        stop: Callable[[], bool] = lambda: False,
        tell: Callable[[PlayPosition], None] = lambda position: None,
    ) -> None:
        self._batch = batch
        self._stop = stop
        self._tell = tell
        self._log = logger(run=batch.run)
        self._entries: list[Entry] = []
        self._policies: dict[str, Policy] = {}
        self._game: Game | None = None
        self._seen: tuple[int, int] | None = None
        self._still_seconds = 0.0

    @property
    def position(self) -> PlayPosition:
        game = self._game
        index = self._batch.indices.start + len(self._entries)
        return PlayPosition(index, game.state.decider if game else None)

    def tick(self) -> StuckError | None:
        """Called every `TICK_SECONDS`, it gives an error once a choice has taken too long.

        It counts ticks and not the clock, so that a sleeping laptop is no stuck policy.
        """
        game = self._game
        # This changes with every command, and costs play nothing.
        now = len(self._entries), len(game.events) if game else 0
        self._still_seconds = self._still_seconds + TICK_SECONDS if now == self._seen else 0
        self._seen = now
        is_late = self._still_seconds >= self._batch.time_limit
        return self._batch.stuck_at(self.position) if is_late else None

    def play(self) -> BaseException | None:
        """At least one session, unless something goes wrong: then it returns what to raise."""
        try:
            with _seldom_collecting():
                trio.run(self._play)
        except BaseException as error:
            return self._explained(error)
        return None

    def answer(self, error: BaseException | None = None) -> JobAnswer:
        entries = self._entries.copy()
        try:
            return JobAnswer(build_segment(self._batch.run, entries) if entries else None, error)
        except TurnwrightError as failure:
            return JobAnswer(None, error or SessionError(str(failure)))

    async def _play(self) -> None:
        batch = self._batch
        if batch.rules_file:
            use_sent_rules(batch.rules_file)
        rules = load_logged(batch.scenario)
        if not batch.indices:
            make_policies(rules, batch.bots)  # All that policy_check.py asks for.
        self._policies = _idle_policies.pop(rules, {})
        started, events = time.monotonic(), 0
        async with open_table(rules.sheets, self._trace if self._batch.traced else None) as table:
            for index in batch.indices:
                events += await self._play_session(table, rules, index)
                seconds = time.monotonic() - started
                if self._stop() or any(seconds >= s and events >= e for s, e in _ENOUGH):
                    break
        _idle_policies.clear()
        _idle_policies[rules] = self._policies

    async def _play_session(self, table: Table, rules: Rulebook, index: int) -> int:
        """Returns how many events it made."""
        batch = self._batch
        self._tell(PlayPosition(index))
        if self._policies:
            renew_bots(self._policies)
        else:
            self._policies = make_policies(rules, batch.bots)
        self._game = game = Game(rules, session_seed(batch.seed, index)).begin()
        log = self._log.bind(session=session_id(batch.run, index))
        if self._batch.traced:
            await self._trace()
        await table.play(game, self._policies, log)
        log.debug("session played", winner=game.state.winner, events=len(game.events))
        self._entries.append(Entry(index, game.log(), outcome_of(game.state)))
        self._game = None
        return len(game.events)

    async def _trace(self) -> None:
        self._tell(self.position)

    def _explained(self, error: BaseException) -> BaseException:
        # Trio wraps whatever an actor raises in a group, Ctrl-C included.
        while isinstance(error, BaseExceptionGroup):
            error = (error.subgroup(KeyboardInterrupt) or error).exceptions[0]
        if isinstance(error, KeyboardInterrupt):
            return error
        batch, position = self._batch, self.position
        session = session_id(batch.run, position.index)
        self._log.info(
            "session failed", session=session, character=position.character, exc_info=error
        )
        if isinstance(error, TurnwrightError):
            where = f"Play failed in session {session}: " if batch.indices else ""
            return SessionError(f"{where}{error}")
        explained = SessionError(
            f"Play failed in {batch.describe(position)}: {error!r:.300}. "
            "Set TURNWRIGHT_LOG=info to see where."
        )
        # Unlike a cause, a note travels between processes. Only Python's tracebacks show it.
        explained.add_note("".join(traceback.format_exception(error)))
        return explained
