"""A roll in words: how its pool was built, what came up, and how likely that was."""

from typing import Any

from engine.explain import odds
from engine.knowledge import knows_sheets, witnessed
from engine.state import State
from engine.story.phrases import roll_result
from engine.words import counted, summed
from events.kinds.combat import Attempted, Rolled


def explain_roll(state: State, roll: Rolled, viewer: str | None) -> dict[str, Any] | None:
    """None if the viewer did not see it."""
    seen = witnessed(state, roll, viewer)
    if seen.get("faces") is None:
        return None
    dice = len(roll.faces)
    thrown = counted(dice, "die", "dice") if roll.sides == 6 else f"{dice}d{roll.sides}"
    source = f", from {roll.pool[0][0]}" if len(roll.pool) == 1 else f": {summed(roll.pool)}"
    words = [f"The pool is {thrown}{source}."]
    chance = or_better = None
    if counts := odds.ways(state.rules, roll):
        chance, or_better = odds.exactly(counts, roll.amount), odds.at_least(counts, roll.amount)
        if dice:
            result = roll_result(roll.reading, roll.amount)
            sentence = f"The chance of {result} is {odds.percent(chance)}"
            if chance < or_better < 1:
                sentence += f", and of that or better {odds.percent(or_better)}"
            words.append(f"{sentence}.")
    return {
        **{key: seen[key] for key in ("actor", "purpose", "pool", "faces", "reading", "amount")},
        "chance": None if chance is None else float(chance),
        "chance_or_better": None if or_better is None else float(or_better),
        "words": words,
    }


def explain_attempt(
    state: State, attempt: Attempted, roll: Rolled | None, viewer: str | None
) -> list[str]:
    """`roll` is the actor's own."""
    if "needs" in attempt.hidden_fields(viewer, knows_sheets(state, viewer)):
        return []
    if attempt.needs is None or roll is None:
        return ["It fails without a roll: see the rule's options."]
    needed = f"{roll_result(roll.reading, attempt.needs)} or better"
    if roll.reading == "double" and not 1 < attempt.needs <= roll.sides:
        needed = "any double" if attempt.needs <= 1 else f"more than a double {roll.sides}"
    counts = odds.ways(state.rules, roll)
    chance = f", a chance of {odds.percent(odds.at_least(counts, attempt.needs))}" if counts else ""
    return [f"{attempt.actor} needed {needed}{chance}."]
