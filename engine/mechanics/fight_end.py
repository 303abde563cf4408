"""When a fight is over, and who has won it."""

from collections.abc import Iterator

from engine import limits
from engine.dice import KeyedDice
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.options import Option
from engine.kernel.state import State
from events.event import Event
from events.kinds.table import FightEnded, SessionDecided


def teams_fighting(state: State) -> list[str]:
    """At most two of them, which is enough to know that the fight goes on."""
    first = None
    for character in state.on_board:
        if character.team != first and character.hostile:
            if first is not None:
                return [first, character.team]
            first = character.team
    return [] if first is None else [first]


def end_fight(
    state: State, dice: KeyedDice, winner: str | None, rule: str = "core.fight_end"
) -> Iterator[Event]:
    yield FightEnded(winner, state.round, rule)
    for hook in state.rules.on_fight_end:
        yield from hook(state, winner)
    if not state.rules.stages:
        yield SessionDecided(winner, True, rule)
        return
    for procedure in state.rules.between_fights:
        yield from procedure(state, dice)


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.fight_end",
            "house",
            "When a turn ends with only one team that has someone up and not surrendered, that "
            "team wins. With no such team, or after the last round allowed, it is a draw.",
            (Option("core.round_cap", 50, "rounds before a draw", least=1, most=limits.ROUNDS),),
        ),
    ),
)
