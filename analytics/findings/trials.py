"""Stored runs that played a scenario without one action or rule, on the same dice as with it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import frozen

from analytics.comparisons.pairs import differences
from analytics.comparisons.verdict import largest_change, verdict
from analytics.database import Database
from analytics.findings.inquiry import Inquiry, quoted
from engine.kernel.rulebook import Rulebook
from engine.scenario.keys import join_seat
from engine.scenario.model import Sheet, Team
from engine.words import listed
from events.store import Run

# Changes in a rate, and in a mean as a share of what it was.
SMALL_RATE, SMALL_MEAN = 0.05, 0.1
LARGE_RATE, LARGE_MEAN = 0.1, 0.25
# The tables of a scenario whose entries have `enabled`.
_SWITCHED = ("rule", "trait", "status", "ability")


@frozen
class Trial:
    """What was shown. A None says that there were too few sessions to tell."""

    pairs: int
    words: str
    command: str
    # Whether the game is different at all without the action, and whether it is very different.
    matters: bool | None
    transforms: bool | None
    # The changes in one team's wins and in length, and whether every event was the same.
    team: str
    wins: dict[str, Any]
    rounds: dict[str, Any]
    is_identical: bool


def told(actions: Sequence[str], tried: dict[str, Trial], *, settled: bool) -> str:
    """What the actions' trials showed. Those that showed the same share a sentence."""
    alike: dict[tuple[int, str], list[str]] = {}
    for action in actions:
        if trial := tried.get(action):
            alike.setdefault((trial.pairs, trial.words), []).append(f"'{action}'")
    sentences = [
        f"In {pairs:,} paired sessions without {listed(names, 'or')}, {words}"
        for (pairs, words), names in alike.items()
    ]
    if not alike:
        return "Only a paired run with the action disabled can settle this."
    return " ".join(sentences if settled else [*sentences, "It takes more sessions to settle."])


def without(rules: Rulebook, action: str) -> str:
    """The PATH=VALUE that disables one more action."""
    names = ", ".join(f"'{name}'" for name in (*rules.options["core.disabled"], action))
    return f"options.core.disabled=[{names}]"


def settling_command(inquiry: Inquiry, actions: Sequence[str]) -> str:
    variants = (f"--vs {quoted(without(inquiry.rules, action))}" for action in actions)
    return " ".join(["turnwright compare", inquiry.run.id, *variants, *bots_again(inquiry)])


def bots_again(inquiry: Inquiry) -> list[str]:
    """A run holds no code, so playing its scenario again means naming its bots again."""
    scenario, bots = inquiry.rules.scenario, inquiry.run.details.get("bots", {})
    seats: list[tuple[str, Team | Sheet]] = [*scenario.team.items(), *scenario.character.items()]
    return [
        f"--policy {quoted(join_seat(name, seat.policy or ''))}"
        for name, seat in seats
        if seat.policy in bots
    ]


def trials(
    inquiry: Inquiry, names: Sequence[str], *, allow_for_untried: bool = True
) -> dict[str, Trial]:
    """For each action or rule's id that has one, the trial with the most pairs."""
    if not names:
        return {}
    rest, disabled = _split(inquiry.run)
    alike = [
        run
        for run in inquiry.database.store.runs()
        if run.source == "playtest" and run.finished and _split(run)[0] == rest
    ]
    best = {}
    for name in names:
        pairs = [
            (baseline, variant)
            for variant in alike
            if _split(variant)[1] == disabled | {name}
            for baseline in alike
            if _split(baseline)[1] == disabled and _same_dice(baseline, variant)
        ]
        if pairs:
            best[name] = max(reversed(pairs), key=lambda pair: min(run.stored for run in pair))
    found, variants = {}, len(names if allow_for_untried else best)
    for name, pair in best.items():
        question = ["trial", [(run.id, run.created, run.stored) for run in pair], variants]
        judge = partial(_judge, inquiry, *pair, variants)
        found[name] = inquiry.cache.recall(question, Trial, judge)
    return found


def _same_dice(baseline: Run, variant: Run) -> bool:
    """Another version's policies may choose otherwise, which would pass for the action's effect."""
    versions = {run.details.get("code_version") for run in (baseline, variant)}
    return baseline.seed == variant.seed and len(versions) == 1


def _split(run: Run) -> tuple[dict[str, Any], set[str]]:
    """All that decides a run's sessions, apart from its seed and what is switched off; and that."""
    scenario = dict(run.details["scenario"])
    core = dict(scenario["options"]["core"])
    disabled = set(core.pop("disabled", ()))
    for table in _SWITCHED:
        entries = {name: dict(entry) for name, entry in scenario.get(table, {}).items()}
        disabled |= {f"{table}.{n}" for n, each in entries.items() if not each.pop("enabled", True)}
        scenario[table] = entries
    code = [run.details.get(key) for key in ("rules_version", "bots")]
    return scenario | {"options": scenario["options"] | {"core": core}, "code": code}, disabled


def _judge(inquiry: Inquiry, baseline: Run, variant: Run, variants: int) -> Trial:
    teams = [*inquiry.rules.players, *inquiry.rules.scenario.team]
    with Database(inquiry.database.store, [baseline.id, variant.id]) as database:
        changes = differences(
            database, baseline.id, variant.id, list(dict.fromkeys(teams)), variants
        )
        measures = changes["measures"]
        is_identical = not any(each["differs"] for each in measures.values())
        if is_identical:
            runs = {"baseline": baseline.id, "variant": variant.id}
            parts = database.ask_in_parts("comparisons/differing", None, **runs)
            is_identical = not any(row["sessions"] for row in parts)
    # Each change, with the sizes at which it counts as small and as large.
    scaled = [
        (change, SMALL_RATE, LARGE_RATE)
        for change in (*changes["difference"].values(), measures["draws"])
    ]
    for change in (measures["rounds"], measures["knock_outs"]):
        size = max(change["baseline"], 1)
        scaled.append((change, SMALL_MEAN * size, LARGE_MEAN * size))

    matters = transforms = None
    if any(not change["within_chance"] for change, _, _ in scaled):
        matters = True
    elif all(largest_change(change) <= small for change, small, _ in scaled):
        matters = False
    if any(max(change["low"], -change["high"]) >= large for change, _, large in scaled):
        transforms = True
    elif all(largest_change(change) < large for change, _, large in scaled):
        transforms = False
    shown = "comparison" if "experiment" in variant.details else "results"
    words = verdict(changes, teams[0])
    return Trial(
        pairs=changes["pairs"],
        words=words[0].lower() + words[1:],
        command=f"turnwright {shown} {variant.id}",
        matters=matters,
        transforms=transforms,
        team=teams[0],
        wins=changes["difference"][teams[0]],
        rounds=measures["rounds"],
        is_identical=is_identical,
    )
