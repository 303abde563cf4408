"""The sessions behind a figure, and the moment at which each opens."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import asdict

from analytics.charts.chart import Behind, Chart
from analytics.charts.roll_odds import RollOdds, roll_odds
from analytics.charts.sections.own_rules import damage_types, untyped
from analytics.charts.sections.recovery import caster_of, remedies
from analytics.charts.selection import Name, Selection
from analytics.charts.source import Row, Source

__all__ = ["Moments", "Name", "Selection", "first_moments", "sessions_behind"]

# A session and the `seq` to open it at, if the selection is of events or fights.
Moments = dict[Selection, tuple[str, int | None]]

# Any other field must equal the column of its name.
_TESTS = {
    "first": "index < {value}",
    "paired_with": "index IN (SELECT index FROM sessions WHERE run = {value})",
    "member": "list_contains(members, {value})",
    "member_with_energy": "list_contains(members_with_energy, {value})",
    "positive": "(coalesce({measure}, 0) > 0) = {value}",
}
_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", bool: "BOOLEAN"}


def sessions_behind(
    source: Source, selection: Selection, limit: int, offset: int
) -> tuple[list[Row], int]:
    """A page of them and their number, with most of the `measure` or the most events first.

    `times` counts those events, `amount` sums them, and `seq` is the largest.
    """
    order = "amount DESC, index" if selection.measure else "times DESC, amount DESC, index"
    measure = selection.measure or "amount"
    [found] = source.database.query(
        f"""{_selectable(source, [selection])}, chosen AS MATERIALIZED (
            SELECT session, index, winner, finished, rounds, events, nullif(count(seq), 0) AS times,
                sum({measure})::BIGINT AS amount,
                arg_max(seq, (coalesce({measure}, 0), -seq)) AS seq
            FROM {_table(selection)} WHERE {_tests(selection, "$")} GROUP BY ALL
        )
        SELECT (SELECT count(*) FROM chosen) AS total, (
            SELECT list(page ORDER BY {order}) FROM (
                FROM chosen ORDER BY {order} LIMIT $limit OFFSET $offset
            ) AS page
        ) AS page""",
        {"limit": limit, "offset": offset, **_values(selection)},
    )
    return found["page"] or [], found["total"]


def first_moments(source: Source, charts: Iterable[Chart], sessions: Sequence[str]) -> Moments:
    """For each of the charts' selections that any of a few `sessions` meets, its largest moment.

    Selections that set the same fields are one join, and all the joins are one query.
    """
    leads = (each for chart in charts for each in _leads(chart))
    selections = list(dict.fromkeys(filter(None, (selection_of(x, source.run) for x in leads))))
    alike: dict[object, list[int]] = defaultdict(list)
    for place, selection in enumerate(selections):
        alike[selection.measure, *selection.chosen()].append(place)
    if not (sessions and alike):
        return {}
    joins, parameters = [], {}
    for number, places in enumerate(alike.values()):
        wanted = [{"place": at, **_values(selections[at], "wanted_")} for at in places]
        types = json.dumps([{key: _SQL_TYPES[type(value)] for key, value in wanted[0].items()}])
        parameters[f"wanted_{number}"] = json.dumps(wanted)
        sample = selections[places[0]]
        joins.append(
            f"""SELECT place, arg_max([session, seq::VARCHAR],
                (coalesce({sample.measure or "amount"}, 0), -index, -seq)) AS moment
            FROM {_table(sample)},
                (SELECT unnest(from_json($wanted_{number}, '{types}'), recursive := true))
            WHERE {_tests(sample, "wanted_")} GROUP BY place"""
        )
    sql = f"{_selectable(source, selections, sessions)} {' UNION ALL '.join(joins)}"
    found = ((row["place"], *row["moment"]) for row in source.database.query(sql, parameters))
    return {selections[at]: (session, seq and int(seq)) for at, session, seq in found}


def selection_of(behind: Behind, run: str) -> Selection | None:
    """None if it leads to one session, to another run, or to the whole of this one."""
    chosen: dict[str, Any] = dict(behind)
    return Selection(**chosen) if chosen.pop("run", None) == run and chosen else None


def _leads(chart: Chart) -> Iterator[Behind]:
    def flattened(data: Any) -> Iterator[Behind]:
        for each in filter(None, data):
            yield from flattened(each) if isinstance(each, list) else [each]

    yield chart.behind
    yield from (row["behind"] for row in chart.rows)
    yield from flattened(trace["customdata"] for trace in (chart.figure or {}).get("data", ()))


def _selectable(
    source: Source, selections: Sequence[Selection], sessions: Sequence[str] | None = None
) -> str:
    of_luck = any(each.sort == "test" or each.luck_team is not None for each in selections)
    types = damage_types(source)
    return source.statement(
        "luck_scores",
        "selectable",
        sessions=sessions and list(sessions),
        casters=[caster_of(source, name) for name in source.teams_of],
        remedies=remedies(source),
        causes=list(types),
        damage_types=list(types.values()),
        untyped=untyped(types),
        **asdict(roll_odds(source) if of_luck else RollOdds()),
    )


def _table(selection: Selection) -> str:
    table = "happened" if selection.of_events else "fought" if selection.of_fights else "whole"
    table = "offered" if selection.is_of_offers else table
    return table if selection.luck_team is None else f"{table} JOIN bands USING (session)"


def _values(selection: Selection, prefix: str = "") -> dict[str, Any]:
    return {prefix + key: value for key, value in selection.chosen().items() if key != "measure"}


def _tests(selection: Selection, prefix: str) -> str:
    """Each field's value is the parameter or column that has its name after `prefix`."""
    measure = selection.measure or "amount"
    tests = [
        _TESTS.get(key, "{key} = {value}").format(key=key, value=prefix + key, measure=measure)
        for key in _values(selection)
    ]
    return " AND ".join(tests) or "true"
