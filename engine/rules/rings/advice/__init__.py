"""How the built-in policies play RINGS."""

from engine.mechanic import Mechanic
from engine.rules.rings.advice import attack, examine, support, surrender, tasks, threaten

MECHANIC = Mechanic(
    rules=(),
    advice=(
        attack.AttackByHits,
        attack.SecondTry,
        examine.Examining,
        surrender.CallingForSurrender,
        surrender.NeverGivingUp,
        support.Resuscitating,
        threaten.Threatening,
        tasks.WorkingAtTasks,
        support.HealingInRings,
    ),
)
