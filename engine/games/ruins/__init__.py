"""Ruins: a table in centimetres, tests that look for doubles, and magic that must be gathered."""

from engine.board.plane import Plane
from engine.games.aubaine import AUBAINE
from engine.games.ruins import (
    advice,
    attack,
    cast,
    disengage,
    doubles,
    engagement,
    exhaustion,
    heal,
    magic_points,
    move,
    out,
    prone,
    psionist,
    recover,
    scarcity,
    turn,
)
from engine.kernel.mechanic import Ruleset
from engine.mechanics import CORE

# Recovery and magic, which stand without the rest of the game.
RECOVERY_AND_MAGIC = (
    doubles.MECHANIC,
    recover.MECHANIC,
    magic_points.MECHANIC,
    scarcity.MECHANIC,
    psionist.MECHANIC,
    cast.MECHANIC,
    advice.RECOVERY_AND_MAGIC,
)

RUINS = Ruleset(
    name="ruins",
    credit="Ruins of…, from its page on recovery, in English and French.",
    board=Plane,
    least_score=0,
    mechanics=(
        *CORE,
        *AUBAINE,
        turn.THREE_ACTIONS,
        out.MECHANIC,
        exhaustion.MECHANIC,
        prone.MECHANIC,
        engagement.MECHANIC,
        move.MECHANIC,
        disengage.MECHANIC,
        attack.MECHANIC,
        heal.MECHANIC,
        *RECOVERY_AND_MAGIC,
        # After ruins.recover_twice, which is the more specific of the two.
        turn.TWICE,
        advice.FIGHTING,
    ),
)
