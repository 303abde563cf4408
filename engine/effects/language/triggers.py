"""The moments at which a rule can go off, what is known then, and what it can still change."""

from attrs import frozen

from engine.effects.language import effects
from engine.effects.language.effects import Modifier

_ARITHMETIC = (effects.Set, effects.Add, effects.Multiply, effects.AtLeast, effects.AtMost)
_BEFORE_A_ROLL = (*_ARITHMETIC, effects.Advantage, effects.Disadvantage)
_AFTER_A_ROLL = (*_ARITHMETIC, effects.Force, effects.Critical, effects.Glancing, effects.Reroll)
_AN_AMOUNT = (*_ARITHMETIC, effects.Cancel)
_DEFENCES = (effects.Resist, effects.Vulnerable, effects.Immune)
# What a rule with no trigger may hold.
ALWAYS = (*_ARITHMETIC, *_DEFENCES, effects.Forbid)

_DEED = ("action", "ability")
_ROLLING = (*_DEED, "scores")
_ROLLED = (*_DEED, "roll")
_DAMAGE = (*_ROLLED, "damage")
_DISPLACEMENT = ("steps", "manner")


@frozen
class Trigger:
    meaning: str
    # The groups of facts that it adds to those which are always known.
    gives: tuple[str, ...] = ()
    modifiers: tuple[type[Modifier], ...] = ()
    # The trigger by which the other party hears of the same moment.
    twin: str | None = None
    # Whether it happens to `me`, who is then also the `target`.
    suffered: bool = False
    # Whether it is heard by someone who is down.
    when_down: bool = False
    # Whether play can stop to ask for a reaction.
    can_ask: bool = True


