"""Turns a table log's rows into commands, with every name as the scenario spells it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from attrs import evolve

from engine.audit.own_readings import own_readings, unusual_readings
from engine.audit.results import FIELD_ALIASES, OUTCOMES, as_setting
from engine.compatibility import ACTION_SYNONYMS, USING_SYNONYMS
from engine.kernel.mechanic import Action
from engine.kernel.rulebook import Rulebook
from engine.mechanics.rulings import read_settings, settable, split_settings
from engine.names import owner_of, short_forms
from engine.records.table_logs import Row
from engine.records.table_logs.limits import MAX_FAULTS_SHOWN
from engine.records.table_logs.rolls import READINGS
from engine.typed_text import find_name, known_name
from events.command import GM, Command, Details, Result
from events.errors import TurnwrightError, suggestion

# Each one folds the whole log again.
MOST_UNDOS = 300
_ACTION_ALIASES = ACTION_SYNONYMS | {"end turn": "end", "pass": "end", "choose": "pick"}


def to_commands(rules: Rulebook, rows: Sequence[Row], name: str) -> list[Command]:
    """One error lists every row that names something unknown. `name` is the file's."""
    if sum(row.action == "undo" for row in rows) > MOST_UNDOS:
        raise TurnwrightError(f"{name}: a table log has at most {MOST_UNDOS} undos.")
    commands, faults = [], []
    for row in rows:
        try:
            commands.append(to_command(rules, row))
        except TurnwrightError as error:
            faults.append(f"{name}, line {row.line}: {error}")
            if len(faults) > MAX_FAULTS_SHOWN:
                faults[-1] = f"{name}: there are more faults after these {MAX_FAULTS_SHOWN}."
                break
    if faults := faults or _unknown_readings(rules, commands, name):
        raise TurnwrightError("\n".join(faults))
    return commands


def _unknown_readings(rules: Rulebook, commands: Sequence[Command], name: str) -> list[str]:
    unusual = [(each.details, word) for each in commands for word in unusual_readings(each)]
    known = [*dict.fromkeys(READINGS.values()), *(own_readings(rules, commands) if unusual else ())]
    return [
        f"{name}, line {details.line}: there is no reading '{word}'. {suggestion(word, known)}"
        for details, word in unusual
        if details and word not in known
    ][:MAX_FAULTS_SHOWN]


def to_command(rules: Rulebook, row: Row) -> Command:
    who = known_name(row.who, [*rules.sheets, GM], "character")
    basic = rules.scenario.game.abilities if rules.scenario.game else ()
    if not (row.using or find_name(row.action, rules.actions)) and find_name(row.action, basic):
        row = evolve(row, action="use", using=(row.action,))
    action = _action(rules, row)
    names = rules.scenario.team if action.aims_at == "team" else rules.sheets
    targets = tuple(known_name(target, names, action.aims_at) for target in row.targets)
    using = _using(rules, who, action, row.using)
    if not targets and using and who != GM and action.name in ("heal", "cast"):
        if using[0] in rules.abilities and rules.abilities[using[0]].aimed_at == "self":
            targets = (who,)
    if row.result and action.name == "undo":
        raise TurnwrightError("an undo has no result. Use 'set' to change a value.")
    details = Details(
        dice=row.dice,
        modifier=row.modifier,
        round=row.round,
        line=row.line,
        note=row.note or None,
        result=tuple(_result(rules, result) for result in row.result),
    )
    return Command(who, action.name, targets, using, row.to, details)


def _action(rules: Rulebook, row: Row) -> Action:
    """A table says "attack" of a sword, whether or not the sword goes with `use`."""
    usual = find_name(row.action, ["attack", "cast", "heal"])
    if usual and row.using and "use" in rules.actions:
        with suppress(TurnwrightError):
            names = {form: name for name in rules.abilities for form in (*short_forms(name), name)}
            if rules.abilities[names[known_name(row.using[0], names, "")]].kind == "scripted":
                return rules.actions["use"]
    actions = [name for name in rules.actions if name not in ("begin", "timeout")]
    return rules.actions[_word(row.action, actions, _ACTION_ALIASES, "action")]


def _word(text: str, words: Iterable[str], aliases: dict[str, str], kind: str) -> str:
    choices, meant = list(words), aliases.get(text.casefold())
    if meant in choices and not find_name(text, choices):
        return str(meant)
    return known_name(text, choices, kind)


def _using(rules: Rulebook, who: str, action: Action, words: tuple[str, ...]) -> tuple[str, ...]:
    if action.name == "set":
        read_settings(rules, words)
        # The sheet's reader has cut hp=+3 in two, taking its sign for the '+' between names.
        return tuple(split_settings(words))
    if action.counts and not re.fullmatch(r"-?[0-9]+", number := "+".join(words)):
        raise TurnwrightError(
            f"'{action.name}' takes a number of {action.counts} in 'using', not '{number[:60]}'."
        )
    if action.words is None:
        if words and action.keywords:
            return (known_name(words[0], action.keywords, f"word for '{action.name}'"), *words[1:])
        return words
    choices = list(action.words(rules))
    if words and not choices:
        raise TurnwrightError(f"'{action.name}' takes nothing in the column 'using'.")
    # A short name for someone else's ability is known too, so that the rules can refuse it.
    short = {form: name for name in reversed(choices) for form in short_forms(name)}
    known = dict.fromkeys([*(name for name in choices if not owner_of(name)), *short, *choices])
    said = (_word(word, known, USING_SYNONYMS, f"word for '{action.name}'") for word in words)
    meant = (rules.meant_by(who, word) for word in said)
    using = tuple(word if word in choices else short.get(word, word) for word in meant)
    if len(using) == 2 and using[0] in rules.skill_names and using[1] in rules.stat_names:
        return using[::-1]
    return using


def _result(rules: Rulebook, result: Result) -> Result:
    name = result.name and known_name(result.name, rules.sheets, "character")
    fields = [*OUTCOMES, *settable(rules)]
    field, value = _word(result.field, fields, FIELD_ALIASES, "result"), result.value
    if field in OUTCOMES:
        # A row's damage and gain count from 0, so +3 is 3.
        if isinstance(value, str) and re.fullmatch(r"\+[0-9]+", value):
            value = int(value)
        if type(value) is not OUTCOMES[field] or (type(value) is int and value < 0):
            wanted = "a whole number from 0 up (for a loss of HP, write damage=3 or hp=-3)"
            wanted = "true or false" if OUTCOMES[field] is bool else wanted
            raise TurnwrightError(f"the result '{field}' is {wanted}, not '{value}'.")
    elif field != "at" or type(value) is not tuple:
        [(_, value)] = read_settings(rules, (as_setting(field, value),))
    return Result(name, field, value)
