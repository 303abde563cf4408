"""A new kind of event: how it is stored, what it changes, and how it is told."""

from attrs import frozen

from turnwright.rules import Character, Event, Seen, State, evolves, stored_as, tells


@stored_as("duel.dent")
@frozen
class Dented(Event):
    """`target`'s armour loses `amount`, which leaves `armour`."""

    actor: str
    target: str
    amount: int
    armour: int
    rule: str


@evolves(Dented)
def _apply(state: State, event: Dented) -> None:
    state.characters[event.target].marks["armour"] = event.armour


@tells(Dented)
def _tell(state: State, seen: Seen) -> str:
    return f"{seen.actor} dents {seen.target}'s armour, down to {seen.armour}."


def armour_of(character: Character) -> int:
    armour: int = character.marks.get("armour", character.sheet.defence)
    return armour
