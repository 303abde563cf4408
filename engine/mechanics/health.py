"""Losing and regaining HP."""

from collections.abc import Iterable, Sequence

from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.placing import rising_spot
from events.event import Event, Terms
from events.kinds.combat import Changed, Damage, Paid, Recover, Revived, Shrugged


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


def drops(character: Character, cause: Event) -> bool:
    """Whether `cause` is what takes them down, and not a payment made in the same command."""
    if character.hp or character.down:
        return False
    return getattr(cause, "resource", "hp") == getattr(cause, "field", "hp") == "hp"


def revive(
    state: State, actor: str | None, fallen: Character, hp: int, cleared: Iterable[str], rule: str
) -> Revived:
    at = fallen.at and rising_spot(state, fallen.at)
    return Revived(actor, fallen.name, hp - fallen.hp, hp, at, tuple(cleared), rule)


def _rise(state: State, character: Character, cause: Event) -> Iterable[Event]:
    if character.down and character.hp > 0:
        # A fall into a status that nobody has declared is a fall like any other.
        otherwise_down = state.rules.declared.down - state.rules.declared.fallen
        if cleared := [s for s in character.statuses if s in character.downed_by - otherwise_down]:
            return [revive(state, None, character, character.hp, cleared, "core.hp")]
    return ()


MECHANIC = Mechanic(
    rules=(
        Rule(
            "core.hp",
            "house",
            "HP never goes under 0 or over the maximum. Damage takes temporary HP first. Grants "
            "of temporary HP do not add up: the larger one stands.",
        ),
    ),
    on_hp_change=_rise,
    attributes=(
        Attribute("hp", label="HP", most="max_hp"),
        Attribute("max_hp", label="maximum HP", least=1),
        Attribute("temp_hp", label="temporary HP"),
        Attribute("wounds", seen_by="everyone", internal=True),
    ),
)
