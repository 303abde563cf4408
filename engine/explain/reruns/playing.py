"""Gives the rules a logged command again, on the logged rolls or on others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.audit.conditions import placed
from engine.explain.reruns.logged_dice import LoggedDice, OverseeingDice
from engine.kernel.decide import resolve
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command, Details
from events.event import Event
from events.kinds.combat import Rolled
from events.kinds.effects import Offered
from events.kinds.table import Declared


def play_again(
    before: State, events: Sequence[Event], rolls: dict[int, Rolled]
) -> tuple[LoggedDice, list[Event]]:
    """The dice, which have noted how each roll was read, and the events as far as they got."""
    declared, made = events[0], []
    dice = OverseeingDice(rolls, events) if before.rules.resolver else LoggedDice(rolls)
    if rolls and type(declared) is Declared:
        with suppress(Exception):
            command = placed(before, declared.command, declared.details or Details())
            if isinstance(dice, OverseeingDice):
                made = dice.made
                _play_with_answers(_game(before, dice), command, events)
            else:
                made = resolve(before, command, dice)
                if dice.left and before.rules.actions[declared.action].then:
                    game = _game(before, dice)
                    game.commit(command, made)
                    made = game.events
    return dice, made


def _game(before: State, dice: LoggedDice) -> Game:
    game = Game(before.rules, b"", before.copy())
    game.dice = dice
    return game


def _play_with_answers(game: Game, command: Command, events: Sequence[Event]) -> None:
    """Each offer gets the answer that it got in the log, and a new one is let pass."""
    given = defaultdict(list)
    for offer, answer in _answers_in(events):
        given[_question(offer)].append(answer)
    game.commit(command, resolve(game.state, command, game.dice))
    while asked := game.state.offer:
        command = (given[_question(asked)] or answers_to(asked)).pop(0)
        game.commit(command, resolve(game.state, command, game.dice))


def _answers_in(events: Sequence[Event]) -> Iterator[tuple[Offered, Command]]:
    offer = None
    for event in events:
        if type(event) is Declared and offer:
            yield offer, event.command
        if isinstance(event, Declared | Offered):
            offer = event if type(event) is Offered else None


def _question(offer: Offered) -> tuple[object, ...]:
    return offer.actor, offer.trigger, offer.options, offer.source, offer.target
