"""Why the lines of a priority list were passed over, worked out again from a log."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from actors.memory import Memory
from actors.policies.tactics.facts import Facts
from actors.policies.tactics.lines import Reason, has_a_say, why_passed_over
from actors.view import View
from engine.kernel.game import Game
from engine.kernel.replay import Replay
from engine.scenario.tactics import list_played_by
from events.kinds.table import Declared


class Choice(NamedTuple):
    """One command of someone who plays by a list, with a reason for each line before its own.

    A line has None if it is for an offer and this is a turn, or the other way round.
    """

    seq: int
    turn: int
    name: str
    reasons: list[Reason | None]

    def numbered(self) -> list[tuple[int, Reason]]:
        return [(number, each) for number, each in enumerate(self.reasons, start=1) if each]


def choices_in(played: Replay, within: Container[int] | None = None) -> Iterator[Choice]:
    """For a session that policies played. A turn that runs out of actions needs no reason."""
    game = Game.resume(played.header, ())
    for seq, event, state in played.steps():
        if type(event) is not Declared or event.actor is None or state.phase != "fight":
            continue
        name, details = event.actor, event.details
        if state.rules.policy_of(name) != "tactics" or (within is not None and seq not in within):
            continue
        is_free = state.rules.resolver and (state.offer or (details and details.tactic))
        if state.actions_left <= 0 and not is_free:
            continue
        if state.characters[name].down or (details and details.implied):
            continue
        lines = list_played_by(state.rules, name)
        facts = Facts(View(state, name, Memory(game, name)))
        before = lines[: details.tactic - 1] if details and details.tactic else lines
        reasons = [
            why_passed_over(facts, line) if has_a_say(facts, line) else None for line in before
        ]
        yield Choice(seq, state.turn, name, reasons)
