"""All that a policy is given: the session as one character may know it."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from actors.guess import guess_world
from actors.memory import Memory
from engine.candidates import candidates, open_actions, proposals
from engine.decide import Refusal, check, is_legal
from engine.dice import Stream
from engine.knowledge import knows_sheets, snapshot
from engine.rules.aubaine.spending import offer
from engine.rules.core.lingering import dangers
from engine.rules.ruins.scarcity import drained_spots
from engine.scenario.model import Hazard, Task
from engine.state import Character, State
from events.command import Command
from events.event import Event, Point
from events.kinds.combat import Attempted
from events.kinds.table import Declared


class Sighting(msgspec.Struct, gc=False):
    """An opponent who is standing. What is not known of them is None."""

    name: str
    at: Point
    statuses: Collection[str]
    # Damage less healing, as far as anyone could see.
    wounds: int
    threatened_by: str | None
    # Whether examining them could tell anything new.
    unexamined: bool
    # When sheets are hidden: as last examined, less the wounds since.
    hp: int | None
    layers: int | None
    defence: int | None


# The viewer's team with its fallen, the opponents who are fighting, and those who have surrendered.
Sides = tuple[list[Character], list[Sighting], list[Sighting]]


class View:
    """It follows the game as it goes on. A policy reads what it gets, and changes none of it."""

    def __init__(self, state: State, name: str, memory: Memory) -> None:
        rules = state.rules
        self._state = state
        self._memory = memory
        self._approved: Command | None = None
        self._approved_at = 0
        self.name = name
        # No choice may follow the order of the file, of names or of spots: ties go to these.
        self.lots = memory.lots()
        self.lessons = memory.lessons
        self.board = rules.board
        self.options = rules.options
        self.abilities = rules.abilities
        self.ranges = rules.ranges
        self.actions = rules.actions.keys()
        self.has_tasks = bool(rules.scenario.task)
        self.rule_ids = rules.rules.keys()

    def is_of(self, state: State) -> bool:
        """A view serves until a new session, an undo or a change of options."""
        return state is self._state and state.rules.options is self.options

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

    def at_a_glance(self) -> tuple[Character, bool, int, Sequence[str]]:
        """`me`, `fighting`, `actions_left` and `taken` at one go."""
        state = self._state
        return state.characters[self.name], state.phase == "fight", state.actions_left, state.taken

    @property
    def on_players_side(self) -> bool:
        return self._state.rules.is_players(self.me.team)

    @property
    def opponents_can_surrender(self) -> bool:
        """False for those who face only the players' side."""
        return self.on_players_side or len(self._state.rules.scenario.team) > 2

    def has_effect(self, status: str) -> bool:
        return status in self._state.rules.ruleset.statuses()

    def sides(self, only: str | None = None) -> Sides:
        """Everyone on the board, or `only` one of them, by what they are to the viewer."""
        state = self._state
        me, hidden = state.characters[self.name], state.rules.hides_sheets
        team, insights = me.team, me.insights
        allies, foes, captives = [], [], []
        for other in state.on_board if only is None else (state.characters[only],):
            if other.team == team:
                allies.append(other)
            elif not other.down:
                name, statuses, wounds = other.name, other.statuses, other.wounds
                hp = layers = defence = None
                if not hidden:
                    hp, layers, defence = (
                        other.hp + other.temp_hp,
                        other.layers,
                        other.sheet.defence,
                    )
                elif name in insights:
                    insight, wounds_then = insights[name]
                    if insight:
                        hp, layers = insight.hp + wounds_then - wounds, insight.layers
                unexamined, threat = hidden and name not in insights, other.threatened_by
                seen = Sighting(
                    name, other.spot, statuses, wounds, threat, unexamined, hp, layers, defence
                )
                if "surrendered" in statuses:
                    captives.append(seen)
                else:
                    foes.append(seen)
        return allies, foes, captives

    def open_sheet(self, name: str) -> Character | None:
        """Anyone at all, if the rules hide nothing of them from this character."""
        return self._state.characters[name] if knows_sheets(self._state, self.name)(name) else None

    def guess(self) -> State:
        """A state to try things out on, with a guess in place of everything that is hidden."""
        return guess_world(self._state, self.name, self._memory)

    def check(self, command: Command) -> Refusal | None:
        """Why the rules would refuse one of this character's commands, if they would."""
        if command.actor != self.name:
            return Refusal("core.turn_order", f"{self.name} gives only their own commands.")
        return check(self._state, command)

    def is_legal(self, command: Command) -> bool:
        if command.actor != self.name or not is_legal(self._state, command):
            return False
        # Details may hold typed dice, which only `decide` checks.
        if command.details is None:
            self._approved, self._approved_at = command, self._state.seq
        return True

    def has_approved(self, command: Command) -> bool:
        """Whether `is_legal` has just passed this very command, and so needs no second check."""
        return self._approved is command and self._approved_at == self._state.seq

    def candidates(self) -> list[Command]:
        """A bounded list of legal commands. Ending the turn is always among them."""
        return candidates(self._state, self.name)

    def open_actions(self) -> list[str]:
        return open_actions(self._state)

    def proposals(self, action: str) -> list[Command]:
        """One action's share of the candidates, before the illegal ones are sifted out."""
        return proposals(self._state, self.name, action) if action in self.actions else []

    def snapshot(self) -> dict[str, Any]:
        """The state as JSON, with None for what this character does not know."""
        return snapshot(self._state, self.name)

    def news(self) -> list[dict[str, Any]]:
        return self._memory.news()

    def stream(self) -> Stream:
        return self._memory.stream()

    def failures_against(self, name: str) -> list[bool]:
        """This turn's lost contests with that opponent: for each, whether it came to a roll."""
        return [
            event.needs is not None
            for event in self._state.recent
            if type(event) is Attempted
            and event.target == name
            and not event.success
            and event.rule in ("rings.surrender", "rings.convince")
        ]

    def just_failed(self) -> bool:
        """Whether the last command ended in a roll that failed."""
        last: Event | None = self._state.recent[-1] if self._state.recent else None
        return type(last) is Attempted and not last.success and last.needs is not None

    def last_command(self) -> Command | None:
        """The character's last command in this turn."""
        for event in reversed(self._state.recent):
            if type(event) is Declared:
                if event.actor != self.name:
                    break
                return Command(self.name, event.action, event.targets, event.using, event.to)
        return None

    def speed(self, action: str = "move") -> int:
        """How far that action goes; 0 if these rules have no such way to move."""
        mover = self._state.rules.actions.get(action)
        if mover is None or mover.speed is None:
            return 0
        return mover.speed(self._state, self._state.characters[self.name])

    def hazards(self) -> dict[str, Hazard]:
        """Those that would hurt this character."""
        return dangers(self._state, self.me) if self._state.rules.hazards else {}

    def drained_spots(self) -> tuple[Point, ...]:
        return drained_spots(self._state, self.me)

    def tasks(self) -> dict[str, tuple[Task, int]]:
        """The unfinished tasks, each with the team's successes so far."""
        state, team = self._state, self.me.team
        return {
            name: (task, state.tasks.get((name, team), 0))
            for name, task in state.rules.scenario.task.items()
            if name not in state.finished_tasks
        }

    def stages_ahead(self) -> list[str]:
        """What kind each stage is that the party has yet to reach; empty for everyone else."""
        state = self._state
        if state.characters[self.name].team != state.rules.party:
            return []
        return state.rules.stage_kinds[state.stage :]

    def stages_today(self) -> list[str]:
        """Those of `stages_ahead` that come before the next Long Rest."""
        ahead = self.stages_ahead()
        return ahead[: ahead.index("long")] if "long" in ahead else ahead

    @property
    def short_rests_left(self) -> int:
        left: int = self.options["aubaine.short_rests"] - self._state.short_rests
        return left

    def price(self, purchase: tuple[str, ...]) -> int | None:
        deal = offer(self._state, self.me, purchase)
        return deal[0] if deal else None
