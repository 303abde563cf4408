"""Striking, denting and falling."""

from duel.dents import Dented, armour_of
from turnwright.rules import (
    Action,
    Attempted,
    Character,
    Command,
    Dice,
    Event,
    Fell,
    Mechanic,
    Option,
    Reading,
    Rule,
    State,
    ability_names,
    ability_of,
    declare,
    drops,
    hurt,
    one_target,
    roll_pool,
    usable,
    uses_of,
)

RULE = "duel.attack"
# A die more from the GM is an advantage.
HIGHEST = Reading("highest", lambda faces: max(faces, default=0))


def _attack(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    weapon, target = ability_of(state, command), state.characters[command.targets[0]]
    events = declare(state, actor, command)
    face = roll_pool(state, dice, events, actor, command, "attack", [("d20", 1)], HIGHEST, RULE, 20)
    total, armour = face + sum(map(actor.score, weapon.roll)), armour_of(target)
    events.append(Attempted(actor.name, target.name, total >= armour, total, armour, RULE))
    if total >= armour:
        events.append(hurt(actor.name, target, ((command.using[0], weapon.damage),), RULE))
        if face >= state.rules.options["duel.dents_from"] and armour:
            events.append(Dented(actor.name, target.name, 1, armour - 1, "duel.dent"))
    return events


def _fall(state: State, character: Character, cause: Event) -> list[Event]:
    if drops(character, cause):
        return [Fell(getattr(cause, "actor", None), character.name, "out", "duel.defeat")]
    return []


MECHANIC = Mechanic(
    rules=(
        Rule(RULE, "house", "A d20 plus the scores in `roll` hits when it reaches `defence`."),
        Rule(
            "duel.dent",
            "house",
            "A hit with a high face takes 1 off the target's armour.",
            (Option("duel.dents_from", 17, "the lowest face that dents", least=1, most=20),),
        ),
        Rule("duel.defeat", "house", "At 0 HP a fighter is out."),
    ),
    actions=(
        Action(
            name="attack",
            rule=RULE,
            conditions=(one_target, *usable()),
            resolve=_attack,
            propose=lambda state, actor: uses_of(state, actor, "attack"),
            words=ability_names,
        ),
    ),
    on_hp_change=_fall,
)
