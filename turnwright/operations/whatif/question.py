"""Works out what is being asked, and makes the two lines that answer it."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from attrs import evolve, frozen

from actors.branching.commands import fork_command, replacement
from actors.branching.following import follow
from actors.branching.lines import Fork, start_lines
from actors.branching.logged_inputs import faults_of, find_point, line_of
from actors.branching.offers import answers_an_offer, find_answer
from actors.branching.options import changes_anything, fork_options
from actors.branching.violations import find_violations, fork_violation
from engine.explain import Step, select_steps
from engine.kernel.replay import Replay
from engine.words import listed
from events.command import Command
from events.errors import TurnwrightError
from events.kinds.disputes import DATA_TABLES
from events.kinds.effects import Offered
from turnwright.operations.whatif.audience import UNREADABLE, Audience
from turnwright.operations.whatif.seats import Seats, seat
from turnwright.operations.whatif.typed_changes import (
    names_its_actor,
    read_command,
    read_dice,
    read_options,
)

Change = Literal["nothing", "command", "options", "policies", "violation"]


@frozen
class Asking:
    """The user's words. At most one of `turn`, `seq` and `line` is given."""

    turn: int | None = None
    seq: int | None = None
    line: int | None = None
    # Text is written as in a table log: "Asha,attack,Orc,sword" and "6 5 2 / 4 1".
    command: Command | str | None = None
    dice: Sequence[Sequence[int]] | str | None = None
    overrides: Sequence[str] = ()
    # The user's own `--policy` words, which may name code to run.
    policies: Sequence[str] = ()
    by_the_rules: bool = False

    def steps_in(self, played: Replay) -> list[Step]:
        return select_steps(played, turn=self.turn, seq=self.seq, line=self.line)


@frozen
class Question:
    change: Change
    # What the branch is set against: the stored session, or at a violation the table's version.
    record: Replay
    fork: Fork
    # The command that the user named, by its seq in the stored session.
    named: int
    options: dict[str, Any]
    # For the unchanged line, and for the branch.
    seats: tuple[Seats, Seats]
    # Each thing that the user gave as a change, and that is none.
    as_it_was: list[str]


def lines_in_words(numbers: Iterable[int], most: int = 10) -> str:
    found = list(dict.fromkeys(numbers))
    more = [f"{len(found) - most} more"] if found[most:] else []
    return f"line{'s' * (len(found) > 1)} {listed([*found[:most], *more])}"


def ask(played: Replay, asking: Asking, audience: Audience, *, is_live: bool) -> Question:
    point = _find_violation(played, asking) if asking.by_the_rules else _find_place(played, asking)
    if played.rules.resolver and asking.command:
        point, asking = _find_offer(played, point, asking, audience)
    [step] = select_steps(played, seq=point)
    command, options, as_it_was = _read_changes(played, step, asking, audience)
    seats = seat(played.rules, asking.policies)
    record, both = played, (seats, seats)
    change: Change
    if command:
        change, made = "command", fork_command(played, point, command, options)
    elif options:
        change = "options"
        made = fork_options(played, point, options, seats.policies, is_live=is_live)
    elif faults_of(played.events, point):
        change, (record, made) = "violation", fork_violation(played, point)
    elif seats.names != (logged := seat(played.rules, ())).names:
        change, made, both = "policies", start_lines(played, point, {}), (logged, seats)
    else:
        as_it_was += ["the policies are the session's own"] * bool(asking.policies)
        change, made = "nothing", _whole_record(played, point)
    return Question(change, record, made, point, options, both, as_it_was)


def _find_place(played: Replay, asking: Asking) -> int:
    start = asking.steps_in(played)[0].seq
    return find_point(played, start, rolling=asking.dice is not None and asking.command is None)


def _find_offer(
    played: Replay, point: int, asking: Asking, audience: Audience
) -> tuple[int, Asking]:
    """An answer takes the place of the one that was given to the offer which it fits."""
    [step], state, command = select_steps(played, seq=point), played.state(point), asking.command
    assert command
    by_anyone = False
    if isinstance(command, str):
        with audience.vague(UNREADABLE):
            text, command = command, read_command(state.rules, command, step.who)
        by_anyone = not names_its_actor(state.rules, text)
    if not answers_an_offer(state, command):
        return point, asking
    if not by_anyone:
        audience.require_own(state, played.events[point], command, None)
    elif audience.is_guarded:
        raise TurnwrightError("Say whose answer it is: --do 'NAME,react,,parry'.")
    # The place that was named may itself hold an offer, as the start of a turn can.
    start = asking.steps_in(played)[0].seq
    if asking.seq is not None and type(played.events[asking.seq]) is Offered:
        start = asking.seq
    point, command = find_answer(played, start, command, by_anyone=by_anyone)
    return point, evolve(asking, command=command)


def _find_violation(played: Replay, asking: Asking) -> int:
    """The first in the place that is named, or in the whole session."""
    if asking.command or asking.dice is not None or asking.overrides:
        raise TurnwrightError("--by-the-rules is a change of its own: no --do, --dice or --set.")
    found = find_violations(played.events)
    for step in asking.steps_in(played):
        if line_of(played.events[step.seq]) in found:
            return step.seq
    if not found:
        raise TurnwrightError("No row of this session breaks a rule, so there is one version only.")
    lines = lines_in_words(found, 20)
    raise TurnwrightError(f"No row breaks a rule there. The audit found fault with {lines}.")


def _read_changes(
    played: Replay, step: Step, asking: Asking, audience: Audience
) -> tuple[Command | None, dict[str, Any], list[str]]:
    """The command and the options, less whatever the record has already."""
    state = played.state(max(step.seq - 1, 0))
    command, rules = asking.command, state.rules
    with audience.vague(UNREADABLE):
        if isinstance(command, str):
            command = read_command(rules, command, step.who)
    with audience.vague("--set takes an option and one of its values: options.ruins.text=fr."):
        # Traits and abilities are on the sheets, which a viewer may not know.
        tables = ("rule", "status") if audience.is_guarded else DATA_TABLES
        options = read_options(rules, asking.overrides, tables)
    dice, as_it_was = read_dice(rules, asking.dice), []
    if command or dice is not None:
        audience.require_own(state, played.events[step.seq], command, dice)
        words = "that is the action that was taken" if command else "those are the dice thrown"
        if not (command := replacement(played, step.seq, command, dice)):
            as_it_was.append(words)
    if options and not changes_anything(played, step.seq, options):
        verb = "has that value" if len(options) == 1 else "have those values"
        as_it_was.append(f"{listed(options)} {verb} already")
        options = {}
    return command, options, as_it_was


def _whole_record(played: Replay, point: int) -> Fork:
    lines, span = start_lines(played, point, {}), range(point, len(played.events))
    return follow(played.events, span, lines, options={})
