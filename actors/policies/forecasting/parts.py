"""Trims a stand-in to what bears on their part in a scene, so that the same scenes come again.

A status or a resource bears on a part if some rule that could go off there belongs to it, asks
for it, or is priced in it.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from actors.policies.forecasting import clauses
from actors.policies.forecasting.clauses import OF_MOVES, OF_TURNS, OWN_DEEDS, OWN_ROLLS
from actors.policies.forecasting.reading import Reading
from actors.policies.forecasting.stand_ins import Build, Figure
from engine.effects.language import effects
from engine.effects.language.triggers import REACH_TRIGGERS, TRIGGERS
from engine.effects.program import Listener
from engine.effects.resolving.facts import EXTRA_MOVEMENT, MOVED
from engine.effects.resolving.listening import FIRED
from engine.kernel.state import Character

# A blow is rehearsed for its harm alone, a deed for all that comes of it, and a move for what it
# provokes.
Part = Literal["striker", "victim", "doer", "subject", "guard", "mover", "onlooker", "idler"]
_OPPOSITE: dict[Part, Part] = {"striker": "victim", "doer": "subject", "guard": "mover"}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
_OPPOSITE |= {"onlooker": "doer", "idler": "idler"}
_MOST_CASTS = 20_000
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
_OF_THE_TURN = ("actions", "speed", "step_cost", "initiative")


def _bears_on(listener: Listener, part: Part) -> bool:
    clause, triggers = listener.clause, clauses.triggers_of(listener)
    is_active = _MOMENTS[part] >= _STRIKING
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


class _Holdings(NamedTuple):
    """All that says which rules hold for someone."""

    build: Build
    statuses: frozenset[str]


def _holdings(figure: Figure) -> _Holdings:
    return _Holdings(figure.build, frozenset([name for name, _ in figure.statuses]))


def _holds(listener: Listener, who: _Holdings) -> bool:
    if listener.table == "trait":
        return listener.name in who.build.sheet.traits
    return listener.table == "rule" or not listener.statuses.isdisjoint(who.statuses)


class _Kept(NamedTuple):
    # Statuses, resources, and the other words that rules ask about.
    words: frozenset[str]
    clauses: frozenset[str]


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
        self._budgets = {name for name, e in scenario.resource.items() if e.resets == "turn"}
        self._budgets |= {"reactions", MOVED, EXTRA_MOVEMENT}
        self._striking_back = [each for each in self._listeners if clauses.strikes_back(each)]
        self._bearing = cache(self._bearing_on)
        self._kept = lru_cache(maxsize=_MOST_CASTS)(self._relevant)

    def _bearing_on(self, part: Part, ability: str | None) -> list[Listener]:
        possible = (e for e in self._listeners if clauses.may_hold(self._program, e, ability))
        return [each for each in possible if _bears_on(each, part)]

    def _relevant(self, part: Part, ability: str | None, me: _Holdings, other: _Holdings) -> _Kept:
        program, scenario = self._program, self._program.scenario
        user = me if _MOMENTS[part] >= _STRIKING else other
        used = (
            [ability]
            if ability
            else self._weapons_of(user.build, is_all=part not in ("striker", "victim"))
        )
        # What the deed gives may go off before it is over.
        given = program.tags_of(ability)
        own, theirs = (
            [
                e
                for e in self._bearing(each, ability)
                if _holds(e, who) or f"applies {e.name}" in given
            ]
            for each, who in ((part, me), (_OPPOSITE[part], other))
        )
        names = clauses.words_in(program.game.defence)
        names.update(*(e.statuses for e in own), *(e.price for e in own))
        names.update(*(self._words[each.id] for each in own + theirs))
        for name in used:
            if script := program.scripts.get(name):
                names |= clauses.words_in(script.when, clauses.effects_of(program, name))
            if _MOMENTS[part] >= _STRIKING:
                # Whether the turn's budgets allow it is known before it is rehearsed.
                names |= program.tags_of(name) - self._budgets
        if part in ("doer", "subject"):
            ending = me.statuses.intersection(program.endings)
            names.update(ending, (n for n, s in scenario.status.items() if s.stacks > 1))
            names |= clauses.words_in([program.endings[name] for name in ending])
        if part == "mover" or "movement" in names:
            names |= {MOVED, EXTRA_MOVEMENT}
        is_for_later = part in ("striker", "victim", "idler")
        names.update(
            *(program.includers.get(name, ()) for name in names), *map(program.ladder, names)
        )
        limited = (e for e in own if not is_for_later or e.clause.per in ("fight", "session"))
        words = names - self._budgets if is_for_later else names
        return _Kept(frozenset(words), frozenset(each.id for each in limited))

    def _weapons_of(self, build: Build, *, is_all: bool) -> list[str]:
        """Or else only those by which their strength is measured."""
        harmful = [name for name, each in build.abilities.items() if each.harmful]
        unfit = self._reading.scarce | self._reading.bloodless
        return (not is_all and [name for name in harmful if name not in unfit]) or harmful

    def asked_about(self, doer: Figure, subject: Figure, ability: str) -> frozenset[str]:
        return self._kept("doer", ability, _holdings(doer), _holdings(subject)).words

    def trimmed(
        self, figure: Figure, part: Part, other: Figure, ability: str | None = None
    ) -> Figure:
        """`other` has the opposite part. With no `ability`, it is for any that does harm."""
        words, limited = self._kept(part, ability, _holdings(figure), _holdings(other))
        trimmable, values = self._trimmable, []
        for name, value in figure.values:
            if name == FIRED.name:
                if fired := tuple([each for each in value if each[0] in limited]):
                    values.append((name, fired))
            elif name in words or name not in trimmable:
                values.append((name, value))
        return figure._replace(
            statuses=tuple([e for e in figure.statuses if e[0] in words or e[0] not in trimmable]),
            values=tuple(values),
            givers=tuple([e for e in figure.givers if e[0] in words or e[0] not in trimmable]),
        )

    def may_strike_back(self, figures: Iterable[Figure]) -> bool:
        """Then each may have any part."""
        return any(clauses.holds(each, one) for one in figures for each in self._striking_back)
