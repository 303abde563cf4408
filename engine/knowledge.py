"""What each character may know: of the state, and of each event.

A viewer is a character's name, `GM` for everything, or None for a spectator, who sees only
what every side sees.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from engine.state import Character, State
from events.command import GM
from events.event import Event
from events.kinds.disputes import Overruled
from events.kinds.rings import Insight
from events.kinds.table import Asked, Refused

PUBLIC_FIELDS = ("team", "at", "statuses", "threatened_by")
_SHEET_FIELDS = (
    *("hp", "max_hp", "temp_hp", "energy", "max_energy", "mp", "psp", "luck", "karma", "xp"),
    *("mastery", "potential", "memorised", "inventory", "stats", "skills"),
)
_INSIGHT_FIELDS = ("type", "layers", "strongest", "weakest", "powers")


def insight_into(character: Character) -> Insight:
    stats = character.stats
    best, worst = max(stats.values(), default=0), min(stats.values(), default=0)
    return Insight(
        type=character.sheet.type,
        hp=character.hp,
        layers=character.layers,
        strongest=tuple(sorted(name for name, score in stats.items() if score == best)),
        weakest=tuple(sorted(name for name, score in stats.items() if score == worst)),
        powers=character.sheet.powers,
    )


def knows_sheets(state: State, viewer: str | None) -> Callable[[str], bool]:
    """Whose sheets are open to the viewer."""
    if viewer == GM or not state.rules.hides_sheets:
        return lambda name: True
    team = state.characters[viewer].team if viewer else None
    return lambda name: name in state.characters and state.characters[name].team == team


def snapshot(state: State, viewer: str | None = GM) -> dict[str, Any]:
    """The state as JSON. What the viewer does not know is None."""
    return {
        "round": state.round,
        "turn": state.turn,
        "minutes": state.minutes,
        "winner": state.winner,
        "phase": state.phase,
        "stage": state.stage,
        "active": state.active,
        "actions_left": max(state.actions_left, 0),
        "disarmed": list(state.disarmed),
        "characters": {name: portrait_of(state, name, viewer) for name in state.characters},
    }


def portrait_of(state: State, name: str, viewer: str | None = GM) -> dict[str, Any]:
    """One character's part of the snapshot."""
    insights = state.characters[viewer].insights if viewer in state.characters else {}
    examined, _ = insights.get(name, (None, 0))
    return _portrait(state.characters[name], knows_sheets(state, viewer)(name), examined)


def _portrait(character: Character, known: bool, examined: Insight | None) -> dict[str, Any]:
    insight = insight_into(character) if known else examined
    portrait = {
        "team": character.team,
        "at": character.at,
        **{field: getattr(character, field) if known else None for field in _SHEET_FIELDS},
        "statuses": sorted(character.statuses),
        "threatened_by": character.threatened_by,
        **{field: getattr(insight, field, None) for field in (*_INSIGHT_FIELDS, "hp")},
    }
    return _plain(portrait)


def witnessed(state: State, event: Event, viewer: str | None = GM) -> dict[str, Any]:
    """An event as JSON, with None for what the viewer may not see. `state` is that before it."""
    fields = {"kind": event.kind, **_plain(event)}
    knows = knows_sheets(state, viewer)
    hidden = event.hidden_fields(viewer, knows)
    if isinstance(event, Asked) and _is_private(event, knows):
        hidden += ["using", "message"]
    if viewer != GM and state.rules.hides_sheets:
        hidden += _unsafe_words(event)
        if fields.get("details"):
            # A table's record holds the other side's dice and HP too.
            fields["details"] |= {"dice": None, "note": None, "result": None}
    return fields | {field: None for field in hidden if field in fields}


def _unsafe_words(event: Event) -> list[str]:
    """A message to the GM, or one that counts dice, may tell of anyone's sheet."""
    if isinstance(event, Refused | Overruled):
        if event.actor is None or event.rule == "core.dice_count":
            return ["message"]
    return []


def _is_private(event: Asked, knows: Callable[[str], bool]) -> bool:
    """Whether a command's own words give away something on a sheet."""
    if event.actor is None:
        return event.action in ("set", "grant") and not all(map(knows, event.targets))
    return event.action in ("memorise", "spend") and not knows(event.actor)


def _plain(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    return plain
