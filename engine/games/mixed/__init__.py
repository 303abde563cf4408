"""All three games at once: RINGS, with recovery and magic from Ruins, and Aubaine's Agonie."""

from engine.board.grid import Grid
from engine.games.rings import RINGS
from engine.games.ruins import RECOVERY_AND_MAGIC
from engine.kernel.mechanic import Ruleset

_TEN_CENTIMETRES = 4

MIXED = Ruleset(
    name="mixed",
    credit="A house blend of RINGS, Ruins of… and Aubaine.",
    board=Grid,
    least_score=0,
    mechanics=(*RINGS.mechanics, *RECOVERY_AND_MAGIC),
    defaults={
        "aubaine.agonie": True,
        "ruins.engaged_within": 1,
        "ruins.near_within": _TEN_CENTIMETRES,
        "ruins.drained_within": _TEN_CENTIMETRES,
        "ruins.range_boost": _TEN_CENTIMETRES,
    },
)
