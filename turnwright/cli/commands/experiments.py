"""Commands that compare variants, and say what a run found."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from turnwright.cli.options import (
    DEFAULT_STORE,
    JsonOption,
    PolicyOption,
    RunArgument,
    ScenarioArgument,
    SeedOption,
    SetOption,
    StoreOption,
    WorkersOption,
)
from turnwright.cli.output import progress_bar, show_json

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
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play variants of a scenario on the same dice, and say what changed."""
    from events.store import Store
    from turnwright.operations.compare import compare as operation

    logs = Store(store)
    first, *others = (_subject(logs, name, overrides, policy) for name in scenarios)
    baseline = first.rules()
    variants = [(name, other.rules()) for name, other in zip(scenarios[1:], others, strict=True)]
    variants += [first.variant(text) for text in versus or ()]
    label = scenarios[0] if others else "baseline"
    options = {"sessions": sessions, "seed": seed, "until": until, "team": team, "label": label}
    _show(_play(operation, workers, logs, baseline, variants, **options), as_json)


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
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Try a grid of values; or, with no --vary, see what +1 in each stat is worth."""
    from events.store import Store
    from turnwright.operations.sweep import sweep as operation
    from turnwright.operations.variants import read_axis

    logs, axes = Store(store), [read_axis(text) for text in vary or ()]
    subject = _subject(logs, scenario, overrides, policy)
    options = {"sessions": sessions, "seed": seed, "until": until, "team": team, "stats_of": stats}
    _show(_play(operation, workers, logs, subject, axes, **options), as_json)


@commands.command()
def tune(
    scenario: ScenarioArgument,
    vary: Annotated[
        str,
        typer.Option(
            metavar="PATH=LOW..HIGH", help="The number to tune. The range and a :STEP are optional."
        ),
    ],
    target: Annotated[float, typer.Option(help="The win rate wanted: 0.6 is 60%.")] = 0.5,
    sessions: Annotated[
        int | None, typer.Option("-n", "--sessions", help="For each value tried. [default: 1000]")
    ] = None,
    until: Annotated[
        float | None, typer.Option(help="Confirm the value to this precision: 0.01 is ±1%.")
    ] = None,
    team: TeamOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Find the value that gives a target win rate, and confirm it on fresh dice."""
    from events.store import Store
    from turnwright.operations.tune import tune as operation

    logs = Store(store)
    subject = _subject(logs, scenario, overrides, policy)
    options = {"sessions": sessions, "seed": seed, "until": until, "team": team}
    _show(_play(operation, workers, logs, subject, vary, target, **options), as_json)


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
    policy: PolicyOption = None,
    overrides: SetOption = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Play every policy against every other, from both seats and on the same dice."""
    from events.store import Store
    from turnwright.operations.tournament import tournament as operation

    logs = Store(store)
    subject = _subject(logs, scenario, overrides, policy)
    options = {"sessions": sessions, "seed": seed, "until": until, "teams": teams or ()}
    _show(_play(operation, workers, logs, subject, policies, **options), as_json)


@commands.command()
def comparison(
    run: RunArgument = "latest", store: StoreOption = DEFAULT_STORE, as_json: JsonOption = False
) -> None:
    """Show a stored compare, sweep, tune or tournament again, given any of its runs."""
    from events.store import Store
    from turnwright.operations.compare import comparison as operation

    _show(operation(Store(store), run), as_json)


def _subject(
    store: "Store", name: str, overrides: list[str] | None, policies: list[str] | None
) -> "Subject":
    """A name that is neither a file nor a bundled scenario may be a run, for its scenario."""
    from engine.scenario.load import bundled_names, load_data
    from turnwright.operations.results import rules_of
    from turnwright.operations.variants import Subject

    if not Path(name).is_file() and name not in bundled_names():
        if name == "latest" or any(run.id == name for run in store.runs()):
            run = store.run(name)
            rules = load_data(rules_of(store, run).resolved, f"{run.scenario}.toml")
            return Subject(rules, overrides or (), policies or ())
    return Subject(name, overrides or (), policies or ())


def _play(
    operation: Callable[..., dict[str, Any]], workers: int | None, *arguments: Any, **options: Any
) -> dict[str, Any]:
    from actors.batches import Workers

    with Workers(workers) as pool, progress_bar(operation.__name__) as progress:
        return operation(*arguments, workers=pool, progress=progress, **options)


def _show(found: dict[str, Any], as_json: bool) -> None:
    from turnwright.cli.comparisons import show_comparison

    (show_json if as_json else show_comparison)(found)
