"""Plays many sessions of a scenario, and stores every event."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from attrs import frozen

from actors.policies.bots import Bot, logged_name
from actors.workers import Batch, Workers
from actors.workers.code_version import code_version
from actors.workers.policy_check import check_policies
from analytics.statistics.stopping import checkpoints, rate_is_settled
from engine.kernel.rulebook import Rulebook
from engine.scenario.keys import split_seat
from engine.scenario.load import load, load_data, load_logged
from events.errors import TurnwrightError, suggestion
from events.store import Run, Segment, Store, Summary

USUAL_SESSIONS = 1_000
MOST_SESSIONS = 10_000_000
# Where playing to a precision gives up, unless a count is given too.
MOST_UNTIL = 1_000_000
# A run that is given no seed draws one from below this.
DRAWN_SEEDS = 1_000_000

# Called with the sessions played and those planned.
Progress = Callable[[int, int], None]


@frozen
class PlaySettings:
    """How a playtest or an experiment is played. Only `bots` may run code.

    With `until`, the half-width wanted of each interval, `sessions` is the most to play. The
    same goes for an experiment that may `stop_early`. One that may `reuse` copies stored sessions.
    """

    store: Store
    workers: Workers
    sessions: int | None = None
    seed: int | None = None
    until: float | None = None
    bots: Sequence[Bot] = ()
    progress: Progress | None = None
    # Is told the run's id, before anything is played.
    on_start: Callable[[str], None] = lambda run: None
    reuse: bool = False
    # None leaves it to the experiment.
    stop_early: bool | None = None
    # Whether an experiment's answer holds each run's own results, which are most of its cost.
    with_results: bool = True

    def start(self, rules: Rulebook, overrides: Sequence[str], /, **details: Any) -> "Playtest":
        """`overrides` are the `--set` words that `rules` already has, kept for headings to name."""
        sessions, until = self.sessions, self.until
        if sessions is None:
            sessions = USUAL_SESSIONS if until is None else MOST_UNTIL
        if not 1 <= sessions <= MOST_SESSIONS:
            raise TurnwrightError(f"A run has 1 to {MOST_SESSIONS:,} sessions, not {sessions:,}.")
        require_share(until)
        # A mistyped policy should stop the run before there is one.
        check_policies(rules, self.bots)
        seated = {rules.policy_of(name) for name in rules.sheets}
        bots = [bot for bot in self.bots if bot.name in seated]
        kept: dict[str, Any] = {"scenario": rules.resolved, "until": until}
        kept |= {"overrides": list(overrides), **_versions(rules)}
        if rules.notes:
            kept["notes"] = list(rules.notes)
        if bots:
            kept["bots"] = {bot.name: bot.code.fingerprint for bot in bots}
        run = self.store.create_run(
            "playtest",
            rules.name,
            seed=str(new_seed() if self.seed is None else self.seed),
            planned=sessions,
            details=kept | details,
        )
        return Playtest(self.store, run, rules, bots)

    def play(self, test: "Playtest") -> Run:
        self.on_start(test.run.id)
        return test.play(self.workers, self.progress)


def playtest(settings: PlaySettings, rules: Rulebook, overrides: Sequence[str] = ()) -> Run:
    return settings.play(settings.start(rules, overrides))


def prepare(
    scenario: str,
    overrides: Sequence[str] = (),
    policies: Sequence[str] = (),
    on_load: Callable[[Rulebook], None] | None = None,
) -> Rulebook:
    """A scenario as the command line names it, with `--set` and `--policy` applied.

    `on_load` is shown it before the policies, which lose track of what came from rule files.
    """
    rules = load(scenario, overrides)
    if on_load:
        on_load(rules)
    return with_policies(rules, policies)


def with_policies(rules: Rulebook, policies: Sequence[str]) -> Rulebook:
    """Each of `policies` is TEAM=NAME or CHARACTER=NAME. A team's replaces its members' own."""
    if not policies:
        return rules
    data = load_data(rules.resolved, rules.name).resolved
    for assignment in policies:
        seat, policy = split_seat(assignment)
        if not seat or not policy:
            raise TurnwrightError(
                f"--policy {assignment}: write it as TEAM=NAME, such as red=random, or "
                """'"a=b"=random' for a name with an equals sign"""
            )
        table = "team" if seat in data["team"] else "character"
        if seat not in data[table]:
            hint = suggestion(seat, [*data["team"], *data["character"]])
            raise TurnwrightError(
                f"--policy {assignment}: there is no team or character '{seat}'. {hint}"
            )
        for sheet in data["character"].values():
            if table == "team" and sheet["team"] == seat:
                had_one = sheet.pop("policy", None)
                if sheet.get("tactics") or (had_one and "like" in sheet):
                    # Left unnamed, their list or their creature would bring a policy of its own.
                    sheet["policy"] = logged_name(policy)
        data[table][seat]["policy"] = logged_name(policy)
    seated = load_data(data, f"{rules.name}.toml")
    seated.notes = rules.notes
    return seated


def require_share(until: float | None) -> None:
    if until is not None and not 0 < until < 1:
        raise TurnwrightError(f"--until is a share between 0 and 1, such as 0.01, not {until}.")


def new_seed() -> int:
    return secrets.randbelow(DRAWN_SEEDS)


class Playtest:
    """A run being played. Session `i` depends only on the scenario, the seed and `i`."""

    def __init__(self, store: Store, run: Run, rules: Rulebook, bots: Sequence[Bot] = ()) -> None:
        self.store = store
        self.run = run
        self.rules = rules
        self.bots = tuple(bots)
        self.seed = int(run.seed or 0)
        # The runs whose sessions it copies, where they have one that it lacks.
        self.twins: Sequence[str] = ()
        self.wins: Counter[str | None] = Counter()
        # One byte for each session up to the last that is stored: whether it is.
        self._held = bytearray()
        self._count(store.summaries(run.id))

    @classmethod
    def resume(
        cls, store: Store, run_id: str, bots: Sequence[Bot] = (), *, even_if_finished: bool = False
    ) -> Self:
        """A run holds no code, so its `bots` must be given again.

        A finished run is taken as it is, unless more is to be played beside it `even_if_finished`.
        """
        run = store.run(run_id)
        if run.source != "playtest":
            raise TurnwrightError(f"The run {run.id} is not a playtest, so it cannot be resumed.")
        if "unknown" in run.details and not run.finished:
            raise TurnwrightError(
                f"The run {run.id} was rebuilt from its sessions, and too little is known of it "
                "to play the rest."
            )
        rules = load_logged(run.details["scenario"])
        if even_if_finished or not run.finished:
            _check_same_code(run, rules, bots)
        return cls(store, run, rules, bots)

    @property
    def stored(self) -> int:
        return self.wins.total()

    def play(self, workers: Workers, progress: Progress | None = None) -> Run:
        """Play what is still missing, and mark the run as finished."""
        if self.run.finished:
            return self.run
        until = self.run.details["until"]
        for count in [self.run.planned] if until is None else self._checkpoints(until):
            self.play_to(count, workers, progress)
            if until is not None and self._settled(count, until):
                break
        return self.store.finish_run(self.run.id)

    def play_to(self, count: int, workers: Workers, progress: Progress | None = None) -> None:
        """Make sure that the first `count` sessions are stored."""
        self.reuse(count)
        batches = self.missing(count)
        if progress:
            progress(min(self.stored, count), count)
        for segment in workers.play(batches):
            self.publish(segment)
            if progress:
                progress(self.stored, count)

    def reuse(self, count: int) -> None:
        """Copy what its twins hold of the first `count` sessions, and no more."""
        for twin in self.twins:
            wanted = [batch.indices for batch in self.missing(count)]
            for segment in self.store.copies(twin, wanted, into=self.run.id):
                self.publish(segment)
                reused = self.run.details.get("reused", 0) + len(segment.summaries)
                self.run = self.store.annotate(self.run.id, {"reused": reused})

    def missing(self, count: int) -> list[Batch]:
        """Those of the first `count` sessions that are not stored."""
        if self.store.run(self.run.id).stored != self.stored:
            # Another process is playing the same run. The store takes no session twice.
            self._count(self.store.summaries(self.run.id))
        gaps = re.finditer(b"\0+", self._held[:count].ljust(count, b"\0"))
        scenario = self.rules.resolved
        return [Batch(self.run.id, scenario, self.seed, range(*g.span()), self.bots) for g in gaps]

    def publish(self, segment: Segment) -> None:
        self.store.publish(segment)
        self._count(segment.summaries)

    def _count(self, summaries: Iterable[Summary]) -> None:
        for summary in summaries:
            self._held.extend(bytes(max(0, summary.index + 1 - len(self._held))))
            if not self._held[summary.index]:
                self._held[summary.index] = True
                self.wins[summary.outcome.winner] += 1

    def _checkpoints(self, until: float) -> Iterator[int]:
        """Skips those at which no results to come could be precise enough: workers stay busy."""
        for count in checkpoints(self.run.planned):
            if count == self.run.planned or self._settled(count, until):
                yield count

    def _settled(self, count: int, until: float) -> bool:
        """Whether the first `count` sessions are precise enough, or may be once all are played."""
        if len(self._held) > count:
            return False  # Whoever played a later session found that they were not.
        to_come = count - self.stored
        return all(
            rate_is_settled(self.wins[team], count, until)
            or rate_is_settled(self.wins[team] + to_come, count, until)
            for team in self.rules.scenario.team
        )


def _check_same_code(run: Run, rules: Rulebook, bots: Sequence[Bot]) -> None:
    if not is_from_this_version(run):
        raise TurnwrightError(
            f"The run {run.id} began under another version of Turnwright or of its rules, so "
            f"the rest might not be played alike. Start anew, with --seed {run.seed}."
        )
    check_policies(rules, bots)
    for bot in bots:
        if run.details.get("bots", {}).get(bot.name) != bot.code.fingerprint:
            raise TurnwrightError(
                f"{bot.code.path} is not the code that the run {run.id} began with."
            )


def is_from_this_version(run: Run) -> bool:
    """Whether the code and the ruleset that began a run are those that would play the rest."""
    if run.details.get("code_version") != code_version():
        return False
    return _versions(load_logged(run.details["scenario"])).items() <= run.details.items()


def _versions(rules: Rulebook) -> dict[str, object]:
    return {"rules_version": rules.ruleset.version, "code_version": code_version()}
