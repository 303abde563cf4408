"""`@command`, which makes a function a command, and gives it the options that it shares."""

import json
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import attrs
import typer

from turnwright.cli.help_page import GroupedCommands

app = typer.Typer(
    cls=GroupedCommands,
    help="A playtest lab for tabletop rules. Start with: turnwright demo",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_GAME = "Play the scenario by this game: a name, a game file, or a ruleset's FILE.py, which is run."
# Any command may meet a log of the user's own game, so each with no `rules` of its own takes it.
RulesOption = Annotated[str | None, typer.Option("--rules", metavar="GAME", help=_GAME)]
_RULES = Parameter("game", Parameter.KEYWORD_ONLY, default=None, annotation=RulesOption)
_CONTEXT = Parameter("context", Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)


def command(function: Callable[..., None]) -> Callable[..., None]:
    """A first parameter that is an attrs class, such as `Common`, stands for all its fields."""
    own = list(signature(function).parameters.values())
    group = own.pop(0).annotation if attrs.has(own[0].annotation) else None
    shared = signature(group).parameters.values() if group else ()

    def run(context: typer.Context, game: str | None = None, **values: Any) -> None:
        if game is not None:
            _play_by(game, values)
        if values.get("resume") is not None:
            from turnwright.cli.resuming import refuse_with_resume

            refuse_with_resume(context)
        first = [group(**{each.name: values.pop(each.name) for each in shared})] if group else []
        function(*first, **values)

    # Typer reads a command's options from its signature and its annotations.
    parameters = [_CONTEXT, *own, *shared]
    if "rules" not in signature(function).parameters:
        parameters.append(_RULES)
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(function.__name__.rstrip("_"), help=function.__doc__)(run)
    return function


def _play_by(game: str, values: dict[str, Any]) -> None:
    """A log holds a game that is data, and only names one that is Python."""
    from engine.registry import use_rules
    from engine.scenario.rule_files import bundled_game, is_toml

    name = game if is_toml(game) or bundled_game(game) else use_rules(game).name
    if "overrides" in values and (values.get("scenario") or values.get("scenarios")):
        change = f"rules={json.dumps(name, ensure_ascii=False)}"
        values["overrides"] = [change, *(values["overrides"] or ())]
