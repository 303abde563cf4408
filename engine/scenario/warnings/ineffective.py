"""Keys that are allowed, so that one file serves several games, and do nothing under this one."""

from collections.abc import Iterator

import attrs

from engine.kernel.rulebook import Rulebook
from engine.registry import BUNDLED, BUNDLED_MECHANICS
from engine.scenario.bundled_games import own_options
from engine.scenario.faults import Fault, KeyPath
from engine.scenario.model import Ability, Sheet
from engine.scenario.tactics import lists_of
from engine.scenario.warnings.idle_rules import words_read


def ineffective_keys(rules: Rulebook) -> list[Fault]:
    words = f"has no effect under {rules.ruleset.name} rules"
    faults = [Fault(path, f"{what}{words}") for path, what in _foreign(rules)]
    if rules.ruleset.name in BUNDLED:
        for name, ability in rules.abilities.items():
            faults += (Fault(("ability", name, key), why) for key, why in _ignored(ability))
    return faults


def _is_set(table: Sheet | Ability, key: str) -> bool:
    return bool(getattr(table, key) != attrs.fields_dict(type(table))[key].default)


def _foreign(rules: Rulebook) -> Iterator[tuple[KeyPath, str]]:
    """What belongs to another game: the key, and the part of its value that does."""
    scenario, statuses = rules.scenario, rules.ruleset.statuses()
    read = [key for mechanic in rules.ruleset.mechanics for key in mechanic.reads]
    read += words_read(rules) if rules.resolver else ()
    # Another package's rules may read any key without saying so.
    others = BUNDLED_MECHANICS if rules.ruleset.name in BUNDLED else ()
    unread = dict.fromkeys(key for mechanic in others for key in mechanic.reads if key not in read)
    for name, ability in rules.abilities.items():
        if ability.inflicts not in (None, *statuses):
            yield ("ability", name, "inflicts"), f"'{ability.inflicts}' "
    for name, sheet in scenario.character.items():
        for status in sheet.start.statuses:
            if status not in statuses:
                yield ("character", name, "start", "statuses"), f"'{status}' "
        for key in unread:
            if key != "task" and _is_set(sheet, key):
                yield ("character", name, key), ""
    if "task" in unread:
        yield from ((("task", name), "") for name in scenario.task)
    for table, name, lines in lists_of(scenario):
        for index, line in enumerate(lines):
            if line.action not in rules.actions:
                yield (table, name, "tactics", index, "action"), f"'{line.action}' "
    for option in own_options(rules):
        if option not in rules.options:
            yield ("options", *option.split(".", 1)), ""


def _ignored(ability: Ability) -> Iterator[tuple[str, str]]:
    attack = ability.kind == "attack"
    cases = (
        ("per", ability.uses is None, "limits nothing without uses"),
        ("duration", ability.inflicts is None, "times nothing without inflicts"),
        (
            "heal",
            attack or ability.damage > 0,
            "is ignored, since an ability that hurts does not heal",
        ),
        ("temp_hp", attack, "is ignored on an attack"),
        ("targets", attack and ability.targets != "any", "is ignored: an attack may name anyone"),
        ("roll", not attack, "is ignored, since only an attack makes this roll"),
        ("modifier", ability.kind == "heal", "is ignored, since a heal makes no roll"),
    )
    return ((key, why) for key, applies, why in cases if applies and _is_set(ability, key))
