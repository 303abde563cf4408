"""What each character may know: of the state, and of each event.

A viewer is a character's name, `GM` for everything, or None for a spectator, who sees only
what every side sees.
"""

from collections.abc import Callable
from typing import Any

import attrs
import msgspec

from engine.compatibility import learners_of
from engine.kernel.acquaintance import HIDDEN, met, met_teams, without_unmet
from engine.kernel.attributes import Attribute
from engine.kernel.resolution import DECLINE
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, Holder, State
from events.command import GM
from events.event import Event
from events.kinds.combat import Attempted, Damage, Rolled
from events.kinds.disputes import Overruled
from events.kinds.effects import Answered, Offered, Recharging
from events.kinds.rings import Examined, Insight
from events.kinds.table import Asked, Declared, Forfeited, Refused

_INSIGHT_FIELDS = ("type", "layers", "strongest", "weakest", "powers")
_RECHARGE = "core.recharge"
# A refusal under one of these would name something on the sheet, or say that it is spent.
_RULES_OF_A_SHEET = ("ability.", "trait.", _RECHARGE)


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


def keeps_secrets(rules: Rulebook) -> bool:
    """Whether the scenario holds anything that a player may not see."""
    declared = (*rules.attributes.values(), *rules.declared.table_attributes.values())
    return rules.hides_sheets or rules.has_latecomers or any(a.seen_by == "gm" for a in declared)


def knows_sheets(state: State, viewer: str | None) -> Callable[[str], bool]:
    """Whose sheets are open to the viewer."""
    if viewer == GM or not state.rules.hides_sheets:
        return lambda name: True
    team = state.characters[viewer].team if viewer else None
    return lambda name: name in state.characters and state.characters[name].team == team


def offer_seen(state: State, viewer: str | None) -> Offered | None:
    """The open offer, if the viewer may know of it. Anyone can see who has dice to roll."""
    offer = state.offer
    is_seen = offer and (offer.asks == "dice" or knows_sheets(state, viewer)(offer.actor))
    return offer if is_seen else None


def decider_seen(state: State, viewer: str | None) -> str | None:
    """Whoever has the turn stands in for someone who is asked in secret."""
    return state.decider if offer_seen(state, viewer) else state.active


def asked_in_secret(event: Event, offer: Offered | None) -> str | None:
    """Whose sheet an event would betray by showing that they were asked. `offer` is the open one.

    An option that is taken is taken in the open.
    """
    if type(event) is Offered:
        return None if event.asks == "dice" else event.actor
    if offer is None or offer.asks == "dice":
        return None
    if type(event) is Answered:
        is_secret = event.choice is None
    elif type(event) is Declared:
        is_secret = event.action in (DECLINE, "timeout")
    else:
        is_secret = isinstance(event, Refused | Forfeited) and event.actor == offer.actor
    return offer.actor if is_secret else None


def _recharged_in_secret(event: Event) -> str | None:
    """Whose ability is spent, waits or is rolled for."""
    if type(event) is Recharging:
        return event.target
    if isinstance(event, Rolled | Attempted) and event.rule == _RECHARGE:
        return event.actor
    return None


def snapshot(state: State, viewer: str | None = GM) -> dict[str, Any]:
    """The state as JSON. What the viewer does not know is None, and the unmet are left out."""
    is_open = viewer == GM or not state.rules.hides_sheets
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
        **_plain(_declared_values(state, state.rules.declared.table_attributes, viewer, is_open)),
        "characters": {name: portrait_of(state, name, viewer) for name in met(state, viewer)},
    }


def board_as_seen(state: State, viewer: str | None) -> dict[str, Any]:
    """The scenario's `board` table. A hazard's `team` is left out until that team is met."""
    board, teams = _plain(state.rules.resolved["board"]), met_teams(state, viewer)
    for hazard in board.get("hazard", {}).values():
        if hazard.get("team") not in (None, *teams):
            del hazard["team"]
    return board


def public_fields(rules: Rulebook) -> list[str]:
    """Those of a portrait that anyone can see."""
    shown = rules.declared.shown.values()
    return ["team", "at", "statuses", *(each.name for each in shown if each.seen_by == "everyone")]


def portrait_of(state: State, name: str, viewer: str | None = GM) -> dict[str, Any]:
    """One character's part of the snapshot."""
    character, known = state.characters[name], knows_sheets(state, viewer)(name)
    insights = state.characters[viewer].insights if viewer in state.characters else {}
    insight = insight_into(character) if known else insights.get(name, (None, 0))[0]
    portrait = {
        "team": character.team,
        "at": character.at,
        **_declared_values(character, state.rules.attributes, viewer, known),
        "stats": character.stats if known else None,
        "skills": character.skills if known else None,
        "statuses": sorted(character.statuses),
        **{field: getattr(insight, field, None) for field in (*_INSIGHT_FIELDS, "hp")},
    }
    return _plain(portrait)


