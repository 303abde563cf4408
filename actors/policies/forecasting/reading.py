"""What a scenario's rules can depend on, so that a rehearsal may leave out the rest."""

import re
from collections.abc import Iterable, Sequence

from actors.policies.forecasting.stand_ins import Figure
from engine.effects.language import effects
from engine.effects.language.effects import Effect, all_within
from engine.effects.language.phrases import Group, recipients
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_named
from engine.effects.program import BANS, Listener, Program, blocks_of_ability
from engine.kernel.state import Character

_OWN_DEEDS = frozenset({"action", "after action", "hits", "misses", "damages", "downs"})
_OWN_ROLLS = frozenset({"attack roll", "after attack roll", "damage roll", "dealing damage"})
_UNDER_ATTACK = frozenset({"targeted", "attacked", "about to be hit", "taking damage"})
_OF_TURNS = frozenset({"turn start", "turn end", "round start", "fight start", "fight end"})
_CLOSING = (effects.Pull, effects.Move, effects.Teleport)
_BLOODLESS = (effects.Contest, effects.Save, effects.Apply, effects.Remove, effects.Push)
_FALLS = frozenset({"down", "downs"})
# Onlookers are left out of a rehearsal if they hear only of these.
_APART = _OF_TURNS | _FALLS | {"moved", "rest", *REACH_TRIGGERS}
HP_WORDS = frozenset({"hp", "max_hp", "hp_share", "wounds"})
_COMPARED = r"(?: *([<>=!]=?) *([0-9]+)(?![0-9.]| *[-+*/]))?"
_TEXT = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def _text_of(*things: object) -> str:
    """Their conditions and sums, and the names that they hold, but for the statuses they give."""
    found = _TEXT.findall(re.sub(r"\bapply='[^']*'", "", repr(things)))
    return " ; ".join(one or other for one, other in found)


def _words_in(*things: object) -> set[str]:
    return set(re.findall(r"[\w-]*\w", text := _text_of(*things))) | set(re.findall(r"\w+", text))


def _triggers(listener: Listener) -> set[str]:
    return set(map(trigger_named, listener.clause.on))


def _is_for_a_group(effect: Effect) -> bool:
    whom = effect.on if isinstance(effect, effects.Aimed) else None
    return whom is not None and isinstance(recipients(whom), Group)


def _taken_by(effect: Effect) -> Iterable[str]:
    if isinstance(effect, effects.Remove):
        return effect.remove
    return effect.spend if isinstance(effect, effects.Spend) else ()


def _holds(listener: Listener, figure: Figure) -> bool:
    if listener.table == "trait":
        return listener.name in figure.build.sheet.traits
    return listener.table == "rule" or any(name == listener.name for name, _ in figure.statuses)


def _strikes(listener: Listener) -> bool:
    """Whether someone who is only a target may act by it."""
    inner = all_within(listener.clause.do)
    acts = any(isinstance(e, effects.Use | effects.Attack) or _is_for_a_group(e) for e in inner)
    own = _OWN_DEEDS | _OF_TURNS | set(REACH_TRIGGERS)
    return (acts or listener.clause.reaction) and not _triggers(listener) <= own


def _is_offensive(listener: Listener) -> bool:
    clause = listener.clause
    if clause.on:
        return clause.whose == "mine" and _triggers(listener) <= _OWN_DEEDS | _OWN_ROLLS | _OF_TURNS
    numbers = (getattr(e, "to", None) for e in clause.do if not isinstance(e, effects.Forbid))
    return all(number in ("actions", "speed") for number in numbers)


def _thresholds(text: str, word: str) -> list[int] | None:
    """The values at which a comparison with it changes. None if it is used in any other way."""
    found, use = [], rf"([-+*/] *)?(?:\w+\.)?\b{word}\b(?:\([^()]*\))?"
    for before, sign, number in re.findall(use + _COMPARED, text):
        if before or not sign:
            return None
        if sign not in (">", "<="):
            found.append(int(number))
        if sign not in ("<", ">="):
            found.append(int(number) + 1)
    return found


