"""Sorts a log's dice by what is known of them.

- "dice" have a known face.
- "unrecorded" dice have none, though the log has faces for other rolls of the same dice. Whoever
  kept it may have noted the remarkable ones, so these could have been anything.
- "lost" dice are of a sort whose faces this log never has, such as those of a 2d6 that is given
  only as a total. Leaving them all out favours nobody.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from analytics.records.entries import Entry, What
from engine.records.campaign import Moment
from events.kinds.records import Die, RollSeen

_HIGHEST = re.compile(r"\d(kh|k\d|dl)|\badv", re.IGNORECASE)
_LOWEST = re.compile(r"\d(kl|dh)|\bdis(adv|\b)", re.IGNORECASE)
# Nobody keeps one of more dice than this, and the odds would be dear to work out.
_MOST_PARTNERS = 3

# The sizes of a roll's dice, and the size of one of them.
_Sort = tuple[tuple[int, ...], int]


def sort_dice(rolls: Iterable[tuple[int, Moment, RollSeen]]) -> dict[What, list[Entry]]:
    """Each roll comes with its evening and its moment."""
    found: dict[What, list[Entry]] = {"dice": [], "unrecorded": [], "lost": []}
    thrown: Counter[tuple[str, int]] = Counter()
    ever_known: set[_Sort] = set()
    faceless: list[tuple[_Sort, Entry]] = []
    for evening, moment, roll in rolls:
        actor, sizes = roll.actor, tuple([die.sides for die in roll.dice])
        for die, best_of in _as_thrown(roll):
            sides = die.sides
            nth = thrown[actor, sides] = thrown[actor, sides] + 1
            face = _face(die) if best_of else 0
            entry = Entry(moment, evening, actor, sides, face, best_of or 1, die.subtracted, nth)
            if face:
                found["dice"].append(entry)
                ever_known.add((sizes, sides))
            elif best_of:
                faceless.append(((sizes, sides), entry))
            else:
                found["lost"].append(entry)
    for sort, entry in faceless:
        found["unrecorded" if sort in ever_known else "lost"].append(entry)
    return found


def _face(die: Die) -> int:
    """0 if it is not known. A face that the die does not have is a slip of the pen."""
    return die.face if die.face is not None and 1 <= die.face <= die.sides else 0


def _as_thrown(roll: RollSeen) -> Iterator[tuple[Die, int]]:
    """Each die, with what it is the best of. That is 0 if it cannot be set against any odds."""
    by_size: dict[int, list[Die]] = defaultdict(list)
    for die in roll.dice:
        if die.sides > 1:
            by_size[die.sides].append(die)
    for dice in by_size.values():
        best_of = _best_of(dice, roll) if len(dice) > 1 else 1
        yield from ((die, best_of if best_of == 1 or _face(die) else 0) for die in dice)


def _best_of(dice: list[Die], roll: RollSeen) -> int:
    """For dice of one size. A face that is known only because it was kept is no fair one."""
    known = [die.kept for die in dice if _face(die)]
    unknown = [die.kept for die in dice if not _face(die)]
    if known == [False] and unknown == [True]:
        return -2 * _direction(roll) or 1
    if not known or False not in unknown:
        return 1
    is_one_kept = known == [True] and set(unknown) == {False} and len(unknown) <= _MOST_PARTNERS
    return len(dice) * _direction(roll) if is_one_kept else 0


def _direction(roll: RollSeen) -> int:
    """1 if the roll keeps its highest die, -1 if its lowest, and 0 if it does not say."""
    formula = roll.formula or ""
    return bool(_HIGHEST.search(formula)) - bool(_LOWEST.search(formula))
