"""Dice that are thrown again: re-rolled, or exploding."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from attrs import frozen

from engine.dice.counting import Faces
from engine.dice.distribution import Distribution

# One die explodes no more often than this, in play as in the odds, so that the odds are exact.
MOST_EXPLOSIONS = 9


@frozen
class Rethrows:
    """A first face in `rerolled` is replaced, once. A face in `exploding` adds another.

    A roll lists its faces die by die: each first face, and straight after it those it led to.
    """

    rerolled: range = range(0)
    exploding: range = range(0)

    @property
    def most_faces(self) -> int:
        """Of one die."""
        return 1 + bool(self.rerolled) + MOST_EXPLOSIONS * bool(self.exploding)

    def dice(self, faces: Faces) -> Iterator[Faces]:
        """The faces of each die that count. A last die that lacks a throw is left out."""
        return (faces[start:stop] for start, stop in self._spans(faces))

    def first(self, count: int, faces: Faces) -> Faces:
        """As many of `faces` as `count` dice take."""
        return faces[: max((stop for _, stop in islice(self._spans(faces), count)), default=0)]

    def _spans(self, faces: Faces) -> Iterator[tuple[int, int]]:
        at = 0
        while at < len(faces):
            start = at = at + (faces[at] in self.rerolled)
            while at < min(len(faces), start + MOST_EXPLOSIONS) and faces[at] in self.exploding:
                at += 1
            at += 1
            if at <= len(faces):
                yield start, at

    def odds(self, sides: int, worth: Callable[[int], int]) -> Distribution:
        """Of one die, whose faces are each `worth` so much."""
        plain = dict.fromkeys(range(1, sides + 1), 1)
        first = plain
        if again := sum(face in self.rerolled for face in plain):
            first = {face: again + sides * (face not in self.rerolled) for face in plain}
        # From the last throw that a die may have, back to its first.
        rest = None
        for throw in [*[plain] * (MOST_EXPLOSIONS * bool(self.exploding)), first]:
            ways: Counter[int] = Counter()
            for face, share in throw.items():
                if rest and face in self.exploding:
                    ways.update({worth(face) + more: share * n for more, n in rest.ways.items()})
                else:
                    ways[worth(face)] += share * (rest.throws if rest else 1)
            rest = Distribution(ways)
        assert rest is not None
        return rest
