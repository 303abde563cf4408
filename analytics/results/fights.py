"""Who won, how long it took, and what each character did."""

from typing import Any

from analytics.database import Database
from analytics.results.queries import queries
from analytics.statistics import wilson
from engine.rulebook import Rulebook

_MEASURES = (
    *("damage_dealt", "damage_taken", "healing", "knock_outs", "falls", "surrenders"),
    "forfeits",
)


def _ask(database: Database, name: str, run: str) -> list[dict[str, Any]]:
    return database.query(queries("fights.sql")[name], {"run": run})


def fight_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    [totals] = _ask(database, "totals", run)
    wins = {row["team"]: row["wins"] for row in _ask(database, "wins", run)}
    teams = {}
    for team in rules.scenario.team:
        rate = wilson(wins.get(team, 0), totals["sessions"])
        teams[team] = {
            "wins": wins.get(team, 0),
            "rate": rate.mean,
            "low": rate.low,
            "high": rate.high,
        }
    rounds = {key: totals.pop(key) for key in ("mean", "median", "least", "most")}
    return {**totals, "teams": teams, "rounds": rounds}


def character_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    """Totals over the whole run, and why any turns were forfeited."""
    rows = {row["name"]: row for row in _ask(database, "characters", run)}
    characters = {
        name: {"team": sheet.team, **{key: rows.get(name, {}).get(key, 0) for key in _MEASURES}}
        for name, sheet in rules.sheets.items()
    }
    forfeited = any(character["forfeits"] for character in characters.values())
    return {
        "characters": characters,
        "forfeits": _ask(database, "forfeits", run) if forfeited else [],
    }
