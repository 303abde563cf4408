"""All that a policy is given: what one character may know of the session, and remembers."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from actors.guess.shown import Shown
from actors.guess.world import guess_world
from actors.memory import Memory
from engine.dice import Stream
from engine.effects.prompts import prompt_for
from engine.kernel.knowledge import knows_sheets, may_see, snapshot
from engine.kernel.resolution import answers_to
from engine.kernel.state import Character, State
from engine.planning.clues import Clues, gather_clues
from engine.planning.viewpoint import Viewpoint
from engine.scenario.model import value_of
from events.command import Command
from events.kinds.effects import Offered


class View(Viewpoint):
    def __init__(self, state: State, name: str, memory: Memory) -> None:
        super().__init__(state, name, memory.lots(), memory.lessons)
        self._memory = memory
        self.has_data_rules = state.rules.resolver is not None

    def is_of(self, state: State) -> bool:
        """A view serves until a new session, an undo or a change of options."""
        return state is self._state and state.rules.options is self.options

    def bookmark(self) -> Callable[[], "View"]:
        """What gives the view of this moment, however far play has gone on by then."""
        return partial(self._after, self._memory.length())

    def _after(self, length: int) -> "View":
        if self._memory.length() == length:
            return self
        game = self._memory.replayed(length)
        return View(game.state, self.name, Memory(game, self.name))

    def at_a_glance(self) -> tuple[Character, bool, list[str], int]:
        """`me`, `fighting`, `taken` and `actions_left`, with which every choice starts."""
        state = self._state
        return state.characters[self.name], state.phase == "fight", state.taken, state.actions_left

    def default(self) -> Command:
        """What is always legal: the usual answer to an offer, or else ending the turn."""
        offer = self._state.offer
        return answers_to(offer)[0] if offer else Command(self.name, "end")

    def guess(self) -> State:
        """A state to try things out on, with a guess in place of everything that is hidden."""
        return guess_world(self._state, self, self._memory.past(), self.shown())

    def clues(self) -> Mapping[str, Clues]:
        """What anyone watching could have noted about each character."""
        return gather_clues(self._state.rules, self._memory.past())

    def shown(self) -> Mapping[str, Shown]:
        """What each character has let everyone see of their data rules."""
        return self._memory.shown()

    def snapshot(self) -> dict[str, Any]:
        """The state as JSON, with None for what this character does not know."""
        return snapshot(self._state, self.name)

    def number(self, name: str | None, attribute: str) -> int | None:
        """A character's, or with no name the table's. None if it is hidden from this character."""
        state, declared = self._state, self.ruleset.declared
        holder = state.characters[name] if name else state
        attributes = declared.attributes if name else declared.table_attributes
        known = knows_sheets(state, self.name)(name) if name else not state.rules.hides_sheets
        return holder.get(attribute) if may_see(attributes[attribute], self.name, known) else None

    def score(self, name: str, key: str) -> int | None:
        """A stat, a skill or another number of a sheet. None if it is hidden."""
        state, other = self._state, self._state.characters[name]
        if key != "size" and not knows_sheets(state, self.name)(name):
            return None
        is_score = key in other.stats or key in other.skills
        written = other.score(key) if is_score else value_of(other.sheet, key)
        if key == "speed" and written is None and (move := self.actions.get("move")) and move.speed:
            return move.speed(state, other)
        return state.rules.adjusted(state, other, key, written if type(written) is int else 0)

    def question(self) -> Offered | None:
        """The offer that this character has to answer, without what is still to be resolved."""
        offer = self._state.offer
        return evolve(offer, stack="") if offer and offer.actor == self.name else None

    def prompt(self) -> dict[str, Any] | None:
        """The same in plain words, as JSON."""
        offer = self._state.offer
        return prompt_for(self._state, offer) if offer and offer.actor == self.name else None

    def news(self) -> list[dict[str, Any]]:
        return self._memory.news()

    def stream(self) -> Stream:
        return self._memory.stream()
