"""A real fight beside simulations of it: where each of its figures lies among theirs."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from analytics.database import Database
from events.kinds.records import DamageSeen, Observation, OutcomeSeen, RollSeen, RoundSeen

# By team and measure. The rounds belong to no team.
Tally = Counter[tuple[str | None, str]]
MEASURES = {
    "rounds": "Rounds",
    "attacks": "Attacks made",
    "hit rate": "Share that hit",
    "damage": "Damage taken",
    "falls": "Times down",
}
SIGNIFICANCE = 0.05


def real_tally(fight: Sequence[Observation], teams: Mapping[str, str]) -> Tally:
    """`teams` has the team of each name in the log that the scenario knows."""
    tally: Tally = Counter()
    for seen in fight:
        actor, target = (teams.get(getattr(seen, role, "")) for role in ("actor", "target"))
        match seen:
            case RoundSeen():
                tally[None, "rounds"] = max(tally[None, "rounds"], seen.round)
            case RollSeen(purpose="attack") if actor:
                tally[actor, "attacks"] += 1
            case OutcomeSeen(purpose="attack", result=str(result)) if actor:
                tally[actor, "judged"] += 1
                tally[actor, "hits"] += result.endswith("success")
            case DamageSeen() if target:
                tally[target, "damage"] += seen.amount
                tally[target, "falls"] += seen.down
    return tally


def simulated_tallies(database: Database, run: str, teams: Mapping[str, str]) -> list[Tally]:
    sessions = database.query("SELECT session, rounds FROM sessions WHERE run = ?", [run])
    tallies: dict[str, Tally] = {
        row["session"]: Counter({(None, "rounds"): row["rounds"]}) for row in sessions
    }
    for row in database.ask("comparisons/real_fight", run=run):
        if team := teams.get(row["name"]):
            tallies[row["session"]][team, row["measure"]] += row["amount"]
            tallies[row["session"]][team, "judged"] += row["amount"] * (row["measure"] == "attacks")
    return list(tallies.values())


def figures(real: Tally, simulated: Sequence[Tally], teams: Sequence[str]) -> list[dict[str, Any]]:
    """Those that the log shows. One is `unusual` only after allowing for how many there are."""
    found = []
    for team, measure in _shown(real, teams):
        values = sorted(v for t in simulated if (v := _value(t, team, measure)) is not None)
        if values and (value := _value(real, team, measure)) is not None:
            found.append({"team": team, "measure": measure, **_placed(value, values)})
    return [each | {"unusual": each["chance"] * len(found) <= SIGNIFICANCE} for each in found]


def _shown(real: Tally, teams: Sequence[str]) -> Iterator[tuple[str | None, str]]:
    """A log with no damage for anyone did not record it, which is not to say there was none."""
    if real[None, "rounds"]:
        yield None, "rounds"
    for measure in list(MEASURES)[1:]:
        if any(real[team, "judged" if measure == "hit rate" else measure] for team in teams):
            yield from ((team, measure) for team in teams)


def _value(tally: Tally, team: str | None, measure: str) -> float | None:
    if measure != "hit rate":
        return tally[team, measure]
    return tally[team, "hits"] / tally[team, "judged"] if tally[team, "judged"] else None


def _placed(value: float, values: Sequence[float]) -> dict[str, Any]:
    count = len(values)
    below, above = bisect_left(values, value), count - bisect_right(values, value)
    # The real fight counts as one more session, so that the chance is never 0.
    tail = (count - max(below, above) + 1) / (count + 1)
    return {
        "real": value,
        "median": values[count // 2],
        "low": values[count // 20],
        "high": values[-1 - count // 20],
        "below": below / count,
        "above": above / count,
        "chance": min(1.0, 2 * tail),
    }
