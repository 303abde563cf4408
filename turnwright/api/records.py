"""What real tables kept: importing a log, checking it, and setting it beside simulations."""

import warnings
from collections import Counter
from collections.abc import Mapping
from os import fspath
from pathlib import Path

from engine.words import listed, tallied
from turnwright.api.answers import Report
from turnwright.api.arguments import Settings, Where, open_store
from turnwright.api.checking import checked
from turnwright.api.display import Table
from turnwright.api.playing import Playing
from turnwright.api.scenarios import Scenario, as_rules
from turnwright.operations.importing import import_file
from turnwright.operations.records import names as naming
from turnwright.operations.records.disputes import disputes as check_log
from turnwright.operations.records.unusual import COLUMNS, in_words
from turnwright.operations.records.unusual import unusual as set_beside

_DISPUTES_SHOWN = 30


class Imported(Report):
    def _parts(self) -> list[str | Table]:
        if "session" in self:
            return [f"Session {self['session']}: {tallied(self['events'], 'event')}"]
        held = f"{tallied(self['evenings'], 'evening')} and {tallied(self['fights'], 'fight')}"
        skipped = Counter(each["why"] for each in self["skipped"]).most_common()
        return [
            f"Run {self['run']}: {self['name']} ({self['format']}) has {held}.",
            f"Added {tallied(self['added'], 'event')}; {self['already']:,} were there already.",
            *self["notes"],
            Table(("Skipped", "Why"), [(count, why) for why, count in skipped]),
        ]


class Disputes(Report):
    def _parts(self) -> list[str | Table]:
        rows = [
            (verdict, each["where"], "(secret) " * each["secret"] + each["what"], each["why"])
            for verdict in ("wrong", "doubtful")
            for each in self[verdict]
        ]
        table = Table(("Verdict", "Where", "What", "Why"), rows[:_DISPUTES_SHOWN])
        parts: list[str | Table] = [f"{self['name']}: {self['verdict']}", table]
        if more := len(rows[_DISPUTES_SHOWN:]):
            parts.append(f"There are {more:,} more.")
        if secret := self["secrets_left_out"]:
            parts.append(f"Left out as secret: {tallied(secret, 'event')}.")
        return parts


class Names(Report):
    def _parts(self) -> list[str | Table]:
        rows = [(c["name"], c["events"], "; ".join(c["written"])) for c in self["characters"]]
        alike = (f"{listed(each)} may be one character." for each in self["suggested"])
        return [Table(("Character", "Events", "Written as"), rows), *alike]


class Unusual(Report):
    def _parts(self) -> list[str | Table]:
        return [self["verdict"], Table(COLUMNS, [*map(in_words, self["figures"])]), *self["notes"]]


@checked
def import_log(
    file: Where,
    *,
    name: str | None = None,
    into: str | None = None,
    apart: bool = False,
    store: Where | None = None,
) -> Imported:
    """Store a real table's log, or an exported session. Only what is new is added.

    A log joins the run that holds another copy of it, or the run `into`; with `apart`, none.
    """
    opened = open_store(store)
    found = import_file(opened, Path(file), fspath(file), title=name, into=into, apart=apart)
    for warning in found.get("warnings", ()):
        warnings.warn(warning, stacklevel=3)
    return Imported(found)


@checked
def disputes(
    run: str = "latest",
    *,
    scenario: Scenario | None = None,
    secrets: bool = False,
    store: Where | None = None,
) -> Disputes:
    """Check the totals, hits and damage of an imported log, or of one evening's session.

    The sheets of a `scenario` give the ACs that the log does not.
    """
    rules = None if scenario is None else as_rules(scenario)
    return Disputes(check_log(open_store(store), run, rules=rules, secrets=secrets))


@checked
def names(run: str = "latest", *, secrets: bool = False, store: Where | None = None) -> Names:
    """An imported log's characters, and the names that may be of one character."""
    return Names(naming.list_names(open_store(store), run, secrets=secrets))


@checked
def merge_names(run: str, *names: str, into: str, store: Where | None = None) -> Names:
    """Count these names as one character, who is called `into`."""
    naming.merge_names(opened := open_store(store), run, names, into)
    return Names(naming.list_names(opened, run))


@checked
def unmerge_names(run: str, *names: str, store: Where | None = None) -> Names:
    """Undo the merging of these names."""
    naming.unmerge_names(opened := open_store(store), run, names)
    return Names(naming.list_names(opened, run))


@checked
def unusual(
    run: str,
    scenario: Scenario,
    *,
    fight: int | None = None,
    sessions: int | None = None,
    secrets: bool = False,
    seed: int | None = None,
    policies: Mapping[str, str] | None = None,
    overrides: Settings | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    store: Where | None = None,
) -> Unusual:
    """Set a real fight beside simulations of it. `scenario` may also be a playtest's run.

    With no `fight`, it is the one whose names best fit the scenario's.
    """
    play = Playing(seed, policies, overrides, workers, cluster, time_limit, store)
    subject = play.subject(scenario)
    with play.settings(sessions) as how:
        return Unusual(set_beside(how, run, subject, fight, secrets=secrets))
