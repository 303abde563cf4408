"""The two lines of a what-if, up to where policies take over, and how a line ends."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import attrs
from attrs import frozen

from actors.branching.logged_inputs import before
from actors.policies.base import Policy
from engine.audit.judge import play
from engine.kernel.game import Game
from engine.kernel.replay import Replay, undone
from engine.kernel.state import State
from engine.mechanics.fight_end import teams_fighting
from engine.reproduce import Divergence
from events.command import Command, Details
from events.kinds.disputes import OptionsChanged
from events.kinds.table import FightEnded

Options = Mapping[str, Any]
Policies = Callable[[], Mapping[str, Policy]]


@frozen
class Line:
    """`game` holds all that is settled. The `rolled` commands follow, on new dice or their own."""

    game: Game
    rolled: tuple[Command, ...] = ()

    def open(self, seed: bytes | None = None) -> Game:
        """Ready for the policies, on the session's dice or on those of a new `seed`."""
        game = self.game.copy(seed)
        for command in self.rolled:
            play(game, command)
        return game


class Handover(NamedTuple):
    """Why the lines stop following the record, at its input `seq`.

    verdict: one line accepts that input, and the other refuses it.
    standing: after it the lines differ in whose turn it is, or in who stands where.
    choice: before it, the branch allows something worth doing that the record did not.
    outright: it would set a value outright, and so wipe out what differs.
    policies: it is a policy's, and the policies at hand do not repeat the record.
    end: the record has no more.
    """

    seq: int
    reason: Literal["verdict", "standing", "choice", "outright", "policies", "end"]


@frozen
class Fork:
    # The record's input at which the lines part.
    seq: int
    unchanged: Line
    branch: Line
    # None if policies take over because the change itself has been played.
    handover: Handover | None = None
    # The first event that changed options alter.
    parting: Divergence | None = None

    def fight(self) -> int | None:
        """At a real table's campaign, policies play only to the end of a fight: this one."""
        game = self.unchanged.game
        state, other = game.state, self.branch.game.state
        if not (state.by_hand and state.rules.stages) or (state.decided and other.decided):
            return None
        if "fight" in (state.phase, other.phase):
            return max(state.fights, other.fights)
        has_more = self.handover is not None and self.handover.reason != "end"
        has_ended = any(type(event) is FightEnded for event in game.events[self.seq :])
        return state.fights if has_ended and not has_more else None

    def is_alike(self) -> bool:
        """Whether the change leaves nothing behind that later play could turn on."""
        if self.unchanged.rolled or self.branch.rolled:
            return False
        one, other = self.unchanged.game.state, self.branch.game.state
        return one.rules.options == other.rules.options and _lasting(one) == _lasting(other)


def start_lines(replay: Replay, seq: int, options: Options) -> Fork:
    unchanged = before(replay, seq)
    branch = unchanged.copy()
    set_options(branch, options)
    return Fork(seq, Line(unchanged), Line(branch))


def set_options(game: Game, options: Options) -> None:
    if options:
        game.note(OptionsChanged(dict(options), "core.ruling"))


def _lasting(state: State) -> State:
    return attrs.evolve(state, seq=0, undo_point=None, decisions=0, recent=[])


class Ending(NamedTuple):
    """With no `winner`, it is a draw if `finished` and otherwise undecided."""

    winner: str | None
    finished: bool
    rounds: int
    # How many of the line's events it took.
    events: int


def ending_of(game: Game, fight: int | None) -> Ending:
    """Of the session, or of one `fight`."""
    count, game = len(game.events), _closed(game)
    if fight is None:
        return Ending(game.state.winner, game.state.decided, game.state.rounds, count)
    gone = undone(game.events)
    ends = [(s, e) for s, e in enumerate(game.events) if type(e) is FightEnded and s not in gone]
    if len(ends) < fight:
        return Ending(None, False, game.state.round, count)
    seq, end = ends[fight - 1]
    return Ending(end.winner, True, end.amount, min(seq + 1, count))


def _closed(game: Game) -> Game:
    """Nobody writes down the end of the turn in which the last opponent fell."""
    state = game.state
    if (
        state.phase != "fight"
        or state.active is None
        or state.offer
        or len(teams_fighting(state)) > 1
    ):
        return game
    closed = game.copy()
    closed.submit(Command(state.active, "end", details=Details(implied=True)))
    return closed
