"""What is hidden about opponents, and how to find it out."""

from collections.abc import Iterator

from engine.dice import Dice
from engine.kernel.evolve import evolves
from engine.kernel.knowledge import insight_into
from engine.kernel.mechanic import Action, Mechanic, Rule, Verdict, condition
from engine.kernel.state import Character, State
from engine.mechanics.commands import one_target
from engine.story import Seen, tells
from engine.words import listed
from events.command import Command
from events.event import Event
from events.kinds.rings import Examined

RULE = "rings.examine"


@condition()
def _an_opponent(state: State, actor: Character, command: Command) -> Verdict:
    target = state.characters[command.targets[0]]
    if target.team == actor.team:
        return RULE, False, f"{target.name} is an ally, and only opponents are examined."
    return RULE, True, f"{target.name} is an opponent."


def _examine(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    target = state.characters[command.targets[0]]
    insight = None if target.sheet.blocks_examine else insight_into(target)
    if "secret" in command.using:
        return [Examined(actor.name, target.name, (actor.name,), insight, RULE)]
    absent_learn = state.rules.revision == 1
    team = tuple(member.name for member in state.members(actor.team) if member.at or absent_learn)
    return [Examined(actor.name, target.name, team, insight, "rings.examine_shared")]


def _propose(state: State, actor: Character) -> Iterator[Command]:
    for opponent in state.opponents(actor):
        yield Command(actor.name, "examine", (opponent.name,))
        yield Command(actor.name, "examine", (opponent.name,), ("secret",))


@evolves(Examined)
def _examined(state: State, event: Examined) -> None:
    target = state.characters[event.target]
    for name in event.learners:
        state.characters[name].insights[event.target] = (event.insight, target.wounds)


@tells(Examined)
def _tell_examined(state: State, seen: Seen) -> str | None:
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


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "An action, with no roll, reveals one opponent's type, present HP, LAYERS, best and "
            "worst stats, and powers, but not their maximum HP; against `blocks_examine` it is "
            "wasted. Distance does not matter, stats that tie are all named, and what is learnt "
            "is not kept up to date.",
        ),
        Rule(
            "rings.examine_shared",
            "book",
            "The examiner's whole team finds out, unless the examiner does it in `secret`. Those "
            "who are not on the board learn nothing.",
        ),
        Rule(
            "rings.hidden",
            "ruling",
            "Without examining, all that shows of an opponent is their name, position and "
            "statuses, their actions, and the damage and healing that they receive.",
        ),
    ),
    actions=(
        Action(
            name="examine",
            phrase=("examine", "{targets}", "in {using}"),
            rule=RULE,
            conditions=(one_target, _an_opponent),
            resolve=_examine,
            propose=_propose,
            words=lambda rules: ["secret"],
        ),
    ),
    hides_sheets=True,
    reads=("blocks_examine",),
)
