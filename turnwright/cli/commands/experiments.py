"""Commands that compare variants, and say what a run found."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from turnwright.cli.options import (
    DEFAULT_STORE,
    ClusterOption,
    JsonOption,
    PolicyOption,
    RunArgument,
    ScenarioArgument,
    SeedOption,
    SetOption,
    StoreOption,
    TimeLimitOption,
    WorkersOption,
    read_share,
)
from turnwright.cli.output import progress_bar, say, show_json, warn

if TYPE_CHECKING:
    from events.store import Store
    from turnwright.operations.variants import Subject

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
    scenarios: Annotated[
        list[str],
        typer.Argument(
            metavar="SCENARIO...",
            help="The baseline, then any whole variants: files, bundled names or runs' ids.",
        ),
    ],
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
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play variants on the same dice, and say what changed."""
    from events.store import Store
    from turnwright.operations.compare import compare as operation
    from turnwright.operations.variants import read_changes, seatings

    logs = Store(store)
    first, *others = (_subject(logs, name, overrides, policy) for name in scenarios)
    baseline = first.rules()
    variants = [(name, other.rules()) for name, other in zip(scenarios[1:], others, strict=True)]
    variants += [first.variant(text) for text in versus or ()]
    label = scenarios[0] if others else "baseline"
    seats = seatings([change for text in versus or () for change in read_changes(text)])
    with _playing(workers, cluster, time_limit, [*(policy or ()), *seats]) as means:
        found = operation(
            logs,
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
    _show(found, as_json)


@commands.command()
def sweep(
    scenario: ScenarioArgument,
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
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Try a grid of values, or see what +1 in each stat is worth."""
    from events.store import Store
    from turnwright.operations.sweep import sweep as operation
    from turnwright.operations.variants import read_axis, seatings, setting

    logs, axes = Store(store), [read_axis(text) for text in vary or ()]
    subject = _subject(logs, scenario, overrides, policy)
    seats = seatings([setting(path, value) for path, values in axes for value in values])
    with _playing(workers, cluster, time_limit, [*(policy or ()), *seats]) as means:
        found = operation(
            logs,
            subject,
            axes,
            stats_of=stats,
            sessions=sessions,
            seed=seed,
            until=until,
            team=team,
            **means,
        )
    _show(found, as_json)


@commands.command()
def tune(
    scenario: ScenarioArgument,
    vary: Annotated[
        str,
        typer.Option(
            metavar="PATH=LOW..HIGH", help="The number to tune. The range and a :STEP are optional."
        ),
    ],
    target: Annotated[
        float, typer.Option(parser=read_share, metavar="RATE", help="The win rate: 0.6, or 60%.")
    ] = 0.5,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each value tried. [default: 1000]")
    ] = None,
    until: Annotated[
        float | None, typer.Option(help="Confirm the value to this precision: 0.01 is ±1%.")
    ] = None,
    team: TeamOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find the value that gives a target win rate, and confirm it."""
    from events.store import Store
    from turnwright.operations.tune import tune as operation

    logs = Store(store)
    subject = _subject(logs, scenario, overrides, policy)
    with _playing(workers, cluster, time_limit, policy or ()) as means:
        found = operation(
            logs,
            subject,
            vary,
            target,
            sessions=sessions,
            seed=seed,
            until=until,
            team=team,
            **means,
        )
    _show(found, as_json)


@commands.command()
def tournament(
    scenario: ScenarioArgument,
    policies: Annotated[
        list[str], typer.Argument(metavar="POLICY...", help="Two or more, such as: greedy random")
    ],
    sessions: SessionsOption = None,
    until: UntilOption = None,
    teams: Annotated[
        list[str] | None,
        typer.Option("--team", metavar="TEAM", help="With more than two teams, each of the seats."),
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play every policy against every other, from both seats."""
    from events.store import Store
    from turnwright.operations.tournament import tournament as operation

    logs = Store(store)
    subject = _subject(logs, scenario, overrides, policy)
    with _playing(workers, cluster, time_limit, [*(policy or ()), *policies]) as means:
        found = operation(
            logs,
            subject,
            policies,
            teams=teams or (),
            sessions=sessions,
            seed=seed,
            until=until,
            **means,
        )
    _show(found, as_json)


@commands.command()
def comparison(
    run: RunArgument = "latest", store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Show a compare, sweep, tune or tournament again. Name any of its runs."""
    from events.store import Store
    from turnwright.operations.compare import comparison as operation

    _show(operation(Store(store), run), as_json)


@commands.command()
def findings(
    run: RunArgument = "latest",
    settle: Annotated[
        bool, typer.Option("--settle", help="Play without each action that is under suspicion.")
    ] = False,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each such run. [default: 1000]")
    ] = None,
    with_sql: Annotated[bool, typer.Option("--sql", help="Show the query behind each.")] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    time_limit: TimeLimitOption = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="TEAM=FILE.py:CLASS", help="To settle, name the run's bots again."),
    ] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """List what a run turned up, with evidence and sessions to see."""
    from events.store import Store
    from turnwright.cli.findings import show_findings
    from turnwright.operations import findings as operations

    if settle:
        with _playing(workers, cluster, time_limit, policy or ()) as means:
            found = operations.settle(Store(store), run, sessions=sessions, **means)
    else:
        found = operations.findings(Store(store), run)
    if as_json:
        show_json(found)
    else:
        say(f"Run {found['run']} of {found['scenario']}.")
        show_findings(found["findings"], with_sql=with_sql)


def _subject(
    store: "Store", name: str, overrides: list[str] | None, policies: list[str] | None
) -> "Subject":
    """A name that is neither a file nor a bundled scenario may be a run, for its scenario."""
    from engine.scenario.load import bundled_names
    from turnwright.operations.variants import Subject

    if not Path(name).is_file() and name not in bundled_names():
        if name == "latest" or any(run.id == name for run in store.runs()):
            return Subject.of_run(store, store.run(name), overrides or (), policies or ())
    return Subject(name, overrides or (), policies or ())


@contextmanager
def _playing(
    workers: int | None, cluster: str | None, time_limit: float | None, policies: Sequence[str]
) -> Iterator[dict[str, Any]]:
    """What every operation plays with. Only a bot among `policies`, which were typed, may run."""
    from actors.batches import Workers
    from actors.policies.bots import read_bots

    bots = read_bots(policies)
    with (
        Workers(workers, cluster=cluster, time_limit=time_limit) as pool,
        progress_bar("Playing") as progress,
    ):
        try:
            yield {"workers": pool, "progress": progress, "bots": bots}
        except KeyboardInterrupt:
            warn("Interrupted. The finished sessions are kept. See: turnwright comparison latest")
            raise


def _show(found: dict[str, Any], as_json: bool) -> None:
    from turnwright.cli.comparisons import show_comparison

    (show_json if as_json else show_comparison)(found)
