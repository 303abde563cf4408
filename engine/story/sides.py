"""Tells the events of `events.kinds.rings`."""

from engine.state import State
from engine.story.registry import Seen, tells
from engine.words import counted, listed
from events.kinds.rings import Examined, Left, SideChanged, Surrendered, TaskAdvanced, Threatened


@tells(Examined)
def _examined(state: State, seen: Seen) -> str | None:
    if seen.blocked:
        return f"Nothing is revealed about {seen.target}."
    if (insight := seen.insight) is None:
        return f"What {seen.actor} learns about {seen.target} is hidden."
    facts = [f"type {insight['type']}"] if insight["type"] else []
    facts += [f"{insight['hp']} HP", f"LAYERS {insight['layers']}"]
    facts += [f"{rank} in {listed(insight[rank])}" for rank in ("strongest", "weakest")]
    facts.append(f"powers: {listed(insight['powers'])}")
    learn = "learns" if len(seen.learners) == 1 else "learn"
    return f"{listed(seen.learners)} {learn} about {seen.target}: {'; '.join(facts)}."


@tells(Surrendered)
def _surrendered(state: State, seen: Seen) -> str:
    return f"{seen.actor} surrenders " + (f"to {seen.target}." if seen.target else "freely.")


@tells(SideChanged)
def _side_changed(state: State, seen: Seen) -> str:
    if seen.team != seen.home:
        return f"{seen.target} is convinced, and now fights for {seen.team}."
    if seen.team == state.characters[seen.target].team:
        return f"{seen.target} joins {seen.team} for good."
    return f"{seen.target} goes back to {seen.team}."


@tells(Threatened)
def _threatened(state: State, seen: Seen) -> str:
    return f"{seen.target} is threatened by {seen.actor}."


@tells(Left)
def _left(state: State, seen: Seen) -> str:
    return f"{seen.actor} leaves the board."


@tells(TaskAdvanced)
def _task_advanced(state: State, seen: Seen) -> str:
    if seen.finished:
        effect = f", which disarms {seen.disarms}" if seen.disarms else ""
        return f"{seen.actor} finishes {seen.task}{effect}{', and so wins' if seen.wins else ''}."
    if seen.amount is None:
        return f"{seen.actor} makes progress with {seen.task}."
    return f"Team {seen.team} has {counted(seen.amount, 'success', 'successes')} at {seen.task}."
