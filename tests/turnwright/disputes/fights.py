"""A short fight for what-ifs: Ila against the Boar, and one good blow fells either."""

from tests.tables import audited, stored

HIT = "Ila,attack,Boar,axe,,6 5 1"
MISS = "Ila,attack,Boar,axe,,1 1 1"
DUEL = ("Boar.hp=4", "Ila.hp=4", "Ila.luck=0", "Crow.start.hp=0", "Jon.start.hp=0")


def table(store, *rows, overrides=(), **options):
    """The first row is on line 2."""
    return stored(store, audited(*rows, overrides=(*DUEL, *overrides), **options).game)


def words(line):
    return [each["words"] for each in line["story"]]


# Wren's pike deals 0 to 4.
BOARDLESS = """
rules = "rings"
team = { scouts = { players = true }, marsh = {} }
ability.pike = { kind = "attack", roll = ["brawn"], damage = 1 }
character.Wren = { team = "scouts", hp = 8, stats.brawn = 4, abilities = ["pike"] }
character.Toad = { team = "marsh", hp = 9, stats.brawn = 2, abilities = ["pike"] }
"""
