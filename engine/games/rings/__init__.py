"""RINGS: three actions a turn, on squares, with pools of d6 that count hits."""

from engine.board.grid import Grid
from engine.games.aubaine import AUBAINE
from engine.games.rings import (
    advice,
    attack,
    convince,
    examine,
    flee,
    heal,
    luck,
    move,
    resuscitate,
    roll,
    sides,
    skill,
    surrender,
    threaten,
    turn,
)
from engine.kernel.mechanic import Ruleset
from engine.mechanics import CORE

RINGS = Ruleset(
    name="rings",
    credit="RINGS, from its page on actions in combat.",
    board=Grid,
    least_score=0,
    mechanics=(
        *CORE,
        *AUBAINE,
        turn.THREE_ACTIONS,
        turn.NO_TAKEBACKS,
        roll.MECHANIC,
        sides.MECHANIC,
        attack.MECHANIC,
        luck.MECHANIC,
        move.MECHANIC,
        heal.MECHANIC,
        skill.MECHANIC,
        resuscitate.MECHANIC,
        flee.MECHANIC,
        examine.MECHANIC,
        surrender.MECHANIC,
        convince.MECHANIC,
        threaten.MECHANIC,
        advice.MECHANIC,
    ),
)
