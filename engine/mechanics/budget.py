"""A number of actions for each turn. Each game states it as a rule of its own."""

from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, takes_an_action
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.words import counted
from events.command import Command


def _left(actor: Character, actions: int) -> str:
    return f"{actor.name} has {counted(max(actions, 0), 'action')} left this turn."


def actions_per_turn(rule: str, origin: str, summary: str, count: int) -> Mechanic:
    """For the rule `game.name`, the option `game.actions` changes the count."""
    option = f"{rule.partition('.')[0]}.actions"

    @condition(Rank.BUDGET)
    def action_left(state: State, actor: Character, command: Command) -> Verdict:
        if state.phase != "fight":
            return None
        left = state.actions_left
        return rule, left >= state.rules.actions[command.action].cost, lambda: _left(actor, left)

    return Mechanic(
        rules=(
            Rule(
                rule,
                origin,
                summary,
                (Option(option, count, "actions in a turn", least=1, most=20),),
            ),
        ),
        guards=((takes_an_action, action_left),),
        actions_in_turn=lambda state, character: state.rules.options[option],
    )
