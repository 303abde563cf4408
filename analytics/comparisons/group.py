"""The stored runs of one compare, sweep, tune or tournament, and what is missing from them."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import Any, Self

from attrs import frozen

from events.store import Run

# How the label of a tune's confirming run ends.
FRESH_DICE = ", on fresh dice"


def label_of(run: Run) -> str:
    return str(run.details["variant"])


def seating_label(teams: Sequence[str], policies: Sequence[str]) -> str:
    return ", ".join(f"{team}={policy}" for team, policy in zip(teams, policies, strict=True))


@frozen
class Group:
    """`id` is that of the first run, the baseline. Any of the runs may have been deleted."""

    id: str
    runs: list[Run]

    @classmethod
    def of(cls, run: Run, stored: Sequence[Run]) -> Self:
        group = run.details.get("group", run.id)
        runs = [each for each in stored if each.details.get("group", each.id) == group]
        if run.details["experiment"] == "tune":
            # Two resumes at once may both have added a value. The first of them counts.
            first = {label_of(each): each.id for each in reversed(runs)}
            runs = [each for each in runs if first[label_of(each)] == each.id]
        return cls(group, runs)

    @property
    def kind(self) -> str:
        return str(self.runs[0].details["experiment"])

    @property
    def plan(self) -> dict[str, Any]:
        """What was asked for. Every run keeps it; of release 1.0's, only the baseline has some."""
        details = self.runs[0].details
        older = {key: details[key] for key in ("team", "path", "target") if key in details}
        return dict(details.get("plan", older))

    @property
    def baseline(self) -> Run | None:
        return self.runs[0] if self.runs[0].id == self.id else None

    @property
    def confirmation(self) -> Run | None:
        fresh = (run for run in self.runs if label_of(run).endswith(FRESH_DICE))
        return next(fresh, None) if self.kind == "tune" else None

    @property
    def in_step(self) -> list[Run]:
        """The runs that share their dice."""
        confirmation = self.confirmation
        return [run for run in self.runs if run is not confirmation]

    @property
    def variants(self) -> list[Run]:
        return [run for run in self.in_step if run.id != self.id]

    @property
    def teams(self) -> list[str]:
        named = (team for run in self.runs for team in run.details["scenario"]["team"])
        return list(dict.fromkeys([*named, self.team]))

    @property
    def team(self) -> str:
        """Whose wins are spoken of."""
        teams = self.runs[0].details["scenario"]["team"]
        players = [name for name, team in teams.items() if team.get("players")]
        return str(self.plan.get("team") or [*players, *teams][0])

    @property
    def policies(self) -> list[str]:
        """Those of a tournament."""
        seated = (policy for run in self.runs for policy in run.details["seats"].values())
        return list(dict.fromkeys([*self.plan.get("policies", ()), *seated]))

    @property
    def missing(self) -> list[str]:
        """The labels of the runs that it had, and that the store does not."""
        if self.kind == "tournament":
            teams = list(self.runs[0].details["seats"])
            labels = [seating_label(teams, pair) for pair in permutations(self.policies, 2)]
        elif not (labels := self.plan.get("labels", [])):
            return [] if self.baseline else ["baseline"]
        return list((Counter(labels) - Counter(map(label_of, self.runs))).elements())

    @property
    def comparisons(self) -> int:
        """How many variants the intervals allow for. Deleting some must not narrow the others'."""
        lost = sum(not label.endswith(FRESH_DICE) for label in self.missing)
        return max(1, len(self.in_step) + lost - 1)

    @property
    def finished(self) -> bool:
        if self.kind == "tune" and not self.confirmation:
            if not any(label.endswith(FRESH_DICE) for label in self.missing):
                return False
        return all(run.finished for run in self.runs)
