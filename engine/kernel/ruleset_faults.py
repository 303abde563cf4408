"""Declarations that would go wrong silently in play, found when a ruleset is loaded."""

from collections.abc import Iterator

from attrs import fields_dict

from engine.kernel.attributes import Attribute, Declarations
from engine.kernel.mechanic import Ruleset
from engine.kernel.state import Character, State
from engine.scenario.model import Ability, Sheet


def ruleset_faults(ruleset: Ruleset, bundled: Declarations) -> Iterator[str]:
    shipped = [*bundled.attributes.values(), *bundled.table_attributes.values()]
    for mechanic in ruleset.mechanics:
        for attribute in mechanic.attributes:
            if attribute not in shipped and (why := _fault(attribute, ruleset, bundled)):
                yield f"The attribute '{attribute.name}' {why}."
        for keys, table in (mechanic.sheet_keys, Sheet), (mechanic.ability_keys, Ability):
            for name in (key.name for key in keys if key.name in fields_dict(table)):
                yield f"Every {table.__name__.lower()} has a key '{name}' already. Rename yours."


def _fault(attribute: Attribute, ruleset: Ruleset, bundled: Declarations) -> str | None:
    name, most = attribute.name, attribute.most
    # HP, Energy and the like may be declared again, with another label or range.
    taken = State.fields if attribute.of_table else Character.fields - bundled.shown.keys()
    if name in taken or (name in fields_dict(Sheet) and name not in bundled.shown):
        return "has a name that Turnwright uses itself. Rename it"
    if isinstance(most, str) and most not in ruleset.declared.attributes:
        return f"has '{most}' as its most, and no attribute has that name"
    if attribute.on_sheet and (attribute.of_table or not attribute.is_number):
        return "cannot be on_sheet, which is for a character's numbers. Use sheet_keys"
    return None
