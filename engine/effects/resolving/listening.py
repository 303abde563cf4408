"""From a trigger to the rules that go off: who hears it, who is asked, and what it costs them."""

from engine.effects.language import effects
from engine.effects.language.triggers import trigger_of
from engine.effects.program import REACTIONS, Listener
from engine.effects.resolving import using
from engine.effects.resolving.arithmetic import changed
from engine.effects.resolving.bans import ban_on
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import (
    Aftermath,
    AnyFrame,
    Changeable,
    Fire,
    GoOff,
    Hear,
    Hurt,
    Judge,
    Mend,
    Scope,
    Walk,
)
from engine.effects.resolving.harm import damage_now, negated, with_dice_rolled
from engine.effects.resolving.judging import from_the_other_side, rerollers, standing_of
from engine.effects.resolving.modified_dice import PURPOSE, ROLLER
from engine.effects.resolving.passives import change_of, hearers
from engine.effects.resolving.performing import NAMED, OPPOSING
from engine.effects.resolving.precedence import hearing
from engine.effects.resolving.resources import paying
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import LAST_GIVER
from engine.effects.resolving.views import with_spot
from engine.effects.resolving.walking import catch_up
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.state import Character, State
from events.event import Event
from events.kinds.effects import Prevented, Triggered

# The marks that a rule's effects go by. All others belong to whatever set it off.
_FOR_THE_RULE = (ROLLER, PURPOSE, LAST_GIVER, OPPOSING, using.PICKED, NAMED)
# For each limited clause: the period in which it last went off, and how often it has in that.
FIRED = Attribute("fired", (), kind="other", internal=True)


@evolves(Triggered)
def _triggered(state: State, event: Triggered) -> None:
    if event.amount is not None:
        owner = state.characters[event.actor]
        others = tuple(each for each in owner.get(FIRED.name) if each[0] != event.clause)
        owner.put(FIRED.name, (*others, (event.clause, event.period, event.amount)))


def period_of(state: State, listener: Listener, deed: int | None = None) -> int:
    if listener.clause.per == "action":
        return state.seq if deed is None else deed
    periods = {"turn": state.turn, "round": state.rounds, "fight": state.fights, "session": 0}
    return periods[listener.clause.per]


def times_used(state: State, listener: Listener, owner: Character, deed: int | None = None) -> int:
    now = listener.id, period_of(state, listener, deed)
    return sum(each[2] for each in owner.get(FIRED.name) if each[:2] == now)


@steps(Fire)
def _fire(stack: Stack, frame: Fire) -> list[Event]:
    """Until a clause goes off nothing changes, so all before that one are heard in this step."""
    if not (heard := _heard(stack, frame)):
        return []
    trigger, hearings = frame.trigger, hearing(stack, frame.trigger, heard)
    if _blow_with_dice(stack, trigger, frame.scope):
        stack.push(*hearings)
    elif moment := _moment(stack, trigger, frame.scope):
        for place, hear in enumerate(hearings, start=1):
            if going_off := _going_off(stack, hear, moment):
                stack.push(*hearings[place:])
                return _set_off(stack, hear, moment, going_off)
    return []


def _heard(stack: Stack, frame: Fire) -> list[tuple[Listener, Scope]]:
    """Each clause that listens, with its owner as `me`."""
    trigger, scope, subject = frame.trigger, frame.scope, stack.state.characters[frame.subject]
    # Of their own statuses, only the one that starts or ends hears of that.
    statuses = [scope.facts.get("status")] if trigger.startswith("status") else subject.statuses
    listeners = stack.program.listener_index.concerning(trigger, subject.sheet.traits, *statuses)
    heard = []
    for listener in listeners:
        if listener.clause.whose == "mine":
            heard.append((listener, scope.seen_by(subject.name)))
        else:
            state = with_spot(stack.state, scope.target, scope.at)
            owners = hearers(state, listener, state.characters[subject.name])
            heard += ((listener, scope.seen_by(owner.name)) for owner in owners)
    return heard


