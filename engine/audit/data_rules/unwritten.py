"""A roll that nobody wrote down is left out. What it might have changed is then in doubt."""

from collections.abc import Iterator

from engine.effects.language import effects
from engine.effects.resolving.frames import Act, AnyFrame, Hurt, Mend, Perform, Recharge
from engine.effects.resolving.resources import RULE as RECHARGE
from engine.effects.resolving.resources import turns_to_wait
from engine.effects.resolving.stack import Stack
from engine.kernel.evolve import evolve
from engine.kernel.state import State
from engine.mechanics.statuses import ending
from engine.mechanics.turns import actions_of
from events.event import Event
from events.kinds.combat import StatusSet
from events.kinds.disputes import Doubted
from events.kinds.effects import ActionsChanged, Recharging

RULE = "core.unwritten"
# Before an ability's name, as the field that is in doubt.
SPENT = "recharging."


def doubts_left_by(stack: Stack, frame: AnyFrame) -> list[Event]:
    """For a frame that is left out."""
    fields = dict.fromkeys(_fields_at_stake(stack, frame))
    new = (each for each in fields if each not in stack.state.doubts)
    return [Doubted(name, field, True, None, RULE) for name, field in new]


def _fields_at_stake(stack: Stack, frame: AnyFrame) -> Iterator[tuple[str, str]]:
    if isinstance(frame, Recharge):
        yield frame.name, SPENT + frame.ability
    elif isinstance(frame, Hurt | Mend | Act) and frame.scope.target:
        yield frame.scope.target, "hp"
    elif isinstance(frame, Perform):
        for effect in effects.all_within((stack.program.effects[frame.effect],)):
            for scope in frame.scopes:
                name = scope.me if getattr(effect, "on", None) == "me" else scope.whom
                yield from ((name, field) for field in _changed_by(stack.state, effect))


def _changed_by(state: State, effect: effects.Effect) -> list[str]:
    match effect:
        case effects.Damage() | effects.Heal() | effects.TemporaryHp():
            return ["hp"]
        case effects.Apply():
            return [effect.apply]
        case effects.Remove():
            return list(effect.remove)
        case effects.Restore():
            return [name for name in effect.restore if name in state.rules.attributes]
    return []


def other_pasts(state: State) -> Iterator[tuple[list[Event], State]]:
    """How things stand had such rolls gone the other way: each alone, and then all of them.

    With each state come the events that lead to it.
    """
    flips = [[event] for name, field in state.doubts if (event := _flipped(state, name, field))]
    for events in flips + [[event for [event] in flips]] * (len(flips) > 1):
        twin = state.copy()
        for event in events:
            evolve(twin, event)
        if more := _actions(twin) - _actions(state):
            assert twin.active
            events = [*events, ActionsChanged(twin.active, more, twin.actions_left + more, RULE)]
            evolve(twin, events[-1])
        yield events, twin


def _flipped(state: State, name: str, field: str) -> Event | None:
    character, ability = state.characters[name], field.removeprefix(SPENT)
    if ability != field:
        return Recharging(name, ability, 0, RECHARGE) if turns_to_wait(character, ability) else None
    if field in character.statuses:
        return ending(state, character, field, RULE)
    is_status = field in state.rules.statuses and not character.down
    return StatusSet(None, name, field, None, None, RULE) if is_status else None


def _actions(state: State) -> int:
    if state.active is None:
        return 0
    active = state.characters[state.active]
    return state.rules.adjusted(state, active, "actions", actions_of(state, active))
