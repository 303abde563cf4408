"""Who won, how long it took, and what each character did."""

from typing import Any

from analytics.database import Database
from analytics.results.queries import queries
from analytics.statistics import wilson
from engine.kernel.rulebook import Rulebook

_MEASURES = (
    *("damage_dealt", "damage_taken", "healing", "knock_outs", "falls", "surrenders"),
    *("forfeits", "absorbed_dealt", "absorbed_taken", "hp_paid"),
)
_OF_HAZARDS = ("damage_dealt", "absorbed_dealt", "knock_outs")


def _ask(database: Database, name: str, run: str, **values: object) -> list[dict[str, Any]]:
    return database.query(queries("fights.sql")[name], {"run": run, **values})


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
    """Totals over the whole run, and why any turns were forfeited.

    Damage includes what temporary HP absorbed. `hazards` has whatever no character dealt.
    """
    rows = {row["name"]: row for row in _ask(database, "characters", run, names=[*rules.sheets])}
    present = {row["name"]: row["sessions"] for row in _ask(database, "appearances", run)}
    characters = {
        name: {
            "team": sheet.team,
            **{key: rows.get(name, {}).get(key, 0) for key in _MEASURES},
            "sessions": present.get(name, 0),
        }
        for name, sheet in rules.sheets.items()
    }
    forfeited = any(character["forfeits"] for character in characters.values())
    return {
        "characters": characters,
        "hazards": {key: rows.get(None, {}).get(key, 0) for key in _OF_HAZARDS},
        "forfeits": _ask(database, "forfeits", run) if forfeited else [],
    }
