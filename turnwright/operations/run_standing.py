"""What a run's heading needs in order to offer what can be done with it."""

from attrs import frozen

from events.store import Store
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.run_scenarios.changes import Changes, changes_of


@frozen
class Standing:
    """`group` is the run that a job would play it under. An experiment is finished as a whole."""

    group: str
    is_finished: bool
    changes: Changes


def standing_of(store: Store, run_id: str) -> Standing:
    run, changes = store.run(run_id), changes_of(store, run_id)
    if "experiment" not in run.details:
        return Standing(run.id, run.finished, changes)
    group = group_of(store, run.id)
    return Standing(group.runs[0].id, group.finished, changes)
