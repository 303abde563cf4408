"""Commands that play sessions."""

from functools import partial
from typing import Annotated

import typer

from events.errors import TurnwrightError
from turnwright.cli.options import (
    DEFAULT_STORE,
    ClusterOption,
    JsonOption,
    PolicyOption,
    RunArgument,
    SeedOption,
    SetOption,
    StoreOption,
    TimeLimitOption,
    WorkersOption,
)
from turnwright.cli.output import progress_bar, say, show_json

commands = typer.Typer()


@commands.command()
def playtest(
    scenario: Annotated[
        str | None,
        typer.Argument(metavar="SCENARIO", help="A TOML file, or the name of a bundled scenario."),
    ] = None,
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
    resume: Annotated[
        str | None, typer.Option(metavar="RUN", help="Finish a run that was interrupted.")
    ] = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play many AI-vs-AI sessions, and show the results."""
    from actors.batches import Workers
    from actors.policies.bots import is_bot, read_bots
    from events.store import Store
    from turnwright.cli.resuming import refuse_with_resume, resumable
    from turnwright.operations.playtest import Playtest, prepare

    logs, bots = Store(store), read_bots(policy or ())
    # A run holds no code, so resuming it takes its bots again.
    code = [each for each in policy or () if is_bot(each.split("=", 1)[-1].strip())]
    if resume is not None:
        settled = {"SCENARIO": scenario, "-n": sessions, "--seed": seed, "--until": until}
        others = [each for each in policy or () if each not in code]
        refuse_with_resume(settled | {"--policy": others or None, "--set": overrides})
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
    # The workers come first, so that a cluster that does not answer leaves no empty run.
    with Workers(workers, cluster=cluster, time_limit=time_limit) as pool:
        test = begin(bots=bots)
        again = [*(("--policy", each) for each in code), ("--cluster", cluster)]
        with resumable(logs, test.run.id, again), progress_bar(test.run.scenario) as progress:
            run = test.play(pool, progress)
    results(run.id, store, as_json)


@commands.command()
def results(
    run: RunArgument = "latest", store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Show a stored run's results again."""
    from events.store import Store
    from turnwright.cli.results import show_results
    from turnwright.operations.results import results as results_of

    found = results_of(Store(store), run)
    if as_json:
        show_json(found)
    else:
        show_results(found)
        say(f"\nDigest {found['digest']}. To watch a session: turnwright replay {found['run']}-0")
