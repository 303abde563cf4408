"""What a form is made of, and the field that suits a key of the schema or an option."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from attrs import Factory, define

from engine.kernel.options import Option
from engine.scenario.entries import Table, as_list
from engine.scenario.keys import join_key
from engine.scenario.schema import Schema, scenario_schema
from engine.scenario.writing import spelt
from turnwright.operations.building.outline import Outline, value_at

Keys = tuple[str, ...]
# A "value" is typed as TOML, or as plain text. "ticks" are names to choose among.
Kind = Literal["number", "text", "flag", "choice", "names", "ticks", "value"]

# The tables whose names suit a key.
_OFFERS = {
    **dict.fromkeys(("abilities", "known", "species", "memorised"), "ability"),
    **dict.fromkeys(("inflicts", "statuses", "includes", "apply", "remove"), "status"),
    "traits": "trait",
    "summon": "creature",
    "like": "creature",
}
_WIDE = ("like", "says", "when", "description", "ends_when")
_TYPES: dict[Kind, tuple[type, ...]] = {
    "number": (int, float),
    "flag": (bool,),
    "text": (str,),
    "choice": (str,),
}


@define
class Field:
    key: str
    label: str
    kind: Kind
    # What holds, whether the scenario says so itself or not.
    value: Any = None
    is_own: bool = False
    help: str = ""
    # What may be chosen, or for text what is suggested. `offers` names a table to suggest from.
    choices: Sequence[str] = ()
    offers: str | None = None
    least: float | None = None
    most: float | None = None
    is_rare: bool = False
    is_wide: bool = False
    # A number is shown and typed at so many times its value, as feet are for squares.
    scale: int = 1
    # An edit to make in place of setting `key`, and which of its keys takes the value.
    edit: tuple[Table, str] | None = None


@define
class Form:
    """A "fold" opens on request. `buttons` are edits by their labels."""

    key: str
    title: str
    style: Literal["section", "fold", "group"] = "group"
    summary: str = ""
    help: str = ""
    fields: list[Field] = Factory(list)
    parts: "list[Form]" = Factory(list)
    buttons: dict[str, Table] = Factory(dict)
    # A label, and an edit that still needs a `name`.
    naming: tuple[str, Table] | None = None
    team: str | None = None
    is_rare: bool = False


@cache
def _schema() -> Schema:
    return scenario_schema()


def keys_of(definition: str) -> dict[str, Schema]:
    """The keys of one of the schema's tables, such as "Sheet"."""
    found: dict[str, Schema] = _schema()["definitions"][definition]["properties"]
    return found


