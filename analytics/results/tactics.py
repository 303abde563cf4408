"""How often each line of each priority list fired."""

from collections import Counter
from typing import Any

from analytics.database import Database
from engine.kernel.rulebook import Rulebook
from engine.scenario.tactics import describe, list_owner, lists_of


def list_owners(rules: Rulebook) -> dict[str, tuple[str, str]]:
    """For each character who plays by a list: the table and the name under which it stands."""
    return {
        name: list_owner(rules.scenario, entry)
        for entry in rules.scenario.character
        for name in rules.scenario.copies(entry)
        if rules.policy_of(name) == "tactics"
    }


def tactics_results(database: Database, run: str, rules: Rulebook) -> list[dict[str, Any]]:
    """One entry for each list that someone played."""
    owners = list_owners(rules)
    if not owners:
        return []
    fired: Counter[tuple[tuple[str, str], int | None]] = Counter()
    for row in database.ask("results/tactics", run=run, names=[*owners]):
        fired[owners[row["name"]], row["line"]] += row["fired"]
    return [
        {
            "table": table,
            "owner": name,
            "lines": [
                {"line": number, "words": describe(line), "fired": fired[(table, name), number]}
                for number, line in enumerate(lines, start=1)
            ],
            "left_to_greedy": fired[(table, name), None],
        }
        for table, name, lines in lists_of(rules.scenario)
        if (table, name) in owners.values()
    ]
