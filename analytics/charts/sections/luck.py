"""Whether anyone's dice ran hot, and how much the dice decide."""

from attrs import asdict

from analytics.charts.chart import CHARACTER, RATE, SESSIONS, TEAM, Chart, Column
from analytics.charts.figures import Mark, Series, dots, lines
from analytics.charts.labels import team_in_words
from analytics.charts.roll_odds import roll_odds
from analytics.charts.source import Answer, Row, Source, from_sample
from analytics.statistics.rates import rate_of
from engine.words import counted, listed

_ORDINARY = 1.96
BANDS = ("much worse", "worse", "even", "better", "much better")


@from_sample
def charts(source: Source) -> list[Chart]:
    answer = source.ask_sample("luck_scores", "luck", **asdict(roll_odds(source)))
    return [_characters(source, answer), _outcomes(source, answer)]


def _characters(source: Source, answer: Answer) -> Chart:
    found = {row["name"]: row for row in answer.rows if row["band"] is None}
    rows: list[Row] = [
        {
            "character": name,
            "team": source.teams_of[name],
            "rolls": found[name]["count"],
            "luck": found[name]["value"],
            "behind": source.behind(kind="roll", sort="test", actor=name),
        }
        for name in source.characters
        if name in found
    ]
    sentence, figure = "Nobody here rolls any dice.", None
    if not source.rules:
        sentence = "No roll is open to view here. While a table is live, its dice may be hidden."
    if rows:
        furthest = max(rows, key=lambda row: abs(row["luck"]))
        outside = sum(abs(row["luck"]) > _ORDINARY for row in rows)
        sentence = (
            f"{furthest['character']} is furthest from average dice, at {furthest['luck']:+.1f} "
            f"over {furthest['rolls']:,} rolls. Fair dice stay in the shaded band 19 times in 20; "
            f"{outside} of {counted(len(rows), 'character')} fell outside it."
        )
        series = source.by_team(rows, "luck", "+.2f")
        names, axis = [row["character"] for row in rows], "Luck, in standard deviations"
        figure = dots(names, series, axis, band=(-_ORDINARY, _ORDINARY))
    if unknown := roll_odds(source).unknown:
        left_out = f"Rolls whose odds are not known are left out: {listed(dict.fromkeys(unknown))}."
        sentence = f"{sentence} {left_out}" if rows else left_out
    columns = [CHARACTER, TEAM, Column("rolls", "Rolls", "count"), Column("luck", "Luck", "signed")]
    behind = source.behind(kind="roll", sort="test", **source.who("actor"))
    return Chart("luck", "Whose dice ran hot", sentence, columns, rows, answer.sql, behind, figure)


def _outcomes(source: Source, answer: Answer) -> Chart:
    rows: list[Row] = [
        {
            "team": row["name"],
            "dice": BANDS[row["band"] + 2],
            "sessions": row["count"],
            **rate_of(int(row["value"]), row["count"]),
            "behind": source.behind(luck_team=row["name"], luck_band=row["band"]),
        }
        for row in answer.rows
        if row["band"] is not None and source.shows_team(row["name"])
    ]
    sentence, figure = "It takes more sessions to see how much the dice decide.", None
    own = [row for row in rows if row["team"] == rows[0]["team"]]
    if len(own) > 1:
        sentence = (
            f"The win rate of {team_in_words(own[0]['team'])} is {own[0]['rate']:.0%} when its "
            f"dice are {own[0]['dice']}, measured against the other side's, and "
            f"{own[-1]['rate']:.0%} when they are {own[-1]['dice']}. The steeper the line, the "
            "more the dice decide."
        )
        series = [
            Series(team, shade, [_point(row) for row in rows if row["team"] == team])
            for shade, team in enumerate(source.teams)
        ]
        figure = lines(BANDS, series, "Win rate")
    columns = [TEAM, Column("dice", "Its dice"), SESSIONS, *RATE]
    title = "How much the dice decide"
    return Chart("dice", title, sentence, columns, rows, answer.sql, source.behind(), figure)


def _point(row: Row) -> Mark:
    text = f"wins {row['rate']:.0%} of {row['sessions']:,}"
    interval = row["low"], row["high"]
    return Mark(BANDS.index(row["dice"]), row["rate"], text, row["behind"], interval)
