"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DEFAULT_STORE = Path("turnwright-data")

ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A TOML file, or the name of a bundled scenario.")
]
RunArgument = Annotated[str, Argument(metavar="RUN", help="A run's id, or 'latest'.")]
SessionArgument = Annotated[str, Argument(metavar="SESSION", help="A session's id, or 'latest'.")]

StoreOption = Annotated[
    Path, Option("--store", metavar="DIR", envvar="TURNWRIGHT_STORE", help="The folder of logs.")
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="PATH=VALUE", help="Change one key of the scenario. Repeatable."),
]
PolicyOption = Annotated[
    list[str] | None,
    Option("--policy", metavar="TEAM=NAME", help="Who plays a team or a character. Repeatable."),
]
SeedOption = Annotated[
    int | None, Option("--seed", min=0, help="The same seed gives the same sessions.")
]
WorkersOption = Annotated[
    int | None,
    Option("--workers", min=1, max=60, help="Processes to play in. [default: one a core]"),
]
ClusterOption = Annotated[
    str | None,
    Option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
]
TimeLimitOption = Annotated[
    float | None,
    Option(
        "--time-limit",
        metavar="SECONDS",
        help="The longest that one choice may take. [default: 20]",
    ),
]
ViewerOption = Annotated[
    str, Option("--as", metavar="NAME", help="Only what that character knew.", show_default=False)
]
