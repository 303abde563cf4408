"""Looking into one session."""

from collections.abc import Mapping, Sequence
from os import fspath
from pathlib import Path

from events.command import GM, Command
from events.errors import TurnwrightError
from turnwright.api.answers import Audit, Branch, Explanation, Story
from turnwright.api.arguments import (
    Settings,
    Where,
    as_assignments,
    as_overrides,
    open_store,
    plain,
)
from turnwright.api.checking import checked
from turnwright.api.scenarios import Scenario, as_rules
from turnwright.operations.audit import audit as audit_table
from turnwright.operations.audit import read_table_file
from turnwright.operations.explain import explain as explain_actions
from turnwright.operations.replay import replay as replay_session
from turnwright.operations.whatif import whatif as branch_session


@checked
def replay(
    session: str = "latest",
    *,
    turn: int | None = None,
    seq: int | None = None,
    viewer: str = GM,
    store: Where | None = None,
) -> Story:
    """A session's story and state: at its end, after a turn, or after an event.

    With a character as `viewer`, what they did not know is None.
    """
    return Story(replay_session(open_store(store), session, turn=turn, seq=seq, viewer=viewer))


@checked
def explain(
    session: str = "latest",
    *,
    turn: int | None = None,
    seq: int | None = None,
    line: int | None = None,
    round: int | None = None,
    who: str | None = None,
    viewer: str = GM,
    store: Where | None = None,
) -> Explanation:
    """Each action that fits all that is given, with its rules, dice and changes."""
    found = explain_actions(
        open_store(store),
        session,
        turn=turn,
        seq=seq,
        line=line,
        round=round,
        who=who,
        viewer=viewer,
    )
    return Explanation(found)


@checked
def whatif(
    session: str = "latest",
    *,
    turn: int | None = None,
    seq: int | None = None,
    line: int | None = None,
    do: Command | str | None = None,
    dice: Sequence[Sequence[int]] | str | None = None,
    overrides: Settings | None = None,
    by_the_rules: bool = False,
    sessions: int | None = None,
    seed: int = 0,
    policies: Mapping[str, str] | None = None,
    viewer: str = GM,
    store: Where | None = None,
    n: int | None = None,
) -> Branch:
    """Branch a session with another action, dice or options, and say whether it mattered.

    At a violation, `by_the_rules` sets the table's version against the rules'.
    `sessions`, or `n` for short, is how often to play each line out.
    """
    return Branch(
        branch_session(
            open_store(store),
            session,
            turn=turn,
            seq=seq,
            line=line,
            command=do,
            dice=_as_rolls(dice),
            overrides=as_overrides(overrides),
            policies=as_assignments(policies),
            count=n if sessions is None else sessions,
            seed=seed,
            by_the_rules=by_the_rules,
            viewer=viewer,
        )
    )


def _as_rolls(dice: object) -> list[list[int]] | str | None:
    rolls = plain(dice)
    if rolls is None or isinstance(rolls, str):
        return rolls
    if isinstance(rolls, list) and all(isinstance(roll, list) for roll in rolls):
        if all(isinstance(face, int) for roll in rolls for face in roll):
            return rolls
    raise TurnwrightError(
        f"dice has the faces of each roll, such as [[6, 5, 2], [4, 1]], not {dice!r:.80}."
    )


@checked
def audit(
    scenario: Scenario,
    table: Where,
    *,
    apply: bool = False,
    no_map: bool = False,
    overrides: Settings | None = None,
    store: Where | None = None,
) -> Audit:
    """Play a real table's record, a CSV or xlsx file, through the rules, and store it.

    With `apply`, what the table did stands. With `no_map`, no board or position is needed.
    """
    rules = as_rules(scenario, overrides, no_map=no_map)
    content = read_table_file(Path(table))
    name = fspath(table)
    return Audit(audit_table(open_store(store), rules, content, name, apply=apply, no_map=no_map))
