"""What a ruleset of your own is built from. docs/new-ruleset.md shows how."""

from engine.board.grid import Grid
from engine.board.plane import Plane
from engine.dice import Dice, Reading, Roll, parse_dice
from engine.games.aubaine import AUBAINE
from engine.games.mixed import MIXED
from engine.games.rings import RINGS
from engine.games.ruins import RUINS
from engine.kernel.attributes import Attribute, Status
from engine.kernel.evolve import end_status, evolves, put_at, start_status
from engine.kernel.mechanic import (
    Action,
    Mechanic,
    Pool,
    Rank,
    Rule,
    Ruleset,
    UsualRoll,
    Verdict,
    condition,
    named,
)
from engine.kernel.numbers import change, hurt, pay, regain
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics import CORE
from engine.mechanics.abilities import ability_names, ability_of, declare, usable, uses_of
from engine.mechanics.budget import actions_per_turn
from engine.mechanics.commands import one_target, target_standing
from engine.mechanics.healing import healing
from engine.mechanics.health import drops, revive
from engine.mechanics.movement import (
    destination,
    moves,
    moving,
    on_the_board,
    spot_free,
    walk,
    within_speed,
)
from engine.mechanics.rolls import check_roll, roll_dice, roll_pool
from engine.mechanics.statuses import inflict
from engine.registry import use_rules
from engine.scenario.faults import Fault
from engine.story import Seen, tells
from events.command import Command
from events.event import Event, stored_as
from events.kinds.combat import Attempted, Damage, Fell, StatusEnded, StatusSet

__all__ = [
    "AUBAINE",
    "CORE",
    "MIXED",
    "RINGS",
    "RUINS",
    "Action",
    "Attempted",
    "Attribute",
    "Character",
    "Command",
    "Damage",
    "Dice",
    "Event",
    "Fault",
    "Fell",
    "Grid",
    "Mechanic",
    "Option",
    "Plane",
    "Pool",
    "Rank",
    "Reading",
    "Roll",
    "Rule",
    "Ruleset",
    "Seen",
    "State",
    "Status",
    "StatusEnded",
    "StatusSet",
    "UsualRoll",
    "Verdict",
    "ability_names",
    "ability_of",
    "actions_per_turn",
    "change",
    "check_roll",
    "condition",
    "declare",
    "destination",
    "drops",
    "end_status",
    "evolves",
    "healing",
    "hurt",
    "inflict",
    "moves",
    "moving",
    "named",
    "on_the_board",
    "one_target",
    "parse_dice",
    "pay",
    "put_at",
    "regain",
    "revive",
    "roll_dice",
    "roll_pool",
    "spot_free",
    "start_status",
    "stored_as",
    "target_standing",
    "tells",
    "usable",
    "use_rules",
    "uses_of",
    "walk",
    "within_speed",
]
