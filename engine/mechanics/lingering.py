"""Damage that needs no attack: burning, auras and hazards."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from engine.board.base import inside, square_distance, steps_to_area
from engine.board.bodies import widened
from engine.kernel.mechanic import Mechanic, Rule
from engine.kernel.numbers import hurt
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.scenario.model import Area, Hazard
from events.event import Event, Point

RULE = "core.lingering"


def dangers(state: State, character: Character) -> dict[str, Hazard]:
    """The hazards that would hurt this character, widened so that their `at` alone decides."""
    if not character.pacified_by.isdisjoint(character.statuses):
        return {}
    size = character.sheet.size
    return {
        name: hazard if size == 1 else evolve(hazard, area=widened(hazard.area, size))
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
    start, ground = mover.spot, state.rules.board.for_size(mover.sheet.size)
    near = [
        (name, hazard)
        for name, hazard in dangers(state, mover).items()
        if steps_to_area(start, hazard.area) + steps_to_area(end, hazard.area) <= speed
    ]
    avoided: tuple[Area, ...] = ()
    if state.rules.revision >= 2:
        near.sort(key=lambda item: _bearing(start, end, item[1].area))
    for name, hazard in sorted(near, key=lambda item: -item[1].damage):
        if not inside(end, hazard.area):
            board = ground.skirting(start, (*avoided, hazard.area))
            length = board.way(start, end, blockers)
            if length is not None and length <= speed:
                avoided += (hazard.area,)
                continue
        events.append(hurt(None, mover, ((name, hazard.damage),), RULE, events))


def _bearing(start: Point, end: Point, area: Area) -> tuple[int, int]:
    """Orders equal hazards by where they lie, so that their order in the file decides nothing."""
    middle = area[0] + area[2], area[1] + area[3]
    from_start, from_end = (square_distance((2 * x, 2 * y), middle) for x, y in (start, end))
    return from_start, from_end


def _at_turn_start(state: State, character: Character) -> Iterable[Event]:
    return _burn(state, character) if "burning" in character.statuses or state.rules.auras else ()


def _burn(state: State, character: Character) -> Iterator[Event]:
    rules, corrected = state.rules, state.rules.revision >= 2
    if "burning" in character.statuses:
        lit_by = character.inflicted_by.get("burning") if corrected else None
        yield hurt(lit_by, character, (("burning", rules.options["core.burning_damage"]),), RULE)
    for name in filter(rules.auras.__contains__, state.order) if corrected else rules.auras:
        owner, aura = state.characters[name], rules.auras[name]
        if character.down or owner.team == character.team or not owner.hostile:
            continue
        ends = rules.board.facing(
            owner.spot, owner.sheet.size, character.spot, character.sheet.size
        )
        if rules.board.distance(*ends) > aura.range:
            continue
        in_sight = not corrected or rules.board.sees(*ends)
        if in_sight and not character.is_captive_of(owner.team):
            yield hurt(name, character, (("aura", aura.damage),), RULE)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "house",
            "A character whose turn starts takes damage if they are burning, which is dealt by "
            "whoever last set them alight, and from the `aura` of each opponent in range and in "
            "sight who is still fighting. A hazard hurts, once a move, those who stop on it or "
            "lack the speed to go round it; its own `team` is safe. LAYERS are no help against "
            "any of these.",
            (Option("core.burning_damage", 1, "damage from burning, each turn"),),
        ),
    ),
    statuses=("burning",),
    on_turn_start=_at_turn_start,
)
