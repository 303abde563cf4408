"""How the built-in policies play Aubaine."""

from engine.games.aubaine.advice import camp, reserves
from engine.kernel.mechanic import Mechanic

MECHANIC = Mechanic(
    rules=(), advice=(camp.TendingWounds, camp.Camping, reserves.SavingEnergy, reserves.UsingKarma)
)
