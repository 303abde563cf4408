"""Tiny fights in a game that is all data. Ada, of the red team, has the first turn."""

from actors.policies.registry import make_policy
from engine.kernel.game import Game
from engine.scenario.load import load_text
from events.kinds.table import Declared
from tests.actors.policies.seats import view_of

GAME = """
rules = "drill"
game.name = "drill"
game.speed = 5
board.size = [16, 11]
team.red = { players = true }
team.blue = {}
ability.sword = { attack = "1d20 + 5 >= 10", damage = "1d6 + 2" }
ability.bow = { attack = "1d20 + 5 >= 10", damage = "1d6 + 1", range = 10 }
ability.maul = { attack = "1d20 + 5 >= 10", damage = "2d6 + 5" }
ability.nip = { attack = "1d20 >= 15", damage = 1 }
"""
SPLIT = "game.split_movement = true"


def fighter(name, at, abilities="sword", hp=20, more=""):
    team, initiative = ("red", 2) if name in ("Ada", "Bo", "Cy") else ("blue", 5)
    keys = f"at = {list(at)}, hp = {hp}, abilities = {abilities.split()}"
    keys += f", initiative = {9 if name == 'Ada' else initiative}, team = '{team}'"
    return f"character.{name} = {{ {keys}{more and ', '}{more} }}"


def drill(*lines, seed=b"drill"):
    return Game(load_text(GAME + "\n".join(lines), "drill.toml"), seed).begin()


def decide(game, policy="greedy"):
    """Plays the choice of whoever has to make one."""
    name = game.state.decider
    command = make_policy(game.rules, name, policy).choose(view_of(game))
    assert game.submit(command) is None
    return command


def turn(game, policy="greedy"):
    """What is done in the rest of this turn: each ability or answer by name, or else the action."""
    number, first, name = game.state.turn, len(game.events), game.state.active
    while game.state.turn == number and game.state.decider:
        decide(game, policy)
    given = [e for e in game.events[first:] if type(e) is Declared and e.actor == name]
    return [" ".join((*(e.using or [e.action]), *e.targets)) for e in given if e.action != "end"]


def turns(game, count):
    """The abilities and actions of Ada's next few turns, without their targets."""
    done = []
    for _ in range(count):
        while game.state.active not in ("Ada", None):
            turn(game)
        done += (each.split()[0] for each in turn(game))
    return done
