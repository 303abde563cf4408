"""The runs of a comparison, a sweep, a tuning or a tournament, side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Point, Series, bars, dots
from analytics.charts.sections.outcomes import tally
from analytics.charts.source import Row, Source, remember
from analytics.comparisons import differences, verdict
from analytics.sql.statements import statement
from analytics.statistics import wilson
from events.store import Run

_MOST_VERDICTS = 3
# A measure of `differences`, its chart's title, and its unit.
_MEASURES = (
    ("rounds", "Change in length", "rounds"),
    ("knock_outs", "Change in knock-outs", "knock-outs"),
)


def charts(source: Source, runs: Sequence[Run], team: str) -> list[Chart]:
    """`runs` are the whole group with its baseline first, and the charts speak of `team`."""
    baseline = runs[0]
    paired = [run for run in runs[1:] if run.seed == baseline.seed]
    teams = list(dict.fromkeys([*source.teams, team]))

    def compare() -> list[tuple[Run, Row]]:
        return [
            (run, differences(source.database, baseline.id, run.id, teams, len(paired)))
            for run in paired
            if run.stored
        ]

    compared = [each for each in remember((source.version, *teams), compare) if each[1]["pairs"]]
    found = [_rates(source, runs, team)]
    if compared:
        found.append(_wins(baseline, compared, team))
        found += [_measure(baseline, compared, *measure) for measure in _MEASURES]
    return found


def _label(run: Run) -> str:
    return str(run.details.get("variant", run.id)).removeprefix("character.")


def _rates(source: Source, runs: Sequence[Run], team: str) -> Chart:
    answer = source.ask("outcomes", runs=[run.id for run in runs])
    rows: list[Row] = []
    for run in runs:
        counts = tally([row for row in answer.rows if row["run"] == run.id])
        if sessions := counts.total():
            rate = wilson(counts[team], sessions)
            rows.append(
                {
                    "variant": _label(run),
                    "run": run.id,
                    "sessions": sessions,
                    "rate": rate.mean,
                    "low": rate.low,
                    "high": rate.high,
                    "behind": {"run": run.id, "winner": team},
                }
            )
    worst, best = (pick(rows, key=lambda row: row["rate"]) for pick in (min, max))
    sentence = (
        f"The rate runs from {worst['rate']:.1%} ({worst['variant']}) to {best['rate']:.1%} "
        f"({best['variant']})."
        if worst is not best
        else f"The rate is {best['rate']:.1%} in every run."
    )
    points = [
        Point(at, row["rate"], f"{row['rate']:.1%}", row["behind"], (row["low"], row["high"]))
        for at, row in enumerate(rows)
    ]
    shade = source.teams.index(team) if team in source.teams else 0
    labels = [row["variant"] for row in rows]
    return Chart(
        "variants",
        f"Wins for {team} in each variant",
        f"{sentence} The whiskers are 95% intervals.",
        [
            Column("variant", "Variant"),
            Column("run", "Run"),
            Column("sessions", "Sessions", "count"),
            *(Column(key, key.title(), "percent") for key in ("rate", "low", "high")),
        ],
        rows,
        answer.sql,
        source.behind(),
        bars(labels, [Series("", shade, points)], "Share of sessions", percent=True),
    )


def _wins(baseline: Run, compared: Sequence[tuple[Run, Row]], team: str) -> Chart:
    rows: list[Row] = [_row(run, found["difference"][team], 100) for run, found in compared]
    if len(compared) <= _MOST_VERDICTS:
        sentence = " ".join(
            f"With {_label(run)}: {verdict(found, team)}" for run, found in compared
        )
    else:
        sentence = _summary(rows, "points")
    sql = statement(
        "comparisons/winners", baseline=baseline.id, variant=rows[0]["run"], count=baseline.stored
    )
    return _changes(
        "change", f"Change in wins for {team}", sentence, rows, sql, "percentage points"
    )


def _measure(
    baseline: Run, compared: Sequence[tuple[Run, Row]], name: str, title: str, unit: str
) -> Chart:
    rows: list[Row] = [_row(run, found["measures"][name], 1) for run, found in compared]
    sql = statement("comparisons/measures", baseline=baseline.id, variant=rows[0]["run"])
    return _changes(name, title, _summary(rows, unit), rows, sql, f"{unit} a session")


def _row(run: Run, change: Mapping[str, Any], scale: int) -> Row:
    return {
        "variant": _label(run),
        "run": run.id,
        **{key: scale * change[key] for key in ("mean", "low", "high")},
        "verdict": "within chance" if change["within_chance"] else "beyond chance",
        "behind": {"run": run.id},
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
    series = [
        Series(
            judged,
            shade,
            [
                Point(
                    at, row["mean"], f"{row['mean']:+.2f}", row["behind"], (row["low"], row["high"])
                )
                for at, row in enumerate(rows)
                if row["verdict"] == judged
            ],
        )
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
