"""Plays a command to its end, once for each way that made-up dice can fall."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from engine.dice import Dice, Faces, Reading
from engine.effects.resolving.carried_dice import Overseer, Step
from engine.effects.resolving.frames import AnyFrame
from engine.effects.resolving.resolver import played_on
from engine.effects.resolving.stack import Stack
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command
from events.event import Event, Terms
from events.kinds.combat import Rolled
from events.kinds.effects import Offered

_MOST_OFFERS = 12


class Trial(NamedTuple):
    after: State
    events: list[Event]
    # How many trials come out so.
    times: int


class _Bookmarking(Dice, Overseer):
    """They pass each roll on, and keep the stack as it was before the step that first rolled."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.bookmark: Stack | None = None

    def oversee(self, stack: Stack, frame: AnyFrame, step: Step) -> list[Event]:
        self._under_way = stack, copy(frame), len(stack.frames)
        events = step(stack, frame)
        # Or the stack and its dice would keep each other alive.
        del self._under_way
        return events

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if self.bookmark is None:
            stack, frame, height = self._under_way
            self.bookmark = stack.before(frame, height, self._dice)
        return self._dice.roll(roller, purpose, pool, reading, rule, sides)

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise NotImplementedError("Every roll is passed on whole.")


def trials(state: State, command: Command, dice: EvenDice, answer: int = 0) -> Iterator[Trial]:
    """Each on a copy of `state`. All are alike up to the first roll, so that is played once."""
    marking, opening = _Bookmarking(dice), list[Event]()
    for _ in dice.trials():
        if marking.bookmark:
            stack = marking.bookmark.copy(dice)
            after, events = stack.state, opening + played_on(stack)
            events = _with_answers(after, events, command, dice, answer)
        elif state.rules.resolver and command.action != "end":
            events = state.rules.resolver.play(after := state.copy(), command, marking)
            events = _with_answers(after, events, command, marking, answer)
            opening = events[: marking.bookmark.state.seq - state.seq] if marking.bookmark else []
        else:
            events = play(after := state.copy(), command, dice, answer)
        yield Trial(after, events, dice.closed(events))


def play(state: State, command: Command, dice: EvenDice, answer: int = 0) -> list[Event]:
    """Once, on `state` itself. `end` stands for its giver's whole turn, spent idly."""
    resolver = state.rules.resolver
    if resolver and command.action != "end":
        return _with_answers(state, resolver.play(state, command, dice), command, dice, answer)
    game = Game(state.rules, b"", state)
    game.dice = dice
    if command.action != "end":
        for event in resolve(state, command, dice):
            game.note(event)
        return game.events
    assert resolver
    game.submit(Command(state.order[0], "end"))
    for _ in range(_MOST_OFFERS):
        if state.offer:
            game.submit(_likely_answer(state.offer, command))
    if state.active == command.actor and not state.offer:
        game.events += resolver.play(state, command, dice)
    return game.events


def _with_answers(
    state: State, events: list[Event], command: Command, dice: Dice, answer: int
) -> list[Event]:
    """The command's `events` so far, and those of answering its offers."""
    resolver = state.rules.resolver
    assert resolver
    while state.offer and sum(type(each) is Offered for each in events) <= _MOST_OFFERS:
        events += resolver.play(state, _likely_answer(state.offer, command, answer), dice)
    return events


def _likely_answer(offer: Offered, command: Command, own: int = 0) -> Command:
    """Others react if they can. Whoever gave the command will weigh theirs when it comes."""
    answers = answers_to(offer)
    if offer.asks == "reaction":
        return answers[offer.actor != command.actor]
    return answers[min(own, len(answers) - 1) if offer.actor == command.actor else 0]
