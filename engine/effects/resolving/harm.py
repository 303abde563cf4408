"""Damage and healing: the rules that change them on the way, and those that they set off."""

from engine.effects.language import effects
from engine.effects.program import DEFENCES, Program
from engine.effects.resolving.amounts import amounts, rolled_out, rolls_dice
from engine.effects.resolving.arithmetic import changed, total_of
from engine.effects.resolving.blows import by_type, worked_out
from engine.effects.resolving.frames import (
    Aftermath,
    AnyFrame,
    Armour,
    Change,
    Hurt,
    Mend,
    Perform,
    Scope,
    Tidy,
)
from engine.effects.resolving.modified_dice import PURPOSE, ROLLER, ModifiedDice
from engine.effects.resolving.passives import passive_changes
from engine.effects.resolving.performing import HALVED, performs
from engine.effects.resolving.stack import Stack, steps
from engine.effects.resolving.values import DAMAGE_OF, whole
from engine.effects.resolving.views import under_passives
from engine.kernel.numbers import change, hurt, regain
from engine.kernel.state import Character, State
from engine.mechanics.abilities import is_open
from engine.mechanics.rolls import DAMAGE
from events.event import Event, Terms
from events.kinds.combat import Damage, Fell
from events.kinds.effects import Prevented

# Marks what a hit does, with the place of its `Armour` in the stack.
ARMOUR = "/armour"
_SHEET = "core.damage_types"


def defences(program: Program, state: State, character: Character) -> list[Change]:
    """Their resistances, vulnerabilities and immunities: the sheet's, and those that rules give."""
    sheet, changes = character.sheet, passive_changes(program, state, character, DEFENCES)
    for kind in sheet.resist:
        amount = str(sheet.resist[kind]) if isinstance(sheet.resist, dict) else ""
        changes.append(Change("resist", "resists", _SHEET, amount, words=(kind,)))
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
    whom = scope.whom
    return Scope(scope.me, source, whom, whom, scope.rule, chain=scope.chain, deed=scope.deed)


@performs(effects.Damage)
def _damage(stack: Stack, frame: Perform, effect: effects.Damage) -> list[Event]:
    first = frame.scopes[0]
    script = stack.program.scripts.get(first.ability or "") if first.is_abilitys_own else None
    kind = effect.type or (script and script.type) or ""
    formulas = effect.damage, *effect.plus.values()
    if not frame.ready and any(rolls_dice(stack, each) for each in formulas):
        frame.ready = True
        about = _moment(stack, first).knowing(**{ROLLER: first.me, PURPOSE: DAMAGE})
        stack.wait(frame, about, ("damage roll", first.me if first.is_abilitys_own else None))
        return []
    events: list[Event] = []
    dice = ModifiedDice(stack, frame.changes, events)
    blows = amounts(stack, effect.damage, frame.scopes, events, DAMAGE, dice)
    # What is added to the roll is added once, but all its dice are multiplied.
    factors = [each for each in frame.changes if each.how == "multiply"]
    dice = ModifiedDice(stack, factors, events)
    others = {
        name: amounts(stack, formula, frame.scopes, events, DAMAGE, dice)
        for name, formula in effect.plus.items()
    }
    for place, scope in reversed(list(enumerate(frame.scopes))):
        terms = blows[place] + _armour(stack, scope)
        plus = [(name, _of_type(name, each[place])) for name, each in others.items()]
        then = (f"{frame.effect}/then", scope.but(target=scope.whom)) if effect.then else None
        moment = _moment(stack, scope).knowing(damage_type=kind)
        if effect.by == "target":
            moment = moment.but(source=scope.target, ability=None)
        is_halved = HALVED in scope.facts
        await_damage(stack, Hurt(terms, scope.rule, moment, then, plus, is_halved, factors))
    return events


def _of_type(kind: str, terms: Terms) -> Terms:
    return tuple((f"{label} {kind}", points) for label, points in terms)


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
    kinds = blow.scope.facts.get("damage_type"), *(kind for kind, _ in blow.plus)
    scope = blow.scope = blow.scope.but(types=tuple(str(each) for each in kinds if each))
    dealer = scope.source if scope.ability and scope.source != scope.target else None
    stack.wait(blow, scope, ("dealing damage", dealer), ("taking damage", scope.target))


def _terms(stack: Stack, blow: Hurt, changes: list[Change]) -> Terms:
    assert blow.scope.target
    changes = changes + defences(
        stack.program, stack.state, stack.state.characters[blow.scope.target]
    )
    return worked_out(blow, changes, cancels=stack.program.game.resistance_cancels)


