"""Statuses that last for a number of their bearer's actions."""

from collections.abc import Iterable, Iterator

from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from events.event import Event
from events.kinds.combat import StatusEnded, StatusSet


def inflict(actor: Character, target: Character, status: str, duration: int) -> list[Event]:
    if status in target.statuses and target.statuses[status] is None:
        return []
    # The action that brings it on oneself is not one of those that it lasts for.
    until = target.actions_spent + duration + (target is actor)
    return [StatusSet(actor.name, target.name, status, duration, until, "core.status")]


def _wear_off(state: State, character: Character) -> Iterable[Event]:
    if not character.statuses:
        return ()
    ended = []
    for status, until in character.statuses.items():
        if until is not None and until <= character.actions_spent:
            ended.append(StatusEnded(character.name, status, "core.status"))
    return ended


def _end_with_fight(state: State, winner: str | None) -> Iterator[Event]:
    for name in state.order:
        for status in list(state.characters[name].statuses):
            if status not in state.characters[name].downed_by:
                yield StatusEnded(name, status, "core.fight_end")


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.status",
            "house",
            "What an ability `inflicts` wears off after `duration` of the bearer's own actions, "
            "counting those that they leave unused. Inflicting it again starts the count afresh. "
            "A status from `start` has no count. The end of a fight clears all but those that "
            "keep someone down, such as knocked out, dead and left.",
        ),
    ),
    after_action=_wear_off,
    on_fight_end=_end_with_fight,
)
