"""What a ruleset in another package is built from. docs/new-ruleset.md shows how."""

from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.dice import Dice, Reading
from engine.evolve import evolves
from engine.mechanic import Action, Mechanic, Rank, Rule, Ruleset, Verdict, condition, named
from engine.options import Option
from engine.rules.core import CORE
from engine.rules.core.abilities import ability_names, ability_of, declare, usable, uses_of
from engine.rules.core.budget import actions_per_turn
from engine.rules.core.commands import one_target, target_standing
from engine.rules.core.healing import healing
from engine.rules.core.health import drops, hurt, pay, regain
from engine.rules.core.movement import (
    destination,
    moves,
    on_the_board,
    spot_free,
    walk,
    within_speed,
)
from engine.rules.core.rolls import roll_pool
from engine.rules.core.statuses import inflict
from engine.state import Character, State
from engine.story import Seen, tells
from events.command import Command
from events.event import Event, stored_as
from events.kinds.combat import Attempted, Fell

__all__ = [
    "CORE",
    "Action",
    "Attempted",
    "Character",
    "Command",
    "Dice",
    "Event",
    "Fell",
    "Grid",
    "Mechanic",
    "Option",
    "Plane",
    "Rank",
    "Reading",
    "Rule",
    "Ruleset",
    "Seen",
    "State",
    "Verdict",
    "ability_names",
    "ability_of",
    "actions_per_turn",
    "condition",
    "declare",
    "destination",
    "drops",
    "evolves",
    "healing",
    "hurt",
    "inflict",
    "moves",
    "named",
    "on_the_board",
    "one_target",
    "pay",
    "regain",
    "roll_pool",
    "spot_free",
    "stored_as",
    "target_standing",
    "tells",
    "usable",
    "uses_of",
    "walk",
    "within_speed",
]
