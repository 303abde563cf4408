"""Answering an offer. Until it is answered, nobody else does anything."""

from collections.abc import Iterable

from engine.effects.language import effects
from engine.effects.program import Program
from engine.effects.resolving.resolver import option_meant
from engine.effects.resolving.stack import RULE
from engine.kernel.mechanic import Action, Condition, Rank, Selector, Verdict, condition
from engine.kernel.resolution import ANSWERS, DECLINE, answers_to
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import Character, State
from events.command import Command

_PHRASES = {
    "react": ("react", "with {using}"),
    "pick": ("pick", "{using}"),
    "roll": ("roll the dice",),
    DECLINE: ("let it pass",),
}


@condition(Rank.TURN, firm=True)
def _nothing_is_open(state: State, actor: Character, command: Command) -> Verdict:
    if state.offer is None:
        return None
    # Whose answer it is could betray a hidden ability.
    whose = "your" if state.offer.actor == actor.name else "someone's"
    return RULE, False, f"Play waits for {whose} answer."


@condition(Rank.TURN, firm=True)
def _is_asked(state: State, actor: Character, command: Command) -> Verdict:
    offer = state.offer
    if offer is None or offer.actor != actor.name:
        return RULE, False, f"{actor.name} has nothing to answer with '{command.action}' now."
    wanted = list(dict.fromkeys(each.action for each in answers_to(offer)))
    if command.action not in wanted:
        return RULE, False, f"{actor.name} must answer with '{' or '.join(reversed(wanted))}'."
    if command.action in (DECLINE, ANSWERS["dice"]):
        return None
    choices = f"{actor.name} may take {' or '.join(offer.options)}."
    return RULE, option_meant(offer, command) is not None, choices


WAITING: tuple[Selector, Condition] = (
    lambda action: not (action.by_gm or action.answers),
    _nothing_is_open,
)


def answer_actions(program: Program) -> tuple[Action, ...]:
    def words(rules: Rulebook) -> Iterable[str]:
        reactions = [each.name for each in program.listeners.values() if each.clause.reaction]
        choices = [e.choose for e in program.effects.values() if isinstance(e, effects.Choose)]
        answers = [*reactions, *(word for each in choices for word in each)]
        return dict.fromkeys([*answers, *rules.abilities, *rules.sheets])

    def action(name: str) -> Action:
        return Action(
            name=name,
            phrase=_PHRASES[name],
            told_by_outcome=name in (DECLINE, ANSWERS["dice"]),
            rule=RULE,
            cost=0,
            answers=True,
            conditions=(_is_asked,),
            # The stack goes on from where the offer left it.
            resolve=lambda state, actor, command, dice: [],
            propose=lambda state, actor: [
                each
                for each in (answers_to(state.offer) if state.offer else ())
                if (each.actor, each.action) == (actor.name, name)
            ],
            words=words if name in ("react", "pick") else lambda rules: (),
        )

    return tuple(map(action, _PHRASES))
