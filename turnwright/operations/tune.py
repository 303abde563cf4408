"""Finds the value that gives a team a target win rate, and confirms it on fresh dice."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from actors.batches import Workers
from actors.policies.bots import Bot
from analytics.comparisons import nearest
from engine.rulebook import Rulebook
from engine.scenario.faults import ScenarioError
from engine.scenario.overrides import split_override
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.compare import comparison
from turnwright.operations.experiment import Experiment
from turnwright.operations.playtest import Playtest, Progress
from turnwright.operations.variants import Span, Subject, chosen_team, read_span, setting

# Looking across the whole range first is what shows a response that turns back.
FIRST_LOOKS = 5


def tune(
    store: Store,
    subject: Subject,
    vary: str,
    target: float,
    *,
    team: str | None = None,
    sessions: int | None = None,
    seed: int | None = None,
    until: float | None = None,
    workers: Workers,
    progress: Progress | None = None,
    bots: Sequence[Bot] = (),
) -> dict[str, Any]:
    """`vary` is PATH=LOW..HIGH[:STEP], or a PATH alone for the numbers around its value.

    Each value tried plays `sessions`. So does the confirmation, unless it plays `until` precise.
    """
    if not 0 <= target <= 1:
        raise TurnwrightError(f"--target is a share from 0 to 1, such as 0.6, not {target}.")
    if until is not None and not 0 < until < 1:
        raise TurnwrightError(f"--until is a share between 0 and 1, not {until}.")
    rules = subject.rules()
    team = chosen_team(rules, team)
    path, span = _read(subject, rules, vary)

    def variant(value: float) -> tuple[str, Rulebook, dict[str, Any]]:
        change = setting(path, value)
        return change, subject.rules([change]), {"path": path, "value": value}

    # A range that the scenario cannot take should stop the search before it starts.
    for place in (0, 1, span.count - 1):
        variant(span[place])
    baseline = ("baseline", rules, {"path": path, "team": team, "target": target})
    experiment = Experiment.start(
        store,
        "tune",
        [baseline],
        sessions=sessions,
        seed=seed,
        until=None,
        bots=bots,
        overrides=subject.overrides,
    )

    def rate_at(value: float) -> float:
        test = experiment.add(variant(value))
        experiment.play(workers, progress)
        return test.wins[team] / test.stored

    label, best, details = variant(nearest(search(span, target, rate_at), target))
    confirmation = Playtest.start(
        store,
        best,
        sessions=sessions if until is None else None,
        # Session seeds are hashes, so the next run seed shares nothing with this one.
        seed=experiment.baseline.seed + 1,
        until=until,
        bots=bots,
        details=experiment.membership(f"{label}, on fresh dice") | details,
    )
    confirmation.play(workers, progress)
    return comparison(store, experiment.group)


def search(span: Span, target: float, rate_at: Callable[[float], float]) -> dict[float, float]:
    """The rate at each value tried: a few across the span, then halving where it crosses."""
    last = span.count - 1
    places = sorted({last * look // (FIRST_LOOKS - 1) for look in range(FIRST_LOOKS)})
    rates = {place: rate_at(span[place]) for place in places}
    while True:
        crossings = [
            (low, high)
            for low, high in pairwise(sorted(rates))
            if (rates[low] < target) != (rates[high] < target)
        ]
        if not crossings or crossings[0][1] - crossings[0][0] == 1:
            return {span[place]: rate for place, rate in rates.items()}
        middle = sum(crossings[0]) // 2
        rates[middle] = rate_at(span[middle])


def _read(subject: Subject, rules: Rulebook, vary: str) -> tuple[str, Span]:
    path, equals, written = vary.partition("=")
    span = None
    if path.strip(". "):
        path = split_override(f"{path}=0")[0]
        span = read_span(written) if equals else _around(subject, rules, path)
    if span is None or span.count < 2:
        raise TurnwrightError(
            f"--vary {vary[:80]}: give a number's path and a range, such as "
            "character.Asha.hp=10..40"
        )
    return path, span


def _around(subject: Subject, rules: Rulebook, path: str) -> Span | None:
    """From the least that the scenario takes to about twice the whole number that it has."""
    value: Any = rules.resolved
    for part in path.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    if type(value) is not int or value < 0:
        # If the path itself is wrong, the loader says it best.
        subject.rules([setting(path, 1)])
        return None
    try:
        subject.rules([setting(path, 0)])
        least = 0
    except ScenarioError:
        least = 1
    return Span(Decimal(least), Decimal(1), max(2 * value, value + 4) - least + 1)
