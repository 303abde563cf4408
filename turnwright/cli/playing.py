"""The options that every command which plays sessions takes, and what follows from them.

What they need is imported when one of them runs, so that `--help` is quick.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import evolve, frozen

from events.errors import TurnwrightError
from turnwright.cli import options
from turnwright.cli.output import progress_bar

if TYPE_CHECKING:
    from turnwright.cli.printing.warnings import ScenarioWarnings
    from turnwright.operations.experiments.variants import Subject
    from turnwright.operations.playtest import PlaySettings

_RESUME = "Finish a stopped run, with the rest of its experiment."
_FRESH = "Play every session, even if a stored run has the same scenario and seed."


@frozen
class StartOptions(options.Common):
    seed: options.SeedOption = None
    workers: options.WorkersOption = None
    cluster: options.ClusterOption = None
    time_limit: options.TimeLimitOption = None
    policy: options.PolicyOption = None
    overrides: options.SetOption = None

    def subject(self, name: str | None, warnings: "ScenarioWarnings | None" = None) -> "Subject":
        """Several subjects can share their `warnings`, so that none is given twice."""
        from turnwright.cli.printing.warnings import ScenarioWarnings
        from turnwright.operations.experiments.variants import Subject

        if not name:
            raise TurnwrightError("Name a scenario, such as rings-mirror, or add --resume RUN.")
        warn = (warnings or ScenarioWarnings()).give
        return Subject(name, self.overrides or (), self.policy or (), warn).or_run(self.store)

    @contextmanager
    def settings(
        self, sessions: int | None = None, until: float | None = None, policies: Sequence[str] = ()
    ) -> Iterator["PlaySettings"]:
        """Only a bot that was typed may run: after --policy, or among these other `policies`."""
        from actors.policies.bots import read_bots
        from actors.workers import Workers
        from turnwright.cli.resuming import resumable
        from turnwright.operations.playtest import PlaySettings

        store, typed = self.store, [*(self.policy or ()), *policies]
        bots = read_bots(typed)
        # The workers come first, so that a cluster that does not answer leaves no empty run.
        with (
            Workers(self.workers, cluster=self.cluster, time_limit=self.time_limit) as pool,
            resumable(store, typed, self.cluster) as on_start,
            progress_bar("Playing") as progress,
        ):
            how = PlaySettings(store, pool, sessions, self.seed, until, bots, progress, on_start)
            yield evolve(how, with_results=self.as_json)


@frozen
class PlayOptions(StartOptions):
    resume: Annotated[str | None, typer.Option(metavar="RUN", help=_RESUME)] = None

    def finish_experiment(self, run: str) -> dict[str, Any]:
        from turnwright.operations.experiments.resume import resume_experiment

        with self.settings() as settings:
            return resume_experiment(settings, run)


@frozen
class ExperimentOptions(PlayOptions):
    fresh: Annotated[bool | None, typer.Option("--fresh", help=_FRESH)] = None

    @contextmanager
    def settings(
        self,
        sessions: int | None = None,
        until: float | None = None,
        policies: Sequence[str] = (),
        *,
        stop_early: bool | None = None,
    ) -> Iterator["PlaySettings"]:
        with PlayOptions.settings(self, sessions, until, policies) as settings:
            yield evolve(settings, reuse=not self.fresh, stop_early=stop_early)


def experiment(command: Callable[..., dict[str, Any]]) -> Callable[..., None]:
    """For a command that begins an experiment: shows its answer, or resumes one in its place."""

    @wraps(command)
    def run(playing: ExperimentOptions, **values: Any) -> None:
        from turnwright.cli.printing.comparisons import show_comparison

        if playing.resume is None:
            found = command(playing, **values)
        else:
            found = playing.finish_experiment(playing.resume)
        playing.show(found, show_comparison, playing.store)

    return run
