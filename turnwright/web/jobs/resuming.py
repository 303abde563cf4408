"""The job that finishes a playtest or an experiment."""

from functools import partial
from typing import cast

from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.experiments.resume import resume_experiment, resume_playtest
from turnwright.operations.playtest import PlaySettings, Playtest
from turnwright.web.jobs.job_request import JobPlan, Kind, prepare_findings
from turnwright.web.plumbing.errors import HttpError


def plan_resuming(store: Store, run_id: str) -> JobPlan:
    """Any run of an experiment stands for the whole of it."""
    run = store.run(run_id)
    group = group_of(store, run.id) if "experiment" in run.details else None
    runs = group.runs if group else [run]
    if group.finished if group else run.finished:
        raise HttpError(409, "That run is finished: nothing is left to play.", code="finished")
    if any(each.details.get("bots") for each in runs):
        raise TurnwrightError(
            "A bot played in that run, and the service runs no code. Resume it on the command line."
        )
    first = Playtest.resume(store, runs[0].id, even_if_finished=True).run

    def finish_playtest(settings: PlaySettings) -> None:
        prepare_findings(store, resume_playtest(settings, first.id).id)

    return JobPlan(
        cast(Kind, group.kind) if group else "playtest",
        first.scenario,
        sum(each.planned for each in runs),
        partial(resume_experiment, run_id=first.id) if group else finish_playtest,
        first.id,
        sum(each.stored for each in runs),
    )
