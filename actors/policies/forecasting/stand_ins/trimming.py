"""Trims a stand-in to what bears on their part in a scene, so that the same scenes come again.

A status or a resource bears on a part if some rule that could go off there belongs to it, asks
for it, or is priced in it.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from actors.policies.forecasting.caches import MOST_KEPT, shared
from actors.policies.forecasting.rules import clauses
from actors.policies.forecasting.rules.clauses import (
    OF_MOVES,
    OF_TURNS,
    OWN_DEEDS,
    OWN_ROLLS,
    holds,
)
from actors.policies.forecasting.rules.reading import Reading
from actors.policies.forecasting.stand_ins.figure import Build, Figure, Holdings, holdings_of
from engine.effects.language import effects
from engine.effects.language.triggers import REACH_TRIGGERS, TRIGGERS
from engine.effects.program import Listener
from engine.effects.resolving.listening import FIRED
from engine.effects.resolving.values import EXTRA_MOVEMENT, MOVED
from engine.kernel.state import Character

# A blow is rehearsed for its harm alone, a deed for all that comes of it, and a move for what it
# provokes.
Part = Literal["striker", "victim", "doer", "subject", "guard", "mover", "onlooker", "idler"]
_OPPOSITE: dict[Part, Part] = {"striker": "victim", "doer": "subject", "guard": "mover"}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
_OPPOSITE |= {"onlooker": "doer", "idler": "idler"}
_ANY_ROLL = frozenset({"roll", "after roll", "contest roll"})
_STRIKING = OWN_DEEDS | OWN_ROLLS | _ANY_ROLL
_STRUCK = clauses.UNDER_ATTACK | _ANY_ROLL | {"save roll", "after save roll", "hit", "missed"}
_WOUNDED = frozenset({"damaged", "down", "out of hp"})
_CHANGED = frozenset(TRIGGERS) - _STRIKING - _STRUCK - _WOUNDED - OF_TURNS - OF_MOVES
_MOMENTS: dict[Part, frozenset[str]] = {
    "striker": _STRIKING,
    "victim": _STRUCK,
    "doer": _STRIKING | _CHANGED,
    "subject": _STRUCK | _WOUNDED | _CHANGED,
    "guard": _STRIKING.union(REACH_TRIGGERS),
    "onlooker": frozenset(),
    "idler": frozenset(TRIGGERS),
    "mover": _STRUCK | OF_MOVES.difference(REACH_TRIGGERS),
}
_FOR_LATER = ("striker", "victim", "idler")
_OF_THE_TURN = ("actions", "speed", "step_cost", "initiative")


def _is_active(part: Part) -> bool:
    return _MOMENTS[part] >= _STRIKING


def _bears_on(listener: Listener, part: Part) -> bool:
    clause, triggers = listener.clause, clauses.triggers_of(listener)
    is_active = _is_active(part)
    if part == "onlooker" and clause.whose != "mine":
        return True
    if not triggers:
        return any(_always_bears_on(effect, part, is_active) for effect in clause.do)
    moments = _MOMENTS[part] if clause.whose in ("mine", "anyone") else frozenset()
    if clause.whose != "mine":
        moments |= _MOMENTS[_OPPOSITE[part]] | _MOMENTS[part].intersection(REACH_TRIGGERS)
    is_more_harm = (
        not is_active and "damaged" in triggers and clauses.does(clause.do, effects.Damage)
    )
    # A game's own rolls have triggers of their own.
    return is_more_harm or bool(triggers & moments or triggers - TRIGGERS.keys())


def _always_bears_on(effect: effects.Effect, part: Part, is_active: bool) -> bool:
    if isinstance(effect, effects.Forbid):
        return is_active or not {"reactions", "everything"}.isdisjoint(effect.forbid)
    number = effect.to if isinstance(effect, effects.Arithmetic) else "defence"
    if number in _OF_THE_TURN:
        return part in ("striker", "doer", "mover")
    return number != "defence" or not is_active


class _Kept(NamedTuple):
    # Statuses, resources, and the other words that rules ask about.
    words: frozenset[str]
    clauses: frozenset[str]


class Couple(NamedTuple):
    doer: Figure
    subject: Figure
    # What the rules may ask about in their scene. None if that could be anything.
    words: frozenset[str] | None


class Parts:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._program = program = reading.program
        scenario = program.scenario
        self._listeners = list(program.listeners.values())
        self._words = {each.id: clauses.words_of(each) for each in self._listeners}
        # A game that is written in Python may ask for its own statuses and numbers at any time.
        is_whole = program.game.name is not None
        always = {"memorised", *(() if is_whole else Character.fields)}
        always |= {name for name, each in scenario.status.items() if each.down}
        always |= set(() if is_whole else program.base.statuses())
        self._trimmable = {*scenario.status, *scenario.resource, *Character.fields, "reactions"}
        self._trimmable = (self._trimmable | {MOVED, EXTRA_MOVEMENT}) - always
        # The words that make a difference to a scene.
        self._telling = frozenset({*self._trimmable, "taken", "actions_left"})
        self._of_defence = clauses.words_in(program.game.defence)
        self._budgets = {name for name, e in scenario.resource.items() if e.resets == "turn"}
        self._budgets |= {"reactions", MOVED, EXTRA_MOVEMENT}
        self._striking_back = [each for each in self._listeners if clauses.strikes_back(each)]
        self._bearing: Callable[[Part, str | None], list[Listener]] = cache(self._bearing_on)
        self._of_ability = cache(self._words_of_ability)
        self._own = lru_cache(MOST_KEPT)(self._kept_for_own_rules)
        self._theirs = lru_cache(MOST_KEPT)(self._asked_by_the_other)
        self._cut = lru_cache(MOST_KEPT)(self._cut_down)
        self.trimmed = lru_cache(2 * MOST_KEPT)(self._trimmed)
        self.couple = lru_cache(2 * MOST_KEPT)(self._couple)
        self.may_strike_back = lru_cache(MOST_KEPT)(self._may_strike_back)

    def _bearing_on(self, part: Part, ability: str | None) -> list[Listener]:
        if ability:
            return clauses.that_may_hold(self._program, self._bearing(part, None), ability)
        return [each for each in self._listeners if _bears_on(each, part)]

    def _kept(self, part: Part, ability: str | None, figure: Figure, other: Figure) -> _Kept:
        """Each side's share is worked out apart, since there are far more pairs than sides."""
        words, limited = self._own(part, ability, holdings_of(figure))
        return shared(_Kept(words | self._theirs(part, ability, holdings_of(other)), limited))

    def _kept_for_own_rules(self, part: Part, ability: str | None, me: Holdings) -> _Kept:
        program, own = self._program, self._holding(part, ability, me)
        names = self._of_defence.union(*(e.statuses for e in own), *(e.price for e in own))
        names.update(*(self._words[each.id] for each in own))
        for name in self._used(part, ability, me) if _is_active(part) else ():
            # Whether the turn's budgets allow it is known before it is rehearsed.
            names |= self._of_ability(name) | (program.tags_of(name) - self._budgets)
        if part in ("doer", "subject"):
            ending = me.statuses.intersection(program.endings)
            names.update(ending, (n for n, s in program.scenario.status.items() if s.stacks > 1))
            names |= clauses.words_in([program.endings[name] for name in ending])
        limited = (e for e in own if part not in _FOR_LATER or e.clause.per in ("fight", "session"))
        return _Kept(self._with_their_kin(part, names), shared(frozenset(e.id for e in limited)))

    def _asked_by_the_other(
        self, part: Part, ability: str | None, other: Holdings
    ) -> frozenset[str]:
        theirs = self._holding(_OPPOSITE[part], ability, other)
        names = set[str]().union(*(self._words[each.id] for each in theirs))
        for name in () if _is_active(part) else self._used(part, ability, other):
            names |= self._of_ability(name)
        return self._with_their_kin(part, names)

    def _holding(self, part: Part, ability: str | None, who: Holdings) -> list[Listener]:
        # What the deed gives may go off before it is over.
        given, bearing = self._program.tags_of(ability), self._bearing(part, ability)
        return [each for each in bearing if holds(each, who) or f"applies {each.name}" in given]

    def _with_their_kin(self, part: Part, names: set[str]) -> frozenset[str]:
        """With the statuses that include or lend them, and resources that pay in their place."""
        program = self._program
        if "movement" in names:
            names = names | {MOVED, EXTRA_MOVEMENT}
        includers = (program.includers[name] for name in names & program.includers.keys())
        ladders = map(program.ladder, names & program.scenario.resource.keys())
        lenders = (each for each, tags in program.lent_tags if not names.isdisjoint(tags))
        words = self._telling & names.union(*includers, *lenders, *ladders)
        return shared(words - self._budgets if part in _FOR_LATER else words)

    def _words_of_ability(self, name: str) -> set[str]:
        if not (script := self._program.scripts.get(name)):
            return set()
        return clauses.words_in(script.when, clauses.effects_of(self._program, name))

    def _used(self, part: Part, ability: str | None, user: Holdings) -> list[str]:
        if ability:
            return [ability]
        return self._weapons_of(user.build, is_all=part not in ("striker", "victim"))

    def _weapons_of(self, build: Build, *, is_all: bool) -> list[str]:
        """Or else only those by which their strength is measured."""
        harmful = [name for name, each in build.abilities.items() if each.harmful]
        unfit = self._reading.scarce | self._reading.bloodless
        return (not is_all and [name for name in harmful if name not in unfit]) or harmful

    def _couple(self, doer: Figure, subject: Figure, ability: str) -> Couple:
        is_mutual = self.may_strike_back(doer) or self.may_strike_back(subject)
        if is_mutual or self._reading.may_pick(doer, ability, "use"):
            return Couple(doer, subject, None)
        return Couple(
            self._trimmed(doer, "doer", subject, ability),
            self._trimmed(subject, "subject", doer, ability),
            self._kept("doer", ability, doer, subject).words,
        )

    def _trimmed(
        self, figure: Figure, part: Part, other: Figure, ability: str | None = None
    ) -> Figure:
        """`other` has the opposite part. With no `ability`, it is for any that does harm."""
        return self._cut(figure, self._kept(part, ability, figure, other))

    def _cut_down(self, figure: Figure, kept: _Kept) -> Figure:
        words, limited = kept
        trimmable, values = self._trimmable, []
        for name, value in figure.values:
            if name == FIRED.name:
                if fired := tuple([each for each in value if each[0] in limited]):
                    values.append((name, fired))
            elif name in words or name not in trimmable:
                values.append((name, value))
        return figure.but(
            statuses=tuple([e for e in figure.statuses if e[0] in words or e[0] not in trimmable]),
            values=tuple(values),
            givers=tuple([e for e in figure.givers if e[0] in words or e[0] not in trimmable]),
        )

    def _may_strike_back(self, figure: Figure) -> bool:
        """Then everyone in their scene may have any part."""
        return any(holds(each, holdings_of(figure)) for each in self._striking_back)
