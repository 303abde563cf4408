"""Damage and healing: the rules that change them on the way, and those that they set off."""

from engine.effects.language import effects
from engine.effects.program import DEFENCES, Program
from engine.effects.resolving.amounts import amounts, rolled_out, rolls_dice
from engine.effects.resolving.arithmetic import bounded, changed, raised, total_of, withstood
from engine.effects.resolving.facts import passive_changes, whole
from engine.effects.resolving.frames import (
    Aftermath,
    AnyFrame,
    Armour,
    Change,
    Hurt,
    Mend,
    Perform,
    Scope,
)
from engine.effects.resolving.modified_dice import PURPOSE, ROLLER, ModifiedDice
from engine.effects.resolving.performing import HALVED, performs
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.views import under_passives
from engine.kernel.numbers import change, hurt, regain
from engine.kernel.state import Character, State
from engine.mechanics.abilities import is_open
from engine.mechanics.rolls import DAMAGE
from events.event import Event, Terms
from events.kinds.combat import Damage
from events.kinds.effects import Prevented

# Marks what a hit does, with the place of its `Armour` in the stack.
ARMOUR = "/armour"
_SHEET = "core.damage_types"


def defences(program: Program, state: State, character: Character) -> list[Change]:
    """Their resistances, vulnerabilities and immunities: the sheet's, and those that rules give."""
    sheet, changes = character.sheet, passive_changes(program, state, character, DEFENCES)
    resisted = sheet.resist if isinstance(sheet.resist, dict) else dict.fromkeys(sheet.resist, "")
    changes += (
        Change("resist", "resists", _SHEET, str(n), words=(t,)) for t, n in resisted.items()
    )
    if sheet.vulnerable:
        changes.append(Change("vulnerable", "vulnerable", _SHEET, words=sheet.vulnerable))
    if sheet.immune:
        changes.append(Change("immune", "immune", _SHEET, words=sheet.immune))
    return changes


def _moment(stack: Stack, scope: Scope) -> Scope:
    """A rule's own damage or healing is a new moment, apart from the one that set it off."""
    if scope.is_abilitys_own:
        return scope.unmarked().but(source=scope.me, target=scope.whom, pending=None)
    # What a rule does to its own bearer is nobody's doing, unless someone gave them the status.
    source = None if scope.whom == scope.me else scope.me
    if scope.rule.startswith("status.") and scope.whom == scope.me:
        giver = stack.facts(scope).person("giver")
        source = giver.name if giver else None
    return Scope(scope.me, source, scope.whom, scope.whom, scope.rule, chain=scope.chain)


