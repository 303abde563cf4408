"""Losing the last point of fatigue."""

from collections.abc import Iterable, Iterator

from engine.kernel.attributes import Attribute, Status
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.health import drops, revive
from events.event import Event
from events.kinds.combat import Fell

RULE = "ruins.out"


def _fall(state: State, character: Character, cause: Event) -> Iterable[Event]:
    if drops(character, cause):
        return [Fell(getattr(cause, "actor", None), character.name, "out", RULE)]
    return ()


def _come_back(state: State, winner: str | None) -> Iterator[Event]:
    if winner is None or winner != state.rules.party:
        return
    for member in state.members(winner):
        fallen = [status for status in member.statuses if status in state.rules.declared.fallen]
        if fallen and "dead" not in fallen:
            yield revive(state, None, member, 1, fallen, RULE)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, house",
            "With no fatigue left, a character is out, and stays out. In a campaign, a party "
            "that wins the fight gets them back with 1.",
        ),
    ),
    on_hp_change=_fall,
    on_fight_end=_come_back,
    attributes=(Attribute("hp", label="fatigue", most="max_hp"),),
    statuses=(Status("out", inflictable=False, fallen=True),),
)
