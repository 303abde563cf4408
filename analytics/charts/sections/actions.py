"""What characters do with their turns, and how far talking gets them."""

from collections import Counter

from analytics.charts.chart import A_SESSION, CHARACTER, IN_ALL, Behind, Chart, Column
from analytics.charts.figures import Series, bars, heatmap, marks_of
from analytics.charts.source import Answer, Row, Source
from engine.words import counted

# A step's label, the kind, sort and action of its events, and the field that names who took it.
_FUNNEL = (
    ("Demands to surrender", "command", "choice", "surrender", "actor"),
    ("Surrenders", "surrender", None, None, "target"),
    ("Tries to convince", "command", "choice", "convince", "actor"),
    ("Convinced", "side", "conversion", None, "actor"),
)
_ACTION_AND_SHARE = Column("action", "Action"), Column("share", "Share", "percent")


def charts(source: Source) -> list[Chart]:
    answer = source.ask("actions")
    rows = [row | {"choice": _choice(row)} for row in answer.rows if source.shows(row["name"])]
    shown = Answer(rows, answer.sql)
    has_funnel = not source.rules or "surrender" in source.rules.actions
    funnel = [_funnel(source, shown)] if has_funnel else []
    return [_mix(source, shown), *funnel, _habits(source, shown)]


def _choice(row: Row) -> str | None:
    """`use` says little by itself, so each ability that goes with it counts apart."""
    return f"use {row['ability']}" if row["ability"] else row["action"]


def _count(answer: Answer, key: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for row in answer.rows:
        if row["kind"] == "command":
            counts[row[key]] += row["times"]
    return counts


def _choices(source: Source, row: Row | None = None) -> Behind:
    which = {"action": row["action"], "what": row["ability"]} if row else {}
    return source.behind(kind="command", sort="choice", **which, **source.who("actor"))


def _share(share: float) -> str:
    return f"{share:.0%}" if share > 0.005 else "<1%"


def _mix(source: Source, answer: Answer) -> Chart:
    counts, examples = _count(answer, "choice"), {row["choice"]: row for row in answer.rows}
    rows: list[Row] = [
        {
            "action": action,
            "times": times,
            "share": times / counts.total(),
            "mean": times / source.sessions,
            "behind": _choices(source, examples[action]),
        }
        for action, times in counts.most_common()
    ]
    points = marks_of(rows, "share", ".1%")
    sentence, figure = "Nobody here takes an action.", None
    if rows:
        sentence = (
            f"The commonest choice is {rows[0]['action']}, at {rows[0]['share']:.0%} of "
            f"{counts.total():,}."
        )
        if len(rows) > 1:
            sentence += f" The rarest is {rows[-1]['action']}, at {rows[-1]['share']:.1%}."
        labels = [row["action"] for row in rows]
        figure = bars(labels, [Series("", 0, points)], "Share of choices", percent=True)
    columns = [*_ACTION_AND_SHARE, A_SESSION, IN_ALL]
    return Chart("mix", "Action mix", sentence, columns, rows, answer.sql, _choices(source), figure)


def _habits(source: Source, answer: Answer) -> Chart:
    totals = _count(answer, "name")
    rows: list[Row] = [
        {
            "character": row["name"],
            "action": row["choice"],
            "times": row["times"],
            "share": row["times"] / totals[row["name"]],
            "behind": source.behind(
                kind="command", action=row["action"], what=row["ability"], actor=row["name"]
            ),
        }
        for row in answer.rows
        if row["kind"] == "command"
    ]
    sentence, figure = "Nobody here takes an action.", None
    if rows:
        most = max(rows, key=lambda row: row["share"])
        sentence = (
            f"The strongest habit: {most['share']:.0%} of what {most['character']} chooses is "
            f"{most['action']}. Each row adds up to 100%."
        )
        cells = {
            (row["character"], row["action"]): (row["share"], _share(row["share"]), row["behind"])
            for row in rows
        }
        actions = [action for action, _ in _count(answer, "choice").most_common()]
        figure = heatmap(source.characters, actions, cells, "of their choices")
    columns = [CHARACTER, *_ACTION_AND_SHARE, Column("times", "Times", "count")]
    behind, title = _choices(source), "Each character's habits"
    return Chart("habits", title, sentence, columns, rows, answer.sql, behind, figure, wide=True)


def _funnel(source: Source, answer: Answer) -> Chart:
    counts: Counter[tuple[str, str | None]] = Counter()
    for row in answer.rows:
        counts[row["kind"], row["action"]] += row["times"]
    rows: list[Row] = [
        {
            "step": step,
            "times": counts[kind, action],
            "mean": counts[kind, action] / source.sessions,
            "behind": source.behind(kind=kind, sort=sort, action=action, **source.who(role)),
        }
        for step, kind, sort, action, role in _FUNNEL
    ]
    points = marks_of(rows, "times", ",")
    demands, surrenders, tries, convinced = (row["times"] for row in rows)
    sentence, figure = "Nobody here demands a surrender or tries to convince.", None
    if any(point.value for point in points):
        sentence = (
            f"There were {counted(demands, 'demand')} and {counted(surrenders, 'surrender')}; then "
            f"{counted(tries, 'try', 'tries')} to convince won over {convinced:,}"
            + (f", or {convinced / surrenders:.0%} of those who gave up." if surrenders else ".")
        )
        series = [Series("tries", None, points[::2]), Series("successes", 0, points[1::2])]
        figure = bars([row["step"] for row in rows], series, "Times in the whole run")
    return Chart(
        "funnel",
        "From surrender to convinced",
        sentence,
        [Column("step", "Step"), IN_ALL, A_SESSION],
        rows,
        answer.sql,
        source.behind(kind="surrender", **source.who("target")),
        figure,
    )
