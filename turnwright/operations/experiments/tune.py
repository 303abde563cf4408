"""Finds the value that gives a team a target win rate, and confirms it on fresh dice."""

from decimal import Decimal
from math import ceil
from typing import Any

from attrs import evolve

from analytics.comparisons.group import FRESH_DICE, label_of
from analytics.comparisons.tuning import nearest
from analytics.statistics.crossing import first_looks, search, stages
from engine.kernel.rulebook import Rulebook
from engine.scenario.entries import laid_over
from engine.scenario.faults import ScenarioError
from engine.scenario.keys import join_key, split_key
from engine.scenario.overrides import number_at, resolve_path, split_override
from engine.scenario.shape import to_data
from events.errors import TurnwrightError
from turnwright.operations.experiments.experiment import Experiment, Variant, reopened
from turnwright.operations.experiments.variants import (
    Subject,
    ValueRange,
    chosen_team,
    read_span,
    setting,
)
from turnwright.operations.playtest import PlaySettings, require_share


def tune(
    settings: PlaySettings, subject: Subject, vary: str, target: float, team: str | None = None
) -> dict[str, Any]:
    """`vary` is PATH=LOW..HIGH[:STEP], or a PATH alone for the numbers around its value.

    Each value tried plays `sessions`. So does the confirmation, unless it plays `until` precise.
    With `stop_early`, or with no `sessions` given, values far from the target play fewer.
    """
    if not 0 <= target <= 1:
        raise TurnwrightError(f"--target is a share from 0 to 1, such as 0.6, not {target}.")
    require_share(settings.until)
    rules = subject.rules()
    team = chosen_team(rules, team)
    path, span = read_range(subject, rules, vary)
    # A step that the scenario cannot take should stop the search before it starts.
    _variant(subject, path, span[1])
    looks = [_variant(subject, path, span[place]) for place in first_looks(span.count)]
    plan = {"path": path, "team": team, "target": target, "until": settings.until}
    plan["span"] = [str(span.first), str(span.step), span.count]
    stop_early = settings.sessions is None if settings.stop_early is None else settings.stop_early
    searching = evolve(settings, until=None, stop_early=stop_early)
    runs = [("baseline", rules, {}), *looks]
    return finish_tune(Experiment.start(searching, "tune", runs, plan, subject.overrides))


def finish_tune(experiment: Experiment) -> dict[str, Any]:
    """The search always begins anew, and plays only what the store does not yet hold."""
    settings, store, first = experiment.settings, experiment.store, experiment.tests[0]
    plan = experiment.plan
    path, (low, step, count) = plan["path"], plan["span"]
    span = ValueRange(Decimal(low), Decimal(step), count)
    # Any value's scenario gives another's, key for key as `--set` would. A creature's value is the
    # exception: it may have met a character's own, which would then be taken for inherited.
    start = first if path.startswith("creature.") else experiment.tests[-1]
    subject = Subject.of_run(store, start.run)

    def wins_at(place: int, sessions: int) -> int:
        tried = (test for test in experiment.tests if test.run.details.get("value") == span[place])
        test = next(tried, None) or experiment.add(_variant(subject, path, span[place]))
        experiment.play_to(sessions, [test])
        played = (each for each in store.summaries(test.run.id) if each.index < sessions)
        return sum(each.outcome.winner == plan["team"] for each in played)

    passes = stages(first.run.planned, stop_early=plan["stop_early"])
    experiment.play_to(passes[0], experiment.tests)
    found = search(span.count, plan["target"], passes, wins_at)
    rates = {span[place]: rate for place, rate in found.items()}
    experiment.finish_runs()
    if begun := experiment.group().confirmation:
        confirmation = reopened(settings, begun)
    else:
        label, best, details = _variant(subject, path, nearest(rates, plan["target"]))
        confirmation = experiment.begin(
            (label + FRESH_DICE, best, details),
            first.run.planned if plan["until"] is None else None,
            # Session seeds are hashes, so the next run seed shares nothing with this one.
            first.seed + 1,
            plan["until"],
        )
    experiment.find_twins(confirmation)
    confirmation.play(settings.workers, settings.progress)
    # Only at the end is it known which runs a tune has, and so which of them one could miss.
    group = experiment.group()
    labels = list(dict.fromkeys([*plan["labels"], *map(label_of, group.runs)]))
    for run in group.runs:
        store.finish_run(run.id, {"plan": plan | {"labels": labels}})
    return experiment.answer()


def _variant(subject: Subject, path: str, value: float) -> Variant:
    change = setting(path, value)
    return change, subject.rules([change]), {"path": path, "value": value}


def read_range(subject: Subject, rules: Rulebook, vary: str) -> tuple[str, ValueRange]:
    parts, written = split_key(vary)
    path, span = "", None
    if parts and all(parts):
        path = join_key(resolve_path(rules.resolved, split_override(f"{join_key(parts)}=0")[0]))
        span = _around(subject, rules, path) if written is None else read_span(written)
    if span is None or span.count < 2:
        raise TurnwrightError(
            f"{f'--vary {vary[:80]}'.strip()}: give a number's path and a range, such as "
            "character.Asha.hp=10..40"
        )
    return path, span


def _around(subject: Subject, rules: Rulebook, path: str) -> ValueRange | None:
    """From the least that the scenario takes to about twice the number that it has."""
    spelt_out = laid_over(to_data(rules.scenario, every_key=True), rules.resolved)
    value = number_at(spelt_out, path)
    if value is None and path in (
        join_key(["character", n, "count"]) for n in rules.scenario.character
    ):
        value = 1  # One who has no copies has no count either.
    if value is None:
        # If the path itself is wrong, the loader says it best.
        subject.rules([setting(path, 1)])
        return None
    if isinstance(value, float):
        step = Decimal("0.05") if 0 <= value <= 1 else Decimal("0.25")
        steps = 20 if 0 <= value <= 1 else ceil(abs(value) * 8)
    else:
        step, steps = Decimal(1), max(2 * abs(value), abs(value) + 4)
    if value < 0:
        return ValueRange(-steps * step, step, steps + 1)
    # Not every number may be 0, and a die has two sides or more.
    lowest = ValueRange(Decimal(0), step, 2)
    least = next((place for place in (0, 1) if _takes(subject, path, lowest[place])), 2)
    return ValueRange(least * step, step, steps - least + 1)


def _takes(subject: Subject, path: str, value: float) -> bool:
    try:
        subject.rules([setting(path, value)])
    except ScenarioError:
        return False
    return True
