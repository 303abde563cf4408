"""What the rules in a rehearsal are told of the world beyond their scene."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from actors.policies.forecasting.rules.reading import HP_WORDS
from actors.policies.forecasting.stand_ins.from_characters import STURDY
from actors.policies.forecasting.stand_ins.stocks import PLENTY, after_step
from engine.effects.resolving.facts import Facts
from events.event import Point

# What a few stand-ins on an empty floor cannot tell.
_OF_THE_FIGHT = frozenset({"round", "allies", "enemies", "attacks"})
_OF_ANYONE = frozenset({"grounds", *HP_WORDS})
_OF_PLACES = frozenset(
    {"allies_beside()", "enemies_beside()", "allies_within()", "enemies_within()", "flanked()"}
)
_FUNCTIONS = _OF_PLACES | {"standing()", "fallen()"}

# Asks how much is really held of a stock that was topped up, and the most that can be.
STOCK = "/stock"

# Who asks, for which name of the language, and with what arguments.
Question = tuple[str, str, tuple[Any, ...]]
Surroundings = Callable[[Question], Any]


def nothing_around(question: Question) -> None:
    return None


def told(
    surroundings: Surroundings,
    is_alone: bool,
    is_topped_up: bool,
    real_spots: Mapping[str, Point | None],
    facts: Facts,
    name: str,
) -> Any:
    """None if the scene itself has the answer.

    A scene on the real board starts from `real_spots`. Once it has moved someone, the
    surroundings are out of date about who stands where.
    """
    if name in _OF_PLACES and _has_any_moved(facts, real_spots, real_spots):
        return None
    if name in _FUNCTIONS:
        return None if is_alone else partial(_answer, surroundings, facts.me.name, name)
    if name in _OF_THE_FIGHT:
        return _answer(surroundings, facts.me.name, name)
    who, _, fact = name.rpartition(".")
    if fact not in _OF_ANYONE and fact not in facts.program.scenario.resource:
        return None
    if not (person := facts.person(who) if who else facts.bare):
        return None
    if is_topped_up and fact in facts.program.scenario.resource:
        if stock := _answer(surroundings, person.name, STOCK, fact):
            return after_step(person.get(fact) - PLENTY, *stock)
    if fact not in _OF_ANYONE:
        return None
    if fact == "grounds":
        has_moved = _has_any_moved(facts, [person.name], real_spots)
        return None if has_moved else _answer(surroundings, person.name, fact)
    if person.max_hp != 2 * STURDY:
        return None
    hp, most = _answer(surroundings, person.name, "health") or (person.sheet.hp, person.sheet.hp)
    hp = max(min(hp + person.hp - STURDY, most), 0)
    return {"hp": hp, "max_hp": most, "hp_share": Fraction(hp, most), "wounds": most - hp}[fact]


def _answer(surroundings: Surroundings, who: str, name: str, *arguments: Any) -> Any:
    return surroundings((who, name, arguments))


def _has_any_moved(facts: Facts, names: Iterable[str], spots: Mapping[str, Point | None]) -> bool:
    return any(name in spots and facts.state.characters[name].at != spots[name] for name in names)
