"""What the terminal and the viewer need to show any game's state."""

from typing import Any

from engine.kernel.rulebook import Rulebook


def legend_of(rules: Rulebook) -> dict[str, Any]:
    """The labels of the `numbers` that go beside HP, and of the `statuses`."""
    declared = rules.declared
    apart = {"hp", *(each.most for each in declared.shown.values())}
    numbers = [each for each in declared.shown.values() if each.is_number]
    return {
        "numbers": {each.name: each.label for each in numbers if each.name not in apart},
        "statuses": {name: each.label for name, each in declared.statuses.items()},
        "peaceful": sorted(declared.peaceful),
    }
