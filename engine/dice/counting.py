"""Counts the throws of many dice, by formula where there is one and else one by one."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement, product
from math import comb, factorial, perm, prod

from engine.dice.distribution import Distribution, UnknownOddsError, limit_work

Faces = tuple[int, ...]
# The throws, or the sets of faces, that a function is asked to read for one pool.
MOST_THROWS = 50_000
# Up to here it is quicker to read every throw than to find out whether order matters.
_FEW_THROWS = 1_000


def total_of(count: int, die: Distribution) -> Distribution:
    """The power of the die's polynomial, each coefficient from those before it (Miller's rule)."""
    if count == 1:
        return die
    lowest, span = min(die.ways), max(die.ways) - min(die.ways)
    limit_work(count * span * len(die.ways), count * die.throws.bit_length())
    (_, first), *others = ((result - lowest, ways) for result, ways in die.ways.items())
    totals = [first**count]
    for at in range(1, count * span + 1):
        parts = (
            (step * (count + 1) - at) * ways * totals[at - step]
            for step, ways in others
            if step <= at
        )
        totals.append(sum(parts) // (at * first))
    return Distribution(dict(enumerate(totals, count * lowest)))


def total_of_highest(
    kept: int, count: int, die: Distribution, worth: Callable[[int], int] = int
) -> Distribution:
    """Deals out the results from the highest down, until `kept` dice have one to add its worth."""
    worths = die.map(worth)
    if kept >= count:
        return total_of(count, worths)
    sums = 1 + (kept - 1) * (max(worths.ways) - min(worths.ways))
    limit_work(len(die.ways) * kept**2 * (1 + sums // 4), count * die.throws.bit_length())
    done: Counter[int] = Counter()
    # By how many dice have a result so far: the ways to each total.
    dealt: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]
    lower = die.throws
    for result, ways in reversed(die.ways.items()):
        points, lower = worth(result), lower - ways
        for held in reversed(range(kept)):
            left, wanted = count - held, kept - held
            showing = [comb(left, some) * ways**some for some in range(wanted)]
            too_few = sum(each * lower ** (left - some) for some, each in enumerate(showing))
            enough = (ways + lower) ** left - too_few
            for total, so_far in dealt[held].items():
                done[total + wanted * points] += so_far * enough
                for some in range(1, wanted):
                    dealt[held + some][total + some * points] += so_far * showing[some]
    return Distribution(done)


def best_double_of(count: int, die: Distribution) -> Distribution:
    """The highest face that shows twice, or 0."""
    limit_work(len(die.ways) * min(len(die.ways), count), count * die.throws.bit_length())
    doubles, lower, at_most = {}, die.throws, die.throws**count
    # By how many of the faces passed so far show, once each: the ways to pick them.
    singles = [1]
    for face, ways in reversed(die.ways.items()):
        lower -= ways
        pairs = zip([*singles, 0], [0, *singles], strict=True)
        singles = [without + ways * shown for without, shown in pairs][: count + 1]
        under = sum(n * perm(count, at) * lower ** (count - at) for at, n in enumerate(singles))
        doubles[face], at_most = at_most - under, under
    return Distribution({**doubles, 0: at_most})


def enumerated(read: Callable[[Faces], int], count: int, sides: int) -> Distribution:
    """For a function of which nothing is known."""
    faces, throws = range(1, sides + 1), sides**count
    # Long throws take longer to read, so fewer of them are allowed.
    few_sets = comb(count + sides - 1, count) * max(count, 10) <= MOST_THROWS * 10
    if throws > _FEW_THROWS and few_sets and (found := _in_any_order(read, count, faces)):
        return found
    if throws > MOST_THROWS:
        raise UnknownOddsError(f"{count}d{sides} can fall in too many ways to read each one.")
    return Distribution(Counter(map(read, product(faces, repeat=count))))


def _in_any_order(read: Callable[[Faces], int], count: int, faces: range) -> Distribution | None:
    """Reads each set of faces rising, falling and mixed. None if that ever makes a difference."""
    ways: Counter[int] = Counter()
    orders = factorial(count)
    for throw in combinations_with_replacement(faces, count):
        result = read(throw)
        if result != read(throw[::-1]) or result != read(throw[1::2] + throw[::2]):
            return None
        ways[result] += orders // prod(factorial(throw.count(face)) for face in set(throw))
    return Distribution(ways)
