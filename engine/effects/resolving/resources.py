"""Spending and restoring: resources, a turn's actions and movement, uses, and recharging."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.dice import parse_dice
from engine.effects.language import effects
from engine.effects.language.keys import Formula
from engine.effects.language.phrases import comparison
from engine.effects.language.tables import Script
from engine.effects.program import Program
from engine.effects.resolving.amounts import amount
from engine.effects.resolving.frames import Aftermath, Perform, Recharge, Scope
from engine.effects.resolving.performing import performs
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import EXTRA_MOVEMENT, whole
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.numbers import change, pay, regain
from engine.kernel.state import Character, State
from events.event import Event
from events.kinds.combat import Attempted, Changed, Paid, Recover, Used
from events.kinds.effects import ActionsChanged, Recharging

RULE = "core.recharge"
# Each ability that is spent, with the turns that it has yet to wait.
RECHARGING = Attribute("recharging", (), kind="other", resets="fight", internal=True)
OF_THE_TURN = ("actions", "movement")
# For each maximum, the number that it bounds.
_BOUNDED_BY = {"max_hp": "hp", "max_energy": "energy"}


@evolves(Recharging)
def _recharging(state: State, event: Recharging) -> None:
    target = state.characters[event.target]
    waits = dict(target.get(RECHARGING.name)) | {event.ability: event.amount}
    target.put(RECHARGING.name, tuple(sorted(each for each in waits.items() if each[1])))


@evolves(ActionsChanged)
def _actions_changed(state: State, event: ActionsChanged) -> None:
    state.actions_left = event.value


def turns_to_wait(character: Character, ability: str) -> int:
    waits: tuple[tuple[str, int], ...] = character.get(RECHARGING.name)
    return dict(waits).get(ability, 0) if waits else 0


def price_now(program: Program, state: State, user: Character, script: Script) -> Mapping[str, int]:
    """Between fights there are no turns, so a turn's budgets limit nothing."""
    price = program.payable(user, script.spend)
    if state.phase == "fight":
        return price
    attributes = state.rules.attributes
    return {name: n for name, n in price.items() if attributes[name].resets != "turn"}


def paying(holder: Character, price: Mapping[str, int], rule: str) -> list[Event]:
    if _BOUNDED_BY.keys().isdisjoint(price):
        return [pay(holder, name, owed, rule) for name, owed in price.items()]
    shifts = {name: -owed for name, owed in price.items()}
    return _one_by_one(holder, shifts, lambda now, name, step: _take(now, name, -step, rule))


def _take(holder: Character, name: str, owed: int, rule: str) -> list[Event]:
    """What a maximum bounds comes down with it. That of HP stays at least 1."""
    paid = pay(holder, name, min(owed, holder.max_hp - 1) if name == "max_hp" else owed, rule)
    if bounded := _BOUNDED_BY.get(name):
        return [*change(holder, bounded, min(holder.get(bounded), paid.value), rule), paid]
    return [paid]


def _one_by_one(
    holder: Character, shifts: dict[str, int], shift: Callable[[Character, str, int], list[Event]]
) -> list[Event]:
    """A maximum rises before what it bounds, and falls after it. Each sees what the last left."""
    if _BOUNDED_BY.keys().isdisjoint(shifts):
        return [event for name, step in shifts.items() for event in shift(holder, name, step)]
    events: list[Event] = []
    for name in sorted(shifts, key=lambda name: -shifts[name] if name in _BOUNDED_BY else 0):
        events += (made := shift(holder, name, shifts[name]))
        holder = holder.copy()
        for event in made:
            if isinstance(event, Paid | Recover | Changed):
                number = event.field if isinstance(event, Changed) else event.resource
                holder.put(number, event.value)
    return events


def price_paid(
    program: Program, state: State, user: Character, ability: str, *, is_free: bool
) -> list[Event]:
    """What an ability's script asks of whoever uses it."""
    script, rule = program.scripts[ability], f"ability.{ability}"
    events = [] if is_free else paying(user, price_now(program, state, user, script), rule)
    if script.recharge and state.phase == "fight":
        turns = script.recharge if isinstance(script.recharge, int) else 1
        events.append(Recharging(user.name, ability, turns, RULE))
    return events


