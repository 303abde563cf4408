"""The effects that roll against something: attacks, saves, contests and plain rolls."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.dice import Dice, Expression
from engine.effects.language import effects
from engine.effects.language.phrases import Comparison, comparison, contestants
from engine.effects.resolving.amounts import amounts
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.facts import whole
from engine.effects.resolving.frames import (
    AnyFrame,
    Branch,
    Changeable,
    Judge,
    Perform,
    Scope,
)
from engine.effects.resolving.modified_dice import PURPOSE, ROLLER, ModifiedDice, rolls_of
from engine.effects.resolving.performing import HALVED, performs
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.views import under_passives
from engine.mechanics.abilities import is_open
from engine.mechanics.rolls import NOT_TESTS, roll_given
from events.command import Command, Details
from events.event import Event
from events.kinds.combat import Rolled

# The dice that the GM has added to the command's roll.
GM_MODIFIER = "/modifier"


class Throw(NamedTuple):
    total: int
    natural: int
    faces: tuple[int, ...]


def before_rolls(
    stack: Stack,
    frame: AnyFrame,
    scope: Scope,
    targets: list[str],
    resolve: Callable[[Dice], object],
) -> None:
    """Put `frame` back, under the triggers of each roll that `resolve` is going to make."""
    assert isinstance(frame, Changeable)
    place, frames = len(stack.frames), []
    for roller, purpose in rolls_of(stack.state, resolve) if stack.program.hears_rolls else ():
        own = scope.but(pending=place).knowing(**{ROLLER: roller, PURPOSE: purpose})
        if purpose not in NOT_TESTS:
            frames += stack.firing(own, ("roll", roller))
        frames += stack.firing(own, (f"{purpose} roll", roller))
        for target in targets if purpose == "attack" else ():
            frames += stack.firing(own.but(target=target), ("attacked", target))
    stack.push(*frames, frame)


def _command(scope: Scope, targets: list[str]) -> Command:
    modifier = int(scope.facts.get(GM_MODIFIER, 0))
    using = (scope.ability,) if scope.ability else ()
    return Command(scope.me, "use", tuple(targets), using, scope.to, Details(modifier=modifier))


def _throw(
    stack: Stack,
    dice: Dice,
    events: list[Event],
    scopes: list[Scope],
    roller: str,
    purpose: str,
    text: str,
) -> Throw:
    """Dice as written, or else the game's own roll of those scores."""
    state, scope, first = stack.state, scopes[0], len(events)
    facts = stack.facts(scope)
    who = facts.bare = state.characters[roller]
    written, command = (
        stack.program.formulas.amount(text),
        _command(scope, [s.whom for s in scopes]),
    )
    if isinstance(written, Expression) and written.dice:
        given = facts.given(written)
        total = roll_given(state, dice, events, who, command, purpose, given, scope.rule).total
    else:
        assert stack.program.usual_roll
        terms = [(scope.label, whole(facts.exact(text)))]
        if isinstance(written, Expression):
            terms = list(facts.given(written).bonus)
        total = stack.program.usual_roll.roll(state, dice, events, who, command, purpose, terms)
    rolls = (e for e in events[first:] if type(e) is Rolled and e.purpose == purpose)
    roll = next(rolls, None)
    return Throw(total, roll.amount, roll.faces) if roll else Throw(total, 0, ())


def _needs(
    stack: Stack,
    dice: Dice,
    events: list[Event],
    frame: Perform,
    scope: Scope,
    check: Comparison,
    other: str,
) -> int:
    """If that takes dice, the `other` side rolls them."""
    state, usual = stack.state, stack.program.usual_roll
    if frame.second:
        return frame.second.needs
    if check.needs is None and usual and stack.program.game.name is None:
        target = under_passives(stack.program, state, state.characters[scope.whom])
        return usual.defence(state, dice, events, target, _command(scope, [scope.whom]))
    formula = stack.program.game.defence if check.needs is None else check.needs
    [terms] = amounts(stack, formula, [scope], events, "defence", dice, other)
    return whole(total_of(terms)) + check.beyond


# Rolls on the dice given, appends the events, and gives what is to be judged.
Rolling = Callable[[Dice, list[Event]], list[Judge]]


def _roll(stack: Stack, frame: Perform, rolling: Rolling) -> list[Event]:
    """First the triggers that come before the dice; and when it comes up again, the dice."""
    scope, targets = frame.scopes[0], [each.whom for each in frame.scopes]
    if not frame.ready:
        frame.ready = True
        before_rolls(stack, frame, scope, targets, lambda dice: rolling(dice, []))
        return []
    events: list[Event] = []
    for judge in reversed(rolling(ModifiedDice(stack, frame.changes, events), events)):
        await_judgement(stack, judge)
    return events


def await_judgement(stack: Stack, judge: Judge) -> None:
    heard: list[tuple[str, str | None]] = [("after roll", judge.roller)]
    if judge.kind != "check":
        heard.append((f"after {judge.kind} roll", judge.roller))
    if judge.kind == "attack":
        heard.append(("about to be hit", judge.against))
    stack.wait(judge, judge.scope, *heard)


