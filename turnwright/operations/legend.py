"""What the terminal and the viewer need to show any game's state."""

from typing import Any

from engine.kernel.rulebook import Rulebook


def legend_of(rules: Rulebook) -> dict[str, Any]:
    """Labels of `hp`, the `numbers` that go beside it, those `of_table`, and the `statuses`."""
    declared = rules.declared
    apart = {"hp", *(each.most for each in declared.shown.values())}
    numbers = [each for each in declared.shown.values() if each.is_number]
    of_table = [each for each in declared.table_attributes.values() if not each.internal]
    return {
        "hp": game.hp_label if (game := rules.scenario.game) else "HP",
        "numbers": {each.name: each.label for each in numbers if each.name not in apart},
        "of_table": {each.name: each.label for each in of_table if each.is_number},
        "statuses": {name: each.label for name, each in declared.statuses.items()},
        "peaceful": sorted(declared.peaceful),
    }
