"""Data rules that can never matter in this scenario, since nothing in it meets them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from engine.effects import vocabulary
from engine.effects.language import effects
from engine.effects.language.phrases import comparison
from engine.effects.program import REACTIONS, blocks_of_ability, listeners_of
from engine.effects.resolving.lasting import CONCENTRATING, SUMMONED
from engine.expressions import ConditionError
from engine.kernel.rulebook import Rulebook
from engine.registry import GAME_FILES
from engine.scenario.bundled_games import comes_with_the_game, load_game
from engine.scenario.entries import NAMING, PROSE, table_at, texts
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.library import library_of
from engine.scenario.rulesets import game_of

_RULE_TABLES = ("rule", "trait", "status", "ability")
_QUESTIONS = ("when", "where", "if", "ends_when")
_DEFENCES = ("resist", "vulnerable", "immune")
# Every game reads these, whatever its rules say.
_OF_THE_TURN = ("speed", "step_cost", "actions", "initiative")


def rule_warnings(rules: Rulebook) -> list[Fault]:
    """A rule file serves many scenarios, so of its entries only a likely slip is named; and of a
    bundled game's, none."""
    if not rules.resolver:
        return []
    found = (
        *(*_traits(rules), *_statuses(rules), *_resources(rules), *_numbers(rules)),
        *(*_damage_types(rules), *_words_in_conditions(rules)),
    )
    return list(_namesakes(rules)) + [
        fault
        for fault in found
        if fault.path[:2] not in rules.from_rule_files or "Did you mean" in fault.message
        if not comes_with_the_game(rules, *map(str, fault.path[:2]))
    ]


def words_read(rules: Rulebook, *, but: tuple[str, ...] = ()) -> set[str]:
    """Every word in a condition or a sum of the scenario's rules and tactics, `but` those keys."""
    tables = [table_at(rules.resolved, table) for table in (*_RULE_TABLES, "game")]
    seats = (each for table in ("team", "character") for each in rules.resolved[table].values())
    return {
        word
        for key, text in texts([*tables, *(seat.get("tactics") for seat in seats)])
        if key not in PROSE | NAMING and key not in but
        for word in re.findall(r"\w+", text)
    }


def _namesakes(rules: Rulebook) -> Iterator[Fault]:
    """Words of its own show that an entry was meant to be new, and not to amend the game's."""
    game = rules.scenario.game
    if game is None or game.name not in GAME_FILES:
        return
    library = library_of(game.name)
    for table in ("rule", "trait", "status"):
        bundled = getattr(load_game(game.name).scenario, table)
        for name, own in getattr(rules.scenario, table).items():
            entry = library.find(table, name)
            says, origin = entry.get("says"), entry.get("origin")
            if usual := bundled.get(name):
                says, origin = usual.says, usual.origin
            elif not says or "{" in says:
                continue  # Its words are a pattern's, and differ once they are filled in.
            if own.says != says and own.origin == origin != "house":
                yield Fault(
                    (table, name),
                    f"{game.name} has a {table} of this name, and the two are merged: the keys "
                    "that you leave out are the game's. "
                    'Give yours another name, or write origin = "house" if you mean to amend it.',
                )


def _traits(rules: Rulebook) -> Iterator[Fault]:
    held = {name for sheet in vocabulary.all_sheets(rules.scenario) for name in sheet.traits}
    for name in rules.scenario.trait:
        if name not in held:
            yield Fault(("trait", name), "nobody has it. List it in a character's traits.")


def _statuses(rules: Rulebook) -> Iterator[Fault]:
    scenario = rules.scenario
    game, all_effects = game_of(scenario.rules, scenario), vocabulary.all_effects(scenario)
    given = {
        *(game.statuses() if game else ()),
        *(scenario.game.statuses if scenario.game else ()),
        *(each.apply for each in all_effects if isinstance(each, effects.Apply)),
        *(each.zone for each in all_effects if isinstance(each, effects.Zone)),
        *(SUMMONED for each in all_effects if isinstance(each, effects.Summon)),
        *(each.inflicts for each in scenario.ability.values()),
        *(CONCENTRATING for a in scenario.ability.values() if a.script and a.script.concentration),
        *(name for sheet in vocabulary.all_sheets(scenario) for name in sheet.start.statuses),
    }
    for name in scenario.status:
        if name not in given:
            yield Fault(("status", name), "nothing applies it, and nobody starts with it")