class Reading:
    def __init__(self, program: Program) -> None:
        self.program = program
        listeners = list(program.listeners.values())
        said = {each.id: _words_in(each.clause.when, each.clause.do) for each in listeners}
        done = {name: self._effects_of(name) for name in program.scripts}
        written = {name: _words_in(program.scripts[name].when, done[name]) for name in done}
        self.words = _words_in(program.game.defence).union(*said.values(), *written.values())

        self._written = written
        self._heard = set[str]().union(*said.values())
        self._text = _text_of(*((each.clause.when, each.clause.do) for each in listeners), done)
        self._thresholds: dict[str, list[int] | None] = {}

        # The abilities to which a target's exact HP, or their exact distance, make a difference.
        self.gauging = {name for name, words in written.items() if words & HP_WORDS}
        self.measuring = {
            name
            for name, inner in done.items()
            if "distance" in written[name] or any(isinstance(each, _CLOSING) for each in inner)
        }
        self._on_falls = [
            each for each in listeners if _triggers(each) & _FALLS and each.clause.whose == "mine"
        ]
        self._striking = [each for each in listeners if _strikes(each)]
        self._ranged = [each for each in listeners if "distance" in said[each.id] or _strikes(each)]
        # The statuses that have no say in what is done to their bearer.
        self._offensive = {
            name
            for name, status in program.scenario.status.items()
            if not status.down and status.stacks == 1
            if all(_is_offensive(e) for e in listeners if (e.table, e.name) == ("status", name))
        }
        # The abilities, and the clauses, that reach beyond their targets.
        self._sweeping = {
            name
            for name, inner in done.items()
            if any(
                _is_for_a_group(e) or isinstance(e, effects.Summon | effects.Zone) for e in inner
            )
            or program.scenario.ability[name].aimed_at == "spot"
        }
        # Grabs, shoves and the like, which need no rehearsal to show that they draw no blood.
        self.bloodless = {
            name
            for name, inner in done.items()
            if program.scenario.ability[name].kind == "scripted"
            if "status starts" not in program.on and all(isinstance(e, _BLOODLESS) for e in inner)
        }
        self.laying = {n for n in done if any(isinstance(e, effects.Zone) for e in done[n])}
        self._spreading = [
            each
            for each in listeners
            if _triggers(each) & _OWN_DEEDS
            and any(map(_is_for_a_group, all_within(each.clause.do)))
        ]
        self.onlooking = [
            each
            for each in listeners
            if each.clause.whose != "mine" and not (each.clause.on and _triggers(each) <= _APART)
        ]
        self.guarding = [
            (trigger, each) for trigger in REACH_TRIGGERS for each in program.on.get(trigger, ())
        ]
        of_statuses = [each for each in listeners if each.table == "status"]
        # The statuses that ask who gave them, and those that lie in wait for someone to move.
        self.personal = {each.name for each in of_statuses if "giver" in said[each.id]}
        self.watching = {e.name for e in of_statuses if _triggers(e) & {"enters reach", "moved"}}
        # The statuses and resources that an ability can take away.
        self.curable = {name for inner in done.values() for e in inner for name in _taken_by(e)}
        restored = (e.restore for e in program.effects.values() if isinstance(e, effects.Restore))
        # The abilities whose uses can be given back, as a gun's are by reloading it.
        self.refillable = set[str]().union(*restored) & program.scenario.ability.keys()
        # Defences that run out, so that a blow which they turn aside still clears the way.
        self.parrying = [
            each
            for each in listeners
            if _triggers(each) & _UNDER_ATTACK and (each.clause.reaction or each.uses)
        ]
        self.bars_ways = any(getattr(e, "towards", None) for _, e in program.passives.get(BANS, ()))
        self.minds_distance = any(
            "distance" in said[each.id] and "attack roll" in _triggers(each) for each in listeners
        )
        # Whether a rule may have someone use any of several of their abilities.
        self.picks_abilities = any(
            isinstance(each, effects.Use) and each.use not in program.scenario.ability
            for each in program.effects.values()
        )
        self.goals = self._goals(listeners)
        self._apart_from_blows = program.scenario.resource.keys() - self._read_in_blows(listeners)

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

    def _read_in_blows(self, listeners: Iterable[Listener]) -> set[str]:
        """The names that a blow may ask for or be priced in. Merely adding to one is not asking."""
        program = self.program
        clauses = [e.clause for e in listeners if not e.clause.on or _triggers(e) - _OF_TURNS]
        scripts = [s for n, s in program.scripts.items() if program.scenario.ability[n].harmful]
        text = repr((program.game, clauses, scripts, [s.do for s in program.scripts.values()]))
        prices = [each.spend or {} for each in clauses] + [each.spend for each in scripts]
        return set(re.findall(r"\w+", re.sub(r"'\w+':", "", text))).union(*prices)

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

    def rounded(self, word: str, value: int) -> int:
        """The least value that no rule could tell from this one."""
        if word not in self._thresholds:
            self._thresholds[word] = _thresholds(self._text, word)
        thresholds = self._thresholds[word]
        return value if thresholds is None else max([0, *(n for n in thresholds if n <= value)])

    def minds_falls(self, people: Sequence[Figure]) -> bool:
        return any(_holds(each, one) for each in self._on_falls for one in people)

    def minds_gap(self, people: Sequence[Figure]) -> bool:
        return any(_holds(each, one) for each in self._ranged for one in people)

    def as_target(self, figure: Figure, ability: str | None = None) -> Figure:
        """Without the statuses that could make no difference to someone who only stands there."""
        if not figure.statuses or any(_holds(each, figure) for each in self._striking):
            return figure
        named = self.words if ability is None else self._written.get(ability, ())
        kept = [
            (status, stacks)
            for status, stacks in figure.statuses
            if status not in self._offensive or status in self._heard or status in named
        ]
        return figure._replace(statuses=tuple(kept))

    def in_a_blow(self, figure: Figure) -> Figure:
        """Without the resources that could make no difference to one."""
        if not (apart := self._apart_from_blows):
            return figure
        return figure._replace(values=tuple([v for v in figure.values if v[0] not in apart]))

    def needs_everyone(self, user: Character, ability: str) -> bool:
        return ability in self._sweeping or any(each.holds_for(user) for each in self._spreading)
