"""`--rules`, which every command takes, since any of them may meet a log of the user's own game."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

RulesOption = Annotated[
    str | None,
    Option("--rules", metavar="FILE.py", help="Run a ruleset's file, and play by it."),
]


def with_rules_option(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    def run(*, rules_file: str | None, **values: Any) -> Any:
        if rules_file is not None:
            from engine.registry import use_rules

            name = use_rules(rules_file).name
            if "overrides" in values and (values.get("scenario") or values.get("scenarios")):
                values["overrides"] = [f"rules={json.dumps(name)}", *(values["overrides"] or ())]
        return command(**values)

    added = inspect.Parameter(
        "rules_file", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=RulesOption
    )
    return taking(run, *inspect.signature(command).parameters.values(), added)


def taking(command: Callable[..., Any], *parameters: inspect.Parameter) -> Callable[..., Any]:
    """Typer reads a command's options from its signature and its annotations."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command
