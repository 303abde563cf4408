"""What differs between two states, as far as a viewer can tell."""

from typing import Any

from engine.kernel.acquaintance import met
from engine.kernel.knowledge import knows_sheets, portrait_of, public_fields
from engine.kernel.state import State
from engine.story.phrases import value_name

# These only repeat what the stats say.
_DERIVED = ("strongest", "weakest")


def changes(before: State, after: State, viewer: str | None) -> list[dict[str, Any]]:
    knew, knows = knows_sheets(before, viewer), knows_sheets(after, viewer)
    found, label = [], after.rules.label
    met_before = met(before, viewer)
    for name in met(after, viewer):
        if after.characters[name] == before.characters[name]:
            continue
        old, new = portrait_of(before, name, viewer), portrait_of(after, name, viewer)
        fields = new if knew(name) and knows(name) else public_fields(after.rules)
        for field in fields if name in met_before else ("at",):
            was, now = old.get(field), new[field]
            if was != now and field not in _DERIVED:
                words = (
                    f"{name}'s {label(field)}: {value_name(was, label)} → {value_name(now, label)}"
                )
                found.append(
                    {"name": name, "field": field, "before": was, "after": now, "words": words}
                )
    return found
