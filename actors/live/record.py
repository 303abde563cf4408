"""The part of a live session that is on disk. It is all that anyone is ever shown."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from math import inf
from typing import Any

import trio

from actors.live.moves import as_move
from actors.live.seats import Charter, Seat
from engine.effects.prompts import prompt_for
from engine.kernel.candidates import candidates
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
        self.paused = False
        # Whether it is on its way into the store.
        self.sealing = False
        # On Trio's clock: when the seat that has to decide runs out of time.
        self.deadline = inf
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
        """The seat that has to decide, if no policy has to."""
        return None if self.ended else seat_to_act(self.charter, self.state, self.events)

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
        legal = candidates(state, state.decider) if state.decider and awaited == seat else []
        is_waiting = state.offer is not None and not self.ended
        offer = offer_seen(state, viewer) if is_waiting else None
        if is_waiting and not offer:
            awaited = None
        ticking = awaited is not None and self.deadline < inf
        left = max(round(self.deadline - trio.current_time(), 1), 0) if ticking else None
        return self.summary(seat) | {
            "you": {"seat": seat.name, "kind": seat.kind},
            "seen_as": viewer_word(viewer),
            "waiting_for": awaited and awaited.name,
            "seconds_left": left,
            "waiting": is_waiting,
            "offer": offer and prompt_for(state, offer),
            "commands": [as_move(command) for command in legal],
            "state": snapshot(state, viewer),
        }


def seat_to_act(charter: Charter, state: State, events: Sequence[Event]) -> Seat | None:
    if state.decider is None or timed_out(events):
        return None
    return charter.seat_of(state, state.decider)
