"""What a reader must know to trust a what-if: where its lines part, and what was not known."""

from collections.abc import Iterator
from typing import Any

from actors.branching.logged_inputs import faces_of, line_of
from engine.audit.open_rolls.table_dice import has_notes
from engine.audit.unknown_spots.guesses import unplaced
from engine.explain import select_steps
from engine.kernel.replay import Replay, fold
from engine.reproduce import contrast
from engine.words import listed
from events.kinds.combat import Moved
from events.kinds.disputes import Unchecked
from events.kinds.table import Asked, Entered, Ruled
from turnwright.operations.whatif.question import Question, lines_in_words
from turnwright.operations.whatif.side_by_side import corrected_lines

_END_OF_QUOTE = '."'
_HANDOVERS = {
    "verdict": "as far as {place}, which only one of them allows",
    "standing": "as far as {place}, after which they differ in who stands where or has the turn",
    "choice": "up to {place}, where the branch offers a choice that the record did not",
    "outright": "up to {place}, which sets a value outright and would wipe out the difference",
    "end": "to its end",
}


def _place_of(replay: Replay, seq: int) -> str:
    [step] = select_steps(replay, seq=min(seq, len(replay.events) - 1))
    if step.line is not None:
        return f"line {step.line}"
    return f"event {step.seq} (turn {step.turn})" if step.turn else "the start"


def on_the_fork(question: Question, played: Replay, viewer: str | None) -> Iterator[str]:
    made, record = question.fork, question.record
    place, named = _place_of(record, made.seq), _place_of(played, question.named)
    if question.change == "nothing":
        return
    if question.as_it_was:
        yield f"No change: {listed(question.as_it_was)}."
    if question.change == "violation":
        if place != named:
            yield f"{named.capitalize()} breaks a rule only because of {place}, its cause."
        yield f"This sets the table's version of {place} against the rules'."
        row = line_of(record.events[made.seq]) or 0
        if others := [n for n in corrected_lines(played.events) if n < row]:
            yield f"In both, the table's version of {lines_in_words(others)} stands."
    elif corrected := corrected_lines(played.events):
        yield (
            f"The audit has the rules' version of {lines_in_words(corrected)}, which is not what "
            "the table played. To branch from the table's, audit with --apply."
        )
    side = "before" if made.seq < question.named else "after"
    elsewhere = "" if place == named else f", {side} {named}"
    if made.parting:
        state = fold(record.rules, record.events[: made.parting.seq])
        words = contrast(state, made.parting, viewer, log="the record", rules="the new options")
        yield (
            f"Under the new options the first event that differs is at {place}{elsewhere}, so the "
            f"lines part there: {words}{'' if words.endswith(_END_OF_QUOTE) else '.'}"
        )
    elif question.change == "options" and made.handover is None and elsewhere:
        yield f"Under the new options, play first goes another way at {place}{elsewhere}."
    elif question.change == "options" and made.handover:
        yield "Under the new options no event of the record differs."
    if made.handover and made.handover.reason == "policies":
        yield (
            "These policies do not choose as the record's did, so the two stories differ for that "
            "reason too. The chances are of the same policies in both lines."
        )
    elif made.handover and not (made.handover.seq == made.seq and made.handover.reason != "choice"):
        seq, reason = made.handover
        how_far = _HANDOVERS[reason].format(place=_place_of(record, seq))
        yield f"Both lines keep to the record's own actions and dice {how_far}."
    is_thrown_anew = any(not (each.details and each.details.dice) for each in made.branch.rolled)
    if is_thrown_anew and not made.unchanged.rolled and _has_dice(question):
        yield (
            "The table's roll is known and the branch's is thrown anew, so the luck of that "
            "roll counts as part of the change."
        )


def _has_dice(question: Question) -> bool:
    made, record = question.fork, question.record
    seq = made.handover.seq if made.handover else question.named
    return bool(faces_of(record.events, made.seq if question.change == "violation" else seq))


def on_what_was_not_known(question: Question) -> Iterator[str]:
    events = question.record.events
    if question.change == "nothing" or not any(map(line_of, events)):
        return
    unchecked, line = [], 0
    for event in events:
        line = line_of(event) or line
        unchecked += [line] * (type(event) is Unchecked)
    if question.options and unchecked:
        rows = lines_in_words(unchecked)
        yield f"The options cannot be held against what went unchecked in {rows}."
    details = (event.details for event in events if isinstance(event, Asked))
    noted = [each.line for each in details if each and each.line and has_notes(each.dice)]
    if question.options and noted:
        yield (
            f"With no faces to read anew, the readings in {lines_in_words(noted)} stand as they "
            "are written, whatever the options make of such dice."
        )
    if any(isinstance(e, Asked) and e.details and e.details.no_map for e in events):
        yield "The table kept no map, so the positions that policies play from are not the table's."
    elif drawn := _drawn_by_lot(question):
        yield (
            f"The record never says where {listed(drawn)} stood, so their spots were drawn by "
            "lot. Other spots may give another answer."
        )


def _drawn_by_lot(question: Question) -> list[str]:
    """An audit under the rules' first revision kept no track of its guesses."""
    game = question.fork.unchanged.game
    drawn: dict[str, bool] = {}
    for event in game.events:
        if type(event) is Entered:
            drawn[event.target] = len(game.rules.sheets[event.target].at) > 2
        elif type(event) is Moved:
            drawn[event.actor] = False
        elif type(event) is Ruled and event.field == "at":
            drawn[event.target] = False
    drawn |= dict.fromkeys(unplaced(game.state), True)
    return [each.name for each in game.state.on_board if drawn.get(each.name) and not each.down]


def on_the_policies(
    question: Question, branch: dict[str, Any], *, names_bots: bool
) -> Iterator[str]:
    for bot in question.seats[1].replaced if names_bots else ():
        yield (
            f"Greedy plays in the place of {bot}, since a log never runs code. "
            "To use that bot, name its file with --policy."
        )
    if question.change == "policies":
        yield "The policies are the only change, so the unchanged line keeps the session's own."
    elif question.change == "nothing" and branch["by_policies"]:
        yield "The branch is a copy of the record, which policies play on from where it stops."
