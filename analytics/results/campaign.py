"""How a party fares from stage to stage."""

from functools import partial
from typing import Any

from analytics.database import Database
from engine.compatibility import DAY_BENCHMARK
from engine.kernel.rulebook import Rulebook


def campaign_results(database: Database, run: str, rules: Rulebook) -> dict[str, Any]:
    """Counts are over the whole run. The rhythm is the mean day."""
    ask = partial(database.ask, "results/campaign", run=run)
    outcomes = {row["stage"]: row for row in ask("outcomes", party=rules.party)}
    joins = first_stages(rules)
    course = {"stages": len(rules.stages), "late": [*joins], "joins": [*joins.values()]}
    stages = [
        {**row, **outcomes[row["stage"]], "title": _title(rules, row["stage"])}
        for row in ask("stages", party=rules.party, **course)
    ]
    members = [name for name, sheet in rules.sheets.items() if sheet.team == rules.party]
    with_energy = [name for name, sheet in rules.sheets.items() if sheet.energy]
    rhythm = None
    if not rules.ruleset.borrows_stages:
        rhythm = {"measured": ask("rhythm", members=members)[0], "benchmark": DAY_BENCHMARK}
    return {
        "party": rules.party,
        "stages": stages,
        "rests": ask("rests", with_energy=with_energy),
        "rewards": {row["currency"]: row["amount"] for row in ask("rewards")},
        "purchases": ask("purchases"),
        "rhythm": rhythm,
    }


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
