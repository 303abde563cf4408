"""Which row answers which offer. A reaction that nobody wrote down was not taken."""

from collections.abc import Iterator, Sequence

import attrs
from msgspec import UNSET

from engine.audit.data_rules.reactions import REACT, fits
from engine.kernel.resolution import ANSWERS, DECLINE, answers_to
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from events.command import Command, Details

ROLL = ANSWERS["dice"]
# Each row keeps those that answer it, so their number is bounded.
_MOST_ANSWERS = 24


def is_answer(rules: Rulebook, command: Command) -> bool:
    """Such a row goes with the one before it, and ends no turn."""
    return rules.resolver is not None and command.action in (REACT, DECLINE, ANSWERS["choice"])


def with_answers(rules: Rulebook, rows: Sequence[Command]) -> Iterator[tuple[int, list[Command]]]:
    """Each row with those that answer it, and its place among `rows`."""
    start = 0
    for place in range(1, len(rows) + 1):
        if place == len(rows) or place - start > _MOST_ANSWERS or not is_answer(rules, rows[place]):
            yield start, list(rows[start:place])
            start = place


def foreseeing(row: Command, answers: Sequence[Command]) -> Command:
    """The row with what follows it, which its judge needs to know whether its dice were due."""
    assert row.details
    bare = (
        each._replace(details=attrs.evolve(each.details or Details(), note=None, answers=UNSET))
        for each in answers
    )
    return row._replace(details=attrs.evolve(row.details, answers=tuple(bare) or UNSET))


def implied(state: State) -> Command:
    """What the audit plays for whoever has to decide. The round marks it as the audit's own."""
    assert state.decider
    command = answers_to(state.offer)[0] if state.offer else Command(state.decider, "end")
    return command._replace(details=Details(implied=True, round=state.round))


def answering(
    state: State, waiting: list[Command], *, in_any_order: bool = False
) -> Command | None:
    """For an open offer: the row that answers it, which is taken off `waiting`, or else the answer
    that is implied. None if there is none open, or if it asks for the next turn's dice."""
    if state.offer is None or state.offer.asks == "dice":
        return None
    for place, row in enumerate(waiting if in_any_order else waiting[:1]):
        if fits(state.offer, row):
            return waiting.pop(place)
    return implied(state)
