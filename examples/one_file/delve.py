"""Delve, a whole small game: a d20 against armour, weapons with dice of their own, and grit.

turnwright playtest examples/one_file/delve.toml --rules examples/one_file/delve.py
"""

from turnwright.rules import (
    CORE,
    Action,
    Attribute,
    Character,
    Command,
    Dice,
    Event,
    Fell,
    Grid,
    Mechanic,
    Option,
    Rank,
    Rule,
    Ruleset,
    State,
    Status,
    Verdict,
    ability_names,
    ability_of,
    actions_per_turn,
    check_roll,
    condition,
    declare,
    drops,
    hurt,
    moving,
    one_target,
    pay,
    regain,
    roll_dice,
    usable,
    uses_of,
)


def _attack(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    weapon, target = ability_of(state, command), state.characters[command.targets[0]]
    events, rule = declare(state, actor, command), "delve.attack"
    roll = roll_dice(state, dice, events, actor, command, "attack", "1d20 + might", rule)
    if check_roll(events, roll, target.sheet.own["armour"], target):
        blow = roll_dice(state, dice, events, actor, command, "damage", weapon.own["dice"], rule)
        events.append(hurt(actor.name, target, ((command.using[0], blow.total),), rule))
    return events


def _collapse(state: State, character: Character, cause: Event) -> list[Event]:
    by = getattr(cause, "actor", None)
    return [Fell(by, character.name, "senseless", "delve.attack")] * drops(character, cause)


@condition(Rank.PRICE)
def _has_grit(state: State, actor: Character, command: Command) -> Verdict:
    return "delve.rally", actor.get("grit") > 0, f"{actor.name} has {actor.get('grit')} grit."


def _rally(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    events: list[Event] = [pay(actor, "grit", 1, "delve.rally")]
    roll = roll_dice(state, dice, events, actor, command, "rally", "2d4", "delve.rally")
    return [*events, regain(actor, actor, "hp", roll.total, actor.max_hp, "delve.rally")]


ATTACK = Mechanic(
    rules=(Rule("delve.attack", "house", "A d20 and might hit if they reach `armour`."),),
    sheet_keys=(Option("armour", 10, "what an attack must reach", least=1, most=30),),
    ability_keys=(Option("dice", "1d4", "the damage of a hit", "dice"),),
    statuses=(Status("senseless", inflictable=False, fallen=True),),
    actions=(
        Action(
            name="attack",
            rule="delve.attack",
            conditions=(one_target, *usable()),
            resolve=_attack,
            propose=lambda state, actor: uses_of(state, actor, "attack"),
            words=ability_names,
        ),
    ),
    on_hp_change=_collapse,
)

RALLY = Mechanic(
    rules=(Rule("delve.rally", "house", "A point of `grit` restores 2d4 HP. Rests renew it."),),
    attributes=(Attribute("grit", kind="resource", on_sheet=True, resets="short_rest"),),
    actions=(
        Action(
            name="rally",
            rule="delve.rally",
            conditions=(_has_grit,),
            resolve=_rally,
            propose=lambda state, actor: [Command(actor.name, "rally")],
        ),
    ),
)

DELVE = Ruleset(
    name="delve",
    credit="Delve, an example that comes with Turnwright.",
    board=Grid,
    sides=20,
    mechanics=(
        *CORE,
        actions_per_turn("delve.turn", "house", "A turn has two actions.", 2),
        moving("delve.move", "house", "A move goes up to 5 squares.", 5),
        ATTACK,
        RALLY,
    ),
)
