"""Finishes a playtest, compare, sweep, tune or tournament that was stopped."""

from typing import Any

from events.store import Run
from turnwright.operations.experiments.conclusion import comparison, group_of
from turnwright.operations.experiments.experiment import Experiment, reopened
from turnwright.operations.experiments.tune import finish_tune
from turnwright.operations.playtest import PlaySettings, Playtest


def resume_playtest(settings: PlaySettings, run_id: str) -> Run:
    return settings.play(Playtest.resume(settings.store, run_id, settings.bots))


def resume_experiment(settings: PlaySettings, run_id: str) -> dict[str, Any]:
    """Any of its runs names it. The sessions and the answer are as if it had never stopped."""
    group = group_of(settings.store, run_id)
    if not group.in_step:
        # Of a tune, only the confirming run is left.
        resume_playtest(settings, group.runs[0].id)
    elif not group.finished:
        experiment = Experiment(settings, [reopened(settings, run) for run in group.in_step])
        settings.on_start(group.runs[0].id)
        return finish_tune(experiment) if group.kind == "tune" else experiment.finish()
    return comparison(settings.store, group.runs[0].id, with_results=settings.with_results)
