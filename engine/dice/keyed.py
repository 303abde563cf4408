"""Dice, draws and lots that depend only on the seed and on who asks for what."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from typing import Any, TypeVar

from engine.dice.base import Dice
from engine.dice.counting import Faces
from events.command import Thrown
from events.event import Event
from events.kinds.combat import Rolled

ALGORITHM = "blake2b-rejection-1"
Item = TypeVar("Item")


def session_seed(run_seed: int, index: int) -> bytes:
    return blake2b(f"session {index} of run {run_seed}".encode(), digest_size=16).digest()


class Stream:
    """Unbiased whole numbers from a key, for draws and for policies."""

    __slots__ = ("_drawn", "_key")

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._drawn = 0

    def below(self, limit: int) -> int:
        fair = (1 << 64) - (1 << 64) % limit
        while True:
            self._drawn += 1
            digest = blake2b(b"%b%d" % (self._key, self._drawn), digest_size=8).digest()
            if (number := int.from_bytes(digest)) < fair:
                return number % limit

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]


class Lots(dict[object, bytes]):
    """Settles ties. Each name or spot has a lot of its own, whatever order they are asked in."""

    __slots__ = ("_keyed",)

    def __init__(self, key: bytes) -> None:
        self._keyed = blake2b(key=key, digest_size=8)

    def __missing__(self, item: object) -> bytes:
        hasher = self._keyed.copy()
        hasher.update(ascii(item).encode())
        lot = self[item] = hasher.digest()
        return lot

    def pick(self, items: Sequence[Item]) -> Item:
        return items[0] if len(items) == 1 else min(items, key=self.__getitem__)

    def sorted(self, items: Iterable[Item], key: Callable[[Item], Any]) -> list[Item]:
        return sorted(items, key=lambda item: (key(item), self[item]))


class KeyedDice(Dice):
    """Each roll is a hash of (seed, roller, purpose, how many such rolls came before).

    So an extra roll shifts nobody else's dice, and an extra die leaves the others as they were.
    """

    _thrown: Sequence[Thrown] = ()

    def __init__(self, seed: bytes) -> None:
        self._keyed = blake2b(key=seed)
        self.counters: dict[tuple[str, str], int] = {}

    def count(self, events: Iterable[Event]) -> None:
        """Move past rolls that these dice did not make: typed ones, or those of a stored log."""
        for event in events:
            if type(event) is Rolled:
                key = (event.actor, event.purpose)
                self.counters[key] = self.counters.get(key, 0) + 1

    @contextmanager
    def showing(self, thrown: Sequence[Thrown]) -> Iterator[None]:
        """Within the block, those rolls have the faces that people threw."""
        before, self._thrown = self._thrown, thrown
        try:
            yield
        finally:
            self._thrown = before

    def stream(self, *names: object) -> Stream:
        """A stream apart from all dice. The seed cannot be worked out from it."""
        return Stream(self._digest("\n".join(["stream", *map(str, names)])))

    def lots(self, *names: object) -> Lots:
        """As `stream`, for ties."""
        return Lots(self._digest("\n".join(["lots", *map(str, names)])))

    def _digest(self, text: str) -> bytes:
        hasher = self._keyed.copy()
        hasher.update(text.encode())
        return hasher.digest()

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        series = roller, purpose
        number = self.counters.get(series, 0)
        self.counters[series] = number + 1
        faces, block = b"", 0
        while len(faces) < count:
            digest = self._digest(f"dice\n{roller}\n{purpose}\n{number}\n{block}")
            faces += digest.translate(*_faces_of_bytes(sides))
            block += 1
        for each in self._thrown:
            is_possible = all(1 <= face <= sides for face in each.faces)
            if is_possible and each[:4] == (roller, purpose, number, sides):
                return (*each.faces, *faces[len(each.faces) :])[:count]
        return tuple(faces[:count])


@cache
def _faces_of_bytes(sides: int) -> tuple[bytes, bytes]:
    """The face for each byte, and the bytes to drop because they would favour low faces."""
    if not 1 <= sides <= 255:
        raise ValueError(f"A die has 1 to 255 sides, not {sides}")
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
