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

    signature = inspect.signature(command)
    added = inspect.Parameter(
        "rules_file", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=RulesOption
    )
    run.__signature__ = signature.replace(  # type: ignore[attr-defined]
        parameters=[*signature.parameters.values(), added]
    )
    run.__annotations__ = command.__annotations__ | {added.name: RulesOption}
    return run
