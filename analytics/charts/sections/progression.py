"""What the party gets between fights: rests, rewards, and what it buys with them."""

from collections import Counter
from itertools import product

from analytics.charts.chart import A_SESSION, CHARACTER, IN_ALL, Chart, Column
from analytics.charts.figures import Mark, Series, bars, heatmap, marks_of
from analytics.charts.labels import apart
from analytics.charts.source import Answer, Row, Source, from_sample
from engine.words import listed

# A resource, the columns of what rests gained and wasted of it, and the one that counts the rests
# of those who have it.
_RESOURCES = (
    ("HP", "amount", "wasted", "times"),
    ("Energy", "energy_gained", "energy_wasted", "times_with_energy"),
)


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
    behind = source.behind(kind="rest", **source.who("actor"))
    rows: list[Row] = []
    series: dict[str, list[Mark]] = {"gained": [], "wasted": []}
    for length, (resource, gained, wasted, count) in product(("short", "long"), _RESOURCES):
        taken = [row for row in answer.rows if row["what"] == length]
        if not (times := sum(row[count] for row in taken)):
            continue
        rests = behind | {"what": length} | ({"has_energy": True} if resource == "Energy" else {})
        row: Row = {"rest": f"{length.title()} Rest", "resource": resource, "times": times}
        for key, measure in (("gained", gained), ("wasted", wasted)):
            row[key] = sum(each[measure] or 0 for each in taken) / times
            leads = rests if measure == "amount" else rests | {"measure": measure}
            series[key].append(Mark(len(rows), row[key], f"{row[key]:.1f}", leads))
        rows.append(row | {"behind": series["gained"][-1].behind})
    sentence, figure = "Nobody here rests.", None
    if rows:
        first = [row for row in rows if row["rest"] == rows[0]["rest"]]
        gains, losses = (
            listed(f"{row[key]:.1f} {row['resource']}" for row in first) for key in series
        )
        sentence = (
            f"A {rows[0]['rest']} gives a member {gains}. Another {losses} are lost to a maximum."
        )
        if not any(row["gained"] + row["wasted"] for row in first):
            sentence = f"A {rows[0]['rest']} itself gives nothing. Rules that it sets off may heal."
        if len(first) > 1:
            sentence += " Energy is averaged over those who have it."
        labels = [f"{row['rest']}, {row['resource']}" for row in rows]
        stacks = [Series("gained", 0, series["gained"]), Series("wasted", None, series["wasted"])]
        figure = bars(labels, stacks, "Points for each member")
    columns = [
        Column("rest", "Rest"),
        Column("resource", "Resource"),
        Column("gained", "Gained", "decimal"),
        Column("wasted", "Wasted", "decimal"),
        Column("times", "Members' rests", "count"),
    ]
    return Chart("rests", "What a rest gives", sentence, columns, rows, answer.sql, behind, figure)


def _labels(source: Source, answer: Answer) -> dict[tuple[str, str], str]:
    """For each kind and name. An item may well be called XP."""
    labels: dict[tuple[str, str], str] = {}
    for kind, what in sorted({(row["kind"], row["what"]) for row in answer.rows}, reverse=True):
        labels[kind, what] = apart(what if kind == "item" else source.label(what), labels.values())
    return labels


def _rewards(source: Source, answer: Answer) -> Chart:
    rewards = _labels(source, answer)
    rows: list[Row] = [
        {
            "character": row["name"],
            "total": row["amount"],
            "mean": row["amount"] / source.sessions,
            "reward": rewards[row["kind"], row["what"]],
            "behind": source.behind(kind=row["kind"], what=row["what"], target=row["name"]),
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
        names = [name for name, _ in totals.most_common()]
        figure = heatmap(source.characters, names, cells, "a session")
    columns = [CHARACTER, Column("reward", "Reward"), A_SESSION, Column("total", "In all", "count")]
    behind = source.behind(sort="earning", **source.who("target"))
    return Chart("rewards", "Rewards earned", sentence, columns, rows, answer.sql, behind, figure)


def _purchases(source: Source, answer: Answer) -> Chart:
    purchases, bought = source.behind(kind="improve", sort="purchase"), _labels(source, answer)
    rows: list[Row] = [
        {
            "character": row["name"],
            "bought": bought[row["kind"], row["what"]],
            "times": row["times"],
            "mean": row["times"] / source.sessions,
            "behind": purchases | {"what": row["what"], "actor": row["name"]},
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
        points = marks_of(rows, "mean", ".1f")
        labels = [f"{row['character']}: {row['bought']}" for row in rows]
        figure = bars(labels, [Series("", 0, points)], "Times a session")
    columns = [CHARACTER, Column("bought", "Bought"), A_SESSION, IN_ALL]
    behind = purchases | source.behind(**source.who("actor"))
    title = "What they buy"
    return Chart("purchases", title, sentence, columns, rows, answer.sql, behind, figure, wide=True)
