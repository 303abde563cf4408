"""What one character remembers. It is read from the log, so a resumed session loses none of it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from actors.guess.shown import Shown, Watcher
from engine.dice import Lots, Stream
from engine.kernel.game import Game
from engine.kernel.knowledge import asked_in_secret, knows_sheets, witnessed
from engine.kernel.replay import undone
from engine.kernel.resolution import since_asked
from engine.planning.lessons import Lessons
from events.event import Event
from events.kinds.effects import Answered, Offered
from events.kinds.table import Refused, TurnStarted


class Memory:
    __slots__ = ("_game", "_name", "_watcher", "lessons")

    def __init__(self, game: Game, name: str, lessons: Lessons | None = None) -> None:
        """Characters in one game may share `lessons`, of which each reads only their own."""
        self._game = game
        self._name = name
        # By the opponent's name.
        self.lessons = partial((lessons or Lessons()).of, name, game.events)
        self._watcher: Watcher | None = None

    def shown(self) -> Mapping[str, Shown]:
        watcher = self._watcher = self._watcher or Watcher(self._game.rules)
        return watcher.catch_up(self._game.events) if self._game.rules.resolver else watcher.shown

    def news(self) -> list[dict[str, Any]]:
        """What the character saw since their previous turn began, or since the start."""
        counting = self._counting()
        own_turns = [s for s, e in counting if type(e) is TurnStarted and e.actor == self._name]
        since = own_turns[-2] if len(own_turns) > 1 else 0
        state, news, offer = self._game.state, [], None
        knows = knows_sheets(state, self._name)
        for seq, event in (each for each in counting if each[0] >= since):
            asked = asked_in_secret(event, offer)
            if asked is None or knows(asked):
                news.append({"seq": seq, **witnessed(state, event, self._name)})
            if isinstance(event, Offered | Answered):
                offer = event if type(event) is Offered else None
        return news

    def length(self) -> int:
        """The number of events so far, which may depend on what is hidden."""
        return len(self._game.events)

    def replayed(self, length: int) -> Game:
        """The session as it was when it had that many events."""
        return Game.resume(self._game.header(), self._game.events[:length])

    def past(self) -> Iterator[Event]:
        """Every event that still counts, secrets and all: for the view to sift."""
        return (event for _, event in self._counting())

    def _counting(self) -> list[tuple[int, Event]]:
        events = self._game.events
        gone = undone(events)
        return [(seq, event) for seq, event in enumerate(events) if seq not in gone]

    def refusals(self) -> list[Refused]:
        """The character's commands that were refused in this turn or answer, newest first."""
        events, name = since_asked(self._game.events), self._name
        return [event for event in events if type(event) is Refused and event.actor == name]

    def stream(self) -> Stream:
        """Chance for one choice. Two variants of a scenario draw alike at the same moment."""
        state = self._game.state
        moment = (state.stage, state.round, len(state.taken), len(self.refusals()))
        if state.offer:
            return self._game.dice.stream("answer", self._name, state.decisions, *moment)
        return self._game.dice.stream("policy", self._name, *moment)

    def lots(self) -> Lots:
        """For ties. They hold all session, so that nobody dithers between two equal aims."""
        return self._game.dice.lots("policy", self._name)
