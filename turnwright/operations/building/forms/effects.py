"""The form of an entry in the rule language: an ability, a rule, a trait or a status."""

from collections.abc import Collection, Iterator, Mapping

from engine.effects.language.effects import EFFECTS
from engine.effects.language.triggers import TRIGGERS
from engine.scenario.entries import BLOCKS, Table, as_list, table_at
from engine.scenario.schema import Schema
from engine.scenario.spelling_out.patterns import KEYS as PATTERN_KEYS
from turnwright.operations.building.forms.fields import Entry, Form, keys_of, without

_MOST_EFFECTS = 20


def rule_form(entry: Entry, schemas: Mapping[str, Schema], usual: Collection[str]) -> Form:
    """Each effect is a part of its own. What lies deeper is typed as TOML."""
    blocks = [key for key in schemas if key in BLOCKS and _is_plain(entry.whole.get(key))]
    fields = entry.fields(without(schemas, *blocks, *PATTERN_KEYS), usual, {"on": list(TRIGGERS)})
    for field in fields:
        field.label = "Set off by" if field.key == f"{entry.key}.on" else field.label
    form = Form(entry.key, entry.path[-1], "fold", fields=fields)
    form.parts = [part for key in blocks for part in _effects(entry, key)]
    form.parts += [_more_effects(entry)] if "do" in schemas else []
    if isinstance(says := entry.whole.get("says"), str):
        form.summary = says
    is_only_here = sum(bool(table_at(e.data, *entry.path)) for e in entry.outline.layers) <= 1
    if entry.own == entry.whole and is_only_here and _is_written(entry):
        form.fields.insert(0, entry.name())
        form.buttons = entry.removal()
    elif entry.own:
        form.buttons = entry.removal("Take back my changes")
    return form


def _is_written(entry: Entry) -> bool:
    return entry.path[-1] in table_at(entry.outline.own, *entry.path[:-1])


def _is_plain(block: object) -> bool:
    effects = as_list(block)
    return 0 < len(effects) <= _MOST_EFFECTS and all(_kind(each) for each in effects)


def _kind(effect: object) -> str | None:
    return next((key for key in table_at(effect) if key in EFFECTS), None)


def _effects(entry: Entry, key: str) -> Iterator[Form]:
    effects = as_list(entry.whole[key])
    for number, effect in enumerate(effects, start=1):
        kind, part = str(_kind(effect)), entry.within(key, str(number))
        fields = part.fields(keys_of(EFFECTS[kind].__name__), [kind])
        title = "What it does" if key == "do" else f"On a {key}"
        title = f"{title}, {number}" if effects[1:] else title
        yield Form(part.key, title, fields=fields, buttons=part.removal("Remove this effect"))


def _more_effects(entry: Entry) -> Form:
    """The commonest. An attack's come with a hit, and a save's with a failure."""
    has, ruleset = entry.holding, entry.outline.ruleset
    block = "hit" if has("attack") or has("kind") == "attack" else "fail" if has("save") else "do"
    effects: dict[str, Table] = {kind.title(): {kind: 1} for kind in ("damage", "heal", "push")}
    known = ruleset.declared.statuses.values() if ruleset else ()
    if status := next((each.name for each in known if each.inflictable and not each.down), None):
        effects["A status"] = {"apply": status, "until": "end of target's next turn"}
    edit = {"edit": "append", "path": f"{entry.key}.{block}"}
    buttons = {label: edit | {"value": effect} for label, effect in effects.items()}
    return Form("", "Add an effect", buttons=buttons, is_rare=True)
