"""A live table's clock runs out. It is a command, so the rules read no clock and logs repeat."""

from collections.abc import Sequence

from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.resolution import since_asked
from engine.kernel.state import Character, State
from engine.story import Seen, tells
from events.command import GM, Command, Details
from events.event import Event
from events.kinds.table import Declared

RULE = "core.turn_clock"
ACTION = "timeout"


def time_out(character: str, policy: str) -> Command:
    return Command(GM, ACTION, (character,), (policy,), details=Details(implied=True))


def timed_out(events: Sequence[Event]) -> bool:
    """Whether a policy has taken over the turn, or the answer, in which `events` end."""
    return any(type(each) is Declared and each.action == ACTION for each in since_asked(events))


@condition(firm=True)
def _has_to_decide(state: State, actor: Character, command: Command) -> Verdict:
    if command.targets != (state.decider,):
        return RULE, False, "Only the character who has to decide can run out of time."
    return RULE, True, f"{state.decider}'s time is up, and {_what_follows(state)}."


def _what_follows(state: State) -> str:
    return "a policy answers" if state.offer else "a policy plays the rest of the turn"


@tells(Declared, about=ACTION)
def _tell_timeout(state: State, seen: Seen) -> str:
    return f"Time runs out for {seen.targets[0]}, and {_what_follows(state)}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "At a live table with a turn clock, a seat that stays silent for too long has the "
            "rest of that turn played by the character's policy.",
        ),
    ),
    actions=(
        Action(
            name=ACTION,
            phrase=("call time", "on {targets}"),
            rule=RULE,
            by_gm=True,
            cost=0,
            conditions=(_has_to_decide,),
            resolve=lambda state, actor, command, dice: [],
            words=None,
        ),
    ),
)
