"""From an effect to those whom it is for, and on to the function that performs it."""

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeVar

from msgspec.structs import replace

from engine import limits
from engine.effects.language import effects
from engine.effects.language.effects import Aimed, Effect
from engine.effects.language.phrases import Group, recipients
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import AnyFrame, Change, Changeable, Perform, Scope, Step
from engine.effects.resolving.passives import change_of
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import is_of_side
from engine.kernel.state import Character
from engine.mechanics import space
from events.event import Event
from events.kinds.effects import Won

Kind = TypeVar("Kind", bound=Effect)
Performer = Callable[[Stack, Perform, Kind], list[Event]]
# The answers to a question, each with what it puts on the stack.
Ways = dict[str, list[AnyFrame]]
_PERFORMERS: dict[type[Effect], Performer[Any]] = {}
# These roll once for all their recipients. The rest take them one at a time.
_TOGETHER = (effects.Damage, effects.Heal, effects.TemporaryHp, effects.Save, effects.Attack)
_HALVABLE = (effects.Damage, effects.If)
_FOR_ME = (effects.Spend, effects.Restore)
# Set for those who have saved, and still take half the damage.
HALVED = "/halved"
# Set for an ability that has no target, so that only what it does to others still happens.
NOBODY = "/nobody"
# Set for the other side of a contest, to whom its roll and its verdict are the other way round.
OPPOSING = "/opposing"
# Whom a reaction named as its target, which saves asking for a `pick`.
NAMED = "/named"
# Set for what is done `by` someone else, to the one whose effect it is.
BIDDER = "/bidder"
# Set for an ability whose `spend` is not asked for.
FREE = "/free"


def performs(kind: type[Kind]) -> Callable[[Performer[Kind]], Performer[Kind]]:
    def register(performer: Performer[Kind]) -> Performer[Kind]:
        _PERFORMERS[kind] = performer
        return performer

    return register


@steps(Step)
def _step(stack: Stack, frame: Step) -> list[Event]:
    if stack.steps >= limits.RESOLUTION_STEPS:
        return stack.overruns(frame.scopes[0]) or []
    effect = stack.program.effects[frame.effect]
    scopes: dict[str, Scope] = {}
    for scope in frame.scopes:
        is_spared = HALVED in scope.facts and not isinstance(effect, _HALVABLE)
        if not is_spared and (facts := stack.facts(scope)).holds(effect.when):
            for each in (found := recipients_of(facts, effect)):
                scopes.setdefault(each.whom, each)
            if not found:
                stack.idle(scope, f"There is nobody for its `{effects.NAMES[type(effect)]}`.")
    if not scopes:
        return []
    picks = isinstance(effect, Aimed) and effect.pick
    if picks and not isinstance(effect, effects.Use):
        ways: Ways = {
            name: _performances(stack, frame.effect, [each]) for name, each in scopes.items()
        }
        if (named := str(frame.scopes[0].facts.get(NAMED))) in ways:
            ways = {named: ways[named]}
        return choice(stack, frame.scopes[0], frame.scopes[0].me, ways)
    if picks or len(scopes) == 1 or isinstance(effect, _TOGETHER):
        stack.push(*_performances(stack, frame.effect, list(scopes.values())))
    else:
        each_alone = (_performances(stack, frame.effect, [each]) for each in scopes.values())
        stack.push(*chain.from_iterable(each_alone))
    return []


def _performances(stack: Stack, effect_id: str, scopes: list[Scope]) -> list[AnyFrame]:
    """One for each who does it. From here on, and in all that it leads to, they are `me`."""
    effect = stack.program.effects[effect_id]
    if not effects.doer_of(effect):
        return [Perform(effect_id, scopes)]
    is_a_teleport = isinstance(effect, effects.Teleport)
    moves_the_fallen = is_a_teleport and effect_id in stack.program.for_the_fallen
    shares: dict[str, list[Scope]] = {}
    for scope in scopes:
        for each in as_done(stack.facts(scope), effect, moves_the_fallen=moves_the_fallen):
            shares.setdefault(each.me, []).append(each)
    if not shares:
        stack.idle(scopes[0], f'Nobody who is up is meant by `by = "{effects.doer_of(effect)}"`.')
    return [Perform(effect_id, share) for share in shares.values()]


def as_done(facts: Facts, effect: Effect, *, moves_the_fallen: bool = False) -> list[Scope]:
    """The scope as it is for each whom the effect's `by` names."""
    scope, by = facts.scope, effects.doer_of(effect)
    if by is None:
        return [scope]
    if isinstance(recipients(getattr(effect, "on", None) or "me"), Group):
        # That has made each of its members the target, and `by` means the one before.
        before = scope.but(target=next(reversed(scope.earlier), None))
        facts = Facts(facts.program, facts.state, before)
    if isinstance(who := recipients(by), Group):
        left_out = facts.scope.target if who.is_new else None
        doers = [each for each in members_of(facts, who) if each.name != left_out]
    else:
        doers = [person] if (person := facts.person(who)) and person.at else []
    # The fallen do nothing, though their team can still win.
    needs_no_strength = moves_the_fallen or isinstance(effect, effects.Victory)
    names = [each.name for each in doers if needs_no_strength or not each.down]
    bidden = scope.knowing(**{BIDDER: scope.me})
    return [
        bidden.but(me=name, source=name, whom=scope.whom if isinstance(effect, Aimed) else name)
        for name in names
    ]


