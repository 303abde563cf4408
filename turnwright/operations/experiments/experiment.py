"""Plays a group of runs that share a seed, and so their dice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from attrs import evolve

from actors.workers import Batch
from analytics.comparisons.group import Group
from analytics.comparisons.matches import matches
from analytics.comparisons.pairs import paired_wins, win_comparisons
from analytics.database import Database
from analytics.statistics.stopping import (
    checkpoints,
    difference_is_decided,
    difference_is_settled,
)
from engine.kernel.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.experiments.conclusion import comparison, group_of
from turnwright.operations.experiments.reuse import Twins
from turnwright.operations.experiments.variants import require_few
from turnwright.operations.playtest import PlaySettings, Playtest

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
        self.plan: dict[str, Any] = first.details.get("plan", {})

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
        plan |= {"reuse": settings.reuse, "stop_early": bool(settings.stop_early)}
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
        return self.answer()

    def answer(self) -> dict[str, Any]:
        return comparison(self.store, self.tests[0].run.id, with_results=self.settings.with_results)

    def play(self) -> None:
        """Every run plays the sessions that are planned for it, or until it has enough."""
        run = self.tests[0].run
        may_stop = run.details["until"] is not None or self.plan.get("stop_early")
        for count in checkpoints(run.planned) if may_stop else [run.planned]:
            # Whoever played a later session found that this many were too few.
            if count < max(test.stored for test in self.tests):
                continue
            self.play_to(count, self._unfinished())
            if count < run.planned and self._stop_those_with_enough(count):
                break
        self.finish_runs()

    def play_to(self, count: int, tests: Sequence[Playtest]) -> None:
        """Make sure that each of these has its first `count` sessions, or all that it plans."""
        gaps: list[Batch] = []
        for test in tests:
            self.find_twins(test)
            test.reuse(min(count, test.run.planned))
            gaps += test.missing(min(count, test.run.planned))
        planned = self._stored() + sum(len(batch.indices) for batch in gaps)
        by_id = {test.run.id: test for test in tests}
        progress = self.settings.progress or (lambda done, planned: None)
        progress(self._stored(), planned)
        for segment in self.settings.workers.play(in_step(gaps)):
            by_id[segment.run].publish(segment)
            progress(self._stored(), planned)

    def find_twins(self, test: Playtest) -> None:
        test.twins = self._twins.of(test.run) if self.plan.get("reuse") else ()

    def finish_runs(self) -> None:
        for test in self._unfinished():
            self._finish(test)

    @cached_property
    def _twins(self) -> Twins:
        return Twins(self.store, self.id)

    def _stored(self) -> int:
        return sum(test.stored for test in self.tests)

    def _unfinished(self) -> list[Playtest]:
        """As the store has it, since another process may be playing them too."""
        return [test for test in self.tests if not self.store.run(test.run.id).finished]

    def _finish(self, test: Playtest, **details: object) -> None:
        test.run = self.store.finish_run(test.run.id, {"group": self.id, **details})

    def _stop_those_with_enough(self, count: int) -> bool:
        """Finishes each variant whose first `count` sessions will do. Says if they all have."""
        group, until = self.group(), self.tests[0].run.details["until"]
        with Database(self.store, [run.id for run in group.runs]) as database:
            if group.kind == "tournament":
                leads = [each["lead"] for each in matches(database, group, count)]
                return all(lead["high"] - lead["low"] <= 2 * until for lead in leads)
            # If the baseline is deleted, the first of the others takes its place.
            playing = self._unfinished()
            changes = {
                test: paired_wins(database, playing[0].run.id, test.run.id, group.teams, count)
                for test in playing[1:]
            }
        comparisons = win_comparisons(group.comparisons, len(group.teams))
        may_decide = self.plan.get("stop_early") and group.baseline
        for test, wins in changes.items():
            if until and all(difference_is_settled(w, until, comparisons) for w in wins.values()):
                self._finish(test)
            elif may_decide and difference_is_decided(wins[group.team], comparisons):
                self._finish(test, decided=True)
        return all(test.run.finished for test in changes)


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
