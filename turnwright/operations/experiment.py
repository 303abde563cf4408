"""Plays a group of runs that share a seed, and so their dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, Self

from attrs import evolve

from actors.workers import Batch
from analytics.comparisons.group import Group
from analytics.comparisons.matches import matches
from analytics.comparisons.pairs import paired_wins, win_comparisons
from analytics.database import Database
from analytics.statistics.stopping import checkpoints, difference_is_settled
from engine.kernel.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.conclusion import comparison, group_of
from turnwright.operations.playtest import PlaySettings, Playtest
from turnwright.operations.variants import require_few

# A label, the rules, and any details to keep with the run.
Variant = tuple[str, Rulebook, dict[str, Any]]

# No run gets further ahead than so many sessions, or than one part in so many of those it has.
_LEAST_STEP, _STEP_PARTS = 10, 8
# How long to wait for a locked catalog on the way out of Ctrl-C.
HASTY_WAIT_SECONDS = 0.2


class Experiment:
    """`tests` are the runs that play in step. The first run's id names the group."""

    def __init__(self, settings: PlaySettings, tests: Sequence[Playtest]) -> None:
        self.settings = settings
        self.store = settings.store
        self.tests = list(tests)
        first = self.tests[0].run
        self.id: str = first.details.get("group", first.id)

    @classmethod
    def start(
        cls,
        settings: PlaySettings,
        kind: str,
        variants: Sequence[Variant],
        plan: dict[str, Any],
        overrides: Sequence[str],
        fewer: Mapping[str, int] | None = None,
    ) -> Self:
        """If any variant cannot be played, nothing is left in the store.

        Every run keeps the `plan`, so that none of them is needed to read or finish the others.
        `fewer` gives the sessions of any variant that plays fewer than the first, by its label.
        """
        require_few(len(variants) - 1)
        (label, rules, details), *others = variants
        plan = plan | {"labels": [variant[0] for variant in variants]}
        # SQL reads these from a baseline's labels.
        aim: dict[str, Any] = {key: plan[key] for key in ("team", "path", "target") if key in plan}
        kept = {"experiment": kind, "variant": label, "plan": plan, **aim, **details}
        store = settings.store
        experiment = cls(settings, [settings.start(rules, overrides, **kept)])
        try:
            for variant in others:
                experiment.add(variant, (fewer or {}).get(variant[0]))
        except TurnwrightError:
            _discard(store, experiment.id)
            raise
        except KeyboardInterrupt:
            with suppress(TurnwrightError):
                _discard(Store(store.path, wait_seconds=HASTY_WAIT_SECONDS), experiment.id)
            raise
        settings.on_start(experiment.id)
        return experiment

    def group(self) -> Group:
        """As it is stored at this moment."""
        return group_of(self.store, self.tests[0].run.id)

    def add(self, variant: Variant, sessions: int | None = None) -> Playtest:
        first = self.tests[0]
        sessions, until = sessions or first.run.planned, first.run.details["until"]
        self.tests.append(self.begin(variant, sessions, first.seed, until))
        return self.tests[-1]

    def begin(
        self, variant: Variant, sessions: int | None, seed: int, until: float | None
    ) -> Playtest:
        """A run of the group, which does not play in step with the others."""
        (label, rules, details), kept = variant, self.tests[0].run.details
        shared = {key: kept[key] for key in ("experiment", "plan")} | details
        settings = evolve(self.settings, sessions=sessions, seed=seed, until=until)
        return settings.start(rules, kept["overrides"], group=self.id, variant=label, **shared)

    def finish(self) -> dict[str, Any]:
        """Plays what is missing, and gives the answer."""
        self.play()
        return comparison(self.store, self.tests[0].run.id)

    def play(self) -> None:
        """Every run plays the sessions that are planned for it, or until they are precise."""
        run = self.tests[0].run
        until = run.details["until"]
        for count in [run.planned] if until is None else checkpoints(run.planned):
            # Whoever played a later session found that this many were too few.
            if count < max(test.stored for test in self.tests):
                continue
            self._play_to(count)
            if until is not None and self._is_precise(count, until):
                break
        for test in self.tests:
            if not test.run.finished:
                test.run = self.store.finish_run(test.run.id, {"group": self.id})

    def _play_to(self, count: int) -> None:
        tests = {test.run.id: test for test in self.tests}
        counts = {run: min(count, test.run.planned) for run, test in tests.items()}
        gaps = [batch for run, test in tests.items() for batch in test.missing(counts[run])]
        for segment in self.settings.workers.play(in_step(gaps)):
            tests[segment.run].publish(segment)
            if progress := self.settings.progress:
                progress(sum(test.stored for test in self.tests), sum(counts.values()))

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


def reopened(settings: PlaySettings, run: Run) -> Playtest:
    """Even a finished run must be of this version and these bots, to be compared with the rest."""
    own = [bot for bot in settings.bots if bot.name in run.details.get("bots", ())]
    return Playtest.resume(settings.store, run.id, own, even_if_finished=True)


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
