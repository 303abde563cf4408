"""A resource that piles up, and never meets a ceiling."""

import re
from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, weight
from engine.effects.language.effects import Draw, Victory, all_within
from engine.effects.program import listeners_of
from engine.scenario.model import Scenario, value_of

# It must pass what the character normally holds by this many of the largest single gain.
LEAST_GAINS = 4
_CONDITIONS = ("when", "where", "if_")


def _scores(scenario: Scenario) -> set[str]:
    """The words in the conditions of whatever decides the fight. Points are meant to pile up."""
    ways = [(each.clause.when, each.clause.do) for each in listeners_of(scenario)]
    scripts = filter(None, (each.script for each in scenario.ability.values()))
    ways += ((each.when, (*each.do, *each.hit, *each.fail)) for each in scripts)
    conditions = []
    for when, block in ways:
        inner = all_within(block)
        if any(isinstance(each, Victory | Draw) for each in inner):
            conditions += [when, *(getattr(e, k, None) for e in inner for k in _CONDITIONS)]
    return set(re.findall(r"\w+", " ".join(filter(None, conditions))))


def find(inquiry: Inquiry) -> Iterator[Finding]:
    rows, sql = inquiry.ask("resources")
    rules = inquiry.rules
    # These are known to be bounded, or are only bookkeeping.
    reported = {"hp", *(name for name, each in rules.attributes.items() if each.internal)}
    reported |= {
        name
        for name, each in rules.scenario.resource.items()
        if each.most is not None or each.start or each.resets == "turn"
    }
    reported |= _scores(rules.scenario)
    for row in rows:
        name, resource = row["name"], row["resource"]
        on_sheet = value_of(inquiry.rules.sheets[name], resource)
        normal = max(row["start"], on_sheet if isinstance(on_sheet, int) else 0)
        piled = 0 < LEAST_GAINS * row["largest_gain"] <= row["most"] - normal
        if resource in reported or row["wasted"] or not piled or row["most"] < 2 * normal:
            continue
        reported.add(resource)
        yield Finding(
            kind="unbounded_resource",
            title=f"{name}'s {inquiry.rules.label(resource)} grows without bound",
            text=f"Through {row['rule']} it went from {row['start']} to {row['most']} by round "
            f"{row['round']}, and in a typical session it reaches {row['usual']}. No gain was "
            f"ever lost to a cap, so nothing in these sessions limits it.{inquiry.scope}",
            weight=weight(0.5, row["most"] / max(normal, row["largest_gain"]) / 20),
            session=row["session"],
            turn=row["turn"],
            sql=sql,
            evidence=row,
        )