@steps(Recharge)
def _recharge(stack: Stack, frame: Recharge) -> list[Event]:
    name, ability = frame.name, frame.ability
    user, recharge = stack.state.characters[name], stack.program.scripts[ability].recharge
    if not isinstance(recharge, str):
        return [Recharging(name, ability, turns_to_wait(user, ability) - 1, RULE)]
    check, facts = comparison(recharge), stack.facts(Scope(name))
    roll = stack.dice.roll_expression(name, "recharge", facts.given(parse_dice(check.roll)), RULE)
    needs = whole(facts.exact(check.needs or 0)) + check.beyond
    success = roll.total <= needs if check.under else roll.total >= needs
    back = [Recharging(name, ability, 0, RULE)] if success else []
    return [*roll.events, Attempted(name, None, success, roll.total, needs, RULE), *back]


def _most(program: Program, state: State, holder: Character, name: str) -> int:
    attribute = state.rules.attributes[name]
    if resource := program.scenario.resource.get(name):
        return resource.most_for(attribute.full_value(holder.sheet))
    return attribute.ceiling(holder)


def _shift(stack: Stack, scope: Scope, holder: Character, name: str, step: int) -> list[Event]:
    state, rule = stack.state, scope.rule
    if name in OF_THE_TURN:
        if state.active != holder.name or state.phase != "fight":
            return stack.idle(scope, f"It is not {holder.name}'s turn, so they have no {name}.")
        if name == "movement":
            return change(holder, EXTRA_MOVEMENT, whole(holder.get(EXTRA_MOVEMENT) + step), rule)
        left = whole(max(state.actions_left + step, 0))
        return [ActionsChanged(holder.name, left - state.actions_left, left, rule)]
    if name == "max_hp":
        most = max(whole(holder.max_hp + step), 1)
        return change(holder, "hp", min(holder.hp, most), rule) + change(holder, name, most, rule)
    if name not in state.rules.attributes:
        shifted = _shift_uses(state, holder, name, step, rule)
        lack = "spent no use of" if step > 0 else "no counted use left of"
        return shifted or stack.idle(scope, f"{holder.name} has {lack} {name}.")
    if step > 0:
        most = _most(stack.program, state, holder, name)
        return [regain(state.characters[scope.me], holder, name, step, most, rule)]
    if name == "hp":
        stack.push(Aftermath.before(Scope(scope.me, chain=scope.chain), holder))
    if not holder.get(name):
        return stack.idle(scope, f"{holder.name} has no {name} to lose.")
    return _take(holder, name, -step, rule)


def _shift_uses(state: State, holder: Character, name: str, step: int, rule: str) -> list[Event]:
    events: list[Event] = []
    if most := state.rules.abilities[name].uses:
        used = max(0, min(holder.uses.get(name, 0) - step, most))
        events += [Used(holder.name, name, used, rule)] * (used != holder.uses.get(name, 0))
    if step > 0 and turns_to_wait(holder, name):
        events.append(Recharging(holder.name, name, 0, rule))
    return events


def renewed_for_a_turn(state: State, user: Character) -> list[Event]:
    if not user.uses:
        return []
    used = (name for name, times in user.uses.items() if times)
    abilities = state.rules.abilities
    return [Used(user.name, name, 0, "core.uses") for name in used if abilities[name].per == "turn"]


def _shift_all(stack: Stack, scope: Scope, steps: dict[str, Formula], sign: int) -> list[Event]:
    events: list[Event] = []
    sizes = {name: amount(stack, formula, scope, events) for name, formula in steps.items()}
    shifts = {name: sign * size for name, size in sizes.items() if size > 0}
    if not shifts:
        return events + stack.idle(scope, f"The amount of {' and '.join(sizes)} is not above 0.")
    holder = stack.state.characters[scope.whom]
    return events + _one_by_one(holder, shifts, partial(_shift, stack, scope))


@performs(effects.Spend)
def _spend(stack: Stack, frame: Perform, effect: effects.Spend) -> list[Event]:
    return _shift_all(stack, frame.scopes[0], effect.spend, -1)


@performs(effects.Restore)
def _restore(stack: Stack, frame: Perform, effect: effects.Restore) -> list[Event]:
    return _shift_all(stack, frame.scopes[0], effect.restore, 1)
