"""The names and functions that conditions and sums may use, each with its meaning."""

from typing import NamedTuple

from engine.expressions.terms import Type

NUMBER, BOOLEAN, TEXT = Type.NUMBER, Type.BOOLEAN, Type.TEXT
WORDS, WHO = Type.TEXT_SET, Type.CHARACTER


class Word(NamedTuple):
    type: Type
    meaning: str
    # For a function.
    takes: tuple[Type, ...] = ()


PEOPLE = {
    "me": Word(WHO, "Whose rule or ability it is."),
    "target": Word(WHO, "To whom it is happening. If to nobody, me."),
    "attacker": Word(WHO, "Who is doing it, even if it is no attack. Nobody, for a hazard."),
    "source": Word(WHO, "The same as `attacker`."),
    "giver": Word(WHO, "In a status, who gave it."),
}
# As in target.level. So is every stat, skill and resource, and a number alone is mine.
SHEET_NUMBERS = ("defence", "level", "resolve", "initiative", "size", "speed")
OF_ANYONE = {
    "hp_share": Word(NUMBER, "HP over the maximum, from 0 to 1."),
    "distance": Word(NUMBER, "From me."),
    "wounds": Word(NUMBER, "The HP that they lack."),
    "moved": Word(NUMBER, "How far they have walked since their turn began."),
    "movement": Word(NUMBER, "What is left of their speed in this turn."),
    "in_sight": Word(BOOLEAN, "No wall is between them and me."),
    "is_ally": Word(BOOLEAN, "They are on my team."),
    "is_enemy": Word(BOOLEAN, "They are not."),
    "is_player": Word(BOOLEAN, "Their team has players = true."),
    "down": Word(BOOLEAN, "They have fallen, or are off the board."),
    "has_turn": Word(BOOLEAN, "It is their turn."),
    "name": Word(TEXT, "Their name."),
    "team": Word(TEXT, "Their team."),
    "type": Word(TEXT, "Their sheet's `type`."),
    "statuses": Word(WORDS, 'As in "burning" in target.statuses.'),
    "affected_by": Word(
        WORDS, "The names and tags by which `dispel` would find something on them."
    ),
    "tags": Word(WORDS, "Their `tags`, `traits`, `type` and `like`."),
    "immunities": Word(WORDS, "Their sheet's `immune`."),
    "grounds": Word(WORDS, "The names and `tags` of the `board.ground` areas on which they stand."),
}
OF_THE_FIGHT = {
    "round": Word(NUMBER, "It counts from 1."),
    "distance": Word(NUMBER, "Between me and the other party."),
    "allies": Word(NUMBER, "The others on my team who are still fighting."),
    "enemies": Word(NUMBER, "Those on other teams who are still fighting."),
    "actions_left": Word(NUMBER, "In the turn in progress."),
    "taken": Word(WORDS, 'The actions of the turn so far, as in "move" in taken.'),
    "attacks": Word(NUMBER, "The attack rolls that I have made so far in this turn."),
    "stacks": Word(NUMBER, "In a status, how many stacks of it I have."),
}
_SCORES = {"roll.scores": Word(WORDS, "The stats and skills that the roll uses.")}
# By the group that a trigger gives.
OF_THE_MOMENT = {
    "action": {"action": Word(TEXT, 'Such as "attack", "move" or "use".')},
    "ability": {
        "ability": Word(TEXT, "The ability in use, if any."),
        "ability.tags": Word(
            WORDS,
            'Its `tags`, its `type`, what it costs; and "attack", "damage", "area", "heal", "half" '
            'and such as "applies prone".',
        ),
        "ability.range": Word(NUMBER, "Its range."),
        "in_melee": Word(BOOLEAN, 'It is tagged "melee", and its target is within its reach.'),
        "at_long_range": Word(BOOLEAN, "Its target is beyond its `long_range`."),
    },
    "scores": _SCORES,
    "roll": {
        **_SCORES,
        "roll.stat": Word(NUMBER, "The value of the stat among those, if there is one."),
        "roll.advantage": Word(NUMBER, "Its advantages, less its disadvantages."),
        "critical": Word(BOOLEAN, "It succeeded, and a rule marked it as `critical`."),
        "total": Word(NUMBER, "The roll's result: a total, or a count of hits."),
        "natural": Word(NUMBER, "What its first dice came to, with nothing added."),
        "needs": Word(NUMBER, "What it had to reach."),
        "margin": Word(NUMBER, "By how much it passed that; negative if it fell short."),
        "success": Word(BOOLEAN, "Whether it succeeded."),
    },
    "damage": {
        "damage": Word(NUMBER, "The damage after resistance, even if the target had fewer HP."),
        "hp_lost": Word(NUMBER, "Once it is dealt, the HP that it really took."),
        "excess": Word(NUMBER, "Once it is dealt, what was beyond their HP and temporary HP."),
        "negated": Word(NUMBER, "Before it is dealt, what their sheet's `immune` takes off it."),
        "damage_type": Word(TEXT, "Its type, if any; of several, the first."),
        "damage_types": Word(WORDS, "All the types in the blow."),
    },
    "healing": {"healing": Word(NUMBER, "The healing; once given, what was really gained.")},
    "status": {"status": Word(TEXT, "The status.")},
    "resource": {
        "resource": Word(TEXT, "The resource's name."),
        "change": Word(NUMBER, "By how much it rose; negative if it fell."),
    },
    "steps": {"steps": Word(NUMBER, "How long the move was.")},
    "manner": {"manner": Word(TEXT, '"push", "pull", "move" or "teleport".')},
    "ground": {"ground": Word(TEXT, "The ground's name.")},
    "rest": {"rest": Word(TEXT, '"short" or "long".')},
    "won": {"won": Word(BOOLEAN, "Whether my team won.")},
}
FUNCTIONS = {
    "allies_beside": Word(NUMBER, "My fighting allies, me apart, next to someone.", (WHO,)),
    "enemies_beside": Word(NUMBER, "My fighting enemies next to someone.", (WHO,)),
    "allies_within": Word(NUMBER, "The same, within a distance of them.", (WHO, NUMBER)),
    "enemies_within": Word(NUMBER, "The same, for enemies.", (WHO, NUMBER)),
    "flanked": Word(BOOLEAN, "An ally of mine is next to them, on the side opposite me.", (WHO,)),
    "between": Word(NUMBER, "The distance between two characters.", (WHO, WHO)),
    "standing": Word(NUMBER, "How many with that name, team or tag are fighting.", (TEXT,)),
    "fallen": Word(NUMBER, "How many such have fallen, fled or given up.", (TEXT,)),
    "stacks_of": Word(NUMBER, "Someone's stacks of a status.", (WHO, TEXT)),
    "gave": Word(BOOLEAN, "The first gave the second that status.", (WHO, WHO, TEXT)),
    "givers": Word(NUMBER, "How many have given someone that status.", (WHO, TEXT)),
    "bearers": Word(NUMBER, "How many still up have that status from someone.", (WHO, TEXT)),
    "damage_of": Word(NUMBER, "In a blow's `then`, how much of `damage` was of a type.", (TEXT,)),
    "dice_showing": Word(NUMBER, "The dice of the roll that show that face.", (NUMBER,)),
    "alike": Word(
        NUMBER, "The most dice of the roll that show one face, that or higher.", (NUMBER,)
    ),
    "min": Word(NUMBER, "The lesser.", (NUMBER, NUMBER)),
    "max": Word(NUMBER, "The greater.", (NUMBER, NUMBER)),
    "round_up": Word(NUMBER, "A fraction, rounded up. Otherwise sums round down.", (NUMBER,)),
    "pick": Word(
        NUMBER, "The first number if it holds, or else the second.", (BOOLEAN, NUMBER, NUMBER)
    ),
}
ROLL_FUNCTIONS = ("dice_showing", "alike")
