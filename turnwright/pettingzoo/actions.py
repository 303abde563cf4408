"""Numbers every command, so that a number means the same for a character all session long."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from actors.policies.tactics.aiming import caught_by
from actors.view import View
from engine.board.base import square_distance
from engine.kernel.resolution import ANSWERS
from engine.kernel.rulebook import Rulebook
from engine.mechanics.abilities import ACTION_FOR
from events.command import Command
from events.event import Point

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# Each direction at half speed, and then at full speed.
_STRIDES = [(across * halves, down * halves) for halves in (1, 2) for across, down in _COMPASS]
# A trained agent knows its actions by their numbers, so no count in `_ways` may change.
_WAYS_OF_A_SPELL = 6
_OTHER_WAYS = 3


class Slot(NamedTuple):
    """`way` counts the abilities or words that the action can use; for a move, the strides."""

    action: str
    target: str | None
    way: int


class ActionTable:
    def __init__(self, rules: Rulebook) -> None:
        self._movers = {name for name, action in rules.actions.items() if action.speed}
        # Each word that can answer an offer, by its action.
        self._answers: dict[str, list[str | None]] = {
            name: [*action.words(rules)] or [None]
            for name, action in rules.actions.items()
            if action.answers and action.words and name != ANSWERS["dice"]
        }
        slots = []
        names = rules.ruleset.action_names()
        # Split movement replaces the game's own move, under the same name.
        for action in dict.fromkeys(names) if rules.resolver else names:
            if rules.actions[action].answers:
                ways = range(len(self._answers.get(action, ())))
                slots += [Slot(action, None, way) for way in ways]
            elif action in self._movers:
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
            if words := self._answers.get(action):
                for answer in view.proposals(action):
                    found[Slot(action, None, words.index(next(iter(answer.using), None)))] = answer
            elif action in self._movers:
                found |= _moves(view, action, spots)
            else:
                found |= _uses(view, spots) if action == "use" else _deeds(view, action)
        return {self._numbers[slot]: found[slot] for slot in found if slot in self._numbers}


def _ways(rules: Rulebook, action: str) -> int:
    if action in ACTION_FOR.values():
        counts = (
            Counter(ACTION_FOR[rules.abilities[name].kind] for name in sheet.held)[action]
            for sheet in rules.sheets.values()
        )
        return max(counts) * (_WAYS_OF_A_SPELL if action == ACTION_FOR["spell"] else 1)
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
        found[Slot(action, _sole_target(command), ways.index(command.using))] = command
    return found


def _uses(view: View, spots: dict[str, Point]) -> dict[Slot, Command]:
    """An area's slot for a target catches them, and a spot's is the nearest to them.

    With no target it is the first on offer, which for an area is the best against opponents.
    """
    held = [name for name in view.me.sheet.held if view.abilities[name].kind == "scripted"]
    legal = list(filter(view.is_legal, view.proposals("use")))
    found: dict[Slot, Command] = {}
    for way, name in enumerate(held):
        script = view.abilities[name].script
        own = [command for command in legal if command.using[0] == name]
        if script and script.area:
            for command in own:
                caught = [each.name for each in view.ask(caught_by, name, command.to)]
                for target in (None, *caught):
                    found.setdefault(Slot("use", target, way), command)
        elif ends := {command.to: command for command in own if command.to}:
            found[Slot("use", None, way)] = own[0]
            for target, spot in spots.items():
                found[Slot("use", target, way)] = _nearest(ends, spot)
        else:
            found |= {Slot("use", _sole_target(command), way): command for command in own}
    return found


def _nearest(ends: dict[Point, Command], aim: Point) -> Command:
    return ends[min(ends, key=partial(square_distance, aim))]


def _sole_target(command: Command) -> str | None:
    return command.targets[0] if len(command.targets) == 1 else None


def _moves(view: View, action: str, spots: dict[str, Point]) -> dict[Slot, Command]:
    """Each slot aims at a point, and takes the legal move that ends nearest to it."""
    (x, y), speed = view.me.spot, view.speed(action)
    ends = {each.to: each for each in view.proposals(action) if each.to and view.is_legal(each)}
    if not ends:
        return {}
    found = {}
    for way, (across, down) in enumerate(_STRIDES):
        aim = x + across * ((speed + 1) // 2), y + down * ((speed + 1) // 2)
        found[Slot(action, None, way)] = _nearest(ends, aim)
    for name, spot in spots.items():
        lengths = {end: view.board.way(end, spot) for end in ends}
        reachable = {end: length for end, length in lengths.items() if length is not None}
        if reachable:
            found[Slot(action, name, 0)] = ends[min(reachable, key=reachable.__getitem__)]
    return found
