"""A command that waits while people throw their own dice for it, one roll after another.

It is played on a copy, up to the first roll that someone has yet to throw. Once there is none, it
goes to the real game with all their faces, and the session rolls the rest.
"""

from collections.abc import Callable
from typing import Any

from attrs import evolve as changed
from attrs import frozen

from engine.dice import KeyedDice, Reading, TypedDice, WrongDiceError, dice_in
from engine.kernel.evolve import evolve
from engine.kernel.game import Game
from engine.kernel.knowledge import witnessed
from engine.kernel.state import State
from engine.story import narrate
from engine.words import spaced, summed
from events.command import Command, Details, Group, Thrown
from events.event import Event, Terms
from events.kinds.combat import Rolled

# A roller, a purpose, how many such rolls came before, and the dice's sides.
RollKey = tuple[str, str, int, int]


@frozen
class DiceRequest:
    """`rehearsed` has the session's own faces, which nobody is shown."""

    key: RollKey
    rehearsed: Rolled
    reading: Reading
    # The command's events that come before this roll.
    lead_up: tuple[Event, ...] = ()
    # Counts a table's requests, so that an answer that is sent twice cannot answer the next.
    number: int = 0

    @property
    def roller(self) -> str:
        return self.rehearsed.actor

    def objection(self, groups: tuple[Group, ...]) -> str | None:
        roll, dice = self.rehearsed, TypedDice(groups)
        try:
            dice.roll(roll.actor, roll.purpose, roll.pool, self.reading, roll.rule, roll.sides)
            dice.check_all_used()
        except WrongDiceError as error:
            return str(error)
        return None

    def as_seen(self, state: State, viewer: str | None, *, is_asked: bool) -> dict[str, Any]:
        """Only the seat that is asked learns what is to be thrown."""
        state, story, roll = state.copy(), [], self.rehearsed
        for event in self.lead_up:
            story.append(narrate(state, event, viewer))
            evolve(state, event)
        seen: dict[str, Any] = {"actor": roll.actor, "story": [*filter(None, story)], "dice": None}
        if is_asked:
            seen["dice"] = {
                "request": str(self.number),
                "purpose": spaced(roll.purpose),
                "count": dice_in(roll.pool),
                "sides": roll.sides,
                "pool": summed(witnessed(state, roll, roll.actor)["pool"]),
                "thrown_again": self.reading.rethrows is not None,
            }
        return seen


class _NotingDice(KeyedDice):
    def __init__(self, game: Game) -> None:
        super().__init__(game.seed)
        self.counters = dict(game.dice.counters)
        self.requests: list[DiceRequest] = []

    def roll(
        self, roller: str, purpose: str, pool: Terms, reading: Reading, rule: str, sides: int = 6
    ) -> Rolled:
        key = roller, purpose, self.counters.get((roller, purpose), 0), sides
        rolled = super().roll(roller, purpose, pool, reading, rule, sides)
        if rolled.faces:
            self.requests.append(DiceRequest(key, rolled, reading))
        return rolled


class OwnDice:
    """What people have thrown. A roll that an offer puts off keeps its faces for the answer."""

    def __init__(self) -> None:
        # None for a roll that is left to the session.
        self._faces: dict[RollKey, tuple[int, ...] | None] = {}
        self._requests = 0

    def answer(self, request: DiceRequest, typed: Details | None) -> None:
        """For dice with no objection. With none, the session rolls."""
        self._faces[request.key] = tuple(map(int, typed.dice[0])) if typed and typed.dice else None

    def forget(self) -> None:
        self._faces.clear()

    def next_for(
        self, game: Game, command: Command, throws: Callable[[str], bool]
    ) -> DiceRequest | Command:
        """The next roll to ask for, or else the command with its faces."""
        counters = game.dice.counters
        self._faces = {k: f for k, f in self._faces.items() if k[2] >= counters.get(k[:2], 0)}
        trial = Game(game.rules, game.seed, game.state.copy())
        trial.dice = dice = _NotingDice(game)
        trial.submit(self._with_faces(command, [*self._faces]))
        for request in dice.requests:
            if request.key in self._faces or not throws(request.roller):
                continue
            if _is_secret(game.state, request.rehearsed):
                continue
            self._requests += 1
            lead_up = _before(trial.events, request.rehearsed)
            return changed(request, lead_up=lead_up, number=self._requests)
        return self._with_faces(command, [request.key for request in dice.requests])

    def _with_faces(self, command: Command, keys: list[RollKey]) -> Command:
        thrown = [Thrown(*key, f) for key in dict.fromkeys(keys) if (f := self._faces.get(key))]
        if not thrown:
            return command
        return command._replace(details=changed(command.details or Details(), thrown=(*thrown,)))


def _is_secret(state: State, roll: Rolled) -> bool:
    """Waiting for it would tell of a hidden ability, or of someone who has yet to come on."""
    is_absent = state.characters[roll.actor].at is None
    return is_absent or witnessed(state, roll, None).get("actor") != roll.actor


def _before(events: list[Event], roll: Rolled) -> tuple[Event, ...]:
    """No further than the first roll that could be this one, since a rule may have amended it."""
    alike = [
        place
        for place, event in enumerate(events)
        if type(event) is Rolled and (event.actor, event.purpose) == (roll.actor, roll.purpose)
    ]
    same = (place for place in alike if events[place] is roll)
    return tuple(events[: next(same, alike[0] if alike else 1)])
