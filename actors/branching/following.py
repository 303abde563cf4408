"""Gives both lines the record's own commands and dice, for as long as they fit the branch.

What people really chose is better evidence than what a policy would choose, but only while they
would have faced the same choice.
"""

from collections.abc import Container, Sequence
from typing import Any

import attrs

from actors.branching.lines import Fork, Handover, Line, Options, set_options
from actors.branching.logged_inputs import caused_by, faults_of, inputs, line_of
from actors.branching.offers import has_vanished, is_unforeseen, letting_pass
from actors.memory import Memory
from actors.policies.registry import make_policy
from actors.view import View
from engine.audit.dice import DICE_RULE
from engine.audit.judge import play, with_details
from engine.audit.results import OUTCOMES, claims
from engine.kernel.candidates import candidates
from engine.kernel.decide import is_legal
from engine.kernel.game import Game
from engine.kernel.replay import undone
from engine.kernel.resolution import DECLINE
from engine.kernel.state import State
from engine.reproduce import feed
from events.command import Command, Details
from events.event import Event
from events.kinds.table import Asked, Refused, Undone


def give(game: Game, given: Event | Command, options: Options) -> list[Event]:
    """Play an input in a branch whose `options` are set. Returns the events that it makes."""
    start, rules = len(game.events), game.state.rules
    if isinstance(given, Command):
        play(game, given)
    else:
        feed(game, given)
    made = game.events[start:]
    if game.state.rules is not rules:
        # An undo reached back past the fork, or the record changed options of its own.
        set_options(game, options)
    return made


def by_the_rules(row: Asked) -> Asked:
    return attrs.evolve(row, details=with_details(row.command, apply=False).details)


def for_branch(events: Sequence[Event], seq: int) -> Event:
    """A row that needed no ruling gets none, or its written result would outweigh the change."""
    given = events[seq]
    is_clean_row = line_of(given) is not None and not faults_of(events, seq)
    return by_the_rules(given) if is_clean_row and isinstance(given, Asked) else given


def follow(
    events: Sequence[Event],
    span: range,
    lines: Fork,
    *,
    options: Options,
    choices: Container[int] = (),
    first: Event | None = None,
    passes_offers: bool = False,
) -> Fork:
    """Play the inputs of `span` in both `lines`. The branch may have another `first` one.

    If all of them fit, it stops at the first of the `choices` where the branch has a better one.
    An offer that only the branch has is such a choice, unless it `passes_offers`.
    """
    unchanged, branch = lines.unchanged.open(), lines.branch.open()
    gone = undone(events)
    never_played: set[int] = set()
    tempted: Fork | None = None

    def stop(handover: Handover | None, branch_line: Line | None = None) -> Fork:
        new = branch_line or Line(branch.copy())
        return Fork(span.start, Line(unchanged.copy()), new, handover)

    def let_offers_pass(seq: int) -> None:
        nonlocal tempted
        while is_unforeseen(branch.state, events, seq):
            if not (tempted or passes_offers or seq in gone) and _would_be_taken(branch):
                tempted = stop(Handover(seq, "choice"))
            give(branch, letting_pass(branch.state), options)

    for seq in inputs(events, span.start, span.stop):
        given = first if first and seq == span.start else for_branch(events, seq)
        let_offers_pass(seq)
        if unchanged.state.offer and has_vanished(branch.state, given):
            feed(unchanged, events[seq])
            if seq not in gone and _stand_apart(branch.state, unchanged.state):
                return stop(Handover(seq, "standing"))
            continue
        if seq not in gone:
            if not tempted and seq in choices and _has_a_new_choice(branch, unchanged.state):
                tempted = stop(Handover(seq, "choice"))
            if _sets_what_differs(given, branch.state, unchanged.state):
                return tempted or stop(Handover(seq, "outright"))
        logged = caused_by(events, seq)
        was_refused = type(logged[0]) is Refused
        feed(unchanged, events[seq])
        if (was_refused and seq in gone) or _takes_back(logged, never_played):
            continue
        answer = give(branch, given, options)[0]
        if seq in gone:
            # What the GM took back settles nothing, however the branch judges it.
            never_played |= {seq} if type(answer) is Refused else set()
        elif was_refused != (type(answer) is Refused):
            return stop(Handover(seq, "verdict"), _with_new_roll(branch, answer))
        elif _stand_apart(branch.state, unchanged.state):
            return stop(Handover(seq, "standing"))
    if passes_offers or (span.stop == len(events) and not unchanged.state.offer):
        let_offers_pass(span.stop)
    return tempted or stop(Handover(len(events), "end") if span.stop == len(events) else None)


def _takes_back(logged: list[Event], seqs: set[int]) -> bool:
    return type(last := logged[-1]) is Undone and last.first in seqs


def _stand_apart(one: State, other: State) -> bool:
    """While an offer is open in either, the command that it broke into is not over."""
    is_over = all(each.offer is None or each.offer.asks == "dice" for each in (one, other))
    return is_over and _standing(one) != _standing(other)


def _standing(state: State) -> tuple[object, ...]:
    everyone = [(c.team, c.at, c.down, c.hostile) for c in state.characters.values()]
    return state.phase, state.round, state.active, state.winner, everyone


def _has_a_new_choice(branch: Game, unchanged: State) -> bool:
    """Whether greedy would do something that only the branch allows. Much else may be idle."""
    state, name = branch.state, branch.state.decider
    if name is None or all(is_legal(unchanged, command) for command in candidates(state, name)):
        return False
    choice = _greedys_choice(branch, name)
    return choice is not None and not is_legal(unchanged, choice)


def _would_be_taken(branch: Game) -> bool:
    """Whether greedy would do anything with the open offer but let it pass."""
    offer = branch.state.offer
    assert offer
    choice = None if offer.asks == "dice" else _greedys_choice(branch, offer.actor)
    return choice is not None and choice.action != DECLINE


def _greedys_choice(branch: Game, name: str) -> Command | None:
    view = View(branch.state, name, Memory(branch, name))
    choice = make_policy(branch.state.rules, name, "greedy").choose(view)
    return choice if isinstance(choice, Command) else None


def _sets_what_differs(given: Event, branch: State, unchanged: State) -> bool:
    if not isinstance(given, Asked):
        return False
    names: list[Any] = list(given.targets) if given.action == "set" else []
    if given.details and (given.details.apply or not given.details.dice):
        names += [name for name, field, _ in claims(branch, given.command) if field not in OUTCOMES]
    return any(branch.characters.get(name) != unchanged.characters.get(name) for name in names)


def _with_new_roll(game: Game, answer: Event) -> Line:
    """If only its dice were wrong, the action is still taken, with the dice that are due.

    If it only had rolls to spare, those that were due stand.
    """
    if type(answer) is not Refused or answer.rule != DICE_RULE:
        return Line(game)
    details = answer.details or Details()
    modifier, thrown = details.modifier, details.dice or ()
    for kept in range(len(thrown) - 1, 0, -1):
        command = answer.command._replace(details=Details(modifier=modifier, dice=thrown[:kept]))
        trial = game.copy()
        if trial.submit(command) is None and not trial.state.offer:
            return Line(game, (command,))
    command = answer.command._replace(details=Details(modifier=modifier))
    # An audit passes over spots that are unknown, and a refusal now would go by made-up ones.
    return Line(game) if game.copy().submit(command) else Line(game, (command,))
