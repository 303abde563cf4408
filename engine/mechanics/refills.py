"""Numbers that go back to the sheet's value at a declared moment."""

from collections.abc import Iterator

from engine.kernel.attributes import Moment
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.numbers import change
from engine.kernel.state import Character, State
from events.event import Event

RULE = "core.refill"


def refill(state: State, moment: Moment, character: Character) -> Iterator[Event]:
    for attribute in state.rules.declared.refilled.get(moment, ()):
        yield from change(character, attribute.name, attribute.full_value(character.sheet), RULE)


def _after_a_fight(state: State, winner: str | None) -> Iterator[Event]:
    if "fight" in state.rules.declared.refilled:
        for name in state.order:
            yield from refill(state, "fight", state.characters[name])


def _at_a_rest(state: State, character: Character, length: str) -> Iterator[Event]:
    yield from refill(state, "short_rest", character)
    if length == "long":
        yield from refill(state, "long_rest", character)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A game can give a number a moment at which it goes back to the sheet's value: the "
            "start of its bearer's turn, the end of a fight, or a rest of some length.",
        ),
    ),
    on_fight_end=_after_a_fight,
    on_rest=_at_a_rest,
)
