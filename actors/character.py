"""A character as an actor: a Trio task with a mailbox, a policy and a memory."""

from __future__ import annotations

from collections.abc import Awaitable, Iterator
from typing import TYPE_CHECKING

from actors.mailbox import Mailbox
from actors.memory import Memory
from actors.policies.base import Policy, RankingPolicy
from actors.view import View
from engine.kernel.decide import Refusal
from engine.kernel.resolution import answers_to
from events.command import Command
from events.kinds.effects import Offered

if TYPE_CHECKING:
    from actors.table import Table

MOST_REFUSALS = 5
MOST_COMMANDS = 60


class CharacterActor:
    # The table gives it one for each session.
    policy: Policy

    def __init__(self, name: str, table: Table) -> None:
        self.name = name
        self._table = table
        self._view: View | None = None
        self._end = Command(name, "end")
        # "Decide this": an offer, or else their turn, by its number.
        self.mailbox: Mailbox[Offered | int] = Mailbox()

    async def run(self) -> None:
        while True:
            await self._decide(await self.mailbox.receive())
            self._table.hand_on()

    async def _decide(self, question: Offered | int) -> None:
        """Until the offer is answered; or until the turn is over, or an offer breaks into it."""
        table, name, game = self._table, self.name, self._table.game
        state, view = game.state, self._view
        if view is None or not view.is_of(state):
            view = self._view = View(state, name, Memory(game, name, table.lessons))
        offer = question if isinstance(question, Offered) else None
        policy, turn = self.policy, state.turn
        end = answers_to(offer)[0] if offer else self._end
        preferences = policy.preferences if isinstance(policy, RankingPolicy) else None
        untried: Iterator[Command] | None = None
        # An undo makes a new state, and then the table hands the turn out afresh.
        while state.offer is offer and state.turn == turn and game.state is state:
            if offer is None:
                if state.active != name:
                    break
                if len(state.taken) >= MOST_COMMANDS:
                    return await table.forfeit(name, f"gave {MOST_COMMANDS} commands in one turn")
            try:
                if preferences:
                    choice = next(untried := untried or preferences(view), end)
                else:
                    answer = policy.choose(view)
                    choice = await answer if isinstance(answer, Awaitable) else answer
            except Exception as error:
                return await table.forfeit(name, f"raised {error!r}"[:300], error)
            if type(choice) is not Command or choice.actor != name:
                return await table.forfeit(
                    name, f"chose {choice!r}, not a command of its own"[:300]
                )
            decision = game.decide_to_play(choice)
            refused = type(decision) is Refusal
            if refused and untried and choice is not end:
                continue
            untried = None
            if keeping := table.emit(choice, decision):
                await keeping
            if refused and len(Memory(game, name).refusals()) >= MOST_REFUSALS:
                return await table.forfeit(name, f"had {MOST_REFUSALS} commands refused")
        return None