TRIGGERS = {
    "fight start": Trigger("A fight starts, or I join it.", can_ask=False),
    "fight end": Trigger("A fight ends.", ("won",), when_down=True, can_ask=False),
    "round start": Trigger(
        "A round starts. A `rule` goes off once for each character. Whoever it raises acts in "
        "that round.",
        can_ask=False,
    ),
    "round end": Trigger(
        "A round's last turn is over, and the fight is not. A `rule` goes off once for each "
        "character.",
        can_ask=False,
    ),
    "turn start": Trigger("My turn starts."),
    "turn end": Trigger("My turn ends."),
    "rest": Trigger("I finish a rest.", ("rest",), when_down=True, can_ask=False),
    "action": Trigger("I have declared an action.", _DEED, (effects.Cancel,), "targeted"),
    "targeted": Trigger(
        "An action has been declared on me.",
        _DEED,
        (effects.Redirect, effects.Cancel),
        "action",
        suffered=True,
    ),
    "after action": Trigger("An action of mine is over.", _DEED),
    "roll": Trigger("I am about to make any roll but one for an amount.", _ROLLING, _BEFORE_A_ROLL),
    "attack roll": Trigger("I am about to roll to hit.", _ROLLING, _BEFORE_A_ROLL, "attacked"),
    "attacked": Trigger(
        "Someone is about to roll to hit me. Modifiers change their roll.",
        _ROLLING,
        _BEFORE_A_ROLL,
        "attack roll",
        suffered=True,
    ),
    "save roll": Trigger("I am about to roll a save.", _ROLLING, _BEFORE_A_ROLL, suffered=True),
    "contest roll": Trigger("I am about to roll in a contest.", _ROLLING, _BEFORE_A_ROLL),
    "damage roll": Trigger("I am about to roll dice for damage.", _ROLLED, _BEFORE_A_ROLL),
    "after roll": Trigger("I have rolled, and nothing has come of it yet.", _ROLLED, _AFTER_A_ROLL),
    "after attack roll": Trigger("The same, for an attack.", _ROLLED, _AFTER_A_ROLL),
    "after save roll": Trigger("The same, for a save.", _ROLLED, _AFTER_A_ROLL, suffered=True),
    "about to be hit": Trigger(
        "An attack on me has rolled enough to hit.",
        _ROLLED,
        _AFTER_A_ROLL,
        "after attack roll",
        suffered=True,
    ),
    "hits": Trigger("My attack has hit, and done its damage.", _ROLLED, twin="hit"),
    "hit": Trigger("An attack has hit me.", _ROLLED, twin="hits", suffered=True),
    "misses": Trigger("My attack has missed.", _ROLLED, twin="missed"),
    "missed": Trigger("An attack has missed me.", _ROLLED, twin="misses", suffered=True),
    "dealing damage": Trigger(
        "An ability of mine is about to do damage.", _DAMAGE, _AN_AMOUNT, "taking damage"
    ),
    "taking damage": Trigger(
        "I am about to take damage.",
        _DAMAGE,
        (*_AN_AMOUNT, *_DEFENCES, effects.Redirect),
        "dealing damage",
        suffered=True,
    ),
    "damages": Trigger("I have done damage to someone else.", _DAMAGE, twin="damaged"),
    "damaged": Trigger("I have taken damage, and am still up.", _DAMAGE, (), "damages", True),
    "out of hp": Trigger(
        "My last HP have gone, by damage or not.", _DAMAGE, suffered=True, when_down=True
    ),
    "downs": Trigger("I have taken someone else down.", _DAMAGE, twin="down"),
    "down": Trigger("I have fallen.", _DAMAGE, (), "downs", suffered=True, when_down=True),
    "killed": Trigger(
        "A `kill` has made me dead, even if I had fallen.", suffered=True, when_down=True
    ),
    "dismissed": Trigger("A `dismiss` is about to take me off the board.", suffered=True),
    "healing": Trigger("I am about to heal.", (*_DEED, "healing"), _AN_AMOUNT, "being healed"),
    "being healed": Trigger(
        "I am about to be healed.", (*_DEED, "healing"), _AN_AMOUNT, "healing", True, True
    ),
    "healed": Trigger("I have been healed.", (*_DEED, "healing"), (), "healing", suffered=True),
    "gains temp hp": Trigger("I have gained temporary HP.", suffered=True),
    "status starts": Trigger("I get a status; in a status, that one.", ("status",), suffered=True),
    "status grows": Trigger(
        "I get more stacks of a status that I have; in a status, that one.",
        ("status",),
        suffered=True,
    ),
    "status ends": Trigger("I lose a status; in a status, that one.", ("status",), suffered=True),
    "resource changes": Trigger(
        "A resource of mine has gone up or down, but for its reset after a fight.", ("resource",)
    ),
    "moving": Trigger("I am on any one spot of a move, first to last.", (), (effects.Cancel,)),
    "moved": Trigger("I have made a move, by walking.", ("steps",)),
    "displaces": Trigger(
        "I have pushed, pulled or swapped someone else.", _DISPLACEMENT, twin="displaced"
    ),
    "displaced": Trigger(
        "A `push`, `pull`, `teleport` or free `move` has put me on another spot.",
        _DISPLACEMENT,
        twin="displaces",
        suffered=True,
    ),
    "leaves reach": Trigger(
        "An enemy, the `target`, is about to walk out of my reach.", (), (effects.Cancel,)
    ),
    "enters reach": Trigger("An enemy, the `target`, walks into my reach.", (), (effects.Cancel,)),
    "enters ground": Trigger(
        "I walk or am forced on to a `board.ground`.", ("ground",), (effects.Cancel,)
    ),
}
REACH_TRIGGERS = ("leaves reach", "enters reach")
# Other wordings that mean the same.
SYNONYMS = {
    "before damage": "taking damage",
    "before roll": "roll",
    "start of turn": "turn start",
    "end of turn": "turn end",
    "enters area": "enters ground",
    "moves": "moving",
}


def trigger_named(words: str) -> str:
    plain = " ".join(words.casefold().replace("_", " ").replace("-", " ").split())
    return SYNONYMS.get(plain, plain)


def trigger_of(name: str) -> Trigger:
    """A game's own rolls have a trigger each, such as "surrender roll"."""
    return TRIGGERS.get(name, TRIGGERS["roll"])
