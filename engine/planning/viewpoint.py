"""The state of a session as one character may know it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Concatenate, ParamSpec, TypeVar

import msgspec

from engine.board.outlook import Outlook, Outlooks, Survey
from engine.dice import Lots
from engine.kernel.candidates import open_actions, proposals
from engine.kernel.decide import Refusal, broken_rule, check
from engine.kernel.state import Character, State
from engine.mechanics.lingering import dangers
from engine.planning.advice import Advice
from engine.planning.forecasts import Details, details_of
from engine.planning.lessons import Lesson
from engine.scenario.model import Hazard
from events.command import Command
from events.event import Point
from events.kinds.rings import Insight
from events.kinds.table import Declared

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Sighting(msgspec.Struct, gc=False):
    """An opponent who is standing. What is not known of them is None."""

    name: str
    at: Point
    statuses: Collection[str]
    # Damage less healing, as far as anyone could see.
    wounds: int
    # All of them, if their sheet is open.
    character: Character | None
    # If it is not: what has been found out.
    insight: Insight | None
    # With temporary HP if their sheet is open, and else as found out, less the wounds since.
    hp: int | None
    # At least 1. Until `hp` is known, they are taken to be as sturdy as the viewer.
    likely_hp: int


# The viewer's team with its fallen, the opponents who are fighting, and those who have given up.
Sides = tuple[list[Character], list[Sighting], list[Sighting]]


class Viewpoint:
    """It follows the game as it goes on. Its holder reads what it gives, and changes none of it."""

    def __init__(
        self, state: State, name: str, lots: Lots, lessons: Callable[[], Mapping[str, Lesson]]
    ) -> None:
        rules = state.rules
        self._state = state
        self.name = name
        # No choice may follow the order of the file, of names or of spots: ties go to these.
        self.lots = lots
        self.lessons = lessons
        self.board = rules.board
        self.has_big_creatures = rules.has_big_creatures
        self.widest = rules.widest
        self.options = rules.options
        self.abilities = rules.abilities
        self.ranges = rules.ranges
        self.actions = rules.actions
        self.ruleset = rules.ruleset
        self.advice = rules.advice

    @property
    def me(self) -> Character:
        return self._state.characters[self.name]

    @property
    def fighting(self) -> bool:
        return self._state.phase == "fight"

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def actions_left(self) -> int:
        return self._state.actions_left

    @property
    def taken(self) -> Sequence[str]:
        """The actions taken so far in this turn."""
        return self._state.taken

    @property
    def on_players_side(self) -> bool:
        return self._state.rules.is_players(self.me.team)

    def ask(
        self,
        question: Callable[Concatenate[State, Character, Arguments], Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        """Put a question to the rules. It must be one whose answer the character would know."""
        return question(self._state, self._state.characters[self.name], *arguments, **keywords)

    def advice_on(self, action: str) -> type[Advice]:
        """`Advice` itself, if none speaks for that action."""
        rule = self.actions[action].rule if action in self.actions else None
        return next((kind for kind in reversed(self.advice) if rule in kind.plays), Advice)

    def sides(self, only: str | None = None) -> Sides:
        """Everyone on the board, or `only` one of them, by what they are to the viewer."""
        state = self._state
        me, hidden = state.characters[self.name], state.rules.hides_sheets
        team, insights, my_hp = me.team, me.insights, me.max_hp
        least = my_hp // 3 or 1
        allies, foes, captives = [], [], []
        for other in state.on_board if only is None else (state.characters[only],):
            if other.team == team:
                allies.append(other)
            elif not other.down:
                name, statuses, wounds = other.name, other.statuses, other.wounds
                if not hidden:
                    hp = other.hp + other.temp_hp
                    seen = Sighting(name, other.spot, statuses, wounds, other, None, hp, hp or 1)
                elif name in insights and (insight := insights[name][0]):
                    hp = insight.hp + insights[name][1] - wounds
                    likely = hp if hp > 1 else 1
                    seen = Sighting(name, other.spot, statuses, wounds, None, insight, hp, likely)
                else:
                    likely = my_hp - wounds if my_hp - wounds > least else least
                    seen = Sighting(name, other.spot, statuses, wounds, None, None, None, likely)
                if not statuses or other.pacified_by.isdisjoint(statuses):
                    foes.append(seen)
                else:
                    captives.append(seen)
        return allies, foes, captives

    def details(self, target: str) -> Details:
        """All that the character can see of themselves and a target, for a forecast."""
        return details_of(self._state, self._state.characters[self.name], target)

    def size_at(self, spot: Point) -> int:
        """The size of whoever has that `at`, the standing before the fallen. Anyone can see it."""
        there = [(not c.down, c.sheet.size) for c in self._state.on_board if c.at == spot]
        return max(there)[1] if there else 1

    def facing(self, at: Point, other: Point) -> tuple[Point, Point]:
        """The squares that range is judged between, from `at` to whoever is at `other`."""
        if not self.has_big_creatures:
            return at, other
        return self.board.facing(at, self.me.sheet.size, other, self.size_at(other))

    def outlook(self, here: Point) -> Outlook:
        """How far it is from the character, standing `here`, to whoever is at any spot."""
        if self.has_big_creatures:
            return Outlooks(self._survey)[here]
        return self.board.outlooks[here]

    def _survey(self, at: Point, other: Point) -> Survey:
        start, end = self.facing(at, other)
        return self.board.outlooks[start][end]

    def check(self, command: Command) -> Refusal | None:
        """Why the rules would refuse one of this character's commands, if they would."""
        if command.actor != self.name:
            return Refusal("core.turn_order", f"{self.name} gives only their own commands.")
        return check(self._state, command)

    def is_legal(self, command: Command) -> bool:
        return command.actor == self.name and broken_rule(self._state, command) is None

    def broken_rule(self, command: Command) -> str | None:
        """The rule that `check` would cite."""
        is_own = command.actor == self.name
        return broken_rule(self._state, command) if is_own else "core.turn_order"

    def open_actions(self) -> list[str]:
        return open_actions(self._state)

    def proposals(self, action: str) -> list[Command]:
        """A bounded choice of commands of one action. Some may not be legal."""
        return proposals(self._state, self.name, action) if action in self.actions else []

    def last_command(self) -> Command | None:
        """The character's last command in this turn."""
        for event in reversed(self._state.recent):
            if type(event) is Declared:
                if event.actor != self.name:
                    break
                return Command(self.name, event.action, event.targets, event.using, event.to)
        return None

    def speed(self, action: str) -> int:
        """How far that action goes; 0 if these rules have no such way to move."""
        mover = self.actions.get(action)
        if mover is None or mover.speed is None:
            return 0
        return mover.speed(self._state, self._state.characters[self.name])

    def hazards(self) -> dict[str, Hazard]:
        """Those that would hurt this character."""
        return dangers(self._state, self.me) if self._state.rules.hazards else {}

    def stages_ahead(self) -> list[str]:
        """What kind each stage is that the party has yet to reach; empty for everyone else."""
        state = self._state
        return state.rules.stage_kinds[state.stage :] if self.me.team == state.rules.party else []
