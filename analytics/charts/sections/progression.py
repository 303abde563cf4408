"""What the party gets between fights: rests, rewards, and what it buys with them."""

from collections import Counter

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Point, Series, bars, heatmap
from analytics.charts.source import Answer, Row, Source, from_sample
from engine.words import listed, spoken

# A resource, and the columns of what a rest gained and wasted of it.
_RESOURCES = (("HP", "amount", "wasted"), ("Energy", "energy_gained", "energy_wasted"))


@from_sample
def charts(source: Source) -> list[Chart]:
    answer = source.ask_sample("camp")

    def of(*kinds: str) -> Answer:
        rows = [row for row in answer.rows if row["kind"] in kinds and source.shows(row["name"])]
        return Answer(rows, answer.sql)

    return [
        _rests(source, of("rest")),
        _rewards(source, of("reward", "item")),
        _purchases(source, of("improve")),
    ]


def _rests(source: Source, answer: Answer) -> Chart:
    behind = source.behind(kind="rest", actor=source.character)
    rows: list[Row] = []
    for length in ("short", "long"):
        taken = [row for row in answer.rows if row["what"] == length]
        times = sum(row["times"] for row in taken)
        rows += [
            {
                "rest": f"{length.title()} Rest",
                "resource": resource,
                "times": times,
                "gained": sum(row[gained] or 0 for row in taken) / times,
                "behind": behind,
                "wasted": sum(row[wasted] or 0 for row in taken) / times,
            }
            for resource, gained, wasted in _RESOURCES
            if times
        ]
    sentence, figure = "Nobody here rests.", None
    if rows:
        hp, energy = rows[:2]
        sentence = (
            f"A {hp['rest']} gives a member {hp['gained']:.1f} HP and {energy['gained']:.1f} "
            f"Energy. Another {hp['wasted']:.1f} HP and {energy['wasted']:.1f} Energy are lost "
            "to their maximums."
        )
        series = [
            Series(
                key,
                shade,
                [Point(at, row[key], f"{row[key]:.1f}", behind) for at, row in enumerate(rows)],
            )
            for key, shade in (("gained", 0), ("wasted", None))
        ]
        labels = [f"{row['rest']}, {row['resource']}" for row in rows]
        figure = bars(labels, series, "Points for each member")
    columns = [
        Column("rest", "Rest"),
        Column("resource", "Resource"),
        Column("gained", "Gained", "decimal"),
        Column("wasted", "Wasted", "decimal"),
        Column("times", "Members' rests", "count"),
    ]
    return Chart("rests", "What a rest gives", sentence, columns, rows, answer.sql, behind, figure)


def _rewards(source: Source, answer: Answer) -> Chart:
    rows: list[Row] = [
        {
            "character": row["name"],
            "total": row["amount"],
            "mean": row["amount"] / source.sessions,
            "reward": spoken(row["what"] or "item"),
            "behind": source.behind(kind=row["kind"], target=row["name"]),
        }
        for row in answer.rows
    ]
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row["reward"]] += row["total"]
    sentence, figure = "Nobody here earns a reward.", None
    if rows:
        earned = [f"{total / source.sessions:.1f} {name}" for name, total in totals.most_common(5)]
        sentence = f"Between them, they earn {listed(earned)} in an average session."
        cells = {
            (row["character"], row["reward"]): (row["mean"], f"{row['mean']:.1f}", row["behind"])
            for row in rows
        }
        names = [name for name in source.characters if any(name == who for who, _ in cells)]
        figure = heatmap(names, [name for name, _ in totals.most_common()], cells, "a session")
    columns = [
        Column("character", "Character"),
        Column("reward", "Reward"),
        Column("mean", "A session", "decimal"),
        Column("total", "In all", "count"),
    ]
    behind = source.behind(kind="reward", target=source.character)
    return Chart("rewards", "Rewards earned", sentence, columns, rows, answer.sql, behind, figure)


def _purchases(source: Source, answer: Answer) -> Chart:
    rows: list[Row] = [
        {
            "character": row["name"],
            "bought": spoken(row["what"] or "?"),
            "times": row["times"],
            "mean": row["times"] / source.sessions,
            "behind": source.behind(kind="improve", actor=row["name"]),
        }
        for row in answer.rows
    ]
    sentence, figure = "Nobody here buys an improvement.", None
    if rows:
        most = max(rows, key=lambda row: row["times"])
        sentence = (
            f"They buy {sum(row['mean'] for row in rows):.1f} improvements a session. The "
            f"commonest is “{most['bought']}” for {most['character']}, at {most['mean']:.1f}."
        )
        points = [
            Point(at, row["mean"], f"{row['mean']:.1f}", row["behind"])
            for at, row in enumerate(rows)
        ]
        labels = [f"{row['character']}: {row['bought']}" for row in rows]
        figure = bars(labels, [Series("", 0, points)], "Times a session")
    columns = [
        Column("character", "Character"),
        Column("bought", "Bought"),
        Column("mean", "A session", "decimal"),
        Column("times", "In all", "count"),
    ]
    behind = source.behind(kind="improve", actor=source.character)
    title = "What they buy"
    return Chart("purchases", title, sentence, columns, rows, answer.sql, behind, figure, wide=True)
