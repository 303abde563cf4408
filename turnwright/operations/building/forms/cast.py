"""The panel of teams and their sheets."""

from collections.abc import Iterator

from engine.kernel.mechanic import Ruleset
from engine.kernel.options import Option
from engine.registry import BUNDLED_MECHANICS
from engine.scenario.entries import entries, table_at
from engine.scenario.gaps import not_played
from engine.scenario.spelling_out.own_entries import KEYS as OWN_KEYS
from turnwright.operations.building.edits.cast import levelled
from turnwright.operations.building.forms.abilities import ability_form
from turnwright.operations.building.forms.fields import (
    CORNERS,
    Entry,
    Field,
    Form,
    keys_of,
    without,
)
from turnwright.operations.building.outline import Outline

_NUMBERS, _LISTS = ("hp", "count", "defence", "size"), ("abilities", "traits")
# Of little interest, for as long as they are only inherited.
_ASIDE = ("type", "tags", "missing")
# These have parts of their own, or are in another panel.
_ELSEWHERE = ("team", "at", "stats", "skills", "start", "aura", "tactics", "policy", *OWN_KEYS)


def forms(outline: Outline) -> list[Form]:
    gaps = not_played(outline.rules.resolved) if outline.rules else []
    sheets = {name: _sheet(Entry(outline, ("character", name))) for name in outline.characters}
    for gap in gaps:
        if gap["who"] in sheets:
            sheets[gap["who"]].help = f"Not played: {'; '.join(gap['missing'])}."
    found = [_team(outline, team, sheets) for team in outline.teams]
    if strays := [form for form in sheets.values() if form.team not in outline.teams]:
        found.append(Form("", "On no team", "section", parts=strays))
    if creatures := list(entries(outline.own, "creature")):
        parts = [_sheet(Entry(outline, ("creature", name))) for name in creatures[:50]]
        said = "Sheets that others are based on, or summon."
        found.append(Form("creature", "Creatures", "section", help=said, parts=parts))
    naming = "A new team", {"edit": "name", "path": "team", "value": {}}
    return [*found, Form("team", "More teams", "fold", naming=naming)]


def _team(outline: Outline, team: str, sheets: dict[str, Form]) -> Form:
    entry, members = Entry(outline, ("team", team)), outline.members(team)
    form = Form("", team, "section", parts=[sheets[name] for name in members], team=team)
    form.naming = f"Someone new for {team}", {"edit": "invent", "team": team}
    if levels := {like.split()[-1] for like in levelled(outline, team).values()}:
        level = int(levels.pop()) if len(levels) == 1 else None
        edit = {"edit": "level", "team": team}, "level"
        form.fields = [
            Field(f"{entry.key}:level", "Level", "number", level, True, least=1, edit=edit)
        ]
    fields = [
        entry.name(),
        *entry.fields(without(keys_of("Team"), "tactics", "policy"), ["players"]),
    ]
    buttons = {} if members else entry.removal()
    form.parts.append(Form(entry.key, f"The team {team}", "fold", fields=fields, buttons=buttons))
    form.parts[-1].is_rare = True
    return form


def _sheet(entry: Entry) -> Form:
    outline, sheet, name = entry.outline, entry.whole, entry.path[-1]
    read = (
        [key for each in outline.ruleset.mechanics for key in each.reads] if outline.ruleset else []
    )
    # What only another game reads is left out, unless the sheet has it.
    foreign = {key for each in BUNDLED_MECHANICS for key in each.reads} - {*read, *sheet}
    schemas = without(keys_of("Sheet"), *_ELSEWHERE, *foreign)
    numbers = [key for key in read if schemas.get(key, {}).get("type") == "integer"]
    fields = entry.fields(schemas, [*_NUMBERS, *numbers, *_LISTS])
    for field in fields:
        key = field.key.rpartition(".")[2]
        field.is_rare |= key in _ASIDE and not field.is_own
        if key == "count" and field.value is None and entry.path[0] == "character":
            field.value = 1
    fields += _declared(entry, outline.ruleset) if outline.ruleset else ()
    fields.sort(key=lambda field: (field.kind != "number", field.kind == "names"))
    form = Form(entry.key, name, "fold", fields=[entry.name(), *fields], buttons=entry.removal())
    health = f"{sheet.get('hp', '?')} {outline.words.label('hp')}"
    facts = [f"× {sheet['count']}" if "count" in sheet else None, health]
    form.summary = " · ".join(map(str, filter(None, [*facts, sheet.get("like")])))
    form.parts = [_own_abilities(entry), _scores(entry, "stats"), _scores(entry, "skills")]
    if entry.path[0] == "character":
        form.team = str(sheet.get("team"))
        team = entry.field("team", "choice", choices=list(outline.teams))
        form.parts.append(
            Form(f"{entry.key}.at", "Place", fields=[team, *entry.numbers("at", CORNERS)])
        )
        if "count" in sheet and sheet.get("arrives") != "summoned":
            form.buttons = {"Place them one by one": {"edit": "split", "name": name}} | form.buttons
    for key, definition in (("start", "Start"), ("aura", "Aura")):
        part, keys = entry.within(key), without(keys_of(definition), *foreign)
        fields = part.fields(keys, [*keys])
        title = outline.words.title(key)
        form.parts.append(Form(part.key, title, fields=fields, is_rare=key not in entry.own))
    return form


def _declared(entry: Entry, ruleset: Ruleset) -> Iterator[Field]:
    """The keys that the game and the scenario's resources add to a sheet."""
    options = {key.name: key for each in ruleset.mechanics for key in each.sheet_keys}
    for name, each in ruleset.declared.attributes.items():
        if each.on_sheet:
            options[name] = Option(
                name, each.default, each.label, least=each.least, most=each.limit
            )
    for name, resource in entries(entry.outline.whole, "resource").items():
        said = str(resource.get("says") or name).rstrip(".")
        options[name] = Option(name, resource.get("start", 0), said, most=1_000_000)
    for name, option in options.items():
        if name not in keys_of("Sheet"):
            field = entry.option(name, option, option.default)
            field.is_rare = name not in entry.whole
            yield field


def _scores(entry: Entry, key: str) -> Form:
    """A stat that anyone has is shown for all, since it is 0 for those who lack it."""
    part = entry.within(key)
    others = (name for each in entry.outline.characters.values() for name in table_at(each, key))
    names = dict.fromkeys([*part.whole, *(others if key == "stats" else ())])
    fields = [part.field(name, "number", 0, offers=None) for name in list(names)[:100]]
    naming = f"Another {key[:-1]}", {"edit": "name", "path": part.key, "value": 1}
    return Form(part.key, entry.outline.words.title(key), fields=fields, naming=naming)


def _own_abilities(entry: Entry) -> Form:
    part = entry.within("ability")
    parts = [ability_form(entry.outline, (*part.path, name)) for name in list(part.whole)[:50]]
    naming = "A new ability of theirs", {"edit": "ability", "path": part.key}
    return Form(part.key, "Their own abilities", parts=parts, naming=naming)
