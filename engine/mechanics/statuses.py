"""Statuses that last for a number of their bearer's actions."""

from collections.abc import Iterable, Iterator

from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.health import revive
from engine.mechanics.turns import actions_of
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


def _lose_a_turn(state: State, character: Character) -> Iterator[Event]:
    """Someone kept down for a while spends no actions, so those that they miss count instead."""
    for status, until in list(character.statuses.items()):
        if until is not None and status in character.downed_by:
            until -= actions_of(state, character)
            if (left := until - character.actions_spent) > 0:
                by = character.inflicted_by.get(status)
                yield StatusSet(by, character.name, status, left, until, "core.status")
            else:
                yield ending(state, character, status, "core.status")


def ending(state: State, character: Character, status: str, rule: str) -> Event:
    """Whoever gets up by it needs a free spot."""
    if character.downed_by.intersection(character.statuses) == {status}:
        return revive(state, None, character, character.hp, [status], rule)
    return StatusEnded(character.name, status, rule)


def _end_with_fight(state: State, winner: str | None) -> Iterator[Event]:
    for character in map(state.characters.__getitem__, state.order):
        for status, until in list(character.statuses.items()):
            if status not in character.downed_by or until is not None:
                yield ending(state, character, status, "core.fight_end")


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.status",
            "house",
            "What an ability `inflicts` wears off after `duration` of the bearer's own actions, "
            "counting those that they leave unused, and those that it makes them miss. Inflicting "
            "it again starts the count afresh. A status from `start` has no count. The end of a "
            "fight clears all but those that keep someone down with no count, such as knocked "
            "out, dead and left.",
        ),
    ),
    after_action=_wear_off,
    on_turn_skipped=_lose_a_turn,
    on_fight_end=_end_with_fight,
)
