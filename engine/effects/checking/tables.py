"""Checks the tables of a rule file, and what sheets and abilities say in the language."""

import re
from collections.abc import Iterator

from attrs import fields_dict

from engine import limits
from engine.dice import parse_dice
from engine.effects import vocabulary
from engine.effects.checking.effects import Point, block_faults, near_misses, type_faults
from engine.effects.checking.texts import Texts, attempt, unknown
from engine.effects.language import words
from engine.effects.language.effects import Redirect, all_within
from engine.effects.language.phrases import comparison, has_dice
from engine.effects.language.tables import Clause, Game, RuleTables, Script
from engine.effects.language.triggers import REACH_TRIGGERS, TRIGGERS, trigger_named, trigger_of
from engine.effects.own_game import SCORES
from engine.effects.program import Listener, listeners_of
from engine.effects.routines import routine_in
from engine.kernel.mechanic import Ruleset
from engine.kernel.resolution import ANSWERS, DECLINE
from engine.kernel.state import Character
from engine.names import without_owner
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Ability, Scenario, Sheet
from events.errors import suggestion

_NAME = rf"\w([\w '-]{{0,{limits.NAME_LENGTH - 2}}}\w)?"
_OF_AN_ABILITY = ("action", "ability")
# The other keys of `[game]` can change any game.
_FOR_A_WHOLE_GAME = ("board", "roll", "defence", "actions", "speed", "falls", "hp_label")
_OTHER_PURPOSES = ("resolve", "defence", "check")
_BY_ME = re.compile(r"\b(attacker|source) *== *me\b(?!\.)|\bme *== *(attacker|source)\b(?!\.)")
_ON_ME = re.compile(r"\btarget *== *me\b(?!\.)|\bme *== *target\b(?!\.)")


def table_faults(tables: RuleTables, base: Ruleset) -> Iterator[Fault]:
    """Those that must be mended before a sheet can be read."""
    taken = {*Character.fields, *fields_dict(Sheet), *base.declared.attributes, "movement", "fired"}
    taken |= {*words.PEOPLE, *words.OF_ANYONE, *words.OF_THE_FIGHT, "recharging", "extra_movement"}
    taken |= {"grants", "usual_order", "step_cost"}
    taken |= {name for group in words.OF_THE_MOMENT.values() for name in group}
    for table in ("rule", "trait", "status", "resource"):
        if len(names := getattr(tables, table)) > limits.RULES:
            yield Fault((table,), f"has {len(names):,} entries, and the limit is {limits.RULES}")
            continue
        for name in names:
            # A slash parts the steps of an effect's id, so not even an owner's name can have one.
            if not re.fullmatch(_NAME, without_owner(name)) or "/" in name:
                why = f"a name has 1 to {limits.NAME_LENGTH} letters, digits, spaces or hyphens"
                yield Fault((table, name[: limits.NAME_LENGTH]), why)
    for name, status in tables.status.items():
        if status.label and not re.fullmatch(_NAME, status.label):
            yield Fault(
                ("status", name, "label"), "can have only letters, digits, spaces and hyphens"
            )
    for name, resource in tables.resource.items():
        path, payers = ("resource", name, "else"), [*tables.resource, "hp"]
        yield from unknown(path, "resource", filter(None, [resource.else_]), payers)
        if not name.isidentifier():
            yield Fault(("resource", name), "a resource's name is one word, such as spell_slots")
        elif name in base.declared.shown:
            why = "that name is in use already, for a number that rules can spend and restore"
            yield Fault(("resource", name), why)
        elif name in taken:
            why = "that name is in use already, as a word of the language or of a sheet"
            yield Fault(("resource", name), f"{why}. Give it another, such as my_{name}.")
        elif resource.most is not None and resource.start > resource.most:
            yield Fault(("resource", name, "start"), f"is more than its most of {resource.most}")


