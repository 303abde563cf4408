"""An offer in plain words, for a person or a bot: what is happening, and what each answer means."""

from typing import Any

from engine.effects.language import effects
from engine.effects.program import REACTIONS, Listener, listeners_of
from engine.effects.resolving.frames import GoOff, taking_up
from engine.effects.resolving.listening import times_used
from engine.effects.resolving.values import ability_held
from engine.kernel.resolution import other_party
from engine.kernel.state import State
from engine.words import counted, listed
from events.kinds.effects import Offered

# Each sentence, with the triggers that it tells. Any other is a roll that is about to be made.
_MOMENTS = {
    "The fight starts": ("fight start",),
    "The fight ends": ("fight end",),
    "A round starts": ("round start",),
    "A round ends": ("round end",),
    "{target} has rested": ("rest",),
    "{target}'s turn starts": ("turn start",),
    "{target}'s turn ends": ("turn end",),
    "{source} is about to act{on}{using}": ("action", "targeted"),
    "{source} has acted{on}{using}": ("after action",),
    "{source} is about to attack {target}{using}": ("attack roll", "attacked"),
    "{target} is about to roll a save{against}": ("save roll",),
    "{source} is about to roll damage{using}": ("damage roll",),
    "A roll has been made, and nothing has come of it yet": ("after roll",),
    "{source} has rolled to attack {target}{using}": ("after attack roll",),
    "{target} has rolled a save{against}": ("after save roll",),
    "{source} is about to hit {target}{using}": ("about to be hit",),
    "{source} has hit {target}{using}": ("hits", "hit"),
    "{source} has missed {target}{using}": ("misses", "missed"),
    "{target} is about to take damage{by}": ("dealing damage", "taking damage"),
    "{target} has taken damage{by}": ("damages", "damaged"),
    "{target} has no HP left": ("out of hp",),
    "{target} has fallen": ("downs", "down"),
    "{target} has been killed": ("killed",),
    "{target} is about to leave the board": ("dismissed",),
    "{target} is about to be healed": ("healing", "being healed"),
    "{target} has been healed": ("healed",),
    "{target} has gained temporary HP": ("gains temp hp",),
    "{target} has gained a status": ("status starts",),
    "{target} has gained more of a status": ("status grows",),
    "{target} has lost a status": ("status ends",),
    "A resource of {actor}'s has gone up or down": ("resource changes",),
    "{target} is on the move": ("moving",),
    "{source} has moved": ("moved",),
    "{target} has been put on another spot": ("displaces", "displaced"),
    "{target} is about to leave {actor}'s reach": ("leaves reach",),
    "{target} comes within {actor}'s reach": ("enters reach",),
    "{target} steps on to other ground": ("enters ground",),
}
SENTENCES = {trigger: words for words, triggers in _MOMENTS.items() for trigger in triggers}


def prompt_for(state: State, offer: Offered) -> dict[str, Any]:
    """It is for the team of whoever is asked, and holds nothing of anyone else's sheet."""
    describe = _reactions if offer.asks == "reaction" else _choices
    return {
        "actor": offer.actor,
        "asks": offer.asks,
        "trigger": offer.trigger,
        "other": other_party(offer),
        "ability": offer.ability,
        "happening": _happening(state, offer),
        "options": describe(state, offer),
    }


def _happening(state: State, offer: Offered) -> str:
    actor, source, target, ability = offer.actor, offer.source, offer.target, offer.ability
    if offer.asks == "dice":
        return f"{actor} has a {offer.trigger} roll to make."
    if offer.asks == "choice":
        table, _, name = offer.rules[0].partition(".")
        return f"{actor} has a choice to make, for {name}. {_says(state, table, name)}".strip()
    words = SENTENCES.get(offer.trigger, "A roll is about to be made{using}")
    return f"{words}.".format(
        actor=actor,
        source=source or actor,
        target=target or source or actor,
        on=f" on {target}" if target not in (None, source) else "",
        using=f" with {ability}" if ability else "",
        against=f" against {ability}" if ability else "",
        by=f" from {source}" if source else "",
    )


def _says(state: State, table: str, name: str) -> str:
    written = getattr(state.rules.scenario, table, {}).get(name)
    written = written and (written.script if table == "ability" else written)
    return written.says if written else ""


def _choices(state: State, offer: Offered) -> list[dict[str, str]]:
    return [_option(word, _says(state, "ability", word), []) for word in offer.options]


def _reactions(state: State, offer: Offered) -> list[dict[str, str]]:
    options = []
    listeners = {each.id: each for each in listeners_of(state.rules.scenario)}
    with taking_up(offer) as (_, question):
        for word, [frame] in question.options.items():
            assert isinstance(frame, GoOff)
            listener = listeners[frame.clause]
            prices = _prices(state, offer.actor, listener, word)
            options.append(_option(word, _says(state, listener.table, listener.name), prices))
    return options


def _option(word: str, says: str, prices: list[str]) -> dict[str, str]:
    return {"name": word, "says": says, "price": listed(prices) if prices else ""}


def _prices(state: State, name: str, listener: Listener, word: str) -> list[str]:
    """The reaction's own, and that of the ability with which it opens."""
    owner, rules, first = state.characters[name], state.rules, listener.clause.do[0]
    spent = list(listener.price.items())
    left = [listener.uses - times_used(state, listener, owner)] if listener.uses else []
    if isinstance(first, effects.Use):
        used = first.use if first.use in rules.abilities else word
        used = (first.from_ and ability_held(owner, first.from_)) or used
        if ability := rules.abilities.get(used):
            spent += (ability.script.spend if ability.script and not first.free else {}).items()
            spent.append(("energy", ability.energy))
            left += [ability.uses - owner.uses.get(used, 0)] if ability.uses else []
    prices = [
        counted(amount, "reaction") if what == REACTIONS else f"{amount} {rules.label(what)}"
        for what, amount in spent
        if amount
    ]
    return prices + ["the last use" if n == 1 else f"1 of {n} uses" for n in left]
