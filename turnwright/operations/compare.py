"""Plays variants of a scenario on the same dice, and says what changed."""

from collections.abc import Sequence
from typing import Any

from actors.policies.bots import Bot
from actors.workers import Workers
from engine.kernel.rulebook import Rulebook
from events.errors import TurnwrightError
from events.store import Store
from turnwright.operations.conclusion import comparison
from turnwright.operations.experiment import Experiment, Tell
from turnwright.operations.playtest import Progress
from turnwright.operations.variants import chosen_team


def compare(
    store: Store,
    baseline_rules: Rulebook,
    variants: Sequence[tuple[str, Rulebook]],
    *,
    sessions: int | None = None,
    seed: int | None = None,
    until: float | None = None,
    workers: Workers,
    progress: Progress | None = None,
    bots: Sequence[Bot] = (),
    tell: Tell = lambda run: None,
    team: str | None = None,
    label: str = "baseline",
    overrides: Sequence[str] = (),
) -> dict[str, Any]:
    """`until` is the half-width wanted of each change in wins. The verdicts speak of `team`."""
    if not variants:
        raise TurnwrightError(
            "There is nothing to compare with. Name a second scenario, or add --vs PATH=VALUE."
        )
    experiment = Experiment.start(
        store,
        "compare",
        [(name, rules, {}) for name, rules in ((label, baseline_rules), *variants)],
        {"team": chosen_team(baseline_rules, team)},
        sessions=sessions,
        seed=seed,
        until=until,
        bots=bots,
        overrides=overrides,
    )
    tell(experiment.id)
    experiment.play(workers, progress)
    return comparison(store, experiment.id)
