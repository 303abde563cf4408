"""Dice that depend only on the seed and on who rolls what, or that a real table typed in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any, TypeVar

from attrs import frozen

from engine import limits
from events.event import Event, Terms
from events.kinds.combat import Rolled

ALGORITHM = "blake2b-rejection-1"
Faces = tuple[int, ...]
Item = TypeVar("Item")


@frozen
class Reading:
    """How a game turns faces into one number."""

    name: str
    read: Callable[[Faces], int]


SUM = Reading("sum", sum)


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


class Dice(ABC):
    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        """Throw as many dice as `pool` adds up to. The caller must emit the event."""
        count = 0
        for _, dice in pool:
            count += dice
        if not 0 <= count <= limits.POOL:
            count = 0 if count < 0 else limits.POOL
        faces = self._throw(roller, purpose, count, sides)
        return Rolled(roller, purpose, pool, sides, faces, reading.name, reading.read(faces), rule)

    @abstractmethod
    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces: ...


class KeyedDice(Dice):
    """Each roll is a hash of (seed, roller, purpose, how many such rolls came before).

    So an extra roll shifts nobody else's dice, and an extra die leaves the others as they were.
    """

    def __init__(self, seed: bytes) -> None:
        self._keyed = blake2b(key=seed)
        self.counters: dict[tuple[str, str], int] = {}

    def count(self, events: Iterable[Event]) -> None:
        """Move past rolls that these dice did not make: typed ones, or those of a stored log."""
        for event in events:
            if type(event) is Rolled:
                key = (event.actor, event.purpose)
                self.counters[key] = self.counters.get(key, 0) + 1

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
            faces += digest.translate(_faces_of_bytes(sides)).replace(b"\0", b"")
            block += 1
        return tuple(faces[:count])


@cache
def _faces_of_bytes(sides: int) -> bytes:
    """The face for each byte, and 0 for those to drop because they would favour low faces."""
    if not 1 <= sides <= 255:
        raise ValueError(f"A die has 1 to 255 sides, not {sides}")
    return bytes(byte % sides + 1 if byte < 256 - 256 % sides else 0 for byte in range(256))


class WrongDiceError(Exception):
    """The typed dice are not those that the rules call for."""


class TypedDice(Dice):
    """Faces read off physical dice, or scripted by a test."""

    def __init__(self, groups: Sequence[Faces]) -> None:
        self._groups = groups
        self._used = 0

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        try:
            return super().roll(roller, purpose, pool, reading, rule, sides)
        except WrongDiceError as error:
            why = ", ".join(f"{name} {dice}" for name, dice in pool)
            raise WrongDiceError(f"{error} The pool is {why or 'empty'}.") from None

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        faces = self._groups[self._used] if self._used < len(self._groups) else ()
        self._used += 1
        if len(faces) != count:
            raise WrongDiceError(
                f"{roller}'s {purpose} roll takes {count} {'die' if count == 1 else 'dice'}, "
                f"and {len(faces)} {'was' if len(faces) == 1 else 'were'} typed."
            )
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            raise WrongDiceError(f"A d{sides} cannot show {wrong[0]}.")
        return faces

    def check_all_used(self) -> None:
        if any(self._groups[self._used :]):
            raise WrongDiceError(
                f"The rules call for {self._used or 'no'} roll{'' if self._used == 1 else 's'} "
                f"here, and the dice typed make {len(self._groups)}."
            )
