"""Numbers every command, so that a number means the same for a character all session long."""

from collections import Counter
from typing import NamedTuple

from actors.view import View
from engine.board.base import square_distance
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from events.command import Command
from events.event import Point

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# Each direction at half speed, and then at full speed.
_STRIDES = [(across * halves, down * halves) for halves in (1, 2) for across, down in _COMPASS]
# The rules offer each spell with up to this many sets of boosts.
_BOOST_SETS = 6
_OTHER_WAYS = 3


class Slot(NamedTuple):
    """`way` counts the abilities or words that the action can use; for a move, the strides."""

    action: str
    target: str | None
    way: int


class ActionTable:
    def __init__(self, rules: Rulebook) -> None:
        self._movers = {name for name, action in rules.actions.items() if action.speed}
        slots = []
        for action in rules.ruleset.action_names():
            if action in self._movers:
                slots += [Slot(action, None, way) for way in range(len(_STRIDES))]
                slots += [Slot(action, name, 0) for name in rules.sheets]
            else:
                ways = range(_ways(rules, action))
                slots += [Slot(action, name, way) for way in ways for name in (None, *rules.sheets)]
        self.slots = slots
        self._numbers = {slot: number for number, slot in enumerate(slots)}

    def legal(self, view: View, spots: dict[str, Point]) -> dict[int, Command]:
        """What each number that is legal now stands for. `spots` is where the others are."""
        found: dict[Slot, Command] = {}
        for action in view.open_actions():
            moves = action in self._movers
            found |= _moves(view, action, spots) if moves else _deeds(view, action)
        return {self._numbers[slot]: found[slot] for slot in found if slot in self._numbers}


def _ways(rules: Rulebook, action: str) -> int:
    if action in ACTION_FOR.values():
        counts = (
            Counter(ACTION_FOR[rules.abilities[name].kind] for name in sheet.held)[action]
            for sheet in rules.sheets.values()
        )
        return max(counts) * (_BOOST_SETS if action == "cast" else 1)
    if action == "skill":
        return len(rules.scenario.task)
    words = rules.actions[action].words
    return _OTHER_WAYS if words is None or list(words(rules)) else 1


def _deeds(view: View, action: str) -> dict[Slot, Command]:
    """With several targets a command has the slot of none, and the largest group takes it."""
    offered = view.proposals(action)
    ways = list(dict.fromkeys(command.using for command in offered))
    found = {}
    for command in filter(view.is_legal, offered):
        target = command.targets[0] if len(command.targets) == 1 else None
        found[Slot(action, target, ways.index(command.using))] = command
    return found


def _moves(view: View, action: str, spots: dict[str, Point]) -> dict[Slot, Command]:
    """Each slot aims at a point, and takes the legal move that ends nearest to it."""
    (x, y), speed = view.me.spot, view.speed(action)
    ends = {each.to: each for each in view.proposals(action) if each.to and view.is_legal(each)}
    if not ends:
        return {}
    found = {}
    for way, (across, down) in enumerate(_STRIDES):
        aim = x + across * ((speed + 1) // 2), y + down * ((speed + 1) // 2)
        found[Slot(action, None, way)] = ends[min(ends, key=lambda e: square_distance(e, aim))]
    for name, spot in spots.items():
        lengths = {end: view.board.way(end, spot) for end in ends}
        reachable = {end: length for end, length in lengths.items() if length is not None}
        if reachable:
            found[Slot(action, name, 0)] = ends[min(reachable, key=reachable.__getitem__)]
    return found
