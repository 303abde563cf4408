"""Healing with an ability, so that a campaign's skills work in this game too."""

from engine.kernel.mechanic import Rule
from engine.mechanics.healing import healing

MECHANIC = healing(
    Rule(
        "ruins.heal", "house", "An action uses a healing ability, which gives back `heal` fatigue."
    )
)