@steps(Hear)
def _hear(stack: Stack, frame: Hear) -> list[Event]:
    if blow := _blow_with_dice(stack, frame.trigger, frame.scope):
        rolls: list[Event] = []
        blow.changes = with_dice_rolled(stack, blow, rolls)
        if rolls:
            stack.push(frame)
            return rolls
    if moment := _moment(stack, frame.trigger, frame.scope):
        return _set_off(stack, frame, moment, _going_off(stack, frame, moment))
    return []


def _going_off(stack: Stack, frame: Hear, moment: Scope) -> list[tuple[Listener, Scope]]:
    state, found = with_spot(stack.state, moment.target, moment.at), []
    for clause in frame.clauses:
        listener = stack.program.listeners[clause]
        scope = moment.but(me=frame.scope.me, rule=listener.rule)
        if _goes_off(stack, state, frame.trigger, listener, scope):
            found.append((listener, scope))
    return found


def _set_off(
    stack: Stack, frame: Hear, moment: Scope, going_off: list[tuple[Listener, Scope]]
) -> list[Event]:
    state, trigger = with_spot(stack.state, moment.target, moment.at), frame.trigger
    options: dict[str, tuple[Listener, Scope]] = {}
    excuses: list[Event] = []
    for listener, own in going_off:
        found = using.ways_to_go_off(stack.program, state, listener, own)
        excuses += () if found else using.why_not(stack.program, state, listener, own)
        for word, way in found.items():
            options.setdefault(word, (listener, way))
    if not options:
        return excuses
    if (stopped := stack.overruns(moment)) is not None:
        return stopped
    first, own = going_off[0]
    if not first.clause.reaction:
        stack.push(GoOff(trigger, first.id, own))
    elif stack.can_ask:
        ways: dict[str, list[AnyFrame]] = {
            word: [GoOff(trigger, listener.id, way)] for word, (listener, way) in options.items()
        }
        rules = [listener.rule for listener, _ in options.values()]
        return [stack.ask(own.me, "reaction", ways, moment, trigger, rules)]
    elif moment.pending is None:
        stack.postponed.append(frame)
    return []


def _blow_with_dice(stack: Stack, trigger: str, scope: Scope) -> Hurt | None:
    """Whoever is about to take damage knows all of it, so the dice that rules add are rolled."""
    if trigger != "taking damage" or scope.pending is None:
        return None
    blow = stack.frames[scope.pending]
    if isinstance(blow, Hurt) and any(each.dice for each in blow.changes):
        return None if blow.cancelled_by() else blow
    return None


def _moment(stack: Stack, trigger: str, scope: Scope) -> Scope | None:
    """None if there is nothing left to hear of."""
    moment = _as_it_stands(stack, scope)
    is_a_miss = moment and trigger == "about to be hit" and not moment.facts["success"]
    return None if is_a_miss else moment


def _as_it_stands(stack: Stack, scope: Scope) -> Scope | None:
    """With what earlier rules have made of the moment; None if they have called it off."""
    if scope.pending is None:
        return scope
    pending = stack.frames[scope.pending]
    if isinstance(pending, Changeable) and pending.cancelled_by():
        return None
    if isinstance(pending, Judge):
        facts = standing_of(pending)
        facts = from_the_other_side(pending, facts) if OPPOSING in scope.facts else facts
        return None if pending.is_to_be_rerolled() else scope.knowing(**facts)
    if isinstance(pending, Mend):
        return scope.knowing(healing=max(changed(pending.amount, pending.changes), 0))
    if isinstance(pending, Hurt):
        if amount := negated(stack, pending):
            scope = scope.knowing(negated=amount)
        return scope.knowing(damage=damage_now(stack, pending))
    if isinstance(pending, Walk) and stack.state.characters[pending.scope.me].down:
        return None
    return scope


