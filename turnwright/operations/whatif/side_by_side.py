"""Tells the record and the branch side by side."""

from typing import Any

from actors.branching.lines import Ending, ending_of
from actors.branching.logged_inputs import before, faults_of, inputs, is_by_policy, line_of, stands
from engine.explain.changes import changes
from engine.kernel.game import Game
from engine.kernel.replay import Replay, fold
from engine.reproduce import first_difference, without_bookkeeping
from engine.words import counted
from events.event import Event
from events.kinds.disputes import OptionsChanged
from events.kinds.table import TurnStarted
from events.store import StoredSession
from turnwright.operations.replay import story
from turnwright.operations.whatif.question import Question

Json = dict[str, Any]


def is_branch(stored: StoredSession, played: Replay) -> bool:
    """An imported branch may have lost its label, but a table log has only rows."""
    if "whatif" in (stored.run.source, stored.run.details.get("exported_from")):
        return True
    if OptionsChanged in map(type, played.events):
        return True
    return played.state().by_hand and any(map(is_by_policy, played.events))


def corrected_lines(events: list[Event]) -> list[int]:
    """The rows for which a log has the rules' version, and not the table's."""
    seqs = (seq for seq in inputs(events) if not all(map(stands, faults_of(events, seq))))
    return [line for seq in seqs if (line := line_of(events[seq])) is not None]


def titles(question: Question, stored: StoredSession, played: Replay) -> tuple[str, str]:
    """Only what was really played is called so."""
    is_invented = is_branch(stored, played)
    if question.change == "violation":
        return "The table's version" if is_invented else "As played", "By the rules"
    if is_invented:
        return f"In the branch {stored.id}", "In the new branch"
    return "As audited" if corrected_lines(played.events) else "As played", "In the branch"


def side_by_side(question: Question, branch: Game, viewer: str | None, *, is_live: bool) -> Json:
    """Each line's ending, and its story from the fork."""
    made, record, fight = question.fork, question.record, question.fork.fight()
    real = ending_of(before(record, len(record.events)), fight)
    ending, played = ending_of(branch, fight), Replay(branch.log())
    old, new = (_after(events, made.seq) for events in (record.events, branch.events))
    compared = [without_bookkeeping(event) for event in old.values()]
    found = first_difference(0, compared, [without_bookkeeping(event) for event in new.values()])
    # A branch that only goes on where the record stops does not differ from it.
    parting = found.seq if found and found.logged else None

    handover = len(made.branch.open().events)
    old_span = _span(record.events, made.seq, [*old][parting] if parting is not None else 0, real)
    if is_live or any(map(line_of, record.events[made.seq :])):
        old_span = range(made.seq, real.events)
    parted = [*new, len(branch.events)][parting] if parting is not None else 0
    is_one_play = ending.finished and not ending_of(made.branch.open(), fight).finished
    first = min(new, default=len(branch.events))
    told = story(played, _span(branch.events, first, max(parted, handover - 1), ending), viewer)
    return {
        "same": found is None,
        "differences": changes(
            fold(record.rules, record.events[: real.events]),
            fold(played.rules, played.events[: ending.events]),
            viewer,
        ),
        "original": {
            **_ended(real, fight, "The record stops here, undecided."),
            "story": story(record, old_span, viewer) if found else [],
        },
        "branch": {
            **_ended(ending, fight, "The branch stops here, undecided.", is_one_play),
            "by_policies": is_one_play,
            "seq": first,
            "story": [each | {"by_policies": each["seq"] >= handover} for each in told if found],
        },
    }


def _after(events: list[Event], start: int) -> dict[int, Event]:
    """By seq, without any change of options, which only one line may have."""
    return {s: e for s, e in enumerate(events[start:], start) if type(e) is not OptionsChanged}


def _span(events: list[Event], start: int, parting: int, ending: Ending) -> range:
    """Through the turn in which the lines part."""
    later = range(max(start, parting) + 1, ending.events)
    return range(start, next((s for s in later if type(events[s]) is TurnStarted), ending.events))


def _ended(ending: Ending, fight: int | None, undecided: str, is_one_play: bool = False) -> Json:
    which, rounds = "" if fight is None else f" fight {fight}", counted(ending.rounds, "round")
    result = f"team {ending.winner} wins" if ending.winner else "nobody wins"
    words = f"In {'this one play' if is_one_play else 'the end'} {result}{which}, after {rounds}."
    return {
        "winner": ending.winner,
        "rounds": ending.rounds,
        "finished": ending.finished,
        "ending": words if ending.finished else undecided,
    }
