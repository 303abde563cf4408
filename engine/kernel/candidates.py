"""A bounded list of the commands that a character could give now."""

from engine.kernel.decide import is_legal
from engine.kernel.resolution import answers_to
from engine.kernel.state import State
from events.command import Command


def open_actions(state: State) -> list[str]:
    """The characters' actions that have a place in this phase of the session."""
    if state.offer:
        return list(dict.fromkeys(answer.action for answer in answers_to(state.offer)))
    fighting = state.phase == "fight"
    return [
        name
        for name, action in state.rules.actions.items()
        if not (action.by_gm or action.answers) and (fighting or action.between_fights)
    ]


def proposals(state: State, name: str, action: str) -> list[Command]:
    """Commands of one action that are worth checking. Some may not be legal."""
    actor = state.characters[name]
    if actor.down and not state.offer:
        return [Command(name, action)] if action == "end" else []
    return list(state.rules.actions[action].propose(state, actor))


def candidates(state: State, name: str) -> list[Command]:
    return [
        command
        for action in open_actions(state)
        for command in proposals(state, name, action)
        if is_legal(state, command)
    ]
