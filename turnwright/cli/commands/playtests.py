"""Commands that play sessions."""

from typing import Annotated

import typer

from events.errors import TurnwrightError
from turnwright.cli.declaring import command
from turnwright.cli.options import Common, OptionalScenarioArgument, RunArgument
from turnwright.cli.output import say, show_json
from turnwright.cli.playing import PlayOptions


@command
def playtest(
    playing: PlayOptions,
    scenario: OptionalScenarioArgument = None,
    sessions: Annotated[
        int | None,
        typer.Option("-n", "--sessions", help="How many; with --until, the most. [default: 1000]"),
    ] = None,
    until: Annotated[
        float | None, typer.Option(help="Play until win rates are this precise: 0.01 is ±1%.")
    ] = None,
) -> None:
    """Play many AI-vs-AI sessions, and show the results."""
    from turnwright.cli.comparisons import show_comparison
    from turnwright.operations.playtest import playtest, prepare
    from turnwright.operations.results import results as results_of
    from turnwright.operations.resume import resume_playtest

    store, overrides = playing.store, playing.overrides or ()
    if playing.resume is None:
        if scenario is None:
            raise TurnwrightError("Name a scenario, such as: turnwright playtest rings-mirror")
        rules = prepare(scenario, overrides, playing.policy or ())
        with playing.settings(sessions, until) as settings:
            run = playtest(settings, rules, overrides)
    elif "experiment" in (run := store.run(playing.resume)).details:
        found = playing.finish_experiment(run.id)
        if playing.as_json:
            return show_json(results_of(store, run.id) | {"comparison": found})
        return show_comparison(found, store)
    else:
        with playing.settings() as settings:
            resume_playtest(settings, run.id)
    return results(playing, run.id)


@command
def results(common: Common, run: RunArgument = "latest") -> None:
    """Show a stored run's results again."""
    from turnwright.cli.comparisons import show_membership
    from turnwright.cli.results import show_results
    from turnwright.operations.results import results as results_of

    found = results_of(common.store, run)
    if common.as_json:
        show_json(found)
    else:
        show_results(found, common.store)
        show_membership(common.store, found["run"])
        say(f"\nDigest {found['digest']}. To watch a session: turnwright replay {found['run']}-0")
