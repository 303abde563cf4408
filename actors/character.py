"""A character as an actor: a Trio task with a mailbox, a policy and a memory."""

from __future__ import annotations

from collections.abc import Awaitable
from typing import TYPE_CHECKING

import trio

from actors.memory import Memory
from actors.policies.base import Policy
from actors.view import View
from engine.decide import Refusal, decide, resolve
from events.command import Command

if TYPE_CHECKING:
    from actors.table import Table

MOST_REFUSALS = 5
MOST_COMMANDS = 60


class CharacterActor:
    def __init__(self, name: str, policy: Policy, table: Table) -> None:
        self.name = name
        self._policy = policy
        self._table = table
        self._memory = Memory(table.game, name)
        # The only message is "your turn", with the turn's number, so one place is enough.
        self.mailbox, self._inbox = trio.open_memory_channel[int](1)

    async def run(self) -> None:
        while True:
            await self._take_turn(await self._inbox.receive())
            self._table.hand_on()

    async def _take_turn(self, turn: int) -> None:
        table, game = self._table, self._table.game
        state = game.state
        view = View(state, self.name, self._memory)
        # An undo makes a new state, and then the table hands the turn out afresh.
        while game.state is state and state.turn == turn and state.active == self.name:
            if len(state.taken) >= MOST_COMMANDS:
                return await table.forfeit(self.name, f"gave {MOST_COMMANDS} commands in one turn")
            try:
                choice = self._policy.choose(view)
                if type(choice) is not Command and isinstance(choice, Awaitable):
                    choice = await choice
            except Exception as error:
                return await table.forfeit(self.name, f"raised {error!r}"[:300], error)
            if type(choice) is not Command or choice.actor != self.name:
                return await table.forfeit(
                    self.name, f"chose {choice!r}, not a command of its own"[:300]
                )
            checked = choice.details is None and view.has_approved(choice)
            decision = (resolve if checked else decide)(state, choice, game.dice)
            await table.emit(choice, decision)
            if type(decision) is Refusal and len(self._memory.refusals()) >= MOST_REFUSALS:
                return await table.forfeit(self.name, f"had {MOST_REFUSALS} commands refused")
        return None
