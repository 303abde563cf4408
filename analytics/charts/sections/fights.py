"""A campaign's fights one by one: where the party fails, and how long each lasts."""

from analytics.charts.chart import SESSIONS, Chart, Column
from analytics.charts.figures import Mark, Series, bars, marks_of
from analytics.charts.labels import stage_labels
from analytics.charts.source import Answer, Row, Source


def _fights(source: Source) -> Answer:
    """Each `fight` is named and numbered as its `stage` is everywhere else."""
    answer, labels, rows = source.ask("fights"), stage_labels(source.stages), []
    for row, stage in zip(answer.rows, source.fight_stages, strict=False):
        rows.append(row | {"fight": labels[stage - 1], "stage": stage})
    return Answer(rows, answer.sql)


def failures(source: Source) -> Chart:
    answer = _fights(source)
    rows: list[Row] = [
        {
            **{key: row[key] for key in ("fight", "stage", "sessions", "lost", "drawn")},
            "lost_share": row["lost"] / row["sessions"],
            "drawn_share": row["drawn"] / row["sessions"],
            "behind": source.behind(fight=row["stage"], outcome="lost"),
        }
        for row in answer.rows
    ]

    def points(outcome: str) -> list[Mark]:
        return [
            Mark(at, share, f"{share:.1%}", row["behind"] | {"outcome": outcome})
            for at, row in enumerate(rows)
            if (share := row[f"{outcome}_share"]) or outcome == "lost"
        ]

    series = [Series("lost", 1, points("lost")), Series("drawn", None, points("drawn"))]
    labels, axis = [row["fight"] for row in rows], "Share of the sessions that fought it"
    return Chart(
        "failures",
        "Where the party fails",
        _where_it_fails(rows),
        [
            Column("fight", "Fight"),
            Column("sessions", "Sessions that fought it", "count"),
            *(Column("lost", "Lost", "count"), Column("lost_share", "Share lost", "percent")),
            *(Column("drawn", "Drawn", "count"), Column("drawn_share", "Share drawn", "percent")),
        ],
        rows,
        answer.sql,
        source.behind(outcome="lost"),
        bars(labels, series, axis, percent=True) if rows else None,
    )


def _where_it_fails(rows: list[Row]) -> str:
    def most(key: str) -> str:
        top = max(row[key] for row in rows)
        return " and ".join(
            f"“{row['fight']}”, in {top:,} of the {row['sessions']:,} sessions that fought it "
            f"({top / row['sessions']:.0%})"
            for row in rows
            if row[key] == top
        )

    if not rows:
        return "No fight has ended yet."
    sentence = "The party loses no fight."
    if any(row["lost"] for row in rows):
        sentence = f"The party loses most often at {most('lost')}."
        worst = max(rows, key=lambda row: (row["lost_share"], row["lost"]))
        if worst["lost"] < max(row["lost"] for row in rows):
            sentence += (
                f" Those who get there fare worst at “{worst['fight']}”, and lose "
                f"{worst['lost_share']:.0%}."
            )
    if any(row["drawn"] for row in rows):
        sentence += f" It draws most often at {most('drawn')}."
    return sentence


def lengths(source: Source) -> Chart:
    answer = _fights(source)
    rows: list[Row] = [row | {"behind": source.behind(fight=row["stage"])} for row in answer.rows]
    points = marks_of(rows, "mean", ".1f")
    sentence = "No fight has ended yet."
    if rows:
        longest = max(rows, key=lambda row: row["mean"])
        sentence = (
            f"The longest is “{longest['fight']}”, at {longest['mean']:.1f} rounds on average. "
            "The whiskers hold nine sessions in ten."
        )
    return Chart(
        "fights",
        "Fight by fight",
        sentence,
        [
            Column("fight", "Fight"),
            SESSIONS,
            Column("mean", "Mean rounds", "decimal"),
            Column("low", "5th percentile", "count"),
            Column("high", "95th percentile", "count"),
        ],
        rows,
        answer.sql,
        source.behind(kind="fight_end"),
        bars([row["fight"] for row in rows], [Series("", 0, points)], "Rounds") if rows else None,
    )
