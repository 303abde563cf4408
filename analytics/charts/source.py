"""Where a run's charts get their rows.

Queries group by character and leave filtering to the charts, so one pass over the events serves
every filter, and its few rows can be remembered. The `data` column costs more to read than all
the others together, so queries leave it alone where they can.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

from attrs import evolve, frozen

from analytics.charts.chart import Behind, Chart
from analytics.charts.figures import Series, marks_of
from analytics.database import Database
from analytics.findings.inquiry import SAMPLE
from analytics.sql.statements import statement
from engine.kernel.rulebook import Rulebook
from engine.registry import BUNDLED_STATE
from engine.scenario.model import Stage
from engine.words import from_the_first
from events.store import Run

Row = dict[str, Any]
Value = TypeVar("Value")


@lru_cache(maxsize=200)
def _place_for(key: Hashable) -> list[object]:
    return []


def remember(key: Hashable, compute: Callable[[], Value]) -> Value:
    """`key` must change whenever the answer could. Callers leave what they get unchanged."""
    place = _place_for(key)
    if not place:
        place.append(compute())
    return cast(Value, place[0])


def version_of(database: Database, runs: Sequence[Run]) -> Hashable:
    """Sessions never change, and an id is never used again. Live ones are not remembered."""
    held = tuple((run.id, run.created, run.stored) for run in runs)
    return (database.store.path, held, tuple(database.damage)) if runs else object()


@frozen
class Answer:
    rows: list[Row]
    sql: str


@frozen
class Source:
    """One run. `version` changes when its sessions do. A live session's `rules` are secret."""

    database: Database
    run: str
    version: Hashable
    sessions: int
    rules: Rulebook | None
    # The team of each character.
    teams_of: dict[str, str]
    team: str | None = None
    character: str | None = None
    # Set when the charts count only so many sessions from the start of the run.
    first: int | None = None

    def statement(self, *names: str, **values: object) -> str:
        """Files of charts/sql end to end, with these values and the scenario's written in."""
        sheets = self.rules.sheets if self.rules else {}
        known = {
            "run": self.run,
            "sample": SAMPLE,
            "names": list(self.teams_of),
            "teams": list(self.teams_of.values()),
            "with_energy": [name for name, sheet in sheets.items() if sheet.energy],
            "party": self.rules and self.rules.party,
            "stages": len(self.stages),
            "fight_stages": self.fight_stages,
        }
        return "\n".join(statement(f"charts/sql/{name}", **known | values) for name in names)

    def ask(self, *names: str, **values: object) -> Answer:
        return self.answer(self.statement(*names, **values))

    def answer(self, sql: str) -> Answer:
        return Answer(remember((self.version, sql), lambda: self.database.query_text(sql)), sql)

    def ask_sample(self, *names: str, **values: object) -> Answer:
        """For a query that stops at the `$sample`."""
        sql = self.statement(*names, **values)
        rows = remember((self.version, sql), lambda: self.database.query_sample(sql, SAMPLE))
        return Answer(rows, sql)

    def label(self, name: str) -> str:
        """Charts say HP in every game. Where the rules are secret, the bundled labels serve."""
        declared = self.rules.declared if self.rules else BUNDLED_STATE
        return "HP" if name == "hp" else declared.label(name)

    @property
    def stages(self) -> Sequence[Stage]:
        return self.rules.stages if self.rules else ()

    @property
    def fight_stages(self) -> list[int]:
        return [number for number, stage in enumerate(self.stages, start=1) if stage.fight]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(self.teams_of.values()))

    def shows(self, name: str | None) -> bool:
        """Whether a character passes the filters. None is a hazard."""
        team = self.teams_of.get(name or "")
        return self.character in (None, name) and self.team in (None, team)

    def shows_team(self, team: str | None) -> bool:
        return (self.team or self.teams_of.get(self.character or "")) in (None, team)

    @property
    def characters(self) -> list[str]:
        """Those who pass the filters, team by team."""
        shown = [name for name in self.teams_of if self.shows(name)]
        teams = self.teams
        return sorted(shown, key=lambda name: teams.index(self.teams_of[name]))

    def who(self, role: str) -> dict[str, str | None]:
        """The filters as fields of a selection, for the "actor" or the "target" of events."""
        return {role: self.character} if self.character else {f"{role}_team": self.team}

    def behind(self, **selection: str | int | None) -> Behind:
        given = {**selection, "first": self.first} if self.first else selection
        return {"run": self.run, **{key: each for key, each in given.items() if each is not None}}

    def by_team(self, rows: list[Row], key: str, form: str) -> list[Series]:
        """Rows that have a `team`, as one series for each, in that team's colour."""
        points = marks_of(rows, key, form)
        return [
            Series(team, shade, [each for each in points if rows[int(each.at)]["team"] == team])
            for shade, team in enumerate(self.teams)
        ]


def from_sample(draw: Callable[[Source], list[Chart]]) -> Callable[[Source], list[Chart]]:
    """For charts of averages whose queries stop at the `$sample`. Their sentences then say so."""

    def charts(source: Source) -> list[Chart]:
        sql = statement("findings/sampled", run=source.run, sample=SAMPLE)
        sessions = source.answer(sql).rows[0]["sessions"]
        scope = from_the_first(sessions) if sessions < source.sessions else ""
        drawn = draw(evolve(source, sessions=sessions, first=SAMPLE if scope else None))
        return [evolve(chart, sentence=chart.sentence + scope) for chart in drawn]

    return charts
