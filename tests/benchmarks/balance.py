"""Whether the bundled scenarios are as fair as they are meant to be."""

import copy

from engine.scenario.load import load, load_data
from tests.benchmarks.measuring import play, report, scratch_store
from turnwright.operations.results import results

SESSIONS = 2_000


def outcome(rules, sessions):
    with scratch_store() as store:
        return results(store, play(store, rules, sessions, workers=None).id)


def shuffled(rules):
    """The same scenario with its tables in reverse order, and other names."""
    data = copy.deepcopy(rules.resolved)
    data["team"] = dict(reversed(data["team"].items()))
    data["character"] = {name[::-1]: sheet for name, sheet in reversed(data["character"].items())}
    return load_data(data, rules.name)


def percent(what, part, whole, **target):
    report(what, 100 * part / whole, unit="%", **target)


def main():
    mirror = load("rings-mirror")
    for what, rules in (("rings-mirror", mirror), ("  reordered and renamed", shuffled(mirror))):
        found = outcome(rules, SESSIONS)
        decided = SESSIONS - found["draws"]
        red = found["teams"]["red"]["wins"]
        detail = f"Red wins {red / decided:.1%}; {found['rounds']['mean']:.1f} rounds."
        percent(
            f"{what}, the stronger side", max(red, decided - red), decided, most=54, detail=detail
        )
        percent(f"{what}, draws", found["draws"], SESSIONS, most=5)
    found = outcome(load("rings-mirror", ["team.blue.policy=random"]), SESSIONS)
    percent("Greedy against random", found["teams"]["red"]["wins"], SESSIONS, least=90)
    for name in ("rings-ambush", "rings-boss", "ruins-oasis", "caravan"):
        found = outcome(load(name), 500)
        best = max(team["wins"] for team in found["teams"].values())
        percent(f"{name}, the stronger side", best, 500, most=80)
        percent(f"{name}, draws", found["draws"], 500, most=5)
