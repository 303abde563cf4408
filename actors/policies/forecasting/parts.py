"""Trims a stand-in to what bears on their part in a scene, so that the same scenes come again.

A status or a resource bears on a part if some rule that could go off there belongs to it, asks
for it, or is priced in it.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

from actors.policies.forecasting import clauses
from actors.policies.forecasting.clauses import OF_MOVES, OF_TURNS, OWN_DEEDS, OWN_ROLLS
from actors.policies.forecasting.stand_ins import Figure
from engine.effects.language import effects
from engine.effects.language.triggers import REACH_TRIGGERS, TRIGGERS
from engine.effects.program import Listener, Program
from engine.effects.resolving.listening import FIRED
from engine.kernel.state import Character

# A blow is rehearsed for its harm alone, a deed for all that comes of it, and a move for what it
# provokes.
Part = Literal["striker", "victim", "doer", "subject", "guard", "mover"]
_OPPOSITE: dict[Part, Part] = {"striker": "victim", "doer": "subject", "guard": "mover"}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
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
    "mover": _STRUCK | OF_MOVES.difference(REACH_TRIGGERS),
}
_OF_THE_TURN = ("actions", "speed", "step_cost", "initiative")


def _bears_on(listener: Listener, part: Part) -> bool:
    clause, triggers = listener.clause, clauses.triggers_of(listener)
    is_active = _MOMENTS[part] >= _STRIKING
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


class Parts:
    def __init__(self, program: Program) -> None:
        self._program, scenario = program, program.scenario
        self._listeners = list(program.listeners.values())
        # A game that is written in Python may ask for its own statuses and numbers at any time.
        is_whole = program.game.name is not None
        self._always = {FIRED.name, "memorised", *(() if is_whole else Character.fields)}
        self._always |= {name for name, each in scenario.status.items() if each.down}
        self._always |= set(() if is_whole else program.base.statuses())
        self._trimmable = {*scenario.status, *scenario.resource, *Character.fields, "reactions"}
        self._striking_back = [each for each in self._listeners if clauses.strikes_back(each)]
        self._dropped: Callable[[Part, str | None], frozenset[str]] = cache(self._irrelevant)

    def _irrelevant(self, part: Part, ability: str | None) -> frozenset[str]:
        program, scenario = self._program, self._program.scenario
        own = [each for each in self._listeners if _bears_on(each, part)]
        theirs = [each for each in self._listeners if _bears_on(each, _OPPOSITE[part])]
        names = {each.name for each in own if each.table == "status"}
        names.update(*(each.price for each in own), *map(clauses.words_of, own + theirs))
        names |= clauses.words_in(program.game.defence)
        weapons = (name for name, each in scenario.ability.items() if each.harmful)
        for name in [ability] if ability else weapons:
            if script := program.scripts.get(name):
                names |= clauses.words_in(script.when, clauses.effects_of(program, name))
            if _MOMENTS[part] >= _STRIKING:
                names |= program.tags_of(name)
        if part in ("doer", "subject"):
            names.update(program.endings, (n for n, s in scenario.status.items() if s.stacks > 1))
            names |= clauses.words_in(program.endings)
        names.update(
            *(program.includers.get(name, ()) for name in names), *map(program.ladder, names)
        )
        return frozenset(self._trimmable - names - self._always)

    def trimmed(self, figure: Figure, part: Part, ability: str | None = None) -> Figure:
        """With no `ability`, for any that does harm."""
        dropped = self._dropped(part, ability)
        return figure._replace(
            statuses=tuple([each for each in figure.statuses if each[0] not in dropped]),
            values=tuple([each for each in figure.values if each[0] not in dropped]),
            givers=tuple([each for each in figure.givers if each[0] not in dropped]),
        )

    def may_strike_back(self, figures: Iterable[Figure]) -> bool:
        """Then each may have any part."""
        return any(clauses.holds(each, one) for one in figures for each in self._striking_back)
