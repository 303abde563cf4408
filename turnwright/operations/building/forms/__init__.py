"""The builder's forms, as data. They are made from the schema, and from what the game declares."""

from collections.abc import Iterator, Sequence

from turnwright.operations.building.checking import Remark
from turnwright.operations.building.forms import abilities, cast, day, rules, tactics, terrain
from turnwright.operations.building.forms.fields import Form
from turnwright.operations.building.outline import Outline


def panels_of(outline: Outline) -> dict[str, list[Form]]:
    return {
        "cast": cast.forms(outline),
        "abilities": abilities.forms(outline),
        "map": terrain.forms(outline),
        "tactics": tactics.forms(outline),
        "day": day.forms(outline),
        "rules": rules.house_rules(outline),
        "options": rules.options(outline),
    }


def show_in_place(remarks: Sequence[Remark], panels: dict[str, list[Form]]) -> None:
    """Each goes to the field or the form whose key has most of its own."""
    keys = sorted({key for forms in panels.values() for key in _keys(forms) if key}, key=len)
    for remark in remarks:
        holders = (key for key in reversed(keys) if f"{remark.key}.".startswith(f"{key}."))
        remark.shown_at = next(holders, None)


def _keys(forms: Sequence[Form]) -> Iterator[str]:
    for form in forms:
        yield from (form.key, *(each.key for each in form.fields), *_keys(form.parts))
