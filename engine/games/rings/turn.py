"""What a turn holds."""

from engine.kernel.mechanic import Mechanic, Rank, Rule, Verdict, condition, named
from engine.kernel.state import Character, State
from engine.mechanics.budget import actions_per_turn
from events.command import GM, Command

THREE_ACTIONS = actions_per_turn(
    "rings.three_actions",
    "book",
    "Each turn gives three actions, of any kinds, which happen in the order they are declared. "
    "None can be saved for later.",
    3,
)


@condition(Rank.TURN, firm=True)
def _gm_only(state: State, actor: Character, command: Command) -> Verdict:
    if actor.name == GM:
        return None
    return "rings.no_takebacks", False, f"{actor.name} cannot take an action back; the GM can."


NO_TAKEBACKS = Mechanic(
    rules=(
        Rule("rings.no_takebacks", "book", "A declared action stands unless the GM undoes it."),
    ),
    guards=((named("undo"), _gm_only),),
)