def rule_faults(scenario: Scenario, ruleset: Ruleset) -> list[Fault]:
    """`ruleset` is the game, with the scenario's resources and statuses declared."""
    if (count := len(vocabulary.all_effects(scenario))) > limits.EFFECTS:
        return [Fault((), f"its rules have {count:,} effects, and the limit is {limits.EFFECTS:,}")]
    texts = Texts(scenario, ruleset)
    faults = list(_game_faults(texts, scenario.game)) if scenario.game else []
    for action in sorted({"use", DECLINE, *ANSWERS.values()} & {*texts.actions}):
        why = f"data rules bring an action '{action}', and this game has one of its own"
        faults.append(Fault(("rules",), why))
    for listener in listeners_of(scenario):
        faults += _clause_faults(texts, listener)
    for name, status in scenario.status.items():
        faults += texts.question(("status", name, "ends_when"), status.ends_when, ())
        faults += unknown(("status", name, "includes"), "status", status.includes, scenario.status)
        path = "status", name, "abilities"
        faults += unknown(path, "ability", status.abilities, scenario.ability)
        if status.down and status.enabled and name not in ruleset.declared.down:
            why = "cannot be changed for a status of the game's own. Give yours another name."
            faults.append(Fault(("status", name, "down"), why))
    for name, ability in scenario.ability.items():
        if ability.script:
            faults += _script_faults(texts, ("ability", name), ability, ability.script)
    words = [*map(without_owner, scenario.ability), *texts.ability_tags]
    for table in ("character", "creature"):
        for name, sheet in getattr(scenario, table).items():
            for routine in dict.fromkeys(sheet.routines):
                faults += _routine_faults(words, (table, name, "routines"), routine)
            for key in ("resist", "vulnerable", "immune"):
                faults += type_faults(texts, (table, name, key), tuple(getattr(sheet, key)))
    return list(dict.fromkeys(faults))


def _routine_faults(known: list[str], path: KeyPath, text: str) -> Iterator[Fault]:
    yield from (faults := list(attempt(path, routine_in, text)))
    for ways in () if faults else routine_in(text):
        yield from unknown(path, "ability or tag", sorted(ways), known)


def _game_faults(texts: Texts, game: Game) -> Iterator[Fault]:
    yield from texts.amount(("game", "initiative"), game.initiative, ())
    yield from unknown(("game", "abilities"), "ability", game.abilities, texts.scenario.ability)
    statuses = texts.ruleset.declared.statuses
    yield from unknown(("game", "statuses"), "status", game.statuses, statuses)
    if game.split_movement and "move" not in texts.actions:
        yield Fault(("game", "split_movement"), "this game has no 'move' to split")
    if game.name is None:
        for key, field in fields_dict(Game).items():
            if key in _FOR_A_WHOLE_GAME and getattr(game, key) != field.default:
                why = "is for a whole game, which has a `name`. To change this one, write a rule."
                yield Fault(("game", key), why)
        return
    yield from texts.amount(("game", "defence"), game.defence, _OF_AN_ABILITY)
    if comparison(game.roll).needs is not None:
        why = (
            "holds only dice. For a roll that must be low, leave it out, and write each test whole"
        )
        yield Fault(("game", "roll"), f'{why}: attack = "1d100 <= gunnery".')
        return
    yield from (faults := list(attempt(("game", "roll"), parse_dice, game.roll)))
    if not faults:
        known = [SCORES, *vocabulary.score_names(texts.scenario)]
        yield from unknown(("game", "roll"), "score", sorted(parse_dice(game.roll).names), known)
        if not parse_dice(game.roll).dice or SCORES not in parse_dice(game.roll).names:
            yield Fault(("game", "roll"), 'needs dice and the word scores, as in "2d6 + scores"')


def _clause_faults(texts: Texts, listener: Listener) -> Iterator[Fault]:
    path, clause = listener.path, listener.clause
    if not clause.do:
        is_whole = listener.table == "status" or bool(getattr(clause, "also", None))
        if clause.on or clause.when or not is_whole:
            yield Fault((*path, "do"), "is missing")
            return
        for key in fields_dict(Clause):
            if getattr(clause, key) != getattr(Clause(), key):
                yield Fault((*path, key), "has no `do` to go with. Put it in a part of `also`.")
        return
    if clause.per != Clause().per and not listener.uses:
        yield Fault((*path, "per"), "needs something to count: add once = true, or `uses`.")
    yield from unknown((*path, "spend"), "resource", clause.spend or (), texts.resources)
    if clause.reach:
        yield from near_misses((*path, "reach"), (clause.reach,), texts.ability_tags)
    if not clause.on:
        for key in ("while_down", "reaction", "spend", "once", "uses"):
            if getattr(clause, key):
                yield Fault((*path, key), "needs a moment. Give the rule an `on`.")
    own_rolls = [f"{name} roll" for name in (*texts.actions, *_OTHER_PURPOSES)]
    for trigger in map(trigger_named, clause.on or ("",)):
        if trigger not in TRIGGERS and trigger not in own_rolls and (trigger or clause.on):
            hint = suggestion(trigger, TRIGGERS, most=len(TRIGGERS))
            yield Fault((*path, "on"), f"there is no trigger '{trigger[:60]}'. {hint}")
            continue
        known = trigger_of(trigger).gives if trigger else ()
        yield from texts.question((*path, "when"), clause.when, known)
        yield from block_faults(texts, (*path, "do"), clause.do, Point(trigger, known))
        yield from _listening_faults(listener, trigger)


