"""Dice for every game: expressions, their exact odds, and the keyed or typed faces they roll."""

from engine.dice.base import Dice
from engine.dice.counting import Faces
from engine.dice.distribution import Distribution, UnknownOddsError
from engine.dice.expression import Expression, Roll, dice_in
from engine.dice.keyed import ALGORITHM, KeyedDice, Lots, Stream, session_seed
from engine.dice.parser import DiceError, parse_dice
from engine.dice.readings import DOUBLE, SUM, Reading, hits
from engine.dice.typed import TypedDice, WrongDiceError

__all__ = [
    "ALGORITHM",
    "DOUBLE",
    "SUM",
    "Dice",
    "DiceError",
    "Distribution",
    "Expression",
    "Faces",
    "KeyedDice",
    "Lots",
    "Reading",
    "Roll",
    "Stream",
    "TypedDice",
    "UnknownOddsError",
    "WrongDiceError",
    "dice_in",
    "hits",
    "parse_dice",
    "session_seed",
]
