"""Whom a viewer has met. A later fight's cast, reinforcements and summons are a secret."""

from typing import Any

from engine.kernel.state import Character, State
from events.command import GM, Command
from events.event import Event
from events.kinds.table import Asked, Entered, Refused, Ruled

# What a view has in the place of a name that it may not give.
SOMEONE = "someone unknown"
# The kind that it gives to an event which it may not show at all.
HIDDEN = "hidden"
# These commands' targets only settle the order of play among equals.
_SETTLE_TIES = ("begin", "fight")


def unmet(state: State, viewer: str | None) -> set[str]:
    """Everyone knows themselves, and whoever has been on the board."""
    if viewer == GM or not state.rules.has_latecomers:
        return set()
    return {
        name
        for name, character in state.characters.items()
        if not (character.has_appeared or character.at or name == viewer)
        and not _is_expected(state, character, viewer)
    }


def _is_expected(state: State, character: Character, viewer: str | None) -> bool:
    """Those who set out are known to all, and reinforcements and summons to their own team."""
    rules, team = state.rules, character.sheet.team
    if character.name in rules.staged:
        return False
    if character.sheet.arrives:
        return viewer in state.characters and state.characters[viewer].team == team
    return not rules.stages or team == rules.party


def met(state: State, viewer: str | None) -> list[str]:
    strangers = unmet(state, viewer)
    return [name for name in state.characters if name not in strangers]


def met_teams(state: State, viewer: str | None) -> list[str]:
    teams = state.rules.scenario.team
    if viewer == GM or not state.rules.has_latecomers:
        return list(teams)
    known = [state.characters[name] for name in met(state, viewer)]
    named = {team for character in known for team in (character.team, character.sheet.team)}
    return [team for team in teams if team in named or team == state.rules.party]


def unknown_names(state: State, command: Command, viewer: str | None) -> list[str]:
    """Those in a command that mean nothing to the viewer.

    A made-up name counts too, or a guess could be told from a later enemy.
    """
    if viewer == GM or not state.rules.has_latecomers:
        return []
    known = {GM, *met(state, viewer)}
    if command.actor == GM:
        known.update(met_teams(state, viewer))
    return [name for name in (command.actor, *command.targets) if name not in known]


def names_a_secret_ability(state: State, command: Command, viewer: str | None) -> bool:
    """One that nobody on the viewer's team has or could buy, so that its numbers are hidden."""
    rules, name = state.rules, next(iter(command.using), None)
    if viewer == GM or not rules.hides_sheets or name not in rules.abilities:
        return False
    team = state.members(state.characters[viewer].team) if viewer else ()
    is_held = any(name in member.usable + member.known for member in team)
    return not is_held and rules.abilities[name].xp is None


def without_unmet(
    state: State, event: Event, fields: dict[str, Any], viewer: str | None
) -> dict[str, Any]:
    """An event's `fields`, naming nobody unmet. What befalls one of those is wholly hidden."""
    if isinstance(event, Asked):
        return _command_without_unmet(state, event, fields, viewer)
    strangers = unmet(state, viewer)
    if not strangers or _brings_on(event):
        return fields
    if any(fields.get(role) == name for role in ("actor", "target") for name in strangers):
        return {"kind": HIDDEN}
    names = strangers | state.rules.scenario.team.keys() - met_teams(state, viewer)
    names -= state.characters.keys() - strangers
    return fields | {
        key: [each for each in value if _name_in(each) not in names]
        for key, value in fields.items()
        if isinstance(value, list)
    }


def _brings_on(event: Event) -> bool:
    return type(event) is Entered or (type(event) is Ruled and event.field == "at")


def _name_in(entry: object) -> str | None:
    name = entry.get("name") if isinstance(entry, dict) else entry
    return name if isinstance(name, str) else None


def _command_without_unmet(
    state: State, asked: Asked, fields: dict[str, Any], viewer: str | None
) -> dict[str, Any]:
    if not (unknown := unknown_names(state, asked.command, viewer)):
        return fields
    targets = [name for name in asked.targets if name not in unknown]
    if len(targets) < len(asked.targets) and asked.action not in _SETTLE_TIES:
        targets.append(SOMEONE)
    masked: dict[str, Any] = {"targets": targets}
    if asked.action not in _SETTLE_TIES:
        masked["using"] = None
    if asked.actor in unknown:
        masked |= {"actor": SOMEONE.capitalize(), "to": None, "details": None}
    if isinstance(asked, Refused):
        # A seat can send any name, and the rule would tell it which of them are real.
        masked |= {"rule": asked.rule if state.by_hand else "core.target", "message": None}
    return fields | masked
