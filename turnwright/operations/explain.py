"""Explains a stored session's actions, one value's history, and the luck of its dice."""

from typing import Any

import engine.explain
from actors.policies.tactics.passed_over import choices_in
from events.command import GM
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.records.stored import is_record
from turnwright.operations.records.timeline import explain_moments
from turnwright.operations.replay import open_session


def explain(
    store: Store,
    session: str,
    *,
    turn: int | None = None,
    seq: int | None = None,
    line: int | None = None,
    round: int | None = None,
    who: str | None = None,
    viewer: str | None = GM,
) -> list[dict[str, Any]]:
    """The actions that fit all that is given: with nothing, the whole session."""
    if line is None and is_record(store, session):
        return explain_moments(store, session, viewer, who, seq=seq, turn=turn, round=round)
    session, played, viewer = open_session(store, session, viewer)
    steps = engine.explain.select_steps(
        played, turn=turn, seq=seq, line=line, round=round, who=who, viewer=viewer
    )
    actions = engine.explain.explain(played, steps, viewer)
    # A list is its owner's secret, and only in a playtest did lists make every choice.
    if viewer == GM and store.run(session.partition("-")[0]).source == "playtest":
        by_seq = {action["seq"]: action for action in actions}
        for choice in choices_in(played, by_seq):
            by_seq[choice.seq]["passed_over"] = [
                {"line": line, **reason._asdict()} for line, reason in choice.numbered()
            ]
    return actions


def explain_events(store: Store, session: str, seqs: list[int]) -> list[dict[str, Any]]:
    """The actions that start at those events, such as an audit's violations."""
    _, played, _ = open_session(store, session, GM)
    wanted = set(seqs)
    steps = [step for step in engine.explain.find_steps(played.events) if step.seq in wanted]
    return engine.explain.explain(played, steps)


def why(store: Store, session: str, subject: str, viewer: str | None = GM) -> dict[str, Any]:
    """Every event that changed `subject`, which is NAME.FIELD."""
    session, played, viewer = open_session(store, session, viewer)
    return {"session": session, **engine.explain.why(played, subject, viewer)}


def luck(
    store: Store, session: str, viewer: str | None = GM, *, secrets: bool = False
) -> dict[str, Any]:
    """Only an imported log has `secrets` to ask for, and may be named by its run."""
    if is_record(store, session):
        from turnwright.operations.records.results import record_luck

        if viewer != GM:
            raise TurnwrightError("A real table's log does not say who knew what: leave out --as.")
        return record_luck(store, session, secrets=secrets)
    session, played, viewer = open_session(store, session, viewer)
    return {"session": session, **engine.explain.luck(played, viewer)}
