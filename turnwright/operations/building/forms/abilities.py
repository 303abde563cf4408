"""The panel of abilities: the scenario's own, and those that its cast has from elsewhere."""

from engine import limits
from engine.scenario.entries import as_list, entries, table_at
from turnwright.operations.building.forms.effects import rule_form
from turnwright.operations.building.forms.fields import Entry, Field, Form, Keys, keys_of
from turnwright.operations.building.outline import Outline

_USUAL = {
    "attack": ("kind", "roll", "damage", "range", "max_targets", "uses"),
    "heal": ("kind", "heal", "temp_hp", "range", "max_targets", "uses"),
    "spell": ("kind", "cost", "damage", "heal", "range", "uses"),
}


def forms(outline: Outline) -> list[Form]:
    written = list(entries(outline.written, "ability"))[: limits.ABILITIES]
    held = (n for sheet in outline.characters.values() for n in as_list(sheet.get("abilities")))
    others = sorted(
        {n for n in map(str, held) if table_at(outline.whole, "ability", n)} - {*written}
    )
    own = Form("ability", "Abilities", "section", help="Any number of characters can share these.")
    own.naming = "A new ability", {"edit": "ability", "path": "ability"}
    for name in written:
        own.parts.append(form := ability_form(outline, ("ability", name)))
        form.parts.append(holders(outline, name, "abilities"))
    borrowed = Form("", "From the game", "section", help="A change here is for this scenario only.")
    borrowed.parts = [ability_form(outline, ("ability", name)) for name in others]
    return [own, borrowed] if others else [own]


def ability_form(outline: Outline, path: Keys) -> Form:
    # A pattern's values are known only once the scenario is loaded.
    made = table_at(outline.rules.resolved, *path) if outline.rules else {}
    entry = Entry(outline, path, {key: value for key, value in made.items() if key != "kind"})
    usual = _USUAL.get(str(entry.whole.get("kind")), ("damage", "range", "uses"))
    form = rule_form(entry, keys_of("Ability"), usual)
    facts = [key for key in ("attack", "save", "damage", "heal", "range") if key in entry.whole]
    stated = (outline.words.stated(key, entry.holding(key)) for key in facts)
    form.summary = form.summary or " · ".join(stated)
    return form


def holders(outline: Outline, name: str, key: str) -> Form:
    """A tick for each character, which puts the name into their list at `key`."""
    form = Form("", "Who has it")
    for who, sheet in outline.characters.items():
        path = Entry(outline, ("character", who)).field(key, "names").key
        edit = {"edit": "tick", "path": path, "name": name}
        has_it = name in as_list(sheet.get(key))
        form.fields.append(Field(f"{path}:{name}", who, "flag", has_it, edit=(edit, "held")))
    return form
