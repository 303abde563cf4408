"""A `move` that takes no action, and draws on one allowance for the whole turn."""

from collections.abc import Callable, Iterator

from attrs import evolve

from engine.effects.resolving.carried_dice import NoDice
from engine.effects.resolving.passives import step_cost
from engine.effects.resolving.values import MOVED
from engine.effects.resolving.walking import SPLIT_RULE as RULE
from engine.kernel.mechanic import Action, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.movement import moves
from events.command import Command
from events.kinds.combat import Moved


def split(move: Action) -> Action:
    """The game's own move, as far as its `speed` in all."""
    assert move.speed
    full: Callable[[State, Character], int] = move.speed

    def left(state: State, actor: Character) -> int:
        walked: int = actor.get(MOVED)
        return max(full(state, actor) - walked, 0) // step_cost(state, actor)

    @condition(spatial=True)
    def has_enough_left(state: State, actor: Character, command: Command) -> Verdict:
        made = move.resolve(state, actor, command, NoDice())
        length = sum(event.amount for event in made if type(event) is Moved)
        measure, most = state.rules.board.measure, left(state, actor)
        if not length:
            return RULE, False, f"{actor.name} is there already."
        words = f"The move is {measure(length)}, and {actor.name} has {measure(most)} left."
        return RULE, length <= most, words

    def propose(state: State, actor: Character) -> Iterator[Command]:
        return moves(state, actor, move.name, left(state, actor))

    conditions = (*move.conditions, has_enough_left)
    return evolve(move, cost=0, speed=left, conditions=conditions, propose=propose)
