"""Takes a session back to one command, changes something, and lets the actors play on."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any

import attrs
from attrs import frozen

from actors.policies.base import Policy
from actors.session import play_out
from engine.audit.judge import play
from engine.dice import Faces
from engine.game import Game
from engine.replay import Replay, undone
from engine.reproduce import INPUTS
from engine.state import State
from events.command import Command, Details
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.combat import Rolled
from events.kinds.disputes import OptionsChanged
from events.kinds.table import Asked, Refused, TurnStarted

Policies = Callable[[], Mapping[str, Policy]]


@frozen
class Line:
    """What is done at a fork, before the actors take over."""

    commands: tuple[Command, ...]
    options: dict[str, Any] = attrs.field(factory=dict)


@frozen
class Fork:
    """A session just before one command, and two ways on from there."""

    root: Game
    original: Line
    branch: Line

    @property
    def seq(self) -> int:
        return len(self.root.events)

    def open(self, line: Line, seed: bytes | None = None) -> Game:
        """Play a line's own commands, on the session's dice or on those of a new `seed`."""
        game = Game(self.root.rules, seed or self.root.seed, self.root.state.copy())
        game.events = self.root.events.copy()
        game.dice.counters.update(self.root.dice.counters)
        _set_options(game, line)
        for command in line.commands:
            rules = game.state.rules
            play(game, command)
            if game.state.rules is not rules:
                _set_options(game, line)  # An undo reached back past the fork.
        return game

    def winner(self, line: Line, policies: Policies, seed: bytes) -> str | None:
        return winner_of(play_out(self.open(line, seed), policies()).state)


def _set_options(game: Game, line: Line) -> None:
    if line.options:
        game.note(OptionsChanged(line.options, "core.ruling"))


def winner_of(state: State) -> str | None:
    """Actors take a real table's campaign only to the end of the fight."""
    return state.winner if state.phase == "over" else state.fight_winner


def find_point(replay: Replay, start: int, *, rolling: bool = False) -> int:
    """The first command from `start` on; if `rolling`, the first in that turn to throw dice."""
    events, gone = replay.events, undone(replay.events)
    inputs = (seq for seq in range(start, len(events)) if isinstance(events[seq], INPUTS))
    point = next((seq for seq in inputs if seq == start or seq not in gone), None)
    if point is None:
        raise TurnwrightError("No command was given from there on, so there is none to change.")
    if not rolling:
        return point
    for seq in _rest_of_turn(events, point):
        if (seq == point or seq not in gone) and _faces(events, seq):
            return seq
    raise TurnwrightError("Nobody rolled from there to the end of the turn, so no dice can change.")


def fork(
    replay: Replay,
    point: int,
    *,
    command: Command | None = None,
    dice: tuple[Faces, ...] | None = None,
    options: dict[str, Any] | None = None,
) -> Fork:
    """`point` comes from `find_point`. A `command` or `dice` that the rules refuse is an error."""
    events = replay.events
    root, given = Game.resume(replay.header, events[:point]), events[point]
    if command is None and dice is None:
        # No actor would give these again: a table's rows, and the GM's commands.
        asked = [e for seq in _rest_of_turn(events, point) if isinstance(e := events[seq], Asked)]
        rows = [e for e in asked if (e.details and e.details.line) or (e is given and not e.actor)]
        kept = tuple(row.command for row in rows)
        return Fork(root, Line(kept), Line(kept, options or {}))

    was = [given.command] if isinstance(given, Asked) else []
    command = command or was[0]
    if dice is not None:
        command = _with_dice(command, dice)
    if was and command.details and command.details.dice and (faces := _faces(events, point)):
        # Known dice are set against known dice.
        was = [_with_dice(was[0], faces, keep_result=True)]
    made = Fork(root, Line(tuple(was)), Line((command,), options or {}))
    for event in made.open(made.branch).events[point:]:
        if type(event) is Refused:
            raise TurnwrightError(
                f"The rules refuse that there, under {event.rule}: {event.message}"
            )
    return made


def _with_dice(command: Command, dice: tuple[Faces, ...], *, keep_result: bool = False) -> Command:
    details = command.details or Details()
    result = details.result if keep_result else ()
    return command._replace(details=attrs.evolve(details, dice=dice, result=result))


def _rest_of_turn(events: Sequence[Event], point: int) -> list[int]:
    seqs = takewhile(lambda seq: type(events[seq]) is not TurnStarted, range(point, len(events)))
    return [seq for seq in seqs if isinstance(events[seq], Asked)]


def _faces(events: Sequence[Event], seq: int) -> tuple[Faces, ...]:
    """The dice thrown for the command at `seq`, even if it was refused."""
    given = events[seq]
    if isinstance(given, Asked) and given.details and given.details.dice:
        return given.details.dice
    following = takewhile(lambda event: not isinstance(event, INPUTS), events[seq + 1 :])
    return tuple(event.faces for event in following if type(event) is Rolled)
