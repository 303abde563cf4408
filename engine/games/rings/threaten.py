"""Drawing opponents' attention."""

from collections.abc import Iterable

from engine.dice import Dice
from engine.kernel.attributes import Attribute, Status
from engine.kernel.evolve import evolves
from engine.kernel.mechanic import Action, Mechanic, OnlyWith, Pool, Rule
from engine.kernel.options import Option
from engine.kernel.state import Character, State
from engine.mechanics.space import distance
from engine.story import Seen, tells
from events.command import Command
from events.event import Event
from events.kinds.combat import StatusEnded
from events.kinds.rings import Threatened

RULE = "rings.threaten"


def _threaten(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    reach = state.rules.options["rings.threat_range"]
    return [
        Threatened(actor.name, opponent.name, RULE)
        for opponent in state.opponents(actor)
        if opponent.hostile and distance(state, actor, opponent) <= reach
    ]


def dice_lost_to(state: State, threatener: Character) -> int:
    levels: int = state.rules.options["rings.threat_levels"]
    return threatener.sheet.level // levels


def _penalty(state: State, roller: Character, pool: Pool) -> None:
    by = roller.threatened_by
    if by is not None and pool.purpose == "attack" and by not in pool.targets:
        if dice := dice_lost_to(state, state.characters[by]):
            pool.terms.append(("threat", -dice))


def _lapse(state: State, maker: Character, cause: Event | None = None) -> Iterable[Event]:
    """It serves after an action too, when there is no `cause`."""
    if not maker.down:
        return ()
    threatened = [c for c in state.characters.values() if c.threatened_by == maker.name]
    return [StatusEnded(character.name, "threatened", RULE) for character in threatened]


@evolves(Threatened)
def _threatened(state: State, event: Threatened) -> None:
    target = state.characters[event.target]
    target.statuses[event.starts] = None
    target.threatened_by = event.actor


@tells(Threatened)
def _tell_threatened(state: State, seen: Seen) -> str:
    return f"{seen.target} is threatened by {seen.actor}."


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling",
            "An action threatens all opponents up to 10 squares away, in place of any earlier "
            "threat, until another replaces it. Those at exactly 10 count, those who have "
            "surrendered do not, and the threat stays when its maker falls or flees.",
            (
                Option("rings.threat_range", 10, "how many squares a threat carries"),
                Option(
                    "rings.threat_ends_when_down",
                    False,
                    "a threat ends when its maker falls or flees",
                    "flag",
                ),
            ),
        ),
        Rule(
            "rings.threat_penalty",
            "book, ruling",
            "Attacking without the threatener among the targets costs a die for every 3 of the "
            "threatener's `level`. Fractions are dropped.",
            (Option("rings.threat_levels", 3, "levels for each die lost", least=1),),
        ),
    ),
    actions=(
        Action(
            name="threaten",
            phrase=("make a threat",),
            rule=RULE,
            resolve=_threaten,
            propose=lambda state, actor: [Command(actor.name, "threaten")],
        ),
    ),
    modify_roll=_penalty,
    on_hp_change=OnlyWith("rings.threat_ends_when_down", _lapse),
    after_action=OnlyWith("rings.threat_ends_when_down", _lapse),
    attributes=(
        Attribute("threatened_by", None, kind="character", label="threatener", seen_by="everyone"),
    ),
    statuses=(Status("threatened", inflictable=False, details=("threatened_by",)),),
    reads=("level",),
)
