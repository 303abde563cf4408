"""Tells the events of `events.kinds.disputes`."""

from engine.kernel.state import State
from engine.scenario.mapless import has_no_board
from engine.story.phrases import because, result_subject, value_name
from engine.story.registry import Seen, tells
from engine.words import listed
from events.kinds import disputes


@tells(disputes.Overruled)
def _overruled(state: State, seen: Seen) -> str:
    return f"The GM lets it stand, though it breaks {seen.rule}" + because(seen.message)


@tells(disputes.Unchecked)
def _unchecked(state: State, seen: Seen) -> str:
    if seen.missing == "dice" and getattr(seen, "possible", False):
        return "Some roll could give the table's result, so it is possible, but unchecked."
    if seen.missing == "dice":
        return "For want of dice, the table's result is taken unchecked."
    if seen.missing == "faces":
        return "The throws that fit the reading do not all come to the same, so it goes unchecked."
    if seen.missing == "roll":
        return f"Nobody wrote down {seen.actor}'s roll, so it is left out."
    if seen.missing == "earlier roll":
        return "That depends on a roll which nobody wrote down, and goes unchecked."
    if seen.missing == "choice":
        return f"Nobody wrote down what {seen.actor} chose, so the first option is taken unchecked."
    if seen.missing == "spot":
        return f"{seen.rule} goes unchecked: it depends on a spot that the table has not given."
    return f"With no map, {seen.rule} goes unchecked."


@tells(disputes.Doubted)
def _doubted(state: State, seen: Seen) -> str | None:
    if not seen.in_doubt or (seen.area and has_no_board(state.rules.scenario.board.size)):
        return None
    if seen.area:
        return f"The table has not said where {seen.target} stands, so the spot shown is a guess."
    if seen.field is None:
        return None
    what = f"{seen.target}'s {state.rules.label(seen.field)}"
    if seen.field in state.rules.statuses:
        what = f"whether {seen.target} is {state.rules.label(seen.field)}"
    elif (ability := seen.field.partition(".")[2]) in state.rules.abilities:
        what = f"whether {seen.target}'s {ability} is spent"
    cause = "That roll" if seen.rule == "core.unwritten" else "A spot that the table has not given"
    return f"{cause} may change {what}, which is left as it was."


@tells(disputes.Mismatched)
def _mismatched(state: State, seen: Seen) -> str:
    stands = "The table's result stands." if seen.applied else "The rules' result stands."
    if seen.recorded is None:
        return f"The table's result for {seen.target} is not what the rules give. {stands}"
    what = result_subject(state.rules, seen.target, seen.field, seen.recorded)
    return (
        f"For {what} the table has {value_name(seen.recorded, state.rules.label)}, "
        f"and the rules give {value_name(seen.expected, state.rules.label)}. {stands}"
    )


@tells(disputes.OptionsChanged)
def _options_changed(state: State, seen: Seen) -> str:
    changes = (f"{name} is {value_name(value)}" for name, value in seen.options.items())
    return f"From here on, {listed(changes)}."
