"""A scenario's own rules: which it has, how often each came into play, and any that looped."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from analytics.database import Database
from analytics.sql.parts import Row, added_up, nulls_last
from engine.effects.language.tables import Clause
from engine.kernel.rulebook import Rulebook
from engine.scenario.bundled_games import comes_with_the_game
from engine.scenario.keys import join_key
from engine.words import counted, listed

_COUNTS = ("went_off", "offered", "taken", "given", "used")
_EXAMPLE = ("session", "turn")


@frozen
class OwnRule:
    """A rule, trait or status, or an ability that goes with `use`."""

    table: str
    name: str
    clauses: tuple[Clause, ...] = ()
    takes_down: bool = False

    @property
    def id(self) -> str:
        return f"{self.table}.{self.name}"

    @property
    def switched_off(self) -> str:
        """As `--set` has it."""
        return f"{join_key([self.table, self.name, 'enabled'])}=false"

    @property
    def triggered(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.on]

    @property
    def is_always_on(self) -> bool:
        """Whether some part of it holds with no trigger, and so leaves nothing in a log."""
        return self.takes_down or any(clause.do and not clause.on for clause in self.clauses)


def own_rules(rules: Rulebook) -> list[OwnRule]:
    """Those that are switched on, apart from any that a bundled game brings."""
    return [r for r in _data_rules(rules) if not comes_with_the_game(rules, r.table, r.name)]


def traits_held(rules: Rulebook) -> set[str]:
    return {name for sheet in rules.sheets.values() for name in sheet.traits}


def _data_rules(rules: Rulebook) -> list[OwnRule]:
    scenario = rules.scenario
    tables = {"rule": scenario.rule, "trait": scenario.trait, "status": scenario.status}
    found = [
        OwnRule(table, name, (each, *each.also), getattr(each, "down", False))
        for table in tables
        for name, each in getattr(scenario, table).items()
        if each.enabled
    ]
    return found + [
        OwnRule("ability", name)
        for name, each in scenario.ability.items()
        if each.kind == "scripted" and each.script and each.script.enabled
    ]


def rules_to_list(rules: Rulebook, rows: Iterable[Row]) -> list[OwnRule]:
    """The scenario's own, and those of a bundled game that came up in findings/own_rules.sql."""
    wanted = {rule.id for rule in own_rules(rules)} | {row["rule"] for row in rows}
    return [rule for rule in _data_rules(rules) if rule.id in wanted]


def own_rule_counts(database: Database, run: str) -> list[Row]:
    """The rows of findings/own_rules.sql."""
    parts = database.ask_in_parts("findings/own_rules", run=run)
    rows = added_up(parts, "rule", "name", "what", first=_EXAMPLE)
    return sorted(
        rows, key=lambda r: (nulls_last(r["rule"]), r["what"], -r["times"], nulls_last(r["name"]))
    )


def tally(rows: Iterable[Row]) -> Counter[tuple[str, str]]:
    """The rows of findings/own_rules.sql, added up by rule and by what was counted."""
    counts: Counter[tuple[str, str]] = Counter()
    for row in rows:
        counts[row["rule"], row["what"]] += row["times"]
    return counts


def own_rule_results(database: Database, run: str, rules: Rulebook) -> list[Row]:
    """Totals over the whole run, and for a bundled game's rules only if they came up.

    A count is None where the rule has nothing of that sort.
    """
    if not _data_rules(rules):
        return []
    rows = own_rule_counts(database, run)
    counts, results, own = tally(rows), [], {rule.id for rule in own_rules(rules)}
    for rule in rules_to_list(rules, rows):
        reacts = any(clause.reaction for clause in rule.clauses)
        applies = bool(rule.triggered), reacts, reacts, rule.table == "status", not rule.clauses
        figures = {
            what: counts[rule.id, what] if can else None
            for what, can in zip(_COUNTS, applies, strict=True)
        }
        row = {"rule": rule.id, "always_on": rule.is_always_on, **figures}
        results.append(row | {"bundled": rule.id not in own})
    return results


def loops(database: Database, run: str) -> list[Row]:
    """The rows of findings/endless.sql."""
    rows = added_up(database.ask_in_parts("findings/endless", run=run), "rules", first=_EXAMPLE)
    return sorted(rows, key=lambda row: (-row["sessions"], nulls_last(row["rules"])))


def loop_in_words(loop: Mapping[str, Any]) -> str:
    """To follow "In"."""
    whom = "each other" if loop["rules"][1:] else "itself"
    return (
        f"{counted(loop['sessions'], 'session')}, {listed(loop['rules']) or 'a rule'} kept "
        f"setting {whom} off and had to be stopped"
    )
