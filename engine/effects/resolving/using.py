"""An ability that a rule uses for its owner: a counter-attack, or one blow of several."""

from functools import partial
from itertools import chain

from engine.effects.language import effects
from engine.effects.program import Listener, Program
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Act, Perform, Scope
from engine.effects.resolving.performing import NAMED, Ways, choice, performs, recipients_of
from engine.effects.resolving.stack import Stack
from engine.kernel.mechanic import Rank
from engine.kernel.state import Character, State
from engine.mechanics import space
from engine.mechanics.abilities import ACTION_FOR, on_sheet
from engine.names import among
from events.command import Command
from events.event import Event
from events.kinds.effects import Prevented

# The ability that was picked along with the reaction.
PICKED = "/picked"


def _commands(
    program: Program, state: State, me: Character, word: str, target: str
) -> list[Command]:
    """One that is named outright need not be on the sheet, so it can be a rule's alone."""
    abilities = state.rules.abilities
    word = among(word, me.usable) if word in abilities else word
    names = [word] if word in abilities else [n for n in me.usable if word in program.tags_of(n)]
    commands = [
        Command(
            me.name,
            ACTION_FOR[abilities[name].kind],
            (me.name if abilities[name].aimed_at == "self" else target,),
            (name,),
        )
        for name in sorted(set(names))
    ]
    return [command for command in commands if not me.down and _is_possible(state, me, command)]


def _is_possible(state: State, me: Character, command: Command) -> bool:
    """Whatever is about the turn and its budget has no say."""
    conditions = state.rules.conditions.get(command.action)
    return (
        conditions is not None
        and all(state.characters[name].at for name in command.targets)
        and all(
            (verdict := each.test(state, me, command)) is None or verdict[1]
            for each in conditions
            if each.rank > Rank.BUDGET and each is not on_sheet
        )
    )


def _uses(facts: Facts, effect: effects.Use, scopes: list[Scope]) -> list[Command]:
    """The nearest first. A blow that was meant for someone who has fallen is for any enemy."""
    state, names = facts.state, [each.whom for each in scopes]
    if effect.on is None and all(state.characters[name].down for name in names):
        foes = sorted(state.opponents(facts.me), key=partial(space.distance, state, facts.me))
        names += (each.name for each in foes if each.hostile)
    commands = (_commands(facts.program, state, facts.me, effect.use, name) for name in names)
    return list(dict.fromkeys(chain.from_iterable(commands)))


def ways_to_go_off(
    program: Program, state: State, listener: Listener, scope: Scope
) -> dict[str, Scope]:
    """By the word that takes each. A clause that opens with `use` needs something to use."""
    first = listener.clause.do[0]
    if not isinstance(first, effects.Use):
        return {listener.name: scope}
    facts = Facts(program, state, scope)
    commands = _uses(facts, first, recipients_of(facts, first))
    if first.use in state.rules.abilities:
        return {listener.name: scope} if commands else {}
    return {each.using[0]: scope.knowing(**{PICKED: each.using[0]}) for each in commands}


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
    inner = Scope(scope.me, chain=scope.chain)
    if scope.is_abilitys_own:
        inner = inner.but(chain=(*scope.chain, scope.rule), deed=scope.deed)

    ways: Ways = {each.using[0]: [Act(each, inner)] for each in commands}
    if len(targets := dict.fromkeys(each.targets[0] for each in commands)) > 1:
        # Whom first, and then with what.
        ways = {name: [Perform(frame.effect, [scope.but(whom=name)])] for name in targets}
    return choice(stack, scope, scope.me, ways)
