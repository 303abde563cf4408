"""Who won, how long it took, and what each character did."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from analytics.database import Database
from analytics.sql.parts import Row, added_up
from analytics.statistics.means import median_of, plain
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook

_MEASURES = (
    *("damage_dealt", "damage_taken", "healing", "knock_outs", "falls", "surrenders"),
    *("forfeits", "absorbed_dealt", "absorbed_taken", "hp_paid"),
)
_OF_HAZARDS = ("damage_dealt", "absorbed_dealt", "knock_outs")


def team_results(database: Database, run: str, teams: Iterable[str]) -> dict[str, Any]:
    return _teams(_endings(database, run), teams)


def length_results(database: Database, run: str) -> dict[str, Any]:
    return _lengths(_endings(database, run))


def fight_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    rows = _endings(database, run)
    return {
        **{key: sum(row[key] for row in rows) for key in ("sessions", "events", "decisions")},
        "draws": sum(row["sessions"] for row in rows if row["winner"] is None and row["finished"]),
        **_teams(rows, rules.scenario.team),
        "rounds": _lengths(rows),
    }


def _endings(database: Database, run: str) -> list[Row]:
    rows = database.ask_in_parts("results/fights", "endings", run=run)
    return added_up(rows, "winner", "finished", "rounds")


def _sessions_by(key: str, endings: list[Row]) -> Counter[Any]:
    counts: Counter[Any] = Counter()
    for row in endings:
        counts[row[key]] += row["sessions"]
    return counts


def _teams(endings: list[Row], teams: Iterable[str]) -> dict[str, Any]:
    wins = _sessions_by("winner", endings)
    rates = {team: {"wins": wins[team], **rate_of(wins[team], wins.total())} for team in teams}
    return {"sessions": wins.total(), "teams": rates}


def _lengths(endings: list[Row]) -> dict[str, Any]:
    counts = _sessions_by("rounds", endings)
    if not counts:
        return dict.fromkeys(("mean", "median", "least", "most"))
    return {
        "mean": sum(rounds * count for rounds, count in counts.items()) / counts.total(),
        "median": plain(median_of(counts)),
        "least": min(counts),
        "most": max(counts),
    }


def character_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    """Totals over the whole run, and why any turns were forfeited.

    Damage includes what temporary HP absorbed. `hazards` has whatever no character dealt.
    """
    ask = partial(database.ask_in_parts, "results/fights", run=run)
    rows = {row["name"]: row for row in added_up(ask("characters", names=[*rules.sheets]), "name")}
    present = {row["name"]: row["sessions"] for row in added_up(ask("appearances"), "name")}
    characters = {
        name: {
            "team": sheet.team,
            **{key: rows.get(name, {}).get(key, 0) for key in _MEASURES},
            "sessions": present.get(name, 0),
        }
        for name, sheet in rules.sheets.items()
    }
    forfeited = any(character["forfeits"] for character in characters.values())
    tallies = database.ask("results/fights", "spent_and_fallen", run=run)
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
