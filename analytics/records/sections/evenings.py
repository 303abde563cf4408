"""Change over time, evening by evening."""

from itertools import islice

from analytics.charts.chart import RATE, Chart, Column
from analytics.charts.figures import Mark
from analytics.charts.source import Row
from analytics.records.entries import What
from analytics.records.luck import FEWEST_DICE, compare, over_fair
from analytics.records.sections.attacks import basis, rate_cells
from analytics.records.sections.fights import fought
from analytics.records.sections.luck import AVERAGE, DICE
from analytics.records.sections.parts import (
    CORRECTED,
    EVENING,
    MOST_DRAWN,
    OPENS,
    UNRECORDED,
    VERDICT,
    WHO,
    a_few,
    chart,
    dice,
    is_remarkable,
    not_shown,
    over_time,
    sentences,
)
from analytics.records.selection import at
from analytics.records.view import View
from engine.words import listed, tallied
from events.kinds.records import RollSeen

_NUMBER = Column("number", "No.", "count")
_OVER = Column("over", "Over fair", "signed")
_ALONG = "Evening"


def charts(view: View) -> list[Chart]:
    table = _every_evening(view)
    if len(table.rows) < 2:
        why = "It takes two evenings to show a change, and there are fewer here."
        return [not_shown("change", "Change over time", why), table]
    return [_luck(view), _hit_rate(view), _damage(view), *_best_and_worst(view), table]


def _heading(view: View, number: int) -> Row:
    return {"evening": view.title_of(number), "number": number}


def _luck(view: View) -> Chart:
    title, known = "The dice, evening by evening", view.shown("dice")
    if not known:
        return not_shown("luck-by-evening", title, "No die's face is known here.")
    found = dict(sorted(compare(known, view.shown("unrecorded"), "evening").items()))
    rows: list[Row] = [
        _heading(view, number)
        | {
            "verdict": luck.called,
            "dice": luck.dice,
            "unrecorded": luck.unrecorded,
            "average": luck.average,
            "over": luck.average - luck.expected,
            "corrected_p": luck.verdict.corrected,
            "behind": known.behind | {"evening": number},
        }
        for number, luck in found.items()
    ]
    marks = [
        Mark(
            row["number"],
            row["over"],
            f"{row['evening']}, {row['average']:.1f} over {dice(row['dice'])}",
            row["behind"],
            (row["over"] - luck.usual.half_width, row["over"] + luck.usual.half_width),
        )
        for row, luck in zip(rows, found.values(), strict=True)
    ]
    figure = over_time(marks, 1, _ALONG, "Over or under a fair d20", level=0)
    columns = [EVENING, _NUMBER, VERDICT, DICE, UNRECORDED, AVERAGE, _OVER, CORRECTED]
    legend = (
        "Each dot is the evening's average die, on a d20's scale, with its 95% interval. About one "
        "in 20 misses the dashed line by chance, and the verdicts allow for that."
    )
    return chart(
        "luck-by-evening",
        title,
        _luck_in_words(rows),
        columns,
        rows,
        known.behind,
        figure,
        legend=legend if figure else "",
        wide=True,
    )


def _luck_in_words(rows: list[Row]) -> str:
    judged = sorted((r for r in rows if r["dice"] >= FEWEST_DICE), key=lambda row: row["over"])
    if not judged:
        return f"No evening has the {FEWEST_DICE} known dice that it takes to judge one."
    beyond = [f"{row['evening']} ({row['verdict']})" for row in rows if is_remarkable(row)]
    unsure = [row["evening"] for row in rows if row["verdict"] == "cannot tell"]
    return sentences(
        judged[1:]
        and f"The lowest evening was {judged[0]['evening']}, at {judged[0]['over']:+.1f} a die, "
        f"and the highest {judged[-1]['evening']}, at {judged[-1]['over']:+.1f}.",
        f"Beyond chance: {listed(a_few(beyond))}." if beyond else "None is beyond chance.",
        unsure and f"Unrecorded dice could explain how odd {listed(a_few(unsure))} looked.",
    )


