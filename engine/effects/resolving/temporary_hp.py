"""Temporary HP. Where they add up or run out, each grant is remembered by its rule."""

from attrs import evolve

from engine.effects.language import effects
from engine.effects.resolving.amounts import amounts
from engine.effects.resolving.arithmetic import total_of
from engine.effects.resolving.frames import AnyFrame, Perform, Scope, Tidy
from engine.effects.resolving.lasting import RULE, hold_for, is_over
from engine.effects.resolving.performing import performs
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.values import whole
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.numbers import change
from engine.kernel.state import Character, State
from events.event import Event
from events.kinds.effects import Grant, Granted

GRANTS = Attribute("grants", (), kind="other", internal=True)


@evolves(Granted)
def _granted(state: State, event: Granted) -> None:
    state.characters[event.target].put(GRANTS.name, event.grants)


def _left_of(holder: Character) -> list[Grant]:
    """Damage has used up the oldest first."""
    grants, left = [], holder.temp_hp
    for grant in reversed(holder.get(GRANTS.name)):
        if amount := min(grant.amount, left):
            grants.append(evolve(grant, amount=amount))
        left -= amount
    return grants[::-1]


@performs(effects.TemporaryHp)
def _grant(stack: Stack, frame: Perform, effect: effects.TemporaryHp) -> list[Event]:
    adds_up, events = stack.program.game.temp_hp_adds_up, list[Event]()
    gifts = amounts(stack, effect.temp_hp, frame.scopes, events)
    heard: list[AnyFrame] = []
    for scope, terms in zip(frame.scopes, gifts, strict=True):
        holder, amount = stack.state.characters[scope.whom], whole(total_of(terms))
        grants = _left_of(holder)
        others = [each for each in grants if adds_up and each.rule != scope.rule]
        rivals = sum(each.amount for each in grants if each not in others)
        gain = amount - (rivals if adds_up else holder.temp_hp)
        if holder.down:
            stack.idle(scope, f"{holder.name} is down, and gets no temporary HP.")
            continue
        if gain <= 0:
            stack.idle(scope, f"{holder.name} has as many temporary HP as that already.")
        if gain < 0:
            continue
        if gain:
            about = Scope(holder.name, scope.me, holder.name, chain=scope.chain)
            heard += stack.firing(about, ("gains temp hp", holder.name))
        hold = hold_for(stack, scope, effect.until) if effect.until else None
        events += change(holder, "temp_hp", whole(holder.temp_hp + gain), scope.rule)
        if adds_up or hold or holder.get(GRANTS.name):
            grant = Grant(scope.rule, amount, hold)
            events.append(Granted(holder.name, (*others, grant), scope.rule))
    stack.push(*heard)
    return events


def end_a_grant(stack: Stack, frame: Tidy) -> list[Event]:
    """For the first character who has any whose time is up."""
    for holder in stack.state.on_board:
        if not holder.temp_hp:
            continue
        grants = _left_of(holder)
        if over := [
            each for each in grants if each.hold and is_over(stack.state, each.hold, frame)
        ]:
            rest = holder.temp_hp - sum(each.amount for each in over)
            kept = tuple(each for each in grants if each not in over)
            return [*change(holder, "temp_hp", rest, RULE), Granted(holder.name, kept, RULE)]
    return []
