"""The runs of a comparison or any other experiment, side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

from analytics.charts.chart import RATE, SESSIONS, Chart, Column
from analytics.charts.figures import Series, bars, dots, marks_of
from analytics.charts.labels import team_in_words
from analytics.charts.source import Answer, Row, Source, remember
from analytics.comparisons.difficulty import LEVELS
from analytics.comparisons.group import Group
from analytics.comparisons.pairs import EVERY_SESSION, differences
from analytics.comparisons.verdict import verdict
from analytics.sql.statements import statement
from analytics.statistics.rates import rate_of
from engine.words import counted
from events.store import Run

_MOST_VERDICTS = 3
# A measure of `differences`, its chart's title, and its unit.
_MEASURES = (
    ("rounds", "Change in length", "rounds"),
    ("knock_outs", "Change in knock-outs", "knock-outs"),
)


def charts(source: Source, group: Group, team: str) -> list[Chart]:
    """The charts speak of `team`. A run that has no session is in none of them."""

    def compare() -> list[tuple[Run, Row]]:
        return [
            (run, differences(source.database, group.id, run.id, group.teams, group.comparisons))
            for run in group.variants
            if run.stored
        ]

    answer = source.ask("outcomes", runs=[run.id for run in group.runs])
    found = [_rates(source, group, team, answer)] if answer.rows else []
    if baseline := group.baseline:
        changes = remember((source.version, group.comparisons, *group.teams), compare)
        if compared := [each for each in changes if each[1]["pairs"]]:
            found.append(_wins(baseline, compared, team))
            found += [_measure(baseline, compared, *measure) for measure in _MEASURES]
    return found


def _label(run: Run) -> str:
    return str(run.details.get("variant", run.id)).removeprefix("character.")


def _in_order(group: Group) -> list[Run]:
    if group.kind != "difficulty":
        return group.runs
    return sorted(group.runs, key=lambda run: LEVELS.index(_label(run)))


def _rates(source: Source, group: Group, team: str, answer: Answer) -> Chart:
    rows: list[Row] = []
    for run in _in_order(group):
        own = [row for row in answer.rows if row["run"] == run.id]
        if sessions := sum(row["sessions"] for row in own):
            rate = rate_of(sum(row["sessions"] for row in own if row["winner"] == team), sessions)
            variant = {"variant": _label(run), "run": run.id, "sessions": sessions}
            rows.append(variant | rate | {"behind": {"run": run.id, "winner": team}})
    points = marks_of(rows, "rate", ".1%")
    shade = source.teams.index(team) if team in source.teams else 0
    labels = [row["variant"] for row in rows]
    return Chart(
        "variants",
        f"Wins for {team_in_words(team)} in each variant",
        f"{_range_of(rows, len(group.runs))} The whiskers are 95% intervals.",
        [Column("variant", "Variant"), Column("run", "Run"), SESSIONS, *RATE],
        rows,
        answer.sql,
        {"run": rows[0]["run"]},
        bars(labels, [Series("", shade, points)], "Share of sessions", percent=True),
    )


def _range_of(rows: Sequence[Row], runs: int) -> str:
    worst, best = (pick(rows, key=lambda row: row["rate"]) for pick in (min, max))
    if len(rows) == 1:
        sentences = [f"The rate is {best['rate']:.1%} in one run ({best['variant']})."]
    elif worst is best:
        sentences = [f"The rate is {best['rate']:.1%} in each of these {len(rows)} runs."]
    else:
        sentences = [
            f"The rate runs from {worst['rate']:.1%} ({worst['variant']}) to {best['rate']:.1%} "
            f"({best['variant']})."
        ]
    least, most = (pick(row["sessions"] for row in rows) for pick in (min, max))
    if least != most:
        sentences.append(f"The runs have {least:,} to {most:,} sessions.")
    if unplayed := runs - len(rows):
        sentences.append(f"No session is played in {counted(unplayed, 'other run')}.")
    return " ".join(sentences)


def _wins(baseline: Run, compared: Sequence[tuple[Run, Row]], team: str) -> Chart:
    rows: list[Row] = [
        _row(baseline, run, found["difference"][team], 100) for run, found in compared
    ]
    if len(compared) <= _MOST_VERDICTS:
        sentence = " ".join(
            f"With {_label(run)}: {verdict(found, team)}" for run, found in compared
        )
    else:
        sentence = _summary(rows, "points")
    sql = statement(
        "comparisons/winners", baseline=baseline.id, variant=rows[0]["run"], count=EVERY_SESSION
    )
    title = f"Change in wins for {team_in_words(team)}"
    return _changes("change", title, sentence, rows, sql, "percentage points")


def _measure(
    baseline: Run, compared: Sequence[tuple[Run, Row]], name: str, title: str, unit: str
) -> Chart:
    rows: list[Row] = [_row(baseline, run, found["measures"][name], 1) for run, found in compared]
    sql = statement("comparisons/measures", baseline=baseline.id, variant=rows[0]["run"])
    return _changes(name, title, _summary(rows, unit), rows, sql, f"{unit} a session")


def _row(baseline: Run, run: Run, change: Mapping[str, Any], scale: int) -> Row:
    return {
        "variant": _label(run),
        "run": run.id,
        **{key: scale * change[key] for key in ("mean", "low", "high")},
        "verdict": "within chance" if change["within_chance"] else "beyond chance",
        "behind": {"run": run.id, "paired_with": baseline.id},
    }


def _summary(rows: Sequence[Row], unit: str) -> str:
    largest = max(rows, key=lambda row: abs(row["mean"]))
    real = sum(row["verdict"] == "beyond chance" for row in rows)
    change = f"{largest['mean']:+.2f} {unit} with {largest['variant']}"
    if len(rows) == 1:
        return f"The change is {change}, which is {largest['verdict']}."
    return (
        f"The largest change from the baseline is {change}. "
        f"Beyond chance: {real} of {len(rows)} variants."
    )


def _changes(name: str, title: str, sentence: str, rows: list[Row], sql: str, unit: str) -> Chart:
    points = marks_of(rows, "mean", "+.2f")
    series = [
        Series(judged, shade, [each for each in points if rows[int(each.at)]["verdict"] == judged])
        for judged, shade in (("beyond chance", 0), ("within chance", None))
    ]
    columns = [
        *(Column("variant", "Variant"), Column("run", "Run"), Column("mean", "Change", "signed")),
        Column("low", "Low", "signed"),
        Column("high", "High", "signed"),
        Column("verdict", "Verdict"),
    ]
    figure = dots([row["variant"] for row in rows], series, unit.capitalize())
    return Chart(name, title, sentence, columns, rows, sql, rows[0]["behind"], figure)
