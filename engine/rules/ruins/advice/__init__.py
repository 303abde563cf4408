"""How the built-in policies play Ruins."""

from engine.mechanic import Mechanic
from engine.rules.ruins.advice import cast, fighting, recover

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
