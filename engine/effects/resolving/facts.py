"""The value of each name in a condition or a sum, and the rules that always hold."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from engine import limits
from engine.dice import Expression
from engine.dice.expression import is_a_sum
from engine.effects.language import effects
from engine.effects.language.effects import NAMES, Effect
from engine.effects.language.keys import Formula
from engine.effects.language.words import PEOPLE
from engine.effects.program import BANS, Listener, Program
from engine.effects.resolving.arithmetic import changed, number_in
from engine.effects.resolving.frames import Change, Scope
from engine.effects.vocabulary import tags_of
from engine.kernel.state import Character, State
from engine.mechanics import space
from engine.names import without_owner
from engine.scenario.model import value_of
from events.kinds.combat import Attempted, Rolled

# What a rule has added to the movement of the turn in progress, and how much has been walked.
EXTRA_MOVEMENT, MOVED = "extra_movement", "moved"
# Marks who had given a status that has just ended.
LAST_GIVER = "/giver"
# Before a type, marks how much of a blow was of that type.
DAMAGE_OF = "/damage of "


class Facts:
    """A `Lookup` for the language's expressions."""

    __slots__ = ("bare", "is_raw", "me", "program", "scope", "state")

    def __init__(self, program: Program, state: State, scope: Scope, *, raw: bool = False) -> None:
        """`raw` numbers leave out the rules that always hold, so that those cannot loop."""
        self.program, self.state, self.scope, self.is_raw = program, state, scope, raw
        # A number with no name before it is this one's.
        self.bare = self.me = state.characters[scope.me]

    def __call__(self, name: str) -> Any:
        if name in self.scope.facts:
            return self.scope.facts[name]
        if (outside := self.program.surroundings) and (told := outside(self, name)) is not None:
            return told
        if known := _OF_THE_FIGHT.get(name):
            return known(self)
        if name in _FUNCTIONS:
            return partial(_FUNCTIONS[name], self)
        who, _, fact = name.partition(".")
        if who not in PEOPLE:
            return None if name in _OF_OTHER_MOMENTS else self.of(self.bare, name)
        character = self.person(who)
        return character and (self.of(character, fact) if fact else character.name)

    def person(self, who: str) -> Character | None:
        scope = self.scope
        name = scope.me if who == "me" else scope.source
        if who == "target":
            name = scope.target or scope.me
        elif who == "giver":
            name = giver_of(self.me, scope.label)
            if name is None and scope.facts.get("status") == scope.label:
                name = str(scope.facts.get(LAST_GIVER, ""))
            for status in () if name else sorted(self.program.includers.get(scope.label, ())):
                name = name or giver_of(self.me, status)
        return self.state.characters[name] if name else None

    def of(self, character: Character, fact: str) -> Any:
        if fact in character.stats or fact in character.skills:
            value = character.score(fact)
        elif known := _OF_ANYONE.get(fact):
            return known(self, character)
        elif fact in self.state.rules.attributes:
            value = character.get(fact, 0)
        else:
            value = value_of(character.sheet, fact) or 0
        if self.is_raw or fact not in self.program.passives:
            return value
        return adjusted(self.program, self.state, character, fact, value)

    def holds(self, question: str | None) -> bool:
        return question is None or bool(self.program.formulas.question(question)(self))

    def given(self, expression: Expression) -> Expression:
        return expression.given(
            lambda name: whole(self.exact(name) if is_a_sum(name) else self(name))
        )

    def exact(self, formula: Formula) -> int | Fraction:
        """Of a formula with no dice."""
        if isinstance(formula, int):
            return formula
        compiled = self.program.formulas.amount(formula)
        if isinstance(compiled, Expression):
            return sum(points for _, points in self.given(compiled).bonus)
        return compiled(self) or 0


def whole(value: int | Fraction | None) -> int:
    """What is unknown counts as 0, and nothing passes the limit on numbers."""
    return max(-limits.NUMBER, min(math.floor(value or 0), limits.NUMBER))


def stacks_of(character: Character, status: str) -> int:
    if status not in character.statuses:
        return 0
    return sum(hold.stacks for hold in character.holds.get(status, ())) or 1


def giver_of(character: Character, status: str) -> str | None:
    holds = character.holds.get(status)
    return holds[-1].giver if holds else character.inflicted_by.get(status)


