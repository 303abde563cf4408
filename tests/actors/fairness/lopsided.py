"""Fights that are full of ties and favour one side, and the same fights written another way."""

import copy
import tomllib

from engine.scenario.load import load_data

TACTICS = """
lines = [
    { action = "heal", when = "target.hp_share < 0.5" },
    { action = "karma" },
    { action = "skill", when = "round == 1 and actions_left == 1" },
    { action = "surrender", when = "target.wounds > 7 and actions_left == 1" },
    { action = "move", away_from = "nearest", when = "round == 2 and actions_left == 3" },
    { action = "cast", target = "farthest" },
    { action = "attack", target = "weakest" },
    { action = "move", towards = "nearest" },
]
"""

# Nan and Sol stand alike to everyone, but Sol hits far harder, which the other side cannot see.
SQUARES = """
rules = "rings"
options = { core.round_cap = 6, rings.surrender_below = 0.4 }
team = { keep = { players = true }, horde = {} }
task.bell = { roll = ["wits"], successes = 9, wins = true }
task.gate = { roll = ["wits"], successes = 9, wins = true }

[board]
size = [13, 9]
walls = [[6, 3, 6, 5], [2, 8, 4, 8], [9, 0, 9, 0], [10, 1, 10, 1]]
hazard.pit = { area = [7, 1, 7, 2] }
hazard.tar = { area = [7, 6, 7, 7] }

[ability]
bow = { kind = "attack", roll = ["aim"], damage = 1, range = 6 }
dart = { kind = "attack", roll = ["wits"], damage = 1, range = 6 }
axe = { kind = "attack", roll = ["aim", "wits"], damage = 1, max_targets = 2 }
torch = { kind = "attack", roll = ["aim"], inflicts = "burning", range = 2 }
balm = { kind = "heal", heal = 3, range = 5, uses = 1 }
salve = { kind = "heal", heal = 3, range = 5, uses = 1 }

[character.Nan]
team = "keep"
at = [2, 2]
hp = 12
stats = { aim = 2, wits = 2 }
skills = { plead = 1, bully = 1 }
abilities = ["bow", "dart", "balm", "salve"]
start.karma = 1

[character.Sol]
team = "keep"
at = [2, 6]
hp = 12
stats = { aim = 5, wits = 1 }
skills = { plead = 2, move = 4 }
abilities = ["axe", "torch"]
aura = { range = 1 }

[character.Ogre]
team = "horde"
at = [11, 4]
hp = 22
stats = { aim = 3, wits = 3 }
abilities = ["bow", "dart", "axe"]

[character.Rat]
team = "horde"
at = [9, 4]
count = 3
hp = 4
stats = { aim = 1, wits = 1 }
abilities = ["axe"]
"""

CENTIMETRES = """
rules = "ruins"
options.core.round_cap = 6
team = { keep = {}, horde = {} }

[board]
size = [61, 41]
walls = [[28, 14, 32, 26], [5, 36, 15, 38]]
hazard.tar = { area = [38, 2, 44, 6] }

[ability]
mace = { kind = "attack", roll = ["aptitude"], damage = 2 }
club = { kind = "attack", roll = ["aptitude"], damage = 2 }
sling = { kind = "attack", roll = ["aptitude"], damage = 1, range = 25 }
hail = { kind = "spell", cost = 2, damage = 1, range = 15, max_targets = 2 }

[character.Nan]
team = "keep"
at = [12, 12]
hp = 7
mp = 4
source = "preserver"
stats = { aptitude = 3, power = 4 }
abilities = ["hail", "sling"]

[character]
Sol = { team = "keep", at = [12, 28], hp = 7, stats.aptitude = 6, abilities = ["mace", "club"] }
Ogre = { team = "horde", at = [50, 20], hp = 9, stats.aptitude = 4, abilities = ["club", "sling"] }
Rat = { team = "horde", at = [44, 20], count = 3, hp = 2, stats.aptitude = 3, abilities = ["mace"] }
"""

STAGES = """
stage = [
    { fight = ["Rat"], xp = "major", obstacle = "rats", milestone = "mastery" },
    { rest = "offer" },
    { fight = ["Ogre"] },
]
"""

NEW_NAMES = {"Nan": "Zed", "Sol": "Moe", "Ogre": "Yak", "Rat": "Ant"}
SCENARIOS = ("squares", "centimetres", "campaign")


def lopsided(scenario, policy):
    """As data. Both teams play by the policy."""
    text = {"squares": SQUARES, "centimetres": CENTIMETRES, "campaign": STAGES + SQUARES}[scenario]
    data = tomllib.loads(text)
    if scenario == "campaign":
        data["ability"]["bow"]["xp"] = data["ability"]["dart"]["xp"] = 20
    for team in data["team"].values():
        team["policy"] = policy
        if policy == "tactics":
            team["tactics"] = tomllib.loads(TACTICS)["lines"]
    return data


def rules_of(data):
    return load_data(data, "lopsided")


def reordered(value, key=""):
    """Every table backwards, and every list whose order has no meaning."""
    if isinstance(value, dict):
        return {name: reordered(value[name], name) for name in reversed(value)}
    return value[::-1] if key in ("abilities", "walls", "fight") else value


def renamed(data):
    data = copy.deepcopy(data)
    data["character"] = {NEW_NAMES[name]: sheet for name, sheet in data["character"].items()}
    for stage in data.get("stage", ()):
        if "fight" in stage:
            stage["fight"] = [NEW_NAMES[name] for name in stage["fight"]]
    return data


def reflection(data, axis):
    """A function from a spot to its image, and back. The axis is "x", "y" or "diagonal"."""
    width, height = data["board"]["size"]
    return {
        "x": lambda x, y: (width - 1 - x, y),
        "y": lambda x, y: (x, height - 1 - y),
        "diagonal": lambda x, y: (y, x),
    }[axis]


def mirrored(data, axis):
    data, image = copy.deepcopy(data), reflection(data, axis)

    def area(corners):
        xs, ys = zip(image(*corners[:2]), image(*corners[2:]), strict=True)
        return [min(xs), min(ys), max(xs), max(ys)]

    board = data["board"]
    board["size"] = board["size"][::-1] if axis == "diagonal" else board["size"]
    board["walls"] = list(map(area, board["walls"]))
    for hazard in board["hazard"].values():
        hazard["area"] = area(hazard["area"])
    for sheet in data["character"].values():
        sheet["at"] = list(image(*sheet["at"]))
    return data
