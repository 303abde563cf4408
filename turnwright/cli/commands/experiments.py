"""Commands that play variants on the same dice."""

from typing import Annotated

import typer

from turnwright.cli.options import (
    DEFAULT_STORE,
    ClusterOption,
    JsonOption,
    OptionalScenarioArgument,
    PolicyOption,
    ResumeOption,
    SeedOption,
    SetOption,
    StoreOption,
    TimeLimitOption,
    WorkersOption,
    read_share,
)

commands = typer.Typer()

SessionsOption = Annotated[
    int | None,
    typer.Option("-n", "--sessions", help="For each run; with --until, the most. [default: 1000]"),
]
UntilOption = Annotated[
    float | None, typer.Option(help="Play until differences in wins are this precise: 0.01 is ±1%.")
]
TeamOption = Annotated[
    str | None,
    typer.Option("--team", metavar="TEAM", help="Whose wins to speak of. [default: the players']"),
]


@commands.command()
def compare(
    context: typer.Context,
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
    team: TeamOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play variants on the same dice, and say what changed."""
    from turnwright.cli.playing import Playing
    from turnwright.operations.compare import compare as operation
    from turnwright.operations.variants import read_changes, seatings

    playing = Playing(store, workers, cluster, time_limit, policy, as_json)
    if resume is not None:
        return playing.show(playing.finish(resume, context))
    name, *others = scenarios or [""]
    first = playing.subject(name, overrides)
    baseline = first.rules()
    variants = [(other, playing.subject(other, overrides).rules()) for other in others]
    variants += [first.variant(text) for text in versus or ()]
    label = name if others else "baseline"
    seats = seatings([change for text in versus or () for change in read_changes(text)])
    with playing.means(seats) as means:
        found = operation(
            playing.store,
            baseline,
            variants,
            sessions=sessions,
            seed=seed,
            until=until,
            team=team,
            label=label,
            overrides=overrides or (),
            **means,
        )
    return playing.show(found)


@commands.command()
def sweep(
    context: typer.Context,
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
    team: TeamOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Try a grid of values, or see what +1 in each stat is worth."""
    from turnwright.cli.playing import Playing
    from turnwright.operations.sweep import sweep as operation
    from turnwright.operations.variants import read_axis, seatings, setting

    playing = Playing(store, workers, cluster, time_limit, policy, as_json)
    if resume is not None:
        return playing.show(playing.finish(resume, context))
    subject, axes = playing.subject(scenario, overrides), [read_axis(text) for text in vary or ()]
    seats = seatings([setting(path, value) for path, values in axes for value in values])
    with playing.means(seats) as means:
        found = operation(
            playing.store,
            subject,
            axes,
            stats_of=stats,
            sessions=sessions,
            seed=seed,
            until=until,
            team=team,
            **means,
        )
    return playing.show(found)


@commands.command()
def tune(
    context: typer.Context,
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
    team: TeamOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find the value that gives a target win rate, and confirm it."""
    from turnwright.cli.playing import Playing
    from turnwright.operations.tune import tune as operation

    playing = Playing(store, workers, cluster, time_limit, policy, as_json)
    if resume is not None:
        return playing.show(playing.finish(resume, context))
    subject = playing.subject(scenario, overrides)
    with playing.means() as means:
        found = operation(
            playing.store,
            subject,
            vary or "",
            0.5 if target is None else target,
            sessions=sessions,
            seed=seed,
            until=until,
            team=team,
            **means,
        )
    return playing.show(found)


@commands.command()
def tournament(
    context: typer.Context,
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
    seed: SeedOption = None,
    resume: ResumeOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play every policy against every other, from both seats."""
    from turnwright.cli.playing import Playing
    from turnwright.operations.tournament import tournament as operation

    playing = Playing(store, workers, cluster, time_limit, policy, as_json)
    if resume is not None:
        return playing.show(playing.finish(resume, context))
    subject = playing.subject(scenario, overrides)
    with playing.means(policies or ()) as means:
        found = operation(
            playing.store,
            subject,
            policies or (),
            teams=teams or (),
            sessions=sessions,
            seed=seed,
            until=until,
            **means,
        )
    return playing.show(found)
