"""Who wins, and how long it takes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from analytics.charts.chart import RATE, SESSIONS, TEAM, Behind, Chart, Column
from analytics.charts.figures import Mark, Series, bars, histogram, marks_of
from analytics.charts.labels import apart, team_in_words
from analytics.charts.source import Answer, Row, Source
from analytics.statistics.rates import rate_of
from engine.words import counted

# Two win rates are called close only if they are this near, and each is known about this well.
_CLOSE = 0.1


def unwon(teams: Iterable[str]) -> dict[str, str]:
    """The labels of the results "draw" and "open", which none of the teams goes by."""
    names = list(teams)
    return {"draw": apart("(draw)", names), "open": apart("(unfinished)", names)}


def result_of(row: Row, teams: Iterable[str]) -> str:
    return row["winner"] or unwon(teams)["draw" if row["finished"] else "open"]


def tally(rows: Sequence[Row], teams: Iterable[str] = ()) -> Counter[str]:
    """Sessions by result, from rows of the query `outcomes`. Give any team that is looked up."""
    names = {*teams, *(row["winner"] for row in rows if row["winner"])}
    counts: Counter[str] = Counter()
    for row in rows:
        counts[result_of(row, names)] += row["sessions"]
    return counts


def rounds_at(rows: Sequence[Row], share: float) -> int:
    """The fewest rounds within which that share of the sessions ended."""
    to_go = share * sum(row["sessions"] for row in rows)
    for row in sorted(rows, key=lambda row: row["rounds"]):
        if (to_go := to_go - row["sessions"]) <= 0:
            break
    return int(row["rounds"])


def median_rounds(rows: Sequence[Row]) -> float:
    """Halfway between the middle counted from the shortest, and from the longest."""
    from_the_longest = [row | {"rounds": -row["rounds"]} for row in rows]
    return (rounds_at(rows, 0.5) - rounds_at(from_the_longest, 0.5)) / 2


def mean_rounds(rows: Sequence[Row]) -> float:
    total: int = sum(row["rounds"] * row["sessions"] for row in rows)
    return total / tally(rows).total()


def outcomes(source: Source) -> Answer:
    return source.ask("outcomes", runs=[source.run])


def _behind(source: Source, result: str, rounds: int | None = None) -> Behind:
    if unwon_result := {label: key for key, label in unwon(source.teams).items()}.get(result):
        return source.behind(result=unwon_result, rounds=rounds)
    return source.behind(winner=result, rounds=rounds)


def _shade(source: Source, result: str) -> int | None:
    return source.teams.index(result) if result in source.teams else None


def _in_words(source: Source, result: str) -> str:
    return team_in_words(result) if result in source.teams else result


def win_rows(source: Source) -> list[Row]:
    counts = tally(outcomes(source).rows, source.teams)
    return [
        {
            "team": result,
            "wins": counts[result],
            **rate_of(counts[result], source.sessions),
            "behind": _behind(source, result),
        }
        for result in dict.fromkeys([*source.teams, *counts])
    ]


def verdict(source: Source) -> str:
    """The run's result in a sentence or two."""
    rows, labels = win_rows(source), unwon(source.teams)
    if source.sessions == 1:
        result = next(row["team"] for row in rows if row["wins"])
        ends = {labels["draw"]: "is a draw", labels["open"]: "has no winner yet"}
        return f"The session {ends.get(result) or f'is won by {team_in_words(result)}'}."
    draws = sum(row["wins"] for row in rows if row["team"] == labels["draw"])
    if draws == source.sessions:
        return f"No team wins: all {draws:,} sessions are drawn."
    drawn = (
        f" {counted(draws, 'session is', 'sessions are')} drawn ({draws / source.sessions:.1%})."
    )
    teams = [row for row in rows if row["team"] not in labels.values()]
    return _leader(teams, source.sessions) + (drawn if draws else "")


def _leader(teams: Sequence[Row], sessions: int) -> str:
    first, *others = sorted(teams, key=lambda row: -row["wins"])
    name, share = team_in_words(first["team"]), f"{first['rate']:.1%} of {sessions:,} sessions"
    if not first["wins"]:
        return f"No team wins any of the {sessions:,} sessions."
    if others and others[0]["high"] >= first["low"]:
        second = f"{others[0]['rate']:.1%} to {team_in_words(others[0]['team'])}"
        doubt = max(first["rate"] - others[0]["rate"], (first["high"] - first["low"]) / 2)
        why = "Too close to call" if doubt <= _CLOSE else "Too few sessions to tell"
        return f"{why}: {share} go to {name} and {second}."
    return f"The edge is with {name}: {share}."


