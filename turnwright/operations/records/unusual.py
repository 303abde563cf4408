"""Sets a fight from a real log beside a playtest of it: how unusual was it?"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Self

from attrs import frozen

from analytics.charts.labels import team_in_words
from analytics.comparisons import real_fight
from analytics.database import Database
from engine.kernel.rulebook import Rulebook
from engine.records.campaign import Moment, names_in
from engine.records.casting import cast
from engine.words import listed, tallied
from events.errors import TurnwrightError
from events.store import Run, Store
from turnwright.operations.experiments.variants import Subject
from turnwright.operations.playtest import PlaySettings
from turnwright.operations.playtest import playtest as play_sessions
from turnwright.operations.records.stored import open_campaign
from turnwright.operations.results import rules_of

COLUMNS = "Figure", "Real", "Simulated", "9 in 10 within", "Had less", "Had more", ""


@frozen
class RealFight:
    """It is found before anything is played, so that a mistake costs no playtest."""

    run: Run
    number: int
    moments: list[Moment]
    rules: Rulebook
    # The team of each name that the scenario knows, and the names that it does not.
    teams: dict[str, str]
    strangers: list[str]
    secrets_left_out: int

    @classmethod
    def find(
        cls, store: Store, name: str, rules: Rulebook, number: int | None, *, secrets: bool = False
    ) -> Self:
        """With no `number`, it is the fight whose names best fit the scenario's."""
        if rules.stages:
            raise TurnwrightError(f"{rules.name} has stages. Give a scenario of the one fight.")
        run, evenings = open_campaign(store, name, secrets=True)
        fights: dict[int, list[Moment]] = defaultdict(list)
        for moment in (moment for evening in evenings for moment in evening.moments):
            if moment.seen.fight:
                fights[moment.seen.fight].append(moment)
        if not fights:
            raise TurnwrightError(f"No fight was found in the run {run.id}.")
        if number is not None and number not in fights:
            span = f"{min(fights)} to {max(fights)}"
            raise TurnwrightError(f"The run {run.id} has no fight {number}: they run from {span}.")
        shown = {n: [m for m in fights[n] if secrets or not m.seen.secret] for n in fights}
        names = {n: [*dict.fromkeys(x for m in shown[n] for x in names_in(m.seen))] for n in shown}
        number = number or _best_fit(names, rules)
        teams = {n: rules.sheets[known].team for n, known in cast(names[number], rules).items()}
        if len(set(teams.values())) < 2:
            raise TurnwrightError(
                f"Fight {number} has {listed(names[number][:12])}, who are not on two teams of "
                f"{rules.name}. Name its characters as the log does, or merge the log's names."
            )
        strangers = [each for each in names[number] if each not in teams]
        left_out = len(fights[number]) - len(shown[number])
        return cls(run, number, shown[number], rules, teams, strangers, left_out)

    def beside(self, store: Store, playtest: Run) -> dict[str, Any]:
        real = real_fight.real_tally([moment.seen for moment in self.moments], self.teams)
        own_teams = {name: sheet.team for name, sheet in self.rules.sheets.items()}
        with Database(store, [playtest.id]) as database:
            simulated = real_fight.simulated_tallies(database, playtest.id, own_teams)
        teams = [team for team in self.rules.scenario.team if team in self.teams.values()]
        figures = real_fight.figures(real, simulated, teams)
        figures = [each | {"label": _label(each)} for each in figures]
        return {
            "run": self.run.id,
            "fight": self.number,
            "session": self.moments[0].session,
            "seq": self.moments[0].seq,
            "playtest": playtest.id,
            "scenario": playtest.scenario,
            "sessions": len(simulated),
            "verdict": _verdict(figures, len(simulated)),
            "figures": figures,
            "notes": self._notes({each["measure"] for each in figures}),
        }

    def _notes(self, measured: set[str]) -> list[str]:
        notes = [
            "A difference may be luck, other choices, or a scenario that is not quite that fight."
        ]
        if lacking := [v.lower() for k, v in real_fight.MEASURES.items() if k not in measured]:
            notes.append(f"Not compared, since the log does not show them: {listed(lacking)}.")
        if self.strangers:
            notes.append(f"Not in the scenario, and so left out: {listed(self.strangers)}.")
        if self.secrets_left_out:
            left_out = tallied(self.secrets_left_out, "secret event")
            notes.append(f"Left out of the real fight, which may make it seem smaller: {left_out}.")
        return notes


def unusual(
    settings: PlaySettings, name: str, subject: Subject, number: int | None, *, secrets: bool
) -> dict[str, Any]:
    """The `subject` is played, unless it names a playtest that has been."""
    store = settings.store
    if run := subject.named_run(store):
        # --rules comes as an override, and may only say again what the run was played by.
        is_changed = (subject.overrides or subject.policies) and (
            subject.or_run(store).rules().resolved != rules_of(store, run).resolved
        )
        if is_changed or settings.sessions is not None or settings.seed is not None:
            raise TurnwrightError(f"The run {run.id} is played already, and cannot be changed.")
        return beside_playtest(store, name, run.id, number, secrets)
    rules = subject.rules()
    real = RealFight.find(store, name, rules, number, secrets=secrets)
    return real.beside(store, play_sessions(settings, rules, subject.overrides))


def beside_playtest(
    store: Store, name: str, playtest_id: str, number: int | None, secrets: bool
) -> dict[str, Any]:
    playtest = store.run(playtest_id)
    if playtest.source != "playtest":
        raise TurnwrightError(f"The run {playtest.id} is not a playtest.")
    real = RealFight.find(store, name, rules_of(store, playtest), number, secrets=secrets)
    return real.beside(store, playtest)


def _best_fit(names: Mapping[int, list[str]], rules: Rulebook) -> int:
    known = {number: len(cast(names[number], rules)) for number in names}
    fits = {number: (known[number], -len(names[number])) for number in names}
    best = [number for number, fit in fits.items() if fit == max(fits.values())]
    if best[1:] and known[best[0]]:
        raise TurnwrightError(f"Fights {listed(best[:12])} fit {rules.name} as well. Name one.")
    return best[0]


def _label(figure: Mapping[str, Any]) -> str:
    team = f", {team_in_words(figure['team'])}" if figure["team"] else ""
    return real_fight.MEASURES[figure["measure"]] + team


def _verdict(figures: list[dict[str, Any]], sessions: int) -> str:
    beside = tallied(sessions, "simulation")
    if not figures:
        return "The log shows nothing of this fight that a simulation could be set beside."
    needed = round(2 * len(figures) / real_fight.SIGNIFICANCE)
    if sessions < needed:
        return (
            f"Too few to tell: {beside}, where {tallied(len(figures), 'figure')} take {needed:,}."
        )
    unusual = [
        f"{each['label'].lower()}, {'higher' if each['below'] > each['above'] else 'lower'} than "
        f"in {max(each['below'], each['above']):.1%} of them"
        for each in figures
        if each["unusual"]
    ]
    if unusual:
        return f"Unusual beside {beside}: {'; '.join(unusual)}."
    return f"Nothing stands out beside {beside}, in the {tallied(len(figures), 'figure')} compared."


def in_words(figure: Mapping[str, Any]) -> tuple[str, ...]:
    """A row of a table whose columns are `COLUMNS`."""
    form = "{:.0%}" if figure["measure"] == "hit rate" else "{:,}"
    real, median, low, high = (form.format(figure[k]) for k in ("real", "median", "low", "high"))
    shares = f"{figure['below']:.0%}", f"{figure['above']:.0%}"
    return figure["label"], real, median, f"{low} to {high}", *shares, "unusual" * figure["unusual"]
