"""Skill rolls towards a scenario's tasks."""

from collections.abc import Iterable

from engine.dice import Dice, KeyedDice
from engine.games.rings.roll import roll_hits
from engine.kernel.attributes import Attribute
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.fight_end import end_fight
from engine.mechanics.rolls import scores
from engine.story import Seen, tells
from engine.words import counted, listed
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted
from events.kinds.rings import TaskAdvanced

RULE = "rings.skill"


@condition(firm=True)
def _names_a_task(state: State, actor: Character, command: Command) -> Verdict:
    tasks = state.rules.scenario.task
    if len(command.using) != 1 or command.using[0] not in tasks:
        return RULE, False, f"A skill roll works at one task; this scenario has {listed(tasks)}."
    if tasks[command.using[0]].wins and state.phase != "fight":
        return RULE, False, f"{command.using[0]} wins a fight, and no fight is on."
    return None


@condition()
def _task_open(state: State, actor: Character, command: Command) -> Verdict:
    name = command.using[0]
    task = state.rules.scenario.task[name]
    if name in state.finished_tasks:
        return RULE, False, f"{name} is finished already."
    if task.team not in (None, actor.team):
        return RULE, False, f"{name} is a task for {task.team} alone."
    done = state.tasks.get((name, actor.team), 0)
    return RULE, True, lambda: f"{name} has {done} of the {task.successes} successes that it needs."


def _try(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    task = state.rules.scenario.task[command.using[0]]
    events: list[Event] = []
    hits = roll_hits(state, dice, events, actor, command, "skill", scores(actor, task.roll))
    return events + _progress(state, actor, command, hits)


def _progress(state: State, actor: Character, command: Command, hits: int) -> list[Event]:
    name = command.using[0]
    task = state.rules.scenario.task[name]
    attempt = Attempted(actor.name, None, hits >= task.hits, hits, task.hits, RULE)
    if not attempt.success:
        return [attempt]
    done = state.tasks.get((name, actor.team), 0) + 1
    finished = done >= task.successes
    disarms, wins = task.disarms if finished else None, task.wins and finished
    return [
        attempt,
        TaskAdvanced(actor.name, name, actor.team, done, finished, disarms, wins, RULE),
    ]


def win_by_task(state: State, dice: KeyedDice) -> Iterable[Event]:
    return end_fight(state, dice, state.victor, RULE) if state.victor else ()


@evolves(TaskAdvanced)
def _task_advanced(state: State, event: TaskAdvanced) -> None:
    state.tasks[event.task, event.team] = event.amount
    if event.finished:
        state.finished_tasks += (event.task,)
    if event.disarms is not None:
        state.disarmed += (event.disarms,)
    if event.wins:
        state.victor = event.team


@tells(TaskAdvanced)
def _tell_task_advanced(state: State, seen: Seen) -> str:
    if seen.finished:
        effect = f", which disarms {seen.disarms}" if seen.disarms else ""
        return f"{seen.actor} finishes {seen.task}{effect}{', and so wins' if seen.wins else ''}."
    if seen.amount is None:
        return f"{seen.actor} makes progress with {seen.task}."
    return f"Team {seen.team} has {counted(seen.amount, 'success', 'successes')} at {seen.task}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, house",
            "Each roll of a stat and a skill takes an action in a fight, and a job can call for "
            "several. A scenario's task names the `roll`, the `hits` that make a success, and the "
            "`successes` that a team must gather. Once finished it `disarms` a hazard, or `wins` "
            "the fight there and then.",
        ),
    ),
    actions=(
        Action(
            name="skill",
            phrase=("work", "at {using}"),
            rule=RULE,
            between_fights=True,
            conditions=(_names_a_task, _task_open),
            resolve=_try,
            retry=lambda state, actor, command, again, _: _progress(
                state, actor, command, again.amount
            ),
            propose=lambda state, actor: (
                Command(actor.name, "skill", using=(task,)) for task in state.rules.scenario.task
            ),
            words=lambda rules: rules.scenario.task,
            then=win_by_task,
        ),
    ),
    attributes=(
        Attribute("victor", None, kind="other", of_table=True, resets="fight", internal=True),
    ),
    reads=("task",),
)
