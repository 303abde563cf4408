"""Are the dice fair?"""

from collections import Counter

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Mark, Series, histogram
from analytics.charts.labels import apart
from analytics.charts.source import Row
from analytics.records.fairness import THROWS_A_FACE, detectable, face_counts, unevenness
from analytics.records.sections.parts import (
    CORRECTED,
    UNRECORDED,
    VERDICT,
    WHO,
    a_few,
    chart,
    is_remarkable,
    not_shown,
    sentences,
    verdict_cells,
)
from analytics.records.selection import Group
from analytics.records.verdicts import TOO_FEW, verdicts
from analytics.records.view import View
from engine.words import listed, tallied

_MOST_SIZES_DRAWN = 6
_MOST_FACES_DRAWN = 100
_COLUMNS = [
    Column("die", "Die"),
    WHO,
    VERDICT,
    Column("throws", "Throws", "count"),
    UNRECORDED,
    Column("detectable", "Could detect (×)", "tenths"),
    CORRECTED,
]


def charts(view: View) -> list[Chart]:
    sizes = view.shown("dice").where("best_of", 1).by("sides")
    if not sizes:
        why = "No plain throw has a known face here, so no die can be tested."
        return [not_shown("fairness", "Are the dice fair?", why)]
    # A chart of a few throws would be nearly all gaps.
    small = [sides for sides in sizes if sides <= min(_MOST_FACES_DRAWN, len(sizes[sides]))]
    return [_fairness(view), *(_faces(sides, sizes[sides]) for sides in small[:_MOST_SIZES_DRAWN])]


def _tests(view: View) -> dict[tuple[int, str | None], Row]:
    """Each size of die for the whole table, and for each actor. All are one family of tests."""
    groups: dict[tuple[int, str | None], Group] = {}
    sizes = view.everyones("dice").where("best_of", 1).by("sides")
    groups |= {(sides, None): group for sides, group in sizes.items()}
    groups |= {(n, name): own for n in sizes for name, own in sizes[n].by("actor").items()}
    missing = Counter(
        (entry.sides, name)
        for entry in view.everyones("unrecorded").entries
        for name in (None, entry.actor)
    )
    judged = verdicts(
        {
            (sides, name): unevenness(face_counts(group.entries, sides), missing[sides, name])
            for (sides, name), group in groups.items()
            if len(group) >= THROWS_A_FACE * sides
        }
    )
    everyone = apart("(everyone)", view.campaign.names)
    return {
        (sides, name): {
            "die": f"d{sides}",
            "character": name or everyone,
            "whose": f"{name}'s" if name else "the whole table's",
            "throws": len(group),
            "unrecorded": missing[sides, name],
            "needs": THROWS_A_FACE * sides,
            "detectable": (
                detectable(len(group), sides, len(judged)) if (sides, name) in judged else None
            ),
            **verdict_cells(judged.get((sides, name), TOO_FEW), "uneven"),
            "behind": group.behind,
        }
        for (sides, name), group in groups.items()
    }


def _fairness(view: View) -> Chart:
    rows = [
        row
        for (_, name), row in view.about_everyone(_tests).items()
        if name == view.character or (not view.character and row["verdict"] != "too few dice")
    ]
    small_print = (
        "This asks whether every face comes up equally often, which takes "
        f"{THROWS_A_FACE} throws for each face. A speaker's own die is listed once it has so many. "
        "The verdicts allow for how many dice are tested, and for whatever unrecorded dice showed. "
        "“Could detect” is how many times too often one face must come up, to be caught about 4 "
        "times in 5 when nothing is unrecorded."
    )
    behind = view.shown("dice").where("best_of", 1).behind
    title = "Are the dice fair?"
    return chart("fairness", title, _answer(rows), _COLUMNS, rows, behind, small_print=small_print)


def _answer(rows: list[Row]) -> str:
    tested = [row for row in rows if row["verdict"] != "too few dice"]
    if not tested:
        return (
            f"Too few throws to say: a {rows[0]['die']} takes {rows[0]['needs']:,}, and there "
            f"{'is' if rows[0]['throws'] == 1 else 'are'} {rows[0]['throws']:,}."
        )

    def named(chosen: list[Row]) -> str:
        return listed(a_few([f"{row['whose']} {row['die']}" for row in chosen]))

    uneven = [row for row in tested if is_remarkable(row)]
    unsure = [row for row in tested if row["verdict"] == "cannot tell"]
    best = tested[0]
    return sentences(
        f"Faces came up more unevenly than chance can fairly explain on {named(uneven)}."
        if uneven
        else "No die is shown to be unfair.",
        unsure and f"Unrecorded throws could explain the uneven faces on {named(unsure)}.",
        f"In {tallied(best['throws'], 'throw')} of the {best['die']}, a face would have to come up "
        f"{'more than' if best['unrecorded'] else 'about'} {best['detectable']:.1f} times as often "
        "as it should to be caught, so a slighter bias is not ruled out.",
    )


def _faces(sides: int, thrown: Group) -> Chart:
    expected, shown = len(thrown) / sides, thrown.by("face")
    rows: list[Row] = [
        {
            "face": face,
            "times": len(shown.get(face, ())),
            "expected": expected,
            "behind": thrown.behind | {"face": face},
        }
        for face in range(1, sides + 1)
    ]
    seen = [
        Mark(row["face"], row["times"], f"{row['face']} came up {row['times']:,}×", row["behind"])
        for row in rows
    ]
    figure = histogram([Series("", 0, seen)], "Face", unit="Times", level=expected)
    sentence = (
        f"{tallied(len(thrown), 'throw')}. A fair die gives each face about {expected:,.1f} "
        "times, and seldom quite evenly."
    )
    columns = [
        Column("face", "Face", "count"),
        Column("times", "Times", "count"),
        Column("expected", "Fair dice give", "tenths"),
    ]
    return chart(
        f"d{sides}",
        f"Faces of the d{sides}",
        sentence,
        columns,
        rows,
        thrown.behind,
        figure,
        legend="The dashed line is a fair die's share.",
    )
