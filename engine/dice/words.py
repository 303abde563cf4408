"""What a stored roll's `reading` says by its name alone."""

from collections.abc import Sequence
from contextlib import suppress

from engine.dice.parser import DiceError, parse_dice
from engine.dice.readings import MINUS, Reading
from engine.words import counted, spaced


def reading_named(name: str, sides: int) -> Reading | None:
    """An expression's readings are named in its own notation. None for any other name."""
    notation = name.removeprefix(MINUS).removeprefix("sum")
    with suppress(DiceError):
        [term, *_] = parse_dice(f"{'-' * name.startswith(MINUS)}(1)d({sides}) {notation}").dice
        if (term.reading.name, term.sides) == (name, sides):
            return term.reading
    return None


def unit_of(name: str, sides: int) -> str:
    """What the results of such rolls are, when they are added up."""
    if name not in ("hits", "double") and not reading_named(name, sides):
        return spaced(name)
    return "hits" if "hits" in name else "faces of best doubles" if "double" in name else "pips"


def result_words(name: str, sides: int, amount: int) -> str:
    """Such as "2 hits", "a double 4" or "a total of 9"."""
    unit = unit_of(name, sides)
    if name == "total":
        return f"{amount} in all"
    if name.startswith(MINUS) and unit != spaced(name):
        return f"minus {-amount}"
    if unit == "hits":
        return counted(amount, "hit") if amount else "no hits"
    if unit == "faces of best doubles":
        return f"a double {amount}" if amount else "no double"
    return f"a total of {amount}" if unit == "pips" else f"{unit} {amount}"


def least_words(name: str, sides: int, needs: int) -> str:
    """Such as "2 hits or better"."""
    if name == "double" and not 1 < needs <= sides:
        return "any double" if needs <= 1 else f"more than a double {sides}"
    return f"{result_words(name, sides, needs)} or better"


def is_one_face(name: str, sides: int, faces: Sequence[int], amount: int) -> bool:
    """Whether the result is just what a single die shows, and needs no words of its own."""
    return list(faces) == [amount] and unit_of(name, sides) != "hits"