def _shares(stack: Stack, blow: Hurt, changes: list[Change], most: int) -> dict[str, int]:
    assert blow.scope.target
    shields = defences(stack.program, stack.state, stack.state.characters[blow.scope.target])
    shares = by_type(blow, changes + shields, cancels=stack.program.game.resistance_cancels)
    return {DAMAGE_OF + kind: max(min(points, most), 0) for kind, points in shares.items()}


def with_dice_rolled(stack: Stack, blow: Hurt, events: list[Event]) -> list[Change]:
    if not blow.changes:
        return []
    dice = ModifiedDice(stack, blow.factors, events)
    return rolled_out(stack, blow.changes, events, DAMAGE, dice)


def damage_now(stack: Stack, blow: Hurt) -> int:
    return max(total_of(_terms(stack, blow, blow.changes)), 0)


def negated(stack: Stack, blow: Hurt) -> int:
    """How much more it would be, but for the immunities on its target's sheet."""
    assert blow.scope.target
    target = stack.state.characters[blow.scope.target]
    if not target.sheet.immune:
        return 0
    shields = defences(stack.program, stack.state, target)
    changes = blow.changes + [e for e in shields if (e.how, e.rule) != ("immune", _SHEET)]
    terms = worked_out(blow, changes, cancels=stack.program.game.resistance_cancels)
    return max(total_of(terms) - damage_now(stack, blow), 0)


@steps(Hurt)
def _hurt(stack: Stack, blow: Hurt) -> list[Event]:
    state, meant = stack.state, blow.scope.target
    assert meant
    target = state.characters[blow.redirections().get(meant, meant)]
    scope = blow.scope = blow.scope.but(target=target.name)
    if target.at is None or (target.down and not is_open(state.rules.declared, target)):
        return stack.idle(scope, f"{target.name} is down, and takes no damage.")
    if cancel := blow.cancelled_by():
        return [Prevented(target.name, "damage", cancel.rule)]
    events: list[Event] = []
    changes = with_dice_rolled(stack, blow, events)
    terms = _terms(stack, blow, changes)
    event = hurt(scope.source, target, terms, blow.rule)
    if isinstance(event, Damage):
        added = [kind for each in blow.changes if each.how == "add" for kind in each.words]
        scope = scope.but(types=tuple(dict.fromkeys([*scope.types, *added])))
        facts = {"damage": whole(total_of(terms)), "hp_lost": event.amount}
        if excess := facts["damage"] - event.amount - event.absorbed:
            facts["excess"] = excess
        if blow.then:
            block, own = blow.then[0], blow.then[1].unmarked().but(types=scope.types)
            shares = _shares(stack, blow, changes, facts["damage"])
            stack.push(*stack.then(block, [own.knowing(**scope.facts | facts | shares)]))
        stack.push(Aftermath.before(scope.knowing(**facts), target))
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
    fall = scope.knowing(damage=scope.facts.get("damage", 0))
    if frame.had_hp and not target.hp:
        frames += stack.firing(fall, ("out of hp", scope.target))
    if target.down and not target.hp and not frame.was_down:
        frames += stack.firing(fall, ("down", scope.target), ("downs", dealer))
    stack.push(*frames)
    return []


@performs(effects.Kill)
def _kill(stack: Stack, frame: Perform, effect: effects.Kill) -> list[Event]:
    """Death by a rule of one's own is the doing of whoever set it off, or gave the status."""
    [scope] = frame.scopes
    target = stack.state.characters[scope.whom]
    if effects.is_switched_off(effect):
        return []
    if "dead" in target.statuses:
        return stack.idle(scope, f"{target.name} is dead already.")
    killer = scope.source if target.name == scope.me else scope.me
    if killer in (None, target.name) and (giver := stack.facts(scope).person("giver")):
        killer = giver.name
    killer = None if killer == target.name else killer
    moment = scope.unmarked().but(source=killer, target=target.name, pending=None)
    fall = Aftermath(moment.knowing(damage=0), target.down, had_hp=False)
    stack.push(fall, *stack.firing(moment, ("killed", target.name)), Tidy())
    return [Fell(killer, target.name, "dead", scope.rule), *change(target, "hp", 0, scope.rule)]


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
        return stack.idle(scope, f"{target.name} is dead or gone, and past healing.")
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