def recipients_of(facts: Facts, effect: Effect) -> list[Scope]:
    scope = facts.scope
    if not isinstance(effect, Aimed):
        return [scope.but(whom=(isinstance(effect, effects.Choose) and scope.target) or scope.me)]
    ends_itself = isinstance(effect, effects.Remove) and any(
        scope.rule == f"status.{name}" for name in effect.remove
    )
    whom = recipients(
        effect.on or ("me" if isinstance(effect, _FOR_ME) or ends_itself else "target")
    )
    if NOBODY in scope.facts:
        if whom == "target":
            return []
        scope = scope.but(facts={name: v for name, v in scope.facts.items() if name != NOBODY})
    if isinstance(whom, Group):
        earlier = (*scope.earlier, *filter(None, [scope.target]))
        names = (each.name for each in members_of(facts, whom))
        fresh = [name for name in names if not (whom.is_new and name in earlier)]
        found = (scope.but(whom=name, target=name, earlier=earlier) for name in fresh)
        chosen = [s for s in found if Facts(facts.program, facts.state, s).holds(effect.where)]
        return chosen[: effect.most]
    person = facts.person(whom)
    return [scope.but(whom=person.name)] if person and person.at else []


def members_of(facts: Facts, group: Group) -> list[Character]:
    """The nearest first, and then in turn order."""
    state, centre = facts.state, facts.person(group.of)
    if centre is None or centre.at is None:
        return []
    members = [
        each
        for each in (state.characters[name] for name in state.order or state.characters)
        if each.at
        and each.down == group.fallen
        and is_of_side(facts.me, each, group.side)
        and (group.within is None or space.reaches(state, centre, each, group.within))
    ]
    return sorted(members, key=lambda each: space.distance(state, centre, each))


def passes_over(stack: Stack, frame: Perform, person: Character) -> bool:
    """Whether they are down, and the effect is not meant for the fallen."""
    if not person.down:
        return False
    scope = frame.scopes[0]
    if frame.effect in stack.program.for_the_fallen and person.name in (scope.target, scope.me):
        return person.at is None
    name = effects.NAMES[type(stack.program.effects[frame.effect])]
    why = f"{person.name} is down, and this `{name}` is not aimed at the fallen."
    stack.idle(scope, why)
    return True


def owner_of(stack: Stack, scope: Scope) -> Character:
    """The "me" of an effect's own keys, even if it is done `by` someone else."""
    return stack.state.characters[str(scope.facts.get(BIDDER, scope.me))]


def anchor_of(stack: Stack, scope: Scope, whom: effects.Anchor) -> Character | None:
    """The one by whose place an effect goes. They may have fallen, or be off the board."""
    if whom == "me":
        return owner_of(stack, scope)
    facts = stack.facts(scope)
    if whom == "nearest enemy":
        return next(iter(members_of(facts, Group("enemies", False, False, None, "me"))), None)
    return facts.person(whom)


@steps(Perform)
def _perform(stack: Stack, frame: Perform) -> list[Event]:
    effect = stack.program.effects[frame.effect]
    if not isinstance(effect, effects.Modifier):
        return _PERFORMERS[type(effect)](stack, frame, effect)
    [scope] = frame.scopes
    if scope.pending is not None and isinstance(pending := stack.frames[scope.pending], Changeable):
        if not effects.is_switched_off(effect):
            change = change_of(effect, stack.facts(scope))
            change = _turned_round(change) if OPPOSING in scope.facts else change
            pending.changes.append(replace(change, effect=frame.effect))
    return []


def _turned_round(change: Change) -> Change:
    return replace(change, to="roll" if change.to == "defence" else "defence")


@performs(effects.If)
def _branch(stack: Stack, frame: Perform, effect: effects.If) -> list[Event]:
    scope = frame.scopes[0].but(target=frame.scopes[0].whom)
    block = "then" if stack.facts(scope).holds(effect.if_) else "else"
    stack.push(*stack.then(f"{frame.effect}/{block}", [scope]))
    return []


@performs(effects.Choose)
def _choose(stack: Stack, frame: Perform, effect: effects.Choose) -> list[Event]:
    [scope] = frame.scopes
    options = {word: stack.then(f"{frame.effect}/choose/{word}", [scope]) for word in effect.choose}
    chooser = scope.target if effect.by == "target" and scope.target else scope.me
    return choice(stack, scope, chooser, options)


def choice(stack: Stack, scope: Scope, name: str, options: Ways) -> list[Event]:
    """Nobody is asked about a single option. Where nobody can be asked, the first is taken."""
    if len(options) > 1 and stack.can_ask:
        return [stack.ask(name, "choice", options, scope, scope.label, [scope.rule] * len(options))]
    stack.push(*next(iter(options.values()), []))
    return []


@performs(effects.Victory)
def _win(stack: Stack, frame: Perform, effect: effects.Victory) -> list[Event]:
    return _decide(stack, frame, effect, stack.state.characters[frame.scopes[0].me].team)


@performs(effects.Draw)
def _draw(stack: Stack, frame: Perform, effect: effects.Draw) -> list[Event]:
    return _decide(stack, frame, effect, None)


def _decide(stack: Stack, frame: Perform, effect: Effect, winner: str | None) -> list[Event]:
    state, [scope] = stack.state, frame.scopes
    if effects.is_switched_off(effect):
        return []
    if state.victor is not None or state.phase != "fight":
        return stack.idle(scope, f"There is no fight left to {'win' if winner else 'draw'}.")
    return [Won(scope.me, winner, scope.rule)]
