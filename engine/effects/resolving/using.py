"""An ability that a rule uses for someone: a counter-attack, an order, or one blow of several."""

from collections.abc import Callable
from functools import partial

from engine.effects.language import effects
from engine.effects.program import Listener, Program
from engine.effects.resolving.aiming import is_meant_for, is_round_its_user
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Act, Perform, Scope
from engine.effects.resolving.performing import (
    BIDDER,
    FREE,
    NAMED,
    Ways,
    as_done,
    choice,
    performs,
    recipients_of,
)
from engine.effects.resolving.stack import Stack
from engine.effects.resolving.values import ability_held
from engine.effects.resolving.views import having_paid
from engine.kernel.mechanic import Rank
from engine.kernel.state import Character, State
from engine.mechanics import space
from engine.mechanics.abilities import ACTION_FOR, on_sheet
from engine.mechanics.commands import why_down
from engine.names import among
from engine.scenario.model import Ability
from events.command import Command
from events.event import Event
from events.kinds.effects import Prevented

# The ability that was picked along with the reaction.
PICKED = "/picked"
_MOST_REASONS = 3


def _abilities(facts: Facts, effect: effects.Use) -> list[str]:
    """One that is named outright need not be on the sheet, so it can be a rule's alone."""
    if effect.from_:
        held = ability_held(facts.me, effect.from_)
        return [held] if held and held in facts.state.rules.abilities else []
    if (word := effect.use) in facts.state.rules.abilities:
        return [among(word, facts.me.usable)]
    return sorted({name for name in facts.me.usable if word in facts.program.tags_of(name)})


def _command(facts: Facts, name: str, target: str) -> Command:
    me, ability = facts.me.name, facts.state.rules.abilities[name]
    targets = (me if ability.aimed_at == "self" else target,)
    return Command(me, ACTION_FOR[ability.kind], targets, (name,))


def _obstacle(state: State, me: Character, command: Command) -> str | Callable[[], str] | None:
    """Why it cannot be done, if so. Whatever is about the turn and its budget has no say."""
    if me.down:
        return why_down(state, me)
    if (conditions := state.rules.conditions.get(command.action)) is None:
        return f"This game has no '{command.action}'."
    for name in command.targets:
        if not state.characters[name].at:
            return f"{name} is not on the board."
    for each in conditions:
        if each.rank > Rank.BUDGET and each is not on_sheet:
            if (verdict := each.test(state, me, command)) and not verdict[1]:
                return verdict[2]
    return None


def _obstacle_to(
    facts: Facts, effect: effects.Use, command: Command
) -> str | Callable[[], str] | None:
    state, me = facts.state, facts.me
    if effect.free and (script := facts.program.scripts.get(command.using[0])):
        lacking = {name: min(me.get(name) - price, 0) for name, price in script.spend.items()}
        state = having_paid(state, me, lacking)
    return _obstacle(state, state.characters[me.name], command)


def _is_unfit(facts: Facts, ability: Ability, target: Character) -> bool:
    """Whether it cannot have been meant for them, wherever they stand."""
    if ability.aimed_at in ("self", "spot") or is_round_its_user(ability):
        return False
    if ability.harmful and BIDDER in facts.scope.facts and target.team == facts.me.team:
        return True
    return not is_meant_for(facts.state, facts.me, target, ability)


def _attempts(facts: Facts, effect: effects.Use, scopes: list[Scope]) -> list[Command]:
    """The nearest first. What has no fit target, such as one who has fallen, is for any other."""
    state, me, names = facts.state, facts.me, _abilities(facts, effect)
    targets = [state.characters[each.whom] for each in scopes]
    is_open, unfit = effect.on is None, []
    nearest = partial(sorted, key=partial(space.distance, state, me))
    if is_open and all(each.down for each in targets):
        targets += nearest(each for each in state.opponents(me) if each.hostile)
    elif is_open and state.rules.revision >= 3 and me.at:
        unfit = [n for n in names if _is_unfit(facts, state.rules.abilities[n], targets[0])]
    pairs = [(name, each) for each in targets for name in names if name not in unfit]
    if not pairs and unfit:
        pairs = [
            (name, each)
            for each in nearest(each for each in state.on_board if each.hostile)
            for name in unfit
            if (each.team != me.team) == _is_for_foes(state.rules.abilities[name])
        ]
    return list(dict.fromkeys(_command(facts, name, each.name) for name, each in pairs))


def _is_for_foes(ability: Ability) -> bool:
    return ability.harmful and ability.aimed_at not in ("ally", "fallen")


def _uses(facts: Facts, effect: effects.Use, scopes: list[Scope]) -> list[Command]:
    attempts = _attempts(facts, effect, scopes)
    return [each for each in attempts if _obstacle_to(facts, effect, each) is None]


