"""Plays a group of runs that share a seed, and so their dice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Self

from attrs import evolve

from actors.policies.bots import Bot
from actors.workers import Batch, Workers
from analytics.comparisons import Group, matches, paired_wins, win_comparisons
from analytics.database import Database
from analytics.statistics import checkpoints, difference_is_settled
from engine.kernel.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.conclusion import group_of
from turnwright.operations.playtest import Playtest, Progress
from turnwright.operations.variants import require_few

# A label, the rules, and any details to keep with the run.
Variant = tuple[str, Rulebook, dict[str, Any]]
# Is told an experiment's id, before anything is played.
Tell = Callable[[str], None]

# No run gets further ahead than so many sessions, or than one part in so many of those it has.
_LEAST_STEP, _STEP_PARTS = 10, 8
# How long to wait for a locked catalog on the way out of Ctrl-C.
HASTY_WAIT_SECONDS = 0.2


class Experiment:
    """`tests` are the runs that play in step. The first run's id names the group."""

    def __init__(self, store: Store, tests: Sequence[Playtest], bots: Sequence[Bot] = ()) -> None:
        self.store = store
        self.bots = bots
        self.tests = list(tests)
        first = self.tests[0].run
        self.id: str = first.details.get("group", first.id)

    @classmethod
    def start(
        cls,
        store: Store,
        kind: str,
        variants: Sequence[Variant],
        plan: dict[str, Any],
        *,
        sessions: int | None,
        seed: int | None,
        until: float | None,
        bots: Sequence[Bot] = (),
        overrides: Sequence[str] = (),
    ) -> Self:
        """If any variant cannot be played, nothing is left in the store.

        Every run keeps the `plan`, so that none of them is needed to read or finish the others.
        """
        require_few(len(variants) - 1)
        (label, rules, details), *others = variants
        plan = plan | {"labels": [variant[0] for variant in variants]}
        # SQL reads these from a baseline's labels.
        aim: dict[str, Any] = {key: plan[key] for key in ("team", "path", "target") if key in plan}
        baseline = Playtest.start(
            store,
            rules,
            sessions=sessions,
            seed=seed,
            until=until,
            details={"experiment": kind, "variant": label, "plan": plan, **aim, **details},
            bots=bots,
            overrides=overrides,
        )
        experiment = cls(store, [baseline], bots)
        try:
            for variant in others:
                experiment.add(variant)
        except TurnwrightError:
            _discard(store, experiment.id)
            raise
        except KeyboardInterrupt:
            with suppress(TurnwrightError):
                _discard(Store(store.path, wait_seconds=HASTY_WAIT_SECONDS), experiment.id)
            raise
        return experiment

    @classmethod
    def resume(cls, store: Store, group: Group, bots: Sequence[Bot] = ()) -> Self:
        """Even its finished runs must be of this version and these `bots`, to be compared."""
        tests = []
        for run in group.in_step:
            own = [bot for bot in bots if bot.name in run.details.get("bots", ())]
            tests.append(Playtest.resume(store, run.id, own, even_if_finished=True))
        return cls(store, tests, bots)

    def group(self) -> Group:
        """As it is stored at this moment."""
        return group_of(self.store, self.tests[0].run.id)

    def add(self, variant: Variant) -> Playtest:
        first = self.tests[0]
        run = first.run
        self.tests.append(self.begin(variant, run.planned, first.seed, run.details["until"]))
        return self.tests[-1]

    def begin(
        self, variant: Variant, sessions: int | None, seed: int, until: float | None
    ) -> Playtest:
        """A run of the group, which does not play in step with the others."""
        (label, rules, details), kept = variant, self.tests[0].run.details
        shared = {key: kept[key] for key in ("experiment", "plan")}
        return Playtest.start(
            self.store,
            rules,
            sessions=sessions,
            seed=seed,
            until=until,
            details={"group": self.id, "variant": label, **shared, **details},
            bots=self.bots,
            overrides=kept["overrides"],
        )

    def play(self, workers: Workers, progress: Progress | None = None) -> None:
        """Every run plays the same sessions: all that are planned, or until they are precise."""
        run = self.tests[0].run
        until = run.details["until"]
        for count in [run.planned] if until is None else checkpoints(run.planned):
            # Whoever played a later session found that this many were too few.
            if count < max(test.stored for test in self.tests):
                continue
            self._play_to(count, workers, progress)
            if until is not None and self._is_precise(count, until):
                break
        for test in self.tests:
            if not test.run.finished:
                test.run = self.store.finish_run(test.run.id, {"group": self.id})

    def _play_to(self, count: int, workers: Workers, progress: Progress | None) -> None:
        tests = {test.run.id: test for test in self.tests}
        gaps = [batch for test in self.tests for batch in test.missing(count)]
        for segment in workers.play(in_step(gaps)):
            tests[segment.run].publish(segment)
            if progress:
                progress(sum(test.stored for test in self.tests), count * len(self.tests))

    def _is_precise(self, count: int, until: float) -> bool:
        """Whether the first `count` sessions give each lead, or each change in wins, so closely."""
        group = self.group()
        with Database(self.store, [run.id for run in group.runs]) as database:
            if group.kind == "tournament":
                leads = [each["lead"] for each in matches(database, group, count)]
                return all(lead["high"] - lead["low"] <= 2 * until for lead in leads)
            comparisons = win_comparisons(group.comparisons, len(group.teams))
            # If the baseline is deleted, the first of the others takes its place.
            first, *others = group.runs
            return all(
                difference_is_settled(wins, until, comparisons)
                for run in others
                for wins in paired_wins(database, first.id, run.id, group.teams, count).values()
            )


def _discard(store: Store, group: str) -> None:
    for run in group_of(store, group).runs:
        store.delete(run.id)


def in_step(batches: Sequence[Batch]) -> Iterator[Batch]:
    """The same sessions, a few of each run in turn. Whenever play stops, the runs are near even."""
    if len({batch.run for batch in batches}) < 2:
        yield from batches
        return
    bounds, end = [0], max(batch.indices.stop for batch in batches)
    while bounds[-1] < end:
        bounds.append(bounds[-1] + max(_LEAST_STEP, bounds[-1] // _STEP_PARTS))
    for step, (start, stop) in enumerate(pairwise(bounds)):
        for batch in batches:
            if indices := range(max(start, batch.indices.start), min(stop, batch.indices.stop)):
                yield evolve(batch, indices=indices, step=step)
