"""Whether having the first turn wins fights.

A strong team that also goes first proves nothing. So each team is measured against itself: its
wins when it drew the first turn, less its wins when it did not.
"""

from collections import Counter
from collections.abc import Iterator
from math import hypot

from attrs import evolve

from analytics.charts.labels import team_in_words
from analytics.findings.inquiry import Finding, Inquiry, Rows, quoted, weight
from analytics.statistics.interval import Interval
from analytics.statistics.paired import simultaneous_confidence
from analytics.statistics.rates import wilson
from engine.kernel.rulebook import Rulebook
from engine.scenario.keys import join_key

# Every playtest is asked this, so a false alarm must be rarer than the usual 1 in 20.
CONFIDENCE = 0.998
LEAST_GAP = 0.05


def find(inquiry: Inquiry) -> Iterator[Finding]:
    rows, sql = inquiry.ask("first_mover")
    sheets, highest = inquiry.rules.sheets, dict[int, int]()
    for row in rows:
        row["team"], initiative = sheets[row["opener"]].team, sheets[row["opener"]].initiative
        highest[row["fight"]] = max(initiative, highest.get(row["fight"], initiative))
    if _is_rolled(inquiry.rules):
        # Who opens a later fight also depends on who has lived to roll.
        rows = [row for row in rows if row["fight"] == 1]
    else:
        # Anyone slower came first only because the quickest had died, which is no lot.
        rows = [row for row in rows if sheets[row["opener"]].initiative == highest[row["fight"]]]
    openers: dict[int, list[str]] = {}
    for fight, team in sorted({(row["fight"], row["team"]) for row in rows}):
        openers.setdefault(fight, []).append(team)
    # With two teams, one's gap is the other's too.
    drawn = [
        (fight, team)
        for fight, teams in openers.items()
        for team in (teams if len(teams) > 2 else teams[:-1])
    ]
    found: list[Finding] = []
    for fight, team in drawn:
        own = [row for row in rows if row["fight"] == fight]
        found += _by_lot(inquiry, own, team, len(drawn), sql)
    if found:
        yield max(found, key=lambda finding: finding.weight)
    elif rows and not drawn and _evenly_matched(inquiry.rules):
        yield from _always_first(inquiry, rows, sql)


def _is_rolled(rules: Rulebook) -> bool:
    return rules.scenario.game is not None and rules.scenario.game.initiative is not None


def _rate(rows: Rows, team: str, confidence: float) -> Interval:
    wins = sum(row["fights"] for row in rows if row["winner"] == team)
    return wilson(wins, sum(row["fights"] for row in rows), confidence)


def _quickest(rows: Rows, opener_wins: bool) -> str:
    fitting = [row for row in rows if (row["team"] == row["winner"]) == opener_wins]
    return str(min(fitting, key=lambda row: row["rounds"])["session"])


def _by_lot(inquiry: Inquiry, rows: Rows, team: str, tests: int, sql: str) -> Iterator[Finding]:
    confidence = simultaneous_confidence(tests, CONFIDENCE)
    first = _rate([row for row in rows if row["team"] == team], team, confidence)
    later = _rate([row for row in rows if row["team"] != team], team, confidence)
    better, worse = (first, later) if first.mean >= later.mean else (later, first)
    gap = better.mean - worse.mean
    # Newcombe's bound for the difference of two independent rates.
    least = gap - hypot(better.mean - better.low, worse.high - worse.mean)
    if least <= 0 or gap < LEAST_GAP:
        return
    helps, fight = better is first, rows[0]["fight"]
    where, how = inquiry.in_fight(fight), "rolled" if _is_rolled(inquiry.rules) else "drawn by lot"
    yield Finding(
        kind="first_mover",
        title=f"Moving first is {'an advantage' if helps else 'a disadvantage'}{where}",
        text=f"Of decided fights, {team_in_words(team)} wins {first.mean:.0%} when it has the "
        f"first turn and {later.mean:.0%} when it does not. The order is {how}, and "
        f"the gap of {100 * gap:.0f} points is beyond chance.{inquiry.scope}",
        status="confirmed",
        weight=weight(0.45, 2 * least),
        session=_quickest(rows, helps),
        sql=sql,
        evidence={"team": team, "fight": fight, "when_first": first.mean, "otherwise": later.mean},
    )


def _evenly_matched(rules: Rulebook) -> bool:
    """Two teams that are alike in all but names, places and initiative."""
    sides: dict[str, Counter[str]] = {}
    for name, sheet in rules.sheets.items():
        bare = evolve(sheet, team="", at=(), initiative=0, type=None, count=None)
        sides.setdefault(sheet.team, Counter())[f"{bare} {rules.policy_of(name)}"] += 1
    first, *others = sides.values()
    return others == [first] and not rules.stages


def _always_first(inquiry: Inquiry, rows: Rows, sql: str) -> Iterator[Finding]:
    team = rows[0]["team"]
    rate = _rate(rows, team, CONFIDENCE)
    if rate.low <= 0.5 or rate.mean < 0.5 + LEAST_GAP / 2:
        return
    level = "; ".join(
        join_key(["character", name, "initiative"]) + "=0"
        for name, sheet in inquiry.rules.scenario.character.items()
        if sheet.initiative
    )
    yield Finding(
        kind="first_mover",
        title="Moving first may be an advantage",
        text=f"The teams' sheets are alike, but {team_in_words(team)} always has the first turn "
        f"and wins {rate.mean:.0%} of decided fights. The ground could be the cause too: "
        "with equal initiative the order is drawn by lot, which tells the two apart."
        + inquiry.scope,
        status="suspicion",
        weight=weight(0.4, 4 * (rate.low - 0.5)),
        session=_quickest(rows, opener_wins=True),
        command=f"turnwright compare {inquiry.run.id} --vs {quoted(level)}",
        sql=sql,
        evidence={"team": team, "when_first": rate.mean},
    )
