"""What the command line says about runs that are cut short."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import typer

from actors.policies.bots import is_bot
from engine.scenario.keys import split_seat
from engine.words import tallied
from events.errors import TurnwrightError
from events.store import Store
from events.store.records import NotStoredError
from turnwright.cli.interrupts import INTERRUPTED, is_interruption
from turnwright.cli.output import warn
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.experiments.experiment import HASTY_WAIT_SECONDS
from turnwright.operations.printed_commands import command_for

_WITH_RESUME = ("resume", "workers", "cluster", "time_limit", "store", "as_json", "game")


def naming_bots(policies: Sequence[str]) -> list[str]:
    """A run holds no code, so resuming it takes these again."""
    return [each for each in dict.fromkeys(policies) if is_bot(split_seat(each)[1])]


def refuse_with_resume(context: typer.Context) -> None:
    """A run remembers all that decides its sessions, so none of that may be typed again."""
    policies = context.params["policy"] or ()
    typed = context.params | {"policy": [*set(policies) - set(naming_bots(policies))]}
    given = [
        each.opts[0] if each.opts[0].startswith("-") else str(each.metavar).rstrip(".")
        for each in context.command.params
        if each.name not in _WITH_RESUME and typed[str(each.name)] not in (None, (), [])
    ]
    if given:
        raise TurnwrightError(
            f"--resume finishes a run as it was begun. Leave out {', '.join(given)}."
        )


@contextmanager
def resumable(
    store: Store, policies: Sequence[str], cluster: str | None
) -> Iterator[Callable[[str], None]]:
    """Gives a function to tell a run's id. If the block is then cut short, says how to go on."""
    begun: list[str] = []
    options = [word for each in naming_bots(policies) for word in ("--policy", each)]
    options += [] if cluster is None else ["--cluster", cluster]
    try:
        yield begun.append
    except BaseException as error:
        if begun and is_interruption(error):
            warn(f"Interrupted. {_advice(store, begun[0], options)}")
            raise typer.Exit(INTERRUPTED) from None
        if begun and isinstance(error, TurnwrightError):
            raise TurnwrightError(
                f"{error}\n{_advice(store, begun[0], options)}".strip()
            ) from error
        raise


def _advice(store: Store, run_id: str, options: Sequence[str]) -> str:
    rest = command_for(store, "playtest", "--resume", run_id, *options)
    # Whoever stopped it may have been tired of waiting for a locked catalog.
    store = Store(store.path, wait_seconds=HASTY_WAIT_SECONDS)
    try:
        run = store.run(run_id)
        runs = group_of(store, run_id).runs if "experiment" in run.details else [run]
    except NotStoredError:
        return ""
    except TurnwrightError:
        return f"To play the rest: {rest}"
    stored, kind = sum(each.stored for each in runs), run.details.get("experiment")
    finished = tallied(stored, "finished session")
    kept = f"The {'experiment' if kind else 'run'} {run_id} keeps its {finished}."
    if kind:
        kept += f" To see them: {command_for(store, 'comparison', run_id)}\n"
    return f"{kept}{'' if kind else ' '}To play the rest: {rest}"
