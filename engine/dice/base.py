"""What the rules ask of any source of dice."""

from abc import ABC, abstractmethod

from engine import limits
from engine.dice.advantage import with_advantages
from engine.dice.counting import Faces
from engine.dice.expression import Expression, Roll
from engine.dice.readings import Reading
from engine.dice.rethrows import Rethrows
from events.event import Terms
from events.kinds.combat import Rolled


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
        if reading.rethrows is None:
            faces = self._throw(roller, purpose, count, sides)
        else:
            faces = self._throw_again(roller, purpose, count, sides, reading.rethrows)
        return Rolled(roller, purpose, pool, sides, faces, reading.name, reading.read(faces), rule)

    def roll_expression(self, roller: str, purpose: str, expression: Expression, rule: str) -> Roll:
        """Throw each term of an expression that has been given its scores, from left to right."""
        if expression.names:
            raise ValueError(f"The dice have not been given {', '.join(sorted(expression.names))}")
        if expression.advantages:
            expression = with_advantages(expression)
        events = [
            self.roll(roller, purpose, term.pool, term.reading, rule, term.sides)
            for term in expression.dice
        ]
        return Roll(roller, rule, expression, tuple(events))

    def _throw_again(
        self, roller: str, purpose: str, count: int, sides: int, rethrows: Rethrows
    ) -> Faces:
        """Draws all the faces that could be needed, so that it is still a single roll."""
        plenty = self._throw(roller, purpose, count * rethrows.most_faces, sides)
        return rethrows.first(count, plenty)

    @abstractmethod
    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces: ...
