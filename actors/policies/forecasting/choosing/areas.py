"""Aiming an area, from where the character stands or after a step."""

from collections.abc import Iterator, Mapping, Sequence

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from engine.board.bodies import doubled_centre
from engine.effects.language.tables import Shape
from engine.effects.resolving.views import with_spot
from engine.kernel.state import Character
from engine.mechanics import areas, space
from engine.planning.kit import Tool
from events.event import Point

_MOST_STEPS = 2


def furthest(tool: Tool, shape: Shape) -> int:
    """How far from its user it can catch someone."""
    if shape.radius is None:
        return shape.cone or shape.line or 0
    return shape.radius + (tool.ability.range or 0)


def may_share(
    ahead: Forecaster, tool: Tool, shape: Shape, bystander: Character, marks: list[Character]
) -> bool:
    """Whether it could catch the bystander along with any of those."""
    if shape.radius is None or tool.ability.range is None or bystander is ahead.me:
        # A step may change whom it catches.
        return bool(marks)
    return any(space.distance(ahead.state, bystander, each) <= 2 * shape.radius for each in marks)


def best_aim(
    ahead: Forecaster, tool: Tool, shape: Shape, worths: Mapping[str, int], spot: Point | None
) -> tuple[int, Point | None]:
    """`worths` says what it is worth to catch each character."""
    state = with_spot(ahead.state, ahead.me.name, spot)
    me, most = state.characters[ahead.me.name], tool.ability.max_targets
    totals = {}
    for aim in areas.aims(state, me, shape, tool.ability.range):
        caught = [worths[c.name] for c in areas.covered(state, me, shape, aim) if c.name in worths]
        totals[aim] = sum(caught[: most if most > 1 else None])
    if not totals:
        return 0, None
    aim = ahead.view.lots.sorted(totals, lambda aim: -totals[aim])[0]
    return totals[aim], aim


def promising_steps(
    ahead: Forecaster,
    tool: Tool,
    shape: Shape,
    worths: Mapping[str, int],
    spots: Sequence[Point],
    to_beat: int,
) -> Iterator[Point]:
    """The few spots that look best when walls are ignored, and only people are aimed at."""
    size, length = ahead.me.sheet.size, furthest(tool, shape)
    people = [
        (each, doubled_centre(each.spot, each.sheet.size), worths[each.name])
        for each in ahead.state.on_board
        if worths.get(each.name) and each is not ahead.me
    ]
    takes_in = areas.bearing(ahead.state, shape)
    hopes = {}
    for spot in spots:
        x, y = doubled_centre(spot, size)
        near = [
            ((across - x, down - y), worth)
            for each, (across, down), worth in people
            if max(abs(across - x), abs(down - y)) <= 2 * length + size + each.sheet.size - 2
        ]
        if sum(worth for _, worth in near if worth > 0) <= max(to_beat, 0):
            continue
        if shape.radius is None:
            headings = [offset for offset, worth in near if worth > 0]
            headings += [(a[0] + b[0], a[1] + b[1]) for a in headings for b in headings if a < b]
            hope = max(sum(w for offset, w in near if takes_in(h, offset)) for h in headings)
        else:
            is_thrown = tool.ability.range is not None
            hope = sum(worth for _, worth in near if worth > 0 or not is_thrown)
        if hope > to_beat:
            hopes[spot] = hope
    # `spots` are the nearest first, and equals stay so.
    return iter(sorted(hopes, key=lambda spot: -hopes[spot])[:_MOST_STEPS])
