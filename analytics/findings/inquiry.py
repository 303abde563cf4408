"""What a finding is, and the questions that it can ask of a run."""

import re
import shlex
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from attrs import field, frozen

from analytics.charts.labels import stage_labels
from analytics.database import Database
from analytics.findings.findings_cache import FindingsCache
from analytics.results.own_rules import loops, own_rule_counts
from analytics.sql.statements import statement
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from engine.words import from_the_first, listed
from events.store import Run

# Questions that follow each session event by event look no further, so their cost is bounded.
SAMPLE = 2_000
# Asked of a whole run at once, these would hold something of every session in memory.
_ASKED_IN_PARTS = {"own_rules": own_rule_counts, "endless": loops}

Status = Literal["suspicion", "confirmed", "fact"]
Rows = list[dict[str, Any]]


@frozen(kw_only=True)
class Finding:
    """A "fact" is read straight from the logs. A "suspicion" becomes "confirmed" by a test."""

    kind: str
    title: str
    text: str
    status: Status = "fact"
    # From 0 to 1, for ranking. Below 0.3 it is of interest, and no sign of a fault.
    weight: float
    session: str | None
    turn: int | None = None
    # What to run next: the comparison that would settle it, or else a look at the session.
    command: str = field()
    sql: str
    evidence: dict[str, Any]

    @command.default
    def _look(self) -> str:
        if self.turn is None:
            return f"turnwright replay {self.session}"
        return f"turnwright explain {self.session} --turn {self.turn}"


def weight(least: float, share: float) -> float:
    """From `least` to 0.3 more, as a fault's share of the play goes from none to all."""
    return round(least + 0.3 * min(share, 1), 4)


def quoted(argument: str) -> str:
    """For a shell. Double quotes work on Windows too, but only the others keep all text inert."""
    if re.search(r'["$`\\!%]', argument):
        return shlex.quote(argument)
    return f'"{argument}"'


def policies(rules: Rulebook, names: Iterable[str] = ()) -> str:
    return listed(sorted({rules.policy_of(name) for name in names or rules.sheets}))


@frozen(slots=False)
class Inquiry:
    database: Database
    run: Run
    rules: Rulebook

    @cached_property
    def cache(self) -> FindingsCache:
        return FindingsCache(self.database, self.run, self.rules)

    def ask(self, name: str, **values: object) -> tuple[Rows, str]:
        """The rows of NAME.sql, and the query with its values filled in, as a user can run it."""
        sql = statement(f"findings/{name}", run=self.run.id, sample=SAMPLE, **values)
        return self.cache.recall(sql, Rows, lambda: self.database.query_sample(sql, SAMPLE)), sql

    def ask_whole_run(self, name: str) -> tuple[Rows, str]:
        """As `ask`, for a query that looks beyond the sample."""
        sql = statement(f"findings/{name}", run=self.run.id, sample=SAMPLE)

        def work() -> Rows:
            if name in _ASKED_IN_PARTS:
                return _ASKED_IN_PARTS[name](self.database, self.run.id)
            return self.database.query_text(sql)

        return self.cache.recall(sql, Rows, work), sql

    def in_fight(self, number: int) -> str:
        """Words that place something in a campaign's fight, named as its charts name it."""
        stages = self.rules.stages
        labels = zip(stage_labels(stages), stages, strict=False)
        fights = [label for label, stage in labels if stage.fight]
        return f" in “{fights[number - 1]}”" if number <= len(fights) else ""

    def replay(self, session: str) -> Replay:
        return Replay(self.database.store.load(session).log)

    @cached_property
    def sampled(self) -> int:
        [row], _ = self.ask("sampled")
        return int(row["sessions"])

    @property
    def scope(self) -> str:
        """A sentence to end with, when the sample is not the whole run."""
        is_whole = self.sampled == self.run.stored
        return "" if is_whole else from_the_first(self.sampled)
