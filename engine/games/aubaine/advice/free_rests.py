"""Short Rests in a game whose own rules say what they give."""

from collections.abc import Iterator

from engine.effects.language.triggers import trigger_named
from engine.games.aubaine.advice.reserves import stages_today
from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.kit import Kit
from engine.planning.viewpoint import Viewpoint
from events.command import Command


def _has_rules_for_rests(state: State, me: Character) -> bool:
    scenario = state.rules.scenario
    rules = (*scenario.rule.values(), *scenario.trait.values())
    clauses = (clause for rule in rules for clause in (rule, *rule.also))
    return any("rest" in map(trigger_named, clause.on) for clause in clauses)


class RestingWhenHurt(Advice):
    """With no share of HP to weigh, a rest is taken if a fight is ahead and anyone is hurt."""

    plays = ("aubaine.rest",)

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        self.applies = not view.options["aubaine.short_rest_share"] and view.ask(
            _has_rules_for_rests
        )

    def between_fights(self, view: Viewpoint, me: Character) -> Iterator[Command]:
        is_hurt = any(ally.hp < ally.max_hp for ally in view.sides()[0] if not ally.down)
        if is_hurt and "fight" in stages_today(view):
            yield Command(me.name, "rest", using=("short",))
