"""The panels of house rules, and of the game's options."""

from engine.registry import STAGE_MECHANICS
from engine.scenario.entries import entries, table_at
from turnwright.operations.building.forms.abilities import holders
from turnwright.operations.building.forms.effects import rule_form
from turnwright.operations.building.forms.fields import Entry, Form, keys_of
from turnwright.operations.building.outline import Outline

_CLAUSE = ("says", "on", "when", "enabled")
# Each table's title, its definition in the schema, and its usual keys.
_TABLES = {
    "rule": ("House rules", "Rule", _CLAUSE),
    "trait": ("Traits", "Rule", _CLAUSE),
    "status": ("Statuses", "Status", _CLAUSE),
    "resource": ("Resources", "Resource", ("says", "start", "resets")),
}
_MOST_SHOWN = 200
# It is for reading old logs.
_HIDDEN = "core.revision"


def house_rules(outline: Outline) -> list[Form]:
    found = []
    for table, (title, definition, usual) in _TABLES.items():
        section = Form(table, title, "section")
        for name, written in list(entries(outline.written, table).items())[:_MOST_SHOWN]:
            entry = Entry(outline, (table, name))
            # Switching one of the game's own rules off is among the options.
            if table != "rule" or written.keys() != {"enabled"}:
                section.parts.append(form := rule_form(entry, keys_of(definition), usual))
                form.parts += [holders(outline, name, "traits")] if table == "trait" else []
        found += [section] if section.parts else []
    return found


def options(outline: Outline) -> list[Form]:
    top = Entry(outline, ())
    said = top.field("description", "text", help="A line about it, for whoever reads the results.")
    scenario = Form("", "This scenario", "section", fields=[said])
    groups: dict[str, Form] = {}
    of_days = {o.name for each in STAGE_MECHANICS for rule in each.rules for o in rule.options}
    for name, option in outline.ruleset.options().items() if outline.ruleset else ():
        group, _, key = name.partition(".")
        title = "Between fights" if name in of_days else f"Options of {group}"
        title = "Options of every game" if group == "core" else title
        entry = Entry(outline, ("options", group))
        if name != _HIDDEN and outline.ruleset:
            field = entry.option(key, option, outline.ruleset.defaults.get(name, option.default))
            groups.setdefault(title, Form(entry.key, title, "fold")).fields.append(field)
    for form in groups.values():
        changed = sum(each.is_own for each in form.fields)
        form.summary = f"{changed} changed" if changed else ""
    scenario.parts = [*reversed(groups.values()), *_switches(outline)]
    return [scenario]


def _switches(outline: Outline) -> list[Form]:
    form = Form("", "The game's own rules", "fold", help="Untick one to play without it.")
    for name, rule in entries(outline.whole, "rule").items():
        written = table_at(outline.written, "rule", name)
        if not rule.get("quiet") and written.keys() <= {"enabled"}:
            entry, said = Entry(outline, ("rule", name)), str(rule.get("says", ""))
            form.fields.append(entry.field("enabled", "flag", True, label=name, help=said))
    return [form] if form.fields else []
