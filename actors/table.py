"""The table supervises the actors, hands out turns, and alone appends events."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager

import trio
from structlog.typing import FilteringBoundLogger

from actors.character import CharacterActor
from actors.diagnostics import logger
from actors.mailbox import Mailbox
from actors.policies.base import Policy
from engine.kernel.decide import Refusal
from engine.kernel.game import Game
from engine.kernel.resolution import doing_nothing
from engine.planning.lessons import Lessons
from events.command import Command
from events.event import Event
from events.kinds.table import Forfeited

Keep = Callable[[], Awaitable[None]]


class Table:
    """Only the actor that has to decide is awake, so no result depends on Trio's scheduling."""

    # Those of the session in play.
    game: Game
    lessons: Lessons
    _log: FilteringBoundLogger

    def __init__(self, names: Iterable[str], keep: Keep | None) -> None:
        self.actors = {name: CharacterActor(name, self) for name in names}
        self._keep = keep
        self._over: Mailbox[None] = Mailbox()

    async def play(
        self, game: Game, policies: Mapping[str, Policy], log: FilteringBoundLogger | None = None
    ) -> None:
        """Play from wherever the game stands, until nobody has to decide."""
        self.game, self.lessons, self._log = game, Lessons(), log or logger()
        for name, actor in self.actors.items():
            actor.policy = policies[name]
        self.hand_on()
        await self._over.receive()

    def hand_on(self) -> None:
        state = self.game.state
        if state.offer:
            self.actors[state.offer.actor].mailbox.send(state.offer)
        elif state.active is None:
            self._over.send(None)
        else:
            self.actors[state.active].mailbox.send(state.turn)

    def emit(
        self, command: Command, decision: list[Event] | Refusal | None
    ) -> Awaitable[None] | None:
        """Returns what the actor must wait for before it goes on, if anything."""
        if decision is None:
            self.game.play(command)
        else:
            self.game.commit(command, decision)
        return self._keep() if self._keep else None

    async def forfeit(self, name: str, reason: str, error: Exception | None = None) -> None:
        """Of the rest of a turn, or only of the answer that play waits for."""
        self._log.info("turn forfeited", character=name, reason=reason, exc_info=error)
        self.game.note(Forfeited(name, reason, "core.forfeit"))
        self.game.submit(doing_nothing(self.game.state, name))
        if self._keep:
            await self._keep()


@asynccontextmanager
async def open_table(names: Iterable[str], keep: Keep | None = None) -> AsyncIterator[Table]:
    """Start an actor for each character. They stay for as many sessions as the block plays.

    `keep` is awaited after each command's events are appended, before play goes on.
    """
    table = Table(names, keep)
    try:
        async with trio.open_nursery() as nursery:
            for name, actor in table.actors.items():
                nursery.start_soon(actor.run, name=name)
            yield table
            nursery.cancel_scope.cancel()
    finally:
        # They point back at the table, and would keep its game until a full garbage collection.
        table.actors.clear()