def _judge(
    stack: Stack,
    frame: Perform,
    kind: Literal["attack", "save", "check"],
    scope: Scope,
    throw: Throw,
    needs: int,
    under: bool = False,
) -> Judge:
    roller, against = (scope.whom, scope.me) if kind == "save" else (scope.me, scope.whom)
    again = Perform(frame.effect, [scope], True, frame.branch, changes=frame.changes)
    return Judge(
        kind,
        roller,
        None if against == roller else against,
        throw.total,
        needs,
        scope.rule,
        scope.but(faces=throw.faces).knowing(natural=throw.natural),
        under,
        stack.program.outcomes(frame.effect),
        again,
        is_last=frame.second is not None,
        changes=list(frame.second.changes) if frame.second else [],
    )


def _aimed(stack: Stack, frame: Perform) -> bool:
    """Makes each recipient the `target` of a moment of its own. False if nobody is left."""
    state = stack.state
    present = [(scope, state.characters[scope.whom]) for scope in frame.scopes]
    frame.scopes = [
        scope.but(
            source=scope.me,
            target=scope.whom,
            ability=scope.ability if scope.is_abilitys_own else None,
        )
        for scope, who in present
        if who.at and (not who.down or who.name == scope.me or is_open(state.rules.declared, who))
    ]
    return bool(frame.scopes)


def _is_struck_down(stack: Stack, frame: Perform) -> bool:
    """Midway through an ability. A rule that goes off as its owner falls may still strike."""
    scope = frame.scopes[0]
    return scope.is_abilitys_own and stack.state.characters[scope.me].down


@performs(effects.Attack)
def _attack(stack: Stack, frame: Perform, effect: effects.Attack) -> list[Event]:
    check, usual = comparison(effect.attack), stack.program.usual_roll
    if _is_struck_down(stack, frame) or not _aimed(stack, frame):
        return []
    if len(frame.scopes) > 1 and not (usual and usual.shared):
        stack.push(*(Perform(frame.effect, [scope]) for scope in frame.scopes))
        return []

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        throw = _throw(stack, dice, events, frame.scopes, frame.scopes[0].me, "attack", check.roll)
        needs = [_needs(stack, dice, events, frame, s, check, s.whom) for s in frame.scopes]
        return [
            _judge(stack, frame, "attack", scope, throw, each, check.under)
            for scope, each in zip(frame.scopes, needs, strict=True)
        ]

    return _roll(stack, frame, rolling)


@performs(effects.Save)
def _saves(stack: Stack, frame: Perform, effect: effects.Save) -> list[Event]:
    if frame.branch is not None:
        return save(stack, frame, effect.save)
    if _aimed(stack, frame):
        place = stack.push(Branch(frame.effect))
        stack.push(*(Perform(frame.effect, [scope], branch=place) for scope in frame.scopes))
    return []


def save(stack: Stack, frame: Perform, text: str) -> list[Event]:
    """One character's. Its outcome goes to the frame's `branch`."""
    check, [scope] = comparison(text), frame.scopes

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        throw = _throw(stack, dice, events, [scope], scope.whom, "save", check.roll)
        needs = _needs(stack, dice, events, frame, scope, check, scope.me)
        return [_judge(stack, frame, "save", scope, throw, needs, check.under)]

    return _roll(stack, frame, rolling)


@steps(Branch)
def _after_saves(stack: Stack, frame: Branch) -> list[Event]:
    effect = stack.program.effects[frame.effect]
    assert isinstance(effect, effects.Save)
    halved = [scope.knowing(**{HALVED: True}) for scope in frame.saved if effect.half]
    failing = stack.then(f"{frame.effect}/fail", frame.failed + halved)
    stack.push(*failing, *stack.then(f"{frame.effect}/success", frame.saved))
    return []


@performs(effects.Contest)
def _contest(stack: Stack, frame: Perform, effect: effects.Contest) -> list[Event]:
    if _is_struck_down(stack, frame) or not _aimed(stack, frame):
        return []
    (mine, theirs), [scope] = contestants(effect.contest), frame.scopes

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        throw = _throw(stack, dice, events, [scope], scope.me, "contest", mine)
        if frame.second:
            needs = frame.second.needs
        else:
            against = _throw(stack, dice, events, [scope], scope.whom, "contest", theirs).total
            needs = against + (effect.ties == "target")
        return [_judge(stack, frame, "check", scope, throw, needs)]

    return _roll(stack, frame, rolling)


@performs(effects.Roll)
def _check(stack: Stack, frame: Perform, effect: effects.Roll) -> list[Event]:
    check, scope = comparison(effect.roll), frame.scopes[0].but(target=frame.scopes[0].whom)

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        throw = _throw(stack, dice, events, [scope], scope.me, "check", check.roll)
        needs = _needs(stack, dice, events, frame, scope, check, scope.whom)
        judge = _judge(stack, frame, "check", scope, throw, needs, check.under)
        judge.against = None
        return [judge]

    return _roll(stack, frame, rolling)
