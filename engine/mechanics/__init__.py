"""What every ruleset needs before a fight can run."""

from engine.mechanics import (
    abilities,
    commands,
    fight_end,
    health,
    lingering,
    movement,
    opening,
    refills,
    revision,
    rulings,
    statuses,
    turn_clock,
    turns,
    undo,
)

CORE = (
    commands.MECHANIC,
    opening.MECHANIC,
    turns.MECHANIC,
    fight_end.MECHANIC,
    abilities.MECHANIC,
    movement.MECHANIC,
    health.MECHANIC,
    statuses.MECHANIC,
    refills.MECHANIC,
    lingering.MECHANIC,
    undo.MECHANIC,
    rulings.MECHANIC,
    turn_clock.MECHANIC,
    revision.MECHANIC,
)
