"""What a campaign's sections share."""

from collections.abc import Sequence
from typing import Any

from analytics.charts.chart import Behind, Chart, Column
from analytics.charts.figures import Figure, Mark, Series, trend
from analytics.charts.source import Row
from analytics.records.verdicts import Verdict

# A log has a name for every monster. A chart draws this many, and its table has them all.
MOST_DRAWN = 12

OPENS = "Each opens its place in the timeline."
WHO, EVENING = Column("character", "Who"), Column("evening", "Evening")
VERDICT = Column("verdict", "Verdict")
CORRECTED = Column("corrected_p", "Corrected p", "chance")
UNRECORDED = Column("unrecorded", "Unrecorded", "count")


def chart(
    name: str,
    title: str,
    sentence: str,
    columns: Sequence[Column],
    rows: list[Row],
    behind: Behind,
    figure: Figure | None = None,
    *,
    legend: str = "",
    small_print: str = "",
    wide: bool = False,
) -> Chart:
    """With no figure, its table is shown. No SQL is behind it."""
    wide = wide or figure is None
    return Chart(
        name, title, sentence, [*columns], rows, "", behind, figure, wide, legend, small_print
    )


def not_shown(name: str, title: str, why: str) -> Chart:
    """Stands in for a chart that the log cannot fill."""
    return Chart(name, title, why, [], [], "", {}, wide=True)


def over_time(marks: list[Mark], shade: int, along: str, axis: str, **form: Any) -> Figure | None:
    """One point shows no change, so its table stands alone."""
    return trend([Series("", shade, marks)], along, axis, **form) if marks[1:] else None


def drawn(rows: Sequence[Row]) -> list[Row]:
    """The first rows, and as many later ones that have a verdict."""
    remarkable = [row for row in rows[MOST_DRAWN:] if is_remarkable(row)]
    return [*rows[:MOST_DRAWN], *remarkable[:MOST_DRAWN]]


def is_remarkable(row: Row) -> bool:
    return row.get("verdict", "too few dice") not in (
        "too few dice",
        "within chance",
        "cannot tell",
    )


def of_how_many(shown: Sequence[Row], rows: Sequence[Row]) -> str:
    if len(shown) == len(rows):
        return ""
    return f"The chart has {len(shown)} of the {len(rows):,} names, and the table has them all."


def verdict_cells(verdict: Verdict, if_beyond_chance: str) -> Row:
    is_beyond = verdict.standing == "beyond chance"
    words = if_beyond_chance if is_beyond else verdict.standing
    return {"verdict": words, "corrected_p": verdict.corrected}


def sentences(*parts: object) -> str:
    """Those that are not empty, as a paragraph."""
    return " ".join(str(part) for part in parts if part)


def dice(count: int, adjective: str = "") -> str:
    return sentences(f"{count:,}", adjective, "die" if count == 1 else "dice")


def a_few(names: Sequence[str], most: int = 4) -> list[str]:
    """For a sentence, which cannot hold every monster."""
    return [*names] if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"]
