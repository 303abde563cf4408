"""The few large figures at the top of a run's overview."""

from analytics.charts.chart import Fact
from analytics.charts.labels import team_in_words
from analytics.charts.sections import outcomes
from analytics.charts.source import Source

_MOST_LEADERS = 4


def headline_figures(source: Source) -> list[Fact]:
    rows = outcomes.outcomes(source).rows
    events = f"{sum(row['events'] for row in rows):,} events"
    rounds = f"median {outcomes.median_rounds(rows):g}, longest {outcomes.rounds_at(rows, 1)}"
    draws = sum(row["sessions"] for row in rows if row["finished"] and not row["winner"])
    leaders = sorted(outcomes.win_rows(source), key=lambda row: -row["wins"])
    return [
        *(
            Fact(
                f"Won by {team_in_words(row['team'])}",
                f"{row['rate']:.1%}",
                f"likely {row['low']:.1%} to {row['high']:.1%}",
            )
            for row in [row for row in leaders if row["team"] in source.teams][:_MOST_LEADERS]
        ),
        Fact("Drawn", f"{draws / source.sessions:.1%}", f"{draws:,} with no winner"),
        Fact("Mean rounds", f"{outcomes.mean_rounds(rows):.1f}", rounds),
        Fact("Sessions", f"{source.sessions:,}", events),
    ]
