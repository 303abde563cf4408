"""How the built-in policies play Aubaine."""

from engine.games.aubaine.advice import camp, free_rests, reserves
from engine.kernel.mechanic import Mechanic

MECHANIC = Mechanic(
    rules=(),
    advice=(
        camp.TendingWounds,
        camp.Camping,
        free_rests.RestingWhenHurt,
        reserves.SavingEnergy,
        reserves.UsingKarma,
    ),
)
