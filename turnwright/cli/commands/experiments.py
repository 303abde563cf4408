"""Commands that play variants on the same dice."""

from typing import Annotated, Any

import typer

from turnwright.cli.declaring import command
from turnwright.cli.options import OptionalScenarioArgument, read_share
from turnwright.cli.playing import ExperimentOptions, experiment

SessionsOption = Annotated[
    int | None,
    typer.Option("-n", "--sessions", help="For each run; with --until, the most. [default: 1000]"),
]
UntilOption = Annotated[
    float | None, typer.Option(help="Play until differences in wins are this precise: 0.01 is ±1%.")
]
StopEarlyOption = Annotated[
    bool | None,
    typer.Option(
        "--stop-early", help="Stop a variant once its change in wins is sure, and known to a third."
    ),
]
TeamOption = Annotated[
    str | None,
    typer.Option("--team", metavar="TEAM", help="Whose wins to speak of. [default: the players']"),
]


@command
@experiment
def compare(
    playing: ExperimentOptions,
    scenarios: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SCENARIO...",
            help="The baseline, then any whole variants: files, bundled names or runs' ids.",
        ),
    ] = None,
    versus: Annotated[
        list[str] | None,
        typer.Option(
            "--vs", metavar="PATH=VALUE", help="One variant; ';' joins its changes. Repeatable."
        ),
    ] = None,
    sessions: SessionsOption = None,
    until: UntilOption = None,
    stop_early: StopEarlyOption = None,
    team: TeamOption = None,
) -> dict[str, Any]:
    """Play variants on the same dice, and say what changed."""
    from turnwright.cli.printing.warnings import ScenarioWarnings
    from turnwright.operations.experiments.compare import compare as operation
    from turnwright.operations.experiments.variants import read_changes, seatings

    name, *others = scenarios or [""]
    warnings = ScenarioWarnings()
    first = playing.subject(name, warnings)
    baseline = first.rules()
    variants = [(other, playing.subject(other, warnings).rules()) for other in others]
    variants += [first.variant(text) for text in versus or ()]
    label = name if others else "baseline"
    seats = seatings([change for text in versus or () for change in read_changes(text)])
    with playing.settings(sessions, until, seats, stop_early=stop_early) as settings:
        return operation(
            settings, baseline, variants, team=team, label=label, overrides=first.overrides
        )


@command
@experiment
def sweep(
    playing: ExperimentOptions,
    scenario: OptionalScenarioArgument = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=VALUES", help="LOW..HIGH, LOW..HIGH:STEP or A,B,C. Repeat it for a grid."
        ),
    ] = None,
    stats: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Raise each stat of this team or character by 1."),
    ] = None,
    sessions: SessionsOption = None,
    until: UntilOption = None,
    stop_early: StopEarlyOption = None,
    team: TeamOption = None,
) -> dict[str, Any]:
    """Try a grid of values, or see what +1 in each stat is worth."""
    from turnwright.operations.experiments.sweep import sweep as operation
    from turnwright.operations.experiments.variants import read_axis, seatings, setting

    subject, axes = playing.subject(scenario), [read_axis(text) for text in vary or ()]
    seats = seatings([setting(path, value) for path, values in axes for value in values])
    with playing.settings(sessions, until, seats, stop_early=stop_early) as settings:
        return operation(settings, subject, axes, stats_of=stats, team=team)


@command
@experiment
def tune(
    playing: ExperimentOptions,
    scenario: OptionalScenarioArgument = None,
    vary: Annotated[
        str | None,
        typer.Option(
            metavar="PATH=LOW..HIGH", help="The number to tune. The range and a :STEP are optional."
        ),
    ] = None,
    target: Annotated[
        float | None,
        typer.Option(
            parser=read_share, metavar="RATE", help="The win rate: 0.6, or 60%. [default: 0.5]"
        ),
    ] = None,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each value tried. [default: 1000]")
    ] = None,
    until: Annotated[
        float | None, typer.Option(help="Confirm the value to this precision: 0.01 is ±1%.")
    ] = None,
    stop_early: Annotated[
        bool | None,
        typer.Option(
            "--stop-early", help="Play values far from the target less. [default: with no -n]"
        ),
    ] = None,
    team: TeamOption = None,
) -> dict[str, Any]:
    """Find the value that gives a target win rate, and confirm it."""
    from turnwright.operations.experiments.tune import tune as operation

    subject = playing.subject(scenario)
    with playing.settings(sessions, until, stop_early=stop_early) as settings:
        return operation(settings, subject, vary or "", 0.5 if target is None else target, team)


@command
@experiment
def difficulty(
    playing: ExperimentOptions,
    scenario: OptionalScenarioArgument = None,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For novice and greedy. [default: 1000]")
    ] = None,
    search_sessions: Annotated[
        int | None,
        typer.Option(
            help="For search, which is slow; 0 leaves it out. [default: a tenth, and 20 or more]"
        ),
    ] = None,
    team: Annotated[
        str | None,
        typer.Option(
            "--team", metavar="TEAM", help="Who plays at each level. [default: the players']"
        ),
    ] = None,
) -> dict[str, Any]:
    """See how one team fares as novice, greedy and search."""
    from turnwright.operations.experiments.difficulty import difficulty as operation

    subject = playing.subject(scenario)
    with playing.settings(sessions) as settings:
        return operation(settings, subject, team, search_sessions)


@command
@experiment
def tournament(
    playing: ExperimentOptions,
    scenario: OptionalScenarioArgument = None,
    policies: Annotated[
        list[str] | None,
        typer.Argument(metavar="POLICY...", help="Two or more, such as: greedy random"),
    ] = None,
    sessions: SessionsOption = None,
    until: UntilOption = None,
    teams: Annotated[
        list[str] | None,
        typer.Option("--team", metavar="TEAM", help="With more than two teams, each of the seats."),
    ] = None,
) -> dict[str, Any]:
    """Play every policy against every other, from both seats."""
    from turnwright.operations.experiments.tournament import tournament as operation

    subject = playing.subject(scenario)
    with playing.settings(sessions, until, policies or ()) as settings:
        return operation(settings, subject, policies or (), teams or ())
