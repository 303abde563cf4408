"""Gives each side its names, and its places on open ground."""

from collections.abc import Sequence
from itertools import count
from math import isqrt

from attrs import frozen

from engine import limits
from engine.games.fifth.encounters.reading import Group, is_hero
from engine.names import without_number
from engine.scenario.contents import Contents

FEET_IN_A_SQUARE = 5
_FRONT_LINE = ("barbarian", "cleric", "fighter", "monk", "paladin")
# Squares of open ground behind and beside the sides, and from the back rank to the front one.
_MARGIN, _RANKS_APART = 4, 2
_LEAST_HEIGHT = 14


@frozen
class Placed:
    """An entry of the scenario's `character` table."""

    name: str
    group: Group
    at: tuple[int, ...]


@frozen
class Cast:
    size: tuple[int, int]
    party: list[Placed]
    fights: list[list[Placed]]


def cast_of(
    contents: Contents, party: Sequence[Group], fights: Sequence[Sequence[Group]], feet: int
) -> Cast:
    """Heroes come one by one, so that each rolls their own initiative. Foes of a kind share one."""

    def size(group: Group) -> int:
        written = contents.entry("creature", group.name).get("size")
        # The loader will say what is wrong with any other.
        return min(max(written, 1), limits.CREATURE_SIZE) if isinstance(written, int) else 1

    members = [Group(group.name) for group in party for _ in range(group.count)]
    back = [each for each in members if _keeps_back(contents, each.name)]
    back = back if len(back) < len(members) else []
    ranks = [[each for each in members if each not in back], back]
    widest = max(map(size, members))
    blocks = [
        _block([size(group) for group in each for _ in range(group.count)]) for each in fights
    ]
    # A square is left between neighbours in a rank.
    lengths = [sum(size(each) + 1 for each in rank) - 1 for rank in ranks]
    height = max(_LEAST_HEIGHT, _MARGIN + max(*lengths, *(length for _, length in blocks)))
    front = _MARGIN + _RANKS_APART + 2 * widest - 2
    first = front + round(feet / FEET_IN_A_SQUARE)

    taken: set[str] = set()
    titles = [_title(contents, each.name) for each in members]
    tops, placed = [(height - length) // 2 for length in lengths], []
    for at, (member, title) in enumerate(zip(members, titles, strict=True)):
        rank = int(member in back)
        x = front - rank * (_RANKS_APART + widest - 1) - size(member) + 1
        name = f"{title} {titles[: at + 1].count(title)}" if titles.count(title) > 1 else title
        placed.append(Placed(name, member, (x, tops[rank])))
        tops[rank] += size(member) + 1
        taken.add(title)

    staged: list[list[Placed]] = []
    for groups, (depth, length) in zip(fights, blocks, strict=True):
        staged.append([])
        top = (height - length) // 2
        for group in groups:
            title = _title(contents, group.name)
            name = _unused(f"Enemy {title}" if title in titles else title, taken)
            area = (first, top, first + depth - size(group), top + length - size(group))
            staged[-1].append(Placed(name, group, area[:2] if area[:2] == area[2:] else area))
    return Cast((first + max(depth for depth, _ in blocks) + _MARGIN, height), placed, staged)


def _keeps_back(contents: Contents, name: str) -> bool:
    classes = (
        without_number(str(each)) for each in (name, contents.entry("creature", name).get("like"))
    )
    return is_hero(contents, name) and not any(each in _FRONT_LINE for each in classes)


def _block(sizes: list[int]) -> tuple[int, int]:
    """The depth and the length of ground in which they stand loosely, and broadside on."""
    if len(sizes) == 1:
        return sizes[0], sizes[0]
    squares = sum((size + 1) ** 2 for size in sizes)
    depth = max(*sizes, isqrt(squares // 3))
    return depth, max(*sizes, -(-squares // depth))


def _title(contents: Contents, name: str) -> str:
    words = (without_number(name) if is_hero(contents, name) else name).split()
    return " ".join(word if word == "of" else word[0].upper() + word[1:] for word in words)


def _unused(title: str, taken: set[str]) -> str:
    """A later fight's are "Ogre B" and so on, since numbers are for copies."""
    names = (f"{title} {'B' * (n // 25)}{chr(ord('B') + n % 25)}" for n in count())
    name = title if title not in taken else next(each for each in names if each not in taken)
    taken.add(name)
    return name
