"""Damage dealt and taken, what deals it, and who hits whom.

Damage is the HP that a blow takes plus what temporary HP absorbs. All of it has one row among
the dealers and one among the takers, so the two add up alike.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from analytics.charts.chart import CHARACTER, TEAM, Behind, Chart, Column
from analytics.charts.figures import Figure, Mark, Series, bars, heatmap
from analytics.charts.labels import apart, no_dealer, team_in_words
from analytics.charts.source import Answer, Row, Source

Key = TypeVar("Key", bound=Hashable)

_AMOUNTS = (
    Column("mean", "Damage a session", "decimal"),
    Column("total", "Damage in all", "count"),
    Column("absorbed", "Of which temporary HP absorbed", "count"),
)
_BLOWS = Column("blows", "Blows", "count")


def charts(source: Source) -> list[Chart]:
    answer = _blows(source)
    return [*dealt_and_taken(source), _causes(source, answer), _who_hits_whom(source, answer)]


def dealt_and_taken(source: Source) -> list[Chart]:
    answer = _blows(source)
    return [
        _by_character(source, answer, "dealt", "deals", "actor"),
        _by_character(source, answer, "taken", "takes", "target"),
    ]


def _blows(source: Source) -> Answer:
    """An `actor` of None stands for every dealer that is no character."""
    answer = source.ask("damage")
    rows = [
        row if row["actor"] in source.teams_of else row | {"actor": None} for row in answer.rows
    ]
    return Answer(rows, answer.sql)


def _is_hidden(answer: Answer) -> bool:
    return any(row["is_hidden"] for row in answer.rows)


def _amounts(answer: Answer) -> Sequence[Column]:
    return _AMOUNTS[:-1] if _is_hidden(answer) else _AMOUNTS


def _totals(source: Source, blows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, Row]:
    """The amounts for each key, largest first."""
    sums: dict[Key, Counter[str]] = defaultdict(Counter)
    for row in blows:
        total = row["hp"] + row["absorbed"]
        sums[key(row)].update(total=total, absorbed=row["absorbed"], blows=row["times"])
    ordered = sorted(sums.items(), key=lambda each: -each[1]["total"])
    return {name: {**each, "mean": each["total"] / source.sessions} for name, each in ordered}


def _behind(source: Source, **events: str | bool | None) -> Behind:
    return source.behind(kind="damage", measure="damage", **events)


def _dealer(name: str | None) -> dict[str, str | bool]:
    return {"actor": name} if name else {"has_actor": False}


def _by_character(source: Source, answer: Answer, name: str, verb: str, role: str) -> Chart:
    totals = _totals(source, answer.rows, lambda row: row[role])
    rows: list[Row] = [
        {
            "character": who or no_dealer(source.teams_of),
            "team": source.teams_of.get(who),
            **amounts,
            "behind": _behind(source, positive=True, **({role: who} if who else _dealer(who))),
        }
        for who, amounts in totals.items()
        if amounts["total"] and source.shows(who)
    ]
    rows.sort(key=lambda row: [*source.teams, None].index(row["team"]))
    sentence, figure = f"Nobody here {verb} any damage.", None
    if rows:
        most = max(rows, key=lambda row: row["total"])
        does = f"{verb} the most:" if len(rows) > 1 else verb
        sentence = f"{most['character']} {does} {most['mean']:.1f} a session"
        if team := most["team"]:
            own = [each for who, each in totals.items() if source.teams_of.get(who) == team]
            share = most["total"] / sum(each["total"] for each in own)
            sentence += f", which is {share:.0%} of the total for {team_in_words(team)}"
        sentence += f". {_in_all(source, rows, name)}"
        if _is_hidden(answer):
            sentence += " What temporary HP absorbs is hidden, and is left out."
        figure = _lost_and_absorbed(source, rows)
    columns = [CHARACTER, TEAM, *_amounts(answer)]
    behind = _behind(source, positive=True, **source.who(role))
    return Chart(name, f"Damage {name}", sentence, columns, rows, answer.sql, behind, figure)


def _in_all(source: Source, rows: Sequence[Row], done: str) -> str:
    total, absorbed = (sum(r[key] for r in rows) / source.sessions for key in ("total", "absorbed"))
    words = f"In all, {total:.1f} is {done} here"
    return f"{words}, of which temporary HP absorbs {absorbed:.1f}." if absorbed else f"{words}."


def _lost_and_absorbed(source: Source, rows: list[Row]) -> Figure:
    lost: dict[str | None, list[Mark]] = defaultdict(list)
    absorbed = []
    for at, row in enumerate(rows):
        of_hp = {key: value for key, value in row["behind"].items() if key != "measure"}
        if hp := row["total"] - row["absorbed"]:
            lost[row["team"]].append(_point(at, hp / source.sessions, of_hp))
        if row["absorbed"]:
            behind = of_hp | {"measure": "absorbed"}
            absorbed.append(_point(at, row["absorbed"] / source.sessions, behind))
    shielded = Series(apart("absorbed by temporary HP", source.teams), None, absorbed)
    series = [*_team_series(source, lost), shielded]
    return bars([row["character"] for row in rows], series, "Damage a session")


def _point(at: int, mean: float, behind: Behind) -> Mark:
    return Mark(at, mean, f"{mean:.1f}", behind)


def _team_series(source: Source, points: dict[str | None, list[Mark]]) -> list[Series]:
    return [
        Series(team or apart("no team", source.teams), shade, points[team])
        for shade, team in enumerate([*source.teams, None])
    ]


def _causes(source: Source, answer: Answer) -> Chart:
    def cause(row: Row) -> tuple[str, str | None]:
        sort = "hidden" if row["cause"] is None else "lasting" if row["lasting"] else "blow"
        return sort, row["cause"]

    def cause_and_team(row: Row) -> tuple[tuple[str, str | None], str | None]:
        return cause(row), source.teams_of.get(row["actor"])

    blows = [row for row in answer.rows if source.shows(row["actor"])]
    causes = {key: each for key, each in _totals(source, blows, cause).items() if each["total"]}
    labels: dict[tuple[str, str | None], str] = {}
    for sort, what in sorted(causes, key=lambda key: key[0] != "blow"):
        plain = what if sort == "blow" else None
        labels[sort, what] = plain or apart(f"({what or 'hidden'})", labels.values())
    places = {key: at for at, key in enumerate(causes)}
    rows: list[Row] = []
    points: dict[str | None, list[Mark]] = defaultdict(list)
    for ((sort, what), team), amounts in _totals(source, blows, cause_and_team).items():
        if amounts["total"]:
            who = (
                {"actor_team": team} if team and not source.character else _dealer(source.character)
            )
            behind = _behind(source, positive=True, sort=sort, what=what, **who)
            rows.append({"ability": labels[sort, what], "team": team, **amounts, "behind": behind})
            points[team].append(_point(places[sort, what], amounts["mean"], behind))
    sentence, figure = "Nothing here deals any damage.", None
    if rows:
        names, (most, *_) = [labels[key] for key in causes], causes.values()
        share = most["total"] / sum(row["total"] for row in rows)
        sentence = (
            f"The most damage comes from {names[0]}: {most['mean']:.1f} a session, which is "
            f"{share:.0%} of the total here."
        )
        if any(sort == "lasting" for sort, _ in causes):
            sentence += " Burning, auras and hazards are in brackets."
        figure = bars(names, _team_series(source, points), "Damage a session")
    columns = [Column("ability", "Ability"), TEAM, *_amounts(answer), _BLOWS]
    behind, title = _behind(source, positive=True, **source.who("actor")), "Damage by ability"
    return Chart("abilities", title, sentence, columns, rows, answer.sql, behind, figure, wide=True)


def _who_hits_whom(source: Source, answer: Answer) -> Chart:
    nobody = no_dealer(source.teams_of)
    blows = [row for row in answer.rows if source.shows(row["actor"])]
    pairs = _totals(source, blows, lambda row: (row["actor"], row["target"]))
    rows: list[Row] = [
        {
            "attacker": actor or nobody,
            "target": target,
            **amounts,
            "behind": _behind(source, **_dealer(actor), target=target),
        }
        for (actor, target), amounts in pairs.items()
    ]
    cells = {
        (row["attacker"], row["target"]): (row["mean"], f"{row['mean']:.1f}", row["behind"])
        for row in rows
    }
    sentence, figure = "Nobody here lands a blow.", None
    if rows:
        sentence = (
            f"The most damage goes from {rows[0]['attacker']} to {rows[0]['target']}: "
            f"{rows[0]['mean']:.1f} a session. Attackers are the rows, and targets the columns."
        )
        figure = heatmap(
            [*source.characters, nobody], [*source.teams_of], cells, "damage a session"
        )
    columns = [
        Column("attacker", "Attacker"),
        Column("target", "Target"),
        *_amounts(answer),
        _BLOWS,
    ]
    behind, title = _behind(source, **source.who("actor")), "Who hits whom"
    return Chart("hits", title, sentence, columns, rows, answer.sql, behind, figure, wide=True)
