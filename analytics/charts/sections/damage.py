"""HP dealt and taken, and who hits whom."""

from collections import Counter

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Point, bars, heatmap
from analytics.charts.source import Answer, Row, Source

NOBODY = "(hazards and effects)"


def charts(source: Source) -> list[Chart]:
    answer = source.ask("damage")
    return [
        hp_by_character(source, answer, "dealt", "Damage dealt", "deals", "actor", kind="damage"),
        hp_by_character(source, answer, "taken", "Damage taken", "takes", "target", kind="damage"),
        _who_hits_whom(source, answer),
    ]


def hp_by_character(
    source: Source, answer: Answer, name: str, title: str, verb: str, role: str, **events: str
) -> Chart:
    """Adds up the rows' `hp` by their `role`. `events` selects what is behind them."""
    totals: Counter[str] = Counter()
    for row in answer.rows:
        totals[row[role]] += row["hp"]
    rows: list[Row] = [
        {
            "character": who,
            "team": source.teams_of[who],
            "total": totals[who],
            "mean": totals[who] / source.sessions,
            "behind": source.behind(**events, **{role: who}),
        }
        for who in source.characters
        if totals[who]
    ]
    rows.sort(key=lambda row: (source.teams.index(row["team"]), -row["total"]))
    series = source.by_team(
        rows, lambda at, row: Point(at, row["mean"], f"{row['mean']:.1f}", row["behind"])
    )
    sentence, figure = f"Nobody here {verb} even 1 HP.", None
    if rows:
        most = max(rows, key=lambda row: row["total"])
        team = sum(hp for who, hp in totals.items() if source.teams_of.get(who) == most["team"])
        sentence = (
            f"{most['character']} {verb} {'the most: ' if len(rows) > 1 else ''}"
            f"{most['mean']:.1f} HP a session, which is {most['total'] / team:.0%} of the total "
            f"for {most['team']}."
        )
        figure = bars([row["character"] for row in rows], series, "HP a session")
    return Chart(
        name,
        title,
        sentence,
        [
            Column("character", "Character"),
            Column("team", "Team"),
            Column("mean", "HP a session", "decimal"),
            Column("total", "HP in all", "count"),
        ],
        rows,
        answer.sql,
        source.behind(**events, **{role: source.character}),
        figure,
    )


def _who_hits_whom(source: Source, answer: Answer) -> Chart:
    rows: list[Row] = [
        {
            "attacker": row["actor"] or NOBODY,
            "target": row["target"],
            "blows": row["times"],
            "total": row["hp"],
            "mean": row["hp"] / source.sessions,
            "behind": source.behind(kind="damage", actor=row["actor"], target=row["target"]),
        }
        for row in answer.rows
        if source.shows(row["actor"])
    ]
    rows.sort(key=lambda row: -row["total"])
    cells = {
        (row["attacker"], row["target"]): (row["mean"], f"{row['mean']:.1f}", row["behind"])
        for row in rows
    }
    attackers, targets = {who for who, _ in cells}, {whom for _, whom in cells}
    sentence, figure = "Nobody here lands a blow.", None
    if rows:
        sentence = (
            f"The most damage goes from {rows[0]['attacker']} to {rows[0]['target']}: "
            f"{rows[0]['mean']:.1f} HP a session. Attackers are the rows, and targets the columns."
        )
        figure = heatmap(
            [name for name in (*source.characters, NOBODY) if name in attackers],
            [name for name in source.teams_of if name in targets],
            cells,
            "HP a session",
        )
    return Chart(
        "hits",
        "Who hits whom",
        sentence,
        [
            Column("attacker", "Attacker"),
            Column("target", "Target"),
            Column("mean", "HP a session", "decimal"),
            Column("total", "HP in all", "count"),
            Column("blows", "Blows", "count"),
        ],
        rows,
        answer.sql,
        source.behind(kind="damage", actor=source.character),
        figure,
        wide=True,
    )
