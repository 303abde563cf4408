"""How the built-in policies play Aubaine."""

from engine.mechanic import Mechanic
from engine.rules.aubaine.advice import camp, reserves

MECHANIC = Mechanic(
    rules=(), advice=(camp.TendingWounds, camp.Camping, reserves.SavingEnergy, reserves.UsingKarma)
)
