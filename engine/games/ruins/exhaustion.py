"""Being down to the last point of fatigue."""

from collections.abc import Iterable

from engine.games.ruins.text import disputed, reading
from engine.kernel.attributes import Status
from engine.kernel.mechanic import Mechanic, Pool, Rank, Rule, Verdict, condition, takes_an_action
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.words import listed
from events.command import Command
from events.event import Event
from events.kinds.combat import StatusEnded, StatusSet
from events.kinds.table import Ruled

RULE = "ruins.exhausted"


def _set_in(state: State, character: Character) -> Iterable[Event]:
    exhausted = "exhausted" in character.statuses
    if character.hp == 0 and exhausted:
        return [StatusEnded(character.name, "exhausted", RULE)]
    if 0 < character.hp <= state.rules.options["ruins.exhausted_at"] and not exhausted:
        return [StatusSet(None, character.name, "exhausted", None, None, RULE)]
    return ()


def _on_hp_change(state: State, character: Character, cause: Event) -> Iterable[Event]:
    if state.phase != "fight" or (type(cause) is Ruled and cause.field != "hp"):
        return ()
    return _set_in(state, character)


def _lift(state: State) -> Iterable[Event]:
    threshold = state.rules.options["ruins.exhausted_at"]
    lifted = []
    for character in state.on_board:
        if "exhausted" in character.statuses and character.hp > threshold and not character.down:
            lifted.append(StatusEnded(character.name, "exhausted", RULE))
    return lifted


@condition(Rank.ACTOR)
def _has_the_strength(state: State, actor: Character, command: Command) -> Verdict:
    if "exhausted" not in actor.statuses or state.phase != "fight":
        return None
    allowed = dict.fromkeys(("recover", "disengage", reading(state.rules, "ruins.exhausted_may")))
    words = f"{actor.name} is exhausted, and can only {listed(allowed, 'or')}."
    return RULE, command.action in allowed, words


def _penalty(state: State, roller: Character, pool: Pool) -> None:
    if "exhausted" in roller.statuses:
        if pool.purpose in ("recover", "defence", reading(state.rules, "ruins.exhausted_may")):
            pool.terms.append(("exhausted", -state.rules.options["ruins.exhausted_dice"]))


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling, house",
            "A character with just 1 fatigue is exhausted: they may recover, defend and "
            "disengage, in French also stand up, and nothing more. It passes at the end of any "
            "turn that leaves them with more. The page has lost the size of the penalty, so we "
            "take one die from recovering, from defending, and from disengaging in English or "
            "standing up in French.",
            (
                disputed("ruins.exhausted_may", "the action that is allowed at a penalty"),
                Option("ruins.exhausted_at", 1, "the fatigue at which it sets in"),
                Option("ruins.exhausted_dice", 1, "dice lost to the penalty"),
            ),
        ),
    ),
    guards=((takes_an_action, _has_the_strength),),
    modify_roll=_penalty,
    on_hp_change=_on_hp_change,
    on_fight_start=_set_in,
    on_turn_end=_lift,
    statuses=(Status("exhausted", inflictable=False),),
)
