"""Damage and healing. What was applied and what was only rolled never share a chart."""

from typing import NamedTuple

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Series, bars, marks_of
from analytics.charts.source import Row
from analytics.records.entries import What
from analytics.records.sections.parts import WHO, chart, drawn, not_shown, of_how_many, sentences
from analytics.records.view import View
from engine.words import tallied

_APPLIED = "as the log says it was applied"
_ROLLED = "as rolled, whether or not it landed"


class _Total(NamedTuple):
    name: str
    title: str
    what: What
    role: str
    basis: str
    shade: int


_DAMAGE = (
    _Total("dealt", "Damage dealt", "damage", "actor", _APPLIED, 0),
    _Total("taken", "Damage taken", "damage", "target", _APPLIED, 1),
    _Total("rolled", "Damage rolled", "damage_rolled", "actor", _ROLLED, 3),
)
_HEALING = (
    _Total("healing-given", "Healing given", "healing", "actor", _APPLIED, 2),
    _Total("healing-received", "Healing received", "healing", "target", _APPLIED, 2),
    _Total("healing-rolled", "Healing rolled", "healing_rolled", "actor", _ROLLED, 6),
)
_COLUMNS = [
    WHO,
    Column("amount", "In all", "count"),
    Column("times", "Times", "count"),
    Column("mean", "Average", "tenths"),
    Column("most", "Largest", "count"),
]


def charts(view: View) -> list[Chart]:
    return [*_family(view, "damage", _DAMAGE), *_family(view, "healing", _HEALING)]


def _family(view: View, noun: What, totals: tuple[_Total, ...]) -> list[Chart]:
    found = [_chart(view, total) for total in totals if view.shown(total.what, total.role)]
    if not found:
        return [not_shown(noun, noun.title(), f"The log shows no {noun} here, rolled or applied.")]
    if not view.everyones(noun):
        why = (
            f"The log has only the rolls for {noun}. It does not say what was applied, or to whom."
        )
        found.append(not_shown(totals[1].name, totals[1].title, why))
    return found


def _chart(view: View, total: _Total) -> Chart:
    whole, nobody = view.shown(total.what, total.role), view.campaign.nobody
    rows: list[Row] = [
        {
            "character": name,
            "amount": own.amount,
            "times": len(own),
            "mean": own.amount / len(own),
            "most": max(entry.amount for entry in own.entries),
            "behind": own.behind,
        }
        for name, own in whole.by(total.role).items()
    ]
    rows.sort(key=lambda row: (row["character"] == nobody, -row["amount"]))
    named = [row for row in rows if row["character"] != nobody]
    unnamed = whole.where(total.role, nobody)
    sentence = sentences(
        f"{whole.amount:,} in all, {total.basis}.",
        named[1:] and f"The most is {named[0]['character']}'s {named[0]['amount']:,}.",
        unnamed
        and f"For {unnamed.amount:,} of it, in {tallied(len(unnamed), 'moment')}, the log does not "
        f"say {'from' if total.role == 'actor' else 'to'} whom.",
    )
    if not named:
        return not_shown(total.name, total.title, sentence)
    shown = drawn(rows)
    series = Series("", total.shade, marks_of(shown, "amount", ","))
    return chart(
        total.name,
        total.title,
        sentence,
        _COLUMNS,
        rows,
        whole.behind,
        bars([row["character"] for row in shown], [series], total.title),
        legend=of_how_many(shown, rows),
    )
