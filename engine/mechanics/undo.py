"""The GM takes a command back."""

from engine.dice import Dice
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from events.command import GM, Command
from events.event import Event
from events.kinds.table import Undone

RULE = "core.undo"


@condition(firm=True)
def _something_to_undo(state: State, actor: Character, command: Command) -> Verdict:
    if actor.name != GM:
        return RULE, False, "Only the GM can undo."
    if state.undo_point is None:
        return RULE, False, "Nothing has been done yet."
    return RULE, True, f"The last command that counts is event {state.undo_point[0]}."


def _undo(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    assert state.undo_point is not None
    first, round, turn = state.undo_point
    return [Undone(first, state.seq - 1, round, turn, RULE)]


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "The GM can take back the last accepted command, with all that followed from it, and "
            "then the one before. The log keeps both versions, and dice are rolled anew.",
        ),
    ),
    actions=(
        Action(
            name="undo",
            phrase=("take back the last action",),
            told_by_outcome=True,
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_something_to_undo,),
            resolve=_undo,
        ),
    ),
)
