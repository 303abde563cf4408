"""Who won, how long it took, and what each character did."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from analytics.database import Database
from analytics.statistics.means import plain
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook

_MEASURES = (
    *("damage_dealt", "damage_taken", "healing", "knock_outs", "falls", "surrenders"),
    *("forfeits", "absorbed_dealt", "absorbed_taken", "hp_paid"),
)
_OF_HAZARDS = ("damage_dealt", "absorbed_dealt", "knock_outs")


def team_results(database: Database, run: str, teams: Iterable[str]) -> dict[str, Any]:
    rows = database.ask("results/fights", "wins", run=run)
    wins = Counter({row["winner"]: row["wins"] for row in rows})
    rates = {team: {"wins": wins[team], **rate_of(wins[team], wins.total())} for team in teams}
    return {"sessions": wins.total(), "teams": rates}


def fight_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    [totals] = database.ask("results/fights", "totals", run=run)
    rounds = {key: totals.pop(key) for key in ("mean", "median", "least", "most")}
    rounds["median"] = plain(rounds["median"])
    return {**totals, **team_results(database, run, rules.scenario.team), "rounds": rounds}


def character_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    """Totals over the whole run, and why any turns were forfeited.

    Damage includes what temporary HP absorbed. `hazards` has whatever no character dealt.
    """
    ask = partial(database.ask, "results/fights", run=run)
    rows = {row["name"]: row for row in ask("characters", names=[*rules.sheets])}
    present = {row["name"]: row["sessions"] for row in ask("appearances")}
    characters = {
        name: {
            "team": sheet.team,
            **{key: rows.get(name, {}).get(key, 0) for key in _MEASURES},
            "sessions": present.get(name, 0),
        }
        for name, sheet in rules.sheets.items()
    }
    forfeited = any(character["forfeits"] for character in characters.values())
    tallies = ask("spent_and_fallen")
    return {
        "characters": characters,
        "never_came": [
            n for n, sheet in rules.sheets.items() if sheet.arrives and n not in present
        ],
        "hazards": {key: rows.get(None, {}).get(key, 0) for key in _OF_HAZARDS},
        "forfeits": database.ask("findings/forfeits", run=run)[:5] if forfeited else [],
        "spent": {row["name"]: row["total"] for row in tallies if row["kind"] == "pay"},
        "falls_by_status": {row["name"]: row["total"] for row in tallies if row["kind"] == "fall"},
        "labels": {row["name"]: rules.label(row["name"]) for row in tallies},
    }
