"""What can be told of a rule by reading it: its words, and the kinds of moment that it hears."""

import re
from collections.abc import Iterable
from functools import lru_cache

from actors.policies.forecasting.stand_ins.figure import Holdings
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.phrases import Group, recipients
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_named
from engine.effects.program import Listener, Program, blocks_of_ability
from engine.names import without_owner

OWN_DEEDS = frozenset({"action", "after action", "hits", "misses", "damages", "downs", "displaces"})
OWN_ROLLS = frozenset({"attack roll", "after attack roll", "damage roll", "dealing damage"})
UNDER_ATTACK = frozenset({"targeted", "attacked", "about to be hit", "taking damage"})
OF_TURNS = frozenset({"turn start", "turn end", "round start", "round end"})
OF_TURNS |= {"fight start", "fight end", "rest"}
OF_MOVES = frozenset({"moving", "moved", "enters ground", *REACH_TRIGGERS})
_BRACKETS = re.compile(r"\([^()]*\)")
_TAGGED = re.compile(r"""["']([^"']*)["'] (not )?in ability\.tags""")
_NAMED = re.compile(r"""ability == ["']([^"']*)["']""")
_TEXT = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def text_of(*things: object) -> str:
    """Their conditions and sums, and the names that they hold, but for what they give or forbid."""
    found = _TEXT.findall(re.sub(r"\bapply='[^']*'|\bforbid=\([^)]*\)", "", repr(things)))
    return " ; ".join(one or other for one, other in found)


def words_among(text: str) -> set[str]:
    """A name may hold hyphens or spaces, and a hyphen may also be a minus."""
    names = (each.strip() for each in re.split(r"""["';\\]""", text))
    return {*re.findall(r"[\w-]*\w", text), *re.findall(r"\w+", text), *names}


def words_in(*things: object) -> set[str]:
    return words_among(text_of(*things))


def asked_who_gave(text: str) -> list[str]:
    """The statuses that it names in `gave`."""
    return re.findall(r"gave\([^)]*?([\w-][\w -]*)\W*\)", text)


def words_of(listener: Listener) -> set[str]:
    return words_in(listener.clause.when, listener.clause.do)


def triggers_of(listener: Listener) -> frozenset[str]:
    return _named(listener.clause.on)


@lru_cache(maxsize=1_000)
def _named(triggers: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(trigger_named, triggers))


def holds(listener: Listener, who: Holdings) -> bool:
    if listener.table == "trait":
        return listener.name in who.build.sheet.traits
    return listener.table == "rule" or not listener.statuses.isdisjoint(who.statuses)


def demands_of(listener: Listener) -> list[str]:
    """The parts of its condition that must all hold."""
    return _demands_in(listener.clause.when or "")


@lru_cache(maxsize=1_000)
def _demands_in(condition: str) -> list[str]:
    text = " ".join(condition.split())
    while _BRACKETS.search(text):
        text = _BRACKETS.sub("_", text)
    return [] if " or " in text else text.split(" and ")


def that_may_hold(
    program: Program, listeners: list[Listener], ability: str | None
) -> list[Listener]:
    """Without those whose condition plainly asks for another ability than that."""
    if not ability or ability not in program.scripts:
        return listeners
    if does(effects_of(program, ability), effects.Use):
        return listeners
    tags, name = program.tags_of(ability), without_owner(ability)

    def rules_it_out(demand: str) -> bool:
        if tagged := _TAGGED.fullmatch(demand):
            return (tagged[1] in tags) == bool(tagged[2])
        return (named := _NAMED.fullmatch(demand)) is not None and named[1] != name

    return [each for each in listeners if not any(map(rules_it_out, demands_of(each)))]


def does(block: Iterable[Effect], *kinds: type[Effect]) -> bool:
    return any(isinstance(each, kinds) for each in all_within(tuple(block)))


def group_of(effect: Effect) -> Group | None:
    whom = recipients(effect.on) if isinstance(effect, effects.Aimed) and effect.on else None
    return whom if isinstance(whom, Group) else None


def is_for_a_group(effect: Effect) -> bool:
    return group_of(effect) is not None


def strikes_back(listener: Listener) -> bool:
    """Whether someone who is only a target may act by it."""
    block = listener.clause.do
    acts = does(block, effects.Use, effects.Attack) or any(map(is_for_a_group, all_within(block)))
    return acts and not triggers_of(listener) <= OWN_DEEDS | OF_TURNS | OF_MOVES


def effects_of(program: Program, ability: str) -> list[Effect]:
    """With those of the abilities that it uses in turn."""
    names, found = [ability], list[Effect]()
    for each in names:
        blocks = blocks_of_ability(program.scenario.ability[each], program.scripts[each])
        inner = [effect for block in blocks.values() for effect in all_within(block)]
        used = [e.use for e in inner if isinstance(e, effects.Use)]
        names += (n for n in dict.fromkeys(used) if n in program.scripts and n not in names)
        found += inner
    return found
