"""Arguments and options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from attrs import frozen
from typer import Argument, BadParameter, Context, Option

from turnwright.cli.output import show_json, warn
from turnwright.operations import USUAL_STORE

if TYPE_CHECKING:
    from events.store import Store as Store
else:
    Store = object  # Typer reads annotations, and the real one would make `--help` slow.

DEFAULT_STORE: Any = USUAL_STORE


def _open_store(context: Context, folder: Path) -> Store:
    """Whichever command is run says so if the store needs repair."""
    import events.store

    store = events.store.Store(folder)
    if context.info_name != "repair" and (notice := store.unlisted_notice()):
        warn(f"Warning: {notice}")
    return store


ScenarioArgument = Annotated[
    str, Argument(metavar="SCENARIO", help="A TOML file, or the name of a bundled scenario.")
]
OptionalScenarioArgument = Annotated[
    str | None, Argument(metavar="SCENARIO", help="A TOML file, or the name of a bundled scenario.")
]
RunArgument = Annotated[str, Argument(metavar="RUN", help="A run's id, or 'latest'.")]
SessionArgument = Annotated[str, Argument(metavar="SESSION", help="A session's id, or 'latest'.")]

StoreOption = Annotated[
    Store,
    Option(
        "--store",
        metavar="DIR",
        envvar="TURNWRIGHT_STORE",
        help="The folder of logs.",
        parser=Path,
        callback=_open_store,
    ),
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
SecretsOption = Annotated[
    bool, Option("--secrets", help="Include the secret rolls of a real table's log.")
]
ViewerOption = Annotated[
    str, Option("--as", metavar="NAME", help="Only what that character knew.", show_default=False)
]


@frozen(kw_only=True)
class Common:
    """The options of every command that answers from the store."""

    store: StoreOption = DEFAULT_STORE
    as_json: JsonOption = False

    def show(self, answer: object, as_text: Callable[..., None], *arguments: object) -> None:
        return show_json(answer) if self.as_json else as_text(answer, *arguments)


def read_share(value: str | float) -> float:
    text = str(value).strip()
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise BadParameter("write it as 0.6 or 60%.") from None
