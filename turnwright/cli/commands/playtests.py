"""Commands that play sessions."""

from functools import partial
from typing import Annotated

import typer

from events.errors import TurnwrightError
from turnwright.cli.options import (
    DEFAULT_STORE,
    ClusterOption,
    JsonOption,
    OptionalScenarioArgument,
    PolicyOption,
    ResumeOption,
    RunArgument,
    SeedOption,
    SetOption,
    StoreOption,
    TimeLimitOption,
    WorkersOption,
)
from turnwright.cli.output import say, show_json

commands = typer.Typer()


@commands.command()
def playtest(
    context: typer.Context,
    scenario: OptionalScenarioArgument = None,
    sessions: Annotated[
        int | None,
        typer.Option("-n", "--sessions", help="How many; with --until, the most. [default: 1000]"),
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    until: Annotated[
        float | None, typer.Option(help="Play until win rates are this precise: 0.01 is ±1%.")
    ] = None,
    resume: ResumeOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play many AI-vs-AI sessions, and show the results."""
    from turnwright.cli.playing import Playing
    from turnwright.cli.resuming import refuse_with_resume
    from turnwright.operations.playtest import Playtest, prepare
    from turnwright.operations.results import results as results_of

    playing = Playing(store, workers, cluster, time_limit, policy, as_json)
    logs = playing.store
    if resume is not None:
        refuse_with_resume(context)
        if "experiment" in (run := logs.run(resume)).details:
            found = playing.finish(run.id, context)
            return playing.show(
                results_of(logs, run.id) | {"comparison": found} if as_json else found
            )
        begin = partial(Playtest.resume, logs, resume)
    elif scenario is not None:
        rules = prepare(scenario, overrides or (), policy or ())
        begin = partial(
            Playtest.start,
            logs,
            rules,
            sessions=sessions,
            seed=seed,
            until=until,
            overrides=overrides or (),
        )
    else:
        raise TurnwrightError("Name a scenario, such as: turnwright playtest rings-mirror")
    with playing.means() as means:
        test = begin(bots=means["bots"])
        means["tell"](test.run.id)
        test.play(means["workers"], means["progress"])
    return results(test.run.id, store, as_json)


@commands.command()
def results(
    run: RunArgument = "latest", store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Show a stored run's results again."""
    from events.store import Store
    from turnwright.cli.comparisons import show_membership
    from turnwright.cli.results import show_results
    from turnwright.operations.results import results as results_of

    found = results_of(Store(store), run)
    if as_json:
        show_json(found)
    else:
        show_results(found)
        show_membership(Store(store), found["run"])
        say(f"\nDigest {found['digest']}. To watch a session: turnwright replay {found['run']}-0")
