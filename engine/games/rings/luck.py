"""A second try at a roll that has just failed."""

from engine.dice import Dice, hits
from engine.games.rings.skill import win_by_task
from engine.kernel.attributes import Attribute
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import change, pay
from engine.kernel.state import Character, State
from engine.mechanics.rolls import NOT_TESTS
from engine.story import declare_purpose
from events.command import Command
from events.event import Event
from events.kinds.combat import Attempted, Rolled
from events.kinds.disputes import DATA_TABLES
from events.kinds.table import Declared

RULE = "rings.luck"

# A second try at an attack is still told as an attack.
declare_purpose("luck", is_incidental=True)


def _last_command(state: State) -> tuple[Declared, list[Event]] | None:
    for index in range(len(state.recent) - 1, -1, -1):
        if type(declared := state.recent[index]) is Declared:
            return declared, state.recent[index + 1 :]
    return None


def _own_roll(actor: Character, events: list[Event]) -> Rolled | None:
    own = (e for e in events if type(e) is Rolled and e.actor == actor.name)
    first = next((roll for roll in own if roll.purpose not in NOT_TESTS), None)
    # Dice that a data rule writes out, such as "1d20 + 4", are no pool to count hits in.
    return None if first and first.rule.partition(".")[0] in DATA_TABLES else first


@condition(firm=True)
def _just_failed(state: State, actor: Character, command: Command) -> Verdict:
    last = _last_command(state)
    if last is None or last[0].actor != actor.name:
        return RULE, False, f"{actor.name} has not just failed a roll."
    declared, events = last
    if declared.action == "luck":
        return RULE, False, "A roll can be tried again only once."
    if state.rules.actions[declared.action].retry is None or _own_roll(actor, events) is None:
        why = f"{actor.name}'s last action, {declared.action}, has no roll that LUCK can repeat."
        return RULE, False, why
    # Others may have rolled since, to save or to strike back.
    if any(type(e) is Attempted and e.success and e.actor == actor.name for e in events):
        return RULE, False, f"{actor.name}'s {declared.action} did not fail."
    return RULE, True, f"{actor.name}'s {declared.action} has just failed."


@condition(Rank.PRICE)
def _has_luck(state: State, actor: Character, command: Command) -> Verdict:
    luck = actor.luck
    return RULE, luck >= 1, lambda: f"{actor.name} has {luck} LUCK, and needs 1."


def _roll_again(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    last = _last_command(state)
    assert last is not None
    declared, first_try = last
    first, retry = _own_roll(actor, first_try), state.rules.actions[declared.action].retry
    assert first is not None and retry is not None
    again = dice.roll(
        actor.name, "luck", first.pool, hits(state.rules.options["rings.hit_face"]), RULE
    )
    events: list[Event] = [pay(actor, "luck", 1, RULE), again]
    events += retry(state, actor, declared.command, again, first_try)
    for rider in state.rules.riders[declared.action]:
        rider(state, actor, declared.command, dice, events)
    return events


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, house",
            "LUCK buys another try. When an attack lands on no one, a contest is lost or a skill "
            "roll falls short, the actor's very next command may spend 1 `luck` on rolling their "
            "own pool once more. It takes no action, and each fight refills it.",
        ),
    ),
    actions=(
        Action(
            name="luck",
            phrase=("use LUCK to roll again",),
            rule=RULE,
            cost=0,
            between_fights=True,
            conditions=(_just_failed, _has_luck),
            resolve=_roll_again,
            propose=lambda state, actor: [Command(actor.name, "luck")],
            then=win_by_task,
        ),
    ),
    on_fight_start=lambda state, c: change(c, "luck", max(c.luck, c.sheet.luck), RULE),
    attributes=(Attribute("luck", kind="resource", label="LUCK"),),
    reads=("luck",),
)
