"""What each name in a condition or a sum stands for."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from engine import limits
from engine.effects.vocabulary import tags_of
from engine.kernel.state import Character
from engine.mechanics import space
from engine.names import without_owner
from events.kinds.combat import Attempted, Rolled

if TYPE_CHECKING:
    from engine.effects.resolving.raw_facts import RawFacts

# What a rule has added to the movement of the turn in progress, and how much has been walked.
EXTRA_MOVEMENT, MOVED = "extra_movement", "moved"
# Marks who had given a status that has just ended.
LAST_GIVER = "/giver"
# Before a type, marks how much of a blow was of that type.
DAMAGE_OF = "/damage of "


def whole(value: int | Fraction | None) -> int:
    """What is unknown counts as 0, and nothing passes the limit on numbers."""
    if type(value) is int and -limits.NUMBER <= value <= limits.NUMBER:
        return value
    return max(-limits.NUMBER, min(math.floor(value or 0), limits.NUMBER))


def stacks_of(character: Character, status: str) -> int:
    if status not in character.statuses:
        return 0
    return sum(hold.stacks for hold in character.holds.get(status, ())) or 1


def giver_of(character: Character, status: str) -> str | None:
    holds = character.holds.get(status)
    return holds[-1].giver if holds else character.inflicted_by.get(status)


def ability_held(character: Character, status: str) -> str | None:
    """The last one that was in use as they were given the status."""
    holds = character.holds.get(status, ()) if status in character.statuses else ()
    return next((hold.ability for hold in reversed(holds) if hold.ability), None)


def is_of_side(me: Character, other: Character, side: str) -> bool:
    if side in ("anyone", "everyone"):
        return True
    if side in ("enemy", "enemies", "my team"):
        return (other.team == me.team) == (side == "my team")
    return other.name != me.name and (side in ("other", "others") or other.team == me.team)


def _distance(facts: RawFacts, one: Character | None, other: Character | None) -> int | None:
    return (
        space.distance(facts.state, one, other) if one and other and one.at and other.at else None
    )


def _other_party(facts: RawFacts) -> Character | None:
    target = facts.person("target")
    return (facts.person("source") or target) if target is facts.me else target


def _near(facts: RawFacts, name: str, reach: int | None, side: str) -> int:
    state, centre = facts.state, facts.state.characters[name]
    reach = state.rules.board.melee_reach if reach is None else whole(reach)
    others = _alert(facts, side) if centre.at else ()
    return sum([space.reaches(state, e, centre, reach) for e in others if e is not centre])


def _fighting(facts: RawFacts, side: str) -> list[Character]:
    return [c for c in facts.state.on_board if is_of_side(facts.me, c, side) and c.hostile]


def _alert(facts: RawFacts, side: str) -> list[Character]:
    return [c for c in _fighting(facts, side) if facts.program.helpless.isdisjoint(c.statuses)]


def _statuses(facts: RawFacts, character: Character) -> Collection[str]:
    own = character.statuses
    if not (own and (includers := facts.program.includers)):
        return own
    return {*own, *(name for name, each in includers.items() if not each.isdisjoint(own))}


def _tags(facts: RawFacts, character: Character) -> Collection[str]:
    tags = tags_of(character.sheet)
    for lenders, lent in facts.program.lent_tags:
        tags = tags if lenders.isdisjoint(character.statuses) else [*tags, *lent]
    return tags


def _stacks(facts: RawFacts, character: Character, status: str) -> int:
    """Those of a status that includes it count too, if they are more, up to its own limit."""
    heirs = facts.program.heirs.get(status, ())
    if len(heirs) < 2:
        return stacks_of(character, status)
    most = facts.program.scenario.status[status].stacks
    return min(max([stacks_of(character, each) for each in heirs]), most)


def _ability_tags(facts: RawFacts) -> Collection[str]:
    own, lent = facts.program.tags_of(facts.scope.ability), facts.scope.tags
    return own.union(lent) if lent and facts.scope.ability else own


def _affected_by(facts: RawFacts, character: Character) -> Collection[str]:
    holds = [hold for name in character.statuses for hold in character.holds.get(name, ())]
    zones = facts.state.get("zones", ())
    holds += (zone.hold for zone in zones if zone.status in character.statuses)
    return {word for hold in holds for word in facts.program.words_for(hold.ability or None)}


def _is_in_melee(facts: RawFacts) -> bool:
    program, name = facts.program, facts.scope.ability
    if name is None or "melee" not in program.tags_of(name):
        return False
    return _length_of_blow(facts) <= program.melee_reach(facts.state, name)


def _is_at_long_range(facts: RawFacts) -> bool:
    script = facts.program.scripts.get(facts.scope.ability or "")
    return bool(script and script.long_range and _length_of_blow(facts) > script.long_range)


def _length_of_blow(facts: RawFacts) -> int:
    return _distance(facts, facts.person("source"), facts.person("target")) or 0


def _flanked(facts: RawFacts, name: str) -> bool:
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


def _called(facts: RawFacts, word: str) -> list[Character]:
    return [
        each
        for each in facts.state.characters.values()
        if word in (each.name, each.name.rpartition(" ")[0], each.team, *tags_of(each.sheet))
    ]


def _movement(facts: RawFacts, character: Character) -> int:
    speed = facts.speed_of(character)
    walked: int = character.get(MOVED, 0) * facts.program.game.split_movement
    return speed and max(speed + character.get(EXTRA_MOVEMENT, 0) - walked, 0)


def _gave(facts: RawFacts, giver: str, name: str, status: str) -> bool:
    bearer = facts.state.characters[name]
    givers = giver_of(bearer, status), *(hold.giver for hold in bearer.holds.get(status, ()))
    return status in bearer.statuses and giver in givers


def _attacks(facts: RawFacts) -> int:
    """All the dice that come before one verdict are one attack roll."""
    count, is_judged = 0, True
    for event in facts.state.recent:
        if type(event) is Rolled and (event.actor, event.purpose) == (facts.me.name, "attack"):
            count, is_judged = count + is_judged, False
        elif type(event) is Attempted and event.actor == facts.me.name:
            is_judged = True
    return count


OF_ANYONE: dict[str, Callable[[RawFacts, Character], Any]] = {
    "hp_share": lambda facts, who: Fraction(who.hp, who.max_hp),
    "distance": lambda facts, who: _distance(facts, facts.me, who),
    "wounds": lambda facts, who: who.max_hp - who.hp,
    "speed": lambda facts, who: facts.speed_of(who),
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
OF_THE_FIGHT: dict[str, Callable[[RawFacts], Any]] = {
    "round": lambda facts: max(facts.state.round, 1),
    "distance": lambda facts: _distance(facts, facts.me, _other_party(facts)),
    "allies": lambda facts: len(_fighting(facts, "allies")),
    "enemies": lambda facts: len(_fighting(facts, "enemies")),
    "actions_left": lambda facts: facts.state.actions_left,
    "taken": lambda facts: facts.state.taken,
    "attacks": _attacks,
    "stacks": lambda facts: _stacks(facts, facts.me, facts.scope.label),
    "ability": lambda facts: without_owner(facts.scope.ability or ""),
    "in_melee": _is_in_melee,
    "at_long_range": _is_at_long_range,
    "critical": lambda facts: False,
    "roll.advantage": lambda facts: 0,
    "excess": lambda facts: 0,
    "negated": lambda facts: 0,
    "ability.tags": _ability_tags,
    "ability.range": lambda facts: facts.state.rules.ranges.get(facts.scope.ability or ""),
    "roll.scores": lambda facts: facts.scope.scores,
    "damage_types": lambda facts: facts.scope.types,
    "action": lambda facts: "",
    "damage_type": lambda facts: "",
}
# Damage that came with no roll has no margin, for one.
OF_OTHER_MOMENTS = frozenset(
    {"total", "natural", "needs", "margin", "success", "hp_lost", "roll.stat", "change"}
)
FUNCTIONS: dict[str, Callable[..., Any]] = {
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
    "stacks_of()": lambda facts, name, status: _stacks(facts, facts.state.characters[name], status),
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
