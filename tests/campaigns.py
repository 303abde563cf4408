"""A made-up campaign with something for every figure. Jinx's dice are loaded."""

from itertools import count

from events.kinds.records import (
    DamageSeen,
    Die,
    HealingSeen,
    OutcomeSeen,
    RollSeen,
    RoundSeen,
    TurnSeen,
)
from tests.records import d20

MARKUP, FORMULA, SPY = "<img src=x onerror=a()>", "=1+1", "Hidden Spy"
PARTY = ("Ash", "Jinx", MARKUP, FORMULA)


def evenings(random, how_many=3, fights=2):
    rats = (f"Rat {number}" for number in count(1))
    return [
        [
            d20(SPY, 7, secret=True),
            d20("Ash", None),
            *(seen for _ in range(fights) for seen in _fight(random, next(rats))),
        ]
        for _ in range(how_many)
    ]


def _fight(random, foe):
    def face(name):
        return random.randint(1, 8 if name == "Jinx" else 20)

    for name in (*PARTY, foe):
        yield d20(name, face(name), "initiative")
    for number in range(1, random.randint(3, 6)):
        yield RoundSeen(round=number)
        for name in (*PARTY, foe):
            yield TurnSeen(actor=name)
            yield from _attack(
                random, name, random.choice(PARTY) if name == foe else foe, face(name)
            )
    yield DamageSeen(actor=None, target="Ash", amount=2)
    yield OutcomeSeen(actor="Ash", purpose="save", amount=face("Ash"), needs=10)
    yield RollSeen(actor="Ash", purpose="healing", dice=(Die(8, 5),), amount=5)
    yield HealingSeen(actor="Ash", target="Jinx", amount=4, rolled=5)


def _attack(random, actor, target, face):
    total, dice = face + 5, tuple(Die(6, random.randint(1, 6)) for _ in range(2))
    yield d20(actor, face, "attack", 5, critical=face == 20)
    result = None if actor == "Ash" else "success" if total >= 13 else "failure"
    yield OutcomeSeen(actor=actor, target=target, amount=total, needs=13, result=result)
    if total >= 13:
        rolled = sum(die.face for die in dice)
        yield RollSeen(actor=actor, purpose="damage", dice=dice, modifier=0, amount=rolled)
        yield DamageSeen(actor=actor, target=target, amount=rolled, rolled=rolled)