def hearers(state: State, listener: Listener, subject: Character) -> list[Character]:
    """Those for whom a clause holds, and who are what its `whose` says to its subject."""
    whose, within = listener.clause.whose, listener.clause.within
    if whose == "mine":
        return [subject] if listener.holds_for(subject) else []
    return [
        owner
        for owner in state.on_board
        if listener.holds_for(owner)
        and is_of_side(owner, subject, whose)
        and (within is None or bool(subject.at and space.reaches(state, owner, subject, within)))
    ]


def is_of_side(me: Character, other: Character, side: str) -> bool:
    if side in ("anyone", "everyone"):
        return True
    if side in ("enemy", "enemies", "my team"):
        return (other.team == me.team) == (side == "my team")
    return other.name != me.name and (side in ("other", "others") or other.team == me.team)


def passives(
    program: Program, state: State, character: Character, key: str, target: str | None = None
) -> Iterator[tuple[Effect, Facts]]:
    """The modifiers filed under `key` that hold for a character now."""
    for listener, effect in program.passives.get(key, ()):
        sources = []
        for owner in hearers(state, listener, character):
            if owner is character or owner.hostile:
                scope = Scope(owner.name, character.name, target or character.name)
                facts = Facts(program, state, scope.but(rule=listener.rule), raw=True)
                if facts.holds(listener.clause.when) and facts.holds(effect.when):
                    sources.append(facts)
        if len(sources) > 1 and key != BANS:
            # Two banners are no better than the stronger one.
            sources = [max(sources, key=partial(_strength, effect))]
        for facts in sources:
            yield effect, facts


def _strength(effect: Effect, facts: Facts) -> Fraction:
    change = change_of(effect, facts)
    if not (isinstance(effect, effects.Arithmetic | effects.Resist) and change.value):
        return Fraction()
    number = number_in(change)
    return {"add": abs(number), "multiply": abs(number - 1), "at_most": -number}.get(
        change.how, number
    )


def passive_changes(program: Program, state: State, character: Character, key: str) -> list[Change]:
    return [change_of(effect, facts) for effect, facts in passives(program, state, character, key)]


def adjusted(program: Program, state: State, character: Character, name: str, value: int) -> int:
    return changed(value, passive_changes(program, state, character, name))


def step_cost(state: State, mover: Character) -> int:
    """What a step takes of their speed."""
    return max(state.rules.adjusted(state, mover, "step_cost", 1), 1)


def change_of(effect: Effect, facts: Facts) -> Change:
    how, scope = NAMES[type(effect)], facts.scope
    value, to = getattr(effect, how), getattr(effect, "to", None)
    if isinstance(value, tuple):
        by = effect.by if isinstance(effect, effects.Resist) else None
        amount = "" if by is None else str(whole(facts.exact(by)))
        return Change(how, scope.label, scope.rule, amount, words=value)
    if not isinstance(effect, effects.Arithmetic | effects.Advantage | effects.Disadvantage):
        return Change(how, scope.label, scope.rule, str(value), scope=scope)
    compiled = facts.program.formulas.amount(value) if isinstance(value, str) else None
    types = (effect.type,) if isinstance(effect, effects.Add) and effect.type else ()
    if isinstance(compiled, Expression) and compiled.dice:
        return Change(how, scope.label, scope.rule, value, True, to, types, scope)
    exact = facts.exact(value)
    number = exact if how == "multiply" and whole(exact) == math.floor(exact) else whole(exact)
    return Change(how, scope.label, scope.rule, str(number), False, to, types, scope)


def _distance(facts: Facts, one: Character | None, other: Character | None) -> int | None:
    return (
        space.distance(facts.state, one, other) if one and other and one.at and other.at else None
    )


def _other_party(facts: Facts) -> Character | None:
    target = facts.person("target")
    return (facts.person("source") or target) if target is facts.me else target


def _near(facts: Facts, name: str, reach: int | None, side: str) -> int:
    state, centre = facts.state, facts.state.characters[name]
    reach = state.rules.board.melee_reach if reach is None else whole(reach)
    fighting = (each for each in _alert(facts, side) if each is not centre and centre.at)
    return sum(space.reaches(state, each, centre, reach) for each in fighting)


