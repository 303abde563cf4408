"""One session in play: its state, its dice and its events so far."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import msgspec

from engine.dice import ALGORITHM, KeyedDice
from engine.kernel.decide import Refusal, check, decide
from engine.kernel.evolve import evolve, evolve_all
from engine.kernel.replay import fold, rulebook_of
from engine.kernel.resolution import Resolver, uncounted
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from events.command import GM, Command
from events.errors import LogError
from events.event import Event
from events.header import Header
from events.kinds.effects import Offered
from events.kinds.table import Refused, Undone
from events.log import Log, record


class Game:
    """Synchronous, and the same for playtests, audits, branches and live tables."""

    def __init__(self, rules: Rulebook, seed: bytes, state: State | None = None) -> None:
        """Give a `state` to play on from it with no past, as a search does."""
        self.rules = rules
        self.seed = seed
        self.dice = KeyedDice(seed)
        self.state = State.opening(rules) if state is None else state
        self.events: list[Event] = []

    @classmethod
    def resume(cls, header: Header, events: Sequence[Event]) -> Self:
        """Take up a session after `events`, which must stop between two commands."""
        if header.dice != ALGORITHM:
            raise LogError(f"the log's dice, '{header.dice}', are unknown to this Turnwright")
        try:
            game = cls(rulebook_of(header), bytes.fromhex(header.seed))
        except ValueError:
            raise LogError("the log's seed is not 64 bytes or fewer in hexadecimal") from None
        game.events = list(events)
        game.state = fold(game.rules, events)
        game.dice.count(events)
        return game

    def copy(self, seed: bytes | None = None) -> "Game":
        """To be played on apart from this one, and with a `seed` on other dice."""
        twin = Game(self.rules, seed or self.seed, self.state.copy())
        twin.events = self.events.copy()
        twin.dice.counters.update(self.dice.counters)
        return twin

    def begin(self, *, by_hand: bool = False, tie_order: Sequence[str] = ()) -> Self:
        """Set the board and give the first turn. See `State` for the two arguments."""
        self.submit(Command(GM, "begin", tuple(tie_order), ("by_hand",) if by_hand else ()))
        return self

    def submit(self, command: Command) -> Refusal | None:
        return self.commit(command, decide(self.state, command, self.dice))

    def decide_to_play(self, command: Command) -> list[Event] | Refusal | None:
        """As `decide`, for one who will not think better of it. None means: go on to `play`.

        That spares data rules the copy of the whole state on which they would be decided.
        """
        state, details = self.state, command.details
        has_own_dice = details and (details.dice is not None or details.thrown)
        if state.rules.resolver is None or has_own_dice or command.actor == GM:
            return decide(state, command, self.dice)
        return check(state, command)

    def play(self, command: Command) -> None:
        """Resolve and commit, in one, a command for which `decide_to_play` gave None."""
        resolver, answered = self.state.rules.resolver, self.state.offer
        assert resolver
        events = resolver.play(self.state, command, self.dice)
        self.events += events
        self._follow_steps(resolver, command, answered, events)

    def commit(self, command: Command, decision: list[Event] | Refusal) -> Refusal | None:
        """Append what `decide` made of a command, and all that follows from it."""
        if command.details is not None and command.details.thrown:
            with self.dice.showing(command.details.thrown):
                return self._commit(command, decision)
        return self._commit(command, decision)

    def _commit(self, command: Command, decision: list[Event] | Refusal) -> Refusal | None:
        name = command.actor
        if isinstance(decision, Refusal):
            _, action, targets, using, to, details = command
            who = None if name == GM else name
            self.note(Refused(who, action, targets, using, to, details, *decision))
            return decision
        self.events += decision
        if type(decision[-1]) is Undone:
            self.state = fold(self.rules, self.events)
            return None
        state = self.state
        if resolver := state.rules.resolver:
            answered = state.offer
            evolve_all(state, decision)
            self._follow_steps(resolver, command, answered, decision)
            return None
        if command.details is not None and command.details.dice is not None:
            self.dice.count(decision)
        for cause in evolve_all(state, decision):
            self._settle(cause)
        if name != GM:
            for hook in state.rules.after_action:
                if following := hook(state, state.characters[name]):
                    self._follow(following)
        if procedure := state.rules.actions[command.action].then:
            self._follow(procedure(state, self.dice))
        return None

    def _follow_steps(
        self, resolver: Resolver, command: Command, answered: Offered | None, events: list[Event]
    ) -> None:
        """Once a resolver's events are applied."""
        state = self.state
        self.dice.count(events)
        # A resolver's events hold their own falls, unless an audit has amended the damage.
        for cause in [event for event in events if event.changes_hp]:
            character = state.characters[cause.target]  # type: ignore[attr-defined]
            if bool(character.hp) == character.down:
                self._settle(cause)
        first = len(self.events)
        with uncounted(self.dice):
            self._follow(resolver.follow(state, command, answered, self.dice))
        self.dice.count(self.events[first:])

    def note(self, event: Event) -> None:
        """Append an event that no rule made, such as a forfeit."""
        self._follow((event,))

    def header(self) -> Header:
        return self._header(self.rules.resolved)

    def log(self) -> Log:
        # All the sessions of a run share their scenario, so it is encoded only once.
        return record(self._header(msgspec.Raw(self.rules.resolved_json)), self.events)

    def _header(self, scenario: Any) -> Header:
        version, seed = self.rules.ruleset.version, self.seed.hex()
        return Header(rules_version=version, dice=ALGORITHM, seed=seed, scenario=scenario)

    def _follow(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(event)
            evolve(self.state, event)
            if event.changes_hp:
                self._settle(event)

    def _settle(self, cause: Event) -> None:
        state = self.state
        character = state.characters[cause.target]  # type: ignore[attr-defined]
        for hook in state.rules.on_hp_change:
            if following := hook(state, character, cause):
                self._follow(following)
