"""Small fights for trying a policy's single choices."""

from actors.memory import Memory
from actors.policies.registry import make_policy
from actors.view import View
from engine.kernel.game import Game
from engine.scenario.load import load_text

# Ada acts first. Both foes are in range of her bow, and only Nib of her sword.
GLADE = """
rules = "rings"
options.rings.surrender_below = 0
options.core.round_cap = 6
board.size = [12, 5]
team.red = {}
team.blue = {}

[ability]
sword = { kind = "attack", roll = ["might"], damage = 2 }
bow = { kind = "attack", roll = ["might"], damage = 1, range = 9 }
mend = { kind = "heal", heal = 3, range = 3 }
club = { kind = "attack", roll = ["might"], damage = 1 }

[character.Ada]
team = "red"
at = [3, 2]
hp = 10
initiative = 9
stats.might = 4
abilities = ["sword", "bow", "mend"]

[character]
Bo = { team = "red", at = [1, 2], hp = 10, stats.might = 2, abilities = ["sword"], initiative = 1 }
Nib = { team = "blue", at = [4, 2], hp = 12, stats.might = 3, abilities = ["club"], initiative = 3 }
Oak = { team = "blue", at = [9, 2], hp = 9, stats.might = 3, abilities = ["club"], initiative = 2 }
"""


def glade(*overrides, seed=b"glade"):
    return Game(load_text(GLADE, "glade.toml", overrides), seed).begin()


def view_of(game):
    name = game.state.decider
    return View(game.state, name, Memory(game, name))


def next_choice(game, policy=None):
    name = game.state.active
    return make_policy(game.rules, name, policy or game.rules.policy_of(name)).choose(view_of(game))
