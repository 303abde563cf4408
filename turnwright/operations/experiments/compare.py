"""Plays variants of a scenario on the same dice, and says what changed."""

from collections.abc import Sequence
from typing import Any

from engine.kernel.rulebook import Rulebook
from events.errors import TurnwrightError
from turnwright.operations.experiments.experiment import Experiment, Variant
from turnwright.operations.experiments.variants import chosen_team
from turnwright.operations.playtest import PlaySettings


def compare(
    settings: PlaySettings,
    baseline: Rulebook,
    variants: Sequence[tuple[str, Rulebook]],
    *,
    team: str | None = None,
    label: str = "baseline",
    overrides: Sequence[str] = (),
) -> dict[str, Any]:
    """The verdicts speak of `team`."""
    if not variants:
        raise TurnwrightError(
            "There is nothing to compare with. Name a second scenario, or add --vs PATH=VALUE."
        )
    runs: list[Variant] = [(name, rules, {}) for name, rules in ((label, baseline), *variants)]
    plan = {"team": chosen_team(baseline, team)}
    return Experiment.start(settings, "compare", runs, plan, overrides).finish()
