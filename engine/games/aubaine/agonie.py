"""A countdown to death at 0 HP."""

from collections.abc import Iterable

from engine.kernel.attributes import Attribute, Status
from engine.kernel.mechanic import Mechanic, OnlyWith, Rule
from engine.kernel.numbers import change
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.health import drops
from events.event import Event
from events.kinds.combat import Damage, Fell, StatusEnded, StatusSet
from events.kinds.table import Ruled

RULE = "aubaine.agonie"


def _count_down(state: State, character: Character) -> Iterable[Event]:
    if "agonie" not in character.statuses:
        return ()
    if character.agonie_count > 1:
        return change(character, "agonie_count", character.agonie_count - 1, RULE)
    return [
        StatusSet(None, character.name, "dead", None, None, RULE),
        StatusEnded(character.name, "agonie", RULE),
        StatusEnded(character.name, "knocked_out", RULE),
    ]


def _on_hp_change(state: State, character: Character, cause: Event) -> Iterable[Event]:
    if character.hp:
        return ()
    if drops(character, cause):
        return [
            Fell(getattr(cause, "actor", None), character.name, "knocked_out", RULE),
            StatusSet(None, character.name, "agonie", None, None, RULE),
            *change(character, "agonie_count", state.rules.options["aubaine.agonie_count"], RULE),
        ]
    if type(cause) is Damage and cause.rule != "core.lingering":
        return _count_down(state, character)
    return ()


def _ruled_dead(character: Character, dead: bool) -> list[Event] | None:
    """Death takes the place of any other way of being fallen."""
    if not dead:
        return None
    fallen = [s for s in (*character.statuses, "dead") if s in character.downed_by and s != "left"]
    changes = [("hp", 0), *((status, status == "dead") for status in fallen)]
    return [Ruled(character.name, field, value, "core.ruling") for field, value in changes]


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, outside, house",
            "At 0 HP a character falls into Agonie. A count of 3 drops by one whenever their "
            "place in the order comes and whenever a further attack does damage, and they die "
            "when it runs out. Until then they are knocked out but open to attacks and healing, "
            "and any healing or a resuscitation has them up again.",
            (
                Option("aubaine.agonie", False, "whether it applies", "flag"),
                Option("aubaine.agonie_count", 3, "where the count starts", least=1),
            ),
        ),
    ),
    on_hp_change=OnlyWith("aubaine.agonie", _on_hp_change),
    on_turn_skipped=_count_down,
    attributes=(Attribute("agonie_count", label="Agonie count", internal=True),),
    statuses=(
        Status(
            "agonie",
            label="in Agonie",
            inflictable=False,
            fallen=True,
            open_to_abilities=True,
            details=("agonie_count",),
        ),
        Status("dead", inflictable=False, fallen=True, ruled=_ruled_dead),
    ),
)
