"""What it costs to use something now that may be wanted in a later fight."""

from actors.policies.greedy.kit import Tool
from actors.view import View
from engine.state import Character

_ENERGY = 22
_LIMITED_USE = 50


def price_of(view: View, me: Character, tool: Tool) -> int | None:
    """None when it cannot be used at all."""
    ability = tool.ability
    spent = ability.uses is not None and me.uses.get(tool.name, 0) >= ability.uses
    if spent or ability.energy > me.energy:
        return None
    if "fight" not in view.stages_today() or 3 * me.hp <= me.max_hp:
        return 0
    # Energy is cheap while there is plenty, since a rest would only waste it.
    scarce = 2 if 2 * me.energy <= me.max_energy else 1
    kept = _LIMITED_USE if ability.uses is not None and ability.per != "fight" else 0
    return ability.energy * _ENERGY * scarce + kept
