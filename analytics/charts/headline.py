"""The few large figures at the top of a run's overview."""

from attrs import frozen

from analytics.charts.labels import team_in_words
from analytics.charts.sections import outcomes
from analytics.charts.source import Source

_MOST_LEADERS = 4


@frozen
class Figure:
    label: str
    value: str
    note: str


def headline_figures(source: Source) -> list[Figure]:
    rows = outcomes.outcomes(source).rows
    events = f"{sum(row['events'] for row in rows):,} events"
    rounds = f"median {outcomes.rounds_at(rows, 0.5)}, longest {outcomes.rounds_at(rows, 1)}"
    draws = sum(row["sessions"] for row in rows if row["finished"] and not row["winner"])
    leaders = sorted(outcomes.win_rows(source), key=lambda row: -row["wins"])
    return [
        *(
            Figure(
                f"Won by {team_in_words(row['team'])}",
                f"{row['rate']:.1%}",
                f"likely {row['low']:.1%} to {row['high']:.1%}",
            )
            for row in [row for row in leaders if row["team"] in source.teams][:_MOST_LEADERS]
        ),
        Figure("Drawn", f"{draws / source.sessions:.1%}", f"{draws:,} with no winner"),
        Figure("Mean rounds", f"{outcomes.mean_rounds(rows):.1f}", rounds),
        Figure("Sessions", f"{source.sessions:,}", events),
    ]
