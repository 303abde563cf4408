"""Natural 20s and 1s, and streaks."""

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Figure, Mark, Series, bars
from analytics.charts.source import Row
from analytics.records.naturals import D20, Tally, naturals, streaks
from analytics.records.sections.parts import (
    CORRECTED,
    VERDICT,
    WHO,
    a_few,
    chart,
    drawn,
    is_remarkable,
    not_shown,
    of_how_many,
    sentences,
    verdict_cells,
)
from analytics.records.view import View
from engine.words import listed, tallied

_D20S = Column("d20s", "d20s", "count")


def charts(view: View) -> list[Chart]:
    if not view.shown("dice").where("sides", D20):
        why = "No d20's face is known here, so there are no natural 20s, 1s or streaks to count."
        return [not_shown("naturals", "Natural 20s, 1s and streaks", why)]
    plain = view.shown("dice").where("sides", D20).where("best_of", 1)
    runs = [_streaks(view, face) for face in (D20, 1)] if plain else []
    return [_naturals(view, D20), _naturals(view, 1), *runs]


def _naturals(view: View, face: int) -> Chart:
    rows = _rows(view, view.about_everyone(naturals), face, "more than chance", "fewer than chance")
    seen, expected = sum(row["seen"] for row in rows), sum(row["expected"] for row in rows)
    sentence = sentences(
        f"{seen:,} in {tallied(sum(row['d20s'] for row in rows), 'd20')}, where fair dice give "
        f"about {expected:,.1f}.",
        _stand_out(rows, "count"),
    )
    columns = [Column("seen", f"{face}s", "count"), Column("expected", "Fair dice give", "tenths")]
    shown = drawn(rows)
    figure = _bars(shown, face, f"Natural {face}s", "{:,.1f}")
    return chart(
        f"natural-{face}s",
        f"Natural {face}s",
        sentence,
        [WHO, *columns, _D20S, VERDICT, CORRECTED],
        rows,
        view.shown("dice").where("sides", D20).where("face", face).behind,
        figure,
        legend=sentences(
            figure and "In brackets is what fair dice give.", of_how_many(shown, rows)
        ),
        small_print="Dropped dice count too.",
    )


def _streaks(view: View, face: int) -> Chart:
    name, half = ("hot", "11 or more") if face == D20 else ("cold", "10 or less")
    rows = _rows(view, view.about_everyone(streaks), face, "beyond chance", "beyond chance")
    longest = max(rows, key=lambda row: row["seen"])
    sentence = sentences(
        f"The longest is {longest['character']}'s: {tallied(longest['seen'], 'd20')} in a row of "
        f"{half}. In {tallied(longest['d20s'], 'throw')}, a fair die's longest is usually about "
        f"{longest['expected']}."
        if longest["seen"]
        else f"No d20 showed {half}.",
        _stand_out(rows, "streak"),
    )
    columns = [Column("seen", "In a row", "count"), Column("expected", "Usual", "count")]
    shown = drawn(rows)
    figure = _bars(shown, face, "d20s in a row", "{}")
    return chart(
        f"{name}-streaks",
        f"{name.title()} streaks",
        sentence,
        [WHO, *columns, _D20S, VERDICT, CORRECTED],
        rows,
        longest["behind"],
        figure,
        legend=sentences(figure and "In brackets is the usual longest.", of_how_many(shown, rows)),
        small_print="A d20 with no known face ends a streak.",
    )


def _rows(
    view: View, found: dict[tuple[str, int], Tally], face: int, over: str, under: str
) -> list[Row]:
    return [
        {
            "character": name,
            "seen": tally.seen,
            "expected": tally.expected,
            "d20s": tally.dice,
            **verdict_cells(tally.verdict, over if tally.seen > tally.expected else under),
            "behind": tally.behind,
        }
        for (name, own_face), tally in found.items()
        if own_face == face and view.shows(name)
    ]


def _stand_out(rows: list[Row], noun: str) -> str:
    beyond = [row["character"] for row in rows if is_remarkable(row)]
    unsure = [row["character"] for row in rows if row["verdict"] == "cannot tell"]
    if all(row["verdict"] == "too few dice" for row in rows):
        return "There are too few dice to judge."
    return sentences(
        beyond and f"The {noun} is beyond chance for {listed(a_few(beyond))}.",
        unsure and f"Unrecorded dice could explain the odd {noun} for {listed(a_few(unsure))}.",
    ) or (f"No {noun} here is beyond chance.")


def _bars(rows: list[Row], face: int, axis: str, form: str) -> Figure | None:
    if not any(row["seen"] for row in rows):
        return None
    marks = [
        Mark(at, row["seen"], f"{row['seen']:,} ({form.format(row['expected'])})", row["behind"])
        for at, row in enumerate(rows)
    ]
    series = Series("", 0 if face == D20 else 1, marks)
    return bars([row["character"] for row in rows], [series], axis)
