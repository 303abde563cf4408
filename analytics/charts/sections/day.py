"""Where a campaign's party fails, and its HP and Energy from stage to stage."""

from attrs import evolve

from analytics.charts.chart import CHARACTER, SESSIONS, Chart, Column
from analytics.charts.figures import Mark, Series, lines
from analytics.charts.labels import stage_labels
from analytics.charts.sections.fights import failures
from analytics.charts.source import Answer, Row, Source, from_sample
from analytics.results.campaign import first_stages

# A measure's name, the column that counts its sessions, and the field that selects them.
_MEASURES = {
    "hp": ("HP", "sessions", "member"),
    "energy": ("Energy", "sessions_with_energy", "member_with_energy"),
}


def charts(source: Source) -> list[Chart]:
    return [evolve(failures(source), wide=True), *_courses(source)]


@from_sample
def _courses(source: Source) -> list[Chart]:
    answer = source.ask_sample("day")
    # A game that only borrows its stages may never have heard of Energy.
    is_foreign = source.rules and source.rules.scenario.game and source.rules.ruleset.borrows_stages
    keys = ["hp"] if is_foreign and all(row["energy"] is None for row in answer.rows) else _MEASURES
    return [_course(source, answer, key) for key in keys]


def _course(source: Source, answer: Answer, key: str) -> Chart:
    (measure, counted_by, field), labels = _MEASURES[key], stage_labels(source.stages)
    joins = first_stages(source.rules) if source.rules else {}
    rows: list[Row] = [
        {
            "stage": labels[row["stage"] - 1],
            "character": row["name"],
            "share": row[key],
            "sessions": row[counted_by],
            "behind": source.behind(kind="stage", stage=row["stage"], **{field: row["name"]}),
        }
        for row in answer.rows
        if source.shows(row["name"])
        and row[key] is not None
        and joins.get(row["name"], 1) <= row["stage"] <= len(labels)
    ]
    members: dict[str, list[Mark]] = {name: [] for name in source.teams_of}
    for row in rows:
        at, text = labels.index(row["stage"]), f"{row['share']:.0%}"
        members[row["character"]].append(Mark(at, row["share"], text, row["behind"]))
    sentence, figure = f"Nobody here has {measure} that is followed from stage to stage.", None
    if rows:
        lowest = min(rows, key=lambda row: row["share"])
        sentence = (
            f"Where the party goes on, {lowest['character']} runs lowest, with "
            f"{lowest['share']:.0%} of their {measure} left on reaching “{lowest['stage']}”. "
            "Each point is the average as a stage begins, over the sessions that got there, so a "
            "lost fight shows no dip. Rests are shaded."
        )
        series = [Series(name, at, points) for at, (name, points) in enumerate(members.items())]
        rests = [at for at, stage in enumerate(source.stages) if stage.rest]
        figure = lines(labels, series, f"Share of maximum {measure}", shaded=rests)
    return Chart(
        key,
        f"{measure} across the day",
        sentence,
        [Column("stage", "Stage"), CHARACTER, Column("share", measure, "percent"), SESSIONS],
        rows,
        answer.sql,
        source.behind(kind="stage", **{field: source.character}),
        figure,
        wide=True,
    )
