"""A log as the viewer plays it: each event's sentence and what it changed, for one pair of eyes."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs
from attrs import frozen

from actors.live.record import Cursor
from engine.audit.unknown_spots.guesses import unplaced
from engine.effects.resolving.values import stacks_of
from engine.effects.resolving.zones import zones_of
from engine.effects.story import end_of
from engine.kernel.acquaintance import met_teams, unmet
from engine.kernel.evolve.registry import EVOLVERS
from engine.kernel.knowledge import portrait_of, snapshot, witnessed
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from engine.mechanics.areas import outline
from engine.scenario.mapless import has_no_board
from engine.story import narrate
from engine.words import counted
from events.command import GM
from events.event import Event
from events.kinds.effects import Invoked
from events.kinds.table import Declared, Undone
from turnwright.operations.legend import legend_of

# Through whose eyes to look at a state. A team's seat may change them as the session goes on.
Eyes = Callable[[State], str | None]


@frozen
class Frame:
    """`changes` has the keys of the state that differ after the event, with their new values."""

    seq: int
    event: dict[str, Any]
    text: str | None
    changes: dict[str, Any]


@frozen
class Frames:
    """`state` is that before the first of `steps`, and `seq` counts all the session's events."""

    seq: int
    state: dict[str, Any]
    steps: list[Frame]


def setting(state: State, viewer: str | None) -> dict[str, Any]:
    """The board, which is open to everyone, and the teams that the viewer has met so far."""
    rules = state.rules
    board, hazards = rules.board, rules.hazards.items()
    grounds = rules.scenario.board.ground.items()
    return {
        "rules": rules.ruleset.name,
        "hides_sheets": rules.hides_sheets,
        "legend": legend_of(rules),
        "teams": met_teams(state, viewer),
        "board": {
            "size": [board.width, board.height],
            "kept": not has_no_board((board.width, board.height)),
            "unit": board.unit,
            "reach": board.melee_reach,
            "walls": board.walls,
            "hazards": {name: {"area": h.area, "damage": h.damage} for name, h in hazards},
            "grounds": {name: {"area": g.area, "cost": g.cost} for name, g in grounds},
        },
    }


def told(seq: int, event: Event, before: State, viewer: str | None) -> dict[str, Any]:
    """An event as the viewer witnessed it. That dice were typed is no secret."""
    seen = {"seq": seq, **witnessed(before, event, viewer)}
    if type(event) is Declared and event.details and event.details.dice is not None:
        seen["typed"] = True
    if type(event) is Declared and event.details and event.details.thrown and "action" in seen:
        seen["thrown"] = [(each.roller, each.purpose) for each in event.details.thrown]
    if type(event) is Invoked and seen.get("ability"):
        script, user = before.rules.abilities[event.ability].script, before.characters[event.actor]
        if script and script.area and user.at:
            seen["area"] = outline(before, user, script.area, event.to)
    return seen


def _asked(state: State, viewer: str | None) -> dict[str, Any] | None:
    """The open offer, as far as the viewer witnessed it."""
    seen = witnessed(state, state.offer, viewer) if state.offer else {}
    return {key: seen[key] for key in ("actor", "asks", "options")} if "actor" in seen else None


def _lasting(character: Character) -> dict[str, dict[str, Any]]:
    """For each status that has several stacks or an end: how many, and until when in words."""
    found = {}
    for status, until in character.statuses.items():
        holds = character.holds.get(status, ())
        ends = [end_of(attrs.asdict(hold)) for hold in holds if hold.parent != status]
        words = f"until {', and '.join(dict.fromkeys(ends))}" if ends and all(ends) else None
        if until is not None:
            words = f"for {counted(max(until - character.actions_spent, 0), 'more action')}"
        if (stacks := stacks_of(character, status)) > 1 or words:
            found[status] = {"stacks": stacks, "lasts": words}
    return found


class FrameReader:
    """Reads a log from event `since` on, as far as it has grown."""

    def __init__(self, rules: Rulebook, events: Sequence[Event], eyes: Eyes, since: int = 0):
        self._events = events
        self._eyes = eyes
        self._cursor = Cursor(rules, events, since)
        self._shown: dict[str, Any] = {"characters": {}}
        self._copies: dict[str, Character] = {}
        self._standpoint: object = None
        self._changes(self._cursor.state)

    def setting(self) -> dict[str, Any]:
        """As far as it has read."""
        return setting(self._cursor.state, self._eyes(self._cursor.state))

    def read(self, limit: int) -> Frames:
        """The next `limit` events at most."""
        cursor, opening, steps = self._cursor, self._shown, []
        for seq in range(cursor.state.seq, min(cursor.state.seq + limit, len(self._events))):
            event, viewer = self._events[seq], self._eyes(cursor.state)
            seen, text = (
                told(seq, event, cursor.state, viewer),
                narrate(cursor.state, event, viewer),
            )
            cursor.step()
            matters = type(event) in EVOLVERS or type(event) is Undone
            steps.append(Frame(seq, seen, text, self._changes(cursor.state) if matters else {}))
        return Frames(len(self._events), opening, steps)

    def _changes(self, state: State) -> dict[str, Any]:
        shown, portraits = self._shown, self._new_portraits(state)
        # Of the table's own values, a player sees just what a spectator does.
        viewer = GM if self._eyes(state) == GM else None
        now = snapshot(attrs.evolve(state, characters={}), viewer) | {"order": list(state.order)}
        now["unplaced"] = list(unplaced(state))
        now["asked"] = _asked(state, self._eyes(state))
        now["zones"] = [{"status": z.status, "squares": z.squares} for z in zones_of(state)]
        self._shown = now | {"characters": shown["characters"] | portraits}
        now["characters"] = {
            name: fields
            for name, portrait in portraits.items()
            if (fields := _differing(shown["characters"].get(name, {}), portrait))
        }
        return _differing(shown | {"characters": {}}, now)

    def _new_portraits(self, state: State) -> dict[str, dict[str, Any]]:
        """Leaves out the characters who cannot look any different, which is most of them."""
        viewer, portraits = self._eyes(state), {}
        if (standpoint := standpoint_of(state, viewer)) != self._standpoint:
            self._standpoint, self._copies = standpoint, {}
        # An undo can take someone off the board whom the viewer has already seen.
        strangers = unmet(state, viewer) - self._shown["characters"].keys()
        for name, character in state.characters.items():
            if name not in strangers and character != self._copies.get(name):
                self._copies[name] = character.copy()
                in_plain_sight = {
                    "wounds": character.wounds,
                    "down": character.down,
                    "size": character.sheet.size,
                    "lasting": _lasting(character),
                }
                portraits[name] = portrait_of(state, name, viewer) | in_plain_sight
        return portraits


def standpoint_of(state: State, viewer: str | None) -> object:
    """Equal for two characters who see the same of everyone on the board."""
    looker = state.characters.get(viewer or "") if state.rules.hides_sheets else None
    return (looker.team, dict(looker.insights)) if looker else None


def _differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}
