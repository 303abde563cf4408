"""RINGS plus a mechanic with its own state and its own kind of event.

turnwright playtest rings-mirror --rules examples/one_file/aim.py --policy red=random
"""

from attrs import frozen

from turnwright.rules import (
    RINGS,
    Action,
    Attribute,
    Character,
    Command,
    Dice,
    Event,
    Mechanic,
    Pool,
    Rule,
    Seen,
    State,
    Verdict,
    change,
    condition,
    evolves,
    stored_as,
    tells,
)

RULE, MOST = "aim.poise", 2


@stored_as("aim.steadied")
@frozen
class Steadied(Event):
    actor: str
    amount: int
    rule: str


@evolves(Steadied)
def _apply(state: State, event: Steadied) -> None:
    state.characters[event.actor].put("poise", event.amount)


@tells(Steadied)
def _tell(state: State, seen: Seen) -> str:
    return f"{seen.actor} holds still, and has {seen.amount} Poise."


@condition()
def _room_for_more(state: State, actor: Character, command: Command) -> Verdict:
    poise = actor.get("poise")
    return RULE, poise < MOST, f"{actor.name} has {poise} Poise, and can hold {MOST}."


def _aim(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    return [Steadied(actor.name, actor.get("poise") + 1, RULE)]


def _spend(state: State, roller: Character, pool: Pool) -> None:
    if pool.purpose == "attack" and roller.get("poise"):
        pool.terms.append(("Poise", roller.get("poise")))
        pool.events.extend(change(roller, "poise", 0, RULE))


AIMING = Mechanic(
    rules=(
        Rule(RULE, "house", "Aiming gives a Poise, up to 2. Each is a die on the next attack."),
    ),
    attributes=(Attribute("poise", label="Poise", most=MOST, seen_by="everyone", resets="fight"),),
    actions=(
        Action(
            name="aim",
            rule=RULE,
            conditions=(_room_for_more,),
            resolve=_aim,
            propose=lambda state, actor: [Command(actor.name, "aim")],
        ),
    ),
    modify_roll=_spend,
)

AIM = RINGS.plus("aim", AIMING)