def _resources(rules: Rulebook) -> Iterator[Fault]:
    scenario = rules.scenario
    prices: tuple[Iterable[str], ...] = (
        *(listener.price for listener in listeners_of(scenario)),
        *(each.script.spend for each in scenario.ability.values() if each.script),
        *(e.spend for e in vocabulary.all_effects(scenario) if isinstance(e, effects.Spend)),
    )
    used = {name for price in prices for name in price} | words_read(rules)
    for name in scenario.resource:
        if name not in used:
            why = "no rule is a reaction" if name == REACTIONS else "no rule reads it"
            yield Fault(("resource", name), f"nothing spends it, and {why}")


def _numbers(rules: Rulebook) -> Iterator[Fault]:
    """Only of a whole game, since one in Python may read any number without saying so."""
    scenario = rules.scenario
    if not (scenario.game and scenario.game.name):
        return
    read = words_read(rules) - {"defence"}
    read |= {*_OF_THE_TURN, *(f"{word}_save" for word in read)}
    read |= {"defence"} if _is_defence_read(rules) else set()
    for listener in listeners_of(scenario):
        for place, effect in enumerate(() if listener.clause.on else listener.clause.do):
            if isinstance(effect, effects.Arithmetic) and effect.to not in read:
                cure = "Name it in a roll, a sum or a condition."
                if effect.to == "defence":
                    cure = 'Write an attack with no ">=", or with ">= target.defence".'
                why = f"nothing reads '{effect.to}', so this changes nothing. {cure}"
                yield Fault((*listener.path, "do", place, "to"), why)


def _is_defence_read(rules: Rulebook) -> bool:
    blocks = [listener.clause.do for listener in listeners_of(rules.scenario)]
    for ability in rules.scenario.ability.values():
        blocks += blocks_of_ability(ability, ability.script).values() if ability.script else ()
    return "defence" in words_read(rules, but=("defence",)) or any(
        isinstance(effect, effects.Attack) and comparison(effect.attack).needs is None
        for block in blocks
        for effect in effects.all_within(block)
    )


def _values(data: Any, keys: tuple[str, ...], path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """Those of the keys, however deep in `data`."""
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if key in keys and len(path) > 1 and path[-1] != "choose":
                yield (*path, key), item
            else:
                yield from _values(item, keys, (*path, key))


def _within(
    rules: Rulebook, tables: tuple[str, ...], keys: tuple[str, ...]
) -> Iterator[tuple[KeyPath, Any]]:
    for table in tables:
        yield from _values(table_at(rules.resolved, table), keys, (table,))


def _damage_types(rules: Rulebook) -> Iterator[Fault]:
    known = {*vocabulary.damage_types(rules.scenario), *rules.declared.statuses}
    known |= {"all", "push", "pull"}
    for path, words in _within(rules, (*_RULE_TABLES, "creature", "character"), _DEFENCES):
        like = rules.scenario.character[str(path[1])].like if path[0] == "character" else None
        inherited = table_at(rules.resolved, "creature", like or "").get(str(path[-1]), ())
        for word in words if isinstance(words, dict | list) else ():
            if word not in known and word not in inherited:
                yield Fault(path, f"nothing deals '{word[:60]}' damage")


def _words_in_conditions(rules: Rulebook) -> Iterator[Fault]:
    """Compiled again, with each open-ended text held to what this scenario has."""
    scenario, sheets = rules.scenario, vocabulary.all_sheets(rules.scenario)
    tags = [tag for sheet in sheets for tag in vocabulary.tags_of(sheet)]
    # Whoever has none has "".
    choices = {
        "name": list(rules.sheets),
        "team": list(scenario.team),
        "tags": tags,
        "type": [sheet.type or "" for sheet in sheets],
        "ability": ["", *scenario.ability],
        "ability.tags": vocabulary.ability_tags(scenario),
        "damage_type": ["", *vocabulary.damage_types(scenario)],
        "damage_types": vocabulary.damage_types(scenario),
        "roll.scores": vocabulary.score_names(scenario),
        **dict.fromkeys(
            ("ground", "grounds"),
            tuple(
                word for name, each in scenario.board.ground.items() for word in (name, *each.tags)
            ),
        ),
        **dict.fromkeys(
            ("standing()", "fallen()"), (*rules.sheets, *scenario.character, *scenario.team, *tags)
        ),
    }
    formulas = vocabulary.formulas_for(scenario, rules.ruleset, choices)
    for path, text in _within(rules, _RULE_TABLES, _QUESTIONS):
        try:
            if isinstance(text, str):
                formulas.question(text)
        except ConditionError as error:
            yield Fault(path, error.cause)
