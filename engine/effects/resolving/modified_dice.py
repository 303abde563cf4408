"""Dice that come between a rule and the session's own: to modify rolls, or to find them out."""

from collections.abc import Callable, Sequence

from attrs import evolve

from engine.dice import Dice, Expression, Faces, Reading, Roll, parse_dice
from engine.dice.readings import MOST_SIDES, floored
from engine.effects.language.effects import EACH_DIE
from engine.effects.resolving.amounts import rolled_out
from engine.effects.resolving.arithmetic import bounded, of_kind, raised
from engine.effects.resolving.frames import Change
from engine.effects.resolving.stack import Stack
from engine.kernel.state import State
from events.command import GM
from events.event import Event, Terms
from events.kinds.combat import Rolled

# The facts by which a modifier knows the roll that it is for.
ROLLER, PURPOSE = "/roller", "/purpose"
# By roller and purpose: the names of a roll's terms.
Rolls = dict[tuple[str, str], list[str]]


class ModifiedDice(Dice):
    def __init__(
        self, stack: Stack, changes: Sequence[Change], events: list[Event], *, under: bool = False
    ) -> None:
        """Dice that decide the size of a pool are rolled before it, and appended to `events`."""
        self._stack, self._changes, self._events, self._under = stack, changes, events, under

    def _for(self, roller: str, purpose: str) -> list[Change]:
        if not self._changes:
            return []
        found = {}
        for change in self._changes:
            scope = change.scope
            if scope and (scope.facts.get(ROLLER), scope.facts.get(PURPOSE)) == (roller, purpose):
                # A rule that several targets of one roll have counts once.
                owner = None if scope.me == scope.target else scope.me
                found[change.effect, owner, change.value] = change
        return list(found.values())

    def _pool(self, pool: Terms, changes: list[Change]) -> Terms:
        changes = rolled_out(self._stack, changes, self._events)
        return bounded(raised(pool, changes) + self._advantages(changes), changes)

    def _advantages(self, changes: list[Change], earlier: Terms = ()) -> Terms:
        better = [(label, int(n)) for label, n in of_kind(changes, "advantage") if n > 0]
        worse = [(label, -int(n)) for label, n in of_kind(changes, "disadvantage") if n > 0]
        better += (each for each in earlier if each[1] > 0)
        worse += (each for each in earlier if each[1] < 0)
        if self._stack.program.game.advantage == "stacks":
            return (*better, *worse)
        return (*((label, 1) for label, _ in better[:1]), *((label, -1) for label, _ in worse[:1]))

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if changes := self._for(roller, purpose):
            pool = self._pool(pool, changes)
        return self._stack.dice.roll(roller, purpose, pool, reading, rule, sides)

    def roll_expression(self, roller: str, purpose: str, expression: Expression, rule: str) -> Roll:
        if self._under and purpose != "defence":
            expression = _for_a_low_roll(expression)
        if changes := self._for(roller, purpose):
            if expression.is_pool and expression.dice[0].reading.name != "sum":
                expression = expression.modified(self._pool(expression.modifiable, changes))
            else:
                expression = self._total(expression, changes)
        return self._stack.dice.roll_expression(roller, purpose, expression, rule)

    def _total(self, expression: Expression, changes: list[Change]) -> Expression:
        factors = [each for each in changes if each.how == "multiply"]
        dice = [evolve(term, pool=raised(term.pool, factors)) for term in expression.dice]
        advantages = self._advantages(changes, expression.advantages) if dice else ()
        floors = [each for each in changes if each.to == EACH_DIE]
        others = [each for each in changes if each not in factors and each not in floors]
        bonus = bounded(raised(expression.bonus, others), others)
        for change in (each for each in others if each.dice and each.how == "add"):
            assert change.scope
            added = self._stack.facts(change.scope).given(parse_dice(change.value))
            dice += (evolve(term, pool=raised(term.pool, factors)) for term in added.dice)
            bonus += tuple((change.label, points) for _, points in added.bonus)
        if least := max((int(n) for _, n in of_kind(floors, "at_least") if n > 1), default=0):
            reading = floored(min(least, MOST_SIDES))
            dice = [evolve(e, reading=reading) if e.reading.name == "sum" else e for e in dice]
        return evolve(expression, dice=tuple(dice), bonus=bonus, advantages=advantages)

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise NotImplementedError("Every roll is passed on whole.")


def _for_a_low_roll(expression: Expression) -> Expression:
    """The GM and a game's own mechanics give their help as if the roll had to be high."""
    return evolve(
        expression,
        bonus=tuple((name, -points if name == GM else points) for name, points in expression.bonus),
        advantages=tuple((name, -times) for name, times in expression.advantages),
    )


class TrialDice(Dice):
    """They only note who rolls, so nothing else need be worked out for them."""

    def __init__(self, earlier: Sequence[Event]) -> None:
        """`earlier` has the rolls that might be thrown again."""
        self._pools = [event.pool for event in earlier if type(event) is Rolled]
        self.rolls: Rolls = {}
        self.is_used = False

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        self.is_used = True
        # A pool that is thrown again has been modified already.
        if rule.startswith("ability.") or not any(pool is earlier for earlier in self._pools):
            self.rolls.setdefault((roller, purpose), []).extend(name for name, _ in pool)
        return super().roll(roller, purpose, pool, reading, rule, sides)

    def roll_expression(self, roller: str, purpose: str, expression: Expression, rule: str) -> Roll:
        roll = super().roll_expression(roller, purpose, expression, rule)
        terms = (*expression.bonus, *(expression.dice[0].size if expression.dice else ()))
        self.rolls.get((roller, purpose), []).extend(name for name, _ in terms)
        return roll

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        return (1,) * count


def rolls_of(state: State, resolve: Callable[[Dice], object]) -> Rolls:
    """Who would roll, for what, and with which terms, found by a trial on dice that all show 1."""
    # An effect never throws an earlier pool again, though its constant dice are the same object.
    resolve(dice := TrialDice(state.recent if state.rules.revision < 3 else ()))
    return dice.rolls


class RepeatedDice(Dice):
    """Gives the same rolls again, but for `roller`'s first: that is shifted, or thrown anew."""

    def __init__(self, dice: Dice, rolls: list[Rolled], roller: str, shift: int | None) -> None:
        self._dice, self._rolls, self._roller, self._shift = dice, list(rolls), roller, shift
        self.thrown: list[Rolled] = []

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        if earlier := next((each for each in self._rolls if each.actor == roller), None):
            self._rolls.remove(earlier)
            if roller != self._roller:
                return earlier
            self._roller, pool = "", earlier.pool
            if self._shift is not None:
                return evolve(earlier, amount=earlier.amount + self._shift)
        self.thrown.append(self._dice.roll(roller, purpose, pool, reading, rule, sides))
        return self.thrown[-1]

    def _throw(self, roller: str, purpose: str, count: int, sides: int) -> Faces:
        raise NotImplementedError("Every roll is passed on whole.")
