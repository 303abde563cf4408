"""How the built-in policies play Ruins."""

from engine.games.ruins.advice import cast, fighting, recover
from engine.kernel.mechanic import Mechanic

RECOVERY_AND_MAGIC = Mechanic(
    rules=(), advice=(cast.HarmfulSpells, cast.HelpfulSpells, recover.Recovering)
)
FIGHTING = Mechanic(
    rules=(),
    advice=(
        fighting.AttackByDoubles,
        fighting.HealingInRuins,
        fighting.Footwork,
        fighting.StandingUp,
    ),
)
