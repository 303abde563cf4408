"""Follows a log, and gives each step the rerun of the command that its rolls go back to."""

from collections.abc import Iterator, Sequence

from engine.explain.reruns.rerun import Rerun
from engine.explain.steps import find_steps
from engine.kernel.replay import Replay
from engine.kernel.state import State
from engine.reproduce import INPUTS
from events.event import Event
from events.kinds.combat import Rolled
from events.kinds.table import Asked, Declared


class Reruns:
    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._command: tuple[int, State] | None = None

    def see(self, seq: int, state: State) -> None:
        """Call it for every event, with the state before it."""
        if state.rules.resolver and isinstance(event := self._events[seq], INPUTS):
            if not (state.offer and self._command and _is_answer(state, event)):
                is_command = type(event) is Declared and event.action != "undo"
                self._command = (seq, state.copy()) if is_command else None

    def of(self, seq: int, stop: int, before: State) -> Rerun:
        """For the step that has just been seen to start."""
        if self._command is None:
            return Rerun(before, self._events[seq:stop], seq)
        first, state = self._command
        while stop < len(self._events) and (
            not isinstance(self._events[stop], INPUTS) or _is_answer(state, self._events[stop])
        ):
            stop += 1
        return Rerun(state, self._events[first:stop], first)


def rerun_rolls(replay: Replay) -> Iterator[tuple[State, Rerun, int]]:
    """Each roll that is not undone: the state before its step, and its place in the rerun."""
    steps = {step.seq: step for step in find_steps(replay.events) if not step.undone}
    reruns = Reruns(replay.events)
    for seq, _, state in replay.steps():
        reruns.see(seq, state)
        if (step := steps.get(seq)) and Rolled in map(type, replay.events[seq : step.stop]):
            rerun = reruns.of(seq, step.stop, state)
            own = (at for at in rerun.rolls if seq <= rerun.first + at < step.stop)
            yield from ((state, rerun, at) for at in own)


def _is_answer(state: State, event: Event) -> bool:
    action = state.rules.actions.get(event.action) if isinstance(event, Asked) else None
    return bool(action and action.answers)
