"""Healing with an ability."""

from engine.kernel.mechanic import Rule
from engine.mechanics.healing import healing

MECHANIC = healing(
    Rule(
        "rings.heal",
        "book, house",
        "Each use of a healing ability is an action, and can go to anyone whom the ability "
        "allows, opponents included. It gives back `heal` HP. This is also what we take the "
        "page's RECOVER to mean.",
    )
)
