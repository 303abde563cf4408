"""The table supervises the actors, hands out turns, and alone appends events."""

from collections.abc import Awaitable, Callable, Mapping

import trio
from structlog.typing import FilteringBoundLogger

from actors.character import CharacterActor
from actors.diagnostics import logger
from actors.policies.base import Policy
from engine.decide import Refusal
from engine.game import Game
from events.command import Command, Details
from events.event import Event
from events.kinds.table import Forfeited


class Table:
    """Only the actor that has the turn is awake, so no result depends on Trio's scheduling."""

    def __init__(
        self,
        game: Game,
        policies: Mapping[str, Policy],
        *,
        keep: Callable[[], Awaitable[None]] | None = None,
        log: FilteringBoundLogger | None = None,
    ) -> None:
        """`keep` is awaited after each command's events are appended, before play goes on."""
        self.game = game
        self._keep = keep
        self._log = log or logger()
        self._actors = {
            name: CharacterActor(name, policies[name], self) for name in game.state.characters
        }
        self._playing = trio.CancelScope()

    async def play(self) -> None:
        """Play from wherever the game stands, until nobody has the turn."""
        with self._playing:
            async with trio.open_nursery() as nursery:
                for name, actor in self._actors.items():
                    nursery.start_soon(actor.run, name=name)
                self.hand_on()

    def hand_on(self) -> None:
        state = self.game.state
        if state.active is None:
            self._playing.cancel()
        else:
            self._actors[state.active].mailbox.send_nowait(state.turn)

    async def emit(self, command: Command, decision: list[Event] | Refusal) -> None:
        self.game.commit(command, decision)
        if self._keep:
            await self._keep()

    async def forfeit(self, name: str, reason: str, error: Exception | None = None) -> None:
        self._log.info("turn forfeited", character=name, reason=reason, exc_info=error)
        self.game.note(Forfeited(name, reason, "core.forfeit"))
        self.game.submit(Command(name, "end", details=Details(implied=True)))
        if self._keep:
            await self._keep()
