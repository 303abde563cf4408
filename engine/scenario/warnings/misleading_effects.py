"""Effects that load, and then do nothing or something other than they seem to say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.effects import vocabulary
from engine.effects.language import effects
from engine.effects.language.effects import NAMES, Effect, blocks_of
from engine.effects.language.phrases import Group, recipients
from engine.effects.language.triggers import REACH_TRIGGERS, trigger_named, trigger_of
from engine.effects.program import Listener, listeners_of
from engine.effects.resolving.aiming import takes_a_spot
from engine.effects.resolving.resources import OF_THE_TURN
from engine.kernel.rulebook import Rulebook
from engine.scenario.bundled_games import comes_with_the_game
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Ability, Scenario

_FOR_ALL = frozenset({"round start", "round end", "fight start"})
# Moments with no second party.
_LONELY = _FOR_ALL | {"fight end", "turn start", "turn end", "rest", "resource changes"}
# Moments at which I am both the target and the attacker.
_ON_THE_MOVE = frozenset({"moving", "moved", "enters ground"})
_OF_TIME = frozenset({"turn start", "turn end", "round start", "round end"})
_AT_LEAST = re.compile(r"(?<![\w.])stacks *(>=|==|>) *([0-9]{1,6})(?![0-9.]| *[-+*/])")
_MINE = re.compile(r"(?<![\w.\"'])stacks\b(?![\"'])")
_GIVER = re.compile(r"(?<![\w.\"'])giver\b(?![\"'])")


class Placed(NamedTuple):
    path: KeyPath
    effect: Effect
    # Whether its `target` and its `me` are still those of its rule or ability.
    is_outermost: bool

    @property
    def is_for_the_target(self) -> bool:
        on = getattr(self.effect, "on", None)
        return self.is_outermost and recipients(on or "target") == "target"


def misleading_effects(rules: Rulebook) -> list[Fault]:
    """Unlike a rule that nothing meets, these are mistakes in any scenario that uses their file."""
    scenario, found = rules.scenario, list[Fault]()
    for listener in listeners_of(scenario) if rules.resolver else ():
        found += _in_a_clause(scenario, listener)
    for name, ability in scenario.ability.items():
        found += _in_an_ability(scenario, name, ability)
    return [each for each in found if not comes_with_the_game(rules, *map(str, each.path[:2]))]


def _placed(path: KeyPath, block: tuple[Effect, ...], is_outermost: bool) -> Iterator[Placed]:
    for place, effect in enumerate(block):
        yield (here := Placed((*path, place), effect, is_outermost))
        is_same = here.is_for_the_target and not effects.doer_of(effect)
        for keys, inner in blocks_of(effect).items():
            yield from _placed(
                (*here.path, *keys), inner, is_same and type(effect) is not effects.Zone
            )


def _in_a_clause(scenario: Scenario, listener: Listener) -> Iterator[Fault]:
    clause, triggers = listener.clause, {*map(trigger_named, listener.clause.on)}
    is_mine = clause.whose == "mine" and bool(triggers) and triggers.isdisjoint(REACH_TRIGGERS)
    is_alone = is_mine and triggers <= _LONELY
    others = [trigger_of(each) for each in triggers - _LONELY - _ON_THE_MOVE]
    target_is_me = is_mine and all(each.suffered for each in others)
    has_attacker = bool(others) and all(each.twin for each in others)
    target_is = f'on "{clause.on[0]}" the target is me' if clause.on else ""
    is_unchecked = not (clause.when or listener.uses or listener.price)
    yield from _in_a_condition(scenario, listener, triggers)
    for each in _placed((*listener.path, "do"), clause.do, True):
        effect, on = each.effect, getattr(each.effect, "on", None)
        yield from _anywhere(scenario, each)
        named = {on, effects.doer_of(effect)}
        named |= {getattr(effect, key, None) for key in ("towards", "away_from", "near")}
        is_bare = each.is_for_the_target and not effects.doer_of(effect)
        if "giver" in named and listener.table != "status":
            yield Fault(each.path, "only a status has a `giver`, so this does nothing")
        elif is_alone and each.is_outermost and named & {"attacker", "source"}:
            yield Fault(each.path, f'there is no attacker on "{clause.on[0]}"')
        elif target_is_me and is_bare and _needs_another(effect):
            why = f"{target_is}, so `{NAMES[type(effect)]}` does nothing."
            yield Fault(each.path, f"{why} {_how_to_aim(effect, has_attacker=bool(others))}")
        elif target_is_me and is_bare and has_attacker and on is None and _is_a_test(effect):
            # With no attacker it may well be meant, as a trap's attack on whoever steps in it is.
            why = f'so this `{NAMES[type(effect)]}` is against myself. Add on = "attacker".'
            yield Fault(each.path, f"{target_is}, {why}")
        elif is_bare and is_mine and on is None and triggers == {"downs"}:
            if isinstance(effect, effects.Apply):
                why = 'is for the target, who has fallen. Write on = "me", or on = "target"'
                yield Fault(each.path, f"{why} if that is meant.")
        elif is_mine and is_bare and is_unchecked and triggers == {"damaged"} and on is None:
            if isinstance(effect, effects.Damage) and effect in clause.do and not effect.when:
                why = 'hurts me, and so sets itself off again. To reflect it, add on = "attacker".'
                yield Fault(each.path, why)
        if is_mine and triggers == {"down"} and each.is_outermost and on in (None, "me", "target"):
            yield from _on_the_fallen(scenario, each)
        if listener.table == "rule" and is_mine and triggers & _FOR_ALL and not clause.when:
            if effect in clause.do and not effect.when and _is_for_many(scenario, effect):
                why = "happens once for each character, since a `rule` holds for all of them."
                yield Fault(each.path, f"{why} {_how_to_do_it_once(effect)}")


def _on_the_fallen(scenario: Scenario, placed: Placed) -> Iterator[Fault]:
    """A status whose clock would stand still."""
    effect = placed.effect
    if not isinstance(effect, effects.Apply):
        return
    status = scenario.status.get(effect.apply)
    clauses = (status, *status.also) if status else ()
    heard = ({*map(trigger_named, each.on)} for each in clauses if not each.while_down)
    if effect.save or any(triggers and triggers <= _OF_TIME for triggers in heard):
        why = f"{effect.apply} stands still while its bearer is down, with no turns and no saves."
        how = 'Give it on = "round start" with while_down = true, or use `until` and `then`.'
        yield Fault(placed.path, f"{why} {how}")


def _needs_another(effect: Effect) -> bool:
    if isinstance(effect, effects.Move):
        return (effect.towards or effect.away_from or "target") == "target"
    if isinstance(effect, effects.Teleport):
        return effect.teleport in ("swap", "beside target")
    return isinstance(effect, effects.Push | effects.Pull)


def _is_a_test(effect: Effect) -> bool:
    return isinstance(effect, effects.Attack | effects.Contest)


def _is_aimed_at_me(effect: Effect) -> bool:
    """Whether it needs another, and names me."""
    if isinstance(effect, effects.Move):
        return (effect.towards or effect.away_from) == "me"
    if isinstance(effect, effects.Teleport):
        return effect.teleport == "beside me"
    return isinstance(effect, effects.Push | effects.Pull) and effect.on == "me"


def _how_to_aim(effect: Effect, *, has_attacker: bool) -> str:
    whom = '"attacker"' if has_attacker else "a group"
    if isinstance(effect, effects.Move):
        return 'Give it a `towards` or an `away_from`, such as "nearest enemy".'
    if isinstance(effect, effects.Teleport):
        if has_attacker and effect.teleport == "swap":
            return 'To change places with the attacker, add by = "attacker".'
        return f'Put it in the `then` of {{ if = "hp > 0" }}, with {whom} for its `on`.'
    return f"Give it {whom} for its `on`."


def _is_for_many(scenario: Scenario, effect: Effect) -> bool:
    """Whether it would add up, if everyone did it."""
    if isinstance(effect, effects.Spend | effects.Restore):
        names = effect.spend if isinstance(effect, effects.Spend) else effect.restore
        if any(name in scenario.resource and scenario.resource[name].is_pooled for name in names):
            return True
    if isinstance(effect, effects.Damage | effects.Heal | effects.Spend | effects.Restore):
        whom = recipients(effect.on or "me")
        return isinstance(whom, Group) and whom.within is None and not (effect.most or effect.pick)
    return False


def _how_to_do_it_once(effect: Effect) -> str:
    if getattr(effect, "on", None) in (None, "me"):
        return "For once a team, make it the trait of one member."
    return "Leave out `on`, and each gets it once."


def _in_a_condition(scenario: Scenario, listener: Listener, triggers: set[str]) -> Iterator[Fault]:
    path, when = (*listener.path, "when"), listener.clause.when or ""
    if listener.table != "status":
        if _MINE.search(when):
            yield Fault(path, 'only a status has `stacks`. Ask for stacks_of(me, "its name").')
        if _GIVER.search(when):
            yield Fault(path, 'only a status has a `giver`. Ask for gave(target, me, "its name").')
        return
    most = scenario.status[listener.name].stacks
    for sign, number in _AT_LEAST.findall(when):
        if (least := int(number) + (sign == ">")) > most:
            yield Fault(path, f"it never has {least} stacks. Give the status stacks = {least}.")
        elif least > 1 and triggers == {"status starts"} and _comes_singly(scenario, listener.name):
            why = '"status starts" comes only with the first stack.'
            yield Fault(path, f"{why} Ask after each `apply`, or count in a resource.")


def _comes_singly(scenario: Scenario, status: str) -> bool:
    applied = (e for e in vocabulary.all_effects(scenario) if isinstance(e, effects.Apply))
    return all(each.stacks == 1 for each in applied if each.apply == status)


def _in_an_ability(scenario: Scenario, name: str, ability: Ability) -> Iterator[Fault]:
    for key in ("hit", "miss", "fail", "success", "do") if ability.script else ():
        for each in _placed(("ability", name, key), getattr(ability.script, key), True):
            yield from _anywhere(scenario, each)
            if why := _misaimed(scenario, ability, each):
                yield Fault(each.path, why)


def _misaimed(scenario: Scenario, ability: Ability, placed: Placed) -> str | None:
    effect = placed.effect
    if isinstance(effect, effects.Teleport) and effect.teleport == "spot":
        return None if takes_a_spot(ability) else 'has no spot to go to. Set targets = "spot".'
    if not placed.is_for_the_target or effects.doer_of(effect):
        return None
    if ability.aimed_at in ("self", "spot") and not (ability.script and ability.script.area):
        if _needs_another(effect):
            return f'needs a target, and with targets = "{ability.aimed_at}" there is only me'
    if isinstance(effect, effects.Use) and effect.on and ability.aimed_at == "ally":
        used = scenario.ability.get(effect.use)
        if used.harmful if used else effect.use in ("attack", "damage", "weapon", "melee"):
            return 'has me attack my ally. To have the ally attack, write by = "target" for `on`.'
    if isinstance(effect, effects.Restore) and effect.on and ability.aimed_at != "self":
        if not effect.restore.keys().isdisjoint(OF_THE_TURN):
            why = "adds only to the turn in progress, which is not the target's."
            return f'{why} To have them act at once, write {{ use = "attack", by = "target" }}.'
    return None


def _anywhere(scenario: Scenario, placed: Placed) -> Iterator[Fault]:
    effect, by = placed.effect, effects.doer_of(placed.effect)
    if isinstance(effect, effects.Apply) and effect.stacks != 1:
        status = scenario.status.get(effect.apply)
        most = status.stacks if status else 1
        if most == 1 or (isinstance(effect.stacks, int) and effect.stacks > most):
            why = f"is cut down to {most}. Raise `stacks` in [status.{effect.apply}]."
            yield Fault((*placed.path, "stacks"), why)
    is_aimed_at_them = recipients(getattr(effect, "on", None) or "target") == "target"
    if by == "target" and is_aimed_at_them and (_is_a_test(effect) or _needs_another(effect)):
        why = 'is done by the target to the target. Aim it at someone else, such as "me".'
        yield Fault(placed.path, why)
    if by is None and placed.is_outermost and _is_aimed_at_me(effect):
        why = 'is done by me to myself, so it does nothing. Say who does it, as by = "attacker"'
        yield Fault(placed.path, f'{why} or by = "target".')
