"""Working a formula out, dice and all."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import Dice, Expression, Roll
from engine.dice.expression import BONUS
from engine.effects.language.keys import Formula
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.frames import Change, Scope
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.values import whole
from engine.mechanics.rolls import AMOUNT
from events.event import Event, Terms


def rolls_dice(stack: Stack, formula: Formula) -> bool:
    compiled = None if isinstance(formula, int) else stack.program.formulas.amount(formula)
    return isinstance(compiled, Expression) and bool(compiled.dice)


def amounts(
    stack: Stack,
    formula: Formula,
    scopes: Sequence[Scope],
    events: list[Event],
    purpose: str = AMOUNT,
    dice: Dice | None = None,
    roller: str | None = None,
) -> list[Terms]:
    """The terms for each scope. Dice are rolled once for them all, and appended to `events`."""
    compiled = None if isinstance(formula, int) else stack.program.formulas.amount(formula)
    if not isinstance(compiled, Expression):
        return [((scopes[0].label, whole(stack.facts(scope).exact(formula))),) for scope in scopes]
    given = [stack.facts(scope).given(compiled) for scope in scopes]
    shared: Terms = ()
    if compiled.dice:
        roll: Roll = (dice or stack.dice).roll_expression(
            roller or scopes[0].me, purpose, given[0], scopes[0].rule
        )
        events += roll.events
        # Modifiers have added their own terms after the formula's.
        shared = (*roll.terms[: len(roll.events)], *roll.expression.bonus[len(compiled.bonus) :])
    return [
        (*shared, *((_told_as(stack, scope, name), n) for name, n in each.bonus))
        for scope, each in zip(scopes, given, strict=True)
    ]


def _told_as(stack: Stack, scope: Scope, term: str) -> str:
    if term == "roll.stat":
        stats = stack.state.characters[scope.me].stats
        return next(iter([*filter(stats.__contains__, scope.scores), *scope.scores, term]))
    return scope.label if term == BONUS else term


def amount(stack: Stack, formula: Formula, scope: Scope, events: list[Event]) -> int:
    if not rolls_dice(stack, formula):
        return whole(stack.facts(scope).exact(formula))
    return whole(total_of(amounts(stack, formula, [scope], events)[0]))


def rolled_out(
    stack: Stack,
    changes: Sequence[Change],
    events: list[Event],
    purpose: str = AMOUNT,
    dice: Dice | None = None,
) -> list[Change]:
    """With a number in the place of each one's dice."""
    settled = []
    for change in changes:
        if change.dice and change.scope:
            [terms] = amounts(stack, change.value, [change.scope], events, purpose, dice)
            change = replace(change, value=str(whole(total_of(terms))), dice=False)
        settled.append(change)
    return settled