def _in_vain(facts: Facts, effect: effects.Use, scopes: list[Scope]) -> list[Event]:
    """Says why nothing can be used, unless the fight is won anyway."""
    state, me = facts.state, facts.me
    if state.rules.revision < 3 or not any(each.hostile for each in state.opponents(me)):
        return []
    attempts = _attempts(facts, effect, scopes)
    standing = [each for each in attempts if not state.characters[each.targets[0]].down]
    obstacles = (_obstacle_to(facts, effect, each) for each in standing or attempts)
    reasons = dict.fromkeys(each() if callable(each) else each for each in obstacles if each)
    why = " ".join([*reasons][:_MOST_REASONS]) or "There is nobody to use it on."
    names, what = _abilities(facts, effect), effect.use
    if effect.from_:
        what = names[0] if names else f"an ability from {effect.from_}"
        why = why if names else "None is held."
    elif not names:
        why = f"{me.name} has no ability with the tag '{effect.use}'."
    why = f"{me.name} cannot use {what}. {why}"
    return [Prevented(me.name, "effect", facts.scope.rule, why)]


def _openings(facts: Facts, first: effects.Use) -> list[tuple[Facts, list[Scope]]]:
    """Each who would use it, with those whom it is for."""
    shares: dict[str, list[Scope]] = {}
    for scope in recipients_of(facts, first):
        for each in as_done(Facts(facts.program, facts.state, scope), first):
            shares.setdefault(each.me, []).append(each)
    return [(Facts(facts.program, facts.state, own[0]), own) for own in shares.values()]


def _is_left_enough(
    program: Program, state: State, listener: Listener, owner: str, command: Command
) -> bool:
    """Whether the ability can still be paid for, once its user has paid for the clause."""
    ability, payer = state.rules.abilities[command.using[0]], state.characters[owner]
    is_priced = ability.energy or ability.cost or (ability.script and ability.script.spend)
    if command.actor != owner or not is_priced:
        return True
    after = having_paid(state, payer, program.payable(payer, listener.price))
    return _obstacle(after, after.characters[owner], command) is None


def ways_to_go_off(
    program: Program, state: State, listener: Listener, scope: Scope
) -> dict[str, Scope]:
    """By the word that takes each. Nobody is asked, or pays, for a `use` that cannot happen."""
    first, is_free = listener.clause.do[0], not (listener.price or listener.uses)
    if not isinstance(first, effects.Use):
        return {listener.name: scope}
    if state.rules.revision >= 3 and is_free and not listener.clause.reaction:
        return {listener.name: scope}
    openings = _openings(Facts(program, state, scope), first)
    commands = [each for user, scopes in openings for each in _uses(user, first, scopes)]
    if listener.price and state.rules.revision >= 3 and not first.free:
        commands = [e for e in commands if _is_left_enough(program, state, listener, scope.me, e)]
    if first.use in state.rules.abilities or first.from_ or effects.doer_of(first):
        return {listener.name: scope} if commands else {}
    return {each.using[0]: scope.knowing(**{PICKED: each.using[0]}) for each in commands}


def why_not(program: Program, state: State, listener: Listener, scope: Scope) -> list[Event]:
    """For a clause that has no way to go off. A reaction that is not offered needs no excuse."""
    first, facts = listener.clause.do[0], Facts(program, state, scope)
    if listener.clause.reaction or not isinstance(first, effects.Use):
        return []
    openings = _openings(facts, first) if facts.holds(first.when) else []
    return [event for user, scopes in openings for event in _in_vain(user, first, scopes)]


def _act(stack: Stack, scope: Scope, command: Command, *, is_free: bool) -> Act:
    """What an ability has its own user do is part of the same action."""
    inner = Scope(scope.me, facts={FREE: True} if is_free else {}, chain=scope.chain)
    if not scope.is_abilitys_own:
        return Act(command, inner)
    inner = inner.but(chain=(*scope.chain, scope.rule))
    if BIDDER in scope.facts:
        return Act(command, inner)
    if stack.state.rules.revision < 3:
        return Act(command, inner.but(deed=scope.deed))
    tags = tuple(sorted({*scope.tags, *stack.program.tags_for_parts(scope.ability)}))
    return Act(command, inner.but(deed=scope.deed, tags=tags), is_part=True)


@performs(effects.Use)
def _use(stack: Stack, frame: Perform, effect: effects.Use) -> list[Event]:
    scope = frame.scopes[0]
    if (stopped := stack.overruns(scope)) is not None:
        return stopped
    commands = _uses(stack.facts(scope), effect, frame.scopes)
    commands = [each for each in commands if each.using[0] == scope.facts.get(PICKED)] or commands
    if effect.pick and (named := scope.facts.get(NAMED)):
        if not (commands := [each for each in commands if named in each.targets]):
            return [Prevented(scope.me, "action", "core.target")]
    if not commands:
        return _in_vain(stack.facts(scope), effect, frame.scopes)
    targets = dict.fromkeys(each.targets[0] for each in commands)
    if len(targets) == 1:
        ways: Ways = {e.using[0]: [_act(stack, scope, e, is_free=effect.free)] for e in commands}
        return choice(stack, scope, scope.me, ways)
    # Whom first, and then with what.
    ways = {name: [Perform(frame.effect, [scope.but(whom=name)])] for name in targets}
    chooser = str(scope.facts.get(BIDDER, scope.me)) if effect.pick else scope.me
    return choice(stack, scope, chooser, ways)