class Entry:
    """One table of a draft. `usual` has the values that hold where nothing is written."""

    def __init__(self, outline: Outline, path: Keys, usual: Table | None = None) -> None:
        self.outline, self.path, self.key = outline, path, join_key(path)
        own, whole = value_at(outline.own, path), value_at(outline.whole, path)
        self.own: Table = own if isinstance(own, dict) else {}
        self.whole: Table = whole if isinstance(whole, dict) else {}
        self._usual = usual or {}

    def within(self, *keys: str) -> "Entry":
        return Entry(self.outline, (*self.path, *keys))

    def holding(self, key: str, default: Any = None) -> Any:
        """An inherited pattern is shown as it was filled in."""
        value = self.whole.get(key, self._usual.get(key, default))
        is_pattern = key not in self.own and isinstance(value, str) and "{" in value
        return self._usual.get(key, value) if is_pattern else value

    def field(self, key: str, kind: Kind, default: Any = None, **more: Any) -> Field:
        value = self.holding(key, default)
        if kind in ("names", "ticks") and all(type(each) is str for each in as_list(value)):
            value = as_list(value)
        elif value is not None and type(value) not in _TYPES.get(kind, ()):
            kind, value = "value", value if isinstance(value, str) else spelt(value)
        label = self.outline.words.title(key)
        if kind == "number" and (square := self.outline.words.square_of(key, value)):
            label, more = f"{label}, in {square.unit}", more | {"scale": square.length}
        more = {"label": label, "offers": _OFFERS.get(key), "is_wide": key in _WIDE} | more
        return Field(
            join_key((*self.path, key)), kind=kind, value=value, is_own=key in self.own, **more
        )

    def fields(
        self,
        schemas: Mapping[str, Schema],
        usual: Collection[str] = (),
        choices: Mapping[str, Sequence[str]] | None = None,
    ) -> list[Field]:
        """The `usual` keys come first. Any other is rare, unless something is written for it."""
        found = []
        for key in dict.fromkeys([*(each for each in usual if each in schemas), *schemas]):
            schema = schemas[key]
            offered = schema.get("enum") or (choices or {}).get(key, ())
            kind: Kind = "choice" if offered and _kind_of(schema) == "text" else _kind_of(schema)
            field = self.field(key, kind, schema.get("default"), choices=offered)
            field.help = re.sub(r"^\w+: |`", "", schema.get("description", ""))
            field.help = field.help[:1].upper() + field.help[1:]
            field.least, field.most = schema.get("minimum"), schema.get("maximum")
            field.is_rare = key not in usual and (key not in self.whole or key == "origin")
            found.append(field)
        return found

    def option(self, key: str, option: Option, default: Any) -> Field:
        kinds: dict[str, Kind] = {"share": "number", "dice": "text"}
        kind: Any = kinds.get(option.kind, option.kind)
        default = list(default) if isinstance(default, tuple) else default
        said = option.summary[:1].upper() + option.summary[1:]
        unset = f" Left empty: {option.unset}." if option.default is None else ""
        field = self.field(key, kind, default, help=f"{said}.{unset}", choices=option.choices)
        field.least, field.most = (0, 1) if option.kind == "share" else (option.least, option.most)
        return field

    def numbers(self, key: str, labels: Sequence[str]) -> list[Field]:
        """A field for each number of a spot, a size or an area."""
        values = self.whole.get(key)
        if not (isinstance(values, list) and values and all(type(e) is int for e in values)):
            return [self.field(key, "value")]
        return numbered(join_key((*self.path, key)), values, labels)

    def name(self) -> Field:
        edit = {"edit": "rename", "path": self.key}
        return Field(
            f"{self.key}:name",
            "Name",
            "text",
            self.path[-1],
            True,
            is_wide=True,
            edit=(edit, "name"),
        )

    def removal(self, label: str = "Remove") -> dict[str, Table]:
        return {label: {"edit": "remove", "path": self.key}}

    def ordering(self) -> dict[str, Table]:
        """For an item of a list."""
        steps = {"Earlier": -1, "Later": 1}.items()
        return {
            k: {"edit": "reorder", "path": self.key, "by": by} for k, by in steps
        } | self.removal()


CORNERS = ("X", "Y", "To X", "To Y")


def numbered(key: str, values: Sequence[int], labels: Sequence[str]) -> list[Field]:
    return [
        Field(
            f"{key}.{n}",
            label,
            "number",
            value,
            True,
            least=0,
            edit=({"edit": "set", "path": f"{key}.{n}"}, "value"),
        )
        for n, (value, label) in enumerate(zip(values, labels, strict=False), start=1)
    ]


def without(schemas: Mapping[str, Schema], *keys: str) -> dict[str, Schema]:
    return {key: schema for key, schema in schemas.items() if key not in keys}


def _kind_of(schema: Schema) -> Kind:
    if "enum" in schema:
        return "choice"
    first = schema
    while "anyOf" in first and "type" not in first:
        first = first["anyOf"][0]
    if first.get("items") == {"type": "string"}:
        return "names"
    kinds: dict[str, Kind] = {"integer": "number", "boolean": "flag", "string": "text"}
    return kinds.get(str(schema.get("type")), "value")
