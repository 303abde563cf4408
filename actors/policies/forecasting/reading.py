"""What a scenario's rules can depend on, so that a rehearsal may leave out the rest."""

import re
from collections.abc import Iterable

from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.phrases import Group, recipients
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_named
from engine.effects.program import Listener, Program, blocks_of_ability
from engine.kernel.state import Character

_OWN_DEEDS = frozenset({"action", "after action", "hits", "misses", "damages", "downs"})
_FALLS = frozenset({"down", "downs"})
_HP = frozenset({"hp", "max_hp", "hp_share", "wounds"})
_TEXT = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def _words_in(*things: object) -> set[str]:
    """Those of their conditions and sums, with a few that are only names."""
    texts = (one or other for one, other in _TEXT.findall(repr(things)))
    return {word for text in texts for word in re.findall(r"\w+", text)}


def _triggers(listener: Listener) -> set[str]:
    return set(map(trigger_named, listener.clause.on))


def _is_for_a_group(effect: Effect) -> bool:
    whom = effect.on if isinstance(effect, effects.Aimed) else None
    return whom is not None and isinstance(recipients(whom), Group)


class Reading:
    def __init__(self, program: Program) -> None:
        self.program = program
        listeners = list(program.listeners.values())
        said = {each.id: _words_in(each.clause.when, each.clause.do) for each in listeners}
        done = {name: self._effects_of(name) for name in program.scripts}
        written = {name: _words_in(program.scripts[name].when, done[name]) for name in done}
        self.words = _words_in(program.game.defence).union(*said.values(), *written.values())

        # The abilities, and the clauses, to which someone's HP make a difference.
        self.gauging = {name for name, words in written.items() if words & _HP}
        self._watching_hp = [e for e in listeners if said[e.id] & _HP or _triggers(e) & _FALLS]
        # The abilities, and the clauses, that reach beyond their targets.
        self._sweeping = {
            name
            for name, inner in done.items()
            if any(_is_for_a_group(e) or isinstance(e, effects.Summon) for e in inner)
            or program.scenario.ability[name].aimed_at == "spot"
        }
        self._spreading = [
            each
            for each in listeners
            if _triggers(each) & _OWN_DEEDS
            and any(map(_is_for_a_group, all_within(each.clause.do)))
        ]
        self.onlooking = [each for each in listeners if each.clause.whose != "mine"]
        self.guarding = [
            (trigger, each) for trigger in REACH_TRIGGERS for each in program.on.get(trigger, ())
        ]
        self.minds_distance = any(
            "distance" in said[each.id] and "attack roll" in _triggers(each) for each in listeners
        )
        self.goals = self._goals(listeners)

    def _effects_of(self, name: str) -> list[Effect]:
        """With those of the abilities that it uses in turn."""
        program, names, found = self.program, [name], list[Effect]()
        for each in names:
            blocks = blocks_of_ability(program.scenario.ability[each], program.scripts[each])
            inner = [effect for block in blocks.values() for effect in all_within(block)]
            used = [e.use for e in inner if isinstance(e, effects.Use)]
            names += (n for n in dict.fromkeys(used) if n in program.scripts and n not in names)
            found += inner
        return found

    def _goals(self, listeners: Iterable[Listener]) -> dict[str, int]:
        """The resources on which a `victory` hangs, each with the amount that it seems to need."""
        program, goals = self.program, {}
        ways = [(each.clause.when, all_within(each.clause.do)) for each in listeners]
        ways += ((script.when, self._effects_of(name)) for name, script in program.scripts.items())
        for when, inner in ways:
            if any(isinstance(each, effects.Victory) for each in inner):
                conditions = [when, *(getattr(each, "if_", each.when) for each in inner)]
                for text in filter(None, conditions):
                    for name, amount in re.findall(r"(\w+) *(?:>=?|==) *([0-9]{1,6})", text):
                        if name in program.scenario.resource:
                            goals[name] = int(amount)
        return goals

    def watches_hp(self, people: Iterable[Character]) -> bool:
        return any(each.holds_for(one) for one in people for each in self._watching_hp)

    def needs_everyone(self, user: Character, ability: str) -> bool:
        return ability in self._sweeping or any(each.holds_for(user) for each in self._spreading)
