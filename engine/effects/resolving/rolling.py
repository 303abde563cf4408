"""The effects that roll against something: attacks, saves, contests and plain rolls."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from engine.dice import Dice
from engine.effects.language import effects
from engine.effects.language.phrases import Comparison, alternatives, comparison, contestants
from engine.effects.resolving.amounts import amounts, rolls_dice
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.frames import (
    AnyFrame,
    Branch,
    Change,
    Judge,
    Perform,
    Scope,
)
from engine.effects.resolving.modified_dice import (
    PURPOSE,
    ROLLER,
    ModifiedDice,
    Rolls,
    TrialDice,
    rolls_of,
)
from engine.effects.resolving.passives import adjusted
from engine.effects.resolving.performing import HALVED, OPPOSING, performs
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.throws import Throw, command_for, scores_among, throw
from engine.effects.resolving.values import whole
from engine.effects.resolving.views import under_passives
from engine.mechanics.abilities import is_open
from engine.mechanics.rolls import NOT_TESTS
from events.event import Event

# Throws that can be tied, before a contest that is to be rolled again goes to the target.
_MOST_THROWS = 10
_FOR_A_LOW_ROLL = {"advantage": "disadvantage", "disadvantage": "advantage"}


def before_rolls(
    stack: Stack, frame: AnyFrame, scope: Scope, targets: Sequence[str], rolls: Rolls
) -> None:
    """Put `frame` back, under the triggers of each roll that it is going to make."""
    place, frames = len(stack.frames), []
    for (roller, purpose), names in rolls.items():
        facts = scope.facts | {ROLLER: roller, PURPOSE: purpose}
        own = scope.but(pending=place, scores=scores_among(stack.program, names), facts=facts)
        if purpose not in NOT_TESTS:
            frames += stack.firing(own, ("roll", roller))
        frames += stack.firing(own, (f"{purpose} roll", roller))
        for target in targets if purpose == "attack" else ():
            frames += stack.firing(own.but(target=target), ("attacked", target))
    stack.push(*frames, frame)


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
        return usual.defence(state, dice, events, target, command_for(scope, [scope.whom]))
    formula = stack.program.game.defence if check.needs is None else check.needs
    if not rolls_dice(stack, formula):
        if type(dice) is TrialDice:
            return 0
        needs = whole(stack.facts(scope).exact(formula))
    else:
        [terms] = amounts(stack, formula, [scope], events, "defence", dice, other)
        needs = whole(total_of(terms))
    if check.needs is None and not stack.program.names_defence and state.rules.revision >= 3:
        needs = adjusted(stack.program, state, state.characters[scope.whom], "defence", needs)
    return needs + check.beyond


# Rolls on the dice given, appends the events, and gives what is to be judged.
Rolling = Callable[[Dice, list[Event]], list[Judge]]


def _roll(stack: Stack, frame: Perform, rolling: Rolling, under: bool = False) -> list[Event]:
    """First the triggers that come before the dice; and when it comes up again, the dice."""
    if not frame.ready:
        frame.ready, targets = True, [each.whom for each in frame.scopes]
        before_rolls(stack, frame, frame.scopes[0], targets, _foreseen(stack, frame, rolling))
        return []
    events: list[Event] = []
    changes, bonuses = _for_a_low_roll(frame.changes) if under else (frame.changes, [])
    for judge in reversed(rolling(ModifiedDice(stack, changes, events, under=under), events)):
        judge.changes += bonuses
        await_judgement(stack, judge)
    return events


def _foreseen(stack: Stack, frame: Perform, rolling: Rolling) -> Rolls:
    program, roller = stack.program, frame.scopes[0].me
    if not program.hears_rolls:
        return {}
    # A game's own mechanics may add to any roll, as they see fit.
    settled = {} if stack.state.rules.modify_roll else program.settled_rolls
    if (rolls := settled.get((frame.effect, roller))) is None:
        rolls = rolls_of(stack.state, lambda dice: rolling(dice, []))
        if _always_rolls_alike(stack, frame):
            settled[frame.effect, roller] = rolls
    return rolls


def _always_rolls_alike(stack: Stack, frame: Perform) -> bool:
    """So does an ability's attack that can be made in one way only, against a plain number."""
    effect, game = stack.program.effects[frame.effect], stack.program.game
    if not (isinstance(effect, effects.Attack) and frame.effect.startswith("ability/")):
        return False
    check = comparison(effect.attack)
    if game.name is None or alternatives(check.roll)[1:]:
        return False
    return not rolls_dice(stack, game.defence if check.needs is None else check.needs)


def _for_a_low_roll(changes: list[Change]) -> tuple[list[Change], list[Change]]:
    """Advantage keeps less. Bonuses come apart, since they raise the most that will do."""
    bonuses = [each for each in changes if each.how == "add" and not each.to]
    others = (each for each in changes if each not in bonuses)
    return [replace(e, how=_FOR_A_LOW_ROLL.get(e.how, e.how)) for e in others], bonuses


