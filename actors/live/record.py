"""The part of a live session that is on disk, and whom it waits for: all that anyone is shown."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

import trio

from actors.live.choices import shortlist
from actors.live.clock import Clock
from actors.live.moves import as_move
from actors.live.own_dice import DiceRequest
from actors.live.seats import Charter, Seat
from actors.live.settings import Settings
from engine.effects.prompts import prompt_for
from engine.kernel.evolve import evolve
from engine.kernel.knowledge import decider_seen, offer_seen, snapshot
from engine.kernel.replay import fold, rulebook_of
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.kernel.viewers import viewer_word
from engine.mechanics.turn_clock import timed_out
from events.event import Event
from events.header import Header
from events.kinds.table import Undone


class Cursor:
    """A place in a log that may still be growing, with the state at that place."""

    def __init__(self, rules: Rulebook, events: Sequence[Event], seq: int = 0) -> None:
        self._events = events
        self.state = fold(rules, events[:seq])

    def advance(self, stop: int) -> Iterator[tuple[int, Event, State]]:
        """Each event up to `stop`, with the state just before it."""
        for seq in range(self.state.seq, min(stop, len(self._events))):
            yield seq, self._events[seq], self.state
            self.step()

    def step(self) -> None:
        seq = self.state.seq
        if type(self._events[seq]) is Undone:
            self.state = fold(self.state.rules, self._events[: seq + 1])
        else:
            evolve(self.state, self._events[seq])


class TableRecord:
    def __init__(self, session: str, charter: Charter, header: Header, events: list[Event]) -> None:
        self.session = session
        self.charter = charter
        self.header = header
        self.rules = rulebook_of(header)
        self.commitment = sha256(bytes.fromhex(header.seed)).hexdigest()
        # It only ever grows, so a thread may read a slice of it.
        self.events = events
        self.ended = False
        self.settings = Settings()
        # Whether it is on its way into the store.
        self.sealing = False
        self.clock = Clock(charter.turn_seconds)
        # The roll that a command waits for. Neither is on disk until the last die is thrown.
        self.request: DiceRequest | None = None
        # Set, and replaced, whenever there is something new to show.
        self.changed = trio.Event()
        self._cursor = Cursor(self.rules, events, len(events))

    @property
    def seq(self) -> int:
        """The number that the next event will have."""
        return len(self.events)

    @property
    def state(self) -> State:
        return self._cursor.state

    @property
    def paused(self) -> bool:
        return self.settings.paused

    def extend(self, events: Sequence[Event]) -> None:
        self.events += events
        for _ in events:
            self._cursor.step()

    def announce(self) -> None:
        self.changed.set()
        self.changed = trio.Event()

    async def settled(self) -> None:
        """Whoever is shown the end of a session can also load it from the store."""
        while self.sealing:
            await self.changed.wait()

    def awaited(self) -> Seat | None:
        """The seat that has to decide or to roll, if no policy has to decide."""
        if self.request:
            return self.charter.seat_of(self.state, self.request.roller)
        return None if self.ended else seat_to_act(self.charter, self.state, self.events)

    def chooser(self, seat: Seat) -> str | None:
        """The character for whom a seat has to choose a command now."""
        return self.state.decider if self.awaited() == seat and not self.request else None

    def to_act(self, seat: Seat) -> str | None:
        """Who has to decide, as far as a seat may know."""
        viewer = self.charter.viewer(seat, self.state)
        return None if self.ended else decider_seen(self.state, viewer)

    def summary(self, seat: Seat | None = None) -> dict[str, Any]:
        """What a seat may know of the table; with no seat, what anyone may."""
        charter, state = self.charter, self.state
        seats = charter.seats_known_to(seat or charter.audience, state)
        return {
            "session": self.session,
            "scenario": charter.scenario,
            "seq": self.seq,
            "round": state.round,
            "to_act": self.to_act(seat or charter.audience),
            "seats": {each.name: each.kind for each in seats},
            "typed_dice": charter.typed_dice,
            "turn_seconds": charter.turn_seconds,
            "paused": self.paused,
            "ended": self.ended,
            "winner": state.winner,
            "seed_commitment": self.commitment,
            "seed": self.header.seed if self.ended else None,
        }

    def outlook(self, seat: Seat) -> dict[str, Any]:
        """The table as one seat may see it, and what that seat can do now."""
        state, awaited = self.state, self.awaited()
        viewer = self.charter.viewer(seat, state)
        chooser, request = self.chooser(seat), self.request
        legal = shortlist(state, chooser) if chooser else []
        is_waiting = state.offer is not None and not (self.ended or request)
        offer = offer_seen(state, viewer) if is_waiting else None
        if is_waiting and not offer:
            awaited = None
        return self.summary(seat) | {
            "you": {"seat": seat.name, "kind": seat.kind},
            "seen_as": viewer_word(viewer),
            "waiting_for": awaited and awaited.name,
            "seconds_left": awaited and self.clock.seconds_left(),
            "clock_held": awaited is not None and self.clock.is_held,
            "own_dice": seat.kind != "gm" and seat.name in self.settings.own_dice,
            "roll": request and request.as_seen(state, viewer, is_asked=awaited == seat),
            "waiting": is_waiting,
            "offer": offer and prompt_for(state, offer),
            "commands": [as_move(command) for command in legal],
            "state": snapshot(state, viewer),
        }


def seat_to_act(charter: Charter, state: State, events: Sequence[Event]) -> Seat | None:
    if state.decider is None or timed_out(events):
        return None
    return charter.seat_of(state, state.decider)
