"""Damage that needs no attack: burning, auras and hazards."""

from collections.abc import Iterable, Iterator

from engine.board.base import inside, steps_to_area
from engine.mechanic import Mechanic, Rule
from engine.options import Option
from engine.rules.core.health import hurt
from engine.scenario.model import Area, Hazard
from engine.state import Character, State
from events.event import Event, Point

RULE = "core.lingering"


def dangers(state: State, character: Character) -> dict[str, Hazard]:
    """The hazards that would hurt this character."""
    if "surrendered" in character.statuses:
        return {}
    return {
        name: hazard
        for name, hazard in state.rules.hazards.items()
        if hazard.team != character.team and name not in state.disarmed
    }


def cross_hazards(
    state: State,
    mover: Character,
    end: Point,
    speed: int,
    blockers: tuple[Point, ...],
    events: list[Event],
) -> None:
    """The mover takes the least harmful way that their speed allows."""
    start = mover.spot
    near = [
        (name, hazard)
        for name, hazard in dangers(state, mover).items()
        if steps_to_area(start, hazard.area) + steps_to_area(end, hazard.area) <= speed
    ]
    avoided: tuple[Area, ...] = ()
    for name, hazard in sorted(near, key=lambda item: -item[1].damage):
        if not inside(end, hazard.area):
            board = state.rules.board.skirting(start, (*avoided, hazard.area))
            length = board.way(start, end, blockers)
            if length is not None and length <= speed:
                avoided += (hazard.area,)
                continue
        events.append(hurt(None, mover, ((name, hazard.damage),), RULE, events))


def _at_turn_start(state: State, character: Character) -> Iterable[Event]:
    return _burn(state, character) if character.statuses or state.rules.auras else ()


def _burn(state: State, character: Character) -> Iterator[Event]:
    rules = state.rules
    if "burning" in character.statuses:
        yield hurt(None, character, (("burning", rules.options["core.burning_damage"]),), RULE)
    for name, aura in rules.auras.items():
        owner = state.characters[name]
        if character.down or owner.team == character.team or not owner.hostile:
            continue
        near = rules.board.distance(owner.spot, character.spot) <= aura.range
        if near and not character.is_captive_of(owner.team):
            yield hurt(name, character, (("aura", aura.damage),), RULE)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A character whose turn starts takes damage if they are burning, and from the `aura` "
            "of each opponent in range who is still fighting. A hazard hurts, once a move, those "
            "who stop on it or lack the speed to go round it; its own `team` is safe. LAYERS are "
            "no help against any of these.",
            (Option("core.burning_damage", 1, "damage from burning, each turn"),),
        ),
    ),
    statuses=("burning",),
    on_turn_start=_at_turn_start,
)
