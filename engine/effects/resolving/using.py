"""An ability that a rule uses for its owner: a counter-attack, or one blow of several."""

from engine.effects.language import effects
from engine.effects.language.phrases import recipients
from engine.effects.program import Listener, Program
from engine.effects.resolving.facts import Facts
from engine.effects.resolving.frames import Act, AnyFrame, Perform, Scope
from engine.effects.resolving.performing import choice, performs
from engine.effects.resolving.stack import Stack
from engine.kernel.mechanic import Rank
from engine.kernel.state import Character, State
from engine.mechanics.abilities import ACTION_FOR, on_sheet
from events.command import Command
from events.event import Event

# The ability that was picked along with the reaction.
PICKED = "/picked"


def _commands(
    program: Program, state: State, me: Character, word: str, target: str
) -> list[Command]:
    """One that is named outright need not be on the sheet, so it can be a rule's alone."""
    abilities = state.rules.abilities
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


def ways_to_go_off(
    program: Program, state: State, listener: Listener, scope: Scope
) -> dict[str, Scope]:
    """By the word that takes each. A clause that opens with `use` needs something to use."""
    first = listener.clause.do[0]
    whom = recipients(first.on or "target") if isinstance(first, effects.Use) else None
    if not isinstance(first, effects.Use) or not isinstance(whom, str):
        return {listener.name: scope}
    facts = Facts(program, state, scope)
    target = facts.person(whom)
    commands = _commands(program, state, facts.me, first.use, target.name) if target else []
    if first.use in state.rules.abilities:
        return {listener.name: scope} if commands else {}
    return {each.using[0]: scope.knowing(**{PICKED: each.using[0]}) for each in commands}


@performs(effects.Use)
def _use(stack: Stack, frame: Perform, effect: effects.Use) -> list[Event]:
    [scope] = frame.scopes
    if (stopped := stack.overruns(scope)) is not None:
        return stopped
    me = stack.state.characters[scope.me]
    commands = _commands(stack.program, stack.state, me, effect.use, scope.whom)
    commands = [each for each in commands if each.using[0] == scope.facts.get(PICKED)] or commands
    chain = (*scope.chain, scope.rule) if scope.is_abilitys_own else scope.chain
    options: dict[str, list[AnyFrame]] = {
        each.using[0]: [Act(each, Scope(me.name, chain=chain))] for each in commands
    }
    return choice(stack, frame, me.name, options)
