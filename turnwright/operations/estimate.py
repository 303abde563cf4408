"""How a scenario goes, from sessions that are counted and then forgotten."""

import time
from collections import Counter
from tempfile import TemporaryDirectory

from attrs import frozen

from actors.workers import Batch, Workers
from analytics.charts.labels import team_in_words
from analytics.database import Database
from analytics.results.risk import risk_results
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook
from engine.registry import Encounter
from events.store import Segment, Store, StoredSession, session_id

# Every estimate has the same dice, so what moves between two of them is the edit.
SEED = 0
# No stored run can have this id, since theirs are shorter.
_RUN = "estimate"
_STEP_SECONDS = 0.7
_RISKS = {"death": "A death in {}", "loss": "A total loss for {}"}


@frozen
class Chance:
    """`what` is "win", "draw", "death" or "loss". `example` is a session that can be watched."""

    what: str
    team: str | None
    label: str
    times: int
    rate: float
    low: float
    high: float
    example: int | None = None


@frozen
class Figures:
    """`seconds` is how long the sessions took, and `rounds` their mean length.

    `pace` is the seconds that one took in the latest step. The first step has none, since it
    also starts the workers and fills their caches.
    """

    sessions: int
    seconds: float
    rounds: float | None
    chances: list[Chance]
    pace: float | None = None


class Estimate:
    """One thread calls `play_more`. Any may read `figures`, which is replaced whole."""

    def __init__(self, store: Store, rules: Rulebook) -> None:
        self.rules = rules
        self.figures = Figures(0, 0, None, [])
        self._store = store
        self._wins: Counter[str | None] = Counter()
        self._risks: Counter[tuple[str, str]] = Counter()
        self._rounds = 0
        # The first session of each result, and the segment that holds it.
        self._examples: dict[str | None, tuple[int, Segment]] = {}

    def play_more(self, workers: Workers, most: int) -> None:
        """One step. Steps grow, so that the first figures come soon and the rest cost little."""
        done, seconds, began = self.figures.sessions, self.figures.seconds, time.monotonic()
        quick = min(int(_STEP_SECONDS * done / seconds), 4 * done) if done else 0
        indices = range(done, min(done + max(quick, done // 2, workers.count), most))
        pace, counting = self.figures.pace, 0.0
        for segment in workers.play([Batch(_RUN, self.rules.resolved, SEED, indices)]):
            arrived = time.monotonic() - began
            self._count(segment)
            sessions, spent = self._wins.total(), time.monotonic() - began
            if done and sessions == indices.stop:
                pace = (arrived - counting) / len(indices)
            counting += spent - arrived
            rounds = self._rounds / sessions
            self.figures = Figures(sessions, seconds + spent, rounds, self._chances(), pace)

    def segment_with(self, index: int) -> Segment | None:
        examples = list(self._examples.values())
        return next((held for _, held in examples if (_RUN, index) in held.sessions), None)

    def _count(self, segment: Segment) -> None:
        for summary in segment.summaries:
            self._wins[summary.outcome.winner] += 1
            self._rounds += summary.outcome.rounds
            self._examples.setdefault(summary.outcome.winner, (summary.index, segment))
        for team in self.rules.players:
            with Database(self._store, [_RUN], extra=[segment]) as database:
                found = risk_results(database, _RUN, self.rules, team, Encounter.SLOT)
            self._risks.update({(team, risk): found[risk]["times"] for risk in _RISKS})

    def _chances(self) -> list[Chance]:
        def chance(what: str, team: str | None, label: str, times: int) -> Chance:
            rate = rate_of(times, self._wins.total())
            example = self._examples[team][0] if times and what not in _RISKS else None
            return Chance(what, team, label, times, example=example, **rate)

        teams, players = self.rules.scenario.team, self.rules.players
        return [
            *(chance("win", t, f"Wins for {team_in_words(t)}", self._wins[t]) for t in teams),
            *([chance("draw", None, "No winner", self._wins[None])] if self._wins[None] else []),
            *(
                chance(risk, team, label.format(team_in_words(team)), self._risks[team, risk])
                for team in players
                for risk, label in _RISKS.items()
            ),
        ]


def session_in(segment: Segment, index: int, scenario: str) -> StoredSession:
    """Read through a store that is thrown away."""
    with TemporaryDirectory(prefix="turnwright-") as folder:
        store = Store(folder)
        store.extend_run(_RUN, "estimate", scenario, [segment], {})
        return store.load(session_id(_RUN, index))
