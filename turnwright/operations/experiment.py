"""A group of runs that share a seed, and so their dice."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from actors.batches import Workers
from actors.policies.bots import Bot
from analytics.comparisons import paired_wins, win_comparisons
from analytics.database import Database
from analytics.statistics import checkpoints, difference_is_settled
from engine.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.playtest import Playtest, Progress
from turnwright.operations.variants import require_few

# A label, the rules, and any details to keep with the run.
Variant = tuple[str, Rulebook, dict[str, Any]]
# Whether so many sessions of each run are enough for a half-width.
Precise = Callable[[Database, int, float], bool]


class Experiment:
    """The first run is the baseline, and its id names the group."""

    def __init__(self, store: Store, baseline: Playtest, bots: Sequence[Bot] = ()) -> None:
        self.store = store
        self.bots = bots
        self.baseline = baseline
        self.tests = [baseline]
        self.group = self.baseline.run.id

    @classmethod
    def start(
        cls,
        store: Store,
        kind: str,
        variants: Sequence[Variant],
        *,
        sessions: int | None,
        seed: int | None,
        until: float | None,
        bots: Sequence[Bot] = (),
        overrides: Sequence[str] = (),
    ) -> Self:
        """If any variant cannot be played, nothing is left in the store."""
        require_few(len(variants) - 1)
        (label, rules, details), *others = variants
        details = {"experiment": kind, "variant": label, "overrides": list(overrides), **details}
        baseline = Playtest.start(
            store, rules, sessions=sessions, seed=seed, until=until, details=details, bots=bots
        )
        experiment = cls(store, baseline, bots)
        try:
            for variant in others:
                experiment.add(variant)
        except TurnwrightError:
            for test in experiment.tests:
                store.delete(test.run.id)
            raise
        return experiment

    def add(self, variant: Variant) -> Playtest:
        label, rules, details = variant
        run = self.baseline.run
        test = Playtest.start(
            self.store,
            rules,
            sessions=run.planned,
            seed=self.baseline.seed,
            until=run.details["until"],
            details=self.membership(label) | details,
            bots=self.bots,
        )
        self.tests.append(test)
        return test

    def membership(self, label: str) -> dict[str, Any]:
        shared = {key: self.baseline.run.details[key] for key in ("experiment", "overrides")}
        return {"group": self.group, "variant": label, **shared}

    def play(
        self, workers: Workers, progress: Progress | None = None, precise: Precise | None = None
    ) -> None:
        """Every run plays the same sessions: all that are planned, or until they are `precise`."""
        run, precise = self.baseline.run, precise or self._differences_are_precise
        until = run.details["until"]
        for count in [run.planned] if until is None else checkpoints(run.planned):
            self._play_to(count, workers, progress)
            if until is not None:
                with Database(self.store, [test.run.id for test in self.tests]) as database:
                    if precise(database, count, until):
                        break
        for test in self.tests:
            if not test.run.finished:
                test.run = self.store.finish_run(test.run.id, {"group": self.group})

    def _play_to(self, count: int, workers: Workers, progress: Progress | None) -> None:
        tests = {test.run.id: test for test in self.tests if not test.run.finished}
        batches = [batch for test in tests.values() for batch in test.missing(count)]
        for segment in workers.play(batches):
            tests[segment.run].publish(segment)
            if progress:
                progress(sum(test.stored for test in self.tests), count * len(self.tests))

    def _differences_are_precise(self, database: Database, count: int, until: float) -> bool:
        teams = teams_of([test.rules for test in self.tests])
        comparisons = win_comparisons(len(self.tests) - 1, len(teams))
        return all(
            difference_is_settled(wins, until, comparisons)
            for test in self.tests[1:]
            for wins in paired_wins(database, self.group, test.run.id, teams, count).values()
        )


def teams_of(rulebooks: Sequence[Rulebook]) -> list[str]:
    return list(dict.fromkeys(team for rules in rulebooks for team in rules.scenario.team))


def group_of(store: Store, run_id: str) -> list[Run]:
    """The runs of the experiment that a run belongs to, the baseline first."""
    run = store.run(run_id)
    if "experiment" not in run.details:
        raise TurnwrightError(
            f"The run {run.id} is not part of a comparison. To see it: turnwright results {run.id}"
        )
    group = run.details.get("group", run.id)
    runs = [each for each in store.runs() if each.details.get("group", each.id) == group]
    if runs[0].id != group:
        raise TurnwrightError(f"The run {run.id} was compared with {group}, which is deleted.")
    return runs
