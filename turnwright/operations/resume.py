"""Finishes a compare, sweep, tune or tournament that was stopped."""

from collections.abc import Sequence
from typing import Any

from actors.policies.bots import Bot
from actors.workers import Workers
from events.store import Store
from turnwright.operations.conclusion import comparison, group_of
from turnwright.operations.experiment import Experiment, Tell
from turnwright.operations.playtest import Playtest, Progress
from turnwright.operations.tune import finish_tune


def resume(
    store: Store,
    run_id: str,
    *,
    workers: Workers,
    progress: Progress | None = None,
    bots: Sequence[Bot] = (),
    tell: Tell = lambda run: None,
) -> dict[str, Any]:
    """Any of its runs names it. The sessions and the answer are as if it had never stopped."""
    group = group_of(store, run_id)
    first = group.runs[0]
    if group.finished:
        return comparison(store, first.id)
    if group.in_step:
        experiment = Experiment.resume(store, group, bots)
        tell(first.id)
        (finish_tune if group.kind == "tune" else Experiment.play)(experiment, workers, progress)
    else:
        # Of a tune, only the confirming run is left.
        confirmation = Playtest.resume(store, first.id, bots)
        tell(first.id)
        confirmation.play(workers, progress)
    return comparison(store, first.id)
