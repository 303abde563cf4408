"""Other options: the whole record is judged under them, and parts where it first goes otherwise."""

from collections.abc import Sequence
from typing import Any

import attrs

from actors.branching.following import follow, for_branch, give
from actors.branching.lines import (
    Fork,
    Handover,
    Line,
    Options,
    Policies,
    set_options,
    start_lines,
)
from actors.branching.logged_inputs import before, caused_by, inputs, is_by_policy
from actors.session import play_out
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from engine.reproduce import Divergence, first_difference, reproduce, without_bookkeeping
from events.errors import LogError
from events.event import Event
from events.kinds.disputes import DATA_TABLES, OptionsChanged


def changes_anything(replay: Replay, point: int, options: Options) -> bool:
    """Whether they differ from those in force at `point`, or at any time after it."""
    later = [
        s + 1 for s in inputs(replay.events, point) if type(replay.events[s]) is OptionsChanged
    ]
    for seq in (point, *later):
        game = before(replay, seq)
        held = _values(game.state.rules)
        set_options(game, options)
        if _values(game.state.rules) != held:
            return True
    return False


def _values(rules: Rulebook) -> dict[str, Any]:
    """Settled, since an option that is not set may follow another."""
    options = {name: each.settled(rules.options) for name, each in rules.ruleset.options().items()}
    return options | {table: rules.resolved.get(table) for table in DATA_TABLES}


def fork_options(
    replay: Replay, point: int, options: Options, policies: Policies, *, is_live: bool
) -> Fork:
    """`point` counts only where no event differs, or where policies would choose otherwise."""
    events = replay.events
    by_policy = [] if is_live else [seq for seq in inputs(events) if is_by_policy(events[seq])]
    altered, parting = first_altered(replay, options) or (len(events), None)

    asked_from = next((seq for seq in by_policy if seq >= point), len(events))
    if asked_from < altered:
        lines = start_lines(replay, asked_from, options)
        if _first_other_choice(events, asked_from, lines.unchanged, policies) is None:
            chosen = _first_other_choice(events, asked_from, lines.branch, policies)
            if chosen is not None and chosen <= altered:
                return start_lines(replay, chosen, options)
        elif not parting:
            # Policies that do not repeat the record cannot say where it would have changed.
            return attrs.evolve(lines, handover=Handover(asked_from, "policies"))

    start = altered if parting else point
    # Once an event differs, policies decide afresh. Only people's commands are kept.
    stop = next((seq for seq in by_policy if parting and seq > start), len(events))
    # Policies have been asked already, and the altered input itself is played whatever it offers.
    choices = set(inputs(events, start + bool(parting))).difference(by_policy)
    lines = start_lines(replay, start, options)
    made = follow(events, range(start, stop), lines, options=options, choices=choices)
    return attrs.evolve(made, parting=parting)


def first_altered(replay: Replay, options: Options) -> tuple[int, Divergence] | None:
    """The first input that has other events under `options`, and the first of those."""
    events, game = replay.events, before(replay, 0)
    set_options(game, options)
    for seq in inputs(events):
        logged, made = caused_by(events, seq), give(game, for_branch(events, seq), options)
        sides = ([without_bookkeeping(event) for event in side] for side in (logged, made))
        if found := first_difference(seq, *sides):
            own = reproduce(before(replay, 0), events[: seq + len(logged)])
            if own is None:
                offset = found.seq - seq
                old, new = (next(iter(side[offset:]), None) for side in (logged, made))
                return seq, Divergence(found.seq, old, new)
            if own.seq < len(events):
                raise LogError(
                    f"Other options cannot be held against this session, whose event {own.seq} "
                    "is not what its own options give. 'verify' says more."
                )
    return None


def _first_other_choice(
    events: Sequence[Event], start: int, line: Line, policies: Policies
) -> int | None:
    """The first input from `start` on at which policies that play `line` leave the record."""
    played = play_out(line.open(), policies()).events[len(line.game.events) :]
    seqs = list(inputs(events, start))
    chosen = [played[seq] for seq in inputs(played)][: len(seqs)]
    found = first_difference(0, [events[seq] for seq in seqs], chosen)
    return None if found is None else seqs[found.seq]
