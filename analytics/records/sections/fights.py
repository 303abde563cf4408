"""The fights, and how long they took."""

from statistics import median

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Mark, Series, histogram
from analytics.charts.source import Row
from analytics.records.sections.parts import EVENING, OPENS, chart, not_shown, over_time, sentences
from analytics.records.selection import Group, at
from analytics.records.view import View
from engine.words import listed, tallied

_FIGHT = Column("name", "Fight")
_LENGTHS = {
    "rounds": Column("rounds", "Rounds", "count"),
    "turns": Column("turns", "Turns", "count"),
    "minutes": Column("minutes", "Minutes", "tenths"),
}


def charts(view: View) -> list[Chart]:
    fights = fought(view)
    if not fights:
        why = "No fight was found here. It takes initiative, turns or attacks to show one."
        return [not_shown("fights", "Fights", why)]
    rows = [row_of(view, entry.fight) for entry in fights.entries]
    return [_rounds(fights), _minutes(fights, rows), _every_fight(fights, rows)]


def fought(view: View) -> Group:
    """The fights in which the chosen character appears."""
    every = view.everyones("fights")
    if view.character is None:
        return every
    own = [e for e in every.entries if view.character in view.campaign.fights[e.fight].names]
    return Group(own, every.behind | {"member": view.character})


def row_of(view: View, number: int) -> Row:
    fight = view.campaign.fights[number]
    return {
        "name": f"Fight {number}",
        "fight": number,
        "evening": view.title_of(fight.evening),
        **{key: getattr(fight, key) for key in (*_LENGTHS, "rolls", "damage")},
        "behind": at(fight.start),
    }


def _rounds(fights: Group) -> Chart:
    title = "Length in rounds"
    known = [entry.rounds for entry in fights.entries if entry.rounds]
    if not known:
        return not_shown("rounds", title, "The log does not count the rounds of these fights.")
    rows: list[Row] = [
        {"rounds": rounds, "fights": len(own), "behind": own.behind}
        for rounds, own in sorted(fights.by("rounds").items())
        if rounds
    ]
    marks = [
        Mark(
            row["rounds"],
            row["fights"],
            f"{tallied(row['fights'], 'fight')} of {tallied(row['rounds'], 'round')}",
            row["behind"],
        )
        for row in rows
    ]
    figure = histogram([Series("", 1, marks)], "Rounds", unit="Fights") if known[1:] else None
    columns = [_LENGTHS["rounds"], Column("fights", "Fights", "count")]
    sentence = _typical(known, "round", len(fights))
    small_print = "A fight's rounds are the highest that the log shows for it."
    return chart(
        "rounds", title, sentence, columns, rows, fights.behind, figure, small_print=small_print
    )


def _minutes(fights: Group, every: list[Row]) -> Chart:
    title, rows = "Length in minutes", [row for row in every if row["minutes"] is not None]
    if not rows:
        return not_shown("minutes", title, "The log has no times by which to measure these fights.")
    marks = [
        Mark(
            row["fight"],
            row["minutes"],
            f"{row['name']}, {row['evening']}, {row['minutes']:,.0f} min",
            row["behind"],
        )
        for row in rows
    ]
    return chart(
        "minutes",
        title,
        _typical([round(row["minutes"]) for row in rows], "minute", len(fights)),
        [_FIGHT, EVENING, _LENGTHS["minutes"]],
        rows,
        fights.behind,
        over_time(marks, 0, "Fight", "Minutes"),
        small_print="From a fight's first moment in the log to its last, with any breaks.",
    )


def _typical(lengths: list[int], unit: str, fights: int) -> str:
    middle = median(lengths)
    return sentences(
        f"The median fight took {middle:,g} {unit}{'' if middle == 1 else 's'}, and the longest "
        f"{max(lengths):,}."
        if lengths[1:]
        else f"One fight took {tallied(lengths[0], unit)}.",
        fights > len(lengths)
        and f"The log does not show this for {tallied(fights - len(lengths), 'other')}.",
    )


def _every_fight(fights: Group, rows: list[Row]) -> Chart:
    measures = [*_LENGTHS.values(), Column("damage", "Damage applied", "count")]
    known = [each for each in measures if any(row[each.key] is not None for row in rows)]
    unknown = [each.label.lower() for each in measures if each not in known]
    sentence = sentences(
        f"{tallied(len(rows), 'fight')}. Where each begins and ends is inferred from the log, so "
        "two may have run together, or one been cut in two.",
        unknown and f"The log does not show their {listed(unknown, 'or')}.",
    )
    columns = [_FIGHT, EVENING, *known, Column("rolls", "Rolls", "count")]
    return chart("fights", "Every fight", sentence, columns, rows, fights.behind, legend=OPENS)