@performs(effects.Damage)
def _damage(stack: Stack, frame: Perform, effect: effects.Damage) -> list[Event]:
    first = frame.scopes[0]
    script = stack.program.scripts.get(first.ability or "") if first.is_abilitys_own else None
    kind = effect.type or (script and script.type) or ""
    if not frame.ready and rolls_dice(stack, effect.damage):
        frame.ready = True
        about = _moment(stack, first).knowing(**{ROLLER: first.me, PURPOSE: DAMAGE})
        stack.wait(frame, about, ("damage roll", first.me if first.is_abilitys_own else None))
        return []
    events: list[Event] = []
    dice = ModifiedDice(stack, frame.changes, events)
    blows = amounts(stack, effect.damage, frame.scopes, events, DAMAGE, dice)
    for scope, terms in reversed(list(zip(frame.scopes, blows, strict=True))):
        if HALVED in scope.facts and total_of(terms) > 0:
            terms += (("saved", total_of(terms) // 2 - total_of(terms)),)
        terms += _armour(stack, scope)
        then = (f"{frame.effect}/then", scope.but(target=scope.whom)) if effect.then else None
        moment = _moment(stack, scope).knowing(damage_type=kind)
        await_damage(stack, Hurt(terms, scope.rule, moment, then))
    return events


def _armour(stack: Stack, scope: Scope) -> Terms:
    """The game's, which comes off only the first damage that a hit does to its target."""
    state, usual = stack.state, stack.program.usual_roll
    armour = stack.frames[int(scope.facts[ARMOUR])] if ARMOUR in scope.facts else None
    if not (usual and isinstance(armour, Armour) and armour.target == scope.whom):
        return ()
    armour.target = None
    return usual.armour(under_passives(stack.program, state, state.characters[scope.whom]))


@steps(Armour)
def _after_a_hit(stack: Stack, frame: Armour) -> list[Event]:
    return []


def await_damage(stack: Stack, blow: Hurt) -> None:
    scope = blow.scope
    dealer = scope.source if scope.ability and scope.source != scope.target else None
    stack.wait(blow, scope, ("dealing damage", dealer), ("taking damage", scope.target))


def _terms(stack: Stack, blow: Hurt, changes: list[Change]) -> Terms:
    assert blow.scope.target
    changes = changes + defences(
        stack.program, stack.state, stack.state.characters[blow.scope.target]
    )
    kind = str(blow.scope.facts.get("damage_type", ""))
    return bounded(withstood(raised(blow.terms, changes), kind, changes), changes)


def damage_now(stack: Stack, blow: Hurt) -> int:
    return max(total_of(_terms(stack, blow, blow.changes)), 0)


@steps(Hurt)
def _hurt(stack: Stack, blow: Hurt) -> list[Event]:
    state, meant = stack.state, blow.scope.target
    assert meant
    target = state.characters[blow.redirections().get(meant, meant)]
    scope = blow.scope = blow.scope.but(target=target.name)
    if target.at is None or (target.down and not is_open(state.rules.declared, target)):
        return []
    if cancel := blow.cancelled_by():
        return [Prevented(target.name, "damage", cancel.rule)]
    events: list[Event] = []
    terms = _terms(stack, blow, rolled_out(stack, blow.changes, events, DAMAGE))
    event = hurt(scope.source, target, terms, blow.rule)
    if isinstance(event, Damage):
        facts = {"damage": whole(total_of(terms)), "hp_lost": event.amount}
        if blow.then:
            block, own = blow.then
            stack.push(*stack.then(block, [own.unmarked().knowing(**scope.facts | facts)]))
        stack.push(Aftermath(scope.knowing(**facts), target.down))
    return [*events, event]


@steps(Aftermath)
def _aftermath(stack: Stack, frame: Aftermath) -> list[Event]:
    scope = frame.scope
    assert scope.target
    dealer = scope.source if scope.source != scope.target else None
    frames: list[AnyFrame] = []
    target = stack.state.characters[scope.target]
    if scope.facts.get("damage"):
        still_up = None if target.down else target.name
        frames += stack.firing(scope, ("damages", dealer), ("damaged", still_up))
    if target.down and not target.hp and not frame.was_down:
        fall = scope.knowing(damage=scope.facts.get("damage", 0))
        frames += stack.firing(fall, ("down", scope.target), ("downs", dealer))
    stack.push(*frames)
    return []


@performs(effects.Heal)
def _heal(stack: Stack, frame: Perform, effect: effects.Heal) -> list[Event]:
    events: list[Event] = []
    gifts = amounts(stack, effect.heal, frame.scopes, events)
    for scope, terms in reversed(list(zip(frame.scopes, gifts, strict=True))):
        await_healing(stack, Mend(whole(total_of(terms)), scope.rule, _moment(stack, scope)))
    return events


def await_healing(stack: Stack, mend: Mend) -> None:
    scope = mend.scope.knowing(healing=mend.amount)
    stack.wait(mend, scope, ("healing", scope.source), ("being healed", scope.target))


@steps(Mend)
def _mend(stack: Stack, mend: Mend) -> list[Event]:
    characters, scope = stack.state.characters, mend.scope
    assert scope.target
    target = characters[scope.target]
    if target.at is None or "dead" in target.statuses:
        return []
    if cancel := mend.cancelled_by():
        return [Prevented(target.name, "healing", cancel.rule)]
    events: list[Event] = []
    offered = max(changed(mend.amount, rolled_out(stack, mend.changes, events)), 0)
    gain = regain(
        characters[scope.source or scope.me], target, "hp", offered, target.max_hp, mend.rule
    )
    if gain.amount:
        stack.push(*stack.firing(scope.knowing(healing=gain.amount), ("healed", target.name)))
    return [*events, gain]


@performs(effects.TemporaryHp)
def _shield(stack: Stack, frame: Perform, effect: effects.TemporaryHp) -> list[Event]:
    events: list[Event] = []
    gifts = amounts(stack, effect.temp_hp, frame.scopes, events)
    for scope, terms in zip(frame.scopes, gifts, strict=True):
        if not (target := stack.state.characters[scope.whom]).down:
            larger = max(target.temp_hp, whole(total_of(terms)))
            events += change(target, "temp_hp", larger, scope.rule)
    return events
