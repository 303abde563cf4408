"""Which of a row's dice go with which roll, and how the rolls that it leaves open went."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.audit import results
from engine.audit.data_rules import reactions
from engine.audit.data_rules.areas import caught_by
from engine.audit.data_rules.rehearsal import Rehearsal, as_written, rehearse
from engine.audit.data_rules.standing_results import mismatches_in
from engine.audit.data_rules.written import Written
from engine.audit.open_rolls.picks import Picks
from engine.audit.open_rolls.search import Trial
from engine.audit.open_rolls.weighing import (
    Finding,
    Weighing,
    is_tried,
    may_stop_early,
)
from engine.effects.language.effects import Use, all_within
from engine.effects.resolving.resolver import program_of
from engine.kernel.game import Game
from engine.kernel.resolution import ANSWERS
from engine.kernel.state import State
from events.command import Command, Details
from events.event import Event
from events.kinds.table import Declared


def best_reading(
    game: Game, state: State, command: Command, details: Details, picks: Picks | None = None
) -> tuple[Written, Rehearsal]:
    row = as_written(command)
    row.picks = picks or row.picks
    row.is_forced = reactions.is_unoffered(state, command)
    if caught := caught_by(state, command, details.no_map):
        row.catches = caught.names
    trial = rehearse(game, state, command, row)
    if trial.row.is_senseless and details.result and not any(row.groups):
        return _assumed(game, state, command, row)
    if trial.row.is_senseless and may_stop_early(state, details, partial(_try, game, command, row)):
        rest_assumed = _assumed(game, state, command, replace(row, picks=row.picks or Picks()))
        if not rest_assumed[1].row.fault or not trial.row.is_interleaved:
            return rest_assumed
    if trial.row.is_interleaved:
        # A row has all its own dice first, whenever the rules come to the rolls that they cause.
        own = trial.row.own_rolls
        parted = replace(row, groups=row.groups[:own], caused=row.groups[own:])
        if not (again := rehearse(game, state, command, parted)).row.fault or trial.row.fault:
            return parted, again
    for other in _other_readings(game, state, command, row) if trial.row.fault else ():
        if not (again := rehearse(game, state, command, other)).row.fault:
            return other, again
    return row, trial


def _other_readings(game: Game, state: State, command: Command, row: Written) -> Iterator[Written]:
    """A table leaves out a save that cannot succeed, lists a die that its total has taken in, and
    throws the dice of darts together."""
    if targets := row.catches or command.targets:
        probe = rehearse(game, state, command, replace(row, unrolled=targets))
        if probe.row.doomed:
            yield replace(row, unrolled=tuple(probe.row.doomed))
    if row.picks and not row.picks.chosen:
        yield replace(row, picks=replace(row.picks, is_itemised=True))
    faces = row.groups[0] if len(row.groups) == 1 else ()
    if not isinstance(faces, str) and len(faces) > 1 and _repeats_itself(state, command):
        yield replace(row, groups=[(face,) for face in faces])


def over_all_throws(
    game: Game, state: State, command: Command, row: Written, trial: Rehearsal
) -> Finding | None:
    """None if the row leaves nothing open, neither a roll nor a spot that could excuse it."""
    details = command.details
    if not (details and is_tried(details)):
        return None
    is_open = bool(row.assumed or row.picks)
    if not (is_open or (details.no_map and mismatches_in(state, command, trial).wrong)):
        return None
    if trial.row.fault and not is_open:
        return None
    picks = replace(row.picks or Picks(), fills_gaps=is_open and bool(details.result))
    return Weighing(state, command, partial(_try, game, command, row), picks).finding()


def _try(game: Game, command: Command, row: Written, state: State, picks: Picks) -> Trial:
    trial = rehearse(game, state, command, replace(row, assumed=None, picks=picks))
    found, played, events = mismatches_in(state, command, trial), trial.row, trial.game.events
    assert played.picks
    # What a choice that nobody wrote down, or an answer's own open rolls, could give is not tried.
    if any(roll.is_gap for roll in played.picks.opened):
        played.picks.is_beyond |= any(map(_leaves_something_open, events[1:]))
    return Trial(played.picks, played.fault, found.right, found.disputed, events, trial.game.state)


def _leaves_something_open(event: Event) -> bool:
    if type(event) is not Declared or event.details is None:
        return False
    if event.details.implied:
        return event.action == ANSWERS["choice"]
    return bool(event.details.result) and not any(event.details.dice or ())


def _repeats_itself(state: State, command: Command) -> bool:
    script = program_of(state).scripts.get(command.using[0]) if command.using else None
    return bool(script and any(isinstance(each, Use) for each in all_within(script.do)))


def _assumed(game: Game, state: State, command: Command, row: Written) -> tuple[Written, Rehearsal]:
    """It counts as a success, unless a failure gives its very results and brings its answers."""
    said = {value for _, field, value in results.claims(state, command) if field == "success"}
    for outcome in () if True in said else ("failure", "foiled"):
        failed = replace(row, assumed=outcome)
        trial = rehearse(game, state, command, failed)
        wrong = [
            each for each in mismatches_in(state, command, trial).wrong if each.field != "success"
        ]
        if not trial.left and (False in said or not wrong):
            return failed, trial
    row = replace(row, assumed="failure" if False in said else "success")
    return row, rehearse(game, state, command, row)
