"""Ways to turn the faces of a throw into one number, each with its odds."""

from collections.abc import Callable
from functools import lru_cache

from attrs import field, frozen

from engine.dice.counting import Faces, best_double_of, enumerated, total_of_highest
from engine.dice.distribution import Distribution
from engine.dice.rethrows import MOST_EXPLOSIONS, Rethrows

MOST_SIDES = 255
# Starts the name of a reading whose dice are taken from a total.
MINUS = "minus "
# More than one die can have.
_TOO_MANY_HITS = MOST_EXPLOSIONS + 2


@frozen
class Reading:
    """How a game turns faces into one number. A name and a function are enough."""

    name: str
    read: Callable[[Faces], int]
    # The odds of so many dice of so many sides. Without it, `read` is tried on every throw.
    formula: Callable[[int, int], Distribution] | None = field(default=None, eq=False)
    rethrows: Rethrows | None = field(default=None, eq=False)
    # What is done with the dice, such as "keeping the highest".
    manner: str = field(default="", eq=False)

    @lru_cache(maxsize=2_000)  # noqa: B019 (readings are few, and small)
    def odds(self, count: int, sides: int = 6) -> Distribution:
        """Raises `UnknownOddsError` past the limits. Fewer dice than none are none."""
        if self.formula:
            return self.formula(max(count, 0), sides)
        return enumerated(self.read, max(count, 0), sides)


def best_double(faces: Faces) -> int:
    best = previous = 0
    for face in sorted(faces):
        if face == previous:
            best = face
        previous = face
    return best


def _hit_counter(hitting: frozenset[int]) -> Callable[[Faces], int]:
    is_hit = hitting.__contains__
    return lambda faces: sum(map(is_hit, faces))


def _ranked_by_faces(
    hits_of: Callable[[Faces], int],
) -> tuple[Callable[[Faces], int], Callable[[int], int]]:
    """A die is kept for what it shows. So its rank has its total first, and its hits last."""
    return (
        lambda faces: sum(faces) * _TOO_MANY_HITS + hits_of(faces),
        lambda ranked: ranked % _TOO_MANY_HITS,
    )


def totalling(
    name: str,
    manner: str = "",
    *,
    hitting: range | None = None,
    kept: int | None = None,
    rethrows: Rethrows | None = None,
) -> Reading:
    """Adds up the faces, or counts those `hitting`, of all the dice or of the highest `kept`.

    A negative `kept` keeps so many of the lowest.
    """
    plain: Callable[[Faces], int] = sum if hitting is None else _hit_counter(frozenset(hitting))
    rank, worth = _ranked_by_faces(plain) if hitting and kept else (plain, int)
    throws = rethrows or Rethrows()

    def read(faces: Faces) -> int:
        dice = sorted(map(rank, throws.dice(faces)), reverse=True)
        return sum(map(worth, dice[kept:] if kept and kept < 0 else dice[:kept]))

    def formula(count: int, sides: int) -> Distribution:
        die = throws.odds(sides, lambda face: rank((face,)))
        if kept and kept < 0:
            return total_of_highest(-kept, count, -die, lambda ranked: worth(-ranked))
        return total_of_highest(kept or count, count, die, worth)

    return Reading(name, read if kept or rethrows else plain, formula, rethrows, manner)


@lru_cache(maxsize=MOST_SIDES)
def floored(least: int) -> Reading:
    """Adds up the faces, of which none counts less than `least`."""

    def formula(count: int, sides: int) -> Distribution:
        die = Rethrows().odds(sides, lambda face: max(face, least))
        return total_of_highest(count, count, die)

    def read(faces: Faces) -> int:
        return sum(max(face, least) for face in faces)

    return Reading(f"min{least}", read, formula, manner=f"counting each as {least} or more")


def doubling(name: str, manner: str = "", rethrows: Rethrows | None = None) -> Reading:
    """The highest face that shows twice or more, or 0."""
    throws = rethrows or Rethrows()

    def read(faces: Faces) -> int:
        return best_double(tuple(map(sum, throws.dice(faces))))

    def formula(count: int, sides: int) -> Distribution:
        return best_double_of(count, throws.odds(sides, int))

    return Reading(name, read if rethrows else best_double, formula, rethrows, manner)


def negated(reading: Reading) -> Reading:
    """For dice that are taken from a total, so that a higher result is still the better one."""
    return Reading(
        MINUS + reading.name,
        lambda faces: -reading.read(faces),
        lambda count, sides: -reading.odds(count, sides),
        reading.rethrows,
        reading.manner,
    )


@lru_cache(maxsize=MOST_SIDES)
def hits(lowest: int) -> Reading:
    """Counts the dice that show `lowest` or more."""
    return totalling("hits", hitting=range(lowest, MOST_SIDES + 1))


SUM = totalling("sum")
DOUBLE = doubling("double")
