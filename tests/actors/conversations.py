"""Rules for the yard that make its characters ask and answer."""

from actors.memory import Memory
from actors.view import View

# Rex is hit by any attack, and may answer it.
RIPOSTE = """
character.Rex = { defence = 0, traits = ["riposte"] }
[trait.riposte]
says = "He answers a hit with his sword."
on = "hit"
reaction = true
do = [{ use = "sword", on = "attacker" }]
"""
# It comes before the attacker's dice.
FLINCH = """
character.Rex.traits = ["flinch"]
trait.flinch = { on = "attacked", reaction = true, uses = 2, do = [{ add = -1 }] }
"""
BOON = """
character.Ann.abilities = ["sword", "boon"]
[ability.boon]
says = "She asks for health or for a shield."
targets = "self"
do = [{ choose = { health = [{ heal = 2 }], shield = [{ temp_hp = 2 }] } }]
"""
SUMMONS = """
character.Ann.abilities = ["sword", "call"]
ability.call = { uses = 1, do = [{ summon = "Wolf" }] }
character.Wolf = { team = "party", at = [0, 0], hp = 3, arrives = "summoned" }
"""
BLAST = """
character.Ann.abilities = ["sword", "blast", "blink"]
ability.blast = { area = { radius = 1 }, range = 9, damage = 1, recharge = "1d6 >= 6" }
ability.blink = { range = 4, do = [{ teleport = "spot" }] }
"""
# Without dice, so that the session rolls them.
STRIKE = {"action": "attack", "targets": ("Rex",), "using": ("sword",)}


def view_of(game, name=None):
    name = name or game.state.decider
    return View(game.state, name, Memory(game, name))