def _fighting(facts: Facts, side: str) -> list[Character]:
    return [c for c in facts.state.on_board if c.hostile and is_of_side(facts.me, c, side)]


def _alert(facts: Facts, side: str) -> list[Character]:
    return [c for c in _fighting(facts, side) if facts.program.helpless.isdisjoint(c.statuses)]


def _statuses(facts: Facts, character: Character) -> Collection[str]:
    own = character.statuses
    if not (own and (includers := facts.program.includers)):
        return own
    return {*own, *(name for name, each in includers.items() if not each.isdisjoint(own))}


def _tags(facts: Facts, character: Character) -> Collection[str]:
    tags = tags_of(character.sheet)
    for status, lent in facts.program.lent_tags.items():
        tags = [*tags, *lent] if status in character.statuses else tags
    return tags


def _affected_by(facts: Facts, character: Character) -> Collection[str]:
    holds = [hold for name in character.statuses for hold in character.holds.get(name, ())]
    zones = facts.state.get("zones", ())
    holds += (zone.hold for zone in zones if zone.status in character.statuses)
    return {word for hold in holds for word in facts.program.words_for(hold.ability or None)}


def _is_in_melee(facts: Facts) -> bool:
    program, name = facts.program, facts.scope.ability
    if name is None or "melee" not in program.tags_of(name):
        return False
    return _length_of_blow(facts) <= program.melee_reach(facts.state, name)


def _is_at_long_range(facts: Facts) -> bool:
    script = facts.program.scripts.get(facts.scope.ability or "")
    return bool(script and script.long_range and _length_of_blow(facts) > script.long_range)


def _length_of_blow(facts: Facts) -> int:
    return _distance(facts, facts.person("source"), facts.person("target")) or 0


def _flanked(facts: Facts, name: str) -> bool:
    """Seen from the target's middle, the two are more than 135 degrees apart."""
    state, target = facts.state, facts.state.characters[name]
    if not (target.at and facts.me.at):
        return False

    def bearing(of: Character) -> tuple[int, int]:
        size = of.sheet.size - target.sheet.size
        return 2 * (of.spot[0] - target.spot[0]) + size, 2 * (of.spot[1] - target.spot[1]) + size

    x, y = bearing(facts.me)
    for ally in _alert(facts, "allies"):
        if space.reaches(state, ally, target, state.rules.board.melee_reach):
            across, down = bearing(ally)
            along, aside = x * across + y * down, x * down - y * across
            if -along > abs(aside):
                return True
    return False


def _called(facts: Facts, word: str) -> list[Character]:
    return [
        each
        for each in facts.state.characters.values()
        if word in (each.name, each.name.rpartition(" ")[0], each.team, *tags_of(each.sheet))
    ]


def _speed(facts: Facts, character: Character) -> int:
    if facts.is_raw:
        return character.sheet.speed or facts.program.game.speed
    if character.get(EXTRA_MOVEMENT, 0):
        character = character.copy()
        character.put(EXTRA_MOVEMENT, 0)
    return facts.program.full_speed(facts.state, character)


def _movement(facts: Facts, character: Character) -> int:
    speed = _speed(facts, character)
    walked: int = character.get(MOVED, 0) * facts.program.game.split_movement
    return speed and max(speed + character.get(EXTRA_MOVEMENT, 0) - walked, 0)


def _gave(facts: Facts, giver: str, name: str, status: str) -> bool:
    bearer = facts.state.characters[name]
    givers = giver_of(bearer, status), *(hold.giver for hold in bearer.holds.get(status, ()))
    return status in bearer.statuses and giver in givers


def _attacks(facts: Facts) -> int:
    """All the dice that come before one verdict are one attack roll."""
    count, is_judged = 0, True
    for event in facts.state.recent:
        if type(event) is Rolled and (event.actor, event.purpose) == (facts.me.name, "attack"):
            count, is_judged = count + is_judged, False
        elif type(event) is Attempted and event.actor == facts.me.name:
            is_judged = True
    return count


