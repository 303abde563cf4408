"""Commands that play sessions."""

from typing import Annotated

import typer

from events.errors import TurnwrightError
from turnwright.cli.declaring import command
from turnwright.cli.options import Common, OptionalScenarioArgument, RunArgument, SecretsOption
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
    from turnwright.cli.printing.comparisons import show_comparison
    from turnwright.cli.printing.warnings import ScenarioWarnings
    from turnwright.operations.experiments.resume import resume_playtest
    from turnwright.operations.playtest import playtest, prepare
    from turnwright.operations.results import results as results_of

    store, overrides = playing.store, playing.overrides or ()
    if playing.resume is None:
        if scenario is None:
            raise TurnwrightError("Name a scenario, such as: turnwright playtest rings-mirror")
        rules = prepare(scenario, overrides, playing.policy or (), ScenarioWarnings().give)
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
def results(common: Common, run: RunArgument = "latest", secrets: SecretsOption = False) -> None:
    """Show a run's results again, or an imported log's figures."""
    from turnwright.cli.printing.campaigns import show_campaign
    from turnwright.cli.printing.comparisons import show_membership
    from turnwright.cli.printing.results import show_results
    from turnwright.operations.printed_commands import command_for
    from turnwright.operations.records.stored import is_record
    from turnwright.operations.results import results as results_of

    store = common.store
    found = results_of(store, run, secrets=secrets)
    if common.as_json:
        show_json(found)
    elif is_record(store, found["run"]):
        show_campaign(found)
        say(f"\nFor the charts and the timeline: {command_for(store, 'report', found['run'])}")
    else:
        show_results(found, store)
        show_membership(store, found["run"])
        watch = command_for(store, "replay", f"{found['run']}-0")
        say(f"\nDigest {found['digest']}. To watch a session: {watch}")
