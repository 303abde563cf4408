"""Turning XP, Mastery and Potential into a better character."""

from collections.abc import Iterator

from engine import limits
from engine.dice import Dice
from engine.kernel.mechanic import Action, Mechanic, Rank, Rule, Verdict, condition
from engine.kernel.numbers import pay
from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from events.command import Command
from events.event import Event
from events.kinds.campaign import Improved

RULE = "aubaine.spend"
_FIELDS = {"vitality": "max_hp", "memory": "memory", "energy": "max_energy"}


def offer(state: State, buyer: Character, using: tuple[str, ...]) -> tuple[int, Improved] | None:
    """The price of CURRENCY+WHAT and what it brings, if that currency buys it."""
    if len(using) != 2:
        return None
    rules, (currency, what) = state.rules, using
    if currency == "potential" and what in _FIELDS:
        value = getattr(buyer, _FIELDS[what]) + rules.options[f"aubaine.{what}_step"]
        return 1, Improved(buyer.name, "field", _FIELDS[what], value, RULE)
    if currency == "mastery" and (value := buyer.score(what) + 1) <= limits.DICE:
        if what in rules.stat_names:
            return value, Improved(buyer.name, "stat", what, value, RULE)
        if what in rules.skill_names:
            return (value + 1) // 2, Improved(buyer.name, "skill", what, value, RULE)
    if currency == "xp" and what in rules.abilities and what not in buyer.usable + buyer.known:
        price = rules.abilities[what].xp
        return None if price is None else (price, Improved(buyer.name, "ability", what, 1, RULE))
    return None


@condition(Rank.ACTOR)
def _between_fights(state: State, actor: Character, command: Command) -> Verdict:
    if state.phase == "camp":
        return None
    return RULE, False, "A fight is on, and spending comes between fights."


@condition(firm=True)
def _for_sale(state: State, actor: Character, command: Command) -> Verdict:
    if offer(state, actor, command.using):
        return None
    why = (
        f"{actor.name} cannot buy {'+'.join(command.using) or 'nothing'}. Potential buys vitality, "
        "memory or energy; mastery a stat or a skill; and xp a new ability that has a price."
    )
    return RULE, False, why


@condition(Rank.PRICE)
def _affordable(state: State, actor: Character, command: Command) -> Verdict:
    deal = offer(state, actor, command.using)
    assert deal is not None
    currency, what = command.using
    has = getattr(actor, currency)
    why = f"{what} costs {deal[0]} {state.rules.label(currency)}, and {actor.name} has {has}."
    return RULE, deal[0] <= has, why


def _spend(state: State, actor: Character, command: Command, dice: Dice) -> list[Event]:
    deal = offer(state, actor, command.using)
    assert deal is not None
    return [pay(actor, command.using[0], deal[0], RULE), deal[1]]


def _wares(rules: Rulebook) -> dict[str, list[str]]:
    return {
        "potential": list(_FIELDS),
        "mastery": rules.stat_names + rules.skill_names,
        "xp": list(rules.abilities),
    }


def _propose(state: State, actor: Character) -> Iterator[Command]:
    for currency, wares in _wares(state.rules).items():
        if getattr(actor, currency):
            yield from (Command(actor.name, "spend", using=(currency, what)) for what in wares)


MECHANIC = Mechanic(
    rules=(
        Rule(
            RULE,
            "book, ruling, outside",
            "Characters have no level that lifts everything; each currency comes on its own. None "
            "can be changed into another, and spending heals nothing. Between fights, a Potential "
            "Point adds 5 maximum HP, 1 memory or 1 maximum Energy; a stat's next point costs its "
            "new value in Mastery, and a skill's half that, rounding up; and XP teaches an ability "
            "at its `xp` price.",
            (
                Option("aubaine.vitality_step", 5, "maximum HP for a Potential Point"),
                Option("aubaine.memory_step", 1, "memory for a Potential Point"),
                Option("aubaine.energy_step", 1, "maximum Energy for a Potential Point"),
            ),
        ),
    ),
    actions=(
        Action(
            name="spend",
            phrase=("make a purchase", "of {rest}", "with {resource}"),
            rule=RULE,
            cost=0,
            between_fights=True,
            conditions=(_between_fights, _for_sale, _affordable),
            resolve=_spend,
            propose=_propose,
            private=True,
            words=lambda rules: [
                w for currency, wares in _wares(rules).items() for w in (currency, *wares)
            ],
        ),
    ),
)
