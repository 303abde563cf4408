"""The rules by which data rules themselves are played, for `explain` to cite."""

from engine import limits
from engine.kernel.mechanic import Rule

CORE_RULES = (
    Rule(
        "core.use",
        "house",
        "An ability with no `kind` is played with `use`. It takes one action unless it says "
        "otherwise, and its price is paid as it is declared.",
    ),
    Rule(
        "core.offer",
        "house",
        "When someone could react, or has a choice to make, play waits for their answer. Rules "
        "that need no asking go off first; then each is asked in turn order, starting with whoever "
        "has the turn. One trigger allows each character one reaction.",
    ),
    Rule(
        "core.damage_types",
        "house",
        "Immunity stops damage of its type, or a status. Otherwise amounts that are resisted come "
        "off; a save may halve what is left; resistance halves that, rounding down; and "
        "vulnerability doubles it. Each touches only its own types. What is added with no type is "
        "of the blow's first, and what is taken off comes off the largest share.",
    ),
    Rule(
        "core.lasting",
        "house",
        "A status lasts while any of those who gave it keeps it going. It ends at its time even "
        "if the turn that it hangs on is passed over, and with the fight at the latest. Stacks "
        "that add up each end at their own time: a new one does not renew the others.",
    ),
    Rule(
        "core.recharge",
        "house",
        "An ability with `recharge` is spent once it is used. As each of its user's turns starts, "
        "they roll for it, or wait one turn less. Every fight starts with it ready.",
        told=("That is enough.", "That is not enough yet."),
    ),
    Rule(
        "core.arrivals",
        "house",
        "Reinforcements come as their round starts, and go in the order of `initiative`. The "
        "summoned act next after whoever has the turn, and leave when the fight ends; no more of "
        "a creature stand at once than its `count`.",
    ),
    Rule(
        "core.initiative",
        "house",
        "With the game's `initiative`, all whose sheets give none roll it as a fight starts. A "
        "status with `acts_last` puts its bearer after the others, in a round that they start "
        "with it.",
    ),
    Rule(
        "core.shared",
        "house",
        "A `shared` resource is one pool for a team, and a `common` one for everyone. What one of "
        "them spends or gains, all do.",
    ),
    Rule(
        "core.split_movement",
        "house",
        "With `split_movement`, a move takes no action, and a turn's moves share one speed.",
    ),
    Rule(
        "core.unwritten",
        "house",
        "An audit never invents a roll. One that comes as a turn starts or ends, and that the "
        "table did not write down, is left out, until a later row shows how it must have gone.",
    ),
    Rule(
        "core.trigger_depth",
        "house",
        f"Rules may set each other off {limits.TRIGGER_DEPTH} deep, and for "
        f"{limits.RESOLUTION_STEPS:,} steps in all. Past that, the command sets nothing more off.",
    ),
)
