"""A run's dashboard, one section at a time, for the pages, the API and the report alike."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import Factory, evolve, frozen

from analytics.charts.behind import Selection, sessions_behind
from analytics.charts.chart import Behind, Chart, Fact
from analytics.charts.headline import headline_figures
from analytics.charts.sections import (
    actions,
    damage,
    day,
    experiment,
    fights,
    luck,
    outcomes,
    own_rules,
    progression,
    recovery,
)
from analytics.charts.source import Answer, Row, Source, remember, version_of
from analytics.comparisons.conclusion import Conclusion
from analytics.database import Database
from engine.kernel.replay import Replay
from engine.scenario.gaps import not_played, not_played_in_words
from events.errors import LogError, TurnwrightError, suggestion
from events.store import Run, Segment, Store, session_id
from events.store.records import NotStoredError
from turnwright.operations.experiments.conclusion import conclusion, group_of
from turnwright.operations.findings import findings
from turnwright.operations.results import rules_of, setup_of
from turnwright.operations.runs_overview import Live, describe, describe_live

SECTIONS = {
    "overview": "Overview",
    "comparison": "Comparison",
    "damage": "Damage",
    "actions": "Actions",
    "rules": "Own rules",
    "recovery": "Recovery",
    "day": "The day",
    "progression": "Progression",
    "luck": "Luck",
}
_CHARTS = {
    "damage": damage.charts,
    "actions": actions.charts,
    "rules": own_rules.charts,
    "recovery": recovery.charts,
    "day": day.charts,
    "progression": progression.charts,
    "luck": luck.charts,
}
_REAL_SOURCES = ("audit", "live")
_MOST_REAL = 30


@frozen
class Headline:
    """`sections` are those that this run has, and `damage` names segments that are left out.

    `setup` names a playtest's policies and overrides. For a run of an `experiment`, `verdict` is
    the experiment's, and `alone` is what the run shows by itself.
    """

    run: dict[str, Any]
    verdict: str
    figures: list[Fact]
    teams: dict[str, list[str]]
    sections: dict[str, str]
    damage: list[str]
    setup: str = ""
    experiment: Conclusion | None = None
    alone: str = ""
    # Sentences on what the scenario's entries have as `missing`.
    not_played: list[str] = Factory(list)


@contextmanager
def dashboard(
    store: Store,
    run_id: str,
    *,
    team: str | None = None,
    character: str | None = None,
    live: Live = tuple,
) -> Iterator["Dashboard"]:
    run: Run | None = None
    extra: list[Segment] = []
    try:
        run = store.run(run_id)
    except NotStoredError:
        if not (extra := [segment for segment in live() if segment.run == run_id]):
            raise
    with Database(store, [run.id if run else run_id], extra=extra, skip_damaged=True) as database:
        source = _source(database, run, run_id)
        yield Dashboard(store, run, _filtered(source, team, character))


class Dashboard:
    """`run` is None while the session is live."""

    def __init__(self, store: Store, run: Run | None, source: Source) -> None:
        self.store = store
        self.run = run
        self.source = source
        self._damage = list(source.database.damage)

    @property
    def sections(self) -> dict[str, str]:
        has_stages = bool(self.source.stages)
        has = {
            "day": has_stages,
            "progression": has_stages,
            "rules": own_rules.has_any(self.source),
        }
        has["comparison"] = bool(self.run and "experiment" in self.run.details)
        return {name: title for name, title in SECTIONS.items() if has.get(name, True)}

    def headline(self) -> Headline:
        """Ask for it after the charts, so that it names the damage that they met."""
        source = self.source
        members = source.teams_of.items()
        alone = outcomes.verdict(source) if source.sessions else "There is no session to show."
        if self.run and self.run.source == "whatif":
            verdict = self.run.details.get("verdict")
            alone = f"This is a what-if's branch, played on by policies. {verdict or alone}"
        answer = conclusion(self.store, source.run) if "comparison" in self.sections else None
        return Headline(
            describe(self.run) if self.run else describe_live(source.run),
            answer.verdict if answer else alone,
            headline_figures(source) if source.sessions > 1 else [],
            {team: [name for name, own in members if own == team] for team in source.teams},
            self.sections,
            list(dict.fromkeys(each.message for each in self._damage)),
            setup_of(self.run, source.rules) if self.run and source.rules else "",
            answer,
            alone,
            not_played_in_words(not_played(source.rules.resolved)) if source.rules else [],
        )

    def charts(self, section: str) -> list[Chart]:
        if section not in self.sections:
            hint = suggestion(section, self.sections)
            raise NotStoredError(f"This run has no section '{section[:80]}'. {hint}")
        if section == "comparison":
            return self._comparison()
        if not self.source.sessions or not self.source.teams_of:
            return []
        return self._overview() if section == "overview" else _CHARTS[section](self.source)

    def sessions(self, selection: Selection, limit: int, offset: int) -> tuple[list[Row], int]:
        if not (selection.paired_with and self.run):
            return sessions_behind(self.source, selection, limit, offset)
        other = self.store.run(selection.paired_with)
        with self._including([self.run, other]) as source:
            return sessions_behind(source, evolve(selection, paired_with=other.id), limit, offset)

    def findings(self) -> list[Row]:
        """As `turnwright findings` gives them, each with the `behind` that leads to its turn."""
        run, rules = self.run, self.source.rules
        if not (run and rules) or run.source != "playtest" or self.source.database.damage:
            return []
        # A comparison that is stored later can settle a suspicion.
        trials = [(each.id, each.stored) for each in self._same_scenario(run)]

        def find() -> list[Row]:
            found = findings(self.store, run.id)["findings"]
            return [
                each | {"behind": self._moment(each["session"], each["turn"])} for each in found
            ]

        return remember((self.source.version, "findings", *trials), find)

    def _moment(self, session: str | None, turn: int | None) -> Behind | None:
        if session is None or turn is None:
            return {"session": session} if session else None
        return {"session": session, "seq": Replay(self.store.load(session).log).turn_span(turn)[0]}

    def _same_scenario(self, run: Run) -> list[Run]:
        return [each for each in self.store.runs() if each.scenario == run.scenario and each.stored]

    def _overview(self) -> list[Chart]:
        source, beside = self.source, self._beside_simulation()
        is_simulated = self.run and self.run.source == "playtest"
        marks = [row for chart in beside for row in chart.rows] if is_simulated else []
        campaign = [fights.failures(source), fights.lengths(source)] if source.stages else []
        if source.sessions == 1:
            # One session has no rates or spread to draw.
            return [*beside, *campaign, *damage.dealt_and_taken(source)]
        return [outcomes.win_rates(source), outcomes.length(source, marks), *campaign, *beside]

    def _beside_simulation(self) -> list[Chart]:
        """Real tables that played a scenario of this name, and this playtest or its newest."""
        if not self.run or self.run.source not in ("playtest", *_REAL_SOURCES):
            return []
        alike = self._same_scenario(self.run)
        if self.run.source == "playtest":
            playtests, real = [self.run], [run for run in alike if run.source in _REAL_SOURCES]
        else:
            playtests, real = [run for run in alike if run.source == "playtest"], [self.run]
        if not (playtests and real):
            return []
        # A variant of an experiment is not the scenario that the table played.
        playtest = max(reversed(playtests), key=lambda run: "experiment" not in run.details)
        sources = {run.id: run.source for run in real[-_MOST_REAL:]}
        with self._including([playtest, *real[-_MOST_REAL:]]) as source:
            answer = source.ask("outcomes", runs=[playtest.id, *sources])
        simulated = [row for row in answer.rows if row["run"] == playtest.id]
        rows = [
            row
            | {"session": session, "source": sources[row["run"]], "behind": {"session": session}}
            for row in answer.rows
            if row["run"] in sources and (session := session_id(row["run"], 0))
        ]
        if not (rows and simulated):
            return []
        tables = Answer(rows, answer.sql)
        return [outcomes.beside_simulation(tables, simulated, playtest.id, self.source.teams)]

    def _comparison(self) -> list[Chart]:
        own = self.source
        group = group_of(self.store, own.run)
        team = own.team or own.teams_of.get(own.character or "") or group.team
        with self._including(group.runs) as source:
            return experiment.charts(source, group, team)

    @contextmanager
    def _including(self, runs: Sequence[Run]) -> Iterator[Source]:
        with Database(self.store, [run.id for run in runs], skip_damaged=True) as database:
            self._damage += database.damage
            yield evolve(self.source, database=database, version=version_of(database, runs))


def _source(database: Database, run: Run | None, run_id: str) -> Source:
    version = version_of(database, [run] if run else [])
    source = Source(database, run.id if run else run_id, version, 0, None, {})
    source = evolve(source, sessions=outcomes.tally(outcomes.outcomes(source).rows).total())
    try:
        rules = remember((version, "rules"), lambda: run and rules_of(database.store, run))
    except LogError:
        # The log is damaged, or holds only what one character knew.
        rules = None
    if rules:
        teams = list(rules.scenario.team)
        cast = sorted(rules.sheets.items(), key=lambda each: teams.index(each[1].team))
        return evolve(source, rules=rules, teams_of={name: sheet.team for name, sheet in cast})
    return evolve(source, teams_of={row["name"]: row["team"] for row in source.ask("cast").rows})


def _filtered(source: Source, team: str | None, character: str | None) -> Source:
    if team and team not in source.teams:
        raise TurnwrightError(f"There is no team '{team}'. {suggestion(team, source.teams)}")
    if character and character not in source.teams_of:
        hint = suggestion(character, source.teams_of)
        raise TurnwrightError(f"There is no character '{character}'. {hint}")
    # A character says more than a team, and wins where the two disagree.
    team = source.teams_of[character] if character and team else team
    return evolve(source, team=team or None, character=character or None)
