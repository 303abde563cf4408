"""What a stored compare, sweep, tune or tournament comes to. Any one of its runs names it."""

from typing import Any

from analytics.charts.source import remember, version_of
from analytics.comparisons.conclusion import Conclusion, conclude
from analytics.comparisons.group import Group
from analytics.comparisons.headlines import headline
from analytics.comparisons.summary import summary
from analytics.database import Database
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.playtest import is_from_this_version
from turnwright.operations.printed_commands import command_for
from turnwright.operations.results import results


def group_of(store: Store, run_id: str) -> Group:
    run = store.run(run_id)
    if "experiment" not in run.details:
        raise TurnwrightError(f"The run {run.id} is not part of a comparison. 'results' shows it.")
    return Group.of(run, store.runs())


def comparison(store: Store, run_id: str, *, with_results: bool = True) -> dict[str, Any]:
    """Every figure. Unless it is `with_results`, each run has only its forfeits of those."""
    group = group_of(store, run_id)
    with Database(store, [run.id for run in group.runs]) as database:

        def own_results(run: Run) -> dict[str, Any]:
            if with_results:
                return results(store, run.id, with_findings=False)
            return {"forfeits": database.ask("findings/forfeits", run=run.id)}

        found = summary(database, group, own_results)
    notes = dict.fromkeys(note for run in group.runs for note in run.details.get("notes", ()))
    return found | {"verdict": headline(found), "resume": _resuming(group), "notes": list(notes)}


def conclusion(store: Store, run_id: str) -> Conclusion:
    """The answer alone, for a page, which must open whatever has happened to the other runs."""
    group = group_of(store, run_id)
    with Database(store, [run.id for run in group.runs], skip_damaged=True) as database:
        if database.damage:
            verdict = "Some of this experiment's sessions are damaged, so it has no answer."
            return Conclusion(verdict, [each.message for each in database.damage], [], None, [])
        key = version_of(database, group.runs), "conclusion", group.finished, *group.missing
        words = _resuming(group)
        command = command_for(store, *words) if words else None
        return remember(key, lambda: conclude(summary(database, group), command))


def _resuming(group: Group) -> list[str] | None:
    """The words of the command that would finish it."""
    if group.finished or not is_from_this_version(group.runs[0]):
        return None
    bots = dict.fromkeys(name for run in group.runs for name in run.details.get("bots", ()))
    options = [word for name in bots for word in ("--policy", name)]
    return ["playtest", "--resume", group.runs[0].id, *options]
