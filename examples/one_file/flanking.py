"""RINGS plus one rule.

turnwright compare rings-mirror --rules examples/one_file/flanking.py --vs rules=rings
"""

from turnwright.rules import RINGS, Character, Mechanic, Pool, Rule, State


def _flank(state: State, attacker: Character, pool: Pool) -> None:
    if pool.purpose != "attack":
        return
    board, target = state.rules.board, state.characters[pool.targets[0]]
    allies = (
        ally for ally in state.members(attacker.team) if ally.hostile and ally is not attacker
    )
    if any(board.reaches(ally.spot, target.spot, 1) for ally in allies):
        pool.terms.append(("flanking", 1))


FLANKING = RINGS.plus(
    "flanking",
    Mechanic(
        rules=(Rule("flanking.die", "house", "An ally beside the target gives one more die."),),
        modify_roll=_flank,
    ),
)
