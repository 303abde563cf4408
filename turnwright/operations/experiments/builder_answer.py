"""An experiment's answer as the builder shows it: a verdict, and changes that can be applied."""

from typing import Any

from attrs import frozen

from analytics.comparisons.group import FRESH_DICE
from analytics.comparisons.headlines import headline, runs_of
from analytics.comparisons.summary import summary
from analytics.comparisons.verdict import Json
from analytics.database import Database
from analytics.results.risk import risk_results
from engine.registry import Encounter
from engine.scenario.overrides import split_override
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.experiments.conclusion import group_of
from turnwright.operations.experiments.variants import read_changes
from turnwright.operations.results import rules_of


@frozen
class Change:
    path: str
    value: Any


@frozen
class Risk:
    rate: float
    low: float
    high: float


@frozen
class Tried:
    """One run, with the team's win rate in it. The baseline has no `changes`.

    For a team of players, `death` is the chance that one dies. A total loss counts as that.
    """

    run: str
    changes: list[Change]
    sessions: int
    rate: float
    low: float
    high: float
    death: Risk | None


@frozen
class Answer:
    """`chosen` is a finished tune's confirming run. `outcome` is that tune's, such as "met"."""

    verdict: str
    team: str
    tried: list[Tried]
    chosen: Tried | None
    outcome: str | None
    finished: bool
    sessions: int
    reused: int


def answer(store: Store, run_id: str, called: str | None = None) -> Answer:
    """If one thing was varied, the verdict names it as it is `called`, and not by its path."""
    group = group_of(store, run_id)
    with Database(store, [run.id for run in group.runs]) as database:
        found = summary(database, group)
        deaths = {run.id: _death(database, run, group.team) for run in group.runs if run.stored}
    runs = sorted(runs_of(found), key=lambda run: (run["run"] != group.id, _size(run)))
    tried = [_tried(run, group.team, deaths) for run in runs if run["sessions"]]
    verdict, tuning = headline(found), found.get("tuning", {})
    paths = {change.path for run in runs for change in changes_in(run["label"])}
    if called and len(paths) == 1:
        verdict = _renamed(verdict, paths.pop(), called)
    chosen = _tried(fresh, group.team, deaths) if (fresh := tuning.get("confirmation")) else None
    progress = group.finished, found["sessions"], found["reused"]
    return Answer(verdict, group.team, tried, chosen, tuning.get("outcome"), *progress)


def changes_in(label: str) -> list[Change]:
    """None for a variant that is not named by its changes."""
    try:
        changes = read_changes(label.removesuffix(FRESH_DICE))
        return [Change(*split_override(each)) for each in changes]
    except TurnwrightError:
        return []


def _renamed(verdict: str, path: str, called: str) -> str:
    settings = {"=false": " switched off", "=true": " switched on", " = ": " at ", "=": " at "}
    for written, said in settings.items():
        verdict = verdict.replace(path + written, path + said)
    return verdict.replace(path, called)


def _size(run: Json) -> float:
    return run["value"] if isinstance(run.get("value"), int | float) else 0


def _death(database: Database, run: Run, team: str) -> Risk | None:
    rules = rules_of(database.store, run)
    if team not in rules.players:
        return None
    found = risk_results(database, run.id, rules, team, Encounter.SLOT)["death"]
    return Risk(found["rate"], found["low"], found["high"])


def _tried(run: Json, team: str, deaths: dict[str, Risk | None]) -> Tried:
    wins = run["teams"].get(team, {"rate": 0, "low": 0, "high": 0})
    changes, rate = changes_in(run["label"]), (wins["rate"], wins["low"], wins["high"])
    return Tried(run["run"], changes, run["sessions"], *rate, deaths.get(run["run"]))
