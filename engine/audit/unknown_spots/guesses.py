"""What follows whichever spots the table used, when the state holds only a guess at some of them.

The rules are not told that a spot is a guess. They are asked again, in states where it differs.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NoReturn

import attrs

from engine import limits
from engine.kernel.decide import ConditionResult, condition_result
from engine.kernel.mechanic import Condition
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.scenario.model import Area
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Revived

# With more spots than this to fill, a condition that looks at bystanders simply goes unchecked.
_MOST_STAND_INS = 3_000
# An area is tried at this many spots along each side, and where it is nearest to what matters.
_SAMPLES = 5


class _SpotReadError(Exception):
    pass


class _UnknownSpot:
    """Takes the place of a guess, to show whether a rule looks at it."""

    def _refuse(self, *arguments: object) -> NoReturn:
        raise _SpotReadError

    __getitem__ = __iter__ = __eq__ = __hash__ = _refuse


def unplaced(state: State) -> dict[str, Area]:
    """Those on the board whose spot is a guess, each with the area that holds the real one."""
    return {
        name: area for (name, _), area in state.doubts.items() if area and state.characters[name].at
    }


def _unknown(state: State, names: Iterable[str] | None = None) -> State:
    twin, spot = state.copy(), _UnknownSpot()
    for name in unplaced(state) if names is None else names:
        twin.characters[name].at = twin.characters[name].at and spot  # type: ignore[assignment]
    return twin


def looks_at(state: State, names: Iterable[str], play: Callable[[State], object]) -> bool:
    """Whether `play` asks where any of them stands. It is cut short if so."""
    try:
        play(_unknown(state, names))
    except (_SpotReadError, TypeError):
        # The second is from an offer, which cannot be written down with such a spot in it.
        return True
    return False


class Extremes:
    """The board with every unplaced bystander gone, and with one on each spot where they may be.

    Bystanders bar the way or engage by being there, so what holds in both holds for any spots.
    """

    def __init__(self, state: State, command: Command) -> None:
        self._command = command
        areas = unplaced(state)
        self._empty, self._crowded = _unknown(state), _unknown(state)
        self._empty.on_board = [each for each in self._empty.on_board if each.name not in areas]
        crowds = {
            (each.team, tuple(each.statuses), areas[each.name]): each.name
            for each in state.on_board
            if each.name in areas and each.name != command.actor and not each.down
        }
        if sum(_size(area) for _, _, area in crowds) <= _MOST_STAND_INS:
            crowd = [each for each in self._crowded.on_board if each.name not in areas]
            for kind, name in crowds.items():
                crowd += _stand_ins(state.rules, name, *kind)
            self._crowded.on_board = crowd

    def condition_result(self, condition: Condition) -> ConditionResult | None:
        """None if it depends on a spot that is a guess."""
        try:
            empty, crowded = (
                condition_result(state, self._command, condition)
                for state in (self._empty, self._crowded)
            )
        except _SpotReadError:
            return None
        if empty is None or crowded is None or empty.holds != crowded.holds:
            return None
        if empty.holds and empty.words != crowded.words:
            return empty._replace(words="This holds wherever those with no known spot stand.")
        return empty


def _size(area: Area) -> int:
    return (area[2] - area[0] + 1) * (area[3] - area[1] + 1)


@lru_cache(maxsize=64)
def _stand_ins(
    rules: Rulebook, name: str, team: str, statuses: tuple[str, ...], area: Area
) -> list[Character]:
    one = Character.from_sheet(name, rules.sheets[name], rules.declared)
    one.team, one.statuses, one.down = team, dict.fromkeys(statuses), False
    spots = filter(rules.board.for_size(one.sheet.size).is_open, rules.board.spots_in(area))
    return [attrs.evolve(one, at=spot) for spot in spots]


def at_best(state: State, name: str) -> State | None:
    """The state with no lack of whatever `name` may have gained unseen, if there is any such."""
    pools = [
        field
        for who, field in state.doubts
        if who == name and field in state.rules.declared.resources
    ]
    if not pools:
        return None
    twin = state.copy()
    for field in pools:
        twin.characters[name].put(field, limits.NUMBER)
    return twin


def with_unseen_statuses(state: State, name: str) -> Iterator[State]:
    """The state with each opponent in turn behind a status that may have reached `name` unseen."""
    for field, attribute in state.rules.attributes.items():
        status = state.rules.declared.status_of(field)
        if attribute.kind == "character" and (name, status) in state.doubts:
            twin = state.copy()
            for other in state.on_board:
                if other.team != state.characters[name].team:
                    twin.characters[name].put(field, other.name)
                    yield twin


def effect(event: Event) -> Hashable:
    """What an event does and to whom, without the amounts that depend on what came before it."""
    fields = ("actor", "target", "rule", "terms") + ("at",) * (type(event) is not Revived)
    return tuple(getattr(event, field, None) for field in ("kind", *fields))


def doubtful(
    state: State, name: str, to: Point | None, outcome: Callable[[State], Iterable[Event]]
) -> dict[Hashable, Event]:
    """The events of an `outcome` for `name` that some spots bring about and others do not."""
    if not unplaced(state):
        return {}
    try:
        list(outcome(_unknown(state)))
    except _SpotReadError:
        found = [{effect(e): e for e in outcome(each)} for each in _layouts(state, name, to)]
        return {
            key: event
            for events in found
            for key, event in events.items()
            if not all(key in others for others in found)
        }
    return {}


def _layouts(state: State, name: str, to: Point | None) -> Iterator[State]:
    """The state as it is, with the unplaced spread over their areas, and with them closing in."""
    yield state
    areas, twin = unplaced(state), state.copy()
    own = areas.get(name)
    anchors: list[Any] = [to, *(state.characters[each].at for each in (name, *state.rules.auras))]
    anchors = [_nearest(spot, own) if own else spot for spot in anchors if spot]
    layouts = [{who: _nearest(spot, area) for who, area in areas.items()} for spot in anchors]
    for number in range(_SAMPLES**2):
        # The others go through their areas backwards, to be far off even from a shared one.
        layouts.append(
            {who: _samples(area)[number if who == name else ~number] for who, area in areas.items()}
        )
    for layout in layouts:
        for who, spot in layout.items():
            is_open = state.rules.board.for_size(state.characters[who].sheet.size).is_open(spot)
            twin.characters[who].at = spot if is_open else state.characters[who].at
        yield twin


def _nearest(spot: Point, area: Area) -> Point:
    return min(max(spot[0], area[0]), area[2]), min(max(spot[1], area[1]), area[3])


@lru_cache(maxsize=256)
def _samples(area: Area) -> Sequence[Point]:
    left, top, right, bottom = area
    last = _SAMPLES - 1
    return [
        (left + (right - left) * across // last, top + (bottom - top) * down // last)
        for down in range(_SAMPLES)
        for across in range(_SAMPLES)
    ]
