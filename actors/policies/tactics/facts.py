"""Whom a target choice means, and what a condition's names are worth, as far as one can know."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from actors.view import View
from engine.board.base import square_distance
from engine.expressions import Lookup, Predicate, Value
from engine.kernel.state import Character, State
from engine.planning.viewpoint import Sighting
from engine.scenario.tactics import choice_of, condition_of, sheet_numbers
from events.event import Point


class Combatant(NamedTuple):
    """Someone on the board. What is not known of them is None."""

    name: str
    at: Point
    statuses: Collection[str]
    wounds: int
    hp: int | None
    hp_share: Fraction | None
    layers: int | None
    type: str | None
    examined: bool


def _in_full(other: Character) -> Combatant:
    known = other.hp, Fraction(other.hp, other.max_hp), other.layers, other.sheet.type
    return Combatant(other.name, other.spot, other.statuses, other.wounds, *known, True)


def _fallen_opponents(state: State, me: Character) -> list[Combatant]:
    fallen = [each for each in state.on_board if each.down and each.team != me.team]
    if not state.rules.hides_sheets:
        return [_in_full(each) for each in fallen]
    hidden = None, None, None, None
    return [
        Combatant(e.name, e.spot, e.statuses, e.wounds, *hidden, e.name in me.insights)
        for e in fallen
    ]


class Facts:
    def __init__(self, view: View) -> None:
        self.view = view
        self.offer = view.question()
        self.me = _in_full(view.me)
        team, foes, captives = view.sides()
        self.friends = self._nearest_first([_in_full(each) for each in team if not each.down])
        self.fallen = self._nearest_first([_in_full(each) for each in team if each.down])
        self.foes = self._nearest_first(map(self._as_seen, foes))
        self.captives = self._nearest_first(map(self._as_seen, captives))

    def _as_seen(self, seen: Sighting) -> Combatant:
        if seen.character:
            return _in_full(seen.character)
        # The maximum is never told, but what they have and what they lost add up to it.
        whole = (seen.hp or 0) + max(seen.wounds, 0)
        share = Fraction(seen.hp, whole) if seen.hp is not None and whole > 0 else None
        layers, kind = (seen.insight.layers, seen.insight.type) if seen.insight else (None, None)
        shown = seen.name, seen.at, seen.statuses, seen.wounds
        return Combatant(*shown, seen.hp, share, layers, kind, seen.name in self.view.me.insights)

    def _nearest_first(self, figures: Iterable[Combatant]) -> list[Combatant]:
        view, here = self.view, self.me.at

        def remoteness(figure: Combatant) -> tuple[int, int, bytes]:
            start, end = view.facing(here, figure.at)
            return (
                view.board.distance(start, end),
                square_distance(start, end),
                view.lots[figure.name],
            )

        return sorted(figures, key=remoteness)

    def fallen_foes(self) -> list[Combatant]:
        return self._nearest_first(self.view.ask(_fallen_opponents))

    def named(self, name: str | None) -> list[Combatant]:
        everyone = (*self.friends, *self.fallen, *self.foes, *self.captives)
        return [each for each in everyone if each.name == name]

    def condition(self, text: str) -> Predicate:
        rules = self.view.ask(lambda state, me: state.rules)
        return condition_of(text, rules.declared, sheet_numbers(rules))

    def ranked(self, wording: str) -> list[Combatant]:
        """Everyone whom a target choice may mean, the best first. Ties: nearest, then lot."""
        if named := self.named(wording):
            return named
        choice = choice_of(wording)
        for advice in self.view.advice:
            if means := advice.target_choices.get(choice):
                return [foe for foe in self.foes if means(self.view.me, foe.name)]
        return _CHOICES[choice](self) if choice in _CHOICES else []

    def likely_hp(self, figure: Combatant) -> int:
        """Someone unexamined is taken to be as sturdy as the viewer."""
        return self.view.me.max_hp - figure.wounds if figure.hp is None else figure.hp

    def lookup(self, target: Combatant | None) -> Lookup:
        subjects = {"me": self.me, "target": target, "nearest": next(iter(self.foes), None)}

        def value(name: str) -> Value:
            who, _, fact = name.rpartition(".")
            if not who:
                return self._of_the_fight(fact)
            figure = subjects[who]
            return None if figure is None else self._of_figure(figure, fact)

        return value

    def _of_the_fight(self, fact: str) -> Value:
        view = self.view
        if fact in ("trigger", "ability"):
            return getattr(self.offer, fact, None) or ""
        if fact == "movement_left":
            return view.speed("move")
        facts: dict[str, Value] = {"allies": len(self.friends) - 1, "opponents": len(self.foes)}
        facts |= {"round": view.round, "actions_left": view.actions_left, "taken": view.taken}
        return facts[fact] if fact in facts else view.number(None, fact)

    def _of_figure(self, figure: Combatant, fact: str) -> Value:
        if fact == "distance":
            return self.view.board.distance(*self.view.facing(self.me.at, figure.at))
        if fact == "in_sight":
            return self.view.board.sees(*self.view.facing(self.me.at, figure.at))
        if fact in figure._fields:
            known: Value = getattr(figure, fact)
            return known
        if fact in self.view.ruleset.declared.attributes:
            return self.view.number(figure.name, fact)
        return self.view.score(figure.name, fact)


_CHOICES: dict[str, Callable[[Facts], list[Combatant]]] = {
    "nearest": lambda now: now.foes,
    "farthest": lambda now: now.foes[::-1],
    "weakest": lambda now: sorted(now.foes, key=now.likely_hp),
    "strongest": lambda now: sorted(now.foes, key=lambda foe: -now.likely_hp(foe)),
    "most hurt": lambda now: sorted(now.foes, key=lambda foe: -foe.wounds),
    "captive": lambda now: now.captives,
    "self": lambda now: [now.me],
    "nearest ally": lambda now: [each for each in now.friends if each.name != now.me.name],
    "weakest ally": lambda now: sorted(now.friends, key=now.likely_hp),
    "most hurt ally": lambda now: sorted(
        (each for each in now.friends if each.hp_share != 1), key=lambda each: each.hp_share or 0
    ),
    "fallen ally": lambda now: now.fallen,
    "fallen opponent": Facts.fallen_foes,
}
