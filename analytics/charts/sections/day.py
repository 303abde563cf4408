"""The party's HP and Energy across a campaign."""

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Point, Series, lines
from analytics.charts.source import Answer, Row, Source, from_sample
from engine.scenario.model import Stage

_RESTS = {"short": "Short Rest", "long": "Long Rest", "offer": "rest offered"}


@from_sample
def charts(source: Source) -> list[Chart]:
    stages = source.rules.stages if source.rules else ()
    answer = source.ask_sample("day", stages=len(stages))
    labels = [f"{number}. {_label(stage)}" for number, stage in enumerate(stages, start=1)]
    rests = [at for at, stage in enumerate(stages) if stage.rest]
    return [
        _course(source, answer, key, measure, [*labels, "the end"], rests)
        for key, measure in (("hp", "HP"), ("energy", "Energy"))
    ]


def _label(stage: Stage) -> str:
    return (stage.fight and stage.obstacle) or _RESTS.get(stage.what, stage.what)


def _course(
    source: Source, answer: Answer, key: str, measure: str, labels: list[str], rests: list[int]
) -> Chart:
    found = [
        row
        for row in answer.rows
        if source.shows(row["name"]) and row[key] is not None and 0 < row["stage"] <= len(labels)
    ]
    rows: list[Row] = [
        {
            "stage": labels[row["stage"] - 1],
            "character": row["name"],
            "share": row[key],
            "sessions": row["sessions"],
            "behind": source.behind(kind="stage", stage=row["stage"]),
        }
        for row in found
    ]
    members: dict[str, list[Point]] = {name: [] for name in source.teams_of}
    for row in rows:
        at, text = labels.index(row["stage"]), f"{row['share']:.0%}"
        members[row["character"]].append(Point(at, row["share"], text, row["behind"]))
    sentence, figure = f"Nobody here has {measure} that is followed from stage to stage.", None
    if rows:
        lowest = min(rows, key=lambda row: row["share"])
        sentence = (
            f"{lowest['character']} runs lowest, with {lowest['share']:.0%} of their {measure} "
            f"left on reaching “{lowest['stage']}”. Each point is the average as a stage begins, "
            "over the sessions that got there. Rests are shaded."
        )
        series = [Series(name, at, points) for at, (name, points) in enumerate(members.items())]
        figure = lines(labels, series, f"Share of maximum {measure}", shaded=rests)
    return Chart(
        key,
        f"{measure} across the day",
        sentence,
        [
            Column("stage", "Stage"),
            Column("character", "Character"),
            Column("share", measure, "percent"),
            Column("sessions", "Sessions", "count"),
        ],
        rows,
        answer.sql,
        source.behind(kind="stage"),
        figure,
        wide=True,
    )
