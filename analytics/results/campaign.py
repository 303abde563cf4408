"""How a party fares from stage to stage."""

from functools import partial
from typing import Any

from analytics.database import Database
from analytics.sql.parts import Row, added_up
from engine.compatibility import DAY_BENCHMARK
from engine.kernel.rulebook import Rulebook


def campaign_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    """Counts are over the whole run. The rhythm is the mean day."""
    ask = partial(database.ask, "results/campaign", run=run)
    with_energy = [name for name, sheet in rules.sheets.items() if sheet.energy]
    rhythm = None
    if not rules.ruleset.borrows_stages:
        rhythm = {"measured": _mean_day(database, run, rules), "benchmark": DAY_BENCHMARK}
    return {
        "party": rules.party,
        "stages": _stages(database, run, rules),
        "rests": ask("rests", with_energy=with_energy),
        "rewards": {row["currency"]: row["amount"] for row in ask("rewards")},
        "purchases": ask("purchases"),
        "rhythm": rhythm,
    }


def _stages(database: Database, run: str, rules: Rulebook) -> list[Row]:
    ask = partial(database.ask_in_parts, "results/campaign", run=run, party=rules.party)
    outcomes = {row["stage"]: row for row in added_up(ask("outcomes"), "stage")}
    joins = first_stages(rules)
    parts = ask("stages", stages=len(rules.stages), late=[*joins], joins=[*joins.values()])
    rows = (row | outcomes[row["stage"]] for row in added_up(parts, "stage", first=["what"]))
    return [
        {
            **{key: row[key] for key in ("stage", "what", "reached")},
            "hp_share": _ratio(row, "hp", "max_hp"),
            "energy_share": _ratio(row, "energy", "max_energy"),
            "lost": row["lost"],
            "drawn": row["drawn"],
            "rounds": _ratio(row, "rounds", "fights"),
            "rested": row["rested"],
            "title": _title(rules, row["stage"]),
        }
        for row in sorted(rows, key=lambda row: row["stage"])
    ]


def _mean_day(database: Database, run: str, rules: Rulebook) -> Row:
    members = [name for name, sheet in rules.sheets.items() if sheet.team == rules.party]
    [row] = added_up(database.ask_in_parts("results/campaign", "rhythm", run=run, members=members))
    return {
        "fights": _ratio(row, "fights", "days"),
        "short_rests": _ratio(row, "short_rests", "days"),
        "energy_available": _ratio(row, "available", "most"),
        "energy_spent": _ratio(row, "spent", "most"),
    }


def _ratio(row: Row, part: str, whole: str) -> float | None:
    return row[part] / row[whole] if row[whole] and row[part] is not None else None


def first_stages(rules: Rulebook) -> dict[str, int]:
    """The stage that brings on each of the party's latecomers. No average has them before it."""
    joins: dict[str, int] = {}
    for number, cast in enumerate(rules.casts, start=1):
        for name in cast:
            if rules.sheets[name].team == rules.party:
                joins.setdefault(name, number)
    return joins


def _title(rules: Rulebook, number: int) -> str:
    if number > len(rules.stages):
        return "the end"
    stage = rules.stages[number - 1]
    if stage.fight:
        return f"fight: {stage.obstacle or ', '.join(stage.fight)}"
    titles = {"short": "Short Rest", "long": "Long Rest", "offer": "Short Rest offered"}
    return titles.get(stage.what) or (
        f"wait {stage.wait} min" if stage.what == "wait" else "rewards"
    )
