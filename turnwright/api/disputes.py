"""Looking into one session."""

from collections.abc import Mapping, Sequence
from os import fspath
from pathlib import Path
from typing import Any

from engine.scenario.load import load
from events.command import GM, Command
from turnwright.api.answers import Audit, Explanation, Story
from turnwright.api.arguments import Settings, Where, as_assignments, as_overrides, open_store
from turnwright.cli.output import harmless
from turnwright.operations.audit import audit as audit_table
from turnwright.operations.audit import read_table_file
from turnwright.operations.explain import explain as explain_actions
from turnwright.operations.replay import replay as replay_session
from turnwright.operations.whatif import whatif as branch_session


class Branch(dict[str, Any]):
    def __repr__(self) -> str:
        lines = [f"Session {self['session']} branches from {self['parent']}", *self["notes"]]
        lines += [f"  {self[n]['title']}: {self[n]['ending']}" for n in ("original", "branch")]
        return harmless("\n".join([*lines, *filter(None, [self["verdict"]])]))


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


def explain(
    session: str = "latest",
    *,
    turn: int | None = None,
    viewer: str = GM,
    store: Where | None = None,
) -> Explanation:
    """Each action of a turn, or of the whole session, with its rules, dice and changes."""
    return Explanation(explain_actions(open_store(store), session, turn=turn, viewer=viewer))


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
    n: int | None = None,
    seed: int = 0,
    policies: Mapping[str, str] | None = None,
    viewer: str = GM,
    store: Where | None = None,
) -> Branch:
    """Branch a session with another action, dice or options, and say whether it mattered.

    At a violation, `by_the_rules` sets the table's version against the rules'.
    """
    return Branch(
        branch_session(
            open_store(store),
            session,
            turn=turn,
            seq=seq,
            line=line,
            command=do,
            dice=dice,
            overrides=as_overrides(overrides),
            policies=as_assignments(policies),
            count=n,
            seed=seed,
            by_the_rules=by_the_rules,
            viewer=viewer,
        )
    )


def audit(
    scenario: Where, table: Where, *, overrides: Settings | None = None, store: Where | None = None
) -> Audit:
    """Play a real table's record, a CSV or xlsx file, through the rules, and store it."""
    rules = load(fspath(scenario), as_overrides(overrides))
    content = read_table_file(Path(table))
    return Audit(audit_table(open_store(store), rules, content, fspath(table)))
