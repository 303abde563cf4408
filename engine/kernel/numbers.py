"""The events that change a character's numbers. Each carries the value that it leaves."""

from collections.abc import Sequence

from attrs import evolve

from engine.kernel.state import Character, State
from events.event import Event, Terms
from events.kinds.combat import Changed, Damage, Paid, Recover, Shrugged

_Change = Damage | Paid | Recover | Changed


def hurt(
    actor: str | None, target: Character, terms: Terms, rule: str, earlier: Sequence[Event] = ()
) -> Damage | Shrugged:
    """A blow of the sum of `terms`, on top of what `earlier`, not yet applied, did to `target`."""
    dealt = 0
    for _, amount in terms:
        dealt += amount
    if dealt <= 0:
        return Shrugged(actor, target.name, terms, rule)
    hp, temp_hp = target.hp, target.temp_hp
    for event in earlier:
        if type(event) is Damage and event.target == target.name:
            hp, temp_hp = event.hp, event.temp_hp
        elif type(event) is Paid and event.target == target.name and event.resource == "hp":
            hp = event.value
    absorbed = min(dealt, temp_hp)
    lost = min(dealt - absorbed, hp)
    return Damage(actor, target.name, lost, absorbed, hp - lost, temp_hp - absorbed, terms, rule)


def regain(
    actor: Character, target: Character, resource: str, amount: int, most: int | None, rule: str
) -> Recover:
    before = target.get(resource, 0)
    gained = amount if most is None else max(min(amount, most - before), 0)
    return Recover(
        actor.name, target.name, resource, gained, amount - gained, before + gained, rule
    )


def change(character: Character, field: str, value: int, rule: str) -> list[Event]:
    """Set a number, unless it has that value already."""
    before = character.get(field, 0)
    return [Changed(character.name, field, value - before, value, rule)] if value != before else []


def pay(character: Character, resource: str, amount: int, rule: str) -> Paid:
    # Less than is owed only when the GM has waved the command through.
    held = character.get(resource, 0)
    paid = max(min(amount, held), 0)
    return Paid(character.name, resource, paid, held - paid, rule)


def put_in_sequence(state: State, events: list[Event]) -> None:
    """Rules see the state before their command, so two that change one number would each start
    from its old value. Here the later one is made to start from what the earlier one left."""
    targets = [event.target for event in events if isinstance(event, _Change)]
    if len(set(targets)) == len(targets):
        return
    changed: dict[str, Character] = {}
    for at, event in enumerate(events):
        if not isinstance(event, _Change):
            continue
        if now := changed.get(event.target):
            events[at] = event = made_again(state, event, now)
        else:
            now = changed[event.target] = state.characters[event.target].copy()
        if isinstance(event, Damage):
            now.hp, now.temp_hp = event.hp, event.temp_hp
        elif isinstance(event, Paid | Recover | Changed):
            now.put(event.field if isinstance(event, Changed) else event.resource, event.value)


def made_again(state: State, event: _Change, now: Character) -> Event:
    if isinstance(event, Damage):
        return hurt(event.actor, now, event.terms, event.rule)
    if isinstance(event, Changed):
        return evolve(event, amount=event.value - now.get(event.field, 0))
    if isinstance(event, Paid):
        return pay(now, event.resource, event.amount, event.rule)
    if event.value == now.get(event.resource, 0) + event.amount:
        return event
    declared = state.rules.attributes.get(event.resource)
    most = event.value if event.wasted else declared.ceiling(now) if declared else None
    giver, offered = state.characters[event.actor], event.amount + event.wasted
    return regain(giver, now, event.resource, offered, most, event.rule)