def _is_able(stack: Stack, trigger: str, listener: Listener, scope: Scope) -> bool:
    owner = stack.state.characters[scope.me]
    if owner.at is None:
        return False
    if owner.down and not listener.clause.while_down:
        is_own_moment = listener.clause.whose == "mine" or scope.target == owner.name
        if not (is_own_moment and trigger_of(trigger).when_down):
            return False
    return not listener.price or _can_pay(stack, owner, listener)


def _can_pay(stack: Stack, owner: Character, listener: Listener) -> bool:
    prices = stack.program.payable(owner, listener.price).items()
    return all(owner.get(name) >= price for name, price in prices)


def _goes_off(stack: Stack, state: State, trigger: str, listener: Listener, scope: Scope) -> bool:
    owner, clause = state.characters[scope.me], listener.clause
    if not _is_able(stack, trigger, listener, scope):
        return False
    if not listener.holds_for(owner) and trigger != "status ends":
        return False
    if clause.reaction:
        gave_up = not owner.pacified_by.isdisjoint(owner.statuses)
        # What is asked about but costs nothing is a choice, which a ban on reactions leaves open.
        words = {listener.name, *listener.price, *["reactions"] * bool(listener.price)}
        if listener.price.get(REACTIONS):
            words.add("spending reactions")
        if gave_up or ban_on(stack.program, state, owner, words):
            return False
    if listener.uses and times_used(state, listener, owner, scope.deed) >= listener.uses:
        return False
    roll = None if scope.pending is None else stack.frames[scope.pending]
    if type(roll) is Judge and roll.changes and (owner.name, listener.id) in rerollers(roll):
        return False
    facts = Facts(stack.program, state, scope)
    if not facts.holds(clause.when):
        return False
    is_last = type(roll) is Judge and (roll.is_last or OPPOSING in scope.facts)
    # A rule that would change nothing has not gone off, and is not paid for.
    return not all(_is_moot(facts, effect, is_last) for effect in clause.do)


def _is_moot(facts: Facts, effect: effects.Effect, is_last_roll: bool) -> bool:
    if effects.is_switched_off(effect) or (is_last_roll and isinstance(effect, effects.Reroll)):
        return True
    if isinstance(effect, effects.Victory | effects.Draw):
        return facts.state.victor is not None or facts.state.phase != "fight"
    if not isinstance(effect, effects.Modifier):
        return False
    adds_nothing = isinstance(effect, effects.Add) and change_of(effect, facts).value == "0"
    return adds_nothing or not facts.holds(effect.when)


@steps(GoOff)
def _go_off(stack: Stack, frame: GoOff) -> list[Event]:
    state, listener, scope = stack.state, stack.program.listeners[frame.clause], frame.scope
    owner, times, period = state.characters[scope.me], None, None
    # The GM may have made a ruling while play waited for the answer.
    if listener.clause.reaction and not _is_able(stack, frame.trigger, listener, scope):
        return [Prevented(owner.name, "action", "core.down")]
    if listener.uses:
        times = times_used(state, listener, owner, scope.deed) + 1
        period = period_of(state, listener, scope.deed)
    other = scope.source if scope.target in (None, scope.me) else scope.target
    events = catch_up(stack, scope)
    events.append(
        Triggered(owner.name, other, frame.trigger, listener.id, times, period, listener.rule)
    )
    if price := stack.program.payable(owner, listener.price):
        events += paying(owner, price, listener.rule)
    aim = scope.to if scope.source == scope.me else None
    inner = scope.unmarked(*_FOR_THE_RULE).but(
        at=None, to=aim, earlier=(), chain=(*scope.chain, listener.rule)
    )
    stack.push(*stack.then(f"{listener.id}/do", [inner]))
    if price.get("hp"):
        stack.push(Aftermath.before(Scope(owner.name, chain=inner.chain), owner))
    return events
