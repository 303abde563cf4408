"""How the built-in policies play RINGS."""

from engine.games.rings.advice import attack, examine, support, surrender, tasks, threaten
from engine.kernel.mechanic import Mechanic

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
