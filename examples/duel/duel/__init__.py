"""Duel: two actions a turn, and a d20 against armour that dents."""

from duel import attack, move
from turnwright.rules import CORE, Grid, Ruleset, actions_per_turn

DUEL = Ruleset(
    name="duel",
    credit="Duel, an example that comes with Turnwright.",
    board=Grid,
    sides=20,
    mechanics=(
        *CORE,
        actions_per_turn("duel.two_actions", "house", "A turn has two actions.", 2),
        move.MECHANIC,
        attack.MECHANIC,
    ),
)
