"""What the command line says about runs that are cut short."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import typer

from events.errors import TurnwrightError
from events.store import Store
from turnwright.cli.options import DEFAULT_STORE
from turnwright.cli.output import command_line, warn

INTERRUPTED = 130

# Names and values, with None for one that was not given.
Options = Sequence[tuple[str, object]]


def refuse_with_resume(options: Mapping[str, object]) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise TurnwrightError(
            f"--resume finishes a run as it was begun. Leave out {', '.join(given)}."
        )


@contextmanager
def resumable(store: Store, run_id: str, options: Options) -> Iterator[None]:
    """If the block is cut short, say what is kept, and how to go on with these `options`."""
    try:
        yield
    except KeyboardInterrupt:
        warn(f"Interrupted. {_advice(store, run_id, options)}")
        raise typer.Exit(INTERRUPTED) from None
    except TurnwrightError as error:
        raise TurnwrightError(f"{error}\n{_advice(store, run_id, options)}".strip()) from error


def _advice(store: Store, run_id: str, options: Options) -> str:
    try:
        stored = store.run(run_id).stored
    except TurnwrightError:
        return ""
    words = ["playtest", "--resume", run_id]
    words += [str(word) for option in options if option[1] is not None for word in option]
    if store.path != Store(os.environ.get("TURNWRIGHT_STORE") or DEFAULT_STORE).path:
        words += ["--store", str(store.path)]
    command = command_line(*words)
    return f"The run {run_id} keeps its {stored:,} finished sessions. To play the rest: {command}"
