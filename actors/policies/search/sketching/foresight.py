"""Plays a command by the rules, on dice that cover its outcomes evenly, and sketches the rest."""

from actors.memory import Memory
from actors.policies.forecasting.rehearsing.even_dice import EvenDice
from actors.policies.forecasting.rehearsing.rehearsals import rehearsals_for
from actors.policies.forecasting.rehearsing.trials import play
from actors.policies.greedy import GreedyPolicy
from actors.policies.search.sketching.budget import Budget
from actors.policies.search.sketching.rivals import cost_of, is_a_deed, is_a_move
from actors.policies.search.sketching.sketch import OVER, Remainder, Sketch
from actors.policies.search.sketching.timetable import Timetables
from actors.view import View
from engine.effects.resolving.acting import ability_in
from engine.effects.routines import left_after
from engine.kernel.game import Game
from engine.kernel.state import State
from engine.planning.lessons import Lessons
from engine.planning.situation import CERTAIN, FIGHTER
from events.command import Command

_FEWEST_TRIALS, _MOST_TRIALS = 3, 60
_VICTORY = 10 * FIGHTER

# Each state that a command can lead to, with the number of trials that do.
_Outcomes = list[tuple[State, int]]


class Foresight:
    def __init__(self, world: State, view: View, usual: Command, budget: Budget) -> None:
        self._world, self._view, self._budget = world, view, budget
        rehearsals = rehearsals_for(world.rules)
        self._program, self._grade = rehearsals.program, rehearsals.reading.grade
        self._is_split = self._program.game.split_movement
        self._timetables = Timetables(world, view, budget)
        self._sketch = Sketch(world, view.me.team, self._timetables, is_split=self._is_split)
        self._greedy = GreedyPolicy()
        # A retreat that would still be open after greedy's deed is better made then.
        can_wait = self._is_split or world.actions_left > cost_of(world, usual)
        self._may_retreat = not (is_a_deed(world, usual) and can_wait)

    def glance(self, command: Command) -> int:
        outcomes = self._outcomes(self._world, command, _FEWEST_TRIALS)
        return max([self._going_on(command, outcomes), *self._as_a_retreat(command, outcomes)])

    def close_look(self, command: Command, trials: int) -> int:
        """A move is played on to the deed that greedy would make of it.

        A sketch's blows provoke nothing, so one that was only sketched would flatter the move.
        """
        trials = min(max(trials, _FEWEST_TRIALS), _MOST_TRIALS)
        outcomes = self._outcomes(self._world, command, trials)
        if not is_a_move(self._world, command):
            return self._going_on(command, outcomes)
        # What the move may provoke is left as it most often comes out, and the rest made up for.
        likeliest = [max(outcomes, key=lambda outcome: outcome[1])]
        worth = self._played_on(likeliest[0][0].copy(), trials)
        if len(outcomes) > 1:
            worth += self._going_on(command, outcomes) - self._going_on(command, likeliest)
        return max([worth, *self._as_a_retreat(command, outcomes)])

    def wasted_action(self) -> int:
        state = self._world.copy()
        state.actions_left -= 1
        return self._worth(state, self._remainder(state, None))

    def _played_on(self, state: State, trials: int) -> int:
        name = self._view.name
        lessons = Lessons({name: self._view.lessons()})
        view = View(state, name, Memory(Game(state.rules, b"", state), name, lessons))
        while view.me.hostile and not state.offer and state.victor is None:
            command = self._greedy.choose(view)
            if not is_a_move(state, command):
                return self._going_on(command, self._outcomes(state, command, trials))
            self._budget.spend()
            play(state, command, EvenDice(name, 1, 1))
        return self._worth(state, OVER)

    def _outcomes(self, state: State, command: Command, trials: int) -> _Outcomes:
        if command.action == "end":
            return [(state, 1)]
        dice, outcomes = EvenDice(command.actor, trials, _FEWEST_TRIALS, self._grade), []
        for _ in dice.trials():
            self._budget.spend()
            after = state.copy()
            outcomes.append((after, dice.closed(play(after, command, dice))))
        return outcomes

    def _going_on(self, command: Command, outcomes: _Outcomes) -> int:
        if command.action == "end":
            return self._stopping(outcomes)
        worths = (n * self._worth(after, self._remainder(after, command)) for after, n in outcomes)
        return sum(worths) // sum(times for _, times in outcomes)

    def _stopping(self, outcomes: _Outcomes) -> int:
        worths = (times * self._worth(after, OVER) for after, times in outcomes)
        return sum(worths) // sum(times for _, times in outcomes)

    def _as_a_retreat(self, command: Command, outcomes: _Outcomes) -> list[int]:
        is_open = self._may_retreat and is_a_move(self._world, command)
        return [self._stopping(outcomes)] if is_open else []

    def _worth(self, state: State, remainder: Remainder) -> int:
        if state.victor:
            return _VICTORY if state.victor == self._view.me.team else -_VICTORY
        return self._sketch.worth(state, remainder)

    def _remainder(self, state: State, command: Command | None) -> Remainder:
        me = state.characters[self._view.name]
        if not me.hostile:
            return OVER
        turn, left = self._timetables.of(state).first[me.name], CERTAIN * max(state.actions_left, 0)
        ability = command and ability_in(state, command)
        if (
            ability
            and turn.strengths
            and any(left_after(self._program, me.sheet.routines, [ability]))
        ):
            # The rest of the routine that it opens.
            best = max(turn.strengths.values())
            left += CERTAIN * (best.action - best.blow) // max(best.action, 1)
        move = state.rules.actions["move"] if self._is_split else None
        steps = move.speed(state, me) if move and move.speed else 0
        return Remainder(left // max(turn.actions, 1), steps)
