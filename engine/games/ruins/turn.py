"""What a turn holds."""

from functools import partial

from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, takes_an_action
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.budget import actions_per_turn
from engine.words import counted
from events.command import Command

THREE_ACTIONS = actions_per_turn(
    "ruins.three_actions", "outside", "Each turn gives three actions.", 3
)


@condition(Rank.REPEATS)
def _not_a_third_time(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase != "fight":
        return None
    action, taken = "move" if command.action == "sprint" else command.action, state.taken
    times = taken.count(action) + (taken.count("sprint") if action == "move" else 0)
    most = state.rules.options["ruins.repeats"]
    return "ruins.twice", times < most, partial(_how_often, actor, action, times, most)


def _how_often(actor: Character, action: str, times: int, most: int) -> str:
    return (
        f"{actor.name} has taken the {action} action {counted(times, 'time')} this turn; "
        f"the limit is {most}."
    )


TWICE = Mechanic(
    rules=(
        Rule(
            "ruins.twice",
            "outside",
            "No action can be taken a third time in one turn. Sprints count as moves.",
            (Option("ruins.repeats", 2, "times that one action can be taken in a turn", least=1),),
        ),
    ),
    guards=((takes_an_action, _not_a_third_time),),
)
