"""A roll that went against a row's actor, in words that a GM can read aloud."""

from collections.abc import Iterable

from engine.mechanics.rolls import NOT_TESTS
from events.event import Event
from events.kinds.combat import Attempted, Rolled

# The results by which a row says what came of its roll.
SCORING = ("success", "damage", "gain", "hp")


def miss_in_words(actor: str, attempt: Attempted, kind: str) -> str | None:
    """None unless it is the actor's failure, or a save against them. `kind` is the roll's."""
    if attempt.needs is None:
        return None
    numbers = f"{attempt.amount} against {attempt.needs}"
    if kind == "save":
        is_foiled = attempt.success and attempt.target == actor
        return f"{attempt.actor} saved: {numbers}." if is_foiled else None
    if attempt.success or attempt.actor != actor:
        return None
    if kind == "attack":
        return f"The attack missed {attempt.target}: {numbers}."
    return f"{actor}'s roll failed: {numbers}."


def misses_in(actor: str, events: Iterable[Event]) -> list[str]:
    kinds, found = dict[str, str](), []
    for event in events:
        if type(event) is Rolled and event.purpose not in NOT_TESTS:
            kinds[event.actor] = event.purpose
        elif type(event) is Attempted:
            found.append(miss_in_words(actor, event, kinds.get(event.actor, "")))
    return [words for words in found if words]