def _listening_faults(listener: Listener, name: str) -> Iterator[Fault]:
    path, clause, trigger = listener.path, listener.clause, trigger_of(name)
    if clause.reaction and not trigger.can_ask:
        yield Fault((*path, "reaction"), f'play cannot stop to ask anyone on "{name}"')
    if clause.while_down and clause.reaction:
        yield Fault((*path, "while_down"), "those who are down cannot react")
    if clause.while_down and clause.whose == "mine" and name in ("turn start", "turn end"):
        yield Fault((*path, "while_down"), 'those who are down have no turns. Use "round start".')
    if clause.reach and (name not in REACH_TRIGGERS or clause.within is not None):
        yield Fault((*path, "reach"), 'is for "leaves reach" and "enters reach", without `within`')
    if clause.whose != "mine" or name in REACH_TRIGGERS:
        return
    if any(isinstance(each, Redirect) and each.redirect == "me" for each in all_within(clause.do)):
        yield Fault(path, '`redirect` needs someone to stand in for: add whose = "ally"')
    if clause.within is not None:
        yield Fault((*path, "within"), 'needs someone to be near: add whose = "ally" or "enemy"')
    other_way_round = _BY_ME if trigger.suffered else _ON_ME
    is_two_sided = trigger.twin and "heal" not in name and name not in ("action", "targeted")
    if is_two_sided and other_way_round.search(clause.when or ""):
        why = f'would not hold, since "{name}" means: {trigger.meaning} Use on = "{trigger.twin}".'
        yield Fault((*path, "when"), why)


def _script_faults(
    texts: Texts, path: KeyPath, ability: Ability, script: Script
) -> Iterator[Fault]:
    rolls = bool(script.attack or script.save or ability.kind == "attack")
    known = (*_OF_AN_ABILITY, *["roll"] * rolls)
    yield from texts.question((*path, "when"), script.when, _OF_AN_ABILITY)
    yield from unknown((*path, "spend"), "resource", script.spend, texts.resources)
    yield from _recharge_faults(texts, (*path, "recharge"), script.recharge)
    for key in ("damage", "heal", "temp_hp"):
        yield from texts.amount((*path, key), getattr(script, key), known)
    for kind, formula in script.plus.items():
        yield from texts.amount((*path, "plus", kind), formula, known)
    for key in ("attack", "save"):
        if (text := getattr(script, key)) is not None:
            yield from texts.check((*path, key), text, _OF_AN_ABILITY, is_attack=key == "attack")
    for key in ("hit", "miss", "fail", "success", "do"):
        at = Point(None, _OF_AN_ABILITY if key == "do" else known)
        yield from block_faults(texts, (*path, key), getattr(script, key), at)
    for key, why in _misfits(ability, script):
        yield Fault((*path, key), why)


def _recharge_faults(texts: Texts, path: KeyPath, recharge: int | str | None) -> Iterator[Fault]:
    check = comparison(recharge) if isinstance(recharge, str) else None
    if check and has_dice(check.roll) and check.needs:
        yield from texts.amount(path, check.roll, ())
        yield from texts.amount(path, check.needs, (), "for what it needs")
    elif check or (isinstance(recharge, int) and recharge < 1):
        yield Fault(path, 'must be a number of turns from 1 up, or a roll such as "1d6 >= 5"')


def _misfits(ability: Ability, script: Script) -> Iterator[tuple[str, str]]:
    """Keys that mean nothing beside the others."""
    is_scripted, area = ability.kind == "scripted", script.area
    for key in ("hit", "miss"):
        if getattr(script, key) and not (script.attack or ability.kind == "attack"):
            yield key, "needs an `attack` to follow from. For what always happens, use `do`."
    for key in ("fail", "success", "half"):
        if getattr(script, key) and not script.save:
            yield key, "needs a `save` to follow from. For what always happens, use `do`."
    if script.plus and script.damage is None:
        yield "plus", "adds to the `damage` of an ability with no `kind`"
    if script.attack and script.save:
        yield "save", "an ability has an attack or a save. Put { save = ... } in its `hit`."
    if area and [area.radius, area.cone, area.line].count(None) != 2:
        yield "area", "needs exactly one of radius, cone and line"
    for key in ("area", "attack", "save", "concentration"):
        if getattr(script, key) and not is_scripted:
            yield (
                key,
                'is for an ability with no `kind`, which rolls as in attack = "might + melee"',
            )
    if is_scripted and ability.roll:
        yield "roll", f'is for kind = "attack". Here, write attack = "{" + ".join(ability.roll)}".'
    if is_scripted and ability.inflicts:
        yield (
            "inflicts",
            f'is for an ability with a `kind`. Write {{ apply = "{ability.inflicts}" }}.',
        )
    for key, usual in (("modifier", 0), ("cost", 0), ("duration", 3)):
        if is_scripted and getattr(ability, key) != usual:
            yield key, "is for an ability with a `kind`"
