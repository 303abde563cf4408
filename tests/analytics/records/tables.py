"""Campaigns that are in no store: made by hand, or thrown with seeded dice."""

from analytics.records.campaign import campaign_of
from analytics.records.view import View
from engine.records.campaign import Evening, Moment
from events.kinds.records import Die, RollSeen


def view_of(*evenings, **filters):
    played = [
        Evening(
            number,
            f"Evening {number}",
            None,
            tuple(Moment(f"run-{number}", seq, each) for seq, each in enumerate(seen)),
        )
        for number, seen in enumerate(evenings, 1)
    ]
    return View(campaign_of(played), "run", object(), **filters)


def roll(actor, *faces, sides=20, **fields):
    return RollSeen(actor=actor, dice=tuple(Die(sides, face) for face in faces), **fields)


def rolls(actor, faces, **fields):
    return [roll(actor, face, **fields) for face in faces]


def kept(actor, face, formula="2d20kh1"):
    """A roll whose other die is lost."""
    return RollSeen(actor=actor, formula=formula, dice=(Die(20, face), Die(20, None, kept=False)))


def fair(random, actor):
    sides = random.choice([20, 20, 20, 8, 6])
    return roll(actor, random.randint(1, sides), sides=sides)


def noting(chance_of):
    """A keeper who writes a face down with a chance that depends on it."""

    def throw(random, actor):
        face = random.randint(1, 20)
        return roll(actor, face if random.random() < chance_of(face) else None)

    return throw


def half_with_advantage(random, actor):
    first, second = random.randint(1, 20), random.randint(1, 20)
    return kept(actor, max(first, second)) if random.random() < 0.5 else roll(actor, first)


KEEPERS = {
    "every die": fair,
    "1s and 20s always, the rest mostly": noting(lambda face: 1 if face in (1, 20) else 0.7),
    "low faces seldom": noting(lambda face: 1 if face > 6 else 0.3),
    "advantage's other die lost": half_with_advantage,
}


def table(random, throw, players, each):
    return [throw(random, f"Player {seat}") for seat in range(players) for _ in range(each)]
