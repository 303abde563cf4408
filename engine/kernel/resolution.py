"""For rules that come between a command and its outcome, and may stop to ask someone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.dice import Dice, KeyedDice, TypedDice
from events.command import Command, Details
from events.event import Event
from events.kinds.effects import Answered, Offered
from events.kinds.table import TurnStarted, Undone

if TYPE_CHECKING:
    from engine.kernel.state import Character, State

# For each thing that an offer can ask: the action that gives it.
ANSWERS = {"reaction": "react", "choice": "pick", "dice": "roll"}
DECLINE = "decline"


class Resolver(ABC):
    """A game with none resolves each command in one step, and pays nothing for this."""

    @abstractmethod
    def resolve(self, state: State, command: Command, dice: Dice) -> list[Event]:
        """A command's events, with all that they set off, as far as the first offer."""

    @abstractmethod
    def play(self, state: State, command: Command, dice: Dice) -> list[Event]:
        """As `resolve`, but the events are applied to `state`."""

    @abstractmethod
    def follow(
        self, state: State, command: Command, answered: Offered | None, dice: KeyedDice
    ) -> Iterator[Event]:
        """What the table does once those are applied. `answered` was open before the command."""

    @abstractmethod
    def gets_up_in_time(self, state: State, name: str, round: int, dice: KeyedDice) -> bool:
        """Whether someone who is down would be up once their turn in that round had started."""

    @abstractmethod
    def cost(self, state: State, command: Command) -> int:
        """In actions."""

    @abstractmethod
    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        """One of a character's numbers, such as their speed, under the rules that always hold."""

    @abstractmethod
    def stopped_by(self, character: Character) -> str | None:
        """A status of theirs that forbids everything, with no condition."""

    @abstractmethod
    def never_acts(self, traits: Collection[str]) -> bool:
        """Whether one of those traits forbids everything, with no condition."""

    @abstractmethod
    def wants_low_rolls(self, rule: str) -> bool:
        """Whether all its tests are passed by rolling no more than they need."""


@contextmanager
def uncounted(dice: Dice) -> Iterator[None]:
    """A roll may be dropped, or wait in an offer. So the game counts only those that reach the
    log, as it does when a session is resumed."""
    keyed = dice.behind if isinstance(dice, TypedDice) else dice
    counters = dict(keyed.counters) if isinstance(keyed, KeyedDice) else {}
    try:
        yield
    finally:
        if isinstance(keyed, KeyedDice):
            keyed.counters = counters


def answers_to(offer: Offered) -> list[Command]:
    """All of them. The first is what happens if nobody says otherwise."""
    action = ANSWERS[offer.asks]
    taken = [Command(offer.actor, action, using=(option,)) for option in offer.options]
    if offer.asks == "reaction":
        return [Command(offer.actor, DECLINE), *taken]
    return taken or [Command(offer.actor, action)]


def doing_nothing(state: State, name: str) -> Command:
    """What is played for someone who has to decide, and has not."""
    command = answers_to(state.offer)[0] if state.offer else Command(name, "end")
    return command._replace(details=Details(implied=True))


def since_asked(events: Sequence[Event]) -> Iterator[Event]:
    """Newest first: those of the open offer, or else of the turn, less its answered offers.

    An undo starts either afresh.
    """
    is_answered = False
    for event in reversed(events):
        kind = type(event)
        if kind is TurnStarted or kind is Undone or (kind is Offered and not is_answered):
            return
        if kind is Answered or kind is Offered:
            is_answered = kind is Answered
        elif not is_answered:
            yield event


def other_party(offer: Offered) -> str | None:
    """Whom the moment is about, besides the one who is asked."""
    other = offer.source if offer.target in (None, offer.actor) else offer.target
    return None if other == offer.actor else other