def await_judgement(stack: Stack, judge: Judge) -> None:
    heard: list[tuple[str, str | None]] = [("after roll", judge.roller)]
    if judge.kind != "check":
        heard.append((f"after {judge.kind} roll", judge.roller))
    if judge.kind == "attack":
        heard.append(("about to be hit", judge.against))
    place = len(stack.frames)
    frames = stack.firing(judge.scope.but(pending=place), *heard)
    if judge.opposed:
        theirs = judge.opposed.but(pending=place).knowing(**{OPPOSING: True})
        frames += stack.firing(theirs, ("after roll", judge.against))
    stack.push(*frames, judge)


def _judge(
    stack: Stack,
    frame: Perform,
    kind: Literal["attack", "save", "check"],
    scope: Scope,
    thrown: Throw,
    needs: int,
    under: bool = False,
) -> Judge:
    roller, against = (scope.whom, scope.me) if kind == "save" else (scope.me, scope.whom)
    again = Perform(frame.effect, [scope], True, frame.branch, changes=frame.changes)
    return Judge(
        kind,
        roller,
        None if against == roller else against,
        thrown.total,
        needs,
        scope.rule,
        thrown.known_to(stack, scope, roller),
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
            ability=scope.ability if scope.is_abilitys_own else _behind(stack, frame, scope),
        )
        for scope, who in present
        if who.at and (not who.down or who.name == scope.me or is_open(state.rules.declared, who))
    ]
    if not frame.scopes:
        for scope, who in present:
            stack.idle(scope, f"{who.name} is down, so there is no roll.")
    return bool(frame.scopes)


def _behind(stack: Stack, frame: Perform, scope: Scope) -> str | None:
    """A save that a status calls for is against the ability which gave that status."""
    is_a_save = isinstance(stack.program.effects[frame.effect], effects.Save)
    if not (is_a_save and scope.rule.startswith("status.")):
        return None
    holds = stack.state.characters[scope.me].holds.get(scope.label, ())
    return next((hold.ability for hold in reversed(holds) if hold.ability), None)


def _is_struck_down(stack: Stack, frame: Perform) -> bool:
    """Midway through an ability. A rule that goes off as its owner falls may still strike."""
    scope = frame.scopes[0]
    if is_down := scope.is_abilitys_own and stack.state.characters[scope.me].down:
        stack.idle(scope, f"{scope.me} is down, so there is no roll.")
    return is_down


@performs(effects.Attack)
def _attack(stack: Stack, frame: Perform, effect: effects.Attack) -> list[Event]:
    check, usual = comparison(effect.attack), stack.program.usual_roll
    if _is_struck_down(stack, frame) or not _aimed(stack, frame):
        return []
    if len(frame.scopes) > 1 and not (usual and usual.shared):
        stack.push(*(Perform(frame.effect, [scope]) for scope in frame.scopes))
        return []

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        thrown = throw(stack, dice, events, frame.scopes, frame.scopes[0].me, "attack", check.roll)
        needs = [_needs(stack, dice, events, frame, s, check, s.whom) for s in frame.scopes]
        return [
            _judge(stack, frame, "attack", scope, thrown, each, check.under)
            for scope, each in zip(frame.scopes, needs, strict=True)
        ]

    return _roll(stack, frame, rolling, check.under)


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
        thrown = throw(stack, dice, events, [scope], scope.whom, "save", check.roll)
        needs = _needs(stack, dice, events, frame, scope, check, scope.me)
        return [_judge(stack, frame, "save", scope, thrown, needs, check.under)]

    return _roll(stack, frame, rolling, check.under)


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
    ties = effect.ties or stack.program.game.ties

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        for _ in range(_MOST_THROWS):
            thrown = throw(stack, dice, events, [scope], scope.me, "contest", mine)
            if frame.second:
                return [_judge(stack, frame, "check", scope, thrown, frame.second.needs)]
            against = throw(stack, dice, events, [scope], scope.whom, "contest", theirs)
            favoured = _in_a_tie(ties, thrown, against)
            if favoured != "again" or thrown.total != against.total:
                break
        judge = _judge(stack, frame, "check", scope, thrown, against.total + (favoured != "me"))
        judge.opposed = against.known_to(stack, scope, scope.whom).knowing(total=against.total)
        return [judge]

    return _roll(stack, frame, rolling)


def _in_a_tie(ties: tuple[effects.TieBreak, ...], mine: Throw, theirs: Throw) -> str:
    """Who would win it, or "again"."""
    leads = {"scores": mine.bonus - theirs.bonus, "advantage": mine.advantage - theirs.advantage}
    for word in ties:
        if word not in leads:
            return word
        if leads[word]:
            return "me" if leads[word] > 0 else "target"
    return "target"


@performs(effects.Roll)
def _check(stack: Stack, frame: Perform, effect: effects.Roll) -> list[Event]:
    check, scope = comparison(effect.roll), frame.scopes[0].but(target=frame.scopes[0].whom)

    def rolling(dice: Dice, events: list[Event]) -> list[Judge]:
        thrown = throw(stack, dice, events, [scope], scope.me, "check", check.roll)
        needs = _needs(stack, dice, events, frame, scope, check, scope.whom)
        judge = _judge(stack, frame, "check", scope, thrown, needs, check.under)
        judge.against = None
        return [judge]

    if effect.chance:
        events: list[Event] = []
        stack.push(*rolling(ModifiedDice(stack, [], events), events))
        return events
    return _roll(stack, frame, rolling, check.under)