def _best_and_worst(view: View) -> list[Chart]:
    known, rows = view.shown("dice"), []
    for name, own in islice(known.by("actor").items(), MOST_DRAWN):
        played: list[Row] = [
            _heading(view, number)
            | {"dice": len(each), "over": over_fair(each.entries), "behind": each.behind}
            for number, each in own.by("evening").items()
            if len(each) >= FEWEST_DICE
        ]
        played.sort(key=lambda row: row["over"])
        if len(played) > 1:
            rows.append({"character": name, "which": "worst"} | played[0])
            rows.append({"character": name, "which": "best"} | played[-1])
    sentence = (
        f"How far each one's average die fell from fair, on evenings with {FEWEST_DICE} dice or "
        "more. Everyone has a worst evening, so these are no sign of a curse."
    )
    columns = [WHO, Column("which", "Their"), EVENING, _OVER, DICE]
    title = "Best and worst evenings"
    return [chart("best-and-worst", title, sentence, columns, rows, known.behind)] if rows else []


def _hit_rate(view: View) -> Chart:
    title, attacks = "Hit rate by evening", view.shown("attacks")
    if not attacks:
        return not_shown("hits-by-evening", title, "The log does not show which attacks hit.")
    rows: list[Row] = [
        _heading(view, number) | rate_cells(own) | {"behind": own.behind}
        for number, own in sorted(attacks.by("evening").items())
    ]
    marks = [
        Mark(
            row["number"],
            row["rate"],
            f"{row['evening']}, {row['successes']:,} of {row['tries']:,}",
            row["behind"],
            (row["low"], row["high"]),
        )
        for row in rows
    ]
    whose = f"{view.character}'s attacks" if view.character else "All attacks, by friend and foe"
    sentence = f"{whose}, with 95% intervals. {basis(attacks, 'AC')}"
    counts = [Column("tries", "Attacks", "count"), Column("successes", "Hits", "count")]
    figure = over_time(marks, 0, _ALONG, "Share that hit", percent=True)
    columns = [EVENING, _NUMBER, *counts, *RATE]
    return chart("hits-by-evening", title, sentence, columns, rows, attacks.behind, figure)


def _damage(view: View) -> Chart:
    """Whichever the log has on more evenings, since the two cannot share a chart."""
    kinds: dict[str, What] = {"applied": "damage", "rolled": "damage_rolled"}
    word = max(kinds, key=lambda each: len(view.shown(kinds[each]).by("evening")))
    damage = view.shown(kinds[word])
    if not damage:
        return not_shown("damage-by-evening", "Damage by evening", "The log shows no damage here.")
    rows: list[Row] = [
        _heading(view, number) | {"amount": own.amount, "times": len(own), "behind": own.behind}
        for number, own in sorted(damage.by("evening").items())
    ]
    marks = [
        Mark(row["number"], row["amount"], f"{row['evening']}, {row['amount']:,}", row["behind"])
        for row in rows
    ]
    most, label = max(rows, key=lambda row: row["amount"]), f"Damage {word}"
    return chart(
        "damage-by-evening",
        f"{label} by evening",
        f"The most in one evening was {most['amount']:,} ({most['evening']}).",
        [EVENING, _NUMBER, Column("amount", label, "count"), Column("times", "Times", "count")],
        rows,
        damage.behind,
        over_time(marks, 3, _ALONG, label),
    )


def _every_evening(view: View) -> Chart:
    moments, fights = view.shown("moments"), fought(view).by("evening")
    rows: list[Row] = [
        _heading(view, number)
        | {
            "moments": len(own),
            "rolls": sum(isinstance(entry.moment.seen, RollSeen) for entry in own.entries),
            "fights": len(fights.get(number, ())),
            "behind": at(own.entries[0].moment),
        }
        for number, own in sorted(moments.by("evening").items())
    ]
    if not rows:
        return not_shown("evenings", "Every evening", "The log shows nothing here.")
    counts = [Column(key, key.title(), "count") for key in ("rolls", "fights", "moments")]
    sentence = f"{tallied(len(rows), 'evening')}."
    columns = [EVENING, _NUMBER, *counts]
    return chart("evenings", "Every evening", sentence, columns, rows, moments.behind, legend=OPENS)
