"""A number of actions for each turn. Each game states it as a rule of its own."""

from collections.abc import Callable

from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, takes_an_action
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.words import counted
from events.command import Command


def _left(actor: Character, actions: int, cost: int) -> str:
    takes = f", and this takes {cost}" if cost > 1 else ""
    return f"{actor.name} has {counted(max(actions, 0), 'action')} left this turn{takes}."


def action_budget(rule: Rule, count: Callable[[State, Character], int]) -> Mechanic:
    @condition(Rank.BUDGET)
    def action_left(state: State, actor: Character, command: Command) -> Verdict:
        if state.phase != "fight":
            return None
        left, resolver = state.actions_left, state.rules.resolver
        cost = (
            resolver.cost(state, command) if resolver else state.rules.actions[command.action].cost
        )
        return rule.id, left >= cost, lambda: _left(actor, left, cost)

    return Mechanic(rules=(rule,), guards=((takes_an_action, action_left),), actions_in_turn=count)


def actions_per_turn(rule: str, origin: str, summary: str, count: int) -> Mechanic:
    """For the rule `game.name`, the option `game.actions` changes the count."""
    option = f"{rule.partition('.')[0]}.actions"
    return action_budget(
        Rule(
            rule, origin, summary, (Option(option, count, "actions in a turn", least=1, most=20),)
        ),
        lambda state, character: state.rules.options[option],
    )
