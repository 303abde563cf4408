"""One what-if, from the user's words to the stored branch."""

from typing import Any

from actors.branching.lines import Ending, ending_of
from actors.branching.logged_inputs import before, inputs, line_of
from actors.session import play_out
from engine.explain import select_steps
from engine.kernel.acquaintance import met_teams
from engine.kernel.game import Game
from engine.kernel.knowledge import snapshot
from engine.kernel.replay import Replay, outcome_of
from engine.kernel.viewers import read_viewer, whose_view
from engine.reproduce import blaming_the_log
from events.command import GM
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.playtest import Progress
from turnwright.operations.whatif import notes
from turnwright.operations.whatif.audience import Audience
from turnwright.operations.whatif.chances import play_both, settled_rates, without_plays
from turnwright.operations.whatif.question import Asking, Question, ask
from turnwright.operations.whatif.side_by_side import is_branch, side_by_side, titles

MOST_PLAYS = 100_000
# Whoever asks about a violation wants to know whether it mattered, so it needs no count.
PLAYS_AT_A_VIOLATION = 200
Json = dict[str, Any]
_NO_ANSWER: Json = {"mattered": None, "verdict": None, "chances": None}


def whatif(
    store: Store,
    session: str,
    *,
    count: int | None = None,
    seed: int = 0,
    progress: Progress = lambda done, planned: None,
    viewer: str | None = GM,
    stores_a_copy: bool = True,
    **words: Any,
) -> Json:
    """`words` are the fields of `Asking`, and `count` is how often to play each line out.

    If nothing is changed it still `stores_a_copy`, since programs count on the answer's `session`.
    """
    asking = Asking(**words)
    if [asking.turn, asking.seq, asking.line].count(None) not in (2, 2 + asking.by_the_rules):
        raise TurnwrightError("Say where to branch, with one of --turn, --seq and --line.")
    if not 0 <= (count or 0) <= MOST_PLAYS:
        raise TurnwrightError(f"Each line can be played out at most {MOST_PLAYS:,} times.")
    stored = store.load(session)
    played = Replay(stored.log)
    audience = Audience(played.rules, read_viewer(played, viewer))
    is_live = "seed_commitment" in stored.run.details

    with blaming_the_log(played), audience.telling_refusals():
        question = ask(played, asking, audience, is_live=is_live)
        branch, real, withheld = _play_branch(question, played, audience)
        if question.change == "nothing" or audience.may_know_chances(
            question.record, real, question.fork.fight()
        ):
            teams = met_teams(question.record.state(), audience.viewer)
            answer = _answer(question, teams, count, seed, progress)
        else:
            answer = _NO_ANSWER
            withheld.append(
                "How play would go on tells how strong the opponents are, so "
                f"{whose_view(audience.viewer)} gives no chances while they are still to be fought."
            )
        lines = side_by_side(question, branch, audience.viewer, is_live=is_live)
        told = [
            *notes.on_the_policies(question, lines["branch"], names_bots=not audience.is_guarded),
            *notes.on_the_fork(question, played, audience.viewer),
            *notes.on_what_was_not_known(question),
            *withheld,
        ]

    for name, title in zip(("original", "branch"), titles(question, stored, played), strict=True):
        lines[name]["title"] = title
    lines["original"]["real"] = lines["original"]["title"] == "As played"
    if is_branch(stored, played) and question.change != "violation":
        told.append(f"Session {stored.id} is itself a branch, and not what was really played.")
    [step] = select_steps(played, seq=_in_the_stored_session(question, played))
    result = {
        "parent": stored.id,
        "seq": step.seq,
        "round": step.round,
        "turn": step.turn,
        "line": step.line,
        "viewer": audience.viewer,
        "change": question.change,
        "options": question.options,
        "notes": told,
        **answer,
        **lines,
    }
    branch_id = None
    if stores_a_copy or question.change != "nothing":
        earlier = inputs(played.events, 0, step.seq)
        differing = (seq for seq in earlier if played.events[seq] != question.record.events[seq])
        branch_id = store.add_session(
            "whatif",
            stored.run.scenario,
            branch.log(),
            outcome_of(branch.state),
            parent=stored.id,
            parent_seq=next(differing, step.seq),
            details=result,
        )
    return {"session": branch_id, **result, "state": snapshot(branch.state, audience.viewer)}


def _play_branch(
    question: Question, played: Replay, audience: Audience
) -> tuple[Game, Ending, list[str]]:
    """The branch as far as its viewer may see it, how the record ends, and a note of any cut."""
    record = before(question.record, len(question.record.events))
    real, whole = ending_of(record, question.fork.fight()), question.fork.branch.open()
    settled, hidden = len(whole.events), f"hidden from {whose_view(audience.viewer)}"
    if audience.may_play_on(real):
        play_out(whole, question.seats[1].policies())
    shown = audience.cut(played, whole)
    if len(shown.events) < settled or audience.cut(played, record) is not record:
        raise TurnwrightError(f"That would show something that is {hidden}.")
    is_cut = shown is not whole
    return shown, real, [f"The branch stops before it shows anything that is {hidden}."] * is_cut


def _in_the_stored_session(question: Question, played: Replay) -> int:
    """The fork's seq. The table's version of a record numbers its events otherwise."""
    seq = question.fork.seq
    if question.record is played:
        return seq
    return select_steps(played, line=line_of(question.record.events[seq]))[0].seq


def _answer(
    question: Question, teams: list[str], count: int | None, seed: int, progress: Progress
) -> Json:
    """The verdict if there is one, and the chances if they were asked for."""
    made, verdict = question.fork, without_plays(question)
    lines = (made.unchanged.open(), made.branch.open())
    is_stuck = any(not (g.state.active or ending_of(g, made.fight()).finished) for g in lines)
    if count is None:
        is_wanted = question.change == "violation" and (verdict or not is_stuck)
        count = PLAYS_AT_A_VIOLATION if is_wanted else 0
    if verdict:
        certain = {"count": 0, "seed": seed, "teams": settled_rates(question, teams), **verdict}
        return {**verdict, "chances": certain if count else None}
    if not count:
        return _NO_ANSWER
    if is_stuck:
        raise TurnwrightError("No fight is on there, so there is nothing to play out with -n.")
    chances = play_both(question, teams, count, seed, progress)
    return {"mattered": chances["mattered"], "verdict": chances["verdict"], "chances": chances}