_OF_ANYONE: dict[str, Callable[[Facts, Character], Any]] = {
    "hp_share": lambda facts, who: Fraction(who.hp, who.max_hp),
    "distance": lambda facts, who: _distance(facts, facts.me, who),
    "wounds": lambda facts, who: who.max_hp - who.hp,
    "speed": _speed,
    MOVED: lambda facts, who: who.get(MOVED, 0),
    "movement": _movement,
    "in_sight": lambda facts, who: bool(
        who.at and facts.me.at and space.reaches(facts.state, facts.me, who, limits.NUMBER)
    ),
    "is_ally": lambda facts, who: who.team == facts.me.team,
    "is_enemy": lambda facts, who: who.team != facts.me.team,
    "is_player": lambda facts, who: facts.program.scenario.team[who.team].players,
    "down": lambda facts, who: who.down,
    "has_turn": lambda facts, who: facts.state.active == who.name,
    "name": lambda facts, who: who.name,
    "team": lambda facts, who: who.team,
    "type": lambda facts, who: who.sheet.type or "",
    "statuses": _statuses,
    "affected_by": _affected_by,
    "tags": _tags,
    "immunities": lambda facts, who: who.sheet.immune,
    "grounds": lambda facts, who: space.grounds_at(facts.state, who, who.at) if who.at else (),
}
_OF_THE_FIGHT: dict[str, Callable[[Facts], Any]] = {
    "round": lambda facts: max(facts.state.round, 1),
    "distance": lambda facts: _distance(facts, facts.me, _other_party(facts)),
    "allies": lambda facts: len(_fighting(facts, "allies")),
    "enemies": lambda facts: len(_fighting(facts, "enemies")),
    "actions_left": lambda facts: facts.state.actions_left,
    "taken": lambda facts: facts.state.taken,
    "attacks": _attacks,
    "stacks": lambda facts: stacks_of(facts.me, facts.scope.label),
    "ability": lambda facts: without_owner(facts.scope.ability or ""),
    "in_melee": _is_in_melee,
    "at_long_range": _is_at_long_range,
    "critical": lambda facts: False,
    "roll.advantage": lambda facts: 0,
    "excess": lambda facts: 0,
    "negated": lambda facts: 0,
    "ability.tags": lambda facts: facts.program.tags_of(facts.scope.ability),
    "ability.range": lambda facts: facts.state.rules.ranges.get(facts.scope.ability or ""),
    "roll.scores": lambda facts: facts.scope.scores,
    "damage_types": lambda facts: facts.scope.types,
    "action": lambda facts: "",
    "damage_type": lambda facts: "",
}
# Damage that came with no roll has no margin, for one.
_OF_OTHER_MOMENTS = frozenset(
    {"total", "natural", "needs", "margin", "success", "hp_lost", "roll.stat", "change"}
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "allies_beside()": lambda facts, name: _near(facts, name, None, "allies"),
    "enemies_beside()": lambda facts, name: _near(facts, name, None, "enemies"),
    "allies_within()": lambda facts, name, reach: _near(facts, name, reach, "allies"),
    "enemies_within()": lambda facts, name, reach: _near(facts, name, reach, "enemies"),
    "flanked()": _flanked,
    "between()": lambda facts, *two: _distance(facts, *(facts.state.characters[n] for n in two)),
    "standing()": lambda facts, word: sum(each.hostile for each in _called(facts, word)),
    "fallen()": lambda facts, word: sum(
        each.name in facts.state.order and not each.hostile for each in _called(facts, word)
    ),
    "stacks_of()": lambda facts, name, status: stacks_of(facts.state.characters[name], status),
    "gave()": _gave,
    "givers()": lambda facts, name, status: len(
        {hold.giver for hold in facts.state.characters[name].holds.get(status, ())}
    ),
    "bearers()": lambda facts, name, status: sum(
        not each.down and _gave(facts, name, each.name, status) for each in facts.state.on_board
    ),
    "damage_of()": lambda facts, kind: facts.scope.facts.get(DAMAGE_OF + kind, 0),
    "dice_showing()": lambda facts, face: facts.scope.faces.count(face),
    "alike()": lambda facts, least: max(
        Counter(face for face in facts.scope.faces if face >= least).values(), default=0
    ),
    "min()": lambda facts, one, other: min(one, other),
    "max()": lambda facts, one, other: max(one, other),
    "round_up()": lambda facts, number: math.ceil(number),
    "pick()": lambda facts, holds, one, other: one if holds else other,
}