def win_rates(source: Source) -> Chart:
    rows: list[Row] = [row for row in win_rows(source) if source.shows_team(row["team"])]
    best = max(rows, key=lambda row: (row["team"] in source.teams, row["wins"]))
    points = marks_of(rows, "rate", ".1%")
    names = [row["team"] for row in rows]
    series = [Series("", _shade(source, name), [points[at]]) for at, name in enumerate(names)]
    return Chart(
        "wins",
        "Who wins",
        f"{best['wins']:,} of {counted(source.sessions, 'session')} went to "
        f"{team_in_words(best['team'])}, so its true rate is likely between {best['low']:.1%} and "
        f"{best['high']:.1%}. The whiskers are 95% intervals.",
        [TEAM, Column("wins", "Wins", "count"), *RATE],
        rows,
        outcomes(source).sql,
        source.behind(),
        bars(
            [_in_words(source, name) for name in names], series, "Share of sessions", percent=True
        ),
    )


def length(source: Source, real: Sequence[Row]) -> Chart:
    """`real` are sessions from real tables, which are marked among the simulated ones."""
    answer = outcomes(source)
    found = [row for row in answer.rows if source.shows_team(row["winner"])]
    rows: list[Row] = [
        {
            "rounds": row["rounds"],
            "winner": result_of(row, source.teams),
            "sessions": row["sessions"],
            "behind": _behind(source, result_of(row, source.teams), row["rounds"]),
        }
        for row in found
    ]
    by_result: dict[str, list[Mark]] = {team: [] for team in source.teams}
    for row in rows:
        text = f"{counted(row['sessions'], 'session')} of {counted(row['rounds'], 'round')}"
        point = Mark(row["rounds"], row["sessions"], text, row["behind"])
        by_result.setdefault(row["winner"], []).append(point)
    series = [
        Series(_in_words(source, name), _shade(source, name), points)
        for name, points in by_result.items()
    ]
    marks = [
        Mark(row["rounds"], 0, f"{row['session']}, {row['rounds']} rounds", row["behind"])
        for row in real
        if _has_ended(row)
    ]
    tables = Series(apart("real tables", source.teams), None, marks)
    return Chart(
        "length",
        "How long the fights last, all together" if source.stages else "How long a fight lasts",
        _length_sentence(found, is_filtered=bool(source.team or source.character)),
        [Column("rounds", "Rounds", "count"), Column("winner", "Winner"), SESSIONS],
        rows,
        answer.sql,
        source.behind(),
        histogram(series, "Rounds", tables) if rows else None,
    )


def _length_sentence(rows: Sequence[Row], *, is_filtered: bool) -> str:
    if not rows:
        return "This team won no session."
    if tally(rows).total() == 1:
        return f"The one session has {counted(rows[0]['rounds'], 'round')}."
    return (
        f"{'A win by this team' if is_filtered else 'A session'} takes {mean_rounds(rows):.1f} "
        f"rounds on average. Nine in ten take from {rounds_at(rows, 0.05)} to "
        f"{rounds_at(rows, 0.95)}, and the longest took {rounds_at(rows, 1)}."
    )


def _has_ended(row: Row) -> bool:
    return bool(row["winner"] or row["finished"])


def beside_simulation(
    real: Answer, simulated: Sequence[Row], run: str, teams: Iterable[str]
) -> Chart:
    """Each real session against the playtest `run`, whose outcomes are `simulated`."""
    teams = {*teams, *(row["winner"] for row in (*real.rows, *simulated) if row["winner"])}
    counts = tally(simulated, teams)
    rows: list[Row] = []
    for row in real.rows:
        longer = sum(each["sessions"] for each in simulated if each["rounds"] > row["rounds"])
        result, is_over = result_of(row, teams), _has_ended(row)
        rows.append(
            row
            | {
                "winner": result,
                "longer": longer / counts.total() if is_over else None,
                "alike": counts[result] / counts.total() if is_over else None,
            }
        )
    ended = list(filter(_has_ended, real.rows))
    beside = f"the {counted(counts.total(), 'simulated session')} of run {run}"
    sentence = f"No recorded session of this scenario has ended, so none is set against {beside}."
    if ended:
        sentence = (
            f"{counted(len(ended), 'recorded session')} of this scenario took "
            f"{mean_rounds(ended):.1f} rounds on average, against {mean_rounds(simulated):.1f} in "
            f"{beside}.{' Unfinished ones are left out.' * (len(ended) < len(rows))}"
        )
    return Chart(
        "real",
        "Real tables beside the simulation",
        sentence,
        [
            *(Column("session", "Session"), Column("source", "From"), Column("winner", "Winner")),
            Column("alike", "Simulated with that result", "percent"),
            Column("rounds", "Rounds", "count"),
            Column("longer", "Simulated that were longer", "percent"),
        ],
        rows,
        real.sql,
        {"run": run},
        wide=True,
    )
