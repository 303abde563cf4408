"""Sessions worth watching: the most surprising, the longest and the shortest."""

from collections.abc import Iterator

from analytics.charts.labels import team_in_words
from analytics.findings.inquiry import Finding, Inquiry
from analytics.statistics.means import plain
from engine.words import counted


def find(inquiry: Inquiry) -> Iterator[Finding]:
    if inquiry.run.stored < 2:
        return
    rows, sql = inquiry.ask("comeback")
    for row in rows:
        text = f"A win for {team_in_words(row['winner'])}{inquiry.in_fight(row['fight'])}"
        if row["behind"] > 0:
            text += f", from {row['behind']} HP behind at turn {row['turn']}"
        text += f". They win {row['win_rate']:.0%} of the time"
        yield Finding(
            kind="surprising",
            title="The most surprising session",
            text=f"{text}.{inquiry.scope}",
            weight=0.12,
            session=row["session"],
            sql=sql,
            evidence=row,
        )

    [lengths], sql = inquiry.ask_whole_run("lengths")
    for kind in ("longest", "shortest"):
        row = lengths[kind]
        winner = row["winner"]
        result = "is a draw" if winner is None else f"is won by {team_in_words(winner)}"
        yield Finding(
            kind=kind,
            title=f"The {kind} session",
            text=f"It lasts {counted(row['rounds'], 'round')} and {result}. "
            f"The median is {plain(lengths['median'])}.",
            weight=0.1,
            session=row["session"],
            sql=sql,
            evidence=row,
        )
