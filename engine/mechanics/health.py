"""HP: falling at none, and getting up with some."""

from collections.abc import Iterable

from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.state import Character, State
from engine.mechanics.placing import rising_spot
from events.event import Event
from events.kinds.combat import Revived


def drops(character: Character, cause: Event) -> bool:
    """Whether `cause` is what takes them down, and not a payment made in the same command."""
    if character.hp or getattr(cause, "resource", getattr(cause, "field", "hp")) != "hp":
        return False
    return not character.down or _is_down_for_a_while(character)


def _is_down_for_a_while(character: Character) -> bool:
    ends = [until for status, until in character.statuses.items() if status in character.downed_by]
    return bool(ends) and None not in ends and character.at is not None


def revive(
    state: State, actor: str | None, fallen: Character, hp: int, cleared: Iterable[str], rule: str
) -> Revived:
    at = fallen.at and rising_spot(state, fallen.at, fallen.sheet.size)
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
        Attribute("wounds", seen_by="everyone", resets="short_rest", internal=True),
    ),
)
