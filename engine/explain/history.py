"""Every event that changed one value of one character."""

from typing import Any

from engine.audit.results import FIELD_ALIASES
from engine.explain.steps import Step, steps_seen
from engine.kernel.acquaintance import met, unmet
from engine.kernel.evolve import evolve
from engine.kernel.knowledge import (
    knows_sheets,
    may_see,
    portrait_of,
    public_fields,
    snapshot,
    witnessed,
)
from engine.kernel.replay import Replay, fold
from engine.kernel.state import Character, State
from engine.story import Seen, narrate
from engine.story.phrases import doing
from engine.typed_text import known_name
from events.command import GM
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.combat import Damage, Recover, Revived
from events.kinds.disputes import Doubted
from events.kinds.table import Declared, Undone


def why(replay: Replay, subject: str, viewer: str | None = GM) -> dict[str, Any]:
    """`subject` is NAME.FIELD, for a field of the state, a status, a stat or a skill."""
    state = State.opening(replay.rules)
    name, field = _read_subject(state, subject, met(replay.state(), viewer))
    known_at_start = _is_known(state, name, field, viewer)
    steps = {step.seq: step for step in steps_seen(replay, viewer)}
    step, cause = Step(0, 0, 0, 0, GM, None, False), None
    start = before = _value(state, name, field, viewer)
    entries = []
    for seq, event in enumerate(replay.events):
        if seq in steps:
            step = steps[seq]
            is_deed = type(event) is Declared and event.action not in ("end", "begin")
            cause = doing(state.rules, Seen(**witnessed(state, event, viewer))) if is_deed else None
        words = narrate(state, event, viewer)
        knew = _is_known(state, name, field, viewer)
        if type(event) is Undone:
            state = fold(replay.rules, replay.events[: seq + 1])
        else:
            evolve(state, event)
        after = _value(state, name, field, viewer)
        known = knew and _is_known(state, name, field, viewer)
        is_doubted = type(event) is Doubted and (event.target, event.field) == (name, field)
        is_witnessed = not known and field == "hp" and _shows_hp(event, name)
        if after != before or is_witnessed or (is_doubted and known and words):
            entries.append(
                {
                    "seq": seq,
                    "round": step.round,
                    "turn": step.turn,
                    "line": step.line,
                    "before": before if known else None,
                    "after": after if known else None,
                    "cause": cause,
                    "words": words or cause,
                    "rule": getattr(event, "rule", None),
                    "undone": step.undone,
                }
            )
        before = after
    return {
        "name": name,
        "field": field,
        "label": f"{name}'s {state.rules.label(field)}",
        "known": _is_known(state, name, field, viewer),
        "known_at_start": known_at_start,
        "start": start,
        "value": before,
        "changes": entries,
    }


def _read_subject(state: State, subject: str, names: list[str]) -> tuple[str, str]:
    name, dot, field = subject.rpartition(".")
    if not dot:
        raise TurnwrightError(f"Write '{subject[:80]}' as NAME.FIELD, such as Asha.hp.")
    name, rules = known_name(name, names, "character"), state.rules
    fields = [*snapshot(state)["characters"][name], *rules.ruleset.statuses()]
    fields += [*rules.stat_names, *rules.skill_names]
    if FIELD_ALIASES.get(field.casefold()) in fields:
        field = FIELD_ALIASES[field.casefold()]
    return name, known_name(field, fields, "field")


def _is_known(state: State, name: str, field: str, viewer: str | None) -> bool:
    if name in unmet(state, viewer):
        return False
    is_public = field in public_fields(state.rules) or field in state.rules.ruleset.statuses()
    if attribute := state.rules.attributes.get(field):
        return may_see(attribute, viewer, knows_sheets(state, viewer)(name))
    return is_public or knows_sheets(state, viewer)(name)


def _value(state: State, name: str, field: str, viewer: str | None) -> Any:
    character: Character = state.characters[name]
    if name in unmet(state, viewer):
        return None
    if field in state.rules.ruleset.statuses():
        return field in character.statuses
    portrait = portrait_of(state, name, viewer)
    if field in portrait or not knows_sheets(state, viewer)(name):
        return portrait.get(field)
    return character.score(field)


def _shows_hp(event: Event, name: str) -> bool:
    """Anyone can see damage and healing."""
    if isinstance(event, Recover):
        return event.target == name and event.resource == "hp"
    return isinstance(event, Damage | Revived) and event.target == name