def may_see(attribute: Attribute, viewer: str | None, knows_sheet: bool) -> bool:
    return {"everyone": True, "team": knows_sheet, "gm": viewer == GM}[attribute.seen_by]


def known_marks(
    holder: Holder, attributes: dict[str, Attribute], viewer: str | None, known: bool
) -> dict[str, Any]:
    """With its default for each that the viewer may not see. The undeclared have none."""
    marks = {name: value for name, value in holder.marks.items() if known or name in attributes}
    secret = (each for each in attributes.values() if not may_see(each, viewer, known))
    return marks | {each.name: each.default for each in secret if each.name in marks}


def _declared_values(
    holder: Holder, attributes: dict[str, Attribute], viewer: str | None, known: bool
) -> dict[str, Any]:
    """Marks that nobody has declared come together, and are as secret as a sheet."""
    values = {
        name: holder.get(name) if may_see(attribute, viewer, known) else None
        for name, attribute in attributes.items()
        if not attribute.internal
    }
    if marks := {name: value for name, value in holder.marks.items() if name not in attributes}:
        values["marks"] = (
            msgspec.to_builtins(marks, enc_hook=repr, str_keys=True) if known else None
        )
    return values


def witnessed(state: State, event: Event, viewer: str | None = GM) -> dict[str, Any]:
    """An event as JSON, with None for what the viewer may not see. `state` is that before it."""
    if type(event) is Examined:
        event = attrs.evolve(event, learners=learners_of(state, event))
    knows = knows_sheets(state, viewer)
    if state.rules.resolver:
        owner = asked_in_secret(event, state.offer) or _recharged_in_secret(event)
        if owner and not knows(owner):
            return {"kind": HIDDEN}
    fields = {"kind": event.kind, **_plain(event)}
    hidden = event.hidden_fields(viewer, knows)
    if type(event) is Examined:
        fields["blocked"] = None if hidden else event.insight is None
    elif type(event) is Damage and event.rule == "core.lingering" and event.terms:
        # Anyone can see a fire, though not how much of it temporary HP took.
        fields["cause"] = event.terms[0][0]
    hidden += _kept_by_declaration(state.rules, fields, viewer, knows)
    if viewer == GM:
        return fields | {field: None for field in hidden if field in fields}
    if isinstance(event, Asked) and _is_private(state.rules, event, knows):
        hidden += ["using", "message"]
    hidden += _unsafe_words(state.rules, event)
    if type(event) is Refused and "using" in hidden and event.rule.startswith(_RULES_OF_A_SHEET):
        fields["rule"] = "core.refusal"
    if fields.get("details"):
        fields["details"] |= dict.fromkeys(_unsafe_details(state.rules))
        fields["details"].pop("answers", None)
        fields["details"].pop("trials", None)
        fields["details"].pop("thrown", None)
    fields |= {field: None for field in hidden if field in fields}
    return without_unmet(state, event, fields, viewer)


def _kept_by_declaration(
    rules: Rulebook, fields: dict[str, Any], viewer: str | None, knows: Callable[[str], bool]
) -> list[str]:
    """An event says no more of an attribute than its declaration allows."""
    name = fields.get("resource") or fields.get("field")
    attribute = rules.attributes.get(name) if isinstance(name, str) else None
    if attribute and not may_see(attribute, viewer, True):
        return ["amount", "wasted", "value", "recorded", "expected"]
    # A game's own kind of event may carry its own attribute in a field of that name.
    bearer = fields.get("target") or fields.get("actor")
    is_known = knows(bearer) if isinstance(bearer, str) else viewer == GM or not rules.hides_sheets
    carried = (each for each in rules.declared.added if each.name in fields)
    secret = [each.name for each in carried if not may_see(each, viewer, is_known)]
    return [*secret, "amount"] if secret else []


def _unsafe_details(rules: Rulebook) -> list[str]:
    """A table's record holds the GM's notes, anyone's results, and the other side's dice."""
    return ["note", *["result"] * keeps_secrets(rules), *["dice"] * rules.hides_sheets]


def _unsafe_words(rules: Rulebook, event: Event) -> list[str]:
    """A command of the GM's, or a message that counts dice, may tell of anyone's sheet."""
    if not (isinstance(event, Refused | Overruled) and keeps_secrets(rules)):
        return []
    if event.actor is None:
        return ["message", "using"]
    return ["message"] if event.rule == "core.dice_count" and rules.hides_sheets else []


def _is_private(rules: Rulebook, event: Asked, knows: Callable[[str], bool]) -> bool:
    """Whether a command's own words give away something on a sheet."""
    if event.actor is None:
        words = "+".join(event.using).casefold()
        secret = (name for name, each in rules.attributes.items() if each.seen_by == "gm")
        return event.action in ("set", "grant") and (
            not all(map(knows, event.targets)) or any(name.casefold() in words for name in secret)
        )
    action = rules.actions.get(event.action)
    return action is not None and action.private and not knows(event.actor)


def _plain(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    return plain
