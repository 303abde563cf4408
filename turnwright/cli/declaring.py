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

# Any command may meet a log of the user's own game, so each with no `rules` of its own takes it.
RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE.py", help="Run a ruleset's file, and play by it."),
]
_RULES = Parameter("rules_file", Parameter.KEYWORD_ONLY, default=None, annotation=RulesOption)
_CONTEXT = Parameter("context", Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)


def command(function: Callable[..., None]) -> Callable[..., None]:
    """A first parameter that is an attrs class, such as `Common`, stands for all its fields."""
    own = list(signature(function).parameters.values())
    group = own.pop(0).annotation if attrs.has(own[0].annotation) else None
    shared = signature(group).parameters.values() if group else ()

    def run(context: typer.Context, rules_file: str | None = None, **values: Any) -> None:
        if rules_file is not None:
            _play_by(rules_file, values)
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


def _play_by(rules_file: str, values: dict[str, Any]) -> None:
    from engine.registry import use_rules

    name = use_rules(rules_file).name
    if "overrides" in values and (values.get("scenario") or values.get("scenarios")):
        values["overrides"] = [f"rules={json.dumps(name)}", *(values["overrides"] or ())]
