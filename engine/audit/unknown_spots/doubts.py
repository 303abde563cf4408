"""Keeps track, in the log, of what an audit has had to guess for want of a spot."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Self

from engine.audit.data_rules.unwritten import SPENT
from engine.audit.unknown_spots.guesses import doubtful, effect
from engine.board.base import inside
from engine.effects.resolving.resources import RECHARGING
from engine.kernel.decide import Refusal
from engine.kernel.game import Game
from engine.kernel.numbers import hurt
from engine.kernel.state import State
from engine.scenario.model import Area
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import (
    Attempted,
    Damage,
    Fell,
    Moved,
    Recover,
    Revived,
    Rolled,
    StatusEnded,
    StatusSet,
)
from events.kinds.disputes import Doubted, Unchecked
from events.kinds.effects import Recharging
from events.kinds.table import Entered, Exited, Ruled, TurnStarted

RULE = "core.setup"


class DoubtingGame(Game):
    """Says which spots are guesses, and leaves out what a turn's start owes to one of them."""

    @classmethod
    def sharing(cls, game: Game) -> Self:
        twin = cls(game.rules, game.seed, game.state)
        twin.dice, twin.events = game.dice, game.events
        return twin

    def commit(self, command: Command, decision: list[Event] | Refusal) -> Refusal | None:
        if isinstance(decision, list):
            decision = decision + [d for event in decision for d in _doubts_of(self.state, event)]
        return super().commit(command, decision)

    def _follow(self, events: Iterable[Event]) -> None:
        super()._follow(self._with_doubts(events))

    def _with_doubts(self, events: Iterable[Event]) -> Iterator[Event]:
        left_out: Mapping[Hashable, Event] = {}
        for event in events:
            if left_out and effect(event) in left_out:
                continue
            yield from [event, *_doubts_of(self.state, event)]
            if type(event) is TurnStarted and self.state.phase == "fight":
                left_out = _doubtful_at_turn_start(self.state, event.actor)
                yield from remarks(event.actor, left_out.values())


def _doubtful_at_turn_start(state: State, name: str) -> Mapping[Hashable, Event]:
    def outcome(state: State) -> Iterator[Event]:
        for hook in state.rules.on_turn_start:
            yield from hook(state, state.characters[name])

    return doubtful(state, name, None, outcome)


def without(state: State, events: list[Event], left_out: Mapping[Hashable, Event]) -> list[Event]:
    """A command's events, with the HP after each blow counted anew."""
    kept: list[Event] = []
    for event in events:
        if effect(event) not in left_out:
            if left_out and type(event) is Damage:
                event = hurt(
                    event.actor, state.characters[event.target], event.terms, event.rule, kept
                )
            kept.append(event)
    return kept


def remarks(actor: str | None, left_out: Iterable[Event]) -> list[Event]:
    """Which rules went unchecked, and which fields may be wrong, for leaving out some events."""
    unchecked, doubts = [], []
    for event in left_out:
        rule = getattr(event, "rule", RULE)
        unchecked.append(Unchecked(actor, "spot", rule))
        if changed := _field_changed(event):
            doubts.append(Doubted(*changed, True, None, rule))
    return list(dict.fromkeys([*unchecked, *doubts]))


def _field_changed(event: Event) -> tuple[str, str] | None:
    match event:
        case Damage():
            return event.target, "hp"
        case Recover():
            return event.target, event.resource
        case StatusSet():
            return event.target, event.status
    return (event.target, event.starts) if event.starts else None  # type: ignore[attr-defined]


def doubted_field(state: State, field: str) -> str:
    """The name under which a field of a result or a ruling is in doubt."""
    declared = state.rules.declared
    return "hp" if field in ("temp_hp", *declared.fallen) else declared.status_of(field) or field


def settled(state: State, name: str, *fields: str) -> list[Event]:
    return [Doubted(name, f, False, None, RULE) for f in fields if (name, f) in state.doubts]


def anywhere(state: State, name: str) -> list[Event]:
    """For someone who has moved, with no word of where to."""
    board = state.rules.board
    area = (0, 0, board.width - 1, board.height - 1)
    return [] if state.doubts.get((name, "at")) == area else [Doubted(name, "at", True, area, RULE)]


def _doubts_of(state: State, event: Event) -> list[Event]:
    """The doubts that an event raises or settles. `state` is that before it."""
    match event:
        case Entered():
            fields = [field for name, field in state.doubts if name == event.target]
            ended = settled(state, event.target, *(fields if event.fresh else ["at"]))
            return ended + _entering(state, event.target, event.at)
        case Revived(at=(x, y)) if event.at != state.characters[event.target].at:
            area = _around(state, (x, y), state.doubts.get((event.target, "at")))
            return [Doubted(event.target, "at", True, area, RULE)]
        case Moved():
            return settled(state, event.actor, "at")
        case Exited():
            return settled(state, event.target, "at")
        case Fell():
            return settled(state, event.target, "hp")
        case Event(starts=str(status)):
            return settled(state, event.target, status)  # type: ignore[attr-defined]
        case StatusEnded():
            return settled(state, event.target, event.status)
        case Recharging():
            return settled(state, event.target, SPENT + event.ability)
        case Rolled(purpose="recharge"):
            return settled(state, event.actor, *_recharges(state, event.actor))
        case Attempted(success=False) if saves := _saved_against(state, event):
            return settled(state, event.actor, *saves)
        case Ruled() if event.field != "temp_hp":
            return settled(state, event.target, doubted_field(state, event.field))
    return []


def _recharges(state: State, name: str) -> list[str]:
    """A table rolls only for what is still spent. With several, it is not known for which."""
    fields = [field for who, field in state.doubts if who == name and field.startswith(SPENT)]
    return fields if len(state.characters[name].get(RECHARGING.name)) == 1 else []


def _saved_against(state: State, failed: Attempted) -> list[str]:
    """The statuses that a failed save shows to be still there."""
    holds = state.characters[failed.actor].holds if state.doubts else {}
    own = failed.rule.replace(".", "/", 1) + "/"
    return [
        name for name, each in holds.items() if any((h.save or "").startswith(own) for h in each)
    ]


def _entering(state: State, name: str, spot: Point) -> list[Event]:
    """A spot is known only if the scenario names that very one, and for nobody else."""
    at = state.rules.sheets[name].at
    if state.rules.sheets[name].arrives == "summoned":
        return [Doubted(name, "at", True, _around(state, spot, None), RULE)]
    area = (at[0], at[1], at[-2], at[-1])
    if area == (*spot, *spot):
        return []
    if inside(spot, area):
        return [Doubted(name, "at", True, area, RULE)]
    rivals = [
        other.name
        for other in state.on_board
        if other.at == at == other.sheet.at and other.name not in (name, *state.placed)
    ]
    return [Doubted(who, "at", True, _around(state, spot, area), RULE) for who in (name, *rivals)]


def _around(state: State, spot: Point, area: Area | None) -> Area:
    """An area that holds both, with a step to spare on each side."""
    board = state.rules.board
    left, top, right, bottom = area or (*spot, *spot)
    spare = board.melee_reach
    return (
        max(min(left, spot[0]) - spare, 0),
        max(min(top, spot[1]) - spare, 0),
        min(max(right, spot[0]) + spare, board.width - 1),
        min(max(bottom, spot[1]) + spare, board.height - 1),
    )
