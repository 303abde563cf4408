"""Offers in a what-if: finding the one that is meant, and keeping in step when the lines differ."""

from collections.abc import Sequence
from itertools import takewhile

from actors.branching.logged_inputs import inputs
from engine.audit.data_rules.answers import implied
from engine.audit.data_rules.reactions import fits
from engine.kernel.replay import Replay, undone
from engine.kernel.resolution import ANSWERS, doing_nothing
from engine.kernel.state import State
from events.command import Command
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.effects import Offered
from events.kinds.table import Asked, Declared, TurnStarted


def answers_an_offer(state: State, given: Event | Command) -> bool:
    name = given.action if isinstance(given, Asked | Command) else ""
    return name in state.rules.actions and state.rules.actions[name].answers


def find_answer(
    replay: Replay, start: int, command: Command, *, by_anyone: bool
) -> tuple[int, Command]:
    """The answer to the first offer, from `start` to the end of that turn, that `command` fits.

    With it comes the command, as given by whoever was asked.
    """
    events, gone = replay.events, undone(replay.events)
    # If `start` is an answer itself, its offer came just before.
    if answers_an_offer(replay.state(start), events[start]):
        start = max((s for s in range(start) if type(events[s]) is Offered), default=start)
    turn = takewhile(
        lambda s: s == start or type(events[s]) is not TurnStarted, range(start, len(events))
    )
    for seq in turn:
        if type(offer := events[seq]) is Offered and seq not in gone:
            own = command._replace(actor=offer.actor) if by_anyone else command
            answers = (s for s in inputs(events, seq) if _answers(events[s], offer))
            if _suits(offer, own) and (point := next(answers, None)) is not None:
                return point, own
    who = "Nobody is" if by_anyone else f"{command.actor} is not"
    raise TurnwrightError(
        f"{who} offered that from there to the end of the turn. 'replay' shows who may react, "
        "and with what."
    )


def _answers(given: Event, offer: Offered) -> bool:
    return type(given) is Declared and given.actor == offer.actor


def _suits(offer: Offered | None, command: Command) -> bool:
    if offer and offer.asks == "dice":
        return (command.actor, command.action) == (offer.actor, ANSWERS["dice"])
    return fits(offer, command)


def is_unforeseen(state: State, events: Sequence[Event], seq: int) -> bool:
    """Whether the branch waits on an offer that the record does not answer, from `seq` on."""
    # The GM may speak while an offer is open.
    if state.offer is None or (seq < len(events) and not getattr(events[seq], "actor", None)):
        return False
    later = takewhile(
        lambda given: answers_an_offer(state, given), (events[s] for s in inputs(events, seq))
    )
    return not any(isinstance(e, Asked) and _suits(state.offer, e.command) for e in later)


def has_vanished(state: State, given: Event) -> bool:
    """Whether it answered an offer in the record that the branch does not have open."""
    if type(given) is not Declared or not answers_an_offer(state, given):
        return False
    return not _suits(state.offer, given.command)


def letting_pass(state: State) -> Command:
    """At a real table that is as an audit plays it, so that no dice are invented."""
    assert state.decider
    return implied(state) if state.by_hand else doing_nothing(state, state.decider)
